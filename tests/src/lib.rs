//! Builds small levels, and runs them on the real engine with the shipped prefabs.

pub mod askew;
mod block;
#[allow(dead_code, reason = "its own `main` is not used here")]
#[path = "../../examples/dash.rs"]
pub mod dash;
pub mod drawing;
pub mod everything;
pub mod figure;
pub mod gltf;
pub mod heap;
pub mod large;
pub mod looks;
pub mod moves;
pub mod pieces;
pub mod planted;
pub mod played;
pub mod rigs;
pub mod rough;
pub mod settings;
pub mod soak;
pub mod traffic;

pub use block::{Block, distance_to};
use fyrox::{
    core::{pool::Handle, visitor::Visitor},
    graph::SceneGraph,
    scene::{Scene, node::Node},
    script::ScriptTrait,
};
use proptest::{prelude::ProptestConfig, test_runner::RngSeed};
use serde_json::{Value, json};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::LazyLock,
};
use traceur::{
    Character, Director, EnemyState, EnemyStatus, Event, Mode, Outcome, Stance, Status,
    internal::{
        Attempt, BakeError, CharacterConfig, ClipCache, Navmesh, NavmeshPlan, SolidIndex, Sources, VAULTS, probe,
    },
    math::{Quat, Vec3, yaw_of},
};
use traceur_authoring::scenario::{Looks, Playthrough, Scenario, VERSION, write_tick};
use traceur_generator::{Files, generate, install};

/// The height and depth of an easy obstacle, and of one that nobody gets over.
pub const FENCE: [f32; 2] = [1.0, 0.3];
pub const TALL: [f32; 2] = [3.0, 0.1];

pub fn project_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned()
}

/// A program of this workspace. `tools/test` builds them.
pub fn program(name: &str) -> PathBuf {
    let path = std::env::current_exe().unwrap().parent().unwrap().with_file_name(name);
    assert!(path.is_file(), "{name} is not built; run the tests with tools/test");
    path
}

/// A property test that draws the same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}

