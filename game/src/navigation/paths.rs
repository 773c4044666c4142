//! Finds paths over walks and links with `landmass`. Its agents are not used, since they move differently on each run.

use super::{Link, Step, Surface, polygons, surface::Spot};
use crate::math::Vec3;
use landmass::{
    AnimationLink, AnimationLinkId, Archipelago, ArchipelagoOptions, CoordinateSystem, FromAgentRadius, Island,
    NavigationMesh, PathStep, PermittedAnimationLinks, PointSampleDistance3d, Transform,
};
use std::{
    collections::{HashMap, HashSet},
    fmt,
    sync::Arc,
};

const SAMPLING: PointSampleDistance3d = PointSampleDistance3d {
    horizontal_distance: 0.05,
    distance_above: 0.7,
    distance_below: 0.7,
    vertical_preference_ratio: 1.0,
    animation_link_max_vertical_distance: 0.7,
};

struct YUp;

impl CoordinateSystem for YUp {
    type Coordinate = Vec3;
    type SampleDistance = PointSampleDistance3d;
    const FLIP_POLYGONS: bool = false;

    fn to_landmass(point: &Vec3) -> landmass::Vec3 {
        landmass::Vec3::new(point.x, -point.z, point.y)
    }

    fn from_landmass(point: &landmass::Vec3) -> Vec3 {
        Vec3::new(point.x, point.z, -point.y)
    }
}

pub(super) struct Paths {
    archipelago: Archipelago<YUp>,
    links: HashMap<AnimationLinkId, usize>,
    /// How many links it was given, of which some may not touch the surface.
    link_count: usize,
    /// `landmass` works relative to this, since it can panic far from its origin.
    origin: Vec3,
}

impl fmt::Debug for Paths {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Paths").finish_non_exhaustive()
    }
}

impl Paths {
    pub fn new(surface: &Surface, links: &[Link]) -> Result<Self, String> {
        let origin =
            surface.vertices.first().ok_or("it has no triangles")?.map(|value| (value / 256.0).round() * 256.0);
        let polygons = polygons::merged(surface);
        let vertices = surface.vertices.iter().map(|vertex| vertex - origin).collect();
        let mesh = NavigationMesh::<YUp> {
            vertices,
            polygon_type_indices: vec![0; polygons.len()],
            polygons,
            height_mesh: None,
        };
        let mut archipelago = Archipelago::new(ArchipelagoOptions {
            point_sample_distance: SAMPLING,
            ..ArchipelagoOptions::from_agent_radius(0.3)
        });
        let mesh = Arc::new(mesh.validate().map_err(|error| error.to_string())?);
        archipelago.add_island(Island::new(Transform { translation: Vec3::zeros(), rotation: 0.0 }, mesh));
        let link_count = links.len();
        let links = links.iter().enumerate().filter_map(|(index, link)| {
            let [start, end] =
                [link.start, link.end].map(|point| Some(surface.inset(surface.under(point)?, 0.02) - origin));
            // Each link is a kind of its own, so that any one can be closed. No two cost the same, or
            // the order of a hash set would choose between them.
            let cost = link.cost() + (index % 512) as f32 * 3.7e-4;
            let link = AnimationLink {
                start_edge: (start?, start?),
                end_edge: (end?, end?),
                kind: index,
                cost,
                bidirectional: false,
            };
            Some((archipelago.add_animation_link(link), index))
        });
        let links = links.collect();
        archipelago.update(1.0);
        Ok(Self { archipelago, links, link_count, origin })
    }

    /// The steps after `from`, by the links whose indices are `open`.
    pub fn find(&self, from: Spot, to: Spot, open: &Arc<HashSet<usize>>) -> Option<Vec<Step>> {
        let sample = |spot: Spot| self.archipelago.sample_point(spot.point - self.origin, &SAMPLING).ok();
        // Asking after each link costs a hash, and most often they are all open.
        let permitted = if open.len() == self.link_count {
            PermittedAnimationLinks::All
        } else {
            PermittedAnimationLinks::Kinds(open.clone())
        };
        let found = self.archipelago.find_path(&sample(from)?, &sample(to)?, &HashMap::new(), permitted);
        let steps = found.ok()?.into_iter().skip(1).map(|step| match step {
            PathStep::Waypoint(point) => Step::Walk(point + self.origin),
            PathStep::AnimationLink { link_id, .. } => Step::Cross(self.links[&link_id]),
        });
        Some(steps.collect())
    }
}
