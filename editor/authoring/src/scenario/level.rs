//! Builds a scenario's scene.

use super::settings::Configurer;
use super::{
    Scenario, ScenarioError,
    equipment::{equip, leave_alone},
    format::{Armament, Block, BlockKind, EnemyStart, FixedCamera, PieceStart, PlayerStart, Scale, StaticModel, View},
};
use crate::{
    import::{ImportError, swap_model},
    problems::is_prefab,
    project::{LoadError, Project},
    stage,
};
use fyrox::scene::collider::Collider;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    material::MaterialResource,
    resource::model::ModelResourceExtension,
    scene::{
        Scene,
        base::BaseBuilder,
        camera::CameraBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
    },
};
use serde_json::Value;
use std::{collections::BTreeSet, path::Path};
use traceur::{
    AtRest, Character, ColliderFit, Director, Enemy, Ladder, Melee, NoVault, Player, Vaulter, WeaponMode,
    internal::{Archetypes, pieces_of, source_meshes},
    math::{Isometry, Quat, UP, Vec3, turned},
};

/// The name of the root that is put above a prefab that stands in for a scene.
pub(crate) const PREFAB_HOLDER: &str = "Level of a prefab";
const DYNAMIC_MASS: f32 = 20.0;

/// Whether a scenario's boxes get meshes and light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Looks {
    Unseen,
    Dressed,
}

/// A box with a velocity. Physics runs after scripts, so it is put in its place before each tick.
pub(super) struct Glider {
    body: Handle<RigidBody>,
    /// Where it was added.
    start: Isometry,
    velocity: Vec3,
}

impl Glider {
    /// `age` is the seconds from when it was added to the end of the coming tick.
    pub fn steer(&self, graph: &mut Graph, age: f32) {
        if let Ok(body) = graph.try_get_mut(self.body) {
            body.set_position(self.start.translation.vector + self.velocity * age);
            body.set_next_kinematic_position(Isometry::from(self.velocity * age) * self.start);
            // If the physics heard of the node's move, the body would be there already, with no velocity to give a crate.
            let physics = std::mem::take(&mut graph.physics);
            graph.update_hierarchical_data_for_descendants(self.body);
            graph.physics = physics;
        }
    }
}

pub(super) fn build(
    project: &Project,
    scenario: &Scenario,
    looks: Looks,
) -> Result<(Scene, Vec<Glider>), ScenarioError> {
    let mut scene = match &scenario.scene {
        Some(path) => {
            load(project, scenario, &scenario.locate(path)).map_err(|error| scenario.error("scene", error))?
        }
        None => Scene::new(),
    };
    // A prefab's root is a thing in the level, and must not carry the rest of it.
    if is_prefab(&scene.graph[scene.graph.root()]) {
        scene.graph.change_root_node(PivotBuilder::new(BaseBuilder::new().with_name(PREFAB_HOLDER)).build_node());
    }
    if scenario.alone {
        leave_alone(&mut scene.graph);
    }
    if looks == Looks::Dressed && !scene.graph.linear_iter().any(Node::is_directional_light) {
        stage::light(&mut scene);
    }
    let gliders = scenario
        .boxes
        .iter()
        .filter_map(|block| add_block(&mut scene.graph, block, material_of(project, block, looks), scenario))
        .collect();
    for (index, model) in scenario.models.iter().enumerate() {
        let added = add_model(project, &mut scene, scenario, model);
        added.map_err(|error| scenario.error(&format!("models[{index}].path"), error))?;
    }
    add_prefabs(project, &mut scene, scenario)?;
    if !scenario.bears_lost_scripts {
        require_scripts(project, scenario).map_err(|error| scenario.error("prefab", error))?;
    }
    if let Some(camera) = scenario.camera {
        add_camera(&mut scene.graph, camera);
    }
    for player in scene.graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut::<Player>()) {
        *player.read_input = false;
    }
    scene.graph.update_hierarchical_data();
    Ok((scene, gliders))
}

