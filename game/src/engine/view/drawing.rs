//! Hands the renderer the characters whose bones are no nodes.

use super::{CharacterView, CharacterViews};
use crate::{
    engine::skinning::{DrawStyle, MergedSurface, SkinnedModel},
    sim::clips::Pose,
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    graphics::ElementRange,
    renderer::{
        bundle::{RenderContext, SurfaceInstanceData},
        is_shadow_pass,
    },
    scene::{collider::BitMask, node::Node},
};
use std::ptr;

/// The characters that wait for a batch to fill up.
struct OpenBatch<'a> {
    batch: &'a MergedSurface,
    count: usize,
    matrices: Vec<Matrix4<f32>>,
    /// The first of them.
    node: Handle<Node>,
    sort_index: u64,
}

pub(crate) fn draw_crowd(views: &CharacterViews, context: &mut RenderContext) {
    let (mut open, mut bones, mut matrices, mut between) =
        (Vec::<OpenBatch>::new(), Vec::new(), Vec::new(), Pose::default());
    let is_shadow = is_shadow_pass(context.render_pass_name);
    for view in &views.all {
        if let Some((camera, rig)) = view.camera.as_ref().zip(view.config.rig.as_ref()) {
            camera.draw_body(rig, context);
        }
        let Some((model, node)) = view.model.as_ref().zip(context.graph.try_get_node(view.node).ok()) else { continue };
        let (body, feet) = (node.global_transform(), node.global_position());
        let reach = model.reach * body.column(1).norm();
        let middle = view.middle.unwrap_or(feet + body.column(1).xyz() * model.reach / 3.0);
        if !node.global_visibility()
            || !node.is_globally_enabled()
            || context.frustum.is_some_and(|frustum| !frustum.is_intersects_sphere(middle, reach))
        {
            continue;
        }
        let slot = view.state.pose.get();
        let (pose, sort_index) = (
            slot.between_ticks(views.drawn_share.filter(|_| view.is_close), &mut between),
            context.calculate_sorting_index(feet),
        );
        let level = views.detail.mesh_level(feet).or(is_shadow.then_some(0));
        let Some(batch) = level.and_then(|level| model.batches()?.get(level)) else {
            matrices.clear();
            model.add_matrices(&body, pose, view.sword_size, &mut bones, &mut matrices);
            draw_parts(view, model, &matrices, sort_index, context);
            continue;
        };
        let place = open.iter().position(|own| ptr::eq(own.batch, batch)).unwrap_or_else(|| {
            let matrices = Vec::with_capacity(batch.capacity * model.bindings.len());
            open.push(OpenBatch { batch, count: 0, matrices, node: view.node, sort_index });
            open.len() - 1
        });
        model.add_matrices(&body, pose, view.sword_size, &mut bones, &mut open[place].matrices);
        open[place].count += 1;
        if open[place].count == batch.capacity {
            open.swap_remove(place).draw(context);
        }
    }
    open.into_iter().for_each(|own| own.draw(context));
}

/// As its own meshes would.
fn draw_parts(
    view: &CharacterView,
    model: &SkinnedModel,
    matrices: &[Matrix4<f32>],
    sort_index: u64,
    context: &mut RenderContext,
) {
    let has_sword = model.sword_size(view.sword_size) > 0.0;
    for part in model.parts.iter().filter(|part| has_sword || !part.is_of_sword) {
        let mut instance = SurfaceInstanceData { node_handle: view.node, ..Default::default() };
        if !is_drawn(part.style, context) {
            continue;
        } else if part.is_skinned {
            instance.bone_matrices = part.matrices.iter().map(|&matrix| matrices[matrix]).collect();
        } else {
            instance.world_transform = matrices[part.matrices[0]];
        }
        context.storage.push(&part.data, &part.material, part.style.path, sort_index, instance);
    }
}

fn is_drawn(style: DrawStyle, context: &RenderContext) -> bool {
    style.mask & context.render_mask != BitMask::none()
        && (style.casts_shadows || !is_shadow_pass(context.render_pass_name))
}

impl OpenBatch<'_> {
    fn draw(self, context: &mut RenderContext) {
        for surface in &self.batch.surfaces {
            if is_drawn(surface.style, context) {
                let instance = SurfaceInstanceData {
                    bone_matrices: self.matrices.clone(),
                    element_range: ElementRange::Specific { offset: 0, count: self.count * surface.triangles },
                    node_handle: self.node,
                    ..Default::default()
                };
                context.storage.push(&surface.data, &surface.material, surface.style.path, self.sort_index, instance);
            }
        }
    }
}
