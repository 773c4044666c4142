//! A pose as an animator would set it. Positions are in metres from where the clip starts, as
//! height and then distance forward. Angles are in degrees.

use crate::mannequin::bones::Side;
use traceur::math::Vec3;

/// A group of three numbers in a figure. The sided groups have a second copy for the right.
#[derive(Clone, Copy)]
pub enum Control {
    Root,
    Hips,
    /// Lean forward, turn left, tilt right.
    Pelvis,
    /// The same, on top of the pelvis.
    Back,
    /// Look down, turn left, tilt right, whatever the body does.
    Head,
    /// Where the sole under the ankle is while the foot is flat.
    Foot,
    /// Heel up, toes out, knee out.
    FootAngles,
    /// Swing forward, raise sideways, bend the elbow.
    Arm,
    /// Turn the forearm inward, curl the fingers, and how firmly the hand is planted.
    Hand,
    /// Where the wrist is held, whatever the arm's angles. At a height of 0 it is not held.
    Wrist,
    /// Where a sword in the hand points: turned left, raised, and how firmly it is pointed so.
    Blade,
    /// Where a planted palm is.
    Palm,
}

const SIDED: usize = 7;
const CHANNELS: usize = 3 * (Control::Palm as usize + 1 + SIDED);

#[derive(Clone, Copy)]
pub struct Figure(pub [f32; CHANNELS]);

impl Figure {
    /// Standing at ease.
    pub fn standing() -> Self {
        let upright = Self([0.0; CHANNELS]).hips(0.965, 0.0).lean(2.0, 0.0).look(2.0);
        Side::BOTH.into_iter().fold(upright, |figure, side| {
            let figure = figure.set(Control::Foot, side, [0.125 * side.sign(), 0.0, 0.0]).set(
                Control::FootAngles,
                side,
                [0.0, 8.0, 6.0],
            );
            figure.arm(side, -4.0, 9.0, 18.0).set(Control::Hand, side, [12.0, 28.0, 0.0])
        })
    }

    pub fn get(&self, control: Control, side: Side) -> Vec3 {
        Vec3::from_column_slice(&self.0[Self::index(control, side)..][..3])
    }

    pub fn set(mut self, control: Control, side: Side, values: [f32; 3]) -> Self {
        self.0[Self::index(control, side)..][..3].copy_from_slice(&values);
        self
    }

    fn set_one(mut self, control: Control, side: Side, axis: usize, value: f32) -> Self {
        self.0[Self::index(control, side) + axis] = value;
        self
    }

    fn index(control: Control, side: Side) -> usize {
        let mirrored = side == Side::Right && control as usize >= Control::Foot as usize;
        3 * (control as usize + if mirrored { SIDED } else { 0 })
    }

    fn put(self, control: Control, side: Side, height: f32, forward: f32) -> Self {
        self.set_one(control, side, 1, height).set_one(control, side, 2, forward)
    }

    pub fn root(self, height: f32, forward: f32) -> Self {
        self.put(Control::Root, Side::Left, height, forward)
    }

    pub fn hips(self, height: f32, forward: f32) -> Self {
        self.put(Control::Hips, Side::Left, height, forward)
    }

    /// Shifts the weight to the left.
    pub fn sway(self, left: f32) -> Self {
        self.set_one(Control::Hips, Side::Left, 0, left)
    }

    fn trunk(self, axis: usize, pelvis: f32, back: f32) -> Self {
        self.set_one(Control::Pelvis, Side::Left, axis, pelvis).set_one(Control::Back, Side::Left, axis, back)
    }

    pub fn lean(self, pelvis: f32, back: f32) -> Self {
        self.trunk(0, pelvis, back)
    }

    pub fn twist(self, pelvis: f32, back: f32) -> Self {
        self.trunk(1, pelvis, back)
    }

    pub fn tilt(self, pelvis: f32, back: f32) -> Self {
        self.trunk(2, pelvis, back)
    }

    pub fn look(self, down: f32) -> Self {
        self.set_one(Control::Head, Side::Left, 0, down)
    }

    pub fn glance(self, left: f32) -> Self {
        self.set_one(Control::Head, Side::Left, 1, left)
    }

