//! The prefabs and the demo scenes.

mod arena;
mod characters;
mod course;
mod enemies;
mod lanes;
mod level;
mod obstacles;
mod pieces;
mod rooftops;
mod starter;
mod weapons;

use crate::{Outcome, workshop::Workshop};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};

pub use rooftops::{Cue, rooftop_cues};

pub fn write(workshop: &mut Workshop) -> Outcome {
    obstacles::write(workshop)?;
    characters::write(workshop)?;
    enemies::write(workshop)?;
    pieces::write(workshop)?;
    starter::write_goal(workshop)?;
    starter::write(workshop)?;
    course::write(workshop)?;
    arena::write(workshop)?;
    rooftops::write(workshop)
}

/// A scene whose root is a rigid body, so that an instance of it is moved as one.
fn body_prefab(base: BaseBuilder, body_type: RigidBodyType) -> (Scene, Handle<Node>) {
    let mut scene = Scene::new();
    let placeholder = scene.graph.root();
    scene.graph.change_root_node(RigidBodyBuilder::new(base).with_body_type(body_type).build_node());
    scene.graph.remove_node(placeholder);
    let root = scene.graph.root();
    (scene, root)
}
