//! Says why an enemy does what it does.

use super::{
    AtRest, Enemy,
    brain::{Brain, BrainState},
    footwork::Footwork,
    gunnery::{LineOfFire, Volley, gun_of, shooting_range},
    reasons::{why_no_attack, why_unaware},
    suspicion::Hunch,
};
use crate::sim::{
    character::{Order, Pawn},
    moves::{
        Block,
        framework::{Move, Moves, World},
        gun::Weapon,
        melee::Melee,
    },
};

impl Brain {
    /// The rest of a sentence that starts with its name.
    pub(super) fn explain(&self, settings: &Enemy, pawn: &Pawn, moves: &Moves, world: &World) -> Option<String> {
        let unaware = || why_unaware(settings, pawn, world);
        let cause = self.target().map(|target| self.cause.words(&world.name_of_node(target))).unwrap_or_default();
        Some(match self.state {
            BrainState::Dead => "is dead".to_owned(),
            BrainState::Idle if *settings.at_rest == AtRest::KeepPost => {
                format!("{} its post: {}", if self.agent.has_arrived() { "keeps" } else { "goes back to" }, unaware())
            }
            BrainState::Idle => format!("stands idle: {}", unaware()),
            BrainState::Wander { .. } => format!("wanders: {}", unaware()),
            BrainState::Patrol => format!("is on its way to patrol point {}: {}", self.patrol_point + 1, unaware()),
            BrainState::Ordered => match self.order {
                Some(Order::Follow(leader)) => {
                    format!("was ordered to follow {}: {}", world.name_of_node(leader), unaware())
                }
                Some(Order::Stop) => "was ordered to stop, and takes no target".to_owned(),
                _ => "was ordered to a point, and takes no target until it is there".to_owned(),
            },
            BrainState::Suspicious(_) => {
                let deed = if self.suspicion.is_curious() { "goes to look" } else { "stares" };
                format!(
                    "{}, is {:.0}% sure of an intruder, and {deed}",
                    self.hunch(world),
                    100.0 * self.suspicion.level
                )
            }
            BrainState::Searching { left, .. } => {
                format!("{}, and searches round there for {left:.1} s more", self.hunch(world))
            }
            BrainState::Attack { .. } => format!("{cause} and {}", self.choice.as_ref()?.words(moves.get(pawn)?)?),
            BrainState::Targeting { .. } if let Footwork::Reloading(cover, _) = self.footwork => {
                let radius = *settings.tactics.cover_radius;
                let place = match cover {
                    Some(cover) => format!("in cover, {:.1} m from here", (cover.place - pawn.body.position).norm()),
                    None => format!("in the open: it found no cover within {radius:.1} m"),
                };
                format!("{cause}, has emptied its magazine, and reloads {place}")
            }
            BrainState::Targeting { in_sight: false, .. } if *settings.vigilance.search_time > 0.0 => {
                format!("{cause} but does not see it now, so it goes to where that was, to search there")
            }
            BrainState::Targeting { in_sight: false, waited, .. } => {
                let left = (*settings.give_up_after - waited).max(0.0);
                format!(
                    "{cause} but does not see it now, so it goes to where that was, and gives up after {left:.1} s there"
                )
            }
            BrainState::Targeting { last_seen, .. } => {
                let distance = (last_seen - pawn.body.position).norm();
                let deed = self
                    .special_deed(settings, pawn, distance)
                    .or_else(|| self.gunplay(settings, pawn, moves, distance));
                format!("{cause} and {}", deed.unwrap_or_else(|| self.approach(pawn, moves, world, distance)))
            }
        })
    }

    fn hunch(&self, world: &World) -> String {
        let name = world.name_of_node(self.suspicion.about);
        match self.suspicion.hunch {
            Hunch::Glimpse => format!("caught sight of {name}"),
            Hunch::Noise => format!("heard {name}"),
            Hunch::Corpse => format!("saw {name} lying dead"),
            Hunch::LostTarget => format!("lost {name}"),
        }
    }

