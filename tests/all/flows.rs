use lieska::{Catalogue, Flow, Kind};
use proptest::prelude::*;

use crate::support::*;

const RISE: &str = "fn flow(p: vec2f, t: f32) -> vec2f { return vec2f(0.0, 1.0); }";

fn open(source: impl AsRef<[u8]>) -> lieska::Result<Flow> {
    Flow::open(&Folder::new().write("mine.wgsl", source))
}

fn heat_under(source: &str, more: &str) -> Heat {
    let folder = Folder::new();
    heat(&format!("flow = '{}'\n{more}", folder.write("mine.wgsl", source)), SMALL, 40)
}

#[test]
fn every_built_in_shows_flames_with_no_other_option() {
    for name in Catalogue::Flows.names() {
        for rule in ["smooth", "classic"] {
            let heat = heat(&format!("flow = '{name}'\nrule = '{rule}'"), SMALL, 120).mean();
            assert!((1.0..150.0).contains(&heat), "{name} under {rule}: {heat}");
        }
    }
}

#[test]
fn heat_moves_the_way_that_each_built_in_says() {
    type Measure = fn(f64, f64) -> f64;
    let (x, y, distance): (Measure, Measure, Measure) = (|x, _| x, |_, y| y, f64::hypot);
    let cases: [(&str, &str, Measure, f64); 14] = [
        ("up", "", y, 1.0),
        ("down", "", y, -1.0),
        ("left", "", x, -1.0),
        ("right", "", x, 1.0),
        ("angle", "angle = -120", |x, y| x.max(y), -1.0),
        ("wind", "breeze = 2", x, 1.0),
        ("wave", "waves = 0\ntempo = 0.5\nsway = 2", x, -1.0),
        ("outward", "", distance, 1.0),
        ("inward", "fuel-x = 0.2", x, -1.0),
        ("vortex", "fuel-x = 0.2\nspread = 0", y, 1.0),
        ("vortex", "fuel-x = 0.2\nspread = 0\nspin = -1", y, -1.0),
        ("tornado", "fuel-x = 0.15\nfuel-y = -0.42\ntwist = 0", x, -1.0),
        ("pointer", "fuel-x = -0.2", x, 1.0),
        ("plume", "fuel-x = 0.2", x, -1.0),
    ];
    for (flow, more, measure, sign) in cases {
        for rule in ["smooth", "classic"] {
            let toml = format!("rule = '{rule}'\nflow = '{flow}'\nfuel = 'point'\nturbulence = 0\n{more}");
            let [start, later] = [1, 40].map(|steps| heat(&toml, SMALL, steps).weighted(measure));
            assert!((later - start) * sign > 0.015, "{toml}: from {start} to {later}");
        }
    }
}

#[test]
fn parameters_become_settings() {
    let source = "override lean = 0.5; // -2..2 How far.\noverride count: u32 = 3; // 1..9\noverride on = true;\n\
                  override speed = 1.0;\n\
                  fn flow(p: vec2f, t: f32) -> vec2f { return vec2f(lean * f32(count) * f32(on), speed); }";
    let flow = open(source).unwrap();
    let declared: Vec<_> = flow.parameters().iter().map(|p| (p.key.as_str(), p.kind.clone(), p.default)).collect();
    assert_eq!(
        declared[..3],
        [("lean", Kind::Number(-2.0..=2.0), 0.5), ("count", Kind::Whole(1..=9), 3.0), ("on", Kind::Switch, 1.0)]
    );
    assert_eq!((declared[3].0, flow.parameters()[0].help.as_str()), ("flow-speed", "How far."));

    let drift = |more: &str| heat_under(source, &format!("fuel = 'point'\n{more}")).weighted(|x, _| x);
    assert!(drift("") > 0.05 && drift("lean = -0.5") < -0.05 && drift("on = false").abs() < 0.04);
}

