//! The cells that have been reached, the ways between them, and the choice of one to go on from.

use super::{
    monitor::{Checkpoints, Fault, Past},
    routes::Routes,
    trail::Trail,
};
use fyrox::{
    core::rand::{
        Rng,
        distributions::{Distribution, WeightedIndex},
        seq::SliceRandom,
    },
    fxhash::FxHashMap,
};
use traceur::{Motor, internal::PackedSnapshot, math::Vec3};

/// Each cell holds a snapshot. No more are added past either of these.
const MOST_CELLS: usize = 150_000;
const MOST_BYTES: usize = 500_000_000;
/// Tries are shared out among blocks of this size, so that a chimney gets as many as a stretch of floor.
const BLOCK: [f32; 3] = [3.0, 1.0, 3.0];

/// How many of the newest blocks are its frontier.
const FRONTIER: usize = 24;

/// After this many tries, a block with no way back has no more than its usual share.
const MOST_DOUBT: u32 = 200;

/// Where the player is, and in what state the level.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub feet: Vec3,
    pub is_climbing: bool,
    pub state: u64,
    pub past: Past,
    pub health: u32,
}

/// A place on a run, with a snapshot if it seemed worth keeping.
pub(super) struct Visit {
    pub place: Place,
    pub ticks: u32,
    pub snapshot: Option<PackedSnapshot>,
    /// It has only walked since the last, and so could walk back.
    pub is_walked_to: bool,
    /// The Checkpoints that it has been in since the last, or none if it has died.
    pub touched: Option<Checkpoints>,
}

pub(super) struct Seen {
    pub fault: Fault,
    pub position: Vec3,
    pub trail: Trail,
}

/// What came of one try.
#[derive(Default)]
pub(super) struct Outing {
    pub from: Option<usize>,
    /// All of it, from the level's start.
    pub trail: Trail,
    pub ticks: u32,
    pub visits: Vec<Visit>,
    pub faults: Vec<(Fault, Vec3, u32)>,
    pub has_finished: bool,
    /// As a visit's, for the way from the last to the end.
    pub touched: Option<Checkpoints>,
}

pub(super) struct Cell {
    pub place: Place,
    pub snapshot: PackedSnapshot,
    pub trail: Trail,
    /// A way is known from it to the start or to a Finish.
    pub is_safe: bool,
    /// The cells that lead to it.
    pub sources: Vec<usize>,
    pub leads_on: bool,
    pub tries: u32,
    pub visits: u32,
    /// The number of the try that found it.
    pub found: usize,
}

#[derive(Default)]
struct Block {
    cells: Vec<usize>,
    tries: u32,
    /// The same place in every state of the level.
    column: usize,
}

#[derive(Default)]
pub(super) struct Archive {
    pub cells: Vec<Cell>,
    pub faults: Vec<Seen>,
    /// The cell that each try has started from.
    pub tries: Vec<usize>,
    pub ticks: u64,
    pub has_finished: bool,
    pub routes: Routes,
    /// Of all its snapshots.
    bytes: usize,
    /// Two bodies this far apart may have a wall between them, and two that are nearer cannot.
    radius: f32,
    grid: FxHashMap<[i32; 3], Vec<usize>>,
    blocks: Vec<Block>,
    block_of: FxHashMap<([i32; 3], u64, Checkpoints), usize>,
    column_of: FxHashMap<[i32; 3], usize>,
    column_tries: Vec<u32>,
    /// Each column's.
    first_blocks: Vec<usize>,
}

fn key_of(point: Vec3, size: [f32; 3]) -> [i32; 3] {
    // Floors are at round heights, and a body stands a hair above or below.
    [0, 1, 2].map(|axis| (point[axis] / size[axis] + 0.23).floor() as i32)
}

impl Archive {
    pub fn new(motor: &Motor) -> Self {
        Self { radius: 2.0 * *motor.radius + 0.02, ..Self::default() }
    }

    /// Whether two places are one. Having passed more checkpoints is nothing new.
    pub fn is_within(&self, place: &Place, cell: &Place) -> bool {
        (place.feet - cell.feet).norm() < self.radius
            && (place.state, place.is_climbing) == (cell.state, cell.is_climbing)
            && cell.past.checkpoints & !place.past.checkpoints == 0
    }

