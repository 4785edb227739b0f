//! Every setting, declared once: help, name, type, default, range, unit, rules and cost.
//! Lengths are in picture heights and times in seconds.

use strum::VariantNames;

use super::catalogue::Catalogue;
use super::choices::{Cooling, Face, Front, FuelFit, FuelFrom, Neighbours, Rule, TextPlace};
use super::declare::settings;
use super::kind::Kind::{self, Choice, Number, Source, Switch, Text, Whole};
use super::kind::{Field, Value};
use super::rectangle::Rectangle;
use super::size::Size;

pub(crate) const MAX_SPARKS: u32 = 4096;
/// The rows of heat that several layers usually have, and the fewest that one has.
pub(crate) const SMOOTH_ROWS: u32 = 360;
/// The fewest that several have.
pub(super) const FEWEST_ROWS: u32 = 180;
const BOTH: &[Rule] = &[Rule::Smooth, Rule::Classic];
const SMOOTH: &[Rule] = &[Rule::Smooth];

settings! {
    "Picture" {
        /// Smooth is the same fire at any resolution. Classic is the tutorial, bit for bit.
        rule: Rule = Rule::Smooth, Choice(Rule::VARIANTS), "", BOTH, Compile;
        /// The size of an export, and of the window when it opens.
        size: Size = Size::new(1280, 720), Kind::Size, "pixels", BOTH, Load;
        /// The side of a coloured cell. 0 picks 1 for smooth, but 2 to 4 for sheets from 1080p up, and
        /// about 240 rows for classic.
        cell: u32 = 0, Whole(0..=64), "pixels", BOTH, Load;
        /// Picks the cooling map, the turbulence and the sparks.
        seed: u32 = 1, Whole(0..=u32::MAX as i64), "", BOTH, Load;
        /// Flames go round it, and nothing is drawn in it: a box, an image on the picture's canvas, or `fuel-box`.
        obstacle: String = String::new(), Source(None), "", BOTH, Compile, since 2;
        /// Joins the left and right edges, so that the picture tiles sideways.
        wrap: bool = false, Switch, "", SMOOTH, Compile, since 2;
    }
    "Flames" {
        /// The sheets of flame, which shine through each other. 1 is an opaque, painted fire.
        layers: u32 = 4, Whole(1..=8), "", SMOOTH, Compile, since 2;
        /// The rows of heat that each sheet has. More give the same fire with crisper detail, and take longer. A wide picture has fewer, since a row has at most 2,048 cells.
        heat_rows: u32 = SMOOTH_ROWS, Whole(FEWEST_ROWS as i64..=1080), "", SMOOTH, Load, since 2;
        /// Scales the flames as a whole: their height, eddies and detail. Small ones flicker faster.
        flame_size: f32 = 1.0, Number(0.1..=4.0), "", SMOOTH, Live(FlameSize), since 2;
        /// How many times faster the gas gets as it leaves the fuel. The flames keep their height.
        surge: f32 = 2.8, Number(1.0..=6.0), "", SMOOTH, Live(Surge), since 2;
        /// How strongly the fire necks, bulges and sheds puffs.
        puffs: f32 = 0.6, Number(0.0..=2.0), "", SMOOTH, Live(Puffs), since 2;
        /// How far from the fuel the sheets stay dim.
        root: f32 = 0.12, Number(0.0..=0.4), "heights", SMOOTH, Live(Root), since 2;
        /// The blue light at the root, as of clean gas.
        blue: f32 = 0.0, Number(0.0..=1.0), "", SMOOTH, Live(Blue), since 2;
        /// How far along the palette the sheets' light reaches.
        brightness: f32 = 1.0, Number(0.1..=8.0), "", SMOOTH, Live(Brightness), since 2;
        /// How much smoke rises from where the flames die.
        smoke: f32 = 0.0, Number(0.0..=2.0), "", SMOOTH, Live(Smoke), since 2;
        /// The share of a frame's time over which the sheets' motion blurs.
        shutter: f32 = 0.2, Number(0.0..=1.0), "", SMOOTH, Live(Shutter), since 2;
    }
    "Time" {
        /// Slows or speeds the flames, and keeps their shape. Keyframes and clips keep their own time.
        time_scale: f32 = 1.0, Number(0.0..=4.0), "", BOTH, Live(TimeScale), since 2;
        /// How far ignition has travelled across the fuel.
        lit: f32 = 1.0, Number(0.0..=1.0), "", BOTH, Live(Lit), since 2;
        /// How far burning out has travelled across it.
        burnt: f32 = 0.0, Number(0.0..=1.0), "", BOTH, Live(Burnt), since 2;
        /// The way that both travel.
        front: Front = Front::Even, Choice(Front::VARIANTS), "", BOTH, Load, since 2;
        /// Above 0, the fire plays once: it catches, burns and is gone within this time.
        duration: f32 = 0.0, Number(0.0..=600.0), "s", BOTH, Live(Duration), since 2;
        /// How long a fire that plays once takes to catch.
        ignition: f32 = 0.8, Number(0.0..=60.0), "s", BOTH, Live(Ignition), since 2;
        /// How long its fuel takes to burn out. Both shrink to fit a short fire.
        burnout: f32 = 1.0, Number(0.0..=60.0), "s", BOTH, Live(Burnout), since 2;
        /// Above 0, keyframes and a fire that plays once start again after this time.
        repeat: f32 = 0.0, Number(0.0..=600.0), "s", BOTH, Live(Repeat), since 2;
        /// How strongly the flames leap to any sound. Where a number reacts, the default is 0.
        dance: f32 = 1.0, Number(0.0..=2.0), "", BOTH, Live(Dance), since 2;
    }
    "Flow" {
        /// Where the heat goes: a built-in or a WGSL file.
        flow: String = "up".into(), Source(Some(Catalogue::Flows)), "", BOTH, Compile;
        /// How fast a flow of length 1 carries the heat.
        speed: f32 = 0.7, Number(0.0..=2.0), "heights/s", SMOOTH, Live(Speed);
        /// How much faster hot gas goes than cool.
        buoyancy: f32 = 0.35, Number(0.0..=1.5), "", SMOOTH, Live(Buoyancy);
        /// How hard hot gas draws in the air beside it, which narrows flames into tongues.
        pinch: f32 = 0.05, Number(0.0..=0.2), "", SMOOTH, Live(Pinch);
        /// The speed of the eddies.
        turbulence: f32 = 0.13, Number(0.0..=0.5), "heights/s", SMOOTH, Live(Turbulence);
        /// The size of the eddies.
        eddy_size: f32 = 1.0, Number(0.25..=4.0), "", SMOOTH, Live(EddySize);
        /// Above 1 eddies and tongues are tall, and below 1 they are wide.
        stretch: f32 = 1.3, Number(0.25..=4.0), "", SMOOTH, Live(Stretch);
        /// How often the eddies and the cooling pattern give way to new ones.
        churn: f32 = 3.0, Number(0.25..=10.0), "1/s", SMOOTH, Live(Churn);
        /// The cells that each cell averages.
        neighbours: Neighbours = Neighbours::Diagonal, Choice(Neighbours::VARIANTS), "", BOTH, Compile;
        /// Whether the average takes in the cell itself.
        centre: bool = false, Switch, "", BOTH, Compile;
        /// How far away the neighbours are: more is softer. It is never less than a third of a cell.
        radius: f32 = 0.002, Number(0.0..=0.005), "heights", SMOOTH, Live(Radius);
    }
    "Cooling" {
        /// What each step subtracts from the heat.
        cooling: Cooling = Cooling::Map, Choice(Cooling::VARIANTS), "", BOTH, Load;
        /// An image whose red channel is the map. Empty generates one from the seed.
        cooling_map: String = String::new(), Source(None), "", BOTH, Load;
        /// More gives shorter flames. Under classic, constant cooling takes this many levels a step.
        cooling_strength: f32 = 1.0, Number(0.0..=16.0), "", BOTH, Live(CoolingStrength);
        /// The size of the map's blotches.
        cooling_scale: f32 = 1.0, Number(0.25..=4.0), "", BOTH, Live(CoolingScale);
        /// How much the map varies: more gives raggeder flames.
        cooling_contrast: f32 = 1.0, Number(0.0..=3.0), "", BOTH, Live(CoolingContrast);
        /// How fast the map moves with the flow. Negative moves it against the flow.
        scroll: f32 = 1.1, Number(-8.0..=8.0), "flow speeds", BOTH, Live(Scroll);
        /// Puts the fire out within this distance of the edges, to keep a sprite in its frame.
        margin: f32 = 0.0, Number(0.0..=0.4), "heights", SMOOTH, Live(Margin);
    }
    "Fuel" {
        /// What burns: a shape, an image, an SVG, a clip or a WGSL file.
        fuel: String = "floor".into(), Source(Some(Catalogue::Fuels)), "", BOTH, Compile;
        /// Trims an image and leaves room for its flames, or takes its canvas as the picture.
        fuel_fit: FuelFit = FuelFit::Trim, Choice(FuelFit::VARIANTS), "", BOTH, Load, since 2;
        /// The box that the fuel fills, from the top left, in pixels of `size` or in percent.
        fuel_box: Rectangle = Rectangle::default(), Kind::Rectangle, "", BOTH, Load, since 2;
        /// Moves the fuel right from its usual place.
        fuel_x: f32 = 0.0, Number(-1.0..=1.0), "widths", BOTH, Place(FuelX);
        /// Moves the fuel up from its usual place.
        fuel_y: f32 = 0.0, Number(-1.0..=1.0), "heights", BOTH, Place(FuelY);
        /// Scales the fuel.
        fuel_size: f32 = 1.0, Number(0.05..=8.0), "", BOTH, Place(FuelSize);
        /// The radius of the corners of the `frame` shape.
        corner: f32 = 0.02, Number(0.0..=0.5), "heights", BOTH, Load, since 2;
        /// The heat of the fuel, where 1 is the palette's last colour.
        fuel_strength: f32 = 1.0, Number(0.05..=1.0), "", BOTH, Live(FuelStrength);
        /// Burns only the fuel's outline.
        fuel_outline: bool = false, Switch, "", BOTH, Load;
        /// The part of an image that burns.
        fuel_from: FuelFrom = FuelFrom::Auto, Choice(FuelFrom::VARIANTS), "", BOTH, Load;
        /// How unevenly the fuel burns.
        flicker: f32 = 0.65, Number(0.0..=1.0), "", SMOOTH, Live(Flicker);
        /// How an image or text is drawn: among its flames, or as paper behind them. A curtain hides the whole picture.
        face: Face = Face::None, Choice(Face::VARIANTS), "", BOTH, Compile;
        /// Fuel that was painted: a radius and points, in heights from the centre, for each stroke.
        strokes: String = String::new(), Kind::Strokes, "", BOTH, Load, since 2;
        /// The frame rate of a numbered sequence of images.
        sequence_rate: f32 = 30.0, Number(1.0..=240.0), "1/s", BOTH, Load, since 2;
    }
    "Text" {
        /// Words that burn in place of a shape, or together with an image.
        text: String = String::new(), Text, "", BOTH, Compile;
        /// The text's font: an installed family, `serif`, `sans-serif`, `monospace` or a font file. Empty is the built-in one.
        font: String = String::new(), Source(None), "", BOTH, Load;
        /// From 100 for thin to 900 for black. 0 is the weight in the font's name, or else bold.
        font_weight: u32 = 0, Whole(0..=1000), "", BOTH, Load, since 2;
        /// Where the text stands beside an image.
        text_place: TextPlace = TextPlace::Auto, Choice(TextPlace::VARIANTS), "", BOTH, Load, since 2;
        /// Whether long lines break, to keep the letters large.
        text_wrap: bool = true, Switch, "", BOTH, Load, since 2;
        /// The letters' own colour. Without one, they glow in the palette's.
        text_colour: String = String::new(), Kind::Colour, "", BOTH, Load, since 2;
        /// The colour of an outline around them.
        text_outline: String = String::new(), Kind::Colour, "", BOTH, Load, since 2;
        /// The outline's width.
        text_outline_width: f32 = 0.06, Number(0.0..=0.3), "font sizes", BOTH, Load, since 2;
    }
    "Colour" {
        /// The colours from cold to hot: a built-in, a palette file or colour stops.
        palette: String = "flame".into(), Source(Some(Catalogue::Palettes)), "", BOTH, Load;
        /// Swaps the cold end and the hot end.
        palette_reverse: bool = false, Switch, "", BOTH, Load;
        /// Orders the colours from dark to bright, before any reversal.
        palette_sort: bool = false, Switch, "", BOTH, Load;
        /// Shows the palette's own colours only: no blends, glow, sparks or dither.
        palette_stepped: bool = false, Switch, "", BOTH, Compile;
        /// Changes the colours after the palette: a built-in or a WGSL file.
        tint: String = "none".into(), Source(Some(Catalogue::Tints)), "", BOTH, Compile, since 2;
        /// The cold end of the blackbody palette.
        kelvin_cold: f32 = 900.0, Number(500.0..=20000.0), "K", BOTH, Live(KelvinCold);
        /// The hot end of the blackbody palette.
        kelvin_hot: f32 = 2800.0, Number(500.0..=20000.0), "K", BOTH, Live(KelvinHot);
        /// How solid the flames are where the background is clear, from pure light to paint.
        opacity: f32 = 0.5, Number(0.0..=1.0), "", BOTH, Live(Opacity), since 2;
        /// The light that the flames cast around them.
        glow: f32 = 0.4, Number(0.0..=4.0), "", SMOOTH, Live(Glow);
        /// The most sparks in the air at once.
        sparks: u32 = 60, Whole(0..=MAX_SPARKS as i64), "", SMOOTH, Live(Sparks);
        /// Hides banding under fine grain.
        dither: bool = true, Switch, "", SMOOTH, Load;
    }
}

