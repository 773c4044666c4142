//! Onto a ledge from the air.

use super::{SQUARE_ENOUGH, heading};
use crate::{
    math::{DOWN, UP, Vec3, flat, flat_direction, forward, yaw_of},
    settings::prelude::*,
    sim::{
        Fault,
        character::{Pawn, Refused, VaultKind},
        collision::shapes::Capsule,
        motor::{Body, Mode},
        moves::{
            framework::{Cue, Gap, Loader, Move, MoveRef, Passage, Start, World},
            vault::{
                VaultAssets, VaultMove, VaultRun,
                probing::{Refusal, Stance},
            },
        },
    },
};

/// The last step of a vault, or one over a crack, is no time in the air.
const LEAST_AIR_TIME: f32 = 0.04;
/// A leap is planned to ground no more than this many metres lower.
const DEEPEST_LEAP: f32 = 6.0;

settings! {
    /// Lets a character in the air take hold of a ledge that it is held toward. It mantles a low one, and with Hang it
    /// hangs from a higher one.
    pub struct Catch("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b763") {
        /// Clear this to switch the move off.
        enabled: bool = true,
        /// The farthest that a ledge can be from the body's axis, in metres.
        #[reflect(min_value = 0.3, max_value = 2.0, step = 0.05)]
        reach: f32 = 0.7,
        /// The lowest top that it mantles, in metres above the feet.
        #[reflect(min_value = 0.4, max_value = 5.0, step = 0.05)]
        min_height: f32 = 0.5,
        /// The highest top that it mantles, in metres above the feet.
        #[reflect(min_value = 0.4, max_value = 5.0, step = 0.05)]
        max_height: f32 = 1.5,
        /// How fast an enemy sprints at a gap that no jump link crosses, in metres a second, if its Run Speed is less.
        #[reflect(min_value = 0.0, max_value = 12.0, step = 0.1)]
        leap_speed: f32 = 0.0,
        /// The widest such gap that it leaps, in metres.
        #[reflect(min_value = 0.0, max_value = 8.0, step = 0.1)]
        longest_leap: f32 = 8.0,
        /// Its clips, as in Vaulter > Moves. Each starts in the air.
        moves: Vec<VaultMove> = Catch::shipped(),
    }
}

impl Catch {
    fn shipped() -> Vec<VaultMove> {
        let mut low = VaultMove::over("low_catch", VaultKind::Mantle, [0.65, 0.7, 0.0], 0.2);
        *low.up_to_height = 0.95;
        vec![low, VaultMove::over("catch", VaultKind::Mantle, [0.6, 1.3, 0.0], 0.1)]
    }

    /// The way that it reaches, if it is in the air and means to catch something.
    pub(super) fn reaches_for(pawn: &Pawn) -> Option<Vec3> {
        let is_in_the_air = pawn.body.mode == Mode::Falling && pawn.body.air_time > LEAST_AIR_TIME;
        (is_in_the_air && !pawn.is_busy()).then(|| heading(&pawn.commands))?
    }

    /// The way that it is held. In an inside corner, where that meets the wrong wall or leaves no room, it also reaches
    /// straight at each wall.
    pub(super) fn ways_to_reach(&self, body: &Body, held: Vec3, world: &World) -> impl Iterator<Item = Vec3> {
        let (shape, reach) = (world.around.motor.capsule(body.position).shrunk(0.02), *self.reach);
        let wall = |heading: Vec3| flat_direction(world.around.solids.cast(shape, heading, reach)?.normal);
        let corner = wall(held).and_then(|first| {
            let along = flat_direction(held - first * held.dot(&first))?;
            wall(along).map(|second| [-first, -second])
        });
        std::iter::once(held).chain(corner.into_iter().flatten().filter(move |way| way.dot(&held) >= SQUARE_ENOUGH))
    }

    /// A leap at a gap, if its arc could bring a top within some height of the feet.
    pub(super) fn leap(&self, action: &'static str, gap: &Gap, highest: f32, world: &World) -> Option<Passage> {
        let (motor, solids) = (world.around.motor, world.around.solids);
        let (speed, rise) = (self.leap_speed.max(*motor.run_speed), gap.to.y - gap.from.y);
        let fall = *motor.jump_height + highest - rise;
        let flight = (2.0 / *motor.gravity).sqrt() * (motor.jump_height.sqrt() + fall.max(0.0).sqrt());
        let is_in_range =
            fall > -0.01 && gap.width <= self.longest_leap.min(speed * (flight + 0.1) + *self.reach + 0.3);
        let is_open_at = |height: f32| {
            let (lift, over) = (UP * *motor.radius, gap.from + UP * (height + *motor.radius));
            let corners = [gap.from + lift, over, over + flat(gap.to - gap.from), gap.to + lift];
            corners.windows(2).all(|pair| solids.between(pair[0], pair[1]).is_none())
        };
        // The second is for a ledge with a lip.
        let is_open =
            || is_open_at(rise.max(*motor.jump_height)) || rise > 0.0 && is_open_at(*motor.jump_height + highest);
        (is_in_range && rise > -DEEPEST_LEAP && is_open()).then(|| Passage::leaping(action, gap, speed))
    }
}

