//! Smoke tests in real windows, on a display of their own.
#![cfg(target_os = "linux")]

use serde_json::json;
use std::path::PathBuf;
use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};
use traceur::{
    Traceur,
    internal::{PLAY_RECORDING_PATH, PlayRecording},
    math::{Quat, Vec3},
};
use traceur_authoring::rewind::last_attempts;
use traceur_authoring::rewind::last_play;
use traceur_authoring::rewind::{first_parting, rows};
use traceur_tests::{
    FENCE, Level, demo_project,
    gltf::{Gltf, box_triangles, png},
    program,
};
use traceur_tests::{
    play,
    played::{save_game, start_scene},
};

/// A process that ends with the test, pass or fail.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A display on a free number.
fn display() -> (Running, String) {
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]).stdout(Stdio::piped());
    let mut server = Running(server.spawn().expect("Xvfb is installed"));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

fn on(display: &str, program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    command
        .env("DISPLAY", display)
        .env("XDG_CONFIG_HOME", env!("CARGO_TARGET_TMPDIR"))
        .env_remove("WAYLAND_DISPLAY")
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
}

#[test]
fn real_keys_make_the_game_vault() {
    let (_server, display) = display();
    let project = demo_project();
    // Started as the editor's Play starts it.
    let mut game = on(&display, program("executor"));
    game.current_dir(&project)
        .env("CARGO_MANIFEST_DIR", project.path())
        .args(["--override-scene", "data/scenes/course.rgs"]);
    let mut game = Running(game.spawn().unwrap());
    let send =
        |arguments: &str| assert!(on(&display, "xdotool").args(arguments.split(' ')).status().unwrap().success());
    send("search --sync --onlyvisible --name Traceur windowsize %1 320 180 windowfocus %1");
    let deadline = Instant::now() + Duration::from_secs(180);
    let vaulted = loop {
        // Frames can take a second here, so the keys are not timed: it runs at the wall and keeps trying.
        send("keydown w sleep 1.5 key space sleep 0.5 keyup w");
        let attempts =
            last_attempts(project.path(), Some(Path::new("data/scenes/course.rgs"))).map(|(attempts, _)| attempts);
        if let Some((obstacle, _)) =
            attempts.unwrap_or_default().into_iter().find_map(|attempt| attempt.record.verdict.ok())
        {
            break obstacle;
        }
        assert!(game.0.try_wait().unwrap().is_none() && Instant::now() < deadline, "the game ended, or never vaulted");
        sleep(Duration::from_millis(100));
    };
    assert!(vaulted.starts_with("Chain "), "{vaulted}");
    // It is killed as Stop kills it, once the vault is in its recording. That then plays again as it went.
    let read = || PlayRecording::read(&project.path().join(PLAY_RECORDING_PATH));
    let has_vault = |own: PlayRecording| {
        rows(&own)[0].bars.iter().any(|bar| bar.name == "vault" && bar.ends[0] + 2.0 < own.seconds())
    };
    while !read().is_ok_and(has_vault) {
        assert!(Instant::now() < deadline, "the vault is never recorded");
        sleep(Duration::from_millis(200));
    }
    drop(game);
    let (recording, scene) = (read().unwrap().into(), project.path().join("data/scenes/course.rgs"));
    assert_eq!(first_parting(project.path(), &recording, &scene, &|_| true).unwrap(), None);
}

#[test]
fn rewind_follows_play_into_another_scene_and_into_a_saved_game() {
    let ((_server, display), project) = (display(), demo_project());
    let (root, scenes) =
        (project.path(), ["first", "second", "third"].map(|name| PathBuf::from(format!("data/scenes/{name}.rgs"))));
    let yard = Level::yard(9.0).player("health", 100_000).enemy("wrath", [0.0, 0.0, 7.0]);
    for (scene, next) in scenes.iter().zip(["data/scenes/second.rgs", "data/saved.rgs"]) {
        let level = yard
            .clone()
            .piece("finish", "finish", [0.0; 3])
            .configure("finish", json!({"Finish": {"next_scene": next}}));
        level.save(&root.join(scene), |_| {});
    }
    let waves =
        yard.piece("gate", "spawner", [-5.0, 0.0, -5.0]).configure("gate", json!({"Spawner": {"starts_on": true}}));
    waves.save(&root.join(&scenes[2]), |_| {});
    let mut simulation = start_scene(root, &scenes[2]);
    Traceur::name_scene(&mut simulation.project.engine.scenes[simulation.scene], &scenes[2]);
    play(&mut simulation, 1.0);
    save_game(&mut simulation, Path::new("data/saved.rgs"));

    let mut game = on(&display, program("executor"));
    game.current_dir(root).env("CARGO_MANIFEST_DIR", root).arg("--override-scene").arg(&scenes[0]);
    let (game, deadline) = (Running(game.spawn().unwrap()), Instant::now() + Duration::from_secs(240));
    while !last_play(root, Some(&scenes[2])).is_ok_and(|recording| recording.seconds() > 2.5) {
        assert!(Instant::now() < deadline, "{:?}", last_play(root, Some(&scenes[2])).err());
        sleep(Duration::from_millis(300));
    }
    drop(game);
    for (scene, members) in scenes.iter().zip([2, 2, 4]) {
        let recording = last_play(root, Some(scene)).unwrap();
        assert_eq!(rows(&recording).len(), members, "{scene:?}");
        assert!(recording.seconds() > 1.5, "{scene:?}");
        assert_eq!(first_parting(root, &recording.into(), &root.join(scene), &|_| true).unwrap(), None, "{scene:?}");
    }
}

