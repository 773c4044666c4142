//! Turns regions of cells into triangles.

use super::regions::beside;
use crate::math::Vec3;
use rerecast::{BuildContoursFlags, CompactHeightfield, Contour, ContourSet, DetailNavmesh, RegionId, RegionVertexId};
use std::error::Error;

/// How far an outline may stray from its cells, in cells: the first for most, and the others for thin regions.
const ERRORS: [f32; 3] = [1.1, 0.6, 0.0];
/// How far the triangles may be above or below the ground, in metres.
const HEIGHT_ERROR: f32 = 0.15;
/// The cell edges round it.
const SMALLEST_ISLAND: usize = 8;

pub(super) fn triangles(cells: &CompactHeightfield) -> Result<Vec<[Vec3; 3]>, Box<dyn Error>> {
    let polygons = outlines(cells, &ERRORS).into_polygon_mesh(6);
    let polygons = polygons.or_else(|_| outlines(cells, &[0.0]).into_polygon_mesh(6))?;
    let detail = DetailNavmesh::new(&polygons, cells, 8.0 * cells.cell_size, HEIGHT_ERROR)?;
    let triangles = detail.meshes.iter().flat_map(|part| {
        let vertices = &detail.vertices[part.base_vertex_index as usize..];
        let faces = &detail.triangles[part.base_triangle_index as usize..][..part.triangle_count as usize];
        // Recast rounds the ground up to a cell, and puts its surface another above that.
        let lowered =
            |index: u8| Vec3::from(vertices[usize::from(index)].to_array()) - Vec3::y() * 1.5 * cells.cell_height;
        faces.iter().map(move |face| face.map(lowered))
    });
    Ok(triangles.collect())
}

/// Simplifying can flatten a thin region, or make it cross itself. Each gets the simplest outline that does neither.
fn outlines(cells: &CompactHeightfield, errors: &[f32]) -> ContourSet {
    let outlines = |error| cells.build_contours(error, 0, BuildContoursFlags::empty());
    let mut all = outlines(errors[0]);
    all.contours.extend(single_cells(cells));
    let regions = usize::from(cells.max_region.bits()) - 5;
    for &error in &errors[1..] {
        all.contours.retain(is_sound);
        if all.contours.len() < regions {
            let is_missing = |finer: &Contour| all.contours.iter().all(|own| own.region != finer.region);
            let finer: Vec<_> = outlines(error).contours.into_iter().filter(is_missing).collect();
            all.contours.extend(finer);
        }
    }
    // Nobody stands on a speck, such as the top of a post.
    let is_joined =
        |contour: &Contour| contour.raw_vertices.iter().any(|(_, flags)| flags.intersects(RegionVertexId::REGION_MASK));
    all.contours.retain(|contour| contour.raw_vertices.len() >= SMALLEST_ISLAND || is_joined(contour));
    // `rerecast` would take out the corners on a tile's edge, and leaves holes where it does.
    for (_, flags) in all.contours.iter_mut().flat_map(|contour| &mut contour.vertices) {
        *flags &= !RegionVertexId::BORDER_VERTEX.bits();
    }
    all
}

/// Recast gives a region of one cell no outline, though a narrow way may lead through it.
fn single_cells(cells: &CompactHeightfield) -> impl Iterator<Item = Contour> {
    let (border, inner) = (cells.border_size, cells.border_size..cells.width - cells.border_size);
    let places = inner.clone().flat_map(move |z| inner.clone().map(move |x| [x, z]));
    let spans = places.flat_map(|[x, z]| cells.cell_at(x, z).index_range().map(move |span| ([x, z], span)));
    spans.filter_map(move |([x, z], span)| {
        let region = cells.spans[span].region;
        let across = |direction| beside(cells, [x, z], span, direction).map(|other| cells.spans[other].region);
        if region == RegionId::NONE || (0..4).any(|direction| across(direction) == Some(region)) {
            return None;
        }
        let corner = |direction: u8| {
            let [right, up] = [[0, 1], [1, 1], [1, 0], [0, 0]][usize::from(direction)];
            let place = glam::U16Vec3::new(x - border + right, cells.spans[span].y, z - border + up);
            (place, RegionVertexId::from(across(direction).unwrap_or_default()))
        };
        let raw_vertices: Vec<_> = (0..4).map(corner).collect();
        let vertices = raw_vertices.iter().map(|(place, flags)| (*place, flags.bits())).collect();
        Some(Contour { vertices, raw_vertices, region, area: cells.areas[span] })
    })
}

fn is_sound(contour: &Contour) -> bool {
    let place = |vertex: &glam::U16Vec3| glam::IVec2::new(vertex.x.into(), vertex.z.into());
    let edges = |corners: Vec<glam::IVec2>| -> Vec<_> {
        corners.iter().copied().zip(corners.iter().copied().cycle().skip(1)).collect()
    };
    let own = edges(contour.vertices.iter().map(|(vertex, _)| place(vertex)).collect());
    let raw = edges(contour.raw_vertices.iter().map(|(vertex, _)| place(vertex)).collect());
    let [own_area, raw_area] = [&own, &raw].map(|edges| edges.iter().map(|(from, to)| to.perp_dot(*from)).sum::<i32>());
    let parts = |(from, to): (glam::IVec2, glam::IVec2), (a, b): (glam::IVec2, glam::IVec2)| {
        (to - from).perp_dot(a - from).signum() != (to - from).perp_dot(b - from).signum()
    };
    // Edges that follow each other share a corner, and so do the first and the last.
    let pairs =
        (0..own.len()).flat_map(|one| (one + 2..own.len() - usize::from(one == 0)).map(move |other| (one, other)));
    10 * own_area >= 7 * raw_area
        && !pairs.into_iter().any(|(one, other)| parts(own[one], own[other]) && parts(own[other], own[one]))
}
