use super::{Clip, Gait, Gaits};
use std::sync::Arc;

/// Another way to stand and to stride than the Animator's, such as a crouch or a limp.
#[derive(Clone, Debug)]
pub struct Posture {
    pub(crate) idle: Clip,
    pub(crate) gaits: Arc<Gaits>,
}

impl Posture {
    /// `gait` is one stride forward, which starts as the left foot lands. Backward it is played in reverse.
    pub fn new(idle: Clip, gait: Clip) -> Self {
        let played = |is_reversed| vec![Gait::new(gait.clone(), is_reversed)];
        Self { idle, gaits: Arc::new(Gaits([played(false), Vec::new(), played(true), Vec::new()])) }
    }

    /// The clip that it stands in.
    pub fn idle(&self) -> &Clip {
        &self.idle
    }
}
