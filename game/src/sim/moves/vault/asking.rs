//! Decides when a press, or an obstacle ahead, becomes a vault of any kind.

use super::{VAULTS, VaultAssets, VaultRun, settings::INPUT_BUFFER, trigger::touches_obstacle};
use crate::{
    math::{UP, flat, forward},
    sim::{
        character::{Foot, Pawn, Press},
        collision::shapes::Capsule,
        moves::{
            framework::{Cue, Gap, Move, MoveRef, Passage, Start, World},
            vault::probing::{Attempt, Busy, ProbeRecord, Refusal, Stance, probe},
        },
    },
};
use fyrox::core::parking_lot::Mutex;
use serde::{Deserialize, Serialize};

/// A move of the vault key.
pub(crate) trait Vaults: Move<Assets = Option<VaultAssets>, State = RecentProbes> {}

impl<M: Move<Assets = Option<VaultAssets>, State = RecentProbes>> Vaults for M {}

/// The probes of this step, for the debug view and the recording. Nothing depends on them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct RecentProbes {
    #[serde(skip)]
    records: Mutex<Vec<ProbeRecord>>,
    /// Auto vault probes in every step, and only a new reason is worth showing.
    #[serde(skip)]
    last_auto_refusal: Mutex<Option<&'static str>>,
}

/// Each step takes the records, so there are none to copy.
impl Clone for RecentProbes {
    fn clone(&self) -> Self {
        Self { records: Mutex::default(), last_auto_refusal: Mutex::new(*self.last_auto_refusal.lock()) }
    }
}

impl RecentProbes {
    pub(crate) fn take(&mut self) -> Vec<ProbeRecord> {
        std::mem::take(self.records.get_mut())
    }

    fn note(&self, attempt: Attempt, world: &World) -> Start<VaultRun> {
        self.records.lock().push(attempt.record);
        attempt.plan.map_or(Start::Pass, |plan| Start::Begin(VaultRun::new(plan, world.around.solids)))
    }
}

/// `is_own` says whether an attempt is at the move's own kind of obstacle. A key gets no answer from it at any other.
pub(super) fn on_press<M: Vaults>(
    me: MoveRef<M>,
    cue: Cue,
    world: &World,
    is_own: impl Fn(&ProbeRecord) -> bool,
) -> Start<VaultRun> {
    let (is_jump_key, pawn) = (cue.press == Some(Press::Jump), me.pawn);
    let is_key = is_jump_key || cue.press == Some(Press::Vault);
    let is_late_jump = is_jump_key && !pawn.is_busy() && pawn.body.may_jump_late(world.around.motor);
    let leaves_it_to_vaulter = is_key && M::NAME != M::FAMILY && pawn.veto_on(M::NAME).is_some();
    if !(is_key || cue.asks_for::<M>()) || is_late_jump || leaves_it_to_vaulter {
        return Start::Pass;
    }
    let stance = Stance::of(&pawn.body);
    let now = attempt(me, stance, world);
    let is_own = |record| !is_key || is_own(record);
    let refusal = match &now.record.verdict {
        Err(refusal) => refusal,
        Ok(_) if is_own(&now.record) => return me.state.note(now, world),
        Ok(_) => return Start::Pass,
    };
    let (is_busy, is_nothing_there) =
        (matches!(refusal, Refusal::Busy(_)), matches!(refusal, Refusal::NoObstacle { .. }));
    let memory = me.assets.as_ref().map_or(INPUT_BUFFER, |assets| *assets.settings.press_memory);
    let patience = memory - cue.waited;
    let comes_in_reach = || {
        let ahead = Stance { feet: stance.feet + flat(pawn.body.velocity) * patience, ..stance };
        stance.speed > 0.1 && attempt(me, ahead, world).plan.is_some()
    };
    if patience > 0.0 && (is_busy || is_nothing_there && comes_in_reach()) {
        return Start::Wait;
    } else if !is_own(&now.record) {
        return Start::Pass;
    }
    // An ordinary jump is no refused vault.
    let is_only_a_jump = is_jump_key && (is_busy || is_nothing_there || *refusal == Refusal::Unable);
    let answer = if is_only_a_jump { Start::Pass } else { Start::Refuse(refusal.clone().into()) };
    me.state.note(now, world);
    answer
}

