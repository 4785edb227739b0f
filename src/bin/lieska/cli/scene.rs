//! The options that say what burns, and how they become a scene.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use lieska::export::Rate;
use lieska::{Catalogue, Draft, Driver, Loader, Preset, Scene};

use crate::output::extension;
use crate::report::{Usage, say};
use crate::sound;

#[derive(Args, Clone)]
#[command(next_help_heading = "Scene")]
pub struct SceneOptions {
    /// A built-in preset (see `lieska list`) or a .toml file [default: hearth]
    #[arg(value_hint = ValueHint::FilePath)]
    preset: Option<String>,
    /// The picture's size in pixels; also 720p, 1080p, 4k or 8k
    #[arg(long, value_name = "WxH")]
    size: Option<String>,
    /// Pixels per cell [default: 1 for smooth, or 2 to 4 for sheets from 1080p up; about 240 rows for classic]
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
    /// Sound that drives the fire: a file, `system`, `mic`, or a device from `lieska list`
    #[arg(long, value_name = "FILE|DEVICE", value_hint = ValueHint::FilePath)]
    audio: Option<PathBuf>,
    /// Make a number follow level, bass, mid, treble or beat, as in glow=beat:0.2..2; repeatable
    #[arg(long = "react", value_name = "KEY=BAND:LOW..HIGH", value_parser = key_and_value)]
    reactions: Vec<(String, String)>,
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
        if let Some(file) = self.audio.as_ref().filter(|audio| audio.is_file()) {
            loader.follow(sound::analyse(file)?);
        } else if self.audio.is_none() && !self.reactions.is_empty() {
            say("warning: --react does nothing without --audio");
        }
        let scene = draft.load(&mut loader)?;
        draft.ignored(&mut loader, &scene)?.inspect(|ignored| say(format_args!("warning: {ignored}")));
        Ok((draft, loader, scene))
    }

    /// What `--audio` names, if that is no file.
    pub fn sound_device(&self) -> Option<String> {
        self.audio.as_ref().filter(|audio| !audio.is_file()).map(|name| name.display().to_string())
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
        for (driver, drives) in [(Driver::Animate, &self.keyframes), (Driver::React, &self.reactions)] {
            for (key, text) in drives {
                options.drive(driver, key, text).map_err(|cause| Usage(cause.to_string()))?;
            }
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

pub fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, as in speed=0.8")?;
    Ok((key.into(), value.trim_start().into()))
}
