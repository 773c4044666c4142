//! Reads the saved games, snapshots and keyframes of 0.1.0, which held the kit's private structs.

use super::{
    SavedMoment,
    format::{MOMENT_VERSION, ScriptState},
};
use crate::{
    data::{Packed, decode, value_as, value_field, value_item},
    engine::scripts::PlayerView,
    sim::{
        character::{Intent, Mailbox},
        step::{Details, SavedCharacter, SavedSimulation},
    },
};
use ciborium::Value;
use fyrox::{core::pool::Handle, scene::node::Node};
use serde::Deserialize;

/// A saved game has `pasts`, and a snapshot the rest.
#[derive(Deserialize)]
struct FirstMoment {
    state: FirstState,
    pasts: Option<Vec<(Value, Value, Value)>>,
    #[serde(default)]
    scripts: Vec<(Handle<Node>, FirstScript)>,
    bodies: Option<Value>,
}

#[derive(Deserialize)]
struct FirstState {
    characters: Vec<FirstCharacter>,
    index: Value,
    turns: Value,
    navmeshes: Value,
    moving_colliders: Value,
    time: f64,
}

#[derive(Deserialize)]
struct FirstCharacter {
    pawn: Value,
    asked: Value,
    way: Value,
    moves: Value,
    controller: Option<Packed>,
    stride: Value,
    poser: Value,
    camera: Value,
    volumes: Value,
    age: u32,
}

#[derive(Deserialize)]
enum FirstScript {
    Character(Intent, Mailbox),
    Player(PlayerView),
    Piece(usize, Packed),
}

impl SavedMoment {
    /// Reads one of any release.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<u32>,
        }
        match decode::<Versioned>(bytes)?.version {
            None | Some(1) => upgrade(decode(bytes)?),
            Some(MOMENT_VERSION) => decode(bytes),
            Some(version) => Err(format!("it is of version {version}, and this game reads up to {MOMENT_VERSION}")),
        }
    }
}

fn details_of<const N: usize>(parts: [(&str, &Value); N]) -> Result<Details, String> {
    let mut details = Details::default();
    parts.into_iter().try_for_each(|(name, value)| details.put(name, value))?;
    Ok(details)
}

fn upgrade(FirstMoment { state, pasts, scripts, bodies }: FirstMoment) -> Result<SavedMoment, String> {
    let (mut characters, mut views) = (Vec::new(), Vec::new());
    for (place, own) in state.characters.iter().enumerate() {
        let (pawn, body) = (&own.pawn, value_field(&own.pawn, "body"));
        let id = value_as(value_field(pawn, "node"))?;
        characters.push(SavedCharacter {
            id,
            position: value_as(value_field(body, "position"))?,
            velocity: value_as(value_field(body, "velocity"))?,
            yaw: value_as(value_field(body, "yaw"))?,
            health: value_as(value_field(pawn, "health"))?,
            seed: value_as(value_field(pawn, "seed"))?,
            moves: value_as(&own.moves)?,
            controller: own.controller.clone(),
            details: details_of([
                ("pawn", pawn),
                ("asked", &own.asked),
                ("way", &own.way),
                ("stride", &own.stride),
                ("volumes", &own.volumes),
            ])?,
        });
        let mut view = details_of([("poser", &own.poser), ("camera", &own.camera), ("age", &own.age.into())])?;
        if let Some((skeleton, camera, nodes)) = pasts.as_ref().and_then(|pasts| pasts.get(place)) {
            let mut nodes = nodes.clone();
            nodes
                .as_map_mut()
                .into_iter()
                .for_each(|fields| fields.push(("sword_scale".into(), sword_scale(&own.moves))));
            view.0.extend(details_of([("skeleton", skeleton), ("camera_nodes", camera), ("nodes", &nodes)])?.0);
        }
        views.push((id, view));
    }
    let (mut own_scripts, mut first_pieces) = (Vec::new(), Vec::new());
    for (node, script) in scripts {
        match script {
            FirstScript::Character(intent, mailbox) => {
                own_scripts.push((node, ScriptState::Character(intent, mailbox)))
            }
            FirstScript::Player(view) => own_scripts.push((node, ScriptState::Player(view))),
            FirstScript::Piece(index, state) => first_pieces.push((node, index, state)),
        }
    }
    let mut details = details_of([
        ("index", &state.index),
        ("navmeshes", &state.navmeshes),
        ("bodies", &bodies.unwrap_or(Value::Null)),
    ])?;
    details.put("scripts", &own_scripts)?;
    let simulation = SavedSimulation {
        time: state.time,
        characters,
        pieces: pasts.is_none().then(Vec::new),
        spawned: Vec::new(),
        details: details_of([("turns", &state.turns), ("moving_colliders", &state.moving_colliders)])?,
    };
    Ok(SavedMoment { version: MOMENT_VERSION, simulation, views, details, first_pieces })
}

/// Melee kept it in its state.
fn sword_scale(moves: &Value) -> Value {
    let mut slots = value_field(moves, "slots").as_array().into_iter().flatten();
    let melee = slots
        .find(|slot| value_item(slot, 0).as_text() == Some("attack"))
        .and_then(|slot| value_item(slot, 1).as_bytes());
    let state = melee.and_then(|bytes| decode::<Value>(bytes).ok()).unwrap_or(Value::Null);
    value_field(value_item(&state, 0), "sword_scale").clone()
}
