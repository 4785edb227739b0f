//! What an author hears about a shader, and about a name that does not exist.

use lieska::{Catalogue, Error, Loader, Preset, Scene};
use proptest::prelude::*;

use crate::support::*;

fn load(source: &str) -> lieska::Result<Scene> {
    let mut loader = Loader::without_disk();
    loader.supply("a.wgsl", source.as_bytes());
    loader.load(&Preset::parse("flow = 'a.wgsl'").unwrap())
}

/// A flow with this on line 3, where `a` is an f32, `i` an i32 and `v` a vec3f.
fn with(line: &str) -> String {
    format!(
        "fn flow(p: vec2f, t: f32) -> vec2f {{\n  let a = t; var i = 1; var v = vec3f(t);\n\t{line}\n  return p;\n}}"
    )
}

#[track_caller]
fn check(source: &str, line: usize, marked: &str, words: &[&str]) {
    let error = load(source).err().unwrap_or_else(|| panic!("it loaded: {source}"));
    let Error::Shader { line: found, span, excerpt, .. } = &error else { panic!("{error}") };
    assert_eq!((*found, &source[span.clone()]), (line, marked), "{error}");
    let (text, carets) = excerpt.split_once('\n').unwrap();
    assert_eq!(&text[carets.find('^').unwrap()..carets.len()], marked, "{error}");
    assert_mentions(&error.to_string(), words);
}

#[test]
fn a_mistake_is_marked_on_its_own_line_with_types_in_wgsls_words() {
    for (line, marked, words) in [
        ("let n = noise(a);", "a", &["noise(p: vec2f)", "this is f32"][..]),
        ("let n = rotate(p);", "rotate(p)", &["angle: f32", "number 2"]),
        ("let n = p * i;", "p * i", &["vec2f and i32", "f32(i)"]),
        ("return a;", "return a;", &["returns vec2f", "is f32"]),
        ("if a + 1.0 { }", "a + 1.0", &["bool", "f32"]),
        ("let n = a && a;", "let n = a && a", &["operator"]),
        ("let n = sin(a) * true;", "sin(a) * true", &["operator"]),
        ("let n = p[2];", "let n = p[2]", &["past the last element"]),
        ("let n = smoothstep(0.0, 1.0, p);", "p", &["vec2f(0.0)"]),
        ("i = t;", "t", &["i32", "f32"]),
        ("let n = p.z;", "z", &["`z`"]),
        ("let n = dpdx(a);", "dpdx", &["dpdx", "difference"]),
        ("discard;", "discard", &["discard"]),
        ("workgroupBarrier();", "workgroupBarrier", &["cannot use"]),
    ] {
        check(&with(line), 3, marked, words);
    }
    check("fn flow(p: vec2f, t: f32) -> vec2f {\n  if t > 0.0 { return p; }\n}", 3, "}", &["without a `return`"]);
}

#[test]
fn glsl_habits_and_slips_get_the_right_form() {
    for (line, hint) in [
        ("float b = sin(t);", "`var b = sin(t);`"),
        ("vec2 w = p * 2.0;", "`var w = p * 2.0;`"),
        ("vec3 w;", "`var w: vec3f;`"),
        ("const float K = 2.0;", "`const K = 2.0;`"),
        ("for (int k = 0; k < 3; k++) { }", "`var k = 0;`"),
        ("let m = mat2(a, a, a, a);", "`mat2x2f`"),
        ("let b = float(i);", "`f32`"),
        ("let b = atan(p.y, p.x);", "`atan2(p.y, p.x)`"),
        ("let b = mod(t, 1.0);", "x - y * floor(x / y)"),
        ("let b = sin(iTime);", "`t`"),
        ("let b = iResolution.x;", "aspect()"),
        ("let b = sin(t * i);", "f32(i)"),
        ("let b = a > 0.0 ? 1.0 : 2.0;", "select(b, a, condition)"),
        ("let b = clamp(p, 0.0, 1.0);", "vec2f(0.0)"),
        ("let b = clamp(v, 0.0, 1.0);", "vec3f(0.0)"),
        ("let b = max(p, 0.0);", "vec2f(0.0)"),
        ("float b = 1;", "`var b: f32 = 1;`"),
        ("++i;", "`i++`"),
        ("let b = p.st;", "xyzw"),
        ("const b = t;", "`let`"),
        ("let b = a ^ 2.0;", "pow(x, y)"),
        ("p *= 2.0;", "var own_p = p;"),
        ("if (a > 0.0) i = 2;", "round the body"),
        ("let b = nosie(p);", "`noise`"),
        ("let b = curlnoise(p);", "`curl_noise`"),
        ("let b = smoothStep(0.0, 1.0, a);", "`smoothstep`"),
        ("let b = frac(a);", "`fract`"),
    ] {
        let said = load(&with(line)).err().unwrap_or_else(|| panic!("it loaded: {line}")).to_string();
        assert!(
            said.starts_with("a.wgsl:3:") && said.split("help: ").nth(1).is_some_and(|help| help.contains(hint)),
            "{said}"
        );
    }
    for (line, hint) in [
        ("#define K 2.0", "`const K = 2.0;`"),
        ("#include \"noise.glsl\"", "no #include"),
        ("uniform float gain;", "`override gain = 1.0;`"),
        ("float hash(in vec2 q, int n) { return 1.0; }", "`fn hash(q: vec2f, n: i32) -> f32`"),
        ("fn hash(vec2 q) -> f32 { return 1.0; }", "`q: vec2f`"),
        ("void mainImage(out vec4 fragColor, in vec2 fragCoord) { }", "no mainImage"),
    ] {
        assert_mentions(&load(&format!("{line}\n{}", with(""))).err().unwrap().to_string(), &["a.wgsl:1:", hint]);
    }
    assert!(!load(&with("let b = quaternion(p);")).err().unwrap().to_string().contains("help"));
}

