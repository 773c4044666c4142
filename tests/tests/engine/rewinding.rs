//! A recording plays again as it did, in any order, in an edited scene, and as a scenario.

use fyrox::{
    core::rand::{Rng, SeedableRng, rngs::StdRng},
    graph::SceneGraph,
};
use proptest::prelude::*;
use serde_json::json;
use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};
use tempfile::TempDir;
use traceur::{
    ActionDetails, Character, Enemy, Event, Press, Questions, SignalKind, Snapshot, Spawner, Vaulter,
    internal::{PlayRecording, PlayRecordingError},
    math::Vec3,
};
use traceur_authoring::{
    rewind::{Lane, PipKind, Replay, first_parting, rows},
    scenario::Playthrough,
};
use traceur_tests::pieces::swinging;
use traceur_tests::{
    FENCE, Level, character, demo_project, director, node,
    pieces::Site,
    played::{Played, play, player, recorder, restless, start_scene, statuses},
    project_root, seeded, status, traceur,
};

/// A scene in a folder of its own.
struct Stage(TempDir);

impl Stage {
    fn of(level: &Level, prepare: impl FnOnce(&mut Site)) -> Self {
        let stage = Self(tempfile::tempdir().unwrap());
        level.save(&stage.scene(), |scene| prepare(&mut Site(scene)));
        stage
    }

    fn scene(&self) -> PathBuf {
        self.0.path().join("level.rgs")
    }

    fn file(&self) -> PathBuf {
        self.0.path().join("play.recording")
    }

    fn play(&self, ticks: usize, keys: impl FnMut(&mut Playthrough, usize)) -> Played {
        play(&project_root(), &self.scene(), &self.file(), ticks, keys)
    }
}

fn replay(played: &Played) -> Replay {
    Replay::open(&project_root(), played.recording.clone(), None).unwrap()
}

fn battle() -> Level {
    let yard = Level::yard(20.0).wall(2.0, FENCE).player("health", 400).enemy("wrath", [3.0, 0.0, 7.0]);
    yard.enemy("wanderer", [-6.0, 0.0, -6.0]).slab("mover", [-9.0, 0.0, -1.0], [-7.0, 1.0, 1.0])
}

/// Waves come and, at each return to the checkpoint, go.
fn furnish(site: &mut Site) {
    let mut mover = swinging();
    *mover.travel = Vec3::x() * 5.0;
    site.add("mover", mover)
        .put("checkpoint", "checkpoint", [-16.0, 0.0, 16.0])
        .put("trigger", "trigger", [0.0, 0.0, -9.0])
        .put("spawner", "spawner", [5.0, 0.0, -5.0])
        .put("door", "door", [-4.0, 0.0, 8.0])
        .wire("trigger", "On Enter", "spawner", SignalKind::On)
        .wire("trigger", "On Enter", "door", SignalKind::On);
}

/// Beside the keys, game code teleports, kills, despawns, pauses and slows time.
fn eventful() -> impl FnMut(&mut Playthrough, usize) {
    let mut keys = restless(3);
    move |simulation, tick| {
        keys(simulation, tick);
        match tick {
            20 => player(simulation).teleport(Vec3::new(-16.0, 0.0, 16.0)),
            100 | 700 => player(simulation).teleport(Vec3::new(0.0, 0.0, -9.0)),
            200 => character(simulation, "enemy1").despawn(),
            250 => *director(simulation).paused = true,
            251 => (*director(simulation).paused, *director(simulation).time_scale) = (false, 0.5),
            290 => *director(simulation).time_scale = 1.0,
            330 => *simulation.script::<Vaulter>(simulation.player()).unwrap().auto_vault ^= true,
            500 => player(simulation).set_health(0),
            _ => {}
        }
    }
}

