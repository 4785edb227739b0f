//! The real window, on displays of the tests' own.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use image::RgbImage;
use lieska::Size;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, ConnectionExt as _};
use x11rb::wrapper::ConnectionExt as _;

use crate::support::*;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

struct Desktop {
    app: Option<Running>,
    _manager: Running,
    _server: Running,
    display: String,
    window: String,
    folder: Folder,
}

fn quietly(command: &mut Command) -> Running {
    Running(command.stderr(Stdio::null()).spawn().unwrap())
}

impl Desktop {
    fn new() -> Self {
        let folder = Folder::new();
        let mut server =
            quietly(folder.program("Xvfb", "-displayfd 1 -noreset -screen 0 1280x800x24").stdout(Stdio::piped()));
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let manager = quietly(folder.program("openbox", "").env("DISPLAY", &display).stdout(Stdio::null()));
        let desktop = Self { app: None, _manager: manager, _server: server, display, window: String::new(), folder };
        eventually("the window manager starts", || !desktop.xdotool("get_num_desktops").is_empty());
        desktop
    }

    fn start(&mut self, arguments: &str, scale: &str) {
        let log = std::fs::File::create(self.folder.path("log")).unwrap();
        let mut command = self.folder.lieska(arguments);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", scale);
        self.app = Some(Running(command.stderr(log).spawn().unwrap()));
        eventually("the window draws", || {
            self.window = self.xdotool("search --name Lieska.*fps");
            !self.window.is_empty()
        });
        self.xdotool("windowactivate --sync WINDOW");
    }

    fn xdotool(&self, arguments: &str) -> String {
        let mut command = self.folder.program("xdotool", &arguments.replace("WINDOW", &self.window));
        text(&command.env("DISPLAY", &self.display).output().unwrap().stdout).trim().into()
    }

    #[track_caller]
    fn await_title(&self, part: &str) {
        eventually(&format!("the title has {part}"), || self.xdotool("getwindowname WINDOW").contains(part));
    }

    fn log(&self) -> String {
        text(&self.folder.read("log"))
    }

    /// Does something, and waits for the terminal to say `part` once more.
    #[track_caller]
    fn expect<T>(&self, part: &str, action: impl FnOnce() -> T) {
        let before = self.log().matches(part).count();
        action();
        eventually(&format!("the terminal says {part}"), || self.log().matches(part).count() > before);
    }

    /// What the X server shows.
    fn screen(&self) -> RgbImage {
        let arguments = format!(
            "-v error -f x11grab -draw_mouse 0 -window_id {} -i {} -frames:v 1 -f image2pipe -c:v bmp -",
            self.window, self.display
        );
        image::load_from_memory(&succeed(&mut self.folder.program("ffmpeg", &arguments)).stdout).unwrap().into_rgb8()
    }

    /// What the screenshot key saves.
    fn screenshot(&self) -> Heat {
        self.expect("wrote lieska-1.png", || self.xdotool("key s"));
        let picture = image::open(self.folder.path("lieska-1.png")).unwrap().into_rgba8();
        std::fs::remove_file(self.folder.path("lieska-1.png")).unwrap();
        assert!(picture.pixels().all(|pixel| pixel[3] == 255));
        Heat {
            size: Size::new(picture.width(), picture.height()),
            values: picture.pixels().map(|pixel| pixel[0]).collect(),
        }
    }

