//! A slide from a run, and the crawl that gets it out from under whatever it stops beneath.

mod run;
mod settings;
mod start;

pub use settings::Slide;
