use crate::settings::prelude::*;

settings! {
    /// Marks a place that the player must, or must not, be able to get to. `traceur check` finds out.
    pub struct Goal("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b713") {
        /// Clear this for a place that must stay out of reach.
        reachable: bool = true,
        /// How near the player's feet must come, in metres.
        #[reflect(min_value = 0.3, max_value = 100.0, step = 0.1)]
        radius: f32 = 1.0,
    }
}
