//! A door or a lift.

use super::StoredState;
use crate::{
    math::{Isometry, Vec3, smooth_progress, turned},
    settings::prelude::*,
    sim::{
        SignalKind, Wire,
        level::framework::{LevelPiece, PieceContext, PieceRef, Switchable, Travel, WhenBlocked},
    },
};
use serde::{Deserialize, Serialize};
use std::f64::consts::PI;

/// One that goes back and forth turns back after being stopped for this many seconds. Whoever stops it may be held fast by it.
const LONGEST_STOP: f32 = 3.0;

choices! {
    /// When a door or a lift moves.
    pub enum Moving("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b778") {
        /// On opens or raises it, and Off takes it back.
        #[default]
        OnSignal,
        /// It goes back and forth by itself, until it is switched off.
        BackAndForth,
        /// It goes back and forth once it has been switched on.
        BackAndForthOnSignal,
        /// It swings to and fro like a pendulum, and turns by Turn Rate, until it is switched off.
        Swinging,
    }
}

settings! {
    /// Makes a door, a lift or a turnstile of a rigid body: it moves between where it is placed and a second pose, at which it is open.
    #[visit(post_visit_method = "finish_reading")]
    pub struct Shuttle("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b779") {
        /// When it moves.
        moves: Moving = Moving::OnSignal,
        /// It starts in the second pose.
        starts_open: bool = false,
        /// The way to the second pose, in metres along its own axes.
        travel: Vec3 = Vec3::new(3.0, 0.0, 0.0),
        /// How far it turns to its left on the way, about its origin, in degrees.
        #[reflect(min_value = -360.0, max_value = 360.0, step = 5.0)]
        turn: f32 = 0.0,
        /// How long the way takes.
        #[reflect(min_value = 0.05, max_value = 3600.0, step = 0.1)]
        seconds: f32 = 0.8,
        /// How long it stays at each end when it goes back and forth, in seconds.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
        wait: f32 = 2.0,
        /// What it does about a character or a loose body that has no room to get out of its way.
        when_blocked: WhenBlocked = WhenBlocked::Stop,
        /// What it sets off when it comes to either end.
        on_arrival: Vec<Wire> = Vec::new(),
        /// How fast it keeps turning to its left while it is Swinging, in degrees a second.
        #[reflect(min_value = -720.0, max_value = 720.0, step = 1.0)]
        turn_rate: f32 = 0.0,
    }
    keeps {
        #[component(include)]
        stored: StoredState,
    }
}

/// How far a Shuttle has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trip {
    /// How much of the time to the second pose is behind it.
    share: f32,
    is_outbound: bool,
    /// For how many seconds it has not moved.
    waited: f32,
    /// For how many it has been swinging.
    swung: f64,
}

/// It has no trip until its first step.
type ShuttleState = Switchable<Option<Trip>>;

impl PieceRef<'_, Shuttle> {
    /// Whether it is at its second pose or on the way there.
    pub fn is_open(&self) -> bool {
        self.script.trip(self.state).is_outbound
    }

    /// Whether it is at the end that it was making for.
    pub fn has_arrived(&self) -> bool {
        self.script.trip(self.state).has_arrived()
    }
}

impl Trip {
    fn has_arrived(&self) -> bool {
        self.share == f32::from(self.is_outbound)
    }
}

impl Shuttle {
    /// What the script Mover, of earlier releases, is read into. These were its defaults.
    pub(crate) fn in_place_of_mover() -> Self {
        let mut shuttle = Self::default();
        (*shuttle.moves, *shuttle.when_blocked) = (Moving::Swinging, WhenBlocked::SqueezeOut);
        (*shuttle.travel, *shuttle.seconds) = (Vec3::new(0.0, 2.0, 0.0), 3.0);
        shuttle.stored.is_of_a_mover = true;
        shuttle
    }

    /// A Mover's period was the way there and back. Whether it follows a prefab stays as it was.
    fn finish_reading(&mut self, _: &mut Visitor) {
        if let Some(period) = self.stored.period.take() {
            self.seconds = period;
            *self.seconds.get_value_mut_silent() /= 2.0;
            self.moves.mark_modified();
        }
    }

