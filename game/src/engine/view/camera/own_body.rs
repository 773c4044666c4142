//! The character's own body in first person.

use crate::{
    engine::nodes::{ancestors, set_world_frame, world_frame},
    math::{Isometry, UP, Vec3, flat, forward, smooth_progress},
    sim::{
        character::Pawn,
        clips::{Held, Posed, Rig},
    },
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    renderer::{
        bundle::{RenderContext, SurfaceInstanceData},
        is_shadow_pass,
    },
    scene::{collider::BitMask, graph::Graph, mesh::Mesh, node::Node},
};
use serde::{Deserialize, Serialize};

/// The seconds in which the hands leave a weapon for an action, or come back to it.
const LETTING_GO: f32 = 0.16;
/// How far the head's joint is behind the eye, and how much further for one who looks straight down, in metres.
const BEHIND: f32 = 0.1;
const BEHIND_LOOKING_DOWN: f32 = 0.16;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct OwnBody {
    /// From 0 to 1: how far an action has taken the hands.
    busy: f32,
    /// It is tumbling round the eye, which would see only its inside.
    is_in_the_way: bool,
    /// An action that has no use for its props would wave them before the eye.
    hides_props: bool,
}

/// The nodes of a holder that the hands go to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grips {
    carried: Handle<Node>,
    /// Left, then right.
    hands: [Handle<Node>; 2],
}

impl Grips {
    pub fn of(graph: &Graph, holder: Handle<Node>) -> Option<Self> {
        let carried = *graph.try_get_node(holder).ok()?.children().first()?;
        let held = graph[carried].try_get_script::<Held>()?;
        Some(Self {
            carried,
            hands: [*held.second_grip, if graph.is_valid_handle(*held.grip) { *held.grip } else { carried }],
        })
    }
}

impl OwnBody {
    pub fn pass_time(&mut self, is_busy: bool, dt: f32) {
        self.busy = (self.busy + if is_busy { dt } else { -dt } / LETTING_GO).clamp(0.0, 1.0);
    }

    /// How far the hands are on the weapon, from 0 to 1.
    pub fn holding(&self) -> f32 {
        1.0 - smooth_progress(0.0, 1.0, self.busy)
    }

    /// Brings the trunk under the eye and the hands to the grips. `kick` is how far a punch has taken the holder, which the left hand
    /// does not go with.
    pub fn fit(
        &mut self,
        graph: &mut Graph,
        (pawn, rig): (&Pawn, &Rig),
        (eye, grips, kick): (Vec3, Option<Grips>, f32),
        posed: &mut Posed,
    ) {
        let (skeleton, holding, ahead) = (&rig.skeleton, self.holding(), forward(pawn.look.yaw));
        let behind = BEHIND + BEHIND_LOOKING_DOWN * libm::sinf(-pawn.look.pitch).max(0.0);
        let gap = flat(eye - ahead * behind - posed.position(rig.head)) * holding;
        let ankles = rig.legs.map(|leg| posed.tip(leg));
        let back = (posed.position(rig.head) - posed.position(rig.spine)).norm().max(0.1);
        rig.bend_back(UP.cross(&gap.cap_magnitude(0.6 * back)) * 0.7 / back, posed);
        posed.shift(skeleton, rig.hips, flat(eye - ahead * behind - posed.position(rig.head)) * holding);
        rig.legs.into_iter().zip(ankles).for_each(|(leg, ankle)| posed.reach(skeleton, leg, ankle));
        self.is_in_the_way =
            posed.position(rig.hips).y.max(rig.collar(posed).translation.y + 0.5 * rig.anatomy.trunk_radius) > eye.y;

        self.hides_props = holding < 1.0 && pawn.action() != Some("attack") && (self.hides_props || pawn.is_busy());
        let Some(grips) = grips.filter(|_| holding > 0.0) else { return };
        let chest = rig.collar(posed).rotation * Vec3::z();
        rig.bend_back(UP * flat(chest).cross(&ahead).y * holding, posed);
        for (side, grip) in grips.hands.into_iter().enumerate() {
            let Ok(grip) = graph.try_get_node(grip) else { continue };
            let stays = pawn.look.rotation() * Vec3::z() * kick.min(0.0) * f32::from(side == 0);
            let fist = Isometry::from(stays) * world_frame(graph, grip);
            // The shoulders are out of view, so an arm that is too short comes forward whole.
            posed.shift(skeleton, rig.arms[side].upper, rig.shortfall_to(side, &fist, posed) * holding);
            rig.set_fist(side, &fist, holding, posed);
        }
        if holding < 1.0 {
            let [grip, carried] = [grips.hands[1], grips.carried].map(|node| world_frame(graph, &graph[node]));
            set_world_frame(graph, grips.carried, &(rig.fist(1, posed) * grip.inverse() * carried));
        }
    }

    /// Draws meshes that are hidden. They cast whole shadows, and only a view from inside the head leaves that out.
    pub fn draw(&self, (skin, camera): (&[Handle<Node>], Handle<Node>), rig: &Rig, context: &mut RenderContext) {
        let (graph, is_shadow) = (context.graph, is_shadow_pass(context.render_pass_name));
        let Ok(neck) = graph.try_get_node(rig.skeleton.node(rig.anatomy.neck)) else { return };
        let Ok(camera) = graph.try_get_node(camera) else { return };
        let is_own_view =
            !is_shadow && (context.observer_position.translation - camera.global_position()).norm() < 0.05;
        let is_unseen = |node: &Node| node.handle() == neck.handle() || self.hides_props && node.has_script::<Held>();
        let is_left_out = |node: &Node| is_own_view && ancestors(graph, node).any(is_unseen);
        let is_shown = |node: &Node| node.visibility() || skin.contains(&node.handle());
        let stump = Matrix4::new_translation(&neck.global_position()) * Matrix4::new_scaling(1e-3);
        let matrix = |bone: &Handle<Node>| match graph.try_get_node(*bone) {
            Ok(bone) if !is_left_out(bone) => bone.global_transform() * bone.inv_bind_pose_transform(),
            _ => stump,
        };
        for node in skin
            .iter()
            .filter_map(|&mesh| graph.try_get_node(mesh).ok())
            .filter(|_| !(is_own_view && self.is_in_the_way))
        {
            let Some(mesh) = node.cast::<Mesh>() else { continue };
            let is_masked =
                *mesh.render_mask & context.render_mask == BitMask::none() || is_shadow && !mesh.cast_shadows();
            if is_masked || is_left_out(node) || !node.is_globally_enabled() || !ancestors(graph, node).all(is_shown) {
                continue;
            }
            let sort_index = context.calculate_sorting_index(mesh.global_position());
            for surface in mesh.surfaces().iter().filter(|surface| surface.data_ref().is_ok()) {
                let instance = SurfaceInstanceData {
                    world_transform: if surface.bones().is_empty() {
                        mesh.global_transform()
                    } else {
                        Matrix4::identity()
                    },
                    bone_matrices: surface.bones().iter().map(matrix).collect(),
                    node_handle: node.handle(),
                    ..Default::default()
                };
                context.storage.push(surface.data_ref(), surface.material(), mesh.render_path(), sort_index, instance);
            }
        }
    }
}
