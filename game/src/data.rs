//! Plain data, and how it is saved.

use ciborium::Value;
use fyrox::core::{
    parking_lot::Mutex,
    visitor::{BinaryBlob, prelude::*},
};
use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};
use std::{
    collections::BTreeSet,
    fmt::Debug,
    ops::{Deref, DerefMut},
};

/// State that a snapshot can hold. Derive `Clone`, `Debug`, `Serialize` and `Deserialize` to get it.
pub trait Data: Clone + Debug + Send + Sync + Serialize + DeserializeOwned + 'static {}

impl<T: Clone + Debug + Send + Sync + Serialize + DeserializeOwned + 'static> Data for T {}

/// A name that is as cheap to copy as a number. Serde would try to borrow one that was not behind an alias.
pub(crate) type Name = &'static str;

/// Each different text is kept once, for good.
pub(crate) fn intern(text: &str) -> Name {
    static NAMES: Mutex<BTreeSet<Name>> = Mutex::new(BTreeSet::new());
    let mut words = NAMES.lock();
    let word = words.get(text).copied().unwrap_or_else(|| String::leak(text.to_owned()));
    words.insert(word);
    word
}

pub(crate) fn read_name<'de, D: Deserializer<'de>>(source: D) -> Result<Name, D::Error> {
    Ok(intern(&String::deserialize(source)?))
}

pub(crate) fn read_optional_name<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Name>, D::Error> {
    Ok(Option::<String>::deserialize(source)?.as_deref().map(intern))
}

/// CBOR names its fields, so a later release can add one, and it keeps every bit of a number.
pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    ciborium::from_reader(bytes).map_err(|error| error.to_string())
}

/// With a checksum, since a damaged number would be read as any other.
pub(crate) fn seal(value: &impl Serialize) -> Result<Vec<u8>, String> {
    let mut bytes = encode(value)?;
    bytes.extend(checksum(&bytes));
    Ok(bytes)
}

pub(crate) fn unseal(bytes: &[u8]) -> Result<&[u8], String> {
    let whole = bytes.split_last_chunk().filter(|(content, sum)| checksum(content) == **sum);
    Ok(whole.ok_or("its bytes are damaged")?.0)
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut sum = flate2::Crc::new();
    sum.update(bytes);
    sum.sum().to_le_bytes()
}

/// A hash of whole steps of about 8 mm. It is saved, so it must never depend on the build. The odd step keeps round
/// sizes away from its edges, where a last bit would tip them.
pub(crate) fn hash_of_lengths(values: impl Iterator<Item = f32>) -> u64 {
    hash_of_bytes(values.flat_map(|value| ((value * 127.3).round() as i32).to_le_bytes()))
}

/// FNV-1a.
pub(crate) fn hash_of_bytes(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// Data whose type only its owner knows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Packed(Value);

impl Packed {
    pub(crate) fn of(value: &impl Serialize) -> Result<Self, String> {
        Ok(Self(Value::Bytes(encode(value)?)))
    }

    pub(crate) fn of_bytes(bytes: Vec<u8>) -> Self {
        Self(Value::Bytes(bytes))
    }

    pub(crate) fn unpack<T: DeserializeOwned>(&self) -> Result<T, String> {
        decode(self.0.as_bytes().map_or(&[], Vec::as_slice))
    }
}

/// A script's state while a game runs. The engine's save has it, and a scene that was never played does not.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Live<T>(pub T);

impl<T> Deref for Live<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Live<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Data + Default + PartialEq> Visit for Live<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        visit_live(&mut self.0, name, visitor)
    }
}

pub(crate) fn visit_live<T: Data + Default + PartialEq>(
    value: &mut T,
    name: &str,
    visitor: &mut Visitor,
) -> VisitResult {
    if visitor.is_reading() {
        let mut bytes = Vec::new();
        BinaryBlob { vec: &mut bytes }.visit(name, visitor)?;
        *value = decode(&bytes).map_err(VisitError::User)?;
    } else if *value != T::default() {
        BinaryBlob { vec: &mut encode(value).map_err(VisitError::User)? }.visit(name, visitor)?;
    }
    Ok(())
}

/// These four read data whose type is gone. What is missing is null.
pub(crate) fn value_field<'a>(value: &'a Value, name: &str) -> &'a Value {
    let mut fields = value.as_map().into_iter().flatten();
    fields.find(|(key, _)| key.as_text() == Some(name)).map_or(&Value::Null, |(_, value)| value)
}

pub(crate) fn value_item(value: &Value, index: usize) -> &Value {
    value.as_array().and_then(|items| items.get(index)).unwrap_or(&Value::Null)
}

pub(crate) fn value_as<T: DeserializeOwned>(value: &Value) -> Result<T, String> {
    value.deserialized().map_err(|error| error.to_string())
}

pub(crate) fn value_of_fields<const N: usize>(fields: [(&str, &Value); N]) -> Value {
    Value::Map(fields.map(|(name, value)| (name.into(), value.clone())).into())
}
