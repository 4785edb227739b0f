//! Flames of several layers: what sets them apart from a painted fire.

use std::time::Duration;

use lieska::{Catalogue, Dial, Offscreen, Preset, STEP, Size};

use crate::support::*;

#[test]
fn sheets_are_the_same_fire_at_any_size_and_frame_rate() {
    let at = |size: Size, hertz: u32| {
        let mut screen = burnt(preset("hearth", "").showing_heat(), size, 0);
        (0..2 * hertz).for_each(|_| screen.advance(Duration::from_secs(1) / hertz).unwrap());
        Heat::of(&mut screen)
    };
    let usual = at(SMALL, 60);
    assert!(usual.correlation(&at(Size::new(3840, 2160), 60)) > 0.99);
    for hertz in [24, 144] {
        let other = at(SMALL, hertz);
        let (likeness, height) = (usual.correlation(&other), other.mean() / usual.mean());
        assert!(likeness > 0.9 && (height - 1.0).abs() < 0.1, "{hertz} Hz: {likeness}, {height}");
    }
}

#[test]
fn more_rows_of_heat_give_the_same_fire_with_finer_detail() {
    let [few, usual, many] = [180, 360, 720].map(|rows| {
        let scene = preset("hearth", &format!("heat-rows = {rows}\nsparks = 0\nshutter = 0"));
        Heat::of(&mut burnt(scene, Size::new(400, 720), 60))
    });
    let detail = |heat: &Heat| {
        average(heat.values.windows(3).map(|v| (f64::from(v[0]) - 2.0 * f64::from(v[1]) + f64::from(v[2])).abs()))
    };
    assert!(detail(&few) < detail(&usual) && 1.1 * detail(&usual) < detail(&many));
    let (likeness, light) = (usual.correlation(&many), many.mean() / usual.mean());
    assert!(likeness > 0.9 && (light - 1.0).abs() < 0.1, "{likeness}, {light}");
}

#[test]
fn sheets_are_coloured_in_larger_cells_as_the_picture_grows() {
    let sides = |toml: &str| {
        [720, 1080, 2160, 4320].map(|rows| preset("hearth", toml).settings().cell_side(Size::new(9, rows)))
    };
    assert_eq!([sides(""), sides("layers = 1"), sides("cell = 1")], [[1, 2, 3, 4], [1; 4], [1; 4]]);
}

#[test]
fn a_rim_rises_over_more_than_a_pixel() {
    let frames =
        film(&mut burnt(preset("hearth", "sparks = 0\nglow = 0\nshutter = 0"), Size::new(400, 480), 50), 3, STEP * 9);
    let pairs = Vec::from_iter(frames.iter().flat_map(|frame| frame.values.chunks(400)).flat_map(|row| row.windows(2)));
    let count =
        |least: u8| pairs.iter().filter(|pair| pair[0].min(pair[1]) < 8 && pair[0].max(pair[1]) > least).count();
    assert!(11 * count(140) < count(8), "{} of {}", count(140), count(8));
}

#[test]
fn a_fire_that_has_just_warmed_up_looks_like_one_that_has_long_burnt() {
    for name in ["hearth", "torch", "campfire"] {
        let steps = built_in(name).settings().steps_to_light(SMALL);
        let [young, old] = [steps, 300].map(|steps| {
            let mut screen = burnt(built_in(name), Size::new(100, 180), 0);
            screen.fire().restart(STEP * (300 - steps));
            film(&mut screen, 1, STEP * steps).remove(0)
        });
        assert!(old.mean() > 5.0 && mean_difference(&young.values, &old.values) < 0.3, "{name}");
    }
}

#[test]
fn any_number_of_layers_burns_about_as_brightly_and_survives_a_change() {
    let mut screen = burnt(preset("hearth", ""), SMALL, 80);
    let usual = Heat::of(&mut screen).mean();
    for layers in [8, 5, 3, 2] {
        screen.fire().set_scene(preset("hearth", &format!("layers = {layers}"))).unwrap();
        let light = film(&mut screen, 1, STEP)[0].mean() / usual;
        assert!((0.6..1.6).contains(&light), "{layers}: {light}");
    }
}

