//! Reads what game code and the keys want of a character.

use crate::{
    engine::{
        archetypes::Archetypes,
        physics::{Displacement, WrittenPose},
        scripts::Player,
        view::CharacterView,
    },
    math::{Vec3, is_finite, turn_between, yaw_of},
    sim::{
        actor::{Actor, Aim, Presence},
        character::{Character, Request},
        step::{CharacterChange, Inputs},
    },
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;

/// A newcomer waits this many ticks, for the scripts that start with it to build its level.
pub(crate) const WARM_UP_TICKS: u32 = 2;
/// A node that game code moves this many metres at once has been teleported. One that it moves less goes on as it was.
const TELEPORT: f32 = 0.099;

/// Whether [`read_settings`] or [`read_controls`] may find anything. It needs only the character's own node, so threads can
/// share it. `world` is the scene's root, if that is neither moved, turned nor scaled.
pub(crate) fn has_news(view: &mut CharacterView, actor: &Actor, node: &Node, world: Handle<Node>) -> bool {
    view.look_for_changes(node);
    let Some(character) = node.try_get_script::<Character>() else { return true };
    view.has_changed
        || view.camera.is_some()
        || actor.config.is_player()
        || !Arc::ptr_eq(&view.config, &actor.config)
        || presence_of(view, node) != actor.presence
        || *node.name() != *actor.name
        || view.nodes.written.is_none_or(|written| !written.is_kept_by(node, world))
        || character.intent != actor.pawn.intent
        || !character.mailbox.requests.is_empty()
        || character.mailbox.vetoes != actor.pawn.vetoes
        || *character.time_scale != actor.time_scale
}

fn presence_of(view: &CharacterView, node: &Node) -> Presence {
    match node.is_globally_enabled() {
        false => Presence::Disabled,
        true if view.state.age < WARM_UP_TICKS => Presence::Waiting,
        true => Presence::Active,
    }
}

/// Its settings, and whether it takes part.
pub(crate) fn read_settings(
    view: &mut CharacterView,
    actor: &Actor,
    graph: &mut Graph,
    archetypes: &mut Archetypes,
    inputs: &mut Inputs,
) {
    let node = &graph[view.node];
    let presence = presence_of(view, node);
    if presence != actor.presence {
        inputs.change(view.node, CharacterChange::Presence(presence));
    }
    if *node.name() != *actor.name {
        inputs.change(view.node, CharacterChange::Name(node.name().into()));
    }
    if presence != Presence::Disabled && (view.has_changed || wants_new_clip(view, node)) {
        view.read_again(graph, archetypes);
    }
    if !Arc::ptr_eq(&view.config, &actor.config) {
        inputs.change(view.node, CharacterChange::Config(view.config.clone()));
    }
    let holders = match &view.camera {
        Some(camera) => camera.changed_weapons(graph, &actor.loadout.holders),
        None => (!actor.loadout.holders.is_empty()).then(Vec::new),
    };
    if let Some(holders) = holders {
        inputs.change(view.node, CharacterChange::Holders(holders.into()));
    }
    let player = view.config.is_player().then(|| graph[view.node].try_get_script::<Player>()).flatten();
    if let Some(choice) = player.map(|player| *player.weapon).filter(|&choice| choice != actor.loadout.choice) {
        inputs.change(view.node, CharacterChange::WeaponChoice(choice));
    }
}

/// Game code may have added a clip to its model since that was read.
fn wants_new_clip(view: &CharacterView, node: &Node) -> bool {
    let Some((character, rig)) = node.try_get_script::<Character>().zip(view.config.rig.as_ref()) else { return false };
    let is_new = |request: &Request| matches!(request, Request::Play(play) if rig.clips.get(&play.clip, "").is_err());
    character.mailbox.requests.iter().any(is_new)
}

/// Its intent, its view and its requests, and any write to its node.
pub(crate) fn read_controls(view: &mut CharacterView, actor: &Actor, graph: &mut Graph, inputs: &mut Inputs) {
    let (id, pawn) = (view.node, &actor.pawn);
    if !graph[id].is_globally_enabled() {
        return;
    }
    read_displacement(view, graph, inputs);
    let player = view.config.is_player().then(|| graph[id].try_get_script::<Player>()).flatten();
    if let Some(look) = player.map(|player| player.view.look).filter(|look| *look != pawn.look) {
        inputs.ask(id, Request::Look(look));
    }
    let aim = view.camera.as_ref().and_then(|camera| camera.state.aim).zip(player).map(|(aim, player)| {
        let is_first_person = *player.first_person;
        Aim { is_first_person, boom: if is_first_person { Vec3::zeros() } else { aim.boom }, ..aim }
    });
    if aim != actor.loadout.aim {
        inputs.change(id, CharacterChange::Aim(aim));
    }
    let Some(character) = graph[id].try_get_script_mut::<Character>() else { return };
    if character.intent != pawn.intent {
        inputs.ask(id, Request::Intend(character.intent));
    }
    if character.mailbox.vetoes != pawn.vetoes {
        inputs.change(id, CharacterChange::Vetoes(character.mailbox.vetoes.clone()));
    }
    let time_scale = if character.time_scale.is_nan() { 1.0 } else { character.time_scale.clamp(0.0, 10.0) };
    if time_scale != actor.time_scale {
        inputs.change(id, CharacterChange::TimeScale(time_scale));
    }
    inputs.requests.extend(character.mailbox.requests.drain(..).map(|request| (id, request)));
}

fn read_displacement(view: &mut CharacterView, graph: &Graph, inputs: &mut Inputs) {
    let (id, now): (Handle<Node>, _) = (view.node, WrittenPose::of(graph, view.node));
    let found = view.nodes.written.zip(now).and_then(|(written, now)| written.displacement(&now));
    let Some(Displacement { written, carried, now: found }) = found else { return };
    let [written, carried, found] =
        [written, carried, found].map(|pose| (pose.translation.vector, yaw_of(pose.rotation * Vec3::z())));
    if !is_finite(found.0 * found.1 + carried.0 * carried.1) {
        return;
    }
    (view.nodes.written, view.state.has_settled) = (now, false);
    if (found.0 - carried.0).norm() > TELEPORT {
        return inputs.change(id, CharacterChange::Teleport(found.0, found.1));
    }
    if found != carried {
        inputs.change(id, CharacterChange::Shift(found.0 - carried.0, turn_between(carried.1, found.1)));
    }
    if carried != written {
        inputs.change(id, CharacterChange::ParentsMotion(carried.0 - written.0, turn_between(written.1, carried.1)));
    }
}
