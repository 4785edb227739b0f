//! Turns presets into scenes, and remembers what it loaded for the next time.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::assembled::Scene;
use super::catalogue::Catalogue;
use super::choices::{Cooling, Face, FuelFrom, Rule};
use super::cooling::CoolingMap;
use super::engine_shaders::Shaders;
use super::files::{Files, tidy};
use super::flow::Flow;
use super::fuel::Fuel;
use super::noise::Turbulence;
use super::palette::Colours;
use super::preset::Preset;
use crate::Result;

const CLASSIC_DEFAULTS: &str = include_str!("../../assets/defaults/classic.toml");
const VERSION_1_DEFAULTS: &str = include_str!("../../assets/defaults/version-1.toml");
const VERSION_1_PICTURE_DEFAULTS: &str = include_str!("../../assets/defaults/version-1-picture.toml");
const PICTURE_DEFAULTS: &str = include_str!("../../assets/defaults/picture.toml");

/// Loads scenes, from the disk and from bytes that you [`supply`](Self::supply).
///
/// It keeps the last preset, flow, palette, fuel and cooling map that it loaded, and reads one
/// again only when a preset names another, or after [`forget`](Self::forget).
///
/// ```
/// let mut loader = lieska::Loader::without_disk();
/// loader.supply("lean.wgsl", *b"fn flow(p: vec2f, t: f32) -> vec2f { return vec2f(0.5, 1.0); }");
/// loader.supply("mine.toml", *b"version = 1\nflow = 'lean.wgsl'");
/// let preset = loader.preset("mine.toml")?;
/// let scene = loader.load(&preset)?;
/// # Ok::<(), lieska::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Loader {
    files: Files,
    shader_folder: Option<PathBuf>,
    preset: Last<String, Preset>,
    shaders: Last<(), Arc<Shaders>>,
    flow: Last<String, Arc<Flow>>,
    colours: Last<String, Arc<Colours>>,
    fuel: Last<(String, String, String, FuelFrom), Fuel>,
    cooling: Last<(Cooling, String, u32), Arc<CoolingMap>>,
    turbulence: Last<u32, Arc<Turbulence>>,
}

impl Scene {
    /// Loads everything that `preset` names. To load again and again, keep a [`Loader`].
    pub fn load(preset: &Preset) -> Result<Self> {
        Loader::default().load(preset)
    }
}

impl Loader {
    /// A loader that takes engine shaders from `folder` where it has them.
    pub fn with_shaders(folder: &Path) -> Self {
        Self { shader_folder: Some(folder.into()), ..Self::default() }
    }

    /// A loader that knows only the built-ins, and what you supply.
    pub fn without_disk() -> Self {
        let mut loader = Self::default();
        loader.files.is_memory_only = true;
        loader
    }

    /// Gives these bytes a file's name, by which presets, flows and SVGs can ask for them. The
    /// extension says what they are. A supplied flow or SVG can name only other supplied files.
    pub fn supply(&mut self, name: impl AsRef<Path>, bytes: impl Into<Arc<[u8]>>) {
        self.files.supply(name.as_ref(), bytes.into());
        self.forget(name.as_ref());
    }

    /// Like [`Preset::open`], among this loader's files.
    pub fn preset(&mut self, name_or_file: &str) -> Result<Preset> {
        self.preset.get(name_or_file.into(), paths(&[name_or_file]), || Preset::read(&self.files, name_or_file))
    }

    /// Fills in the defaults and loads what the settings name.
    pub fn load(&mut self, preset: &Preset) -> Result<Scene> {
        self.assemble(preset).map_err(|error| preset.locate(error))
    }

