//! The controller, with no window, clock or GPU.

use std::time::Duration;

use lieska::controller::{Change, Command, Controller, Effect, Gesture, Request};
use lieska::{Catalogue, Dial, Draft, Loader, Preset, STEP, Size, Stroke, Value};
use proptest::prelude::*;

use crate::support::*;

/// Loads whatever is asked for at once, unless it is told to hold it.
struct Shell {
    controller: Controller,
    loader: Loader,
    now: Duration,
}

fn set(key: &str, value: impl Into<Value>) -> Command {
    Command::Set(key.into(), value.into())
}

impl Shell {
    fn new() -> Self {
        let (draft, mut loader) =
            (Draft::new("hearth", Preset::parse("flow = 'wave'").unwrap()), Loader::without_disk());
        let scene = draft.load(&mut loader).unwrap();
        Self { controller: Controller::new(draft, scene), loader, now: Duration::ZERO }
    }

    fn answer(&mut self, request: &Request) -> Vec<Effect> {
        match request.draft.reload(&mut self.loader) {
            Ok(scene) => return self.controller.loaded(request, scene),
            Err(_) => self.controller.refused(request),
        }
        Vec::new()
    }

    fn held(&mut self, command: Command) -> Request {
        match &self.controller.run(command, self.now)[..] {
            [.., Effect::Load(request)] => (**request).clone(),
            other => panic!("{other:?}"),
        }
    }

    fn run(&mut self, command: Command) -> Vec<Effect> {
        let effects = self.controller.run(command, self.now);
        if let [.., Effect::Load(request)] = &effects[..] {
            self.answer(request);
        }
        effects
    }

    fn value(&self, key: &str) -> String {
        let table: toml::Table = self.controller.scene().to_preset().to_toml(".".as_ref()).parse().unwrap();
        table[key].to_string()
    }
}

#[test]
fn a_number_goes_straight_to_the_fire_and_a_bad_one_is_refused() {
    let mut shell = Shell::new();
    assert_eq!(shell.run(set("Eddy_Size", 2)), [Effect::Fire(Change::Set(Dial::EddySize, 2.0))]);
    assert_eq!(shell.run(set("sway", "1.5")), [Effect::Fire(Change::Set(Dial::Parameter(0), 1.5))]);
    for (command, word) in [(set("speed", 99), "speed"), (set("sway", -1), "0 to 2"), (set("swya", 1), "`sway`")] {
        let [Effect::Refusal(error)] = &shell.run(command)[..] else { panic!("{word} was taken") };
        assert_mentions(&error.to_string(), &[word]);
    }
    assert_eq!([shell.value("eddy-size"), shell.value("sway")], ["2.0", "1.5"]);
}

#[test]
fn a_number_that_is_set_while_a_scene_loads_is_not_lost() {
    let mut shell = Shell::new();
    let request = shell.held(set("palette", "ice"));
    shell.run(set("glow", 3));
    assert_eq!(shell.answer(&request), [Effect::Fire(Change::Set(Dial::Glow, 3.0))]);
    assert_eq!([shell.value("palette"), shell.value("glow")], ["\"ice\"", "3.0"]);
}

#[test]
fn a_drag_is_one_edit_and_a_refused_one_is_none() {
    let mut shell = Shell::new();
    let usual = shell.value("glow");
    (1..4).for_each(|glow| drop(shell.run(set("glow", glow))));
    shell.now += Duration::from_secs(5);
    shell.run(set("glow", 4));
    shell.run(set("palette", "nowhere.gpl"));
    assert!(!shell.controller.draft().edits.states("palette"));
    for (command, glow) in
        [(Command::Undo, "3.0"), (Command::Undo, &usual), (Command::Undo, &usual), (Command::Redo, "3.0")]
    {
        shell.run(command);
        assert_eq!(shell.value("glow"), glow);
    }
}

#[test]
fn a_file_goes_where_its_extension_says_and_joins_the_choices() {
    let mut shell = Shell::new();
    for (file, key) in [("a.WGSL", "flow"), ("a.gpl", "palette"), ("a.svg", "fuel"), ("a.otf", "font")] {
        let request = shell.held(Command::Open(file.into()));
        assert_eq!(request.draft.edits.value(key), Some(&file.into()));
    }
    shell.loader.supply("a.toml", *b"version = 1");
    shell.run(Command::Open("a.toml".into()));
    shell.run(Command::Cycle(Catalogue::Presets, 1));
    assert_eq!(shell.controller.draft().base, "hearth");
    shell.run(Command::Cycle(Catalogue::Presets, -1));
    assert!(shell.controller.draft().base == "a.toml" && shell.value("flow") == "\"wave\"");
}

#[test]
fn moved_fuel_is_drawn_anew_once_it_rests_and_a_paused_fire_moves_only_by_steps() {
    let mut shell = Shell::new();
    shell.run(Command::Step);
    shell.run(Command::Step);
    assert_eq!([0, 1].map(|_| shell.controller.start_frame(shell.now)), [2 * STEP, Duration::ZERO]);
    assert_eq!(shell.run(set("fuel-x", 0.5)), [Effect::Fire(Change::Set(Dial::FuelX, 0.5))]);
    assert!(shell.controller.end_frame(STEP, None).is_empty() && !shell.controller.is_idle());
    assert!(matches!(shell.controller.end_frame(60 * STEP, None)[..], [Effect::Load(_)]) && shell.controller.is_idle());
}

