//! Animated GIF, PNG and WebP files.

use std::error::Error as AnyError;
use std::io::{BufRead, Read, Seek};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, ImageFormat, ImageReader, ImageResult};

use crate::scene::clip::{Clip, Frames, Still};
use crate::scene::files::{Files, Stream};
use crate::scene::size::Size;
use crate::{Error, Result};

/// Browsers show a frame with the first delay or less for the second.
const SHORTEST_DELAY: Duration = Duration::from_millis(10);
const USUAL_DELAY: Duration = Duration::from_millis(100);
/// The highest rate that is taken from uneven delays.
const FASTEST: f64 = 60.0;

type Scan = Result<(), Box<dyn AnyError>>;

/// `None` for a still, and for anything that is no such file.
pub(super) fn open(files: &Files, path: &Path) -> Result<Option<Clip>> {
    let Some(mut stream) = files.stream(path) else { return Ok(None) };
    let Some(format) = stream.fill_buf().ok().and_then(|head| image::guess_format(head).ok()) else { return Ok(None) };
    let mut delays = Vec::new();
    let scanned = match format {
        ImageFormat::Gif => gif_delays(stream, &mut delays),
        ImageFormat::Png => png_delays(stream, &mut delays),
        ImageFormat::WebP => webp_delays(stream, &mut delays),
        _ => Ok(()),
    };
    if delays.len() < 2 {
        return Ok(None);
    }
    scanned.map_err(|cause| Error::file(path, format!("it breaks off at frame {}: {cause}", delays.len())))?;
    let sides = files.stream(path).and_then(|stream| ImageReader::with_format(stream, format).into_dimensions().ok());
    if let Some((width, height)) = sides {
        Size::new(width, height).to_string().parse::<Size>().map_err(|cause| Error::file(path, cause))?;
    }

    let delays: Vec<Duration> = delays.into_iter().map(as_shown).collect();
    let (length, files, path) = (delays.iter().sum::<Duration>(), files.clone(), path.to_owned());
    let [shortest, longest] =
        [delays.iter().min(), delays.iter().max()].map(|delay| delay.map_or(1.0, Duration::as_secs_f64));
    // Delays that differ by a unit or so are an even rate, rounded.
    let is_even = longest - shortest < 1.1 * SHORTEST_DELAY.as_secs_f64();
    let per_second = if is_even { delays.len() as f64 / length.as_secs_f64() } else { shortest.recip().min(FASTEST) };
    Ok(Some(Clip { length, per_second, open: Arc::new(move || frames(&files, &path, format)) }))
}

fn frames(files: &Files, path: &Path, format: ImageFormat) -> Result<Frames> {
    let stream = files.stream(path).ok_or_else(|| Error::file(path, "it can no longer be read"))?;
    let frames = match format {
        ImageFormat::Gif => GifDecoder::new(stream).map(AnimationDecoder::into_frames),
        ImageFormat::Png => PngDecoder::new(stream).and_then(PngDecoder::apng).map(AnimationDecoder::into_frames),
        _ => WebPDecoder::new(stream).map(AnimationDecoder::into_frames),
    };
    let (frames, path) = (frames.map_err(|cause| Error::file(path, cause))?, path.to_owned());
    let still = move |(number, frame): (u32, ImageResult<image::Frame>)| {
        let frame = frame.map_err(|cause| Error::file(&path, format!("it breaks off at frame {number}: {cause}")))?;
        let (length, image) = (as_shown(frame.delay().into()), frame.into_buffer());
        Ok(Still { size: Size::new(image.width(), image.height()), pixels: image.into_raw(), length })
    };
    Ok(Box::new((1..).zip(frames).map(still)))
}

fn as_shown(delay: Duration) -> Duration {
    if delay <= SHORTEST_DELAY { USUAL_DELAY } else { delay }
}

fn gif_delays(stream: Box<dyn Stream>, delays: &mut Vec<Duration>) -> Scan {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(stream)?;
    while let Some(frame) = decoder.next_frame_info()? {
        delays.push(Duration::from_millis(10) * frame.delay.into());
    }
    Ok(())
}

fn png_delays(stream: Box<dyn Stream>, delays: &mut Vec<Duration>) -> Scan {
    let delay = |frame: &png::FrameControl| {
        Duration::from_secs(frame.delay_num.into()) / if frame.delay_den == 0 { 100 } else { frame.delay_den.into() }
    };
    let mut reader = png::Decoder::new(stream).read_info()?;
    // The first picture is a frame only if it has a delay.
    delays.extend(reader.info().frame_control().map(delay));
    while delays.len() < reader.info().animation_control().map_or(0, |control| control.num_frames as usize) {
        delays.push(delay(reader.next_frame_info()?));
    }
    Ok(())
}

/// The decoder gives a delay only with its frame's pixels, so this reads the RIFF chunks.
fn webp_delays(mut stream: Box<dyn Stream>, delays: &mut Vec<Duration>) -> Scan {
    let mut words = [[0u8; 4]; 6];
    stream.read_exact(words[..3].as_flattened_mut())?;
    let end = u64::from(u32::from_le_bytes(words[1])) + 8;
    while stream.stream_position()? < end {
        stream.read_exact(words[..2].as_flattened_mut())?;
        let mut left = i64::from(u32::from_le_bytes(words[1])) + i64::from(words[1][0] & 1);
        if &words[0] == b"ANMF" {
            stream.read_exact(words[2..].as_flattened_mut())?;
            delays.push(Duration::from_millis((u32::from_le_bytes(words[5]) & 0xff_ffff).into()));
            left = (left - 16).max(0);
        }
        stream.seek_relative(left)?;
    }
    Ok(())
}
