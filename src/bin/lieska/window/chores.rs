//! What only the shell can do: files, dialogs, exports and the window itself.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use image::RgbaImage;
use indicatif::ProgressBar;
use lieska::controller::{Action, Command};
use lieska::export::{Channels, encode_png};
use lieska::{Camera, Catalogue, Preset, Value};
use winit::window::Fullscreen;

use super::app::{App, RunningExport};
use super::dialogs;
use super::panel::{Purpose, THUMBNAIL, Wish, thumbnail_of};
use super::session::Message;
use crate::live::shelf;
use crate::output::{Inputs, Staged, unused_beside};
use crate::recipe;
use crate::render::{self, Plan};

impl App {
    pub fn do_chores(&mut self) {
        for wish in std::mem::take(&mut self.wishes) {
            let outcome = self.grant(wish);
            self.rig.show.news.report(outcome);
            self.schedule.wake();
        }
        for action in std::mem::take(&mut self.rig.show.actions) {
            let outcome = self.perform(action);
            self.rig.show.news.report(outcome);
            self.schedule.wake();
        }
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Wake => {}
            Message::Finished(report) => {
                self.export = None;
                self.session.panel.export.outcome =
                    Some(report.as_ref().map_or_else(|error| format!("{error:#}"), Clone::clone));
                let outcome = report.map(|report| self.rig.show.news.tell(report));
                self.rig.show.news.report(outcome);
            }
            Message::Picked(purpose, Some(path)) => {
                let outcome = self.use_file(purpose, path);
                self.rig.show.news.report(outcome);
            }
            // A desktop with no dialog to show gives the same answer.
            Message::Picked(_, None) => self.rig.show.news.hint("Nothing was chosen. Files can be dropped here too."),
        }
        self.schedule.wake();
    }

    fn perform(&mut self, action: Action) -> Result<()> {
        let (window, panel) = (&self.session.window, &mut self.session.panel);
        let is_fullscreen = window.fullscreen().is_some();
        match action {
            Action::TogglePanel => panel.is_open ^= true,
            Action::ToggleFullscreen => window.set_fullscreen((!is_fullscreen).then_some(Fullscreen::Borderless(None))),
            Action::Screenshot => {
                let (path, picture) = (unused_beside(Path::new("lieska.png")), self.picture()?);
                write_png(&path, &picture)?;
                self.rig.show.news.tell(format!("wrote {}: {}", path.display(), self.rig.fire.size()));
            }
            Action::Save => panel.ask_to_save(),
            Action::Export => self.start_export()?,
            Action::ResetGpu => self.rig.gpu.device.destroy(),
            Action::Back if panel.is_open => panel.go_back(),
            Action::Back if is_fullscreen => window.set_fullscreen(None),
            Action::Back | Action::Quit => self.wants_to_quit = true,
        }
        Ok(())
    }

    fn grant(&mut self, wish: Wish) -> Result<()> {
        match wish {
            Wish::Command(command) => self.run(command),
            Wish::Pick(purpose) => {
                let (proxy, asked) = (self.session.proxy.clone(), purpose.clone());
                dialogs::ask(&purpose, move |path| drop(proxy.send_event(Message::Picked(asked, path))));
            }
            Wish::Save { name, may_replace } => match self.rig.show.shelf.place("presets", &format!("{name}.toml"))? {
                path if !may_replace && path.symlink_metadata().is_ok() => {
                    self.session.panel.saving.unconfirmed = Some(name)
                }
                path => {
                    self.save(&path)?;
                    let small = image::DynamicImage::from(self.picture()?).resize_to_fill(
                        THUMBNAIL[0],
                        THUMBNAIL[1],
                        image::imageops::Triangle,
                    );
                    write_png(&thumbnail_of(&path), &small.into_rgba8())?;
                    self.session.panel.forget_textures();
                }
            },
            Wish::Restore(file) => {
                // The old file goes only once this run has the work in one of its own.
                let mut loader = self.rig.show.loader.clone();
                let scene = loader.load(&Preset::open(&file.display().to_string())?)?;
                self.rig.show.shelf.keep_unsaved(&scene)?;
                self.run(Command::Restore(self.rig.show.controller.draft().edits_for(&scene, &mut loader)?.into()));
                self.session.panel.left_over = None;
                shelf::discard(&file);
            }
            Wish::Discard(file) => {
                shelf::discard(&file);
                self.session.panel.left_over = self.rig.show.shelf.left_over();
            }
            Wish::EditFlow => self.edit_flow()?,
            Wish::Open(path) => {
                open::that_detached(&path).with_context(|| format!("cannot open {}", path.display()))?
            }
            Wish::CopyCommand => {
                let (show, scene) = (&self.rig.show, self.rig.show.controller.scene());
                let export = self.session.panel.export.options(scene);
                let command = recipe::command(
                    &show.controller.shown().draft.base,
                    scene,
                    show.loader.clone(),
                    &show.engine,
                    &export,
                )?;
                self.gui().inspect(|gui| gui.context().copy_text(command));
                self.rig.show.news.hint("The command is on the clipboard.");
            }
        }
        Ok(())
    }

    fn use_file(&mut self, purpose: Purpose, path: PathBuf) -> Result<()> {
        let name = path.display().to_string();
        match purpose {
            Purpose::Setting(key) => self.run(Command::Set(key, name.into())),
            Purpose::OpenPreset => self.run(Command::Preset(name)),
            // The dialog has asked about replacing that very name, and no other.
            Purpose::SavePreset if name.to_lowercase().ends_with(".toml") => self.save(&path)?,
            Purpose::SavePreset => match PathBuf::from(name + ".toml") {
                path if path.symlink_metadata().is_ok() => self.save(&unused_beside(&path))?,
                path => self.save(&path)?,
            },
            Purpose::Backdrop => self.session.panel.show_over(image::open(&path).with_context(|| name)?),
            Purpose::ExportFolder => self.session.panel.export.folder = path,
        }
        Ok(())
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        shelf::save(self.rig.show.controller.scene(), path)?;
        self.rig.show.shelf.forget_unsaved();
        self.session.panel.go_home();
        self.run(Command::Saved(path.into()));
        Ok(())
    }

    /// Copies a built-in flow to a file of the user's, with its sliders as they are, and opens that.
    fn edit_flow(&mut self) -> Result<()> {
        let scene = self.rig.show.controller.scene().clone();
        let name = &scene.settings().flow;
        let path = unused_beside(&self.rig.show.shelf.place("shaders", &format!("{name}.wgsl"))?);
        Staged::holding(&path, &Inputs::default(), Catalogue::Flows.text(name)?.as_bytes())?.publish()?;
        self.run(Command::Set("flow".into(), path.display().to_string().into()));
        let [values, _] = scene.to_preset().as_text();
        for (key, value) in values.into_iter().filter(|(key, _)| scene.parameters().any(|(one, _)| one.key == *key)) {
            self.run(Command::Set(key, Value::String(value)));
        }
        scene.keyframes().for_each(|(key, keyframes)| self.run(Command::Animate(key.into(), keyframes)));
        scene.reactions().for_each(|(key, reaction)| self.run(Command::React(key.into(), reaction)));
        self.rig.show.news.tell(format!("wrote {}; the fire follows it as you save", path.display()));
        self.grant(Wish::Open(path))
    }

    fn start_export(&mut self) -> Result<()> {
        if self.export.is_some() {
            bail!("an export is running already");
        }
        let (gpu, scene, proxy) =
            (self.rig.gpu.clone(), self.rig.show.controller.scene().clone(), self.session.proxy.clone());
        let plan = Plan::new(&self.session.panel.export.options(&scene), &scene, scene.settings().size)?;
        let progress = ProgressBar::hidden();
        let shared = progress.clone();
        let thread = std::thread::spawn(move || {
            drop(proxy.send_event(Message::Finished(render::export(&gpu, scene, &plan, &shared))))
        });
        (self.export, self.session.panel.export.outcome) = (Some(RunningExport { thread, progress }), None);
        Ok(())
    }

    /// The fire as it is now, over black.
    fn picture(&mut self) -> Result<RgbaImage> {
        let (mut pixels, size) = (Camera::new(&self.rig.gpu).shoot(&mut self.rig.fire)?.wait()?, self.rig.fire.size());
        pixels.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel[3] = 255);
        RgbaImage::from_raw(size.width, size.height, pixels).context("the picture is not whole")
    }
}

fn write_png(path: &Path, picture: &RgbaImage) -> Result<()> {
    let png = encode_png(picture, lieska::Size::new(picture.width(), picture.height()), Channels::Straight)?;
    Staged::holding(path, &Inputs::default(), &png)?.publish()
}
