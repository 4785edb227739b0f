//! [`Fire`]'s state, and the ways to change it. `timing.rs`, `tending.rs` and `blend.rs` have more, and `record.rs` records its work.

use std::collections::BTreeSet;
use std::time::Duration;

use super::canvas::Canvas;
use super::clock::Clock;
use super::dance::Dance;
use super::feeding::Feeding;
use super::layout::Layout;
use super::pass::Input;
use super::phases::Phases;
use super::program::Program;
use super::receipt::Receipt;
use super::refusal::checked;
use super::resources::{Resources, Textures};
use super::target::Target;
use crate::scene::{Progress, SMOOTH_ROWS};
use crate::{Act, Dial, Easing, Error, FuelFrame, Result, Scene, Settings, Size, Sound};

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
    pub(super) program: Program,
    pub(super) layout: Layout,
    pub(super) clock: Clock,
    pub(super) phases: Phases,
    pub(super) act: Option<Act>,
    pub(super) progress: Progress,
    /// What the host hears, and what the fire hears at this step: that, or else its soundtrack.
    pub(super) heard: Option<Sound>,
    pub(super) sound: Option<Sound>,
    pub(super) dance: Dance,
    pub(super) blend: Option<Blend>,
    /// `None` until the first step since the scene or the size changed.
    pub(super) feeding: Option<Feeding>,
    /// The fuel that the GPU holds.
    pub(super) fuel: Option<FuelFrame>,
    /// The `fuel-size` and `flame-size` for which its face's edges were found.
    pub(super) edges_for: Option<[f32; 2]>,
    pub(super) canvas: Canvas,
    pub(super) resources: Resources,
    /// By a pass's place in the program, and the sides of the pairs that it binds.
    pub(super) groups: Vec<Vec<wgpu::BindGroup>>,
    pub(super) stale: BTreeSet<Input>,
    pub(super) old_grid: Option<OldGrid>,
    /// The encoders that caught up with changes, and what they carried over, until they have run.
    pub(super) unconfirmed: Vec<(Receipt, Option<OldGrid>)>,
}

/// The pairs as they were before a resize, until they have been carried over.
#[derive(Clone)]
pub(super) struct OldGrid {
    pub size: Size,
    pub layers: u32,
    pub pairs: Textures,
}

/// The fire of the scene before, while its picture gives way.
pub(super) struct Blend {
    pub leaving: Box<Fire>,
    /// Its picture, and this fire's own.
    pub pictures: [wgpu::TextureView; 2],
    pub length: Duration,
    pub passed: Duration,
}

impl Blend {
    /// The new picture's share.
    pub fn arrived(&self) -> f32 {
        Easing::Ease.apply(self.passed.div_duration_f64(self.length)) as f32
    }
}

impl Fire {
    /// A smooth fire with fewer rows of cells is worked out at a multiple of its size, so that a
    /// small sprite is the same fire as a large one. Fewer rows are therefore no faster.
    pub const MIN_SMOOTH_ROWS: u32 = SMOOTH_ROWS;

