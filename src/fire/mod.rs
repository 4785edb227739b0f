//! [`Fire`]: a scene burning on the caller's device. It makes no device, submits nothing, and
//! reads no clock or file. This file holds its state, and `passes.rs` records its work.

mod canvas;
mod clock;
mod frame;
mod inputs;
mod layout;
mod passes;
mod program;
mod receipt;
pub(crate) mod refusal;
mod resources;
mod shorthand;
mod stage;

use std::collections::HashMap;
use std::time::Duration;

pub use canvas::Stroke;
use canvas::{CANVAS, Canvas};
use clock::Clock;
pub use clock::{MAX_ADVANCE, STEP};
use frame::Frame;
use layout::Layout;
pub use program::{Program, Target};
use receipt::Receipt;
use refusal::checked;
use resources::{Resources, Slot};
pub(crate) use shorthand::size_of_texture;
pub use shorthand::{clearing_pass, texture_descriptor};
use stage::Stage;

use crate::{Error, Result, Scene, Settings, Size};

/// Where a flow's `pointer()` is until [`Fire::set_pointer`] moves it.
const RESTING_POINTER: [f32; 2] = [0.0, 0.3];

/// A burning scene. Each frame, call [`prepare`](Self::prepare) and then [`render`](Self::render).
///
/// ```
/// use lieska::{Fire, Preset, Scene, Size, STEP, wgpu};
/// # let lieska::Gpu { device, queue, .. } = lieska::Gpu::headless(None)?;
///
/// let scene = Scene::load(&Preset::open("torch")?)?;
/// let format = wgpu::TextureFormat::Bgra8UnormSrgb;
/// let mut fire = Fire::new(&device, &queue, scene, Size::new(256, 512), format.into())?;
///
/// let mut encoder = device.create_command_encoder(&Default::default());
/// fire.prepare(&mut encoder, STEP);
/// // Begin your render pass, call `fire.render(&mut pass)` in it, and submit.
/// # Ok::<(), lieska::Error>(())
/// ```
pub struct Fire {
    program: Program,
    layout: Layout,
    clock: Clock,
    frame: Frame,
    canvas: Canvas,
    has_host_fuel: bool,
    resources: Resources,
    /// For each stage, a bind group for either side of the heat pair.
    groups: HashMap<Stage, [wgpu::BindGroup; 2]>,
    stale: Stale,
    /// The encoder that last laid the fuel, and the heat that it carried over, until it has run.
    unconfirmed: Option<(Receipt, Option<OldHeat>)>,
}

/// What has changed since the fire last had an encoder.
#[derive(Default)]
struct Stale {
    heat: Option<OldHeat>,
    fuel: bool,
    canvas: bool,
}

struct OldHeat {
    view: wgpu::TextureView,
    grid: Size,
    side: u32,
}

impl Fire {
    /// A smooth fire with fewer rows of cells is worked out at a multiple of its size, so that a
    /// small sprite is the same fire as a large one. Fewer rows are therefore no faster.
    pub const MIN_SMOOTH_ROWS: u32 = 360;

