use crate::driver::{Driver, scene, tab, texts};
use fyrox::{
    graph::SceneGraph,
    material::MaterialResource,
    scene::{Scene, node::Node, rigidbody::RigidBodyType},
};
use fyroxed_base::{
    command::Command,
    message::Message,
    plugins::inspector::InspectorPlugin,
    scene::commands::graph::{DeleteSubGraphCommand, ScaleNodeCommand},
};
use std::{collections::HashSet, path::Path};
use traceur::{Animator, Motor, internal::palette, math::Vec3};
use traceur_authoring::{project::Project, stage};
use traceur_tests::{FENCE, Level};

const PREFABS: [&str; 22] = [
    "Player",
    "Wanderer",
    "Jumper",
    "Wrath",
    "Wall",
    "Fence",
    "Crate",
    "Rail",
    "Window",
    "Block",
    "Ladder",
    "Goal",
    "Trigger",
    "Door",
    "Lift",
    "Spawner",
    "Checkpoint",
    "Hazard",
    "Finish",
    "Health",
    "Gun",
    "Key",
];

fn add_bare_mesh(scene: &mut Scene) {
    stage::block(
        &mut scene.graph,
        "Bare",
        Vec3::new(0.0, 0.5, 1.15),
        Vec3::new(3.0, 1.0, 0.3),
        MaterialResource::default(),
    );
}

#[test]
fn placing_then_undoing_restores_the_scene() {
    let driver = Driver::take();
    driver.open("place", &Level::flat().slab("deck", [2.0, 0.0, 2.0], [12.0, 2.0, 12.0]), |_| {});
    driver.look_at(Vec3::new(6.0, 2.0, 6.0), 8.0);
    let before = driver.save();
    for prefab in PREFABS {
        driver.place(prefab, [7.1, 2.0, 6.9]);
        let node = driver.selection()[0];
        let position = driver.ask(move |editor| scene(editor).graph[node].global_position());
        assert!((position - Vec3::new(7.0, 2.0, 7.0)).norm() < 0.01, "{prefab} is at {position}");
        assert!(driver.is_changed() && driver.save() != before);
        let saved = Project::open(Path::new(".")).unwrap().scene(Path::new("data/scenes/place.rgs")).unwrap();
        assert_eq!(saved.graph[node].global_position(), position);
        driver.undo();
        assert!(driver.save() == before, "undoing {prefab} left a trace");
    }
}

#[test]
fn a_scaled_obstacle_keeps_its_collider_through_undo() {
    let driver = Driver::take();
    driver.open("scale", &Level::flat(), |_| {});
    driver.look_at(Vec3::z(), 6.0);
    driver.place("Wall", Vec3::z());
    let before = driver.save();
    let wall = driver.node("Wall");
    driver.send(move || {
        Message::DoCommand(Command::new(ScaleNodeCommand::new(wall, Vec3::repeat(1.0), Vec3::new(1.0, 1.2, 2.0))))
    });
    driver.assert_says("Height\n1.20 m\n0.50 to 1.30 m\nDepth\n0.80 m");
    driver.undo();
    driver.assert_says("Height\n1.00 m\n0.50 to 1.30 m\nDepth\n0.40 m");
    driver.select(driver.node("player"));
    driver.redo();
    driver.assert_says("Height\n1.20 m");
    driver.undo();
    let collider = |text: &str| text.split_once("Slab collider").unwrap().1.to_owned();
    assert!(collider(&driver.save()) == collider(&before), "the refit left a trace");
}

#[test]
fn a_selected_mesh_gets_a_collider_that_follows_it() {
    let driver = Driver::take();
    driver.open("bare", &Level::flat(), add_bare_mesh);
    driver.click("Give the selected mesh");
    driver.assert_says("Select a mesh first");
    let mesh = driver.node("Bare");
    driver.select(mesh);
    driver.click("Give the selected mesh");
    driver.assert_says("Bare can be vaulted");
    driver.send(move || {
        Message::DoCommand(Command::new(ScaleNodeCommand::new(
            mesh,
            Vec3::new(3.0, 1.0, 0.3),
            Vec3::new(3.0, 1.4, 0.3),
        )))
    });
    assert!((driver.dot(palette::VAULT_START).unwrap().y - 1.2).abs() < 0.01);
    driver.undo();
    driver.undo();
    driver.assert_says("There is nothing to vault");
}

