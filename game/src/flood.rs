//! A search over places that are found by trying steps, where there is no navmesh to search.

use fyrox::fxhash::FxHashSet;
use std::{cmp::Reverse, collections::BinaryHeap, hash::Hash};

/// Its user visits each place in turn, and adds those that a step from there leads to. A cell has one place.
pub struct Flood<Place, Cell> {
    /// Each with the index of the one that it was reached from.
    places: Vec<(Place, Option<usize>)>,
    cells: FxHashSet<Cell>,
    /// The bits of a cost, which sort as it does, and an index.
    open: BinaryHeap<Reverse<(u32, usize)>>,
    current: usize,
    visits_left: usize,
}

impl<Place: Copy, Cell: Eq + Hash> Flood<Place, Cell> {
    /// It visits the start first, and no more than some number of places.
    pub fn new(start: Place, cell: Cell, most_visits: usize) -> Self {
        let (places, cells, open) = (vec![(start, None)], FxHashSet::from_iter([cell]), [Reverse((0, 0))].into());
        Self { places, cells, open, current: 0, visits_left: most_visits }
    }

    /// The cheapest place that has not been visited, and of equals the first that was found.
    pub fn visit_next(&mut self) -> Option<Place> {
        self.visits_left = self.visits_left.checked_sub(1)?;
        Reverse((_, self.current)) = self.open.pop()?;
        Some(self.places[self.current].0)
    }

    /// Whether a cell has a place.
    pub fn has(&self, cell: &Cell) -> bool {
        self.cells.contains(cell)
    }

    /// Adds a place that the one being visited leads to, unless its cell has one.
    pub fn add(&mut self, place: Place, cell: Cell, cost: f32) {
        if self.cells.insert(cell) {
            self.open.push(Reverse((cost.max(0.0).to_bits(), self.places.len())));
            self.places.push((place, Some(self.current)));
        }
    }

    /// The places from the start to the one being visited.
    pub fn way(&self) -> impl Iterator<Item = Place> + use<Place, Cell> {
        let back = std::iter::successors(Some(self.places[self.current]), |(_, parent)| Some(self.places[(*parent)?]));
        Vec::from_iter(back).into_iter().rev().map(|(place, _)| place)
    }

    /// Whether it has visited all that can be reached.
    pub fn is_complete(&self) -> bool {
        self.open.is_empty()
    }
}
