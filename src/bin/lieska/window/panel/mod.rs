//! The panel: it shows a [`View`], and says what the user wishes. It touches no window, and writes no file.

mod colours;
mod export;
mod fuel;
mod gradient;
mod layout;
mod more;
mod picker;
mod presets;
mod preview;
mod rows;
mod saving;
mod sound;
#[cfg(test)]
mod tests;
pub mod theme;
mod timeline;
mod view;
mod widgets;

pub use layout::Panel;
pub use presets::{THUMBNAIL, thumbnail_of};
pub use view::{Purpose, View, Wish};
