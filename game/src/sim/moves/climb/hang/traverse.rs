//! An enemy's way along a ledge, past a stretch with no room to stand above it and no ground below.

use super::{
    Hang,
    ledge::{Ledge, way_up},
    shimmy::{FORESIGHT, Shimmy, along, goes_on},
};
use crate::{
    math::{DOWN, UP, Vec3},
    sim::{
        collision::Motion,
        moves::framework::{MoveRef, World},
    },
};
use fyrox::core::arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// The furthest that it goes, and how soon the stretch must begin, in metres.
const LONGEST: f32 = 12.0;
const LEAD_IN: f32 = 2.0;
/// A way that takes more seconds than this is none.
const SLOWEST: f32 = 30.0;
/// It gets off this many of the shimmy's steps past the stretch, which leaves room to be a little out.
const RUN_OUT: u32 = 3;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Traverse {
    /// 1 for left, and -1 for right.
    pub side: f32,
    /// Where the feet hang at its end, and where they then come to stand.
    exit: Vec3,
    pub landing: Vec3,
    /// The same for where it set out, unless it has turned back already.
    home: Option<(Vec3, Vec3)>,
}

impl Traverse {
    /// The ways that lead from a hold, to either side. The feet hang `depth` below it.
    pub fn all(me: MoveRef<Hang>, hold: Ledge, depth: f32, world: &World) -> impl Iterator<Item = Self> {
        let sides = [1.0, -1.0].into_iter().filter(move |_| *me.script.shimmy_speed > 0.0);
        let world = World { around: world.around.alone(), ..*world };
        sides.filter_map(move |side| {
            Self::toward(side, me, hold, depth, &world)
                .filter(|own| own.is_proven(hold, *me.script.shimmy_speed, depth, &world))
        })
    }

    /// The search takes long strides, and may step over a thin wall that stops the hands.
    fn is_proven(&self, mut ledge: Ledge, speed: f32, depth: f32, world: &World) -> bool {
        const DT: f32 = 1.0 / 60.0;
        let mut shimmy = Shimmy::default();
        for _ in 0..(SLOWEST / DT) as u32 {
            ledge = shimmy.advance(ledge, self.side * speed, depth, world, DT);
            if self.is_over_at(ledge.place(depth, world)) {
                return true;
            } else if shimmy.speed == 0.0 || shimmy.travelled > 1.5 * LONGEST {
                break;
            }
        }
        false
    }

    fn toward(side: f32, me: MoveRef<Hang>, mut ledge: Ledge, depth: f32, world: &World) -> Option<Self> {
        let home = Some((ledge.place(depth, world), me.pawn.body.position));
        let (motor, solids) = (world.around.motor, world.around.solids);
        let (reach, mut past) = (*me.script.max_height + *motor.jump_height - depth + 0.05, None);
        // Most ledges have no such stretch, so whether their corners can be finished is asked only of those that do.
        let mut corners = ArrayVec::<Ledge, { (LONGEST / FORESIGHT) as usize }>::new();
        for index in 0..corners.capacity() {
            let next = along(&ledge, side * FORESIGHT, depth, world)?;
            corners.extend((next.normal.dot(&ledge.normal) < 0.99).then_some(ledge));
            ledge = next;
            let (exit, top) = (ledge.place(depth, world), ledge.edge - ledge.normal * (*motor.radius + 0.2));
            let has_top = || solids.overlap(motor.capsule(top + UP * 0.1)).is_none();
            let has_ground = solids.ray(exit + ledge.normal * *motor.radius, DOWN, reach).is_some();
            past = if has_ground || has_top() { past.map(|steps| steps + 1) } else { Some(0) };
            if past.is_none() && index as f32 * FORESIGHT > LEAD_IN {
                break;
            } else if past >= Some(RUN_OUT) && goes_on(ledge, side, depth, world) {
                let climb =
                    has_top().then(|| way_up(me.assets, &ledge, (exit, None), &me.pawn.body, world).ok()).flatten();
                let drop = || me.script.foot_of(&ledge, world).filter(|_| has_ground);
                if let Some(landing) = climb.map(|climb| climb.targets().land).or_else(drop) {
                    let is_open = corners.into_iter().all(|corner| goes_on(corner, side, depth, world));
                    return is_open.then_some(Self { side, exit, landing, home });
                }
            }
        }
        None
    }

    pub fn is_over_at(&self, place: Vec3) -> bool {
        (place - self.exit).norm() < 0.1
    }

    /// It turns back if the place that it is bound for has become its start.
    pub fn head_for(&mut self, end: Vec3) {
        if self.home.is_some_and(|(_, home)| (end - home).norm() < (end - self.landing).norm()) {
            self.turn_back();
        }
    }

    /// Says whether there is still a way back to try.
    pub fn turn_back(&mut self) -> bool {
        let Some((exit, landing)) = self.home else { return false };
        *self = Self { side: -self.side, exit, landing, home: None };
        true
    }

    pub fn carry(&mut self, motion: &Motion) {
        self.exit = motion.apply(self.exit);
        self.home.iter_mut().for_each(|(exit, _)| *exit = motion.apply(*exit));
    }
}
