//! Turns presets into scenes, and remembers what it loaded for the next time.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::assembled::Scene;
use super::cast::{Cast, Flow};
use super::choices::Cooling;
use super::clip::Clip;
use super::cooling::CoolingMap;
use super::defaults::{completed, defaults, suit};
use super::engine_shaders::Shaders;
use super::files::{DrawText, Files, tidy};
use super::fuel::Fuel;
use super::noise::Turbulence;
use super::obstacle::Obstacle;
use super::palette::Colours;
use super::preset::Preset;
use super::recipe::FuelRecipe;
use super::role::Role;
use super::settings::{SETTINGS, Setting};
use super::shape::Shape;
use super::sound::Soundtrack;
use super::user_shader::UserShader;
use crate::Result;

/// Loads scenes, from the disk and from bytes that you [`supply`](Self::supply).
///
/// It keeps the last preset, shaders, palette, fuel and cooling map that it loaded, and reads one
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
    soundtrack: Option<Arc<Soundtrack>>,
    preset: Last<String, Preset>,
    shaders: Last<(), Arc<Shaders>>,
    user_shaders: [Last<String, Arc<UserShader>>; 3],
    colours: Last<String, Arc<Colours>>,
    fuel: Last<FuelRecipe, Fuel>,
    obstacle: Last<String, Option<Obstacle>>,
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

    /// What was supplied under this name.
    pub fn supplied(&self, name: impl AsRef<Path>) -> Option<&[u8]> {
        self.files.supplied(name.as_ref())
    }

    /// Has these lines drawn, centred and on a clear ground, whenever the library has no font for them.
    pub fn draw_text_with(&mut self, draw: DrawText) {
        self.files.draw_text = Some(draw);
    }

    /// Lets videos burn. The library has no decoder for them.
    pub fn open_videos_with(&mut self, open: fn(&Path) -> Result<Clip>) {
        self.files.open_video = Some(open);
    }

    /// Makes its scenes follow this recording, from their time 0.
    pub fn follow(&mut self, soundtrack: Soundtrack) {
        self.soundtrack = Some(Arc::new(soundtrack));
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
        let (cast, shader_files) = (self.cast(preset)?, self.shader_files());
        let files = &self.files;
        let complete = completed(files, preset, &cast)?;
        let (named, parameters) = (complete.files_among(files), complete.parameter_values(&cast.parameters)?);
        let driven = complete.driven(&cast.parameters, preset.version())?;
        let mut s = complete.settings();
        // Whoever says what the sound is to move wants nothing else moved.
        if driven.iter().any(|one| one.drive.track().is_none()) && !complete.states("dance") {
            s.dance = 0.0;
        }

        let colours =
            self.colours.get(s.palette.clone(), paths(&[&s.palette]), || Colours::load(files, &s).map(Arc::new))?;
        let recipe = FuelRecipe::new(&s);
        let fuel = self.fuel.get(recipe.clone(), paths(&[&s.fuel, &s.font]), || Fuel::load(files, &recipe))?;
        fuel.picture().inspect(|picture| suit(&mut s, picture, preset));
        let obstacle =
            self.obstacle.get(s.obstacle.clone(), paths(&[&s.obstacle]), || Obstacle::load(files, &s.obstacle))?;
        s.fuel_box.check("fuel-box", s.size)?;
        obstacle.iter().try_for_each(|obstacle| obstacle.check(&s))?;
        // It would hide any fuel but a frame.
        let obstacle = obstacle.filter(|obstacle| *obstacle != Obstacle::FuelBox || fuel == Fuel::Shape(Shape::Frame));
        let key = (s.cooling, s.cooling_map.clone(), s.seed);
        let cooling = self.cooling.get(key, paths(&[&s.cooling_map]), || CoolingMap::load(files, &s).map(Arc::new))?;
        let turbulence = self.turbulence.get(s.seed, vec![], || Ok(Arc::new(Turbulence::new(s.seed))))?;
        let folder = self.shader_folder.as_deref();
        let shaders = self.shaders.get((), shader_files.clone(), || Shaders::load(files, folder).map(Arc::new))?;

        Ok(Scene {
            files: [named, fuel.linked_files().into(), shader_files, Vec::from_iter(preset.file().map(PathBuf::from))]
                .concat(),
            settings: s,
            cast: Arc::new(cast),
            driven,
            soundtrack: self.soundtrack.clone(),
            parameters,
            colours: Some(colours),
            palette: Default::default(),
            fuel,
            obstacle,
            cooling,
            turbulence,
            shaders,
            fit: None,
        })
    }

    /// Loads the preset's flow alone.
    pub fn flow(&mut self, preset: &Preset) -> Result<Arc<Flow>> {
        self.shader(Role::Flow, &preset.settings().flow).map(Flow).map(Arc::new)
    }

    /// Loads the preset's shaders alone. The flow comes first, since it may suggest the others.
    pub(super) fn cast(&mut self, preset: &Preset) -> Result<Cast> {
        let flow = Some(self.shader(Role::Flow, &preset.settings().flow)?);
        let settings = completed(&self.files, preset, &Cast::new([flow.clone(), None, None]))?.settings();
        let mut other = |role: Role| role.chosen(&settings).map(|name| self.shader(role, name)).transpose();
        Ok(Cast::new([flow, other(Role::Fuel)?, other(Role::Tint)?]))
    }

    /// The settings that the preset changes from their defaults.
    pub(super) fn changed_by(&mut self, preset: &Preset) -> Result<Vec<&'static Setting>> {
        let cast = self.cast(preset)?;
        let usual = defaults(&self.files, preset, &cast)?.settings();
        let chosen = completed(&self.files, preset, &cast)?.settings();
        Ok(SETTINGS.iter().filter(|setting| setting.value(&usual) != setting.value(&chosen)).collect())
    }

    fn shader(&mut self, role: Role, name: &str) -> Result<Arc<UserShader>> {
        self.user_shaders[role as usize].get(name.into(), paths(&[name]), || role.read(&self.files, name))
    }

    /// Makes the next load read this file again.
    pub fn forget(&mut self, file: &Path) {
        self.shaders.forget(file);
        self.user_shaders.iter_mut().for_each(|shader| shader.forget(file));
        self.preset.forget(file);
        self.colours.forget(file);
        self.fuel.forget(file);
        self.fuel.0.take_if(|(.., fuel)| fuel.linked_files().iter().any(|linked| tidy(linked) == tidy(file)));
        self.obstacle.forget(file);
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