    pub fn find(&self, place: &Place) -> Option<usize> {
        let distance = |cell: &usize| (self.cells[*cell].place.feet - place.feet).norm_squared().to_bits();
        self.near(place.feet, self.radius)
            .filter(|&cell| self.is_within(place, &self.cells[cell].place))
            .min_by_key(distance)
    }

    /// The cells that may be within some metres of a point.
    pub fn near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = usize> {
        let [low, high] = [-reach, reach].map(|reach| key_of(point.add_scalar(reach), [2.0; 3]));
        let keys = (low[0]..=high[0])
            .flat_map(move |x| (low[1]..=high[1]).flat_map(move |y| (low[2]..=high[2]).map(move |z| [x, y, z])));
        keys.filter_map(|key| self.grid.get(&key)).flatten().copied()
    }

    pub fn has_been_near(&self, point: Vec3) -> bool {
        self.has_been(point, |_| true)
    }

    pub fn has_been(&self, point: Vec3, counts: impl Fn(&Place) -> bool) -> bool {
        let is_there = |Place { feet, .. }: &Place| (feet - point).xz().norm() < 1.0 && (feet.y - point.y).abs() < 0.5;
        self.near(point, 1.0).any(|cell| is_there(&self.cells[cell].place) && counts(&self.cells[cell].place))
    }

    pub fn is_full(&self) -> bool {
        self.cells.len() >= MOST_CELLS || self.bytes >= MOST_BYTES
    }

    /// Whether a snapshot of a place would be kept.
    pub fn wants(&self, place: &Place, ticks: u32) -> bool {
        match self.find(place) {
            Some(cell) => self.is_better(place, ticks, cell),
            None => !self.is_full(),
        }
    }

    pub fn add(&mut self, outing: Outing) {
        self.ticks += u64::from(outing.ticks);
        self.tries.extend(outing.from);
        let (mut last, until) = (outing.from, |ticks| Trail { ticks, ..outing.trail.clone() });
        let (mut is_walk, mut passed) = (true, Some(0));
        for Visit { place, ticks, snapshot, is_walked_to, touched } in outing.visits {
            is_walk &= is_walked_to;
            passed = passed.zip(touched).map(|(passed, touched)| passed | touched);
            let cell = match (self.find(&place), snapshot) {
                (Some(cell), Some(snapshot)) if self.is_better(&place, ticks, cell) => {
                    // It stays where it was found, so that cells cannot wander through a wall.
                    let own = &mut self.cells[cell];
                    self.bytes = self.bytes + snapshot.size() - own.snapshot.size();
                    (own.place, own.snapshot, own.trail) =
                        (Place { feet: own.place.feet, ..place }, snapshot, until(ticks));
                    cell
                }
                (Some(cell), _) => cell,
                (None, Some(snapshot)) if !self.is_full() => self.add_cell(place, snapshot, until(ticks)),
                (None, _) => continue,
            };
            self.cells[cell].visits += 1;
            if let Some(last) = last.replace(cell).filter(|last| *last != cell) {
                self.join(last, cell);
                is_walk.then(|| self.join(cell, last));
                self.routes.add(last, Some(cell), passed);
                is_walk.then(|| self.routes.add(cell, Some(last), passed));
                passed = Some(0);
            }
            // It has come back to life, perhaps in this very cell.
            (is_walk, passed) = (true, passed.or(Some(0)));
        }
        self.has_finished |= outing.has_finished;
        if let Some(last) = last.filter(|_| outing.has_finished) {
            self.make_safe(last);
            self.routes.add(last, None, passed.zip(outing.touched).map(|(passed, touched)| passed | touched));
        }
        let faults = outing.faults.into_iter();
        self.faults.extend(faults.map(|(fault, position, ticks)| Seen { fault, position, trail: until(ticks) }));
    }

