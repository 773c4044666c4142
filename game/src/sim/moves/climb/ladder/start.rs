//! Decides when a body gets on a ladder, and where that makes links.

use super::{LadderClimb, run::OnLadder, settings::LadderAssets, way::LadderPath};
use crate::{
    math::{DOWN, UP, Vec3, flat_direction, forward},
    sim::{
        character::Refused,
        collision::shapes::Capsule,
        motor::Mode,
        moves::{
            climb::{OCCUPIED, RunUp, check_room, heading},
            framework::{Cue, Gap, LinkRules, Loader, Move, MoveMut, MoveRef, Passage, Passive, Start, World},
        },
    },
};

/// How far past its capsule a ladder may be, and how far to the side: for one who walks into it, and one who is sent.
const WALKING_INTO: [f32; 2] = [0.12, 0.1];
const SENT: [f32; 2] = [1.0, 0.35];
/// How far a ladder may be that one who is on a route jumps to, in metres.
const LONGEST_JUMP: f32 = 5.0;
/// One who climbs down from a hatch's rim, or over a parapet, gets to a place up to this many metres further on.
const CLIMBING_OUT: f32 = 1.3;
/// A ladder that it does not face is taken only if that leads within this many metres of where it is bound.
const SAME_LANDING: f32 = 1.3;

impl Move for LadderClimb {
    const NAME: &'static str = "ladder";
    const LINK_REACH: f32 = 6.0;
    type Assets = LadderAssets;
    /// Whether it has left a ladder, and has not since landed and stopped pushing at one.
    type State = bool;
    type Action = OnLadder;

    fn is_enabled(&self) -> bool {
        *self.enabled
    }

