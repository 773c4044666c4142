//! A body that goes between two stops, as something to ride on.

use super::{Solids, collider::PlacedCollider};
use crate::{
    math::{DOWN, Isometry, UP, Vec3, flat, flat_direction, left_of, standing, yaw_of},
    sim::{
        Id,
        collision::shapes::{Capsule, CollisionShape},
    },
};
use serde::{Deserialize, Serialize};

/// A deck with a shorter side than this, in metres, is only the top of a wall.
const NARROWEST: f32 = 0.9;
/// The ground at a boarding point is within this many metres of the deck: over the ground, and up or down.
const WIDEST_GAP: f32 = 0.25;
const HIGHEST_STEP: f32 = 0.36;
/// The room under a lift's lower stop in which it would come down on a head.
const HEADROOM: f32 = 2.0;
/// The room that a rider keeps from the rim, in metres.
pub(crate) const RIM_MARGIN: f32 = 0.2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MovingPlatform {
    pub body: Id,
    /// The middle of its deck, from its origin.
    deck: Vec3,
    /// The direction of the deck's length, and half its length and its width.
    along: Vec3,
    half_size: [f32; 2],
    thickness: f32,
    /// Where the middle of the deck is at each end of the way.
    pub stops: [Vec3; 2],
    #[serde(alias = "gates")]
    pub boarding_points: Vec<BoardingPoint>,
    /// It moves only when it is called, and is ground like any other while it rests.
    #[serde(default)]
    pub is_on_call: bool,
}

/// A place on the deck's rim with ground beside it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BoardingPoint {
    pub stop: usize,
    pub point: Vec3,
    pub outward: Vec3,
}

impl MovingPlatform {
    /// For a body whose origin goes between two points. Its deck is the top of its widest solid.
    pub fn of(solids: Solids, body: Id, ends: [Vec3; 2]) -> Option<Self> {
        let body_pose = solids.of_body(body).next()?.body_pose();
        let along = steadied(flat_direction(body_pose.rotation * Vec3::z())?).normalize();
        let (axes, origin) = ([along, UP, left_of(along)], body_pose.translation.vector);
        let boxes = solids.of_body(body).filter_map(|PlacedCollider { shapes, .. }| {
            let everywhere = [Vec3::repeat(f32::MIN), Vec3::repeat(f32::MAX)];
            let corners = shapes.iter().flat_map(|shape| shape.triangles_over(everywhere).0).flatten();
            let local = corners.map(|corner| [steadied(axes.map(|axis| axis.dot(&(corner - origin))).into()); 2]);
            local.reduce(|[low, high], [point, _]| [low.inf(&point), high.sup(&point)])
        });
        let area = |[low, high]: &[Vec3; 2]| (high - low).xz().product();
        let [low, high] = boxes.max_by(|a, b| area(a).total_cmp(&area(b)))?;
        let (middle, size) = ((low + high) / 2.0, high - low);
        (size.xz().min() >= NARROWEST).then_some(())?;
        let deck = axes[0] * middle.x + UP * high.y + axes[2] * middle.z;
        let (stops, half_size) = (ends.map(|end| end + deck), [size.x / 2.0, size.z / 2.0]);
        let platform = Self {
            body,
            deck,
            along,
            half_size,
            thickness: size.y,
            stops,
            boarding_points: Vec::new(),
            is_on_call: false,
        };
        Some(Self {
            boarding_points: (0..2).flat_map(|stop| platform.boarding_points_at(stop, solids)).collect(),
            ..platform
        })
    }

    /// Where the middle of its deck is now.
    pub fn place(&self, solids: Solids) -> Option<Vec3> {
        Some(solids.of_body(self.body).next()?.body_pose().translation.vector + self.deck)
    }

    /// How far inside the deck's rim a level offset from its middle is.
    pub fn depth_of(&self, offset: Vec3) -> f32 {
        let [length, width] = self.half_size;
        (length - offset.dot(&self.along).abs()).min(width - offset.dot(&left_of(self.along)).abs())
    }

