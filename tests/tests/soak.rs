//! The soak has a process of its own, since it measures the heap.
//! `TRACEUR_SOAK="FIRST LAST SECONDS"` chooses other seeds and lengths.

use std::collections::BTreeSet;
use traceur_tests::{heap, soak::soak};

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

/// Impact marks and spare capacity come and go within this.
const MOST_GROWTH: i64 = 400_000;

#[test]
fn random_play_breaks_nothing() {
    let asked = std::env::var("TRACEUR_SOAK").unwrap_or("3 7 150".to_owned());
    let numbers: Vec<u64> = asked.split(' ').map(|number| number.parse().unwrap()).collect();
    let mut done = BTreeSet::new();
    let failures = (numbers[0]..=numbers[1]).filter(|&seed| {
        let result = soak(seed, numbers[2] as f64);
        println!("{}", result.as_ref().map_or_else(String::clone, |counts| format!("seed {seed}: {counts:?}")));
        done.extend(
            result
                .iter()
                .flat_map(|counts| counts.actions.keys().copied().chain((counts.crouched > 0).then_some("crouch"))),
        );
        let is_sound =
            |counts: &traceur_tests::soak::Counts| counts.growth < MOST_GROWTH && counts.vaults > 0 && counts.shots > 0;
        !result.as_ref().is_ok_and(is_sound)
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "seeds {failures:?} fail");
    let all = ["climb_over", "crouch", "hang", "jump", "ladder", "mantle", "roll", "slide", "vault", "vault_down"];
    assert!(all.iter().all(|action| done.contains(action)), "it did only {done:?}");
}
