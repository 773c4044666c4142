//! Shares the tries out among the cores.
//!
//! They go in rounds of a fixed size, which all start from the same archive and are added to it in order. So the report
//! depends on the seed, and not on the threads.

use super::{ExploreError, archive::Archive, ground::Ground, monitor::Monitor, rollout::try_from};
use crate::{
    project::SharedProject,
    scenario::{Looks, Playthrough, Scenario},
};
use fyrox::core::rand::Rng;
use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{RwLock, mpsc},
    thread,
};
use traceur::internal::OnProgress;

const ROUND: usize = 32;
/// The physics remembers something of the tries before. So a level with loose bodies has this many engines on any machine,
/// and each always gets the same tries.
const ENGINES: usize = 8;

pub(super) fn work(
    (level, monitor, ground): (&Scenario, &Monitor, &Ground),
    (project, has_loose_bodies): (SharedProject, bool),
    archive: &RwLock<Archive>,
    random: &mut impl Rng,
    budget: u64,
    progress: OnProgress,
) -> Result<(), ExploreError> {
    let cores =
        thread::available_parallelism().map_or(1, usize::from).min(if has_loose_bodies { ENGINES } else { ROUND });
    let engines = (0..ROUND).map(|index| index % if has_loose_bodies { ENGINES } else { cores });
    thread::scope(|scope| {
        let (mut hands, mut threads) = (Vec::new(), Vec::new());
        for _ in 0..cores {
            let ((orders, ordered), (done, results), project) = (mpsc::channel(), mpsc::channel(), project.clone());
            hands.push((orders, results));
            let monitor = monitor.clone();
            threads.push(scope.spawn(move || {
                project.adopt()?;
                let mut simulations = HashMap::new();
                for (engine, cell, seed) in ordered {
                    let simulation = match simulations.entry(engine) {
                        Entry::Occupied(own) => own.into_mut(),
                        Entry::Vacant(place) => place.insert(Playthrough::start(level.clone(), Looks::Unseen)?),
                    };
                    let archive = archive.read().map_err(|_| ExploreError::Panicked)?;
                    done.send(try_from(simulation, (&monitor, ground, &archive), cell, seed)?).ok();
                }
                Ok::<_, ExploreError>(())
            }));
        }
        let mut outings = Vec::new();
        let ending = loop {
            let Ok(mut own) = archive.write() else { break Err(ExploreError::Panicked) };
            outings.drain(..).for_each(|outing| own.add(outing));
            if own.ticks >= budget || own.cells.is_empty() {
                break Ok(());
            } else if !progress(own.ticks as f32 / budget as f32) {
                break Err(ExploreError::Cancelled);
            }
            let cells = own.choose(ROUND, random);
            drop(own);
            for (cell, engine) in cells.into_iter().zip(engines.clone()) {
                hands[engine % cores].0.send((engine, cell, random.r#gen())).ok();
            }
            outings.extend(engines.clone().map_while(|engine| hands[engine % cores].1.recv().ok()));
            if outings.len() < ROUND {
                break Err(ExploreError::Panicked);
            }
        };
        drop(hands);
        let failures = Vec::from_iter(threads.into_iter().map(|own| own.join().unwrap_or(Err(ExploreError::Panicked))));
        failures.into_iter().collect::<Result<(), _>>().and(ending)
    })
}
