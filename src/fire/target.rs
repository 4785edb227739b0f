//! The host's render pass.

use wgpu::TextureFormat;

/// The render pass that a fire is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// The colour attachment's format. sRGB and float formats get linear light, and others sRGB.
    pub format: TextureFormat,
    /// The attachment's sample count.
    pub samples: u32,
    /// The depth attachment's format, if the pass has one. The fire neither tests nor writes it.
    pub depth: Option<TextureFormat>,
    /// Whether to blend the flames over what is there, in place of covering it.
    pub transparent: bool,
}

impl From<TextureFormat> for Target {
    /// An opaque fire in a pass with one sample and no depth.
    fn from(format: TextureFormat) -> Self {
        Self { format, samples: 1, depth: None, transparent: false }
    }
}

impl Target {
    pub(super) fn takes_linear_light(self) -> bool {
        use TextureFormat::*;
        self.format.is_srgb() || matches!(self.format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
    }
}
