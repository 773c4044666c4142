//! What an enemy does while it has a target.

use super::{
    Enemy,
    brain::{Brain, BrainState},
    engagement::{Decision, striking_place},
    footwork::{Footwork, Standoff},
    gunnery::{gun_of, shooting_range},
    reasons::{Cause, Choice},
    sees,
    senses::{KEPT_TO, nearest},
};
use crate::{
    math::{flat, flat_direction, yaw_of},
    sim::{
        ai::ControlContext,
        character::{Commands, Driver, Order, Press, Target},
        moves::{framework::Move, melee::Melee},
    },
};

/// After this many seconds with a target that it can do nothing to, it looks for another, among this many of the nearest.
const FUTILE: f32 = 1.5;
const MOST_ALTERNATIVES: u8 = 6;

impl Brain {
    /// Returns its target, if that is in sight.
    pub(super) fn pursue(&mut self, settings: &Enemy, now: &ControlContext) -> Option<Target> {
        self.leave_a_futile_target(settings, now);
        let BrainState::Targeting { target, last_seen, in_sight, waited } = &mut self.state else { return None };
        let (pawn, found) = (now.pawn, now.world.target(*target));
        let is_told = self.order == Some(Order::Attack(*target));
        let seen = found.filter(|other| {
            // A target that has leapt somewhere else must be seen there before it is followed.
            let looks = self.glances || (other.feet - *last_seen).norm() > 1.0 && *in_sight;
            match (looks, is_told) {
                (false, _) => *in_sight,
                (true, false) => sees(settings, pawn, now.world, other, *in_sight),
                (true, true) => now.world.has_line_of_sight(pawn, other),
            }
        });
        let just_lost = std::mem::replace(in_sight, seen.is_some());
        *last_seen = if is_told { found } else { seen }.map_or(*last_seen, |known| known.feet);
        let gun = gun_of(pawn, now.moves);
        if let Some(target) = seen.filter(|_| self.glances && gun.is_some()) {
            self.gunnery.check_line(now, &target);
        }
        let was_closing = self.footwork == Footwork::Closing;
        let (ammunition, line) = (gun.and_then(|gun| gun.state.ammunition()), gun.map(|_| self.gunnery.line));
        self.footwork = self.footwork.next(
            settings,
            now,
            &Standoff { threat: *last_seen, seen, ammunition, line, glances: self.glances },
        );
        // Arrival is a step old, and until then it may have meant keeping a distance, or being in cover.
        let is_waiting = seen.is_none() && !just_lost && was_closing && (self.agent.has_arrived() || *waited > 0.0);
        *waited = if is_waiting { *waited + now.dt } else { 0.0 };
        let speed = *now.world.around.motor.run_speed * self.repertoire.speed(settings);
        if self.footwork != Footwork::Closing {
            self.agent.go_to(self.footwork.place(), speed, 0.0);
            self.futile_for = 0.0;
            return seen;
        }
        // The agent measures over the ground, but an attack's range is a straight line.
        let level_share = (*last_seen - pawn.body.position).try_normalize(1e-3).map_or(1.0, |line| flat(line).norm());
        let stops_short = *in_sight && *settings.tactics.keep_off == 0.0;
        let keep_distance = if stops_short { *settings.keep_distance * level_share.max(0.7) } else { 0.0 };
        let is_hindered = seen.is_some_and(|target| self.engagement.is_hindered(&target));
        let place =
            seen.filter(|_| pawn.body.is_standing()).and_then(|target| striking_place(now, &target, is_hindered));
        let (destination, keep_distance) = place.map_or((*last_seen, keep_distance), |place| (place, 0.0));
        self.agent.go_to(Some(destination), speed, keep_distance);
        let is_above = (last_seen.y - pawn.body.position.y).abs() > *now.world.around.motor.height / 2.0;
        let is_cut_off = !self.agent.route.complete || self.agent.has_arrived() && (is_hindered || is_above);
        let is_futile = *in_sight && !is_told && is_cut_off && place.is_none() && !self.gunnery.is_aiming();
        self.futile_for = if is_futile { self.futile_for + now.dt } else { 0.0 };
        seen
    }