/// The exit status, standard output and standard error of the command, started in a folder.
pub fn traceur(folder: &Path, arguments: &[&str]) -> (i32, String, String) {
    let output = std::process::Command::new(program("traceur")).current_dir(folder).args(arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// One of the outside models.
pub fn asset(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("TRACEUR_TEST_ASSETS").expect("TRACEUR_TEST_ASSETS is set")).join(path)
}

/// The demo project, generated afresh, since the one in `data/` is the designer's to change.
pub fn demo_project() -> tempfile::TempDir {
    let project = tempfile::tempdir().unwrap();
    static FILES: LazyLock<Files> = LazyLock::new(|| generate().unwrap());
    install(&FILES, project.path(), false).unwrap();
    project
}

/// A scenario under construction. The player starts at the origin, facing +Z, and does not mantle.
#[derive(Clone)]
pub struct Level(pub Value);

impl Level {
    pub fn empty() -> Self {
        Self(
            json!({"version": VERSION, "seconds": 3, "boxes": [], "inputs": [], "player": {"position": [0, 0, 0], "mantle": false}}),
        )
    }

    pub fn flat() -> Self {
        Self::empty().slab("floor", [-40.0, -1.0, -40.0], [40.0, 0.0, 40.0])
    }

    /// A floor that reaches some way from the origin. A small one bakes quickly.
    pub fn yard(reach: f32) -> Self {
        Self::empty().slab("floor", [-reach, -1.0, -reach], [reach, 0.0, reach])
    }

    /// Adds an enemy named `enemy`, or `enemy1` and so on after the first.
    pub fn enemy(self, prefab: &str, position: [f32; 3]) -> Self {
        let name = self.0["enemies"].as_array().map_or("enemy".to_owned(), |others| format!("enemy{}", others.len()));
        self.push("enemies", json!({"name": name, "prefab": prefab, "position": position}))
    }

    /// Leaves the player and every enemy only the vault, the mantle and the jump.
    pub fn with_few_moves(mut self) -> Self {
        for script in ["Climb Over", "Vault Down", "Catch", "Hang", "Ladder Climb", "Slide", "Crouch", "Roll"] {
            self.0["settings"][script] = json!({"enabled": false});
        }
        self
    }

    pub fn piece(self, name: &str, prefab: &str, position: [f32; 3]) -> Self {
        self.push("pieces", json!({"name": name, "prefab": prefab, "position": position}))
    }

    /// Gives the piece of a name its settings.
    pub fn configure(mut self, name: &str, settings: Value) -> Self {
        let mut pieces = self.0["pieces"].as_array_mut().unwrap().iter_mut();
        pieces.find(|piece| piece["name"] == name).unwrap()["settings"] = settings;
        self
    }

    /// Sets a field of the last enemy.
    pub fn its(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.0["enemies"].as_array_mut().unwrap().last_mut().unwrap()[field] = value.into();
        self
    }

    /// Adds an enemy that only walks from one point to another, and drops the player.
    pub fn walker(self, from: [f32; 3], to: [f32; 3]) -> Self {
        self.enemy("wrath", from).its("patrol", json!([to])).set("player", Value::Null)
    }

    /// A box between two corners.
    pub fn slab(self, name: &str, low: [f32; 3], high: [f32; 3]) -> Self {
        let (low, high) = (Vec3::from(low), Vec3::from(high));
        self.push("boxes", json!({"name": name, "center": (low + high) / 2.0, "size": high - low}))
    }

    /// A wall across the player's path, whose face is `gap` away.
    pub fn wall(self, gap: f32, [height, depth]: [f32; 2]) -> Self {
        let name = format!("wall{}", self.0["boxes"].as_array().unwrap().len());
        self.slab(&name, [-6.0, 0.0, gap], [6.0, height, gap + depth])
    }

    /// Sets a field of the last box.
    pub fn with(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.0["boxes"].as_array_mut().unwrap().last_mut().unwrap()[field] = value.into();
        self
    }

    pub fn set(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.0[field] = value.into();
        self
    }

    pub fn player(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.0["player"][field] = value.into();
        self
    }

    pub fn at(self, time: f64, action: &str, value: impl Into<Value>) -> Self {
        self.push("inputs", json!({"t": time, action: value.into()}))
    }

    pub fn push(mut self, list: &str, item: Value) -> Self {
        self.0.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap().push(item);
        self
    }

    /// The same level as one mesh, which is written to a file.
    pub fn as_triangles(&self, file: &Path) -> Self {
        let triangles = self.0["boxes"].as_array().unwrap().iter().flat_map(|block| {
            let vector = |field: &str| serde_json::from_value::<Vec3>(block[field].clone()).unwrap();
            let about =
                |field: &str, axis: Vec3| Quat::new(axis * (block[field].as_f64().unwrap_or(0.0) as f32).to_radians());
            gltf::box_triangles(vector("center"), vector("size"), about("yaw", Vec3::y()) * about("pitch", Vec3::x()))
        });
        let mut model = gltf::Gltf::default();
        let mesh = model.mesh(&triangles.collect::<Vec<_>>());
        model.root(json!({"mesh": mesh}));
        let model = json!({"path": model.write(file), "position": [0, 0, 0]});
        self.clone().set("boxes", json!([])).push("models", model)
    }

    pub fn scenario(&self) -> Scenario {
        Scenario::parse(&self.0.to_string(), &project_root().join("test.json")).unwrap()
    }

    pub fn start(&self) -> Playthrough {
        self.start_with(|_| {})
    }

    pub fn start_with(&self, prepare: impl FnOnce(&mut Scene)) -> Playthrough {
        Playthrough::start_with(self.scenario(), Looks::Unseen, prepare).unwrap()
    }

    /// Starts with a change to a script of the node that has some name.
    pub fn start_changing<T: ScriptTrait>(&self, name: &str, change: impl FnOnce(&mut T)) -> Playthrough {
        self.start_with(|scene| {
            let node = scene.graph.find_handle_by_name_from_root(name);
            change(scene.graph[node].try_get_script_mut().unwrap());
        })
    }

    /// Saves it as a scene, after a change.
    pub fn save(&self, path: &Path, prepare: impl FnOnce(&mut Scene)) {
        self.start_with(|scene| {
            prepare(scene);
            let mut visitor = Visitor::new();
            scene.save("Scene", &mut visitor).unwrap();
            visitor.save_ascii_to_file(path).unwrap();
        });
    }

    pub fn run(&self) -> Run {
        Run::of(&mut self.start(), |_| {})
    }

    pub fn run_enemy(&self) -> Run {
        Run::following("enemy", &mut self.start(), |_| {})
    }

    /// Probes from where the player stands.
    pub fn probe(&self) -> Attempt {
        let simulation = self.start();
        let player = &simulation.graph()[simulation.player()];
        probe_from(
            &simulation,
            Stance { feet: player.global_position(), yaw: yaw_of(player.look_vector()), speed: 0.0 },
        )
    }
}

/// The trace of some more seconds, with joints. `meddle` is called before each tick.
pub fn trace_of(simulation: &mut Playthrough, seconds: f64, mut meddle: impl FnMut(&mut Playthrough)) -> String {
    let (end, mut trace) = (simulation.time + seconds - 1e-6, Vec::new());
    while simulation.time < end {
        meddle(simulation);
        simulation.always_pose();
        simulation.tick();
        write_tick(simulation, true, &mut trace).unwrap();
    }
    String::from_utf8(trace).unwrap()
}

/// The start of the first line in which two traces differ, and the first field of it that does.
pub fn first_difference<'a>(one: &'a str, other: &'a str) -> Option<[&'a str; 3]> {
    let lines = |trace: &'a str| trace.lines().chain(["the end"]);
    let (one, other) = lines(one).zip(lines(other)).find(|(one, other)| one != other)?;
    let fields = one.split("\":").zip(other.split("\":")).find(|(one, other)| one != other).unwrap_or((one, other));
    Some([one.get(..80).unwrap_or(one), fields.0, fields.1])
}

