//! A model's lights.

use super::{Format, color::from_linear};
use crate::math::{Quat, Vec3};
use fyrox::scene::{
    base::BaseBuilder,
    light::{BaseLightBuilder, directional::DirectionalLightBuilder, point::PointLightBuilder, spot::SpotLightBuilder},
    node::Node,
    transform::TransformBuilder,
};
use gltf::khr_lights_punctual::{Kind, Light};
use std::f32::consts::FRAC_PI_2;

/// The engine's intensities have no unit, and more than this burns a surface out.
const BRIGHTEST: f32 = 3.0;

/// A node to hang from the one that has the light.
pub(super) fn light(source: &Light, format: Format, name: String) -> Node {
    // The engine's lights shine down -Y, as FBX's do, and glTF's down -Z.
    let pitch = if format == Format::Fbx { 0.0 } else { FRAC_PI_2 };
    let aim = TransformBuilder::new().with_local_rotation(Quat::from_axis_angle(&Vec3::x_axis(), pitch));
    let [red, green, blue] = source.color();
    let base = BaseLightBuilder::new(BaseBuilder::new().with_name(name).with_local_transform(aim.build()))
        .with_color(from_linear([red, green, blue, 1.0]))
        .with_intensity(source.intensity().clamp(0.0, BRIGHTEST))
        .with_scatter_enabled(false);
    // The distance at which it gives one lux.
    let reach = source.range().unwrap_or(source.intensity().sqrt().clamp(4.0, 25.0));
    match source.kind() {
        Kind::Directional => DirectionalLightBuilder::new(base).build_node(),
        Kind::Point => PointLightBuilder::new(base).with_radius(reach).build_node(),
        Kind::Spot { inner_cone_angle, outer_cone_angle } => SpotLightBuilder::new(base)
            .with_distance(reach)
            .with_hotspot_cone_angle(2.0 * inner_cone_angle)
            .with_falloff_angle_delta(2.0 * (outer_cone_angle - inner_cone_angle).max(0.01))
            .build_node(),
    }
}