#[test]
fn valid_wgsl_loads_and_does_what_it_says() {
    let table = format!("const T = array<vec2f, 120>({});", "vec2f(-1.0, -0.5),".repeat(120));
    for (declarations, lean) in [
        ("override floor = 1.0;\nfn mix() -> f32 { return 0.0; }", "floor + mix() + 0.01 * noise(p)"),
        ("//! https://example.org/?a=1\n//! 2+2=4", "1.0"),
        (&table, "-T[u32(t) % 120u].x"),
        ("override a = 0.5;\noverride b = 4.0 * a;\nvar<private> s = b -\n 1.0;", "s"),
        (
            "fn halve(x: f32) -> f32 { var v = x; if x > 0.0 { loop { if v < 1.5 { return v; } v *= 0.5; } } else { return 0.0; } }",
            "halve(8.0)",
        ),
    ] {
        let source = format!("{declarations}\nfn flow(p: vec2f, t: f32) -> vec2f {{ return vec2f({lean}, 0.0); }}");
        let mut loader = Loader::without_disk();
        loader.supply("a.wgsl", source.as_bytes());
        let scene = loader.load(&Preset::parse("flow = 'a.wgsl'\nfuel = 'point'\nrule = 'classic'").unwrap()).unwrap();
        assert!(Heat::of(&mut burnt(scene.showing_heat(), SMALL, 30)).weighted(|x, _| x) > 0.04, "{declarations}");
    }
    assert!(load("fn flow(p: vec2f, t: f32) -> vec2f { loop { if t > 0.0 { break; } return p; } }").is_err());
}

#[test]
fn only_a_close_name_is_suggested() {
    for (toml, nearest) in [
        ("audio = 1", None),
        ("warp = 1", Some("wrap")),
        ("colour = 1", Some("text-colour")),
        ("flow = 'zigzag'", None),
        ("face = 'bright'", None),
    ] {
        assert_eq!(
            error(toml).split("the nearest is `").nth(1).map(|rest| rest.trim_end_matches('`')),
            nearest,
            "{toml}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_slip_shows_the_compilers_insides_or_blames_another_file(
        flow in prop::sample::select(Catalogue::Flows.names()),
        place: prop::sample::Index,
        slip in prop::sample::select(
            "p t 1 1u 2.0 true p.x p.xyy p[t] p[2] &p *p !p -true vec3f(t) vec2f(p,t) vec2f(t,1u) vec2i(1) mat2x2f() noise \
             noise(t) aspect(t) select(p,t,t) select(t,t,t) min(p,t) f32(p) (p&p) (t%1u) (p<t) array(t,p) (t<<1) é ; ) { } , f32"
                .split(' ').chain([""]).collect::<Vec<_>>()
        ),
    ) {
        let lines = Catalogue::Flows.text(flow).unwrap().lines().map(|line| line.split("//").next().unwrap());
        let text = lines.collect::<Vec<_>>().join("\n");
        let mut words: Vec<&str> = text.split_inclusive(|c: char| !c.is_alphanumeric() && !"._".contains(c)).collect();
        let at = place.index(words.len());
        let changed = format!("{slip}{}", &words[at][words[at].len() - 1..]);
        words[at] = &changed;
        if let Err(error) = load(&words.concat()) {
            let Error::Shader { file, cause, span, .. } = &error else { panic!("{error}") };
            let has_handle = cause.split('[').skip(1).any(|rest| rest.starts_with(char::is_numeric));
            let insides = ["Some(", "None", "Scalar", "Vector", "Abstract", " { ", "Handle", "do not go together"];
            prop_assert!(file == "a.wgsl" && !has_handle && !insides.iter().any(|word| cause.contains(word)), "{}", error);
            prop_assert!(!span.is_empty() || cause.contains("file needs") || span.start == words.concat().len(), "{}", error);
        }
    }
}
