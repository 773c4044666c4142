//! Reads a character's scripts and model, and finds what is wrong with them.

use super::{MoveType, Player, Role, ScriptType, entry_of, implied::add_implied_moves};
use crate::{
    data::{Name, hash_of_lengths, intern},
    engine::view::camera::{OrbitCamera, WeaponSway},
    settings::{add_numbers, correct},
    sim::{
        Fault,
        ai::{AnyController, enemy::Enemy},
        character::{Character, PLAYER_TEAM},
        clips::{Animator, ClipCache, Rig, Skeleton},
        collision::Blocked,
        motor::Motor,
        moves::{
            framework::{Loader, Move, Moves},
            gun::Weapon,
            melee::{Melee, MeleeAssets},
            vault::{ClimbOver, VaultAssets, VaultDown, Vaulter},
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

/// A character's settings, in range, with the bones and clips that they name. The game and the
/// editor both get theirs from here.
#[derive(Clone, Debug)]
pub struct CharacterConfig {
    /// The motor's settings.
    pub motor: Motor,
    /// The model, unless it cannot be posed.
    pub rig: Option<Rig>,
    /// What is wrong with it.
    pub faults: Vec<Fault>,
    /// What stops it.
    pub blocked: Blocked,
    pub(crate) moves: Moves,
    /// The places of the moves that make links, each with a hash of its settings.
    pub(super) link_moves: Vec<(usize, u64)>,
    pub(crate) controller: Option<Box<dyn AnyController>>,
    pub(crate) health: u32,
    pub(crate) team: Option<Name>,
    pub(crate) colliders: Vec<Handle<Node>>,
    pub(crate) camera: Option<(Handle<Node>, OrbitCamera)>,
}

/// A node's scripts that make up a character.
pub(crate) fn own_scripts(node: &Node) -> impl Iterator<Item = (&Script, ScriptType)> {
    node.scripts().filter_map(|script| Some((script, entry_of(script)?)))
}

impl CharacterConfig {
    /// Reads a node, if it has any of a character's scripts.
    pub fn read(graph: &Graph, handle: Handle<Node>, clips: &mut ClipCache) -> Option<Self> {
        Self::read_running(graph, handle, 0, None, clips)
    }

    /// `skeleton` is the one that was read before the character was first posed.
    pub(crate) fn read_running(
        graph: &Graph,
        handle: Handle<Node>,
        seed: u64,
        skeleton: Option<&Skeleton>,
        clips: &mut ClipCache,
    ) -> Option<Self> {
        let node = graph.try_get_node(handle).ok().filter(|node| Self::describes(node))?;
        let is_solid = |child: &Handle<Node>| {
            graph.try_get_of_type::<Collider>(*child).is_ok_and(|collider| !collider.is_sensor())
        };
        let colliders: Vec<_> = node.children().iter().copied().filter(is_solid).collect();
        let mut faults = Vec::from_iter(body_fault(node, &colliders));
        let mut scripts: Vec<_> = own_scripts(node).map(|(script, entry)| (script.clone(), entry)).collect();
        scripts.iter_mut().for_each(|(script, entry)| (entry.correct)(script, entry.name, &mut faults));
        faults.extend(missing_scripts(node, scripts.first()?.1.name));
        let character = first::<Character>(&scripts).unwrap_or_default();
        let motor = first::<Motor>(&scripts).unwrap_or_default();
        faults.extend(motor.contradiction());
        let rig = first::<Animator>(&scripts)
            .map(|animator| Rig::read(graph, handle, &animator, skeleton, clips, &mut faults));
        let rig = rig.and_then(|rig| rig.map_err(|fault| faults.push(fault)).ok());
        let is_player = node.has_script::<Player>();
        let camera = read_camera(graph, handle, &mut faults).filter(|_| is_player);

        let (mut moves, mut controller, mut hashes) = (Moves::default(), None, Vec::new());
        let loader = &mut Loader { graph, node: handle, motor: &motor, rig: rig.as_ref(), clips, faults: &mut faults };
        for (script, entry) in &scripts {
            match entry.role {
                Role::Settings => {}
                Role::Move(MoveType { load, .. }) => {
                    let mut numbers = Vec::new();
                    script.as_reflect(&mut |script| add_numbers(script, &mut numbers));
                    moves.slots.extend(load(script, loader));
                    hashes.resize(moves.slots.len(), hash_of_lengths(numbers.into_iter()));
                }
                Role::Controller(start) => controller = start(script, seed, loader),
            }
        }
        add_implied_moves(&mut moves, camera.is_some(), loader);
        let link_moves = (0..moves.slots.len()).filter(|&index| moves.slots[index].makes_links());
        let link_moves = link_moves.map(|index| (index, hashes.get(index).copied().unwrap_or(0))).collect();
        let team = match character.team.trim() {
            "" if node.has_script::<Enemy>() => Some("enemy"),
            "" => is_player.then_some(PLAYER_TEAM),
            team => Some(intern(team)),
        };
        let blocked = if is_player { Blocked::Player } else { Blocked::Enemies };
        Some(Self {
            motor,
            rig,
            faults,
            blocked,
            moves,
            link_moves,
            controller,
            health: *character.health,
            team,
            colliders,
            camera,
        })
    }

    /// The vault's settings and clips, unless it cannot vault.
    pub fn vault(&self) -> Option<&VaultAssets> {
        self.moves.slot::<Vaulter>()?.assets.as_ref()
    }

    /// The same for any move of the vault key, by its name.
    pub fn vault_of(&self, name: &str) -> Option<&VaultAssets> {
        match name {
            Vaulter::NAME => self.vault(),
            ClimbOver::NAME => self.moves.slot::<ClimbOver>()?.assets.as_ref(),
            VaultDown::NAME => self.moves.slot::<VaultDown>()?.assets.as_ref(),
            _ => None,
        }
    }

    /// Its attacks, if it fights.
    pub fn melee(&self) -> Option<&MeleeAssets> {
        self.moves.slot::<Melee>()?.assets.as_ref()
    }

    /// Its mind, if that is an enemy's.
    pub fn enemy(&self) -> Option<&Enemy> {
        Some(&self.controller.as_ref()?.of_type::<Enemy>()?.script)
    }

    /// The names of its moves, in the order in which they are asked.
    pub fn move_names(&self) -> impl Iterator<Item = &'static str> {
        self.moves.slots.iter().map(|slot| slot.name())
    }

    /// Whether its controller needs the navmesh.
    pub fn navigates(&self) -> bool {
        self.controller.as_ref().is_some_and(|controller| controller.navigates())
    }

    /// Brings the settings on a node into range.
    pub fn correct_scripts(node: &mut Node) {
        for script in node.scripts_mut() {
            entry_of(script).inspect(|entry| (entry.correct)(script, entry.name, &mut Vec::new()));
            script.cast_mut::<OrbitCamera>().map(correct);
            script.cast_mut::<WeaponSway>().map(correct);
        }
    }

    /// Whether a node has any of a character's scripts. The Weapon of a holder is none.
    pub fn describes(node: &Node) -> bool {
        own_scripts(node).any(|(script, _)| script.cast::<Weapon>().is_none() || !node.has_script::<WeaponSway>())
    }
}

fn first<T: ScriptTrait + Clone>(scripts: &[(Script, ScriptType)]) -> Option<T> {
    scripts.iter().find_map(|(script, _)| script.cast()).cloned()
}

fn missing_scripts(node: &Node, first: &'static str) -> impl Iterator<Item = Fault> {
    let has_no_animator = !node.has_script::<Animator>();
    let is_animated = |name: &&str| ANIMATED.contains(name);
    let animated = own_scripts(node)
        .map(|(_, entry)| entry.name)
        .filter(is_animated)
        .map(move |name| (has_no_animator, name, "Animator"));
    let rules = [(!node.has_script::<Character>(), first, "Character"), (!node.has_script::<Motor>(), first, "Motor")];
    rules
        .into_iter()
        .chain(animated)
        .filter(|(is_missing, ..)| *is_missing)
        .map(|(_, script, needs)| Fault::MissingScript { script, needs })
}

fn read_camera(graph: &Graph, body: Handle<Node>, faults: &mut Vec<Fault>) -> Option<(Handle<Node>, OrbitCamera)> {
    let camera = graph
        .traverse_iter(body)
        .find_map(|(camera, node)| Some((camera, corrected(node, "Orbit Camera", faults)?)))?;
    for (_, part) in graph.traverse_iter(camera.0) {
        corrected::<WeaponSway>(part, "Weapon Sway", faults);
        corrected::<Weapon>(part, "Weapon", faults);
    }
    Some(camera)
}

fn body_fault(node: &Node, colliders: &[Handle<Node>]) -> Option<Fault> {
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
