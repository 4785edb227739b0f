//! The words that settings choose among.

use super::kind::text_fields;

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[derive(strum::Display, strum::EnumString, strum::VariantNames)]
        #[strum(serialize_all = "kebab-case")]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }
        text_fields!($name);
    )*};
}

choices! {
    /// How one step turns heat into the next heat.
    Rule {
        /// In picture heights and seconds, with 16 bits of heat.
        Smooth,
        /// In cells and steps, with 8 bits of heat.
        Classic,
    }
    /// The cells around a cell that it averages.
    Neighbours {
        /// The four at its corners.
        Diagonal,
        /// The four at its sides.
        Orthogonal,
        /// All eight.
        Eight,
    }
    /// What each step subtracts.
    Cooling {
        /// A scrolling map.
        Map,
        /// A random amount in each cell.
        Random,
        /// The same amount everywhere.
        Constant,
        /// Nothing.
        None,
    }
    /// The part of an image that burns.
    FuelFrom {
        /// What is opaque if some of it is transparent, and otherwise what differs from its border.
        Auto,
        /// What is opaque.
        Alpha,
        /// What is dark.
        Dark,
        /// What is light.
        Light,
    }
    /// How an image or text is drawn with its flames.
    Face {
        /// Not at all.
        None,
        /// White-hot, in the palette's colours.
        Glow,
        /// As a dark silhouette.
        Dark,
        /// In its own colours.
        Own,
        /// Behind the flames and untouched. It burns only along the edge that `burnt` eats away.
        Paper,
        /// Not at all, but a dark curtain with burning edges hides the whole picture between the two fronts.
        Curtain,
    }
    /// How an image is fitted to the picture.
    FuelFit {
        /// Trimmed to what burns, with room left for the flames.
        Trim,
        /// Its canvas is the picture.
        Canvas,
    }
    /// Where text stands when an image burns with it.
    TextPlace {
        /// To its right or below it, as suits their shapes.
        Auto,
        /// Below it.
        Below,
        /// Above it.
        Above,
        /// To its left.
        Left,
        /// To its right.
        Right,
        /// The text burns in place of the image.
        Alone,
    }
    /// The way that ignition and burning out travel across the fuel.
    Front {
        /// In patches all over it.
        Even,
        /// Towards the left.
        Left,
        /// Towards the right.
        Right,
        /// Towards the top.
        Up,
        /// Towards the bottom.
        Down,
        /// From the middle.
        Outward,
        /// To the middle.
        Inward,
    }
}

impl Face {
    pub(crate) fn is_behind(self) -> bool {
        matches!(self, Self::Paper | Self::Curtain)
    }
}
