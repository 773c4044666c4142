//! Finds links. It looks across each border for other ground, and asks the moves whether they get there.

use super::{AgentProfile, DROP, Link, LinkLimits, PUSH, can_walk_on, crossing::rehearse};
use crate::{
    math::{DOWN, UP, Vec3, flat, flat_direction, left_of, turn_between, turned, yaw_of},
    sim::{
        character::Pawn,
        collision::{Blocked, LooseBody, Solids},
        motor::Body,
        moves::framework::{Gap, Launch, Moves, Passage, World},
        navigation::{
            bake::{Change, Effort, Size, rounded},
            mesh::{Face, Spot, Surface},
            path::Search,
        },
    },
};
use fyrox::core::parking_lot::Mutex;

/// Between the usual places for links, the border is tried this often, in radii, for windows and narrow piers.
const FINEST: f32 = 1.3;
/// Round a corner, a direction is tried every so many radians.
const FAN: f32 = 0.4;
/// How far in from the border a link starts and ends where there is room, in metres.
const INSET: f32 = 0.25;
/// How far in a leap starts, if it needs a run-up.
const RUN_UP: f32 = 2.0;
/// A link must save at least this much walking, in metres.
const WORTHWHILE: f32 = 3.0;

#[derive(Clone, Copy)]
pub(crate) struct LinkGenerator<'a> {
    pub surface: &'a Surface,
    pub solids: Solids<'a>,
    pub size: Size,
    pub limits: LinkLimits,
    /// None if everything is to be looked at.
    pub changes: Option<&'a [Change]>,
    pub effort: &'a Effort,
}

/// A point of a border, and the way out.
#[derive(Clone, Copy)]
struct Outlook {
    border: Spot,
    outward: Vec3,
    /// Those of a higher rank only fill in what the lower ones leave.
    rank: u8,
}

