//! What the Director changes in a character's nodes, and how it puts that back.

use crate::{
    engine::{
        nodes::local_frame,
        physics::{NO_GROUPS, WrittenPose, unmark_density},
    },
    math::{Isometry, Vec3, unplace},
    sim::{actor::CharacterConfig, collision::shapes::Capsule, motor::Mode},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        animation::AnimationPlayer,
        collider::{BitMask, Collider, ColliderShape, InteractionGroups},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use serde::{Deserialize, Serialize, de::IgnoredAny};

/// Colliders, each with the memberships and the filter that it had.
type Groups = Vec<(Handle<Node>, [u32; 2])>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct NodeState {
    /// Where its node was last put.
    pub placed: Vec3,
    /// The same in full, to notice when game code moves it.
    pub written: Option<WrittenPose>,
    /// Its collision groups, while they are switched off.
    collision_groups: Groups,
    solver_groups: Groups,
    /// The restitution of its colliders, while they have another.
    restitutions: Vec<(Handle<Node>, f32)>,
    /// The ends and the radius of its capsule, while that has others.
    standing_capsule: Option<(Handle<Node>, [Vec3; 2], f32)>,
    /// The sword's node, with the scale that it had before it was ever shrunk.
    pub sword_scale: Option<(Handle<Node>, Vec3)>,
    /// The Animation Player whose own playback was switched off.
    stopped_player: Option<Handle<Node>>,
    /// How its model's topmost node was placed and scaled, if that has been taken out.
    pub model: Option<(Isometry, Vec3)>,
    /// In a game that release 0.1.0 has saved, the meshes whose shadows it had switched off, after how far that went.
    #[serde(skip_serializing)]
    shadows: (IgnoredAny, Vec<Handle<Node>>),
}

impl NodeState {
    /// Takes over a character's body and its animation.
    pub fn take_over(
        &mut self,
        graph: &mut Graph,
        node: Handle<Node>,
        config: &CharacterConfig,
        colliders: &[Handle<Node>],
    ) {
        self.put_back(graph);
        for mesh in self.shadows.1.drain(..) {
            graph.try_get_node_mut(mesh).map(|mesh| mesh.set_cast_shadows(true)).ok();
        }
        if let Some(body) = graph[node].cast_mut::<RigidBody>() {
            body.set_body_type(RigidBodyType::KinematicPositionBased);
        }
        colliders.iter().for_each(|&collider| unmark_density(graph, collider));
        // A kinematic body is infinitely heavy, and would launch any loose thing that it brushed.
        self.solver_groups = switch_off(graph, colliders, Collider::set_solver_groups);
        let posed = config.rig.as_ref().filter(|rig| *rig.settings.pose_bones);
        self.stopped_player = posed.map(|rig| rig.player).filter(|&player| set_playback(graph, player, false));
    }

    pub fn put_back(&mut self, graph: &mut Graph) {
        self.set_bounce(graph, &[], None);
        self.set_capsule(graph, &[], None);
        switch_on(graph, &mut self.solver_groups, Collider::set_solver_groups);
        switch_on(graph, &mut self.collision_groups, Collider::set_collision_groups);
        self.stopped_player.take().inspect(|&player| _ = set_playback(graph, player, true));
    }

    /// Its colliders are off while it flies, and otherwise have whatever groups their designer gave them.
    pub fn follow_mode(&mut self, graph: &mut Graph, colliders: &[Handle<Node>], mode: Mode) {
        if mode != Mode::Flying {
            switch_on(graph, &mut self.collision_groups, Collider::set_collision_groups);
        } else if self.collision_groups.is_empty() {
            self.collision_groups = switch_off(graph, colliders, Collider::set_collision_groups);
        }
    }

    /// While loose bodies are running into it, the physics throws them back with some share of their speed.
    pub fn follow_collisions(&mut self, graph: &mut Graph, colliders: &[Handle<Node>], bounce: Option<f32>) {
        self.set_bounce(graph, colliders, bounce);
        if bounce.is_some() {
            switch_on(graph, &mut self.solver_groups, Collider::set_solver_groups);
        } else if self.solver_groups.is_empty() {
            self.solver_groups = switch_off(graph, colliders, Collider::set_solver_groups);
        }
    }

    /// Gives its capsule collider another shape, as seen from its node, or else its own.
    pub fn set_capsule(&mut self, graph: &mut Graph, colliders: &[Handle<Node>], wanted: Option<Capsule>) {
        let capsule_of = |collider: Handle<Node>| match graph.try_get_of_type::<Collider>(collider).ok()?.shape() {
            ColliderShape::Capsule(own) => Some((collider, [own.begin, own.end], own.radius)),
            _ => None,
        };
        let (collider, ends, radius) = match wanted {
            None if let Some(standing) = self.standing_capsule.take() => standing,
            Some(wanted) if let Some(now) = colliders.iter().copied().find_map(capsule_of) => {
                let ends = wanted.ends.map(|end| unplace(&local_frame(&graph[now.0]), end));
                self.standing_capsule.get_or_insert(now);
                // Each change has the physics make a new shape.
                if (ends[0] - now.1[0]).norm() + (ends[1] - now.1[1]).norm() < 0.01 {
                    return;
                }
                (now.0, ends, wanted.radius)
            }
            _ => return,
        };
        if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(collider) {
            collider.set_shape(ColliderShape::capsule(ends[0], ends[1], radius));
        }
    }

    /// The physics takes the mean of two colliders' restitutions, and most have none.
    fn set_bounce(&mut self, graph: &mut Graph, colliders: &[Handle<Node>], bounce: Option<f32>) {
        for (collider, own) in self.restitutions.drain(..) {
            graph.try_get_mut_of_type::<Collider>(collider).map(|collider| collider.set_restitution(own)).ok();
        }
        let Some(bounce) = bounce else { return };
        for &handle in colliders {
            if let Some(collider) =
                graph.try_get_mut_of_type::<Collider>(handle).ok().filter(|own| own.restitution() == 0.0)
            {
                self.restitutions.push((handle, collider.set_restitution(2.0 * bounce)));
            }
        }
    }

    /// Whether its colliders have their own shape and bounce, and the groups that go with a mode.
    pub fn has_plain_collider(&self, mode: Mode) -> bool {
        self.standing_capsule.is_none()
            && self.restitutions.is_empty()
            && !self.solver_groups.is_empty()
            && self.collision_groups.is_empty() == (mode != Mode::Flying)
    }

    /// Sends its body to a frame, and returns the local frame that its node is to get, unless it has that. `before` is how the
    /// node is now. Both are needed, since moves of a millimetre or less never reach the body from the node.
    pub fn send(&mut self, node: &mut Node, before: WrittenPose, frame: Isometry) -> Option<Isometry> {
        let after = before.moved_to(&frame);
        (self.placed, self.written) = (frame.translation.vector, Some(after));
        if let Some(body) = node.cast_mut::<RigidBody>() {
            body.set_next_kinematic_position(frame);
        }
        (after.local != before.local).then_some(after.local)
    }
}

/// Each of the engine's setters returns what was there.
type Setter = fn(&mut Collider, InteractionGroups) -> InteractionGroups;

fn switch_off(graph: &mut Graph, colliders: &[Handle<Node>], set: Setter) -> Groups {
    let switched = colliders.iter().filter_map(|&collider| {
        let own = set(graph.try_get_mut_of_type(collider).ok()?, NO_GROUPS);
        Some((collider, [own.memberships.0, own.filter.0]))
    });
    switched.collect()
}

fn switch_on(graph: &mut Graph, groups: &mut Groups, set: Setter) {
    for (collider, [memberships, filter]) in groups.drain(..) {
        if let Ok(collider) = graph.try_get_mut_of_type(collider) {
            set(collider, InteractionGroups::new(BitMask(memberships), BitMask(filter)));
        }
    }
}

/// Says whether that changed it.
fn set_playback(graph: &mut Graph, player: Handle<Node>, plays: bool) -> bool {
    let player =
        graph.try_get_mut_of_type::<AnimationPlayer>(player).ok().filter(|player| player.is_auto_apply() != plays);
    player.map(|player| player.set_auto_apply(plays)).is_some()
}