#[test]
fn every_moment_comes_back_as_it_was_in_any_order() {
    let stage = Stage::of(&battle(), furnish);
    let played = stage.play(1100, eventful());
    let mut counts = Vec::from_iter(played.statuses.iter().map(Vec::len));
    counts.dedup();
    assert!(counts.starts_with(&[3, 5, 4, 2, 4]), "characters come and go: {counts:?}");
    let (mut replay, mut random) = (replay(&played), StdRng::seed_from_u64(0));
    for tick in
        [1100, 1, 60, 61, 400, 150, 900, 105, 660].into_iter().chain((0..40).map(|_| random.gen_range(1..=1100)))
    {
        replay.seek(tick).unwrap();
        assert_eq!(statuses(&replay.simulation), played.statuses[tick - 1], "after tick {tick}");
    }
    assert_eq!(first_parting(&project_root(), &played.recording, &stage.scene(), &|_| true).unwrap(), None);
}

#[test]
fn recording_changes_nothing() {
    let stage = Stage::of(&battle(), furnish);
    let (mut plain, mut keys) = (start_scene(&project_root(), &stage.scene()), eventful());
    for (tick, recorded) in stage.play(400, eventful()).statuses.iter().enumerate() {
        keys(&mut plain, tick);
        plain.tick();
        assert_eq!(statuses(&plain), *recorded);
    }
}

#[test]
fn the_timeline_has_states_actions_spans_hits_and_refusals_and_a_moment_has_poses_and_casts() {
    let level = Level::yard(12.0).wall(0.8, FENCE).enemy("wrath", [0.0, 0.0, 7.0]).player("health", 1000);
    let played = Stage::of(&level, |_| {}).play(600, |simulation, tick| {
        if tick == 50 || tick == 140 {
            player(simulation).press(Press::Vault);
        }
    });
    let [own, enemy] = &rows(&played.recording)[..] else { panic!("there are two rows") };
    let vault = own.bars.iter().find(|bar| bar.lane == Lane::Action && bar.name == "vault").unwrap();
    assert!((vault.ends[0] - 0.85).abs() < 0.02 && (0.4..1.5).contains(&(vault.ends[1] - vault.ends[0])), "{vault:?}");
    assert!([PipKind::Refused, PipKind::Hurt].iter().all(|kind| own.pips.iter().any(|pip| pip.kind == *kind)));
    assert!(["targeting", "attack", "summon", "Hit"].iter().all(|name| enemy.bars.iter().any(|bar| bar.name == *name)));
    let mut replay = replay(&played);
    // The vault began before this second's keyframe.
    replay.seek(85).unwrap();
    let frame = replay.replay_frame();
    assert!(frame.sketch.labels.iter().any(|(_, words, _)| words == "VaultLand"));
    let hips = frame.parts.iter().find(|part| part.name == "hips").unwrap().transform.column(3).xyz();
    assert!(hips.y > 1.1 && (0.0..1.5).contains(&hips.z), "{hips:?}");
    let hit = enemy.pips.iter().find(|pip| pip.kind == PipKind::Hit).unwrap();
    replay.seek(played.recording.tick_at(hit.time)).unwrap();
    let frame = replay.replay_frame();
    let (name, _, why) = &frame.characters[1];
    assert!(name.name == "enemy" && why.starts_with("enemy saw player from 7.0 m and chose "), "{why}");
    assert!(why.contains("needed bare fists") && !frame.sketch.spheres.is_empty(), "{why}");
}

