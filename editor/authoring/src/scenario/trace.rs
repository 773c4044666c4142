//! Writes a trace: JSON Lines, read back from the scene.

use super::{Performer, Playthrough};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::Collider,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use serde::Serialize;
use std::{
    collections::BTreeMap,
    io::{self, Write},
};
use traceur::{
    ActionDetails, AttackStart, Blow, Character, CharacterEvent, DamageKind, EnemyState, EnemyStatus, Event, Foot,
    HitZone, LevelEvent, Mode, Outcome, Questions, Refused, SignalKind, VaultKind, VaultTargets,
    internal::{NO_GROUPS, VAULTS, world_frame},
    math::Vec3,
};

pub(super) const VAULT_OUTCOMES: [&str; 2] = ["landed", "interrupted"];

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Line<'a> {
    Event {
        t: f64,
        actor: &'a str,
        #[serde(flatten)]
        event: EventFields<'a>,
    },
    Tick {
        t: f64,
        actors: Vec<ActorFields<'a>>,
        bodies: Vec<BodyFields<'a>>,
    },
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(super) enum EventFields<'a> {
    VaultStarted {
        kind: VaultKind,
        targets: VaultTargets,
    },
    VaultRefused {
        reason: &'a str,
        message: &'a str,
    },
    VaultEnded {
        outcome: &'a str,
    },
    JumpStarted,
    JumpLanded,
    WeaponSummoned,
    AttackStarted(&'a AttackStart),
    AttackEnded,
    Hit {
        target: &'a str,
        damage: u32,
        zone: HitZone,
    },
    Died,
    ActionStarted {
        action: &'a str,
    },
    ActionEnded {
        action: &'a str,
        outcome: Outcome,
    },
    ActionRefused {
        action: &'a str,
        reason: &'a str,
        message: &'a str,
    },
    SpanBegan {
        span: &'a str,
    },
    SpanEnded {
        span: &'a str,
    },
    StateEntered {
        state: EnemyState,
    },
    Damaged {
        damage: u32,
        source: Option<&'a str>,
        kind: DamageKind,
    },
    Blocked {
        source: Option<&'a str>,
    },
    Parried {
        source: Option<&'a str>,
    },
    BlockBroken {
        source: Option<&'a str>,
    },
    ShotEnded {
        point: Vec3,
    },
    Blast {
        point: Vec3,
        radius: f32,
    },
    Reloading,
    PhaseBegan {
        phase: u32,
    },
    Healed {
        amount: u32,
    },
    Revived,
    Handhold,
    Fired,
    Teleported,
    Alerted,
    Ordered,
    Arrived,
    CannotArrive,
    Entered {
        volume: &'a str,
    },
    Left {
        volume: &'a str,
    },
    Footstep {
        foot: Foot,
        #[serde(skip_serializing_if = "Option::is_none")]
        surface: Option<&'a str>,
    },
    Squeezed {
        by: &'a str,
    },
    Struck {
        point: Vec3,
        direction: Vec3,
        force: f32,
    },
    Landed {
        speed: f32,
    },
    MadeNoise {
        radius: f32,
    },
    CalledOut {
        about: Option<&'a str>,
    },
    Heard {
        about: Option<&'a str>,
        place: Vec3,
    },
    Signal {
        target: &'a str,
        signal: SignalKind,
    },
    CheckpointReached {
        piece: &'a str,
    },
    Returned {
        piece: &'a str,
    },
    Finished {
        piece: &'a str,
    },
}

#[derive(Serialize)]
pub(super) struct BodyFields<'a> {
    name: &'a str,
    position: Vec3,
}

#[derive(Serialize)]
pub(super) struct ActorFields<'a> {
    name: &'a str,
    position: Vec3,
    velocity: Vec3,
    yaw: f32,
    mode: Mode,
    collision: bool,
    health: u32,
    action: Option<&'static str>,
    height: f32,
    #[serde(flatten)]
    enemy: Option<EnemyStatus>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weapon_offset: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    joints: Option<BTreeMap<&'static str, Vec3>>,
}