pub(super) fn by_itself<M: Vaults>(
    me: MoveRef<M>,
    world: &World,
    is_own: impl Fn(&ProbeRecord) -> bool,
) -> Start<VaultRun> {
    let Some(assets) = me.assets.as_ref().filter(|assets| *assets.settings.auto_vault) else { return Start::Pass };
    let (stance, wanted) = (Stance::of(&me.pawn.body), me.pawn.commands.velocity);
    let heads_there = wanted.dot(&forward(stance.yaw)) > (0.9 * wanted.norm()).max(0.1 * *world.around.motor.run_speed);
    // One who crouches means to go under.
    let is_free = busy(me.pawn).is_none() && !me.pawn.commands.crouch && !me.pawn.body.is_lowered();
    if !heads_there || !is_free || !touches_obstacle(world.around.solids, &assets.settings, stance) {
        *me.state.last_auto_refusal.lock() = None;
        return Start::Pass;
    }
    let attempt = attempt(me, stance, world);
    let refusal = attempt.record.verdict.as_ref().err().map(Refusal::reason);
    let is_repeated = std::mem::replace(&mut *me.state.last_auto_refusal.lock(), refusal) == refusal;
    if refusal.is_some() && (is_repeated || refusal == Some("no_obstacle")) || !is_own(&attempt.record) {
        Start::Pass
    } else {
        me.state.note(attempt, world)
    }
}

/// `is_likely` spares a probe where the gap is plainly of another kind.
pub(super) fn passage<M: Vaults>(me: MoveRef<M>, world: &World, is_likely: bool) -> Option<Passage> {
    let assets = me.assets.as_ref().filter(|_| is_likely)?;
    let plan = probe(world.around.solids, world.around.motor, assets, Stance::of(&me.pawn.body)).plan?;
    Some(Passage::planned(plan.name(), plan.targets.land))
}

/// Whether anything stands in a gap above some height.
pub(super) fn meets_wall(gap: &Gap, height: f32, world: &World) -> bool {
    let (low, across) = (gap.from + UP * (height + 0.1), flat(gap.to - gap.from));
    let bar = Capsule { ends: [low, low + UP], radius: 0.1 };
    across.try_normalize(1e-5).and_then(|direction| world.around.solids.cast(bar, direction, across.norm())).is_some()
}

/// What a press would come to from a stance.
pub(crate) fn attempt<M: Vaults>(me: MoveRef<M>, stance: Stance, world: &World) -> Attempt {
    let refused = |refusal| Attempt { record: ProbeRecord::refused(stance, refusal), plan: None };
    if let Some(busy) = busy(me.pawn) {
        return refused(Refusal::Busy(busy));
    }
    let Some(assets) = me.assets else { return refused(Refusal::Unable) };
    let mut attempt = probe(world.around.solids, world.around.motor, assets, stance);
    let mirrored = attempt.plan.as_ref().filter(|_| me.pawn.leading_foot == Foot::Left);
    attempt.plan = mirrored.and_then(|plan| plan.mirrored(assets, world.around.solids)).or(attempt.plan);
    let refusal = attempt.plan.as_ref().and_then(|plan| {
        let veto = me.pawn.veto_on(M::NAME).or(me.pawn.veto_on(plan.name()));
        veto.map(|cause| Refusal::Vetoed { cause: cause.to_owned() }).or_else(|| plan.check_for_bodies(world).err())
    });
    if let Some(refusal) = refusal {
        (attempt.plan, attempt.record.verdict) = (None, Err(refusal));
    }
    attempt
}

fn busy(pawn: &Pawn) -> Option<Busy> {
    let causes = [
        (!pawn.is_alive(), Busy::Dead),
        (pawn.action().is_some_and(|action| VAULTS.contains(&action)), Busy::Vaulting),
        (pawn.is_busy(), Busy::Acting),
        (!pawn.body.is_standing(), Busy::Airborne),
    ];
    causes.into_iter().find_map(|(holds, busy)| holds.then_some(busy))
}
