//! Tells whether two simulations are in the same state, and where they are not.

use super::{SavedSimulation, Simulation};
use crate::data::{decode, encode, hash_of_bytes};
use ciborium::Value;

/// The part of a simulation that steps change.
#[derive(serde::Serialize)]
struct Checked {
    #[serde(flatten)]
    saved: SavedSimulation,
    navmesh_revisions: Vec<u32>,
}

impl Simulation {
    /// A number that is the same for two simulations that are in the same state. It fails only if a game's own state cannot
    /// be serialized.
    pub fn checksum(&self) -> Result<u64, String> {
        Ok(hash_of_bytes(self.state_bytes()?))
    }

    /// The first field in which another's state differs, such as `wrath > pawn > body > position`.
    pub fn difference(&self, other: &Self) -> Result<Option<String>, String> {
        let (own, others): (Value, Value) = (decode(&self.state_bytes()?)?, decode(&other.state_bytes()?)?);
        let Some(mut path) = path_to_difference(&own, &others) else { return Ok(None) };
        path.reverse();
        let owner = match (path.first().map(String::as_str), path.get(1).and_then(|place| place.parse::<usize>().ok()))
        {
            (Some("characters"), Some(place)) => self.population.actors.get(place).map(|actor| &actor.name),
            (Some("pieces"), Some(place)) => self.pieces.all.get(place).map(|piece| &piece.name),
            _ => None,
        };
        if let Some(name) = owner {
            path.splice(..2, [name.to_string()]);
        }
        path.retain(|part| !["details", "slots"].contains(&part.as_str()));
        Ok(Some(path.join(" > ")))
    }

    fn state_bytes(&self) -> Result<Vec<u8>, String> {
        encode(&Checked { saved: self.save()?, navmesh_revisions: self.navmeshes.revisions() })
    }
}

/// From the field that differs up to the top.
fn path_to_difference(own: &Value, other: &Value) -> Option<Vec<String>> {
    let below = |name: String, own: &Value, other: &Value| {
        let mut path = path_to_difference(own, other)?;
        path.extend((!name.is_empty()).then_some(name));
        Some(path)
    };
    match (own, other) {
        (Value::Map(own), Value::Map(other)) if own.len() == other.len() => {
            own.iter().zip(other).find_map(|(own, other)| {
                let name = own.0.as_text().map_or_else(|| format!("{:?}", own.0), str::to_owned);
                below(name.clone(), &own.0, &other.0).or_else(|| below(name, &own.1, &other.1))
            })
        }
        // A move's state comes after its name.
        (Value::Array(own), Value::Array(other))
            if let ([Value::Text(name), own], [_, other]) = (&own[..], &other[..]) =>
        {
            below(name.clone(), own, other)
        }
        (Value::Array(own), Value::Array(other)) if own.len() == other.len() => {
            let mut items = own.iter().zip(other).enumerate();
            items.find_map(|(place, (own, other))| {
                let is_named = own.as_array().is_some_and(|pair| pair.first().is_some_and(Value::is_text));
                below(if is_named { String::new() } else { place.to_string() }, own, other)
            })
        }
        (Value::Bytes(own), Value::Bytes(other)) if own != other => {
            let unpacked = decode(own).ok().zip(decode(other).ok());
            unpacked.and_then(|(own, other)| path_to_difference(&own, &other)).or(Some(Vec::new()))
        }
        (Value::Float(own), Value::Float(other)) => (own.to_bits() != other.to_bits()).then(Vec::new),
        _ => (own != other).then(Vec::new),
    }
}
