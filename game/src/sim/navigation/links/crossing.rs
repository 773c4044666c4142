//! The one way to run at a gap and cross it. The bake rehearses what an enemy will do, and so does the enemy.

use super::Link;
use crate::{
    math::{Vec3, flat, flat_direction, yaw_of},
    sim::{
        character::{Commands, Pawn, Press},
        motor::{Body, Drive, Mode, Motor, Surroundings},
        moves::{
            Jump,
            framework::{Launch, Move, Moves, World},
        },
    },
};
use serde::{Deserialize, Serialize};

/// A landing counts only after this long in the air.
pub(crate) const SHORTEST_FLIGHT: f32 = 0.2;
const LONGEST_CROSSING: f32 = 3.5;
/// That, with the time for which an action has hold of the body.
const LONGEST_REHEARSAL: f32 = 30.0;

/// Heads for a point as fast as lets the body still be down to `arrival_speed` there.
pub(crate) fn steer(body: &Body, toward: Vec3, top_speed: f32, arrival_speed: f32, braking: f32) -> Drive {
    let offset = flat(toward - body.position);
    // Braking a little early leaves room for the tick that it takes to react.
    let speed = (arrival_speed.powi(2) + 1.6 * braking * (offset.norm() - 0.03).max(0.0)).sqrt().min(top_speed);
    let direction = flat_direction(offset).filter(|_| speed > 0.05);
    Drive::new(direction.unwrap_or_default() * speed, direction.filter(|_| offset.norm() > 0.1).map(yaw_of))
}

/// A crossing under way. It has its own copy of the link, which may be removed meanwhile.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Crossing {
    pub link: Link,
    launch: Launch,
    elapsed: f32,
    /// When it pressed for its move, or left the ground.
    took_off: Option<f32>,
}

impl Crossing {
    pub fn new(link: Link, launch: Launch) -> Self {
        Self { link, launch, elapsed: 0.0, took_off: None }
    }

    /// Whether it starts with a press for its own move, which may have to be waited for.
    pub fn needs_its_move(&self) -> bool {
        matches!(self.launch, Launch::Run(_))
    }

    /// It is bound for its start from now on.
    pub fn turn_back(&mut self) {
        std::mem::swap(&mut self.link.start, &mut self.link.end);
    }

    /// The commands of one step, or none once it is over.
    pub fn advance(&mut self, pawn: &Pawn, motor: &Motor, dt: f32) -> Option<Commands> {
        let commands = if pawn.is_led() { Commands::default() } else { self.drive(&pawn.body, motor, dt)? };
        // A drop or a plain jump was rehearsed with no other move, and must not catch the edge that it has left.
        let bound_for = matches!(self.launch, Launch::Planned | Launch::Leap(_)).then_some(self.link.end);
        Some(Commands { bound_for, keeps_to_route: true, ..commands })
    }

