//! Finds the way through a place that is too low to stand in, and follows it.

use crate::{
    flood::Flood,
    math::{DOWN, UP, Vec3, flat, flat_direction, forward, left_of, turned, yaw_of},
    sim::{
        character::{Pawn, Refused},
        collision::shapes::{Capsule, Hit},
        motor::{Body, Drive},
        moves::framework::{Gap, Passage, Progress, World},
    },
};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// The longest way through a duct, in metres.
pub(crate) const LONGEST: f32 = 12.0;
/// How far from its mouth a body may start, in metres.
const APPROACH: f32 = 1.5;
/// The ground is felt every so many metres, and at no more than so many places when the way bends.
const CELL: f32 = 0.2;
const MOST_CELLS: usize = 900;
/// Two ways out are one if they are nearer than this, in metres.
const SAME_EXIT: f32 = 1.5;

/// A lowered body that feels its way.
struct Feeler<'a> {
    height: f32,
    world: &'a World<'a>,
}

/// A place that a flood has come to.
#[derive(Clone, Copy)]
struct Cell {
    place: [i32; 2],
    feet: Vec3,
    /// Of its way, in cells.
    length: u16,
    /// Whether its way has been low.
    has_been_in: bool,
}

/// The corners of a way through, the last of which has room to stand.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Duct {
    corners: VecDeque<Vec3>,
    /// Where it has been, unless it has turned back already.
    trail: Option<Vec<Vec3>>,
    /// Whether its last step got nowhere.
    #[serde(default)]
    is_stopped: bool,
}

impl Feeler<'_> {
    /// All of the body that is above a step.
    fn shape(&self, feet: Vec3, height: f32) -> Capsule {
        let motor = self.world.around.motor;
        let mut shape = motor.capsule_of(feet, height);
        shape.ends[0].y = shape.ends[1].y.min(shape.ends[0].y + *motor.step_height);
        shape
    }

    fn can_stand(&self, feet: Vec3) -> bool {
        self.world.around.solids.overlap(self.shape(feet, *self.world.around.motor.height)).is_none()
    }

    /// Whether it gets further than one who stands. Two casts spare the rest at any plain wall.
    fn meets_overhang(&self, feet: Vec3, heading: Vec3) -> bool {
        let ahead = |height| self.world.around.solids.cast(self.shape(feet, height), heading, APPROACH);
        let high = ahead(*self.world.around.motor.height);
        high.is_some_and(|high| ahead(self.height).is_none_or(|low| low.distance > high.distance + CELL))
    }

    /// Where to start and which way to go, to fit a mouth ahead that the body's axis meets but its side would catch on.
    fn lined_up(&self, feet: Vec3, heading: Vec3) -> Option<(Vec3, Vec3)> {
        let (motor, solids) = (self.world.around.motor, self.world.around.solids);
        let (radius, lift) = (*motor.radius, UP * self.height.midpoint(*motor.step_height));
        let lintel = solids.ray(feet + UP * (*motor.height - 0.05), heading, APPROACH + radius)?;
        let inward = -flat_direction(lintel.normal)?;
        let inside = feet + heading * lintel.distance + inward * 0.05 + lift;
        solids.between(feet + lift, inside).is_none().then_some(())?;
        let [left, right] = [1.0, -1.0].map(|side| {
            solids.ray(inside, left_of(inward) * side, 2.0 * radius).map_or(2.0 * radius, |jamb| jamb.distance)
        });
        let start = inside - lift + left_of(inward) * (left - right) / 2.0 - inward * (radius + 0.15);
        let has_way = left + right > 2.0 * radius && self.step(feet, start - feet).is_ok();
        has_way.then_some((start, inward))
    }

    /// Where a level step ends. The error is what was in the way, if it was not for lack of ground.
    fn step(&self, feet: Vec3, offset: Vec3) -> Result<Vec3, Option<Hit>> {
        let (motor, solids) = (self.world.around.motor, self.world.around.solids);
        let (shape, rise) = (self.shape(feet, self.height), (1.2 * offset.norm()).max(*motor.step_height + 0.005));
        solids.cast(shape, offset.normalize(), offset.norm()).map_or(Ok(()), |hit| Err(Some(hit)))?;
        let ground = solids.ray(feet + offset + UP * rise, DOWN, 2.0 * rise).ok_or(None)?;
        (ground.depth.is_none() && motor.can_stand_on(ground.normal)).then_some(ground.point).ok_or(None)
    }

    /// Straight in and straight out. The error says whether it got in at all.
    fn straight(&self, mut feet: Vec3, heading: Vec3) -> Result<Vec3, (bool, Option<Hit>)> {
        let mut is_inside = false;
        for index in 0..(LONGEST / CELL) as u32 {
            feet = self.step(feet, heading * CELL).map_err(|hit| (is_inside, hit))?;
            match (self.can_stand(feet), is_inside) {
                (true, true) => {
                    return Ok(self.step(feet, heading * CELL).ok().filter(|&on| self.can_stand(on)).unwrap_or(feet));
                }
                (true, false) if index as f32 * CELL > APPROACH => break,
                (can_stand, _) => is_inside = !can_stand,
            }
        }
        Err((is_inside, None))
    }

    /// The straight way through, or else those that bend.
    fn ways(&self, start: Vec3, heading: Vec3) -> Vec<Vec<Vec3>> {
        match self.straight(start, heading) {
            Ok(exit) => vec![vec![start, exit]],
            Err((true, _)) => self.flood(start, heading),
            Err((false, _)) => Vec::new(),
        }
    }

    /// Every way out, nearest first, by a flood that keeps to where it is low once it is past the mouth.
    fn flood(&self, start: Vec3, heading: Vec3) -> Vec<Vec<Vec3>> {
        let first = Cell { place: [0, 0], feet: start, length: 1, has_been_in: false };
        let (mut flood, mut ways) = (Flood::new(first, first.place, MOST_CELLS), Vec::<Vec<Vec3>>::new());
        while let Some(Cell { place: [ahead, left], feet, length, has_been_in }) = flood.visit_next() {
            let (can_stand, is_near) = (self.can_stand(feet), flat(feet - start).norm() < APPROACH);
            let is_new = || ways.iter().filter_map(|way| way.last()).all(|exit| (exit - feet).norm() > SAME_EXIT);
            if can_stand && has_been_in && !is_near && is_new() {
                ways.push(flood.way().map(|cell| cell.feet).collect());
            }
            if can_stand && (has_been_in || !is_near) || f32::from(length) * CELL > LONGEST {
                continue;
            }
            for [on, aside] in [[1, 0], [0, 1], [0, -1], [-1, 0]] {
                let (place, offset) =
                    ([ahead + on, left + aside], (heading * on as f32 + left_of(heading) * aside as f32) * CELL);
                if !flood.has(&place)
                    && let Ok(feet) = self.step(feet, offset)
                {
                    flood.add(
                        Cell { place, feet, length: length + 1, has_been_in: has_been_in || !can_stand },
                        place,
                        0.0,
                    );
                }
            }
        }
        ways
    }
}

