//! The kinds of character that an import makes.

use fyrox::scene::node::Node;
use traceur::{Animator, Enemy, Melee};

/// The prefab that a new character starts from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Player,
    Wanderer,
    Jumper,
    Wrath,
    Gunner,
    Guard,
    Warlord,
    /// An enemy that is no humanoid.
    Creature,
}

impl Role {
    /// The role that a character's scripts are nearest to.
    pub(super) fn of(body: &Node) -> Self {
        match body.try_get_script::<Enemy>() {
            None => Self::Player,
            Some(_) if body.try_get_script::<Animator>().is_some_and(|own| *own.is_creature) => Self::Creature,
            Some(enemy) if !enemy.boss_name.is_empty() => Self::Warlord,
            Some(enemy) if *enemy.tactics.keep_off > 0.0 => Self::Gunner,
            Some(enemy) if *enemy.vigilance.notice_time > 0.0 => Self::Guard,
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
