//! The colours of a glowing body, from Planck's law.

use colorgrad::Color;

use crate::scene::plane::Rgba;

/// 256 colours from `cold` to `hot` kelvin, as a camera exposed for the hot end would see them.
pub(super) fn colours(cold: f32, hot: f32) -> Vec<Rgba> {
    let colour = |entry: u16| {
        let heat = f32::from(entry) / 255.0;
        let light = spectrum_to_rgb(cold + (hot - cold) * heat);
        let brightest = light.into_iter().fold(f32::MIN_POSITIVE, f32::max);
        // True radiance spans many powers of ten, so the hue is physical and the exposure is not.
        let exposure = 2.0 * heat.powi(2) + 8.0 * heat.powi(5);
        let [r, g, b] = light.map(|channel| 1.0 - (-exposure * channel.max(0.0) / brightest).exp());
        Color::from_linear_rgba(r, g, b, 1.0).to_rgba8()
    };
    (0..256).map(colour).collect()
}

/// Linear sRGB of a black body, in arbitrary units.
fn spectrum_to_rgb(kelvin: f32) -> [f32; 3] {
    /// Planck's second radiation constant, hc/k, in nanometre kelvins.
    const C2: f32 = 1.438_777e7;
    let mut xyz = [0.0; 3];
    for nanometres in (380..=780u16).step_by(5).map(f32::from) {
        let radiance = (560.0 / nanometres).powi(5) / (C2 / (nanometres * kelvin)).exp_m1();
        xyz.iter_mut().zip(observer(nanometres)).for_each(|(sum, response)| *sum += radiance * response);
    }
    [[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]]
        .map(|row| row.iter().zip(xyz).map(|(weight, value)| weight * value).sum())
}

/// The CIE 1931 standard observer, in the multi-lobe fit of Wyman, Sloan and Shirley.
fn observer(nanometres: f32) -> [f32; 3] {
    let lobe = |peak: f32, below: f32, above: f32| {
        let distance = (nanometres - peak) / if nanometres < peak { below } else { above };
        (-0.5 * distance * distance).exp()
    };
    [
        1.056 * lobe(599.8, 37.9, 31.0) + 0.362 * lobe(442.0, 16.0, 26.7) - 0.065 * lobe(501.1, 20.4, 26.2),
        0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1),
        1.217 * lobe(437.0, 11.8, 36.0) + 0.681 * lobe(459.0, 26.0, 13.8),
    ]
}

#[cfg(test)]
mod tests {
    #[test]
    fn daylight_is_white_and_a_lamp_is_orange() {
        let [r, g, b] = super::spectrum_to_rgb(6500.0);
        assert!((g / r - 0.94).abs() < 0.03 && (b / r - 0.99).abs() < 0.04);
        // CIE illuminant A is (1.845, 0.826, 0.233) in linear sRGB.
        let [r, g, b] = super::spectrum_to_rgb(2856.0);
        assert!((g / r - 0.448).abs() < 0.02 && (b / r - 0.126).abs() < 0.02);
    }
}
