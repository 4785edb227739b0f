//! Sound: what is heard at one moment, how that is worked out, and how a number follows it.

mod analyser;
mod moment;
mod reaction;
mod soundtrack;

pub use analyser::Analyser;
pub use moment::{Band, Sound};
pub use reaction::Reaction;
pub use soundtrack::Soundtrack;
