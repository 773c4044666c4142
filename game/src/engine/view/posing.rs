//! Poses a scene's characters, on several threads if they are many.
//!
//! No pose depends on another, so the threads change nothing. The scene cannot be shared, so this thread alone writes the
//! bones, while the others work ahead.

use super::CharacterView;
use crate::{
    engine::nodes::Updater,
    sim::{actor::Actor, clips::Skeleton, step::Simulation},
};
use fyrox::{core::parking_lot::Mutex, scene::graph::Graph};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::{LazyLock, mpsc};

/// Characters are handed out this many at a time. Fewer than three such are not worth waking a thread for.
const BATCH: usize = 4;
const MOST_HELPERS: usize = 3;

/// A pool of its own, since an update of a navmesh may keep the usual one for many ticks.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let count = (rayon::current_num_threads() - 1).min(MOST_HELPERS);
    (count > 0).then(|| ThreadPoolBuilder::new().num_threads(count).build().ok()).flatten()
});

/// A character that is to be posed.
pub(super) struct PoseJob<'a> {
    pub view: &'a mut CharacterView,
    pub actor: &'a Actor,
    pub updater: Updater,
}

impl PoseJob<'_> {
    fn skeleton(&self) -> Option<&Skeleton> {
        Some(&self.view.config.rig.as_ref()?.skeleton)
    }

    /// All that needs no scene.
    fn pose(&mut self, simulation: &Simulation, dt: f32) {
        let (Actor { config, moves, pawn, stride, time_scale, .. }, poser) = (self.actor, &mut self.view.state.poser);
        let (world, elapsed) =
            (config.world(simulation.solids(), &simulation.roster, &[]), std::mem::take(&mut poser.unposed_for));
        poser.pose(stride, moves, pawn, &world, elapsed * time_scale);
        if let Some(camera) = &mut self.view.camera {
            camera.follow(pawn, moves.get(pawn), &world, &poser.posed, dt);
        }
    }
}

/// Puts each one's node in its place too.
pub(super) fn pose_all(jobs: &mut [PoseJob], graph: &mut Graph, simulation: &Simulation, dt: f32) {
    let helpers = (jobs.len() >= 3 * BATCH).then(|| HELPERS.as_ref()).flatten();
    let batches = Mutex::new(jobs.chunks_mut(BATCH));
    let begin_next = || {
        let batch = batches.lock().next()?;
        batch.iter_mut().for_each(|job| job.pose(simulation, dt));
        Some(batch)
    };
    let mut end = |batch: &mut [PoseJob]| {
        batch[0].skeleton().inspect(|own| own.prefetch(graph));
        for index in 0..batch.len() {
            batch.get(index + 1).and_then(PoseJob::skeleton).inspect(|next| next.prefetch(graph));
            let PoseJob { view, actor, updater } = &mut batch[index];
            view.nodes.place(graph, view.node, &actor.pawn.body, *updater);
            if let Some(rig) = view.config.rig.as_ref().filter(|rig| *rig.settings.pose_bones) {
                rig.skeleton.prefetch_children(graph);
                rig.skeleton.apply_for(*updater, &view.state.poser.posed.pose, graph);
            }
            updater.finish(graph, view.node);
        }
    };
    let Some(helpers) = helpers else { return std::iter::from_fn(begin_next).for_each(end) };
    helpers.in_place_scope(|scope| {
        let (sender, begun) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, helpers.current_num_threads()) {
            scope.spawn(move |_| std::iter::from_fn(begin_next).for_each(|batch| _ = sender.send(batch)));
        }
        std::iter::from_fn(|| begun.try_recv().ok().or_else(begin_next).or_else(|| begun.recv().ok()))
            .for_each(&mut end);
    });
}
