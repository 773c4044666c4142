//! Which blows and falls take a character's balance.

use super::{KNOCK_DOWN, Stagger, knock_down::KnockedDown, reeling::Reeling, settings::StaggerClips};
use crate::sim::{
    character::{Blow, Pawn, Press},
    clips::{Performance, Posed},
    motor::Mode,
    moves::framework::{Action, Answer, Cue, Loader, Move, MoveMut, MoveRef, Passive, Progress, Start, World},
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Balance {
    steady_for: f32,
    /// How fast it was coming down before the last step, and before this one.
    descent: [f32; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum OffBalance {
    Reeling(Reeling),
    KnockedDown(KnockedDown),
}

impl Stagger {
    fn felling_blow(&self, state: &Balance, pawn: &Pawn, world: &World) -> Option<Blow> {
        let blow =
            pawn.blow.filter(|blow| blow.ignores_poise || blow.force >= *self.poise && state.steady_for <= 0.0)?;
        can_be_moved(pawn, world).then_some(blow)
    }
}

fn can_be_moved(pawn: &Pawn, world: &World) -> bool {
    let is_forbidden = pawn.veto_on(Stagger::NAME).is_some();
    pawn.is_alive() && pawn.body.is_standing() && !is_forbidden && !pawn.body.is_kept_low(world.around)
}

impl Move for Stagger {
    const NAME: &'static str = "stagger";
    type Assets = StaggerClips;
    type State = Balance;
    type Action = OffBalance;

    fn is_enabled(&self) -> bool {
        *self.enabled
    }

    fn load(&self, loader: &mut Loader) -> Self::Assets {
        let names = [&self.back_clip, &self.forward_clip, &self.up_from_back_clip, &self.up_from_front_clip];
        let [back, forward, from_back, from_front] = names.map(|name| loader.optional_clip(name));
        StaggerClips { reeling: [back, forward], getting_up: from_back.zip(from_front).map(Into::into) }
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<OffBalance> {
        let (body, descent) = (&me.pawn.body, me.state.descent[0]);
        let reaches = |value: f32, limit: f32| {
            limit > 0.0 && value >= limit && me.assets.getting_up.is_some() && me.pawn.veto_on(KNOCK_DOWN).is_none()
        };
        if cue.press.is_none() && descent > 0.0 {
            let fall = descent * descent / (2.0 * *world.around.motor.gravity);
            let is_floored = reaches(fall, *self.knock_down_fall) && can_be_moved(me.pawn, world);
            return if is_floored {
                Start::Begin(OffBalance::KnockedDown(KnockedDown::by_a_fall(body)))
            } else {
                Start::Pass
            };
        }
        match cue.asks_for::<Self>().then(|| self.felling_blow(me.state, me.pawn, world)).flatten() {
            Some(blow) if reaches(blow.force, *self.knock_down_at * *self.poise) => {
                Start::Begin(OffBalance::KnockedDown(KnockedDown::by_a_blow(self, blow, body)))
            }
            Some(blow) => Start::Begin(OffBalance::Reeling(Reeling::new(self, blow, body))),
            None => Start::Pass,
        }
    }

    fn passive(&self) -> Option<&dyn Passive<Self>> {
        Some(self)
    }
}

impl Passive<Self> for Stagger {
    fn amend(&self, me: MoveMut<Self>, world: &World, dt: f32) {
        let (state, pawn) = (me.state, me.pawn);
        state.steady_for = if me.is_running { self.steady_for.max(dt) } else { (state.steady_for - dt).max(0.0) };
        state.descent = [state.descent[1], if pawn.body.mode == Mode::Falling { -pawn.body.velocity.y } else { 0.0 }];
        if self.felling_blow(state, pawn, world).is_some() {
            pawn.commands.presses.insert(0, Press::Move(Self::NAME));
        }
    }
}

impl Action<Stagger> for OffBalance {
    fn name(&self) -> &'static str {
        match self {
            Self::Reeling(_) => Stagger::NAME,
            Self::KnockedDown(_) => KNOCK_DOWN,
        }
    }

    /// One who is down does nothing else.
    fn answer(&mut self, _: MoveMut<Stagger>, _: Press, _: &World) -> Answer {
        if matches!(self, Self::KnockedDown(_)) { Answer::Take } else { Answer::Ignore }
    }

    fn step(&mut self, me: MoveMut<Stagger>, world: &World, dt: f32) -> Progress {
        match self {
            Self::Reeling(own) => own.step(me, world, dt),
            Self::KnockedDown(own) => own.step(me, world, dt),
        }
    }

    fn performance<'a>(&'a self, me: MoveRef<'a, Stagger>) -> Option<Performance<'a>> {
        match self {
            Self::Reeling(own) => own.performance(me),
            Self::KnockedDown(own) => own.performance(me),
        }
    }

    fn pose(&self, me: MoveRef<Stagger>, world: &World, posed: &mut Posed) {
        if let (Some(Performance::GettingUp(..)), Some(rig)) = (self.performance(me), world.rig) {
            rig.keep_clear(world.around.motor.capsule(me.pawn.body.position), world.around.solids, true, posed);
        }
    }
}
