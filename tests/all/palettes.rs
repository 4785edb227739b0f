use lieska::{Catalogue, Palette, Preset};
use proptest::prelude::*;

use crate::support::*;

const COLOURS: [[u8; 4]; 3] = [[20, 12, 28, 255], [200, 0, 9, 255], [255, 240, 100, 255]];

fn load(spec: &str, switches: &[&str]) -> lieska::Result<Palette> {
    let mut preset = Preset::default();
    preset.set("palette", spec)?;
    switches.iter().try_for_each(|switch| preset.set(&format!("palette-{switch}"), "true"))?;
    Palette::load(&preset)
}

fn own_colours(spec: &str, switches: &[&str]) -> Vec<[u8; 4]> {
    let mut colours = load(spec, &[switches, &["stepped"]].concat()).unwrap().entries().to_vec();
    colours.dedup();
    colours
}

#[test]
fn every_text_format_gives_the_same_colours_however_it_is_saved() {
    let padding = "0 0 0\n".repeat(13);
    let files = [
        (
            "a.gpl",
            "GIMP Palette\nName: x\nColumns: 3\n#\n 20\t12 28\t#140c1c\n\n200 0 9 red 2\n255 240 100".to_string(),
        ),
        ("a.PAL", format!("JASC-PAL\n0100\n16\n20 12 28 \n200 0 9\n255 240 100\n{padding}")),
        ("a.map", "20 12 28 made in 1991\n200 0 9\n255 240 100 7\n".into()),
        ("a.hex", "140c1c\nC80009\n\nfff064".into()),
        ("a.txt", "; Paint.NET\nFF140C1C\nffc80009\nFFFFF064\n".into()),
    ];
    let folder = Folder::new();
    for (name, text) in files {
        for bytes in as_saved(&text) {
            assert_eq!(own_colours(&folder.write(name, bytes), &[]), COLOURS, "{name}");
        }
    }
}

#[test]
fn binary_formats_and_images_give_the_same_colours() {
    let folder = Folder::new();
    let mut table: Vec<u8> = COLOURS.iter().flat_map(|colour| colour[..3].to_vec()).collect();
    table.resize(768, 0);
    let flagged: Vec<u8> = COLOURS.iter().flat_map(|&[r, g, b, _]| [r, g, b, 0]).collect();
    let files = [
        folder.write("raw.pal", &table),
        folder.write("a.act", [&table[..], &[0, 3, 255, 255]].concat()),
        folder.write("riff.pal", [&b"RIFF\x1c\0\0\0PAL data\x10\0\0\0\0\x03\x03\0"[..], &flagged].concat()),
        folder.draw("uneven.png", 50, 8, |x, _| COLOURS[usize::from(x >= 8) + usize::from(x >= 40)]),
        folder.draw("grid.png", 16, 16, |x, y| *COLOURS.get((y / 8 * 2 + x / 8) as usize).unwrap_or(&[0; 4])),
    ];
    for file in files {
        assert_eq!(own_colours(&file, &[]), COLOURS, "{file}");
    }
    let gradient = folder.write("a.ggr", "GIMP Gradient\nName: x\n1\n0 0.5 1 0 0 0 0 1 0 0 1 0 0\n");
    let palette = load(&gradient, &[]).unwrap();
    assert_eq!([palette.entries()[0], palette.entries()[255]], [[0; 4], [255, 0, 0, 255]]);
}

#[test]
fn stops_lie_where_they_are_put() {
    let entry = |spec: &str, index: usize| load(spec, &[]).unwrap().entries()[index];
    assert_eq!(entry("black,red 20%,yellow,white", 51), [255, 0, 0, 255]);
    assert_eq!(entry("black,red 20%,yellow,white", 153), [255, 255, 0, 255]);
    assert_eq!(entry("rgb(0, 0, 0), RED", 128), [128, 0, 0, 255]);
    assert_eq!(entry("000000-FF0000-FFFF00-FFFFFF", 85), [255, 0, 0, 255]);
    assert_eq!(entry("000000-FF0000-FFFFFF:1,4", 51), [255, 0, 0, 255]);
}

#[test]
fn palettes_reverse_and_sort() {
    let [dark, red, yellow] = COLOURS;
    assert_eq!(own_colours("#c80009,#fff064,#140c1c", &["reverse"]), [dark, yellow, red]);
    assert_eq!(own_colours("#c80009,#fff064,#140c1c", &["sort"]), [dark, red, yellow]);
}

#[test]
fn a_stepped_fire_has_only_its_own_colours() {
    let picture = burnt(scene("palette = '#140c1c,#c80009,#fff064'\npalette-stepped = true\ntext = 'Hi'"), SMALL, 60)
        .picture()
        .unwrap();
    let pixels = picture.as_chunks::<4>().0;
    assert!(pixels.iter().all(|pixel| COLOURS.contains(pixel)) && COLOURS.iter().all(|colour| pixels.contains(colour)));
}

#[test]
fn every_built_in_runs_from_black_to_bright() {
    for name in Catalogue::Palettes.names() {
        let palette = load(name, &[]).unwrap();
        assert!(palette.entries()[0] == [0, 0, 0, 255] && mean(&palette.entries()[255][..3]) > 150.0, "{name}");
    }
}

