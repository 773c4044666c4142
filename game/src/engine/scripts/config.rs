//! Reads a character's scripts and model, and finds what is wrong with them.

use super::{
    MoveType, OrbitCamera, Player, Role, ScriptType, WeaponSway, entry_of, implied::add_implied_moves,
    weapon_prefabs::read_weapons,
};
use crate::{
    data::{Name, hash_of_lengths, intern},
    engine::{clips::ClipCache, physics::owner_of, skinning::SkinnedModel},
    settings::{add_numbers, correct, each_value},
    sim::{
        Fault,
        actor::CharacterConfig,
        ai::{AnyController, enemy::Enemy},
        character::{Character, PLAYER_TEAM},
        clips::{Animator, Rig, Skeleton},
        collision::Blocked,
        motor::Motor,
        moves::{
            framework::{Loader, Moves},
            gun::Weapon,
        },
    },
};
use fyrox::{
    core::{pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    scene::{
        collider::Collider,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
    script::{Script, ScriptTrait},
};

/// The kit's scripts that can do nothing without clips.
const ANIMATED: [&str; 9] =
    ["Vaulter", "Melee", "Climb Over", "Vault Down", "Catch", "Hang", "Ladder Climb", "Slide", "Roll"];

/// A node's scripts that make up a character.
pub(crate) fn own_scripts(node: &Node) -> impl Iterator<Item = (&Script, ScriptType)> {
    node.scripts()
        .filter_map(|script| Some((script, entry_of(script)?)))
        .filter(|(_, entry)| !matches!(entry.role, Role::Piece(_)))
}

/// The solid colliders of a character's own body.
pub(crate) fn own_colliders(graph: &Graph, node: &Node) -> Vec<Handle<Node>> {
    let is_solid = |child: &Handle<Node>| graph.try_get_of_type::<Collider>(*child).is_ok_and(|own| !own.is_sensor());
    node.children().iter().copied().filter(is_solid).collect()
}

/// As [`Character::team`] says.
pub(crate) fn team_of(node: &Node, character: &Character) -> Option<Name> {
    match character.team.trim() {
        "" if node.has_script::<Enemy>() => Some("enemy"),
        "" => node.has_script::<Player>().then_some(PLAYER_TEAM),
        team => Some(intern(team)),
    }
}

impl CharacterConfig {
    /// Reads a node, if it has any of a character's scripts.
    pub fn read(graph: &Graph, handle: Handle<Node>, clips: &mut ClipCache) -> Option<Self> {
        Self::read_running(graph, handle, None, clips)
    }

    /// `skeleton` is the one that was read before the character was first posed.
    pub(crate) fn read_running(
        graph: &Graph,
        handle: Handle<Node>,
        skeleton: Option<&Skeleton>,
        clips: &mut ClipCache,
    ) -> Option<Self> {
        let node = graph.try_get_node(handle).ok().filter(|node| Self::describes(node))?;
        let mut faults = Vec::from_iter(body_fault(node, &own_colliders(graph, node)));
        let mut scripts: Vec<_> = own_scripts(node).map(|(script, entry)| (script.clone(), entry)).collect();
        scripts.iter_mut().for_each(|(script, entry)| (entry.correct)(script, entry.name, &mut faults));
        faults.extend(missing_scripts(node, scripts.first()?.1.name));
        let character = first::<Character>(&scripts).unwrap_or_default();
        let motor = first::<Motor>(&scripts).unwrap_or_default();
        faults.extend(motor.contradiction());
        let rig = first::<Animator>(&scripts).map(|animator| match SkinnedModel::of(node) {
            Some(model) => model.read_rig(&animator, clips, &mut faults),
            None => Rig::read(graph, handle, &animator, skeleton, clips, &mut faults),
        });
        let rig = rig.and_then(|rig| rig.map_err(|fault| faults.push(fault)).ok());
        let is_player = node.has_script::<Player>();
        let camera = read_camera(graph, handle, &mut faults).filter(|_| is_player);

        let (mut moves, mut hashes) = (Moves::default(), Vec::new());
        let others = Vec::from_iter(scripts.iter().filter_map(|(script, entry)| (entry.as_any)(script)));
        let has_node = &|other| graph.is_valid_handle(other);
        let weapons = read_weapons(node, &mut faults);
        let loader = &mut Loader::new(&motor, rig.as_ref(), &weapons, &others, has_node, &mut faults);
        for (script, entry) in &scripts {
            match entry.role {
                Role::Settings | Role::Piece(_) | Role::Controller(_) => {}
                Role::Move(MoveType { load, .. }) => {
                    let mut numbers = Vec::new();
                    script.as_reflect(&mut |script| add_numbers(script, &mut numbers));
                    moves.slots.extend(load(script, loader));
                    hashes.resize(moves.slots.len(), hash_of_lengths(numbers.into_iter()));
                }
            }
        }
        let uses_holders = add_implied_moves(&mut moves, camera.is_some(), loader);
        let controller = start_controller(&scripts, &moves, loader);
        let is_read = |place| loader.read_scripts.borrow().contains(&place);
        let are_moves_impersonal =
            scripts.iter().enumerate().all(|(place, (script, entry))| !is_personal(script, entry) || !is_read(place));
        let link_moves = (0..moves.slots.len()).filter(|&index| moves.slots[index].makes_links());
        let link_moves = link_moves.map(|index| (index, hashes.get(index).copied().unwrap_or(0))).collect();
        let blocked = if is_player { Blocked::Player } else { Blocked::Enemies };
        Some(Self {
            motor: motor.into(),
            rig,
            faults,
            blocked,
            moves,
            link_moves,
            are_moves_impersonal,
            controller,
            health: *character.health,
            team: team_of(node, &character),
            remove_after: Some(*character.remove_after).filter(|&seconds| seconds > 0.0 && !is_player),
            weapons,
            uses_holders,
            landmarks: nodes_named_by(own_scripts(node), graph, handle),
        })
    }

    /// That of a node whose scripts differ from those that this was read from only in its Character and its controller.
    /// The two share their moves. None if any of those may have read what differs, or if anything is wrong.
    pub(crate) fn adapted(&self, graph: &Graph, handle: Handle<Node>) -> Option<Self> {
        let (node, mut faults) = (&graph[handle], Vec::new());
        let personal = own_scripts(node).filter(|(script, entry)| is_personal(script, entry));
        let mut scripts = Vec::from_iter(personal.map(|(script, entry)| (script.clone(), entry)));
        scripts.iter_mut().for_each(|(script, entry)| (entry.correct)(script, entry.name, &mut faults));
        let others = Vec::from_iter(own_scripts(node).filter_map(|(script, entry)| (entry.as_any)(script)));
        let has_node = &|other| graph.is_valid_handle(other);
        let loader = &mut Loader::new(&self.motor, self.rig.as_ref(), &self.weapons, &others, has_node, &mut faults);
        let (controller, character) = (start_controller(&scripts, &self.moves, loader), first::<Character>(&scripts)?);
        (self.are_moves_impersonal && self.faults.is_empty() && faults.is_empty()).then(|| Self {
            controller,
            health: *character.health,
            team: team_of(node, &character),
            remove_after: Some(*character.remove_after).filter(|&seconds| seconds > 0.0),
            landmarks: nodes_named_by(own_scripts(node), graph, handle),
            ..self.clone()
        })
    }

    /// Brings the settings on a node into range.
    pub fn correct_scripts(node: &mut Node) {
        for script in node.scripts_mut() {
            if let Some(entry) = entry_of(script) {
                (entry.correct)(script, entry.name, &mut Vec::new());
            }
            script.cast_mut::<OrbitCamera>().map(correct);
            script.cast_mut::<WeaponSway>().map(correct);
        }
    }

    /// Whether a node has any of a character's scripts. The Weapon of a holder or of a weapon prefab is none.
    pub fn describes(node: &Node) -> bool {
        own_scripts(node).any(|(script, _)| {
            script.cast::<Weapon>().is_none() || !node.has_script::<WeaponSway>() && node.cast::<RigidBody>().is_some()
        })
    }
}

/// The last on a node is in charge.
fn start_controller(
    scripts: &[(Script, ScriptType)],
    moves: &Moves,
    loader: &mut Loader,
) -> Option<Box<dyn AnyController>> {
    loader.moves = moves.slots.iter().map(|slot| slot.name()).collect();
    let started = scripts.iter().filter_map(|(script, entry)| match entry.role {
        Role::Controller(start) => start(script, loader),
        _ => None,
    });
    started.reduce(|_, later| later)
}

/// Whether characters of one kind often differ in a script.
pub(crate) fn is_personal(script: &Script, entry: &ScriptType) -> bool {
    matches!(entry.role, Role::Controller(_)) || script.cast::<Character>().is_some()
}

/// Whether a script is one of the kit's moves, which name only parts of their own character, and have long tables.
pub(crate) fn is_animated(entry: &ScriptType) -> bool {
    ANIMATED.contains(&entry.name)
}

/// Those that are no part of the character itself.
fn nodes_named_by<'a>(
    scripts: impl Iterator<Item = (&'a Script, ScriptType)>,
    graph: &Graph,
    character: Handle<Node>,
) -> Vec<Handle<Node>> {
    let mut nodes = Vec::new();
    for (script, _) in scripts.filter(|(_, entry)| !is_animated(entry)) {
        script.as_reflect(&mut |script| {
            each_value(script, &mut |value| value.as_any(&mut |any| nodes.extend(any.downcast_ref::<Handle<Node>>())));
        });
    }
    nodes.retain(|&node| graph.try_get_node(node).is_ok_and(|node| owner_of(graph, node) != Some(character)));
    nodes
}

fn first<T: ScriptTrait + Clone>(scripts: &[(Script, ScriptType)]) -> Option<T> {
    scripts.iter().find_map(|(script, _)| script.cast()).cloned()
}

fn missing_scripts(node: &Node, first: &'static str) -> impl Iterator<Item = Fault> {
    let has_no_animator = !node.has_script::<Animator>();
    let animated = own_scripts(node)
        .filter(|(_, entry)| is_animated(entry))
        .map(move |(_, entry)| (has_no_animator, entry.name, "Animator"));
    let rules = [(!node.has_script::<Character>(), first, "Character"), (!node.has_script::<Motor>(), first, "Motor")];
    rules
        .into_iter()
        .chain(animated)
        .filter(|(is_missing, ..)| *is_missing)
        .map(|(_, script, needs)| Fault::MissingScript { script, needs })
}

pub(crate) fn read_camera(
    graph: &Graph,
    body: Handle<Node>,
    faults: &mut Vec<Fault>,
) -> Option<(Handle<Node>, OrbitCamera)> {
    let camera = graph
        .traverse_iter(body)
        .find_map(|(camera, node)| Some((camera, corrected(node, "Orbit Camera", faults)?)))?;
    for (_, part) in graph.traverse_iter(camera.0) {
        corrected::<WeaponSway>(part, "Weapon Sway", faults);
        corrected::<Weapon>(part, "Weapon", faults);
    }
    Some(camera)
}

pub(crate) fn body_fault(node: &Node, colliders: &[Handle<Node>]) -> Option<Fault> {
    match node.cast::<RigidBody>() {
        None => Some(Fault::NoBody),
        Some(body) if body.body_type() != RigidBodyType::KinematicPositionBased => Some(Fault::NotKinematic),
        Some(_) => colliders.is_empty().then_some(Fault::NoCollider),
    }
}

fn corrected<T: ScriptTrait + Reflect + Default + Clone>(
    node: &Node,
    script: &'static str,
    faults: &mut Vec<Fault>,
) -> Option<T> {
    let mut settings = node.try_get_script::<T>()?.clone();
    faults.extend(correct(&mut settings).into_iter().map(|correction| Fault::OutOfRange { script, correction }));
    Some(settings)
}
