//! Turns presets into scenes, and remembers what it loaded for the next time.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::catalogue::file_named;
use super::cooling::CoolingMap;
use super::fuel::Fuel;
use super::noise::Turbulence;
use super::palette::Ramp;
use super::shaders::Shaders;
use super::{Catalogue, Cooling, Face, Flow, FuelFrom, Preset, Rule, Scene, file};
use crate::Result;

const CLASSIC_DEFAULTS: &str = include_str!("../../assets/defaults/classic.toml");
const PICTURE_DEFAULTS: &str = include_str!("../../assets/defaults/picture.toml");

/// Loads scenes. It reads a file again only when a preset names another, or after
/// [`forget`](Self::forget), so a slider costs no I/O and a broken file does not block one.
#[derive(Clone, Default)]
pub struct Loader {
    shader_folder: Option<PathBuf>,
    shaders: Last<(), Arc<Shaders>>,
    flow: Last<String, Arc<Flow>>,
    ramp: Last<(String, f32, f32), Arc<Ramp>>,
    fuel: Last<(String, String, String, FuelFrom), Fuel>,
    cooling: Last<(Cooling, String, u32), Arc<CoolingMap>>,
    turbulence: Last<u32, Arc<Turbulence>>,
}

impl Loader {
    /// A loader that takes engine shaders from `folder` where it has them.
    pub fn with_shaders(folder: &Path) -> Self {
        Self { shader_folder: Some(folder.into()), ..Self::default() }
    }

    /// Fills in the defaults and loads what the settings name.
    pub fn load(&mut self, preset: &Preset) -> Result<Scene> {
        self.assemble(preset).map_err(|error| preset.locate(error))
    }

    fn assemble(&mut self, preset: &Preset) -> Result<Scene> {
        let flow = self.flow(preset)?;
        let complete = with_defaults(preset, &flow)?;
        if let Some(owner) = flow.suggestions().file() {
            let (chosen, suggested) = (preset.files(), flow.suggestions().files());
            let is_suggested = |file: &&PathBuf| suggested.contains(file) && !chosen.contains(file);
            complete.files().iter().filter(is_suggested).try_for_each(|file| file::confine(file, owner))?;
        }
        let parameters = complete.parameter_values(flow.parameters())?;
        let mut s = complete.settings();

        let key = (s.palette.clone(), s.kelvin_cold, s.kelvin_hot);
        let ramp = self.ramp.get(key, files(&[&s.palette]), || Ramp::load(&s).map(Arc::new))?;
        let key = (s.fuel.clone(), s.text.clone(), s.font.clone(), s.fuel_from);
        let fuel = self.fuel.get(key, files(&[&s.fuel, &s.font]), || Fuel::load(&s))?;
        // A glowing face would hide the lettering on a badge.
        if fuel.has_inner_detail() && !preset.states("face") {
            s.face = Face::Own;
        }
        let key = (s.cooling, s.cooling_map.clone(), s.seed);
        let cooling = self.cooling.get(key, files(&[&s.cooling_map]), || CoolingMap::load(&s).map(Arc::new))?;
        let turbulence = self.turbulence.get(s.seed, vec![], || Ok(Arc::new(Turbulence::new(s.seed))))?;
        let (folder, watched) = (self.shader_folder.clone(), self.shader_files());
        let shaders = self.shaders.get((), watched, || Shaders::load(folder.as_deref()).map(Arc::new))?;

        let palette = ramp.palette(&s);
        let files = [
            complete.files(),
            fuel.linked_files().to_vec(),
            self.shader_files(),
            Vec::from_iter(preset.file().map(PathBuf::from)),
        ]
        .concat();
        Ok(Scene {
            settings: s,
            flow,
            parameters,
            palette,
            fuel,
            cooling,
            turbulence,
            shaders,
            files,
            shows_face: true,
        })
    }

    /// Loads the preset's flow alone.
    pub fn flow(&mut self, preset: &Preset) -> Result<Arc<Flow>> {
        let name = preset.settings().flow;
        self.flow.get(name.clone(), files(&[&name]), || Flow::open(&name).map(Arc::new))
    }

    /// Makes the next load read this file again.
    pub fn forget(&mut self, file: &Path) {
        self.shaders.forget(file);
        self.flow.forget(file);
        self.ramp.forget(file);
        self.fuel.forget(file);
        self.fuel.0.take_if(|(.., fuel)| fuel.linked_files().iter().any(|linked| linked == file));
        self.cooling.forget(file);
    }

    /// Where each engine shader is looked for, if a folder was given.
    fn shader_files(&self) -> Vec<PathBuf> {
        self.shader_folder.iter().flat_map(|folder| Shaders::files_in(folder)).collect()
    }
}

/// Lays the preset over the defaults of its rule, its flow and its kind of fuel.
fn with_defaults(preset: &Preset, flow: &Flow) -> Result<Preset> {
    let stated = preset.settings();
    let mut complete = match stated.rule {
        Rule::Classic => Preset::parse(CLASSIC_DEFAULTS)?,
        Rule::Smooth => Preset::default(),
    };
    complete.overlay(flow.suggestions());
    if preset.chosen_fuel().is_some() {
        complete.forget(&["fuel", "text"]);
    }
    let is_file = file_named(&stated.fuel, Some(Catalogue::Fuels), Path::new("")).is_some();
    if is_file || !stated.text.is_empty() {
        complete.overlay(&Preset::parse(PICTURE_DEFAULTS)?);
    }
    // The tutorial subtracts a map's values as they are.
    if stated.rule == Rule::Classic && !stated.cooling_map.is_empty() {
        complete.forget(&["cooling-strength"]);
    }
    complete.overlay(preset);
    Ok(complete)
}

fn files(values: &[&str]) -> Vec<PathBuf> {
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
        self.0.take_if(|(_, files, _)| files.iter().any(|known| known == file));
    }
}