#[test]
fn sheets_come_back_as_they_were_after_a_spell_as_one_layer() {
    let [mut changed, mut steady] = [(); 2].map(|()| burnt(preset("hearth", "sparks = 0"), SMALL, 10));
    for (layers, steps) in [(1, 10), (4, 120)] {
        changed.fire().set_scene(preset("hearth", &format!("sparks = 0\nlayers = {layers}"))).unwrap();
        [&mut changed, &mut steady].into_iter().for_each(|screen| screen.advance(STEP * steps).unwrap());
    }
    let likeness = Heat::of(&mut changed).correlation(&Heat::of(&mut steady));
    assert!(likeness > 0.99, "{likeness}");
}

#[test]
fn a_change_of_rows_gives_the_picture_of_a_fire_that_always_had_them() {
    let with_rows = |rows: u32| preset("hearth", &format!("sparks = 0\nheat-rows = {rows}"));
    let [mut changed, mut steady] = [180, 360].map(|rows| burnt(with_rows(rows), Size::new(200, 360), 5));
    changed.fire().set_scene(with_rows(360)).unwrap();
    let [changed, steady] = [&mut changed, &mut steady].map(|screen| film(screen, 1, STEP * 150).remove(0));
    assert!(mean_difference(&changed.values, &steady.values) < 0.05);
}

#[test]
fn paused_sheets_look_the_same_after_a_resize() {
    for (size, least) in [(Size::new(501, 283), 0.95), (Size::new(501, 330), 0.9)] {
        let mut screen = burnt(preset("hearth", ""), SMALL, 80);
        let before = Heat::of(&mut screen);
        screen.fire().resize(size).unwrap();
        let after = Heat::of(&mut screen);
        let (likeness, light) = (before.correlation(&after), after.mean() / before.mean());
        assert!(likeness > least && (light - 1.0).abs() < 0.1, "{size}: {likeness}, {light}");
    }
}

#[test]
fn flame_size_scales_the_flames_height() {
    let height = |size: f32| {
        let mut screen = burnt(preset("hearth", &format!("flame-size = {size}")).showing_heat(), SMALL, 60);
        average(film(&mut screen, 8, STEP * 10).iter().map(|heat| heat.weighted(|_, y| y + 0.5)))
    };
    let [small, large] = [0.4, 0.8].map(height);
    assert!((1.6..2.4).contains(&(large / small)), "{small} and {large}");
}

#[test]
fn gas_speeds_up_from_the_root() {
    let calm = "flicker = 0\npuffs = 0\nturbulence = 0\npinch = 0\nbuoyancy = 0\ncooling = 'none'";
    let mut screen = burnt(preset("hearth", calm).showing_heat(), SMALL, 0);
    let front = |heat: &Heat| (0..180).filter(|&y| heat.at(160, y) > 60).count();
    let fronts: Vec<usize> = film(&mut screen, 6, STEP * 4).iter().map(front).collect();
    assert!(2 * (fronts[5] - fronts[4]) > 3 * (fronts[1] - fronts[0]), "{fronts:?}");
}

#[test]
fn a_campfire_puffs_two_or_three_times_a_second_and_a_candle_is_calm() {
    let light = |name: &str| -> Vec<f64> {
        let mut screen = burnt(preset(name, "sparks = 0"), Size::new(60, 90), 60);
        film(&mut screen, 80, STEP * 3).iter().map(|frame| mean(&frame.values[20 * 60..50 * 60])).collect()
    };
    let campfire = light("campfire");
    let power = |cycles: &u32| {
        let part = |wave: fn(f64) -> f64| {
            average(
                (0..80u32).map(|i| campfire[i as usize] * wave(std::f64::consts::TAU * f64::from(cycles * i) / 80.0)),
            )
        };
        (1e6 * part(f64::sin).hypot(part(f64::cos))) as u64
    };
    assert!((8..=12).contains(&(2..40).max_by_key(power).unwrap()));
    let unrest = |light: &[f64]| {
        average(light.windows(2).map(|pair| (pair[0] - pair[1]).abs())) / average(light.iter().copied())
    };
    assert!(unrest(&light("candle")) < 0.3 * unrest(&campfire));
}

