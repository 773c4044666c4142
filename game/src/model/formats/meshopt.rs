//! Decodes the buffer views that have `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use super::Plain;
use crate::model::ModelError;
use meshopt::ffi;
use serde_json::Value;

const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
const MOST_BYTES: usize = 1 << 30;

pub(super) fn decompress(model: &mut Plain) -> Result<(), ModelError> {
    for index in 0..model.list("bufferViews").len() {
        let view = &model.list("bufferViews")[index];
        let Some(packed) = EXTENSIONS.iter().find_map(|name| view["extensions"].get(name)) else { continue };
        let [count, stride] = ["count", "byteStride"].map(|field| packed[field].as_u64().unwrap_or(0) as usize);
        if count.saturating_mul(stride) > MOST_BYTES {
            return Err(ModelError::TooLarge(format!("its view {index} unpacks to over 1 GiB, which is the limit")));
        }
        let bytes = model.bytes(packed).and_then(|source| decode(source, packed, count, stride));
        let bytes = bytes.ok_or_else(|| ModelError::damaged(format!("its meshopt view {index} cannot be decoded")))?;
        let stride = view.get("byteStride").cloned().unwrap_or_default();
        let mut view = model.add_buffer(bytes);
        view["byteStride"] = stride;
        model.document["bufferViews"][index] = view;
    }
    Ok(())
}

/// The crate's safe functions need the stride at compile time. The library aborts on one that the specification forbids.
fn decode(source: &[u8], packed: &Value, count: usize, stride: usize) -> Option<Vec<u8>> {
    let decoder = match (packed["mode"].as_str()?, stride) {
        ("ATTRIBUTES", 4..=256) if stride.is_multiple_of(4) => ffi::meshopt_decodeVertexBuffer,
        ("TRIANGLES", 2 | 4) if count.is_multiple_of(3) => ffi::meshopt_decodeIndexBuffer,
        ("INDICES", 2 | 4) => ffi::meshopt_decodeIndexSequence,
        _ => return None,
    };
    let filter: Option<unsafe extern "C" fn(_, _, _)> = match (packed["filter"].as_str().unwrap_or("NONE"), stride) {
        ("NONE", _) => None,
        ("OCTAHEDRAL", 4 | 8) => Some(ffi::meshopt_decodeFilterOct),
        ("QUATERNION", 8) => Some(ffi::meshopt_decodeFilterQuat),
        ("EXPONENTIAL", 4..) => Some(ffi::meshopt_decodeFilterExp),
        ("COLOR", 4 | 8) => Some(ffi::meshopt_decodeFilterColor),
        _ => return None,
    };
    let mut words = vec![0_u32; (count * stride).div_ceil(4)];
    let output = words.as_mut_ptr().cast();
    // SAFETY: `output` is aligned, and has room for `count` elements of `stride` bytes. The decoders stay within `source`.
    if unsafe { decoder(output, count, stride, source.as_ptr(), source.len()) } != 0 {
        return None;
    }
    if let Some(filter) = filter {
        // SAFETY: It works in place on the same elements.
        unsafe { filter(output, count, stride) };
    }
    Some(words.into_iter().flat_map(u32::to_ne_bytes).take(count * stride).collect())
}
