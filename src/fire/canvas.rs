//! What the host adds to a scene: painted fuel, a texture of fuel, and the pointer.

use crate::scene::{Area, Tool, read_strokes};
use crate::{Size, Stroke};

/// The canvas covers the picture, and stretches with it as the heat does.
pub(super) const CANVAS: Size = Size::new(1024, 512);
/// The width of a stroke's soft edge, in picture heights.
const FEATHER: f32 = 0.008;
/// Where a flow's `pointer()` is until it is moved.
const RESTING_POINTER: [f32; 2] = [0.0, 0.3];

#[derive(Clone)]
pub(super) struct Canvas {
    pub values: Vec<u8>,
    /// Whether the values have changed since they were last uploaded.
    pub is_stale: bool,
    /// Around every stroke so far.
    touched: Option<Area>,
    /// What the next step puts out.
    pub dousing: Option<Stroke>,
    pub host_fuel: Option<wgpu::TextureView>,
    pub pointer: [f32; 2],
    /// The aspect for which the scene's own strokes were drawn.
    pub aspect: f32,
}

impl Canvas {
    pub fn new() -> Self {
        let values = vec![0; CANVAS.count()];
        Self {
            values,
            is_stale: true,
            touched: None,
            dousing: None,
            host_fuel: None,
            pointer: RESTING_POINTER,
            aspect: 0.0,
        }
    }

    /// Wipes it, and paints a scene's own strokes, which were checked when they were set.
    pub fn start_from(&mut self, strokes: &str, grid: Size) {
        *self = Self { host_fuel: self.host_fuel.take(), pointer: self.pointer, aspect: grid.aspect(), ..Self::new() };
        for (tool, stroke) in read_strokes(strokes).unwrap_or_default() {
            match tool {
                Tool::Paint => self.paint(stroke, grid),
                Tool::Douse => self.draw(stroke, grid.aspect(), u8::saturating_sub),
            }
        }
    }

    /// Around all the fuel that is here.
    pub fn fuel_area(&self) -> Area {
        if self.host_fuel.is_some() { Area::WHOLE } else { self.touched.unwrap_or(Area::EMPTY) }
    }

    pub fn paint(&mut self, stroke: Stroke, grid: Size) {
        // Under the classic rule, fuel thinner than two cells burns in stripes.
        let radius = stroke.radius.max(1.5 / grid.height as f32);
        self.draw(Stroke { radius, ..stroke }, grid.aspect(), u8::max);
    }

    pub fn douse(&mut self, stroke: Stroke, aspect: f32) {
        self.draw(stroke, aspect, u8::saturating_sub);
        // The pieces of one drag between two steps count as one.
        let from = self.dousing.filter(|last| last.to == stroke.from).unwrap_or(stroke).from;
        self.dousing = Some(Stroke { from, ..stroke });
    }

    /// Replaces each value under the stroke by `combine(value, the stroke's cover there)`.
    fn draw(&mut self, stroke: Stroke, aspect: f32, combine: fn(u8, u8) -> u8) {
        self.is_stale = true;
        let reach = stroke.radius + FEATHER;
        let around = |[x, y]: [f32; 2]| Area::around([0.5 + x / aspect, 0.5 - y], [reach / aspect, reach]);
        let area = around(stroke.from).union(around(stroke.to));
        self.touched = Some(self.touched.map_or(area, |before| before.union(area)));
        let ([left, top], size) = area.pixels(CANVAS);
        for (column, row) in size.points().map(|(x, y)| (left + x, top + y)) {
            let x = ((column as f32 + 0.5) / CANVAS.width as f32 - 0.5) * aspect;
            let y = 0.5 - (row as f32 + 0.5) / CANVAS.height as f32;
            let cover = (0.5 + (stroke.radius - stroke.distance([x, y])) / FEATHER).clamp(0.0, 1.0);
            let value = &mut self.values[(row * CANVAS.width + column) as usize];
            *value = combine(*value, (cover * 255.0) as u8);
        }
    }
}
