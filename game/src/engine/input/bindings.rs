//! Which button does what.

use super::{Button, Device, PadButton};
use fyrox::{event::MouseButton, keyboard::KeyCode};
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
    /// Use the weapon in hand.
    Fire,
    /// Aim while it is held.
    Aim,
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
}

/// The buttons of each action. It is saved as those that differ from the defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Changes")]
pub struct Bindings(Changes);

type Changes = BTreeMap<InputAction, Vec<Button>>;

impl InputAction {
    /// Every one, in the order for a menu.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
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
            Self::Fire => ("Fire", &[Mouse(MouseButton::Left), Pad(PadButton::RightTrigger)]),
            Self::Aim => ("Aim", &[Mouse(MouseButton::Right), Pad(PadButton::LeftTrigger)]),
            Self::SwitchView => ("Switch the view", &[Key(KeyCode::KeyV), Pad(PadButton::RightStick)]),
            Self::SwitchWeapon => ("Gun or hands", &[Key(KeyCode::KeyQ), Pad(PadButton::North)]),
            Self::AutoVault => ("Auto vault", &[Key(KeyCode::KeyT), Pad(PadButton::Left)]),
            Self::Mantle => ("Mantle", &[Key(KeyCode::KeyM), Pad(PadButton::Right)]),
            Self::Restart => ("Restart", &[Key(KeyCode::KeyR), Pad(PadButton::Select)]),
            Self::DebugView => ("Debug view", &[Key(KeyCode::F3)]),
            Self::Pause => ("Pause", &[Key(KeyCode::Escape), Pad(PadButton::Start)]),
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

    /// What a button does.
    pub fn action(&self, button: Button) -> Option<InputAction> {
        InputAction::all().find(|&action| self.buttons(action).contains(&button))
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
            if action.is_fixed() {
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
