//! What the keys, the panel and dropped files can ask for, and the doing of it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::ProgressBar;
use lieska::{Camera, Catalogue, Preset, STEP};
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};
use winit::window::Fullscreen;

use super::Message;
use super::app::App;
use crate::cli::ExportOptions;
use crate::export::{self, Channels, Plan, encode_png};
use crate::output::{Staged, extension, folder_of, unused_beside};

#[derive(Clone, PartialEq)]
pub enum Action {
    TogglePanel,
    ToggleFullscreen,
    TogglePause,
    Step,
    Restart,
    Screenshot,
    ResetGpu,
    /// Closes the panel, or else leaves fullscreen, or else quits.
    Back,
    Quit,
    /// Moves this many places along a catalogue.
    Cycle(Catalogue, isize),
    PickPreset(String),
    Set(String, String),
    Open(PathBuf),
    SavePreset {
        path: PathBuf,
        may_replace: bool,
    },
    ExportLoop,
}

/// The controls, as the panel lists them.
pub const CONTROLS: [(&str, &str); 15] = [
    ("Tab", "Show or hide this panel"),
    ("Left, Right", "Change the flow"),
    ("Up, Down", "Change the preset"),
    ("P", "Change the palette"),
    ("Drag", "Paint fire"),
    ("Right drag", "Put it out"),
    ("Wheel", "Size the brush"),
    ("Space", "Pause"),
    ("N or .", "Take one step"),
    ("R", "Restart"),
    ("S or F12", "Save a screenshot"),
    ("E", "Export a loop"),
    ("F or F11", "Fullscreen"),
    ("F9", "Reset the GPU"),
    ("Q or Esc", "Quit"),
];

impl Action {
    pub fn of_key(key: &Key, place: PhysicalKey) -> Option<Self> {
        let typed = key.to_text().unwrap_or_default().to_lowercase();
        // Keyboards for other scripts have the US letters printed on them too. Greek has `;` on Q.
        let letter = match place {
            PhysicalKey::Code(KeyCode::KeyQ) if typed == ";" => "q",
            PhysicalKey::Code(code) if !typed.is_ascii() => us_letter(code),
            _ => &typed,
        };
        Some(match (key, letter) {
            (Key::Named(NamedKey::Tab), _) => Self::TogglePanel,
            (Key::Named(NamedKey::ArrowLeft), _) => Self::Cycle(Catalogue::Flows, -1),
            (Key::Named(NamedKey::ArrowRight), _) => Self::Cycle(Catalogue::Flows, 1),
            (Key::Named(NamedKey::ArrowUp), _) => Self::Cycle(Catalogue::Presets, -1),
            (Key::Named(NamedKey::ArrowDown), _) => Self::Cycle(Catalogue::Presets, 1),
            (_, "p") => Self::Cycle(Catalogue::Palettes, 1),
            (_, " ") => Self::TogglePause,
            (_, "n" | ".") => Self::Step,
            (_, "r") => Self::Restart,
            (Key::Named(NamedKey::F12), _) | (_, "s") => Self::Screenshot,
            (_, "e") => Self::ExportLoop,
            (Key::Named(NamedKey::F11), _) | (_, "f") => Self::ToggleFullscreen,
            (Key::Named(NamedKey::F9), _) => Self::ResetGpu,
            (Key::Named(NamedKey::Escape), _) => Self::Back,
            (_, "q") => Self::Quit,
            _ => return None,
        })
    }
}

fn us_letter(code: KeyCode) -> &'static str {
    match code {
        KeyCode::KeyE => "e",
        KeyCode::KeyF => "f",
        KeyCode::KeyN => "n",
        KeyCode::KeyP => "p",
        KeyCode::KeyQ => "q",
        KeyCode::KeyR => "r",
        KeyCode::KeyS => "s",
        KeyCode::Period => ".",
        _ => "",
    }
}

impl App {
    pub fn perform(&mut self, action: Action) {
        if let Err(error) = self.attempt(action) {
            self.overlay.warn(format!("{error:#}"));
        }
        self.session.window.request_redraw();
    }

    fn attempt(&mut self, action: Action) -> Result<()> {
        let is_fullscreen = self.session.window.fullscreen().is_some();
        match action {
            Action::TogglePanel => self.overlay.panel.is_open ^= true,
            Action::ToggleFullscreen => {
                self.session.window.set_fullscreen((!is_fullscreen).then_some(Fullscreen::Borderless(None)))
            }
            Action::TogglePause => self.session.is_paused ^= true,
            Action::Step => (self.session.is_paused, self.steps_asked) = (true, self.steps_asked + STEP),
            Action::Restart => self.fire.restart(Duration::ZERO),
            Action::Screenshot => self.screenshot()?,
            Action::ResetGpu => self.display.gpu.device.destroy(),
            Action::Back if self.overlay.panel.is_open => self.overlay.panel.is_open = false,
            Action::Back if is_fullscreen => self.session.window.set_fullscreen(None),
            Action::Back | Action::Quit => self.wants_to_quit = true,
            Action::Cycle(set, places) => return self.cycle(set, places),
            Action::PickPreset(name) => {
                (self.request.base, self.request.tweaks) = (name, Preset::default());
                self.reloader.show(&self.request);
            }
            Action::Set(key, value) => {
                self.request.tweaks.set(&key, &value)?;
                self.reloader.show(&self.request);
            }
            Action::Open(path) => return self.attempt(opening(&path)),
            Action::SavePreset { path, may_replace } => self.save_preset(&path, may_replace)?,
            Action::ExportLoop => self.export_loop()?,
        }
        Ok(())
    }

