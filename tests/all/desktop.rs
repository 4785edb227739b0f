//! A display of its own, on which a test drives the real window.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use image::RgbImage;
use lieska::Size;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, ConnectionExt as _};
use x11rb::wrapper::ConnectionExt as _;

use crate::support::*;

pub struct Desktop {
    pub app: Option<Running>,
    _manager: Running,
    _server: Running,
    pub display: String,
    pub window: String,
    pub folder: Folder,
}

impl Desktop {
    pub fn new() -> Self {
        let folder = Folder::new();
        let mut server =
            quietly(folder.program("Xvfb", "-displayfd 1 -noreset -screen 0 2200x1300x24").stdout(Stdio::piped()));
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        // It misses a window that opens while it starts, and runs this command once it has.
        let mut manager = folder.program("openbox", "--startup");
        let manager = quietly(manager.arg("xdotool set_num_desktops 1").env("DISPLAY", &display).stdout(Stdio::null()));
        let desktop = Self { app: None, _manager: manager, _server: server, display, window: String::new(), folder };
        eventually("the window manager starts", || desktop.xdotool("get_num_desktops") == "1");
        desktop
    }

    pub fn start(&mut self, arguments: &str, scale: &str) {
        self.launch(arguments, scale);
        self.turn_to("Lieska.*fps");
        self.xdotool("windowactivate --sync WINDOW");
    }

    /// Waits for the window with this title, which is then the one that is meant.
    pub fn turn_to(&mut self, title: &str) {
        eventually(&format!("{title} opens"), || {
            // A window manager that has only just started may sleep on a new window until something else wakes it.
            self.xdotool("set_desktop 0");
            assert!(self.app.as_mut().unwrap().0.try_wait().unwrap().is_none(), "{}", self.log());
            self.window = self.xdotool(&format!("search --onlyvisible --name {title}"));
            !self.window.is_empty()
        });
    }

    pub fn launch(&mut self, arguments: &str, scale: &str) {
        let log = std::fs::File::create(self.folder.path("log")).unwrap();
        let mut command = self.folder.lieska(arguments);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", scale);
        // Stand-ins for the system's programs come first, and no desktop's own portal answers.
        let path = format!("{}:{}", self.folder.on_shelf("bin").display(), std::env::var("PATH").unwrap());
        command.env("PATH", path).env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        let driver = std::env::var("LIESKA_OVERLAY_DRIVER").ok().filter(|_| arguments.contains("--overlay"));
        command.envs(driver.map(|driver| ("VK_ICD_FILENAMES", driver)));
        self.app = Some(Running(command.stdin(Stdio::piped()).stderr(log).spawn().unwrap()));
    }

    pub fn say(&mut self, line: &str) {
        writeln!(self.app.as_mut().unwrap().0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn program(&self, program: &str, arguments: &str) -> std::process::Command {
        let mut command = self.folder.program(program, &arguments.replace("WINDOW", &self.window));
        command.env("DISPLAY", &self.display);
        command
    }

    /// Puts a shell script in place of one of the system's programs.
    pub fn stand_in(&self, program: &str, script: &str) {
        use std::os::unix::fs::PermissionsExt;
        let file = self
            .folder
            .write(self.folder.on_shelf("bin").join(program).to_str().unwrap(), format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(file, PermissionsExt::from_mode(0o755)).unwrap();
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        text(&self.program("xdotool", arguments).output().unwrap().stdout).trim().into()
    }

    #[track_caller]
    pub fn await_title(&self, part: &str) {
        eventually(&format!("the title has {part}"), || self.xdotool("getwindowname WINDOW").contains(part));
    }

    pub fn log(&self) -> String {
        text(&self.folder.read("log"))
    }

    /// Does something, and waits for the terminal to say `part` once more.
    #[track_caller]
    pub fn expect<T>(&self, part: &str, action: impl FnOnce() -> T) {
        let before = self.log().matches(part).count();
        action();
        eventually(&format!("the terminal says {part}"), || self.log().matches(part).count() > before);
    }

    /// What the X server shows.
    pub fn screen(&self) -> RgbImage {
        self.grab(&format!("-draw_mouse 0 -window_id {}", self.window))
    }

    pub fn grab(&self, options: &str) -> RgbImage {
        let arguments =
            format!("-v error -f x11grab {options} -i {} -frames:v 1 -f image2pipe -c:v bmp -", self.display);
        image::load_from_memory(&succeed(&mut self.folder.program("ffmpeg", &arguments)).stdout).unwrap().into_rgb8()
    }

    /// What the screenshot key saves.
    pub fn screenshot(&self) -> Heat {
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
    pub fn ticks_in_a_second(&self) -> u64 {
        let ticks = || {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.app.as_ref().unwrap().0.id())).unwrap();
            stat.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum::<u64>()
        };
        let before = ticks();
        std::thread::sleep(std::time::Duration::from_secs(1));
        ticks() - before
    }

    /// Clicks as a hand does, which waits to see what happens. The fire must be moving.
    pub fn click(&self, x: u32, y: u32) {
        for step in [&format!("mousemove --window WINDOW {x} {y}"), "click 1"] {
            self.xdotool(step);
            self.await_frames(3);
        }
        self.xdotool("sleep 0.2");
    }

    pub fn await_frames(&self, count: usize) {
        let (x, window) = (x11rb::connect(Some(&self.display)).unwrap().0, self.window.parse().unwrap());
        let shown = || {
            let size = x.get_geometry(window).unwrap().reply().unwrap();
            x.get_image(xproto::ImageFormat::Z_PIXMAP, window, 0, 0, size.width, size.height, !0)
                .unwrap()
                .reply()
                .unwrap()
                .data
        };
        for _ in 0..count {
            let before = shown();
            eventually("a frame is drawn", || shown() != before);
        }
    }

    /// Does what a file manager does, by the XDND protocol, and stays until `is_taken` returns.
    pub fn drop_file(&self, name: &str, is_taken: impl FnOnce()) {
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
        is_taken();
    }

    pub fn quit(self) {
        self.xdotool("key q");
        self.ends_with(0);
    }

    pub fn ends_with(mut self, code: i32) -> Vec<String> {
        let app = &mut self.app.as_mut().unwrap().0;
        eventually("the window closes", || app.try_wait().unwrap().is_some());
        let status = app.wait().unwrap();
        assert_eq!(status.code(), Some(code), "{}", self.log());
        self.folder.names()
    }
}
