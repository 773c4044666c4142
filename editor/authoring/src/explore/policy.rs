//! One thing that a player might try: to run at a point, and to jump, duck or use some move on the way.

use super::{openings::LowOpening, trail::Input};
use fyrox::core::rand::{Rng, seq::SliceRandom};
use traceur::{
    Mode, Motor, Press, Solids, Status,
    math::{DOWN, UP, Vec3, flat, forward, turn_between, yaw_of},
};

/// What a player has to work with.
#[derive(Clone, Copy)]
pub(super) struct Means<'a> {
    pub motor: &'a Motor,
    /// The moves that no key of the kit starts, such as a game's own.
    pub own_moves: &'a [&'static str],
    /// It must turn its view to turn its body.
    pub is_first_person: bool,
}

pub(super) struct Policy {
    aim: Vec3,
    /// Ticks to stand still for first, and then to go on for.
    pause: u32,
    left: u32,
    pace: f32,
    /// How near a wall is, and how far ahead a brink, when it presses. Below 0 it is past the brink.
    leads: Option<[f32; 2]>,
    /// The chance of a press in any tick.
    restlessness: f64,
    crouches: bool,
    /// The opening that it is bound through, and how far before that it ducks.
    duck: Option<(LowOpening, f32)>,
    heading: Option<f32>,
    is_crouching: Option<bool>,
    /// Ticks since its last press, and since it last got nearer.
    since_press: u32,
    stalled: u32,
    nearest: f32,
}

impl Policy {
    pub fn new(aim: Vec3, pause: u32, random: &mut impl Rng) -> Self {
        Self {
            aim,
            pause,
            left: random.gen_range(60..200),
            pace: if random.gen_bool(0.9) { 1.0 } else { 0.4 },
            leads: random.gen_bool(0.8).then(|| [random.gen_range(0.4..2.2), random.gen_range(-0.6..0.5)]),
            restlessness: if random.gen_bool(0.2) { 0.03 } else { 0.0 },
            crouches: random.gen_bool(0.05),
            duck: None,
            heading: None,
            is_crouching: None,
            since_press: 100,
            stalled: 0,
            nearest: f32::MAX,
        }
    }

    /// To line up with an opening, and then to run at it and duck.
    pub fn through(opening: LowOpening, random: &mut impl Rng) -> [Self; 2] {
        let (run_up, lead) = (random.gen_range(2.0..4.0), random.gen_range(0.8..2.0));
        [(-run_up, None), (6.0, Some((opening, lead)))].map(|(distance, duck)| Self {
            left: 400,
            pace: 1.0,
            leads: None,
            restlessness: 0.0,
            crouches: false,
            duck,
            ..Self::new(opening.place + opening.inward * distance, 0, random)
        })
    }

    /// Adds this tick's inputs, and says whether it goes on.
    pub fn steer(
        &mut self,
        status: &Status,
        solids: Solids,
        means: Means,
        random: &mut impl Rng,
        inputs: &mut Vec<Input>,
    ) -> bool {
        if self.pause > 0 {
            self.pause -= 1;
            inputs.push(Input::STOP);
            return true;
        }
        let (feet, is_grounded) = (status.position, status.mode == Mode::Walking && status.action.is_none());
        let ahead =
            self.duck.map(|(opening, lead)| (opening.place, (opening.place - feet).dot(&opening.inward) - lead));
        let toward = ahead.filter(|(_, left)| *left > 0.0 || !self.crouches).map_or(self.aim, |(mouth, _)| mouth);
        let (distance, yaw) = (flat(self.aim - feet).norm(), yaw_of(toward - feet));
        self.crouches |= ahead.is_some_and(|(_, left)| left <= 0.0);
        let is_off_course =
            |heading| is_grounded && self.left.is_multiple_of(15) && turn_between(heading, yaw).abs() > 0.15;
        if self.heading.is_none_or(is_off_course) {
            self.heading = Some(yaw);
            inputs.push(Input::toward(yaw, self.pace));
            inputs.extend(means.is_first_person.then(|| Input::Face(yaw.to_degrees() as i16)));
        }
        // A leap at a small top must be cut short over it.
        if status.mode == Mode::Falling && distance < 0.3 + 0.25 * flat(status.velocity).norm() && feet.y > self.aim.y {
            inputs.push(Input::STOP);
        }
        let progress = (self.aim - feet).norm();
        let is_getting_on =
            progress < self.nearest - 0.05 || status.mode == Mode::Climbing && status.velocity.y.abs() > 0.1;
        (self.nearest, self.stalled) = if is_getting_on { (progress, 0) } else { (self.nearest, self.stalled + 1) };
        self.crouches |= self.stalled == 12 && is_grounded && self.has_gap_below(feet, solids, means.motor);
        if self.is_crouching.replace(self.crouches) != Some(self.crouches) {
            inputs.push(Input::Crouch(self.crouches));
        }
        self.since_press += 1;
        if self.since_press > 12 && (self.is_due(status, solids, means.motor) || random.gen_bool(self.restlessness)) {
            self.since_press = 0;
            inputs.push(Input::Press(match means.own_moves.choose(random) {
                Some(name) if random.gen_bool(0.4) => Press::Move(name),
                _ if random.gen_bool(0.04) => Press::Dodge,
                _ => Press::Jump,
            }));
        }
        self.left = self.left.saturating_sub(u32::from(status.mode != Mode::Climbing || self.stalled > 0));
        let is_there = distance < 0.35 && (self.aim.y - feet.y).abs() < 0.6;
        let patience = if is_grounded { 40 } else { 150 };
        self.stalled < patience && !(is_grounded && (is_there || self.left == 0))
    }

    fn has_gap_below(&self, feet: Vec3, solids: Solids, motor: &Motor) -> bool {
        solids
            .ray(feet + UP * (*motor.step_height + 0.1), forward(self.heading.unwrap_or(0.0)), *motor.radius + 0.7)
            .is_none()
    }

    fn is_due(&self, status: &Status, solids: Solids, motor: &Motor) -> bool {
        let (Some([wall, brink]), feet, ahead) = (self.leads, status.position, forward(self.heading.unwrap_or(0.0)))
        else {
            return false;
        };
        let knee = feet + UP * (*motor.step_height + 0.1);
        let is_brink = |lead: f32| solids.ray(knee + ahead * lead, DOWN, 2.0 * *motor.step_height + 0.3).is_none();
        match status.mode {
            _ if self.crouches => false,
            Mode::Walking => {
                let is_over_head = self.aim.y - feet.y > *motor.step_height && flat(self.aim - feet).norm() < wall;
                solids.ray(knee, ahead, wall).is_some() || is_brink(brink) || is_over_head || self.stalled == 15
            }
            // The jump key still works for a moment after the ground has gone.
            Mode::Falling => {
                status.action.is_none()
                    && status.velocity.y > -*motor.gravity * *motor.late_jump
                    && (is_brink(brink) || status.velocity.y < -0.7 * *motor.gravity * *motor.late_jump)
            }
            Mode::Climbing => self.stalled > 20,
            _ => false,
        }
    }
}
