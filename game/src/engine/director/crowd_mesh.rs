//! The one node that draws all of a scene's characters whose bones are no nodes.

use super::Director;
use crate::{engine::view::draw_crowd, settings::prelude::*};
use fyrox::{
    core::{math::aabb::AxisAlignedBoundingBox, pool::Handle},
    graph::{SceneGraph, constructor::ConstructorProvider},
    renderer::bundle::RenderContext,
    scene::{
        base::{Base, BaseBuilder},
        graph::Graph,
        node::{Node, NodeTrait, RdcControlFlow, UpdateContext, constructor::NodeConstructor},
    },
};
use std::ops::{Deref, DerefMut};

/// It is a child of the scene's root, so that it is drawn even if the Director is hidden or disabled.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7b1")]
#[reflect(derived_type = "Node")]
pub(crate) struct CrowdMesh {
    base: Base,
    #[reflect(hidden)]
    director: Handle<Node>,
}

impl CrowdMesh {
    /// Adds one, unless a saved game has brought it.
    pub(super) fn add_to(graph: &mut Graph, director: Handle<Node>) {
        let is_own = |child: &Handle<Node>| graph[*child].cast::<Self>().is_some_and(|own| own.director == director);
        if !graph[graph.root()].children().iter().any(is_own) {
            graph.add_node(Node::new(Self { base: BaseBuilder::new().with_name("Crowd").build_base(), director }));
        }
    }
}

impl Deref for CrowdMesh {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for CrowdMesh {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}

impl ConstructorProvider<Node, Graph> for CrowdMesh {
    fn constructor() -> NodeConstructor {
        NodeConstructor::new::<Self>()
    }
}

impl NodeTrait for CrowdMesh {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.local_bounding_box()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.world_bounding_box()
    }

    fn id(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    /// The poses are part of the tick.
    fn update(&mut self, context: &mut UpdateContext) {
        let director = context.nodes.try_borrow(self.director).ok().and_then(|node| node.try_get_script::<Director>());
        director.into_iter().for_each(|director| director.game.views.poses.finish());
    }

    fn collect_render_data(&self, context: &mut RenderContext) -> RdcControlFlow {
        if let Ok(director) = context.graph.try_get_script_of::<Director>(self.director) {
            draw_crowd(&director.game.views, &director.game.simulation, context);
        }
        RdcControlFlow::Continue
    }
}
