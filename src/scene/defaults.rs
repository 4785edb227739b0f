//! What a preset is laid over.

use std::path::{Path, PathBuf};

use super::cast::Cast;
use super::catalogue::Catalogue;
use super::choices::{Face, FuelFit, Rule};
use super::files::Files;
use super::picture::Picture;
use super::preset::Preset;
use super::rectangle::Rectangle;
use super::role::Role;
use super::settings::Settings;
use crate::Result;

const CLASSIC_DEFAULTS: &str = include_str!("../../assets/defaults/classic.toml");
const VERSION_1_DEFAULTS: &str = include_str!("../../assets/defaults/version-1.toml");
const VERSION_1_PICTURE_DEFAULTS: &str = include_str!("../../assets/defaults/version-1-picture.toml");
const PICTURE_DEFAULTS: &str = include_str!("../../assets/defaults/picture.toml");
/// A matte has no face to keep legible, and so can have longer flames.
const MATTE_COOLING: f32 = 1.5;

/// The defaults of the preset's format version, its rule, its shaders and its kind of fuel.
pub(super) fn defaults(files: &Files, preset: &Preset, cast: &Cast) -> Result<Preset> {
    let stated = preset.settings();
    let (start, for_pictures) = match preset.version() {
        1 => (VERSION_1_DEFAULTS, VERSION_1_PICTURE_DEFAULTS),
        _ => ("", PICTURE_DEFAULTS),
    };
    let mut defaults = Preset::parse(start)?;
    if stated.rule == Rule::Classic {
        defaults.overlay(&Preset::parse(CLASSIC_DEFAULTS)?);
    }
    for (index, shader) in cast.shaders().enumerate() {
        let mut suggestions = shader.suggestions.clone().decided(&shader.parameters)?;
        // Flows are as old as the format, and a preset keeps the defaults of its own version.
        if index == Role::Flow as usize {
            suggestions.forget_newer_than(preset.version());
            suggestions.forget(if preset.chosen_fuel().is_some() { &["fuel", "text"] } else { &[] });
        }
        defaults.overlay(&suggestions);
    }
    let is_file = files.named(&stated.fuel, Some(Catalogue::Fuels), Path::new("")).is_some();
    if (is_file && Role::Fuel.chosen(&stated).is_none()) || !stated.text.is_empty() {
        defaults.overlay(&Preset::parse(for_pictures)?);
        // Classic flames are white at the fuel, and would swallow a glowing face.
        if stated.rule == Rule::Classic && preset.version() > 1 {
            defaults.set("face", "dark")?;
        }
    }
    // The tutorial subtracts a map's values as they are.
    if stated.rule == Rule::Classic && !stated.cooling_map.is_empty() {
        defaults.forget(&["cooling-strength"]);
    }
    Ok(defaults)
}

/// The preset over its defaults. Fails if a shader suggests a file that it may not.
pub(super) fn completed(files: &Files, preset: &Preset, cast: &Cast) -> Result<Preset> {
    let mut complete = defaults(files, preset, cast)?;
    complete.overlay(preset);
    let (complete, chosen) = (complete.decided(&cast.parameters)?, preset.files_among(files));
    for shader in cast.shaders() {
        let Some(owner) = shader.suggestions.file() else { continue };
        let suggested = shader.suggestions.clone().decided(&shader.parameters)?.files_among(files);
        let is_suggested = |file: &&PathBuf| suggested.contains(file) && !chosen.contains(file);
        complete.files_among(files).iter().filter(is_suggested).try_for_each(|file| files.confine(file, owner))?;
    }
    Ok(complete)
}

/// Settles the defaults that depend on what the picture shows.
pub(super) fn suit(settings: &mut Settings, picture: &Picture, preset: &Preset) {
    if !preset.states("face") && picture.is_matte() {
        settings.face = Face::None;
    } else if !preset.states("face") && picture.has_inner_detail() {
        // A glowing face would hide the lettering on a badge.
        settings.face = Face::Own;
    }
    if picture.is_matte() && settings.has_sheets() && !preset.mentions("cooling-strength") {
        settings.cooling_strength = MATTE_COOLING;
    }
    if picture.clip().is_some() && !preset.mentions("fuel-fit") {
        settings.fuel_fit = FuelFit::Canvas;
    }
    let is_the_picture = settings.fuel_fit == FuelFit::Canvas && settings.fuel_box == Rectangle::default();
    if let Some((size, _)) = picture.canvas().filter(|_| is_the_picture && !preset.states("size")) {
        settings.size = size;
    }
    // A margin would put out fuel that was placed near the edge on purpose.
    if (is_the_picture || settings.fuel_box != Rectangle::default()) && !preset.states("margin") {
        settings.margin = 0.0;
    }
}
