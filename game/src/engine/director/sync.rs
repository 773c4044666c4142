//! Keeps a running character and its scripts in step: what game code has changed goes in before a tick, and
//! what has come of it goes out after.

use crate::{
    engine::{
        nodes::{placement, restore_inheritance, world_position},
        scripts::{CharacterConfig, Player, Role, hold_weapon, own_scripts},
        view::{
            NodeState,
            camera::{CameraNodes, CameraRig},
        },
    },
    pose::Poser,
    prefetch::prefetch,
    sim::{
        Fault,
        character::{Character, Outcome, Pawn},
        clips::{Animator, ClipCache, Skeleton},
        collision::NodeName,
        motor::Body,
        moves::gun::Weapon,
        step::{Runtime, take_requests},
    },
    text::one_line,
};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// What a character's nodes were like before it ran, if it has run.
#[derive(Default)]
pub(super) struct Past {
    pub skeleton: Option<Skeleton>,
    pub camera: Option<CameraNodes>,
    pub nodes: Option<NodeState>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Presence {
    Stays,
    /// Its node or its Character script is gone.
    Gone,
    Despawns,
}

/// Starts to run a node that has a Character script, and logs what is wrong with it.
pub(super) fn register(
    graph: &mut Graph,
    node: Handle<Node>,
    seed: u64,
    past: Past,
    clips: &mut ClipCache,
) -> Option<Runtime> {
    restore_inheritance(graph, node);
    let config = CharacterConfig::read_running(graph, node, seed, past.skeleton.as_ref(), clips)?;
    let (position, yaw) = placement(graph, node).unwrap_or_default();
    let is_new = past.nodes.is_none();
    log_faults(graph, node, config.faults.iter().filter(|fault| is_new || **fault != Fault::NotKinematic));
    let mut nodes = past.nodes.unwrap_or_default();
    nodes.placed = position;
    let camera =
        past.camera.zip(config.camera.clone()).map(|(nodes, (_, settings))| Box::new(CameraRig::new(nodes, settings)));
    let mut runtime = Runtime {
        name: graph[node].name_owned(),
        pawn: Pawn::new(node, Body::at(position, yaw), config.health, seed),
        config,
        sources: Vec::new(),
        asked: Default::default(),
        way: None,
        stride: Default::default(),
        poser: Poser::default(),
        camera,
        nodes,
        volumes: Vec::new(),
        time_scale: 1.0,
        turned_by: 0.0,
        heard: 0,
        age: 0,
        is_enabled: true,
    };
    if is_new {
        start_view(&runtime, graph);
    }
    adopt(&mut runtime, graph);
    Some(runtime)
}

pub(super) fn log_faults<'a>(graph: &Graph, node: Handle<Node>, faults: impl Iterator<Item = &'a Fault>) {
    faults.for_each(|fault| Log::err(one_line(format!("{}: {fault}", NodeName::of(&graph[node])))));
}

/// `compares` is whether to look for changes to its settings in this tick.
pub(super) fn read(runtime: &mut Runtime, graph: &mut Graph, clips: &mut ClipCache, compares: bool) -> Presence {
    let handle = runtime.pawn.node;
    let Some(node) = graph.try_get_node(handle).ok().filter(|node| node.has_script::<Character>()) else {
        return Presence::Gone;
    };
    runtime.is_enabled = node.is_globally_enabled();
    if !runtime.is_enabled {
        runtime.interrupt();
        write(runtime, graph);
        return Presence::Stays;
    }
    if compares && has_changed(runtime, node) {
        read_again(runtime, graph, clips);
    }
    // Game code that moves the node means it as a teleport.
    if (world_position(graph, handle) - runtime.nodes.placed).norm() > 0.02
        && let Some((position, yaw)) = placement(graph, handle)
    {
        runtime.teleport(position, yaw);
        runtime.nodes.placed = position;
    }
    if runtime.is_player() {
        read_player(runtime, graph);
    }
    let despawns = graph[handle].try_get_script_mut().is_some_and(|character| take_requests(runtime, character));
    if despawns { Presence::Despawns } else { Presence::Stays }
}

/// Each is three steps from its handle. In a loop that does nothing else, the waits for them overlap.
pub(super) fn prefetch_scripts(running: &[Runtime], graph: &Graph) {
    let nodes = running.iter().filter_map(|runtime| graph.try_get_node(runtime.pawn.node).ok());
    nodes.filter_map(|node| node.try_get_script::<Character>()).for_each(prefetch);
}

pub(super) fn write(runtime: &mut Runtime, graph: &mut Graph) {
    runtime.nodes.follow_mode(graph, &runtime.config.colliders, runtime.pawn.body.mode);
    let Ok(node) = graph.try_get_node_mut(runtime.pawn.node) else { return };
    if let Some(character) = node.try_get_script_mut::<Character>() {
        character.mailbox.status = runtime.status();
    }
    let turn = std::mem::take(&mut runtime.turned_by);
    if turn != 0.0
        && let Some(player) = node.try_get_script_mut::<Player>()
    {
        player.view.look.yaw += turn;
    }
}

