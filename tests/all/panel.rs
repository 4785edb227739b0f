//! The panel in the real window. Its logic is tested beside it, with no display.
#![cfg(target_os = "linux")]

use crate::desktop::*;
use crate::support::*;

/// Places in a window of 960×540 points.
type Place = (u32, u32);
const WAY_IN: Place = (880, 30);
const YOUR_FILE: Place = (888, 127);
const MAIN_BUTTON: Place = (786, 513);
const EDIT_A_COPY: Place = (770, 285);
const SAVE: Place = (891, 22);

fn opened(desktop: &mut Desktop, arguments: &str, scale: u32) -> impl Fn(&Desktop, Place) + use<> {
    let click = move |desktop: &Desktop, (x, y): Place| desktop.click(scale * x, scale * y);
    desktop.start(&format!("{arguments} --size 128x72 --set layers=1 --set radius=0"), &scale.to_string());
    desktop.xdotool(&format!(
        "windowsize --sync WINDOW {} {} sleep 1 mousemove --window WINDOW 9 9 sleep 0.5",
        960 * scale,
        540 * scale
    ));
    desktop.await_frames(3);
    click(desktop, WAY_IN);
    click
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip"]
fn the_mouse_alone_leads_from_launch_to_an_own_logo_with_alpha_and_the_command_gives_the_same() {
    for scale in [1, 2] {
        let mut desktop = Desktop::new();
        let logo = desktop.folder.draw("it's $my logo.png", 40, 40, |x, y| [0, 0, 0, 255 * u8::from(x.min(y) > 9)]);
        desktop.stand_in("zenity", &format!("cat '{}'", desktop.folder.write("answer", logo)));
        let click = opened(&mut desktop, "", scale);
        click(&desktop, YOUR_FILE);
        desktop.await_title("*Lieska");
        let ice = (918, 275);
        eventually("the fire is blue", || {
            click(&desktop, ice);
            desktop.screen().pixels().filter(|pixel| pixel[2] > pixel[0].saturating_add(99)).count()
                > 3000 * (scale * scale) as usize
        });
        let (still, copy) = ((720, 116), (690, 478));
        [MAIN_BUTTON, still, copy].into_iter().for_each(|place| click(&desktop, place));
        let mut xclip = desktop.program("xclip", "-o -selection clipboard");
        eventually("the command is copied", || xclip.output().unwrap().status.success());
        let command = text(&succeed(&mut xclip).stdout);
        desktop.expect("wrote lieska-1.png: 128x72, with alpha", || click(&desktop, MAIN_BUTTON));

        let exported = image::open(desktop.folder.path("lieska-1.png")).unwrap().into_rgba8();
        assert!(
            exported[(2, 70)][3] == 0 && exported[(64, 45)][3] == 255 && exported[(64, 45)][2] > exported[(64, 45)][0]
        );
        std::fs::remove_file(desktop.folder.path("lieska-1.png")).unwrap();
        let script = format!("lieska() {{ \"$0\" \"$@\"; }}\n{command}");
        succeed(desktop.folder.program("sh", "-ec").args([&script, env!("CARGO_BIN_EXE_lieska")]));
        assert!(image::open(desktop.folder.path("lieska-1.png")).unwrap().into_rgba8() == exported, "{command}");
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn work_survives_a_crash_and_is_saved_among_the_presets_without_replacing_one_unasked() {
    let mut desktop = Desktop::new();
    desktop.start("--size 128x72", "1");
    desktop.xdotool("key Right");
    desktop.await_title("*Lieska - hearth - down");
    let unsaved = |desktop: &Desktop| desktop.folder.on_shelf("unsaved").read_dir().map_or(0, Iterator::count);
    eventually("the work is kept", || unsaved(&desktop) == 2);
    desktop.xdotool("sleep 1");
    desktop.app = None;

    let older = desktop.folder.write(desktop.folder.on_shelf("presets/my fire.toml").to_str().unwrap(), "older");
    let (click, restore, confirm) = (opened(&mut desktop, "", 1), (823, 75), (786, 124));
    click(&desktop, restore);
    desktop.await_title("*Lieska - hearth - down");
    [SAVE, confirm].into_iter().for_each(|place| click(&desktop, place));
    assert_eq!(std::fs::read(&older).unwrap(), b"older");
    desktop.expect("my fire.toml", || click(&desktop, (665, 180)));
    eventually("the mark goes", || desktop.xdotool("getwindowname WINDOW").starts_with("Lieska"));
    assert!(text(&std::fs::read(&older).unwrap()).contains("flow = \"down\"") && unsaved(&desktop) == 0);
    assert!(desktop.folder.on_shelf("presets/my fire.thumbnail.png").is_file());
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn escape_closes_only_a_menu_a_flows_copy_is_followed_and_an_export_is_cancelled() {
    let mut desktop = Desktop::new();
    desktop.stand_in("xdg-open", "");
    let click = opened(&mut desktop, "", 1);
    desktop.await_title("x32");
    let (shapes, shaders) = ((820, 157), (680, 464));
    click(&desktop, shapes);
    desktop.xdotool("key Escape sleep 1");
    desktop.await_title("x32");

    click(&desktop, shaders);
    desktop.xdotool("click --repeat 3 --delay 100 5 sleep 1");
    desktop.expect("the fire follows it", || click(&desktop, EDIT_A_COPY));
    desktop.await_title("up-1.wgsl");
    let copy = desktop.folder.on_shelf("shaders/up-1.wgsl");
    desktop.expect("^^^^", || std::fs::write(&copy, "fn flow(p: vec2f, t: f32) -> vec2f { return oops; }"));

    desktop.xdotool("key e");
    desktop.await_frames(3);
    desktop.expect("cancelled", || click(&desktop, MAIN_BUTTON));
    assert_eq!(desktop.folder.names(), ["log"]);
}