#[test]
fn motion_blurs_more_at_a_lower_frame_rate() {
    let roughness = |toml: &str, hertz: u32| {
        let mut screen = burnt(preset("hearth", &format!("sparks = 0\n{toml}")), Size::new(360, 360), 60);
        let frame = film(&mut screen, hertz / 4, Duration::from_secs(1) / hertz).pop().unwrap();
        mean_difference(&frame.values, &frame.values[360..]) / frame.mean()
    };
    let kept = |hertz: u32| roughness("", hertz) / roughness("shutter = 0", hertz);
    let (slow, fast) = (kept(24), kept(60));
    assert!(slow < 0.95 * fast && fast < 1.0, "{slow} and {fast}");
}

#[test]
fn smoke_darkens_a_background_shows_faintly_on_black_and_survives_a_resize() {
    let mut screen =
        Offscreen::new(&GPU, preset("hearth", "smoke = 1\nflame-size = 0.5\nsparks = 0"), SMALL, true).unwrap();
    screen.advance(STEP * 120).unwrap();
    let sky = |screen: &mut Offscreen| {
        let picture = screen.picture().unwrap();
        let rows = &picture[picture.len() / 8 / 4 * 4..picture.len() / 3];
        [2, 3].map(|channel| average(rows.chunks(4).map(|pixel| f64::from(pixel[channel]))))
    };
    let [blue, alpha] = sky(&mut screen);
    assert!((3.0..40.0).contains(&blue) && alpha > 1.5 * blue, "{blue} under {alpha}");
    screen.fire().resize(Size::new(400, 180)).unwrap();
    assert!((sky(&mut screen)[1] / alpha - 1.0).abs() < 0.2);
    screen.fire().set(Dial::Smoke, 0.0).unwrap();
    assert!(sky(&mut screen)[0] < 1.0);
}

#[test]
fn opacity_changes_only_how_much_the_flames_hide() {
    let [light, solid] = [0, 1].map(|opacity| {
        let mut screen = Offscreen::new(&GPU, preset("hearth", &format!("opacity = {opacity}")), SMALL, true).unwrap();
        screen.advance(STEP * 60).and_then(|()| screen.picture()).unwrap()
    });
    assert!(
        light.chunks(4).zip(solid.chunks(4)).all(|(light, solid)| light[..3] == solid[..3] && light[3] <= solid[3])
    );
    assert!(light.chunks(4).all(|pixel| pixel[3].saturating_sub(pixel[0]) < 24) && mean(&solid) > mean(&light) + 1.0);
}

#[test]
fn the_glow_of_sheets_is_orange_and_so_no_pink_haze_over_white() {
    let [bare, glowing] =
        [0, 2].map(|glow| burnt(preset("hearth", &format!("glow = {glow}")), SMALL, 60).picture().unwrap());
    let around = || bare.chunks(4).zip(glowing.chunks(4)).filter(|(bare, _)| bare[0] == 0);
    let [red, green, blue] = [0, 1, 2].map(|channel| average(around().map(|(_, lit)| f64::from(lit[channel]))));
    let hue = 60.0 * (green - blue) / (red - blue);
    assert!(red > 3.0 && hue > 19.0, "{red} {hue}");
}

#[test]
fn the_fuels_outline_does_not_show_and_a_burners_root_is_blue() {
    let frames = film(&mut burnt(preset("campfire", "glow = 0"), SMALL, 60), 5, STEP * 7);
    let row = |y: u32| average(frames.iter().flat_map(|frame| (130..190).map(move |x| f64::from(frame.at(x, y)))));
    assert!(row(171) < 0.1 * row(142), "{} and {}", row(171), row(142));
    let picture = burnt(built_in("burner"), SMALL, 60).picture().unwrap();
    let root = |channel: usize| average(picture[175 * 1280..].chunks(4).map(|pixel| f64::from(pixel[channel])));
    assert!(root(2) > root(0));
}

#[test]
fn cold_air_tears_tongues_from_the_outside_and_leaves_the_heart_whole() {
    let sheltered = |shelter: &str| {
        let usual = "smoothstep(SHELTER.x, SHELTER.y, warmth)";
        let scene = edited(&Preset::open("hearth").unwrap(), "smooth/layers", usual, &shelter.replace("usual", usual));
        let frames = film(&mut burnt(scene.showing_heat(), SMALL, 60), 12, STEP * 10);
        [80..110, 125..150].map(|rows| {
            let heats = frames.iter().flat_map(|frame| &frame.values[320 * rows.start..320 * rows.end]);
            average(heats.map(|&heat| f64::from(heat < 102)))
        })
    };
    let [[gaps, holes], [_, bare_holes], [calm_gaps, _]] = ["usual", "0.0", "1.0"].map(sheltered);
    assert!(gaps > 1.3 * calm_gaps && holes < 0.6 * bare_holes, "{gaps} {calm_gaps} {holes} {bare_holes}");
}

