//! Animations, sequences and videos as fuel.

use std::time::Duration;

use image::codecs::gif::GifEncoder;
use image::{Delay, Frame, RgbaImage};
use lieska::{Loader, Preset, Reel, Size};

use crate::support::*;

const SIZE: Size = Size::new(96, 72);

/// A white square on black, with its middle in this column.
fn square(middle: u32) -> impl Fn(u32, u32) -> [u8; 4] {
    move |x, y| if x.abs_diff(middle) < 4 && y.abs_diff(50) < 4 { [255; 4] } else { [0, 0, 0, 255] }
}

/// Six frames in which the square moves right by 14 pixels, from column 12.
fn sequence() -> Folder {
    let folder = Folder::new();
    (0..6).for_each(|frame| drop(folder.draw(&format!("f{:02}.png", frame + 7), 96, 72, square(12 + 14 * frame))));
    folder
}

/// The column of the square in each frame of an export that shows little but the face.
fn columns(folder: &Folder, arguments: &str) -> Vec<u32> {
    let faint = "--set face=own --set fuel-strength=0.05 --set layers=1 --warmup 0 -o -";
    let frames = folder.run(&format!("render {arguments} {faint}"));
    let middle = |frame: &[u8]| {
        let white: Vec<u32> = (0..96).filter(|x| frame[4 * (50 * 96 + *x as usize) + 2] > 128).collect();
        white.iter().sum::<u32>() / white.len().max(1) as u32
    };
    frames.chunks(4 * SIZE.count()).map(middle).collect()
}

