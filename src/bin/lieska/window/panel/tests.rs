//! The panel and a controller, with no display or GPU.

use std::time::Duration;

use egui::{Key, Modifiers, Pos2, Rect, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use lieska::controller::{Command, Controller, Effect};
use lieska::{Draft, Loader, Preset, SETTINGS, Settings};

use super::widgets::title;
use super::{Panel, Purpose, View, Wish, theme};

struct Desk {
    panel: Panel,
    controller: Controller,
    loader: Loader,
    time: Duration,
    sound: Option<lieska::Sound>,
    picture: Rect,
    /// What only a window could grant.
    wishes: Vec<Wish>,
}

struct User(Harness<'static, Desk>);

impl Desk {
    fn run(&mut self, command: Command) {
        if let Command::Seek(time) = command {
            self.time = time;
        }
        for effect in self.controller.run(command, Duration::ZERO) {
            match effect {
                Effect::Load(request) => {
                    drop(self.controller.loaded(&request, request.draft.reload(&mut self.loader).unwrap()))
                }
                Effect::Refusal(error) => panic!("{error}"),
                _ => {}
            }
        }
    }

    fn show(&mut self, ui: &mut egui::Ui) {
        let (mut wishes, controller) = (Vec::new(), &self.controller);
        self.picture = self.panel.show(
            ui,
            &View {
                controller,
                burning: controller.scene(),
                size: controller.scene().settings().size,
                time: self.time,
                sound: self.sound,
                export: None,
            },
            &mut wishes,
        );
        for wish in wishes {
            match wish {
                Wish::Command(command) if !matches!(command, Command::Shell(_)) => self.run(command),
                other => self.wishes.push(other),
            }
        }
    }
}

impl User {
    fn at(preset: &str, size: [f32; 2]) -> Self {
        let (draft, mut loader, mut panel) =
            (Draft::new(preset, Preset::default()), Loader::default(), Panel::new(None));
        panel.is_open = true;
        let controller = Controller::new(draft.clone(), draft.load(&mut loader).unwrap());
        let desk = Desk {
            panel,
            controller,
            loader,
            time: Duration::ZERO,
            sound: None,
            picture: Rect::NOTHING,
            wishes: Vec::new(),
        };
        let builder = Harness::builder().with_size(size).with_context_setup(theme::apply);
        Self(builder.build_ui_state(|ui, desk: &mut Desk| desk.show(ui), desk))
    }

    fn of(preset: &str) -> Self {
        Self::at(preset, [1280.0, 720.0])
    }

    fn settings(&self) -> &Settings {
        self.0.state().controller.scene().settings()
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.0.run_steps(4);
    }

    fn sees(&self, label: &str) -> bool {
        self.0.query_all_by_label(label).next().is_some()
    }

    fn slider(&self, label: &str) -> Rect {
        self.0.get_by_role_and_label(Role::Slider, label).rect()
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.0.hover_at(from);
        self.0.step();
        self.0.drag_at(from);
        for share in [0.0, 0.5, 1.0] {
            self.0.hover_at(from.lerp(to, share));
            self.0.step();
        }
        self.0.drop_at(to);
        self.0.run_steps(3);
    }

    fn slide_to_the_end(&mut self, label: &str) {
        self.drag(self.slider(label).center(), self.slider(label).right_center() + vec2(9.0, 0.0));
    }

    fn search(&mut self, words: &str) {
        self.0.get_by_label("Search").focus();
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.get_by_label("Search").type_text(words);
        self.0.run_steps(3);
    }
}

#[test]
fn first_things_and_the_whole_picture_fit_a_small_window() {
    let mut user = User::at("hearth", [960.0, 540.0]);
    let window = Rect::from_min_size(Pos2::ZERO, vec2(960.0, 540.0));
    let export = user.0.get_by_label("Export…").rect();
    assert!(window.contains_rect(export) && user.slider("Smoke").bottom() < export.top());
    assert!(
        ["Hearth", "Your file", "ice palette", "Replay"]
            .iter()
            .all(|label| window.contains_rect(user.0.get_by_label(label).rect()))
    );
    for (size, aspect) in [("1280x720", 16.0 / 9.0), ("128x256", 0.5)] {
        user.0.state_mut().run(Command::Set("size".into(), size.into()));
        user.0.run_steps(2);
        let picture = user.0.state().picture;
        assert!(
            window.contains_rect(picture) && (picture.aspect_ratio() - aspect).abs() < 0.01 && picture.height() > 280.0
        );
    }
}

#[test]
fn every_setting_can_be_found_unless_it_does_nothing() {
    for (preset, dead) in [("title", "kelvin-hot"), ("classic", "smoke")] {
        let mut user = User::of(preset);
        for setting in SETTINGS {
            user.search(&setting.key());
            let is_used = user.0.state().controller.scene().uses(setting);
            let is_shown = user.0.query_all_by_label(&title(&setting.key())).next().is_some();
            assert!(is_shown == is_used && !(is_shown && setting.key() == dead), "{} in {preset}", setting.key());
        }
    }
}

#[test]
fn a_change_can_be_reset_and_a_switch_of_preset_undone() {
    let mut user = User::of("hearth");
    user.slide_to_the_end("Smoke");
    assert!(user.settings().smoke == 2.0 && user.sees("Save •"));
    user.click("Candle");
    assert!(user.settings().flow == "plume" && user.sees("Save"));
    user.click("Undo");
    assert!(user.settings().flow == "up" && user.settings().smoke == 2.0);
    user.click("Reset smoke");
    assert!(user.settings().smoke == 0.0 && !user.sees("Reset smoke"));
}

#[test]
fn what_burns_is_typed_or_picked_and_moved_and_scaled_by_dragging() {
    let mut user = User::of("hearth");
    user.0.query_all_by_label("Text").next().unwrap().click();
    user.0.run_steps(3);
    let words = user.0.get_by_role_and_label(Role::TextInput, "Words");
    words.focus();
    words.type_text("!");
    user.0.run_steps(3);
    assert!(user.settings().text.len() == 6 && user.sees("Font"));

    let picture = user.0.state().picture;
    user.drag(picture.center(), picture.center() + picture.size() * vec2(0.1, -0.2));
    assert!((user.settings().fuel_x - 0.1).abs() < 0.005 && (user.settings().fuel_y - 0.2).abs() < 0.005);
    let [left, top, right, bottom] = user.0.state().controller.scene().fuel_place(user.settings().size);
    let (corner, centre) =
        (picture.lerp_inside([left, bottom]), picture.lerp_inside([left.midpoint(right), top.midpoint(bottom)]));
    user.drag(corner, corner.lerp(centre, 0.5));
    assert!((user.settings().fuel_size - 0.5).abs() < 0.02, "{}", user.settings().fuel_size);

    user.click("Your file");
    assert_eq!(user.0.state().wishes, [Wish::Pick(Purpose::Setting("fuel".into()))]);
}

#[test]
fn a_gradients_stops_are_added_dragged_coloured_and_removed() {
    let mut user = User::of("hearth");
    user.0.state_mut().run(Command::Set("palette".into(), "black,red".into()));
    user.0.run_steps(2);
    user.click("Add a colour");
    assert_eq!(user.settings().palette, "#000000 0%,#800000 50%,#ff0000 100%");
    let (stop, bar) = (user.0.get_by_label("Colour 3").rect().center(), user.0.get_by_label("Add a colour").rect());
    user.drag(stop, stop - vec2(0.25 * bar.width(), 0.0));
    user.click("Colour 3");
    user.drag(user.slider("Hue").center(), user.slider("Hue").center());
    assert_eq!(user.settings().palette, "#000000 0%,#008080 25%,#ff0000 100%");
    user.click("Remove");
    assert_eq!(user.settings().palette, "#000000 0%,#ff0000 100%");
}

#[test]
fn a_slider_is_keyed_at_the_playhead_and_its_keyframes_move_ease_and_go() {
    let mut user = User::of("hearth");
    let written = |user: &User| {
        user.0.state().controller.scene().to_preset().as_text()[1]
            .iter()
            .map(|(_, track)| track.clone())
            .collect::<String>()
    };
    user.0.state_mut().time = Duration::from_secs(60);
    user.click("Keyframe for smoke");
    user.drag(user.slider("Time").center(), user.slider("Time").center());
    user.slide_to_the_end("Smoke");
    assert_eq!(written(&user), "0:0:ease, 2:2:ease");

    let second = user.0.get_by_label("smoke keyframe 2").rect().center();
    user.drag(second, second + vec2(2000.0, 0.0));
    user.click("smoke keyframe 2");
    user.click("Hold");
    assert_eq!(written(&user), "0:0:ease, 4:2:hold");
    for _ in 0..2 {
        user.click("smoke keyframe 1");
        user.click("Remove");
    }
    assert!(written(&user).is_empty() && user.settings().smoke == 2.0);
}

#[test]
fn a_mistyped_size_limit_is_named_and_the_old_one_stays() {
    let mut user = User::of("hearth");
    user.click("Export…");
    user.click("GIF");
    let mut limit_after = |text: &str| {
        let is_the_limit =
            |node: &egui_kittest::Node| node.accesskit_node().data().placeholder() == Some("such as 128 KB");
        user.0.query_all_by_role(Role::TextInput).find(is_the_limit).unwrap().focus();
        user.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        user.0.event(egui::Event::Text(text.into()));
        user.0.key_press(Key::Enter);
        user.0.run_steps(4);
        let limit = user.0.state().panel.export.options(user.0.state().controller.scene()).max_size;
        (limit.map(|limit| limit.as_u64()), user.sees("“big” is not a size, such as 128 KB."))
    };
    let limits = ["128 KB", "big", " "].map(&mut limit_after);
    assert_eq!(limits, [(Some(128_000), false), (Some(128_000), true), (None, false)]);
}

#[test]
fn the_export_page_fills_in_the_command_lines_options() {
    let mut user = User::of("alert");
    let options = |user: &User| user.0.state().panel.export.options(user.0.state().controller.scene());
    user.click("Export…");
    assert!(options(&user).once && options(&user).alpha);
    user.click("MP4");
    user.click("Loop");
    assert!(options(&user).looping && !options(&user).alpha && !user.0.state().panel.is_transparent());
    user.click("Over checkers");
    assert!(options(&user).alpha && options(&user).output.ends_with("lieska-1.webm"));
    user.click("WebP");
    assert!(options(&user).output.ends_with("lieska-1.webp") && user.0.query_by_label("At most").is_some());
    user.click("Sheet");
    user.click("Copy as command");
    assert!(options(&user).sheet.unwrap().cells() == 32 && user.0.state().wishes == [Wish::CopyCommand]);
}

#[test]
fn it_works_by_keyboard() {
    let mut user = User::of("hearth");
    let tab_to = |user: &mut User, role: Role, label: &str| {
        let has_focus = |user: &mut User| {
            user.0.key_press(Key::Tab);
            user.0.run_steps(2);
            user.0.get_by_role_and_label(role, label).is_focused()
        };
        assert!((0..120).any(|_| has_focus(user)), "Tab never reaches {label}");
    };
    for (role, label, key) in [
        (Role::Button, "ice palette", Key::Space),
        (Role::Slider, "Smoke", Key::ArrowRight),
        (Role::Button, "Move the fuel", Key::ArrowUp),
    ] {
        tab_to(&mut user, role, label);
        user.0.key_press(key);
        user.0.run_steps(2);
    }
    assert!(user.settings().palette == "ice" && user.settings().smoke > 0.0 && user.settings().fuel_y > 0.0);
}

#[test]
fn the_meters_and_the_dance_show_only_with_sound() {
    let mut user = User::of("hearth");
    assert!(!user.sees("dance value"));
    user.0.state_mut().sound = Some(lieska::Sound::new([0.1, 0.9, 0.2, 0.3, 1.0], [0.5; 32]));
    user.0.state_mut().run("react glow beat:0..2".parse().unwrap());
    user.0.run_steps(2);
    assert!(user.sees("dance value") && user.sees("beat, from 0 to 2"));
    assert!(user.sees("level 0.1, bass 0.9, mid 0.2, treble 0.3, beat 1.0"));
}
