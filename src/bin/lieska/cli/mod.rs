//! The command line.

mod export;
mod live;
mod scene;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};
pub use export::ExportOptions;
use lieska::Size;
pub use live::{ControlOptions, StreamOptions, WindowOptions};
use scene::key_and_value;
pub use scene::{EngineOptions, SceneOptions, preset_of};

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
    #[command(flatten)]
    pub window: WindowOptions,
    #[command(flatten)]
    pub control: ControlOptions,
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
    /// Write raw RGBA8 frames to standard output in real time; needs no display
    Stream {
        #[command(flatten)]
        scene: Box<SceneOptions>,
        #[command(flatten)]
        frames: StreamOptions,
        #[command(flatten)]
        control: ControlOptions,
    },
    /// List the presets, flows, palettes, fuels, tints, sound devices and adapters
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
