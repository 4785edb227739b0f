//! What the tests share: one GPU, heat and pictures as plain data, and a folder to run `lieska` in.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::sync::LazyLock;
use std::time::Duration;

use lieska::{Catalogue, Gpu, Loader, Offscreen, Preset, STEP, Scene, Size};
use proptest::test_runner::{Config, RngSeed};

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless(None).unwrap());
/// Windows allows no `"` in a file's name.
pub const QUOTE: char = if cfg!(windows) { '\'' } else { '"' };
pub const SMALL: Size = Size::new(320, 180);

pub fn seeded(cases: u32) -> Config {
    // PROPTEST_CASES makes a longer run of the same properties.
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |many| many.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(2004), failure_persistence: None, ..Config::default() }
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn try_scene(toml: &str) -> lieska::Result<Scene> {
    Scene::load(&Preset::parse(toml)?)
}

pub fn scene(toml: &str) -> Scene {
    try_scene(toml).unwrap()
}

pub fn error(toml: &str) -> String {
    try_scene(toml).err().expect("it loaded").to_string()
}

pub fn gzip(bytes: impl std::io::Read) -> Vec<u8> {
    let mut packed = Vec::new();
    std::io::copy(&mut flate2::read::GzEncoder::new(bytes, flate2::Compression::fast()), &mut packed).unwrap();
    packed
}

/// A PNG that promises this many pixels, and holds none.
pub fn png_header(side: u32) -> Vec<u8> {
    let mut header = Vec::new();
    png::Encoder::new(&mut header, side, side).write_header().unwrap().write_chunk(png::chunk::IDAT, &[]).unwrap();
    header
}

pub fn built_in(name: &str) -> Scene {
    Scene::load(&Preset::open(name).unwrap()).unwrap()
}

/// With one of the engine's shaders edited.
pub fn edited(preset: &Preset, shader: &str, old: &str, new: &str) -> Scene {
    let (folder, text) = (Folder::new(), Catalogue::Shaders.text(shader).unwrap());
    assert_mentions(text, &[old]);
    folder.write(&format!("{shader}.wgsl"), text.replace(old, new));
    Loader::with_shaders(folder.path("").as_ref()).load(preset).unwrap()
}

pub fn burnt(scene: Scene, size: Size, steps: u32) -> Offscreen {
    let mut screen = Offscreen::new(&GPU, scene, size, false).unwrap();
    screen.advance(STEP * steps).unwrap();
    screen
}

/// A scene before any flame: its face alone, with premultiplied alpha.
pub fn unlit(scene: Scene, size: Size) -> image::RgbaImage {
    let pixels = Offscreen::new(&GPU, scene, size, true).unwrap().picture().unwrap();
    image::RgbaImage::from_raw(size.width, size.height, pixels).unwrap()
}

pub fn heat(toml: &str, size: Size, steps: u32) -> Heat {
    Heat::of(&mut burnt(scene(toml).showing_heat(), size, steps))
}

pub fn preset(name: &str, toml: &str) -> Scene {
    let mut preset = Preset::open(name).unwrap();
    preset.overlay(&Preset::parse(&format!("version = 2\n{toml}")).unwrap());
    Scene::load(&preset).unwrap()
}

/// The red channel of each of so many frames.
pub fn film(screen: &mut Offscreen, frames: u32, interval: Duration) -> Vec<Heat> {
    (0..frames).map(|_| screen.advance(interval).map(|()| Heat::of(screen)).unwrap()).collect()
}

pub fn average(values: impl Iterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.collect();
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn difference(a: &[u8], b: &[u8]) -> u8 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

pub fn mean(values: &[u8]) -> f64 {
    values.iter().map(|&value| f64::from(value)).sum::<f64>() / values.len() as f64
}

pub fn mean_difference(a: &[u8], b: &[u8]) -> f64 {
    mean(&a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).collect::<Vec<_>>())
}

#[track_caller]
pub fn assert_mentions(text: &str, words: &[&str]) {
    assert!(words.iter().all(|word| text.contains(word)), "{text:?} lacks one of {words:?}");
}

#[derive(Clone, PartialEq, Debug)]
pub struct Heat {
    pub size: Size,
    pub values: Vec<u8>,
}

impl Heat {
    pub fn of(screen: &mut Offscreen) -> Self {
        Self { size: screen.fire().size(), values: screen.picture().unwrap().into_iter().step_by(4).collect() }
    }

    /// A picture's alpha.
    pub fn alpha(pixels: &[u8], size: Size) -> Self {
        Self { size, values: pixels[3..].iter().copied().step_by(4).collect() }
    }