#[test]
fn an_enemy_says_what_it_senses_and_why_it_does_not_attack() {
    let why =
        |simulation: &Playthrough| Questions::of(simulation.graph()).unwrap().why(node(simulation, "enemy")).unwrap();
    let after = |level: &Level, change: fn(&mut Enemy)| {
        let mut simulation = level.start_changing("enemy", change);
        traceur_tests::play(&mut simulation, 0.3);
        why(&simulation)
    };
    let near = Level::yard(25.0).enemy("wrath", [0.0, 0.0, 6.0]).player("health", 10_000);
    assert!(
        after(&near, |own| *own.sight_radius = 3.0).contains("player is 6.0 m away, beyond its Sight Radius of 3.0 m")
    );
    assert!(after(&near, |own| *own.view_angle = 90.0).contains("player is outside its View Angle of 90°"));
    assert!(after(&near, |own| *own.follow_player = false).contains("Follow Player is off"));
    assert!(after(&near.clone().wall(3.0, [4.0, 0.3]), |_| {}).contains("player is behind wall1"));
    let mut gunner = near
        .clone()
        .its("position", json!([0, 0, 9]))
        .start_with(|scene| _ = traceur_tests::pieces::Site(scene).add("enemy", traceur::Weapon::default()));
    let said = String::from_iter((0..200).map(|_| {
        gunner.tick();
        why(&gunner)
    }));
    assert!(said.contains("and shoots: it is") && !said.contains("no Melee"), "{said}");
    let (mut simulation, mut said) = (near.start(), String::new());
    for _ in 0..900 {
        simulation.tick();
        for heard in &simulation.events {
            if let Event::ActionStarted(_, ActionDetails::Attack(start)) = &heard.event {
                assert!(why(&simulation).contains(&format!("chose {} at", start.attack)));
            }
        }
        said += &why(&simulation);
    }
    for words in
        ["busy with summon", "no attack is ready", "was not picked", "left to cool down", "needed 2.0 m or more"]
    {
        assert!(said.contains(words), "it never says {words:?}");
    }
}

fn runs_at_a_fence(simulation: &mut Playthrough, tick: usize) {
    player(simulation).intent.movement = Vec3::z() * f32::from((70..200).contains(&tick));
    if tick == 125 {
        player(simulation).press(Press::Vault);
    }
}

#[test]
fn an_edit_plays_the_same_inputs_to_another_end_and_the_recording_says_where_it_parts() {
    let level = |height| Level::yard(14.0).wall(5.0, [height, 0.3]).enemy("wanderer", [10.0, 0.0, -10.0]);
    let (stage, edited) = (Stage::of(&level(1.0), |_| {}), Stage::of(&level(4.0), |_| {}));
    let played = stage.play(240, runs_at_a_fence);
    let stretch = replay(&played).stretch(85..230, &|_| true).unwrap();
    let [same, other] = [&stage, &edited].map(|stage| stretch.what_if(&stage.scene(), &|_| true).unwrap());
    assert!(stretch.run.beside(&same).all(|(old, new)| old.points == new.unwrap().points));
    let [old, new] = [&stretch.run, &other].map(|run| &run.tracks[0].points);
    assert!(old[..30] == new[..30] && old[145].z > 7.0 && new[145].z < 5.0, "{:?} {:?}", old[145], new[145]);
    let parting = first_parting(&project_root(), &played.recording, &edited.scene(), &|_| true).unwrap().unwrap();
    assert!(
        parting.is_from_edit && (2.05..2.4).contains(&parting.time) && parting.difference.starts_with("player is"),
        "{parting}"
    );
    // A setting counts too, and the what-if can itself be scrubbed.
    let slower = Stage::of(&level(1.0), |site| _ = site.set("player", |own: &mut traceur::Motor| *own.run_speed = 1.0));
    let run = stretch.what_if(&slower.scene(), &|_| true).unwrap();
    let mut replay = Replay::open(&project_root(), run.recording.clone(), None).unwrap();
    replay.seek(100).unwrap();
    let feet = status(&mut replay.simulation, "player").position;
    assert!(feet == run.tracks[0].points[100] && feet.z < 4.0, "{feet:?}");
}

#[test]
fn a_what_if_leaves_out_what_the_old_scene_did_and_keeps_what_was_dragged() {
    let level = Level::yard(14.0);
    let with = |hazard: f32, door: f32| {
        Stage::of(&level, |site| {
            _ = site.put("hazard", "lava", [hazard, 0.0, 3.0]).put("door", "door", [door, 0.0, 7.0])
        })
    };
    let played = with(0.0, 9.0).play(240, runs_at_a_fence);
    assert_eq!(played.statuses[239][0].1.health, 0);
    let stretch = replay(&played).stretch(80..240, &|_| true).unwrap();
    let run = stretch.what_if(&with(9.0, 0.0).scene(), &|_| true).unwrap();
    let end = run.tracks[0].points.last().unwrap();
    assert!((6.3..6.7).contains(&end.z), "it lives, and is stopped by the door: {end:?}");
}

