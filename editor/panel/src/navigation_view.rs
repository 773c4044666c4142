//! Draws the navmesh, its links and what enemies will do with them.

use crate::open_scene::OpenScene;
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{debug::Line, node::Node},
};
use std::sync::Arc;
use traceur::{
    AtRest, Enemy, LinkKinds, Player, Solids,
    internal::{AgentProfile, Link, Navmesh, Route, Sketch, palette, path_length, sketch_path, sketch_senses},
    math::{UP, Vec3, forward, yaw_of},
};

const INNER_EDGE: Color = Color::opaque(130, 180, 230);
/// Arcs are drawn over everything, so only those this near the camera are.
const LINKS_SHOWN_WITHIN: f32 = 40.0;

/// And only this much of the navmesh, which may be kilometres across.
const SURFACE_SHOWN_WITHIN: f32 = 150.0;

/// One of the scene's navmeshes as the game would have it.
pub struct NavigationView {
    pub navmesh: Arc<Navmesh>,
    /// Links near the camera, each with its rehearsed path, or none if it cannot be crossed.
    arcs: Vec<(Link, Option<Vec<Vec3>>)>,
    /// Those that are still to be rehearsed.
    waiting: Vec<Link>,
    eye: Vec3,
}

impl NavigationView {
    /// It keeps the arcs of the links that have not changed, so that they do not flicker during a drag.
    pub fn new(navmesh: Arc<Navmesh>, eye: Vec3, before: Option<Self>) -> Self {
        let is_near = |link: &&Link| (link.start - eye).norm() < LINKS_SHOWN_WITHIN;
        let mut waiting: Vec<_> = navmesh.links().filter(is_near).copied().collect();
        let mut arcs = before.map(|before| before.arcs).unwrap_or_default();
        arcs.retain(|(link, arc)| arc.is_some() && waiting.extract_if(.., |own| own == link).count() > 0);
        Self { navmesh, arcs, waiting, eye }
    }

    pub fn shows(&self, navmesh: &Arc<Navmesh>, eye: Vec3) -> bool {
        Arc::ptr_eq(&self.navmesh, navmesh) && (self.eye - eye).norm() < 3.0
    }

    pub fn is_rehearsing(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// How many of the links that have been rehearsed cannot be crossed.
    pub fn blocked_links(&self) -> usize {
        self.arcs.iter().filter(|(_, arc)| arc.is_none()).count()
    }

    pub fn rehearse_some(&mut self, solids: Solids, profile: &AgentProfile) {
        let (next, solids) =
            (self.waiting.drain(..self.waiting.len().min(60)), solids.blocking(self.navmesh.size().blocked()));
        self.arcs.extend(next.map(|link| (link, profile.arc(solids, &link))));
    }

    /// The engine's lines are used, so that a floor hides the navmesh under it.
    pub fn draw_surface(&self, open: &mut OpenScene) {
        for ([from, to], is_border) in self.navmesh.surface.edges_near(self.eye, SURFACE_SHOWN_WITHIN) {
            let (color, lifts) =
                if is_border { (palette::NAVMESH, &[0.04, 0.055, 0.07][..]) } else { (INNER_EDGE, &[0.04][..]) };
            for lift in lifts.iter().map(|lift| UP * *lift) {
                open.scene.drawing_context.add_line(Line { begin: from + lift, end: to + lift, color });
            }
        }
    }

    pub fn sketch_links(&self, sketch: &mut Sketch) {
        for (link, arc) in &self.arcs {
            let color = if arc.is_some() { palette::link(link.action) } else { palette::REFUSED };
            let points = arc.iter().flat_map(|arc| arc.iter().step_by(2).chain(arc.last())).copied();
            sketch.path(&if arc.is_some() { points.collect() } else { vec![link.start, link.end] }, color, 1.5);
            sketch.dot(link.start, color, 2.0);
        }
    }

    /// Draws where an enemy that keeps off could hide from the player to reload.
    pub fn sketch_cover(&self, open: &OpenScene, enemy: Handle<Node>, profile: &AgentProfile, sketch: &mut Sketch) {
        let node = &open.graph()[enemy];
        let tactics = node.try_get_script::<Enemy>().map(|own| &own.tactics).filter(|own| *own.keep_off > 0.0);
        let Some((tactics, player)) = tactics.zip(player_of(open)) else { return };
        let ends = [node.global_position(), player.global_position()];
        for (index, cover) in
            profile.cover(&self.navmesh, open.solids(), ends, *tactics.cover_radius).iter().enumerate()
        {
            sketch.ring(cover.place, 0.25, palette::PASS, 2.0);
            sketch.line(cover.place, cover.place + UP * if cover.is_low { 0.9 } else { 1.7 }, palette::PASS, 2.0);
            if index == 0 {
                sketch.labels.push((cover.place, "Nearest cover".to_owned(), palette::PASS));
            }
        }
    }

    /// Draws an enemy's way to the player, and says what it is or why there is none.
    pub fn explain_path(
        &self,
        open: &OpenScene,
        enemy: Handle<Node>,
        settings: &Enemy,
        sketch: &mut Sketch,
    ) -> Result<String, String> {
        let graph = open.graph();
        let player = player_of(open).ok_or("There is no player to find a path to.")?;
        let (name, from, to) = (graph[enemy].name(), graph[enemy].global_position(), player.global_position());
        let navmesh = &self.navmesh;
        let route = navmesh.route(from, to, &settings.links);
        sketch_path(sketch, from, route.points(), to);
        let (length, end) = (path_length(from, route.points()), route.points().last().unwrap_or(from));
        let kinds = |route: &Route| route.links().map(|link| link.action).collect::<Vec<_>>().join(", ");
        if route.complete {
            let by = if kinds(&route).is_empty() { "on foot".to_owned() } else { format!("by {}", kinds(&route)) };
            let unwilling = if *settings.follow_player { "" } else { " It will not go, since Follow Player is off." };
            return Ok(format!("{name} reaches {} in {length:.1} m, {by}.{unwilling}", player.name()));
        }
        let unlimited = navmesh.route(from, to, &LinkKinds::default());
        let cause = if unlimited.complete {
            format!("the way is by {}, which its Links do not all allow", kinds(&unlimited))
        } else if navmesh.surface.under(to).is_none() {
            "the player is off the navmesh".to_owned()
        } else {
            "no link joins their parts of the navmesh".to_owned()
        };
        Err(format!("{name} cannot reach {}: {cause}. It gets to within {:.1} m.", player.name(), (to - end).norm()))
    }
}

fn player_of<'a>(open: &'a OpenScene) -> Option<&'a Node> {
    open.graph().find(open.root(), &mut |node| node.has_script::<Player>()).map(|(_, player)| player)
}

