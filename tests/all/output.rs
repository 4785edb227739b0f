//! Whatever happens, no file is lost, half-written or left behind.

use std::io::Read;
use std::process::Stdio;

use crate::support::*;

const TINY: &str = "render --size 9x9 --warmup 9";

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
fn a_sheet_replaces_only_our_own_json() {
    let (folder, sheet) = (Folder::new(), format!("{TINY} --sheet 2x1 -o a.png"));
    folder.run(&sheet);
    folder.run(&sheet);
    for theirs in [r#"{"mine": 1}"#, r#"{"frames": {}, "meta": {"app": "aseprite", "image": "a.png"}}"#] {
        folder.write("a.json", theirs);
        assert_mentions(&folder.fail(1, &sheet), &["a.json", "did not write"]);
        assert_eq!(folder.read("a.json"), theirs.as_bytes());
    }
}

#[test]
fn a_shorter_sequence_takes_away_our_old_frames_and_no_others() {
    let (folder, sequence) = (Folder::new(), |frames: u32| format!("{TINY} --frames {frames} -o s-%03d.png"));
    folder.write("s-7.png", "no frame");
    folder.run(&sequence(10));
    folder.run(&sequence(4));
    assert_eq!(folder.names(), ["s-000.png", "s-001.png", "s-002.png", "s-003.png", "s-7.png"]);

    let refused = |name: &str| {
        let before: Vec<_> = folder.names().iter().map(|name| folder.read(name)).collect();
        assert_mentions(&folder.fail(1, &format!("{} --seed 2", sequence(2))), &[name]);
        assert!(before == folder.names().iter().map(|name| folder.read(name)).collect::<Vec<_>>());
        std::fs::remove_file(folder.path(name)).unwrap();
    };
    folder.write("s-050.png", folder.read("s-001.png"));
    refused("s-050.png");
    image::open(folder.path("s-003.png")).unwrap().fliph().save(folder.path("s-003.png")).unwrap();
    refused("s-003.png");
}

/// Runs `lieska` with an ffmpeg that first runs `script` when it is asked to encode.
#[cfg(unix)]
fn with_ffmpeg(folder: &Folder, tools: &Folder, script: &str, arguments: &str) -> std::process::Command {
    let wrapper =
        format!("#!/bin/sh\nPATH=${{PATH#*:}}\ncase $* in *-encoders) ;; *) {script} ;; esac\nexec ffmpeg \"$@\"");
    // By another process, since a file that this one has had open for writing may be busy.
    tools.write("source", wrapper);
    succeed(&mut tools.program("install", "source ffmpeg"));
    let mut command = folder.lieska(arguments);
    command.env("PATH", format!("{}:{}", tools.path(""), std::env::var("PATH").unwrap()));
    command
}

#[test]
#[cfg(unix)]
#[ignore = "needs ffmpeg"]
fn a_video_is_kept_when_ffmpeg_grumbles_or_its_place_is_taken() {
    let (folder, tools, clip) = (Folder::new(), Folder::new(), format!("{TINY} --frames 3 -o a.webm"));
    let output = succeed(&mut with_ffmpeg(&folder, &tools, "echo deprecated >&2", &clip));
    assert_mentions(&text(&output.stderr), &["ffmpeg said: deprecated", "wrote a.webm"]);
    let whole = folder.read("a.webm");

    let output = with_ffmpeg(&folder, &tools, "rm a.webm; mkdir a.webm", &clip).output().unwrap();
    assert_mentions(&text(&output.stderr), &["cannot write", "the new file is", "a-1.webm"]);
    assert!(!output.status.success() && folder.names() == ["a-1.webm", "a.webm"] && folder.read("a-1.webm") == whole);
}

#[test]
#[cfg(unix)]
#[ignore = "needs ffmpeg"]
fn a_video_that_does_not_fit_on_the_disk_replaces_nothing() {
    for (name, frames) in [("a.mp4", 2), ("a.webm", 2), ("a.mov", 2), ("a.mp4", 99)] {
        let (folder, tools) = (Folder::new(), Folder::new());
        folder.write(name, "older");
        let clip = format!("render --size 200x200 --frames {frames} -o {name}");
        let output = with_ffmpeg(&folder, &tools, "trap '' XFSZ; ulimit -f 2", &clip).output().unwrap();
        assert!(!output.status.success() && folder.names() == [name] && folder.read(name) == b"older", "{name}");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs ffmpeg"]
fn a_signal_ends_a_stalled_ffmpeg_and_a_long_wait_for_the_gpu() {
    let stall = "echo $$ > pid; exec sleep 9999";
    for (signal, arguments) in
        [("INT", "--size 200x200"), ("TERM", "--size 9x9 --frames 2"), ("TERM", "--warmup 999999")]
    {
        let (folder, tools) = (Folder::new(), Folder::new());
        let mut command = with_ffmpeg(&folder, &tools, stall, &format!("render {arguments} -o a.mp4"));
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        eventually("ffmpeg starts", || folder.names().len() == 2 && !folder.read("pid").is_empty());
        std::thread::sleep(std::time::Duration::from_secs(1));
        succeed(&mut folder.program("kill", &format!("-{signal} {}", child.id())));
        eventually("it ends", || child.try_wait().unwrap().is_some());
        assert!(child.wait().unwrap().code() == Some(1) && folder.names() == ["pid"]);
        assert!(
            !folder.program("kill", &format!("-0 {}", text(&folder.read("pid")))).output().unwrap().status.success()
        );
    }
}
