//! What a player can do to change a level, and the search through the states that this leads to.

use super::{
    pilot::{Ending, NAVMESH_LAG, Pilot, Place},
    report::CheckError,
};
use crate::wiring;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::collections::HashSet;
use traceur::{Checkpoint, Pickup, Signal, Snapshot, Spawner, Trigger};

/// With many triggers that do not depend on each other, there is no end of orders to take them in.
pub(super) const MOST_ERRANDS: usize = 150;

/// Goes depth first, and to the nearest piece first, as a player who is getting on does.
pub(super) struct Search {
    /// Each with the piece to go to from it, or none if it has only to be looked at.
    pending: Vec<(Snapshot, Option<Handle<Node>>)>,
    /// The pieces' states, with where the player was and whether they had come to rest.
    seen: HashSet<(Vec<u32>, Handle<Node>, bool)>,
    pub errands: usize,
}

impl Search {
    pub fn new(pilot: &mut Pilot) -> Result<Self, CheckError> {
        let mut search = Self { pending: Vec::new(), seen: HashSet::new(), errands: 0 };
        search.note_states(pilot, Handle::NONE)?;
        Ok(search)
    }

    /// Whether it has stopped with errands left.
    pub fn is_cut_short(&self) -> bool {
        !self.pending.is_empty() && self.errands >= MOST_ERRANDS
    }

    /// A state that has not been looked at yet. The level is in it.
    pub fn next(&mut self, pilot: &mut Pilot) -> Result<Option<Snapshot>, CheckError> {
        while self.errands < MOST_ERRANDS
            && let Some((state, errand)) = self.pending.pop()
        {
            restore(pilot, &state);
            let Some(piece) = errand else {
                self.pending.extend(errands(pilot).into_iter().rev().map(|piece| (state.clone(), Some(piece))));
                return Ok(Some(state));
            };
            self.errands += 1;
            if run_errand(pilot, &state, piece)? {
                self.note_states(pilot, piece)?;
            }
        }
        Ok(None)
    }

    /// A door that shuts again by itself must be run for, so the state before all is at rest counts too.
    fn note_states(&mut self, pilot: &mut Pilot, piece: Handle<Node>) -> Result<(), CheckError> {
        pilot.wait(NAVMESH_LAG)?;
        if !pilot.is_at_rest() {
            self.note(pilot, piece);
        }
        pilot.settle()?;
        self.note(pilot, piece);
        Ok(())
    }

    fn note(&mut self, pilot: &Pilot, piece: Handle<Node>) {
        let states = pilot.standings().map(|(stage, _)| stage);
        if pilot.status().health > 0 && self.seen.insert((states.collect(), piece, pilot.is_at_rest())) {
            self.pending.extend(Snapshot::take(pilot.simulation.graph()).map(|state| (state, None)));
        }
    }
}

/// A state that a script of the game's cannot take back is still nearer to it than any other.
pub(super) fn restore(pilot: &mut Pilot, state: &Snapshot) {
    let _ = state.restore(pilot.simulation.graph_mut());
    pilot.simulation.graph_mut().update_hierarchical_data();
    // Casts see the level as it was until the next tick.
    pilot.simulation.tick();
}

/// Goes from a state to a place. One who is crushed on the way has only mistimed it, and tries again a little later.
pub(super) fn attempt(pilot: &mut Pilot, state: &Snapshot, place: Place) -> Result<Result<Ending, f32>, CheckError> {
    for delay in [0.0, 0.7, 1.4, 2.3] {
        restore(pilot, state);
        pilot.wait(delay)?;
        match pilot.course_to(place) {
            Err(nearest) => return Ok(Err(nearest)),
            Ok(course) => match pilot.go(place, course)? {
                Ending::Died => {}
                ending => return Ok(Ok(ending)),
            },
        }
    }
    Ok(Ok(Ending::Died))
}

/// Says whether the piece has been set off.
fn run_errand(pilot: &mut Pilot, state: &Snapshot, piece: Handle<Node>) -> Result<bool, CheckError> {
    if !is_for_others(pilot, piece) {
        return Ok(attempt(pilot, state, Place::Inside(piece))? == Ok(Ending::Arrived));
    }
    let outputs = wiring::outputs(&pilot.simulation.graph()[piece]);
    for wire in outputs.iter().map(|output| &output.wires).find(|wires| !wires.is_empty()).into_iter().flatten() {
        pilot.simulation.send(Signal::new(piece, *wire.target, *wire.signal));
    }
    Ok(true)
}

/// Nobody else is in the level, so a piece for another team is taken to be set off when that suits.
fn is_for_others(pilot: &Pilot, piece: Handle<Node>) -> bool {
    let node = &pilot.simulation.graph()[piece];
    let team = node
        .try_get_script::<Trigger>()
        .map(|own| own.team.trim())
        .or(node.try_get_script::<Pickup>().map(|own| own.team.trim()));
    team.is_some_and(|team| !team.is_empty() && Some(team) != pilot.status().team)
}

/// The pieces that can be set off from here to some effect on the way, from the nearest on.
fn errands(pilot: &Pilot) -> Vec<Handle<Node>> {
    let graph = pilot.simulation.graph();
    let is_ready = |node: &&Node| {
        node.try_get_script().is_some_and(Trigger::is_armed)
            || node.try_get_script().is_some_and(Pickup::is_there)
            || node.try_get_script::<Checkpoint>().is_some_and(|own| !own.is_last())
    };
    let ready = pilot
        .pieces
        .iter()
        .filter_map(|&node| graph.try_get_node(node).ok())
        .filter(is_ready)
        .map(|node| node.handle());
    let length = |piece| {
        if is_for_others(pilot, piece) {
            Ok(f32::MAX)
        } else {
            pilot.course_to(Place::Inside(piece)).map(|own| own.length)
        }
    };
    let mut errands: Vec<_> = ready
        .filter(|&piece| changes_the_way(graph, piece))
        .filter_map(|piece| Some((length(piece).ok()?, piece)))
        .collect();
    errands.sort_by(|a, b| a.0.total_cmp(&b.0));
    errands.into_iter().map(|(_, piece)| piece).collect()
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
