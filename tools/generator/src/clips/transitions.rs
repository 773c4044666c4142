//! The start, the stop and the pivot. Each root goes as the default motor does, to or from 5 m/s in 0.57 m.

use super::{Clip, figure::Figure, stances::at_ease};
use crate::mannequin::bones::Side::{self, Left, Right};

pub fn clips() -> [Clip; 5] {
    [start(), stop(), stop().mirrored(), pivot(), pivot().mirrored()]
}

fn runner() -> Figure {
    Figure::standing().track(0.09, 3.0).fingers(75.0)
}

/// The weight falls ahead of the left foot, which drives. The first steps are short and low, and the arms pump hard.
#[rustfmt::skip]
fn start() -> Clip {
    let driving = runner().track(0.14, 4.0);
    Clip::keyed("start", &[
        (0.0, at_ease().lean(8.0, 4.0).arms(-10.0, 15.0, 44.0)),
        (0.08, driving.root(0.0, 0.07).hips(0.85, 0.1).lean(24.0, 10.0).look(12.0).foot(Left, 0.0, 0.13, 6.0).foot(Right, 0.04, -0.12, 52.0).arm(Left, 24.0, 16.0, 80.0).arm(Right, -30.0, 18.0, 66.0)),
        (0.16, driving.root(0.0, 0.28).hips(0.79, 0.32).lean(36.0, 10.0).twist(10.0, -24.0).look(16.0).foot(Left, 0.0, 0.13, 28.0).foot(Right, 0.17, 0.3, 30.0).arm(Left, 74.0, 14.0, 86.0).arm(Right, -62.0, 20.0, 62.0)),
        (0.25, driving.root(0.0, 0.68).hips(0.79, 0.72).lean(38.0, 8.0).twist(12.0, -26.0).look(16.0).foot(Left, 0.02, 0.13, 72.0).foot(Right, 0.0, 0.8, 8.0).arm(Left, 80.0, 14.0, 90.0).arm(Right, -66.0, 20.0, 66.0)),
        (0.34, runner().root(0.0, 1.13).hips(0.83, 1.16).lean(32.0, 10.0).look(14.0).foot(Left, 0.3, 0.9, 74.0).foot(Right, 0.0, 0.8, 42.0).arm(Left, 0.0, 17.0, 88.0).arm(Right, 14.0, 17.0, 92.0)),
        (0.43, runner().root(0.0, 1.58).hips(0.92, 1.58).lean(24.0, 10.0).twist(-12.0, 28.0).look(12.0).foot(Left, 0.18, 1.92, 4.0).foot(Right, 0.2, 0.94, 98.0).arm(Left, -62.0, 17.0, 80.0).arm(Right, 54.0, 16.0, 98.0)),
        (0.5, runner().root(0.0, 1.93).hips(0.88, 1.93).lean(18.0, 11.0).twist(-11.0, 26.0).look(11.0).foot(Left, 0.0, 2.2, 0.0).foot(Right, 0.4, 1.28, 108.0).arm(Left, -58.0, 17.0, 80.0).arm(Right, 38.0, 16.0, 100.0)),
    ])
}

/// The left heel digs in far ahead and the hips sit back behind it. Then the trunk and the arms follow through, and come up.
#[rustfmt::skip]
fn stop() -> Clip {
    let braked = runner().root(0.0, 0.57).track(0.15, 10.0).fingers(30.0).foot(Left, 0.0, 0.88, 0.0).foot(Right, 0.0, 0.34, 26.0).point_leg(Right, -26.0, -20.0);
    Clip::keyed("stop", &[
        (0.0, runner().hips(0.89, -0.02).lean(2.0, 6.0).twist(-10.0, 16.0).look(8.0).foot(Left, 0.13, 0.5, -16.0).foot(Right, 0.22, -0.46, 84.0).arm(Left, -30.0, 24.0, 80.0).arm(Right, 34.0, 22.0, 88.0)),
        (0.1, braked.root(0.0, 0.39).hips(0.77, 0.3).lean(-16.0, 4.0).twist(-24.0, 14.0).look(6.0).foot(Left, 0.0, 0.88, -24.0).foot(Right, 0.11, 0.08, 56.0).arm(Left, 4.0, 44.0, 62.0).arm(Right, 38.0, 40.0, 66.0)),
        (0.17, braked.root(0.0, 0.53).hips(0.68, 0.39).lean(-14.0, 12.0).twist(-30.0, 14.0).look(10.0).foot(Right, 0.0, 0.34, 38.0).arm(Left, 36.0, 44.0, 46.0).arm(Right, 42.0, 46.0, 52.0)),
        (0.23, braked.hips(0.66, 0.45).lean(2.0, 22.0).twist(-30.0, 14.0).look(20.0).foot(Right, 0.0, 0.34, 36.0).arm(Left, 52.0, 32.0, 40.0).arm(Right, 46.0, 36.0, 46.0)),
        (0.38, braked.hips(0.75, 0.59).lean(20.0, 16.0).twist(-22.0, 10.0).look(20.0).arm(Left, 30.0, 18.0, 44.0).arm(Right, 20.0, 20.0, 42.0)),
        (0.64, braked.hips(0.9, 0.59).lean(6.0, 3.0).twist(-16.0, 6.0).look(7.0).foot(Right, 0.0, 0.34, 0.0).arms(-10.0, 15.0, 36.0)),
    ])
}

