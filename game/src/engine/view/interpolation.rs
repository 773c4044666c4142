//! Draws what moves between where two ticks have it.
//!
//! Only the engine's global transforms, which it draws from, are left changed, and the next tick begins by putting those
//! back as they were. So nothing in a tick depends on how often it was drawn.

use crate::{
    engine::{
        nodes::{local_frame, set_local_frame, set_world_frame, world_frame},
        physics::StandInPhysics,
    },
    math::{Isometry, mix_frames},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};

/// A longer move in one tick, in metres, is a cut.
const LONGEST_MOVE: f32 = 1.5;

#[derive(Debug, Default)]
pub(crate) struct Interpolation {
    /// The tick that was last drawn, and how many there were between it and the one before.
    ticks: (u64, u64),
    /// For each node, its frame in those two.
    frames: FxHashMap<Handle<Node>, [Isometry; 2]>,
    /// The nodes that the last tick left to be drawn so, each with its frame then. The physics may have moved it since, but
    /// its global transform is still made from that frame.
    movers: Vec<(Handle<Node>, Isometry)>,
    /// How far from the one to the other they are drawn, until that is undone.
    share: Option<f32>,
    /// The scene's own would take the drawn places for real ones.
    physics: StandInPhysics,
}

impl Clone for Interpolation {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Interpolation {
    /// Call it at the end of a tick, with the nodes that are to be drawn so, with all below them.
    pub fn note(&mut self, graph: &Graph, movers: impl Iterator<Item = Handle<Node>>) {
        self.movers.clear();
        self.movers.extend(movers.filter_map(|mover| Some((mover, local_frame(graph.try_get_node(mover).ok()?)))));
    }

    pub fn share(&self) -> Option<f32> {
        self.share
    }

    /// Call it at the start of a tick.
    pub fn undo(&mut self, graph: &mut Graph) {
        if self.share.take().is_none() {
            return;
        }
        self.movers.retain(|&(mover, _)| graph.is_valid_handle(mover));
        let now = Vec::from_iter(self.movers.iter().map(|&(mover, _)| (mover, local_frame(&graph[mover]))));
        self.movers.iter().for_each(|(mover, frame)| set_local_frame(&mut graph[*mover], frame));
        self.physics.update_global_transforms(graph, now.iter().map(|&(mover, _)| mover));
        now.iter().for_each(|(mover, frame)| set_local_frame(&mut graph[*mover], frame));
    }

    /// `tick` counts those in which the game went on, and `share` is how much of the time to the next has passed.
    pub fn draw(&mut self, graph: &mut Graph, tick: u64, share: f32, screen: Vector2<f32>) {
        let movers =
            Vec::from_iter(self.movers.iter().map(|&(mover, _)| mover).filter(|&mover| graph.is_valid_handle(mover)));
        if tick != self.ticks.0 {
            self.ticks = (tick, tick.abs_diff(self.ticks.0));
            let nodes = movers.iter().flat_map(|&mover| graph.traverse_iter(mover));
            let frames = nodes.map(|(handle, node)| {
                // A camera that went with its parent would swing out as that turned.
                let now = if node.is_camera() { world_frame(graph, node) } else { local_frame(node) };
                let is_near = |before: &Isometry| {
                    (before.translation.vector - now.translation.vector).norm() < LONGEST_MOVE * self.ticks.1 as f32
                };
                (handle, [self.frames.get(&handle).map(|[_, last]| *last).filter(is_near).unwrap_or(now), now])
            });
            self.frames = frames.collect();
        }
        let share = 1.0 - (1.0 - share) / self.ticks.1.max(1) as f32;
        self.share = Some(share);
        let (mut changed, mut cameras) = (Vec::new(), Vec::new());
        for (&handle, [before, now]) in &self.frames {
            let Ok(node) = graph.try_get_node_mut(handle) else { continue };
            let between = mix_frames(before, now, share);
            if node.is_camera() {
                cameras.push((handle, between));
                changed.push((handle, local_frame(node)));
            } else if before != now {
                changed.push((handle, local_frame(node)));
                set_local_frame(node, &between);
            }
        }
        cameras.iter().for_each(|(camera, frame)| set_world_frame(graph, *camera, frame));
        self.physics.update_global_transforms(graph, movers.into_iter());
        for (camera, _) in cameras {
            graph[camera].cast_mut::<Camera>().into_iter().for_each(|camera| camera.calculate_matrices(screen));
        }
        changed.iter().for_each(|(handle, frame)| set_local_frame(&mut graph[*handle], frame));
    }
}