/// The one declaration of a setting. Presets, `--set`, the panel and the reference follow from it.
#[derive(Debug)]
pub struct Setting {
    field: &'static str,
    /// The heading that it stands under.
    pub group: &'static str,
    /// The values that it takes.
    pub kind: Kind,
    /// The unit of its value; empty for a factor or a word.
    pub unit: &'static str,
    /// The rules under which it does something.
    pub rules: &'static [Rule],
    /// What it takes to change it on a burning fire.
    pub cost: Cost,
    /// The format version that brought it.
    pub since: u8,
    help: &'static str,
    get: fn(&Settings) -> Value,
    pub(super) put: fn(&mut Settings, &Value),
}

/// What it takes to change a setting on a burning fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// Nothing: its dial goes to a uniform.
    Live(Dial),
    /// The same, and the fuel is stretched into its new place until the scene is fitted again.
    Place(Dial),
    /// A new scene, for which a file may be read or noise made.
    Load,
    /// A new scene, for which shaders may be compiled too.
    Compile,
}

impl Setting {
    /// Its name in presets and after `--set`.
    pub fn key(&self) -> String {
        self.field.replace('_', "-")
    }

    /// What it does, in a sentence or two.
    pub fn help(&self) -> &'static str {
        self.help.trim()
    }

    /// Its value in `settings`.
    pub fn value(&self, settings: &Settings) -> Value {
        (self.get)(settings)
    }

    /// Its dial, if it can change with no new scene.
    pub fn dial(&self) -> Option<Dial> {
        match self.cost {
            Cost::Live(dial) | Cost::Place(dial) => Some(dial),
            Cost::Load | Cost::Compile => None,
        }
    }
}

impl Rule {
    /// A sentence that names those of these settings which do nothing under this rule.
    pub(crate) fn ignoring<'a>(self, settings: impl Iterator<Item = &'a Setting>) -> Option<String> {
        let keys: Vec<String> = settings.filter(|setting| !setting.rules.contains(&self)).map(Setting::key).collect();
        (!keys.is_empty()).then(|| format!("the {self} rule ignores {}", keys.join(", ")))
    }
}