    /// A block, an ability, or a move away from its target.
    fn special_deed(&self, settings: &Enemy, pawn: &Pawn, distance: f32) -> Option<String> {
        let ability = self.repertoire.last_ability.and_then(|index| settings.abilities.get(index));
        match (pawn.action(), self.footwork) {
            (Some(Block::NAME), _) => {
                Some(format!("blocks, as it does {:.0}% of attacks", 100.0 * *settings.tactics.block_chance))
            }
            (Some(action), _) if let Some(own) = ability.filter(|own| own.move_name.trim() == action) => Some(format!(
                "uses {action}, an ability that was ready for {:.1} to {:.1} m",
                *own.min_range, *own.max_range
            )),
            (_, Footwork::BackingOff(_)) => Some(format!(
                "backs away: it is {distance:.1} m off, and Keep Off is {:.1} m",
                *settings.tactics.keep_off
            )),
            (_, Footwork::Sidestepping(_)) => Some("steps aside: a teammate is in its line of fire".to_owned()),
            _ => None,
        }
    }

    /// What it does with its gun, if its target is at a distance to be shot at.
    fn gunplay(&self, settings: &Enemy, pawn: &Pawn, moves: &Moves, distance: f32) -> Option<String> {
        let range =
            Some(shooting_range(gun_of(pawn, moves)?.script, pawn, moves)).filter(|range| range.contains(&distance))?;
        let deed = match (self.gunnery.volley, self.gunnery.line) {
            _ if let Some(veto) = pawn.veto_on(Weapon::NAME) => {
                return Some(format!("would shoot, but that is forbidden by {veto}"));
            }
            (_, LineOfFire::Teammate) => return Some("holds its fire: a teammate is in the way".to_owned()),
            (_, LineOfFire::Blocked) => return Some("closes in: something stops its shots".to_owned()),
            (Volley::Ready, _) if *settings.tactics.keep_off > 0.0 && self.footwork == Footwork::Closing => {
                return Some(format!(
                    "closes in: it is {distance:.1} m away, and Keep Distance is {:.1} m",
                    *settings.keep_distance
                ));
            }
            (Volley::Ready | Volley::Aiming(_), _) => "takes aim",
            (Volley::Firing(_), _) => "shoots",
            (Volley::Pausing(_), _) => "pauses after a burst",
        };
        let too_far_to_strike = if range.start > 0.0 { ", and too far to strike" } else { "" };
        Some(format!(
            "{deed}: it is {distance:.1} m away, within the Weapon's Range of {:.1} m{too_far_to_strike}",
            range.end
        ))
    }

    /// How it moves toward its target, and why it does not attack.
    fn approach(&self, pawn: &Pawn, moves: &Moves, world: &World, distance: f32) -> String {
        let hindrance = match (pawn.action().filter(|_| pawn.is_busy()), moves.get::<Melee>(pawn)) {
            (Some(action), _) => Some(format!("it is busy with {action}")),
            (None, None) => Some(match (gun_of(pawn, moves), moves.get::<Weapon>(pawn)) {
                (Some(gun), _) => format!("{distance:.1} m is beyond its Weapon's Range of {:.1} m", *gun.script.range),
                (None, Some(gun)) if gun.state.ammunition().is_some() => "its Weapon has no rounds left".to_owned(),
                (None, _) => "it has no Melee or Weapon script to attack with".to_owned(),
            }),
            _ if let Some(veto) = pawn.veto_on(Melee::NAME) => Some(format!("attacks are forbidden by {veto}")),
            _ if pawn.body.is_kept_low(world.around) => Some("it has no room to stand up and attack".to_owned()),
            (None, Some(melee)) => why_no_attack(melee, distance, self.agent.is_on_last_leg(), self.repertoire.phase()),
        };
        let hindrance = hindrance.or_else(|| self.engagement.hindrance());
        let way = match self.footwork {
            Footwork::Holding => "keeps its distance",
            _ if self.agent.route.complete => "pursues it",
            _ => "goes as near as it can",
        };
        format!("{way}{}", hindrance.map_or(String::new(), |words| format!(": {words}")))
    }
}
