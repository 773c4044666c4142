//! Plays one try from a cell, on an engine of its own.

use super::{
    ExploreError,
    archive::{Archive, Outing, Place, Visit},
    ground::Ground,
    monitor::{Fault, Monitor, Past, Sign},
    policy::{Means, Policy},
    trail::{Input, Leg, TICK, Trail},
};
use crate::scenario::Playthrough;
use fyrox::{
    core::rand::{Rng, SeedableRng, rngs::StdRng, seq::IteratorRandom},
    graph::SceneGraph,
    scene::node::Node,
};
use std::{f32::consts::TAU, sync::Arc};
use traceur::internal::PackedSnapshot;
use traceur::{
    Catch, Character, ClimbOver, Crouch, Hang, LadderClimb, LevelPiece, Melee, Mode, Move, Questions, Roll, Shuttle,
    Slide, Stagger, Status, VaultDown, Vaulter, Weapon,
    internal::KNOCK_DOWN,
    internal::{has_piece, way_of},
    math::{Isometry, Vec3, flat, forward},
};

/// The keys start these, or they take nobody anywhere.
const KIT_MOVES: [&str; 15] = [
    Vaulter::NAME,
    ClimbOver::NAME,
    VaultDown::NAME,
    Catch::NAME,
    Hang::NAME,
    LadderClimb::NAME,
    Slide::NAME,
    Crouch::NAME,
    Roll::NAME,
    Stagger::NAME,
    KNOCK_DOWN,
    Melee::NAME,
    Weapon::NAME,
    "jump",
    "play",
];
/// A try goes on with one policy after another for as long as it finds new cells, up to this many.
const MOST_POLICIES: u32 = 8;
/// In ticks: for a landing or a return to a checkpoint, and for doors and waves.
const LONGEST_FALL: u32 = 900;
const LONGEST_WAIT: u32 = 7200;
/// No trail is longer than a scenario may be.
const LONGEST_TRAIL: u32 = 200_000;

/// A try under way.
struct Trip<'a> {
    simulation: &'a mut Playthrough,
    monitor: &'a Monitor,
    archive: &'a Archive,
    outing: Outing,
    inputs: Vec<(u32, Input)>,
    tick: u32,
    past: Past,
    status: Status,
    last: Option<Place>,
    is_walk: bool,
    /// How many new cells it has found.
    news: usize,
    is_over: bool,
}

/// Lets the player land, which makes the first cell.
pub(super) fn settle(simulation: &mut Playthrough, monitor: &Monitor) -> Result<Outing, ExploreError> {
    let archive = Archive::new(&monitor.motor);
    let mut trip = Trip::new(simulation, monitor, &archive, None);
    while trip.outing.visits.is_empty() && !trip.is_over && trip.tick < LONGEST_FALL {
        trip.step(&[])?;
    }
    let outing = trip.finish(Trail::default(), Vec3::zeros());
    if outing.visits.is_empty() && outing.faults.is_empty() { Err(ExploreError::NoStart) } else { Ok(outing) }
}

pub(super) fn try_from(
    simulation: &mut Playthrough,
    (monitor, ground, archive): (&Monitor, &Ground, &Archive),
    cell: usize,
    seed: u64,
) -> Result<Outing, ExploreError> {
    let (start, random) = (&archive.cells[cell], &mut StdRng::seed_from_u64(seed));
    start.snapshot.restore(simulation.graph_mut())?;
    simulation.time = f64::from(start.trail.ticks) * TICK;
    let moves = simulation.performers.first().map(|player| player.moves.clone()).unwrap_or_default();
    let own_moves = Vec::from_iter(moves.into_iter().filter(|name| !KIT_MOVES.contains(name)));
    let means = Means { motor: &monitor.motor, own_moves: &own_moves, is_first_person: monitor.is_first_person };
    let (mut trip, mut inputs) = (Trip::new(simulation, monitor, archive, Some(cell)), Vec::new());
    let from = trip.status.position;
    for count in 0..MOST_POLICIES {
        let news = trip.news;
        for mut policy in trip.policies(ground, start.is_safe, random) {
            while !trip.is_over && trip.status.health > 0 && trip.past.buried_for < 30 {
                let Some(solids) = Questions::of(trip.simulation.graph()).map(|own| own.solids()) else { break };
                inputs.clear();
                if !policy.steer(&trip.status, solids, means, random, &mut inputs) {
                    break;
                }
                trip.step(&inputs)?;
            }
        }
        trip.let_things_settle(random)?;
        if trip.is_over || trip.news < news + 2 && (count > 0 || random.gen_bool(0.6)) {
            break;
        }
    }
    // A try that is over at once must still use up some of the ticks.
    if trip.outing.ticks == 0 {
        trip.step(&[])?;
    }
    Ok(trip.finish(start.trail.clone(), from))
}