    fn load(&self, loader: &mut Loader) -> LadderAssets {
        LadderAssets::read(self, loader)
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<OnLadder> {
        let pawn = me.pawn;
        if cue.asks_for::<Self>() {
            let route = pawn.commands.bound_for.and_then(|end| way_to(me, end, world));
            let heading = route.map_or(forward(pawn.body.yaw), |(heading, _)| heading);
            return Start::or_refuse(match pawn.commands.bound_for {
                _ if pawn.is_busy() => Err(Refused::new("busy", "The character is in another move")),
                Some(_) => jump_or_mount(me, heading, world),
                None => mount(me, heading, SENT, world),
            });
        }
        cue.press.is_none().then(|| walk_into(me, world)?.ok()).flatten().map_or(Start::Pass, Start::Begin)
    }

    fn makes_links(&self, assets: &LadderAssets) -> bool {
        assets.cycle.is_some()
    }

    fn link_rules(&self) -> LinkRules {
        LinkRules::in_file()
    }

    fn far_landings(&self, me: MoveRef<Self>, world: &World) -> Vec<Vec3> {
        other_ends(me, forward(me.pawn.body.yaw), world)
    }

    fn passage(&self, me: MoveRef<Self>, gap: &Gap, world: &World) -> Option<Passage> {
        way_to(me, gap.to, world).map(|(_, end)| Passage::planned(Self::NAME, end))
    }

    fn passive(&self) -> Option<&dyn Passive<Self>> {
        Some(self)
    }
}

impl Passive<Self> for LadderClimb {
    /// One who walks to a ladder that is taken waits there, and does not walk off the top.
    fn amend(&self, me: MoveMut<Self>, world: &World, _: f32) {
        let (body, reach) = (&me.pawn.body, [*world.around.motor.radius + WALKING_INTO[0], WALKING_INTO[1]]);
        let is_a_foot = |heading| matches!(LadderPath::ahead(body.position, heading, reach, world), Ok((_, false)));
        *me.state = *me.state && (body.mode != Mode::Walking || heading(&me.pawn.commands).is_some_and(is_a_foot));
        let own = MoveRef { script: me.script, assets: me.assets, state: me.state, pawn: me.pawn };
        let is_taken = || matches!(walk_into(own, world), Some(Err(refused)) if refused.reason == OCCUPIED);
        if !world.around.neighbours.is_empty() && own.pawn.body.is_standing() && !own.pawn.is_busy() && is_taken() {
            me.pawn.commands.slowed_to = Some(Vec3::zeros());
            me.pawn.commands.velocity = Vec3::zeros();
        }
    }
}

/// What comes of the way that it is held, if it is free to take a ladder.
fn walk_into(me: MoveRef<LadderClimb>, world: &World) -> Option<Result<OnLadder, Refused>> {
    (!me.pawn.commands.keeps_to_route && !*me.state && world.around.solids.has_ladders()).then_some(())?;
    Some(mount(me, heading(&me.pawn.commands)?, WALKING_INTO, world))
}

fn mount(
    me: MoveRef<LadderClimb>,
    heading: Vec3,
    [past, leeway]: [f32; 2],
    world: &World,
) -> Result<OnLadder, Refused> {
    me.assets.cycle.as_ref().ok_or_else(|| Refused::new("no_move", "The character has no clip to climb with"))?;
    let (body, motor) = (&me.pawn.body, world.around.motor);
    let (feet, reach) = (body.position, *motor.radius + past);
    let climb_down = |way: LadderPath| {
        (body.mode == Mode::Walking)
            .then_some(())
            .ok_or_else(|| Refused::new("busy", "The character is in the air"))?;
        let (entry, height) = way.entry(me.assets, body, world)?;
        Ok(OnLadder::entered(way, height, entry, heading, world))
    };
    let ahead = LadderPath::ahead(feet, heading, [reach, leeway], world).and_then(|(way, is_at_top)| {
        if is_at_top {
            return climb_down(way);
        }
        // Clear of ground that rises a little toward the ladder.
        let lift = UP * 0.1;
        check_room(feet + lift, way.place(feet.y, world) + lift, world)?;
        Ok(OnLadder::new(way, feet.y, world))
    });
    let is_final =
        |attempt: &Result<OnLadder, Refused>| attempt.as_ref().err().is_none_or(|refused| refused.reason == OCCUPIED);
    if is_final(&ahead) || body.mode != Mode::Walking || !ground_ends(feet, heading, reach, world) {
        return ahead;
    }
    let faces = LadderPath::below(feet, heading, [reach + CLIMBING_OUT, leeway + *motor.radius], world);
    faces.map(climb_down).find(is_final).unwrap_or(ahead)
}

/// Whether there is a wall or a brink within `reach` of a body's axis.
fn ground_ends(feet: Vec3, heading: Vec3, reach: f32, world: &World) -> bool {
    let (solids, motor) = (world.around.solids.without_ladders(), world.around.motor);
    let (knee, depth) = (feet + UP * (*motor.step_height + 0.05), 2.0 * *motor.step_height + 0.1);
    let is_a_brink =
        |share: f32| solids.ray(knee + heading * share * (reach - *motor.radius / 2.0), DOWN, depth).is_none();
    solids.ray(knee, heading, reach).is_some() || is_a_brink(1.0) || is_a_brink(0.6)
}

/// The ladder ahead that takes a jump, being across a gap or overhead, and the height at which the feet meet it.
fn jump_ahead(me: MoveRef<LadderClimb>, heading: Vec3, world: &World) -> Option<(LadderPath, f32)> {
    let body = &me.pawn.body;
    (me.assets.cycle.is_some() && me.pawn.veto_on("jump").is_none()).then_some(())?;
    let ahead = |rise: f32| LadderPath::ahead(body.position + UP * rise, heading, [LONGEST_JUMP, SENT[1]], world).ok();
    let (way, _) = ahead(0.0).or_else(|| ahead(*world.around.motor.jump_height)).filter(|(_, is_at_top)| !is_at_top)?;
    let (run_up, feet) = RunUp::rehearsed(*body, |height| way.hold(height, world), world)?;
    (run_up.has_jumped && check_room(feet, way.place(feet.y, world), world).is_ok()).then_some((way, feet.y))
}

fn jump_or_mount(me: MoveRef<LadderClimb>, heading: Vec3, world: &World) -> Result<OnLadder, Refused> {
    let jump = jump_ahead(me, heading, world).map(|(way, height)| OnLadder::jumped_to(way, height, world));
    jump.map_or_else(|| mount(me, heading, SENT, world), Ok)
}

/// Where a body can get off the ladder that is in some direction.
fn other_ends(me: MoveRef<LadderClimb>, heading: Vec3, world: &World) -> Vec<Vec3> {
    let outset = world.around.solids.has_ladders().then(|| jump_or_mount(me, heading, world).ok()).flatten();
    outset.map(|own| own.way.landings(own.feet_height() + 0.1, me.assets, &me.pawn.body, world)).unwrap_or_default()
}

/// The direction of the ladder that leads nearest to a place, and where that is.
fn way_to(me: MoveRef<LadderClimb>, end: Vec3, world: &World) -> Option<(Vec3, Vec3)> {
    let (world, feet) = (&World { around: world.around.alone(), ..*world }, me.pawn.body.position);
    world.around.solids.has_ladders().then_some(())?;
    let by = |heading: Vec3| {
        let ends = other_ends(me, heading, world).into_iter();
        Some((heading, ends.min_by(|a, b| (a - end).norm().total_cmp(&(b - end).norm()))?))
    };
    let is_there = |(_, own): &(Vec3, Vec3)| (own - end).norm() < SAME_LANDING;
    let aside = || {
        let reach = *world.around.motor.radius + SENT[0] + CLIMBING_OUT / 2.0;
        let ladder = world.around.solids.ladders().overlap(Capsule::sphere(feet, reach))?;
        let rungs = world.around.solids.ladder(ladder.collider, ladder.point)?;
        by(flat_direction(rungs.middle(feet.y) - feet)?).filter(is_there)
    };
    let ahead = by(forward(me.pawn.body.yaw));
    ahead.filter(is_there).or_else(aside).or(ahead)
}
