//! Tells a Checkpoint that was skipped from one on a branch that was not taken.

use super::{
    archive::Seen,
    monitor::{Checkpoints, Fault},
};
use fyrox::{
    core::pool::Handle,
    fxhash::{FxHashMap, FxHashSet},
    scene::node::Node,
};

/// The cell of the start.
const START: usize = 0;

/// For each cell, where it leads and the Checkpoints on each way. A way to no cell leads to a Finish.
#[derive(Default)]
pub(super) struct Routes(FxHashMap<usize, Vec<(Option<usize>, Checkpoints)>>);

impl Routes {
    /// A way through a death has no Checkpoints, and does not count.
    pub fn add(&mut self, from: usize, to: Option<usize>, checkpoints: Option<Checkpoints>) {
        let ways = self.0.entry(from).or_default();
        ways.extend(checkpoints.map(|checkpoints| (to, checkpoints)).filter(|way| !ways.contains(way)));
    }

    /// Drops each run whose skipped Checkpoints all have an alternative that it did pass: the level can be finished through
    /// the skipped one without that other.
    pub fn keep_true_shortcuts(&self, faults: &mut Vec<Seen>, checkpoints: &[Handle<Node>]) {
        let mut without = vec![None; checkpoints.len()];
        faults.retain(|seen| {
            let Fault::Skipped(_, names) = &seen.fault else { return true };
            let is_skipped = |bit: &usize| names.iter().any(|name| name.handle == checkpoints[*bit].into());
            let (skipped, passed): (Vec<_>, Vec<_>) = (0..checkpoints.len()).partition(is_skipped);
            let alternatives =
                passed.into_iter().map(|bit| *without[bit].get_or_insert_with(|| self.on_routes_without(1 << bit)));
            let alternatives = alternatives.fold(0, |all, own: Checkpoints| all | own);
            skipped.into_iter().any(|bit| alternatives >> bit & 1 == 0)
        });
    }

    /// The Checkpoints that lie on some route from the start to a Finish that avoids others.
    fn on_routes_without(&self, avoided: Checkpoints) -> Checkpoints {
        let ways = || {
            let all = self.0.iter().flat_map(|(&from, ways)| ways.iter().map(move |&(to, own)| (Some(from), to, own)));
            all.filter(|(.., own)| own & avoided == 0)
        };
        let reached = flood(Some(START), ways().map(|(from, to, _)| (from, to)));
        let finishing = flood(None, ways().map(|(from, to, _)| (to, from)));
        ways()
            .filter(|(from, to, _)| reached.contains(from) && finishing.contains(to))
            .fold(0, |all, (.., own)| all | own)
    }
}

type Place = Option<usize>;

fn flood(start: Place, ways: impl Iterator<Item = (Place, Place)>) -> FxHashSet<Place> {
    let mut onward = FxHashMap::<Place, Vec<Place>>::default();
    ways.for_each(|(from, to)| onward.entry(from).or_default().push(to));
    let (mut seen, mut open) = (FxHashSet::from_iter([start]), vec![start]);
    while let Some(place) = open.pop() {
        open.extend(onward.remove(&place).into_iter().flatten().filter(|&next| seen.insert(next)));
    }
    seen
}
