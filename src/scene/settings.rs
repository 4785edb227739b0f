//! Every setting, declared once: name, type, default, range, unit and help.
//! Lengths are in picture heights and times in seconds.

use strum::VariantNames;

use super::setting::Kind::{self, Choice, Number, Source, Switch, Text, Whole};
use super::setting::{Field, Setting, choices, settings};
use super::{Catalogue, Size};

pub(crate) const MAX_SPARKS: u32 = 4096;

settings! {
    "Picture" {
        /// Smooth is the same fire at any resolution. Classic is the tutorial, bit for bit.
        rule: Rule = Rule::Smooth, Choice(Rule::VARIANTS), "";
        /// The size of an export, and of the window when it opens.
        size: Size = Size::new(1280, 720), Kind::Size, "pixels";
        /// The side of a heat cell. 0 picks 1 for smooth, and about 240 rows for classic.
        cell: u32 = 0, Whole(0..=64), "pixels";
        /// Picks the cooling map, the turbulence and the sparks.
        seed: u32 = 1, Whole(0..=u32::MAX as i64), "";
    }
    "Flow" {
        /// Where the heat goes: a built-in or a WGSL file.
        flow: String = "up".into(), Source(Some(Catalogue::Flows)), "";
        /// How fast a flow of length 1 carries the heat. Smooth only.
        speed: f32 = 0.7, Number(0.0..=2.0), "heights/s";
        /// How much faster hot gas goes than cool. Smooth only.
        buoyancy: f32 = 0.35, Number(0.0..=1.5), "";
        /// How hard hot gas draws in the air beside it, which narrows flames into tongues. Smooth only.
        pinch: f32 = 0.035, Number(0.0..=0.2), "";
        /// The speed of the eddies. Smooth only.
        turbulence: f32 = 0.13, Number(0.0..=0.5), "heights/s";
        /// The size of the eddies. Smooth only.
        eddy_size: f32 = 1.0, Number(0.25..=4.0), "";
        /// Above 1 eddies and tongues are tall, and below 1 they are wide. Smooth only.
        stretch: f32 = 2.6, Number(0.25..=4.0), "";
        /// How often the eddies and the cooling pattern give way to new ones. Smooth only.
        churn: f32 = 3.0, Number(0.25..=10.0), "1/s";
        /// The cells that each cell averages.
        neighbours: Neighbours = Neighbours::Diagonal, Choice(Neighbours::VARIANTS), "";
        /// Whether the average takes in the cell itself.
        centre: bool = false, Switch, "";
        /// How far away the neighbours are: more is softer. Smooth only.
        radius: f32 = 0.00016, Number(0.0..=0.005), "heights";
    }
    "Cooling" {
        /// What each step subtracts from the heat.
        cooling: Cooling = Cooling::Map, Choice(Cooling::VARIANTS), "";
        /// An image whose red channel is the map. Empty generates one from the seed.
        cooling_map: String = String::new(), Source(None), "";
        /// More gives shorter flames. Under classic, constant cooling takes this many levels a step.
        cooling_strength: f32 = 1.0, Number(0.0..=16.0), "";
        /// The size of the map's blotches.
        cooling_scale: f32 = 1.0, Number(0.25..=4.0), "";
        /// How much the map varies: more gives raggeder flames.
        cooling_contrast: f32 = 1.0, Number(0.0..=3.0), "";
        /// How fast the map moves with the flow. Negative moves it against the flow.
        scroll: f32 = 1.1, Number(-8.0..=8.0), "flow speeds";
        /// Puts the fire out within this distance of the edges, to keep a sprite in its frame.
        /// Smooth only.
        margin: f32 = 0.0, Number(0.0..=0.4), "heights";
    }
    "Fuel" {
        /// What burns: a shape, or an image or SVG file.
        fuel: String = "floor".into(), Source(Some(Catalogue::Fuels)), "";
        /// Words that burn in place of the fuel.
        text: String = String::new(), Text, "";
        /// The text's font: an installed family or a font file. Empty is the built-in one.
        font: String = String::new(), Source(None), "";
        /// Moves the fuel right from its usual place.
        fuel_x: f32 = 0.0, Number(-1.0..=1.0), "widths";
        /// Moves the fuel up from its usual place.
        fuel_y: f32 = 0.0, Number(-1.0..=1.0), "heights";
        /// Scales the fuel.
        fuel_size: f32 = 1.0, Number(0.05..=8.0), "";
        /// The heat of the fuel, where 1 is the palette's last colour.
        fuel_strength: f32 = 1.0, Number(0.05..=1.0), "";
        /// Burns only the fuel's outline.
        fuel_outline: bool = false, Switch, "";
        /// The part of an image that burns.
        fuel_from: FuelFrom = FuelFrom::Auto, Choice(FuelFrom::VARIANTS), "";
        /// How unevenly the fuel burns. Smooth only.
        flicker: f32 = 0.65, Number(0.0..=1.0), "";
        /// How an image or text is drawn in front of its flames.
        face: Face = Face::None, Choice(Face::VARIANTS), "";
    }
    "Colour" {
        /// The colours from cold to hot: a built-in, a palette file or colour stops.
        palette: String = "fire".into(), Source(Some(Catalogue::Palettes)), "";
        /// Swaps the cold end and the hot end.
        palette_reverse: bool = false, Switch, "";
        /// Orders the colours from dark to bright, before any reversal.
        palette_sort: bool = false, Switch, "";
        /// Shows the palette's own colours only: no blends, glow, sparks or dither.
        palette_stepped: bool = false, Switch, "";
        /// The cold end of the blackbody palette.
        kelvin_cold: f32 = 900.0, Number(500.0..=20000.0), "K";
        /// The hot end of the blackbody palette.
        kelvin_hot: f32 = 2800.0, Number(500.0..=20000.0), "K";
        /// The light that the flames cast around them. Smooth only.
        glow: f32 = 1.0, Number(0.0..=4.0), "";
        /// The most sparks in the air at once. Smooth only.
        sparks: u32 = 160, Whole(0..=MAX_SPARKS as i64), "";
        /// Hides banding under fine grain. Smooth only.
        dither: bool = true, Switch, "";
    }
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
    /// How an image or text is drawn in front of its flames.
    Face {
        /// Not at all.
        None,
        /// White-hot, in the palette's colours.
        Glow,
        /// As a dark silhouette.
        Dark,
        /// In its own colours.
        Own,
    }
}

