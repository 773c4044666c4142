//! Gives each tick's events and attacks to the sounds and the effects. Nothing in the game depends on those.

use super::{Effects, Sounds, glow::Glow, voices::Voices, weapons::leave_mark};
use crate::{
    engine::{nodes::world_frame, view::CharacterView},
    math::{Isometry, UP, Vec3, flat, place},
    sim::{
        actor::{Actor, Events},
        character::{CharacterEvent, Event},
        collision::{Blocked, Solids},
        moves::{KNOCK_DOWN, framework::WeaponPrefab, gun::Weapon, melee::Melee},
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
                self.hear((view, actor), told, simulation.solids(), scene);
            }
        }
        if let Some(glow) = &mut self.glow {
            for (view, actor) in views.iter().zip(&simulation.population.actors) {
                if view.is_posed {
                    _ = follow_action(glow, view, actor, &scene.graph);
                }
                if actor.pawn.commands.aim && !actor.config.is_player() {
                    _ = show_aim(glow, (view, actor), simulation, camera);
                }
            }
            simulation.projectiles.iter().for_each(|projectile| glow.projectile(&projectile.shot));
            glow.draw(&mut scene.graph, camera);
        }
    }

    fn hear(
        &mut self,
        (view, actor): (&CharacterView, &Actor),
        events: &[CharacterEvent],
        solids: Solids,
        scene: &mut Scene,
    ) {
        let Actor { pawn, moves, .. } = actor;
        for CharacterEvent { event, .. } in events {
            let Ok(node) = scene.graph.try_get_node(pawn.node) else { return };
            if let Some((glow, effects)) = self.glow.as_mut().zip(effects_of(node)) {
                _ = show_event(glow, effects, (view, actor), event, events);
            }
            let sound = node.try_get_script::<Sounds>().and_then(|sounds| sounds.of(event, events, pawn, solids));
            if let Some((sound, voices)) = sound.zip(self.voices.as_mut()) {
                let (place, level) = (sound.place, [sound.gain, sound.radius]);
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
    (view, actor @ Actor { pawn, moves, stride, .. }): (&CharacterView, &Actor),
    event: &Event,
    all: &[CharacterEvent],
) -> Option<()> {
    let (body, is_own_view) = (&pawn.body, pawn.viewpoint.is_some_and(|viewpoint| viewpoint.is_first_person));
    let has = |is_it: fn(&Event) -> bool| all.iter().any(|other| is_it(&other.event));
    match *event {
        Event::ShotEnded(end) if has(|own| *own == Event::Fired) => {
            let gun = moves
                .get::<Weapon>(pawn)
                .filter(|gun| *gun.script.noise > 0.0 && *gun.script.projectile_speed == 0.0)?;
            glow.tracer([muzzle_of(view, actor, gun.script), end], *gun.script.tracer);
        }
        Event::Blast { center, radius } => glow.blast(effects, center, radius),
        Event::Blocked(contact) => glow.deflect(contact.point),
        Event::Parried(contact) => glow.parry(contact.point),
        Event::Struck(_) if is_own_view || has(|own| matches!(own, Event::Blocked(_))) => {}
        Event::Struck(blow) if has(|own| matches!(own, Event::Damaged(_))) => glow.burst(effects, &blow),
        Event::Struck(blow) => glow.deflect(blow.point),
        Event::Fired if !is_own_view || pawn.weapon().is_some() => {
            let gun = moves
                .get::<Weapon>(pawn)
                .filter(|gun| *gun.script.noise > 0.0 && *gun.script.projectile_speed == 0.0)?;
            glow.flash(muzzle_of(view, actor, gun.script));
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

/// Where the end of a character's barrel is drawn. That of one who is far off, or is seen from its own eyes, is near enough.
fn muzzle_of(view: &CharacterView, Actor { pawn, config, .. }: &Actor, gun: &Weapon) -> Vec3 {
    let size = WeaponPrefab::scale_for(&config.motor);
    let is_in_a_holder = pawn.weapon().is_none() && pawn.viewpoint.is_some_and(|viewpoint| viewpoint.is_first_person);
    let in_hand = config.rig.as_ref().filter(|_| view.is_close && !is_in_a_holder).and_then(|rig| {
        let posed = &view.state.pose.get().poser.posed;
        let props = rig.props.iter().filter(|_| pawn.weapon().is_none());
        let barrel = props.map(|prop| 2.0 * prop.half_size.y).fold(gun.muzzle.z * size, f32::max);
        (!posed.pose.0.is_empty())
            .then(|| place(&rig.fist(1, posed), Vec3::new(gun.muzzle.x * size, gun.muzzle.y * size, barrel)))
    });
    let eyes = pawn.viewpoint.map_or(pawn.body.position + UP * 0.9 * pawn.body.height(&config.motor), |own| own.eyes);
    in_hand.unwrap_or_else(|| eyes + pawn.look.rotation() * Vec3::new(-0.12, -0.12, 0.4 + gun.muzzle.z) * size)
}

/// A line from an enemy's gun to where it would hit.
fn show_aim(
    glow: &mut Glow,
    (view, actor): (&CharacterView, &Actor),
    simulation: &Simulation,
    camera: Option<Isometry>,
) -> Option<()> {
    const SEEN_WITHIN: f32 = 60.0;
    let (pawn, world) = (&actor.pawn, actor.config.world(simulation.solids(), &simulation.roster));
    ((camera?.translation.vector - pawn.body.position).norm() < SEEN_WITHIN).then_some(())?;
    let gun = actor.moves.get::<Weapon>(pawn).filter(|gun| gun.state.aim() > 0.5)?;
    let (eyes, direction) = (world.eyes_of(pawn), pawn.look.rotation() * Vec3::z());
    let target = pawn.commands.target.and_then(|node| world.target(node));
    let length = target.map_or(SEEN_WITHIN, |own| (own.feet - pawn.body.position).norm()).min(*gun.script.range);
    let length =
        world.around.solids.blocking(Blocked::Shots).ray(eyes, direction, length).map_or(length, |hit| hit.distance);
    glow.sight_line([muzzle_of(view, actor, gun.script), eyes + direction * length], camera?.translation.vector);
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
    let fighting = actor.moves.slot::<Melee>()?.action.as_ref()?;
    let (strike, time) = fighting.strike()?;
    if let Some((middle, radius)) = fighting.area(body) {
        let blow = strike.windows.iter().map(|window| window.begin).find(|&begin| time < begin)?;
        glow.danger_area(middle, radius, time / blow);
    }
    // In its own view a trail would hide the fist.
    actor.pawn.viewpoint.is_none_or(|viewpoint| !viewpoint.is_first_person).then_some(())?;
    let parts =
        actor.config.melee()?.striking_parts(actor.config.rig.as_ref()?, strike, &view.state.pose.get().poser.posed);
    glow.swing(view.node, effects()?, (strike, time), parts.into_iter().flatten());
    Some(())
}
