//! Each of the arena's yards is won by a scenario of inputs alone, and lost by standing in it.
//! With `TRACEUR_WRITE_REFERENCE=1` a bot first plays them, and writes the winning ones.

use crate::bot::{Bot, events_of};
use fyrox::graph::SceneGraph;
use serde_json::{Value, json};
use traceur::{
    EnemyState, Press, Status,
    math::{UP, Vec3, flat, left_of},
};

const GUNNERS: [&str; 3] = ["Left gunner", "Middle gunner", "Right gunner"];

impl Bot {
    fn go(&mut self, way: &[[f32; 2]]) {
        for &[x, z] in way {
            while let Some(offset) =
                Some(flat(Vec3::new(x, 0.0, z) - self.me().position)).filter(|own| own.norm() > 0.3)
            {
                if self.ticks.is_multiple_of(6) || offset.norm() < 1.0 {
                    self.head(offset);
                }
                self.watch(self.me().position + offset.normalize() * 30.0 - UP * 4.0);
                self.tick();
            }
        }
    }

    fn stand_until(&mut self, is_over: impl Fn(&mut Self) -> bool) {
        self.head(Vec3::zeros());
        self.hold_the_view();
        while !is_over(self) {
            self.tick();
        }
    }

    /// One who has been removed has no health.
    fn other(&self, name: &str) -> Status {
        let node = self.simulation.graph().find_handle_by_name_from_root(name);
        self.simulation.status(node).copied().unwrap_or_default()
    }

    fn sneak(&mut self) {
        self.go(&[[0.0, -8.0], [-26.0, -8.0]]);
        self.crouch(true);
        self.go(&[[-32.5, -9.5]]);
        // The one who walks has just turned his back on the gate.
        self.stand_until(|bot| {
            Some(bot.other("Walking guard")).is_some_and(|own| own.velocity.z < -1.0 && own.position.z > -15.0)
        });
        self.go(&[[-35.0, -9.4], [-35.0, -11.2], [-30.5, -14.0], [-30.5, -17.7]]);
        self.press("attack", Press::Attack);
        self.stand_until(|bot| bot.other("Near guard").health == 0 && bot.me().action != Some("attack"));
        self.go(&[[-29.6, -20.0], [-30.5, -30.0]]);
    }

    /// Runs from side to side, and shoots at the nearest.
    fn shoot_it_out(&mut self) {
        self.go(&[[0.0, -8.0], [36.0, -8.0], [36.0, -11.5]]);
        let mut side = 1.0;
        loop {
            let (feet, foes) = (self.me().position, GUNNERS.map(|name| self.other(name)));
            let solids = traceur::Questions::of(self.simulation.graph()).unwrap().solids();
            let is_hidden =
                |own: &Status| solids.between(feet + UP * 1.6, own.position + UP * 0.7 * own.height).is_some();
            let living = foes.into_iter().filter(|own| own.health > 0);
            let Some((foe, is_hidden)) =
                living.map(|own| (own, is_hidden(&own))).min_by_key(|(own, hidden)| (*hidden, own.health))
            else {
                return;
            };
            side = if (feet.x - 36.0) * side > 6.0 { -side } else { side };
            self.head(Vec3::new(
                side,
                0.0,
                (-15.7 - feet.z).clamp(-0.5, 0.5) * f32::from(feet.z < -14.6 || (feet.x - 36.0).abs() > 2.8),
            ));
            let off = self.watch(foe.position + UP * 0.7 * foe.height - self.me().velocity * 0.1);
            if self.ticks.is_multiple_of(6) && !is_hidden && off < 3.0 {
                self.press("fire", Press::Fire);
            }
            self.tick();
        }
    }

    /// Locks on, keeps circling out of the maul's reach, rolls out of each attack, and shoots.
    fn duel(&mut self) {
        self.go(&[[0.0, -8.0], [0.0, -16.0]]);
        self.hold_the_view();
        self.press("lock_on", Press::Move("lock_on"));
        while let Some(boss) = Some(self.other("Warlord")).filter(|own| own.health > 0) {
            let me = self.me();
            let (offset, inward) = (flat(boss.position - me.position), flat(Vec3::z() * -20.3 - me.position));
            if self.ticks.is_multiple_of(6) {
                self.head(left_of(inward.normalize()) + inward.normalize() * (inward.norm() - 3.6) * 0.6);
                let is_coming = boss.action == Some("attack") && (0.4..0.9).contains(&boss.clip_time);
                if is_coming && offset.norm() < 4.5 && me.action != Some("roll") {
                    self.press("dodge", Press::Dodge);
                } else if self.ticks.is_multiple_of(12) {
                    self.press("fire", Press::Fire);
                }
            }
            self.tick();
        }
    }
}

/// Holds that one scenario wins and another loses, and gives the events of the first.
fn won(name: &str, play: fn(&mut Bot), expected: &[Value]) -> Vec<Value> {
    if std::env::var_os("TRACEUR_WRITE_REFERENCE").is_some() {
        let mut bot = Bot::new("arena");
        play(&mut bot);
        bot.write(name, expected);
    }
    let lost = events_of(&format!("{name}_standing"));
    assert!(lost.iter().any(|event| event["actor"] == "player" && event["event"] == "died"));
    events_of(name)
}

fn death_of(name: &str) -> Value {
    json!({"actor": name, "event": "died", "count": 1})
}

#[test]
fn inputs_alone_win_the_key_from_the_guards_unseen() {
    let events = won(
        "stealth",
        Bot::sneak,
        &[json!({"actor": "player", "event": "entered", "with": {"volume": "Key"}}), death_of("Near guard")],
    );
    assert!(
        events
            .iter()
            .filter(|event| event["actor"].as_str().unwrap().ends_with("guard"))
            .all(|event| event["state"] != json!(EnemyState::Targeting))
    );
    assert!(events.iter().any(|event| event["kind"] == "takedown"));
}

#[test]
fn inputs_alone_win_the_gunfight() {
    let events = won("gunfight", Bot::shoot_it_out, &GUNNERS.map(death_of));
    assert!(events.iter().any(|event| event["actor"] == "player" && event["event"] == "reloading"));
}

#[test]
fn inputs_alone_win_against_both_phases_of_the_warlord() {
    let events = won("boss", Bot::duel, &[death_of("Warlord")]);
    assert!(events.iter().any(|event| event["event"] == "phase_began"));
}
