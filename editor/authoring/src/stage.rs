//! The light and the blocks that the demo scenes and watched scenarios share.

use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    material::MaterialResource,
    scene::{
        EnvironmentLightingSource, Scene,
        animation::AnimationPlayer,
        base::BaseBuilder,
        collider::{Collider, ColliderBuilder, ColliderShape},
        graph::Graph,
        light::{
            BaseLightBuilder,
            directional::{CsmOptions, DirectionalLightBuilder, FrustumSplitOptions},
        },
        mesh::{
            Mesh, MeshBuilder,
            surface::{CUBE, SurfaceBuilder},
        },
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};
use traceur::{
    Catch, ClimbOver, ColliderFit, Crouch, Enemy, Hang, LadderClimb, Melee, Motor, Slide, VaultDown, VaultMove,
    Vaulter,
    internal::{CHARACTER_GROUPS, fit_collider},
    math::{Quat, UP, Vec3, turned},
};

/// The engine's default is none, and a crate that was pushed would slide for ever.
pub const FRICTION: f32 = 0.6;

/// A node's base, named and placed in its parent.
pub fn base(name: &str, position: Vec3, rotation: Quat) -> BaseBuilder {
    let transform = TransformBuilder::new().with_local_position(position).with_local_rotation(rotation);
    BaseBuilder::new().with_name(name).with_local_transform(transform.build())
}

/// The path of one of the palette's materials.
pub fn material_path(name: &str) -> String {
    format!("data/materials/{name}.material")
}

/// Copies a node, and those below it that `keep` accepts, into another graph.
pub fn copy(from: &Graph, node: Handle<Node>, to: &mut Graph, keep: impl Fn(&Node) -> bool) -> Handle<Node> {
    // The points stay behind, and the engine would warn of each.
    let mut drop_patrol = |_, copy: &mut Node| {
        copy.try_get_scripts_mut::<traceur::Enemy>()
            .filter(|own| !own.patrol_points.is_empty())
            .for_each(|own| own.patrol_points.clear())
    };
    from.copy_node(node, to, false, &mut |_, node| keep(node), &mut drop_patrol, &mut |_, _, _| {}).0
}

/// Adds a box mesh.
pub fn block(graph: &mut Graph, name: &str, center: Vec3, size: Vec3, material: MaterialResource) -> Handle<Node> {
    let surface = SurfaceBuilder::new(CUBE.resource()).with_material(material).build();
    let mesh = MeshBuilder::new(base(name, center, Quat::identity())).with_surfaces(vec![surface]).build(graph);
    graph[mesh].set_scale(size);
    mesh.to_base()
}

/// Gives a mesh of an instance other materials, by the index of each surface, so that they are saved.
pub fn repaint(mesh: &mut Mesh, material: impl Fn(usize) -> Option<MaterialResource>) {
    let mut surfaces = mesh.surfaces().to_vec();
    for (index, surface) in surfaces.iter_mut().enumerate() {
        material(index).into_iter().for_each(|material| surface.set_material(material));
        // Bones that counted as the model's own would be mapped to the instance again on load.
        surface.bones.mark_modified();
    }
    mesh.set_surfaces(surfaces);
}

/// Lights a scene with a warm sun and a cool sky.
pub fn light(scene: &mut Scene) {
    let options = scene.rendering_options.get_value_mut_and_mark_modified();
    options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    options.ambient_lighting_color = Color::opaque(128, 134, 150);
    // A directional light shines down its own -Y.
    let rotation = turned(-0.9) * Quat::from_axis_angle(&Vec3::x_axis(), -0.8);
    let sun = BaseLightBuilder::new(base("Sun", Vec3::new(0.0, 12.0, 0.0), rotation));
    let mut shadows = CsmOptions::default();
    shadows.split_options = FrustumSplitOptions::Absolute { far_planes: [8.0, 24.0, 80.0] };
    shadows.set_shadow_bias(0.0006);
    DirectionalLightBuilder::new(
        sun.with_color(Color::opaque(255, 244, 226)).with_intensity(3.2).with_scatter_enabled(false),
    )
    .with_csm_options(shadows)
    .build(&mut scene.graph);
}

/// Fits every collider that has a Collider Fit script, and says whether any changed.
pub fn fit_colliders(graph: &mut Graph) -> bool {
    fit_colliders_below(graph, graph.root())
}