impl Duct {
    /// The way through what is ahead of a body at some height: to near `end`, or else straight on.
    pub fn find(body: &Body, height: f32, end: Option<Vec3>, world: &World) -> Result<Self, Refused> {
        let (feeler, feet) = (Feeler { height, world }, body.position);
        let heading = end.and_then(|end| flat_direction(end - feet)).unwrap_or(forward(body.yaw));
        let is_there = |exit: Vec3| end.is_none_or(|end| (end - exit).norm() < SAME_EXIT);
        let leads_there = |way: &Vec<Vec3>| way.last().copied().is_some_and(is_there);
        let corners = match feeler.straight(feet, heading) {
            Ok(exit) if is_there(exit) => Some(vec![exit]),
            Err((false, hit)) if end.is_none() => return Err(no_way_in(feet, height, hit, world)),
            _ => feeler.flood(feet, heading).into_iter().find(leads_there),
        };
        let corners = corners.or_else(|| {
            let mut starts = fan(heading).filter_map(|heading| feeler.lined_up(feet, heading));
            starts.find_map(|(start, inward)| feeler.ways(start, inward).into_iter().find(leads_there))
        });
        let no_way_out =
            || Refused::new("no_landing", format!("There is no room to stand up again within {LONGEST:.0} m"));
        Ok(Self { corners: corners.ok_or_else(no_way_out)?.into(), trail: Some(vec![feet]), is_stopped: false })
    }