#[test]
fn what_is_in_no_snapshot_is_said_to_part_from_the_build() {
    let stage = Stage::of(&Level::yard(14.0).wall(3.0, [4.0, 0.3]), |_| {});
    let played = stage.play(240, |simulation, tick| {
        runs_at_a_fence(simulation, tick);
        let wall = (tick == 65).then(|| node(simulation, "wall1"));
        wall.inspect(|&wall| simulation.graph_mut().remove_node(wall));
    });
    let parting = first_parting(&project_root(), &played.recording, &stage.scene(), &|_| true).unwrap().unwrap();
    assert!(!parting.is_from_edit && (parting.time - 2.0).abs() < 0.1, "{parting}");
}

#[test]
fn a_saved_stretch_with_movers_and_spawned_enemies_is_played_to_the_same_end_by_the_command() {
    let (project, scene) = (demo_project(), Path::new("data/scenes/battle.rgs"));
    let root = project.path();
    battle().save(&root.join(scene), |scene| furnish(&mut Site(scene)));
    let played = play(root, scene, &root.join("play.recording"), 1000, eventful());
    for ticks in [415..980, 30..420] {
        let stretch =
            Replay::open(root, played.recording.clone(), None).unwrap().stretch(ticks.clone(), &|_| true).unwrap();
        let file = stretch.save(scene, &stretch.run).unwrap();
        let (status, trace, error) = traceur(root, &["run", file.to_str().unwrap()]);
        assert_eq!((status, error), (0, String::new()));
        let last: serde_json::Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
        for (name, status) in &played.statuses[ticks.end - 1] {
            let actor = last["actors"].as_array().unwrap().iter().find(|actor| actor["name"] == *name).expect(name);
            assert_eq!(serde_json::from_value::<Vec3>(actor["position"].clone()).unwrap(), status.position, "{name}");
        }
    }
    fs::remove_file(root.join("data/scenarios/battle_stretch_1.recording")).unwrap();
    let (status, _, error) = traceur(root, &["run", "data/scenarios/battle_stretch_1.json"]);
    assert!(status == 2 && error.contains("recording: the recording cannot be read"), "{error}");
}

#[test]
fn a_restart_is_a_cut_that_no_stretch_goes_over() {
    let (stage, root) = (
        Stage::of(&battle(), |site| {
            _ = site
                .put("spawner", "spawner", [5.0, 0.0, -5.0])
                .set("spawner", |own: &mut Spawner| *own.starts_on = true)
        }),
        project_root(),
    );
    let mut simulation = start_scene(&root, &stage.scene());
    let (mut recorder, mut all) = (recorder(&root, &stage.scene(), &stage.file(), &mut simulation), Vec::new());
    for seed in 0..2 {
        let mut keys = restless(seed);
        for tick in 0..150 {
            keys(&mut simulation, tick);
            simulation.tick();
            recorder.watch(simulation.graph_mut());
            all.push(statuses(&simulation));
        }
        simulation = start_scene(&root, &stage.scene());
        recorder.cut(simulation.placed.clone());
        recorder.watch(simulation.graph_mut());
    }
    recorder.finish().unwrap();
    let mut replay = Replay::open(&root, PlayRecording::read(&stage.file()).unwrap().into(), None).unwrap();
    for tick in [150, 151, 299, 20] {
        replay.seek(tick).unwrap();
        assert_eq!(statuses(&replay.simulation), all[tick - 1]);
    }
    assert_eq!((replay.stretch(100..250, &|_| true).unwrap().ticks, rows(&replay.recording).len()), (100..150, 5));
}

