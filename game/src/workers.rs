//! Spreads the work of a tick over the processor's cores.

use fyrox::core::parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder, Yield};
use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicUsize, Ordering},
};
use std::time::{Duration, Instant};

/// Characters are handed out this many at a time.
const CHUNK: usize = 8;
/// A thread is woken for every so many characters. For fewer, that takes longer than the work.
const SHARE: usize = 20;
/// How often the caller looks whether the others are done, before it sleeps. Being woken takes longer than a chunk.
const SPINS: usize = 2000;
/// A tick's phases follow each other within this time.
const BETWEEN_PHASES: Duration = Duration::from_micros(200);

/// A pool of its own, since an update of a navmesh may keep the usual one for many ticks.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let count = rayon::current_num_threads() - 1;
    (count > 0).then(|| ThreadPoolBuilder::new().num_threads(count).build().ok()).flatten()
});

/// Calls `work` with the place of each item of a list and with the item, on this thread and on others.
pub(crate) fn for_each<T: Send>(items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    let helpers = helpers_for(items.len());
    let chunks = items.chunks_mut(CHUNK).enumerate();
    let work =
        |(number, chunk): (usize, &mut [T])| (number * CHUNK..).zip(chunk).for_each(|(place, item)| work(place, item));
    let Some((pool, helpers)) = helpers else { return chunks.for_each(work) };
    let (chunks, busy) = (Mutex::new(chunks), AtomicUsize::new(helpers));
    pool.in_place_scope(|scope| {
        // They start at the other end, so that a character mostly stays in one core's cache.
        for _ in 0..helpers {
            scope.spawn(|_| {
                std::iter::from_fn(|| chunks.lock().next_back()).for_each(work);
                busy.fetch_sub(1, Ordering::Relaxed);
            });
        }
        std::iter::from_fn(|| chunks.lock().next()).for_each(work);
        (0..SPINS).take_while(|_| busy.load(Ordering::Relaxed) > 0).for_each(|_| std::hint::spin_loop());
    });
}

/// Wakes the threads that [`for_each`] will want for so many items, and has them stay awake for as long as work keeps coming.
/// Waking one for each phase of a tick takes as long as some of those phases.
pub(crate) fn stand_by(items: usize) {
    static AWAKE: AtomicUsize = AtomicUsize::new(0);
    let Some((pool, helpers)) = helpers_for(items) else { return };
    for _ in AWAKE.load(Ordering::Relaxed)..helpers {
        AWAKE.fetch_add(1, Ordering::Relaxed);
        pool.spawn(|| {
            let mut last_work = Instant::now();
            while last_work.elapsed() < BETWEEN_PHASES {
                match rayon::yield_now() {
                    Some(Yield::Executed) => last_work = Instant::now(),
                    _ => std::thread::yield_now(),
                }
            }
            AWAKE.fetch_sub(1, Ordering::Relaxed);
        });
    }
}

/// The pool, and how many of its threads are worth waking for some items, of which the caller takes a share.
fn helpers_for(items: usize) -> Option<(&'static ThreadPool, usize)> {
    let wanted = (items / SHARE).checked_sub(1).filter(|wanted| *wanted > 0)?;
    HELPERS.as_ref().map(|pool| (pool, wanted.min(pool.current_num_threads())))
}

/// Has other threads begin on some items, if those are worth it, and does not wait. The caller must do whatever is left.
pub(crate) fn in_the_background(items: usize, work: impl Fn() + Clone + Send + 'static) {
    let Some((pool, helpers)) = helpers_for(items + SHARE) else { return };
    (0..helpers).for_each(|_| pool.spawn(work.clone()));
}

/// Begins long work on a pool that it has to itself. In a shared one, short work would not begin before long work had ended.
pub(crate) fn on_its_own_pool(work: impl FnOnce() + Send + 'static) {
    static IDLE: Mutex<Vec<Arc<ThreadPool>>> = Mutex::new(Vec::new());
    let idle = IDLE.lock().pop();
    let new = || ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build().ok().map(Arc::new);
    let Some(pool) = idle.or_else(new) else { return rayon::spawn(work) };
    pool.clone().spawn(move || {
        work();
        IDLE.lock().push(pool);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_does_not_wait_for_other_work_that_has_all_the_threads() {
        use rayon::prelude::*;
        let (gate, (sender, receiver)) = (Arc::new(std::sync::OnceLock::new()), std::sync::mpsc::channel());
        let (awaited, opener) = (gate.clone(), sender.clone());
        on_its_own_pool(move || (0..100).into_par_iter().for_each(|_| (_, ()) = (sender.send(false), *awaited.wait())));
        (0..rayon::current_num_threads().min(2)).for_each(|_| assert_eq!(receiver.recv(), Ok(false)));
        on_its_own_pool(move || (_, _) = (opener.send(true), gate.set(())));
        assert!(receiver.iter().any(|has_run| has_run));
    }

    #[test]
    fn each_item_is_worked_on_once_and_knows_its_place() {
        for count in [0, 1, CHUNK, 2 * SHARE - 1, 2 * SHARE, 1001] {
            let mut items = vec![0; count];
            for_each(&mut items, |place, item| *item += place);
            assert!(items.into_iter().eq(0..count));
        }
    }
}
