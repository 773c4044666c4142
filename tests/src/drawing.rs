//! Asks the engine for each pass of a frame as its renderer does, with no display: the view, and the sun's three cascades.

use crate::{Level, play};
use fyrox::{
    core::{
        algebra::{Matrix4, Point3, Vector2},
        math::{aabb::AxisAlignedBoundingBox, frustum::Frustum},
    },
    graph::SceneGraph,
    renderer::{
        bundle::{RenderDataBundleStorage, RenderDataBundleStorageOptions},
        observer::ObserverPosition,
    },
    scene::{Scene, camera::Camera, collider::BitMask, graph::Graph},
};
use serde_json::json;
use traceur::{internal::SkinnedModel, math::Vec3};
use traceur_authoring::scenario::{Looks, Playthrough};

const SCREEN: Vector2<f32> = Vector2::new(1920.0, 1080.0);
const CASCADES: [f32; 4] = [0.1, 8.0, 24.0, 80.0];

fn cascade(graph: &Graph, camera: &Camera, [z_near, z_far]: [f32; 2]) -> ObserverPosition {
    let sun = graph.linear_iter().find(|node| node.is_directional_light()).unwrap();
    let slice = camera.projection().clone().with_z_near(z_near).with_z_far(z_far).matrix(SCREEN);
    let frustum = Frustum::from_view_projection_matrix(slice * camera.view_matrix()).unwrap();
    let translation = frustum.center() - sun.up_vector().normalize();
    let view_matrix =
        Matrix4::look_at_lh(&translation.into(), &frustum.center().into(), &sun.look_vector().normalize());
    let corners = frustum.corners().map(|corner| view_matrix.transform_point(&Point3::from(corner)).coords);
    let AxisAlignedBoundingBox { min, max } = AxisAlignedBoundingBox::from_points(&corners);
    let projection_matrix = Matrix4::new_orthographic(min.x, max.x, min.y, max.y, 10.0 * min.z, 10.0 * max.z);
    let view_projection_matrix = projection_matrix * view_matrix;
    ObserverPosition { translation, z_near, z_far, view_matrix, projection_matrix, view_projection_matrix }
}

/// Those of the view, and those of the shadows.
pub fn draw_calls(graph: &Graph) -> [usize; 2] {
    let camera = graph.linear_iter().find_map(|node| node.cast::<Camera>().filter(|own| own.is_enabled())).unwrap();
    let count = |pass: &str, observer: ObserverPosition| {
        let options = RenderDataBundleStorageOptions { collect_lights: false };
        let storage = RenderDataBundleStorage::from_graph(
            graph,
            BitMask::all(),
            0.0,
            &observer,
            pass.into(),
            options,
            &mut Default::default(),
        );
        storage.bundles.iter().map(|bundle| bundle.instances.len()).sum::<usize>()
    };
    let shadows =
        CASCADES.windows(2).map(|ends| count("DirectionalShadow", cascade(graph, camera, [ends[0], ends[1]])));
    [count("GBuffer", ObserverPosition::from_camera(camera)), shadows.sum()]
}

/// Wraths in a wedge that fills the view, from 8 to 70 m away, ready to be drawn.
pub fn crowd_in_view(count: u16, prepare: impl FnOnce(&mut Scene)) -> Playthrough {
    let place = |index: u16| {
        let (away, across) =
            (8.0 + 62.0 * (f32::from(index) / f32::from(count)).sqrt(), (0.618 * f32::from(index)).fract() - 0.5);
        Vec3::new(1.2 * away * across, 0.0, away)
    };
    let add = |level: Level, index| level.enemy("wrath", place(index).into()).its("sight_radius", 200);
    let level = (0..count).fold(Level::yard(80.0), add).player("position", json!([0, 0, 0]));
    let mut simulation = Playthrough::start_with(level.scenario(), Looks::Dressed, prepare).unwrap();
    play(&mut simulation, 1.8);
    let cameras = simulation.graph_mut().linear_iter_mut().filter_map(|node| node.cast_mut::<Camera>());
    cameras.for_each(|camera| camera.calculate_matrices(SCREEN));
    simulation.graph().linear_iter().filter_map(SkinnedModel::of).for_each(|model| model.prepare_for_drawing());
    simulation
}
