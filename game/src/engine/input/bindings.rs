//! Which button does what.

use super::{Button, Device, PadButton};
use crate::data::{Name, read_name};
use fyrox::{core::parking_lot::RwLock, event::MouseButton, keyboard::KeyCode};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::IntoEnumIterator;

/// What a button can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum_macros::EnumIter)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum InputAction {
    /// Run away from the camera. A gamepad's left stick always runs, too.
    Forward,
    /// Run to the left.
    Left,
    /// Run toward the camera.
    Back,
    /// Run to the right.
    Right,
    /// Walk while it is held.
    Walk,
    /// Vault, climb or jump.
    Jump,
    /// Crouch, slide or let go.
    Crouch,
    /// Roll out of the way.
    Dodge,
    /// Strike with Melee.
    Attack,
    /// Strike slowly and hard.
    Heavy,
    /// Block while it is held.
    Block,
    /// Lock on to an opponent, or let go of one.
    LockOn,
    /// Use the weapon in hand.
    Fire,
    /// Aim while it is held.
    Aim,
    /// Fill its magazine.
    Reload,
    /// Change between first and third person.
    SwitchView,
    /// Take the next weapon.
    SwitchWeapon,
    /// For the game to act on: switch the Vaulter's Auto Vault.
    AutoVault,
    /// For the game to act on: switch the Vaulter's Mantle.
    Mantle,
    /// For the game to act on: start the scene again.
    Restart,
    /// Switch the debug view. It is fixed.
    DebugView,
    /// Free the cursor, and for the game to open its menu. It is fixed, so that the menu can always be reached.
    Pause,
    /// Start the move of this name, which a game has [bound](crate::Traceur::bind_move).
    #[serde(untagged)]
    #[strum(disabled)]
    Move(#[serde(deserialize_with = "read_name")] Name),
}

/// A move's name, what a menu calls it, and its buttons.
type BoundMove = (Name, &'static str, &'static [Button]);

/// One for the process, since a player's settings are read with no plugin to ask.
static BOUND_MOVES: RwLock<Vec<BoundMove>> = RwLock::new(Vec::new());

pub(crate) fn bind_move(own: BoundMove) {
    let mut all = BOUND_MOVES.write();
    all.retain(|other| other.0 != own.0);
    all.push(own);
}

/// The buttons of each action. It is saved as those that differ from the defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Changes")]
pub struct Bindings(Changes);

type Changes = BTreeMap<InputAction, Vec<Button>>;

impl InputAction {
    /// Every one, in the order for a menu.
    pub fn all() -> impl Iterator<Item = Self> {
        let moves = Vec::from_iter(BOUND_MOVES.read().iter().map(|own| Self::Move(own.0)));
        Self::iter().filter(|own| !own.is_fixed()).chain(moves).chain(Self::iter().filter(|own| own.is_fixed()))
    }

