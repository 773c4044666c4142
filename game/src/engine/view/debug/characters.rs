//! What the debug view shows of each character.

use super::{Sketch, palette, sketch_hit_boxes, sketch_path, sketch_senses};
use crate::{
    engine::view::CharacterView,
    math::UP,
    sim::{actor::Actor, ai::enemy::Enemy, moves::melee::Melee, step::Simulation},
};

pub(crate) fn sketch_characters(simulation: &Simulation, views: &[CharacterView]) -> Sketch {
    let mut sketch = Sketch::default();
    for (actor, view) in simulation.population.actors.iter().zip(views).filter(|(actor, _)| actor.is_enabled()) {
        sketch_one(&mut sketch, actor, view);
    }
    sketch
}

fn sketch_one(sketch: &mut Sketch, actor: &Actor, view: &CharacterView) {
    let (config, body) = (&actor.config, &actor.pawn.body);
    let mut waits = String::new();
    if let Some((melee, assets)) = actor.moves.slot::<Melee>().zip(config.melee()) {
        waits.extend(melee.state.waits(assets).map(|(name, seconds)| format!("\n{name} {seconds:.1} s")));
        let fighting = melee.action.as_ref().zip(config.rig.as_ref());
        let pose = view.state.pose.get();
        if let Some(boxes) = fighting.and_then(|(action, rig)| action.live_hit_boxes(assets, rig, &pose.poser.posed)) {
            sketch_hit_boxes(sketch, boxes, true);
        }
    }
    if let Some(status) = actor.status().enemy {
        let words = format!("{}: {}{waits}", actor.name, status.state.as_ref());
        sketch.labels.push((body.position + UP * *config.motor.height, words, palette::VAULT_START));
    }
    let Some(enemy) = actor.controller.as_ref().and_then(|controller| controller.of_type::<Enemy>()) else {
        return;
    };
    if actor.pawn.is_alive() {
        sketch_senses(sketch, &enemy.script, body.position, body.yaw);
    }
    let agent = &enemy.state.agent;
    if let Some(destination) = agent.destination() {
        sketch_path(sketch, body.position, agent.route.points(), destination);
    }
}
