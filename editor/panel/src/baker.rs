//! A bake in the background: the surface on a thread, then the links a little in each update.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    thread::{self, JoinHandle},
    time::Instant,
};
use traceur::{
    Motor, NavmeshBake,
    internal::{
        BakeError, Baked, Dimensions, LinkSurvey, Solids, VaultAssets, bake_surface, fingerprint, math::Vec3,
        static_triangles,
    },
};

/// The share of the progress bar that the surface takes.
const SURFACE_SHARE: f32 = 0.8;

enum Stage {
    Surface(Option<JoinHandle<Result<Vec<[Vec3; 3]>, BakeError>>>),
    Links(Box<LinkSurvey>),
}

/// Dropping it cancels the bake.
pub struct Baker {
    stage: Stage,
    /// The bits of the thread's progress. The thread holds it weakly, and stops once it is gone.
    progress: Arc<AtomicU32>,
    motor: Motor,
    kit: Option<VaultAssets>,
    settings: NavmeshBake,
    /// Of the scene as it was at the start, so that an edit during the bake leaves it out of date.
    fingerprint: u64,
}

impl Baker {
    pub fn start(solids: Solids, motor: Motor, kit: Option<VaultAssets>) -> Self {
        let graph = solids.graph;
        let (settings, level, progress) =
            (NavmeshBake::of(graph), static_triangles(solids), Arc::<AtomicU32>::default());
        let fingerprint = fingerprint(graph, &level, &motor, kit.as_ref(), &settings);
        let (dimensions, shared) = (Dimensions::of(&motor, *settings.cell_size), Arc::downgrade(&progress));
        let report = move |share: f32| {
            shared.upgrade().inspect(|shared| shared.store(share.to_bits(), Ordering::Relaxed)).is_some()
        };
        let thread = thread::spawn(move || bake_surface(&level, dimensions, &report));
        Self { stage: Stage::Surface(Some(thread)), progress, motor, kit, settings, fingerprint }
    }

    pub fn progress(&self) -> f32 {
        match &self.stage {
            Stage::Surface(_) => SURFACE_SHARE * f32::from_bits(self.progress.load(Ordering::Relaxed)),
            Stage::Links(survey) => SURFACE_SHARE + (1.0 - SURFACE_SHARE) * survey.progress(),
        }
    }

    /// Works a little, and returns the result once there is one.
    pub fn advance(&mut self, solids: Solids) -> Option<Result<Baked, BakeError>> {
        let started = Instant::now();
        match &mut self.stage {
            Stage::Surface(thread) => {
                let baked = thread.take_if(|thread| thread.is_finished())?.join();
                match baked.unwrap_or_else(|_| Err(BakeError::Failed("the geometry could not be meshed".to_owned()))) {
                    Ok(triangles) => {
                        self.stage = Stage::Links(Box::new(LinkSurvey::begin(triangles, solids, &self.settings)))
                    }
                    Err(error) => return Some(Err(error)),
                }
                None
            }
            Stage::Links(survey) => {
                let done = survey.advance(solids, &self.motor, self.kit.as_ref(), || started.elapsed() < crate::SLICE);
                done.then(|| Ok(Baked::new(survey, &self.settings, self.fingerprint)))
            }
        }
    }
}
