//! A scene that the controller wants loaded.

use crate::{Draft, Rule, Scene, Size};

/// A draft to [`reload`](Draft::reload), and how it is to be shown.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// What the user asked for.
    pub draft: Draft,
    /// Whether it is to be blended over a background.
    pub is_transparent: bool,
    pub(super) number: u64,
    pub(super) size: Size,
    /// The cell size that a slow GPU has been given.
    pub(super) coarse_cell: Option<u32>,
}

impl Request {
    /// The scene to burn for the one that was `asked` for: fitted to the picture, and perhaps
    /// coarser. What `earlier` has drawn already is not drawn again.
    pub fn shown(&self, asked: &Scene, earlier: Option<&Scene>) -> Scene {
        let side = self.coarse_cell.filter(|_| can_coarsen(asked));
        side.map_or_else(|| asked.clone(), |side| asked.clone().coarsened(side, self.size))
            .fitted_to(self.size, earlier)
    }
}

/// Coarser cells would make a classic fire another fire, and the user's own choice stands.
pub(super) fn can_coarsen(asked: &Scene) -> bool {
    asked.settings().cell == 0 && asked.settings().rule == Rule::Smooth
}