    fn cycle(&mut self, set: Catalogue, places: isize) -> Result<()> {
        let key = if set == Catalogue::Flows { "flow" } else { "palette" };
        let (request, names) = (&self.request, self.session.choices(set));
        // The newest request counts, even if it has yet to be loaded.
        let stated = request.tweaks.value(key).and_then(|value| value.as_str());
        let current = match set {
            Catalogue::Presets => &request.base,
            Catalogue::Flows => stated.unwrap_or(&self.session.loaded.asked.settings().flow),
            _ => stated.unwrap_or(&self.session.loaded.asked.settings().palette),
        };
        let index = names.iter().position(|name| name.eq_ignore_ascii_case(current)).unwrap_or(0);
        let name = names[(index as isize + places).rem_euclid(names.len() as isize) as usize].clone();
        self.overlay.tell_quietly(format!("{name}   {}", set.summary(&name)).trim_end().into());
        self.attempt(if set == Catalogue::Presets { Action::PickPreset(name) } else { Action::Set(key.into(), name) })
    }

    fn screenshot(&mut self) -> Result<()> {
        let (picture, size) = (Camera::new(&self.display.gpu).shoot(&mut self.fire)?.wait()?, self.fire.size());
        let path = unused_beside(Path::new("lieska.png"));
        Staged::holding(&path, &[], &encode_png(&picture, size, Channels::Rgba)?)?.publish()?;
        self.overlay.tell(format!("wrote {}: {size}", path.display()));
        Ok(())
    }

    /// The scene as it was asked for, at the window's size.
    fn scene_as_preset(&self) -> Result<Preset> {
        let mut preset = self.session.loaded.asked.to_preset();
        preset.set("size", &self.fire.size().to_string())?;
        Ok(preset)
    }

    fn save_preset(&mut self, path: &Path, may_replace: bool) -> Result<()> {
        if !may_replace && path.symlink_metadata().is_ok() {
            self.overlay.panel.unconfirmed = Some(path.into());
            return Ok(());
        }
        let preset = self.scene_as_preset()?;
        Staged::holding(path, &preset.files(), preset.to_toml(folder_of(path)).as_bytes())?.publish()?;
        self.overlay.tell(format!("wrote {}", path.display()));
        Ok(())
    }

    fn export_loop(&mut self) -> Result<()> {
        if self.export.is_some() {
            bail!("an export is running already");
        }
        let choice = &self.overlay.panel.export;
        let (output, seconds) =
            (unused_beside(&Path::new("lieska").with_extension(choice.extension)), Some(choice.seconds));
        let options = ExportOptions { output, seconds, looping: true, alpha: choice.alpha, ..Default::default() };
        let mut settings = self.session.loaded.asked.settings().clone();
        settings.size = self.fire.size();
        let plan = Plan::new(&options, &settings, self.session.loaded.asked.files().to_vec())?;

        let (gpu, scene, proxy) =
            (self.display.gpu.clone(), self.session.loaded.asked.clone(), self.session.proxy.clone());
        let progress = ProgressBar::hidden();
        let shared = progress.clone();
        let work = move || drop(proxy.send_event(Message::Finished(export::export(&gpu, scene, &plan, &shared))));
        self.export = Some((std::thread::spawn(work), progress));
        Ok(())
    }
}

/// What a dropped file is for.
fn opening(path: &Path) -> Action {
    let name = path.display().to_string();
    let key = match extension(path).as_str() {
        "toml" => return Action::PickPreset(name),
        "wgsl" => "flow",
        "ttf" | "otf" | "ttc" => "font",
        "gpl" | "ggr" | "pal" | "psppalette" | "act" | "map" | "hex" | "txt" => "palette",
        _ => "fuel",
    };
    Action::Set(key.into(), name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_counts_by_its_place_only_in_another_script() {
        let pressed = |typed: &str, code| Action::of_key(&Key::Character(typed.into()), PhysicalKey::Code(code));
        assert!(
            pressed("Ы", KeyCode::KeyS) == Some(Action::Screenshot)
                && pressed("ρ", KeyCode::KeyR) == Some(Action::Restart)
        );
        assert!(pressed(";", KeyCode::KeyQ) == Some(Action::Quit) && pressed("q", KeyCode::KeyA) == Some(Action::Quit));
        assert!(pressed("a", KeyCode::KeyQ).is_none() && pressed("'", KeyCode::KeyQ).is_none());
    }

    #[test]
    fn a_dropped_file_goes_where_its_extension_says() {
        for (file, key) in [("a.WGSL", "flow"), ("a.gpl", "palette"), ("a.svg", "fuel"), ("a.otf", "font")] {
            assert!(opening(Path::new(file)) == Action::Set(key.into(), file.into()));
        }
        assert!(opening(Path::new("a.toml")) == Action::PickPreset("a.toml".into()));
    }
}
