//! Finds the tiles that have ground in them, and refuses too many before any is baked.

use super::{
    Size, TILE, TileKey,
    grid::{area, keys_under},
};
use crate::math::{Vec3, flat};
use fyrox::fxhash::FxHashSet;
use thiserror::Error;

/// In square kilometres. Both sides of a mesh count.
const MOST_AREA: f32 = 10.0;
/// In kilometres from the origin. Beyond it `f32` cannot tell whether two tiles meet.
const FURTHEST: f32 = 100.0;

/// Why there is no navmesh.
#[derive(Clone, Debug, PartialEq, Error)]
#[allow(missing_docs)]
pub enum BakeError {
    #[error("The scene has no static collider to bake; give its floor one")]
    NoGeometry,
    #[error("Nothing in the scene is flat and wide enough to walk on")]
    NothingWalkable,
    #[error(
        "The level has {0:.1} km² of flat faces and the limit is {MOST_AREA} km²; shrink the floor, or clear \
         Blocks > Enemies on what they never walk on"
    )]
    TooLarge(f32),
    #[error("The level has ground {0:.0} km from the origin and the limit is {FURTHEST} km; move it nearer")]
    TooFar(f32),
    #[error("The bake was cancelled")]
    Cancelled,
    #[error("The bake failed: {0}")]
    Failed(String),
}

/// Each triangle comes with whether it is known to face out.
pub(crate) fn keys_of_ground(
    triangles: impl Iterator<Item = ([Vec3; 3], bool)>,
    size: &Size,
) -> Result<FxHashSet<TileKey>, BakeError> {
    let ground = triangles.filter(|&(triangle, faces_out)| size.can_stand_on(triangle, faces_out));
    let ground: Vec<_> = ground.map(|(triangle, _)| triangle).collect();
    // A long, thin triangle takes a tile's width.
    let taken = |&[a, b, c]: &[Vec3; 3]| {
        let length = flat(a.sup(&b).sup(&c) - a.inf(&b).inf(&c)).amax();
        f64::from(area([a, b, c]).abs().max((length - TILE) * TILE / 2.0)) / 1e6
    };
    let furthest = ground.as_flattened().iter().map(|corner| corner.amax() / 1e3).fold(0.0, f32::max);
    match ground.iter().map(taken).sum::<f64>() as f32 {
        total if total > MOST_AREA => Err(BakeError::TooLarge(total)),
        _ if furthest > FURTHEST => Err(BakeError::TooFar(furthest)),
        _ => Ok(ground.into_iter().flat_map(keys_under).collect()),
    }
}
