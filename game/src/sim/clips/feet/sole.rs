//! Where a foot meets the ground.

use crate::{
    math::{Isometry, UP, Vec3, flat, left_of, place, turn_between, turned, unplace, yaw_of},
    sim::clips::{Limb, Posed, Skeleton},
};
use serde::{Deserialize, Serialize};

/// A foot as the mark that it would leave if it were set flat. Rolling from heel to toe does not move that.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Print {
    /// Below the ball of the foot. Its height is that of the lowest part of the sole.
    pub point: Vec3,
    pub yaw: f32,
}

impl Print {
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self { point: self.point.lerp(&other.point, share), yaw: self.yaw + turn_between(self.yaw, other.yaw) * share }
    }

    /// Prints that a body has in its own frame, on the level ground of the world.
    pub fn of_body(prints: [Self; 2], feet: Vec3, yaw: f32) -> [Self; 2] {
        let turn = turned(yaw);
        prints.map(|print| Self { point: flat(feet + turn * print.point), yaw: yaw + print.yaw })
    }
}

/// The measures of a leg and its foot, from the standing pose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sole {
    pub leg: Limb,
    pub toes: Option<usize>,
    /// The ball of the foot and the direction to its left, in the foot's frame.
    pub ball: Vec3,
    left: Vec3,
    /// How far the ball is ahead of the ankle.
    pub length: f32,
    /// Of the ankle and the ball.
    heights: [f32; 2],
    /// Where the leg hangs from, in the body's frame.
    pub hip: Vec3,
    pub leg_length: f32,
}

impl Sole {
    pub fn of(skeleton: &Skeleton, leg: Limb, toes: Option<usize>) -> Self {
        let mut posed = Posed::default();
        posed.pose.set(&skeleton.rest.0);
        posed.locate(skeleton, &Isometry::identity());
        let [hip, knee, ankle] = [leg.upper, leg.middle, leg.end].map(|bone| posed.position(bone));
        // No stride leaves a creature's placeholders behind.
        let leg_length = if leg.upper == 0 { 10.0 } else { ((knee - hip).norm() + (ankle - knee).norm()).max(0.05) };
        let is_ball = |&toes: &usize| {
            let ahead = posed.position(toes) - ankle;
            skeleton.is_below(toes, leg.end) && ahead.z > 0.02 && ahead.y < 0.0
        };
        let toes = toes.filter(is_ball);
        let guess = ankle + Vec3::new(0.0, -0.7 * ankle.y.clamp(0.02, 0.15), 0.15 * leg_length);
        let (ball, foot) = (toes.map_or(guess, |toes| posed.position(toes)), posed.frame(leg.end));
        let (left, length) = (left_of(flat(ball - ankle).normalize()), flat(ball - ankle).norm());
        let (left, heights) = (foot.rotation.inverse() * left, [ankle.y, ball.y]);
        let leg = Limb { knee: posed.frame(leg.upper).rotation.inverse() * Vec3::z(), ..leg };
        Self { leg, toes, ball: unplace(foot, ball), left, length, heights, hip, leg_length }
    }

    /// The axis that a foot pitches about. Unlike its toes, that tells where it points at any pitch.
    fn axis(&self, foot: &Isometry) -> Vec3 {
        foot.rotation * self.left
    }

    pub fn print(&self, foot: &Isometry) -> Print {
        let to_ball = place(foot, self.ball) - foot.translation.vector;
        Print { point: foot.translation.vector - self.ankle(to_ball), yaw: yaw_of(-left_of(self.axis(foot))) }
    }

    /// How much higher the ball is than when the foot is flat, with the ankle where it is.
    pub fn toes_up(&self, to_ball: Vec3) -> f32 {
        to_ball.y + self.heights[0] - self.heights[1]
    }

    /// The ankle as seen from the print, for a foot that is pitched so that its ball is at `to_ball` from the ankle.
    /// With its heel up it rests on the ball, and with its toes up on the heel.
    pub fn ankle(&self, to_ball: Vec3) -> Vec3 {
        const HEEL_RISE: f32 = 0.25;
        let ([ankle, ball], toes_up) = (self.heights, self.toes_up(to_ball));
        if toes_up <= 0.0 {
            return UP * ball - to_ball;
        }
        UP * (ankle + HEEL_RISE * toes_up) - flat(to_ball).try_normalize(1e-6).unwrap_or_default() * self.length
    }
}
