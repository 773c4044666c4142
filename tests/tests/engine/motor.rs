use fyrox::{
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::collider::{Collider, ColliderShape},
};
use serde_json::json;
use traceur::{Mode, math::Vec3};
use traceur_tests::{Level, Run, TALL, distance_to};

fn running(level: Level) -> Level {
    level.at(0.0, "move", json!([0, 1]))
}

fn slope(degrees: f32) -> Level {
    Level::flat()
        .push("boxes", json!({"name": "slope", "center": [0, -0.1, 2], "size": [8, 0.1, 60], "pitch": -degrees}))
}

#[test]
fn it_reaches_a_run_in_time_and_jumps_one_metre_at_any_tick_rate() {
    for hz in [10, 60, 240] {
        let run = running(Level::flat()).at(1.0, "press", "jump").set("hz", hz).run();
        let peak = run.states.iter().map(|state| state.position.y).fold(0.0, f32::max);
        assert!((run.at(0.3).velocity.z - 5.0).abs() < 1e-3 && (peak - 1.0).abs() < 0.02, "peak {peak} at {hz} Hz");
        assert!((run.last().position.z - 14.432).abs() < 0.01);
    }
}

#[test]
fn it_climbs_a_step_at_the_limit_even_at_a_crawl_but_not_a_higher_one() {
    for (pace, hz) in [(1.0, 60), (0.15, 240)] {
        let onto =
            |height| Level::flat().wall(0.6, [height, 30.0]).at(0.0, "move", json!([0, pace])).set("hz", hz).run();
        assert!((onto(0.35).last().position.y - 0.35).abs() < 1e-3);
        assert!(onto(0.38).last().position.z < 0.31);
    }
}

#[test]
fn it_climbs_a_slope_at_the_limit_but_cannot_run_or_jump_up_a_steeper_one() {
    assert!(running(slope(44.0)).run().last().position.y > 10.0);
    let steep = (0..12)
        .fold(running(slope(50.0)), |level, jump| level.at(0.5 * f64::from(jump), "press", "jump"))
        .set("seconds", 8)
        .run();
    assert!(steep.states.iter().all(|state| state.position.y < 1.3) && steep.last().position.y < 0.1);
}

#[test]
fn it_stays_on_the_ground_down_slopes_and_stairs() {
    let stairs = (0..10).fold(Level::flat(), |level, step| {
        level.slab("step", [-3.0, 0.0, -5.0], [3.0, 2.0 - 0.2 * step as f32, 1.0 + 0.3 * step as f32])
    });
    let down_stairs = running(stairs.player("position", json!([0, 2, 0])));
    let down_slope = slope(40.0).player("position", json!([0, 5.1, 8])).at(0.0, "move", json!([0, -1]));
    for run in [down_stairs.run(), down_slope.run()] {
        assert!(run.states.iter().all(|state| state.mode == Mode::Walking) && run.last().position.y.abs() < 1e-3);
    }
}

#[test]
fn it_slides_along_a_wall_and_rests_in_a_corner() {
    let level = Level::flat().wall(1.0, TALL).slab("side", [4.0, 0.0, -3.0], [4.1, 3.0, 1.0]);
    let run = level.at(0.0, "move", json!([1, 1])).run();
    assert!((run.last().position - Vec3::new(3.7, 0.0, 0.7)).norm() < 0.03 && run.last().velocity.norm() < 0.01);
}

#[test]
fn it_stands_and_can_jump_when_wedged_between_steep_faces() {
    let side = |roll: f32| json!({"name": "side", "center": [0, 0, 0], "size": [9, 0.1, 9], "roll": roll});
    let level =
        Level::empty().push("boxes", side(60.0)).push("boxes", side(-60.0)).player("position", json!([0.2, 2, 0]));
    let run = level.at(2.0, "press", "jump").run();
    assert_eq!(run.at(1.9).mode, Mode::Walking);
    assert!(run.at(2.4).position.y > run.at(1.9).position.y + 0.8);
}

#[test]
fn it_leaves_an_overlap_without_a_jump_and_not_through_a_wall() {
    let level = Level::flat().wall(0.65, TALL).slab("crate", [-2.0, 0.0, -1.0], [2.0, 2.5, 0.6]);
    let run = level.run();
    assert!(distance_to(&level.0["boxes"][2], run.last().position + Vec3::y()) > 0.29 && run.last().position.z < 0.0);
    assert!(run.states.windows(2).all(|pair| (pair[1].position - pair[0].position).norm() < 0.11));
}

#[test]
fn bodies_block_each_other() {
    let mut simulation = running(Level::flat().slab("left", [0.5, 0.0, -9.0], [1.0, 3.0, 9.0]).slab(
        "right",
        [-1.0, 0.0, -9.0],
        [-0.5, 3.0, 9.0],
    ))
    .start_with(|scene| {
        let player = scene.graph.find_handle_by_name_from_root("player");
        let other = scene.graph[player].resource().unwrap().instantiate(scene);
        scene.graph[other].set_position_xyz(0.0, 0.0, 3.0);
    });
    let run = Run::of(&mut simulation, |_| {});
    assert!((run.last().position.z - 2.4).abs() < 0.02, "{}", run.last().position);
}