#[test]
fn errors_point_at_the_authors_line_however_the_file_is_saved() {
    for bytes in as_saved("// é\n\nfn flow(p: vec2f, t: f32) -> vec2f {\n    return vec2f(oops, 1.0);\n}\n") {
        assert_mentions(&open(bytes).unwrap_err().to_string(), &["mine.wgsl:4:18", "oops"]);
    }
    assert!(
        as_saved(Catalogue::Flows.text("wave").unwrap()).into_iter().all(|bytes| open(bytes)
            .unwrap()
            .parameters()
            .len()
            == 3)
    );
}

#[test]
fn what_a_flow_may_not_be_is_refused_with_the_cause() {
    let body = |text: String| format!("fn flow(p: vec2f, t: f32) -> vec2f {{ return {text}; }}");
    let doubling: String =
        (1..40).map(|i| format!("fn g{i}() -> f32 {{ return g{0}() + g{0}(); }}\n", i - 1)).collect();
    let cases = [
        (String::new(), "needs `fn flow("),
        ("fn flow(p: vec2f) -> vec2f { return p; }".into(), "must be `fn flow("),
        (format!("@group(0) @binding(0) var<uniform> mine: f32;\n{RISE}"), "bindings"),
        (format!("@compute @workgroup_size(1) fn main() {{}}\n{RISE}"), "entry point"),
        (body("(".repeat(5000) + "p" + &")".repeat(5000)), "nested brackets"),
        (body("-".repeat(5000) + "p"), "operators"),
        (body("p".to_string() + &" + p".repeat(5000)), "operators"),
        (format!("fn g0() -> f32 {{ return 1.0; }}\n{doubling}{RISE}"), "operations"),
        (format!("var<private> big: array<f32, 100000>;\n{RISE}"), "bytes"),
        (format!("override a = 3.0; // 0..1\n{RISE}"), "outside its range"),
        (format!("//! feul = 'ring'\n{RISE}"), "`fuel`"),
    ];
    for (source, cause) in cases {
        assert_mentions(&open(source).unwrap_err().to_string(), &["mine.wgsl:", cause]);
    }
}

#[test]
fn a_flow_near_the_nesting_limits_runs_or_is_refused_by_name() {
    let source = |branches: usize, operators: usize| {
        let branches: String = (0..branches).map(|i| format!("if t < -{i}.5 {{ return p; }} else ")).collect();
        let value = "abs(".repeat(44) + "p" + &" + p".repeat(operators) + &")".repeat(44);
        format!("fn flow(p: vec2f, t: f32) -> vec2f {{ {branches} {{ return {value}; }} }}")
    };
    assert!(heat_under(&source(30, 30), "").mean() > 1.0);
    assert_mentions(&open(source(99, 190)).unwrap_err().to_string(), &["mine.wgsl", "too long"]);
}

#[test]
fn an_endless_loop_is_cut_short_by_our_own_guard() {
    // lavapipe would stop it too, but only after 65,535 rounds.
    let source = "fn flow(p: vec2f, t: f32) -> vec2f { var n = 0; while t > -1e9 { loop { n++; } }\n\
                  return vec2f(select(-1.0, 1.0, n <= 1024), 0.0); }";
    assert!(heat_under(source, "fuel = 'point'").weighted(|x, _| x) > 0.05);
}

#[test]
fn copies_count_against_the_budget_and_a_light_loop_runs_in_full() {
    let rounds = |body: &str, test: &str| {
        let source = format!(
            "fn flow(p: vec2f, t: f32) -> vec2f {{ var a: array<f32, 128>; var b: array<f32, 128>; var n = 0;\n\
             for (; n < 1000; n++) {{ {body} }}\nreturn vec2f(select(-1.0, 1.0, {test}), 0.0); }}"
        );
        heat_under(&source, "fuel = 'point'\nrule = 'classic'").weighted(|x, _| x) > 0.05
    };
    assert!(rounds("a[n % 128] = p.x; b = a;", "n < 300") && rounds("a[n % 128] = p.x;", "n == 1000"));
    let copies = format!("\nfn copy() {{ var a: array<f32, 1024>; var b: array<f32, 1024>; b = a; }}\n{RISE}");
    assert_mentions(&open(copies).unwrap_err().to_string(), &["mine.wgsl:2:", "copies"]);
}

