//! Gives each tick's events and attacks to the sounds and the effects. Nothing in the game depends on those.

use super::{Effects, Sounds, effects::Glow, voices::Voices, weapons::leave_mark};
use crate::{
    engine::{nodes::world_frame, view::CharacterView},
    math::UP,
    sim::{
        actor::{Actor, Events},
        character::{CharacterEvent, Event},
        moves::{gun::Weapon, melee::Melee},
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
            if let Some(actor) = simulation.actor(told[0].character) {
                self.hear(actor, told, scene);
            }
        }
        if let Some(glow) = &mut self.glow {
            views
                .iter()
                .zip(&simulation.population.actors)
                .for_each(|(view, actor)| _ = swing(glow, view, actor, &scene.graph));
            glow.draw(&mut scene.graph, camera);
        }
    }

    fn hear(&mut self, Actor { pawn, moves, .. }: &Actor, events: &[CharacterEvent], scene: &mut Scene) {
        let is_own_view = pawn.viewpoint.is_some_and(|viewpoint| viewpoint.is_first_person);
        for CharacterEvent { event, .. } in events {
            let Ok(node) = scene.graph.try_get_node(pawn.node) else { return };
            if let (Event::Struck(blow), Some(glow), Some(effects)) = (event, &mut self.glow, effects_of(node))
                && !is_own_view
            {
                glow.burst(effects, blow);
            }
            let sound = node.try_get_script::<Sounds>().and_then(|sounds| sounds.of(event, events, pawn.body.velocity));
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

fn swing(glow: &mut Glow, view: &CharacterView, actor: &Actor, graph: &Graph) -> Option<()> {
    view.is_posed.then(|| actor.pawn.action())??;
    let strike = actor.moves.slot::<Melee>()?.action.as_ref()?.strike()?;
    let posed = &view.state.pose.get().poser.posed;
    let boxes = actor.config.melee()?.hit_boxes(actor.config.rig.as_ref()?, strike.0, posed);
    glow.swing(view.node, effects_of(graph.try_get_node(view.node).ok()?)?, strike, boxes);
    Some(())
}
