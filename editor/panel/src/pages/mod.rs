//! The panel's tabs.

mod attempts;
mod character;
mod combat;
mod coverage;
mod enemies;
mod importer;
mod moves;
mod place;
mod probe;
mod problems;
mod scrubber;
mod selected;
mod size;
mod trials;
mod verdict;

pub use attempts::AttemptsPage;
pub use character::CharacterPage;
pub use combat::CombatPage;
pub use coverage::CoveragePage;
pub use enemies::EnemiesPage;
pub use place::PlacePage;
pub use probe::ProbePage;
pub use problems::ProblemsPage;
