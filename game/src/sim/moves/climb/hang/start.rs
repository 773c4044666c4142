//! Decides when a hang begins, and where it makes links.

use super::{
    Hang,
    ledge::{Ledge, way_up},
    run::Hanging,
    settings::HangAssets,
    shimmy::leads_along,
    traverse::Traverse,
};
use crate::{
    math::{DOWN, UP, Vec3, flat, flat_direction, forward, left_of},
    sim::{
        character::Refused,
        motor::Mode,
        moves::{
            climb::{Catch, Grip, RunUp, check_room, heading},
            framework::{Cue, Gap, Loader, Move, MoveMut, MoveRef, Passage, Start, World},
        },
    },
};

/// How far ahead an edge is when one who crouches turns to it, and how far it may be for one who is told to.
const AT_THE_EDGE: f32 = 0.2;
const NEAR_THE_EDGE: f32 = 1.2;
/// Until it lands, it does not catch again what is within this many metres of the height that it let go of.
const SAME_LEDGE: f32 = 0.4;
/// A way along a ledge leads to a place if it ends within this many metres of it.
const SAME_LANDING: f32 = 1.3;

impl Move for Hang {
    const NAME: &'static str = "hang";
    const STARTS_IN_THE_AIR: bool = true;
    const LINK_REACH: f32 = 2.0;
    type Assets = HangAssets;
    /// The height of the ledge that it has let go of.
    type State = Option<f32>;
    type Action = Hanging;

    fn is_enabled(&self) -> bool {
        *self.enabled
    }

    fn load(&self, loader: &mut Loader) -> HangAssets {
        HangAssets::read(self, loader).unwrap_or_default()
    }

