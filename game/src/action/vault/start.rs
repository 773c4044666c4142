//! Decides when a press, or an obstacle ahead, becomes a vault.

use super::{
    Attempt, Busy, ProbeRecord, Refusal, Stance, VaultAssets, VaultRun, Vaulter, probe,
    trigger::{kerb_ahead, touches_obstacle},
};
use crate::{
    action::{Cue, Gap, Loader, Move, MoveMut, MoveRef, Passage, Start, World},
    character::{Event, Foot, Pawn, Press, Refused},
    math::{flat, forward},
};
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};

/// The attempts that the debug view and the recording are yet to take. Nothing depends on them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AttemptLog {
    #[serde(skip)]
    records: RefCell<Vec<ProbeRecord>>,
    /// Auto vault probes in every step, and only a new reason is worth showing.
    #[serde(skip)]
    last_auto_refusal: Cell<Option<&'static str>>,
}

impl AttemptLog {
    pub(crate) fn take(&self) -> Vec<ProbeRecord> {
        self.records.take()
    }

    fn note(&self, attempt: Attempt, world: &World) -> Start<VaultRun> {
        self.records.borrow_mut().push(attempt.record);
        attempt.plan.map_or(Start::Pass, |plan| Start::Begin(VaultRun::new(plan, world.graph())))
    }
}

impl Move for Vaulter {
    const NAME: &'static str = "vault";
    type Assets = Option<VaultAssets>;
    type State = AttemptLog;
    type Action = VaultRun;

    fn load(&self, loader: &mut Loader) -> Self::Assets {
        self.contradictions(*loader.motor.step_height).for_each(|fault| loader.report(fault));
        Some(VaultAssets::read(self, loader.rig?, loader))
    }

    fn amend(&self, me: MoveMut<Self>, world: &World, dt: f32) {
        let pawn = me.pawn;
        if me.assets.is_some() && pawn.body.is_standing() && !pawn.is_busy() && pawn.veto_on(Self::NAME).is_none() {
            let kerb = kerb_ahead(world.around, self, pawn.body.position, pawn.commands.velocity * dt);
            pawn.commands.kerb = kerb.unwrap_or(pawn.commands.kerb);
        }
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<VaultRun> {
        match cue.press {
            None => by_itself(me, world),
            Some(Press::Jump) if !me.pawn.is_busy() && me.pawn.body.may_jump_late(world.around.motor) => Start::Pass,
            Some(press @ (Press::Jump | Press::Vault | Press::Move(Self::NAME))) => {
                on_press(me, press == Press::Jump, *self.press_memory - cue.waited, world)
            }
            Some(_) => Start::Pass,
        }
    }

    fn makes_links(&self, assets: &Self::Assets) -> bool {
        assets.is_some()
    }

    fn passage(&self, me: MoveRef<Self>, gap: &Gap, world: &World) -> Option<Passage> {
        let assets =
            me.assets.as_ref().filter(|_| gap.brink.is_none() || gap.to.y > gap.from.y + *self.limits.min_height)?;
        let plan = probe(world.around.solids, world.around.motor, assets, Stance::of(&me.pawn.body)).plan?;
        Some(Passage::planned(plan.name(), plan.targets.land))
    }

    fn refusal_event(Refused { reason, message }: Refused) -> Event {
        Event::VaultRefused { reason, message }
    }
}

/// `patience` is how much longer the press can wait.
fn on_press(me: MoveRef<Vaulter>, is_jump_key: bool, patience: f32, world: &World) -> Start<VaultRun> {
    let stance = Stance::of(&me.pawn.body);
    let now = attempt(me, stance, world);
    let Err(refusal) = &now.record.verdict else { return me.state.note(now, world) };
    let (is_busy, is_nothing_there) =
        (matches!(refusal, Refusal::Busy(_)), matches!(refusal, Refusal::NoObstacle { .. }));
    let comes_in_reach = || {
        let ahead = Stance { feet: stance.feet + flat(me.pawn.body.velocity) * patience, ..stance };
        stance.speed > 0.1 && attempt(me, ahead, world).plan.is_some()
    };
    if patience > 0.0 && (is_busy || is_nothing_there && comes_in_reach()) {
        return Start::Wait;
    }
    // An ordinary jump is no refused vault.
    let is_only_a_jump = is_jump_key && (is_busy || is_nothing_there || *refusal == Refusal::Unable);
    let answer = if is_only_a_jump { Start::Pass } else { Start::Refuse(Refused::new(refusal.reason(), refusal)) };
    me.state.note(now, world);
    answer
}

fn by_itself(me: MoveRef<Vaulter>, world: &World) -> Start<VaultRun> {
    if !*me.script.auto_vault || me.assets.is_none() {
        return Start::Pass;
    }
    let (stance, wanted) = (Stance::of(&me.pawn.body), me.pawn.commands.velocity);
    let heads_there = wanted.dot(&forward(stance.yaw)) > (0.9 * wanted.norm()).max(0.1 * *world.around.motor.run_speed);
    if !heads_there || busy(me.pawn).is_some() || !touches_obstacle(world.around.solids, me.script, stance) {
        me.state.last_auto_refusal.set(None);
        return Start::Pass;
    }
    let attempt = attempt(me, stance, world);
    let refusal = attempt.record.verdict.as_ref().err().map(Refusal::reason);
    let is_repeated = me.state.last_auto_refusal.replace(refusal) == refusal;
    if refusal.is_some() && (is_repeated || refusal == Some("no_obstacle")) {
        Start::Pass
    } else {
        me.state.note(attempt, world)
    }
}

/// What a press would come to from a stance.
pub(crate) fn attempt(me: MoveRef<Vaulter>, stance: Stance, world: &World) -> Attempt {
    let refused = |refusal| Attempt { record: ProbeRecord::refused(stance, refusal), plan: None };
    if let Some(busy) = busy(me.pawn) {
        return refused(Refusal::Busy(busy));
    }
    let Some(assets) = me.assets else { return refused(Refusal::Unable) };
    let mut attempt = probe(world.around.solids, world.around.motor, assets, stance);
    let mirrored = attempt.plan.as_ref().filter(|_| me.pawn.leading_foot == Foot::Left);
    attempt.plan = mirrored.and_then(|plan| plan.mirrored(assets, world.around.solids)).or(attempt.plan);
    let veto = attempt.plan.as_ref().and_then(|plan| me.pawn.veto_on(Vaulter::NAME).or(me.pawn.veto_on(plan.name())));
    if let Some(cause) = veto {
        (attempt.plan, attempt.record.verdict) = (None, Err(Refusal::Vetoed { cause: cause.to_owned() }));
    }
    attempt
}

fn busy(pawn: &Pawn) -> Option<Busy> {
    let causes = [
        (!pawn.is_alive(), Busy::Dead),
        (matches!(pawn.action(), Some("vault" | "mantle")), Busy::Vaulting),
        (pawn.is_busy(), Busy::Acting),
        (!pawn.body.is_standing(), Busy::Airborne),
    ];
    causes.into_iter().find_map(|(holds, busy)| holds.then_some(busy))
}
