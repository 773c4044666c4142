//! Hints that come when they are of use, and fade. One that the player has followed does not come again.

use crate::round::Round;
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use traceur::{
    Bindings, Block, Character, Device, Enemy, InputAction, LockOn, Melee, Mode, Questions, Status,
    math::{UP, flat, forward, progress},
};

/// The seconds for which one shows, in which it fades in or out, and after which one that was ignored may come again.
const SHOWN: f32 = 5.0;
const FADE: f32 = 0.35;
const PAUSE: f32 = 25.0;
/// The level is looked at this many seconds apart, and this many metres ahead.
const LOOKING: f32 = 0.2;
const AHEAD: f32 = 3.0;

/// The first that applies is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Hint {
    ClimbUp,
    LetGo,
    TakeDown,
    Dodge,
    Block,
    Strike,
    LockOn,
    Fire,
    Reload,
    Sneak,
    Vault,
    Duck,
    Run,
    Menu,
}

const ALL: [Hint; 14] = [
    Hint::ClimbUp,
    Hint::LetGo,
    Hint::TakeDown,
    Hint::Dodge,
    Hint::Block,
    Hint::Strike,
    Hint::LockOn,
    Hint::Fire,
    Hint::Reload,
    Hint::Sneak,
    Hint::Vault,
    Hint::Duck,
    Hint::Run,
    Hint::Menu,
];

/// What the player is up against.
#[derive(Clone, Copy, Debug, Default)]
pub struct Situation {
    is_hanging: bool,
    is_moving: bool,
    /// Something is ahead of its knees and not of its head, or the other way round.
    pub faces_an_obstacle: bool,
    faces_a_low_roof: bool,
    can_strike: bool,
    /// The metres to the nearest enemy who hunts it, and whether one is attacking.
    hunter: Option<f32>,
    is_attacked: bool,
    can_block: bool,
    can_lock_on: bool,
    is_low_on_rounds: bool,
    /// The metres to the nearest unaware enemy who can be taken down, and whether the player is behind that one.
    sentry: Option<(f32, bool)>,
}

#[derive(Debug, Default)]
pub struct Hints {
    /// For each, the time before which it does not come.
    quiet_until: [f32; ALL.len()],
    shown: Option<Hint>,
    shown_for: f32,
    opacity: f32,
    time: f32,
}

/// A button, what it does, and how much of that shows, from 0 to 1.
pub struct HintLine {
    pub button: String,
    pub meaning: &'static str,
    pub opacity: f32,
}

impl Hint {
    fn action(self) -> (InputAction, &'static str) {
        match self {
            Self::ClimbUp => (InputAction::Jump, "Climb up"),
            Self::LetGo => (InputAction::Crouch, "Let go"),
            Self::Dodge => (InputAction::Dodge, "Dodge"),
            Self::TakeDown => (InputAction::Attack, "Take down"),
            Self::Block => (InputAction::Block, "Block, or parry at the last moment"),
            Self::LockOn => (InputAction::LockOn, "Lock on"),
            Self::Reload => (InputAction::Reload, "Reload"),
            Self::Sneak => (InputAction::Crouch, "Crouch, to be hard to notice"),
            Self::Strike => (InputAction::Attack, "Strike"),
            Self::Fire => (InputAction::Fire, "Fire"),
            Self::Vault => (InputAction::Jump, "Vault or climb"),
            Self::Duck => (InputAction::Crouch, "Slide or crouch"),
            Self::Run => (InputAction::Forward, "Run"),
            Self::Menu => (InputAction::Pause, "Menu and all controls"),
        }
    }

    fn applies(self, now: &Situation) -> bool {
        match self {
            Self::ClimbUp | Self::LetGo => now.is_hanging,
            Self::Dodge => now.is_attacked,
            Self::TakeDown => {
                now.can_strike && now.sentry.is_some_and(|(distance, is_behind)| is_behind && distance < 2.5)
            }
            Self::Block => now.can_block && now.is_attacked,
            Self::LockOn => now.can_lock_on && now.hunter.is_some_and(|distance| distance < 8.0),
            Self::Reload => now.is_low_on_rounds,
            Self::Sneak => now.hunter.is_none() && now.sentry.is_some_and(|(distance, _)| distance < 14.0),
            Self::Strike => now.can_strike && now.hunter.is_some_and(|distance| distance < 4.0),
            Self::Fire => now.hunter.is_some(),
            Self::Vault => now.faces_an_obstacle,
            Self::Duck => now.faces_a_low_roof,
            Self::Run => !now.is_moving,
            Self::Menu => true,
        }
    }
}

