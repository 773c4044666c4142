//! A character's part in a shove, which goes along a row of bodies and comes back from any that has no room.

use super::Actor;
use crate::{
    math::{Vec3, flat},
    sim::{
        collision::{Neighbour, NeighbourGrid, Solids},
        motor::{Body, Mode, Surroundings},
    },
};

/// What a shove began with.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shover {
    /// It moves anybody, anywhere.
    Solid,
    /// It moves only agents who are free to make way, and none onto a brink.
    Agent,
    /// One in a vault or on a hold, who cannot swerve. It moves anybody, but none onto a brink.
    Flyer,
}

impl Actor {
    /// Goes into those that its agent is shouldering through.
    pub fn shoulder(&mut self, solids: Solids, dt: f32) {
        (self.share.unshoved, self.share.shoved) = (self.pawn.body.position, Vec3::zeros());
        if let Some(way) = self.way.filter(|way| way.shoulders != Vec3::zeros() && self.is_active()) {
            let offset = way.shoulders * dt * self.time_scale.min(1.0);
            self.be_shoved(Shover::Agent, solids, |body, around| body.shoulder(around, offset));
        }
    }

    /// How much further than a brush it has flown into any of the characters in this step. The grid may be a step old.
    pub fn depth_of_flight(&self, solids: Solids, actors: &[Self], (grid, index): (&NeighbourGrid, usize)) -> f32 {
        if !self.share.has_followed_a_path || self.as_neighbours(index).next().is_none() {
            return 0.0;
        }
        let near = grid.find(index, self.pawn.body.position).into_iter();
        let bodies = near.filter_map(|other| actors[other.index].as_neighbours(other.index).next());
        self.pawn.body.depth_gained(
            Surroundings::new(&self.config.motor, solids),
            (self.share.from, self.share.height),
            bodies,
        )
    }

    /// Begins a shove, with the offset that it has flown by if it has met somebody.
    pub fn barge(&mut self, has_met: bool) {
        let feet = self.pawn.body.position;
        (self.share.unshoved, self.share.shoved) = (feet, if has_met { feet - self.share.from } else { Vec3::zeros() });
    }

    /// Takes back a step of a flight, and falls from there.
    pub fn be_stopped_in_flight(&mut self) {
        self.interrupt();
        self.pawn.body.position = self.share.from;
        self.pawn.body.release(Vec3::zeros());
        if self.share.height < *self.config.motor.height {
            self.pawn.body.lower_to(self.share.height);
        }
    }

    /// Its body, if that has just been moved, with the offset as its velocity.
    pub fn as_shoved(&self, index: usize) -> Option<Neighbour> {
        let velocity = Some(self.share.shoved).filter(|offset| *offset != Vec3::zeros())?;
        let body = self.as_neighbours(index).next()?;
        Some(Neighbour { velocity, gives_way: body.gives_way && !self.share.has_followed_a_path, ..body })
    }

    /// Goes as far as such bodies have come into its own.
    pub fn yield_to_shoved(&mut self, shover: Shover, solids: Solids, shoved: &[Neighbour]) {
        self.share.shoved = Vec3::zeros();
        let makes_way =
            || self.way.is_some_and(|way| way.may_be_shouldered()) && self.is_active() && !self.pawn.is_busy();
        if !shoved.is_empty() && (shover != Shover::Agent || makes_way()) {
            self.be_shoved(shover, solids, |body, around| body.yield_to_bodies(around, shoved));
        }
    }

    /// Goes back out of those who had no room to give way.
    pub fn stop_short_of_bodies(&mut self, solids: Solids, (grid, index): (&NeighbourGrid, usize)) {
        let (start, body) = (self.pawn.body.position, &mut self.pawn.body);
        let gives_way = self.pawn.health > 0 && !body.mode.is_on_a_path();
        if gives_way && flat(start - self.share.unshoved) != Vec3::zeros() {
            let neighbours = grid.find(index, start);
            let around = Surroundings::new(&self.config.motor, solids).among(&neighbours, grid, index);
            body.stop_short_of_bodies(around, self.share.unshoved);
        }
        self.share.shoved = body.position - start;
    }

    fn be_shoved(&mut self, shover: Shover, solids: Solids, go: impl FnOnce(&mut Body, Surroundings)) {
        let mut body = self.pawn.body;
        go(&mut body, Surroundings::new(&self.config.motor, solids.blocking(self.config.blocked)));
        let is_moved = match shover {
            Shover::Solid => true,
            Shover::Flyer if self.pawn.body.mode == Mode::Falling => true,
            Shover::Agent | Shover::Flyer => body.has_firm_footing(),
        };
        if is_moved && self.is_enabled() && self.pawn.is_alive() {
            self.share.shoved = flat(body.position - self.pawn.body.position);
            self.pawn.body = body;
        }
    }
}