/// Plays some more seconds, and returns what happened to whom.
pub fn play(simulation: &mut Playthrough, seconds: f64) -> Vec<(Handle<Node>, Event)> {
    let (end, mut events) = (simulation.time + seconds - 1e-6, Vec::new());
    while simulation.time < end {
        simulation.tick();
        events.extend(simulation.events.iter().map(|heard| (heard.character, heard.event.clone())));
    }
    events
}

/// How a vault or a mantle has ended, if that is the event.
pub fn vault_outcome(event: &Event) -> Option<Outcome> {
    match *event {
        Event::ActionEnded(name, outcome) if VAULTS.contains(&name) => Some(outcome),
        _ => None,
    }
}

pub fn node(simulation: &Playthrough, name: &str) -> Handle<Node> {
    simulation.graph().find_by_name_from_root(name).expect(name).0
}

pub fn character<'a>(simulation: &'a mut Playthrough, name: &str) -> &'a mut Character {
    simulation.script(node(simulation, name)).unwrap()
}

pub fn status(simulation: &mut Playthrough, name: &str) -> Status {
    *character(simulation, name).status()
}

/// Has every character keep its bones as nodes.
pub fn keep_bone_nodes(scene: &mut Scene) {
    let animators = scene.graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut::<traceur::Animator>());
    animators.for_each(|animator| *animator.keep_bone_nodes = true);
}

pub fn director(simulation: &mut Playthrough) -> &mut Director {
    simulation.script(Director::find(simulation.graph()).unwrap()).unwrap()
}

pub fn config(simulation: &Playthrough) -> CharacterConfig {
    CharacterConfig::read(simulation.graph(), simulation.player(), &mut ClipCache::default()).unwrap()
}

/// What the navmesh of a running scene is made from, for its commonest enemy, or else its player.
pub fn sources(simulation: &Playthrough) -> Sources {
    let (graph, plan) = (simulation.graph(), NavmeshPlan::of(simulation.graph()));
    plan.sources(SolidIndex::of(graph).in_scene(graph), &plan.profiles(graph, graph.root())).remove(0)
}

pub fn bake(simulation: &Playthrough) -> Result<Navmesh, BakeError> {
    sources(simulation).bake(&|_| true)
}

pub fn probe_from(simulation: &Playthrough, stance: Stance) -> Attempt {
    let config = config(simulation);
    let graph = simulation.graph();
    probe(SolidIndex::of(graph).solids(), &config.motor, config.vault().unwrap(), stance)
}

/// A character after one tick, read back from the scene.
#[derive(Clone, Debug)]
pub struct State {
    pub time: f64,
    pub position: Vec3,
    pub velocity: Vec3,
    pub mode: Mode,
    pub action: Option<&'static str>,
    pub height: f32,
    pub health: u32,
    pub enemy: Option<EnemyStatus>,
    pub joints: BTreeMap<&'static str, Vec3>,
}

/// All that one character of a scenario did.
pub struct Run {
    pub states: Vec<State>,
    pub events: Vec<(f64, Event)>,
}

impl Run {
    /// Runs to the end, following the first character. `meddle` is called before each tick.
    pub fn of(simulation: &mut Playthrough, meddle: impl FnMut(&mut Playthrough)) -> Self {
        Self::following(&simulation.performers[0].name.clone(), simulation, meddle)
    }

