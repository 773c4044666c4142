//! A level for each move, in which the player does it, and what must hold in any of them.

use crate::{Level, Run, distance_to};
use serde_json::{Value, json};
use traceur::{Event, Mode, Outcome, math::Vec3};

/// How far outside a solid each joint must stay while collision is off, in metres.
const CLEARANCES: [(&str, f32); 8] = [
    ("head", 0.05),
    ("hips", 0.05),
    ("left_hand", -0.04),
    ("right_hand", -0.04),
    ("left_knee", -0.04),
    ("right_knee", -0.04),
    ("left_foot", -0.04),
    ("right_foot", -0.04),
];

pub struct Showing {
    pub name: &'static str,
    /// The action that it shows, if that is one.
    pub action: Option<&'static str>,
    /// Its last box is the one that the move needs.
    pub level: Level,
    /// Where the feet end: their height, and the least that they have gone ahead.
    pub end: [f32; 2],
}

impl Level {
    /// Flat ground and a player with every move.
    pub fn athletic() -> Self {
        Self::flat().player("mantle", true).set("seconds", 4)
    }

    pub fn walks(self, time: f64, [x, z]: [f32; 2]) -> Self {
        self.at(time, "move", json!([x, z]))
    }

    /// A box across the player's path, between two heights and two distances.
    pub fn across(self, name: &str, heights: [f32; 2], distances: [f32; 2]) -> Self {
        self.slab(name, [-6.0, heights[0], distances[0]], [6.0, heights[1], distances[1]])
    }

    /// A tower whose face is 2 m ahead, with a ladder on that.
    pub fn tower(self, height: f32) -> Self {
        let tower = self.across("tower", [0.0, height], [2.0, 12.0]);
        tower.slab("ladder", [-0.3, 0.0, 1.9], [0.3, height, 2.0]).with("kind", "ladder")
    }

    /// Jumps at a ledge that is 0.8 m ahead, and lets go of the keys just after it can have caught that.
    pub fn jumps_and_holds(self) -> Self {
        let ledges = self.0["boxes"].as_array().unwrap().iter();
        let tops = ledges.map(|block| block["center"][1].as_f64().unwrap() + block["size"][1].as_f64().unwrap() / 2.0);
        let top = tops.filter(|top| *top < 3.3).fold(0.0, f64::max);
        let rising = 0.45 - ((3.2 - top).max(0.0) / 4.9).sqrt();
        self.walks(0.3, [0.0, 0.5]).at(0.5, "press", "jump").walks(0.66 + rising, [0.0, 0.0])
    }
}

/// `more`, from 0 to 1, takes each size from the least that the move is for to the most.
pub fn every_move(level: &Level, more: f32) -> Vec<Showing> {
    let between = |least: f32, most: f32| least + (most - least) * more;
    let (ledge, drop, ladder) = (between(2.6, 3.2), between(0.6, 3.0), between(2.5, 4.0));
    let (on, running) = (|| level.clone(), || level.clone().walks(0.2, [0.0, 1.0]));
    let raised = |level: Level, height: f32, far: f32| {
        level.across("deck", [0.0, height], [-4.0, far]).player("position", json!([0, height, 0]))
    };
    let parapet =
        |level, face: f32| raised(level, drop, face + 0.3).across("parapet", [drop, drop + 1.0], [face, face + 0.3]);
    let wall = || on().across("wall", [0.0, ledge], [0.8, 9.0]).jumps_and_holds();
    let slides =
        |far| running().across("beam", [1.0, 4.0], [5.0, far]).at(1.1, "crouch", true).at(1.5, "crouch", false);
    let (thin, far_side) = ([between(1.32, 2.25), between(0.05, 0.45)], between(1.1, 1.9));
    let all = [
        ("climb over", Some("climb_over"), on().wall(between(0.5, 1.3), thin).at(0.5, "press", "vault"), [0.0, 1.0]),
        ("running climb over", Some("climb_over"), running().wall(4.0, thin).player("auto_vault", true), [0.0, 6.0]),
        ("vault down", Some("vault_down"), parapet(on(), between(0.5, 1.2)).at(0.5, "press", "vault"), [0.0, 1.2]),
        ("running vault down", Some("vault_down"), parapet(running(), 4.6).at(0.95, "press", "jump"), [0.0, 9.0]),
        (
            "catch",
            Some("mantle"),
            raised(running(), 3.0, 4.0).across("far", [0.0, 3.0 + far_side], [6.8, 40.0]).at(1.07, "press", "jump"),
            [3.0 + far_side, 9.0],
        ),
        ("hang and climb", Some("hang"), wall().at(1.4, "press", "jump"), [ledge, 1.0]),
        ("hang and drop", Some("hang"), wall().at(1.4, "crouch", true).at(2.0, "crouch", false), [0.0, 0.0]),
        ("shimmy", Some("hang"), wall().walks(1.1, [1.0, 0.0]).walks(1.8, [0.0, 1.0]), [ledge, 1.0]),
        (
            "free hang",
            Some("hang"),
            on().across("balcony", [ledge - 0.15, ledge], [0.8, 9.0]).jumps_and_holds().at(1.4, "press", "jump"),
            [ledge, 1.0],
        ),
        (
            "hang from above",
            Some("hang"),
            raised(on(), ledge, 1.2)
                .at(0.2, "crouch", true)
                .walks(0.4, [0.0, 1.0])
                .at(1.5, "crouch", false)
                .walks(1.6, [0.0, 0.0])
                .at(2.5, "crouch", true)
                .at(2.6, "crouch", false),
            [0.0, 1.5],
        ),
        (
            "crouch",
            None,
            on().across("roof", [between(1.22, 1.7), 4.0], [1.5, 3.0])
                .at(0.2, "crouch", true)
                .walks(0.4, [0.0, 1.0])
                .at(1.5, "crouch", false),
            [0.0, 6.0],
        ),
        ("slide", Some("slide"), slides(between(5.2, 6.5)), [0.0, 9.0]),
        ("crawl", Some("slide"), slides(between(8.0, 8.6)), [0.0, 9.0]),
        ("ladder up", Some("ladder"), on().tower(ladder).walks(0.2, [0.0, 0.5]), [ladder, 2.4]),
        (
            "ladder down",
            Some("ladder"),
            on().tower(ladder).player("position", json!([0, ladder, 3])).player("yaw", 180).walks(0.2, [0.0, -0.4]),
            [0.0, -9.0],
        ),
        (
            "dodge",
            Some("roll"),
            on().across("wall", [0.0, 4.0], [between(0.6, 4.0), 9.0]).at(0.5, "press", "dodge"),
            [0.0, 0.0],
        ),
        ("landing roll", Some("roll"), raised(running(), between(2.8, 5.0), 2.0), [0.0, 12.0]),
    ];
    Vec::from(all.map(|(name, action, level, end)| Showing { name, action, level, end }))
}