#[test]
fn a_bad_palette_names_the_file_the_value_and_the_cause() {
    let folder = Folder::new();
    let cases = [
        (folder.write("a.gpl", "GIMP Palette\n1 2 3\n1 2 300\n"), vec!["a.gpl", "line 3", "1 2 300", "0 to 255"]),
        (folder.write("empty.hex", ""), vec!["empty.hex", "no colours"]),
        (folder.write("short.act", [1; 100]), vec!["short.act", "768", "100"]),
        ("black,rde".into(), vec!["rde", "CSS colour"]),
        ("fier".into(), vec!["fier", "`fire`"]),
        ("black,red 60%,white 30%".into(), vec!["must rise"]),
    ];
    for (spec, words) in cases {
        assert_mentions(&load(&spec, &[]).unwrap_err().to_string(), &words);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_count_of_colours_keeps_its_ends_and_its_order(colours in prop::collection::vec(any::<[u8; 3]>(), 2..200)) {
        let spec = colours.iter().map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}")).collect::<Vec<_>>().join(",");
        let mut expected: Vec<[u8; 4]> = colours.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
        expected.dedup();
        let palette = load(&spec, &[]).unwrap();
        prop_assert_eq!([palette.entries()[0], palette.entries()[255]], [expected[0], expected[expected.len() - 1]]);
        prop_assert_eq!(own_colours(&spec, &[]), expected);
    }

    #[test]
    fn any_typed_palette_loads_or_is_named(spec in "((red|#?[0-9a-f]{3,8}|rgb\\([0-9, %]*\\)?|\\PC{0,3})( ?(-?[0-9.]{1,4}%?|nan|inf))?[-,:]?){0,6}") {
        if let Err(error) = load(&spec, &["sort"]) {
            prop_assert!(error.to_string().contains("palette") || error.to_string().contains(spec.trim()), "{}", error);
        }
    }

    #[test]
    fn any_palette_file_loads_or_is_named(
        extension in "gpl|ggr|pal|act|map|hex|txt|png",
        header in "(GIMP Palette\n(Channels: RGBA\n)?|GIMP Gradient\n[0-3]\n|JASC-PAL\n0100\n[0-3]\n|RIFF....PAL (data)?)?",
        rows in "((([0-9]{1,3}|0?\\.[0-9]|nan|-1|[0-9a-f]{6}) ){1,15}\n){0,4}",
        noise in prop_oneof![Just(vec![]), prop::collection::vec(any::<u8>(), 0..900)],
    ) {
        let folder = Folder::new();
        if let Err(error) = load(&folder.write(&format!("mine.{extension}"), [header.as_bytes(), rows.as_bytes(), &noise].concat()), &[]) {
            prop_assert!(error.to_string().contains("mine."), "{}", error);
        }
    }
}

#[test]
fn adobe_swatches_are_read_in_every_colour_model() {
    let block =
        |kind: u16, body: Vec<u8>| [&kind.to_be_bytes()[..], &(body.len() as u32).to_be_bytes(), &body].concat();
    let colour = |model: &str, values: &[f32]| {
        let values = values.iter().flat_map(|value| value.to_be_bytes());
        block(1, [0, 2, 0, b'a', 0, 0].into_iter().chain(model.bytes()).chain(values).chain([0, 2]).collect())
    };
    let blocks = [
        block(0xc001, vec![0, 1, 0, 0]),
        colour("Gray", &[0.2]),
        colour("LAB ", &[0.5429, 80.8, 69.89]),
        colour("CMYK", &[0.0, 0.0, 1.0, 0.0]),
        colour("RGB ", &[0.0, 0.4, 1.0]),
        block(0xc002, vec![]),
    ];
    let (folder, whole) = (Folder::new(), [b"ASEF\0\x01\0\0\0\0\0\x06".to_vec(), blocks.concat()].concat());
    let entries = *scene(&format!("palette = '{}'", folder.write("a.ase", &whole))).palette().entries();
    let expected = [[51, 51, 51, 255], [255, 0, 0, 255], [255, 255, 0, 255], [0, 102, 255, 255]];
    assert!(difference([0, 85, 170, 255].map(|entry| entries[entry]).as_flattened(), expected.as_flattened()) <= 2);
    for length in 0..whole.len() {
        assert_mentions(&error(&format!("palette = '{}'", folder.write("a.ase", &whole[..length]))), &["a.ase"]);
    }
}

#[test]
fn a_pasted_css_gradient_is_its_stops() {
    let entries = |spec: &str| *scene(&format!("palette = '''{spec}'''")).palette().entries();
    for (pasted, stops) in [
        ("linear-gradient(black, red 30%, white)", "black,red 30%,white"),
        ("background: #000;\nbackground: Linear-Gradient(90deg, rgba(0, 0, 0, 1) 0%, rgb(255 0 0) 100%);", "black,red"),
        ("linear-gradient(to top right, black 50%, red 0, white)", "black 50%,red 50%,white"),
        ("linear-gradient(black, 75%, #fe0000)", "black,#7f0000 75%,#fe0000"),
        ("radial-gradient(circle at 50% 50%, #000 -100%, #f00 100%)", "#800000,#f00"),
    ] {
        assert!(difference(entries(pasted).as_flattened(), entries(stops).as_flattened()) <= 1, "{pasted}");
    }
    assert!(entries("linear-gradient(to right in oklab, black, white)")[128][0].abs_diff(99) <= 1);
    assert_mentions(&error("palette = 'linear-gradient(red, bleu)'"), &["`bleu`"]);
    assert_mentions(&error("palette = 'linear-gradient(in hsl, red, blue)'"), &["hsl", "oklab"]);
}