    pub fn following(name: &str, simulation: &mut Playthrough, mut meddle: impl FnMut(&mut Playthrough)) -> Self {
        simulation.always_pose();
        let index = simulation.performers.iter().position(|performer| performer.name == name).unwrap();
        let mut run = Self { states: Vec::new(), events: Vec::new() };
        while !simulation.is_over() {
            meddle(simulation);
            simulation.tick();
            simulation.refresh();
            let (time, graph, performer) = (simulation.time, simulation.graph(), &simulation.performers[index]);
            let own = simulation.events.iter().filter(|heard| heard.character == performer.node);
            run.events.extend(own.map(|heard| (time, heard.event.clone())));
            let Ok(node) = graph.try_get_node(performer.node) else { continue };
            let status = node.try_get_script::<Character>().unwrap().status();
            run.states.push(State {
                time,
                position: node.global_position(),
                velocity: status.velocity,
                mode: status.mode,
                action: status.action,
                height: status.height,
                health: status.health,
                enemy: status.enemy,
                joints: performer.joint_positions(graph).unwrap_or_default(),
            });
        }
        run
    }

    pub fn last(&self) -> &State {
        self.states.last().unwrap()
    }

    pub fn at(&self, time: f64) -> &State {
        self.states.iter().find(|state| state.time >= time - 1e-6).unwrap()
    }

    pub fn count(&self, matches: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|(_, event)| matches(event)).count()
    }

    /// Holds that every span that began has ended, once.
    #[track_caller]
    pub fn assert_spans_closed(&self) {
        let mut open = Vec::new();
        for (_, event) in &self.events {
            match event {
                Event::SpanBegan(name) => open.push(name),
                Event::SpanEnded(name) => {
                    open.remove(open.iter().position(|open| *open == name).expect("an end follows its begin"));
                }
                _ => {}
            }
        }
        assert!(open.is_empty(), "{open:?} never ended in {:?}", self.events);
    }

    /// When an event first happens.
    pub fn time_of(&self, matches: impl Fn(&Event) -> bool) -> f64 {
        self.events.iter().find(|(_, event)| matches(event)).unwrap_or_else(|| panic!("not in {:?}", self.events)).0
    }

    /// An enemy's states, in the order that it had them.
    pub fn enemy_states(&self) -> Vec<EnemyState> {
        let mut states: Vec<_> = self.states.iter().filter_map(|state| Some(state.enemy?.state)).collect();
        states.dedup();
        states
    }

    /// Holds that it came near a point, and never moved faster over the ground than a vault does.
    #[track_caller]
    pub fn assert_reaches(&self, point: impl Into<Vec3>, within: f32) {
        let point = point.into();
        let nearest = self.states.iter().map(|state| (state.position - point).norm()).fold(f32::MAX, f32::min);
        assert!(nearest < within, "it gets within {nearest} m, and ends at {:?}", self.last().position);
        for pair in self.states.windows(2) {
            let speed = (pair[1].position - pair[0].position).xz().norm() / (pair[1].time - pair[0].time) as f32;
            assert!(speed < 9.0, "it snaps at {} s", pair[1].time);
        }
    }

    pub fn outcomes(&self) -> Vec<Outcome> {
        self.events.iter().filter_map(|(_, event)| vault_outcome(event)).collect()
    }

    pub fn refusals(&self) -> Vec<&'static str> {
        self.events
            .iter()
            .filter_map(|(_, event)| if let Event::VaultRefused { reason, .. } = event { Some(*reason) } else { None })
            .collect()
    }
}

/// The median seconds that each job takes. They take turns, so that a busy machine slows all alike.
pub fn side_by_side<const N: usize>(rounds: usize, mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (job, times) in jobs.iter_mut().zip(&mut times) {
            let started = std::time::Instant::now();
            job();
            times.push(started.elapsed());
        }
    }
    times.map(|mut times| times.select_nth_unstable(rounds / 2).1.as_secs_f64())
}

/// Other people's characters, of very different builds.
pub fn outside_characters() -> [PathBuf; 4] {
    [
        "quaternius/AnimationLibrary_Godot_Standard.gltf",
        "kenney/characterMedium.fbx",
        "kaykit/Knight.glb",
        "khronos/RiggedFigure.glb",
    ]
    .map(|model| asset(&format!("characters/{model}")))
}
