//! The real window before an audience.
#![cfg(target_os = "linux")]

use crate::desktop::*;
use crate::support::*;

/// All of it is red, so anything else shows.
const RED_FIRE: &str = "classic --size 320x180 --palette black,red --stdin";

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and ffmpeg"]
fn a_stage_shows_only_fire_survives_stray_keys_and_has_its_panel_in_another_window() {
    let mut desktop = Desktop::new();
    let flow = desktop.folder.write("a.wgsl", "fn flow(p: vec2f, t: f32) -> vec2f { return vec2f(0.0, 1.0); }");
    desktop.launch(&format!("{RED_FIRE} --flow a.wgsl --stage"), "1");
    desktop.turn_to("^Lieska$");
    let is_clean = |desktop: &Desktop| {
        let picture = desktop.grab(&format!("-draw_mouse 1 -window_id {}", desktop.window));
        picture.pixels().all(|pixel| pixel[1] < 4) && picture.pixels().any(|pixel| pixel[0] > 200)
    };
    eventually("it burns", || is_clean(&desktop));
    desktop.xdotool("windowactivate --sync WINDOW mousemove --window WINDOW 40 40 click 4 key q key Escape key F9");
    desktop.expect("^^^^", || std::fs::write(&flow, "fn flow(p: vec2f, t: f32) -> vec2f { return oops; }"));
    desktop.say("set glow 9\nset seed 5");
    eventually("it complains", || desktop.log().contains("glow cannot"));
    desktop.await_frames(30);
    assert!(is_clean(&desktop) && !desktop.folder.on_shelf("unsaved").exists());

    let stage = desktop.window.clone();
    desktop.xdotool("windowmove WINDOW 0 30 key Tab");
    desktop.turn_to("Lieska.*fps");
    desktop.xdotool("windowmove WINDOW 400 300 windowactivate --sync WINDOW");
    eventually("the panel shows", || desktop.screen().pixels().filter(|pixel| pixel[1] > 100).count() > 5000);
    desktop.say("reset-gpu");
    eventually("it is rebuilt", || desktop.log().contains("rebuilt"));
    desktop.xdotool(&format!("windowactivate --sync {stage} key Escape key Right windowactivate --sync WINDOW"));
    desktop.await_title("up");
    desktop.xdotool("key Escape");
    eventually("the panel closes", || desktop.xdotool("search --name Lieska.*fps").is_empty());
    desktop.window = stage;
    eventually("it burns on", || is_clean(&desktop) && desktop.screen().dimensions() == (320, 180));
    desktop.xdotool("windowactivate --sync WINDOW key ctrl+q");
    desktop.ends_with(0);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn fullscreen_takes_the_monitor_that_is_asked_for() {
    let mut desktop = Desktop::new();
    desktop.launch("--monitor 7", "1");
    eventually("it refuses", || {
        desktop.log().contains("no monitor 7") && desktop.log().contains("  1  screen, 2200x1300")
    });
    desktop.start("classic --size 320x180 --monitor 1", "1");
    assert!(desktop.xdotool("getwindowgeometry WINDOW").contains("Position: 94"));
    desktop.start("classic --size 320x180 --monitor 0 --fullscreen", "1");
    eventually("it fills the screen", || desktop.xdotool("getwindowgeometry WINDOW").contains("2200x1300"));
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, ffmpeg and xcompmgr"]
fn an_overlay_blends_over_other_windows_lets_clicks_through_and_needs_a_compositor() {
    let mut desktop = Desktop::new();
    let overlay = format!("{RED_FIRE} --overlay --fuel jets");
    desktop.launch(&overlay, "1");
    eventually("it refuses", || desktop.log().contains("needs a compositor"));

    let _compositor = quietly(&mut desktop.program("xcompmgr", ""));
    desktop.start("classic --size 640x400 --palette blue,blue --monitor 1", "1");
    let (_under, below) = (desktop.app.take(), desktop.window.clone());
    desktop.launch(&overlay, "1");
    desktop.turn_to("^Lieska$");
    let middle = |desktop: &Desktop| desktop.grab("-draw_mouse 0 -video_size 320x180 -grab_x 940 -grab_y 560");
    desktop.xdotool(&format!("windowactivate --sync {below} windowraise {below}"));
    // Red that is half solid hides half of the blue.
    eventually("flames lie over the blue", || {
        let picture = middle(&desktop);
        let is_half = |pixel: &&image::Rgb<u8>| (60..190).contains(&pixel[0]) && (20..200).contains(&pixel[2]);
        picture.pixels().filter(is_half).count() > 500 && picture[(1, 1)].0 == [0, 0, 255]
    });
    desktop.window = below;
    desktop.xdotool("mousemove 1100 650 mousedown 1 mousemove 1110 660 mouseup 1");
    desktop.await_title("*Lieska");
    desktop.say("quit");
    desktop.ends_with(0);
}