fn gif(delays: &[u32]) -> Vec<u8> {
    let (mut bytes, frame) = (Vec::new(), |(index, &delay): (u32, &u32)| {
        let picture = RgbaImage::from_fn(96, 72, |x, y| square(12 + 14 * (index % 6))(x, y).into());
        Frame::from_parts(picture, 0, 0, Delay::from_numer_denom_ms(delay, 1))
    });
    GifEncoder::new(&mut bytes).encode_frames((0..).zip(delays).map(frame)).unwrap();
    bytes
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_kind_of_clip_burns_frame_by_frame_with_its_own_length_rate_and_size() {
    let folder = sequence();
    for (name, options) in [
        ("a.gif", ""),
        ("a.apng", ""),
        ("a.webp", "-lossless 1"),
        ("a.mp4", "-pix_fmt yuv420p"),
        ("a.mov", "-f lavfi -i sine=d=3 -c:v prores"),
        ("a.webm", "-vf colorkey=black,negate=components=r+g -c:v libvpx-vp9 -pix_fmt yuva420p"),
    ] {
        succeed(
            &mut folder
                .program("ffmpeg", &format!("-v error -framerate 20 -start_number 7 -i f%02d.png {options} {name}")),
        );
        assert_eq!(columns(&folder, &format!("--fuel {name} --frames 8")), [12, 26, 40, 54, 68, 82, 12, 26], "{name}");
        let said = succeed(&mut folder.lieska(&format!("render --fuel {name} --warmup 0 -o out.gif")));
        assert_mentions(&text(&said.stderr), &["96x72, 6 frames at 20 fps"]);
    }
    assert_eq!(columns(&folder, "--fuel a.mp4 --fps 40 --frames 5"), [12, 12, 26, 26, 40]);
    assert_eq!(columns(&folder, "--fuel a.mp4 --fps 10 --frames 3"), [12, 40, 68]);
}

#[test]
fn a_sequence_plays_at_the_exports_rate_and_uneven_delays_are_kept() {
    let folder = sequence();
    assert_eq!(columns(&folder, "--fuel f%02d.png --fps 24 --frames 6"), [12, 26, 40, 54, 68, 82]);
    assert_eq!(columns(&folder, "--fuel f%02d.png --fps 24 --set sequence-rate=12 --frames 3"), [12, 12, 26]);
    folder.write("a.gif", gif(&[50, 150, 0, 50]));
    assert_eq!(columns(&folder, "--fuel a.gif --frames 7"), [12, 26, 26, 26, 40, 40, 54]);
    assert_mentions(&folder.fail(1, "render --fuel f%02d.png --frames 13 --warmup 0 -o f%02d.png"), &["inputs"]);
}

#[test]
fn a_clip_loops_exactly_and_a_fast_one_leaves_an_unbroken_trail() {
    let folder = sequence();
    assert_eq!(folder.frames("--fuel f%02d.png --loop", SIZE).1.lines().count(), 1);
    for scene in ["hearth", "classic"] {
        let values = folder.run(&format!("render {scene} --fuel f%02d.png --heat --frames 4 --warmup 0 -o -"));
        let trail = Heat { size: SIZE, values: values[3 * SIZE.count()..].into() };
        assert!((24..56).all(|x| (35..56).any(|y| trail.at(x, y) > 30)) && trail.at(70, 50) == 0, "{scene}");
    }
}

#[test]
fn a_clip_may_start_empty_and_come_from_memory() {
    let folder = sequence();
    folder.draw("f06.png", 96, 72, square(999));
    assert_eq!(columns(&folder, "--fuel f%02d.png --frames 3"), [0, 12, 26]);

    let mut loader = Loader::without_disk();
    loader.supply("a.gif", gif(&[100; 3]));
    let scene = loader.load(&Preset::parse("fuel = 'a.gif'").unwrap()).unwrap().fitted_to(SIZE, None);
    let mut reel = Reel::default();
    let is_new =
        [0, 50, 100, 110, 160, 170].map(|time| reel.frame_at(&scene, Duration::from_millis(time)).unwrap().is_some());
    assert_eq!((is_new, scene.clip().unwrap().length.as_millis()), ([true, false, true, false, true, false], 300));
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_clip_that_breaks_is_an_error_and_loses_nothing() {
    let folder = sequence();
    folder.write("out.gif", "older");
    let fails = |fuel: &str, words: &[&str]| {
        let before = folder.names();
        assert_mentions(&folder.fail(1, &format!("render --fuel {fuel} --warmup 0 --set layers=1 -o out.gif")), words);
        assert!(folder.read("out.gif") == b"older" && folder.names() == before);
    };
    for (name, options) in
        [("a.gif", ""), ("a.apng", ""), ("a.webp", ""), ("a.mp4", "-movflags faststart"), ("a.webm", "")]
    {
        succeed(&mut folder.program("ffmpeg", &format!("-v error -f lavfi -i testsrc2=s=64x64:d=1 {options} {name}")));
        let whole = folder.read(name);
        folder.write(name, &whole[..whole.len() * 2 / 3]);
        fails(name, &[name]);
    }
    folder.write("f10.png", "no picture");
    fails("f%02d.png", &["f10.png", "readable"]);
    folder.draw("f10.png", 9, 9, square(4));
    fails("f%02d.png", &["f10.png", "9x9"]);
    std::fs::remove_file(folder.path("f10.png")).unwrap();
    fails("f%02d.png", &["f10.png is missing"]);
    fails("g%d.png", &["g1.png"]);
    folder.write("list.mp4", "ffconcat version 1.0\nfile f07.png\n");
    fails("list.mp4", &["list.mp4", "readable video"]);
    let output = folder.lieska("render --fuel a.mp4 -o out.gif").env("PATH", "").output().unwrap();
    assert_mentions(&text(&output.stderr), &["a.mp4", "install ffmpeg"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs ffmpeg"]
fn memory_does_not_grow_with_the_clip() {
    use std::io::Read;
    let folder = Folder::new();
    for name in ["a.mp4", "a.apng"] {
        let [short, long] = [5, 50].map(|seconds| {
            succeed(
                &mut folder
                    .program("ffmpeg", &format!("-v error -y -f lavfi -i testsrc2=s=320x180:r=10:d={seconds} {name}")),
            );
            let mut command = folder.lieska(&format!("render classic --fuel {name} --fps 2 -o -"));
            let mut child =
                command.args(["--seconds", &seconds.to_string()]).stdout(std::process::Stdio::piped()).spawn().unwrap();
            // With its last frame unread, it is still there to be asked.
            let all_but_one = (2 * seconds - 1) * 4 * SMALL.count() as u64;
            std::io::copy(&mut child.stdout.as_mut().unwrap().take(all_but_one), &mut std::io::sink()).unwrap();
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            drop(child.stdout.take());
            assert!(child.wait().unwrap().success());
            status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<u32>().unwrap()
        });
        // The longer clip's frames come to 100 MiB more.
        assert!(long < short + 25_000, "{name}: {short} and {long} KiB");
    }
}
