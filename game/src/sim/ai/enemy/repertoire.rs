//! What an enemy does in a fight beside its attacks: its phases, its abilities and its block.

use super::{Ability, Enemy, Phase};
use crate::{
    math::{flat_direction, turn_between, yaw_of},
    sim::{
        ai::ControlContext,
        character::{ClipPlay, Commands, Event, Look, Press, Target},
        moves::{framework::Move, melee::Melee},
    },
};
use fyrox::core::rand::{Rng, seq::IteratorRandom};
use serde::{Deserialize, Serialize};

/// It uses an ability once it faces its target to within this many radians.
const FACING: f32 = 0.3;
/// It answers an attack from within this many metres, by blocking for this many seconds.
const THREATENING: f32 = 4.0;
const BLOCKING: f32 = 0.9;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Repertoire {
    /// How many of its later phases have begun.
    phases_begun: usize,
    /// Seconds until each ability is ready.
    cooldowns: Vec<f32>,
    blocks_for: f32,
    is_attacked: bool,
    /// The ability that it last pressed.
    pub last_ability: Option<usize>,
}

/// Draws one of some choices at random, by their weights. Each is above 0.
pub(super) fn draw(
    choices: impl Iterator<Item = usize> + Clone,
    weight: impl Fn(usize) -> f32,
    random: &mut impl Rng,
) -> Option<usize> {
    let heaviest = choices.clone().map(&weight).reduce(f32::max)?;
    loop {
        let drawn = choices.clone().choose(random)?;
        if weight(drawn) >= heaviest || random.gen_range(0.0..heaviest) < weight(drawn) {
            return Some(drawn);
        }
    }
}

impl Repertoire {
    /// The number of its phase. It starts in 1.
    pub fn phase(&self) -> u32 {
        self.phases_begun as u32 + 1
    }

    fn phases<'a>(&self, settings: &'a Enemy) -> impl DoubleEndedIterator<Item = &'a Phase> {
        settings.phases.iter().take(self.phases_begun)
    }

    /// What its Run Speed is multiplied by.
    pub fn speed(&self, settings: &Enemy) -> f32 {
        self.phases(settings).next_back().map_or(1.0, |phase| *phase.speed)
    }

    /// The place in its Arsenal of the weapon that it is to hold.
    pub fn weapon(&self, settings: &Enemy) -> u16 {
        self.phases(settings).rev().find_map(|phase| phase.weapon.checked_sub(1)).map_or(0, |place| place as u16)
    }

    pub fn pass_time(&mut self, dt: f32) {
        self.cooldowns.iter_mut().chain([&mut self.blocks_for]).for_each(|seconds| *seconds = (*seconds - dt).max(0.0));
    }

    /// Begins the next phase if that is due, and returns the commands that play its clip. An attack is finished first.
    pub fn change_phase(&mut self, settings: &Enemy, now: &mut ControlContext) -> Option<Commands> {
        let (pawn, phase) = (now.pawn, settings.phases.get(self.phases_begun)?);
        let is_due = f64::from(pawn.health()) <= f64::from(*phase.health) * f64::from(pawn.max_health()) + 1e-3;
        (is_due && !pawn.is_busy() && pawn.body.is_standing()).then_some(())?;
        self.phases_begun += 1;
        now.events.push(Event::PhaseBegan(self.phase()));
        now.send(&phase.on_begin);
        (!phase.clip.is_empty()).then(|| Commands { play: Some(ClipPlay::new(&phase.clip)), ..Commands::default() })
    }

    /// The commands that turn it to its target and press an ability, if one is ready.
    pub fn use_ability(
        &mut self,
        settings: &Enemy,
        now: &ControlContext,
        target: &Target,
        random: &mut impl Rng,
    ) -> Option<Commands> {
        let (abilities, pawn, phase) = (&settings.abilities, now.pawn, self.phase());
        self.cooldowns.resize(abilities.len(), 0.0);
        let offset = target.feet - pawn.body.position;
        let name_of =
            |ability: &Ability| now.moves.named(ability.move_name.trim()).filter(|name| pawn.veto_on(name).is_none());
        let ready = (0..abilities.len()).filter(|&index| {
            let own = &abilities[index];
            self.cooldowns[index] == 0.0
                && (*own.min_range..=*own.max_range).contains(&offset.norm())
                && phase >= *own.first_phase
                && (*own.last_phase == 0 || phase <= *own.last_phase)
                && name_of(own).is_some()
        });
        ready.clone().next()?;
        let facing = flat_direction(offset).map_or(pawn.body.yaw, yaw_of);
        let look = Look::along(target.body.map_or(target.feet, |body| body.center()) - now.world.eyes_of(pawn));
        let mut commands = Commands { facing: Some(facing), look: Some(look), ..Commands::default() };
        if turn_between(pawn.body.yaw, facing).abs() < FACING {
            let index = draw(ready, |index| *abilities[index].weight, random)?;
            commands.presses.push(Press::Move(name_of(&abilities[index])?));
            (self.cooldowns[index], self.last_ability) = (abilities[index].cooldown.max(now.dt), Some(index));
        }
        Some(commands)
    }

    /// Whether it holds a block in this step. It decides once for each attack of its target.
    pub fn blocks(&mut self, chance: f32, now: &ControlContext, target: &Target, random: &mut impl Rng) -> bool {
        let is_attacked =
            target.action == Some(Melee::NAME) && (target.feet - now.pawn.body.position).norm() < THREATENING;
        if is_attacked && !self.is_attacked && random.gen_bool(chance.into()) {
            self.blocks_for = BLOCKING;
        }
        self.is_attacked = is_attacked;
        self.blocks_for > 0.0
    }
}
