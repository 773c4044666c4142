use crate::{settings::prelude::*, sim::clips::Clip};

settings! {
    /// Lets blows move a character. One with less force than its poise makes it flinch away. Any other ends what it is doing
    /// on the ground, and drives it back or knocks it down.
    pub struct Stagger("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7a0") {
        /// Clear this, and no blow moves it.
        enabled: bool = true,
        /// The least force that staggers it.
        #[reflect(min_value = 1.0, max_value = 10000.0, step = 1.0)]
        poise: f32 = 30.0,
        /// How far a blow of just that force drives it, in metres. A harder one drives it up to twice as far.
        #[reflect(min_value = 0.0, max_value = 4.0, step = 0.1)]
        knock_back: f32 = 1.0,
        /// How long a stagger takes, in seconds.
        #[reflect(min_value = 0.3, max_value = 5.0, step = 0.05)]
        seconds: f32 = 0.8,
        /// For how many seconds after that it cannot be staggered again.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
        steady_for: f32 = 1.2,
        /// It is not driven over the edge of a drop.
        holds_at_brinks: bool = false,
        /// The clip for a blow from the front. Its root motion gives the rhythm. Without it the character only slides.
        back_clip: String = "stagger_back".into(),
        /// The clip for a blow from behind.
        forward_clip: String = "stagger_forward".into(),
        /// A blow of this many times its poise knocks it down. At 0 none does.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
        knock_down_at: f32 = 2.0,
        /// So does a fall of this many metres, unless it rolls. At 0 none does.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
        knock_down_fall: f32 = 6.0,
        /// How long it lies there, in seconds.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
        lies_for: f32 = 0.5,
        /// How long it takes to get up, in seconds.
        #[reflect(min_value = 0.3, max_value = 10.0, step = 0.1)]
        gets_up_in: f32 = 1.2,
        /// The clip that gets up from its back. One who lacks this or the next is never knocked down.
        up_from_back_clip: String = "get_up_back".into(),
        /// The clip that gets up from its front.
        up_from_front_clip: String = "get_up_front".into(),
    }
}

#[derive(Clone, Debug, Default)]
pub struct StaggerClips {
    /// Backward, and forward.
    pub(super) reeling: [Option<Clip>; 2],
    /// From the back, and from the front.
    pub(super) getting_up: Option<[Clip; 2]>,
}