    /// Processor time in clock ticks, of which there are 100 a second.
    fn ticks_in_a_second(&self) -> u64 {
        let ticks = || {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.app.as_ref().unwrap().0.id())).unwrap();
            stat.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum::<u64>()
        };
        let before = ticks();
        std::thread::sleep(std::time::Duration::from_secs(1));
        ticks() - before
    }

    /// Clicks as a hand does: the panel sees the pointer arrive, and has time to settle.
    fn click(&self, x: u32, y: u32) {
        self.xdotool(&format!("mousemove --window WINDOW {x} {y} sleep 0.4 mousedown 1 sleep 0.2 mouseup 1 sleep 0.5"));
    }

    fn scroll_to_the_panels_end(&self) {
        self.xdotool("mousemove --window WINDOW 340 400 sleep 0.4 click --repeat 40 --delay 20 5 sleep 1");
    }

    /// Does what a file manager does, by the XDND protocol.
    fn drop_file(&self, name: &str) {
        let (x, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let (source, target, root) =
            (x.generate_id().unwrap(), self.window.parse().unwrap(), x.setup().roots[screen].root);
        x.create_window(0, source, root, 0, 0, 1, 1, 0, xproto::WindowClass::INPUT_ONLY, 0, &Default::default())
            .unwrap();
        x.set_selection_owner(source, atom("XdndSelection"), 0u32).unwrap();
        let send = |message: &str, data: [u32; 5]| {
            let event = xproto::ClientMessageEvent::new(32, target, atom(message), data);
            x.send_event(false, target, xproto::EventMask::NO_EVENT, event).unwrap().check().unwrap();
        };
        send("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
        send("XdndPosition", [source, 0, 0, 0, atom("XdndActionCopy")]);
        let mut events = std::iter::repeat_with(|| x.wait_for_event().unwrap());
        let asked =
            events.find_map(|event| if let Event::SelectionRequest(asked) = event { Some(asked) } else { None });
        let xproto::SelectionRequestEvent { time, requestor, selection, target: kind, property, .. } = asked.unwrap();
        let list = format!("file://{}\r\n", self.folder.path(name));
        x.change_property8(xproto::PropMode::REPLACE, requestor, property, kind, list.as_bytes()).unwrap();
        let response_type = xproto::SELECTION_NOTIFY_EVENT;
        let ready = xproto::SelectionNotifyEvent {
            response_type,
            sequence: 0,
            time,
            requestor,
            selection,
            target: kind,
            property,
        };
        x.send_event(false, requestor, xproto::EventMask::NO_EVENT, ready).unwrap();
        send("XdndDrop", [source, 0, 0, 0, 0]);
        self.await_title(name);
    }

    fn quit(self) {
        self.xdotool("key q");
        self.ends_with(0);
    }

    fn ends_with(mut self, code: i32) -> Vec<String> {
        let app = &mut self.app.as_mut().unwrap().0;
        eventually("the window closes", || app.try_wait().unwrap().is_some());
        let status = app.wait().unwrap();
        assert_eq!(status.code(), Some(code), "{}", self.log());
        self.folder.names()
    }
}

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
    desktop.xdotool("windowsize WINDOW 501 283");
    desktop.await_title("501x283");
    let after = desktop.screenshot();
    assert!(after.size == Size::new(501, 283) && before.correlation(&after) > 0.95);
    desktop.xdotool("key n");
    assert!(desktop.screenshot() != after);
    eventually("a paused window rests", || desktop.ticks_in_a_second() < 3);
    desktop.xdotool("key r");
    assert_eq!(desktop.screenshot().mean(), 0.0);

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
    desktop.await_title("1280x800");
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
    desktop.xdotool(&drag(3));
    eventually("it is put out", || desktop.screenshot().mean() == 0.0);
    desktop.expect("wrote lieska-1.gif: 400x200, 200 frames", || desktop.xdotool("key e"));
    desktop.quit();
}

#[test]
#[ignore = "needs weston"]
fn the_window_draws_on_wayland() {
    let folder = Folder::new();
    let mut weston =
        folder.program("weston", "--backend=headless-backend.so --use-pixman --socket=test --idle-time=0 --no-config");
    let _compositor = quietly(weston.env("XDG_RUNTIME_DIR", folder.path("")).env_remove("DISPLAY"));
    eventually("weston starts", || folder.names().contains(&"test".into()));
    let mut command = folder.lieska("--size 320x180");
    command
        .env("XDG_RUNTIME_DIR", folder.path(""))
        .env("WAYLAND_DISPLAY", "test")
        .env_remove("DISPLAY")
        .env("WAYLAND_DEBUG", "client");
    let _app = Running(command.stderr(std::fs::File::create(folder.path("log")).unwrap()).spawn().unwrap());
    eventually("frames reach the compositor", || {
        let requests = text(&folder.read("log"));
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
#[ignore = "needs Xvfb, openbox, xdotool and xclip"]
fn the_panel_pastes_a_name_and_replaces_only_the_file_that_it_shows() {
    let mut desktop = Desktop::new();
    desktop.folder.write("my-fire.toml", "older");
    desktop.folder.write("clipboard", "pasted");
    let mut xclip = desktop.folder.program("xclip", "-quiet -selection clipboard clipboard");
    let _clipboard = quietly(xclip.env("DISPLAY", &desktop.display));
    desktop.start("classic --size 600x700", "1");
    desktop.xdotool("key Tab");
    desktop.scroll_to_the_panels_end();
    desktop.click(300, 650);
    desktop.scroll_to_the_panels_end();
    let (save, replace) = (|| desktop.click(275, 572), || desktop.click(395, 598));
    let rename = |keys: &str| {
        desktop.click(500, 572);
        desktop.xdotool(&format!("key ctrl+a sleep 0.3 key {keys} sleep 0.3"));
    };
    save();
    rename("ctrl+v");
    desktop.expect("wrote pasted.toml", save);
    replace();
    assert_eq!(desktop.folder.read("my-fire.toml"), b"older");

    rename("m y minus f i r e");
    save();
    desktop.expect("wrote my-fire.toml", replace);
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
    desktop.drop_file("dropped.wgsl");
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
fn a_slider_in_the_panel_changes_the_fire() {
    let mut desktop = Desktop::new();
    desktop.folder.write(
        "mine.wgsl",
        "override lean = 0.0; // -3..3\nfn flow(p: vec2f, t: f32) -> vec2f { return vec2f(lean, 1.0); }",
    );
    desktop.start("--size 600x500 --fuel point --flow mine.wgsl", "1");
    desktop.xdotool("key Tab");
    for (x, sign) in [(500, 1.0), (372, -1.0)] {
        desktop.click(x, 344);
        eventually("the fire leans", || desktop.screenshot().weighted(|x, _| x) * sign > 0.05);
    }
    desktop.quit();
}
