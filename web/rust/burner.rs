//! A controller, its loader and its fire. A scene loads in two halves, since a browser answers later:
//! `prepare`, and then `commit` or `refuse`.

use std::time::Duration;

use js_sys::Promise;
use lieska::controller::{Command, Controller, Effect, Request};
use lieska::{
    Analyser, Catalogue, Draft, Error, Loader, MAX_ADVANCE, Preset, Program, STEP, Scene, Size, Target, wgpu,
};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::HtmlCanvasElement;

use crate::device::Device;
use crate::lettering;
use crate::refusal::{Refusal, Result};
use crate::screen::Screen;

/// A slow GPU gets a slow fire. Catching up would only make its frames longer, and the page stick.
const LONGEST_FRAME: Duration = Duration::from_millis(50);

#[wasm_bindgen]
pub struct Burner {
    pub(crate) controller: Controller,
    /// With the last good version of each file.
    pub(crate) loader: Loader,
    /// The same, with what has been supplied since.
    pub(crate) staged: Loader,
    pub(crate) screen: Option<Screen>,
    pub(crate) analyser: Option<Analyser>,
    canvas: HtmlCanvasElement,
    size: Size,
    wanted: Option<Request>,
    prepared: Option<(Request, Loader, Scene, Program)>,
    now: Duration,
}

