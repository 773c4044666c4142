//! What the debug view shows of each character.

use crate::{
    engine::{
        director::Characters,
        view::debug::{Sketch, palette, sketch_hit_boxes, sketch_path, sketch_sight},
    },
    math::UP,
    sim::{ai::enemy::Enemy, moves::melee::Melee, step::Runtime},
};

pub(crate) fn sketch(characters: &Characters) -> Sketch {
    let mut sketch = Sketch::default();
    for runtime in characters.running.iter().filter(|runtime| runtime.is_enabled) {
        sketch_one(&mut sketch, runtime);
    }
    sketch
}

fn sketch_one(sketch: &mut Sketch, runtime: &Runtime) {
    let (config, body) = (&runtime.config, &runtime.pawn.body);
    let mut waits = String::new();
    if let Some((melee, assets)) = config.moves.slot::<Melee>().zip(config.melee()) {
        waits.extend(melee.state.waits(assets).map(|(name, seconds)| format!("\n{name} {seconds:.1} s")));
        let fighting = melee.action.as_ref().zip(config.rig.as_ref());
        if let Some(boxes) = fighting.and_then(|(action, rig)| action.live_hit_boxes(assets, rig, &runtime.poser.posed))
        {
            sketch_hit_boxes(sketch, boxes, true);
        }
    }
    if let Some(status) = runtime.status().enemy {
        let words = format!("{}: {}{waits}", runtime.name, status.state.as_ref());
        sketch.labels.push((body.position + UP * *config.motor.height, words, palette::VAULT_START));
    }
    let Some(enemy) = config.controller.as_ref().and_then(|controller| controller.of_type::<Enemy>()) else {
        return;
    };
    if runtime.pawn.is_alive() {
        sketch_sight(sketch, &enemy.script, body.position, body.yaw);
    }
    let agent = &enemy.state.agent;
    if let Some(destination) = agent.destination() {
        sketch_path(sketch, body.position, agent.route.points(), destination);
    }
}