/// The same for those at and below a node.
pub fn fit_colliders_below(graph: &mut Graph, root: Handle<Node>) -> bool {
    let fits = graph
        .traverse_iter(root)
        .filter_map(|(collider, node)| Some((collider, *node.try_get_script::<ColliderFit>()?.mesh)));
    let mut changed = false;
    for (collider, mesh) in fits.collect::<Vec<_>>() {
        changed |= fit_collider(graph, collider, mesh) == Some(true);
    }
    changed
}

/// A scene whose root is a rigid body, so that an instance of it is moved as one.
pub fn body_prefab(base: BaseBuilder, body_type: RigidBodyType) -> (Scene, Handle<Node>) {
    let mut scene = Scene::new();
    let placeholder = scene.graph.root();
    scene.graph.change_root_node(RigidBodyBuilder::new(base).with_body_type(body_type).build_node());
    scene.graph.remove_node(placeholder);
    let root = scene.graph.root();
    (scene, root)
}

/// Adds the collider of a character with these settings.
pub fn capsule(graph: &mut Graph, motor: &Motor) -> Handle<Node> {
    let (height, radius) = (*motor.height, *motor.radius);
    ColliderBuilder::new(BaseBuilder::new().with_name("Capsule"))
        .with_shape(ColliderShape::capsule(UP * radius, UP * (height - radius), radius))
        .with_collision_groups(CHARACTER_GROUPS)
        .build(graph)
        .to_base()
}

/// Scales a character's motor, its moves, its capsule and its model.
pub fn resize_character(graph: &mut Graph, character: Handle<Node>, scale: f32) {
    if let Some(motor) = graph[character].try_get_script_mut::<traceur::Motor>() {
        *motor.radius *= scale;
        *motor.height *= scale;
    }
    resize_moves(&mut graph[character], scale);
    for child in graph[character].children().to_vec() {
        let is_model = graph.find_component::<AnimationPlayer>(child).is_some();
        let local = graph[child].local_transform_mut();
        let (position, size) = (**local.position() * scale, **local.scale() * if is_model { scale } else { 1.0 });
        local.set_position(position).set_scale(size);
        if let Some(ColliderShape::Capsule(shape)) = graph[child].cast_mut::<Collider>().map(Collider::shape_mut) {
            (shape.begin, shape.end, shape.radius) = (shape.begin * scale, shape.end * scale, shape.radius * scale);
        }
    }
}

/// Scales what follows from the size of a body: how low it ducks, how far it reaches, and the boxes of its clips.
fn resize_moves(character: &mut Node, scale: f32) {
    let resize = |rows: &mut [VaultMove]| {
        for row in rows {
            let VaultMove { box_distance, box_height, box_depth, hand_inset, .. } = row;
            [box_distance, box_height, box_depth, hand_inset].into_iter().for_each(|length| **length *= scale);
        }
    };
    for melee in character.try_get_scripts_mut::<Melee>() {
        let Melee { blade_length, blade_radius, limb_radius, .. } = melee;
        [blade_length, blade_radius, limb_radius].into_iter().for_each(|length| **length *= scale);
        [&mut melee.close_range, &mut melee.far_range].into_iter().for_each(|length| **length *= scale.max(1.0));
    }
    character.try_get_scripts_mut::<Enemy>().for_each(|enemy| *enemy.keep_distance *= scale.max(1.0));
    character.try_get_scripts_mut::<Crouch>().for_each(|crouch| *crouch.height *= scale);
    character.try_get_scripts_mut::<Slide>().for_each(|slide| *slide.height *= scale);
    character.try_get_scripts_mut::<Vaulter>().for_each(|own| resize(&mut own.moves));
    character.try_get_scripts_mut::<ClimbOver>().for_each(|own| resize(&mut own.moves));
    character.try_get_scripts_mut::<VaultDown>().for_each(|own| resize(&mut own.moves));
    character.try_get_scripts_mut::<LadderClimb>().for_each(|own| resize(&mut own.moves));
    for catch in character.try_get_scripts_mut::<Catch>() {
        resize(&mut catch.moves);
        (*catch.reach, *catch.max_height) = (*catch.reach * scale.max(1.0), *catch.max_height * scale);
    }
    for hang in character.try_get_scripts_mut::<Hang>() {
        resize(&mut hang.moves);
        (*hang.max_height, *hang.min_drop) = (*hang.max_height * scale, *hang.min_drop * scale);
    }
}
