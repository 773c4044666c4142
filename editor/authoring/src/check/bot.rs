//! Plays a level with the real player, who is given an enemy's mind. Whatever is spawned dies at once.

use super::report::CheckError;
use crate::scenario::{Looks, Playthrough, Scenario};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{collider::Collider, graph::Graph, navmesh::NavigationalMesh, node::Node},
    script::ScriptTrait,
};
use traceur::{
    Character, Enemy, Event, Hazard, Motor, Order, Player, Press, Questions, Shuttle, Status,
    internal::{path_length, pieces_of, stages_of, triangles},
    math::{UP, Vec3},
};

/// The navmesh has followed a door within this many seconds.
pub(super) const NAVMESH_LAG: f64 = 0.5;
/// It waits no longer than this for doors and waves, in seconds, since they may never end.
const LONGEST_WAIT: f64 = 240.0;

pub(super) struct Bot<'a> {
    pub simulation: Playthrough,
    pub player: Handle<Node>,
    pub pieces: Vec<Handle<Node>>,
    motor: Motor,
    /// It is shown each tick, and cancels by returning false.
    watch: &'a dyn Fn(&Graph) -> bool,
}

/// Somewhere to go.
#[derive(Clone, Copy)]
pub(super) enum Place {
    /// Within some metres of a node.
    Near(Handle<Node>, f32),
    /// Into a piece's volume.
    Inside(Handle<Node>),
}

/// The end of a route that gets to a place, and its length.
#[derive(Clone, Copy)]
pub(super) struct Course {
    end: Vec3,
    pub length: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Arrived,
    Died,
    GaveUp,
}

impl<'a> Bot<'a> {
    /// The player is alone in the level, with a navmesh of its own.
    pub fn new(
        scenario: &Scenario,
        navmesh: Node,
        player: Handle<Node>,
        watch: &'a dyn Fn(&Graph) -> bool,
    ) -> Result<Self, CheckError> {
        let simulation = Playthrough::start_with(scenario.without_script(), Looks::Unseen, |scene| {
            for (handle, node) in scene.graph.pair_iter_mut() {
                if handle != player && node.has_script::<Character>() || node.cast::<NavigationalMesh>().is_some() {
                    node.set_enabled(false);
                }
                node.try_get_scripts_mut::<Hazard>().for_each(|own| *own.is_avoided = *own.kills);
            }
            let (graph, mut mind) = (&mut scene.graph, Enemy::default());
            graph.add_node(navmesh);
            *mind.follow_player = false;
            graph[player].try_get_scripts_mut::<Player>().for_each(|script| *script.first_person = false);
            let teamless = graph[player].try_get_scripts_mut::<Character>().filter(|own| own.team.trim().is_empty());
            teamless.for_each(|own| *own.team = "player".to_owned());
            graph[player].add_script(mind);
            graph.update_hierarchical_data();
        })?;
        let graph = simulation.graph();
        let pieces =
            graph.pair_iter().filter(|(_, node)| node.is_globally_enabled() && pieces_of(node).next().is_some());
        let (pieces, motor) =
            (pieces.map(|(node, _)| node).collect(), graph[player].try_get_script().cloned().unwrap_or_default());
        Ok(Self { simulation, player, pieces, motor, watch })
    }

    pub fn scripts<T: ScriptTrait>(&self) -> impl Iterator<Item = &T> {
        self.pieces.iter().filter_map(|&node| self.simulation.graph().try_get_node(node).ok()?.try_get_script())
    }

    pub fn status(&self) -> Status {
        let player =
            self.simulation.graph().try_get_node(self.player).ok().and_then(|node| node.try_get_script::<Character>());
        player.map(|own| *own.status()).unwrap_or_default()
    }

    /// The error is how near a route gets, in metres.
    pub fn course_to(&self, place: Place) -> Result<Course, f32> {
        let (graph, feet) = (self.simulation.graph(), self.status().position);
        let (Place::Near(node, _) | Place::Inside(node)) = place;
        let (questions, node) = Questions::of(graph).zip(graph.try_get_node(node).ok()).ok_or(f32::MAX)?;
        let mut nearest = f32::MAX;
        for point in [node.global_position()].into_iter().chain(points_of_volume(graph, node)) {
            let points = questions.path_of(self.player, point).map(|path| path.points).unwrap_or_default();
            let end = points.last().copied().unwrap_or(feet);
            let heights = [0.0, 0.9 * *self.motor.jump_height];
            if heights.into_iter().any(|height| {
                self.is_at(place, end + UP * height) && (height == 0.0 || matches!(place, Place::Inside(_)))
            }) {
                return Ok(Course { end, length: path_length(feet, points) });
            }
            nearest = nearest.min((end - node.global_position()).norm());
        }
        Err(nearest)
    }

