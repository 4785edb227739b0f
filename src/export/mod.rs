//! Warms a fire up, and writes its frames to any writer.
//!
//! ```
//! use lieska::export::{Channels, Export, Format, Play, Rate, Timeline};
//! use lieska::{Dial, Gpu, Preset, Scene, Size};
//!
//! let timeline = Timeline { rate: Rate::whole(25), frames: 10, warmup: None, play: Play::Freely };
//! let export = Export { format: Format::GIF, size: Size::new(64, 64), channels: Channels::Opaque, timeline };
//! let (gpu, scene, mut gif) = (Gpu::headless(None)?, Scene::load(&Preset::open("torch")?)?, Vec::new());
//! export.write(&gpu, scene, &mut gif, |fire, moment| fire.set(Dial::Glow, 0.2 * moment.frame as f32))?;
//! assert!(gif.starts_with(b"GIF89a"));
//! # Ok::<(), lieska::Error>(())
//! ```

mod gif;
#[cfg_attr(target_family = "wasm", path = "one_lane.rs")]
mod lanes;
mod parts;
mod pixels;
mod plan;
mod player;
mod png;
mod quantiser;
mod report;
mod run;
mod sheet;
mod timeline;
mod turn;

pub use plan::{Channels, Export, Format, Grid};
pub use player::Moment;
pub use png::encode as encode_png;
pub use report::Report;
pub use timeline::{Play, Rate, Timeline};