#[test]
fn thin_fuel_leaves_no_ribs() {
    let calm = "fuel = 'frame'\nflicker = 0\nturbulence = 0\npinch = 0\npuffs = 0\ncooling = 'constant'";
    let cases = [(1, 0.7, 60, 3), (1, 2.0, 24, 3), (1, 0.2, 144, 3), (4, 0.7, 60, 3), (4, 2.0, 50, 8)];
    for (layers, speed, hertz, most_rise) in cases {
        let toml = format!("version = 1\n{calm}\nlayers = {layers}\nspeed = {speed}");
        let mut screen = burnt(scene(&toml).showing_heat(), Size::new(200, 720), 0);
        (0..hertz).for_each(|_| screen.advance(Duration::from_secs(1) / hertz).unwrap());
        let heat = Heat::of(&mut screen);
        // Upwards from the frame's lower edge, the heat only ever falls.
        let column: Vec<u8> = (490..595).map(|y| heat.at(100, y)).collect();
        let rise = (0..column.len()).map(|i| column[i] - column[i..].iter().min().unwrap()).max().unwrap();
        assert!(column[104] > 80 && rise <= most_rise, "{layers} at {speed} and {hertz} Hz: {column:?}");
    }
}

#[test]
fn an_inferno_reaches_both_edges_and_a_tiny_torch_has_bands() {
    let frames = film(&mut burnt(built_in("inferno"), SMALL, 60), 10, STEP * 9);
    let column = |x: u32| average(frames.iter().flat_map(|frame| (60..170).map(move |y| f64::from(frame.at(x, y)))));
    assert!(column(0).min(column(319)) > 0.5 * column(160));

    let tiny = preset("torch", "palette = 'black,#333,#666,#999,#ccc,white'\npalette-stepped = true");
    for frame in film(&mut burnt(tiny, Size::new(16, 32), 60), 6, STEP * 7) {
        let is_speck = |(x, y): (u32, u32)| {
            let [own, left, right, above, below] =
                [(1, 1), (0, 1), (2, 1), (1, 0), (1, 2)].map(|(i, j)| frame.at(x + i, y + j));
            let around = [left, right, above, below];
            around.iter().all(|&other| other < own) || around.iter().all(|&other| other > own)
        };
        let lit = frame.values.iter().filter(|&&level| level > 0).count();
        let specks = Size::new(14, 30).points().filter(|&at| is_speck(at)).count();
        assert!(lit > 60 && 25 * specks < lit, "{specks} of {lit}");
    }
}

#[test]
fn every_preset_and_flow_closes_a_short_loop_with_its_buoyancy() {
    let folder = Folder::new();
    let flows = Catalogue::Flows.names().into_iter().map(|name| format!("--flow {name} --set smoke=0.5"));
    for scene in Catalogue::Presets.names().into_iter().map(String::from).chain(flows) {
        let output =
            succeed(&mut folder.lieska(&format!("render {scene} --size 36x48 --loop --seconds 0.5 --fps 30 -o -")));
        assert!(text(&output.stderr).lines().all(|line| !line.contains("settles")), "{scene}");
    }
}

#[test]
fn a_loop_of_half_a_second_keeps_its_sparks_and_its_column() {
    for (toml, rows) in [
        ("sparks = 1000\ncooling-strength = 3\nglow = 0\nsmoke = 0\nmargin = 0\nsurge = 1", 0..50),
        ("flow = 'tornado'\nsparks = 0", 60..110),
    ] {
        let [free, looped] = [None, Some(STEP * 30)].map(|length| {
            let mut screen =
                burnt(preset(if rows.start == 0 { "campfire" } else { "hearth" }, toml), Size::new(180, 180), 0);
            screen.fire().set_loop(length);
            screen.advance(STEP * 150).unwrap();
            average(
                film(&mut screen, 20, STEP * 6)
                    .iter()
                    .map(|frame| mean(&frame.values[rows.start * 180..rows.end * 180])),
            )
        });
        assert!(free > 0.3 && (0.5..2.0).contains(&(looped / free)), "{toml}: {looped} for {free}");
    }
}