    /// A cold fire of `size` pixels. Fails if the device cannot hold that size.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, scene: Scene, size: Size, target: Target) -> Result<Self> {
        Self::with_program(queue, Program::new(device, scene, target)?, size)
    }

    /// Like [`new`](Self::new), with no compiling. Any number of fires can share a program.
    pub fn with_program(queue: &wgpu::Queue, program: Program, size: Size) -> Result<Self> {
        let size = Size::new(size.width.max(1), size.height.max(1));
        check_size(&program.device, size)?;
        checked(&program.device.clone(), || Ok(Self::cold(queue, program, size)))
    }

    fn cold(queue: &wgpu::Queue, program: Program, size: Size) -> Self {
        let mut fire = Self {
            layout: Layout::new(&program.scene.settings, size),
            resources: Resources::new(&program.device, queue),
            program,
            clock: Clock::default(),
            frame: Frame { pointer: RESTING_POINTER, ..Frame::default() },
            canvas: Canvas::new(),
            has_host_fuel: false,
            groups: HashMap::new(),
            stale: Stale { fuel: true, ..Stale::default() },
            unconfirmed: None,
        };
        fire.resources.blank(Slot::Canvas, CANVAS);
        inputs::load(&mut fire.resources, &mut fire.frame, (&fire.program, &fire.layout), None);
        fire.blank_heat();
        fire.bind();
        fire
    }

    /// Changes the size and keeps the heat. A size with no pixels changes nothing, and nor does
    /// one that the device cannot hold, which is an error.
    pub fn resize(&mut self, size: Size) -> Result<()> {
        check_size(&self.program.device, size)?;
        if size.count() > 0 && size != self.layout.size {
            self.change(self.program.clone(), size);
        }
        Ok(())
    }

    /// Changes the scene, and keeps the clock and, under the same rule, the heat. After an error
    /// the old scene burns on.
    pub fn set_scene(&mut self, scene: Scene) -> Result<()> {
        self.set_program(self.program.with_scene(scene)?);
        Ok(())
    }

    /// Like [`set_scene`](Self::set_scene), with a program compiled for the same device.
    pub fn set_program(&mut self, program: Program) {
        self.change(program, self.layout.size);
    }

    /// Makes everything that drives the fire repeat after `length`, which is at least a
    /// millisecond. The picture then repeats too, once older heat has burnt away.
    pub fn set_loop(&mut self, length: Option<Duration>) {
        self.clock.loop_length = length.map(|length| length.max(Duration::from_millis(1)));
    }

    /// Puts the fire out, wipes what was painted, and sets the clock.
    pub fn restart(&mut self, time: Duration) {
        self.clock.now = time;
        self.canvas = Canvas::new();
        self.stale = Stale { heat: None, fuel: true, canvas: true };
        self.resources.clear_sparks();
        self.blank_heat();
        self.bind();
    }

    /// Tells the flow where the pointer is, in picture heights from the centre, with y up.
    pub fn set_pointer(&mut self, pointer: [f32; 2]) {
        self.frame.pointer = pointer;
    }

    /// Paints fuel that burns until it is doused.
    pub fn paint(&mut self, stroke: Stroke) {
        // Under the classic rule, fuel thinner than two cells burns in stripes.
        let radius = stroke.radius.max(1.5 / self.layout.grid.height as f32);
        self.draw_on_canvas(Stroke { radius, ..stroke }, u8::max);
    }

    /// Wipes painted fuel under the stroke, and puts out the flames there at the next step.
    pub fn douse(&mut self, stroke: Stroke) {
        self.draw_on_canvas(stroke, u8::saturating_sub);
        // The pieces of one drag between two steps count as one.
        let [x, y, last @ ..] = self.frame.douse;
        let from = if self.frame.douse_radius > 0.0 && last == stroke.from { [x, y] } else { stroke.from };
        self.frame.douse = [from[0], from[1], stroke.to[0], stroke.to[1]];
        self.frame.douse_radius = stroke.radius;
    }

    /// Adds a texture of yours to the fuel, stretched over the picture and read at every
    /// [`prepare`](Self::prepare). Its brightest channel times its alpha burns. It needs
    /// `TEXTURE_BINDING` and a filterable format.
    pub fn set_fuel_texture(&mut self, view: Option<&wgpu::TextureView>) {
        match view {
            Some(view) => drop(self.resources.views.insert(Slot::HostFuel, view.clone())),
            None => self.resources.blank(Slot::HostFuel, Size::new(1, 1)),
        }
        (self.has_host_fuel, self.stale.fuel) = (view.is_some(), true);
        self.bind();
    }

    /// The compiled scene that is burning.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The scene's settings.
    pub fn settings(&self) -> &Settings {
        &self.program.scene.settings
    }

    /// The picture's size in pixels.
    pub fn size(&self) -> Size {
        self.layout.size
    }

    /// The time on the fire's clock.
    pub fn time(&self) -> Duration {
        self.clock.now
    }

    /// The bytes of both heat textures, and of all the fire's textures.
    pub fn texture_bytes(&self) -> (u64, u64) {
        let bytes =
            |view: &wgpu::TextureView| view.texture().format().theoretical_memory_footprint(view.texture().size());
        (self.resources.heat_pair(0).map(bytes).iter().sum(), self.resources.views.values().map(bytes).sum())
    }

    fn change(&mut self, program: Program, size: Size) {
        self.redo_dropped_work();
        let layout = Layout::new(&program.scene.settings, size);
        let old_program = std::mem::replace(&mut self.program, program);
        let old = std::mem::replace(&mut self.layout, layout);
        let before = Some((&old_program.scene, &old));
        inputs::load(&mut self.resources, &mut self.frame, (&self.program, &layout), before);
        if (old.rule, old.grid) != (layout.rule, layout.grid) {
            let view = self.resources.heat_pair(self.frame.side)[0].clone();
            let heat = self.stale.heat.take().unwrap_or(OldHeat { view, grid: old.grid, side: self.frame.side });
            self.stale.heat = (old.rule == layout.rule).then_some(heat);
            self.blank_heat();
        }
        self.stale.fuel = true;
        self.bind();
    }

    fn blank_heat(&mut self) {
        self.unconfirmed = None;
        self.resources.blank(Slot::Heat, self.layout.heat_texels());
        self.resources.blank(Slot::OtherHeat, self.layout.heat_texels());
        self.resources.blank(Slot::Haze, self.layout.haze());
    }

    /// A host may drop an encoder, as when it has no frame to draw on.
    fn redo_dropped_work(&mut self) {
        let has_run = self.unconfirmed.as_mut().and_then(|(receipt, _)| receipt.has_run());
        if let (Some((_, heat)), Some(false)) = (self.unconfirmed.take_if(|_| has_run.is_some()), has_run) {
            (self.stale.fuel, self.stale.heat) = (true, heat);
        }
    }

    fn bind(&mut self) {
        let (resources, is_plain) = (&self.resources, self.settings().is_plain());
        let both_sides =
            |pass: &program::Pass| [0, 1].map(|side| resources.bind(pass, resources.heat_pair(side), is_plain));
        self.groups = self.program.passes.iter().map(|(&stage, pass)| (stage, both_sides(pass))).collect();
    }

    fn draw_on_canvas(&mut self, stroke: Stroke, combine: fn(u8, u8) -> u8) {
        self.canvas.draw(stroke, self.layout.grid.aspect(), combine);
        (self.stale.canvas, self.stale.fuel) = (true, true);
    }
}

fn check_size(device: &wgpu::Device, size: Size) -> Result<()> {
    let limit = device.limits().max_texture_dimension_2d;
    if size.width.max(size.height) > limit {
        return Err(Error::value("size", size, format!("this GPU's limit is {limit} pixels a side")));
    }
    Ok(())
}