/// Ends all that it has begun, and leaves its nodes as they were found.
pub(super) fn release(runtime: &mut Runtime, graph: &mut Graph) {
    runtime.is_enabled = false;
    runtime.config.moves.finish(&mut runtime.pawn, Outcome::Interrupted);
    runtime.nodes.put_back(graph);
    runtime.camera.take().inspect(|camera| camera.nodes.put_back(graph));
}

fn has_changed(runtime: &Runtime, node: &Node) -> bool {
    let mut now = own_scripts(node);
    let is_same = runtime
        .sources
        .iter()
        .all(|(before, entry)| now.next().is_some_and(|(script, _)| (entry.is_same)(script, before)));
    !is_same || now.next().is_some()
}

fn read_again(runtime: &mut Runtime, graph: &mut Graph, clips: &mut ClipCache) {
    let (node, was_player) = (runtime.pawn.node, runtime.is_player());
    let rig = runtime.config.rig.as_ref();
    // New bone names, or a new move, may want bones that were not there before.
    let moves = |scripts: &mut dyn Iterator<Item = Role>| scripts.filter(|role| matches!(role, Role::Move(_))).count();
    let animator = graph[node].try_get_script::<Animator>();
    let keeps_skeleton = rig.zip(animator).is_some_and(|(rig, animator)| {
        rig.settings.bones == animator.bones && rig.settings.pose_bones == animator.pose_bones
    }) && moves(&mut own_scripts(&graph[node]).map(|(_, entry)| entry.role))
        == moves(&mut runtime.sources.iter().map(|(_, entry)| entry.role));
    if let Some(rig) = rig.filter(|_| !keeps_skeleton) {
        rig.skeleton.apply(&rig.skeleton.rest, graph);
    }
    let known = rig.filter(|_| keeps_skeleton).map(|rig| &rig.skeleton);
    let Some(config) = CharacterConfig::read_running(graph, node, runtime.pawn.seed, known, clips) else { return };
    if config.rig.as_ref().map(|rig| rig.skeleton.rest.0.len()) != rig.map(|rig| rig.skeleton.rest.0.len()) {
        runtime.interrupt();
        runtime.poser = Poser::default();
    }
    let before = std::mem::replace(&mut runtime.config, config);
    // Once it runs, the type of its body is the Director's doing.
    let is_news = |fault: &&Fault| **fault != Fault::NotKinematic && !before.faults.contains(fault);
    log_faults(graph, node, runtime.config.faults.iter().filter(is_news));
    runtime.config.moves.take_over(before.moves, &mut runtime.pawn);
    if let Some((controller, before)) = runtime.config.controller.as_mut().zip(before.controller) {
        controller.take_over(&*before);
    }
    if !was_player {
        start_view(runtime, graph);
    }
    adopt(runtime, graph);
    runtime.tell_controller();
}

/// Brings all else into line with a config that has just been read.
fn adopt(runtime: &mut Runtime, graph: &mut Graph) {
    let (node, config) = (runtime.pawn.node, &runtime.config);
    // With the running scripts in range too, each mistake is reported once.
    CharacterConfig::correct_scripts(&mut graph[node]);
    runtime.sources = own_scripts(&graph[node]).map(|(script, entry)| (script.clone(), entry)).collect();
    (runtime.pawn.max_health, runtime.pawn.team) = (config.health, config.team);
    runtime.nodes.take_over(graph, node, config);
    let wanted = config.camera.as_ref().map(|(camera, _)| *camera);
    runtime.camera.take_if(|rig| Some(rig.nodes.camera) != wanted).inspect(|rig| rig.nodes.put_back(graph));
    runtime.pawn.viewpoint = None;
    if let Some((camera, settings)) = config.camera.clone() {
        match &mut runtime.camera {
            Some(rig) => rig.settings = settings,
            None => runtime.camera = Some(Box::new(CameraRig::new(CameraNodes::read(graph, node, camera), settings))),
        }
    }
}

/// A player starts by looking the way that its body faces.
fn start_view(runtime: &Runtime, graph: &mut Graph) {
    let pitch = runtime.config.camera.as_ref().map_or(0.0, |(_, camera)| -camera.start_pitch.to_radians());
    if let Some(player) = graph[runtime.pawn.node].try_get_script_mut::<Player>() {
        player.view.look.yaw += runtime.pawn.body.yaw;
        player.view.look.pitch += if *player.first_person { 0.0 } else { pitch };
    }
}

fn read_player(runtime: &mut Runtime, graph: &mut Graph) {
    let node = runtime.pawn.node;
    let turned = graph[node].try_get_script_mut::<Player>().map(|player| std::mem::take(&mut player.view.turned));
    let Some((player, turned)) = graph[node].try_get_script::<Player>().zip(turned) else { return };
    runtime.pawn.look = player.view.look;
    if let Some(camera) = &mut runtime.camera {
        let has_drawn = camera.read(graph, player, turned);
        if !graph[node].has_script::<Weapon>() {
            hold_weapon(&mut runtime.config.moves, camera, has_drawn);
        }
    }
}
