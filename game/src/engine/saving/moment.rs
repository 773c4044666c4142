//! A moment of a running scene, exactly as this build has it.

use super::{
    SavedMoment,
    format::{MOMENT_VERSION, ScriptState},
};
use crate::{
    engine::{
        game::{Clock, Game, Messages},
        physics::BodyState,
        reading::SceneIndex,
        scripts::Player,
        view::{ViewState, camera::CameraState},
    },
    sim::{
        actor::Actor,
        character::Character,
        collision::Push,
        step::{Details, Simulation},
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

#[derive(Clone, Debug)]
pub(crate) struct ExactMoment {
    pub simulation: Simulation,
    /// In the order of the simulation's actors.
    pub views: Vec<(ViewState, Option<CameraState>)>,
    pub clock: Clock,
    pub index: SceneIndex,
    pub messages: Messages,
    pub scripts: Vec<(Handle<Node>, ScriptState)>,
    pub bodies: Vec<BodyState>,
    pub pushes: Vec<Push>,
}

impl ExactMoment {
    /// Without a scene it leaves out what the engine's own save has.
    pub fn of(game: &Game, graph: Option<&Graph>) -> Self {
        let (mut scripts, mut bodies) = (Vec::new(), Vec::new());
        if let Some(graph) = graph {
            for (handle, node) in graph.pair_iter().filter(|(_, node)| node.script_count() > 0) {
                let character = node
                    .try_get_script::<Character>()
                    .map(|own| ScriptState::Character(own.intent, own.mailbox.0.clone()));
                let player = node.try_get_script::<Player>().map(|own| ScriptState::Player(own.view.0));
                scripts.extend([character, player].into_iter().flatten().map(|state| (handle, state)));
            }
            bodies.extend(game.bodies.loose(graph).filter_map(|body| BodyState::of(graph, body)));
        }
        Self {
            simulation: Simulation::clone(&game.simulation),
            views: game
                .views
                .all
                .iter()
                .map(|view| (view.state.clone(), view.camera.as_ref().map(|camera| camera.state)))
                .collect(),
            clock: game.clock,
            index: game.index.clone(),
            messages: game.messages.clone(),
            scripts,
            bodies,
            pushes: game.pushes.clone(),
        }
    }

    /// Unless `is_whole`, its navmeshes hold only what has changed since the start, and can only be restored in the same scene.
    pub fn save(&self, is_whole: bool) -> Result<SavedMoment, String> {
        let mut details = Details::default();
        details.put("clock", &self.clock)?;
        details.put("index", &self.index)?;
        details.put("messages", &self.messages)?;
        details.put("scripts", &self.scripts)?;
        details.put("bodies", &self.bodies)?;
        details.put("pushes", &self.pushes)?;
        details.put("navmeshes", &self.simulation.navmeshes.save(is_whole))?;
        let view = |(actor, (state, camera)): (&Actor, &(ViewState, Option<CameraState>))| {
            let mut details = Details::default();
            details.put("poser", &state.pose.get().poser)?;
            details.put("unposed_for", &state.unposed_for)?;
            details.put("age", &state.age)?;
            details.put("has_settled", &(state.has_settled && is_whole))?;
            details.put("camera", camera)?;
            Ok((actor.id(), details))
        };
        let views =
            self.simulation.population.actors.iter().zip(&self.views).map(view).collect::<Result<_, String>>()?;
        Ok(SavedMoment {
            version: MOMENT_VERSION,
            simulation: self.simulation.save()?,
            views,
            details,
            first_pieces: Vec::new(),
        })
    }
}
