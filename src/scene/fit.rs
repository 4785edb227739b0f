//! The bitmaps of a scene that depend on the picture's size.

use std::sync::Arc;

use super::choices::{Face, Rule};
use super::cooling::CoolingMap;
use super::fuel::{Fuel, Patch};
use super::obstacle::{Drawn, Obstacle};
use super::plane::{Plane, Rgba};
use super::settings::Settings;
use super::size::Size;

pub(crate) struct Fit {
    pub(super) order: Order,
    pub cells: Size,
    pub fuel: FuelFrame,
    pub obstacle: Option<Drawn>,
    /// For the classic rule only.
    pub cooling_table: Option<Plane>,
}

/// Fuel that is drawn and ready for the GPU, such as one frame of a clip. Cheap to clone.
#[derive(Clone)]
pub struct FuelFrame {
    pub(crate) mask: Arc<Patch<u8>>,
    pub(crate) face: Arc<Patch<Rgba>>,
}

/// All that a fit is made from. Two are equal if they give the same bitmaps.
pub(super) struct Order {
    settings: Settings,
    size: Size,
    fuel: Fuel,
    face_raster: Option<Size>,
    obstacle: Option<Obstacle>,
    classic_cooling: Option<Arc<CoolingMap>>,
}

impl Fit {
    pub(super) fn new(order: Order) -> Self {
        let (s, cells) = (&order.settings, order.settings.cells(order.size));
        Self {
            cells,
            fuel: order.draw(&order.fuel),
            obstacle: order.obstacle.as_ref().map(|obstacle| obstacle.drawn(s, order.size)),
            cooling_table: order.classic_cooling.as_ref().map(|map| map.table(s, cells)),
            order,
        }
    }
}

impl Order {
    pub fn new(
        settings: Settings,
        size: Size,
        fuel: &Fuel,
        face: Face,
        obstacle: &Option<Obstacle>,
        cooling: &Arc<CoolingMap>,
    ) -> Self {
        let is_by_cell = settings.is_plain() && !face.is_behind();
        Self {
            size,
            fuel: fuel.clone(),
            face_raster: (face != Face::None).then_some(if is_by_cell { settings.cells(size) } else { size }),
            obstacle: obstacle.clone(),
            classic_cooling: (settings.rule == Rule::Classic).then(|| cooling.clone()),
            settings,
        }
    }

    /// Its own fuel, or another frame of that.
    pub fn draw(&self, fuel: &Fuel) -> FuelFrame {
        let (s, cells) = (&self.settings, self.settings.cells(self.size));
        let face = self.face_raster.map_or_else(Patch::empty, |raster| fuel.face(s, cells, raster));
        FuelFrame { mask: fuel.mask(s, cells).into(), face: face.into() }
    }
}

impl PartialEq for Order {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|Self { settings: s, size, fuel, face_raster, obstacle, classic_cooling }| {
                let shape =
                    (fuel, fuel.place(s, s.cells(*size)), s.cells(*size), s.fuel_outline, s.corner, face_raster);
                let obstacle = obstacle.as_ref().map(|obstacle| (obstacle, size, s.size, s.fuel_box));
                (shape, obstacle, classic_cooling.as_ref().map(Arc::as_ptr))
            });
        own == others
    }
}