#[test]
fn the_camera_stays_out_of_a_wall_behind() {
    let level = Level::flat().wall(-1.3, [9.0, 0.3]).at(0.0, "look", json!([240, 10]));
    let mut nearest = f32::MAX;
    Run::of(&mut level.start(), |simulation| {
        simulation.refresh();
        let camera = simulation.graph().linear_iter().find(|node| node.is_camera()).unwrap().global_position();
        assert!(camera.z > -0.85 && camera.y > 0.15, "the camera is at {camera}");
        nearest = nearest.min(camera.z);
    });
    assert!(nearest < -0.75, "the camera never came to the wall");
}

#[test]
fn a_scaled_prefab_takes_its_colliders_with_it() {
    let mut simulation = Level::flat().start();
    let (prefab, scene) = (simulation.project.prefab("wall").unwrap(), simulation.scene);
    let wall = prefab.instantiate(&mut simulation.project.engine.scenes[scene]);
    simulation.graph_mut()[wall]
        .local_transform_mut()
        .set_position(Vec3::z() * 9.0)
        .set_scale(Vec3::new(2.0, 1.2, 0.5));
    simulation.tick();
    let (_, collider) = simulation.graph().find_component::<Collider>(wall).unwrap();
    assert!(
        matches!(collider.shape(), ColliderShape::Cuboid(cuboid) if (cuboid.half_extents - Vec3::new(3.0, 0.6, 0.1)).norm() < 1e-4)
    );
    assert!((collider.local_transform().position().y - 0.6).abs() < 1e-4);
}

#[test]
fn it_takes_a_step_under_a_lintel_that_it_fits_below() {
    for (step, clearance) in [(0.1, 1.85), (0.2, 1.9), (0.35, 1.85), (0.2, 1.75)] {
        let level =
            Level::flat().wall(2.0, [step, 30.0]).slab("lintel", [-6.0, step + clearance, 2.0], [6.0, 5.0, 2.4]);
        let end = running(level).run().last().position;
        assert_eq!(end.z > 5.0, clearance > 1.8, "a step of {step} m with {clearance} m above it: {end:?}");
    }
}

#[test]
fn a_jump_while_running_uphill_leaves_the_ground() {
    let stairs = (0..60)
        .fold(Level::flat(), |level, step| level.wall(1.0 + 0.3 * step as f32, [0.18 * (step + 1) as f32, 20.0]));
    for level in [slope(15.0), slope(30.0), slope(44.0), stairs] {
        let run = running(level.player("auto_vault", false)).at(1.0, "press", "jump").run();
        let aloft = run.states.iter().filter(|state| state.mode == Mode::Falling).count();
        assert!((30..70).contains(&aloft), "it is in the air for {aloft} ticks");
    }
}

#[test]
fn the_jump_key_works_once_just_after_running_off_an_edge() {
    let level = running(Level::empty().slab("roof", [-9.0, -1.0, -9.0], [9.0, 0.0, 3.0])).set("seconds", 1.6);
    let left_at = level.run().states.iter().find(|state| state.mode == Mode::Falling).unwrap().time;
    let rises = |presses: &[f64]| {
        let run = presses.iter().fold(level.clone(), |level, late| level.at(left_at + late, "press", "jump")).run();
        run.states.windows(2).filter(|pair| pair[1].velocity.y > pair[0].velocity.y + 1.0).count()
    };
    assert_eq!(
        [rises(&[0.0]), rises(&[0.1]), rises(&[0.15]), rises(&[0.02, 0.08]), rises(&[-0.1, 0.0])],
        [1, 1, 0, 1, 1]
    );
}

#[test]
fn with_auto_vault_no_height_between_a_step_and_a_vault_stops_a_runner() {
    for (height, depth) in
        [0.35, 0.36, 0.42, 0.49, 0.5, 0.51].into_iter().flat_map(|height| [(height, 0.1), (height, 30.0)])
    {
        let level = Level::flat().wall(3.0, [height, depth]).player("auto_vault", true).player("mantle", true);
        let end = running(level).run().last().position;
        assert!(end.z > 9.0, "{height} m high and {depth} m deep: {end:?}");
    }
    let forbidden = Level::flat().wall(3.0, [0.42, 30.0]).with("kind", "no_vault").player("auto_vault", true);
    assert!(running(forbidden).run().last().position.z < 3.0);
}

#[test]
fn a_body_that_falls_on_another_slides_off_and_never_enters_it() {
    for aside in [0.0, 0.1, 0.45] {
        let level = Level::yard(6.0)
            .player("position", json!([aside, 4, 0]))
            .enemy("wanderer", [0.0; 3])
            .its("sight_radius", 0);
        let mut simulation = level.its("patrol", json!([[0, 0, 0]])).start();
        let run = Run::of(&mut simulation, |simulation| {
            let [player, enemy] =
                [0, 1].map(|index| simulation.graph()[simulation.performers[index].node].global_position());
            let gap = player - enemy;
            let between_axes = gap.xz().norm().hypot((gap.y.abs() - 1.2).max(0.0));
            assert!(between_axes > 0.55, "{gap:?} at {} s", simulation.time);
        });
        assert!(run.last().position.y < 0.01 && run.last().mode == Mode::Walking);
    }
}
