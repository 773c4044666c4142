//! Decides when a hang begins, and where it makes links.

use super::{
    Hang,
    ledge::Ledge,
    run::{Hanging, way_up},
    settings::HangAssets,
};
use crate::{
    action::{
        Cue, Gap, Loader, Move, MoveMut, MoveRef, Passage, Start, World,
        climb::{
            Catch,
            grip::{Grip, check_room, heading},
        },
    },
    character::{Mode, Refused},
    math::{DOWN, UP, Vec3, forward},
};

/// How far ahead an edge is when one who crouches turns to it, and how far it may be for one who is told to.
const AT_THE_EDGE: f32 = 0.2;
const NEAR_THE_EDGE: f32 = 1.2;
/// Until it lands, it does not catch again what is within this many metres of the height that it let go of.
const SAME_LEDGE: f32 = 0.4;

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
                    from_above(me, heading, NEAR_THE_EDGE, world).map(|(own, _)| own)
                }
                heading => from_the_air(me, heading, world),
            });
        }
        let attempt = match Catch::reaches_for(pawn) {
            _ if cue.press.is_some() => None,
            Some(heading) => me.assets.catch.as_ref().and_then(|_| from_the_air(me, heading, world).ok()),
            None => heading(&pawn.commands)
                .filter(|_| pawn.commands.crouch && body.is_standing())
                .and_then(|heading| Some(from_above(me, heading, AT_THE_EDGE, world).ok()?.0)),
        };
        attempt.map_or(Start::Pass, Start::Begin)
    }

    fn makes_links(&self, assets: &HangAssets) -> bool {
        assets.clips.is_some()
    }

    /// The top of a wall that is too high for the usual search, or the foot of such a drop.
    fn far_landings(&self, me: MoveRef<Self>, world: &World) -> Vec<Vec3> {
        let (motor, feet, ahead) = (world.around.motor, me.pawn.body.position, forward(me.pawn.body.yaw));
        let heights = [*self.max_height, *self.max_height + *motor.jump_height];
        let up = Ledge::ahead(feet, ahead, NEAR_THE_EDGE, heights, world).ok();
        let up = up.map(|ledge| ledge.edge - ledge.normal * *motor.radius);
        let down = || self.foot_of(&Ledge::below(feet, ahead, NEAR_THE_EDGE, *self.min_drop, world).ok()?, world);
        Vec::from_iter(up.or_else(down))
    }

    fn passage(&self, me: MoveRef<Self>, gap: &Gap, world: &World) -> Option<Passage> {
        if gap.from.y - gap.to.y > *self.min_drop && gap.width < 0.5 {
            let (_, ledge) = from_above(me, forward(me.pawn.body.yaw), NEAR_THE_EDGE, world).ok()?;
            return Some(Passage::planned(Self::NAME, self.foot_of(&ledge, world)?));
        }
        let is_a_leap = gap.width > 0.3 || gap.to.y > gap.from.y + *world.around.motor.jump_height;
        let catch = me.assets.catch.as_ref().filter(|_| is_a_leap && me.pawn.veto_on("jump").is_none())?;
        catch.leap(Self::NAME, gap, *self.max_height, world)
    }
}

impl Hang {
    /// Where one who lets go of a ledge comes down, if nothing is in the way.
    fn foot_of(&self, ledge: &Ledge, world: &World) -> Option<Vec3> {
        let (motor, solids) = (world.around.motor, world.around.solids);
        let from = ledge.place(*motor.height, world) + ledge.normal * *motor.radius;
        let ground = solids.cast(motor.capsule(from), DOWN, *self.deepest_drop - *motor.height)?;
        let feet = from + DOWN * ground.distance + UP * 0.01;
        (ground.depth.is_none() && motor.can_stand_on(ground.normal)).then_some(feet)
    }
}

fn depth(me: MoveRef<Hang>) -> Result<f32, Refused> {
    let depth = me.assets.clips.as_ref().map(|clips| clips.depth);
    depth.ok_or_else(|| Refused::new("no_move", "The character has no clips to hang with"))
}

fn from_the_air(me: MoveRef<Hang>, heading: Vec3, world: &World) -> Result<Hanging, Refused> {
    let catch = me.assets.catch.as_ref().filter(|_| me.pawn.veto_on(Catch::NAME).is_none());
    let catch = catch.ok_or_else(|| Refused::new("forbidden", "The character may not catch a ledge"))?;
    let feet = me.pawn.body.position;
    let ahead = |from| Ledge::ahead(from, heading, *catch.reach, [*catch.max_height, *me.script.max_height], world);
    // One who has just gone under an overhang still reaches back to its edge.
    let ledge = ahead(feet).or_else(|refused| match refused.reason {
        "no_headroom" => ahead(feet - heading * *catch.reach).map_err(|_| refused),
        _ => Err(refused),
    })?;
    if me.state.is_some_and(|height| (height - ledge.edge.y).abs() < SAME_LEDGE) {
        return Err(Refused::new("busy", "The character has just let go of that ledge"));
    }
    let place = ledge.place(depth(me)?, world);
    check_room(feet, place, world)?;
    Ok(Hanging::new(ledge, Ok(Grip::new(me.pawn, place)), world))
}

fn from_above(me: MoveRef<Hang>, heading: Vec3, reach: f32, world: &World) -> Result<(Hanging, Ledge), Refused> {
    let body = &me.pawn.body;
    let ledge = Ledge::below(body.position, heading, reach, *me.script.min_drop, world)?;
    let place = ledge.place(depth(me)?, world);
    check_room(place, place, world)?;
    let way_down = way_up(me.assets, &ledge, place, body, world)?.backward(body);
    let way_down = way_down.ok_or_else(|| Refused::new("no_move", "No mantle in Hang > Moves suits the edge"))?;
    Ok((Hanging::new(ledge, Err(way_down), world), ledge))
}