impl Move for Catch {
    const NAME: &'static str = "catch";
    const STARTS_IN_THE_AIR: bool = true;
    const LINK_REACH: f32 = 9.5;
    type Assets = Option<VaultAssets>;
    type State = ();
    type Action = VaultRun;

    fn is_enabled(&self) -> bool {
        *self.enabled
    }

    fn load(&self, loader: &mut Loader) -> Self::Assets {
        if *self.min_height > *self.max_height {
            loader.report(Fault::Contradiction("Catch > Min Height is above Max Height; lower it"));
        }
        VaultAssets::for_ledges(&self.moves, *self.reach, [*self.min_height, *self.max_height], "Catch > Moves", loader)
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<VaultRun> {
        let (body, motor) = (&me.pawn.body, world.around.motor);
        let Some(assets) = me.assets else { return Start::Pass };
        let probed = |heading: Vec3| {
            VaultRun::probed(assets, Stance { yaw: yaw_of(heading), ..Stance::of(body) }, body, world)?.with_room(world)
        };
        if cue.asks_for::<Self>() {
            return match probed(heading(&me.pawn.commands).unwrap_or(forward(body.yaw))) {
                _ if body.mode != Mode::Falling || me.pawn.is_busy() => {
                    Start::Refuse(Refused::new("busy", "The character is not in a jump or a fall"))
                }
                Err(Refusal::NoObstacle { reach }) => {
                    Start::Refuse(Refused::new("no_obstacle", format!("There is no ledge within {reach:.2} m")))
                }
                attempt => Start::or_refuse(attempt),
            };
        }
        let Some(heading) = Self::reaches_for(me.pawn).filter(|_| cue.press.is_none()) else { return Start::Pass };
        let bar = Capsule { ends: [0.4, *self.max_height].map(|height| body.position + UP * height), radius: 0.1 };
        let run = self
            .ways_to_reach(body, heading, world)
            .find_map(|heading| world.around.solids.cast(bar, heading, *self.reach).and_then(|_| probed(heading).ok()));
        // A jump that gets there by itself is left alone.
        let apex = body.position.y + body.velocity.y.max(0.0).powi(2) / (2.0 * *motor.gravity);
        run.filter(|run| run.targets().start.y > apex - 0.02).map_or(Start::Pass, Start::Begin)
    }

    fn makes_links(&self, assets: &Self::Assets) -> bool {
        assets.is_some()
    }

    /// The first ground beyond each drop, out to the longest leap.
    fn far_landings(&self, me: MoveRef<Self>, world: &World) -> Vec<Vec3> {
        const STRIDE: f32 = 0.4;
        let (motor, solids, feet) = (world.around.motor, world.around.solids, me.pawn.body.position);
        let (ahead, high) = (forward(me.pawn.body.yaw), *motor.jump_height + *motor.height + 0.5);
        let start = 2.0 * *motor.radius + STRIDE;
        let has_brink = solids.ray(feet + UP * *motor.radius, ahead, start).is_none()
            && solids.ray(feet + UP * *motor.radius + ahead * start, DOWN, *motor.radius + 1.0).is_none();
        if !has_brink {
            return Vec::new();
        }
        let high = solids.ray(feet + UP * *motor.radius, UP, high).map_or(high, |roof| roof.distance);
        let open = solids.ray(feet + UP * high, ahead, *self.longest_leap + start).map(|wall| wall.distance);
        let (mut landings, mut before) = (Vec::new(), f32::MAX);
        for index in 0..((open.unwrap_or(*self.longest_leap + start) - start) / STRIDE + 1.0) as u32 {
            let above = feet + UP * high + ahead * (start + index as f32 * STRIDE);
            let ground = solids.ray(above, DOWN, high + DEEPEST_LEAP).map(|ground| ground.point);
            landings
                .extend(ground.filter(|ground| ground.y > before + 1.0).map(|ground| ground + ahead * *motor.radius));
            before = ground.map_or(f32::MIN, |ground| ground.y);
        }
        landings.truncate(2);
        landings
    }

    fn passage(&self, me: MoveRef<Self>, gap: &Gap, world: &World) -> Option<Passage> {
        let is_a_leap = gap.width > 0.3 || gap.to.y > gap.from.y + *world.around.motor.jump_height;
        flat_direction(gap.to - gap.from).filter(|_| is_a_leap && me.pawn.veto_on("jump").is_none())?;
        self.leap(Self::NAME, gap, *self.max_height, world)
    }
}
