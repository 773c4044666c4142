//! A door or a lift.

use super::{
    Journey, SignalKind, WhenBlocked, Wire,
    memory::Memory,
    script::{Behaviour, piece_script},
};
use crate::{
    data::Live,
    engine::scripts::LevelPiece,
    math::{Isometry, Vec3, smooth_progress, turned},
    settings::prelude::*,
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};
use serde::{Deserialize, Serialize};

/// One that goes back and forth turns back after being stopped for this many seconds. Whoever stops it may be held fast by it.
const PATIENCE: f32 = 3.0;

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
    }
}

settings! {
    /// Makes a door or a lift of a rigid body: it moves between where it is placed and a second pose, at which it is open.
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
        /// What it does about a character that has no room to get out of its way.
        when_blocked: WhenBlocked = WhenBlocked::Stop,
        /// What it sets off when it comes to either end.
        on_arrival: Vec<Wire> = Vec::new(),
    }
    keeps {
        memory: Live<Memory<()>>,
        trip: Live<Option<Trip>>,
        #[component(include)]
        journey: Journey,
    }
}

/// A return to a checkpoint leaves this alone, so that it travels back and does not leap.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trip {
    /// How much of the time to the second pose is behind it.
    share: f32,
    is_outbound: bool,
    /// For how many seconds it has not moved.
    waited: f32,
}

impl Shuttle {
    /// Whether it is at its second pose or on the way there.
    pub fn is_open(&self) -> bool {
        if *self.moves == Moving::OnSignal { self.is_on() } else { self.trip().is_outbound }
    }

    /// Whether it is at the end that it was making for.
    pub fn has_arrived(&self) -> bool {
        self.trip().share == f32::from(self.is_open())
    }

    fn trip(&self) -> Trip {
        self.trip.unwrap_or(Trip { share: f32::from(*self.starts_open), is_outbound: *self.starts_open, waited: 0.0 })
    }

    fn starts_on(&self) -> bool {
        if *self.moves == Moving::OnSignal { *self.starts_open } else { *self.moves == Moving::BackAndForth }
    }

    fn is_on(&self) -> bool {
        self.memory.is_on(self.starts_on())
    }

    /// Says whether it was free to.
    fn go_on(&mut self, trip: &mut Trip, context: &mut ScriptContext, dt: f32) -> bool {
        let step = dt / self.seconds.max(0.05);
        let share = (trip.share + if trip.is_outbound { step } else { -step }).clamp(0.0, 1.0);
        let pose = self.pose(share);
        let has_moved = self.journey.go(&mut context.scene.graph, context.handle, pose, *self.when_blocked);
        if has_moved {
            (trip.share, trip.waited) = (share, 0.0);
            Wire::send_all(if share == f32::from(trip.is_outbound) { &self.on_arrival } else { &[] }, context);
        }
        has_moved
    }

    fn pose(&self, share: f32) -> Isometry {
        let eased = smooth_progress(0.0, 1.0, share);
        Isometry::from_parts((*self.travel * eased).into(), turned(self.turn.to_radians() * eased))
    }
}

impl Behaviour for Shuttle {
    type Own = ();

    fn memory(&mut self) -> &mut Memory<()> {
        &mut self.memory
    }

    fn start(&mut self, context: &mut ScriptContext) {
        let pose = self.pose(self.trip().share);
        self.journey.begin(&mut context.scene.graph, context.handle, pose);
    }

    fn heed(&mut self, signal: SignalKind) {
        let starts_on = self.starts_on();
        self.memory.switch(signal, starts_on);
    }

    fn tick(&mut self, context: &mut ScriptContext, dt: f32, _: Option<()>) {
        let mut trip = Trip { is_outbound: self.is_open(), ..self.trip() };
        let stands_for = if self.has_arrived() {
            Some(*self.wait)
        } else {
            (!self.go_on(&mut trip, context, dt)).then_some(PATIENCE)
        };
        if let Some(longest) = stands_for.filter(|_| self.is_shuttling()) {
            trip.waited += dt;
            if trip.waited >= longest {
                (trip.is_outbound, trip.waited) = (!trip.is_outbound, 0.0);
            }
        }
        *self.trip = Some(trip);
    }
}

impl LevelPiece for Shuttle {
    const HEEDS_SIGNALS: bool = true;

    type State = (Memory<()>, Option<Trip>, Journey);

    fn state(&self) -> Self::State {
        (self.memory.0.clone(), *self.trip, self.journey)
    }

    fn restore(&mut self, state: Self::State, graph: &mut Graph, node: Handle<Node>) {
        (*self.memory, *self.trip, self.journey) = state;
        self.journey.resume(graph, node);
    }

    fn stage(&self) -> u32 {
        u32::from(if *self.moves == Moving::OnSignal { self.is_open() } else { self.is_shuttling() })
    }

    fn is_changing(&self) -> bool {
        !self.has_arrived() && !self.is_shuttling()
    }

    fn faults(&self, graph: &Graph, node: Handle<Node>) -> Vec<String> {
        Vec::from_iter(Journey::fault(&graph[node], *self.travel))
    }

    fn ends(&self, graph: &Graph, node: Handle<Node>) -> Option<[Isometry; 2]> {
        let start = self.journey.start(graph, node);
        Journey::fault(&graph[node], *self.travel).is_none().then(|| [start, start * self.pose(1.0)])
    }

    fn is_shuttling(&self) -> bool {
        *self.moves != Moving::OnSignal && self.is_on()
    }
}

piece_script!(Shuttle);
