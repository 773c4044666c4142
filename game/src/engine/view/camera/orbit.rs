//! Places a third-person camera. It sees walls coming and eases in before them, and lets posts pass.

use crate::{
    engine::scripts::OrbitCamera,
    math::{Isometry, UP, Vec3, flat, flat_direction, left_of, mix},
    sim::{
        character::Look,
        collision::{
            Solids,
            shapes::{Capsule, Hit},
        },
        motor::{Body, Mode},
    },
    spring::Spring,
};
use serde::{Deserialize, Serialize};

/// It looks at where it will be after each of these seconds.
const FORESIGHT: [f32; 5] = [0.0, 0.08, 0.16, 0.26, 0.38];
/// Anything narrower than this, in metres, may come between the camera and the character.
const THIN: f32 = 0.55;
/// One who aims sees at least this many metres past the side of its head.
const CLEAR_OF_HEAD: f32 = 0.35;

/// What the camera remembers between ticks.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Orbit {
    /// The height of the point that it orbits, and how far it is to the side of that point and behind it.
    last: Option<[Spring<f32>; 3]>,
    /// The height that the character last walked at, and how much of its flight above that is not followed.
    ground: Option<f32>,
    ignored: Spring<f32>,
    /// How far it has come down to be level with a body that is lowered, from 0 to 1.
    low: Spring<f32>,
}

/// The way from a character to its camera: to the side, and then back.
struct Boom<'a> {
    solids: Solids<'a>,
    directions: [Vec3; 2],
    clearance: f32,
}

impl Orbit {
    /// The camera's world frame. `middle` is a point inside the character, and so outside solids.
    /// It comes down with a body that is lowered, and so follows under whatever that passes.
    pub fn update(
        &mut self,
        settings: &OrbitCamera,
        solids: Solids,
        (body, middle, lowered_by): (&Body, Vec3, f32),
        view: Look,
        (aim, head_radius): (f32, f32),
        dt: f32,
    ) -> Isometry {
        let rotation = view.rotation();
        let (behind, low) = (rotation * -Vec3::z(), self.low.follow(f32::from(lowered_by > 0.0), 10.0, dt));
        let behind = if low > 1e-3 { (behind - UP * behind.y.max(0.0) * low).normalize() } else { behind };
        let directions = [rotation * Vec3::x() * -settings.shoulder.signum(), behind];
        let boom = Boom { solids, directions, clearance: *settings.clearance };
        let side = settings.shoulder.abs();
        let wanted = [
            mix(side, side.max(1.2 * head_radius + CLEAR_OF_HEAD), aim),
            mix(*settings.distance, *settings.aim_distance, aim),
        ];
        // It stays low over a vault, which is calmer, and lets it follow through a window.
        self.ground = self.ground.filter(|_| body.mode == Mode::Flying).or(Some(body.position.y));
        let flight = body.position.y - self.ground.unwrap_or_default();
        let ignored = self.ignored.follow((0.8 * flight).clamp(0.0, 0.7) + lowered_by, 20.0, dt);
        let level = body.position.y + *settings.height - ignored;
        let [height, side, back] = self.last.get_or_insert([level, wanted[0], *settings.distance].map(Spring::at));
        height.value = height.follow(level, 1.6 * *settings.follow_rate, dt).clamp(level - 1.2, level + 1.2);
        let pivot = boom.toward(middle, UP * (height.value - middle.y));
        let ahead = FORESIGHT.map(|seconds| boom.room(boom.toward(pivot, flat(body.velocity) * seconds), wanted, 0.97));
        let mut lengths = [side, back];
        for (part, length) in lengths.iter_mut().enumerate() {
            let least = ahead.iter().map(|room| room[part]).fold(f32::MAX, f32::min);
            length.follow(least, if least < length.value { 13.0 } else { mix(6.0, 20.0, aim) }, dt);
        }
        // What it did not see coming it gives way to at once, since the inside of a wall must never show.
        let room = boom.room(pivot, [lengths[0].value.max(0.0), lengths[1].value.max(0.0)], 0.65);
        for (length, room) in lengths.into_iter().zip(room).filter(|(length, room)| *room < length.value) {
            *length = Spring { value: room, velocity: length.velocity.min(0.0) };
        }
        Isometry::from_parts(boom.end(pivot, room).into(), rotation)
    }
}

impl Boom<'_> {
    fn end(&self, pivot: Vec3, lengths: [f32; 2]) -> Vec3 {
        pivot + self.directions[0] * lengths[0] + self.directions[1] * lengths[1]
    }

    /// Goes by an offset, or as far as there is room.
    fn toward(&self, from: Vec3, offset: Vec3) -> Vec3 {
        let Some(direction) = offset.try_normalize(1e-5) else { return from };
        from + direction * self.travel(from, direction, offset.norm(), false)
    }

    /// How much of each length it can have. It passes thin things. If it would end within some clearances of one, or
    /// a doorway would cut it short, it ducks in behind the character, who has found a way past.
    fn room(&self, pivot: Vec3, wanted: [f32; 2], clearances: f32) -> [f32; 2] {
        let lengths = |(wanted, passes): ([f32; 2], bool)| {
            let side = self.travel(pivot, self.directions[0], wanted[0], passes);
            [side, self.travel(self.end(pivot, [side, 0.0]), self.directions[1], wanted[1], passes)]
        };
        let is_free = |&lengths: &[f32; 2]| {
            self.solids.overlap(Capsule::sphere(self.end(pivot, lengths), clearances * self.clearance)).is_none()
        };
        let tries = [(wanted, true), ([0.0, (wanted[1] - THIN).max(0.0)], true)];
        let mut free = tries.into_iter().map(lengths).filter(is_free);
        let Some(first) = free.next() else { return lengths((wanted, false)) };
        let is_cut_short = first[1] < wanted[1] - 2.0 * THIN;
        is_cut_short.then(|| free.find(|ducked| ducked[1] > first[1] + THIN)).flatten().unwrap_or(first)
    }

    fn travel(&self, from: Vec3, direction: Vec3, length: f32, passes: bool) -> f32 {
        const STRIDE: f32 = 0.3;
        let mut gone = 0.0;
        while gone < length {
            let sphere = Capsule::sphere(from + direction * gone, self.clearance);
            let Some(hit) = self.solids.slide(sphere, direction, length - gone) else { break };
            gone += hit.distance;
            if !(passes && self.is_thin(from + direction * (gone - THIN), direction, &hit)) {
                return gone;
            }
            gone += STRIDE;
        }
        length
    }

    /// Whether the view is clear past both sides of what was hit, from a point a little before it.
    fn is_thin(&self, from: Vec3, direction: Vec3, hit: &Hit) -> bool {
        let Some(across) = flat_direction(direction).map(left_of) else { return false };
        let beyond = hit.point + direction * THIN;
        [THIN, -THIN].into_iter().all(|side| {
            let past = beyond + across * side;
            let before = past - direction * (past - from).dot(&direction).min(2.0 * THIN);
            self.solids.between(from, before).is_none() && self.solids.between(before, past).is_none()
        })
    }
}
