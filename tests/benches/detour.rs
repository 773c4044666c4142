//! Times path queries and the steering of 500 agents beside Detour, on Recast's test level with no links.
//! It compiles `detour.cpp` against Debian's `librecast-dev`, and the two take turns.

use fyrox::{
    core::{
        rand::{SeedableRng, rngs::StdRng, seq::SliceRandom},
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    scene::rigidbody::{RigidBodyBuilder, RigidBodyType},
    script::ScriptTrait,
};
use serde_json::json;
use std::{
    fs,
    hint::black_box,
    io::{BufRead, BufReader, Lines, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Instant,
};
use traceur::{
    Character, Commands, ControlContext, Controller, LinkKinds, Motor, NavAgent, Traceur,
    internal::{Navmesh, SolidIndex, path_length, static_triangles},
    math::{Quat, Vec3},
};
use traceur_authoring::stage;
use traceur_tests::{Level, asset, bake};

const AGENTS: usize = 500;
const TICKS: usize = 600;

struct Detour(Child, Lines<BufReader<ChildStdout>>);

impl Detour {
    fn start(level: &[Vec3]) -> Self {
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("detour");
        let mut compiler = Command::new("g++");
        compiler.args([
            "-O2",
            "-I/usr/include/recastnavigation",
            concat!(env!("CARGO_MANIFEST_DIR"), "/benches/detour.cpp"),
        ]);
        let compiled = compiler.args(["-lDetourCrowd", "-lDetour", "-lRecast", "-o"]).arg(&program).status();
        assert!(
            compiled.is_ok_and(|status| status.success()),
            "it needs g++ and librecast-dev; run it with tools/bench"
        );
        let mut child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "{}", listed(level)).unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap()).lines();
        Self(child, answers)
    }

    fn ask(&mut self, request: &str) -> Vec<f64> {
        writeln!(self.0.stdin.as_mut().unwrap(), "{request}").unwrap();
        self.1.next().unwrap().unwrap().split_whitespace().map(|number| number.parse().unwrap()).collect()
    }

    /// Gives it the ends of its queries or its agents. The length is -1 where it finds no whole path.
    fn lengths(&mut self, pairs: &[[Vec3; 2]]) -> Vec<f64> {
        self.ask(&format!("pairs {}", listed(pairs.as_flattened())))
    }
}

fn listed(points: &[Vec3]) -> String {
    points.iter().fold(points.len().to_string(), |text, point| text + &format!(" {} {} {}", point.x, point.y, point.z))
}

fn on_foot() -> LinkKinds {
    let mut kinds = LinkKinds::default();
    (*kinds.vault, *kinds.jump, *kinds.drop, *kinds.mantle, *kinds.duck, *kinds.ladder, *kinds.ride) =
        Default::default();
    kinds
}

/// In nanoseconds, summed over the threads.
static STEERING: AtomicU64 = AtomicU64::new(0);

/// Walks to a point.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6f1c52-93d4-4f0e-8a57-6c2e9d1b7a78")]
struct Walker {
    goal: Vec3,
    kinds: LinkKinds,
}

impl ScriptTrait for Walker {}

impl Controller for Walker {
    type State = NavAgent;

    fn start(&self, _: u64) -> NavAgent {
        let mut agent = NavAgent::default();
        agent.go_to(Some(self.goal), 3.5, 0.0);
        agent
    }

    fn decide(&self, agent: &mut NavAgent, context: &mut ControlContext) -> Commands {
        let started = Instant::now();
        let commands = context.steer(agent, &self.kinds);
        STEERING.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        commands
    }
}

/// Those that both sides can walk between, each with our length and Detour's.
fn walkable(navmesh: &Navmesh, detour: &mut Detour, pairs: &[[Vec3; 2]]) -> Vec<([Vec3; 2], [f64; 2])> {
    let both = pairs.iter().zip(detour.lengths(pairs)).filter_map(|(&[from, to], theirs)| {
        let route = navmesh.route(from, to, &on_foot());
        (route.complete && theirs > 0.0).then(|| ([from, to], [path_length(from, route.points()).into(), theirs]))
    });
    both.collect()
}

