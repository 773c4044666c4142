//! Decides which of the cells with no known way back have been tried for long enough to be traps.

use super::{
    archive::{Archive, Cell, Seen},
    monitor::Fault,
};

/// A part is a trap when this many tries, and one more for each of its cells, have found next to nothing new in it.
const LEAST_TRIES: usize = 60;
/// Where so few cells have had so few tries, nothing is known of them yet.
const FEW: usize = 3;

/// For each cell, those that it is joined to.
type Ways = [Vec<usize>];

/// The traps, each as some places to show it at, and how many parts are undecided.
pub(super) fn among(archive: &Archive) -> (Vec<Seen>, usize) {
    let cells = &archive.cells;
    let is_unsafe = |cell: &usize| !cells[*cell].is_safe;
    let back = Vec::from_iter(cells.iter().map(|cell| Vec::from_iter(cell.sources.iter().copied().filter(is_unsafe))));
    let mut onward = vec![Vec::new(); cells.len()];
    back.iter().enumerate().for_each(|(to, sources)| sources.iter().for_each(|&from| onward[from].push(to)));
    let either = Vec::from_iter(back.iter().zip(&onward).map(|(back, onward)| [&back[..], onward].concat()));
    let (mut traps, mut undecided) = (Vec::new(), 0);
    for region in groups((0..cells.len()).filter(is_unsafe), &either) {
        // Beyond one drop there may be several pits.
        let count = traps.len();
        traps.extend(dead_ends(&region, cells, &back, &onward).iter().flat_map(|part| as_trap(part, archive)));
        if traps.len() == count {
            traps.extend(as_trap(&region, archive));
            undecided += usize::from(traps.len() == count && region.len() > FEW);
        }
    }
    (traps, undecided)
}

/// What each start leads to that no earlier one does, in the order in which the searches leave it.
fn groups(starts: impl Iterator<Item = usize>, ways: &Ways) -> Vec<Vec<usize>> {
    let mut is_seen = vec![false; ways.len()];
    let from = |start: usize| {
        let (mut left, mut open) =
            (Vec::new(), Vec::from_iter((!std::mem::replace(&mut is_seen[start], true)).then_some((start, 0))));
        while let Some((cell, next)) = open.pop() {
            let Some(&other) = ways[cell].get(next) else {
                left.push(cell);
                continue;
            };
            open.push((cell, next + 1));
            open.extend((!std::mem::replace(&mut is_seen[other], true)).then_some((other, 0)));
        }
        left
    };
    starts.map(from).filter(|group| !group.is_empty()).collect()
}

/// The parts in which every cell leads to every other, and none leads out. Kosaraju's method gives each after all that it
/// leads to.
fn dead_ends(region: &[usize], cells: &[Cell], back: &Ways, onward: &Ways) -> Vec<Vec<usize>> {
    let order = groups(region.iter().copied(), back).concat();
    let (mut is_known, mut parts) = (vec![false; cells.len()], groups(order.into_iter().rev(), onward));
    parts.retain(|part| {
        let leads_out = part.iter().flat_map(|&cell| &onward[cell]).any(|&other| is_known[other]);
        let counts =
            leads_out || part.len() > FEW || part.iter().map(|&cell| cells[cell].tries as usize).sum::<usize>() > FEW;
        part.iter().for_each(|&cell| is_known[cell] = counts);
        counts && !leads_out
    });
    parts
}

/// Nothing, if it has not been tried for long enough.
fn as_trap(part: &[usize], archive: &Archive) -> Vec<Seen> {
    let (cells, mut part) = (&archive.cells, part.to_vec());
    part.sort_unstable();
    // Cells go on being found in the gaps between others, so a few do not count as growth.
    let grown = cells[part[part.len() * 4 / 5]].found;
    if archive.tries[grown..].iter().filter(|cell| part.binary_search(cell).is_ok()).count() < LEAST_TRIES + part.len()
    {
        return Vec::new();
    }
    let fault = Fault::Trap(part.iter().map(|&cell| cells[cell].tries).sum());
    // Where most runs end up is at the bottom of it, and not on the way in.
    let standing = || part.iter().map(|&cell| &cells[cell]).filter(|cell| !cell.place.is_climbing);
    let Some(position) = standing().max_by_key(|cell| cell.visits).map(|cell| cell.place.feet) else {
        return Vec::new();
    };
    let near = standing().filter(|cell| (cell.place.feet - position).norm() < 1.5);
    near.map(|cell| Seen { fault: fault.clone(), position, trail: cell.trail.clone() }).collect()
}
