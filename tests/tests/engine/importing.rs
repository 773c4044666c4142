use fyrox::{
    core::Uuid,
    graph::SceneGraph,
    scene::{Scene, animation::AnimationPlayer},
};
use serde_json::json;
use std::{fs, path::Path, process::Command};
use traceur::{
    ActionDetails, Animator, Event, Melee, Motor, Outcome,
    clips::Span,
    internal::{CharacterConfig, ClipCache},
    math::Vec3,
    moves::HitBoxes,
};
use traceur_authoring::scenario::{Looks, Playthrough, Scenario};
use traceur_authoring::{
    import::{Request, Role, import, sources_of},
    project::{Project, write_scene},
    proposal::{propose_attack, propose_vault},
    tracks,
};
use traceur_tests::{
    FENCE, Level, Run, asset, config, demo_project, distance_to,
    looks::{FEET, stances},
    outside_characters, program,
    rigs::{Dummy, MIXAMO, ODD, RIGIFY, UNREAL},
};

fn request(model: &Path, role: Role) -> Request {
    Request {
        model: model.to_owned(),
        extras: Vec::new(),
        name: Some("hero".to_owned()),
        role: Some(role),
        bones: Vec::new(),
    }
}

fn sources(root: &Path) -> Request {
    let (prefab, project) = (Path::new("data/prefabs/hero.rgs"), Project::open(root).unwrap());
    sources_of(root, prefab, &project.scene(prefab).unwrap().graph, &project.engine.resource_manager).unwrap()
}

/// Changes the imported prefab, as a designer would in the editor.
fn edit(root: &Path, change: impl FnOnce(&mut Scene, &CharacterConfig)) {
    let (prefab, project) = (Path::new("data/prefabs/hero.rgs"), Project::open(root).unwrap());
    let mut scene = project.scene(prefab).unwrap();
    let config = CharacterConfig::read(&scene.graph, scene.graph.root(), &mut ClipCache::default()).unwrap();
    assert_eq!(config.faults, []);
    change(&mut scene, &config);
    write_scene(root, prefab, &mut scene).unwrap();
}

/// Runs, vaults, mantles and fights with a model.
fn assert_performs(model: &Path) {
    let (name, wearing) =
        (model.display(), |level: Level| level.player("model", model.to_str()).player("mantle", true));
    let level = wearing(Level::flat()).at(0.5, "move", json!([0, 0.25])).set("hz", 240);
    let run = level.run();
    let standing = &run.at(0.4).joints;
    assert!(
        standing["left_foot"].x > standing["right_foot"].x && standing["left_hand"].y < standing["head"].y - 0.25,
        "{name}: {standing:?}"
    );
    let ankles: Vec<_> =
        run.states.iter().filter(|state| state.time > 1.2).map(|state| state.joints["left_foot"]).collect();
    let stances = stances(&level, &run, FEET[0]);
    assert!(stances.len() > 1 && stances.iter().all(|stance| stance.slide < 0.03), "{name} slides {stances:?}");
    assert!(ankles.iter().all(|ankle| ankle.y > standing["left_foot"].y - 0.02), "{name} sinks");

    for (gap, size) in [(0.5, FENCE), (1.3, [1.25, 0.4]), (1.3, [1.0, 1.1]), (0.8, [1.1, 4.0]), (0.8, [2.1, 4.0])] {
        let level = wearing(Level::flat().wall(gap, size)).at(0.2, "press", "vault");
        let (run, wall) = (level.run(), &level.0["boxes"][1]);
        assert_eq!(run.outcomes(), [Outcome::Completed], "{name} at {size:?}: {:?}", run.events);
        assert!(
            run.states.iter().flat_map(|state| state.joints.values()).all(|&joint| distance_to(wall, joint) > -0.02),
            "{name} enters {size:?}"
        );
        let reach = run
            .states
            .iter()
            .map(|state| state.joints["right_hand"])
            .filter(|palm| palm.y > size[0])
            .map(|palm| distance_to(wall, palm));
        let reach = reach.fold(f32::MAX, f32::min);
        assert!(reach < 0.05, "the hand of {name} stays {reach} m above {size:?}");
    }
    for weapon in ["sword", "fist"] {
        let level = Level::yard(6.0)
            .player("health", 10_000)
            .enemy("wrath", [0.0, 0.0, 4.0])
            .its("model", model.to_str())
            .its("weapon", weapon);
        assert_every_blow_lands(&level.set("seconds", 20).run_enemy(), 5);
    }
}

