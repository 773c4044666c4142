//! Reads an accessor's numbers, whatever their type. The `gltf` crate's own readers take positions
//! only as floats, and so not quantized ones, and panic on a short buffer.

use super::{ModelError, file::File};
use gltf::{
    Accessor,
    accessor::{DataType, sparse::IndexType},
};

const MOST_ELEMENTS: usize = 50_000_000;

/// Each element's numbers, cut or filled with ones to `N`.
pub(super) fn numbers<const N: usize>(file: &File, accessor: &Accessor) -> Result<Vec<[f32; N]>, ModelError> {
    let kind = accessor.data_type();
    let unit = match kind {
        _ if !accessor.normalized() => None,
        DataType::I8 => Some(127.0),
        DataType::U8 => Some(255.0),
        DataType::I16 => Some(32767.0),
        DataType::U16 => Some(65535.0),
        DataType::U32 | DataType::F32 => None,
    };
    elements(file, accessor, [0.0; N], |bytes| {
        let mut parts = bytes.chunks_exact(kind.size()).map(|part| number(kind, part) as f32);
        std::array::from_fn(|_| parts.next().map_or(1.0, |value| unit.map_or(value, |unit| (value / unit).max(-1.0))))
    })
}

pub(super) fn indices(file: &File, accessor: &Accessor) -> Result<Vec<u32>, ModelError> {
    elements(file, accessor, 0, |bytes| number(accessor.data_type(), bytes) as u32)
}

fn elements<T: Clone>(
    file: &File,
    accessor: &Accessor,
    zero: T,
    read: impl Fn(&[u8]) -> T,
) -> Result<Vec<T>, ModelError> {
    let (count, size) = (accessor.count(), accessor.size());
    let damaged = || ModelError::damaged(format!("accessor {} reaches beyond its data", accessor.index()));
    let slices = |view, offset: usize, size: usize, count: usize| {
        let (bytes, stride) =
            (file.bytes(&view)?.get(offset..).ok_or_else(damaged)?, view.stride().unwrap_or(size).max(1));
        let fits = count == 0 || (count - 1).saturating_mul(stride).saturating_add(size) <= bytes.len();
        fits.then(|| (0..count).map(move |index| &bytes[index * stride..][..size])).ok_or_else(damaged)
    };
    let mut elements: Vec<T> = match accessor.view() {
        Some(view) => slices(view, accessor.offset(), size, count)?.map(&read).collect(),
        None if count <= MOST_ELEMENTS => vec![zero; count],
        None => {
            return Err(ModelError::TooLarge(format!("it has a list of {count} values; the limit is {MOST_ELEMENTS}")));
        }
    };
    if let Some(sparse) = accessor.sparse() {
        let (places, values) = (sparse.indices(), sparse.values());
        let kind = match places.index_type() {
            IndexType::U8 => DataType::U8,
            IndexType::U16 => DataType::U16,
            IndexType::U32 => DataType::U32,
        };
        let places = slices(places.view(), places.offset(), kind.size(), sparse.count())?;
        for (place, value) in places.zip(slices(values.view(), values.offset(), size, sparse.count())?) {
            *elements.get_mut(number(kind, place) as usize).ok_or_else(damaged)? = read(value);
        }
    }
    Ok(elements)
}

fn number(kind: DataType, bytes: &[u8]) -> f64 {
    match kind {
        DataType::I8 => bytes[0].cast_signed().into(),
        DataType::U8 => bytes[0].into(),
        DataType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
        DataType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
        DataType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        DataType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
    }
}
