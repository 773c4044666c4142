//! Model files hold linear colours, and the engine's are sRGB.

use fyrox::core::color::Color;

/// Decodes one channel of an sRGB colour. Both run from 0 to 1.
pub fn to_linear(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { libm::powf((encoded + 0.055) / 1.055, 2.4) }
}

/// Alpha is linear in both.
pub(super) fn from_linear([red, green, blue, alpha]: [f32; 4]) -> Color {
    let encode = |linear: f32| {
        if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055 }
    };
    let [red, green, blue, alpha] =
        [encode(red), encode(green), encode(blue), alpha].map(|channel| (255.0 * channel).round() as u8);
    Color::from_rgba(red, green, blue, alpha)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_decoding_and_encoding() {
        for byte in 0..=255 {
            assert_eq!(from_linear([to_linear(f32::from(byte) / 255.0); 4]).r, byte);
        }
        assert_eq!(from_linear([0.216, 0.0, 1.0, 0.5]), Color::from_rgba(128, 0, 255, 128));
    }
}
