//! Being driven off balance. The trunk goes first, the feet catch up in two bounds, and the head comes up last.

use super::{Clip, figure::Figure};
use crate::mannequin::bones::Side::{Left, Right};

pub fn clips() -> [Clip; 2] {
    [back(), forward()]
}

fn braced() -> Figure {
    let figure = Figure::standing().hips(0.9, 0.0).lean(8.0, 4.0).twist(-16.0, 8.0).look(5.0).arms(8.0, 16.0, 55.0);
    figure.track(0.16, 12.0).foot(Left, 0.0, 0.2, 0.0).foot(Right, 0.0, -0.24, 10.0).fingers(50.0)
}

#[rustfmt::skip]
fn back() -> Clip {
    Clip::bounding("stagger_back", &[
        (0.0, braced().lean(0.0, -8.0)),
        (0.1, braced().hips(0.88, -0.08).lean(-14.0, -20.0).twist(-24.0, 22.0).look(-28.0).arm(Left, 62.0, 34.0, 30.0).arm(Right, 36.0, 52.0, 40.0).fingers(10.0)),
        (0.28, braced().hips(0.8, -0.14).lean(4.0, 4.0).twist(-26.0, 4.0).tilt(4.0, 8.0).look(-6.0).arm(Left, 46.0, 58.0, 24.0).arm(Right, -18.0, 64.0, 30.0).fingers(15.0)),
        (0.5, braced().hips(0.7, -0.14).lean(28.0, 22.0).look(40.0).foot(Right, 0.0, -0.24, 26.0).arm(Left, 34.0, 22.0, 60.0).arm(Right, 6.0, 34.0, 40.0)),
        (0.66, braced().hips(0.8, -0.06).lean(18.0, 12.0).look(16.0)),
        (0.8, braced()),
    ], &[[0.04, 0.3, -0.78], [0.34, 0.52, -0.22]])
}

#[rustfmt::skip]
fn forward() -> Clip {
    Clip::bounding("stagger_forward", &[
        (0.0, braced().lean(12.0, 0.0)),
        (0.1, braced().hips(0.88, 0.1).lean(20.0, -14.0).look(-26.0).arm(Left, -42.0, 36.0, 30.0).arm(Right, -30.0, 44.0, 36.0).fingers(10.0)),
        (0.28, braced().hips(0.78, 0.08).lean(34.0, 20.0).twist(-4.0, -12.0).look(34.0).foot(Right, 0.0, -0.24, 36.0).arm(Left, 10.0, 60.0, 26.0).arm(Right, 64.0, 34.0, 24.0).fingers(15.0)),
        (0.5, braced().hips(0.7, -0.02).lean(32.0, 22.0).look(40.0).foot(Right, 0.0, -0.24, 30.0).arm(Left, 44.0, 24.0, 44.0).arm(Right, 40.0, 28.0, 44.0)),
        (0.66, braced().hips(0.8, -0.02).lean(18.0, 12.0).look(16.0)),
        (0.8, braced()),
    ], &[[0.04, 0.3, 0.78], [0.34, 0.52, 0.22]])
}
