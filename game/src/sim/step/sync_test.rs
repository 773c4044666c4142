//! Proves that going back and playing again changes nothing.

use super::{Inputs, Simulation};
use crate::sim::actor::Events;
use std::collections::VecDeque;
use thiserror::Error;

/// Steps a simulation, and after each step goes back some steps and plays them again. That finds any move, controller or
/// piece that keeps state outside its `State`, or that depends on a clock or on chance.
#[derive(Clone, Debug)]
pub struct SyncTest {
    depth: usize,
    /// The simulation before the first of the steps.
    oldest: Option<Simulation>,
    steps: VecDeque<PlayedStep>,
    divergence: Option<Divergence>,
}

#[derive(Clone, Debug)]
struct PlayedStep {
    inputs: Inputs,
    result: Simulation,
    checksum: Result<u64, String>,
}

/// Where a step that was played again came out differently.
#[derive(Clone, Debug, PartialEq, Error)]
#[error("step {step} came out differently when it was played again, in {field}")]
#[non_exhaustive]
pub struct Divergence {
    /// Counted from 1.
    pub step: u64,
    /// The character or the piece, and the field of its state.
    pub field: String,
}

impl SyncTest {
    /// One that goes back this many steps.
    pub fn new(depth: usize) -> Self {
        Self { depth: depth.max(1), oldest: None, steps: VecDeque::new(), divergence: None }
    }

    /// Takes a step. The simulation is left as the second playing has it.
    pub fn step(&mut self, simulation: &mut Simulation, inputs: &Inputs) -> Events {
        if self.divergence.is_some() {
            return simulation.step(inputs);
        }
        if self.steps.len() == self.depth {
            self.oldest = self.steps.pop_front().map(|step| step.result);
        }
        let mut again = self.oldest.get_or_insert_with(|| simulation.clone()).clone();
        let events = simulation.step(inputs);
        self.steps.push_back(PlayedStep {
            inputs: inputs.clone(),
            result: simulation.clone(),
            checksum: simulation.checksum(),
        });
        for PlayedStep { inputs, result, checksum } in &self.steps {
            again.step(inputs);
            if checksum.is_err() || again.checksum() != *checksum {
                let field = result
                    .difference(&again)
                    .map_or_else(|cause| format!("state that cannot be written: {cause}"), Option::unwrap_or_default);
                self.divergence = Some(Divergence { step: result.steps(), field });
                return events;
            }
        }
        *simulation = again;
        events
    }

    /// The first difference. After it, steps are no longer played again.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref()
    }

    /// Call it when the simulation has been changed by other means than a step.
    pub fn forget(&mut self) {
        self.oldest = None;
        self.steps.clear();
    }
}