    /// Where bodies of some radius stand, from the middle of the deck. The furthest from the way in is filled first.
    pub fn seats(&self, entry: &BoardingPoint, radius: f32) -> Vec<Vec3> {
        let [rows, columns] = self.half_size.map(|half| {
            let reach = (half - radius - RIM_MARGIN).clamp(0.0, 4.7 * radius);
            let gaps = (2.0 * reach / (2.3 * radius)) as u8;
            (0..=gaps).map(
                move |index| if gaps == 0 { 0.0 } else { reach * (2.0 * f32::from(index) / f32::from(gaps) - 1.0) },
            )
        });
        let seats =
            rows.flat_map(|row| columns.clone().map(move |column| self.along * row + left_of(self.along) * column));
        let mut seats = Vec::from_iter(seats);
        seats.sort_by_key(|seat| std::cmp::Reverse((self.stops[entry.stop] + seat - entry.point).norm().to_bits()));
        seats
    }

    /// Whether it goes up and down.
    pub fn is_a_lift(&self) -> bool {
        (self.stops[0].y - self.stops[1].y).abs() > 0.5
    }

    /// The space that a lift comes down into.
    pub(super) fn shaft(&self) -> Option<CollisionShape> {
        let [one, other] = self.stops;
        let lower = Some(if one.y < other.y { one } else { other }).filter(|_| self.is_a_lift() && !self.is_on_call)?;
        let half_size = Vec3::new(self.half_size[1], (self.thickness + HEADROOM + 0.5) / 2.0, self.half_size[0]);
        let frame: Isometry = standing(lower + UP * (0.5 - half_size.y), yaw_of(self.along));
        CollisionShape::keeping_out(self.body, frame, half_size)
    }

    fn boarding_points_at(&self, stop: usize, solids: Solids) -> impl Iterator<Item = BoardingPoint> {
        let [length, width] = self.half_size;
        let sides = [(self.along, length, width), (left_of(self.along), width, length)];
        let sides = sides.into_iter().flat_map(|(axis, far, wide)| [(axis, far, wide), (-axis, far, wide)]);
        sides.filter_map(move |(outward, far, wide)| {
            let offsets = [0.0, 0.5, -0.5].map(|share| outward * far + left_of(outward) * wide * share);
            let mut boarding_points =
                offsets.into_iter().map(|offset| BoardingPoint { stop, point: self.stops[stop] + offset, outward });
            boarding_points.find(|boarding_point| self.is_open(boarding_point, solids))
        })
    }

    /// The level is tried at the stop, and the body's own rails wherever it happens to be.
    fn is_open(&self, boarding_point: &BoardingPoint, solids: Solids) -> bool {
        let away = self.place(solids).unwrap_or_default() - self.stops[boarding_point.stop];
        let start = Capsule::sphere(boarding_point.point - boarding_point.outward * 0.5 + UP * 0.7, 0.25);
        let own_rail = solids.cast(start.moved(away), boarding_point.outward, 0.6);
        let is_railed = own_rail.is_some_and(|hit| solids.of_body(self.body).any(|own| own.id() == hit.collider));
        solids.after(
            |collider| collider.body == self.body,
            Isometry::from(UP * 1e5),
            |level| {
                let ground = level.ray(
                    boarding_point.point + flat(boarding_point.outward) * WIDEST_GAP + UP * HIGHEST_STEP,
                    DOWN,
                    2.0 * HIGHEST_STEP,
                );
                !is_railed
                    && ground.is_some_and(|hit| hit.depth.is_none())
                    && level.cast(start, boarding_point.outward, 1.0).is_none()
            },
        )
    }
}

/// Measured on the move, a size differs in its last bits from tick to tick. The odd step keeps round sizes off its edges.
fn steadied(vector: Vec3) -> Vec3 {
    vector.map(|value| (value * 127.3).round() / 127.3 + 0.0)
}
