//! `rerecast` leaves out Recast's step that joins a region's holes to its outline, and then fails
//! on any obstacle that one region surrounds. So such regions are cut through their holes.

use rerecast::{CompactHeightfield, Contour, ContourSet, RegionId};
use std::collections::BTreeMap;

/// Cuts every region that has a hole, and says whether there was one.
pub(super) fn cut_through_holes(field: &mut CompactHeightfield, contours: &ContourSet) -> bool {
    // For each region and row, the region that it becomes from that row on.
    let mut cuts = BTreeMap::new();
    for hole in contours.contours.iter().filter(|contour| is_hole(contour)) {
        let rows = || hole.raw_vertices.iter().map(|(vertex, _)| vertex.z);
        let next = RegionId::from_bits_retain(field.max_region.bits() + 1);
        if let Some((first, last)) = rows().min().zip(rows().max()).filter(|_| !next.contains(RegionId::BORDER_REGION))
        {
            field.max_region = next;
            cuts.insert((hole.region.bits(), first.midpoint(last)), next);
        }
    }
    for (index, cell) in field.cells.iter().enumerate().take_while(|_| !cuts.is_empty()) {
        let row = (index / usize::from(field.width)) as u16;
        for span in &mut field.spans[cell.index_range()] {
            if let Some((_, &region)) = cuts.range((span.region.bits(), 0)..=(span.region.bits(), row)).next_back() {
                span.region = region;
            }
        }
    }
    !cuts.is_empty()
}

/// A hole winds the other way from an outline.
fn is_hole(contour: &Contour) -> bool {
    let corners = || contour.raw_vertices.iter().map(|(vertex, _)| (i64::from(vertex.x), i64::from(vertex.z)));
    corners().zip(corners().cycle().skip(1)).map(|(from, to)| to.0 * from.1 - from.0 * to.1).sum::<i64>() < 0
}
