//! MP4, WebM, ProRes and WebP, through the user's ffmpeg.

use std::io::Write;
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};

use anyhow::{Context, Result, bail};
use lieska::export::{Channels, Export, Play};

use super::budget::Quality;
use crate::output::{Inputs, Staged};
use crate::process::{Process, file_argument, first_cause, reader};

/// ffmpeg converts as BT.601 unless told, while players assume BT.709. So convert, and say so. The
/// pixels keep their sRGB curve, and are tagged with it, as the ASWF's encoding guidelines advise.
const COLOUR: &str = "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,\
                      setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv \
                      -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
/// Leaves out dates and random identifiers, so that the same command gives the same bytes.
const REPEATABLE: &str = "-fflags +bitexact -flags:v +bitexact";

#[derive(Clone, Copy, PartialEq)]
pub enum Codec {
    H264,
    Vp9,
    ProRes,
    WebP,
}

impl Codec {
    /// The encoder, its options, and its pixel format without and with alpha.
    fn recipe(self) -> (&'static str, &'static str, [&'static str; 2]) {
        match self {
            Self::H264 => ("libx264", "-crf 17 -preset veryfast -movflags +faststart -f mp4", ["yuv420p"; 2]),
            Self::Vp9 => (
                "libvpx-vp9",
                "-crf 20 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1 -auto-alt-ref 0 -f webm",
                ["yuv420p", "yuva420p"],
            ),
            Self::ProRes => {
                ("prores_ks", "-profile:v 4444 -qscale:v 4 -vendor apl0 -f mov", ["yuv444p10le", "yuva444p10le"])
            }
            // libwebp converts the colours itself, in the one way that WebP has.
            Self::WebP => ("libwebp_anim", "-f webp", ["bgra"; 2]),
        }
    }
}

pub struct Ffmpeg {
    process: Process,
    input: Option<ChildStdin>,
    staged: Staged,
    _sound: Option<Staged>,
}

impl Ffmpeg {
    pub fn start(
        path: &Path,
        inputs: &Inputs,
        export: &Export,
        codec: Codec,
        quality: Quality,
        song: Option<&Path>,
    ) -> Result<Self> {
        let (encoder, options, pixel_formats) = codec.recipe();
        let needs =
            || format!("{} needs ffmpeg with {encoder}; install it, or write an .apng or a .gif", path.display());
        let (_listing, known) =
            Process::reading(Command::new("ffmpeg").args(["-hide_banner", "-encoders"])).with_context(needs)?;
        if !std::io::read_to_string(known).is_ok_and(|known| known.contains(encoder)) {
            bail!(needs());
        }

        let (staged, _) = Staged::create(path, inputs)?;
        let (size, (frames, seconds)) = (export.size, export.timeline.rate.as_fraction());
        let given = if export.channels == Channels::Heat { "gray" } else { "rgba" };
        let stored = pixel_formats[usize::from(export.channels.has_alpha())];
        // A frame that is coded from those before it keeps traces of them, and a last one has to be empty.
        let ends_empty = matches!(export.timeline.play, Play::Once | Play::Outro(_));
        let key = if ends_empty {
            format!("-force_key_frames expr:eq(n,{})", export.timeline.frames - 1)
        } else {
            String::new()
        };
        // Without `-xerror`, some versions end with success after a failed write.
        let input =
            format!("-v error -xerror -y -f rawvideo -pix_fmt {given} -s {size} -framerate {frames}/{seconds} -i -");
        let picture = if codec == Codec::WebP { webp_options(export, quality) } else { format!("{COLOUR} {key}") };
        let output = format!("{picture} {REPEATABLE} -c:v {encoder} -pix_fmt {stored} {options}");
        let mut command = Command::new("ffmpeg");
        command.args(input.split_whitespace());
        let sound = song.map(|song| encode_sound(song, Staged::create(path, inputs)?.0, export, codec)).transpose()?;
        if let Some(sound) = &sound {
            command.arg("-i").arg(file_argument(sound.temporary_path())).args(["-map_metadata", "-1", "-c:a", "copy"]);
        }
        command.args(output.split_whitespace()).arg(file_argument(staged.temporary_path())).stdin(Stdio::piped());
        let process = Process::start(&mut command).with_context(needs)?;
        Ok(Self { input: process.input(), process, staged, _sound: sound })
    }

    /// Ends the file, and measures it.
    pub fn bytes(&mut self) -> Result<u64> {
        self.outcome()?;
        Ok(self.staged.temporary_path().metadata()?.len())
    }

    /// The whole file, and what ffmpeg had to say.
    pub fn finish(mut self) -> Result<(Staged, String)> {
        let said = self.outcome()?;
        Ok((self.staged, said))
    }

    /// Closes ffmpeg's input and waits for it. Returns what it had to say.
    fn outcome(&mut self) -> Result<String> {
        self.input = None;
        let (status, complaints) = self.process.outcome()?;
        if status.success() { Ok(complaints) } else { bail!("ffmpeg failed ({status}): {complaints}") }
    }
}

/// WebP keeps alpha without loss, so fewer levels of it are the way to save on that.
fn webp_options(export: &Export, quality: Quality) -> String {
    let (score, step) = [(45, 15), (68, 5), (88, 1)][quality as usize];
    let plays = u8::from(!export.timeline.repeats());
    format!("-vf format=rgba,lutrgb=a=round(val/{step})*{step} -quality {score} -loop {plays}")
}

/// Cuts or pads the sound to the video's length. It has a run of its own, since `-xerror` would stop at
/// the scraps that many a song has between its frames.
fn encode_sound(song: &Path, file: Staged, export: &Export, codec: Codec) -> Result<Staged> {
    let options = match codec {
        Codec::H264 => "-c:a aac -b:a 256k -f mp4",
        Codec::Vp9 | Codec::WebP => "-c:a libopus -b:a 160k -f webm",
        Codec::ProRes => "-c:a pcm_s24le -f mov",
    };
    // Counting samples gives the very timeline that was analysed.
    let arguments = format!(
        "-y -map 0:a:0 -map_chapters -1 -af aformat=sample_rates=48000:channel_layouts=mono|stereo,asetpts=N/SR/TB,apad \
         -t {} -fflags +bitexact -flags:a +bitexact {options}",
        export.timeline.rate.time_of(export.timeline.frames).as_secs_f64()
    );
    let mut command = reader("ffmpeg", "", song);
    command.args(arguments.split_whitespace()).arg(file_argument(file.temporary_path()));
    match Process::reading(&mut command)?.0.outcome()? {
        (status, _) if status.success() => Ok(file),
        (status, complaints) => {
            bail!("{}: its sound cannot be encoded: {}", song.display(), first_cause(status, &complaints))
        }
    }
}

impl Write for Ffmpeg {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        match self.input.as_mut().map(|input| input.write_all(bytes)) {
            Some(Ok(())) => Ok(bytes.len()),
            _ => Err(std::io::Error::other(
                self.outcome().map_or_else(|cause| cause.to_string(), |_| "ffmpeg stopped early".into()),
            )),
        }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Whether a program of that name is on the PATH.
pub fn has_ffmpeg() -> bool {
    let name = Path::new("ffmpeg").with_extension(std::env::consts::EXE_EXTENSION);
    std::env::var_os("PATH").is_some_and(|path| std::env::split_paths(&path).any(|folder| folder.join(&name).is_file()))
}
