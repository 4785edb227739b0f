//! The options of a fire that burns in real time.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use clap::Args;
use lieska::controller::Command;
use lieska::export::Rate;

#[derive(Args, Clone)]
#[command(next_help_heading = "Control")]
pub struct ControlOptions {
    /// Take commands from standard input, one a line, such as `set text Hello`
    #[arg(long)]
    pub stdin: bool,
    /// Take OSC messages such as /lieska/set/speed; anyone who can reach the address can send them [default address: 127.0.0.1]
    #[arg(long, value_name = "[ADDRESS:]PORT", value_parser = socket)]
    pub osc: Option<SocketAddr>,
    /// How long a change of preset, flow or palette takes [default: 1 on a stage or in a stream, and otherwise 0]
    #[arg(long, value_name = "SECONDS", value_parser = blend)]
    pub blend: Option<Duration>,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Window")]
pub struct WindowOptions {
    /// Show nothing but fire; the panel gets a window of its own, and only Ctrl+Q quits
    #[arg(long)]
    pub stage: bool,
    /// A stage that is see-through, lies on top, and lets clicks through
    #[arg(long)]
    pub overlay: bool,
    /// Fill the screen
    #[arg(long)]
    pub fullscreen: bool,
    /// Open on this monitor, counted from 1; 0 is the primary one
    #[arg(long, value_name = "N")]
    pub monitor: Option<usize>,
    /// Start with the panel open
    #[arg(long)]
    pub panel: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Frames")]
pub struct StreamOptions {
    /// Frames a second
    #[arg(long, value_name = "F", default_value = "60")]
    pub fps: Rate,
    /// Leave the background transparent, with straight alpha
    #[arg(long)]
    pub alpha: bool,
    /// Leave the background transparent, with premultiplied alpha
    #[arg(long)]
    pub premultiplied: bool,
}

impl WindowOptions {
    pub fn is_stage(self) -> bool {
        self.stage || self.overlay
    }
}

fn socket(text: &str) -> Result<SocketAddr, &'static str> {
    let on_loopback = text.trim_start_matches("localhost:").parse().map(|port: u16| (Ipv4Addr::LOCALHOST, port).into());
    on_loopback
        .or(text.parse())
        .map_err(|_| "write a port, or an IP address and a port, as in 9000 or 192.168.1.5:9000")
}

fn blend(text: &str) -> Result<Duration, String> {
    let length = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let most = Command::LONGEST_BLEND;
    length.filter(|&length| length <= most).ok_or(format!("it is a number from 0 to {}", most.as_secs()))
}