/// Writes the last tick's events, then its actors.
pub fn write_tick(simulation: &mut Playthrough, with_joints: bool, output: &mut impl Write) -> io::Result<()> {
    simulation.refresh();
    let (t, events) = (time_of(simulation), events(simulation));
    let actors = simulation.performers.iter().filter_map(|performer| actor_fields(simulation, performer, with_joints));
    let bodies = loose_bodies(simulation.graph());
    for line in events.chain([Line::Tick { t, actors: actors.collect(), bodies }]) {
        serde_json::to_writer(&mut *output, &line)?;
        output.write_all(b"\n")?;
    }
    Ok(())
}

fn loose_bodies(graph: &Graph) -> Vec<BodyFields<'_>> {
    let is_loose =
        |node: &&Node| node.cast::<RigidBody>().is_some_and(|body| body.body_type() == RigidBodyType::Dynamic);
    let bodies = graph.linear_iter().filter(is_loose).filter(|node| node.is_globally_enabled());
    bodies.map(|node| BodyFields { name: node.name(), position: world_frame(graph, node).translation.vector }).collect()
}

fn name_of(graph: &Graph, node: Handle<Node>) -> &str {
    graph.try_get_node(node).map_or("", |node| node.name())
}

fn time_of(simulation: &Playthrough) -> f64 {
    (simulation.time * 1e6).round() / 1e6
}

/// The last tick's events, as the trace has them.
pub(super) fn events(simulation: &Playthrough) -> impl Iterator<Item = Line<'_>> {
    let of_characters = simulation.events.iter().flat_map(move |heard| {
        let performer = simulation.performers.iter().find(|performer| performer.node == heard.character);
        let own = event_fields(heard, simulation);
        let events = [end_of_action(&heard.event), own, start_of_action(&heard.event)].into_iter().flatten();
        events.filter_map(move |event| Some(Line::Event { t: time_of(simulation), actor: &performer?.name, event }))
    });
    of_characters.chain(events_of_pieces(simulation))
}

/// A signal's actor is the piece that sent it.
fn events_of_pieces(simulation: &Playthrough) -> impl Iterator<Item = Line<'_>> {
    let (t, name) = (time_of(simulation), |node| name_of(simulation.graph(), node));
    let signals = simulation.signals.iter().map(move |signal| {
        (name(signal.source), EventFields::Signal { target: name(signal.target), signal: signal.kind })
    });
    let progress = simulation.level_events.iter().filter_map(move |event| match *event {
        LevelEvent::CheckpointReached(node) => Some(EventFields::CheckpointReached { piece: name(node) }),
        LevelEvent::Returned(node) => Some(EventFields::Returned { piece: name(node) }),
        LevelEvent::Finished(node) => Some(EventFields::Finished { piece: name(node) }),
        _ => None,
    });
    signals.chain(progress.map(|event| ("player", event))).map(move |(actor, event)| Line::Event { t, actor, event })
}

/// Vaults, jumps and attacks have events of their own, which follow `action_started` and come before `action_ended`.
fn start_of_action(event: &Event) -> Option<EventFields<'_>> {
    match event {
        &Event::ActionStarted(_, ActionDetails::Vault { kind, targets }) => {
            Some(EventFields::VaultStarted { kind, targets })
        }
        Event::ActionStarted(_, ActionDetails::Attack(start)) => Some(EventFields::AttackStarted(start)),
        Event::ActionStarted("jump", _) => Some(EventFields::JumpStarted),
        _ => None,
    }
}

fn end_of_action(event: &Event) -> Option<EventFields<'_>> {
    match *event {
        Event::ActionEnded(name, outcome) if VAULTS.contains(&name) => {
            Some(EventFields::VaultEnded { outcome: VAULT_OUTCOMES[usize::from(outcome != Outcome::Completed)] })
        }
        Event::ActionEnded("attack", _) => Some(EventFields::AttackEnded),
        Event::ActionEnded("jump", _) => Some(EventFields::JumpLanded),
        _ => None,
    }
}

