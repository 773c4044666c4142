//! The links that a lift makes.

use super::{Link, Surface, link::RIDE};
use crate::{
    math::Vec3,
    world::{Ferry, Gate},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use serde::{Deserialize, Serialize};

/// How far a body waits from the rim, in metres.
const STANDS_BACK: f32 = 0.5;

/// A ride from one gate to another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Crossway {
    pub link: Link,
    /// The body of its ferry.
    pub body: Handle<Node>,
    pub gates: [Gate; 2],
}

impl Crossway {
    pub fn all(ferries: &[Ferry], surface: &Surface, radius: f32) -> Vec<Self> {
        let landing = |gate: &Gate| -> Option<(Gate, Vec3)> {
            let wanted = gate.point + gate.outward * (radius + STANDS_BACK);
            Some((*gate, surface.inset(surface.locate(wanted, STANDS_BACK, [0.5; 2])?, 0.05).point))
        };
        let mut all = Vec::new();
        for ferry in ferries.iter().filter(|ferry| ferry.depth_of(Vec3::zeros()) > radius) {
            let landings: Vec<_> = ferry.gates.iter().filter_map(landing).collect();
            for &(from, start) in &landings {
                all.extend(landings.iter().filter(|(to, _)| to.stop != from.stop).map(|&(to, end)| Self {
                    link: Link { action: RIDE, by: RIDE, start, end },
                    body: ferry.body,
                    gates: [from, to],
                }));
            }
        }
        all
    }
}
