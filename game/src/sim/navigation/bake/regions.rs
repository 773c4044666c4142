//! Divides a tile's cells into regions, each of which has one run of cells in any row.
//!
//! `rerecast` has only Recast's watershed, whose regions can have holes, which it then fails on, or wind over
//! themselves on spiral stairs. These can do neither, and are found several times as fast.

use rerecast::{CompactHeightfield, RegionId};

const WEST: u8 = 0;
const SOUTH: u8 = 3;

/// What a run of cells touches in another row.
#[derive(Clone, Copy, Default, PartialEq)]
enum Touches {
    #[default]
    Nothing,
    One(usize),
    Several,
}

impl Touches {
    fn add(&mut self, other: usize) {
        *self = if *self == Self::Nothing || *self == Self::One(other) { Self::One(other) } else { Self::Several };
    }
}

#[derive(Default)]
struct Run {
    before: Touches,
    after: Touches,
    region: u16,
}

/// The index of the span beside another, which is in a cell at a place.
pub(super) fn beside(cells: &CompactHeightfield, [x, z]: [u16; 2], span: usize, direction: u8) -> Option<usize> {
    Some(cells.con_indices(x.into(), z.into(), direction, cells.spans[span].con(direction)?).2)
}

pub(super) fn divide(cells: &mut CompactHeightfield, border: u16) {
    let inner = border..cells.width - border;
    let (mut runs, mut run_of) = (Vec::<Run>::new(), vec![None; cells.spans.len()]);
    for (x, z) in inner.clone().flat_map(|z| inner.clone().map(move |x| (x, z))) {
        for span in cells.cell_at(x, z).index_range().filter(|&span| cells.areas[span].is_walkable()) {
            let [west, south] = [WEST, SOUTH].map(|direction| run_of[beside(cells, [x, z], span, direction)?]);
            let run = west.unwrap_or(runs.len());
            runs.extend(west.is_none().then(Run::default));
            run_of[span] = Some(run);
            if let Some(south) = south {
                runs[run].before.add(south);
                runs[south].after.add(run);
            }
        }
    }
    // The sides of the border are the first four.
    let mut last = 4;
    for index in 0..runs.len() {
        runs[index].region = match runs[index].before {
            Touches::One(before) if runs[before].after == Touches::One(index) => runs[before].region,
            _ => {
                last = (last + 1).min(RegionId::BORDER_REGION.bits() - 1);
                last
            }
        };
    }
    for (x, z) in (0..cells.height).flat_map(|z| (0..inner.end + border).map(move |x| (x, z))) {
        let side = [z < border, z >= inner.end, x < border, true].iter().position(|&is_there| is_there).unwrap_or(0);
        let outside = RegionId::from(side as u16 + 1) | RegionId::BORDER_REGION;
        for span in cells.cell_at(x, z).index_range().filter(|&span| cells.areas[span].is_walkable()) {
            cells.spans[span].region = run_of[span].map_or(outside, |run| RegionId::from(runs[run].region));
        }
    }
    (cells.border_size, cells.max_region) = (border, RegionId::from(last + 1));
}
