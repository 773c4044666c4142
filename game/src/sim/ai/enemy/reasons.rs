//! Puts into words what an enemy has sensed, and why it attacks as it does.

use super::{
    Enemy,
    senses::{is_in_view, nearest},
};
use crate::sim::{
    character::{AttackSet, Pawn},
    collision::NodeName,
    moves::{
        framework::{MoveRef, World},
        melee::{Melee, Strike},
    },
};
use serde::{Deserialize, Serialize};

/// How it came by its target.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) enum Cause {
    #[default]
    Unknown,
    /// From this many metres away.
    Saw(f32),
    Heard,
    Told,
    Hurt,
    Alerted,
    Ordered,
    /// Its last one was.
    OutOfReach,
}

/// How things stood when it last chose an attack.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Choice {
    attack: usize,
    distance: f32,
    #[serde(default)]
    phase: Option<u32>,
    /// Attacks, each with the seconds that it had left to cool down.
    cooling: Vec<(usize, f32)>,
}

impl Cause {
    pub fn words(self, target: &NodeName) -> String {
        match self {
            Self::Unknown => format!("is after {target}"),
            Self::Saw(distance) => format!("saw {target} from {distance:.1} m"),
            Self::Heard => format!("heard {target}"),
            Self::Told => format!("was told of {target} by its team"),
            Self::Hurt => format!("was hurt, and turned on {target}"),
            Self::Alerted => format!("was alerted to {target}"),
            Self::OutOfReach => format!("left a target that it could not reach for {target}"),
            Self::Ordered => format!("was ordered to attack {target}"),
        }
    }
}

impl Choice {
    pub fn new(attack: usize, distance: f32, phase: u32, melee: MoveRef<Melee>) -> Self {
        let cooling = melee.assets.iter().flat_map(|assets| {
            let index_of = |name: &str| assets.strikes.iter().position(|strike| strike.name == name);
            melee.state.waits(assets).filter_map(move |(name, seconds)| Some((index_of(name)?, seconds)))
        });
        Self { attack, distance, phase: Some(phase), cooling: cooling.collect() }
    }

    /// What it chose, and why not each other attack.
    pub fn words(&self, melee: MoveRef<Melee>) -> Option<String> {
        let strikes = &melee.assets.as_ref()?.strikes;
        let (chosen, mut groups) = (strikes.get(self.attack)?, Vec::<(Vec<&str>, String)>::new());
        for (index, other) in strikes.iter().enumerate().filter(|(index, _)| *index != self.attack) {
            let why_not = match (other.set, self.cooling.iter().find(|(own, _)| *own == index)) {
                (AttackSet::Fist, _) if !melee.state.can_use(other) => "needed bare fists".to_owned(),
                (AttackSet::Blade, _) if !melee.state.can_use(other) => "needed another weapon".to_owned(),
                _ if !melee.state.can_use(other) => "needed the sword".to_owned(),
                _ if !other.phases.contains(&self.phase.unwrap_or(1)) => "belonged to another phase".to_owned(),
                _ if self.distance >= other.range.end => format!("needed under {:.1} m", other.range.end),
                _ if self.distance < other.range.start => format!("needed {:.1} m or more", other.range.start),
                (_, Some((_, seconds))) => format!("had {seconds:.1} s left to cool down"),
                (_, None) => "was not picked".to_owned(),
            };
            match groups.iter_mut().find(|(_, own)| *own == why_not) {
                Some((names, _)) => names.push(&other.name),
                None => groups.push((vec![&other.name], why_not)),
            }
        }
        let others = Vec::from_iter(groups.iter().map(|(names, why_not)| format!("{} {why_not}", listed(names))));
        let others = if others.is_empty() { "it has no other".to_owned() } else { others.join("; ") };
        Some(format!("chose {} at {:.1} m: {others}", chosen.name, self.distance))
    }
}

fn listed(names: &[&str]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// Why it has no target.
pub(super) fn why_unaware(settings: &Enemy, pawn: &Pawn, world: &World) -> String {
    let Some(foe) = nearest(settings, (pawn, world), f32::INFINITY, |_| true) else {
        return "it has no living opponent".to_owned();
    };
    let (name, distance) = (world.name_of_node(foe.node), (foe.feet - pawn.body.position).norm());
    if !*settings.follow_player {
        "Follow Player is off".to_owned()
    } else if distance > *settings.sight_radius {
        format!("{name} is {distance:.1} m away, beyond its Sight Radius of {:.1} m", *settings.sight_radius)
    } else if !is_in_view(settings, pawn, &foe) {
        format!("{name} is outside its View Angle of {:.0}°", *settings.view_angle)
    } else if world.has_line_of_sight(pawn, &foe) {
        format!("it has yet to notice {name}")
    } else {
        let wall = world.around.solids.between(world.eyes(pawn.body.position), world.eyes(foe.feet));
        wall.map_or(format!("{name} is hidden"), |wall| format!("{name} is behind {}", world.name_of(&wall)))
    }
}

/// What keeps it from attacking at a distance, as far as its attacks themselves go.
pub(super) fn why_no_attack(melee: MoveRef<Melee>, distance: f32, is_direct: bool, phase: u32) -> Option<String> {
    let (assets, state) = (melee.assets.as_ref()?, melee.state);
    if !state.is_armed() {
        return Some("it must first summon its sword".to_owned());
    }
    let is_for_here = |own: &Strike| state.can_use(own) && own.range.contains(&distance) && own.phases.contains(&phase);
    let mut for_here = assets.strikes.iter().filter(|own| is_for_here(own));
    if for_here.clone().next().is_none() {
        return Some(format!("no attack reaches {distance:.1} m"));
    }
    if !is_direct && for_here.all(|own| own.lunges) {
        return Some("it has no straight way to lunge along".to_owned());
    }
    let waits =
        state.waits(assets).filter(|(name, _)| assets.strikes.iter().all(|own| own.name != *name || is_for_here(own)));
    let waits = Vec::from_iter(waits.map(|(name, seconds)| format!("{name} {seconds:.1} s")));
    let is_none_ready = state.ready_at(assets, distance).all(|index| !is_for_here(&assets.strikes[index]));
    is_none_ready.then(|| format!("no attack is ready for {distance:.1} m ({})", waits.join(", ")))
}