/// The player, the enemies and the pieces, which are configured once all are there to be named.
fn add_prefabs(project: &Project, scene: &mut Scene, scenario: &Scenario) -> Result<(), ScenarioError> {
    let (mut added, archetypes) = (Vec::new(), &mut Archetypes::default());
    if let Some(player) = &scenario.player {
        let node = add_player(project, scene, player).map_err(|error| scenario.error("player", error))?;
        wear(project, scene, scenario, node, &player.model).map_err(|error| scenario.error("player.model", error))?;
        added.push(("player".to_owned(), node, &player.settings, &[][..]));
    }
    for (index, enemy) in scenario.enemies.iter().enumerate() {
        let field = format!("enemies[{index}]");
        let node = add_enemy(project, scene, scenario, enemy, &field, Some(archetypes))?;
        added.push((field, node, &enemy.settings, &enemy.wires));
    }
    for (index, piece) in scenario.pieces.iter().enumerate() {
        let field = format!("pieces[{index}]");
        let node = add_piece(project, scene, scenario, piece, &field)?;
        added.push((field, node, &piece.settings, &piece.wires));
    }
    add_director(&mut scene.graph, scenario);
    let (configurer, root) = (Configurer::new(project, &scene.graph), scene.graph.root());
    let graph = &mut scene.graph;
    configurer
        .apply_where_found(graph, root, &scenario.settings)
        .map_err(|cause| scenario.error_in("", &cause[1..]))?;
    for (field, node, settings, wires) in added {
        configurer.apply(graph, node, settings, wires).map_err(|cause| scenario.error_in(&field, &cause))?;
    }
    // A spawn is rehearsed, so that a bad one never leaves half a trace.
    for (index, input) in scenario.inputs.iter().enumerate() {
        if let Some(enemy) = &input.spawn {
            let (mut apart, field) = (Scene::new(), format!("inputs[{index}].spawn"));
            let node = add_enemy(project, &mut apart, scenario, enemy, &field, Some(archetypes))?;
            configurer
                .apply(&mut apart.graph, node, &enemy.settings, &enemy.wires)
                .map_err(|cause| scenario.error_in(&field, &cause))?;
        }
    }
    Ok(())
}

/// Adds one to a running scene.
pub(super) fn spawn_enemy(
    project: &Project,
    scene: &mut Scene,
    scenario: &Scenario,
    start: &EnemyStart,
    field: &str,
) -> Result<Handle<Node>, ScenarioError> {
    let node = add_enemy(project, scene, scenario, start, field, None)?;
    // A search of the level for each of many spawns would take long, and most name nothing.
    let is_plain = start.settings.is_empty() && start.wires.is_empty() && !scenario.settings.values().any(has_text);
    let nothing = Graph::default();
    let configurer = Configurer::new(project, if is_plain { &nothing } else { &scene.graph });
    let graph = &mut scene.graph;
    let applied = configurer.apply_where_found(graph, node, &scenario.settings);
    applied
        .and_then(|()| configurer.apply(graph, node, &start.settings, &start.wires))
        .map_err(|cause| scenario.error_in(field, &cause))?;
    Ok(node)
}

fn has_text(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_text),
        Value::Object(fields) => fields.values().any(has_text),
        _ => value.is_string(),
    }
}

fn add_piece(
    project: &Project,
    scene: &mut Scene,
    scenario: &Scenario,
    start: &PieceStart,
    field: &str,
) -> Result<Handle<Node>, ScenarioError> {
    let prefab = project.prefab(&start.prefab).map_err(|error| scenario.error(&format!("{field}.prefab"), error))?;
    let root = traceur::spawn(&prefab, scene, start.position, start.yaw.to_radians());
    let graph = &mut scene.graph;
    // Wires, expectations and the trace know a piece by the node that has its script, which need not be the root.
    let named = graph.find(root, &mut |node| pieces_of(node).next().is_some()).map_or(root, |(piece, _)| piece);
    graph[root].set_name(format!("Root of {}", start.name));
    graph[named].set_name(&start.name);
    if let Some(factors) = start.scale.map(Scale::factors).filter(|factors| *factors != Vec3::repeat(1.0)) {
        let follows_scale =
            |collider: &Collider| collider.has_script::<ColliderFit>() || source_meshes(collider).next().is_some();
        if graph.traverse_iter(root).filter_map(|(_, node)| node.cast()).any(|collider| !follows_scale(collider)) {
            let cause =
                format!("a collider of {} ignores scale; give it a mesh and a Collider Fit script", start.prefab);
            return Err(scenario.error(&format!("{field}.scale"), cause));
        }
        let own = **graph[root].local_transform().scale();
        graph[root].local_transform_mut().set_scale(own.component_mul(&factors));
    }
    Ok(root)
}

fn load(project: &Project, scenario: &Scenario, path: &Path) -> Result<Scene, LoadError> {
    let scene = project.scene(path)?;
    if !scenario.bears_lost_scripts {
        project.require_scripts(path, &scene.graph)?;
    }
    Ok(scene)
}