    /// Whether its buttons cannot be changed, nor given to another.
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::DebugView | Self::Pause)
    }

    /// What a menu calls it.
    pub fn title(self) -> &'static str {
        self.facts().0
    }

    fn facts(self) -> (&'static str, &'static [Button]) {
        use Button::{Key, Mouse, Pad};
        match self {
            Self::Forward => ("Forward", &[Key(KeyCode::KeyW), Key(KeyCode::ArrowUp)]),
            Self::Left => ("Left", &[Key(KeyCode::KeyA), Key(KeyCode::ArrowLeft)]),
            Self::Back => ("Back", &[Key(KeyCode::KeyS), Key(KeyCode::ArrowDown)]),
            Self::Right => ("Right", &[Key(KeyCode::KeyD), Key(KeyCode::ArrowRight)]),
            Self::Walk => ("Walk", &[Key(KeyCode::ShiftLeft), Key(KeyCode::ShiftRight)]),
            Self::Jump => ("Vault or jump", &[Key(KeyCode::Space), Pad(PadButton::South)]),
            Self::Crouch => {
                ("Crouch, slide or let go", &[Key(KeyCode::KeyC), Key(KeyCode::ControlLeft), Pad(PadButton::East)])
            }
            Self::Dodge => ("Dodge", &[Key(KeyCode::KeyE), Pad(PadButton::RightBumper)]),
            Self::Attack => ("Strike", &[Key(KeyCode::KeyF), Pad(PadButton::West)]),
            Self::Heavy => ("Heavy strike", &[Key(KeyCode::KeyG), Pad(PadButton::Up)]),
            Self::Block => ("Block", &[Key(KeyCode::KeyX), Pad(PadButton::LeftBumper)]),
            Self::LockOn => ("Lock on", &[Key(KeyCode::Tab), Mouse(MouseButton::Middle), Pad(PadButton::LeftStick)]),
            Self::Reload => ("Reload", &[Key(KeyCode::KeyR), Pad(PadButton::Down)]),
            Self::Fire => ("Fire", &[Mouse(MouseButton::Left), Pad(PadButton::RightTrigger)]),
            Self::Aim => ("Aim", &[Mouse(MouseButton::Right), Pad(PadButton::LeftTrigger)]),
            Self::SwitchView => ("Switch the view", &[Key(KeyCode::KeyV), Pad(PadButton::RightStick)]),
            Self::SwitchWeapon => ("Gun or hands", &[Key(KeyCode::KeyQ), Pad(PadButton::North)]),
            Self::AutoVault => ("Auto vault", &[Key(KeyCode::KeyT), Pad(PadButton::Left)]),
            Self::Mantle => ("Mantle", &[Key(KeyCode::KeyM), Pad(PadButton::Right)]),
            Self::Restart => ("Restart", &[Key(KeyCode::Backspace), Pad(PadButton::Select)]),
            Self::DebugView => ("Debug view", &[Key(KeyCode::F3)]),
            Self::Pause => ("Pause", &[Key(KeyCode::Escape), Pad(PadButton::Start)]),
            Self::Move(name) => {
                BOUND_MOVES.read().iter().find(|own| own.0 == name).map_or((name, &[]), |own| (own.1, own.2))
            }
        }
    }
}

impl Bindings {
    /// An action's buttons, on every device.
    pub fn buttons(&self, action: InputAction) -> &[Button] {
        self.0.get(&action).map_or(action.facts().1, Vec::as_slice)
    }

    /// The button to show for an action.
    pub fn first(&self, action: InputAction, device: Device) -> Option<Button> {
        self.buttons(action).iter().copied().find(|button| button.device() == device)
    }

    /// What a button does. One that a game has given to a move of its own does that, and not what it does in the kit.
    pub fn action(&self, button: Button) -> Option<InputAction> {
        let bound = InputAction::all().filter(|&action| self.buttons(action).contains(&button));
        bound.min_by_key(|action| (!action.is_fixed(), !matches!(action, InputAction::Move(_))))
    }

    /// Makes a button the only one of an action on its device. An action that is left with none there gets the old one in
    /// exchange. The error says why nothing was changed.
    pub fn rebind(&mut self, action: InputAction, button: Button) -> Result<(), String> {
        let (device, other) = (button.device(), self.action(button).filter(|&other| other != action));
        if let Some(fixed) = other.into_iter().chain([action]).find(|own| own.is_fixed()) {
            return Err(format!("The buttons of {} are fixed", fixed.title()));
        }
        if let Some(other) = other {
            self.change(other, |own| own != button, None);
            self.change(other, |_| true, self.first(action, device).filter(|_| self.first(other, device).is_none()));
        }
        self.change(action, |own| own.device() != device, Some(button));
        Ok(())
    }

    fn change(&mut self, action: InputAction, stays: impl Fn(Button) -> bool, new: Option<Button>) {
        self.0.insert(action, self.buttons(action).iter().copied().filter(|&own| stays(own)).chain(new).collect());
    }
}

impl TryFrom<Changes> for Bindings {
    type Error = String;

    /// An action that is not listed keeps those of its defaults that are free, as one from a later release must.
    fn try_from(changes: Changes) -> Result<Self, String> {
        let mut bindings = Self(changes.clone());
        for (&action, buttons) in &changes {
            if InputAction::all().all(|known| known != action) {
                return Err(format!("there is no action {:?}", action.title()));
            } else if action.is_fixed() {
                return Err(format!("the buttons of {} are fixed", action.title()));
            }
            for &button in buttons {
                for other in InputAction::all().filter(|&other| other != action) {
                    if !bindings.buttons(other).contains(&button) {
                        continue;
                    } else if other.is_fixed() || changes.contains_key(&other) {
                        return Err(format!("{button} is for both {} and {}", action.title(), other.title()));
                    }
                    bindings.change(other, |own| own != button, None);
                }
            }
        }
        Ok(bindings)
    }
}