    fn leave_a_futile_target(&mut self, settings: &Enemy, now: &ControlContext) {
        let Some(present) = self.target().filter(|_| self.futile_for > FUTILE) else { return };
        let (pawn, world, mut tries) = (now.pawn, now.world, 0..MOST_ALTERNATIVES);
        let is_better = |other: &Target| {
            let is_reached = || now.path_to(other.feet, &settings.links).is_some_and(|path| path.is_complete);
            other.node != present && sees(settings, pawn, world, other, true) && tries.next().is_some() && is_reached()
        };
        self.futile_for = 0.0;
        if let Some(other) = nearest(settings, (pawn, world), KEPT_TO * *settings.sight_radius, is_better) {
            (self.is_foe, self.cause) = (pawn.can_hurt(&other), Cause::OutOfReach);
            self.state =
                BrainState::Targeting { target: other.node, last_seen: other.feet, in_sight: true, waited: 0.0 };
        }
    }

    /// Returns commands if it blocks, uses an ability, summons or attacks.
    pub(super) fn fight(
        &mut self,
        settings: &Enemy,
        now: &mut ControlContext,
        seen: Option<Target>,
    ) -> Option<Commands> {
        let (pawn, chance) = (now.pawn, *settings.tactics.block_chance);
        let (is_free, foe) = (
            self.agent.driver() == Driver::Agent && pawn.body.is_standing() && !pawn.is_busy(),
            seen.filter(|target| pawn.can_hurt(target)),
        );
        if foe.is_some_and(|foe| chance > 0.0 && self.repertoire.blocks(chance, now, &foe, &mut self.random)) && is_free
        {
            return Some(Commands { block: true, ..Commands::default() });
        }
        let able = foe.filter(|_| is_free && !settings.abilities.is_empty());
        if let Some(commands) = able.and_then(|foe| self.repertoire.use_ability(settings, now, &foe, &mut self.random))
        {
            return Some(commands);
        }
        let melee = now.moves.get::<Melee>(pawn).filter(|melee| is_free && melee.assets.is_some())?;
        // It would ask in vain in every step, and never move on.
        if pawn.veto_on(Melee::NAME).is_some() || pawn.body.is_kept_low(now.world.around) {
            return None;
        }
        let mut commands = Commands::default();
        if melee.state.is_armed() {
            let (target, phase) = (foe?, self.repertoire.phase());
            match self.engagement.decide(now, &target, (self.agent.is_on_last_leg(), phase), &mut self.random) {
                Decision::Wait(distance) if self.footwork == Footwork::Closing => self.agent.stand_off(distance),
                Decision::Approach | Decision::Wait(_) => {}
                Decision::Attack(index) => commands.attack = Some(index),
            }
            self.choice = Some(Choice::new(commands.attack?, (target.feet - pawn.body.position).norm(), phase, melee));
            now.request_turn(target.node, 0.0);
        } else if pawn.veto_on("summon").is_some() {
            return None;
        }
        commands.presses.push(Press::Attack);
        Some(commands)
    }

    /// Adds to a step's commands what it does as it moves: it aims, fires, reloads, and spreads out round its target.
    pub(super) fn add_handwork(&mut self, settings: &Enemy, now: &mut ControlContext, commands: &mut Commands) {
        let BrainState::Targeting { target, in_sight, .. } = self.state else { return };
        let (pawn, moves, seen) = (now.pawn, now.moves, in_sight.then(|| now.world.target(target)).flatten());
        let is_closing = self.footwork == Footwork::Closing;
        if let Some(gun) = gun_of(pawn, moves) {
            // One who keeps off first gets to where it will stand.
            let is_placed = !is_closing || self.agent.has_arrived() || *settings.tactics.keep_off == 0.0;
            let is_in_range = |own: &Target| {
                shooting_range(gun.script, pawn, moves).contains(&(own.feet - pawn.body.position).norm())
            };
            let mark = seen.filter(|own| is_placed && !commands.block && pawn.can_hurt(own) && is_in_range(own));
            self.gunnery.work(&settings.tactics, now, gun, mark, commands);
            self.footwork.reload(pawn.body.position, commands);
        } else if self.gunnery.is_aiming() {
            self.gunnery = Default::default();
        }
        let Some(target) = seen else { return };
        if is_closing {
            let is_waiting = self.agent.has_arrived()
                && self.agent.is_on_last_leg()
                && commands.presses.is_empty()
                && !pawn.is_busy();
            self.engagement.spread_out(now, &target, is_waiting && !commands.block, commands);
        } else if self.agent.driver() == Driver::Agent && self.agent.route.links().next().is_none() {
            let runs_for_cover = matches!(self.footwork, Footwork::Reloading(Some(_), _)) && !self.agent.has_arrived();
            let facing = flat_direction(target.feet - pawn.body.position).map(yaw_of);
            commands.facing = if runs_for_cover { commands.facing } else { facing };
        }
    }
}