/// The body is made before its collider, so that casts see both after a single update.
pub(super) fn add_block(
    graph: &mut Graph,
    block: &Block,
    material: Option<MaterialResource>,
    scenario: &Scenario,
) -> Option<Glider> {
    let about = |axis, degrees: f32| Quat::from_axis_angle(&axis, degrees.to_radians());
    let rotation =
        about(Vec3::y_axis(), block.yaw) * about(Vec3::x_axis(), block.pitch) * about(Vec3::z_axis(), block.roll);
    let body_type = match (block.kind, block.velocity) {
        (BlockKind::Dynamic, _) => RigidBodyType::Dynamic,
        (_, Some(_)) => RigidBodyType::KinematicPositionBased,
        (_, None) => RigidBodyType::Static,
    };
    let base = stage::base(&block.name, block.center, rotation);
    let base = match block.kind {
        BlockKind::NoVault => base.with_script(NoVault::default()),
        BlockKind::Ladder => base.with_script(Ladder::default()),
        _ => base,
    };
    let body = RigidBodyBuilder::new(base).with_body_type(body_type).with_mass(0.0).with_can_sleep(false).build(graph);
    let half = block.size / 2.0;
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::cuboid(half.x, half.y, half.z))
        .with_friction(scenario.friction.unwrap_or(stage::FRICTION))
        .with_sensor(block.kind == BlockKind::Sensor)
        .with_density(Some(DYNAMIC_MASS / block.size.product()))
        .build(graph);
    graph.link_nodes(collider, body);
    if let Some(material) = material {
        let mesh = stage::block(graph, "Mesh", Vec3::zeros(), block.size, material);
        graph.link_nodes(mesh, body);
    }
    graph.update_hierarchical_data_for_descendants(body);
    block.velocity.map(|velocity| Glider { body, start: Isometry::from_parts(block.center.into(), rotation), velocity })
}

pub(super) fn material_of(project: &Project, block: &Block, looks: Looks) -> Option<MaterialResource> {
    let name = match block.kind {
        _ if looks == Looks::Unseen => None,
        BlockKind::Sensor => None,
        BlockKind::NoVault => Some("refused"),
        BlockKind::Dynamic | BlockKind::Ladder => Some("timber"),
        BlockKind::Solid if block.size.x.min(block.size.z) > 3.0 => Some("floor"),
        BlockKind::Solid => Some("vaultable"),
    };
    Some(project.resource(stage::material_path(name?)).unwrap_or_default())
}

fn add_model(project: &Project, scene: &mut Scene, scenario: &Scenario, model: &StaticModel) -> Result<(), LoadError> {
    let path = scenario.locate(&model.path);
    let root = project.model(&path)?.instantiate(scene);
    let graph = &mut scene.graph;
    let base = stage::base(model.name(), model.position, turned(model.yaw.to_radians()));
    let body = RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build(graph);
    graph[root].set_uniform_scale(model.scale.unwrap_or(1.0));
    graph.link_nodes(root, body);
    let meshes: Vec<_> =
        graph.traverse_iter(root).filter(|(_, node)| node.is_mesh()).map(|(mesh, _)| GeometrySource(mesh)).collect();
    if meshes.is_empty() {
        return Err(LoadError { path, cause: "it has no mesh".to_owned() });
    }
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::trimesh(meshes))
        .with_friction(scenario.friction.unwrap_or(stage::FRICTION))
        .build(graph);
    graph.link_nodes(collider, body);
    Ok(())
}

/// The scenario's player takes the place of any that the scene has.
fn add_player(project: &Project, scene: &mut Scene, start: &PlayerStart) -> Result<Handle<Node>, LoadError> {
    let find = |graph: &Graph| graph.find_from_root(&mut |node| node.has_script::<Player>()).map(|(node, _)| node);
    let handle = if start.from_scene {
        let own = find(&scene.graph)
            .ok_or_else(|| LoadError { path: "The scene's player".into(), cause: "there is none".to_owned() })?;
        scene.graph.link_nodes(own, scene.graph.root());
        scene.graph[own]
            .local_transform_mut()
            .set_position(start.position)
            .set_rotation(turned(start.yaw.to_radians()));
        own
    } else {
        while let Some(other) = find(&scene.graph) {
            scene.graph.remove_node(other);
        }
        traceur::spawn(&project.prefab("player")?, scene, start.position, start.yaw.to_radians())
    };
    let player = &mut scene.graph[handle];
    player.set_name("player");
    if let Some((character, health)) = player.try_get_script_mut::<Character>().zip(start.health) {
        *character.health = health as u32;
    }
    if let Some((script, view)) = player.try_get_script_mut::<Player>().zip(start.view) {
        *script.first_person = view == View::First;
    }
    if let Some(vaulter) = player.try_get_script_mut::<Vaulter>() {
        *vaulter.auto_vault = start.auto_vault.unwrap_or(*vaulter.auto_vault);
        *vaulter.mantle = start.mantle.unwrap_or(*vaulter.mantle);
    }
    equip(player, &start.team, &start.moves);
    Ok(handle)
}

fn wear(
    project: &Project,
    scene: &mut Scene,
    scenario: &Scenario,
    node: Handle<Node>,
    model: &Option<String>,
) -> Result<(), ImportError> {
    model.iter().try_for_each(|model| swap_model(project, scene, node, &scenario.locate(model), &[], &[]).map(drop))
}

