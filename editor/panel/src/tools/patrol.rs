//! Lays an enemy's patrol on the ground.

use super::tool::{After, Mouse, Tool};
use crate::{
    open_scene::OpenScene,
    placing::unused_name,
    swap::{addition, edit, swap, swap_scripts, swap_transform},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, pivot::PivotBuilder},
};
use fyroxed_base::{
    command::{Command, CommandGroup},
    scene::commands::graph::DeleteSubGraphCommand,
};
use traceur::{
    AtRest, Enemy,
    internal::{Sketch, palette},
    math::{Quat, Vec3},
};
use traceur_authoring::stage;

/// How near a point the mouse takes hold of it, in pixels.
const GRIP: f32 = 14.0;

pub struct Patrol(pub Handle<Node>);

impl Patrol {
    fn point_under(&self, open: &OpenScene, mouse: Mouse) -> Option<Handle<Node>> {
        let miss = |(point, place): (Handle<Node>, Vec3)| {
            Some((point, (open.pixel(place)? - mouse.held_from.unwrap_or(mouse.at)).norm()))
        };
        let near = points(open.graph(), self.0).into_iter().filter_map(miss).filter(|(_, pixels)| *pixels < GRIP);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point)
    }

    fn add(&self, open: &mut OpenScene, place: Vec3) {
        let (root, graph) = (open.root(), &mut open.scene.graph);
        let name = unused_name(graph, &format!("{} patrol", graph[self.0].name()), Handle::NONE);
        let point = PivotBuilder::new(stage::base(&name, place, Quat::identity())).build(graph).to_base();
        graph.update_hierarchical_data_for_descendants(point);
        graph.link_nodes_keep_global_transform(point, root);
        let listing = self.change(open, |enemy| {
            enemy.patrol_points.push(point);
            *enemy.at_rest = AtRest::Patrol;
        });
        let commands = vec![addition(open, point), listing];
        open.sender.do_command(CommandGroup::from(commands).with_custom_name("Add Patrol Point"));
    }

    /// A node that is anything more than this enemy's point is only taken off its list.
    fn remove(&self, open: &OpenScene, point: Handle<Node>) {
        let (graph, node) = (open.graph(), &open.graph()[point]);
        let patrols = graph.linear_iter().filter_map(|node| node.try_get_script::<Enemy>());
        let is_spare = node.is_pivot()
            && node.children().is_empty()
            && node.script_count() == 0
            && node.resource().is_none()
            && !open.selected.contains(&point)
            && patrols.filter(|enemy| enemy.patrol_points.contains(&point)).count() == 1;
        let mut commands = vec![self.change(open, |enemy| enemy.patrol_points.retain(|own| *own != point))];
        commands.extend(is_spare.then(|| Command::new(DeleteSubGraphCommand::new(point))));
        open.sender.do_command(CommandGroup::from(commands).with_custom_name("Remove Patrol Point"));
    }

    fn change(&self, open: &OpenScene, change: impl FnMut(&mut Enemy)) -> Command {
        swap(open, self.0, swap_scripts, |copy| copy.try_get_scripts_mut().for_each(change))
    }
}

impl Tool for Patrol {
    fn hint(&self, _: &OpenScene) -> String {
        "Click the ground to add a point. Drag a point to move it, or click it to remove it.".to_owned()
    }

    fn release(&mut self, open: &mut OpenScene, mouse: Mouse) -> Result<After, String> {
        match self.point_under(open, mouse) {
            _ if !open.graph().is_valid_handle(self.0) => return Ok(After::PutDown),
            Some(point) if mouse.dragged_from().is_some() => {
                edit(open, point, swap_transform, |copy| {
                    copy.set_position(open.local_position(point, mouse.spot(open)))
                });
            }
            Some(point) => self.remove(open, point),
            None => self.add(open, mouse.spot(open)),
        }
        Ok(After::GoOn)
    }

    fn sketch(&self, open: &OpenScene, mouse: Mouse, sketch: &mut Sketch) {
        let (points, held, spot) = (points(open.graph(), self.0), self.point_under(open, mouse), mouse.spot(open));
        let index = points.iter().position(|(point, _)| Some(*point) == held);
        if let Some(index) = index.filter(|_| mouse.dragged_from().is_none()) {
            return sketch.dot(points[index].1, palette::VAULT_START, 7.0);
        }
        let around = index.map_or([points.len().wrapping_sub(1), 0], |index| {
            [points.len() - 1, 1].map(|step| (index + step) % points.len())
        });
        around
            .into_iter()
            .filter_map(|index| points.get(index))
            .for_each(|(_, place)| sketch.line(*place, spot, palette::VAULT_START, 1.5));
        sketch.dot(spot, palette::VAULT_START, 5.0);
    }
}

fn points(graph: &Graph, enemy: Handle<Node>) -> Vec<(Handle<Node>, Vec3)> {
    let script = graph.try_get_node(enemy).ok().and_then(|node| node.try_get_script::<Enemy>());
    let points = script.into_iter().flat_map(|script| script.patrol_points.iter());
    points.filter_map(|&point| Some((point, graph.try_get_node(point).ok()?.global_position()))).collect()
}

/// Draws an enemy's points, joined by straight lines.
pub fn sketch_patrol(graph: &Graph, enemy: Handle<Node>, sketch: &mut Sketch) {
    let places: Vec<_> = points(graph, enemy).into_iter().map(|(_, place)| place).collect();
    for (index, &place) in places.iter().enumerate() {
        sketch.line(place, places[(index + 1) % places.len()], palette::AUTHORED, 2.0);
        sketch.dot(place, palette::AUTHORED, 5.0);
        sketch.labels.push((place, (index + 1).to_string(), palette::AUTHORED));
    }
}
