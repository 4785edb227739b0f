use std::io::{Cursor, Read};
use std::process::Stdio;

use image::AnimationDecoder;
use image::codecs::{gif::GifDecoder, png::PngDecoder};
use lieska::Size;

use crate::support::*;

const CLIP: &str = "render campfire --size 97x64 --frames 6 --warmup 60";
const FRAME_BYTES: usize = 97 * 64 * 4;

/// All pixels, and each frame's milliseconds.
fn decoded<'a>(decoder: impl AnimationDecoder<'a>) -> (Vec<u8>, Vec<f64>) {
    let frames = decoder.into_frames().collect_frames().unwrap();
    let milliseconds = |frame: &image::Frame| std::time::Duration::from(frame.delay()).as_secs_f64() * 1e3;
    (frames.iter().flat_map(|frame| frame.buffer().to_vec()).collect(), frames.iter().map(milliseconds).collect())
}

#[test]
fn frame_i_shows_step_warmup_plus_i_plus_1_as_the_library_does() {
    let frames = Folder::new().run("render --size 97x64 --frames 3 --warmup 40 -o -");
    let expected = burnt(scene(""), Size::new(97, 64), 43).picture().unwrap();
    assert!(difference(&frames[2 * FRAME_BYTES..], &expected) <= 1);
    let frames = Folder::new().run("render classic --size 40x40 --frames 9 --warmup 4 --heat -o -");
    assert!(frames[8 * 1600..] == heat("rule = 'classic'", Size::new(40, 40), 13).values);
}

#[test]
fn the_first_frame_is_alight_and_the_speed_is_the_same_at_any_rate() {
    let folder = Folder::new();
    let last = |arguments: &str| {
        let frames = folder.run(&format!("render --size 160x90 --heat {arguments} -o -"));
        Heat { size: Size::new(160, 90), values: frames[frames.len() - 160 * 90..].to_vec() }
    };
    let usual = last("--seconds 1");
    assert!(last("").mean() > 0.75 * usual.mean() && last("").correlation(&usual) < 0.9);
    assert!(["24", "29.97"].iter().all(|fps| last(&format!("--seconds 1 --fps {fps}")).correlation(&usual) > 0.95));
}

#[test]
fn png_sequences_and_animations_hold_the_raw_frames() {
    let folder = Folder::new();
    for alpha in ["", "--alpha"] {
        let raw = folder.run(&format!("{CLIP} --fps 29.97 {alpha} -o -"));
        folder.run(&format!("{CLIP} --fps 29.97 {alpha} -o f-%03d.png"));
        let files =
            (0..6).flat_map(|i| image::open(folder.path(&format!("f-00{i}.png"))).unwrap().into_rgba8().into_raw());
        assert!(files.collect::<Vec<_>>() == raw);

        folder.run(&format!("{CLIP} --fps 29.97 {alpha} -o a.apng"));
        let (pixels, delays) = decoded(PngDecoder::new(Cursor::new(folder.read("a.apng"))).unwrap().apng().unwrap());
        assert!(pixels == raw && delays.iter().all(|delay| (delay - 1001.0 / 30.0).abs() < 0.001));
    }
}

#[test]
fn a_gif_keeps_time_colour_and_clear_pixels() {
    let folder = Folder::new();
    let gif = |arguments: &str| {
        folder.run(&format!("{arguments} -o a.gif"));
        decoded(GifDecoder::new(Cursor::new(folder.read("a.gif"))).unwrap())
    };
    let (pixels, delays) = gif(CLIP);
    assert!(mean_difference(&pixels, &folder.run(&format!("{CLIP} --fps 50 -o -"))) < 0.6 && delays == [20.0; 6]);
    assert_eq!(gif(&format!("{CLIP} --fps 30")).1.iter().sum::<f64>().round(), 200.0);
    for exact in ["render pixel --size 96x64 --frames 4", "render classic --size 50x50 --frames 4"] {
        assert!(gif(exact).0 == folder.run(&format!("{exact} --fps 50 -o -")), "{exact}");
    }
    let (pixels, raw) =
        (gif(&format!("{CLIP} --alpha")).0, folder.run(&format!("{CLIP} --fps 50 --alpha --set dither=false -o -")));
    assert!(pixels.chunks(4).zip(raw.chunks(4)).all(|(gif, raw)| (gif[3] == 255) == (raw[3] >= 128)));
}

