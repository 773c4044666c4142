//! Reads a character's scripts and model, and finds what is wrong with them.

use crate::{
    actor::{Character, Fault},
    animation::{Animator, ClipCache, Rig},
    combat::{Melee, MeleeKit},
    enemy::Enemy,
    math::Vec3,
    motor::Motor,
    player::{OrbitCamera, Player},
    settings::correct,
    vault::{VaultKit, Vaulter},
    weapon::{Weapon, WeaponSway},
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
    script::ScriptTrait,
};

/// A character's settings, in range, with the bones and clips that they name. The game and the
/// editor both get theirs from [`Self::read`].
#[derive(Clone, Debug)]
pub struct Blueprint {
    /// The motor's settings.
    pub motor: Motor,
    /// The model, unless it cannot be posed.
    pub rig: Option<Rig>,
    /// The vault's settings and clips, unless it cannot vault.
    pub vault: Option<VaultKit>,
    /// Its mind, if it is an enemy.
    pub enemy: Option<Enemy>,
    /// Its attacks, if it fights.
    pub melee: Option<MeleeKit>,
    /// What is wrong with it.
    pub faults: Vec<Fault>,
    pub(super) health: u32,
    pub(super) sword_scale: Vec3,
    pub(super) colliders: Vec<Handle<Node>>,
    pub(super) camera: Option<(Handle<Node>, OrbitCamera)>,
    /// The scripts as they were read, to notice when game code changes one.
    pub(super) sources: Sources,
}

#[derive(Clone, Debug)]
pub(super) struct Sources(Option<Motor>, Option<Animator>, Option<Vaulter>, Option<Enemy>, Option<Melee>);

impl Blueprint {
    /// Reads a node, if it has any of a character's scripts.
    pub fn read(graph: &Graph, handle: Handle<Node>, cache: &mut ClipCache) -> Option<Self> {
        let node = graph.try_get_node(handle).ok()?;
        let first_script = first_script(node)?;
        let is_solid = |child: &Handle<Node>| {
            graph.try_get_of_type::<Collider>(*child).is_ok_and(|collider| !collider.is_sensor())
        };
        let colliders: Vec<_> = node.children().iter().copied().filter(is_solid).collect();
        let mut faults = Vec::from_iter(body_fault(node, &colliders));
        let character = corrected::<Character>(node, "Character", &mut faults);
        let motor = corrected::<Motor>(node, "Motor", &mut faults);
        let animator = corrected::<Animator>(node, "Animator", &mut faults);
        let vaulter = corrected::<Vaulter>(node, "Vaulter", &mut faults);
        corrected::<Player>(node, "Player", &mut faults);
        let enemy = corrected::<Enemy>(node, "Enemy", &mut faults);
        faults.extend(enemy.as_ref().and_then(|enemy| enemy.contradiction(graph)));
        let melee = corrected::<Melee>(node, "Melee", &mut faults);
        for (missing, script, needs) in [
            (character.is_none(), first_script, "Character"),
            (motor.is_none(), first_script, "Motor"),
            (vaulter.is_some() && animator.is_none(), "Vaulter", "Animator"),
            (melee.is_some() && animator.is_none(), "Melee", "Animator"),
            (melee.is_some() && enemy.is_none(), "Melee", "Enemy"),
        ] {
            faults.extend(missing.then_some(Fault::MissingScript { script, needs }));
        }
        let motor = motor.unwrap_or_default();
        faults.extend(motor.contradiction());
        faults.extend(vaulter.iter().flat_map(|vaulter| vaulter.contradictions(*motor.step_height)));
        let rig = animator.map(|animator| Rig::read(graph, handle, &animator, cache, &mut faults));
        let rig = rig.and_then(|rig| rig.map_err(|fault| faults.push(fault)).ok());
        let vault =
            vaulter.zip(rig.as_ref()).map(|(vaulter, rig)| VaultKit::read(graph, &vaulter, rig, cache, &mut faults));
        let camera = graph
            .traverse_iter(handle)
            .find_map(|(camera, node)| Some((camera, corrected(node, "Orbit Camera", &mut faults)?)));
        for (_, part) in camera.iter().flat_map(|(camera, _)| graph.traverse_iter(*camera)) {
            corrected::<WeaponSway>(part, "Weapon Sway", &mut faults);
            corrected::<Weapon>(part, "Weapon", &mut faults);
        }
        let melee = melee
            .zip(rig.as_ref())
            .map(|(melee, rig)| MeleeKit::read(graph, &melee, rig, *motor.radius, cache, &mut faults));
        let sword = melee.as_ref().and_then(|kit| graph.try_get_node(*kit.settings.sword).ok());
        let sword_scale = sword.map_or(Vec3::repeat(1.0), |sword| **sword.local_transform().scale());
        let sources = Sources::of(node);
        let health = *character.unwrap_or_default().health;
        Some(Self { motor, rig, vault, enemy, melee, faults, health, sword_scale, colliders, camera, sources })
    }