impl Showing {
    /// Holds that a run did the move to its end, and stands where that leads.
    #[track_caller]
    pub fn assert_done(&self, run: &Run) {
        let (end, context) = (run.last(), format!("{} in {}", self.name, self.level.0));
        if let Some(action) = self.action {
            assert_eq!(
                run.count(|event| *event == Event::ActionEnded(action, Outcome::Completed)),
                1,
                "{context}: {:?}",
                run.actions()
            );
        }
        assert_eq!((end.mode, end.action, end.height), (Mode::Walking, None, 1.8), "{context}");
        assert!(
            (end.position.y - self.end[0]).abs() < 0.03 && end.position.z >= self.end[1],
            "{:?} after {context}",
            end.position
        );
        run.assert_spans_closed();
    }
}

impl Run {
    /// The actions that began, in order.
    pub fn actions(&self) -> Vec<&'static str> {
        let began =
            |(_, event): &(f64, Event)| if let Event::ActionStarted(name, _) = event { Some(*name) } else { None };
        self.events.iter().filter_map(began).collect()
    }

    /// The reason and the sentence of each refusal.
    pub fn sentences(&self) -> Vec<(&'static str, &str)> {
        let refusals = self.events.iter().filter_map(|(_, event)| match event {
            Event::VaultRefused { reason, message } => Some((*reason, message.as_str())),
            Event::ActionRefused(_, refused) => Some((refused.reason, refused.message.as_str())),
            _ => None,
        });
        refusals.collect()
    }
}

/// Holds that no part of a living body was ever in one of a level's boxes, and that it never snapped from place to place.
#[track_caller]
pub fn assert_stays_clear(level: &Level, run: &Run) {
    for (state, block) in
        run.states.iter().flat_map(|state| level.0["boxes"].as_array().unwrap().iter().map(move |block| (state, block)))
    {
        let carried = serde_json::from_value::<Vec3>(block["velocity"].clone()).unwrap_or_default() * state.time as f32;
        let on_axis = |height: f32| ("body", state.position + Vec3::y() * height, 0.25);
        let parts = match state.mode {
            _ if state.health == 0 => Vec::new(),
            Mode::Flying => Vec::from(CLEARANCES.map(|(joint, room)| (joint, state.joints[joint], room))),
            _ if state.height < 1.7 => vec![on_axis(state.height - 0.3), ("head", state.joints["head"], 0.05)],
            _ => Vec::from([0.65, 1.0, 1.5].map(on_axis)),
        };
        for (part, point, room) in parts {
            let distance = distance_to(block, point - carried);
            assert!(
                distance >= room,
                "{part} is {distance} m from {} at {} s in {}",
                block["name"],
                state.time,
                level.0
            );
        }
    }
    for pair in run.states.windows(2) {
        let (way, seconds) = (pair[1].position - pair[0].position, (pair[1].time - pair[0].time) as f32);
        let step = if pair[1].mode == Mode::Walking { 0.36 } else { 0.01 };
        assert!(
            way.xz().norm() < 12.0 * seconds + 0.01 && way.y < 12.0 * seconds + step,
            "it snaps at {} s in {}",
            pair[1].time,
            level.0
        );
    }
}

/// The same level with every box moving alike.
pub fn adrift(level: &Level, velocity: [f32; 3]) -> Level {
    let mut level = level.clone();
    level.0["boxes"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|block: &mut Value| block["velocity"] = json!(velocity));
    level
}
