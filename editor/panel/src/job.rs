//! Long work on a thread of its own.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    thread::{self, JoinHandle},
};
use traceur::internal::OnProgress;

/// Dropping it cancels the work.
pub struct Job<T> {
    thread: JoinHandle<T>,
    /// The bits of the share that is done. The work goes on for as long as this is here.
    progress: Option<Arc<AtomicU32>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(OnProgress) -> T + Send + 'static) -> Self {
        let progress = Arc::<AtomicU32>::default();
        let own = Arc::downgrade(&progress);
        let report =
            move |share: f32| own.upgrade().inspect(|own| own.store(share.to_bits(), Ordering::Relaxed)).is_some();
        Self { thread: thread::spawn(move || work(&report)), progress: Some(progress) }
    }

    pub fn progress(&self) -> f32 {
        self.progress.as_ref().map_or(0.0, |bits| f32::from_bits(bits.load(Ordering::Relaxed)))
    }

    /// Asks it to stop, and keeps it for its last word.
    pub fn cancel(&mut self) {
        self.progress = None;
    }

    /// Takes the result out of a job that has one. The error means that it panicked.
    pub fn finish(job: &mut Option<Self>) -> Option<thread::Result<T>> {
        job.take_if(|job| job.thread.is_finished()).map(|job| job.thread.join())
    }
}