    fn assemble(&mut self, preset: &Preset) -> Result<Scene> {
        let (flow, shader_files) = (self.flow(preset)?, self.shader_files());
        let (files, suggestions) = (&self.files, &flow.0.suggestions);
        let complete = with_defaults(files, preset, &flow)?.decided(flow.parameters())?;
        let named = complete.files_among(files);
        if let Some(owner) = suggestions.file() {
            let [chosen, suggested] = [preset, suggestions].map(|preset| preset.files_among(files));
            let is_suggested = |file: &&PathBuf| suggested.contains(file) && !chosen.contains(file);
            named.iter().filter(is_suggested).try_for_each(|file| files.confine(file, owner))?;
        }
        let parameters = complete.parameter_values(flow.parameters())?;
        let mut s = complete.settings();

        let colours =
            self.colours.get(s.palette.clone(), paths(&[&s.palette]), || Colours::load(files, &s).map(Arc::new))?;
        let key = (s.fuel.clone(), s.text.clone(), s.font.clone(), s.fuel_from);
        let fuel = self.fuel.get(key, paths(&[&s.fuel, &s.font]), || Fuel::load(files, &s))?;
        // A glowing face would hide the lettering on a badge.
        if fuel.has_inner_detail() && !preset.states("face") {
            s.face = Face::Own;
        }
        let key = (s.cooling, s.cooling_map.clone(), s.seed);
        let cooling = self.cooling.get(key, paths(&[&s.cooling_map]), || CoolingMap::load(files, &s).map(Arc::new))?;
        let turbulence = self.turbulence.get(s.seed, vec![], || Ok(Arc::new(Turbulence::new(s.seed))))?;
        let folder = self.shader_folder.as_deref();
        let shaders = self.shaders.get((), shader_files.clone(), || Shaders::load(files, folder).map(Arc::new))?;

        Ok(Scene {
            files: [named, fuel.linked_files().into(), shader_files, Vec::from_iter(preset.file().map(PathBuf::from))]
                .concat(),
            settings: s,
            flow,
            parameters,
            colours: Some(colours),
            palette: Default::default(),
            fuel,
            cooling,
            turbulence,
            shaders,
            fit: None,
        })
    }

    /// Loads the preset's flow alone.
    pub fn flow(&mut self, preset: &Preset) -> Result<Arc<Flow>> {
        let name = preset.settings().flow;
        self.flow.get(name.clone(), paths(&[&name]), || Flow::read(&self.files, &name).map(Arc::new))
    }

    /// Makes the next load read this file again.
    pub fn forget(&mut self, file: &Path) {
        self.shaders.forget(file);
        self.flow.forget(file);
        self.preset.forget(file);
        self.colours.forget(file);
        self.fuel.forget(file);
        self.fuel.0.take_if(|(.., fuel)| fuel.linked_files().iter().any(|linked| tidy(linked) == tidy(file)));
        self.cooling.forget(file);
    }

    pub(super) fn has_preset(&self, name_or_file: &str) -> bool {
        self.preset.0.as_ref().is_some_and(|(known, ..)| known == name_or_file)
    }

    /// Where each engine shader is looked for, if a folder was given.
    fn shader_files(&self) -> Vec<PathBuf> {
        self.shader_folder.iter().flat_map(|folder| Shaders::files_in(folder)).collect()
    }
}

/// Lays the preset over the defaults of its format version, its rule, its flow and its kind of fuel.
fn with_defaults(files: &Files, preset: &Preset, flow: &Flow) -> Result<Preset> {
    let stated = preset.settings();
    let (start, for_pictures) = match preset.version() {
        1 => (VERSION_1_DEFAULTS, VERSION_1_PICTURE_DEFAULTS),
        _ => ("", PICTURE_DEFAULTS),
    };
    let mut complete = Preset::parse(start)?;
    if stated.rule == Rule::Classic {
        complete.overlay(&Preset::parse(CLASSIC_DEFAULTS)?);
    }
    // Suggestions are defaults, and a preset keeps those of its own version.
    let mut suggestions = flow.0.suggestions.clone().decided(flow.parameters())?;
    suggestions.forget_newer_than(preset.version());
    complete.overlay(&suggestions);
    if preset.chosen_fuel().is_some() {
        complete.forget(&["fuel", "text"]);
    }
    let is_file = files.named(&stated.fuel, Some(Catalogue::Fuels), Path::new("")).is_some();
    if is_file || !stated.text.is_empty() {
        complete.overlay(&Preset::parse(for_pictures)?);
    }
    // The tutorial subtracts a map's values as they are.
    if stated.rule == Rule::Classic && !stated.cooling_map.is_empty() {
        complete.forget(&["cooling-strength"]);
    }
    complete.overlay(preset);
    Ok(complete)
}

fn paths(values: &[&str]) -> Vec<PathBuf> {
    values.iter().map(PathBuf::from).collect()
}

/// The value that was last made, what it was made for, and the files that it may depend on.
#[derive(Clone)]
struct Last<K, V>(Option<(K, Vec<PathBuf>, V)>);

impl<K, V> Default for Last<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V: Clone> Last<K, V> {
    fn get(&mut self, key: K, files: Vec<PathBuf>, make: impl FnOnce() -> Result<V>) -> Result<V> {
        match &self.0 {
            Some((last, _, value)) if *last == key => Ok(value.clone()),
            _ => Ok(self.0.insert((key, files, make()?)).2.clone()),
        }
    }

    fn forget(&mut self, file: &Path) {
        self.0.take_if(|(_, files, _)| files.iter().any(|known| tidy(known) == tidy(file)));
    }
}
