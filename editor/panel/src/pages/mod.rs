//! The panel's tabs.

mod attempts;
mod combat;
mod coverage;
mod enemies;
mod place;
mod probe;
mod problems;
mod scrubber;
mod verdict;

pub use attempts::AttemptsPage;
pub use combat::CombatPage;
pub use coverage::CoveragePage;
pub use enemies::EnemiesPage;
pub use place::PlacePage;
pub use probe::ProbePage;
pub use problems::ProblemsPage;