/// It turns to its left. The head goes first, the right leg is thrown out as a brake with the body low behind it, and both legs push off.
#[rustfmt::skip]
fn pivot() -> Clip {
    // How far the hips are turned, and how much further the chest is, in degrees.
    let turned = |root: f32, hips: f32, chest: f32| runner().root(0.0, root).twist(hips, chest).fingers(45.0);
    let leg = |figure: Figure, side: Side, point: [f32; 3], heel_up: f32, toes: f32| figure.kick(side, point, heel_up).point_leg(side, toes, 0.5 * toes);
    let legs = |figure, (left, left_heel, left_toes), (right, right_heel, right_toes)| leg(leg(figure, Left, left, left_heel, left_toes), Right, right, right_heel, right_toes);
    let (brake, inside) = ([0.02, 0.0, 1.02], [0.04, 0.0, 0.22]);
    Clip::keyed("pivot", &[
        (0.0, legs(turned(0.0, 12.0, 8.0).hips(0.89, -0.02).lean(4.0, 6.0).look(8.0).glance(30.0).arm(Left, 24.0, 26.0, 84.0).arm(Right, -20.0, 26.0, 80.0), ([0.08, 0.2, -0.45], 80.0, 10.0), ([-0.07, 0.14, 0.5], -12.0, 10.0))),
        (0.1, legs(turned(0.39, 56.0, 18.0).hips(0.75, 0.35).lean(8.0, 10.0).tilt(-13.0, -12.0).look(10.0).glance(104.0).arm(Left, 0.0, 40.0, 56.0).arm(Right, 24.0, 52.0, 60.0), ([0.08, 0.1, 0.04], 44.0, 66.0), (brake, 0.0, 66.0))),
        (0.19, legs(turned(0.55, 92.0, 22.0).hips(0.6, 0.46).sway(-0.1).lean(24.0, 14.0).tilt(-15.0, -22.0).look(14.0).glance(150.0).arm(Left, 16.0, 30.0, 36.0).arm(Right, 44.0, 56.0, 62.0), (inside, 14.0, 124.0), (brake, 0.0, 78.0))),
        (0.23, legs(turned(0.57, 106.0, 22.0).hips(0.58, 0.46).sway(-0.1).lean(30.0, 14.0).tilt(-15.0, -22.0).look(14.0).glance(164.0).arm(Left, 6.0, 30.0, 42.0).arm(Right, 56.0, 44.0, 70.0), (inside, 14.0, 130.0), (brake, 6.0, 86.0))),
        (0.3, legs(turned(0.52, 134.0, 18.0).hips(0.62, 0.41).sway(-0.06).lean(38.0, 12.0).tilt(-11.0, -10.0).look(16.0).glance(176.0).arm(Left, -20.0, 24.0, 58.0).arm(Right, 68.0, 24.0, 84.0), (inside, 12.0, 146.0), (brake, 40.0, 122.0))),
        (0.39, legs(turned(0.28, 168.0, 2.0).hips(0.72, 0.18).lean(42.0, 8.0).look(16.0).glance(180.0).arm(Left, 8.0, 18.0, 80.0).arm(Right, 16.0, 18.0, 84.0), (inside, 18.0, 164.0), ([0.1, 0.13, 0.72], 74.0, 164.0))),
        (0.48, legs(turned(-0.13, 190.0, -24.0).hips(0.8, -0.18).lean(38.0, 8.0).look(15.0).glance(180.0).arm(Left, 70.0, 15.0, 90.0).arm(Right, -56.0, 19.0, 70.0), (inside, 52.0, 176.0), ([0.12, 0.27, -0.14], 44.0, 178.0))),
        (0.57, legs(turned(-0.58, 192.0, -28.0).hips(0.9, -0.58).lean(28.0, 9.0).look(13.0).glance(180.0).arm(Left, 62.0, 16.0, 98.0).arm(Right, -64.0, 17.0, 78.0), ([-0.03, 0.18, 0.1], 96.0, 182.0), ([0.09, 0.15, -0.92], 0.0, 176.0))),
        (0.64, legs(turned(-0.93, 191.0, -26.0).hips(0.88, -0.93).lean(19.0, 11.0).look(11.0).glance(180.0).arm(Left, 40.0, 16.0, 100.0).arm(Right, -58.0, 17.0, 80.0), ([-0.07, 0.38, -0.27], 106.0, 186.0), ([0.07, 0.0, -1.2], 0.0, 174.0))),
    ])
}
