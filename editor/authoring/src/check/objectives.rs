//! What a player can do to change a level, and the search through the states that this leads to.

use super::{
    bot::{Bot, Ending, NAVMESH_LAG, Place},
    report::CheckError,
};
use crate::wiring;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::collections::HashSet;
use traceur::{Checkpoint, Pickup, Signal, Snapshot, Spawner, Trigger, internal::has_piece};

/// With many triggers that do not depend on each other, there is no end of orders to take them in.
pub(super) const MOST_OBJECTIVES: usize = 150;

/// Goes depth first, and to the nearest piece first, as a player who is getting on does.
pub(super) struct Search {
    /// Each with the piece to go to from it, or none if it has only to be looked at.
    pending: Vec<(Snapshot, Option<Handle<Node>>)>,
    /// The pieces' states, with where the player was and whether they had come to rest.
    seen: HashSet<(Vec<u32>, Handle<Node>, bool)>,
    pub objectives: usize,
}

impl Search {
    pub fn new(bot: &mut Bot) -> Result<Self, CheckError> {
        let mut search = Self { pending: Vec::new(), seen: HashSet::new(), objectives: 0 };
        search.note_states(bot, Handle::NONE)?;
        Ok(search)
    }

    /// Whether it has stopped with objectives left.
    pub fn is_cut_short(&self) -> bool {
        !self.pending.is_empty() && self.objectives >= MOST_OBJECTIVES
    }

    /// A state that has not been looked at yet. The level is in it.
    pub fn next(&mut self, bot: &mut Bot) -> Result<Option<Snapshot>, CheckError> {
        while self.objectives < MOST_OBJECTIVES
            && let Some((state, objective)) = self.pending.pop()
        {
            restore(bot, &state);
            let Some(piece) = objective else {
                self.pending.extend(objectives(bot).into_iter().rev().map(|piece| (state.clone(), Some(piece))));
                return Ok(Some(state));
            };
            self.objectives += 1;
            if pursue_objective(bot, &state, piece)? {
                self.note_states(bot, piece)?;
            }
        }
        Ok(None)
    }

    /// A door that shuts again by itself must be run for, so the state before all is at rest counts too.
    fn note_states(&mut self, bot: &mut Bot, piece: Handle<Node>) -> Result<(), CheckError> {
        bot.wait(NAVMESH_LAG)?;
        if !bot.is_at_rest() {
            self.note(bot, piece);
        }
        bot.settle()?;
        self.note(bot, piece);
        Ok(())
    }

    fn note(&mut self, bot: &Bot, piece: Handle<Node>) {
        let states = bot.standings().map(|(stage, _)| stage);
        if bot.status().health > 0 && self.seen.insert((states.collect(), piece, bot.is_at_rest())) {
            self.pending.extend(Snapshot::take(bot.simulation.graph()).map(|state| (state, None)));
        }
    }
}

/// A state that a script of the game's cannot take back is still nearer to it than any other.
pub(super) fn restore(bot: &mut Bot, state: &Snapshot) {
    let _ = state.restore(bot.simulation.graph_mut());
    bot.simulation.graph_mut().update_hierarchical_data();
    // Casts see the level as it was until the next tick.
    bot.simulation.tick();
}

/// Goes from a state to a place. One who is crushed on the way has only mistimed it, and tries again a little later.
pub(super) fn attempt(bot: &mut Bot, state: &Snapshot, place: Place) -> Result<Result<Ending, f32>, CheckError> {
    for delay in [0.0, 0.7, 1.4, 2.3] {
        restore(bot, state);
        bot.wait(delay)?;
        match bot.course_to(place) {
            Err(nearest) => return Ok(Err(nearest)),
            Ok(course) => match bot.go(place, course)? {
                Ending::Died => {}
                ending => return Ok(Ok(ending)),
            },
        }
    }
    Ok(Ok(Ending::Died))
}

/// Says whether the piece has been set off.
fn pursue_objective(bot: &mut Bot, state: &Snapshot, piece: Handle<Node>) -> Result<bool, CheckError> {
    if !is_for_others(bot, piece) {
        return Ok(attempt(bot, state, Place::Inside(piece))? == Ok(Ending::Arrived));
    }
    let outputs = wiring::outputs(&bot.simulation.graph()[piece]);
    for wire in outputs.iter().map(|output| &output.wires).find(|wires| !wires.is_empty()).into_iter().flatten() {
        bot.simulation.send(Signal::new(piece, *wire.target, *wire.signal));
    }
    Ok(true)
}

/// Nobody else is in the level, so a piece for another team is taken to be set off when that suits.
fn is_for_others(bot: &Bot, piece: Handle<Node>) -> bool {
    let node = &bot.simulation.graph()[piece];
    let team = node
        .try_get_script::<Trigger>()
        .map(|own| own.team.trim())
        .or(node.try_get_script::<Pickup>().map(|own| own.team.trim()));
    team.is_some_and(|team| !team.is_empty() && Some(team) != bot.status().team)
}

/// The pieces that can be set off from here to some effect on the way, from the nearest on.
fn objectives(bot: &Bot) -> Vec<Handle<Node>> {
    let graph = bot.simulation.graph();
    let is_ready = |node: &&Node| {
        has_piece::<Trigger>(graph, node, |own| own.is_armed())
            || has_piece::<Pickup>(graph, node, |own| own.is_there())
            || has_piece::<Checkpoint>(graph, node, |own| !own.state.is_last())
    };
    let ready =
        bot.pieces.iter().filter_map(|&node| graph.try_get_node(node).ok()).filter(is_ready).map(|node| node.handle());
    let length = |piece| {
        if is_for_others(bot, piece) { Ok(f32::MAX) } else { bot.course_to(Place::Inside(piece)).map(|own| own.length) }
    };
    let mut objectives: Vec<_> = ready
        .filter(|&piece| changes_the_way(graph, piece))
        .filter_map(|piece| Some((length(piece).ok()?, piece)))
        .collect();
    objectives.sort_by(|a, b| a.0.total_cmp(&b.0));
    objectives.into_iter().map(|(_, piece)| piece).collect()
}

/// Whether its wires lead, at any remove, to anything but the pieces that only pass signals on.
pub(crate) fn changes_the_way(graph: &Graph, piece: Handle<Node>) -> bool {
    let (mut seen, mut open) = (HashSet::from([piece]), vec![&graph[piece]]);
    while let Some(node) = open.pop() {
        for target in wiring::targets(node)
            .filter(|&target| seen.insert(target))
            .filter_map(|target| graph.try_get_node(target).ok())
        {
            if !(target.has_script::<Trigger>() || target.has_script::<Spawner>() || target.has_script::<Pickup>()) {
                return true;
            }
            open.push(target);
        }
    }
    false
}