/// A designer may have put scripts of their own on the prefabs.
fn require_scripts(project: &Project, scenario: &Scenario) -> Result<(), LoadError> {
    let enemies = scenario.enemies.iter().chain(scenario.inputs.iter().filter_map(|input| input.spawn.as_ref()));
    let player = scenario.player.as_ref().filter(|player| !player.from_scene).map(|_| "player");
    let names: BTreeSet<_> = enemies
        .map(|enemy| &*enemy.prefab)
        .chain(scenario.pieces.iter().map(|piece| &*piece.prefab))
        .chain(player)
        .collect();
    names.into_iter().try_for_each(|name| project.require_prefab_scripts(name))
}

/// `field` is where the scenario has it. A running scene has `archetypes` of its own.
fn add_enemy(
    project: &Project,
    scene: &mut Scene,
    scenario: &Scenario,
    start: &EnemyStart,
    field: &str,
    archetypes: Option<&mut Archetypes>,
) -> Result<Handle<Node>, ScenarioError> {
    let prefab = project.prefab(&start.prefab).map_err(|error| scenario.error(&format!("{field}.prefab"), error))?;
    let (position, yaw) = (start.position, start.yaw.to_radians());
    let handle = match archetypes {
        // Its model's nodes are needed, to be changed.
        _ if start.model.is_some() || start.scale.is_some() => {
            let handle = prefab.instantiate(scene);
            scene.graph[handle].local_transform_mut().set_position(position).set_rotation(turned(yaw));
            handle
        }
        Some(archetypes) => archetypes.spawn(&prefab, &mut scene.graph, position, yaw),
        None => traceur::spawn(&prefab, scene, position, yaw),
    };
    let points: Vec<_> = start
        .patrol
        .iter()
        .map(|&point| {
            PivotBuilder::new(stage::base(&format!("[{}, {}, {}]", point.x, point.y, point.z), point, Quat::identity()))
                .build(&mut scene.graph)
                .to_base()
        })
        .collect();
    let node = &mut scene.graph[handle];
    node.set_name(&start.name);
    if !node.has_script::<Character>() {
        return Err(
            scenario.error(&format!("{field}.prefab"), format!("{} is no character; list it in pieces", start.prefab))
        );
    }
    if start.weapon.is_some() && !node.has_script::<Melee>() {
        return Err(scenario.error(&format!("{field}.weapon"), format!("a {} does not fight", start.prefab)));
    }
    if let Some((character, health)) = node.try_get_script_mut::<Character>().zip(start.health) {
        *character.health = health as u32;
    }
    if let Some((melee, weapon)) = node.try_get_script_mut::<Melee>().zip(start.weapon) {
        *melee.weapon = match weapon {
            Armament::Sword => WeaponMode::Sword,
            Armament::Fist => WeaponMode::Fist,
        };
    }
    if let Some(enemy) = node.try_get_script_mut::<Enemy>() {
        *enemy.sight_radius = start.sight_radius.unwrap_or(*enemy.sight_radius);
        *enemy.follow_player = start.follow_player.unwrap_or(*enemy.follow_player);
        if !points.is_empty() {
            (*enemy.at_rest, *enemy.patrol_points) = (AtRest::Patrol, points);
        }
    }
    equip(node, &start.team, &start.moves);
    wear(project, scene, scenario, handle, &start.model)
        .map_err(|error| scenario.error(&format!("{field}.model"), error))?;
    start.scale.inspect(|&scale| stage::resize_character(&mut scene.graph, handle, scale));
    Ok(handle)
}

fn add_director(graph: &mut Graph, scenario: &Scenario) {
    if graph.linear_iter().all(|node| !node.has_script::<Director>()) {
        PivotBuilder::new(BaseBuilder::new().with_script(Director::default())).build(graph);
    }
    // A recording's later spawns draw from the seed that its scene has.
    if scenario.recording.is_some() || scenario.played.is_some() {
        return;
    }
    for director in graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut::<Director>()) {
        *director.seed = scenario.seed;
        if scenario.hz > 60.0 {
            *director.steps_per_second = scenario.hz as f32;
        }
    }
}

fn add_camera(graph: &mut Graph, camera: FixedCamera) {
    for other in graph.linear_iter_mut().filter(|node| node.is_camera()) {
        other.as_camera_mut().set_enabled(false);
    }
    let rotation = Quat::face_towards(&(camera.look_at - camera.position), &UP);
    CameraBuilder::new(stage::base("Camera", camera.position, rotation))
        .with_fov(40f32.to_radians())
        .with_z_near(0.1)
        .build(graph);
}
