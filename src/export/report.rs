//! What an export's frames turn out to hold.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::pixels::difference;
use super::plan::Export;
use super::timeline::Play;
use crate::Scene;

/// Two colours count as the same if no channel differs by more than this.
const UNSEEN: u8 = 2;
/// Sparks are drawn in another order in each lap, and where many overlap, the rounding adds up to this.
const PILED_SPARKS: u8 = 4;

/// What there is to know about an export that was written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Why no flame shows, if none does.
    pub darkness: Option<String>,
    /// The most that a channel jumps by at the end of a loop or an intro that never settles.
    pub jump: Option<u8>,
    /// Whether buoyancy and pinch were left out, so that a loop would settle.
    pub was_calmed: bool,
    /// With alpha, the longest run of frames that hide all that is behind them.
    pub opaque: Option<Range<u32>>,
    /// Whether a fire that was to go out had too little time to.
    pub is_cut_short: bool,
}

/// Looks at the frames, in any order and from any thread.
pub(super) struct Inspector {
    export: Export,
    cold: [u8; 4],
    is_lit: AtomicBool,
    is_cut_short: AtomicBool,
    is_opaque: Vec<AtomicBool>,
}

impl Inspector {
    pub fn new(export: &Export, scene: &Scene) -> Self {
        let cold = scene.palette().premultiplied(export.channels.has_alpha(), scene.settings().palette_stepped)[0];
        let is_opaque = (0..export.timeline.frames).map(|_| false.into()).collect();
        Self { export: *export, cold, is_lit: false.into(), is_cut_short: false.into(), is_opaque }
    }

    pub fn see(&self, frame: u32, pixels: &[u8]) {
        let (timeline, pixels) = (self.export.timeline, || pixels.chunks(4));
        let shows = || pixels().any(|pixel| difference(pixel, &self.cold) > UNSEEN);
        self.is_lit.fetch_or(!self.is_lit.load(Relaxed) && shows(), Relaxed);
        let is_the_end = matches!(timeline.play, Play::Once | Play::Outro(_)) && frame + 1 == timeline.frames;
        self.is_cut_short.fetch_or(is_the_end && shows(), Relaxed);
        let is_opaque = self.export.channels.has_alpha() && pixels().all(|pixel| pixel[3] == 255);
        self.is_opaque[frame as usize].store(is_opaque, Relaxed);
    }

    pub fn report(self, scene: &Scene, jump: u8, was_calmed: bool) -> Report {
        let frames: Vec<(u32, bool)> = (0..).zip(self.is_opaque.into_iter().map(AtomicBool::into_inner)).collect();
        let longest = frames.split(|&(_, is_opaque)| !is_opaque).max_by_key(|run| run.len()).unwrap_or_default();
        Report {
            darkness: (!self.is_lit.into_inner()).then(|| scene.why_dark(self.export.size)),
            jump: (jump > if scene.settings().sparks > 0 { PILED_SPARKS } else { UNSEEN }).then_some(jump),
            was_calmed,
            opaque: longest.first().map(|&(first, _)| first..first + longest.len() as u32),
            is_cut_short: self.is_cut_short.into_inner(),
        }
    }
}
