//! The library as a page's scripts see it. They own the clock, the canvas and every `await`.
#![cfg(target_family = "wasm")]

mod burner;
#[cfg(feature = "playground")]
mod controls;
mod device;
#[cfg(feature = "playground")]
mod download;
mod hands;
mod lettering;
mod refusal;
mod screen;
#[cfg(feature = "playground")]
mod work;