    /// Cells to go on from: in blocks that have seldom been tried, and above all those with no known way back.
    pub fn choose(&mut self, count: usize, random: &mut impl Rng) -> Vec<usize> {
        let weight = |block: &Block| {
            let (own, all) = ((1 + block.tries) as f32, (1 + self.column_tries[block.column]) as f32);
            (if self.is_unsafe(block) { 6.0 / own } else { 1.0 / libm::powf(own, 1.5) }) / all.sqrt()
        };
        let Ok(blocks) = WeightedIndex::new(self.blocks.iter().map(weight)) else { return Vec::new() };
        // A long level is got through by pressing on from where it is newest, for as long as that leads anywhere.
        let is_fresh = |&block: &usize| self.blocks[block].tries < 12;
        let newest = |blocks: &mut dyn Iterator<Item = usize>| Vec::from_iter(blocks.take(FRONTIER).filter(is_fresh));
        // What may be a trap has a share of its own, however large the rest is.
        let mut doubtful = Vec::from_iter((0..self.blocks.len()).filter(|&block| self.is_unsafe(&self.blocks[block])));
        doubtful.retain(|&block| self.blocks[block].tries < MOST_DOUBT);
        doubtful.sort_by_key(|&block| self.blocks[block].tries);
        doubtful.truncate(FRONTIER);
        let frontiers =
            [newest(&mut self.first_blocks.iter().rev().copied()), newest(&mut (0..self.blocks.len()).rev()), doubtful];
        let mut chosen = Vec::new();
        for index in 0..count {
            let frontier =
                frontiers.get([0, 0, 0, 1, 2, 2, 3, 3][index % 8]).and_then(|own| own.choose(random)).copied();
            let block = &mut self.blocks[frontier.unwrap_or_else(|| blocks.sample(random))];
            let need = |&cell: &usize| {
                let Cell { is_safe, leads_on, tries, .. } = self.cells[cell];
                (is_safe, leads_on || tries > 0, tries + random.gen_range(0..3), random.r#gen::<u32>())
            };
            let cell = block.cells.iter().copied().min_by_key(need).unwrap_or(0);
            block.tries += 1;
            self.column_tries[block.column] += 1;
            self.cells[cell].tries += 1;
            chosen.push(cell);
        }
        chosen
    }

    fn is_unsafe(&self, block: &Block) -> bool {
        block.cells.iter().any(|&cell| !self.cells[cell].is_safe)
    }

    /// A much shorter way makes a shorter proof.
    fn is_better(&self, place: &Place, ticks: u32, cell: usize) -> bool {
        let own = &self.cells[cell];
        place.past.checkpoints == own.place.past.checkpoints
            && place.health >= own.place.health
            && (ticks + 30 + ticks / 8 < own.trail.ticks || place.health > own.place.health)
    }

    fn add_cell(&mut self, place: Place, snapshot: PackedSnapshot, trail: Trail) -> usize {
        let (index, key) = (self.cells.len(), key_of(place.feet, BLOCK));
        let is_start = self.cells.first().is_none_or(|start| (start.place.feet - place.feet).norm() < self.radius);
        let found = self.tries.len();
        let sources = Vec::new();
        self.bytes += snapshot.size();
        self.cells.push(Cell {
            place,
            snapshot,
            trail,
            is_safe: is_start,
            sources,
            leads_on: false,
            tries: 0,
            visits: 0,
            found,
        });
        self.grid.entry(key_of(place.feet, [2.0; 3])).or_default().push(index);
        let column = *self.column_of.entry(key).or_insert(self.column_tries.len());
        self.column_tries.resize(self.column_of.len(), 0);
        let block = *self.block_of.entry((key, place.state, place.past.checkpoints)).or_insert(self.blocks.len());
        self.blocks.resize_with(self.block_of.len(), || Block { column, ..Block::default() });
        self.first_blocks.resize(self.column_of.len(), block);
        self.blocks[block].cells.push(index);
        index
    }

    fn join(&mut self, from: usize, to: usize) {
        self.cells[from].leads_on = true;
        if self.cells[to].is_safe {
            self.make_safe(from);
        } else if !self.cells[to].sources.contains(&from) {
            self.cells[to].sources.push(from);
        }
    }

    fn make_safe(&mut self, cell: usize) {
        let mut open = vec![cell];
        while let Some(cell) = open.pop() {
            self.cells[cell].is_safe = true;
            open.append(&mut self.cells[cell].sources);
        }
    }
}
