//! The real window, on displays of the tests' own.
#![cfg(target_os = "linux")]

use lieska::Size;

use crate::desktop::*;
use crate::support::*;

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and ffmpeg"]
fn the_window_burns_resizes_pauses_hides_and_survives_a_lost_gpu() {
    let mut desktop = Desktop::new();
    desktop.start("--size 320x180 --cell 1", "1");
    desktop.await_title("Lieska - hearth - up - 320x180");
    eventually("flames show", || mean(&desktop.screen()) > 20.0);

    desktop.xdotool("key space");
    desktop.await_title("paused");
    let before = desktop.screenshot();
    desktop.xdotool("windowsize WINDOW 501 303");
    desktop.await_title("501x303");
    let after = desktop.screenshot();
    assert!(after.size == Size::new(501, 303) && before.correlation(&after) > 0.9);
    desktop.xdotool("key n");
    eventually("it takes a step", || desktop.screenshot() != after);
    eventually("a paused window rests", || desktop.ticks_in_a_second() < 3);
    desktop.xdotool("key r");
    eventually("it is out", || desktop.screenshot().mean() == 0.0);

    desktop.xdotool("key space key Right");
    desktop.await_title("down");
    desktop.xdotool("windowminimize --sync WINDOW");
    eventually("a hidden window rests", || desktop.ticks_in_a_second() < 3);
    desktop.xdotool("windowactivate --sync WINDOW");
    desktop.expect("rebuilt", || desktop.xdotool("key F9"));
    eventually("the same flow burns again", || {
        let heat = desktop.screenshot();
        heat.mean() > 30.0 && heat.weighted(|_, y| y) > 0.1
    });

    for size in ["1 1", "16385 64", "300 200"] {
        desktop.xdotool(&format!("windowsize WINDOW {size}"));
        desktop.await_title(&size.replace(' ', "x").replace("16385x64", "x64 "));
    }
    desktop.xdotool("key f");
    desktop.await_title("2200x1300");
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and ffmpeg"]
fn files_reload_through_bad_saves_renames_links_and_deletions() {
    let mut desktop = Desktop::new();
    let flow = |x: &str| {
        format!(
            "override lean = 1.0; // 0..3\nfn flow(p: vec2f, t: f32) -> vec2f {{\n  return vec2f({x} * lean, 0.0);\n}}"
        )
    };
    let real = desktop.folder.write("elsewhere/real.wgsl", flow("1.0"));
    std::os::unix::fs::symlink(&real, desktop.folder.path("mine.wgsl")).unwrap();
    desktop.folder.write("mine.hex", "000000\nffffff");
    desktop.folder.write("mine.toml", "version = 1\nfuel = 'point'\npalette = 'mine.hex'\nflow = 'mine.wgsl'");
    desktop.start("mine.toml --size 320x180 --set lean=2", "1");
    let (folder, blows) = (&desktop.folder, |sign: f64| {
        eventually("the fire turns", || desktop.screenshot().weighted(|x, _| x) * sign > 0.1)
    });
    blows(1.0);

    desktop.expect("reloaded mine.wgsl", || std::fs::write(&real, flow("-1.0")));
    blows(-1.0);
    for (bad, place) in [(flow("oops"), "mine.wgsl:3:16"), (flow("1.0")[..40].into(), "mine.wgsl:2:")] {
        desktop.expect(place, || std::fs::write(&real, bad));
    }
    let shows_error = || desktop.screen().pixels().filter(|pixel| pixel[0] > pixel[2].saturating_add(60)).count() > 50;
    eventually("the window shows the error", shows_error);
    blows(-1.0);
    for bytes in as_saved(&flow("1.0")) {
        desktop.expect("reloaded mine.wgsl", || std::fs::rename(folder.write("new", bytes), folder.path("mine.wgsl")));
    }
    eventually("the error goes", || !shows_error());
    desktop.expect("lieska: mine.wgsl: ", || std::fs::remove_file(folder.path("mine.wgsl")));
    blows(1.0);
    desktop.expect("reloaded mine.wgsl", || folder.write("mine.wgsl", flow("-1.0")));
    blows(-1.0);

    desktop.expect("mine.hex: line 1", || folder.write("mine.hex", "zebra"));
    desktop.expect("reloaded mine.hex", || folder.write("mine.hex", "808080\n808080"));
    eventually("grey 128 is 128 on the screen", || desktop.screen()[(300, 175)].0 == [128; 3]);
    desktop.expect("`glow`", || folder.write("mine.toml", "version = 1\nglwo = 1"));
    desktop.expect("reloaded mine.toml", || folder.write("mine.toml", "version = 1\nflow = 'down'"));
    desktop.await_title("down");

    // A flow and its preset change together, in a folder that is made anew each time.
    for round in 0..5 {
        let _ = std::fs::remove_dir_all(folder.path("flows"));
        desktop.expect("reloaded mine.toml", || {
            folder.write("flows/a.wgsl", flow("1.0").replace("lean", &format!("lean{round}")));
            folder.write("mine.toml", format!("version = 1\nflow = 'flows/a.wgsl'\nlean{round} = 2"))
        });
    }
    desktop.expect("a.wgsl:3:16", || folder.write("flows/a.wgsl", flow("oops")));
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and ffmpeg"]
fn the_brush_paints_under_the_pointer_at_scale_2_and_a_loop_is_exported() {
    let mut desktop = Desktop::new();
    desktop.start(
        "--size 400x200 --fuel none --set layers=1 --set speed=0 --set turbulence=0 --set sparks=0 --set glow=0",
        "2",
    );
    desktop.await_title("400x200");
    let drag = |button: u8| {
        format!(
            "mousemove --window WINDOW 100 150 mousedown {button} mousemove --window WINDOW 300 150 mouseup {button}"
        )
    };
    desktop.xdotool(&drag(1));
    eventually("the stroke burns", || {
        let heat = desktop.screenshot();
        (100..300).all(|x| heat.at(x, 150) > 100) && heat.at(200, 100) == 0
    });
    desktop.expect("rebuilt", || desktop.xdotool("key F9"));
    eventually("it survives the GPU", || desktop.screenshot().at(200, 150) > 100);
    desktop.xdotool(&drag(3));
    eventually("it is put out", || desktop.screenshot().mean() == 0.0);
    desktop.xdotool("key ctrl+z");
    eventually("undo brings it back", || desktop.screenshot().at(200, 150) > 100);
    desktop.expect("wrote lieska-1.webm: 400x200, 240 frames", || desktop.xdotool("key e"));
    let size = Size::new(400, 200);
    assert!(Heat::alpha(&desktop.folder.decoded("lieska-1.webm", size)[0], size).at(200, 150) > 100);
    desktop.quit();
}

#[test]
#[ignore = "needs weston"]
fn the_window_draws_on_wayland() {
    let folder = Folder::new();
    // With no renderer: Weston 10's pixman one now and then crashes as the window's frame is redrawn.
    let mut weston = folder.program("weston", "--backend=headless-backend.so --socket=test --idle-time=0 --no-config");
    let _compositor = quietly(weston.env("XDG_RUNTIME_DIR", folder.path("")).env_remove("DISPLAY"));
    eventually("weston starts", || folder.names().contains(&"test".into()));
    let mut command = folder.lieska("--size 320x180");
    command
        .env("XDG_RUNTIME_DIR", folder.path(""))
        .env("WAYLAND_DISPLAY", "test")
        .env_remove("DISPLAY")
        .env("WAYLAND_DEBUG", "client");
    let mut app = Running(command.stderr(std::fs::File::create(folder.path("log")).unwrap()).spawn().unwrap());
    eventually("frames reach the compositor", || {
        let requests = text(&folder.read("log"));
        assert!(app.0.try_wait().unwrap().is_none(), "{requests}");
        requests.contains("Lieska - hearth - up - 320x180") && requests.matches(".attach(").count() > 30
    });
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and setxkbmap"]
fn the_default_size_is_logical_and_letter_keys_work_in_other_scripts() {
    for (layout, scale, size) in [("ru", "0.5", "640x360"), ("gr", "0.25", "320x180")] {
        let mut desktop = Desktop::new();
        succeed(desktop.folder.program("setxkbmap", layout).env("DISPLAY", &desktop.display));
        desktop.start("", scale);
        desktop.await_title(size);
        // X's codes for the keys where a US keyboard has N and Q.
        desktop.xdotool("key 57");
        desktop.await_title("paused");
        desktop.xdotool("key 24");
        desktop.ends_with(0);
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_signal_or_quitting_during_an_export_leaves_no_file() {
    for signal in [Some("INT"), Some("TERM"), None] {
        let mut desktop = Desktop::new();
        desktop.start("--size 900x700", "1");
        desktop.xdotool("key e");
        eventually("the export starts", || desktop.folder.names().len() == 2);
        let id = desktop.app.as_ref().unwrap().0.id();
        match signal {
            Some(signal) => drop(succeed(&mut desktop.folder.program("kill", &format!("-{signal} {id}")))),
            None => drop(desktop.xdotool("key q")),
        }
        assert_eq!(desktop.ends_with(signal.is_some().into()), ["log"]);
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_dropped_flow_follows_the_pointer_and_engine_shaders_reload() {
    let mut desktop = Desktop::new();
    desktop.folder.write("dropped.wgsl", lieska::Catalogue::Flows.text("pointer").unwrap());
    let draw = lieska::Catalogue::Shaders.text("draw").unwrap();
    desktop.folder.write("engine/draw.wgsl", draw);
    desktop.start("--size 320x180 --fuel point --shaders engine", "1");
    desktop.drop_file("dropped.wgsl", || desktop.await_title("dropped.wgsl"));
    for (x, sign) in [(310, 1.0), (10, -1.0)] {
        desktop.xdotool(&format!("mousemove --window WINDOW {x} 90"));
        eventually("the fire follows", || desktop.screenshot().weighted(|x, _| x) * sign > 0.05);
    }
    desktop.xdotool("key ctrl+z");
    desktop.await_title(" - up - ");

    let white = draw.replace("return colour;", "return vec4f(1.0);");
    desktop.expect("reloaded engine/draw.wgsl", || desktop.folder.write("engine/draw.wgsl", white));
    assert_eq!(desktop.screenshot().mean(), 255.0);
    desktop.expect("engine/draw.wgsl:1:", || desktop.folder.write("engine/draw.wgsl", "oops"));
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn enter_replays_a_preset_and_a_dropped_tint_reloads() {
    let mut desktop = Desktop::new();
    desktop.start("alert --size 320x180 --set duration=3", "1");
    for _ in 0..2 {
        eventually("it burns", || desktop.screenshot().mean() > 3.0);
        eventually("it goes out", || desktop.screenshot().mean() == 0.0);
        desktop.xdotool("key Return");
    }
    let tint = "fn tint(c: vec3f, h: f32, p: vec2f, t: f32) -> vec3f { return vec3f(f32(p.x < 0.0)); }";
    desktop.folder.write("a.wgsl", tint);
    let leans = |sign: f64| {
        desktop.xdotool("key Return sleep 1");
        desktop.screenshot().weighted(|x, _| x) * sign > 0.2
    };
    desktop.drop_file("a.wgsl", || eventually("it is tinted", || leans(-1.0)));
    desktop.expect("reloaded", || desktop.folder.write("a.wgsl", tint.replace('<', ">")));
    eventually("it is tinted anew", || leans(1.0));
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_clip_plays_in_the_window_which_burns_on_while_a_frame_is_held_up() {
    let mut desktop = Desktop::new();
    for frame in 0..2 {
        let is_white = move |x: u32, y: u32| x.abs_diff(40 + 240 * frame) < 20 && y.abs_diff(140) < 20;
        desktop.folder.draw(
            &format!("f{frame}.png"),
            320,
            180,
            |x, y| if is_white(x, y) { [255; 4] } else { [0, 0, 0, 255] },
        );
    }
    desktop.start("--fuel f%d.png --set sequence-rate=1", "1");
    for sign in [1.0, -1.0, 1.0] {
        eventually("the fuel moves", || desktop.screenshot().weighted(|x, _| x) * sign > 0.5);
    }
    // Opening a pipe that nobody writes to never returns.
    succeed(&mut desktop.folder.program("mkfifo", "pipe"));
    std::fs::rename(desktop.folder.path("pipe"), desktop.folder.path("f1.png")).unwrap();
    desktop.xdotool("sleep 3");
    assert!(desktop.screenshot() != desktop.screenshot());
    desktop.quit();
}
