//! `lieska bench`: times the step and the draw beside the textbook port, in one run.

mod cases;
mod stopwatch;
mod textbook;

pub use cases::run;
