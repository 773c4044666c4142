//! The rooftops are won by a scenario of inputs alone. With `TRACEUR_WRITE_REFERENCE=1` a bot first plays them, and writes it.

use fyrox::scene::node::Node;
use serde_json::{Value, json};
use std::{collections::BTreeSet, fs};
use traceur::{
    Character, LevelEvent, Look, Pickup, Player, Press, Shuttle, Spawner, Status,
    internal::has_piece,
    math::{UP, Vec3, flat, turn_between},
};
use traceur_authoring::scenario::Playthrough;
use traceur_generator::{Cue, rooftop_cues};
use traceur_tests::{Level, character, project_root, traceur};

struct Bot {
    simulation: Playthrough,
    inputs: Vec<Value>,
    movement: [f32; 2],
    look: [f32; 2],
    ticks: u32,
}

impl Bot {
    fn note(&mut self, action: &str, value: Value) {
        self.inputs.push(json!({"t": (self.simulation.time * 1e3 + 1e-4).floor() / 1e3, action: value}));
    }

    fn me(&self) -> Status {
        *self.simulation.graph()[self.simulation.player()].try_get_script::<traceur::Character>().unwrap().status()
    }

    fn press(&mut self, name: &str, press: Press) {
        character(&mut self.simulation, "Player").press(press);
        self.note("press", name.into());
    }

    fn head(&mut self, direction: Vec3) {
        let direction = flat(direction).try_normalize(1e-3).unwrap_or_default();
        let twentieths = [direction.x, direction.z].map(|part| (f64::from(part) * 20.0).round() / 20.0);
        let [x, z] = twentieths.map(|part| part as f32);
        if std::mem::replace(&mut self.movement, [x, z]) != [x, z] {
            character(&mut self.simulation, "Player").intent.movement = Vec3::new(x, 0.0, z);
            self.note("move", json!(twentieths));
        }
    }

    /// Turns the view toward a point, and says how far off it is, in degrees.
    fn watch(&mut self, point: Vec3) -> f32 {
        let camera = self.simulation.graph().linear_iter().find(|node| node.is_camera()).unwrap();
        let [now, wanted] = [camera.look_vector(), point - camera.global_position()].map(Look::along);
        let off = [turn_between(wanted.yaw, now.yaw), wanted.pitch - now.pitch].map(f32::to_degrees);
        let rates = off.map(|off| if off.abs() < 0.7 { 0.0 } else { (1.5 * off).round().clamp(-60.0, 60.0) * 5.0 });
        if self.ticks.is_multiple_of(6) && std::mem::replace(&mut self.look, rates) != rates {
            self.note("look", json!(rates));
        }
        off[0].hypot(off[1])
    }

    fn tick(&mut self) {
        let ([right, up], player) = (self.look.map(|rate| rate * (1.0 / 60.0) as f32), self.simulation.player());
        self.simulation.script::<Player>(player).unwrap().look(right, up);
        self.simulation.tick();
        self.ticks += 1;
        let (me, time) = (self.me(), self.simulation.time);
        assert!(me.health > 0 && time < 400.0, "at {time} s: {me:?}");
    }

    fn near(&self, reach: f32) -> impl Iterator<Item = &Node> {
        let feet = self.me().position;
        self.simulation
            .graph()
            .linear_iter()
            .filter(move |node| node.script_count() > 0 && (node.global_position() - feet).norm() < reach)
    }

    /// Dodges blows, and shoots at the nearest enemy on this roof, or strikes the last one once it is close.
    fn fight(&mut self, middle: f32) {
        let feet = self.me().position;
        let others = self.near(22.0).filter_map(|node| Some(*node.try_get_script::<Character>()?.status()));
        let foes = others.filter(|own| own.enemy.is_some() && own.health > 0 && (own.position.y - feet.y).abs() < 1.5);
        let distance = |own: &Status| (own.position - feet).norm();
        // Those who are shut out are behind it.
        let foes = Vec::from_iter(foes.filter(|own| own.position.z > feet.z - 7.0));
        let foe = foes.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let brawl = foe.filter(|foe| foes.len() == 1 && distance(foe) < 2.9);
        let is_hurt = self.me().health < 60;
        let pickups =
            self.near(16.0).filter(|node| has_piece::<Pickup>(self.simulation.graph(), node, |own| own.is_there()));
        let cure = pickups
            .map(|node| node.global_position())
            .find(|place| is_hurt && place.z > feet.z - 2.0 && place.z < feet.z + 8.0);
        self.head(cure.or(brawl.map(|foe| foe.position)).map_or(Vec3::zeros(), |place| place - feet));
        let is_threat =
            |foe: &Status| foe.action == Some("attack") && (0.4..0.8).contains(&foe.clip_time) && distance(foe) < 3.0;
        if self.ticks.is_multiple_of(6) && foes.iter().any(is_threat) && self.me().action != Some("roll") {
            // Across the roof, by way of its middle.
            self.head(Vec3::x() * (middle - feet.x));
            self.press("dodge", Press::Dodge);
        }
        let off = self.watch(foe.map_or(feet + Vec3::z() * 20.0, |foe| foe.position + UP * 1.1));
        match foe.filter(|_| self.ticks.is_multiple_of(12)).map(|foe| distance(&foe)) {
            Some(_) if brawl.is_some() => self.press("attack", Press::Attack),
            Some(distance) if off < 25.0 / distance => self.press("fire", Press::Fire),
            _ => {}
        }
    }

