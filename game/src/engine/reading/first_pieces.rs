//! Reads the state of the pieces of 0.1.0, which each kept in its own script.

use crate::{
    data::{Packed, value_as, value_field, value_item, value_of_fields},
    engine::scripts::as_piece,
    math::Isometry,
    sim::{
        level::{
            StoredState,
            framework::{Piece, Platform, SavedPieceSlot},
        },
        step::{SavedPiece, restore_piece},
    },
};
use ciborium::Value;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// The parts of the state of one of the kit's pieces. Each may be null.
struct FirstPiece {
    memory: Value,
    trip: Value,
    journey: Value,
}

impl FirstPiece {
    /// A Mover had only the seconds for which it had been moving.
    fn of_mover(journey: &Value, seconds: &Value) -> Self {
        Self { memory: Value::Null, trip: value_of_fields([("swung", seconds)]), journey: journey.clone() }
    }

    /// None if nothing had happened to it.
    fn slot(&self, name: &str) -> Option<SavedPieceSlot> {
        let (memory, kept) = (&self.memory, value_field(&self.memory, "kept"));
        let pack = |own: &Value, is_on: &Value| match name {
            "Checkpoint" => Packed::of(own),
            "Shuttle" => Packed::of(&value_of_fields([("own", &self.trip), ("is_on", is_on)])),
            _ => Packed::of(&value_of_fields([("own", own), ("is_on", is_on)])),
        };
        (!memory.is_null() || !self.trip.is_null()).then_some(())?;
        let (now, kept) = (
            pack(value_field(memory, "now"), value_field(memory, "is_on")).ok()?,
            pack(value_item(kept, 0), value_item(kept, 1)).ok()?,
        );
        // It acted on a Checkpoint in the tick after it heard of that.
        let (state, kept) = match value_field(memory, "due").as_text() {
            Some("Keep") => (now.clone(), now),
            Some(_) => (kept.clone(), kept),
            None => (now, kept),
        };
        Some(SavedPieceSlot { name: name.to_owned(), state, kept })
    }

    fn platform(&self) -> Option<Platform> {
        let start: Isometry = value_as(value_field(&self.journey, "start")).ok()?;
        Some(Platform {
            start,
            pose: value_as::<Isometry>(value_field(&self.journey, "next"))
                .map_or(Isometry::identity(), |next| start.inverse() * next),
        })
    }
}

/// Gives a piece that has just been read the state that a saved game has in its node's scripts, if any.
pub(crate) fn take_stored_state(node: &mut Node, piece: &mut Piece) {
    let mut saved = SavedPiece { id: piece.id, platform: None, slots: Vec::new() };
    for script in node.scripts_mut() {
        let Some(name) = as_piece(script).map(|own| own.name()) else { continue };
        let Some(stored) = script.query_component_mut::<StoredState>() else { continue };
        let [memory, trip, journey, seconds] =
            [&mut stored.memory, &mut stored.trip, &mut stored.journey, &mut stored.seconds]
                .map(|part| part.take().and_then(|part| part.unpack().ok()).unwrap_or(Value::Null));
        let first = if seconds.is_null() {
            FirstPiece { memory, trip, journey }
        } else {
            FirstPiece::of_mover(&journey, &seconds)
        };
        saved.slots.extend(first.slot(name));
        saved.platform = saved.platform.or(first.platform());
    }
    if !saved.slots.is_empty() || saved.platform.is_some() {
        piece.platform = piece.platform.map(|own| saved.platform.unwrap_or(own));
        restore_piece(piece, Some(&saved)).ok();
    }
}

/// The pieces of a snapshot, now that the scene says what each is.
pub(crate) fn upgrade_pieces(graph: &Graph, first_pieces: &[(Handle<Node>, usize, Packed)]) -> Vec<SavedPiece> {
    let mut pieces: Vec<SavedPiece> = Vec::new();
    for (id, index, state) in first_pieces {
        let Some(script) = graph.try_get_node(*id).ok().and_then(|node| node.script(*index)) else { continue };
        let Some(name) = as_piece(script).map(|own| own.name()) else { continue };
        let (slot, platform) = match script.query_component_ref::<StoredState>() {
            None => (Some(SavedPieceSlot { name: name.to_owned(), state: state.clone(), kept: state.clone() }), None),
            Some(_) => {
                let state = state.unpack().unwrap_or(Value::Null);
                let first = match state.as_array().map(Vec::as_slice) {
                    Some([journey, seconds]) => FirstPiece::of_mover(journey, seconds),
                    Some([memory, trip, journey]) => {
                        FirstPiece { memory: memory.clone(), trip: trip.clone(), journey: journey.clone() }
                    }
                    _ => FirstPiece { memory: state.clone(), trip: Value::Null, journey: Value::Null },
                };
                (first.slot(name), first.platform())
            }
        };
        if pieces.last().is_none_or(|last| last.id != *id) {
            pieces.push(SavedPiece { id: *id, platform: None, slots: Vec::new() });
        }
        if let Some(piece) = pieces.last_mut() {
            piece.slots.extend(slot);
            piece.platform = piece.platform.or(platform);
        }
    }
    pieces
}
