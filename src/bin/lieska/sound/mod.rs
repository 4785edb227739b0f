//! Sound in and out: files through ffmpeg, and the system's devices. The library does the analysis.

mod device;
mod file;
mod listener;
mod player;
// cpal cannot be built on Linux without ALSA's headers, and PulseAudio's protocol needs none.
#[cfg_attr(any(windows, target_os = "macos"), path = "through_cpal.rs")]
mod system;

pub use file::analyse;
pub use listener::Listener;
pub use player::Player;
pub use system::devices;
