//! Hands the renderer what has no nodes: most characters' bones and meshes, weapon prefabs and projectiles.

use super::{CharacterView, CharacterViews};
use crate::{
    engine::skinning::{MergedSurface, SkinnedModel},
    math::{Isometry, Vec3, frame_of},
    sim::{character::Look, clips::Pose, moves::framework::WeaponPrefab, step::Simulation},
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    graphics::ElementRange,
    renderer::{
        bundle::{RenderContext, SurfaceInstanceData},
        is_shadow_pass,
    },
    scene::node::Node,
};
use std::ptr;

/// A weapon is not drawn from further than this many metres.
const WEAPONS_WITHIN: f32 = 45.0;

/// The characters that wait for a batch to fill up.
struct OpenBatch<'a> {
    batch: &'a MergedSurface,
    count: usize,
    matrices: Vec<Matrix4<f32>>,
    /// The first of them.
    node: Handle<Node>,
    sort_index: u64,
}

pub(crate) fn draw_crowd(views: &CharacterViews, simulation: &Simulation, context: &mut RenderContext) {
    draw_projectiles(views, simulation, context);
    let (mut open, mut bones, mut matrices, mut between) =
        (Vec::<OpenBatch>::new(), Vec::new(), Vec::new(), Pose::default());
    let is_shadow = is_shadow_pass(context.render_pass_name);
    for view in &views.all {
        if let Some((camera, rig)) = view.camera.as_ref().zip(view.config.rig.as_ref()) {
            camera.draw_body(rig, context);
        }
        if view.weapon.is_some() {
            draw_weapon(views, view, &mut between, context);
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

fn draw_weapon(
    views: &CharacterViews,
    view: &CharacterView,
    between: &mut Pose,
    context: &mut RenderContext,
) -> Option<()> {
    let (prefab, rig) = (view.config.weapons.get(view.weapon?)?, view.config.rig.as_ref()?);
    let body = context
        .graph
        .try_get_node(view.node)
        .ok()
        .filter(|own| own.global_visibility() && own.is_globally_enabled())?;
    let (feet, height) = (view.middle.unwrap_or(body.global_position()), *view.config.motor.height);
    let is_in_view = context.frustum.is_none_or(|frustum| frustum.is_intersects_sphere(feet, 2.0 * height));
    (is_in_view && views.detail.distance_to(feet).is_none_or(|distance| distance < WEAPONS_WITHIN)).then_some(())?;
    let (slot, hand) = (view.state.pose.get(), rig.arms[1].end);
    let hand = match context.graph.try_get_node(rig.skeleton.node(hand)) {
        Ok(node) => frame_of(&node.global_transform()),
        Err(_) => {
            let pose = slot.between_ticks(views.drawn_share.filter(|_| view.is_close), between);
            let chain = std::iter::successors(Some(hand), |&bone| rig.skeleton.parent(bone));
            let in_the_model =
                chain.into_iter().try_fold(Isometry::identity(), |below, bone| Some(pose.0.get(bone)? * below))?;
            frame_of(&body.global_transform()) * rig.skeleton.mount * in_the_model
        }
    };
    let world = (hand * slot.poser.weapon_in_hand())
        .to_homogeneous()
        .prepend_scaling(WeaponPrefab::scale_for(&view.config.motor));
    views.rigid_models.draw(&prefab.resource, &world, view.node, context);
    Some(())
}

fn draw_projectiles(views: &CharacterViews, simulation: &Simulation, context: &mut RenderContext) {
    let behind = (1.0 - views.drawn_share.unwrap_or(1.0)) * simulation.rules.step_seconds;
    for projectile in &simulation.projectiles {
        let shot = &projectile.shot;
        if let Some(model) = &shot.model {
            let place: Vec3 = shot.origin - shot.direction * shot.speed * behind;
            let frame = Isometry::from_parts(place.into(), Look::along(shot.direction).rotation());
            views.rigid_models.draw(model, &frame.to_homogeneous(), projectile.shooter, context);
        }
    }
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
        if !part.style.is_drawn(context) {
            continue;
        } else if part.is_skinned {
            instance.bone_matrices = part.matrices.iter().map(|&matrix| matrices[matrix]).collect();
        } else {
            instance.world_transform = matrices[part.matrices[0]];
        }
        context.storage.push(&part.data, &part.material, part.style.path, sort_index, instance);
    }
}

impl OpenBatch<'_> {
    fn draw(self, context: &mut RenderContext) {
        for surface in &self.batch.surfaces {
            if surface.style.is_drawn(context) {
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