fn assert_every_blow_lands(run: &Run, least: usize) {
    let (mut owed, mut ended) = (Vec::new(), 0);
    for (time, event) in &run.events {
        match event {
            Event::ActionStarted(_, ActionDetails::Attack(start)) => owed.clone_from(&start.damages),
            Event::Hit { damage, .. } => assert_eq!(owed.remove(0), *damage),
            Event::ActionEnded("attack", _) if owed.is_empty() => ended += 1,
            Event::ActionEnded("attack", _) => panic!("{owed:?} missed at {time} s"),
            _ => {}
        }
    }
    assert!(ended >= least, "{ended} attacks");
}

#[test]
fn rigs_of_any_naming_unit_facing_and_rest_pose_run_vault_mantle_and_fight() {
    let folder = tempfile::tempdir().unwrap();
    for (name, dummy) in [
        ("mixamo", Dummy { unit: 100.0, ..Dummy::of(MIXAMO) }),
        ("unreal", Dummy { unit: 100.0, yaw: 90.0, z_up: true, droop: 50.0, legs: 1.15, ..Dummy::of(UNREAL) }),
        ("rigify", Dummy { unit: 0.02, yaw: 180.0, droop: 30.0, legs: 0.7, ..Dummy::of(RIGIFY) }),
    ] {
        let file = folder.path().join(format!("{name}.gltf"));
        dummy.write(&file);
        assert_performs(&file);
    }
}

#[test]
fn an_imported_enemy_has_no_bone_nodes_and_goes_on_the_same_after_a_save() {
    let project = demo_project();
    let file = project.path().join("hero.gltf");
    Dummy { unit: 100.0, yaw: 90.0, ..Dummy::of(UNREAL) }.write(&file);
    import(project.path(), &request(&file, Role::Wrath)).unwrap();
    let level = Level::yard(6.0).enemy("hero", [0.0, 0.0, 5.0]).its("yaw", 180);
    let [mut simulation, mut saved] = [level.clone(), level.at(1.0, "reload", true)].map(|level| {
        let scenario = Scenario::parse(&level.0.to_string(), &project.path().join("data/scenarios/duel.json"));
        Playthrough::start(scenario.unwrap(), Looks::Unseen).unwrap()
    });
    let [one, other] = [&mut simulation, &mut saved].map(|own| traceur_tests::trace_of(own, 3.0, |_| {}));
    assert_eq!(traceur_tests::first_difference(&one, &other), None);
    assert_eq!(saved.graph().linear_iter().filter_map(traceur::internal::SkinnedModel::of).count(), 1);
}

#[test]
fn legs_too_short_to_reach_still_land_their_kicks() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("stubby.gltf");
    Dummy { legs: 0.2, ..Dummy::of(UNREAL) }.write(&file);
    let level = Level::yard(6.0).player("health", 10_000).enemy("wrath", [0.0, 0.0, 1.0]);
    let run = level.its("model", file.to_str()).its("weapon", "fist").set("seconds", 20).run_enemy();
    assert!(
        run.events
            .iter()
            .any(|(_, event)| matches!(event, Event::ActionStarted(_, ActionDetails::Attack(start)) if start.attack == "Front kick"))
    );
    assert_every_blow_lands(&run, 5);
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn other_peoples_characters_run_vault_mantle_and_fight() {
    for model in outside_characters() {
        assert_performs(&model);
    }
}

/// Makes an imported clip the Wrath's one lunge, with the spans proposed for it, and holds it to its damage.
fn assert_lunges_with(model: &Path, clip: &str, strikes_with: HitBoxes) {
    let project = demo_project();
    let root = project.path();
    assert!(import(root, &request(model, Role::Wrath)).unwrap().clips.contains(&clip.to_owned()));
    let mut proposed = Vec::new();
    edit(root, |scene, config| {
        let rig = config.rig.as_ref().unwrap();
        let sampled = rig.clips.get(clip, "").unwrap().clone();
        assert!(sampled.stride() > 1.0, "it travels {} m", sampled.stride());
        proposed = propose_attack(rig, &sampled).unwrap().spans;
        let animations = scene.graph[rig.player].cast_mut::<AnimationPlayer>().unwrap().animations_mut();
        tracks::set_spans(animations.find_by_name_mut(clip).unwrap().1, &proposed, &|_| Uuid::new_v4());
        let body = scene.graph.root();
        let lunges = &mut scene.graph[body].try_get_script_mut::<Melee>().unwrap().sword_far;
        lunges.truncate(1);
        (*lunges[0].clip, *lunges[0].strikes_with, *lunges[0].damages) =
            (clip.to_owned(), strikes_with, vec![33; proposed.len() - 1]);
    });
    import(root, &sources(root)).unwrap();
    edit(root, |_, config| {
        let kept = config.melee().unwrap().strikes.iter().find(|strike| strike.clip.name == clip).unwrap();
        assert_eq!(kept.clip.spans, proposed, "importing again lost the spans");
    });

    let mut level = Scene::new();
    traceur::spawn(&Project::open(root).unwrap().prefab("hero").unwrap(), &mut level, Vec3::z() * 3.5, 3.0);
    write_scene(root, Path::new("data/scenes/duel.rgs"), &mut level).unwrap();
    import(root, &request(model, Role::Wrath)).unwrap();
    let level = Level::yard(6.0).set("scene", root.join("data/scenes/duel.rgs").to_str()).set("seconds", 4);
    let run = Run::following("hero", &mut level.start(), |_| {});
    assert_every_blow_lands(&run, 1);
    assert!(run.count(|event| matches!(event, Event::Hit { damage: 33, .. })) > 0 && run.last().position.z < 2.2);
}