#[wasm_bindgen]
impl Burner {
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: HtmlCanvasElement, is_transparent: bool) -> Result<Burner> {
        let (draft, mut loader) =
            (Draft::new(Catalogue::Presets.names()[0], Preset::default()), Loader::without_disk());
        loader.draw_text_with(lettering::draw);
        let controller = Controller::new(draft.clone(), draft.load(&mut loader)?).with_transparency(is_transparent);
        let (staged, size) = (loader.clone(), Size::new(1, 1));
        Ok(Self {
            controller,
            loader,
            staged,
            screen: None,
            analyser: None,
            canvas,
            size,
            wanted: None,
            prepared: None,
            now: Duration::ZERO,
        })
    }

    #[wasm_bindgen(getter, js_name = wantsToLoad)]
    pub fn wants_to_load(&self) -> bool {
        self.wanted.is_some()
    }

    #[wasm_bindgen(getter, js_name = isLit)]
    pub fn is_lit(&self) -> bool {
        self.screen.is_some()
    }

    #[wasm_bindgen(getter, js_name = isIdle)]
    pub fn is_idle(&self) -> bool {
        self.controller.is_idle()
    }

    #[wasm_bindgen(getter, js_name = isPaused)]
    pub fn is_paused(&self) -> bool {
        self.controller.is_paused()
    }

    /// Loads and compiles what is wanted. The promise is kept once the browser has taken the shaders.
    #[wasm_bindgen(unchecked_return_type = "Promise<void>")]
    pub fn prepare(&mut self, device: &Device) -> Result<Promise> {
        let (request, mut loader) =
            (self.wanted.clone().unwrap_or_else(|| self.controller.shown().clone()), self.staged.clone());
        let asked = request.draft.reload(&mut loader)?;
        let own = self.screen.as_ref().map(|screen| screen.fire.program().clone());
        let target = Target { transparent: request.is_transparent, ..device.format.into() };
        let scopes = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal]
            .map(|filter| device.gpu.device.push_error_scope(filter));
        let compiled = match own.clone().or(device.newest.borrow().clone()) {
            Some(earlier) => Ok(earlier),
            None => Program::new(&device.gpu.device, asked.clone(), target),
        };
        // This sends the first shaders off, so the browser compiles them while the fuel and the folds are drawn.
        device.gpu.queue.submit([]);
        let shown = request.shown(&asked, own.as_ref().map(Program::scene));
        let program = compiled.and_then(|earlier| earlier.with_scene_and_target(shown, target));
        let objections: Vec<_> = scopes.into_iter().rev().map(wgpu::ErrorScopeGuard::pop).collect();
        (self.prepared, self.wanted) = (Some((request, loader, asked, program?)), None);
        Ok(future_to_promise(async {
            for objection in objections {
                if let Some(cause) = objection.await {
                    return Err(Refusal::from(Error::Gpu(format!("the browser refused a shader: {cause}"))).into());
                }
            }
            Ok(JsValue::UNDEFINED)
        }))
    }

    pub fn commit(&mut self, device: &Device) -> Result<()> {
        let Some((request, loader, asked, program)) = self.prepared.take() else { return Ok(()) };
        device.newest.replace(Some(program.clone()));
        match &mut self.screen {
            Some(screen) => screen.fire.blend_to(program, self.controller.blend_for(&request, &asked)),
            None => self.screen = Some(Screen::new(device, &self.canvas, program, self.size)?),
        }
        (self.staged, self.loader) = (loader.clone(), loader);
        let effects = self.controller.loaded(&request, asked);
        self.carry_out(effects)
    }

    /// Goes back to the last good scene and files.
    pub fn refuse(&mut self) {
        let refused = [self.prepared.take().map(|(request, ..)| request), self.wanted.take()];
        refused.iter().flatten().for_each(|request| self.controller.refused(request));
        self.staged = self.loader.clone();
    }

    /// Lets go of the device, and wants to load again.
    #[wasm_bindgen(js_name = putOut)]
    pub fn put_out(&mut self) -> Result<()> {
        self.screen.take().into_iter().for_each(|screen| screen.fire.destroy());
        self.run(Command::Transparent(self.controller.is_transparent()))
    }

    /// In device pixels. A picture larger than every GPU can hold is made smaller, and the canvas stretches it.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        let shrink = width.max(height).div_ceil(wgpu::Limits::default().max_texture_dimension_2d).max(1);
        let size = Size::new((width / shrink).max(1), (height / shrink).max(1));
        if std::mem::replace(&mut self.size, size) == size { Ok(()) } else { self.run(Command::Resize(size)) }
    }

    /// Draws a frame, so many milliseconds after the last. 0 is after a rest.
    pub fn frame(&mut self, milliseconds: f64) -> Result<()> {
        let interval =
            Some(Duration::from_secs_f64(milliseconds.max(0.0) / 1e3)).filter(|interval| !interval.is_zero());
        self.now += interval.unwrap_or(STEP).min(LONGEST_FRAME);
        let (elapsed, sound) = (self.controller.start_frame(self.now), self.analyser.as_ref().map(Analyser::sound));
        let Some(screen) = &mut self.screen else { return Ok(()) };
        screen.fire.hear(sound);
        screen.draw(|fire, encoder| fire.prepare(encoder, elapsed));
        // A browser holds frames back until the GPU is done, so their interval is the work of a slow one.
        let effects = self.controller.end_frame(self.now, interval);
        self.carry_out(effects)
    }

    /// Shows the fire at its height, as one picture that does not move.
    pub fn pose(&mut self) -> Result<()> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        screen.draw(|fire, encoder| {
            let warmup = STEP * fire.settings().steps_to_light(fire.size());
            fire.restart(Duration::ZERO);
            fire.seek(Duration::from_secs_f32(fire.settings().height_of_act()));
            (0..warmup.div_duration_f32(MAX_ADVANCE).ceil() as u32).for_each(|_| fire.warm_up(encoder, MAX_ADVANCE));
            fire.prepare(encoder, Duration::ZERO);
        });
        // No frame follows, so whatever waits for things to stand still is due now.
        self.now += MAX_ADVANCE;
        let effects = self.controller.end_frame(self.now, None);
        self.carry_out(effects)
    }
}

impl Burner {
    pub(crate) fn run(&mut self, command: Command) -> Result<()> {
        let effects = self.controller.run(command, self.now);
        self.carry_out(effects)
    }

    fn carry_out(&mut self, effects: Vec<Effect>) -> Result<()> {
        for effect in effects {
            match (effect, &mut self.screen) {
                (Effect::Fire(change), Some(screen)) => change.apply(&mut screen.fire)?,
                (Effect::Load(request), _) => self.wanted = Some(*request),
                (Effect::Refusal(error), _) => return Err(error.into()),
                (Effect::Shell(action), _) => {
                    return Err(Error::Gpu(format!("{action:?} needs the desktop app")).into());
                }
                _ => {}
            }
        }
        Ok(())
    }
}
