//! The rooftops are won by a scenario of inputs alone. With `TRACEUR_WRITE_REFERENCE=1` a bot first plays them, and writes it.

use crate::bot::{Bot, events_of};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use traceur::{
    Character, LevelEvent, Pickup, Press, Questions, Shuttle, Spawner, Status, Weapon,
    internal::has_piece,
    math::{UP, Vec3, flat},
};
use traceur_generator::{Cue, rooftop_cues};

impl Bot {
    /// Dodges blows, and locks on to shoot at the nearest enemy on this roof, or strikes the last one once it is close.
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
        let is_reloading = Questions::of(self.simulation.graph())
            .and_then(|own| own.move_state::<Weapon>(self.simulation.player())?.ammunition()?.reloading)
            .is_some();
        // It keeps moving across the roof while it cannot shoot.
        let refuge = foe
            .filter(|_| is_reloading)
            .map(|foe| Vec3::new(middle + 5.0 * (middle - foe.position.x).signum(), feet.y, feet.z));
        self.head(cure.or(brawl.map(|foe| foe.position)).or(refuge).map_or(Vec3::zeros(), |place| place - feet));
        let is_threat =
            |foe: &Status| foe.action == Some("attack") && (0.4..0.8).contains(&foe.clip_time) && distance(foe) < 3.0;
        if self.ticks.is_multiple_of(6) && foes.iter().any(is_threat) && self.me().action != Some("roll") {
            // Across the roof, by way of its middle.
            self.head(Vec3::x() * (middle - feet.x));
            self.press("dodge", Press::Dodge);
        }
        if self.me().target.is_some() {
            self.hold_the_view();
            if self.ticks.is_multiple_of(6) {
                let (name, press) = if brawl.is_some() { ("attack", Press::Attack) } else { ("fire", Press::Fire) };
                self.press(name, press);
            }
            return;
        }
        let off = self.watch(foe.map_or(feet + Vec3::z() * 20.0, |foe| foe.position + UP * 1.35));
        if self.ticks.is_multiple_of(30) && foe.is_none() {
            self.press("reload", Press::Reload);
        } else if self.ticks.is_multiple_of(12) && foe.is_some_and(|foe| distance(&foe) < 14.0) && off < 30.0 {
            self.press("lock_on", Press::Move("lock_on"));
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
            Cue::Crouch(is_held) => self.crouch(is_held),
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

fn record() {
    let mut bot = Bot::new("rooftops");
    let mut from = bot.me().position;
    for (place, cue) in rooftop_cues() {
        bot.follow(std::mem::replace(&mut from, place), place, cue);
    }
    bot.write("rooftops", &[json!({"event": "finished", "count": 1})]);
}

#[test]
fn inputs_alone_win_the_rooftops_with_every_move_and_enemies_follow_over_the_same_ledges() {
    if std::env::var_os("TRACEUR_WRITE_REFERENCE").is_some() {
        record();
    }
    let events = events_of("rooftops");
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
    let events = events_of("rooftops_standing");
    let time_of = |kind: &str| events.iter().find(|event| event["event"] == kind).unwrap()["t"].as_f64().unwrap();
    assert!(time_of("damaged") > 15.0 && events.iter().all(|event| event["event"] != "returned"));
}