impl<'a> Trip<'a> {
    fn new(simulation: &'a mut Playthrough, monitor: &'a Monitor, archive: &'a Archive, from: Option<usize>) -> Self {
        let (cell, status) = (from.map(|cell| &archive.cells[cell]), monitor.status(simulation.graph()));
        Self {
            simulation,
            monitor,
            archive,
            outing: Outing { from, touched: Some(0), ..Outing::default() },
            inputs: Vec::new(),
            tick: cell.map_or(0, |cell| cell.trail.ticks),
            past: cell.map_or(Past::default(), |cell| cell.place.past),
            status,
            last: cell.map(|cell| cell.place),
            is_walk: true,
            news: 0,
            is_over: false,
        }
    }

    fn finish(self, before: Trail, from: Vec3) -> Outing {
        let last = Some(Arc::new(Leg { before, from, inputs: self.inputs }));
        Outing { trail: Trail { last, ticks: self.tick }, ..self.outing }
    }

    /// What it does next. Now and then that is to go through a low opening, above all one that it has not been beyond.
    fn policies(&self, ground: &Ground, is_safe: bool, random: &mut StdRng) -> Vec<Policy> {
        let opening = ground.openings_near(self.status.position).choose(random).filter(|opening| {
            let is_known = self.archive.has_been_near(opening.place + 1.5 * opening.inward);
            random.gen_bool(if is_known { 0.02 } else { 0.15 })
        });
        match opening {
            Some(opening) => Policy::through(opening, random).into(),
            None => vec![Policy::new(self.aim(ground, is_safe, random), self.pause(random), random)],
        }
    }

    /// Ground that it has not been on, a piece, a way back, or anywhere.
    fn aim(&self, ground: &Ground, is_safe: bool, random: &mut StdRng) -> Vec3 {
        let (archive, feet, graph) = (self.archive, self.status.position, self.simulation.graph());
        let is_known = |point: Vec3| {
            let is_alike =
                |cell: &Place| self.last.is_some_and(|own| archive.is_within(&Place { feet: cell.feet, ..own }, cell));
            archive.has_been(point, is_alike)
                || self.outing.visits.iter().any(|own| (own.place.feet - point).norm() < 1.0)
        };
        let chosen = match random.gen_range(0..10) {
            0..2 if !is_safe => {
                let safe = archive.near(feet, 6.0).filter(|&cell| archive.cells[cell].is_safe);
                safe.choose(random).map(|cell| archive.cells[cell].place.feet)
            }
            0..6 => {
                let highest = feet.y + *self.monitor.motor.jump_height + 1.6 * *self.monitor.motor.height;
                let mut some = ground.near(feet).filter(|point| point.y < highest).choose_multiple(random, 60);
                // From the furthest, which gets on fastest, or from any.
                let bias = if random.gen_bool(0.5) { 100.0 } else { 0.0 };
                some.sort_by_cached_key(|point| random.gen_range(0..200) - (bias * flat(point - feet).norm()) as i32);
                some.into_iter().find(|&point| !is_known(point))
            }
            6 => {
                let lures = self.monitor.lures.iter().filter_map(|&node| graph.try_get_node(node).ok());
                lures.map(|node| node.global_position()).filter(|point| (point - feet).norm() < 15.0).choose(random)
            }
            _ => None,
        };
        chosen.unwrap_or_else(|| feet + forward(random.gen_range(0.0..TAU)) * random.gen_range(2.0..10.0))
    }

    /// Near a lift it may wait for that, and on one for the ride.
    fn pause(&self, random: &mut StdRng) -> u32 {
        let (graph, feet) = (self.simulation.graph(), self.status.position);
        let nodes = self.monitor.pieces.iter().filter_map(|&node| graph.try_get_node(node).ok());
        let is_running = |node: &&Node| {
            !has_piece::<Shuttle>(graph, node, |own| {
                own.script.travel(own.state).is_some_and(|travel| !travel.is_endless)
            })
        };
        let mut ways = nodes.filter(is_running).filter_map(|node| way_of(graph, node));
        let is_near = |([from, to], _): ([Isometry; 2], bool)| {
            let (from, to) = (from.translation.vector, to.translation.vector);
            (0..=4).any(|step| (from.lerp(&to, step as f32 / 4.0) - feet).norm() < 4.0 + (to - from).norm() / 8.0)
        };
        if ways.any(is_near) && random.gen_bool(0.4) { random.gen_range(10..400) } else { 0 }
    }

