use super::{Ability, Phase, Tactics, Vigilance};
use crate::{
    settings::prelude::*,
    sim::{
        Fault, Id,
        moves::{
            Block,
            framework::{Loader, Move},
        },
        navigation::links::LinkKinds,
    },
};

choices! {
    /// What an enemy does while it has no target.
    pub enum AtRest("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b730") {
        /// It stands.
        #[default]
        Idle,
        /// It strolls to random points nearby.
        Wander,
        /// It goes round its patrol points.
        Patrol,
        /// It stands where it started, and goes back there after a pursuit.
        KeepPost,
    }
}

settings! {
    /// Gives a character a mind of its own: it rests, notices a target and pursues it over the navmesh.
    pub struct Enemy("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b731") {
        /// What it does while it has no target.
        at_rest: AtRest = AtRest::Idle,
        /// Its speed while it wanders or patrols, in metres a second. It pursues at the Motor's Run Speed.
        #[reflect(min_value = 0.1, max_value = 30.0, step = 0.1)]
        rest_speed: f32 = 0.8,
        /// The farthest that it wanders in one go, in metres.
        #[reflect(min_value = 0.2, max_value = 100.0, step = 0.1)]
        wander_radius: f32 = 2.0,
        /// Time between new points to wander to, in seconds.
        #[reflect(min_value = 0.1, max_value = 600.0, step = 0.1)]
        wander_interval: f32 = 3.0,
        /// The nodes that it patrols between, in order.
        patrol_points: Vec<Id> = Vec::new(),
        /// It jumps this long after each landing, in seconds. At 0 it jumps only over links.
        #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
        jump_interval: f32 = 0.0,
        /// Clear this and it never takes a target.
        follow_player: bool = true,
        /// It targets nodes that have this tag.
        target_tag: String = "Player".into(),
        /// How far it sees, in metres from feet to feet. It loses a target at 1.25 times this.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
        sight_radius: f32 = 10.0,
        /// The width of its view, in degrees.
        #[reflect(min_value = 0.0, max_value = 360.0, step = 5.0)]
        view_angle: f32 = 360.0,
        /// How near it comes to its target, in metres.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
        keep_distance: f32 = 1.4,
        /// How long it waits where it last saw its target before it gives up, in seconds.
        #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
        give_up_after: f32 = 3.0,
        /// The kinds of link that it may use.
        links: LinkKinds = LinkKinds::default(),
        /// It goes to look when it hears a shot, a hard landing or a call from its team.
        has_hearing: bool = false,
        /// It calls to those of its team within this many metres when it first sees or hears a target.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
        call_radius: f32 = 0.0,
        /// It wanders within this many metres of where it started, and goes back there after a pursuit. At 0 it may drift
        /// anywhere.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
        home_radius: f32 = 0.0,
        /// How it comes to notice an intruder, and what it does when it has lost one.
        vigilance: Vigilance = Vigilance::default(),
        /// How it keeps off, shoots and defends itself.
        tactics: Tactics = Tactics::default(),
        /// Moves that it presses in a fight, beside Melee's attacks and its Weapon.
        abilities: Vec<Ability> = Vec::new(),
        /// Its phases after the first, in order. The first of these is phase 2.
        phases: Vec<Phase> = Vec::new(),
        /// With a name here it is a boss, whose health is shown in a bar of that name.
        boss_name: String = String::new(),
        /// The name by which a Nav Area knows those like it.
        kind: String = String::new(),
    }
}

/// The words of the fault.
pub const LOST_PATROL_POINT: &str = "Enemy > Patrol Points has an entry that names no node; set it or remove it";

impl Enemy {
    pub(crate) fn contradiction(&self, loader: &Loader) -> Option<Fault> {
        let unset = self.patrol_points.iter().any(|&point| !loader.has_node(point));
        let unknown = self.abilities.iter().position(|ability| !loader.has_move(ability.move_name.trim()));
        let unarmed = self.phases.iter().position(|phase| *phase.weapon as usize > loader.weapons.len());
        let mut clips = self.phases.iter().enumerate().filter(|(_, phase)| !phase.clip.is_empty());
        if *self.at_rest == AtRest::Patrol && unset {
            Some(Fault::Contradiction(LOST_PATROL_POINT))
        } else if let Some(index) = unknown {
            let name = &*self.abilities[index].move_name;
            Some(Fault::Other(format!(
                "it has no move \"{name}\"; add that move's script, or correct Enemy > Abilities {index} > Move Name"
            )))
        } else if let Some(index) = unarmed {
            Some(Fault::Other(format!(
                "Enemy > Phases {index} > Weapon is past the end of its Arsenal; add the weapon, or lower the number"
            )))
        } else if self.phases.windows(2).any(|pair| *pair[1].health > *pair[0].health) {
            Some(Fault::Contradiction("Enemy > Phases are out of order; put the one with the most Health first"))
        } else if *self.tactics.keep_off > *self.keep_distance {
            Some(Fault::Contradiction("Enemy > Tactics > Keep Off is beyond Keep Distance; raise Keep Distance"))
        } else if *self.tactics.block_chance > 0.0 && !loader.has_move(Block::NAME) {
            Some(Fault::MissingScript { script: "Enemy > Tactics > Block Chance", needs: "Block" })
        } else {
            clips.find_map(|(index, phase)| {
                loader.rig?.clips.get(&phase.clip, &format!("Enemy > Phases {index} > Clip")).err()
            })
        }
    }
}