impl Situation {
    pub fn of(round: &Round, graph: &Graph) -> Option<Self> {
        let player = round.player.filter(|player| player.health > 0)?;
        let node = graph.try_get_node(player.node).ok()?;
        let &Status { position, velocity, yaw, mode, action, height, .. } =
            node.try_get_script::<Character>()?.status();
        let solids = Questions::of(graph)?.solids();
        let [knees, head] = [0.25, 0.8].map(|share| {
            let hit = solids.ray(position + UP * share * height, forward(yaw), AHEAD);
            mode == Mode::Walking && hit.is_some_and(|hit| hit.normal.y < 0.5)
        });
        let hunters = round.enemies.iter().filter(|enemy| enemy.is_hunting());
        let unaware = round.enemies.iter().filter(|enemy| enemy.health > 0 && !enemy.is_hunting());
        let sentries = unaware.filter_map(|enemy| {
            let (node, away) = (graph.try_get_node(enemy.node).ok()?, enemy.position - position);
            let can_be_taken_down = *node.try_get_script::<Enemy>()?.vigilance.can_be_taken_down;
            can_be_taken_down.then(|| (away.norm(), away.dot(&node.look_vector()) > 0.0))
        });
        Some(Self {
            is_hanging: action == Some("hang"),
            is_moving: flat(velocity).norm() > 0.5,
            faces_an_obstacle: knees && !head,
            faces_a_low_roof: head && !knees,
            can_strike: node.has_script::<Melee>(),
            hunter: hunters.clone().map(|enemy| (enemy.position - position).norm()).reduce(f32::min),
            is_attacked: hunters.clone().any(|enemy| enemy.is_threatening),
            can_block: node.has_script::<Block>(),
            can_lock_on: node.has_script::<LockOn>() && player.target.is_none(),
            is_low_on_rounds: round
                .ammunition
                .is_some_and(|left| left.loaded <= 3 && left.spare != Some(0) && left.reloading.is_none()),
            sentry: sentries.min_by(|a, b| a.0.total_cmp(&b.0)),
        })
    }
}

impl Hints {
    /// The player has pressed the button of an action.
    pub fn note(&mut self, action: InputAction) {
        if let Some(hint) = self.shown.filter(|hint| hint.action().0 == action) {
            self.quiet_until[hint as usize] = f32::INFINITY;
        }
    }

    /// `look` is called only now and then.
    pub fn update(&mut self, look: impl FnOnce() -> Option<Situation>, dt: f32) {
        let is_due = (self.time / LOOKING).floor() != ((self.time + dt) / LOOKING).floor();
        (self.time, self.shown_for) = (self.time + dt, self.shown_for + dt);
        let is_quiet = |hints: &Self, hint: Hint| hints.quiet_until[hint as usize] > hints.time;
        if let Some(now) = is_due.then(look).flatten() {
            if now.is_moving {
                self.quiet_until[Hint::Run as usize] = f32::INFINITY;
            }
            let best = ALL.into_iter().find(|&hint| !is_quiet(self, hint) && hint.applies(&now));
            match self.shown {
                None => (self.shown, self.shown_for) = (best, 0.0),
                Some(hint) if is_quiet(self, hint) => {}
                Some(hint) if self.shown_for > SHOWN => {
                    self.quiet_until[hint as usize] =
                        if hint == Hint::Menu { f32::INFINITY } else { self.time + PAUSE };
                }
                // It makes way for a more pressing one at once, and else stays long enough to be read.
                Some(hint)
                    if best.is_some_and(|best| (best as usize) < hint as usize)
                        || best != Some(hint) && self.shown_for > 2.0 =>
                {
                    self.quiet_until[hint as usize] = self.time + 2.0 * FADE;
                }
                Some(_) => {}
            }
        }
        let is_wanted = self.shown.is_some_and(|hint| !is_quiet(self, hint));
        self.opacity = progress(0.0, 1.0, self.opacity + if is_wanted { dt } else { -dt } / FADE);
        self.shown.take_if(|_| !is_wanted && self.opacity == 0.0);
    }

    /// The one that shows, for the device in use.
    pub fn line(&self, bindings: &Bindings, device: Device) -> Option<HintLine> {
        let (action, meaning) = self.shown?.action();
        let name = |action| bindings.first(action, device).map(|button| button.to_string());
        let button = match action {
            InputAction::Forward if device == Device::Gamepad => "Left stick".to_owned(),
            InputAction::Forward => {
                let keys = [action, InputAction::Left, InputAction::Back, InputAction::Right];
                Vec::from_iter(keys.into_iter().filter_map(name)).join(" ")
            }
            _ => name(action)?,
        };
        Some(HintLine { button, meaning, opacity: self.opacity })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What shows after some seconds in a situation.
    fn after(hints: &mut Hints, seconds: u16, now: Situation) -> Option<&'static str> {
        (0..10 * seconds).for_each(|_| hints.update(|| Some(now), 0.1));
        hints.line(&Bindings::default(), Device::Gamepad).map(|line| line.meaning)
    }

    #[test]
    fn a_hint_comes_when_it_is_of_use_fades_and_stays_away_once_it_has_been_followed() {
        let (hints, running) = (&mut Hints::default(), Situation { is_moving: true, ..Situation::default() });
        let at_a_fence = Situation { faces_an_obstacle: true, ..running };
        assert_eq!(after(hints, 1, Situation::default()), Some("Run"));
        assert_eq!(after(hints, 2, running), Some("Menu and all controls"));
        assert_eq!(after(hints, 6, running), None);
        assert_eq!(after(hints, 1, at_a_fence), Some("Vault or climb"));
        assert_eq!(after(hints, 6, at_a_fence), None);
        assert_eq!(after(hints, 25, at_a_fence), Some("Vault or climb"));
        assert_eq!(after(hints, 1, Situation { is_attacked: true, ..at_a_fence }), Some("Dodge"));
        assert_eq!(after(hints, 3, at_a_fence), Some("Vault or climb"));
        hints.note(InputAction::Jump);
        assert!((0..60).all(|_| after(hints, 1, at_a_fence).is_none()));
    }
}
