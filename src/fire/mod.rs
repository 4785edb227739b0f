//! [`Fire`]: a scene burning on the caller's device. It makes no device, submits nothing, and
//! reads no clock or file. `smooth.rs` and `classic.rs` list each rule's fields and passes.

mod blend;
mod burning;
mod canvas;
mod classic;
mod clock;
mod dance;
mod feeding;
mod field;
mod frame;
mod furnishing;
mod lap;
mod layout;
mod pass;
mod phases;
mod pipeline;
mod program;
mod receipt;
mod record;
mod refusal;
mod resources;
mod scale;
mod shorthand;
mod smooth;
mod staging;
mod tally;
mod target;
mod tending;
mod timing;
mod uploads;
mod values;

pub use burning::Fire;
pub use clock::{MAX_ADVANCE, STEP};
pub use program::Program;
pub(crate) use refusal::{checked, explain};
pub(crate) use shorthand::size_of_texture;
pub use shorthand::{clearing_pass, texture_descriptor};
pub use target::Target;
