//! Cuts a tile's triangles into cells, and keeps those in which a body fits.

use super::{
    Effort, Size, TileKey, outlines,
    regions::{self, beside},
    square,
};
use crate::{
    math::{UP, Vec3},
    sim::collision::{Solids, shapes::Capsule},
    text::one_line,
};
use fyrox::core::log::Log;
use rerecast::{Aabb3d, AreaType, CompactHeightfield, Heightfield, HeightfieldBuilder};
use std::error::Error;

/// The ground between two heights. Each triangle comes with whether it can be stood on.
pub(super) fn bake(
    triangles: impl Iterator<Item = ([Vec3; 3], bool)>,
    key: TileKey,
    [lowest, highest]: [f32; 2],
    size: &Size,
    (solids, kept_out): (Solids, Option<Solids>),
    effort: &Effort,
) -> Vec<[Vec3; 3]> {
    // A span's headroom is a byte of these, and its height two.
    let cell_height = (size.height / 150.0).max((highest - lowest) / 60_000.0);
    // Heights count from the same levels in every tile, which then agree about each step on their seams.
    let origin = square(key, size.margin())[0] + UP * ((lowest / cell_height).floor() - 2.37) * cell_height;
    // Working from the tile's own corner keeps precision far from the origin.
    let local = triangles.map(|(corners, is_ground)| (corners.map(|corner| corner - origin), is_ground));
    let baked = cells(local, highest - origin.y, cell_height, size).and_then(|mut cells| {
        effort.add(cells.spans.len(), Effort::SPAN);
        erode(&mut cells, size, &|place| fits(solids, size, origin + place));
        kept_out.inspect(|volumes| keep_out(&mut cells, size, origin, volumes));
        regions::divide(&mut cells, size.border());
        outlines::triangles(&cells)
    });
    let failed =
        |error| Log::err(one_line(format!("The navmesh has a hole at {:.0}, {:.0}: {error}", origin.x, origin.z)));
    baked.map_err(failed).into_iter().flatten().map(|corners| corners.map(|corner| corner + origin)).collect()
}