#[test]
fn a_snapshot_takes_loose_bodies_back() {
    let level = Level::yard(12.0).slab("crate", [-0.5, 0.0, 1.0], [0.5, 1.0, 2.0]).with("kind", "dynamic");
    let mut simulation = level.at(0.0, "move", json!([0, 1])).start();
    traceur_tests::play(&mut simulation, 1.0);
    let snapshot = Snapshot::take(simulation.graph()).unwrap();
    let [first, again] = [(); 2].map(|()| {
        traceur_tests::play(&mut simulation, 1.0);
        let end = **simulation.graph()[node(&simulation, "crate")].local_transform().position();
        snapshot.restore(simulation.graph_mut()).unwrap();
        end
    });
    assert!(first.z > 2.5 && (first - again).norm() < 0.03, "{first:?} {again:?}");
}

static WHOLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let stage = Stage::of(&Level::yard(9.0).enemy("wrath", [0.0, 0.0, 5.0]), |_| {});
    stage.play(200, restless(0));
    fs::read(stage.file()).unwrap()
});

fn read(bytes: &[u8]) -> Result<PlayRecording, PlayRecordingError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    PlayRecording::read(file.path())
}

#[test]
fn a_kill_leaves_all_but_the_last_second_and_other_files_are_named() {
    let stage = Stage::of(&Level::yard(9.0), |_| {});
    let mut simulation = start_scene(&project_root(), &stage.scene());
    let mut recorder = recorder(&project_root(), &stage.scene(), &stage.file(), &mut simulation);
    for _ in 0..209 {
        simulation.tick();
        recorder.watch(simulation.graph_mut());
    }
    // Dropped, it sends nothing more, and what it has sent is written in its own time.
    drop(recorder);
    let has_three_seconds =
        || PlayRecording::read(&stage.file()).is_ok_and(|own| own.ticks.len() == 180 && !own.is_damaged);
    assert!(
        (0..3000).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(10))).any(|_| has_three_seconds())
    );
    let later = [b"Traceur recording 7\n", &WHOLE[20..]].concat();
    for (bytes, cause) in
        [(&later[..], "of version 7"), (b"{}", "not a Traceur recording"), (&WHOLE[..40], "before its first tick")]
    {
        assert!(read(bytes).unwrap_err().to_string().contains(cause));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_cut_or_damaged_recording_is_refused_or_plays_as_far_as_it_is_whole(end in 0.3..1.0, place in 0.3..1.0, flip: u8) {
        let mut bytes = WHOLE[..(end * WHOLE.len() as f64) as usize].to_vec();
        let place = (place * bytes.len() as f64) as usize;
        bytes[place] ^= flip * (flip % 2);
        if let Ok(recording) = read(&bytes) {
            prop_assert!(recording.ticks == read(&WHOLE).unwrap().ticks[..recording.ticks.len()]);
            let (count, recording) = (recording.ticks.len(), Arc::new(recording));
            prop_assert_eq!(rows(&recording).len(), 2);
            let shown = Replay::open(&project_root(), recording, None).and_then(|mut replay| replay.seek(count));
            prop_assert!(shown.is_ok() || flip % 2 == 1);
        }
    }
}

/// The file was recorded by the first release that had recordings, and is never changed.
#[test]
fn a_recording_of_version_1_still_opens_whole() {
    let file = project_root().join("tests/recordings/1.recording");
    if std::env::var_os("TRACEUR_WRITE_REFERENCE").is_some() && !file.exists() {
        let (project, scene) = (demo_project(), Path::new("data/scenes/battle.rgs"));
        battle().save(&project.path().join(scene), |scene| furnish(&mut Site(scene)));
        play(project.path(), scene, &file, 240, eventful());
    }
    let recording = Arc::new(PlayRecording::read(&file).unwrap());
    assert_eq!((recording.ticks.len(), recording.is_damaged, rows(&recording).len()), (240, false, 5));
    let mut replay = Replay::open(&project_root(), recording.clone(), None).unwrap();
    for keyframe in recording.keyframes.iter().filter(|own| own.tick < 240) {
        replay.seek(keyframe.tick + 1).unwrap();
        let graph = replay.simulation.graph();
        let feet = Vec::from_iter(
            graph.linear_iter().filter_map(|node| Some(node.try_get_script::<Character>()?.status().position)),
        );
        assert!(keyframe.present.iter().all(|own| feet.iter().any(|feet| (feet - own.position).norm() < 0.2)));
    }
}
