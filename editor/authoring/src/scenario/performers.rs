//! A scenario's characters, and the names that it gives to them and to other things.

use super::{Scenario, ScenarioError, equipment::check_moves, format::Button};
use crate::wiring::heeds_signals;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::collections::BTreeMap;
use std::collections::HashSet;
use traceur::Questions;
use traceur::math::{frame_of, place};
use traceur::{
    Character, Player, Spawner, WeaponSway,
    internal::{CharacterConfig, ClipCache, Joint, PlayRecording, SkinnedModel, pieces_of},
    math::Vec3,
};

/// A character of a running scenario.
pub struct Performer {
    pub node: Handle<Node>,
    pub name: String,
    pub joints: Option<[(&'static str, Joint); 10]>,
    /// Its weapon holders, each with its rest position.
    pub holders: Vec<(Handle<Node>, Vec3)>,
    /// The names of its moves.
    pub moves: Vec<&'static str>,
}

impl Performer {
    /// The player comes first.
    pub(super) fn all_of(graph: &Graph, clips: &mut ClipCache) -> Vec<Self> {
        let characters = graph.pair_iter().filter(|(_, node)| node.has_script::<Character>());
        let mut performers: Vec<_> = characters.map(|(node, _)| Self::of(graph, node, clips)).collect();
        performers.sort_by_key(|performer| performer.name != "player");
        performers
    }

    /// Where its joints are in the world. Those of bones that are nodes are read from the nodes.
    pub fn joint_positions(&self, graph: &Graph) -> Option<BTreeMap<&'static str, Vec3>> {
        let (joints, (_, posed)) = (self.joints?, Questions::of(graph)?.skeleton(self.node)?);
        let frame = |joint: Joint| match graph.try_get_node(joint.node) {
            Ok(node) => frame_of(&node.global_transform()),
            Err(_) => *posed.frame(joint.bone),
        };
        Some(joints.into_iter().map(|(name, joint)| (name, place(&frame(joint), joint.offset))).collect())
    }

    /// Adds a character, unless it is there. After going back, its id may be another's, or its bones other nodes.
    pub(super) fn enlist(all: &mut Vec<Self>, graph: &Graph, node: Handle<Node>, clips: &mut ClipCache) {
        let is_there = |joint: &Joint| graph.is_valid_handle(joint.node) || SkinnedModel::of(&graph[node]).is_some();
        let has_its_bones = |own: &Self| {
            own.name == name_of(&graph[node]) && own.joints.iter().flatten().take(1).all(|(_, joint)| is_there(joint))
        };
        match all.iter_mut().find(|own| own.node == node) {
            Some(own) if has_its_bones(own) => {}
            Some(own) => *own = Self::of(graph, node, clips),
            None => all.push(Self::of(graph, node, clips)),
        }
    }

    pub(super) fn of(graph: &Graph, node: Handle<Node>, clips: &mut ClipCache) -> Self {
        let holders = graph.traverse_iter(node).filter(|(_, part)| part.has_script::<WeaponSway>());
        let config = CharacterConfig::read(graph, node, clips);
        Self {
            node,
            name: name_of(&graph[node]).to_owned(),
            holders: holders.map(|(holder, part)| (holder, **part.local_transform().position())).collect(),
            moves: config.iter().flat_map(CharacterConfig::move_names).collect(),
            joints: config.and_then(|config| Some(config.rig?.joints())),
        }
    }
}

fn name_of(node: &Node) -> &str {
    if node.has_script::<Player>() { "player" } else { node.name() }
}

/// Whether a name is a piece's, or is one that a Spawner gives.
fn is_of_a_piece(graph: &Graph, name: &str) -> bool {
    let stem = name.rsplit_once(" #").filter(|(_, number)| number.parse::<u32>().is_ok()).map(|(stem, _)| stem);
    graph.linear_iter().any(|node| {
        node.name() == name && pieces_of(node).next().is_some()
            || Some(node.name()) == stem && node.has_script::<Spawner>()
    })
}

/// The first node of a name that takes signals.
pub(super) fn find_receiver(graph: &Graph, name: &str) -> Option<Handle<Node>> {
    graph.pair_iter().find(|(_, node)| node.name() == name && heeds_signals(node)).map(|(handle, _)| handle)
}

/// Names are checked before the first tick, so that a mistake never leaves half a trace.
pub(super) fn check_names(
    scenario: &Scenario,
    graph: &Graph,
    performers: &[Performer],
    recording: Option<&PlayRecording>,
) -> Result<(), ScenarioError> {
    check_moves(scenario)?;
    let mut actors: HashSet<&str> = performers.iter().map(|performer| performer.name.as_str()).collect();
    actors.extend(recording.iter().flat_map(|own| &own.members).map(|member| member.name.as_str()));
    let player = performers.iter().find(|performer| performer.name == "player");
    let is_scenery = |node: &&Node| {
        !node.name().is_empty() && graph.find_up(node.handle(), &mut |node| node.has_script::<Character>()).is_none()
    };
    let mut present: Vec<&str> =
        graph.linear_iter().filter(|node| node.parent().is_some()).filter(is_scenery).map(|node| node.name()).collect();
    let mut inputs: Vec<_> = scenario.inputs.iter().enumerate().collect();
    inputs.sort_by(|a, b| a.1.t.total_cmp(&b.1.t));
    for (index, input) in inputs {
        let fail = |field: &str, cause: String| Err(scenario.error(&format!("inputs[{index}]{field}"), cause));
        if input.needs_player() && player.is_none() {
            return fail("", "it needs a player, and there is none".to_owned());
        }
        if let Some((Button::Move(name), player)) = input.press.as_ref().zip(player)
            && !player.moves.contains(&name.as_str())
        {
            return fail(".press", format!("the player has no move {name:?}; it has {}", player.moves.join(", ")));
        }
        if let Some((action, actor)) = input.actor().filter(|(_, actor)| !actors.contains(actor)) {
            return fail(&format!(".{action}.actor"), format!("no actor is named {actor:?}"));
        }
        if let Some(enemy) = input.spawn.as_ref().filter(|enemy| enemy.name == "player" || !actors.insert(&enemy.name))
        {
            return fail(".spawn.name", format!("{:?} is taken; each actor needs a name of its own", enemy.name));
        }
        if let Some(signal) = input.signal.as_ref().filter(|signal| find_receiver(graph, &signal.to).is_none()) {
            return fail(".signal.to", format!("nothing that takes signals is named {:?}", signal.to));
        }
        present.extend(input.add.as_ref().map(|block| block.name.as_str()));
        if let Some(name) = &input.remove {
            match present.iter().position(|present| present == name) {
                Some(position) => drop(present.swap_remove(position)),
                None => return fail(".remove", format!("the level has no box named {name:?} at {} s", input.t)),
            }
        }
    }
    for (index, expectation) in scenario.expect.iter().enumerate() {
        let is_known =
            |name: &str| actors.contains(name) || is_of_a_piece(graph, name) || find_receiver(graph, name).is_some();
        if let Some((field, name)) = expectation.names().find(|(_, name)| !is_known(name)) {
            return Err(scenario.error(&format!("expect[{index}].{field}"), format!("no actor is named {name:?}")));
        }
    }
    Ok(())
}