    fn follow(&mut self, from: Vec3, place: Vec3, cue: Cue) {
        let heading = flat(place - from).normalize();
        while flat(place - self.me().position).dot(&heading) > 0.0 && !self.has_finished() {
            let feet = self.me().position;
            let aside = flat(place - feet) - heading * (place - feet).dot(&heading);
            self.head(heading + if aside.norm() > 0.15 { aside.normalize() * 0.5 } else { Vec3::zeros() });
            self.watch(feet + heading * 30.0 - UP * 4.0);
            self.tick();
        }
        let lift_height = |bot: &mut Self| {
            bot.near(12.0)
                .find(|node| node.has_script::<Shuttle>() && node.name().starts_with("Lift"))
                .unwrap()
                .global_position()
                .y
        };
        match cue {
            Cue::Pass => {}
            Cue::Jump => self.press("jump", Press::Jump),
            Cue::Crouch(is_held) => {
                character(&mut self.simulation, "Player").intent.crouch = is_held;
                self.note("crouch", is_held.into());
            }
            Cue::CallLift => {
                self.wait(|bot| lift_height(bot) > place.y + 1.0);
                self.wait(|bot| lift_height(bot) < place.y);
            }
            Cue::Ride(top) => self.wait(|bot| bot.me().position.y > top - 0.1),
            Cue::Fight => {
                while self
                    .near(25.0)
                    .any(|node| has_piece::<Spawner>(self.simulation.graph(), node, |own| !own.has_finished()))
                {
                    self.fight(place.x + 0.01);
                    self.tick();
                }
            }
        }
    }

    fn wait(&mut self, is_over: impl Fn(&mut Self) -> bool) {
        self.head(Vec3::zeros());
        while !is_over(self) {
            let feet = self.me().position;
            self.watch(feet + Vec3::z() * 30.0);
            self.tick();
        }
    }

    fn has_finished(&self) -> bool {
        self.simulation.level_events.iter().any(|event| matches!(event, LevelEvent::Finished(_)))
    }
}

fn record() -> String {
    let level = Level(json!({"version": 3, "seconds": 400, "scene": project_root().join("data/scenes/rooftops.rgs")}));
    let mut bot = Bot { simulation: level.start(), inputs: Vec::new(), movement: [0.0; 2], look: [0.0; 2], ticks: 0 };
    let mut from = bot.me().position;
    for (place, cue) in rooftop_cues() {
        bot.follow(std::mem::replace(&mut from, place), place, cue);
    }
    bot.head(Vec3::zeros());
    let inputs = Vec::from_iter(bot.inputs.iter().map(|input| format!("    {input}"))).join(",\n");
    format!(
        r#"{{
  "version": 3,
  "seconds": {},
  "scene": "../scenes/rooftops.rgs",
  "expect": [{{"event": "finished", "count": 1}}, {{"actor": "player", "event": "died", "count": 0}}],
  "inputs": [
{inputs}
  ]
}}
"#,
        bot.simulation.time.ceil() + 1.0
    )
}

fn events_of(scenario: &str) -> Vec<Value> {
    let (status, trace, error) = traceur(&project_root(), &["run", scenario]);
    assert_eq!((status, error.as_str()), (0, ""));
    trace
        .lines()
        .filter(|line| line.starts_with(r#"{"type":"event""#))
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn inputs_alone_win_the_rooftops_with_every_move_and_enemies_follow_over_the_same_ledges() {
    const SCENARIO: &str = "data/scenarios/rooftops.json";
    if std::env::var_os("TRACEUR_WRITE_REFERENCE").is_some() {
        fs::write(project_root().join(SCENARIO), record()).unwrap();
    }
    let events = events_of(SCENARIO);
    let done_by = |actor: &str| -> BTreeSet<_> {
        let own = events
            .iter()
            .filter(|event| event["actor"].as_str().unwrap().starts_with(actor) && event["outcome"] == "completed");
        own.map(|event| event["action"].as_str().unwrap()).collect()
    };
    let traversal = BTreeSet::from(["vault", "mantle", "climb_over", "vault_down", "hang", "ladder", "slide", "jump"]);
    assert!(
        done_by("player").is_superset(&(&traversal | &BTreeSet::from(["roll", "attack"]))),
        "{:?}",
        done_by("player")
    );
    // A catch is a mantle that cuts a jump short.
    let is_catch = |pair: &[Value]| {
        pair[0]["action"] == "jump" && pair[0]["outcome"] == "interrupted" && pair[1]["action"] == "mantle"
    };
    for actor in ["player", "Chasers"] {
        let own = events
            .iter()
            .filter(|event| event["actor"].as_str().unwrap().starts_with(actor) && event["action"].is_string());
        assert!(Vec::from_iter(own.cloned()).windows(2).any(is_catch), "{actor}");
    }
    assert!(done_by("Chasers").is_superset(&traversal), "{:?}", done_by("Chasers"));
}

#[test]
fn standing_still_on_the_rooftops_loses() {
    let events = events_of("data/scenarios/rooftops_standing.json");
    let time_of = |kind: &str| events.iter().find(|event| event["event"] == kind).unwrap()["t"].as_f64().unwrap();
    assert!(time_of("damaged") > 15.0 && events.iter().all(|event| event["event"] != "returned"));
}
