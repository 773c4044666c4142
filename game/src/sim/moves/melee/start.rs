//! Melee as a move: arming, cooling down, and choosing an attack.

use super::{
    Melee, MeleeAssets, MeleeState,
    fighting::Fighting,
    run::{AttackRun, mark_of},
};
use crate::{
    math::{Vec3, flat, flat_direction, forward},
    sim::{
        character::{Pawn, Press, Refused, Target},
        clips::Clip,
        moves::framework::{Cue, Loader, Move, MoveMut, MoveRef, Passive, Start, World},
    },
};

/// How long a press waits for an attack to be ready, in seconds.
const INPUT_BUFFER: f32 = 0.3;
/// The same during an attack of a combo.
const COMBO_MEMORY: f32 = 0.45;
/// With nobody to strike, it strikes at a point this far ahead, in metres.
const THIN_AIR: f32 = 1.2;

impl Move for Melee {
    const NAME: &'static str = "attack";
    type Assets = Option<MeleeAssets>;
    type State = MeleeState;
    type Action = Fighting;

    fn load(&self, loader: &mut Loader) -> Self::Assets {
        Some(MeleeAssets::read(self, loader.rig?, loader))
    }

    fn update(&self, me: MoveMut<Self>, dt: f32) {
        if let Some(assets) = me.assets {
            me.state.pass_time(assets, me.pawn, me.is_running, dt);
        }
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<Fighting> {
        let is_heavy = cue.press == Some(Press::Heavy);
        let is_asked = cue.press == Some(Press::Attack) || is_heavy || cue.asks_for::<Self>();
        let Some((assets, rig)) = me.assets.as_ref().zip(world.rig).filter(|_| is_asked) else { return Start::Pass };
        let (pawn, state) = (me.pawn, me.state);
        let not_yet =
            |why: &str| if cue.waited < INPUT_BUFFER { Start::Wait } else { Start::Refuse(Refused::new("busy", why)) };
        if *self.combo && pawn.action() == Some(Self::NAME) {
            return if cue.waited < COMBO_MEMORY { Start::Wait } else { Start::Pass };
        }
        if pawn.is_busy() || !pawn.body.is_standing() {
            return not_yet("The character is busy or in the air");
        }
        if !state.is_armed() {
            return Start::Begin(Fighting::summon());
        }
        let reach = assets.strikes.iter().filter(|own| state.can_use(own)).map(|own| own.range.end).fold(0.0, f32::max);
        let wanted = flat_direction(pawn.commands.velocity).filter(|_| *self.combo && !pawn.commands.strafes);
        let ahead = wanted.unwrap_or(forward(pawn.body.yaw));
        let target = pawn
            .commands
            .target
            .and_then(|node| world.target(node))
            .filter(|target| !*self.combo || (target.feet - pawn.body.position).norm() < reach)
            .or_else(|| nearest_ahead(pawn, ahead, reach, world));
        let aim = target.map_or(pawn.body.position + ahead * THIN_AIR, |target| target.feet);
        let mut ready = state.ready_at(assets, (aim - pawn.body.position).norm());
        let next = ready.clone().find(|&index| index >= state.combo.0 && state.combo.1 > 0.0);
        let chosen =
            pawn.commands.attack.or_else(|| if is_heavy { ready.last() } else { next.or_else(|| ready.next()) });
        match chosen.and_then(|index| assets.strikes.get(index).cloned()) {
            Some(strike) => {
                let aim = target.map_or(aim, |target| mark_of(&target, world));
                let run = AttackRun::start(strike, assets, rig, &pawn.body, aim);
                Start::Begin(Fighting::attack(if is_heavy { run.heavy(self) } else { run }, target))
            }
            None => not_yet("No attack is ready for that distance"),
        }
    }

    fn passive(&self) -> Option<&dyn Passive<Self>> {
        Some(self)
    }
}

impl Passive<Self> for Melee {
    fn stance<'a>(&self, me: MoveRef<'a, Self>) -> Option<&'a Clip> {
        me.assets.as_ref().filter(|_| me.state.is_armed() && me.state.is_in_combat(me.pawn))?.guard(me.state.weapon())
    }
}

fn nearest_ahead(pawn: &Pawn, ahead: Vec3, reach: f32, world: &World) -> Option<Target> {
    let offset = |other: &Target| other.feet - pawn.body.position;
    let ahead =
        world.opponents(pawn).filter(|other| offset(other).norm() < reach && flat(offset(other)).dot(&ahead) >= 0.0);
    let seen = ahead.filter(|other| world.has_line_of_sight(pawn, other));
    seen.min_by(|a, b| offset(a).norm().total_cmp(&offset(b).norm())).copied()
}