    /// Where the ways through what is ahead of a body come out.
    pub fn exits(body: &Body, height: f32, world: &World) -> Vec<Vec3> {
        let (feeler, feet, heading) = (Feeler { height, world }, body.position, forward(body.yaw));
        let start =
            if feeler.meets_overhang(feet, heading) { Some((feet, heading)) } else { feeler.lined_up(feet, heading) };
        let ways = start.into_iter().flat_map(|(start, heading)| feeler.ways(start, heading));
        ways.filter_map(|way| way.last().copied()).take(3).collect()
    }

    /// A move's offer to cross a gap at some height. The mouth is ahead of the body, or toward the gap's end.
    pub fn passage(action: &'static str, body: &Body, height: f32, gap: &Gap, world: &World) -> Option<Passage> {
        let (feeler, toward) = (Feeler { height, world }, flat_direction(gap.to - body.position)?);
        let has_mouth = |heading| {
            feeler.meets_overhang(body.position, heading) || feeler.lined_up(body.position, heading).is_some()
        };
        (gap.brink.is_none() && fan(toward).any(has_mouth)).then_some(())?;
        let end = *Self::find(body, height, Some(gap.to), world).ok()?.corners.back()?;
        Some(Passage::planned(action, end))
    }

    /// How it ended, once it has no heading.
    pub fn outcome(&self) -> Progress {
        if self.corners.is_empty() && self.trail.is_some() { Progress::Done } else { Progress::Failed }
    }

    pub fn is_straight(&self) -> bool {
        self.corners.len() == 1
    }

    /// The way to go now, unless it is through or has given up. It turns back if the place that it is bound for has become its
    /// start, and then stops as soon as it can stand. Bound for nowhere, it goes on until it is stopped.
    pub fn heading(&mut self, pawn: &Pawn, world: &World) -> Option<Vec3> {
        let (body, end) = (&pawn.body, pawn.commands.bound_for);
        let near =
            |corner: &Vec3, left: usize| flat(corner - body.position).norm() < if left > 1 { 1.5 * CELL } else { 0.1 };
        while self.corners.front().is_some_and(|corner| near(corner, self.corners.len())) {
            let passed = self.corners.pop_front();
            self.trail.iter_mut().for_each(|trail| trail.extend(passed));
        }
        let exit = *self.corners.back()?;
        let is_home = |trail: &mut Vec<Vec3>| {
            end.zip(trail.first()).is_some_and(|(end, home)| (end - home).norm() < (end - exit).norm())
        };
        if let Some(trail) = self.trail.take_if(is_home) {
            self.corners = trail.into_iter().rev().collect();
        }
        let has_left = self.trail.as_ref().is_none_or(|trail| self.is_off_its_line(trail, body.position));
        let is_over = has_left && !body.is_kept_low(world.around) || self.is_stopped && end.is_none();
        flat_direction(self.corners.front()? - body.position).filter(|_| !is_over)
    }

    /// Whether something has carried it off the way between two corners.
    fn is_off_its_line(&self, trail: &[Vec3], feet: Vec3) -> bool {
        const LONGEST_DETOUR: f32 = 1.0;
        let detour = |(from, to): (&Vec3, &Vec3)| (feet - from).norm() + (to - feet).norm() - (to - from).norm();
        trail.last().zip(self.corners.front()).is_some_and(|leg| detour(leg) > LONGEST_DETOUR)
    }

    /// Moves a body for one step.
    pub fn go(&mut self, body: &mut Body, velocity: Vec3, world: &World, dt: f32) {
        body.step(world.around, Drive::new(velocity, flat_direction(velocity).map(yaw_of)), dt);
        self.is_stopped = body.velocity.norm() < 0.01;
    }
}

/// The directions in which a mouth is looked for.
fn fan(heading: Vec3) -> impl Iterator<Item = Vec3> {
    [0.0, 0.7, -0.7, 1.4, -1.4].into_iter().map(move |turn| turned(turn) * heading)
}

fn no_way_in(feet: Vec3, height: f32, hit: Option<Hit>, world: &World) -> Refused {
    let Some(hit) = hit else {
        return Refused::new("no_obstacle", format!("There is nothing to pass under within {APPROACH:.2} m"));
    };
    let under = flat(hit.point) - flat(hit.normal) * 0.05 + UP * (feet.y + 0.05);
    let room = world
        .around
        .solids
        .ray(under, UP, height)
        .filter(|roof| roof.depth.is_none())
        .map_or(0.0, |roof| roof.point.y - feet.y);
    Refused::by(
        world.name_of(&hit),
        "no_headroom",
        format_args!("leaves {room:.2} m below it; the body needs {height:.2} m"),
    )
}