#[test]
fn a_sheet_holds_each_frame_where_its_json_says_with_an_extruded_border() {
    let folder = Folder::new();
    let raw = folder.run("render --size 97x64 --frames 6 --alpha --fps 24 -o -");
    folder.run("render --size 97x64 --sheet 3x2 --extrude 2 --alpha --fps 24 -o a\"b.png");
    let sheet = image::open(folder.path("a\"b.png")).unwrap().into_rgba8();
    let json: serde_json::Value = serde_json::from_slice(&folder.read("a\"b.json")).unwrap();
    assert!(
        sheet.dimensions() == (303, 136) && json["meta"]["size"]["w"] == 303 && json["meta"]["image"] == "a\"b.png"
    );
    assert!(json["meta"]["frameTags"][0]["to"] == 5 && json["meta"]["scale"] == "1");
    let mut milliseconds = 0;
    for (index, frame) in raw.chunks(FRAME_BYTES).enumerate() {
        let entry = &json["frames"][index.to_string()];
        let [x, y, w, h] = ["x", "y", "w", "h"].map(|key| entry["frame"][key].as_u64().unwrap() as u32);
        assert!(image::imageops::crop_imm(&sheet, x, y, w, h).to_image().as_raw() == frame);
        assert_eq!(sheet[(x - 2, y + h + 1)], sheet[(x, y + h - 1)]);
        milliseconds += entry["duration"].as_u64().unwrap();
    }
    assert_eq!(milliseconds, 250);
}

#[test]
#[ignore = "needs ffmpeg"]
fn videos_keep_their_frames_colours_and_alpha() {
    let folder = Folder::new();
    let clip = "render campfire --size 256x192 --frames 8 --warmup 60 --fps 29.97";
    for (file, alpha, decoder) in [
        ("a.mp4", "", "h264"),
        ("a.webm", "--alpha", "libvpx-vp9"),
        ("a.mov", "--alpha", "prores"),
        ("a.apng", "--alpha", "apng"),
    ] {
        let raw = folder.run(&format!("{clip} {alpha} -o -"));
        folder.run(&format!("{clip} {alpha} -o {file}"));
        let first = folder.read(file);
        folder.run(&format!("{clip} {alpha} -o {file}"));
        assert!(first == folder.read(file), "{file} repeats");

        let arguments = format!("-v error -c:v {decoder} -i {file} -f rawvideo -pix_fmt rgba -");
        let pixels = succeed(&mut folder.program("ffmpeg", &arguments)).stdout;
        assert_eq!(pixels.len(), raw.len(), "{file}");
        let alpha_of = |pixels: &[u8]| pixels.iter().skip(3).step_by(4).copied().collect::<Vec<_>>();
        assert!(mean_difference(&alpha_of(&pixels), &alpha_of(&raw)) < 1.5, "{file}");
        assert_eq!(pixels[3] < 3, alpha == "--alpha", "{file}");
        let stream = text(&succeed(&mut folder.program("ffprobe", &format!("-v error -show_streams {file}"))).stdout);
        assert_mentions(&stream, &["r_frame_rate=30000/1001"]);
        assert!(
            file == "a.apng" || stream.contains("color_space=bt709") && stream.contains("color_primaries=bt709"),
            "{stream}"
        );
    }
    // One flat colour, at an odd size. The wrong matrix would be off by 5 or more on average.
    for file in ["odd.mp4", "odd.webm", "odd.mov"] {
        folder.run(&format!("{CLIP} --palette #f06010,#f06010 -o {file}"));
        let pixels =
            succeed(&mut folder.program("ffmpeg", &format!("-v error -i {file} -f rawvideo -pix_fmt rgb24 -"))).stdout;
        assert!(pixels.len() >= 6 * 97 * 64 * 3, "{file}");
        assert!(mean_difference(&pixels, &[240, 96, 16].repeat(pixels.len() / 3)) < 2.0, "{file}");
    }
}

