//! The kinds of character that an import makes.

use fyrox::scene::node::Node;
use traceur::{Enemy, Melee};

/// The prefab that a new character starts from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Player,
    Wanderer,
    Jumper,
    Wrath,
}

impl Role {
    /// The role that a character's scripts are nearest to.
    pub(super) fn of(body: &Node) -> Self {
        match body.try_get_script::<Enemy>() {
            None => Self::Player,
            Some(_) if body.has_script::<Melee>() => Self::Wrath,
            Some(enemy) if *enemy.jump_interval > 0.0 => Self::Jumper,
            Some(_) => Self::Wanderer,
        }
    }

    /// The name of its prefab.
    pub(super) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