    fn trip(&self, state: &ShuttleState) -> Trip {
        let first = Trip { share: f32::from(*self.starts_open), is_outbound: *self.starts_open, ..Trip::default() };
        let trip = state.own.unwrap_or(first);
        if *self.moves == Moving::OnSignal { Trip { is_outbound: self.is_on(state), ..trip } } else { trip }
    }

    fn starts_on(&self) -> bool {
        match *self.moves {
            Moving::OnSignal => *self.starts_open,
            Moving::BackAndForth | Moving::Swinging => true,
            Moving::BackAndForthOnSignal => false,
        }
    }

    fn is_on(&self, state: &ShuttleState) -> bool {
        state.is_on(self.starts_on())
    }

    fn is_endless(&self, state: &ShuttleState) -> bool {
        *self.moves != Moving::OnSignal && self.is_on(state)
    }

    /// Says whether it was free to.
    fn go_on(&self, trip: &mut Trip, context: &mut PieceContext) -> bool {
        let step = context.dt / *self.seconds;
        let share = (trip.share + if trip.is_outbound { step } else { -step }).clamp(0.0, 1.0);
        let has_moved = context.move_body(self.pose(smooth_progress(0.0, 1.0, share), 0.0), *self.when_blocked);
        if has_moved {
            (trip.share, trip.waited) = (share, 0.0);
            context.send(if trip.has_arrived() { &self.on_arrival } else { &[] });
        }
        has_moved
    }

    fn swing(&self, trip: &mut Trip, context: &mut PieceContext) {
        let swung = trip.swung + f64::from(context.dt);
        let [before, ways] =
            [trip.swung, swung].map(|time| time / f64::from(*self.seconds) + f64::from(*self.starts_open));
        let spin = (f64::from(*self.turn_rate) * swung % 360.0) as f32;
        if context.move_body(self.pose(0.5 - 0.5 * libm::cos(PI * ways) as f32, spin), *self.when_blocked) {
            (trip.swung, trip.is_outbound) = (swung, ways % 2.0 < 1.0);
            context.send(if ways.floor() > before.floor() { &self.on_arrival } else { &[] });
        }
    }

    /// At a share of the way, and turned by some more degrees.
    fn pose(&self, share: f32, spin: f32) -> Isometry {
        Isometry::from_parts((*self.travel * share).into(), turned(self.turn.to_radians() * share + spin.to_radians()))
    }
}

impl LevelPiece for Shuttle {
    const HEEDS_SIGNALS: bool = true;
    type State = Switchable<Option<Trip>>;

    fn step(&self, state: &mut ShuttleState, context: &mut PieceContext) {
        let mut trip = self.trip(state);
        let stands_for = match *self.moves {
            Moving::Swinging => {
                self.is_on(state).then(|| self.swing(&mut trip, context));
                None
            }
            _ if trip.has_arrived() => Some(*self.wait),
            _ => (!self.go_on(&mut trip, context)).then_some(LONGEST_STOP),
        };
        if let Some(longest) = stands_for.filter(|_| self.is_endless(state)) {
            trip.waited += context.dt;
            if trip.waited >= longest {
                (trip.is_outbound, trip.waited) = (!trip.is_outbound, 0.0);
            }
        }
        state.own = Some(trip);
    }

    fn on_signal(&self, state: &mut ShuttleState, signal: SignalKind) {
        state.switch(signal, self.starts_on());
    }

    /// It keeps its trip, so that it travels back and does not leap.
    fn go_back(&self, state: &mut ShuttleState, mut kept: ShuttleState, _: &mut PieceContext) {
        kept.own = state.own;
        *state = kept;
    }

    fn travel(&self, state: &ShuttleState) -> Option<Travel> {
        let mut travel = Travel::to(self.pose(1.0, 0.0));
        travel.first = self.pose(f32::from(*self.starts_open), 0.0);
        travel.is_endless = self.is_endless(state);
        travel.is_spinning = *self.moves == Moving::Swinging && *self.turn_rate != 0.0;
        Some(travel)
    }

    fn stage(&self, state: &ShuttleState) -> u32 {
        u32::from(self.is_on(state))
    }

    fn is_changing(&self, state: &ShuttleState) -> bool {
        *self.moves != Moving::Swinging && !self.trip(state).has_arrived() && !self.is_endless(state)
    }
}