fn seconds_of(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

fn queries(name: &str, navmesh: &Navmesh, detour: &mut Detour, all: &[[Vec3; 2]]) {
    let ((pairs, lengths), kinds): ((Vec<_>, Vec<_>), _) =
        (walkable(navmesh, detour, all).into_iter().unzip(), on_foot());
    detour.lengths(&pairs);
    let spots = Vec::from_iter(pairs.iter().map(|&[from, to]| {
        [navmesh.surface.under(from), navmesh.surface.locate(to, 0.6, [2.5, 0.6])].map(Option::unwrap)
    }));
    let mut times = [const { Vec::new() }; 4];
    for _ in 0..101 {
        // Each side has one go untimed, since the other's turn has emptied its cache.
        let all = || pairs.iter().for_each(|&[from, to]| drop(black_box(navmesh.route(from, to, &kinds))));
        all();
        let whole = seconds_of(all);
        let between = seconds_of(|| {
            spots.iter().for_each(|&[from, to]| drop(black_box(navmesh.route_between(from, to, &kinds))))
        });
        let own = [vec![whole, between], detour.ask("query")].concat();
        times.iter_mut().zip(own).for_each(|(times, own)| times.push(own));
    }
    let [whole, ours, locating, theirs] =
        times.map(|mut own| *own.select_nth_unstable_by(50, f64::total_cmp).1 * 1e6 / pairs.len() as f64);
    let [own_length, their_length] = [0, 1].map(|side| lengths.iter().map(|both| both[side]).sum::<f64>());
    let worst = lengths.iter().map(|[ours, theirs]| ours / theirs).fold(0.0, f64::max);
    println!(
        "| {name}, {} of {} | {ours:.1} | {theirs:.1} | {:.2} | {:.2} | {:.3} | {worst:.2} |",
        pairs.len(),
        all.len(),
        ours / theirs,
        whole / (theirs + locating),
        own_length / their_length
    );
}

fn steering(level: &Level, detour: &mut Detour, pairs: &[[Vec3; 2]]) {
    Traceur::register_controller::<Walker>(&fyrox::engine::SerializationContext::new(), "Walker");
    let mut simulation = level.clone().set("enemies", json!([])).start_with(|scene| {
        for &[from, goal] in pairs {
            let mut motor = Motor::default();
            (*motor.run_speed, *motor.acceleration) = (3.5, 8.0);
            let capsule = stage::capsule(&mut scene.graph, &motor);
            let base =
                stage::base("Walker", from, Quat::identity()).with_child(capsule).with_script(Character::default());
            let base = base.with_script(motor).with_script(Walker { goal, kinds: on_foot() });
            RigidBodyBuilder::new(base).with_body_type(RigidBodyType::KinematicPositionBased).build(&mut scene.graph);
        }
        scene.graph.update_hierarchical_data();
    });
    detour.lengths(pairs);
    detour.ask("gather");
    STEERING.store(0, Relaxed);
    let (mut ticks, mut speeds, mut theirs) = (0.0, 0.0, [0.0; 2]);
    for _ in 0..TICKS {
        simulation.tick();
        ticks += simulation.tick_cost.as_secs_f64();
        let characters = simulation.graph().linear_iter().filter_map(|node| node.try_get_script::<Character>());
        speeds += characters.map(|own| f64::from(own.status().velocity.norm())).sum::<f64>();
        theirs.iter_mut().zip(detour.ask("steer")).for_each(|(sum, own)| *sum += own);
    }
    let [steering, ticks, crowd] =
        [STEERING.load(Relaxed) as f64 / 1e9, ticks, theirs[0]].map(|own| own * 1e3 / TICKS as f64);
    let [speed, their_speed] = [speeds, theirs[1]].map(|own| own / (TICKS * pairs.len()) as f64);
    println!("\n| {} agents | Ours, ms | DetourCrowd, ms | Ratio |\n|---|---|---|---|", pairs.len());
    println!("| Routes and avoidance | {steering:.2} | {crowd:.2} | {:.2} |", steering / crowd);
    println!("| The whole tick, with the motor and the engine | {ticks:.2} | {crowd:.2} | {:.2} |", ticks / crowd);
    println!("\nOurs go at {speed:.2} m/s on average, and Detour's at {their_speed:.2}.");
}

fn main() {
    if std::env::var_os("TRACEUR_TEST_ASSETS").is_none() {
        return println!("Skipped: the benchmark beside Detour needs TRACEUR_TEST_ASSETS.");
    }
    let model = json!({"path": asset("levels/recast/nav_test.glb"), "position": [0, 0, 0]});
    let level = Level::empty().set("player", json!(null)).push("models", model).enemy("wrath", [18.1, -2.3, -21.3]);
    let simulation = level.start();
    let (navmesh, graph) = (bake(&simulation).unwrap(), simulation.graph());
    let mut detour = Detour::start(static_triangles(SolidIndex::of(graph).solids()).as_flattened());
    let text = fs::read_to_string(asset("levels/recast/nav_mesh_test.txt")).unwrap();
    let given = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("pf")).map(|line| {
        let numbers: Vec<f32> = line.split_whitespace().map_while(|word| word.parse().ok()).collect();
        [&numbers[..3], &numbers[3..]].map(Vec3::from_column_slice)
    }));
    // Points a metre apart, so that agents can start on them.
    let lattice =
        (-30..65).flat_map(|x| (-50..35).flat_map(move |z| [0.0, 10.0].map(|y| Vec3::new(x as f32, y, z as f32))));
    let mut points =
        Vec::from_iter(lattice.filter_map(|point| Some(navmesh.surface.locate(point, 0.0, [4.9; 2])?.point)));
    points.shuffle(&mut StdRng::seed_from_u64(0));
    let random = Vec::from_iter(points.chunks_exact(2).map(|pair| [pair[0], pair[1]]));
    println!(
        "| Queries that both can walk | Ours, µs | Detour, µs | Ratio | Ratio, with finding the ends | Length | Worst length |\n|---|---|---|---|---|---|---|"
    );
    queries("Recast's own", &navmesh, &mut detour, &given);
    queries("Random", &navmesh, &mut detour, &random);
    let walks = Vec::from_iter(walkable(&navmesh, &mut detour, &random).into_iter().map(|(pair, _)| pair).take(AGENTS));
    steering(&level, &mut detour, &walks);
}
