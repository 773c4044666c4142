//! Draws the navmesh, its links and what enemies will do with them.

use crate::open_scene::OpenScene;
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{debug::Line, node::Node},
};
use traceur::{
    AtRest, Enemy, LinkKinds, Player,
    internal::{
        Baked, Blueprint, Navigator, Sketch, Solids, Step, find_navmesh,
        math::{UP, Vec3, yaw_of},
        palette, path_length, rehearse, sketch_path, sketch_sight,
    },
};

const INNER_EDGE: Color = Color::opaque(130, 180, 230);
/// Arcs are drawn over everything, so only those this near the camera are.
const LINKS_SHOWN_WITHIN: f32 = 40.0;

/// The scene's navmesh as the game would load it.
pub struct NavigationView {
    pub navigator: Navigator,
    /// Each link's rehearsed path, or none if it cannot be crossed. They are filled in a few at a time.
    arcs: Vec<Option<Vec<Vec3>>>,
    traveller: Blueprint,
}

impl NavigationView {
    pub fn read(solids: Solids, traveller: Blueprint) -> Option<Result<Self, String>> {
        let baked = Baked::read(solids, find_navmesh(solids.graph)?, &traveller.motor, traveller.vault());
        Some(Navigator::new(solids, baked, &traveller.motor).map(|navigator| Self {
            navigator,
            arcs: Vec::new(),
            traveller,
        }))
    }

    pub fn is_rehearsing(&self) -> bool {
        self.arcs.len() < self.navigator.links.len()
    }

    /// How many of the links that have been rehearsed cannot be crossed.
    pub fn blocked_links(&self) -> usize {
        self.arcs.iter().filter(|arc| arc.is_none()).count()
    }

    pub fn rehearse_some(&mut self, solids: Solids) {
        let next = self.navigator.links.iter().skip(self.arcs.len()).take(60);
        self.arcs.extend(next.map(|&link| rehearse(solids, &self.traveller.motor, self.traveller.vault(), link)));
    }

    /// The engine's lines are used, so that a floor hides the navmesh under it.
    pub fn draw_surface(&self, open: &mut OpenScene) {
        for ([from, to], is_border) in self.navigator.surface.edges() {
            let (color, lifts) =
                if is_border { (palette::NAVMESH, &[0.04, 0.055, 0.07][..]) } else { (INNER_EDGE, &[0.04][..]) };
            for lift in lifts.iter().map(|lift| UP * *lift) {
                open.scene.drawing_context.add_line(Line { begin: from + lift, end: to + lift, color });
            }
        }
    }

    pub fn sketch_links(&self, sketch: &mut Sketch, eye: Vec3) {
        let links = self.navigator.links.iter().zip(&self.arcs);
        for (link, arc) in links.filter(|(link, _)| (link.start - eye).norm() < LINKS_SHOWN_WITHIN) {
            let color = if arc.is_some() { palette::LINKS[link.kind as usize] } else { palette::REFUSED };
            let points = arc.iter().flat_map(|arc| arc.iter().step_by(2).chain(arc.last())).copied();
            sketch.path(&if arc.is_some() { points.collect() } else { vec![link.start, link.end] }, color, 1.5);
            sketch.dot(link.start, color, 2.0);
        }
    }

    /// Draws an enemy's way to the player, and says what it is or why there is none.
    pub fn explain_path(
        &mut self,
        open: &OpenScene,
        enemy: Handle<Node>,
        settings: &Enemy,
        sketch: &mut Sketch,
    ) -> Result<String, String> {
        let graph = open.graph();
        let (_, player) = graph
            .find(open.root(), &mut |node| node.has_script::<Player>())
            .ok_or("There is no player to find a path to.")?;
        let (name, from, to) = (graph[enemy].name(), graph[enemy].global_position(), player.global_position());
        let navigator = &mut self.navigator;
        let route = navigator.route(from, to, &settings.links);
        sketch_path(sketch, from, route.points(navigator), to);
        let (length, end) =
            (path_length(from, route.points(navigator)), route.points(navigator).last().unwrap_or(from));
        let kinds = |navigator: &Navigator, steps: Vec<Step>| -> Vec<String> {
            steps
                .into_iter()
                .filter_map(|step| {
                    if let Step::Cross(link) = step {
                        Some(navigator.links[link].kind.as_ref().to_lowercase())
                    } else {
                        None
                    }
                })
                .collect()
        };
        if route.complete {
            let links = kinds(navigator, route.steps.into());
            let by = if links.is_empty() { "on foot".to_owned() } else { format!("by {}", links.join(", ")) };
            let unwilling = if *settings.follow_player { "" } else { " It will not go, since Follow Player is off." };
            return Ok(format!("{name} reaches {} in {length:.1} m, {by}.{unwilling}", player.name()));
        }
        let unlimited = navigator.route(from, to, &LinkKinds::default());
        let cause = if unlimited.complete {
            format!(
                "the way is by {}, which its Links do not all allow",
                kinds(navigator, unlimited.steps.into()).join(", ")
            )
        } else if navigator.surface.under(to).is_none() {
            "the player is off the navmesh".to_owned()
        } else {
            "no link joins their parts of the navmesh".to_owned()
        };
        Err(format!("{name} cannot reach {}: {cause}. It gets to within {:.1} m.", player.name(), (to - end).norm()))
    }
}

/// Draws each enemy's sight and its patrol, which follows the navmesh where there is one.
pub fn sketch_enemies(open: &OpenScene, mut view: Option<&mut NavigationView>, sketch: &mut Sketch) {
    let graph = open.graph();
    for (_, node) in graph.traverse_iter(open.root()) {
        let Some(enemy) = node.try_get_script::<Enemy>() else { continue };
        sketch_sight(sketch, enemy, node.global_position(), yaw_of(node.look_vector()));
        let stops = enemy
            .patrol_points
            .iter()
            .filter(|_| *enemy.at_rest == AtRest::Patrol)
            .filter_map(|&point| graph.try_get_node(point).ok());
        let stops: Vec<_> = stops.map(|point| point.global_position()).collect();
        for (index, &from) in stops.iter().enumerate() {
            let to = stops[(index + 1) % stops.len()];
            let leg = view.as_mut().map_or(vec![to], |view| {
                view.navigator.route(from, to, &enemy.links).points(&view.navigator).collect()
            });
            sketch.path(&[vec![from], leg].concat(), palette::AUTHORED, 2.0);
            sketch.dot(from, palette::AUTHORED, 4.0);
            sketch.labels.push((from, format!("{} {}", node.name(), index + 1), palette::AUTHORED));
        }
    }
}
