//! Text in any script and font.

use lieska::Size;

use crate::support::*;

const LINE: Size = Size::new(640, 160);

fn set(text: &str, more: &str) -> Heat {
    Heat::alpha(&unlit(scene(&format!("text = '{text}'\nfuel-box = '0,0,100%,100%'\n{more}")), LINE), LINE)
}

/// The share of its bounds that is ink.
fn weight(font: &str, more: &str) -> f64 {
    let ink = set("H", &format!("font = '{font}'\n{more}"));
    ink.mean() / 255.0 * 640.0 / (0..640).filter(|&x| ink.at(x, 80) > 0).count() as f64
}

fn font_file(pattern: &str) -> String {
    let found = succeed(std::process::Command::new("find").args(["/usr/share/fonts", "-name", pattern]));
    text(&found.stdout).lines().next().unwrap().into()
}

#[test]
fn a_line_takes_its_direction_from_its_first_strong_letter() {
    // After a left-to-right mark, the second of each pair is laid out in the order that it is written.
    for (written, seen) in
        [("שלום עולם!", "!שלום עולם"), ("مرحبا Lieska!", "!Lieska مرحبا"), ("של (ab) 12?", "?12 (ab) של")]
    {
        let likeness = set(written, "").correlation(&set(&format!("\u{200e}{seen}"), ""));
        let unturned = set(written, "").correlation(&set(&format!("\u{200e}{written}"), ""));
        assert!(likeness > 0.98 && unturned < 0.8, "{written}: {likeness} {unturned}");
    }
}

#[test]
#[ignore = "needs Noto Color Emoji and a Chinese font"]
fn emoji_are_whole_and_in_colour_and_a_ligature_does_not_break_the_fallback() {
    let gaps = |ink: &Heat| {
        (0..640)
            .map(|x| (0..160).any(|y| ink.at(x, y) > 99))
            .collect::<Vec<_>>()
            .split(|&has| !has)
            .filter(|run| !run.is_empty())
            .count()
    };
    assert_eq!(["🎃 I 🎃", "🔥", "👨‍👩‍👧", "fi 火 🔥"].map(|text| gaps(&set(text, ""))), [3, 1, 1, 3]);
    let pumpkin = unlit(scene("text = '🎃'"), SMALL);
    let count = |test: fn(&[u8; 4]) -> bool| pumpkin.pixels().filter(|pixel| test(&pixel.0)).count();
    assert!(
        count(|&[r, g, b, _]| r > 200 && (80..170).contains(&g) && b < 60) > 2000
            && count(|&[r, g, ..]| g > r.saturating_add(20)) > 10
    );
    assert!(set("Wildfire 火", "").most() == 255);
    assert_mentions(&error("text = 'fi \u{10fffd}'"), &["no installed font has `\u{10fffd}`"]);
}

#[test]
#[ignore = "needs the variable font Inter"]
fn a_font_is_bold_unless_its_name_or_the_setting_says_otherwise() {
    let [thin, usual, black] = ["Inter Thin", "inter", "Inter Black"].map(|font| weight(font, ""));
    assert!(thin < 0.4 * usual && black > 1.1 * usual, "{thin} {usual} {black}");
    assert_eq!([weight("Inter", "font-weight = 100"), weight("Inter Black", "font-weight = 700")], [thin, usual]);
    assert!(weight("", "font-weight = 400") < 0.8 * weight("", ""));
}

#[test]
#[ignore = "needs DejaVu's web fonts"]
fn generic_families_and_web_fonts_work() {
    let [sans, serif, mono] = ["sans-serif", "Serif", "monospace"].map(|font| set("Illi", &format!("font = '{font}'")));
    assert!(sans == set("Illi", "") && sans.correlation(&serif) < 0.8 && sans.correlation(&mono) < 0.8);
    let folder = Folder::new();
    for kind in ["woff", "woff2"] {
        let file = font_file(&format!("DejaVuSerif-Bold.{kind}"));
        assert!(set("Illi", &format!("font = '{file}'")).correlation(&serif) > 0.99);
        let cut = folder.write(&format!("cut.{kind}"), &std::fs::read(file).unwrap()[..9999]);
        assert_mentions(&error(&format!("text = 'a'\nfont = '{cut}'")), &["cut.woff", "damaged"]);
    }
}