/// Names the distances that matter to an enemy, each on its ring.
pub fn sketch_ranges(node: &Node, enemy: &Enemy, sketch: &mut Sketch) {
    let (feet, ahead) = (node.global_position(), forward(yaw_of(node.look_vector())));
    let keep_off = *enemy.tactics.keep_off;
    let ranges = [
        ("Sees", *enemy.sight_radius, palette::SIGHT),
        ("Hears running", *enemy.vigilance.hears_running, palette::SAMPLE),
        ("Keeps off", keep_off, palette::HIT),
        ("Closes to", if keep_off > 0.0 { *enemy.keep_distance } else { 0.0 }, palette::HIT),
    ];
    for (name, range, color) in ranges.into_iter().filter(|own| own.1 > 0.0 && *enemy.follow_player) {
        sketch.labels.push((feet + ahead * range, format!("{name} {range:.1} m"), color));
        if color == palette::HIT {
            sketch.ring(feet, range, color, 1.5);
        }
    }
}

/// Draws each enemy's senses and its patrol, which follows the navmesh where there is one.
pub fn sketch_enemies(open: &OpenScene, view: Option<&NavigationView>, sketch: &mut Sketch) {
    let graph = open.graph();
    for (_, node) in graph.traverse_iter(open.root()) {
        let Some(enemy) = node.try_get_script::<Enemy>() else { continue };
        sketch_senses(sketch, enemy, node.global_position(), yaw_of(node.look_vector()));
        let stops = enemy
            .patrol_points
            .iter()
            .filter(|_| *enemy.at_rest == AtRest::Patrol)
            .filter_map(|&point| graph.try_get_node(point).ok());
        let stops: Vec<_> = stops.map(|point| point.global_position()).collect();
        for (index, &from) in stops.iter().enumerate() {
            let to = stops[(index + 1) % stops.len()];
            let leg = view.map_or(vec![to], |view| view.navmesh.route(from, to, &enemy.links).points().collect());
            sketch.path(&[vec![from], leg].concat(), palette::AUTHORED, 2.0);
            sketch.dot(from, palette::AUTHORED, 4.0);
            sketch.labels.push((from, format!("{} {}", node.name(), index + 1), palette::AUTHORED));
        }
    }
}