/// The rows that a classic grid aims for when no cell size is given.
const CLASSIC_ROWS: u32 = 240;

impl Settings {
    /// Pixels per heat cell in a picture of this size.
    pub fn cell_side(&self, size: Size) -> u32 {
        match (self.cell, self.rule) {
            (0, Rule::Smooth) => 1,
            (0, Rule::Classic) => ((size.height + CLASSIC_ROWS / 2) / CLASSIC_ROWS).max(1),
            (side, _) => side,
        }
    }

    /// The heat grid under a picture of this size.
    pub fn cells(&self, size: Size) -> Size {
        size.div_ceil(self.cell_side(size))
    }

    /// Whether the flames are palette entries only, with no glow, sparks, dither or filtering.
    pub fn is_plain(&self) -> bool {
        self.rule == Rule::Classic || self.palette_stepped
    }

    /// The steps that it takes the fire to be fully alight in a picture of this size.
    pub fn steps_to_light(&self, size: Size) -> u32 {
        match self.rule {
            // Rounding down alone costs a third of a level a step, so no heat outlives 720 steps.
            Rule::Classic => (2 * self.cells(size).height).min(720),
            Rule::Smooth if self.cooling == Cooling::None => 360,
            Rule::Smooth => (150.0 / self.cooling_strength).clamp(100.0, 360.0) as u32,
        }
    }
}