    /// Follows a course, and stops as soon as it is at the place.
    pub fn go(&mut self, place: Place, course: Course) -> Result<Ending, CheckError> {
        let waits: f32 = self.scripts::<Shuttle>().map(|own| 4.0 * (*own.seconds + *own.wait)).sum();
        let seconds = 10.0 + 3.0 * course.length / self.motor.run_speed.max(0.5) + waits.min(600.0);
        let (mut end, mut ending) = (self.simulation.time + f64::from(seconds), Ending::GaveUp);
        self.ask(|player| player.order(Order::GoTo(course.end)));
        while ending == Ending::GaveUp && self.simulation.time < end {
            self.tick()?;
            let mut own = self.simulation.events.iter().filter(|heard| heard.character == self.player);
            if own.any(|heard| matches!(heard.event, Event::Arrived | Event::CannotArrive)) {
                // A volume may hang above the ground.
                self.ask(|player| player.press(Press::Move("jump")));
                end = end.min(self.simulation.time + 1.5);
            }
            ending = match self.status() {
                status if status.health == 0 => Ending::Died,
                status if self.is_at(place, status.position) => Ending::Arrived,
                _ => Ending::GaveUp,
            };
        }
        self.ask(|player| player.order(Order::Stop));
        // A piece acts a tick after it has been entered.
        self.wait(0.05)?;
        Ok(ending)
    }

    pub fn wait(&mut self, seconds: f64) -> Result<(), CheckError> {
        let end = self.simulation.time + seconds;
        while self.simulation.time < end {
            self.tick()?;
        }
        Ok(())
    }

    /// Each piece's stage, and whether that is changing.
    pub fn standings(&self) -> impl Iterator<Item = (u32, bool)> {
        let nodes = self.pieces.iter().filter_map(|&node| self.simulation.graph().try_get_node(node).ok());
        nodes.flat_map(|node| stages_of(self.simulation.graph(), node))
    }

    pub fn is_at_rest(&self) -> bool {
        self.standings().all(|(_, is_changing)| !is_changing)
    }

    /// Waits until the waves are dead, the doors have stopped and the navmesh knows it.
    pub fn settle(&mut self) -> Result<(), CheckError> {
        let (end, mut calm_since) = (self.simulation.time + LONGEST_WAIT, self.simulation.time);
        while self.simulation.time < end.min(calm_since + NAVMESH_LAG) {
            self.tick()?;
            calm_since = if self.is_at_rest() { calm_since } else { self.simulation.time };
        }
        Ok(())
    }

    fn is_at(&self, place: Place, feet: Vec3) -> bool {
        let graph = self.simulation.graph();
        match place {
            Place::Near(node, radius) => {
                graph.try_get_node(node).is_ok_and(|node| (node.global_position() - feet).norm() <= radius)
            }
            Place::Inside(node) => Questions::of(graph).is_some_and(|questions| {
                let sensors = questions.solids().sensors_at(self.motor.capsule(feet).shrunk(0.05));
                sensors
                    .into_iter()
                    .any(|sensor| sensor == node || graph.try_get_node(sensor).is_ok_and(|own| own.parent() == node))
            }),
        }
    }

    fn ask(&mut self, request: impl FnOnce(&mut Character)) {
        self.simulation.script(self.player).map(request);
    }

    fn tick(&mut self) -> Result<(), CheckError> {
        for member in self.simulation.spawned() {
            self.simulation.script::<Character>(member).into_iter().for_each(|own| own.set_health(0));
        }
        self.simulation.tick();
        (self.watch)(self.simulation.graph()).then_some(()).ok_or(CheckError::Cancelled)
    }
}

/// Points spread through the bounds of a piece's sensors, since its origin may be in a wall or in the air.
fn points_of_volume(graph: &Graph, piece: &Node) -> Vec<Vec3> {
    let parts = [piece.handle()].into_iter().chain(piece.children().iter().copied());
    let sensors = parts.filter_map(|part| graph.try_get_of_type::<Collider>(part).ok().filter(|own| own.is_sensor()));
    let corners = sensors.flat_map(|sensor| triangles(graph, sensor)).flatten().map(|corner| [corner; 2]);
    let Some([low, high]) = corners.reduce(|[low, high], [point, _]| [low.inf(&point), high.sup(&point)]) else {
        return Vec::new();
    };
    let shares = [0.5, 0.1, 0.9];
    let shares =
        [0.1, 0.9].into_iter().flat_map(|y| shares.into_iter().flat_map(move |x| shares.map(|z| Vec3::new(x, y, z))));
    shares.map(|share| low + (high - low).component_mul(&share)).collect()
}