#[test]
fn without_ffmpeg_a_video_is_refused_before_rendering() {
    let folder = Folder::new();
    let output = folder.lieska("render --size 8k --seconds 999 -o a.webm").env("PATH", "").output().unwrap();
    assert_mentions(&text(&output.stderr), &["a.webm", "ffmpeg", ".apng"]);
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn an_output_never_replaces_an_input() {
    let folder = Folder::new();
    folder.draw("logo-1.png", 9, 9, |x, _| [0, 0, 0, 255 * u8::from(x > 4)]);
    folder.write("mine.toml", "version = 1\nfuel = 'logo-1.png'");
    let before = folder.read("logo-1.png");
    for arguments in [
        "render --fuel logo-1.png -o ./logo-1.png",
        "render mine.toml --size 9x9 --frames 3 -o logo-%d.png",
        "palette logo-1.png -o logo-1.png",
    ] {
        assert_mentions(&folder.fail(1, arguments), &["logo-1.png", "inputs"]);
    }
    assert!(folder.read("logo-1.png") == before && folder.names() == ["logo-1.png", "mine.toml"]);
}

#[test]
#[cfg(unix)]
fn an_older_file_survives_ctrl_c_and_a_full_disk() {
    let folder = Folder::new();
    for name in ["a.gif", "a.png"] {
        folder.write(name, "older");
        let mut child = folder
            .lieska(&format!("render --size 200x200 --seconds 9999 -o {name}"))
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        eventually("a frame is written", || folder.names().len() == 2 && folder.read(&folder.names()[0]).len() > 999);
        succeed(&mut folder.program("kill", &format!("-INT {}", child.id())));
        assert_eq!(child.wait().unwrap().code(), Some(1));

        // A limit on the size of files fails a write just as a full disk does.
        let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" render --size 200x200 --frames 9 -o {name}");
        let output = folder.program("sh", "-c").args([&script, env!("CARGO_BIN_EXE_lieska")]).output().unwrap();
        assert_mentions(&text(&output.stderr), &["cannot write", name]);
        assert!(folder.names() == [name] && folder.read(name) == b"older");
        std::fs::remove_file(folder.path(name)).unwrap();
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut child = folder
        .lieska("render --size 200x200 --seconds 9999 -o -")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && !text(&output.stderr).contains("lieska"));
}

#[test]
fn an_image_that_an_svg_links_to_is_an_input_too() {
    let folder = Folder::new();
    folder.draw("logo.png", 9, 9, |x, _| [0, 0, 0, 255 * u8::from(x > 4)]);
    folder
        .write("logo.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><image href='logo.png'/></svg>");
    assert_mentions(&folder.fail(1, "render --fuel logo.svg -o logo.png"), &["logo.png", "inputs"]);
}

#[test]
fn a_percent_sign_in_a_word_is_no_sequence_and_a_tiny_grid_is_clipped() {
    let folder = Folder::new();
    folder.run("render classic --size 64x9 -o 100%done.png");
    assert_eq!(folder.names(), ["100%done.png"]);
}

#[test]
fn a_sheet_replaces_only_a_sheets_json() {
    let (folder, sheet) = (Folder::new(), "render --size 9x9 --sheet 2x1 --warmup 0 -o a.png");
    folder.run(sheet);
    folder.run(sheet);
    folder.write("a.json", "{\"mine\": 1}");
    assert_mentions(&folder.fail(1, sheet), &["a.json", "no sprite sheet"]);
    assert_eq!(folder.read("a.json"), b"{\"mine\": 1}");
}