    pub fn most(&self) -> u8 {
        *self.values.iter().max().unwrap()
    }

    pub fn at(&self, x: u32, y: u32) -> u8 {
        self.values[(y * self.size.width + x) as usize]
    }

    pub fn mean(&self) -> f64 {
        mean(&self.values)
    }

    /// The mean of `measure(x, y)` weighted by heat, in a flow's coordinates.
    pub fn weighted(&self, measure: impl Fn(f64, f64) -> f64) -> f64 {
        let (width, height) = (f64::from(self.size.width), f64::from(self.size.height));
        let term = |(x, y)| {
            let place = ((f64::from(x) + 0.5 - width / 2.0) / height, 0.5 - (f64::from(y) + 0.5) / height);
            f64::from(self.at(x, y)) * measure(place.0, place.1)
        };
        self.size.points().map(term).sum::<f64>() / (self.mean() * width * height)
    }

    /// Both are averaged down to 160×90 first.
    pub fn correlation(&self, other: &Self) -> f64 {
        let [a, b] = [self, other].map(|heat| {
            let full = image::GrayImage::from_raw(heat.size.width, heat.size.height, heat.values.clone()).unwrap();
            let small = image::imageops::thumbnail(&full, 160, 90).into_raw();
            let average = mean(&small);
            small.iter().map(|&value| f64::from(value) - average).collect::<Vec<_>>()
        });
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
    }
}

pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

#[cfg(target_os = "linux")]
pub fn quietly(command: &mut Command) -> Running {
    Running(command.stderr(std::process::Stdio::null()).spawn().unwrap())
}

/// The second stands in for the user's own folder of settings.
pub struct Folder(tempfile::TempDir, tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap())
    }

    pub fn on_shelf(&self, name: &str) -> PathBuf {
        self.1.path().join("lieska").join(name)
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::create_dir_all(Path::new(&self.path(name)).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn draw(&self, name: &str, width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> String {
        let picture = image::DynamicImage::from(image::RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into()));
        let picture = if name.ends_with(".jpg") { picture.into_rgb8().into() } else { picture };
        picture.save(self.path(name)).unwrap();
        self.path(name)
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn program(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env("XDG_CONFIG_HOME", self.1.path());
        // Without one, Mesa complains among the program's own messages.
        command.env("XDG_RUNTIME_DIR", self.1.path());
        // No test may hear the real microphone, or play on the real speakers.
        command.env("PULSE_SERVER", format!("unix:{}", self.on_shelf("sound").display()));
        command
    }

    pub fn lieska(&self, arguments: &str) -> Command {
        self.program(env!("CARGO_BIN_EXE_lieska"), arguments)
    }

    /// Standard output of a run that must succeed.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> Vec<u8> {
        succeed(&mut self.lieska(arguments)).stdout
    }

    /// The frames of an export with premultiplied alpha, and what it said.
    #[track_caller]
    pub fn frames(&self, arguments: &str, size: Size) -> (Vec<Vec<u8>>, String) {
        let output = succeed(&mut self.lieska(&format!("render {arguments} --size {size} --premultiplied -o -")));
        (output.stdout.chunks(4 * size.count()).map(Vec::from).collect(), text(&output.stderr))
    }

    /// A file's frames as ffmpeg decodes them.
    #[track_caller]
    pub fn decoded(&self, name: &str, size: Size) -> Vec<Vec<u8>> {
        let decoder = if name.ends_with(".webm") { "-c:v libvpx-vp9" } else { "" };
        let arguments = format!("-v error {decoder} -i {name} -vsync passthrough -f rawvideo -pix_fmt rgba -");
        succeed(&mut self.program("ffmpeg", &arguments)).stdout.chunks(4 * size.count()).map(Vec::from).collect()
    }

    /// Standard error of a run that must end with this status.
    #[track_caller]
    pub fn fail(&self, status: i32, arguments: &str) -> String {
        let output = self.lieska(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {}", text(&output.stderr));
        text(&output.stderr)
    }
}

#[track_caller]
pub fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    assert!(output.status.success(), "{command:?}: {}", text(&output.stderr));
    output
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// The ways that editors save the same text.
pub fn as_saved(text: &str) -> [Vec<u8>; 4] {
    let utf16 = format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    [text.into(), format!("\u{feff}{text}").into(), text.replace('\n', "\r\n").into(), utf16]
}

/// Waits for something that another process does. The limit is there to end a hang, not to time it.
#[track_caller]
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !is_so() {
        assert!(started.elapsed().as_secs() < 120, "it never happened: {what}");
        std::thread::sleep(std::time::Duration::from_millis(40));
    }
}