#[test]
fn watch_captures_frames_that_change_and_never_overwrites_them() {
    let (_server, display) = display();
    let folder = tempfile::tempdir().unwrap();
    let level = Level::flat().wall(1.2, FENCE).at(0.0, "press", "vault").set("seconds", 0.2);
    fs::write(folder.path().join("vault.json"), level.0.to_string()).unwrap();
    let watch = || {
        on(&display, program("traceur"))
            .current_dir(&folder)
            .args("watch vault.json --capture frames --width 320".split(' '))
            .status()
    };
    assert_eq!(watch().unwrap().code(), Some(0));
    let frame = |index: u32| fs::read(folder.path().join(format!("frames/frame_{index:05}.png"))).unwrap();
    assert_eq!(fs::read_dir(folder.path().join("frames")).unwrap().count(), 6);
    assert!(frame(0) != frame(5));
    assert_eq!(watch().unwrap().code(), Some(2));
}

#[test]
fn a_grey_is_the_same_as_a_factor_and_as_a_picture_and_anything_can_glow_or_fade() {
    let ((_server, display), folder) = (display(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("grey.png"), png([128; 3])).unwrap();
    let finish = |color: [f32; 4], metal: u8| json!({"baseColorFactor": color, "metallicFactor": metal});
    let materials = [
        json!({"pbrMetallicRoughness": finish([0.216, 0.216, 0.216, 1.0], 0)}),
        json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}),
        json!({"pbrMetallicRoughness": finish([0.0, 0.0, 0.0, 1.0], 0), "emissiveFactor": [1, 0, 0]}),
        json!({"pbrMetallicRoughness": finish([0.1, 0.1, 0.1, 1.0], 1), "emissiveFactor": [0, 1, 0]}),
        json!({"pbrMetallicRoughness": finish([1.0, 0.0, 0.0, 1.0], 0), "alphaMode": "MASK"}),
    ];
    let mut model = Gltf::default();
    (model.document["images"], model.document["textures"]) = (json!([{"uri": "grey.png"}]), json!([{"source": 0}]));
    for (material, index) in materials.into_iter().zip(0_u8..) {
        let mesh = model.mesh(&box_triangles(
            Vec3::new(1.45 - f32::from(index), 2.45, 2.0),
            Vec3::new(0.9, 0.9, 0.01),
            Quat::identity(),
        ));
        let (material, clear) = (model.add("materials", material), model.floats(&[[1.0, 1.0, 1.0, 0.0]; 36]));
        let part = &mut model.document["meshes"][mesh]["primitives"][0];
        (part["material"], part["attributes"]["COLOR_0"]) = (material.into(), clear.into());
        model.root(json!({"mesh": mesh}));
    }
    let model = json!({"path": model.write(&folder.path().join("cards.glb")), "position": [0, 0, 0]});
    let level = Level::flat().push("models", model).set("seconds", 0.1);
    fs::write(folder.path().join("cards.json"), level.0.to_string()).unwrap();
    let mut watch = on(&display, program("traceur"));
    assert!(
        watch
            .current_dir(&folder)
            .args("watch cards.json --capture frames --width 728".split(' '))
            .status()
            .unwrap()
            .success()
    );
    let frame = image::open(folder.path().join("frames/frame_00002.png")).unwrap().into_rgb8();
    let [factor, picture, black, metal, clear] =
        [269, 317, 366, 414, 462].map(|x| frame.get_pixel(x, 138).0.map(i32::from));
    assert!(
        (0..3).all(|channel| (factor[channel] - picture[channel]).abs() < 5) && factor[0] > 80,
        "{factor:?} and {picture:?}"
    );
    assert!(
        black[0] > black[1] + 150 && metal[1] > metal[0] + 80 && clear[2] > clear[0],
        "{black:?}, {metal:?} and {clear:?}"
    );
}

#[test]
fn a_game_that_cannot_start_says_why_and_fails() {
    let ((_server, display), project) = (display(), demo_project());
    let scene = project.path().join("data/scenes/rooftops.rgs");
    let whole = fs::read(&scene).unwrap();
    let assert_fails = |mut game: Command, cause: &str| {
        let output = game.current_dir(&project).stderr(Stdio::piped()).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && error.contains(cause) && !error.contains("panicked"), "{error}");
    };
    assert_fails(on("", program("executor")), "there is no display");
    let mut old_driver = on(&display, program("executor"));
    old_driver.env("MESA_GL_VERSION_OVERRIDE", "1.4").env("MESA_GLES_VERSION_OVERRIDE", "1.1");
    assert_fails(old_driver, "no usable graphics");
    fs::write(&scene, &whole[..whole.len() / 2]).unwrap();
    assert_fails(on(&display, program("executor")), "The scene data/scenes/rooftops.rgs is damaged.");
    fs::remove_file(&scene).unwrap();
    assert_fails(on(&display, program("executor")), "The scene data/scenes/rooftops.rgs is missing.");
}