#[test]
fn a_clip_that_travels_on_its_hips_becomes_a_lunge_and_survives_importing_again() {
    let folder = tempfile::tempdir().unwrap();
    Dummy { unit: 100.0, yaw: 90.0, ..Dummy::of(UNREAL) }.write(&folder.path().join("hero.gltf"));
    assert_lunges_with(&folder.path().join("hero.gltf"), "charge", HitBoxes::RightFist);
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn quaterniuss_sword_attack_becomes_a_lunge() {
    assert_lunges_with(
        &asset("characters/quaternius/AnimationLibrary_Godot_Standard.gltf"),
        "Sword_Attack_RM",
        HitBoxes::Blade,
    );
}

#[test]
fn a_model_is_imported_as_a_gunner_a_guard_or_a_boss_with_no_fault_and_fights() {
    for (name, role, height) in
        [("sniper", Role::Gunner, 1.8), ("sentry", Role::Guard, 1.8), ("giant", Role::Warlord, 2.43)]
    {
        let project = demo_project();
        let (root, file) = (project.path(), project.path().join("hero.gltf"));
        Dummy::of(UNREAL).write(&file);
        let request = Request { name: Some(name.to_owned()), ..request(&file, role) };
        (0..2).for_each(|_| assert_eq!(import(root, &request).unwrap().notes, [""; 0], "{name}"));
        let level = Level::yard(9.0).enemy(name, [0.0, 0.0, 7.0]).its("yaw", 180).set("seconds", 5);
        let scenario = Scenario::parse(&level.0.to_string(), &root.join("data/scenarios/duel.json")).unwrap();
        let run = Run::following("enemy", &mut Playthrough::start(scenario, Looks::Unseen).unwrap(), |_| {});
        assert!(run.count(|event| matches!(event, Event::Hit { .. })) > 0, "{name}");
        assert!((0.75..0.95).contains(&(run.states[0].joints["head"].y / height)), "{name}");
    }
}

#[test]
#[ignore = "needs TRACEUR_TEST_ASSETS"]
fn the_knight_has_its_own_arms_and_an_fbx_run_gets_a_stride() {
    let project = demo_project();
    import(project.path(), &request(&asset("characters/kaykit/Knight.glb"), Role::Player)).unwrap();
    edit(project.path(), |scene, _| {
        let arm = scene.graph.find_by_name_from_root("Knight_ArmLeft").unwrap().1.as_mesh();
        let data = arm.surfaces()[0].data();
        assert!(
            data.data_ref().vertex_buffer.has_attribute(fyrox::scene::mesh::buffer::VertexAttributeUsage::BoneWeight)
        );
    });
    let extras = ["run.fbx", "skaterMaleA.png"].map(|file| asset(&format!("characters/kenney/{file}"))).into();
    let project = demo_project();
    import(
        project.path(),
        &Request { extras, ..request(&asset("characters/kenney/characterMedium.fbx"), Role::Player) },
    )
    .unwrap();
    edit(project.path(), |scene, config| {
        assert_eq!(*scene.graph[scene.graph.root()].try_get_script::<Animator>().unwrap().clips.run, "own run");
        let run = config.rig.as_ref().unwrap().clips.get("own run", "").unwrap().clone();
        assert!(run.stride() / run.length > 1.5, "{} m in {} s", run.stride(), run.length);
    });
}

#[test]
fn proposals_for_the_shipped_clips_are_near_their_authored_spans() {
    let simulation = Level::flat().start();
    let rig = config(&simulation).rig.unwrap();
    let clip = |name| rig.clips.get(name, "").unwrap().clone();
    let named = |spans: &[Span], name: &str| {
        spans.iter().filter(|span| span.name == name).map(|span| [span.begin, span.end]).collect::<Vec<_>>()
    };
    for name in ["slash", "cleave", "thrust", "jab", "hook", "front_kick", "round_kick"] {
        let [proposed, authored] =
            [&propose_attack(&rig, &clip(name)).unwrap().spans, &clip(name).spans].map(|spans| named(spans, "Hit"));
        assert!(
            proposed[0][0] < authored[0][1] && proposed[0][1] > authored[0][0],
            "{name}: {proposed:?} against {authored:?}"
        );
    }
    let (proposal, vault) = (propose_vault(&rig, &clip("vault")).unwrap(), clip("vault"));
    for name in ["VaultStart", "Vaulting", "VaultLand", "Flying", "LeftHand"] {
        let [proposed, authored] = [&proposal.spans, &vault.spans].map(|spans| named(spans, name)[0][1]);
        assert!((proposed - authored).abs() < 0.08, "{name} ends at {proposed}, not {authored}");
    }
    assert!((proposal.size[0] - 1.5).abs() < 0.1 && (proposal.size[1] - 1.0).abs() < 0.1, "{:?}", proposal.size);
    assert!(propose_vault(&rig, &clip("idle")).is_err() && propose_attack(&rig, &clip("idle")).is_err());
}

#[test]
fn a_file_that_cannot_be_used_is_refused_by_name_and_no_file_changes() {
    let (project, theirs) = (demo_project(), tempfile::tempdir().unwrap());
    let file = |name: &str| theirs.path().join(name);
    Dummy::of(ODD).write(&file("odd.gltf"));
    Dummy { has_mesh: false, ..Dummy::of(UNREAL) }.write(&file("bones.gltf"));
    let whole = fs::read(project.path().join("data/models/mannequin.glb")).unwrap();
    fs::write(file("cut.glb"), &whole[..whole.len() / 2]).unwrap();
    fs::write(
        file("packed.gltf"),
        json!({"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_texture_basisu"]}).to_string(),
    )
    .unwrap();
    let before = fs::read(file("odd.gltf")).unwrap();
    let import = |name: &str, more: &str| {
        let output = Command::new(program("traceur"))
            .current_dir(project.path())
            .arg("import")
            .arg(file(name))
            .args(more.split_whitespace())
            .output()
            .unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    let claws = "--bone left_hand=left_claw --bone right_hand=right_claw";
    for (name, more, cause) in [
        ("odd.gltf", "--bone left_hand=paw", "it has no bone \"paw\""),
        ("odd.gltf", &format!("{claws} --name wrath"), "it is not an imported character"),
        ("odd.gltf", "--bone left_hand=left_claw --bone right_hand=left_claw", "one bone cannot be both"),
        ("odd.gltf", "--name ../up", "is no name for a prefab"),
        ("bones.gltf", "", "it has bones but no mesh"),
        ("cut.glb", "", "it is cut off"),
        ("packed.gltf", "", "need Basis compression"),
    ] {
        let (status, error) = import(name, more);
        assert!(
            status == 2 && error.contains(cause) && !project.path().join("data/characters").exists(),
            "{status}: {error}"
        );
    }
    assert_eq!(import("odd.gltf", &format!("{claws} --name hero")), (0, String::new()));
    edit(project.path(), |scene, _| {
        let body = scene.graph.root();
        *scene.graph[body].try_get_script_mut::<Motor>().unwrap().run_speed = 7.0;
    });
    assert_eq!(import("odd.gltf", "--name hero").0, 0, "the corrected bones are kept");
    edit(project.path(), |_, config| assert_eq!(*config.motor.run_speed, 7.0));
    assert!(fs::read(file("odd.gltf")).unwrap() == before && fs::read_dir(&theirs).unwrap().count() == 6);
}

#[test]
fn a_second_role_gets_a_second_prefab_and_a_second_model_is_the_one_imported_again() {
    let (project, theirs) = (demo_project(), tempfile::tempdir().unwrap());
    let (root, [first, second]) = (project.path(), ["hero.gltf", "newer.gltf"].map(|name| theirs.path().join(name)));
    Dummy::of(UNREAL).write(&first);
    Dummy::of(RIGIFY).write(&second);
    for (role, prefab) in [(Role::Player, "hero.rgs"), (Role::Wrath, "hero_wrath.rgs"), (Role::Player, "hero.rgs")] {
        assert!(import(root, &Request { name: None, ..request(&first, role) }).unwrap().prefab.ends_with(prefab));
    }
    let refusal = import(root, &request(&first, Role::Jumper)).unwrap_err().to_string();
    assert!(refusal.contains("it is a player, not a jumper"), "{refusal}");
    import(root, &request(&second, Role::Player)).unwrap();
    assert!(sources(root).model.ends_with("data/characters/hero/newer.gltf"));
}