#[test]
fn each_problem_is_listed_fixed_and_brought_back_by_undo() {
    let driver = Driver::take();
    driver.open("broken", &Level::flat().wall(9.0, FENCE), |scene| {
        add_bare_mesh(scene);
        let graph = &mut scene.graph;
        let [player, wall] = ["player", "wall1"].map(|name| graph.find_handle_by_name_from_root(name));

        graph[player].as_rigid_body_mut().set_body_type(RigidBodyType::Dynamic);
        *graph[player].try_get_script_mut::<Motor>().unwrap().radius = -1.0;
        *graph[player].try_get_script_mut::<Animator>().unwrap().clips.idle = "nap".into();
        let mesh = stage::block(graph, "Looks", Vec3::zeros(), Vec3::new(12.0, 1.0, 0.3), MaterialResource::default());
        graph.link_nodes(mesh, wall);
        graph[mesh].set_scale_xyz(12.0, 2.0, 0.3);
    });
    driver.assert_says("has no clip \"nap\"");
    for (problem, fix) in [
        ("player: its Body Type is not Kinematic", "Make kinematic"),
        ("player: Motor > Radius is -1", "Reset value"),
        ("Bare: it has no collider", "Add collider"),
        ("wall1: it is scaled, but its collider did not follow", "Fit collider"),
    ] {
        fixes(&driver, problem, fix);
    }
    let capsule = driver.node("Capsule");
    driver.send(move || Message::DoCommand(Command::new(DeleteSubGraphCommand::new(capsule))));
    fixes(&driver, "player: it has no collider", "Add capsule");
    driver.send(|| Message::NewScene);
    fixes(&driver, "The scene has no player", "Add player");
}

fn fixes(driver: &Driver, problem: &str, fix: &'static str) {
    driver.assert_says(problem);
    driver.click(fix);
    assert!(!driver.text().contains(problem), "{fix} did not help");
    driver.undo();
    driver.assert_says(problem);
    driver.send(|| Message::RedoCurrentSceneCommand);
}

#[test]
fn the_demo_scenes_have_no_errors() {
    let driver = Driver::take();
    for (scene, verdict) in
        [("course", "No errors."), ("arena", "No problems found."), ("starter", "No problems found.")]
    {
        driver.load(&format!("data/scenes/{scene}.rgs"));
        driver.wait_for(verdict);
    }
}

fn inspected(driver: &Driver) -> String {
    let shown = driver.ask(|editor| {
        texts(editor.engine.user_interfaces.first(), editor.plugins.get::<InspectorPlugin>().inspector.to_base())
    });
    assert!(!shown.to_lowercase().contains("missing") && !shown.contains("Unable"), "{shown}");
    shown
}

#[test]
fn no_editor_is_missing_for_any_kind_of_node_or_script_in_any_prefab() {
    let (driver, mut seen) = (Driver::take(), HashSet::new());
    for prefab in PREFABS {
        driver.load(&format!("data/prefabs/{}.rgs", prefab.to_lowercase()));
        let kinds: Vec<_> = driver.ask(|editor| {
            let root = tab(editor).scene_content_root;
            let kind = |node: &Node| (node.id(), node.scripts().map(|script| script.id()).collect::<Vec<_>>());
            scene(editor).graph.traverse_iter(root).map(|(handle, node)| (handle, kind(node))).collect()
        });
        for (node, _) in kinds.into_iter().filter(|(_, kind)| seen.insert(kind.clone())) {
            driver.select(node);
            assert!(inspected(&driver).contains("Name"), "{prefab}");
        }
    }
    assert!(seen.len() > 20);
}

#[test]
fn the_inspector_can_edit_every_setting_of_the_demo_scenes() {
    let driver = Driver::take();
    for (scene, node, setting) in [
        ("course", "Player", "Box Distance"),
        ("course", "Camera", "Follow Rate"),
        ("course", "Lift", "Travel"),
        ("course", "Forbidden wall", "Active"),
        ("course", "Slab collider", "Mesh"),
        ("arena", "Jumper", "Patrol Points"),
        ("arena", "Near wrath", "Strikes With"),
        ("arena", "Gun holder", "Hip Limit"),
        ("arena", "Navmesh", "Cell Size"),
    ] {
        driver.load(&format!("data/scenes/{scene}.rgs"));
        driver.select(driver.node(node));
        assert!(inspected(&driver).contains(setting), "{node}");
    }
}
