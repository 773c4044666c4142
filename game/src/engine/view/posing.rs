//! Poses a scene's characters, on several threads if they are many.
//!
//! No pose depends on another, so the threads change nothing. The scene cannot be shared, so this thread alone calls the
//! moves' own hooks and writes the bones, while the others work ahead.

use crate::{
    engine::nodes::Updater,
    sim::{
        character::{Look, Roster},
        clips::{ClipCache, Skeleton},
        collision::SolidIndex,
        step::{Level, Runtime, world_of},
    },
};
use fyrox::{core::parking_lot::Mutex, scene::graph::Graph};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::{
    cell::RefCell,
    sync::{LazyLock, mpsc},
};

/// Characters are handed out this many at a time. Fewer than three such are not worth waking a thread for.
const BATCH: usize = 4;
const MOST_HELPERS: usize = 3;

/// A pool of its own, since an update of a navmesh may keep the usual one for many ticks.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let count = (rayon::current_num_threads() - 1).min(MOST_HELPERS);
    (count > 0).then(|| ThreadPoolBuilder::new().num_threads(count).build().ok()).flatten()
});

/// A character that is to be posed.
pub(crate) struct PoseJob<'a> {
    runtime: &'a mut Runtime,
    /// Its own seconds since it last was.
    elapsed: f32,
    interest: Option<Look>,
    updater: Updater,
}

impl<'a> PoseJob<'a> {
    pub fn new(updater: Updater, runtime: &'a mut Runtime, level: Level) -> Self {
        let elapsed = std::mem::take(&mut runtime.poser.unposed_for) * runtime.time_scale;
        Self { interest: runtime.interest(level), elapsed, runtime, updater }
    }

    fn skeleton(&self) -> Option<&Skeleton> {
        Some(&self.runtime.config.rig.as_ref()?.skeleton)
    }

    /// All that needs no scene.
    fn begin(&mut self, solids: &SolidIndex) {
        let Runtime { config, poser, stride, pawn, .. } = &mut *self.runtime;
        let Some(rig) = &config.rig else { return };
        solids.without_scene(config.blocked, |solids| {
            poser.update(
                (rig, stride, &pawn.body),
                solids,
                config.moves.performance(pawn),
                self.interest,
                self.elapsed,
            );
            if pawn.action().is_none() {
                poser.finish(rig, solids, self.elapsed);
            }
        });
    }

    fn end(&mut self, level: Level, dt: f32) {
        let Runtime { config, poser, pawn, camera, .. } = &mut *self.runtime;
        let (world, moves) = (world_of!(config, level, &[]), &config.moves);
        if let Some(rig) = world.rig {
            if pawn.action().is_some() {
                moves.pose_action(pawn, world, &mut poser.posed);
                poser.finish(rig, world.around.solids, self.elapsed);
            }
            moves.pose(pawn, world, &mut poser.posed);
        }
        if let Some(camera) = camera {
            pawn.viewpoint = Some(camera.follow(pawn, moves.get(pawn), world, &poser.posed, dt));
        }
    }
}

/// Puts each one's node in its place too.
pub(crate) fn pose_all(
    jobs: &mut [PoseJob],
    graph: &mut Graph,
    (solids, roster, clips): (&SolidIndex, &Roster, &RefCell<ClipCache>),
    dt: f32,
) {
    let helpers = (jobs.len() >= 3 * BATCH).then(|| HELPERS.as_ref()).flatten();
    let batches = Mutex::new(jobs.chunks_mut(BATCH));
    let begin_next = || {
        let batch = batches.lock().next()?;
        batch.iter_mut().for_each(|job| job.begin(solids));
        Some(batch)
    };
    let mut end = |batch: &mut [PoseJob]| {
        batch[0].skeleton().inspect(|own| own.prefetch(graph));
        for index in 0..batch.len() {
            batch.get(index + 1).and_then(PoseJob::skeleton).inspect(|next| next.prefetch(graph));
            let job = &mut batch[index];
            let (updater, Runtime { nodes, pawn, .. }) = (job.updater, &mut *job.runtime);
            nodes.place(graph, pawn.node, &pawn.body, updater);
            job.skeleton().inspect(|own| own.prefetch_children(graph));
            job.end(Level { solids: solids.solids(graph), roster, clips }, dt);
            let Runtime { config, poser, pawn, .. } = &*job.runtime;
            if let Some(rig) = config.rig.as_ref().filter(|rig| *rig.settings.pose_bones) {
                rig.skeleton.apply_for(updater, &poser.posed.pose, graph);
            }
            updater.finish(graph, pawn.node);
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