    pub fn foot(self, side: Side, height: f32, forward: f32, heel_up: f32) -> Self {
        self.put(Control::Foot, side, height, forward).set_one(Control::FootAngles, side, 0, heel_up)
    }

    /// Sets how far each foot is from the centre line, and how far the knees turn out.
    pub fn track(self, half_width: f32, knees_out: f32) -> Self {
        Side::BOTH.into_iter().fold(self, |figure, side| {
            figure.set_one(Control::Foot, side, 0, half_width * side.sign()).set_one(
                Control::FootAngles,
                side,
                2,
                knees_out,
            )
        })
    }

    pub fn arm(self, side: Side, swing: f32, raise: f32, elbow: f32) -> Self {
        self.set(Control::Arm, side, [swing, raise, elbow])
    }

    pub fn arms(self, swing: f32, raise: f32, elbow: f32) -> Self {
        self.arm(Side::Left, swing, raise, elbow).arm(Side::Right, swing, raise, elbow)
    }

    pub fn fingers(self, curl: f32) -> Self {
        Side::BOTH.into_iter().fold(self, |figure, side| figure.set_one(Control::Hand, side, 1, curl))
    }

    /// Sets where the palms are planted, if they are.
    pub fn handholds(self, height: f32, forward: f32) -> Self {
        Side::BOTH
            .into_iter()
            .fold(self, |figure, side| figure.set(Control::Palm, side, [0.24 * side.sign(), height, forward]))
    }

    /// Plants both palms, from 0 (free) to 1 (flat and fixed).
    pub fn planted(self, firmness: f32) -> Self {
        Side::BOTH.into_iter().fold(self, |figure, side| figure.set_one(Control::Hand, side, 2, firmness))
    }

    /// Plants one palm only.
    pub fn plant(self, side: Side, firmness: f32) -> Self {
        self.set_one(Control::Hand, side, 2, firmness)
    }

    /// Turns a foot and its knee to the left, each by its own angle.
    pub fn point_leg(self, side: Side, toes: f32, knee: f32) -> Self {
        self.set_one(Control::FootAngles, side, 1, toes * side.sign()).set_one(
            Control::FootAngles,
            side,
            2,
            knee * side.sign(),
        )
    }

    /// Holds a wrist at a point: to the left, up and forward.
    pub fn wrist(self, side: Side, point: [f32; 3]) -> Self {
        self.set(Control::Wrist, side, point)
    }

    /// Holds the sword hand at a point, with the blade turned left and raised.
    pub fn sword(self, wrist: [f32; 3], left: f32, up: f32) -> Self {
        self.wrist(Side::Right, wrist).set(Control::Blade, Side::Right, [left, up, 1.0])
    }

    /// Puts a foot at a point off its track.
    pub fn kick(self, side: Side, point: [f32; 3], heel_up: f32) -> Self {
        self.set(Control::Foot, side, point).set_one(Control::FootAngles, side, 0, heel_up)
    }

    /// Moves a foot up and forward from where it is.
    pub fn nudge_foot(self, side: Side, up: f32, forward: f32) -> Self {
        self.set(Control::Foot, side, (self.get(Control::Foot, side) + Vec3::new(0.0, up, forward)).into())
    }

    /// The same figure further on.
    pub fn ahead(self, distance: f32) -> Self {
        self.moved(2, distance)
    }

    /// The same figure higher up. A wrist that is held must be set afterwards.
    pub fn raised(self, height: f32) -> Self {
        Side::BOTH.into_iter().fold(self.moved(1, height), |figure, side| figure.wrist(side, [0.0; 3]))
    }

    fn moved(self, axis: usize, distance: f32) -> Self {
        let places = [Control::Root, Control::Hips].map(|control| (control, Side::Left));
        let sided = Side::BOTH
            .into_iter()
            .flat_map(|side| [(Control::Foot, side), (Control::Wrist, side), (Control::Palm, side)]);
        places.into_iter().chain(sided).fold(self, |figure, (control, side)| {
            figure.set_one(control, side, axis, figure.get(control, side)[axis] + distance)
        })
    }
}
