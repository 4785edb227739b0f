//! Scenes from bytes, and exports into them.

use lieska::export::{Channels, Export, Format, Play, Rate, Timeline};
use lieska::{Dial, Error, Loader, Preset, Size};

use crate::support::*;

#[test]
fn a_scene_from_memory_is_the_scene_from_files() {
    let (folder, mut loader) = (Folder::new(), Loader::without_disk());
    folder.write("set/a.toml", "version = 1\nflow = 'in/a.wgsl'\npalette = '../a.hex'\ncooling-map = 'in/dot.png'");
    folder.write("set/in/a.wgsl", "//! fuel = 'a.svg'\nfn flow(p: vec2f, t: f32) -> vec2f { return vec2f(0.4, 1.0); }");
    folder.write(
        "set/in/a.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><image href='dot.png'/></svg>",
    );
    folder.draw("set/in/dot.png", 9, 9, |x, y| [x as u8 * 20, 0, 0, 255 * u8::from(x > y)]);
    folder.write("a.hex", "000000\n00ff00");
    for name in ["set/a.toml", "set/in/a.wgsl", "set/in/a.svg", "set/in/dot.png", "a.hex"] {
        loader.supply(name, folder.read(name));
    }
    let picture = |loader: &mut Loader, name: &str| {
        let scene = loader.preset(name).and_then(|preset| loader.load(&preset));
        burnt(scene.unwrap(), SMALL, 20).picture().unwrap()
    };
    let from_files = picture(&mut Loader::default(), &folder.path("set/a.toml"));
    assert!(picture(&mut loader, "set/a.toml") == from_files && mean(&from_files) > 65.0);
    loader.supply("a.hex", *b"000000\n0000ff");
    assert!(picture(&mut loader, "set/a.toml") != from_files);
    assert_mentions(&loader.preset(&folder.path("set/a.toml")).unwrap_err().to_string(), &["a.toml", "supplied"]);
}

#[test]
fn a_supplied_svg_reaches_no_file_on_the_disk() {
    let (folder, mut loader) = (Folder::new(), Loader::default());
    let link = folder.draw("secret.png", 9, 9, |x, _| [0, 0, 0, 255 * u8::from(x > 4)]);
    loader
        .supply("a.svg", format!("<svg xmlns='http://www.w3.org/2000/svg'><image href='{link}'/></svg>").into_bytes());
    let error = loader.load(&Preset::parse("fuel = 'a.svg'").unwrap()).err().unwrap();
    assert_mentions(&error.to_string(), &["a.svg", "secret.png"]);
}

#[test]
fn a_shader_error_keeps_its_place_as_data() {
    let (source, mut loader) =
        ("// é\nfn flow(p: vec2f, t: f32) -> vec2f {\n  return p * oops;\n}", Loader::without_disk());
    loader.supply("a.wgsl", source.as_bytes());
    let error = loader.load(&Preset::parse("flow = 'a.wgsl'").unwrap()).err().unwrap();
    let Error::Shader { file, line, column, span, excerpt, .. } = error else { panic!("{error}") };
    assert_eq!(
        (&*file, line, column, &source[span], &*excerpt),
        ("a.wgsl", 3, 14, "oops", "  3 | return p * oops;\n    |            ^^^^")
    );
}

#[test]
fn an_export_goes_to_any_writer_and_its_hook_can_change_or_stop_it() {
    let timeline = Timeline { rate: Rate::whole(30), frames: 4, warmup: Some(20), play: Play::Freely };
    let export = Export { format: Format::Apng, size: Size::new(40, 30), channels: Channels::Straight, timeline };
    let (folder, mut bytes, mut written) = (Folder::new(), Vec::new(), Vec::new());
    let report = export.write(&GPU, built_in("hearth"), &mut bytes, |fire, moment| {
        written.extend(moment.is_written.then_some(moment.frame));
        fire.set(Dial::Glow, 3.0)
    });
    folder.run("render --size 40x30 --fps 30 --frames 4 --warmup 20 --alpha --set glow=3 -o a.apng");
    assert!(report.unwrap().darkness.is_none() && written == [0, 1, 2, 3] && bytes == folder.read("a.apng"));

    let stop =
        |_: &mut _, moment: lieska::export::Moment| if moment.frame == 2 { Err(Error::Cancelled) } else { Ok(()) };
    assert_eq!(export.write(&GPU, built_in("hearth"), Vec::new(), stop), Err(Error::Cancelled));
    let full = export.write(&GPU, built_in("hearth"), &mut [0; 99][..], |_, _| Ok(()));
    assert!(matches!(full, Err(Error::Write { kind: std::io::ErrorKind::WriteZero, .. })), "{full:?}");
}
