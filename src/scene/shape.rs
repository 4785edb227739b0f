//! The names of the built-in fuel shapes. `fuel/outline.rs` draws them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub(crate) enum Shape {
    Floor,
    Ceiling,
    Left,
    Right,
    Line,
    Point,
    Jets,
    Ring,
    Frame,
    Wall,
    Hotspots,
    None,
}
