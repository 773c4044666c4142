//! Turns a level's triangles into the ground that a body can walk on, with `rerecast`.

use super::holes::cut_through_holes;
use crate::{character::Motor, math::Vec3};
use rerecast::{Aabb3d, AreaType, BuildContoursFlags, CompactHeightfield, DetailNavmesh, HeightfieldBuilder};
use thiserror::Error;

/// `rerecast` has no tiles, so memory and time grow with the whole level.
const MOST_CELLS: f32 = 9e6;
const MOST_CELLS_ACROSS: f32 = 30_000.0;
const CELL_HEIGHT: f32 = 0.05;
const TALLEST: f32 = 3000.0;

/// Why there is no navmesh.
#[derive(Clone, Debug, PartialEq, Error)]
#[allow(missing_docs)]
pub enum BakeError {
    #[error("The scene has no static collider to bake; give its floor one")]
    NoGeometry,
    #[error("Nothing in the scene is flat and wide enough to walk on")]
    NothingWalkable,
    #[error(
        "The static colliders span {width:.0} by {length:.0} m, which is too much for a Cell Size of {cell_size} m; \
         raise Cell Size to {needed:.2} m, or shrink the floor"
    )]
    TooWide { width: f32, length: f32, cell_size: f32, needed: f32 },
    #[error(
        "The static colliders span {0:.0} m in height and the limit is {TALLEST} m; move the highest or lowest nearer"
    )]
    TooTall(f32),
    #[error("The bake was cancelled")]
    Cancelled,
    #[error("The bake failed: {0}; try a larger Cell Size")]
    Failed(String),
}

/// The body that a navmesh is for, and the bake's resolution.
#[derive(Clone, Copy, Debug)]
pub struct Dimensions {
    radius: f32,
    height: f32,
    step: f32,
    slope: f32,
    cell_size: f32,
}

impl Dimensions {
    /// The motor's own.
    pub fn of(motor: &Motor, cell_size: f32) -> Self {
        Self {
            radius: *motor.radius,
            height: *motor.height,
            step: *motor.step_height,
            slope: motor.max_slope.to_radians(),
            cell_size,
        }
    }
}

/// Bakes the walkable triangles. `progress` is told the share done, and cancels by returning false.
pub fn bake_surface(
    level: &[[Vec3; 3]],
    body: Dimensions,
    progress: &dyn Fn(f32) -> bool,
) -> Result<Vec<[Vec3; 3]>, BakeError> {
    let reached = |share: f32| if progress(share) { Ok(()) } else { Err(BakeError::Cancelled) };
    let (origin, size) = bounds(level, body)?;
    let cells = |metres: f32, size: f32| (metres / size - 1e-3).ceil() as u16;
    let (height, climb) = (cells(body.height, CELL_HEIGHT), (body.step / CELL_HEIGHT + 1e-3) as u16);
    let aabb = Aabb3d { min: glam::Vec3::ZERO, max: glam::Vec3::from_array(size.into()) };
    let mut field =
        HeightfieldBuilder { aabb, cell_size: body.cell_size, cell_height: CELL_HEIGHT }.build().map_err(failed)?;
    for (index, &[a, b, c]) in level.iter().enumerate() {
        reached(0.2 * index as f32 / level.len() as f32)?;
        let normal = (b - a).cross(&(c - a));
        // A triangle holds a body up whichever way it is wound.
        let area = if normal.y.abs() > (body.slope.cos() - 1e-3) * normal.norm() {
            AreaType::DEFAULT_WALKABLE
        } else {
            AreaType::NOT_WALKABLE
        };
        // Working from the level's own corner keeps precision far from the origin.
        field
            .rasterize_triangle([a, b, c].map(|corner| glam::Vec3A::from_array((corner - origin).into())), area, climb)
            .map_err(failed)?;
    }
    field.filter_low_hanging_walkable_obstacles(climb);
    field.filter_ledge_spans(height, climb);
    field.filter_walkable_low_height_spans(height);
    reached(0.3)?;
    let mut compact = field.into_compact(height, climb).map_err(failed)?;
    compact.erode_walkable_area(cells(body.radius, body.cell_size));
    reached(0.45)?;
    compact.build_distance_field();
    reached(0.55)?;
    let area = |side: f32| cells(side, body.cell_size).pow(2);
    // No border: it is for tiles, and would trim the level's rim.
    compact.build_regions(0, area(0.5), area(2.0)).map_err(failed)?;
    reached(0.8)?;
    let outline = |compact: &CompactHeightfield, error: f32| {
        compact.build_contours(error, cells(6.0, body.cell_size), BuildContoursFlags::TESSELLATE_SOLID_WALL_EDGES)
    };
    let mut contours = outline(&compact, 1.1);
    if cut_through_holes(&mut compact, &contours) {
        contours = outline(&compact, 1.1);
    }
    // Simplifying can make a thin outline cross itself, and one that follows the cells never does.
    let polygons =
        contours.into_polygon_mesh(6).or_else(|_| outline(&compact, 0.0).into_polygon_mesh(6)).map_err(failed)?;
    reached(0.9)?;
    let detail = DetailNavmesh::new(&polygons, &compact, (6.0 * body.cell_size).max(1.0), 0.2).map_err(failed)?;
    let triangles = detail.meshes.iter().flat_map(|part| {
        let vertices = &detail.vertices[part.base_vertex_index as usize..];
        let faces = &detail.triangles[part.base_triangle_index as usize..][..part.triangle_count as usize];
        // Recast puts its surface a cell above the ground.
        faces.iter().map(move |face| {
            face.map(|index| Vec3::from(vertices[usize::from(index)].to_array()) + origin - Vec3::y() * CELL_HEIGHT)
        })
    });
    Some(triangles.collect::<Vec<_>>()).filter(|triangles| !triangles.is_empty()).ok_or(BakeError::NothingWalkable)
}

fn failed(error: impl ToString) -> BakeError {
    BakeError::Failed(error.to_string())
}

/// The low corner and the size of the space to bake.
fn bounds(level: &[[Vec3; 3]], body: Dimensions) -> Result<(Vec3, Vec3), BakeError> {
    let corners = || level.iter().flatten().copied();
    let (low, high) =
        corners().reduce(|a, b| a.inf(&b)).zip(corners().reduce(|a, b| a.sup(&b))).ok_or(BakeError::NoGeometry)?;
    let (width, tall, length) = (high.x - low.x, high.y - low.y, high.z - low.z);
    let needed = (width * length / MOST_CELLS).sqrt().max(width.max(length) / MOST_CELLS_ACROSS);
    if needed > body.cell_size * 1.001 {
        return Err(BakeError::TooWide {
            width,
            length,
            cell_size: body.cell_size,
            needed: (needed * 100.0).ceil() / 100.0,
        });
    }
    if tall > TALLEST {
        return Err(BakeError::TooTall(tall));
    }
    // Half a cell's shift keeps faces at round numbers off the cells' edges, where rounding decides.
    let margin = Vec3::new(1.5 * body.cell_size, 1.5 * CELL_HEIGHT, 1.5 * body.cell_size);
    Ok((low - margin, high - low + 2.0 * margin + Vec3::y() * body.height))
}