fn cells(
    triangles: impl Iterator<Item = ([Vec3; 3], bool)>,
    highest: f32,
    cell_height: f32,
    size: &Size,
) -> Result<CompactHeightfield, Box<dyn Error>> {
    let (cell_size, side) = (size.cell(), f32::from(size.cells + 2 * size.border()) * size.cell());
    let grade = cell_size * libm::tanf(size.slope);
    let height = (size.height / cell_height - 1.01).ceil() as u16;
    let climb = (size.step.max(grade) / cell_height).ceil() as u16;
    let aabb = Aabb3d { min: glam::Vec3::ZERO, max: glam::Vec3::new(side, highest + 2.0 * size.height, side) };
    let mut field = HeightfieldBuilder { aabb, cell_size, cell_height }.build()?;
    for (corners, is_ground) in triangles {
        let area = if is_ground { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
        field.rasterize_triangle(corners.map(|corner| glam::Vec3A::from_array(corner.into())), area, climb)?;
    }
    for [x, y, z] in slots(&field, (0.7 * size.radius / cell_size) as u16, climb, height) {
        let middle = glam::Vec3A::new((x + 0.5) * cell_size, (y - 0.5) * cell_height, (z + 0.5) * cell_size);
        let speck = [glam::Vec3A::ZERO, glam::Vec3A::X, glam::Vec3A::Z].map(|corner| middle + corner * cell_size / 4.0);
        field.rasterize_triangle(speck, AreaType::DEFAULT_WALKABLE, climb)?;
    }
    field.filter_low_hanging_walkable_obstacles(climb);
    // Recast's filter of ledges is left out. With erosion, it would take away every plank and stepping stone.
    field.filter_walkable_low_height_spans(height);
    let mut cells = field.into_compact(height, climb)?;
    // Cells that are large beside a tread have up to one more riser between them than the steepest slope rises.
    let steepest = (2.0 * grade + size.step).min(4.0 * grade);
    drop_ladders(&mut cells, climb.max((steepest / cell_height) as u16 + 2));
    Ok(cells)
}

/// The cells of slots that are at most `widest` across, as between open treads, each with a height to fill it at.
fn slots(field: &Heightfield, widest: u16, climb: u16, height: u16) -> Vec<[f32; 3]> {
    // Each column is read several times, which is much faster from a flat copy than from the field's linked lists.
    let (mut spans, mut firsts) = (Vec::new(), vec![0]);
    for z in 0..field.height {
        for x in 0..field.width {
            spans.extend(std::iter::successors(field.span_at(x, z), |span| Some(field.span(span.next?))));
            firsts.push(spans.len());
        }
    }
    let column = |x: u16, z: u16| {
        let index = usize::from(z) * usize::from(field.width) + usize::from(x);
        if x < field.width && z < field.height { spans[firsts[index]..firsts[index + 1]].iter() } else { [].iter() }
    };
    let mut found = Vec::new();
    for (x, z) in (0..field.height).flat_map(|z| (0..field.width).map(move |x| (x, z))) {
        for top in column(x, z).filter(|span| span.area.is_walkable()).map(|span| span.max) {
            for (across, along) in [(1, 0), (0, 1)] {
                let place = |count: u16| (x + across * count, z + along * count);
                let ahead = |count: u16| column(place(count).0, place(count).1);
                let is_open = |count: u16, level: u16| {
                    ahead(count).all(|span| span.max + 2 < level || span.min >= level + height)
                };
                let far_side = |count: u16| {
                    let level = ahead(count)
                        .rfind(|span| span.area.is_walkable() && span.max.abs_diff(top) <= climb)?
                        .max
                        .min(top);
                    (1..count).all(|between| is_open(between, level)).then_some((count, level))
                };
                if let Some((count, level)) = is_open(1, top).then(|| (2..=widest + 1).find_map(far_side)).flatten() {
                    found.extend((1..count).map(|count| [place(count).0, level, place(count).1].map(f32::from)));
                }
            }
        }
    }
    found
}

fn each_span(cells: &mut CompactHeightfield, mut visit: impl FnMut(&mut CompactHeightfield, [u16; 2], usize)) {
    for z in 0..cells.height {
        for x in 0..cells.width {
            cells.cell_at(x, z).index_range().for_each(|span| visit(cells, [x, z], span));
        }
    }
}

/// Steps that follow each other from cell to cell are too steep, however low each is.
fn drop_ladders(cells: &mut CompactHeightfield, most: u16) {
    each_span(cells, |cells, place, span| {
        let height = |direction| beside(cells, place, span, direction).map(|other| cells.spans[other].y);
        if [0, 1].into_iter().any(|way| height(way).zip(height(way + 2)).is_some_and(|(a, b)| a.abs_diff(b) > most)) {
            cells.areas[span] = AreaType::NOT_WALKABLE;
        }
    });
}

/// Cells place a wall only to within one of them, which would close doorways that the body passes. So erosion leaves its
/// last ring, and there the body itself is tried.
fn erode(cells: &mut CompactHeightfield, size: &Size, fits: &dyn Fn(Vec3) -> bool) {
    cells.erode_walkable_area((size.radius_in_cells() - 1).max(1));
    if size.radius_in_cells() == 1 {
        return;
    }
    let (used, left) = (size.border() - 1..=size.border() + size.cells, cells.areas.clone());
    each_span(cells, |cells, place, span| {
        let is_edge = |direction| beside(cells, place, span, direction).is_none_or(|other| !left[other].is_walkable());
        if left[span].is_walkable() && place.iter().all(|index| used.contains(index)) && (0..4).any(is_edge) {
            let [x, z] = place.map(|index| (f32::from(index) + 0.5) * cells.cell_size);
            if !fits(Vec3::new(x, f32::from(cells.spans[span].y) * cells.cell_height, z)) {
                cells.areas[span] = AreaType::NOT_WALKABLE;
            }
        }
    });
}

/// Drops the cells in which a body would touch one of some volumes.
fn keep_out(cells: &mut CompactHeightfield, size: &Size, origin: Vec3, volumes: &Solids) {
    each_span(cells, |cells, place, span| {
        let [x, z] = place.map(|index| (f32::from(index) + 0.5) * cells.cell_size);
        let feet = origin + Vec3::new(x, f32::from(cells.spans[span].y) * cells.cell_height, z);
        if cells.areas[span].is_walkable() && volumes.overlap(size.kept_clear(feet)).is_some() {
            cells.areas[span] = AreaType::NOT_WALKABLE;
        }
    });
}

/// The lowest step's worth of the body is left out, since stairs and slopes cut into that.
fn fits(solids: Solids, size: &Size, feet: Vec3) -> bool {
    let top = (size.height - size.radius - 0.03).max(size.radius);
    let ends = [(size.step + size.radius).min(top), top].map(|height| feet + UP * height);
    solids.overlap(Capsule { ends, radius: 0.99 * size.radius }).is_none()
}
