//! The list of buttons that the HUD shows, for the device in use.

use fyrox::scene::node::Node;
use traceur::{Bindings, Device, InputAction, Melee, Vaulter};

/// Each button and what it does. What the player's character cannot do is left out.
pub fn hints(bindings: &Bindings, device: Device, player: Option<&Node>) -> Vec<(String, String)> {
    let name = |action| bindings.first(action, device).map(|button| button.to_string());
    let vaulter = player.and_then(|player| player.try_get_script::<Vaulter>());
    let switch = |action: InputAction, is_on| format!("{}: {}", action.title(), if is_on { "on" } else { "off" });
    let hint = |action: InputAction| match action {
        InputAction::Forward if device == Device::Gamepad => Some(("Left stick".to_owned(), "Run".to_owned())),
        InputAction::Forward => {
            let keys = [action, InputAction::Left, InputAction::Back, InputAction::Right].into_iter().filter_map(name);
            Some((Vec::from_iter(keys).join(" "), "Run".to_owned()))
        }
        InputAction::Left | InputAction::Back | InputAction::Right => None,
        InputAction::Attack if !player?.has_script::<Melee>() => None,
        InputAction::AutoVault => Some((name(action)?, switch(action, *vaulter?.auto_vault))),
        InputAction::Mantle => Some((name(action)?, switch(action, *vaulter?.mantle))),
        _ => Some((name(action)?, action.title().to_owned())),
    };
    InputAction::all().filter_map(hint).collect()
}
