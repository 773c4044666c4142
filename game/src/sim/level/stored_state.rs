//! The state that a saved game of 0.1.0 has in the kit's pieces' own scripts. It is read, handed to the simulation, and never
//! written.

use crate::data::Packed;
use fyrox::core::{
    variable::InheritableVariable,
    visitor::{BinaryBlob, prelude::*},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct StoredState {
    pub memory: Option<Packed>,
    pub trip: Option<Packed>,
    pub journey: Option<Packed>,
    /// These three are of a Mover, which is read as a Shuttle.
    pub seconds: Option<Packed>,
    pub period: Option<InheritableVariable<f32>>,
    pub is_of_a_mover: bool,
}

/// It is no setting.
impl PartialEq for StoredState {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Its parts were fields of the script itself.
impl Visit for StoredState {
    fn visit(&mut self, _: &str, visitor: &mut Visitor) -> VisitResult {
        let parts = [
            ("Memory", &mut self.memory),
            ("Trip", &mut self.trip),
            ("Journey", &mut self.journey),
            ("Seconds", &mut self.seconds),
        ];
        for (name, part) in parts {
            let mut bytes = Vec::new();
            if visitor.is_reading() && (BinaryBlob { vec: &mut bytes }).visit(name, visitor).is_ok() {
                *part = Some(Packed::of_bytes(bytes));
            }
        }
        if visitor.is_reading() && self.is_of_a_mover {
            self.period.insert(InheritableVariable::new_modified(6.0)).visit("Period", visitor)?;
        }
        Ok(())
    }
}