    /// A cold fire of `size` pixels. Fails if the device cannot hold that size.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, scene: Scene, size: Size, target: Target) -> Result<Self> {
        Self::with_program(queue, Program::new(device, scene, target)?, size)
    }

    /// Like [`new`](Self::new), with no compiling. Any number of fires can share a program.
    pub fn with_program(queue: &wgpu::Queue, program: Program, size: Size) -> Result<Self> {
        let size = Size::new(size.width.max(1), size.height.max(1));
        check_size(&program.device, size)?;
        let program = Program { scene: program.scene.fitted_to(size, None), ..program };
        checked(&program.device.clone(), || {
            let mut fire = Self::unfurnished(queue, program, size);
            fire.repaint(fire.settings().strokes.clone());
            fire.furnish(None);
            Ok(fire)
        })
    }

    pub(super) fn unfurnished(queue: &wgpu::Queue, program: Program, size: Size) -> Self {
        Self {
            layout: Layout::new(&program.scene, size),
            resources: Resources::new(&program.device, queue),
            program,
            clock: Clock::default(),
            phases: Phases::default(),
            act: None,
            progress: Progress::default(),
            heard: None,
            sound: None,
            dance: Dance::STILL,
            blend: None,
            feeding: None,
            fuel: None,
            edges_for: None,
            canvas: Canvas::new(),
            groups: Vec::new(),
            stale: BTreeSet::new(),
            old_grid: None,
            unconfirmed: Vec::new(),
        }
    }

    /// Sets a number on the burning fire, for the next [`prepare`](Self::prepare). Nothing is loaded
    /// or compiled, and nothing jumps. It ends the number's keyframes or its reaction. Fails, and changes nothing, if it is out of range.
    ///
    /// ```
    /// # use lieska::{Dial, Gpu, Offscreen, Preset, Scene, Size};
    /// # let scene = Scene::load(&Preset::parse("flow = 'wave'")?)?;
    /// # let mut screen = Offscreen::new(&Gpu::headless(None)?, scene, Size::new(64, 64), false)?;
    /// # let fire = screen.fire();
    /// fire.set(Dial::Speed, 1.2)?;
    /// let sway = fire.program().scene().dial("sway").expect("the flow has it");
    /// fire.set(sway, 0.3)?;
    /// # Ok::<(), lieska::Error>(())
    /// ```
    pub fn set(&mut self, dial: Dial, number: f32) -> Result<()> {
        self.program.scene.set(dial, number)?;
        self.stale.extend(Input::changed_by(dial));
        Ok(())
    }

    /// Changes the size, keeps the heat, and has the scene [`fitted_to`](Scene::fitted_to) it. A size
    /// with no pixels changes nothing, and nor does one that the device cannot hold, which is an error.
    pub fn resize(&mut self, size: Size) -> Result<()> {
        self.stretch(size)?;
        self.set_program(Program {
            scene: self.program.scene.clone().fitted_to(self.size(), None),
            ..self.program.clone()
        });
        Ok(())
    }

    /// The quick half of [`resize`](Self::resize). The fuel stays as it was drawn, stretched, until
    /// you set a program whose scene is fitted to the new size.
    pub fn stretch(&mut self, size: Size) -> Result<()> {
        check_size(&self.program.device, size)?;
        if size.count() > 0 && size != self.layout.size {
            self.change(self.program.clone(), size);
        }
        Ok(())
    }

    /// Changes the scene, and keeps the clock and, under the same rule, the heat. After an error
    /// the old scene burns on.
    pub fn set_scene(&mut self, scene: Scene) -> Result<()> {
        self.set_program(self.program.with_scene(scene.fitted_to(self.size(), Some(&self.program.scene)))?);
        Ok(())
    }

    /// Like [`set_scene`](Self::set_scene), with a program compiled for the same device. A scene that
    /// has been fitted to any size is taken as it is.
    pub fn set_program(&mut self, mut program: Program) {
        if program.scene.fit.is_none() {
            program.scene = program.scene.fitted_to(self.size(), Some(&self.program.scene));
        }
        let strokes = program.scene.settings.strokes.clone();
        let is_repainted = strokes != self.settings().strokes;
        self.change(program, self.size());
        if is_repainted || !(strokes.is_empty() || self.canvas.aspect == self.layout.grid.aspect()) {
            self.repaint(strokes);
        }
    }

    /// Puts the fire out, wipes what was painted over the scene's own strokes, and sets the clock.
    pub fn restart(&mut self, time: Duration) {
        self.clock.set(time, &self.program.scene.settings);
        (self.phases, self.blend) = (Phases::default(), None);
        (self.old_grid, self.unconfirmed) = (None, Vec::new());
        self.canvas.start_from(&self.program.scene.settings.strokes, self.layout.grid);
        self.resources.forget_computed();
        self.resources.clear_sparks();
        self.furnish(Some(&self.program.scene.clone()));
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
}

fn check_size(device: &wgpu::Device, size: Size) -> Result<()> {
    let limit = device.limits().max_texture_dimension_2d;
    if size.width.max(size.height) > limit {
        return Err(Error::value("size", size, format!("this GPU's limit is {limit} pixels a side")));
    }
    Ok(())
}
