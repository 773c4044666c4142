//! Getting up from the back, and from the front. Both end at ease where the root is.

use super::{
    Clip,
    figure::{Control, Figure},
    stances::at_ease,
};
use crate::mannequin::bones::Side::{Left, Right};

pub fn clips() -> [Clip; 2] {
    [from_the_back(), from_the_front()]
}

/// On one knee, with the left foot where it will stand.
#[rustfmt::skip]
fn kneeling() -> Figure {
    at_ease().hips(0.46, -0.2).lean(44.0, 22.0).look(34.0).foot(Right, 0.0, -0.16, 48.0).arm(Left, 48.0, 18.0, 70.0).arm(Right, 44.0, 24.0, 30.0)
}

#[rustfmt::skip]
fn rising() -> Figure {
    at_ease().hips(0.76, -0.08).lean(26.0, 14.0).look(18.0).foot(Right, 0.0, -0.16, 12.0).arm(Left, 10.0, 16.0, 56.0).arm(Right, 18.0, 18.0, 44.0)
}

/// It curls up, props itself on its right hand, draws its legs in, and rocks forward over them.
#[rustfmt::skip]
fn from_the_back() -> Clip {
    let down = at_ease().track(0.16, 20.0).twist(0.0, 0.0).set(Control::Palm, Right, [-0.36, 0.0, -0.34]);
    Clip::keyed("get_up_back", &[
        (0.0, down.hips(0.115, -0.2).lean(-86.0, 0.0).look(-80.0).foot(Left, 0.0, 0.66, -46.0).foot(Right, 0.0, 0.58, -36.0).arms(-4.0, 34.0, 24.0)),
        (0.2, down.hips(0.115, -0.2).lean(-68.0, 36.0).look(-4.0).twist(0.0, -14.0).foot(Left, 0.06, 0.46, -30.0).foot(Right, 0.04, 0.42, -20.0).arm(Left, 52.0, 20.0, 50.0).arm(Right, -36.0, 30.0, 70.0).plant(Right, 0.7)),
        (0.42, down.hips(0.13, -0.24).lean(-22.0, 40.0).look(20.0).twist(-14.0, -12.0).tilt(10.0, 8.0).foot(Left, 0.0, 0.13, 0.0).foot(Right, 0.03, 0.1, 20.0).arm(Left, 50.0, 14.0, 40.0).arm(Right, -30.0, 30.0, 20.0).plant(Right, 1.0)),
        (0.6, down.hips(0.26, -0.18).lean(20.0, 32.0).look(28.0).twist(-22.0, -12.0).tilt(15.0, 14.0).foot(Left, 0.0, 0.13, 0.0).foot(Right, 0.02, -0.16, 50.0).arm(Left, 80.0, 16.0, 50.0).arm(Right, -24.0, 30.0, 14.0).plant(Right, 1.0)),
        (0.76, kneeling().set(Control::Palm, Right, [-0.36, 0.0, -0.34])),
        (0.97, rising()),
        (1.2, at_ease().arms(-10.0, 15.0, 36.0)),
    ])
}

/// It pushes its chest up, draws a knee under it, and steps through with the left foot.
#[rustfmt::skip]
fn from_the_front() -> Clip {
    let down = at_ease().track(0.15, 10.0).twist(0.0, 0.0).point_leg(Right, -8.0, -10.0).handholds(0.0, 0.3).planted(1.0).arms(10.0, 50.0, 120.0);
    Clip::keyed("get_up_front", &[
        (0.0, down.hips(0.13, -0.1).lean(89.0, 0.0).look(70.0).glance(20.0).foot(Left, 0.0, -1.06, 96.0).foot(Right, 0.0, -1.04, 96.0)),
        (0.22, down.hips(0.21, -0.14).lean(72.0, -12.0).look(44.0).arms(50.0, 28.0, 50.0).foot(Left, 0.0, -1.02, 86.0).foot(Right, 0.02, -0.96, 84.0)),
        (0.42, down.hips(0.46, -0.22).lean(80.0, 4.0).look(50.0).arms(80.0, 16.0, 20.0).foot(Left, 0.1, -0.46, 64.0).foot(Right, 0.0, -0.72, 76.0)),
        (0.58, down.hips(0.48, -0.24).lean(66.0, 16.0).look(42.0).arms(76.0, 16.0, 20.0).plant(Left, 0.2).foot(Left, 0.0, 0.13, 0.0).foot(Right, 0.0, -0.66, 68.0)),
        (0.78, kneeling().handholds(0.0, 0.3).hips(0.56, -0.14).foot(Right, 0.06, -0.36, 56.0)),
        (0.97, rising()),
        (1.2, at_ease().arms(-10.0, 15.0, 36.0)),
    ])
}