    fn update(&self, me: MoveMut<Self>, _: f32) {
        me.state.take_if(|_| me.pawn.body.mode == Mode::Walking);
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<Hanging> {
        let (pawn, body) = (me.pawn, &me.pawn.body);
        if cue.asks_for::<Self>() {
            return Start::or_refuse(match heading(&pawn.commands).unwrap_or(forward(body.yaw)) {
                _ if pawn.is_busy() => Err(Refused::new("busy", "The character is in another move")),
                heading if body.mode == Mode::Walking => {
                    match pawn.commands.bound_for.and_then(|end| sent_along(me, end, world)) {
                        Some((own, _)) => Ok(own),
                        None => from_above(me, heading, NEAR_THE_EDGE, world).map(|(own, _)| own),
                    }
                }
                heading => from_the_air(me, heading, world).map(|(own, _)| own),
            });
        }
        let attempt = match Catch::reaches_for(pawn) {
            _ if cue.press.is_some() => None,
            Some(heading) => me.assets.catch.as_ref().and_then(|catch| {
                let mut holds = catch
                    .ways_to_reach(body, heading, world)
                    .filter_map(|heading| from_the_air(me, heading, world).ok());
                holds.find(|(_, ledge)| is_worth_catching(me, ledge, world)).map(|(own, _)| own)
            }),
            None => heading(&pawn.commands)
                .filter(|_| pawn.commands.crouch && body.is_standing())
                .and_then(|heading| Some(from_above(me, heading, AT_THE_EDGE, world).ok()?.0)),
        };
        attempt.map_or(Start::Pass, Start::Begin)
    }

    fn makes_links(&self, assets: &HangAssets) -> bool {
        assets.clips.is_some()
    }

    /// The top of a wall that is too high for the usual search, or the foot of such a drop; and where its ledge leads.
    fn far_landings(&self, me: MoveRef<Self>, world: &World) -> Vec<Vec3> {
        let (motor, feet, ahead) = (world.around.motor, me.pawn.body.position, forward(me.pawn.body.yaw));
        let heights = [*self.max_height, *self.max_height + *motor.jump_height];
        let up = Ledge::ahead(feet, ahead, NEAR_THE_EDGE, heights, world).ok();
        let up = up.map(|ledge| ledge.edge - ledge.normal * *motor.radius);
        let down = || self.foot_of(&Ledge::below(feet, ahead, NEAR_THE_EDGE, *self.min_drop, world).ok()?, world);
        let along =
            hold_ahead(me, ahead, world).into_iter().flat_map(|(hold, depth)| Traverse::all(me, hold, depth, world));
        Vec::from_iter(up.or_else(down).into_iter().chain(along.map(|traverse| traverse.landing)))
    }

    fn passage(&self, me: MoveRef<Self>, gap: &Gap, world: &World) -> Option<Passage> {
        if gap.from.y - gap.to.y > *self.min_drop && gap.width < 0.5 {
            let (_, ledge) = from_above(me, forward(me.pawn.body.yaw), NEAR_THE_EDGE, world).ok()?;
            return Some(Passage::planned(Self::NAME, self.foot_of(&ledge, world)?));
        }
        let is_a_leap = gap.width > 0.3 || gap.to.y > gap.from.y + *world.around.motor.jump_height;
        let catch = me.assets.catch.as_ref().filter(|_| is_a_leap && me.pawn.veto_on("jump").is_none());
        let along = || Some(Passage::planned(Self::NAME, sent_along(me, gap.to, world)?.1));
        let leap = || catch?.leap(Self::NAME, gap, *self.max_height, world);
        // A leap is quicker, but one that is very long, or that brushes a wall, may fail its rehearsal.
        let (motor, way) = (world.around.motor, flat(gap.to - gap.from));
        let body = motor.capsule(gap.from + UP * *motor.jump_height);
        let is_doubtful = catch.is_none_or(|catch| gap.width > 0.75 * *catch.longest_leap)
            || flat_direction(way).is_some_and(|heading| world.around.solids.cast(body, heading, way.norm()).is_some());
        if is_doubtful { along().or_else(leap) } else { leap().or_else(along) }
    }
}

impl Hang {
    /// Where one who lets go of a ledge comes down, if nothing is in the way.
    pub(super) fn foot_of(&self, ledge: &Ledge, world: &World) -> Option<Vec3> {
        let (motor, solids) = (world.around.motor, world.around.solids);
        let from =
            ledge.with_clearance(*motor.height, world).place(*motor.height, world) + ledge.normal * *motor.radius;
        let ground = solids.cast(motor.capsule(from), DOWN, *self.deepest_drop - *motor.height)?;
        let feet = from + DOWN * ground.distance + UP * 0.01;
        (ground.depth.is_none() && motor.can_stand_on(ground.normal)).then_some(feet)
    }
}

fn depth(me: MoveRef<Hang>) -> Result<f32, Refused> {
    let depth = me.assets.clips.as_ref().map(|clips| clips.depth);
    depth.ok_or_else(|| Refused::new("no_move", "The character has no clips to hang with"))
}

/// The ledge that one who stands would climb down to or jump up to, and how far below it the feet would hang.
fn hold_ahead(me: MoveRef<Hang>, heading: Vec3, world: &World) -> Option<(Ledge, f32)> {
    let (feet, depth) = (me.pawn.body.position, depth(me).ok()?);
    let may_jump =
        me.assets.catch.is_some() && ["jump", Catch::NAME].iter().all(|name| me.pawn.veto_on(name).is_none());
    let heights = [depth + 0.05, *me.script.max_height + *world.around.motor.jump_height];
    let above = || may_jump.then(|| Ledge::ahead(feet, heading, NEAR_THE_EDGE, heights, world).ok())?;
    let hold = Ledge::below(feet, heading, NEAR_THE_EDGE, *me.script.min_drop, world).ok().or_else(above)?;
    Some((hold.with_clearance(depth, world), depth))
}

/// The hang that goes along a ledge on any side of the body to about a place, and where it ends.
fn sent_along(me: MoveRef<Hang>, end: Vec3, world: &World) -> Option<(Hanging, Vec3)> {
    let (body, toward) = (&me.pawn.body, flat_direction(end - me.pawn.body.position)?);
    [left_of(toward), -left_of(toward), toward, -toward].into_iter().find_map(|heading| {
        let (hold, depth) = hold_ahead(me, heading, world)?;
        let traverse = Traverse::all(me, hold, depth, world).find(|own| (own.landing - end).norm() < SAME_LANDING)?;
        let own = if hold.edge.y > body.position.y + depth {
            let place = hold.place(depth, world);
            let (_, feet) = RunUp::rehearsed(*body, |_| hold.place(*me.script.max_height, world), world)?;
            check_room(feet, place, world).ok()?;
            Hanging::new(hold, Ok(Grip::new(me.pawn, place)), world)
        } else {
            from_above(me, heading, NEAR_THE_EDGE, world).ok()?.0
        };
        Some((own.along(traverse), traverse.landing))
    })
}

fn from_the_air(me: MoveRef<Hang>, heading: Vec3, world: &World) -> Result<(Hanging, Ledge), Refused> {
    let catch = me.assets.catch.as_ref().filter(|_| me.pawn.veto_on(Catch::NAME).is_none());
    let catch = catch.ok_or_else(|| Refused::new("forbidden", "The character may not catch a ledge"))?;
    let feet = me.pawn.body.position;
    let heights = [*catch.max_height, *me.script.max_height];
    let ahead = |back: f32| Ledge::ahead(feet - heading * back, heading, *catch.reach + back, heights, world);
    // One who has just gone under an overhang still reaches back to its edge.
    let ledge = ahead(0.0).or_else(|refused| match refused.reason {
        "no_headroom" => ahead(*catch.reach).map_err(|_| refused),
        _ => Err(refused),
    })?;
    if me.state.is_some_and(|height| (height - ledge.edge.y).abs() < SAME_LEDGE) {
        return Err(Refused::new("busy", "The character has just let go of that ledge"));
    }
    let ledge = ledge.with_clearance(depth(me)?, world);
    let place = ledge.place(depth(me)?, world);
    check_room(feet, place, world)?;
    Ok((Hanging::new(ledge, Ok(Grip::new(me.pawn, place)), world), ledge))
}

/// A hold is caught unasked only if it leads up, or else along with nothing higher for the jump to reach.
fn is_worth_catching(me: MoveRef<Hang>, ledge: &Ledge, world: &World) -> bool {
    let (body, Ok(depth)) = (&me.pawn.body, depth(me)) else { return false };
    let has_a_higher = || {
        let to_rise = body.velocity.y.max(0.0).powi(2) / (2.0 * *world.around.motor.gravity);
        let heights = [ledge.edge.y - body.position.y + SAME_LEDGE / 2.0, *me.script.max_height + to_rise];
        heights[0] < heights[1] && Ledge::ahead(body.position, -ledge.normal, NEAR_THE_EDGE, heights, world).is_ok()
    };
    me.assets.climbs.is_none()
        || way_up(me.assets, ledge, (ledge.place(depth, world), None), body, world).is_ok()
        || *me.script.shimmy_speed > 0.0 && leads_along(*ledge, depth, world) && !has_a_higher()
}

fn from_above(me: MoveRef<Hang>, heading: Vec3, reach: f32, world: &World) -> Result<(Hanging, Ledge), Refused> {
    let body = &me.pawn.body;
    let ledge =
        Ledge::below(body.position, heading, reach, *me.script.min_drop, world)?.with_clearance(depth(me)?, world);
    let place = ledge.place(depth(me)?, world);
    check_room(place, place, world)?;
    let way_down = way_up(me.assets, &ledge, (place, Some(body.position.y)), body, world)?.backward(body);
    let way_down = way_down.ok_or_else(|| Refused::new("no_move", "No mantle in Hang > Moves suits the edge"))?;
    Ok((Hanging::new(ledge, Err(way_down), world), ledge))
}
