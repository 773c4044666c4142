//! Shows all of a scene's characters after a tick's steps.

use super::{CharacterView, detail::PoseDetail, poses::PoseQueue, writing::Showing};
use crate::{
    engine::{
        nodes::{for_each_with_node, world_node},
        physics::StandInPhysics,
        scripts::Player,
        skinning::RigidModels,
    },
    sim::{actor::Events, character::Event, collision::Solids, moves::KNOCK_DOWN, step::Simulation},
};
use fyrox::{
    core::pool::Handle,
    scene::{Scene, graph::Graph, node::Node},
};
use std::sync::Arc;

/// So many may be awake at once.
const MOST_RAGDOLLS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct CharacterViews {
    /// In the order of the simulation's actors.
    pub all: Vec<CharacterView>,
    /// Those who are drawn between ticks.
    pub close: Vec<Handle<Node>>,
    pub detail: PoseDetail,
    pub poses: PoseQueue,
    stand_in: StandInPhysics,
    pub(super) rigid_models: RigidModels,
    /// How far the frame that is being drawn is from the tick before the last to the last.
    pub drawn_share: Option<f32>,
}

impl CharacterViews {
    pub fn get_mut(&mut self, node: Handle<Node>) -> Option<&mut CharacterView> {
        self.all.iter_mut().find(|view| view.node == node)
    }

    /// Each hears what has happened to its character.
    pub fn hear(&mut self, events: &Events, solids: Solids, graph: &mut Graph) {
        for &(node, carried) in &events.carried {
            self.get_mut(node).into_iter().for_each(|view| view.carry(carried, graph));
        }
        let mut fallen = Vec::new();
        for told in &events.characters {
            match told.event {
                Event::Struck(_) | Event::Damaged(_) | Event::Teleported => {
                    self.get_mut(told.character).into_iter().for_each(|view| view.hear(&told.event));
                }
                Event::Died | Event::ActionStarted(KNOCK_DOWN, _) => fallen.push(told.character),
                _ => {}
            }
        }
        if !fallen.is_empty() {
            self.keep_to_budget(&fallen, solids);
        }
    }

    /// Freezes the oldest ragdolls, as far as those who have just fallen make too many.
    fn keep_to_budget(&self, fallen: &[Handle<Node>], solids: Solids) {
        let age = |view: &CharacterView| {
            view.state.pose.get().poser.ragdoll_age().or(fallen.contains(&view.node).then_some(0.0))
        };
        let mut awake =
            Vec::from_iter(self.all.iter().filter_map(|view| Some((age(view)?, view, view.config.rig.as_ref()?))));
        // A player's is the last to go.
        awake.sort_by(|a, b| b.1.config.is_player().cmp(&a.1.config.is_player()).then(a.0.total_cmp(&b.0)));
        for (_, view, rig) in awake.into_iter().skip(MOST_RAGDOLLS) {
            view.state.pose.get().poser.freeze(rig, solids.blocking(view.config.blocked));
        }
    }

    /// Poses and places them, `dt` seconds after the last time.
    pub fn show(&mut self, simulation: &Arc<Simulation>, scene: &mut Scene, cameras: &[Handle<Node>], dt: f32) {
        let (graph, actors) = (&mut scene.graph, &simulation.population.actors);
        for (view, actor) in self.all.iter_mut().zip(actors).filter(|(_, actor)| actor.config.is_player()) {
            if let Some((camera, player)) = view.camera.as_mut().zip(graph[view.node].try_get_script()) {
                camera.read(graph, player, actor.loadout.active);
            }
            graph[view.node].try_get_scripts_mut::<Player>().for_each(|player| player.view.turned = [0.0; 2]);
        }
        self.detail.update(graph, cameras, actors.iter().map(|actor| actor.pawn.body.position));
        let showing = Showing { simulation, detail: &self.detail, world: world_node(graph), dt };
        for_each_with_node(
            graph,
            &mut self.all,
            |view| view.node,
            |index, view, node| view.show_own_node(index, node, &showing),
        );
        self.poses.begin(self.all.iter().filter(|view| view.is_posed).map(|view| &view.state.pose));
        // The physics then gets each move as a velocity. Taking it from the node would cost as much as the character's step.
        self.stand_in.without_physics(graph, |graph| {
            for view in &mut self.all {
                view.finish_glide(graph).inspect(|&node| graph.update_hierarchical_data_for_descendants(node));
            }
        });
        self.close.clear();
        self.close.extend(self.all.iter().filter(|view| view.is_close).map(|view| view.node));
        for (view, actor) in self.all.iter_mut().zip(actors).filter(|(view, _)| view.needs_scene) {
            view.show_in_scene(actor, simulation, graph, dt);
        }
    }
}
