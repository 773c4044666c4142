//! The state that every piece has: how it stands now, and how it stood at the last checkpoint.

use super::{LevelEvent, SignalKind};
use fyrox::{core::pool::Handle, scene::node::Node};
use serde::{Deserialize, Serialize};

/// A piece's state. `T` is its own part of that.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory<T: Default> {
    pub(super) now: T,
    /// None until it has had a signal.
    is_on: Option<bool>,
    kept: (T, Option<bool>),
    due: Option<Due>,
    /// Those who came into its volume in the last tick, though they may be out again.
    pub(super) arrivals: Vec<Handle<Node>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Due {
    Keep,
    GoBack,
}

impl<T: Clone + Default> Memory<T> {
    pub(super) fn is_on(&self, starts_on: bool) -> bool {
        self.is_on.unwrap_or(starts_on)
    }

    pub(super) fn switch(&mut self, signal: SignalKind, starts_on: bool) {
        self.is_on = Some(signal.applied_to(self.is_on(starts_on)));
    }

    /// It acts in the next tick, when every signal of this one has arrived. Otherwise a trigger could be remembered as
    /// spent, and its door as not yet opened.
    pub(super) fn hear(&mut self, event: LevelEvent) {
        match event {
            LevelEvent::CheckpointReached(_) => self.due = Some(Due::Keep),
            LevelEvent::Returned(_) => self.due = Some(Due::GoBack),
            LevelEvent::Finished(_) => {}
        }
    }

    /// If it goes back, it returns the state that it has left.
    pub(super) fn catch_up(&mut self) -> Option<T> {
        if self.due.take()? == Due::Keep {
            self.kept = (self.now.clone(), self.is_on);
            return None;
        }
        self.is_on = self.kept.1;
        self.arrivals.clear();
        Some(std::mem::replace(&mut self.now, self.kept.0.clone()))
    }
}
