//! The built-ins, embedded from `assets/` and `shaders/`.

use strum::VariantNames;

use super::shape::Shape;
use crate::{Error, Result};

/// The palette that is computed, not listed.
pub(super) const BLACKBODY: &str = "blackbody";

/// Embeds files of one folder as (name, text) pairs.
macro_rules! embed {
    ($folder:literal, $extension:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../", $folder, "/", $name, $extension)))),*]
    };
}

/// A set of named built-ins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Catalogue {
    /// Whole scenes. The first is the default.
    Presets,
    /// Flow shaders.
    Flows,
    /// Palettes.
    Palettes,
    /// Fuel shapes, and then fuel shaders.
    Fuels,
    /// Tint shaders, after `none`.
    Tints,
    /// The engine's own WGSL files.
    Shaders,
}

impl Catalogue {
    /// The names, in the order that they are shown.
    pub fn names(self) -> Vec<&'static str> {
        let files = self.files().iter().map(|&(name, _)| name);
        match self {
            Self::Fuels => Shape::VARIANTS.iter().copied().chain(files).collect(),
            Self::Tints => std::iter::once("none").chain(files).collect(),
            Self::Palettes => files.chain([BLACKBODY]).collect(),
            _ => files.collect(),
        }
    }

    /// The file of the built-in of this name, in any letter case.
    pub fn text(self, name: &str) -> Result<&'static str> {
        let found = self.files().iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, text)| text).ok_or_else(|| self.unknown(name))
    }

    /// The comment on the first line of a built-in's file.
    pub fn summary(self, name: &str) -> &'static str {
        if self == Self::Palettes && name == BLACKBODY {
            return "Computed from Planck's law, from kelvin-cold to kelvin-hot.";
        }
        let line = self.text(name).ok().and_then(|text| text.lines().next()).unwrap_or_default();
        line.strip_prefix("# ").or(line.strip_prefix("// ")).unwrap_or_default()
    }

    pub(super) fn unknown(self, name: &str) -> Error {
        let kind = match self {
            Self::Presets => "preset",
            Self::Flows => "flow",
            Self::Palettes => "palette",
            Self::Fuels => "fuel",
            Self::Tints => "tint",
            Self::Shaders => "shader",
        };
        Error::unknown(kind, name, self.names())
    }

    fn files(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Presets => embed!("assets/presets", ".toml":
                "hearth" "classic" "hotspots" "candle" "torch" "campfire" "fireplace" "burner" "inferno" "gas" "portal"
                "comet" "firefall" "title" "pixel" "alert" "stinger" "explosion" "burn-away" "webcam" "spectrum"),
            Self::Flows => embed!("shaders/flows", ".wgsl":
                "up" "down" "left" "right" "angle" "wind" "wave" "outward" "inward" "vortex"
                "tornado" "pointer" "plume" "burst"),
            Self::Palettes => embed!("assets/palettes", ".txt":
                "flame" "fire" "classic" "ember" "candle" "gas" "ice" "toxic" "arcane" "rose" "gold"
                "smoke" "pixel"),
            Self::Fuels => embed!("shaders/fuels", ".wgsl": "sparklers" "heart" "tube"),
            Self::Tints => embed!("shaders/tints", ".wgsl": "rainbow" "salts"),
            Self::Shaders => embed!("shaders", ".wgsl":
                "shared/frame" "shared/bindings" "shared/common" "shared/obstacle" "shared/steer" "shared/fuel" "shared/front" "shared/tint" "shared/strips"
                "smooth/cells" "smooth/fuel" "smooth/reach" "smooth/noise" "smooth/plume" "smooth/feed" "smooth/layers" "smooth/licks" "smooth/edges"
                "smooth/air" "smooth/block" "smooth/step"
                "smooth/unpack" "smooth/skin" "smooth/fade" "smooth/folds" "smooth/sheets" "smooth/stray"
                "smooth/smoke"
                "classic/cells" "classic/fuel" "classic/cooling" "classic/air" "classic/block" "classic/step"
                "face/scorch" "face/study" "face/light" "face/show" "face/backing"
                "resize" "haze" "glow" "sparks" "survey" "draw" "blend"),
        }
    }
}
