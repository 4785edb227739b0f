//! Commands in words, their queue, and OSC.

use std::net::UdpSocket;
use std::time::Duration;

use lieska::controller::{Change, Command, Controller, Effect, Queue, Request};
use lieska::{Dial, Draft, Loader, Preset, SETTINGS, Settings};
use proptest::prelude::*;

use crate::live::*;
use crate::support::*;

/// A scene loads only when the test says so.
struct Desk {
    controller: Controller,
    queue: Queue,
    loader: Loader,
    loading: Option<Box<Request>>,
    done: Vec<Effect>,
}

impl Desk {
    fn new() -> Self {
        let (draft, mut loader) = (Draft::new("hearth", Preset::default()), Loader::without_disk());
        let controller = Controller::new(draft.clone(), draft.load(&mut loader).unwrap());
        Self { controller, queue: Queue::default(), loader, loading: None, done: Vec::new() }
    }

    fn note(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            if let Effect::Load(request) = effect { self.loading = Some(request) } else { self.done.push(effect) }
        }
    }

    fn say(&mut self, lines: &str) {
        for line in lines.split("; ") {
            let effects = self.queue.push(line.parse().unwrap(), &mut self.controller, Duration::ZERO);
            self.note(effects);
        }
    }

    /// Returns how many loads it took.
    fn settle(&mut self) -> usize {
        let Some(request) = self.loading.take() else { return 0 };
        match request.draft.reload(&mut self.loader) {
            Ok(scene) => drop(self.controller.loaded(&request, scene)),
            Err(_) => self.controller.refused(&request),
        }
        let effects = self.queue.go_on(&mut self.controller, Duration::ZERO);
        self.note(effects);
        1 + self.settle()
    }

    fn after(&mut self, lines: &str) -> Settings {
        self.say(lines);
        self.settle();
        self.controller.scene().settings().clone()
    }
}

#[test]
fn a_number_never_waits_and_a_replay_waits_for_its_text() {
    let mut desk = Desk::new();
    desk.say("preset alert; set text  Bob's \"<b>\" #1; replay; set glow 2");
    assert_eq!(desk.done, [Effect::Fire(Change::Set(Dial::Glow, 2.0))]);
    assert_eq!(desk.settle(), 2);
    assert!(desk.done.contains(&Effect::Fire(Change::Seek(Duration::ZERO))));
    assert_eq!(desk.controller.scene().settings().text, "Bob's \"<b>\" #1");
    assert_eq!(desk.after("set seed 4; preset torch; set glow 3").glow, 3.0);
    assert_eq!(desk.after("set text Hi; set text").text, "");
}

#[test]
fn a_thousand_changes_load_twice_and_steps_through_a_list_all_count() {
    let mut desk = Desk::new();
    (0..1000).for_each(|seed| desk.say(&format!("set seed {seed}")));
    assert_eq!((desk.settle(), desk.controller.scene().settings().seed), (2, 999));
    assert_eq!(desk.after("set seed 1; next-flow; next-flow; next-flow").flow, "right");
}

#[test]
fn a_fader_reaches_every_number_switch_and_list() {
    let mut desk = Desk::new();
    let low =
        desk.after("fader speed 0.25; fader layers 1; fader wrap 0.7; fader flow 0.08; fader front 9; set sparks 20.6");
    assert_eq!(
        (low.speed, low.layers, low.wrap, &*low.flow, low.front, low.sparks),
        (0.5, 8, true, "down", lieska::Front::Inward, 21)
    );
    desk.after("set flow wave; fader sway 0; react glow bass:0..1; animate smoke 0:0,1:1");
    let scene = desk.controller.scene();
    assert!(scene.parameters().any(|(one, value)| one.key == "sway" && value == 0.0));
    assert_eq!((scene.reactions().count(), scene.keyframes().count()), (1, 1));
    for setting in SETTINGS.iter().filter(|setting| setting.dial().is_some()) {
        desk.say(&format!("fader {0} 0; fader {0} 1", setting.key()));
    }
    assert!(!desk.done.iter().any(|effect| matches!(effect, Effect::Refusal(_))));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_burst_ends_where_the_same_lines_one_by_one_would(
        lines in prop::collection::vec("set (glow|seed) [123]|set flow (wave|down)|set (palette|tint) nope|preset (torch|gas)|fader smoke 0\\.[05]|replay", 1..9),
    ) {
        let (mut burst, mut patient) = (Desk::new(), Desk::new());
        lines.iter().for_each(|line| drop(patient.after(line)));
        prop_assert_eq!(&burst.after(&lines.join("; ")), patient.controller.scene().settings());
    }

    #[test]
    fn no_line_panics(line in "(set|fader|blend|pointer|react|animate|reset|quit|)[ \t]{0,2}(glow|-1|nan|1e39|\\PC{0,4})[ \t]?\\PC{0,6}") {
        match line.parse::<Command>() {
            Ok(command) => drop(Desk::new().controller.run(command, Duration::ZERO)),
            Err(error) => prop_assert!(error.to_string().len() > 20),
        }
    }
}

