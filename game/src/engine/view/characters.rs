//! Shows all of a scene's characters after a tick's steps.

use super::{
    CharacterView,
    detail::{Detail, PoseDetail, Shadows},
    posing::{PoseJob, pose_all},
};
use crate::{
    engine::{
        nodes::Updater,
        physics::place_bodies,
        scripts::Player,
        view::feedback::{show_gun, show_sword},
    },
    sim::{
        actor::{Actor, Events},
        character::Event,
        step::Simulation,
    },
};
use fyrox::{
    core::pool::Handle,
    scene::{Scene, graph::Graph, node::Node},
};

/// With more characters than this, the nodes of all but players take the short cuts that make a crowd affordable.
const SMALL_CROWD: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct CharacterViews {
    /// In the order of the simulation's actors.
    pub all: Vec<CharacterView>,
    /// Those who are posed in every tick.
    pub close: Vec<Handle<Node>>,
    detail: PoseDetail,
}

impl CharacterViews {
    pub fn get_mut(&mut self, node: Handle<Node>) -> Option<&mut CharacterView> {
        self.all.iter_mut().find(|view| view.node == node)
    }

    /// Each hears what has happened to its character.
    pub fn hear(&mut self, events: &Events, graph: &mut Graph) {
        for &(node, carried) in &events.carried {
            self.get_mut(node).into_iter().for_each(|view| view.carry(carried, graph));
        }
        for told in events.characters.iter().filter(|told| matches!(told.event, Event::Damaged(_) | Event::Teleported))
        {
            self.get_mut(told.character).into_iter().for_each(|view| view.hear(&told.event));
        }
    }

    /// Poses and places them, `dt` seconds after the last time. With no `full_detail`, everyone is always posed.
    pub fn show(
        &mut self,
        simulation: &Simulation,
        scene: &mut Scene,
        cameras: &[Handle<Node>],
        full_detail: Option<f32>,
        dt: f32,
    ) {
        let (graph, actors) = (&mut scene.graph, &simulation.population.actors);
        for (view, actor) in self.all.iter_mut().zip(actors).filter(|(_, actor)| actor.config.is_player()) {
            if let Some((camera, player)) = view.camera.as_mut().zip(graph[view.node].try_get_script()) {
                camera.read(graph, player, actor.loadout.active);
            }
            graph[view.node].try_get_scripts_mut::<Player>().for_each(|player| player.view.turned = [0.0; 2]);
        }
        self.detail.update(graph, cameras, actors.iter().map(|actor| actor.pawn.body.position));
        self.pose(simulation, graph, full_detail, dt);
        for (view, actor) in self.all.iter_mut().zip(actors).filter(|(_, actor)| actor.is_enabled()) {
            let Actor { moves, pawn, .. } = actor;
            if view.is_posed {
                let (rig, posed) = (view.config.rig.as_ref(), &view.state.poser.posed);
                if let Some((melee, rig)) = moves.get(pawn).zip(rig) {
                    show_sword(melee, rig, &mut view.nodes.sword_scale, graph);
                }
                if let Some(gun) = moves.get(pawn) {
                    show_gun(gun, rig.map(|rig| posed.tip(rig.arms[1])), graph);
                }
            }
            if let Some(camera) = &mut view.camera {
                camera.follow_locks(graph, &simulation.pieces.weapon_locks);
                camera.write(graph, pawn, moves.get(pawn), simulation.solids(), dt);
            }
            view.write_collider(actor, graph);
        }
    }

    fn pose(&mut self, simulation: &Simulation, graph: &mut Graph, full_detail: Option<f32>, dt: f32) {
        let actors = &simulation.population.actors;
        let is_crowd = actors.len() > SMALL_CROWD;
        let updater =
            |actor: &Actor| if is_crowd && !actor.config.is_player() { Updater::Caller } else { Updater::Engine };
        self.close.clear();
        for (index, (view, actor)) in self.all.iter_mut().zip(actors).enumerate() {
            view.is_posed = false;
            let was_settled = view.state.has_settled;
            if !actor.is_enabled() || !view.needs_posing(actor, simulation.solids()) {
                continue;
            }
            view.state.poser.unposed_for += dt;
            let (body, has_just_settled) = (&actor.pawn.body, view.state.has_settled && !was_settled);
            let reach = full_detail.filter(|_| !actor.config.is_player() && view.state.age > 0);
            let detail = reach.map_or(Detail::FULL, |reach| self.detail.at(body.position, reach));
            let shadows =
                reach.filter(|_| is_crowd).map_or(Shadows::All, |reach| self.detail.shadows_at(body.position, reach));
            view.nodes.cast(graph, view.node, shadows);
            self.close.extend((detail == Detail::FULL).then_some(view.node));
            view.is_posed =
                has_just_settled || detail.is_due(index, view.state.poser.unposed_for, simulation.time(), dt);
            // Moving a node makes the engine walk all its bones, which is most of what a crowd costs.
            let is_left =
                is_crowd && view.nodes.may_trail && (body.position - view.nodes.placed).norm() <= detail.slack;
            if !view.is_posed && !is_left {
                if let Some(rig) = &view.config.rig {
                    rig.skeleton.prefetch(graph);
                    rig.skeleton.prefetch_children(graph);
                }
                view.nodes.place(graph, view.node, body, updater(actor));
                updater(actor).finish(graph, view.node);
            }
        }
        let posed = self.all.iter_mut().zip(actors).filter(|(view, _)| view.is_posed);
        let mut jobs = Vec::from_iter(posed.map(|(view, actor)| PoseJob { view, actor, updater: updater(actor) }));
        pose_all(&mut jobs, graph, simulation, dt);
        let crowd = self.all.iter_mut().zip(actors).filter(|(_, actor)| is_crowd && actor.is_enabled());
        place_bodies(
            graph,
            crowd.filter_map(|(view, actor)| Some((view.node, view.nodes.body_due(&actor.pawn.body)?))),
        );
    }
}
