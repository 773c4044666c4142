use crate::{settings::prelude::*, sim::clips::Clip};

settings! {
    /// Lets a runner who crouches slide. Under something too low to crouch in, it crawls on where it is steered.
    pub struct Slide("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b767") {
        /// Clear this to switch the move off.
        enabled: bool = true,
        /// Height of the capsule, in metres.
        #[reflect(min_value = 0.2, max_value = 5.0, step = 0.05)]
        height: f32 = 0.9,
        /// The least share of its Run Speed that it starts from.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        min_speed_share: f32 = 0.8,
        /// How long it lasts on level ground, in seconds. It is longer downhill.
        #[reflect(min_value = 0.4, max_value = 5.0, step = 0.05)]
        seconds: f32 = 1.0,
        /// The least that it covers on level ground, in metres.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
        min_distance: f32 = 3.5,
        /// How fast it can be steered, in degrees a second.
        #[reflect(min_value = 0.0, max_value = 720.0, step = 5.0)]
        turn_rate: f32 = 50.0,
        /// The speed of its crawl, in metres a second.
        #[reflect(min_value = 0.1, max_value = 5.0, step = 0.1)]
        crawl_speed: f32 = 1.0,
        /// Down, along and half up again. It waits at the end of its span Sliding, if it has one, while the slide lasts.
        clip: String = "slide".into(),
        /// Crawling; it loops, and its root motion gives its stride.
        crawl: String = "crawl".into(),
    }
}

#[derive(Clone, Debug)]
pub struct SlideAssets {
    pub(super) slide: Clip,
    pub(super) crawl: Clip,
    /// The height that it must have room for to end: a crouch's, or else its own.
    pub(super) way_out: f32,
}
