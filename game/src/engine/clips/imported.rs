//! Gives an imported character's clips their tracks. Its prefab holds only their names, lengths and signals.

use super::ClipLibrary;
use crate::{
    settings::prelude::*,
    sim::{Fault, clips::Animator},
};
use fyrox::{
    asset::Resource,
    core::pool::Handle,
    fxhash::FxHashMap,
    generic_animation::track::TrackBinding,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        animation::{Animation, AnimationPlayer},
        graph::Graph,
        node::Node,
    },
    script::{ScriptContext, ScriptTrait},
};

settings! {
    /// An import puts this on a character's Animation Player, so that the prefab stays small.
    pub struct ImportedClips("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7a3") {
        /// The file with the tracks of the clips.
        library: Option<Resource<ClipLibrary>> = None,
    }
}

impl ImportedClips {
    /// A copy of one of a player's animations with its tracks, if it has yet to get them.
    pub(crate) fn filled(
        graph: &Graph,
        player: Handle<Node>,
        animation: &Animation,
    ) -> Result<Option<Animation>, Fault> {
        let Some(own) = graph[player].try_get_script::<Self>().filter(|_| is_empty(animation)) else { return Ok(None) };
        let mut copy = animation.clone();
        own.fill([&mut copy].into_iter(), &bones_beside(graph, player)).ok_or(Fault::NoClipLibrary)?;
        Ok(Some(copy))
    }

    /// Fills the clips of the instances in a scene that is being edited, for the editor's own previews. They are not saved.
    pub fn fill_instances(graph: &mut Graph) {
        let is_inherited =
            |node: &Node| node.cast::<AnimationPlayer>().is_some_and(|own| !own.animations().is_modified());
        let players = graph.pair_iter().filter(|(_, node)| is_inherited(node));
        let players = players.filter_map(|(player, node)| Some((player, node.try_get_script::<Self>()?.clone())));
        for (player, own) in Vec::from_iter(players) {
            own.fill_player(graph, player);
        }
    }

    fn fill_player(&self, graph: &mut Graph, player: Handle<Node>) {
        let bones = bones_beside(graph, player);
        if let Some(player) = graph[player].cast_mut::<AnimationPlayer>() {
            self.fill(player.animations_mut().get_value_mut_silent().iter_mut().filter(|own| is_empty(own)), &bones);
        }
    }

    fn fill<'a>(
        &self,
        animations: impl Iterator<Item = &'a mut Animation>,
        bones: &FxHashMap<String, Handle<Node>>,
    ) -> Option<()> {
        let state = self.library.as_ref()?.state();
        let library = state.data_ref()?;
        for animation in animations {
            let Some(tracks) = library.clips.get(&animation.tracks_data().resource_uuid()) else { continue };
            let bindings =
                tracks.bones.iter().filter_map(|(id, bone)| Some((*id, TrackBinding::new(*bones.get(bone)?))));
            *animation.track_bindings_mut() = bindings.collect();
            animation.set_tracks_data(tracks.data.clone());
        }
        Some(())
    }
}

/// The engine's own state machine plays the tracks too.
impl ScriptTrait for ImportedClips {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        self.fill_player(&mut context.scene.graph, context.handle);
        Ok(())
    }
}

fn is_empty(animation: &Animation) -> bool {
    animation.track_bindings().is_empty()
}

/// The nodes of the model that a player belongs to, by name. Of two namesakes it is the one nearer the root.
fn bones_beside(graph: &Graph, player: Handle<Node>) -> FxHashMap<String, Handle<Node>> {
    let is_top = |node: &Node| graph.try_get_node(node.parent()).map_or(true, |parent| parent.has_script::<Animator>());
    let mut nodes = Vec::from_iter(graph.find_up(player, &mut |node| is_top(node)).map(|(top, _)| top));
    let mut bones = FxHashMap::default();
    for index in 0.. {
        let Some(&node) = nodes.get(index) else { break };
        bones.entry(graph[node].name_owned()).or_insert(node);
        nodes.extend(graph[node].children());
    }
    bones
}
