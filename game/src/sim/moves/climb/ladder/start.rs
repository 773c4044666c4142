//! Decides when a body gets on a ladder, and where that makes links.

use super::{LadderClimb, run::OnLadder, settings::LadderAssets, way::LadderPath};
use crate::{
    math::{DOWN, UP, Vec3, forward},
    sim::{
        character::Refused,
        motor::Mode,
        moves::{
            climb::{RunUp, check_room, heading},
            framework::{Cue, Gap, Loader, Move, MoveMut, MoveRef, Passage, Start, World},
        },
    },
};

/// How far past its capsule a ladder may be, and how far to the side: for one who walks into it, and one who is sent.
const WALKING_INTO: [f32; 2] = [0.12, 0.1];
const SENT: [f32; 2] = [1.0, 0.35];
/// How far a ladder may be that one who is on a route jumps to, in metres.
const LONGEST_JUMP: f32 = 5.0;

impl Move for LadderClimb {
    const NAME: &'static str = "ladder";
    const LINK_REACH: f32 = 6.0;
    type Assets = LadderAssets;
    /// Whether it has let go, and not landed since.
    type State = bool;
    type Action = OnLadder;

    fn is_enabled(&self) -> bool {
        *self.enabled
    }

    fn load(&self, loader: &mut Loader) -> LadderAssets {
        LadderAssets::read(self, loader)
    }

    fn update(&self, me: MoveMut<Self>, _: f32) {
        *me.state &= me.pawn.body.mode != Mode::Walking;
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<OnLadder> {
        let pawn = me.pawn;
        if cue.asks_for::<Self>() {
            let busy = || Err(Refused::new("busy", "The character is in another move"));
            return Start::or_refuse(if pawn.is_busy() {
                busy()
            } else if let Some((way, height)) = pawn.commands.bound_for.and_then(|_| jump_ahead(me, world)) {
                Ok(OnLadder::jumped_to(way, height, world))
            } else {
                mount(me, forward(pawn.body.yaw), SENT, world)
            });
        }
        let is_free =
            cue.press.is_none() && world.around.solids.has_ladders() && !*me.state && !pawn.commands.keeps_to_route;
        let heading = is_free.then(|| heading(&pawn.commands)).flatten();
        heading.and_then(|heading| mount(me, heading, WALKING_INTO, world).ok()).map_or(Start::Pass, Start::Begin)
    }

    fn makes_links(&self, assets: &LadderAssets) -> bool {
        assets.cycle.is_some()
    }

    fn far_landings(&self, me: MoveRef<Self>, world: &World) -> Vec<Vec3> {
        Vec::from_iter(other_end(me, world))
    }

    fn passage(&self, me: MoveRef<Self>, _: &Gap, world: &World) -> Option<Passage> {
        Some(Passage::planned(Self::NAME, other_end(me, world)?))
    }
}

fn find(
    me: MoveRef<LadderClimb>,
    heading: Vec3,
    [past, leeway]: [f32; 2],
    world: &World,
) -> Result<(LadderPath, bool), Refused> {
    me.assets.cycle.as_ref().ok_or_else(|| Refused::new("no_move", "The character has no clip to climb with"))?;
    LadderPath::ahead(me.pawn.body.position, heading, [*world.around.motor.radius + past, leeway], world)
}

fn mount(me: MoveRef<LadderClimb>, heading: Vec3, reach: [f32; 2], world: &World) -> Result<OnLadder, Refused> {
    let ((way, is_at_top), body) = (find(me, heading, reach, world)?, &me.pawn.body);
    if !is_at_top {
        // Clear of ground that rises a little toward the ladder.
        let lift = UP * 0.1;
        check_room(body.position + lift, way.place(body.position.y, world) + lift, world)?;
        return Ok(OnLadder::new(way, body.position.y, None, world));
    } else if body.mode != Mode::Walking {
        return Err(Refused::new("busy", "The character is in the air"));
    }
    let (entry, height) = way.entry(me.assets, body, world)?;
    Ok(OnLadder::new(way, height, Some(entry), world))
}

/// The ladder ahead that takes a jump, being across a gap or overhead, and the height at which the feet meet it.
fn jump_ahead(me: MoveRef<LadderClimb>, world: &World) -> Option<(LadderPath, f32)> {
    let body = &me.pawn.body;
    (me.assets.cycle.is_some() && me.pawn.veto_on("jump").is_none()).then_some(())?;
    let ahead = |rise: f32| {
        LadderPath::ahead(body.position + UP * rise, forward(body.yaw), [LONGEST_JUMP, SENT[1]], world).ok()
    };
    let (way, _) = ahead(0.0).or_else(|| ahead(*world.around.motor.jump_height)).filter(|(_, is_at_top)| !is_at_top)?;
    let (run_up, feet) = RunUp::rehearsed(*body, |height| way.hold(height, world), world)?;
    (run_up.has_jumped && check_room(feet, way.place(feet.y, world), world).is_ok()).then_some((way, feet.y))
}

/// Where a body gets off the ladder ahead, if there is room all the way.
fn other_end(me: MoveRef<LadderClimb>, world: &World) -> Option<Vec3> {
    let (body, motor, solids) = (&me.pawn.body, world.around.motor, world.around.solids);
    solids.has_ladders().then_some(())?;
    let top = |way: LadderPath, height: f32| {
        let [_, highest] = way.range(me.assets, world);
        (way.travel([height, highest], world) >= highest - 1e-3).then_some(())?;
        Some(way.exit(me.assets, (way.place(highest, world), false), body, world).ok()?.run.targets().land)
    };
    if let Some((way, height)) = jump_ahead(me, world) {
        return top(way, height);
    }
    let (way, is_at_top) = find(me, forward(body.yaw), SENT, world).ok()?;
    if !is_at_top {
        mount(me, forward(body.yaw), SENT, world).ok()?;
        return top(way, body.position.y + 0.1);
    }
    let [lowest, _] = way.range(me.assets, world);
    let (_, height) = way.entry(me.assets, body, world).ok()?;
    let foot = way.place(way.travel([height, lowest], world), world) + way.rungs.normal * *motor.radius;
    let ground = solids.ray(foot + UP * *motor.radius, DOWN, *motor.height)?;
    ground.depth.is_none().then_some(ground.point)
}
