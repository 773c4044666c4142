//! Builds small levels, and runs them on the real engine with the shipped prefabs.

use fyrox::{graph::SceneGraph, scene::Scene};
use serde_json::{Value, json};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};
use traceur::{
    Character, Event, Mode, VaultOutcome,
    internal::{
        Attempt, Blueprint, ClipCache, Stance,
        math::{Vec3, frame_of, place, yaw_of},
        probe, solids,
    },
};
use traceur_authoring::scenario::{Looks, Scenario, Simulation};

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

/// One of the outside models.
pub fn asset(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("TRACEUR_TEST_ASSETS").expect("TRACEUR_TEST_ASSETS is set")).join(path)
}

/// A scenario under construction. The player starts at the origin, facing +Z.
#[derive(Clone)]
pub struct Level(pub Value);

impl Level {
    pub fn empty() -> Self {
        Self(json!({"version": 1, "seconds": 3, "boxes": [], "inputs": [], "player": {"position": [0, 0, 0]}}))
    }

    pub fn flat() -> Self {
        Self::empty().slab("floor", [-40.0, -1.0, -40.0], [40.0, 0.0, 40.0])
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

    pub fn scenario(&self) -> Scenario {
        Scenario::parse(&self.0.to_string(), &project_root().join("test.json")).unwrap()
    }

    pub fn start(&self) -> Simulation {
        self.start_with(|_| {})
    }

    pub fn start_with(&self, prepare: impl FnOnce(&mut Scene)) -> Simulation {
        Simulation::start_with(self.scenario(), Looks::Unseen, prepare).unwrap()
    }

    pub fn run(&self) -> Run {
        Run::of(&mut self.start(), |_| {})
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

pub fn blueprint(simulation: &Simulation) -> Blueprint {
    Blueprint::read(simulation.graph(), simulation.player(), &mut ClipCache::default()).unwrap()
}

pub fn probe_from(simulation: &Simulation, stance: Stance) -> Attempt {
    let blueprint = blueprint(simulation);
    probe(solids(simulation.graph()), &blueprint.motor, &blueprint.vault.unwrap(), stance)
}

/// A character after one tick, read back from the scene.
#[derive(Clone, Debug)]
pub struct State {
    pub time: f64,
    pub position: Vec3,
    pub velocity: Vec3,
    pub mode: Mode,
    pub joints: BTreeMap<&'static str, Vec3>,
}

/// All that the first character of a scenario did.
pub struct Run {
    pub states: Vec<State>,
    pub events: Vec<(f64, Event)>,
}

impl Run {
    /// Runs to the end. `meddle` is called before each tick.
    pub fn of(simulation: &mut Simulation, mut meddle: impl FnMut(&mut Simulation)) -> Self {
        let mut run = Self { states: Vec::new(), events: Vec::new() };
        while !simulation.is_over() {
            meddle(simulation);
            simulation.tick();
            simulation.refresh();
            let (time, graph, performer) = (simulation.time, simulation.graph(), &simulation.performers[0]);
            let own = simulation.events.iter().filter(|heard| heard.character == performer.node);
            run.events.extend(own.map(|heard| (time, heard.event.clone())));
            let Ok(node) = graph.try_get_node(performer.node) else { continue };
            let status = node.try_get_script::<Character>().unwrap().status();
            let joints = performer.joints.iter().flatten();
            let joints = joints
                .map(|(name, joint)| (*name, place(&frame_of(&graph[joint.node].global_transform()), joint.offset)));
            run.states.push(State {
                time,
                position: node.global_position(),
                velocity: status.velocity,
                mode: status.mode,
                joints: joints.collect(),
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

    pub fn outcomes(&self) -> Vec<VaultOutcome> {
        self.events
            .iter()
            .filter_map(|(_, event)| if let Event::VaultEnded(outcome) = event { Some(*outcome) } else { None })
            .collect()
    }

    pub fn refusals(&self) -> Vec<&'static str> {
        self.events
            .iter()
            .filter_map(|(_, event)| if let Event::VaultRefused { reason, .. } = event { Some(*reason) } else { None })
            .collect()
    }
}

/// A point's distance from a scenario's box, negative inside. It shares no code with the kit's casts.
pub fn distance_to(block: &Value, point: Vec3) -> f32 {
    let vector = |field: &str| serde_json::from_value::<Vec3>(block[field].clone()).unwrap();
    let undo = |field: &str, axis: Vec3| {
        fyrox::core::algebra::Rotation3::new(-axis * (block[field].as_f64().unwrap_or(0.0) as f32).to_radians())
    };
    let local =
        undo("roll", Vec3::z()) * undo("pitch", Vec3::x()) * undo("yaw", Vec3::y()) * (point - vector("center"));
    let outside = local.abs() - vector("size") / 2.0;
    outside.sup(&Vec3::zeros()).norm() + outside.max().min(0.0)
}
