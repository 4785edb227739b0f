//! `lieska render`: the library's export, into files and through ffmpeg.

mod budget;
mod destination;
mod job;
mod plan;
mod sequence;
mod video;

pub use job::{export, run};
pub use plan::Plan;
pub use video::has_ffmpeg;
