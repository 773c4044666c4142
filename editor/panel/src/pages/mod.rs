//! The panel's tabs.

mod attempts;
mod character;
mod combat;
mod coverage;
mod enemies;
mod explore;
mod import_form;
mod importer;
mod moves;
mod place;
mod probe;
mod problems;
mod rewind;
mod scrubber;
mod selected;
mod size;
mod trials;
mod verdict;
mod viewing;
mod what_if;

pub use attempts::AttemptsPage;
pub use character::CharacterPage;
pub use combat::CombatPage;
pub use coverage::CoveragePage;
pub use enemies::EnemiesPage;
pub use explore::ExplorePage;
pub use place::PlacePage;
pub use probe::ProbePage;
pub use problems::ProblemsPage;
pub use rewind::RewindPage;