    /// The character that a scene's navmesh is baked for: its fastest enemy, or else its player.
    pub fn of_traveller(graph: &Graph, root: Handle<Node>) -> Option<Self> {
        let rank = |node: &Node| {
            (
                node.has_script::<Enemy>(),
                node.try_get_script::<Motor>().map_or(0, |motor| (*motor.run_speed * 100.0) as u32),
            )
        };
        let travellers =
            graph.traverse_iter(root).filter(|(_, node)| node.has_script::<Enemy>() || node.has_script::<Player>());
        let (handle, _) = travellers.max_by_key(|(handle, node)| (rank(node), std::cmp::Reverse(handle.index())))?;
        Self::read(graph, handle, &mut ClipCache::default())
    }

    /// Brings the settings on a node into range.
    pub fn correct_scripts(node: &mut Node) {
        fn correct_script<T: ScriptTrait + Default>(node: &mut Node) {
            node.try_get_script_mut::<T>().map(correct);
        }
        correct_script::<Character>(node);
        correct_script::<Motor>(node);
        correct_script::<Animator>(node);
        correct_script::<Vaulter>(node);
        correct_script::<Player>(node);
        correct_script::<Enemy>(node);
        correct_script::<Melee>(node);
        correct_script::<OrbitCamera>(node);
        correct_script::<WeaponSway>(node);
        correct_script::<Weapon>(node);
    }

    /// Whether a node has any of a character's scripts.
    pub fn describes(node: &Node) -> bool {
        first_script(node).is_some()
    }
}

impl Sources {
    /// A NaN differs from itself, so the caller replaces those first.
    pub fn are_current(&self, node: &Node) -> bool {
        self.0.as_ref() == node.try_get_script()
            && self.1.as_ref() == node.try_get_script()
            && self.2.as_ref() == node.try_get_script()
            && self.3.as_ref() == node.try_get_script()
            && self.4.as_ref() == node.try_get_script()
    }

    pub fn of(node: &Node) -> Self {
        Self(
            node.try_get_script().cloned(),
            node.try_get_script().cloned(),
            node.try_get_script().cloned(),
            node.try_get_script().cloned(),
            node.try_get_script().cloned(),
        )
    }
}

fn first_script(node: &Node) -> Option<&'static str> {
    let scripts = [
        (node.has_script::<Character>(), "Character"),
        (node.has_script::<Motor>(), "Motor"),
        (node.has_script::<Animator>(), "Animator"),
        (node.has_script::<Vaulter>(), "Vaulter"),
        (node.has_script::<Player>(), "Player"),
        (node.has_script::<Enemy>(), "Enemy"),
        (node.has_script::<Melee>(), "Melee"),
    ];
    scripts.into_iter().find_map(|(present, name)| present.then_some(name))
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
