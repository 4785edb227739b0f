//! The command line.

use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand, ValueHint, value_parser};
use lieska::export::{Grid, Rate, Timeline};
use lieska::{Catalogue, Draft, Loader, Preset, Scene, Size};

use crate::output::extension;
use crate::report::{Usage, say};

const EXAMPLES: &str = "Examples:
  lieska                                     open the window; Tab shows the panel
  lieska campfire --palette gas              a preset, in other colours
  lieska --text Hello                        burn some words
  lieska show flow up > mine.wgsl            start a flow of your own,
  lieska --flow mine.wgsl                    and edit it while it burns
  lieska render inferno --size 4k -o fire.png";

const RENDER_EXAMPLES: &str = "Examples:
  lieska render --fuel logo.svg --loop --alpha --seconds 4 -o logo.webm
  lieska render torch --size 128x256 --loop --alpha --sheet 8x4 -o torch.png
  lieska render alert --text 'New follower' --once --alpha -o alert.webm
  lieska render pixel --loop --seconds 2 -o fire.gif
  lieska render --frames 120 -o frame-%04d.png";

/// The demoscene palette fire on the GPU.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub scene: SceneOptions,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write a picture, an animation or a sprite sheet; needs no display
    #[command(after_help = RENDER_EXAMPLES)]
    Render {
        #[command(flatten)]
        scene: Box<SceneOptions>,
        #[command(flatten)]
        export: ExportOptions,
    },
    /// List the presets, flows, palettes, fuels, tints and adapters
    List,
    /// Print a built-in, to start your own from
    Show {
        #[command(subcommand)]
        what: Shown,
    },
    /// Check a flow, fuel or tint (.wgsl), or a preset (.toml); needs no GPU
    Check {
        /// The file to check
        file: String,
    },
    /// Print a palette's 256 colours, or save them
    Palette {
        /// A built-in, a palette file, or stops such as "black,red 30%,yellow,white"
        spec: String,
        /// Save as a .png strip, a .gpl or a .hex
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Change a colour setting, as in palette-reverse=true
        #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_and_value)]
        changes: Vec<(String, String)>,
    },
    /// Time the step and the draw beside the textbook port
    Bench(BenchOptions),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub enum Shown {
    /// A preset's TOML
    Preset { name: String },
    /// A flow's WGSL
    Flow { name: String },
    /// A fuel shader's WGSL
    Fuel { name: String },
    /// A tint's WGSL
    Tint { name: String },
    /// One of the engine's WGSL files, such as smooth/step, for use with --shaders
    Shader { name: String },
    /// Every setting, with its range and default
    Settings,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Scene")]
pub struct SceneOptions {
    /// A built-in preset (see `lieska list`) or a .toml file [default: hearth]
    #[arg(value_hint = ValueHint::FilePath)]
    preset: Option<String>,
    /// The picture's size in pixels; also 720p, 1080p, 4k or 8k
    #[arg(long, value_name = "WxH")]
    size: Option<String>,
    /// Pixels per cell [default: 1 for smooth, or 2 for sheets from 1080p up; about 240 rows for classic]
    #[arg(long, value_name = "N")]
    cell: Option<String>,
    /// Where the heat goes
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    flow: Option<String>,
    /// The colours, from cold to hot
    #[arg(long, value_name = "NAME|FILE|STOPS", value_hint = ValueHint::FilePath)]
    palette: Option<String>,
    /// An image whose red channel cools the fire
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    cooling_map: Option<String>,
    /// What burns: a shape, an image, an SVG, a clip or a WGSL file
    #[arg(long, value_name = "SHAPE|FILE", value_hint = ValueHint::FilePath)]
    fuel: Option<String>,
    /// Words to burn, alone or with an image; \n starts a new line
    #[arg(long, value_name = "STRING", allow_hyphen_values = true)]
    text: Option<String>,
    /// The text's font
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    font: Option<String>,
    /// Changes the colours after the palette
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    tint: Option<String>,
    /// Picks the cooling map, the turbulence and the sparks
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Change any setting (see `lieska show settings`) or shader's parameter; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_and_value)]
    changes: Vec<(String, String)>,
    /// Keyframes for a number, as in speed=0:0.3,2:1.5:ease; repeatable
    #[arg(long = "animate", value_name = "KEY=T:V,T:V", value_parser = key_and_value)]
    keyframes: Vec<(String, String)>,
    #[command(flatten)]
    pub engine: EngineOptions,
}

#[derive(Args, Clone, Default)]
pub struct EngineOptions {
    /// A folder with your own versions of the engine's WGSL files
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub shaders: Option<PathBuf>,
    /// Use the GPU whose name or back end contains this
    #[arg(long, value_name = "NAME")]
    pub adapter: Option<String>,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Export")]
pub struct ExportOptions {
    /// A .png, .apng, .gif, .mp4, .webm or .mov file; name-%04d.png for a sequence; - for raw RGBA8
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// The length in frames [default: 1 for a still, and otherwise 4 seconds' worth]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Timeline::MAX_FRAMES)))]
    pub frames: Option<u32>,
    /// The length in seconds
    #[arg(long, value_name = "S", conflicts_with = "frames")]
    pub seconds: Option<f64>,
    /// Frames a second, such as 24, 29.97 or 30000/1001 [default: 60; 50 for GIF]
    #[arg(long, value_name = "F")]
    pub fps: Option<Rate>,
    /// Steps of 1/60 s before the first frame's own [default: until the fire is alight]
    #[arg(long, value_name = "STEPS", value_parser = value_parser!(u32).range(..=i64::from(Timeline::MAX_FRAMES)))]
    pub warmup: Option<u32>,
    /// Write the heat itself, as 8-bit grey
    #[arg(long, conflicts_with_all = ["alpha", "premultiplied"])]
    pub heat: bool,
    /// Make the last frame lead exactly into the first
    #[arg(long = "loop")]
    pub looping: bool,
    /// Start empty, catch fire, burn, go out and end empty, all within the length
    #[arg(long, conflicts_with_all = ["looping", "warmup"])]
    pub once: bool,
    /// Write NAME-intro, NAME-loop and NAME-outro, which join exactly; the length is the loop's
    #[arg(long, conflicts_with_all = ["once", "warmup", "sheet"])]
    pub parts: bool,
    /// Leave the background transparent, with straight alpha
    #[arg(long)]
    pub alpha: bool,
    /// Leave the background transparent, with premultiplied alpha
    #[arg(long)]
    pub premultiplied: bool,
    /// Lay the frames out as a sprite sheet, with Aseprite-style JSON beside it
    #[arg(long, value_name = "COLSxROWS")]
    pub sheet: Option<Grid>,
    /// Repeat each sprite's edge this many pixels outwards, so that neighbours do not bleed in
    #[arg(long, value_name = "PIXELS", default_value_t = 0, requires = "sheet", value_parser = value_parser!(u32).range(..=64))]
    pub extrude: u32,
}

#[derive(Args)]
pub struct BenchOptions {
    /// A size to time; repeatable
    #[arg(long = "size", value_name = "WxH", default_values = ["1080p", "4k"])]
    pub sizes: Vec<Size>,
    /// Timings of each thing; the median is reported
    #[arg(long, default_value_t = 9, value_parser = value_parser!(u32).range(1..=1000))]
    pub rounds: u32,
    /// Also time the step with every built-in flow, neighbour set and fuel
    #[arg(long)]
    pub variants: bool,
    /// Print JSON in place of a table
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub engine: EngineOptions,
}

impl SceneOptions {
    /// Says which of the given settings do nothing. A sequence has no rate of its own, and takes `rate`.
    pub fn load(&self, rate: Option<Rate>) -> anyhow::Result<(Draft, Loader, Scene)> {
        let (mut draft, mut loader) = (self.draft()?, self.engine.loader());
        let preset = draft.preset(&mut loader)?;
        if let Some(rate) = rate.filter(|_| !preset.mentions("sequence-rate")) {
            draft.edits.set("sequence-rate", &rate.per_second().to_string())?;
        }
        // A preset of version 1 would leave the image out.
        if self.fuel.is_some() && self.text.is_some() && !preset.mentions("text-place") {
            draft.options.set("text-place", "auto")?;
        }
        let scene = draft.load(&mut loader)?;
        draft.ignored(&mut loader, &scene)?.inspect(|ignored| say(format_args!("warning: {ignored}")));
        Ok((draft, loader, scene))
    }

    /// The preset, and what the options change in it.
    fn draft(&self) -> Result<Draft, Usage> {
        let named = [
            ("size", &self.size),
            ("cell", &self.cell),
            ("flow", &self.flow),
            ("palette", &self.palette),
            ("cooling-map", &self.cooling_map),
            ("fuel", &self.fuel),
            ("text", &self.text),
            ("font", &self.font),
            ("tint", &self.tint),
            ("seed", &self.seed),
        ];
        if self.text.as_deref() == Some("") {
            return Err(Usage("--text is empty, so nothing would burn".into()));
        }
        if let (Some(fuel), Some(_)) = (&self.fuel, &self.text)
            && (Catalogue::Fuels.names().contains(&&*fuel.to_lowercase()) || extension(Path::new(fuel)) == "wgsl")
        {
            return Err(Usage(format!("--text burns alone or with an image, and --fuel {fuel} is no image")));
        }
        let given = named.into_iter().filter_map(|(key, value)| Some((key.to_string(), value.clone()?)));
        // These mean the settings, even where a flow has a parameter of the same name.
        let mut options = changed(Preset::newest(), &given.collect::<Vec<_>>())?;
        options.overlay(&preset_of(&self.changes)?);
        for (key, keyframes) in &self.keyframes {
            options.animate(key, keyframes).map_err(|cause| Usage(cause.to_string()))?;
        }
        Ok(Draft::new(self.preset.as_deref().unwrap_or(Catalogue::Presets.names()[0]), options))
    }
}

impl EngineOptions {
    pub fn loader(&self) -> Loader {
        let mut loader = self.shaders.as_deref().map_or_else(Loader::default, Loader::with_shaders);
        loader.open_videos_with(crate::footage::open);
        loader
    }
}

pub fn preset_of(changes: &[(String, String)]) -> Result<Preset, Usage> {
    changed(Preset::default(), changes)
}

fn changed(mut preset: Preset, changes: &[(String, String)]) -> Result<Preset, Usage> {
    for (key, value) in changes {
        preset.set(key, value).map_err(|cause| Usage(cause.to_string()))?;
    }
    Ok(preset)
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, as in speed=0.8")?;
    Ok((key.into(), value.trim_start().into()))
}