    fn drive(&mut self, body: &Body, motor: &Motor, dt: f32) -> Option<Commands> {
        let (link, grounded) = (&self.link, body.mode == Mode::Walking);
        self.elapsed += dt;
        // A planned move may end by letting go, high above the link's end.
        let is_dropping = !grounded && self.took_off.is_some() && link.end.y < body.position.y.min(link.start.y) - 0.5;
        let is_over = match self.took_off {
            Some(_) if self.launch == Launch::Planned => !is_dropping,
            Some(time) => grounded && self.elapsed - time > SHORTEST_FLIGHT,
            None => {
                let is_there = flat(link.end - body.position).norm() < 0.1 && !matches!(self.launch, Launch::Leap(_));
                is_there || self.elapsed > 0.4 && body.velocity.norm() < 0.05
            }
        };
        if is_over || self.elapsed > LONGEST_CROSSING {
            return None;
        }
        let run = (body.position + body.velocity * dt - link.start).dot(&link.direction());
        let is_leaping = matches!(self.launch, Launch::Leap(_));
        let presses = self.took_off.is_none()
            && match self.launch {
                Launch::Planned => true,
                Launch::Run(run_up) => grounded && run >= run_up,
                Launch::Leap([run_up, _]) => run >= run_up || !grounded && body.air_time + 2.0 * dt >= *motor.late_jump,
                Launch::Fall => false,
            };
        // One whom others have held to a creep in its run-up would fall short.
        let free_speed = (2.0 * *motor.acceleration * run.max(0.0)).sqrt().min(*motor.run_speed).min(2.0);
        if presses && grounded && self.launch != Launch::Planned && body.velocity.norm() < 0.5 * free_speed {
            return None;
        }
        if self.took_off.is_none() && (presses || !grounded && !is_leaping) {
            self.took_off = Some(self.elapsed);
        }
        // It lands still moving, so that a chase does not stall at every gap.
        let steered = |speed: f32| steer(body, link.end, speed, 1.0, *motor.air_acceleration);
        let Drive { velocity, facing, .. } = match self.launch {
            Launch::Planned if !is_dropping => Drive::default(),
            Launch::Leap([_, speed]) if body.position.y < link.end.y - 0.1 || grounded => {
                Drive::new(link.direction() * speed, Some(yaw_of(link.direction())))
            }
            Launch::Leap([_, speed]) => steered(speed),
            _ => steered(*motor.run_speed),
        };
        let presses = Vec::from_iter(presses.then_some(Press::Move(if is_leaping { Jump::NAME } else { link.by })));
        let landing = (!grounded).then_some(link.end);
        Some(Commands { velocity, facing, presses, landing, ..Commands::default() })
    }

    /// Whether feet at a position are as near the end as those that have got across.
    pub fn is_reached_by(&self, feet: Vec3) -> bool {
        let Link { start, end, .. } = self.link;
        (feet.y - end.y).abs() < 0.4 && flat(feet - end).norm() < 1.0 && (feet - end).norm() < (feet - start).norm()
    }
}

/// Whether feet that have landed near a link's end can get there. One who is wedged in a pinch is near its far end too.
pub(crate) fn can_walk_on(around: Surroundings, landed: Vec3, end: Vec3) -> bool {
    let mut body = Body::at(landed, 0.0);
    for _ in 0..8 {
        body.follow(around, body.position + flat(end - body.position).cap_magnitude(0.15), 0.0, 1.0);
    }
    flat(end - body.position).norm() < flat(end - landed).norm() / 2.0
}

/// Plays a crossing from where a pawn is, and leaves it there. It returns where the feet end up, unless they fall.
pub(super) fn rehearse(
    (moves, index): (&Moves, Option<usize>),
    pawn: &mut Pawn,
    world: &World,
    link: Link,
    launch: Launch,
    mut passes: impl FnMut(Vec3),
) -> Option<Vec3> {
    const DT: f32 = 1.0 / 60.0;
    let (start, mut crossing, mut landed) = (pawn.body, Crossing::new(link, launch), None);
    let is_leaping = matches!(launch, Launch::Leap(_));
    let mut moves = if is_leaping { moves.for_links() } else { moves.only(index) };
    // One who leaps may yet catch a ledge that is over its head.
    let lowest = link.end.y.min(link.start.y) - if is_leaping { 1.4 * *world.around.motor.height } else { 0.7 };
    for _ in 0..(LONGEST_REHEARSAL / DT) as u32 {
        passes(pawn.body.position);
        moves.update(pawn, DT);
        let Some(commands) = crossing.advance(pawn, world.around.motor, DT).filter(|_| pawn.body.position.y > lowest)
        else {
            let has_landed = pawn.body.mode == Mode::Walking || launch == Launch::Planned;
            landed = has_landed.then_some(pawn.body.position);
            break;
        };
        pawn.commands = commands;
        moves.step(pawn, world, DT);
    }
    (pawn.body, pawn.doing, pawn.commands) = (start, None, Commands::default());
    pawn.events.clear();
    landed
}