#[test]
fn assignments_through_run_time_indices_keep_their_meaning() {
    let source = include_str!("../data/flows/run-time-indices.wgsl");
    assert!(heat_under(source, "fuel = 'point'").weighted(|x, _| x) > 0.05);
}

#[test]
fn nan_counts_as_0_and_a_huge_velocity_as_8() {
    let blowing = |x: &str| {
        heat_under(
            &format!("fn flow(p: vec2f, t: f32) -> vec2f {{ return vec2f({x}); }}"),
            "fuel = 'point'\nspeed = 0.1",
        )
    };
    assert!(blowing("bitcast<f32>(0x7fc00000u + u32(t)), 1.0") == blowing("0.0, 1.0"));
    assert!(difference(&blowing("1e30 * (1.0 + t), 0.0").values, &blowing("8.0, 0.0").values) <= 1);
}

#[test]
fn nan_and_huge_velocities_leave_the_heat_sound() {
    for velocity in ["sqrt(-1.0 - t)", "1.0 / (t - t)", "-3e38 * (1.0 + t)", "1e30 * sin(999.0 * p.x)"] {
        for rule in ["smooth", "classic"] {
            let folder = Folder::new();
            let bad =
                folder.write("bad.wgsl", format!("fn flow(p: vec2f, t: f32) -> vec2f {{ return vec2f({velocity}); }}"));
            let mut screen = burnt(scene(&format!("rule = '{rule}'\nflow = '{bad}'")), SMALL, 20);
            screen.fire().set_scene(scene(&format!("rule = '{rule}'"))).unwrap();
            screen.advance(lieska::STEP * 400).unwrap();
            let clean = burnt(scene(&format!("rule = '{rule}'")), SMALL, 420).picture().unwrap();
            assert!(mean_difference(&screen.picture().unwrap(), &clean) < 0.05, "{velocity} under {rule}");
        }
    }
}

#[test]
fn the_authors_names_never_clash_with_ours() {
    let source = "struct Frame { x: f32 }\nconst PI = 1.0;\nconst heat = 0.0;\nvar<private> frame: Frame;\n\
                  fn noise(x: f32) -> f32 { return x; }\nfn steer() -> f32 { return frame.x; }\n\
                  fn user_flow() -> f32 { return curl_noise(vec2f(0.0)).x; }\n\
                  fn flow(p: vec2f, t: f32) -> vec2f { return vec2f(heat + steer() + user_flow(), noise(PI)); }";
    assert!(heat_under(source, "") == heat_under(RISE, ""));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_declaration_or_comment_gives_a_parameter_in_range_or_an_error(
        declaration in "(@id\\(1\\) )?override [a-zé_]{1,3}(: ?(f32|i32|u32|bool|f16))? ?(= ?(-?[0-9]{1,11}(\\.[0-9]?)?|true|1e30))?;",
        comment in "[\\[(]?-?[0-9.e]{0,5} ?\\.\\.=? ?-?[0-9.e]{0,5}\\PC{0,8}|\\PC{0,20}",
        suggestion in "(fuel|speed|é|flow) ?=\\PC{0,8}|",
    ) {
        match open(format!("{declaration} //{comment}\n//!{suggestion}\n{RISE}")) {
            Ok(flow) => match (&flow.parameters()[0].kind, flow.parameters()[0].default) {
                (Kind::Number(range), default) => prop_assert!(range.contains(&default.to_string().parse().unwrap())),
                (Kind::Whole(range), _) => prop_assert!(!range.is_empty()),
                (_, default) => prop_assert!(default == 0.0 || default == 1.0),
            },
            Err(error) => prop_assert!(error.to_string().contains("mine.wgsl:"), "{}", error),
        }
    }
}
