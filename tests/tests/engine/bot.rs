//! A bot that plays a shipped scene, and writes its inputs down as a scenario.

use fyrox::scene::node::Node;
use serde_json::{Value, json};
use traceur::{
    Look, Player, Press, Status,
    math::{Vec3, flat, turn_between},
};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{Level, character, project_root, traceur};

pub struct Bot {
    pub simulation: Playthrough,
    scene: &'static str,
    inputs: Vec<Value>,
    movement: [f32; 2],
    look: [f32; 2],
    pub ticks: u32,
}

impl Bot {
    pub fn new(scene: &'static str) -> Self {
        let file = project_root().join(format!("data/scenes/{scene}.rgs"));
        let simulation = Level(json!({"version": 3, "seconds": 400, "scene": file})).start();
        Self { simulation, scene, inputs: Vec::new(), movement: [0.0; 2], look: [0.0; 2], ticks: 0 }
    }

    pub fn crouch(&mut self, is_held: bool) {
        character(&mut self.simulation, "Player").intent.crouch = is_held;
        self.note("crouch", is_held.into());
    }

    pub fn note(&mut self, action: &str, value: Value) {
        self.inputs.push(json!({"t": (self.simulation.time * 1e3 + 1e-4).floor() / 1e3, action: value}));
    }

    pub fn me(&self) -> Status {
        *self.simulation.graph()[self.simulation.player()].try_get_script::<traceur::Character>().unwrap().status()
    }

    pub fn press(&mut self, name: &str, press: Press) {
        character(&mut self.simulation, "Player").press(press);
        self.note("press", name.into());
    }

    pub fn head(&mut self, direction: Vec3) {
        let direction = flat(direction).try_normalize(1e-3).unwrap_or_default();
        let twentieths = [direction.x, direction.z].map(|part| (f64::from(part) * 20.0).round() / 20.0);
        let [x, z] = twentieths.map(|part| part as f32);
        if std::mem::replace(&mut self.movement, [x, z]) != [x, z] {
            character(&mut self.simulation, "Player").intent.movement = Vec3::new(x, 0.0, z);
            self.note("move", json!(twentieths));
        }
    }

    /// Turns the view toward a point, and says how far off it is, in degrees.
    pub fn watch(&mut self, point: Vec3) -> f32 {
        let camera = self.simulation.graph().linear_iter().find(|node| node.is_camera()).unwrap();
        let [now, wanted] = [camera.look_vector(), point - camera.global_position()].map(Look::along);
        let off = [turn_between(wanted.yaw, now.yaw), wanted.pitch - now.pitch].map(f32::to_degrees);
        let rates = off.map(|off| if off.abs() < 0.7 { 0.0 } else { (1.5 * off).round().clamp(-60.0, 60.0) * 5.0 });
        if self.ticks.is_multiple_of(6) && std::mem::replace(&mut self.look, rates) != rates {
            self.note("look", json!(rates));
        }
        off[0].hypot(off[1])
    }

    pub fn hold_the_view(&mut self) {
        if std::mem::take(&mut self.look) != [0.0; 2] {
            self.note("look", json!([0, 0]));
        }
    }

    pub fn tick(&mut self) {
        let ([right, up], player) = (self.look.map(|rate| rate * (1.0 / 60.0) as f32), self.simulation.player());
        self.simulation.script::<Player>(player).unwrap().look(right, up);
        self.simulation.tick();
        self.ticks += 1;
        let (me, time) = (self.me(), self.simulation.time);
        assert!(me.health > 0 && time < 400.0, "at {time} s: {me:?}");
    }

    pub fn near(&self, reach: f32) -> impl Iterator<Item = &Node> {
        let feet = self.me().position;
        self.simulation
            .graph()
            .linear_iter()
            .filter(move |node| node.script_count() > 0 && (node.global_position() - feet).norm() < reach)
    }

    /// The scenario also expects the player to live.
    pub fn write(mut self, name: &str, expected: &[Value]) {
        self.head(Vec3::zeros());
        let lines = |items: &[Value]| Vec::from_iter(items.iter().map(|item| format!("    {item}"))).join(",\n");
        let expected = lines(&[expected, &[json!({"actor": "player", "event": "died", "count": 0})]].concat());
        let (seconds, scene, inputs) = (self.simulation.time.ceil() + 1.0, self.scene, lines(&self.inputs));
        let text = format!(
            r#"{{
  "version": 3,
  "seconds": {seconds},
  "scene": "../scenes/{scene}.rgs",
  "expect": [
{expected}
  ],
  "inputs": [
{inputs}
  ]
}}
"#
        );
        std::fs::write(project_root().join(format!("data/scenarios/{name}.json")), text).unwrap();
    }
}

/// The events of a shipped scenario, whose expectations must hold.
pub fn events_of(scenario: &str) -> Vec<Value> {
    let (status, trace, error) = traceur(&project_root(), &["run", &format!("data/scenarios/{scenario}.json")]);
    assert_eq!((status, error.as_str()), (0, ""));
    trace
        .lines()
        .filter(|line| line.starts_with(r#"{"type":"event""#))
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}