fn event_fields<'a>(
    CharacterEvent { character, event, .. }: &'a CharacterEvent,
    simulation: &'a Playthrough,
) -> Option<EventFields<'a>> {
    let actor = |node| {
        simulation.performers.iter().find(|performer| performer.node == node).map(|performer| performer.name.as_str())
    };
    Some(match event {
        Event::VaultRefused { reason, message } => EventFields::VaultRefused { reason, message },
        Event::WeaponSummoned => EventFields::WeaponSummoned,
        &Event::Hit { target, damage, zone } => EventFields::Hit { target: actor(target)?, damage, zone },
        Event::Died => EventFields::Died,
        Event::ActionStarted(action, _) => EventFields::ActionStarted { action },
        &Event::ActionEnded(action, outcome) => EventFields::ActionEnded { action, outcome },
        Event::ActionRefused(action, Refused { reason, message, .. }) => {
            EventFields::ActionRefused { action, reason, message }
        }
        Event::SpanBegan(span) => EventFields::SpanBegan { span },
        Event::SpanEnded(span) => EventFields::SpanEnded { span },
        &Event::StateEntered(state) => EventFields::StateEntered { state },
        Event::Damaged(damage) => {
            EventFields::Damaged { damage: damage.amount, source: actor(damage.source), kind: damage.kind }
        }
        Event::Blocked(contact) => EventFields::Blocked { source: actor(contact.source) },
        Event::Parried(contact) => EventFields::Parried { source: actor(contact.source) },
        Event::BlockBroken(contact) => EventFields::BlockBroken { source: actor(contact.source) },
        &Event::ShotEnded(point) => EventFields::ShotEnded { point },
        &Event::Blast { center, radius } => EventFields::Blast { point: center, radius },
        Event::Reloading => EventFields::Reloading,
        &Event::PhaseBegan(phase) => EventFields::PhaseBegan { phase },
        &Event::Healed(amount) => EventFields::Healed { amount },
        Event::Revived => EventFields::Revived,
        Event::Handhold => EventFields::Handhold,
        Event::Fired => EventFields::Fired,
        Event::Teleported => EventFields::Teleported,
        Event::Alerted(_) => EventFields::Alerted,
        Event::Ordered(_) => EventFields::Ordered,
        Event::Arrived => EventFields::Arrived,
        Event::CannotArrive => EventFields::CannotArrive,
        &Event::Struck(Blow { point, direction, force, .. }) => EventFields::Struck { point, direction, force },
        &Event::Landed(speed) => EventFields::Landed { speed },
        &Event::MadeNoise(radius) => EventFields::MadeNoise { radius },
        Event::CalledOut { clue, .. } => EventFields::CalledOut { about: actor(clue.node) },
        Event::Heard(clue) => EventFields::Heard { about: actor(clue.node), place: clue.place },
        &Event::Footstep(foot) => EventFields::Footstep {
            foot,
            surface: Questions::of(simulation.graph()).and_then(|own| own.surface_under(*character)),
        },
        &Event::Squeezed(collider) => EventFields::Squeezed {
            by: name_of(simulation.graph(), simulation.graph().try_get_node(collider).ok()?.parent()),
        },
        Event::Entered(sensor) => EventFields::Entered { volume: simulation.volumes.get(sensor)? },
        Event::Left(sensor) => EventFields::Left { volume: simulation.volumes.get(sensor)? },
        _ => return None,
    })
}

fn actor_fields<'a>(simulation: &Playthrough, performer: &'a Performer, with_joints: bool) -> Option<ActorFields<'a>> {
    let graph = simulation.graph();
    let node = graph.try_get_node(performer.node).ok()?;
    let status = node.try_get_script::<Character>()?.status();
    let mut colliders = node.children().iter().filter_map(|&child| graph.try_get_of_type::<Collider>(child).ok());
    let joints = with_joints.then(|| performer.joint_positions(graph)).flatten();
    let weapon_offset = performer.holders.iter().find_map(|&(holder, rest)| {
        let offset =
            **graph.try_get_node(holder).ok().filter(|holder| holder.visibility())?.local_transform().position() - rest;
        Some([0.0 - offset.x, offset.y, offset.z])
    });
    Some(ActorFields {
        name: &performer.name,
        position: status.position,
        velocity: status.velocity,
        yaw: status.yaw.to_degrees(),
        mode: status.mode,
        collision: colliders.any(|collider| !collider.is_sensor() && collider.collision_groups() != NO_GROUPS),
        health: status.health,
        action: status.action,
        height: status.height,
        enemy: status.enemy,
        weapon_offset,
        joints,
    })
}
