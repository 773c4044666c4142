//! Prefabs that are drawn with no node of their own: held weapons and projectiles.

use super::DrawStyle;
use crate::engine::nodes::{ancestors, world_transform};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    material::MaterialResource,
    renderer::bundle::{RenderContext, SurfaceInstanceData},
    resource::model::ModelResource,
    scene::{
        graph::Graph,
        mesh::{Mesh, surface::SurfaceResource},
        node::Node,
    },
};
use std::{cell::RefCell, fmt};

#[derive(Clone)]
struct RigidPart {
    data: SurfaceResource,
    material: MaterialResource,
    style: DrawStyle,
    /// From its vertices to the prefab's frame.
    transform: Matrix4<f32>,
}

/// Each prefab's surfaces, which are read when it is first drawn.
#[derive(Clone, Default)]
pub(crate) struct RigidModels(RefCell<Vec<(ModelResource, Vec<RigidPart>)>>);

impl RigidModels {
    /// `owner` is the node that a click on it would pick.
    pub fn draw(&self, prefab: &ModelResource, world: &Matrix4<f32>, owner: Handle<Node>, context: &mut RenderContext) {
        let mut known = self.0.borrow_mut();
        if known.iter().all(|(own, _)| own != prefab) {
            known.extend(prefab.state().data_ref().map(|model| (prefab.clone(), parts_of(&model.get_scene().graph))));
        }
        let sort_index = context.calculate_sorting_index(world.column(3).xyz());
        for part in known.iter().filter(|(own, _)| own == prefab).flat_map(|(_, parts)| parts) {
            if part.style.is_drawn(context) {
                let instance = SurfaceInstanceData {
                    world_transform: world * part.transform,
                    node_handle: owner,
                    ..Default::default()
                };
                context.storage.push(&part.data, &part.material, part.style.path, sort_index, instance);
            }
        }
    }
}

fn parts_of(graph: &Graph) -> Vec<RigidPart> {
    let shown =
        graph.linear_iter().filter(|node| ancestors(graph, node).all(|own| own.visibility() && own.is_enabled()));
    let mut parts = Vec::new();
    for (node, mesh) in shown.filter_map(|node| Some((node, node.cast::<Mesh>()?))) {
        let (style, transform) = (DrawStyle::of(mesh), world_transform(graph, node));
        let surfaces = mesh.surfaces().iter().filter(|surface| surface.data_ref().is_ok());
        parts.extend(surfaces.map(|own| RigidPart {
            data: own.data(),
            material: own.material().clone(),
            style,
            transform,
        }));
    }
    parts
}

impl fmt::Debug for RigidModels {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("RigidModels")
    }
}
