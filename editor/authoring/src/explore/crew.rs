//! Shares the tries out among the cores.
//!
//! They go in rounds of a fixed size, which all start from the same archive and are added to it in order. So the report
//! depends on the seed, and not on the threads.

use super::{ExploreError, archive::Archive, ground::Ground, lookout::Lookout, scout::try_from};
use crate::{
    project::{borrow_scripts, borrowed_scripts},
    scenario::{Looks, Scenario, Simulation},
};
use fyrox::core::rand::Rng;
use std::{
    sync::{RwLock, mpsc},
    thread,
};
use traceur::internal::Progress;

const ROUND: usize = 32;

pub(super) fn work(
    (level, lookout, ground): (&Scenario, &Lookout, &Ground),
    archive: &RwLock<Archive>,
    random: &mut impl Rng,
    budget: u64,
    progress: Progress,
) -> Result<(), ExploreError> {
    let cores = thread::available_parallelism().map_or(1, usize::from).min(ROUND);
    thread::scope(|scope| {
        let (mut hands, mut threads) = (Vec::new(), Vec::new());
        for _ in 0..cores {
            let ((orders, ordered), (done, results), scripts) = (mpsc::channel(), mpsc::channel(), borrowed_scripts());
            hands.push((orders, results));
            let lookout = lookout.clone();
            threads.push(scope.spawn(move || {
                scripts.into_iter().for_each(borrow_scripts);
                let mut simulation = Simulation::start(level.clone(), Looks::Unseen)?;
                for (cell, seed) in ordered {
                    let archive = archive.read().map_err(|_| ExploreError::Panicked)?;
                    done.send(try_from(&mut simulation, (&lookout, ground, &archive), cell, seed)?).ok();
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
            // Each try has its own thread, since the physics remembers something of the tries before.
            for (cell, (orders, _)) in cells.into_iter().zip(hands.iter().cycle()) {
                orders.send((cell, random.r#gen())).ok();
            }
            outings.extend(hands.iter().cycle().take(ROUND).map_while(|(_, results)| results.recv().ok()));
            if outings.len() < ROUND {
                break Err(ExploreError::Panicked);
            }
        };
        drop(hands);
        let failures = Vec::from_iter(threads.into_iter().map(|own| own.join().unwrap_or(Err(ExploreError::Panicked))));
        failures.into_iter().collect::<Result<(), _>>().and(ending)
    })
}
