//! Decides which of the cells with no known way back have been tried for long enough to be traps.

use super::{
    archive::{Archive, Seen},
    lookout::Fault,
};
use std::collections::BTreeMap;

/// A part is a trap when this many tries, and one more for each of its cells, have found next to nothing new in it.
const LEAST_TRIES: usize = 60;

/// The traps, each as some places to show it at, and how many parts are undecided.
pub(super) fn among(archive: &Archive) -> (Vec<Seen>, usize) {
    let cells = &archive.cells;
    let mut leaders = Vec::from_iter(0..cells.len());
    let leader = |leaders: &mut [usize], mut cell: usize| {
        while leaders[cell] != cell {
            (leaders[cell], cell) = (leaders[leaders[cell]], leaders[cell]);
        }
        cell
    };
    for (to, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_safe) {
        for &from in cell.sources.iter().filter(|&&from| !cells[from].is_safe) {
            let joined = leader(&mut leaders, from);
            leaders[joined] = leader(&mut leaders, to);
        }
    }
    let mut parts = BTreeMap::<usize, (Vec<usize>, Vec<usize>)>::new();
    for cell in (0..cells.len()).filter(|&cell| !cells[cell].is_safe) {
        parts.entry(leader(&mut leaders, cell)).or_default().0.push(cell);
    }
    for (number, &cell) in archive.tries.iter().enumerate().filter(|(_, cell)| !cells[**cell].is_safe) {
        parts.entry(leader(&mut leaders, cell)).or_default().1.push(number);
    }
    let (mut traps, mut undecided) = (Vec::new(), 0);
    for (mut part, tries) in parts.into_values() {
        // Cells go on being found in the gaps between others, so a few do not count as growth.
        let grown = cells[part[part.len() * 4 / 5]].found;
        if tries.iter().filter(|&&number| number >= grown).count() < LEAST_TRIES + part.len() {
            undecided += usize::from(part.len() > 3);
            continue;
        }
        // Where most runs end up is at the bottom of it, and not on the way in.
        part.retain(|&cell| !cells[cell].place.is_climbing);
        part.sort_by_key(|&cell| std::cmp::Reverse(cells[cell].visits));
        let Some(position) = part.first().map(|&cell| cells[cell].place.feet) else { continue };
        let near = part.iter().map(|&cell| &cells[cell]).filter(|cell| (cell.place.feet - position).norm() < 1.5);
        traps.extend(near.map(|cell| Seen {
            fault: Fault::Trap(tries.len() as u32),
            position,
            trail: cell.trail.clone(),
        }));
    }
    (traps, undecided)
}