    /// It lets go of the keys while it is buried, dead or falling, and often waits for what it has set off.
    fn let_things_settle(&mut self, random: &mut StdRng) -> Result<(), ExploreError> {
        let (start, is_patient) = (self.tick, self.news > 0 || random.gen_bool(0.3));
        loop {
            let (is_dead, waited) = (self.status.health == 0, self.tick - start);
            self.is_over |= is_dead && (self.past.checkpoints == 0 || waited >= LONGEST_FALL);
            let is_unsettled = is_dead || self.past.buried_for > 0 || self.status.mode == Mode::Falling;
            let waits = is_patient && waited < LONGEST_WAIT && self.monitor.is_changing(self.simulation.graph());
            if self.is_over || !(is_unsettled && waited < LONGEST_FALL || waits) {
                return Ok(());
            }
            self.step(&[Input::STOP])?;
        }
    }

    fn step(&mut self, inputs: &[Input]) -> Result<(), ExploreError> {
        if let Some(player) = self.simulation.script::<Character>(self.monitor.player) {
            for &input in inputs {
                let before = player.intent;
                input.apply(player);
                let is_news = matches!(input, Input::Press(_) | Input::Face(_)) || player.intent != before;
                self.inputs.extend(is_news.then_some((self.tick, input)));
            }
        }
        self.simulation.tick();
        (self.tick, self.outing.ticks) = (self.tick + 1, self.outing.ticks + 1);
        self.is_over = self.tick >= LONGEST_TRAIL;
        for sign in self.monitor.observe(self.simulation, &mut self.past, self.status.health > 0) {
            self.is_over |= !matches!(sign, Sign::Fault(Fault::ReachedGoal(_), _));
            match sign {
                Sign::Finished => self.outing.has_finished = true,
                Sign::Fault(fault, position) => self.outing.faults.push((fault, position, self.tick)),
            }
        }
        let before = std::mem::replace(&mut self.status, self.monitor.status(self.simulation.graph()));
        let Status { mode, action, position, health, .. } = self.status;
        let touched = self.outing.touched.filter(|_| health > 0);
        self.outing.touched = touched.map(|own| own | self.monitor.checkpoints_at(self.simulation.graph(), position));
        let is_walking = mode == Mode::Walking && action.is_none();
        self.is_walk &= is_walking
            && (position - before.position).norm() < 0.6
            && !self.past.is_over_a_mover(self.simulation.graph());
        if (is_walking || mode == Mode::Climbing) && health > 0 && self.past.buried_for == 0 && !self.is_over {
            let state = self.monitor.state(self.simulation.graph());
            self.visit(Place { feet: position, is_climbing: !is_walking, state, past: self.past, health })?;
        }
        Ok(())
    }

    fn visit(&mut self, place: Place) -> Result<(), ExploreError> {
        // Half a cell on, so that none that it passes through is missed.
        let doubled = |last: &Place| Place { feet: last.feet.lerp(&place.feet, 2.0), ..place };
        if self.last.is_some_and(|last| self.archive.is_within(&doubled(&last), &last)) {
            return Ok(());
        }
        let mut kept = self.outing.visits.iter().rev().filter(|own| own.snapshot.is_some()).take(8);
        let is_wanted =
            self.archive.wants(&place, self.tick) && !kept.any(|own| self.archive.is_within(&place, &own.place));
        let snapshot = is_wanted.then(|| PackedSnapshot::take(self.simulation.graph())).transpose()?;
        self.news += usize::from(is_wanted && self.archive.find(&place).is_none());
        let is_same_state = self.last.replace(place).is_some_and(|last| last.state == place.state && !last.is_climbing);
        let is_walked_to = std::mem::replace(&mut self.is_walk, true) && is_same_state;
        let touched = self.outing.touched.replace(0);
        self.outing.visits.push(Visit { place, ticks: self.tick, snapshot, is_walked_to, touched });
        Ok(())
    }
}