impl LinkGenerator<'_> {
    /// A tile's links. It keeps those that no change can bear on.
    pub fn links(&self, slot: u32, profile: &Mutex<AgentProfile>) -> Vec<Link> {
        let old = &self.surface.linked_tiles[slot as usize].tile.links;
        let (lost, mut links): (Vec<Link>, _) = old.iter().partition(|link| self.is_stale(link.start, link.end));
        let profile = profile.lock().clone();
        let far_reach = profile.moves.link_reach();
        profile.alone(self.solids, |pawn, world| {
            for outlook in self.outlooks(slot) {
                let (border, span) = (outlook.border.point, self.limits.span(&self.size));
                let has_lost = lost.iter().any(|link| {
                    let is_near = |end: Vec3, more: f32| (end - border).norm() < self.limits.spacing + INSET + more;
                    is_near(link.start, 0.0)
                        || far_reach > 0.0 && (is_near(link.start, RUN_UP) || is_near(link.end, 0.0))
                });
                let is_stale = |from: Vec3, to: Vec3| has_lost || self.is_stale(from, to);
                let looks_near = is_stale(border, border + outlook.outward * span);
                if !looks_near && far_reach == 0.0 {
                    continue;
                }
                self.effort.add(1, Effort::OUTLOOK);
                let (from, moves) = (self.inland(outlook.border, -outlook.outward, INSET), &profile.moves);
                let mut landings = if looks_near { self.landings(&outlook) } else { Vec::new() };
                if far_reach > 0.0 && is_stale(border, border + outlook.outward * far_reach) {
                    self.add_far_landings(&outlook, from, moves, pawn, world, &mut landings);
                }
                for landing in landings {
                    let to = self.inland(landing, outlook.outward, INSET);
                    if is_stale(from.point, to.point) {
                        self.look(&outlook, [from, to], moves, pawn, world, &mut links);
                        if far_reach > 0.0 && self.is_overhung(&outlook, to) {
                            let back = Outlook { outward: -outlook.outward, ..outlook };
                            self.look(&back, [to, from], moves, pawn, world, &mut links);
                        }
                    }
                }
            }
        });
        links
    }

    /// Whether a change touches a crossing between two points, or a walk short enough to make it needless.
    fn is_stale(&self, from: Vec3, to: Vec3) -> bool {
        let longest = flat(to - from).norm() + WORTHWHILE + 2.0 * self.size.radius;
        let is_near = |[low, high]: &Change| {
            [from, to].iter().map(|end| flat(end.sup(low).inf(high) - end).norm()).sum::<f32>() < longest
        };
        self.changes.is_none_or(|changes| changes.iter().any(is_near))
    }

    fn outlooks(&self, linked_tile: u32) -> Vec<Outlook> {
        let borders: Vec<_> =
            self.surface.linked_tiles[linked_tile as usize].edges().filter(|(.., is_border)| *is_border).collect();
        let mut outlooks = Vec::new();
        for &([from, to], triangle, _) in &borders {
            let Some(along) = flat_direction(to - from) else { continue };
            let (length, outward) = (flat(to - from).norm(), -left_of(along));
            let mut add = |share: f32, outward: Vec3, rank: u8| {
                outlooks.push(Outlook {
                    border: Spot { point: from.lerp(&to, share), face: Face { linked_tile, triangle } },
                    outward,
                    rank,
                });
            };
            let usual = (length / self.limits.spacing).round().max(1.0);
            let finer = (length / usual / (FINEST * self.size.radius) / 2.0).floor() * 2.0 + 1.0;
            for index in 0..(usual * finer) as u32 {
                let is_usual = index % finer as u32 == finer as u32 / 2 && length > self.size.radius;
                add((index as f32 + 0.5) / (usual * finer), outward, u8::from(!is_usual));
            }
            let next = borders.iter().find(|([start, _], ..)| (start - to).norm() < 0.02);
            let bend = next.map_or(0.0, |([start, end], ..)| turn_between(yaw_of(along), yaw_of(end - start)));
            let count = (bend / FAN).round();
            (1..count as i32).for_each(|index| add(1.0, turned(bend * index as f32 / count) * outward, 2));
        }
        outlooks.sort_by_key(|outlook| outlook.rank);
        outlooks
    }

    fn look(
        &self,
        outlook: &Outlook,
        [from, to]: [Spot; 2],
        moves: &Moves,
        pawn: &mut Pawn,
        world: &World,
        links: &mut Vec<Link>,
    ) {
        let run_up = (moves.link_reach() > 0.0).then(|| self.inland(from, -outlook.outward, RUN_UP));
        let is_served = |from: Spot| links.iter().any(|link| self.serves(link, from, to, outlook.rank));
        if is_served(from) || run_up.is_some_and(is_served) || !self.is_worthwhile(from, to) {
            return;
        }
        let Some((start, end)) = self.ground(from.point).zip(self.ground(to.point)) else { return };
        self.effort.add(1, Effort::GAP);
        let gap = Gap::between(world.around, start, end);
        let is_drop = gap.brink.is_some() && start.y - end.y > self.size.step && gap.width < 0.1;
        let is_in_limits = gap.width <= self.limits.max_gap + 0.02 && start.y - end.y <= self.limits.max_drop + 0.02;
        pawn.body = self.standing(start, outlook, world);
        let mut offers: Vec<_> = match is_drop && is_in_limits {
            true => vec![(None, Passage::fall(DROP, &gap))],
            false => moves.passages(pawn, &gap, world).map(|(index, passage)| (Some(index), passage)).collect(),
        };
        // A ledge gets its jump beside its mantle, for those who cannot mantle. A fence that is vaulted does not.
        let is_vaulted =
            |passage: &Passage| passage.launch == Launch::Planned && passage.end.y - start.y < self.size.step;
        let skips_runs =
            !is_in_limits || offers.iter().any(|(_, passage)| is_vaulted(passage)) && end.y - start.y < self.size.step;
        let is_leap = |passage: &Passage| matches!(passage.launch, Launch::Leap(_));
        offers.retain(|(_, passage)| passage.launch == Launch::Planned || is_leap(passage) || !skips_runs);
        offers.sort_by_key(|(_, passage)| is_leap(passage));
        // A leap is rehearsed with every move, whichever has offered it.
        offers.dedup_by(|(_, one), (_, other)| is_leap(one) && one.launch == other.launch);
        let known = links.len();
        let mut is_crossed = false;
        for (index, passage) in offers {
            let by = index.map_or(DROP, |index| moves.slots[index].name());
            let link = Link { action: passage.action, by, start, end: passage.end };
            let mut rehearsed = |link: Link, launch| {
                pawn.body = self.standing(link.start, outlook, world);
                let (mut strays, mut steps) = (false, 0);
                let passes = |feet| (strays, steps) = (strays || self.is_kept_out(feet, world), steps + 1);
                let landed = rehearse((moves, index), pawn, world, link, launch, passes);
                self.effort.add(steps, Effort::REHEARSED_STEP);
                let landed = landed.filter(|_| !strays);
                // The two ends of a slot that is too narrow for the body are so near that staying put would pass.
                let (end, to) = self.arrival(
                    landed.filter(|feet| (feet - end).norm() < (feet - link.start).norm())?,
                    end,
                    to,
                    world,
                )?;
                Some((Link { end, ..link }, to))
            };
            let arrival = match passage.launch {
                Launch::Planned
                    if (1..8).any(|step| self.is_kept_out(start.lerp(&link.end, step as f32 / 8.0), world)) =>
                {
                    None
                }
                Launch::Planned => {
                    self.surface.under(link.end).filter(|&to| self.is_worthwhile(from, to)).map(|to| (link, to))
                }
                Launch::Leap(_) if is_crossed => None,
                Launch::Leap([run, speed]) => rehearsed(link, passage.launch).or_else(|| {
                    let further = self.ground(run_up?.point);
                    let further = further.filter(|further| gap.brink.is_some() && (further - start).norm() > INSET)?;
                    rehearsed(
                        Link { start: further, ..link },
                        Launch::Leap([run + flat(further - start).norm(), speed]),
                    )
                }),
                launch => rehearsed(link, launch),
            };
            let Some((link, to)) = arrival else { continue };
            is_crossed = true;
            let is_known = |(index, own): (usize, &Link)| {
                (index < known || own.action == link.action) && self.serves(own, from, to, outlook.rank)
            };
            if !links.iter().enumerate().any(is_known) {
                links.push(Link { start: rounded(link.start), end: rounded(link.end), ..link });
            }
        }
        if !is_crossed && self.can_push_through(start, end, world) {
            links.push(Link { action: PUSH, by: PUSH, start: rounded(start), end: rounded(end) });
        }
    }

    /// Whether all that is in the way of a walk is loose, and light enough.
    fn can_push_through(&self, start: Vec3, end: Vec3, world: &World) -> bool {
        /// The newtons that a kilogram takes to slide, with some to spare.
        const FRICTION: f32 = 7.0;
        let Some(loose) = self.solids.loose().filter(|_| self.size.blocked() == Blocked::Enemies) else { return false };
        let (motor, mut around) = (world.around.motor, world.around);
        let hit = flat_direction(end - start)
            .and_then(|heading| loose.cast(motor.capsule(start), heading, (end - start).norm()));
        let is_light = |body: LooseBody| body.mass * FRICTION <= *motor.push_force;
        around.solids = around.solids.without_loose();
        let mut walk = std::iter::successors(Some(Body::at(motor.resting_place(around.solids, start), 0.0)), |body| {
            let mut next = *body;
            next.follow(around, body.position + flat(end - body.position).cap_magnitude(0.15), 0.0, 1.0);
            (next.is_standing() && !self.is_kept_out(next.position, world)).then_some(next)
        })
        .take(((end - start).norm() / 0.15) as usize + 4);
        hit.and_then(|hit| LooseBody::of(self.solids, hit.collider)).is_some_and(is_light)
            && walk.any(|body| (body.position - end).norm() < 0.15)
    }

    fn is_kept_out(&self, feet: Vec3, world: &World) -> bool {
        self.solids.kept_out().is_some_and(|volumes| volumes.overlap(world.around.motor.capsule(feet)).is_some())
    }

    fn standing(&self, ground: Vec3, outlook: &Outlook, world: &World) -> Body {
        Body::at(world.around.motor.resting_place(self.solids, ground), yaw_of(outlook.outward))
    }

    /// Adds the ground that the moves say they may get to, where the usual search has not found it.
    fn add_far_landings(
        &self,
        outlook: &Outlook,
        from: Spot,
        moves: &Moves,
        pawn: &mut Pawn,
        world: &World,
        landings: &mut Vec<Spot>,
    ) {
        let Some(start) = self.ground(from.point) else { return };
        pawn.body = self.standing(start, outlook, world);
        let far =
            moves.slots.iter().filter(|slot| slot.link_reach() > 0.0).flat_map(|slot| slot.far_landings(pawn, world));
        for spot in
            far.filter_map(|point| self.surface.locate(point, 2.0 * self.size.radius, [self.size.step + 0.1; 2]))
        {
            if landings.iter().all(|known| (known.point - spot.point).norm() > 3.0 * self.size.radius) {
                landings.push(spot);
            }
        }
    }

    /// Whether the ground below a border goes on under it, and so has no border of its own to look up from.
    fn is_overhung(&self, outlook: &Outlook, below: Spot) -> bool {
        let (border, height) = (outlook.border.point, self.size.height);
        (height..2.0 * height).contains(&(border.y - below.point.y))
            && flat(border - below.point).norm() < 4.0 * self.size.radius + INSET
            && self.surface.walk_to(below, border).is_some()
    }

    /// The first spot of each stretch of ground that lies beyond a border, at any height that a link may reach.
    fn landings(&self, outlook: &Outlook) -> Vec<Spot> {
        let (stride, border) = (self.size.radius, outlook.border.point);
        let rises = -self.limits.max_drop - 0.3..self.limits.max_drop.max(1.7 * self.size.height);
        let slack = self.size.step + stride;
        let (mut landings, mut before, mut here) = (Vec::new(), vec![border.y], Vec::<Spot>::new());
        for distance in
            (0..).map(|index| (index as f32 + 1.0) * stride).take_while(|&far| far < self.limits.span(&self.size))
        {
            let point = border + outlook.outward * distance;
            here.clear();
            for spot in self.surface.spots_near(point, 0.75 * stride, [-rises.start + slack, rises.end + slack]) {
                let miss = |spot: &Spot| flat(spot.point - point).norm_squared();
                match here.iter_mut().find(|other| (other.point.y - spot.point.y).abs() < slack) {
                    Some(other) if miss(&spot) < miss(other) => *other = spot,
                    Some(_) => {}
                    None => here.push(spot),
                }
            }
            // Ground at the height of what was there a stride ago is more of the same.
            let is_new = |spot: &&Spot| {
                let rise = spot.point.y - border.y;
                rises.contains(&rise)
                    && (distance == stride
                        || before.iter().all(|height| (height - spot.point.y).abs() > self.size.step))
            };
            landings.extend(here.iter().filter(is_new));
            before = here.iter().map(|spot| spot.point.y).collect();
        }
        landings
    }

    /// A spot up to some way further from the border, as far as there is ground beyond it too.
    fn inland(&self, spot: Spot, direction: Vec3, most: f32) -> Spot {
        let spot = self.surface.inset(spot, 0.01);
        let walk = |distance: f32| self.surface.walk_to(spot, spot.point + direction * distance);
        let roomy = [most, most / 2.0, most / 5.0]
            .into_iter()
            .find(|distance| walk(distance + 0.6 * distance.min(INSET)).is_some());
        roomy.and_then(walk).unwrap_or(spot)
    }

    /// Whether a link already leads from about one spot to about another.
    fn serves(&self, link: &Link, from: Spot, to: Spot, rank: u8) -> bool {
        let reach = self.limits.spacing * if rank == 0 { 0.55 } else { 1.0 };
        (link.start - from.point).norm() < reach
            && (link.end - to.point).norm() < reach + self.limits.spacing
            && [(from, link.start), (to, link.end)].into_iter().all(|(spot, end)| {
                let is_near =
                    |end: Spot| Search::is_near(self.surface, spot, end, (end.point - spot.point).norm() + 0.5);
                self.surface.is_straight(spot, end) || self.surface.under(end).is_some_and(is_near)
            })
    }

    fn is_worthwhile(&self, from: Spot, to: Spot) -> bool {
        !Search::is_near(self.surface, from, to, (to.point - from.point).norm() + WORTHWHILE)
    }

    /// A rehearsal may come down beyond where it was aimed, on the same ground.
    fn arrival(&self, landed: Vec3, end: Vec3, to: Spot, world: &World) -> Option<(Vec3, Spot)> {
        let is_there = flat(landed - end).norm() < 0.7 && (landed.y - end.y).abs() < 0.3;
        let beyond = || self.surface.walk_to(to, landed).filter(|spot| (spot.point.y - landed.y).abs() < 0.3);
        if is_there {
            (beyond().is_some() || can_walk_on(world.around, landed, end)).then_some((end, to))
        } else {
            Some((landed, beyond()?))
        }
    }

    /// The navmesh only approximates the ground's height, and spans slots in it.
    fn ground(&self, point: Vec3) -> Option<Vec3> {
        let hit = self.solids.ray(point + UP * (self.size.step + 0.25), DOWN, 2.0 * self.size.step + 0.5);
        hit.map_or(Some(point), |hit| hit.depth.is_none().then_some(hit.point))
    }
}
