//! Logos as design tools and the web give them.

use lieska::{Face, Size};

use crate::support::*;

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{body}</svg>")
}

/// A version-1 face has exactly its own colours.
fn shown(name: &str, contents: impl AsRef<[u8]>, more: &str) -> (image::RgbaImage, Face) {
    let folder = Folder::new();
    let scene = scene(&format!("fuel = '{}'\nfuel-fit = 'canvas'\n{more}", folder.write(name, contents)));
    let face = scene.settings().face;
    (unlit(scene, Size::new(100, 100)), face)
}

#[test]
fn modern_css_colours_are_drawn_in_fills_strokes_and_gradients() {
    let sheet = "<style>@media (prefers-color-scheme: dark) { svg { --a: lime } } :root { --a: #e22; --b: var(--a) } \
                 .own { --a: blue } .sheet { fill: var(--b) }</style>";
    for (attributes, expected) in [
        ("fill='var(--none, #e22)'", [238, 34, 34]),
        ("fill='var(--b, lime)'", [238, 34, 34]),
        ("class='sheet'", [238, 34, 34]),
        ("class='own' fill='var(--a)'", [0, 0, 255]),
        ("style='--a: rgb(1 2 3); fill: VAR(--a)'", [1, 2, 3]),
        ("fill='var(--none, oklch(62.8% 0.2577 29.23))'", [255, 0, 0]),
        ("style='fill:#000;fill:color(display-p3 0.9175 0.2003 0.1386)'", [255, 0, 0]),
        ("fill='none' stroke='lab(54.29 80.8 69.89)' stroke-width='20'", [255, 0, 0]),
        ("fill='url(#g)'", [0, 255, 0]),
    ] {
        let gradient = "<linearGradient id='g'><stop stop-color='oklab(0.8664 -0.2339 0.1795)'/></linearGradient>";
        let body = format!("{sheet}{gradient}<circle cx='50' cy='50' r='20' {attributes}/>");
        let pixel = shown("a.svg", svg(&body), "face = 'own'").0[(50, 35)];
        assert!(difference(&pixel.0[..3], &expected) <= 3 && pixel[3] == 255, "{attributes}: {pixel:?}");
    }
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let folder = Folder::new();
    for (body, words) in [
        (
            "<foreignObject><p xmlns='http://www.w3.org/1999/xhtml'>Brand</p></foreignObject>",
            ["foreignObject", "Brand"],
        ),
        ("<circle r='9' fill='oklch(nonsense)'/>", ["oklch(nonsense)", "colour"]),
        ("<circle r='9' style='--a: var(--b); --b: var(--a); fill: var(--a)'/>", ["var(", "each other"]),
    ] {
        assert_mentions(
            &error(&format!("fuel = '{}'", folder.write("a.svg", svg(body)))),
            &[&["a.svg"], &words[..]].concat(),
        );
    }
    let fallback =
        "<switch><foreignObject requiredExtensions='html'>a</foreignObject><circle cx='50' cy='50' r='9'/></switch>";
    assert_eq!(shown("a.svg", svg(fallback), "").0[(50, 50)][3], 255);
}

#[test]
fn an_svgs_declared_encoding_is_honoured() {
    let declared = |encoding: &str| {
        format!("<?xml version='1.0' encoding='{encoding}'?>{}", svg("<text y='70' font-size='60'>Äö</text>"))
    };
    let latin: Vec<u8> = declared("ISO-8859-1").chars().map(|c| c as u8).collect();
    let expected = shown("a.svg", declared("UTF-8"), "").0;
    assert!(shown("a.svg", latin, "").0 == expected && shown("a.svg", declared("utf-16"), "").0 == expected);
}

#[test]
fn parts_that_differ_in_hue_alone_or_stand_on_a_coloured_ground_keep_their_colours() {
    let badge = "<circle cx='50' cy='50' r='40' fill='#3080ff'/><circle cx='50' cy='50' r='15' fill='#ff6040'/>";
    for ground in ["", "<rect width='100' height='100' fill='#4070c0'/>"] {
        let (picture, face) = shown("a.svg", svg(&format!("{ground}{badge}")), "");
        assert_eq!(
            (face, picture[(50, 50)].0, picture[(50, 20)].0),
            (Face::Own, [255, 96, 64, 255], [48, 128, 255, 255])
        );
        assert_eq!(picture[(3, 3)][3], 0);
    }
    let flag = "<rect width='100' height='100' fill='white'/><rect y='33' width='100' height='67' fill='blue'/><rect y='66' width='100' height='34' fill='red'/>";
    assert!(shown("a.svg", svg(flag), "").0.pixels().all(|pixel| pixel[3] == 255));
    assert_eq!(
        shown("a.svg", svg("<rect width='100' height='100' fill='white'/><circle cx='50' cy='50' r='30'/>"), "").1,
        Face::Glow
    );
}

#[test]
fn a_faint_logo_burns_in_full_and_a_gradient_tile_leaves_no_ghost() {
    let ring = "<circle cx='50' cy='50' r='22' fill='none' stroke='#fff' stroke-width='8'/>";
    let tile = |kind: &str, way: &str| {
        format!(
            "<{kind} id='g' {way}><stop stop-color='#402090'/><stop offset='1' stop-color='#a070ff'/></{kind}><rect width='100' height='100' fill='url(#g)'/>{ring}"
        )
    };
    for body in [
        format!("<g opacity='0.1'>{ring}</g>"),
        tile("linearGradient", "y2='1'"),
        tile("radialGradient", "r='0.9' cx='0.3'"),
    ] {
        let picture = shown("a.svg", svg(&body), "").0;
        let is_far = |x: u32, y: u32| ((x as f32 - 49.5).hypot(y as f32 - 49.5) - 22.0).abs() > 6.0;
        assert!(
            picture[(72, 50)][3] > 245
                && picture.enumerate_pixels().all(|(x, y, pixel)| !is_far(x, y) || pixel[3] == 0),
            "{body}"
        );
    }
}

#[test]
fn a_variable_is_that_of_the_element_or_the_use_that_it_shows_in() {
    let bars = |first: &str, second: &str| {
        format!("<rect width='40' height='90' {first}/><rect x='60' width='40' height='90' {second}/>")
    };
    for body in [
        format!(
            "<style>.a{{--c:lime}} /* }} */ .b{{--c:blue}} rect{{fill:var(--c)}}</style>{}",
            bars("class='a'", "class='b'")
        ),
        format!("<style>rect{{fill:var(--c)}}</style>{}", bars("style='--c:lime'", "style='--c:blue'")),
        format!(
            "<style>#b{{fill:blue}} :root{{fill:lime}} .b{{fill:var(--x, red)}}</style>{}",
            bars("", "id='b' class='b'")
        ),
        "<symbol id='s'><rect width='40' height='90' fill='var(--c, red)'/></symbol>\
         <use href='#s' style='--c:lime'/><use href='#s' x='60' style='--c:blue'/>"
            .into(),
    ] {
        let picture = shown("a.svg", svg(&body), "").0;
        assert_eq!([picture[(20, 50)].0, picture[(80, 50)].0], [[0, 255, 0, 255], [0, 0, 255, 255]], "{body}");
    }
    let circular = Folder::new();
    assert_mentions(
        &error(&format!(
            "fuel = '{}'",
            circular.write("a.svg", svg("<g id='g' style='--a:rgb(0,0,0)'><use href='#g'/></g>"))
        )),
        &["use each other"],
    );
}