/// With a port of the system's choosing.
fn listening(folder: Folder, arguments: &str) -> (Live, String) {
    let live = Live::start(folder, &format!("{arguments} --blend 0 --osc 0"));
    let port = live.log().split("OSC on 127.0.0.1:").nth(1).unwrap().lines().next().unwrap().into();
    (live, port)
}

#[test]
#[ignore = "needs liblo's oscsend"]
fn osc_takes_ints_floats_faders_buttons_bundles_and_saved_presets() {
    let folder = Folder::new();
    folder.write(
        folder.on_shelf("presets/My Own.toml").to_str().unwrap(),
        "rule = 'classic'\nfuel = 'wall'\npalette = 'black,lime'",
    );
    let (live, port) = listening(folder, "classic --size 32x18");
    let send = |message: &str| {
        drop(succeed(live.folder.program("oscsend", &format!("127.0.0.1 {port}")).args(message.split('|'))))
    };
    send("/lieska/preset/gas|f|1");
    live.sees("gas", |[red, _, blue, _]| blue > red);
    send("/lieska/preset|s|my own");
    live.sees("green", |[_, green, ..]| green > 170.0);
    for (message, is_lit) in [
        ("/lieska/set/lit|i|0", false),
        ("/lieska/set/lit|f|1", true),
        ("/lieska/fader/burnt|d|1", false),
        ("/lieska/set|sh|burnt|0", true),
    ] {
        send("/lieska/pause|f|0");
        send(message);
        live.sees(message, |[_, green, ..]| if is_lit { green > 170.0 } else { green == 0.0 });
    }
    live.folder.write(
        "bundle",
        "/lieska/set/palette s \"black,red\"\n/lieska/set/layers f 3.0\n/lieska/set/palette s \"black,blue\"\n",
    );
    succeed(&mut live.folder.program("oscsendfile", &format!("127.0.0.1 {port} bundle")));
    live.sees("blue", |[_, _, blue, _]| blue > 170.0);
    assert!(!live.quit().contains("lieska:"));
}

#[test]
#[ignore = "needs liblo's oscsend"]
fn osc_names_no_file_writes_none_and_does_not_quit() {
    let folder = Folder::new();
    for name in ["green.hex", "green"] {
        folder.write(name, "000000\n00ff00");
    }
    let preset = folder.write("a.toml", "palette = 'green.hex'");
    let (live, port) = listening(folder, PLAIN_FIRE);
    let send = |message: &str| {
        drop(succeed(live.folder.program("oscsend", &format!("127.0.0.1 {port}")).args(message.split('|'))))
    };
    for (message, answer) in [
        ("/lieska/set/palette|s|green.hex", "palette can be given a built-in"),
        ("/lieska/set/Cooling_Map|s|green", "cooling-map can be"),
        ("/lieska/set|s|font  green ", "font can be"),
        ("/lieska/set/obstacle/green.hex", "obstacle can be"),
        ("/lieska/set/fuel|s|\\\\host\\share", "fuel can be"),
        (&format!("/lieska/preset|s|{preset}"), "no built-in or saved"),
        ("/lieska/preset|s|../../a", "`../../a`"),
        ("/lieska/open|s|green.hex", "/lieska/open is only"),
        ("/lieska/quit", "/lieska/quit is only"),
        ("/lieska/screenshot|i|1", "/lieska/screenshot is only"),
        ("/lieska/export", "/lieska/export is only"),
        ("/other|i|1", "does not start"),
    ] {
        [message; 2].into_iter().for_each(send);
        live.hears(answer);
    }
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let nested = (0..400).fold(b"/lieska/deep\0\0\0\0,\0\0\0".to_vec(), |inner, _| {
        [&b"#bundle\0\0\0\0\0\0\0\0\x01"[..], &(inner.len() as u32).to_be_bytes(), &inner].concat()
    });
    for (packet, answer) in [(vec![b'/'; 9000], "8192 bytes"), (b"hello".to_vec(), "not OSC"), (nested, "`deep`")] {
        socket.send_to(&packet, format!("127.0.0.1:{port}")).unwrap();
        live.hears(answer);
    }
    send("/lieska/set/text|s|x\nquit");
    send("/lieska/set/palette|s|black,blue");
    live.sees("blue", |[red, _, blue, _]| blue > red);
    assert!(
        live.frames().iter().all(|frame| frame[1] < 50.0)
            && live.folder.names() == ["a.toml", "green", "green.hex", "log"]
    );
    assert_mentions(&live.folder.fail(1, &format!("stream --osc {port}")), &["--osc", &port, "in use"]);
    assert_eq!(live.quit().matches("lieska: ").count(), 15);
}
