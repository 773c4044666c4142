//! Counts the work of a bake, with the same result on any machine and any number of threads.

use std::sync::atomic::{AtomicU64, Ordering};

/// In nanoseconds of one slow core.
#[derive(Debug, Default)]
pub(crate) struct Effort(AtomicU64);

impl Effort {
    /// Of one span of a tile's cells.
    pub const SPAN: u64 = 250;
    /// Of a triangle of the level.
    pub const TRIANGLE: u64 = 3_000;
    /// Of one of the navmesh that is not baked again.
    pub const KEPT_TRIANGLE: u64 = 1_500;
    /// Of looking across a border from one point.
    pub const OUTLOOK: u64 = 30_000;
    /// Of asking the moves about one gap.
    pub const GAP: u64 = 40_000;
    pub const REHEARSED_STEP: u64 = 1_500;

    pub fn of(nanoseconds: u64) -> Self {
        Self(nanoseconds.into())
    }

    pub fn add(&self, count: usize, each: u64) {
        self.0.fetch_add(count as u64 * each, Ordering::Relaxed);
    }

    pub fn nanoseconds(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}
