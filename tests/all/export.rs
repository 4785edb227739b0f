use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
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
    let expected = burnt(built_in("hearth"), Size::new(97, 64), 43).picture().unwrap();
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
        assert!(pixels == raw && delays == [33.0, 34.0, 33.0, 33.0, 34.0, 33.0], "{delays:?}");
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
    let solid = pixels.chunks(4).zip(raw.chunks(4)).filter(|(gif, _)| gif[3] == 255);
    let error = average(solid.map(|(gif, raw)| mean_difference(&gif[..3], &raw[..3])));
    assert!(error < 3.0, "{error}");
}

#[test]
fn a_sheet_holds_each_frame_where_its_json_says_with_an_extruded_border() {
    let folder = Folder::new();
    let raw = folder.run("render --size 97x64 --frames 6 --alpha --fps 24 -o -");
    let [picture, json] = ["png", "json"].map(|extension| format!("a{QUOTE}b.{extension}"));
    folder.run(&format!("render --size 97x64 --sheet 3x2 --extrude 2 --alpha --fps 24 -o {picture}"));
    let sheet = image::open(folder.path(&picture)).unwrap().into_rgba8();
    let json: serde_json::Value = serde_json::from_slice(&folder.read(&json)).unwrap();
    assert!(sheet.dimensions() == (303, 136) && json["meta"]["size"]["w"] == 303 && json["meta"]["image"] == picture);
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
        if file != "a.apng" {
            let colour = ["color_space=bt709", "color_primaries=bt709", "color_transfer=iec61966-2-1"];
            assert_mentions(&stream, &[&["r_frame_rate=30000/1001"], &colour[..]].concat());
        }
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
#[ignore = "needs ffmpeg"]
fn a_webp_keeps_its_time_colours_and_alpha_and_says_whether_it_repeats() {
    let folder = Folder::new();
    for (options, plays) in [("--warmup 60 --alpha", 0), ("--warmup 60", 0), ("--once --alpha", 1)] {
        let clip = format!("render campfire --size 193x128 --frames 12 --fps 30 {options}");
        folder.run(&format!("{clip} -o a.webp"));
        let (file, raw) = (folder.read("a.webp"), folder.run(&format!("{clip} -o -")));
        let header = file.windows(4).position(|name| name == b"ANIM").unwrap();
        let (pixels, delays) = decoded(WebPDecoder::new(Cursor::new(&file)).unwrap());
        assert!(
            file[header + 12] == plays && (delays.iter().sum::<f64>() - 400.0).abs() < 2.0,
            "{options}: {delays:?}"
        );
        let over_black = |pixels: &[u8]| -> Vec<u8> {
            let last = pixels.rchunks(4 * 193 * 128).next().unwrap().chunks(4);
            last.flat_map(|p| [p[0], p[1], p[2], 255].map(|c| (u32::from(c) * u32::from(p[3]) / 255) as u8)).collect()
        };
        assert!(mean_difference(&over_black(&pixels), &over_black(&raw)) < 2.0, "{options}");
    }
    assert_mentions(&folder.fail(2, "render -o a-%04d.webp"), &["PNG", "sequence"]);
    assert_mentions(&folder.fail(2, "render --fps 120 -o a.webp"), &["WebP", "120", "90"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_size_limit_is_met_by_giving_up_rate_and_quality_before_size_and_never_the_length() {
    let folder = Folder::new();
    let fitted = |file: &str, options: &str, limit: usize| {
        folder.run(&format!(
            "render --size 96x96 --seconds 1 --warmup 60 --set layers=1 {options} --max-size {limit} -o {file}"
        ));
        let bytes = folder.read(file);
        let (pixels, delays) = match file {
            "a.gif" => decoded(GifDecoder::new(Cursor::new(&bytes)).unwrap()),
            _ => decoded(WebPDecoder::new(Cursor::new(&bytes)).unwrap()),
        };
        assert!(bytes.len() <= limit && (delays.iter().sum::<f64>() - 1000.0).abs() < 3.0, "{file}: {delays:?}");
        (bytes.len(), delays.len(), pixels.len() / delays.len() == 4 * 96 * 96)
    };
    for (file, frames) in [("a.gif", 50), ("a.webp", 60)] {
        let (whole, all, _) = fitted(file, "--alpha", 10_000_000);
        let (_, fewer, keeps_size) = fitted(file, "--alpha", whole / 3);
        assert!(all == frames && fewer <= 25 && keeps_size, "{file}");
        let (bytes, kept, keeps_size) = fitted(file, "--alpha --fps 25", whole / 10);
        assert!(bytes > whole / 20 && kept == 25 && !keeps_size, "{file}");
    }
    let older = folder.read("a.gif");
    assert_mentions(
        &folder.fail(1, "render classic --size 32x32 --max-size 1kb -o a.gif"),
        &["a.gif", "32x32", "shorter"],
    );
    assert!(folder.read("a.gif") == older && folder.names().len() == 2);
    assert_mentions(&folder.fail(2, "render --max-size 128 -o a.gif"), &["128KB"]);
    assert_mentions(&folder.fail(2, "render --max-size 1MB -o a.mp4"), &[".gif"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_png_and_a_gif_are_about_as_small_as_ffmpegs() {
    let folder = Folder::new();
    for scene in ["hearth", "title", "title --alpha", "pixel", "candle", "classic"] {
        let clip = format!("render {scene} --size 480x270 --fps 25 --warmup 60");
        for name in ["a.png --frames 1", "a.gif --frames 10", "all.apng --frames 10 --set dither=false"] {
            folder.run(&format!("{clip} -o {name}"));
        }
        succeed(&mut folder.program("ffmpeg", "-y -i a.png -pred mixed b.png"));
        succeed(
            &mut folder.program("ffmpeg", "-y -i all.apng -vf split[a][b];[a]palettegen[p];[b][p]paletteuse b.gif"),
        );
        let ratio = |kind: &str| {
            folder.read(&format!("a.{kind}")).len() as f64 / folder.read(&format!("b.{kind}")).len() as f64
        };
        // The tutorial's fire makes a PNG of only 3 KB.
        let most = if scene == "classic" { 1.2 } else { 1.05 };
        assert!(ratio("png") < most && ratio("gif") <= 1.0, "{scene}: {} {}", ratio("png"), ratio("gif"));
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
fn a_percent_sign_in_a_word_is_no_sequence_and_a_tiny_grid_is_clipped() {
    let folder = Folder::new();
    folder.run("render classic --size 64x9 -o 100%done.png");
    folder.run("render classic --size 64x9 -o fire%203d.png");
    assert_eq!(folder.names(), ["100%done.png", "fire%203d.png"]);
}

#[test]
fn an_animated_png_has_no_delay_that_browsers_would_stretch() {
    let folder = Folder::new();
    folder.run("render --size 9x9 --fps 90 --frames 90 --warmup 0 -o a.png");
    let (_, delays) = decoded(PngDecoder::new(Cursor::new(folder.read("a.png"))).unwrap().apng().unwrap());
    assert!(delays.iter().all(|&delay| delay >= 11.0) && delays.iter().sum::<f64>().round() == 1000.0);
    assert_mentions(&folder.fail(2, "render --fps 120 --frames 2 -o b.png"), &["120", "90"]);
}

#[test]
fn a_stepped_palette_shows_all_its_colours_on_a_clear_background() {
    let folder = Folder::new();
    let clip = "render --size 160x90 --palette #140c1c,#800,#d40,#fa0,#ffe --set palette-stepped=on --alpha --frames 2";
    folder.run(&format!("{clip} -o a.gif"));
    let gif = decoded(GifDecoder::new(Cursor::new(folder.read("a.gif"))).unwrap()).0;
    for pixels in [folder.run(&format!("{clip} -o -")), gif] {
        let solid: std::collections::HashSet<_> = pixels.chunks(4).filter(|pixel| pixel[3] != 0).collect();
        assert!(solid.len() == 5 && solid.contains(&[20, 12, 28, 255][..]) && pixels[3] == 0, "{solid:?}");
    }
}

#[test]
fn an_export_with_no_flame_in_it_says_why() {
    let folder = Folder::new();
    folder.draw("bright.png", 9, 9, |_, _| [255; 4]);
    let said = |scene: &str| text(&succeed(&mut folder.lieska(&format!("render {scene} --size 64x36 -o -"))).stderr);
    assert_mentions(&said("portal --set fuel-size=8"), &["no flame", "fuel-size 8"]);
    assert_mentions(&said("classic --cooling-map bright.png"), &["no flame", "bright.png", "255 levels"]);
    assert_mentions(&said("--fuel none --alpha"), &["no flame", "`none`"]);
    assert_mentions(&said("--palette black,black"), &["no flame", "one colour"]);
    assert!(!said("candle").contains("no flame"));
}
