//! An agent's turn at a link: waiting for it, keeping it, and getting to the start.

use super::{
    Command, Link, LinkKind, NavAgent, Navigator, TravelContext, agent::Control, crossing::Crossing, rehearse,
};
use crate::{
    character::Drive,
    math::{Vec3, flat, turn_between, yaw_of},
};
use fyrox::{core::pool::Handle, scene::node::Node};

/// Within this distance of a link an agent takes its turn, or waits for it.
const QUEUE_DISTANCE: f32 = 1.4;
/// One that has had its turn for this many seconds is being kept from the link by those who wait.
const LONGEST_APPROACH: f32 = 1.5;
const AT_LINK: f32 = 0.22;

impl NavAgent {
    /// Keeps the turn at its link while a vault plays.
    pub(crate) fn hold_turn(&self, navigator: &mut Navigator, node: Handle<Node>) {
        if let Control::Vaulting(Some(link)) = self.control
            && link < navigator.links.len()
        {
            navigator.claim(link, node);
        }
    }

    /// Whether other bodies are to make way for it, and not it for them.
    pub(crate) fn has_right_of_way(&self) -> bool {
        match self.control {
            Control::Agent => self.had_turn_for > LONGEST_APPROACH,
            Control::Crossing(_, crossing) => crossing.has_right_of_way(),
            Control::Vaulting(_) | Control::Airborne(_) => false,
        }
    }

    /// Waits for a turn, checks that the link is still passable, and hands over when in place.
    pub(super) fn approach_link(
        &mut self,
        now: &mut TravelContext,
        index: usize,
        drive: &mut Drive,
        had_turn_for: f32,
        dt: f32,
    ) -> Option<Command> {
        let (mut link, body, around) = (now.navigator.links[index], now.body, now.around);
        let distance = flat(link.start - body.position).norm();
        if distance > QUEUE_DISTANCE {
            (self.checked, self.waited) = (None, 0.0);
            return None;
        }
        let landing_taken = around
            .neighbours
            .iter()
            .any(|other| (other.position - link.end).norm() < other.radius + *around.motor.radius);
        self.waited += dt;
        if landing_taken && self.waited < 1.0 || !now.navigator.claim(index, now.node) {
            drive.velocity = Vec3::zeros();
            return None;
        }
        self.had_turn_for = had_turn_for + dt;
        // Where the obstacle has gone since the bake, a drop's way of crossing walks over its place.
        let mut kinds = [link.kind].into_iter().chain(link.kind.is_probed().then_some(LinkKind::Drop));
        let is_passable =
            |&kind: &LinkKind| rehearse(around.solids, around.motor, now.kit, Link { kind, ..link }).is_some();
        self.checked =
            self.checked.filter(|&(checked, _)| checked == index).or_else(|| Some((index, kinds.find(is_passable)?)));
        let Some((_, kind)) = self.checked else {
            now.navigator.close(index);
            return None;
        };
        link.kind = kind;
        let facing = yaw_of(link.direction());
        if !link.kind.is_probed() {
            if distance < AT_LINK {
                self.control = Control::Crossing(index, Crossing::new(link));
            }
            return (distance < AT_LINK).then_some(Command::Go(*drive));
        }
        // A vault starts as soon as it can, so that a run carries into it.
        let off_course = turn_between(body.yaw, facing).abs();
        let vault = (off_course < 0.6 && distance < 1.0).then(|| now.vault()).flatten();
        if let Some(vault) = vault {
            self.control = Control::Vaulting(Some(index));
            return Some(vault);
        }
        if distance < AT_LINK && off_course < 0.02 && body.velocity.norm() < 0.1 {
            now.navigator.close(index);
        }
        (distance < AT_LINK).then(|| {
            Command::Go(Drive { velocity: flat(link.start - body.position) * 2.0, facing: Some(facing), kerb: 0.0 })
        })
    }
}