#[test]
fn a_slow_gpu_gets_a_coarser_picture_of_the_same_scene() {
    let mut shell = Shell::new();
    shell.run(Command::Resize(Size::new(3840, 2160)));
    let mut cells = Vec::new();
    for second in 1..6 {
        if let [Effect::Load(request), ..] =
            &shell.controller.end_frame(Duration::from_secs(second), Some(40 * STEP))[..]
        {
            shell.answer(request);
            cells.push(request.shown(shell.controller.scene(), None).settings().cell);
        }
    }
    assert!(cells[0] == 0 && cells[1] > 1 && shell.value("cell") == "0", "{cells:?}");
}

#[test]
fn detail_comes_back_when_there_is_time_and_a_gpu_at_its_limit_stops_trying() {
    let mut shell = Shell::new();
    shell.run(Command::Resize(Size::new(1280, 720)));
    // The rows of heat and the cell at each change, on a GPU that takes so long for each cell.
    let mut changes = |frames: u32, milliseconds: fn(u32) -> u64| {
        let (mut seen, mut cell) = (Vec::new(), 0);
        for _ in 0..frames {
            let work = Some(Duration::from_millis(milliseconds(cell)));
            if let [Effect::Load(request), ..] = &shell.controller.end_frame(Duration::MAX, work)[..] {
                shell.answer(request);
                let shown = request.shown(shell.controller.scene(), None);
                cell = shown.settings().cell;
                seen.push((burnt(shown, Size::new(1280, 720), 0).fire().tally().heat_rows, cell));
            }
        }
        seen
    };
    assert_eq!(changes(99, |_| 999), [(360, 0), (180, 2)]);
    assert_eq!(changes(999, |_| 5), [(240, 2), (360, 2), (360, 0)]);
    let at_its_limit = changes(20_000, |cell| if cell == 0 { 50 } else { 15 });
    assert!((5..16).contains(&at_its_limit.len()), "{at_its_limit:?}");
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_scene_is_always_the_draft_and_undo_leads_back(picks in prop::collection::vec((0usize..8, 0.0..2.0), 1..12)) {
        let mut shell = Shell::new();
        let start = shell.controller.scene().to_preset();
        for &(pick, number) in &picks {
            let cycles = [Catalogue::Presets, Catalogue::Flows, Catalogue::Palettes].map(|set| Command::Cycle(set, 3));
            let others = [set("speed", number), set("sway", number), set("fuel", "gone.png"), Command::Undo, Command::Redo];
            shell.run([&cycles[..], &others].concat().swap_remove(pick));
            let loaded = shell.controller.draft().reload(&mut shell.loader).unwrap();
            prop_assert_eq!(loaded.to_preset(), shell.controller.scene().to_preset());
        }
        let (wanted, mut other) = (shell.controller.scene(), Draft::new("explosion", Preset::default()));
        other.edits = other.edits_for(wanted, &mut shell.loader).unwrap();
        prop_assert_eq!(other.load(&mut shell.loader).unwrap().to_preset(), wanted.to_preset());
        picks.iter().for_each(|_| drop(shell.run(Command::Undo)));
        prop_assert_eq!(shell.controller.scene().to_preset(), start);
    }
}

#[test]
fn painting_is_an_edit_that_is_saved_undone_and_not_lost_to_a_load() {
    let mut shell = Shell::new();
    let paint = |from: f32, to: f32| {
        Command::Gesture(Gesture::Paint(Stroke { from: [from, 0.0], to: [to, 0.0], radius: 0.02 }))
    };
    [paint(0.0, 0.0), paint(0.0, 0.1), paint(0.1, 0.1)].into_iter().for_each(|command| drop(shell.run(command)));
    let request = shell.held(set("palette", "ice"));
    shell.run(paint(0.3, 0.4));
    let (first, both) = (
        "paint 0.0200 0.000,0.000 0.100,0.000",
        "paint 0.0200 0.000,0.000 0.100,0.000; paint 0.0200 0.300,0.000 0.400,0.000",
    );
    assert!(
        shell.answer(&request).contains(&Effect::Fire(Change::Repaint(both.into()))) && shell.controller.is_unsaved()
    );
    let strokes = |shell: &Shell| shell.controller.scene().settings().strokes.clone();
    for (command, expected) in [
        (Command::Restart, ""),
        (Command::Undo, both),
        (Command::Undo, first),
        (Command::Undo, first),
        (Command::Undo, ""),
    ] {
        shell.run(command);
        assert_eq!(strokes(&shell), expected);
    }
    assert!(!shell.controller.is_unsaved());
}

#[test]
fn saved_strokes_burn_in_any_fire_and_bad_ones_are_named() {
    for start in ["version = 2", "rule = 'classic'"] {
        let toml = format!("{start}\nfuel = 'none'\nstrokes = 'paint 0.03 -0.6,-0.3 0.6,-0.3; douse 0.5 0.6,-0.3'");
        let mut screen = burnt(scene(&toml).showing_heat(), SMALL, 0);
        screen.fire().restart(Duration::ZERO);
        screen.advance(STEP * 9).unwrap();
        assert!((Heat::of(&mut screen).weighted(|x, _| x) + 0.25).abs() < 0.06, "{start}");
    }
    assert_mentions(&error("strokes = 'paint 0.1 0,0; smear 0.1 0,0'"), &["strokes", "smear 0.1 0,0"]);
}
