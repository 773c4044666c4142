//! Poses that no node shows are worked out on other threads, while the engine goes on with its physics.
//!
//! Whoever reads a pose that is still due works it out first. So none is ever out of date, and the threads change nothing.

use crate::{
    pose::Poser,
    sim::{actor::Actor, clips::Pose, step::Simulation},
    workers::in_the_background,
};
use fyrox::core::parking_lot::{Mutex, MutexGuard};
use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

/// One character's.
#[derive(Debug, Default)]
pub(crate) struct LazyPose(Arc<Mutex<PoseSlot>>);

#[derive(Clone, Debug, Default)]
pub(crate) struct PoseSlot {
    pub poser: Poser,
    /// The pose before the last, if that was asked for.
    previous: Pose,
    due: Option<DuePose>,
}

#[derive(Clone, Debug)]
pub(super) struct DuePose {
    pub simulation: Arc<Simulation>,
    /// The character's place in that.
    pub index: usize,
    /// Since its last pose.
    pub seconds: f32,
    pub keeps_previous: bool,
}

/// The poses that are due after a tick.
#[derive(Debug, Default)]
pub(crate) struct PoseQueue(Arc<QueuedPoses>);

#[derive(Debug, Default)]
struct QueuedPoses {
    poses: Vec<LazyPose>,
    /// How many have been begun, and finished.
    begun: AtomicUsize,
    finished: AtomicUsize,
}

impl LazyPose {
    pub fn get(&self) -> MutexGuard<'_, PoseSlot> {
        let mut slot = self.0.lock();
        if let Some(DuePose { simulation, index, seconds, keeps_previous }) = slot.due.take() {
            let PoseSlot { poser, previous, .. } = &mut *slot;
            previous.set(if keeps_previous { &poser.posed.pose.0 } else { &[] });
            advance_pose(poser, &simulation.population.actors[index], &simulation, seconds);
        }
        slot
    }

    pub(super) fn make_due(&self, pose: DuePose) {
        self.get().due = Some(pose);
    }
}

impl Clone for LazyPose {
    fn clone(&self) -> Self {
        Self(Arc::new(self.get().clone().into()))
    }
}

impl PoseSlot {
    /// `share` is how far a frame is from the pose before the last to the last.
    pub fn between_ticks<'a>(&'a self, share: Option<f32>, between: &'a mut Pose) -> &'a Pose {
        let pose = &self.poser.posed.pose;
        let Some(share) = share.filter(|_| self.previous.0.len() == pose.0.len()) else { return pose };
        between.set(&self.previous.0);
        between.blend(&pose.0, share);
        between
    }
}

impl PoseQueue {
    pub(super) fn begin<'a>(&mut self, poses: impl Iterator<Item = &'a LazyPose>) {
        // A thread that was slow to wake may still have the last list.
        if Arc::get_mut(&mut self.0).is_none() {
            self.0 = Arc::default();
        }
        if let Some(queue) = Arc::get_mut(&mut self.0) {
            queue.poses.clear();
            queue.poses.extend(poses.map(|pose| LazyPose(pose.0.clone())));
            (*queue.begun.get_mut(), *queue.finished.get_mut()) = (0, 0);
        }
        let queue = self.0.clone();
        in_the_background(queue.poses.len(), move || queue.work());
    }

    /// Does those that no other thread has begun, and waits for the rest.
    pub fn finish(&self) {
        self.0.work();
        while self.0.finished.load(Ordering::Acquire) < self.0.poses.len() {
            std::thread::yield_now();
        }
    }
}

impl Clone for PoseQueue {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl QueuedPoses {
    fn work(&self) {
        /// Counts them even if a move's own code panics, or the game would wait for ever.
        struct Tally<'a>(usize, &'a AtomicUsize);
        impl Drop for Tally<'_> {
            fn drop(&mut self) {
                self.1.fetch_add(self.0, Ordering::Release);
            }
        }
        let mut tally = Tally(0, &self.finished);
        while let Some(pose) = self.poses.get(self.begun.fetch_add(1, Ordering::Relaxed)) {
            tally.0 += 1;
            drop(pose.get());
        }
    }
}

/// Takes a character's pose on by some of the game's seconds.
pub(crate) fn advance_pose(poser: &mut Poser, actor: &Actor, simulation: &Simulation, seconds: f32) {
    let world = actor.config.world(simulation.solids(), &simulation.roster);
    poser.pose(&actor.stride, &actor.moves, &actor.pawn, &world, seconds * actor.time_scale);
}
