//! Puts the shipped pieces into a level, and wires them.

use crate::{Level, project_root};
use fyrox::{
    core::{math::TriangleDefinition, pool::Handle},
    graph::SceneGraph,
    scene::{Scene, base::BaseBuilder, navmesh::NavigationalMeshBuilder, node::Node, pivot::PivotBuilder},
    script::ScriptTrait,
    utils::navmesh::Navmesh,
};
use traceur::{
    Director, LevelPiece, Moving, PieceRef, Shuttle, SignalKind, WhenBlocked, Wire,
    math::{Quat, Vec3},
};
use traceur_authoring::scenario::Playthrough;
use traceur_authoring::{project::Project, stage, wiring};

pub fn marker(scene: &mut Scene, name: &str, position: Vec3) -> Handle<Node> {
    PivotBuilder::new(stage::base(name, position, Quat::identity())).build(&mut scene.graph).to_base()
}

/// A navmesh as if drawn by hand: 16 m wide, and between two values of z.
pub fn draw_navmesh(scene: &mut Scene, [from, to]: [f32; 2]) {
    let corners = [[-8.0, from], [8.0, from], [-8.0, to], [8.0, to]].map(|[x, z]| Vec3::new(x, 0.0, z));
    let navmesh = Navmesh::new([[0, 2, 1], [1, 2, 3]].map(TriangleDefinition).into(), corners.into());
    NavigationalMeshBuilder::new(BaseBuilder::new().with_name("drawn")).with_navmesh(navmesh).build(&mut scene.graph);
}

/// A scene in which pieces are being placed.
pub struct Site<'a>(pub &'a mut Scene);

impl Site<'_> {
    pub fn put(&mut self, prefab: &str, name: &str, position: [f32; 3]) -> &mut Self {
        let prefab = Project::reopen(&project_root()).unwrap().prefab(prefab).unwrap();
        let node = traceur::spawn(&prefab, self.0, position.into(), 0.0);
        self.0.graph[node].set_name(name);
        self
    }

    pub fn scale(&mut self, name: &str, scale: [f32; 3]) -> &mut Self {
        let node = self.node(name);
        self.0.graph[node].set_scale(Vec3::from(scale));
        self.0.graph.update_hierarchical_data();
        stage::fit_colliders(&mut self.0.graph);
        self
    }

    pub fn set<T: ScriptTrait>(&mut self, name: &str, change: impl FnOnce(&mut T)) -> &mut Self {
        let node = self.node(name);
        change(self.0.graph[node].try_get_script_mut().unwrap());
        self
    }

    pub fn add(&mut self, name: &str, script: impl ScriptTrait) -> &mut Self {
        let node = self.node(name);
        self.0.graph[node].add_script(script);
        self
    }

    /// `output` is as the Inspector has it.
    pub fn wire(&mut self, from: &str, output: &str, to: &str, signal: SignalKind) -> &mut Self {
        let (from, to) = (self.node(from), self.node(to));
        let socket = wiring::outputs(&self.0.graph[from]).into_iter().find(|own| own.title == output).unwrap().socket;
        wiring::rewire(&mut self.0.graph[from], socket, |wires| wires.push(Wire::new(to, signal)));
        self
    }

    pub fn node(&self, name: &str) -> Handle<Node> {
        self.0.graph.find_by_name_from_root(name).expect(name).0
    }
}

/// A closed corridor, 3 m wide, from z = -2 to its length. No move gets out of it.
pub fn corridor(length: f32) -> Level {
    Level::empty()
        .player("mantle", true)
        .slab("floor", [-1.5, -1.0, -2.0], [1.5, 0.0, length])
        .slab("left", [1.5, -1.0, -2.0], [2.0, 12.0, length])
        .slab("right", [-2.0, -1.0, -2.0], [-1.5, 12.0, length])
        .slab("back", [-2.0, -1.0, -2.5], [2.0, 12.0, -2.0])
        .slab("end", [-2.0, -1.0, length], [2.0, 12.0, length + 0.5])
}

/// A corridor in which a trigger shuts a door and starts two waves, whose death opens it. A lift then leads to a
/// checkpoint, a pit and a Finish.
pub fn gauntlet() -> Level {
    corridor(40.0).slab("terrace", [-1.5, 0.0, 19.55], [1.5, 4.2, 27.0]).slab(
        "far side",
        [-1.5, 0.0, 29.0],
        [1.5, 4.2, 40.0],
    )
}

pub fn furnish_gauntlet(site: &mut Site) {
    site.put("trigger", "trigger", [0.0, 0.0, 3.0])
        .put("spawner", "spawner", [0.0, 0.0, 10.0])
        .put("door", "door", [0.0, 0.0, 14.0])
        .set("door", |door: &mut Shuttle| *door.starts_open = true)
        .wire("trigger", "On Enter", "door", SignalKind::Switch)
        .wire("trigger", "On Enter", "spawner", SignalKind::Switch)
        .wire("spawner", "On All Dead", "door", SignalKind::Switch)
        .put("lift", "lift", [0.0, 0.0, 18.0])
        .put("checkpoint", "checkpoint", [0.0, 4.2, 22.0])
        .put("hazard", "pit", [0.0, 0.0, 28.0])
        .put("finish", "finish", [0.0, 4.2, 36.0]);
}

/// A platform that swings 2 m up and back in 6 s, and stops for nobody.
pub fn swinging() -> Shuttle {
    let mut shuttle = Shuttle::default();
    (*shuttle.moves, *shuttle.when_blocked) = (Moving::Swinging, WhenBlocked::SqueezeOut);
    (*shuttle.travel, *shuttle.seconds) = (Vec3::y() * 2.0, 3.0);
    shuttle
}

/// How the piece of a name stands.
pub fn piece<'a, P: LevelPiece>(simulation: &'a Playthrough, name: &str) -> PieceRef<'a, P> {
    Director::simulation(simulation.graph()).unwrap().piece(crate::node(simulation, name)).unwrap()
}
