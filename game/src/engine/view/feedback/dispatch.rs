//! Gives each tick's events and attacks to the sounds and the effects. Nothing in the game depends on those.

use super::{Effects, Sounds, glow::Glow, voices::Voices, weapons::leave_mark};
use crate::{
    engine::{nodes::world_frame, view::CharacterView},
    math::{UP, Vec3, flat, place},
    sim::{
        actor::{Actor, Events},
        character::{CharacterEvent, Event},
        moves::{KNOCK_DOWN, gun::Weapon, melee::Melee},
        step::Simulation,
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, camera::Camera, graph::Graph, node::Node},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Feedback {
    has_begun: bool,
    voices: Option<Voices>,
    glow: Option<Glow>,
}

impl Feedback {
    pub fn update(
        &mut self,
        (simulation, views): (&Simulation, &[CharacterView]),
        events: &Events,
        cameras: &[Handle<Node>],
        scene: &mut Scene,
        dt: f32,
    ) {
        self.equip(views, &mut scene.graph);
        let graph = &scene.graph;
        let cameras = cameras.iter().filter_map(|&node| graph.try_get_of_type::<Camera>(node).ok());
        let camera = cameras.rev().find(|camera| camera.is_enabled() && camera.is_globally_enabled());
        let camera = camera.map(|camera| world_frame(graph, &graph[camera.handle()]));
        self.voices.iter_mut().for_each(|voices| voices.update(&mut scene.graph, camera, dt));
        self.glow.iter_mut().for_each(|glow| glow.pass_time(dt));
        for told in events.characters.chunk_by(|one, other| one.character == other.character) {
            let index = simulation.place_of(told[0].character);
            if let Some((view, actor)) =
                index.and_then(|index| views.get(index).zip(simulation.population.actors.get(index)))
            {
                self.hear(view, actor, told, scene);
            }
        }
        if let Some(glow) = &mut self.glow {
            for (view, actor) in views.iter().zip(&simulation.population.actors).filter(|(view, _)| view.is_posed) {
                _ = follow_action(glow, view, actor, &scene.graph);
            }
            glow.draw(&mut scene.graph, camera);
        }
    }

    fn hear(&mut self, view: &CharacterView, actor: &Actor, events: &[CharacterEvent], scene: &mut Scene) {
        let Actor { pawn, moves, .. } = actor;
        for CharacterEvent { event, .. } in events {
            let Ok(node) = scene.graph.try_get_node(pawn.node) else { return };
            if let Some((glow, effects)) = self.glow.as_mut().zip(effects_of(node)) {
                _ = show_event(glow, effects, (view, actor), event, events);
            }
            let sound = node.try_get_script::<Sounds>().and_then(|sounds| sounds.of(event, events, pawn));
            if let Some((sound, voices)) = sound.zip(self.voices.as_mut()) {
                let (place, level) = (pawn.body.position + UP * 0.8, [sound.gain, sound.radius]);
                if let Some(choice) = voices.choose(&sound, place) {
                    voices.play(&mut scene.graph, choice, level, place);
                }
            }
            if let (&Event::HitLevel(hit), Some(gun)) = (event, moves.get::<Weapon>(pawn)) {
                gun.script.impact_mark.iter().for_each(|prefab| leave_mark(scene, prefab, hit));
            }
        }
    }

    /// The nodes are added with the first character that needs them, unless a saved game has brought them.
    fn equip(&mut self, views: &[CharacterView], graph: &mut Graph) {
        if !std::mem::replace(&mut self.has_begun, true) {
            (self.voices, self.glow) = (Voices::find(graph), Glow::find(graph));
        }
        if self.voices.is_some() && self.glow.is_some() {
            return;
        }
        for view in views.iter().filter(|view| view.state.age == 0) {
            let Ok(node) = graph.try_get_node(view.node) else { continue };
            let material = node.try_get_script::<Effects>().and_then(|effects| (*effects.material).clone());
            if self.voices.is_none() && node.has_script::<Sounds>() {
                Voices::add_to(graph);
                self.voices = Voices::find(graph);
            }
            if let Some(material) = material.filter(|own| own.is_ok() && self.glow.is_none()) {
                Glow::add_to(graph, material);
                self.glow = Glow::find(graph);
            }
        }
    }
}

fn effects_of(node: &Node) -> Option<&Effects> {
    node.try_get_script::<Effects>().filter(|own| own.material.is_some())
}

/// `all` is the character's events of this tick.
fn show_event(
    glow: &mut Glow,
    effects: &Effects,
    (view, Actor { pawn, moves, stride, config, .. }): (&CharacterView, &Actor),
    event: &Event,
    all: &[CharacterEvent],
) -> Option<()> {
    let (body, is_own_view) = (&pawn.body, pawn.viewpoint.is_some_and(|viewpoint| viewpoint.is_first_person));
    match *event {
        Event::Struck(_) | Event::Fired if is_own_view => {}
        Event::Struck(blow) if all.iter().any(|other| matches!(other.event, Event::Damaged(_))) => {
            glow.burst(effects, &blow)
        }
        Event::Struck(blow) => glow.deflect(&blow),
        Event::Fired if *moves.get::<Weapon>(pawn)?.script.noise > 0.0 => {
            let (rig, posed) = (config.rig.as_ref()?, &view.state.pose.get().poser.posed);
            let barrel = rig.props.iter().map(|prop| 2.0 * prop.half_size.y).fold(0.24, f32::max);
            (!posed.pose.0.is_empty()).then(|| glow.flash(place(&rig.fist(1, posed), Vec3::new(0.0, 0.07, barrel))));
        }
        _ if !view.is_close => {}
        Event::Landed(speed) if speed > 5.0 => {
            glow.raise_dust(effects, body.position, flat(body.velocity) * 0.2, speed as usize)
        }
        Event::Footstep(foot) if stride.is_braking() => {
            let print = flat(stride.steps[foot as usize].print.point) + UP * body.position.y;
            glow.raise_dust(effects, print, flat(body.velocity) * 0.6, 4);
        }
        _ => {}
    }
    Some(())
}

fn follow_action(glow: &mut Glow, view: &CharacterView, actor: &Actor, graph: &Graph) -> Option<()> {
    let (body, action) = (&actor.pawn.body, actor.pawn.action()?);
    let effects = || effects_of(graph.try_get_node(view.node).ok()?);
    if matches!(action, "slide" | "roll" | KNOCK_DOWN)
        && view.is_close
        && body.is_standing()
        && body.velocity.norm() > 2.2
    {
        glow.raise_dust(effects()?, body.position + body.velocity.cap_magnitude(0.4), body.velocity * 0.2, 1);
    }
    // In its own view a trail would hide the fist.
    actor.pawn.viewpoint.is_none_or(|viewpoint| !viewpoint.is_first_person).then_some(())?;
    let strike = actor.moves.slot::<Melee>()?.action.as_ref()?.strike()?;
    let posed = &view.state.pose.get().poser.posed;
    let boxes = actor.config.melee()?.hit_boxes(actor.config.rig.as_ref()?, strike.0, posed);
    glow.swing(view.node, effects()?, strike, boxes);
    Some(())
}
