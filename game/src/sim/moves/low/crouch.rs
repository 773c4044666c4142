//! Keeping low while crouch is held. It is no action, unless it is sent through a duct.

use super::{Duct, duct, in_time};
use crate::{
    math::{Vec3, yaw_of},
    settings::prelude::*,
    sim::{
        character::Refused,
        clips::{Performance, Posed, Posture},
        motor::Mode,
        moves::framework::{
            Action, Cue, Gap, LinkRules, Loader, Move, MoveMut, MoveRef, Passage, Passive, Progress, Start, World,
        },
    },
};
use serde::{Deserialize, Serialize};

settings! {
    /// Lets a character crouch while that is held. It stands again only where there is room.
    pub struct Crouch("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b766") {
        /// Clear this to switch the move off.
        enabled: bool = true,
        /// Height of the capsule, in metres.
        #[reflect(min_value = 0.2, max_value = 5.0, step = 0.05)]
        height: f32 = 1.2,
        /// Top speed, in metres a second.
        #[reflect(min_value = 0.1, max_value = 10.0, step = 0.1)]
        speed: f32 = 2.0,
        /// Keeping still; it loops.
        clip: String = "crouch".into(),
        /// Its gait, which is like those of Animator > Clips.
        walk: String = "crouch_walk".into(),
    }
}

/// A crouched walk through a duct.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Creeping(Duct);

impl Move for Crouch {
    const NAME: &'static str = "crouch";
    const LINK_REACH: f32 = duct::LONGEST;
    type Assets = Option<Posture>;
    /// The seconds for which it has been low.
    type State = f32;
    type Action = Creeping;

    fn is_enabled(&self) -> bool {
        *self.enabled
    }

    fn load(&self, loader: &mut Loader) -> Self::Assets {
        let (still, walk) = (loader.clip(&self.clip, "Crouch > Clip"), loader.clip(&self.walk, "Crouch > Walk"));
        Some(Posture::new(still?, walk?))
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<Creeping> {
        match me.pawn {
            _ if !cue.asks_for::<Self>() => Start::Pass,
            pawn if pawn.is_busy() || !pawn.body.is_standing() => {
                Start::Refuse(Refused::new("busy", "The character is busy or in the air"))
            }
            pawn => {
                Start::or_refuse(Duct::find(&pawn.body, *self.height, pawn.commands.bound_for, world).map(Creeping))
            }
        }
    }

    fn makes_links(&self, _: &Self::Assets) -> bool {
        true
    }

    fn link_rules(&self) -> LinkRules {
        LinkRules::in_file()
    }

    fn far_landings(&self, me: MoveRef<Self>, world: &World) -> Vec<Vec3> {
        Duct::exits(&me.pawn.body, *self.height, world)
    }

    fn passage(&self, me: MoveRef<Self>, gap: &Gap, world: &World) -> Option<Passage> {
        Duct::passage(Self::NAME, &me.pawn.body, *self.height, gap, world)
    }

    fn passive(&self) -> Option<&dyn Passive<Self>> {
        Some(self)
    }
}

impl Passive<Self> for Crouch {
    fn amend(&self, me: MoveMut<Self>, world: &World, dt: f32) {
        let (pawn, around) = (me.pawn, world.around);
        *me.state = if pawn.body.is_lowered() { *me.state + dt } else { 0.0 };
        let is_on_foot = pawn.body.mode == Mode::Walking || pawn.body.is_lowered() && pawn.body.air_time < 0.2;
        let is_held =
            pawn.commands.crouch && is_on_foot && pawn.action().is_none() && pawn.veto_on(Self::NAME).is_none();
        if !pawn.is_busy() && (is_held || pawn.body.is_kept_low(around)) {
            pawn.commands.height = Some(*self.height);
            pawn.commands.velocity = pawn.commands.velocity.cap_magnitude(*self.speed);
            // A slide starts from the speed that it has, and minds its own head.
            if *me.state > 0.0 {
                pawn.body.velocity = in_time(pawn.body.velocity, *me.state, &pawn.body, around);
            }
        }
    }

    fn posture<'a>(&self, me: MoveRef<'a, Self>) -> Option<&'a Posture> {
        me.assets.as_ref().filter(|_| me.pawn.body.is_lowered())
    }

    fn pose(&self, me: MoveRef<Self>, world: &World, posed: &mut Posed) {
        let is_crouched =
            me.pawn.body.is_lowered() && me.pawn.is_alive() && me.pawn.action().is_none_or(|own| own == Self::NAME);
        if let Some(rig) = world.rig.filter(|_| is_crouched) {
            rig.keep_head_clear(me.pawn.body.capsule(world.around.motor), world.around.solids, posed);
        }
    }
}

impl Action<Crouch> for Creeping {
    fn stays_low(&self) -> bool {
        true
    }

    fn step(&mut self, me: MoveMut<Crouch>, world: &World, dt: f32) -> Progress {
        me.pawn.body.resize(world.around, *me.script.height);
        let Some(heading) = self.0.heading(me.pawn, world) else { return self.0.outcome() };
        let body = &mut me.pawn.body;
        body.velocity = in_time(body.velocity, *me.state, body, world.around);
        self.0.go(body, heading * *me.script.speed, world, dt);
        // Its stride goes by what it is asked.
        (me.pawn.commands.velocity, me.pawn.commands.facing) = (heading * *me.script.speed, Some(yaw_of(heading)));
        if body.air_time > 0.3 { Progress::Failed } else { Progress::Going }
    }

    fn performance<'a>(&'a self, me: MoveRef<'a, Crouch>) -> Option<Performance<'a>> {
        me.assets.as_ref().map(Performance::Postured)
    }
}
