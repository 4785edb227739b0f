use lieska::{Preset, Scene};

use crate::support::*;

fn pages() -> Vec<(std::path::PathBuf, String)> {
    let files = std::fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|file| file.is_file()).chain([in_repository("README.md")]);
    pages.map(|file| (file.clone(), std::fs::read_to_string(file).unwrap())).collect()
}

fn blocks(language: &str) -> Vec<String> {
    let in_page = |(_, page): &(_, String)| -> Vec<String> {
        page.split("```").filter_map(|block| block.strip_prefix(&format!("{language}\n"))).map(String::from).collect()
    };
    let blocks: Vec<_> = pages().iter().flat_map(in_page).collect();
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn the_settings_reference_is_current() {
    let page = std::fs::read_to_string(in_repository("docs/settings.md")).unwrap();
    assert!(page.ends_with(&text(&Folder::new().run("show settings"))), "run scripts/gallery");
}

#[test]
fn the_docs_flows_and_presets_load() {
    for source in blocks("wgsl") {
        let folder = Folder::new();
        folder.write("a.wgsl", source);
        folder.run("check a.wgsl");
    }
    for toml in blocks("toml").iter().filter(|toml| toml.starts_with("version")) {
        Scene::load(&Preset::parse(toml).unwrap()).unwrap();
    }
}

#[test]
#[ignore = "needs ffmpeg and a POSIX shell"]
fn the_docs_commands_work() {
    // Windows become stills, a stage is only parsed, and everything is made small.
    let prelude = r#"lieska() { case $* in *--stage* | *--overlay* | *'--audio system'*) "$0" "$@" --help; return ;; esac
        case $1 in
        show | check | list | palette | completions) "$0" "$@" ;;
        bench) "$0" "$@" --help ;;
        render) "$0" "$@" --set size=16x90 --set fuel-box=1,1,14,80 $(quick "$*") ;;
        *) "$0" render "$@" --set size=16x90 --warmup 1 -o - ;;
    esac }
    quick() { case $1 in *--once* | *--parts*) echo --set layers=1 --set sparks=0 ;; *) echo --warmup 1 ;; esac }"#;
    let help = ["--help", "render --help"].map(|help| text(&Folder::new().run(help)));
    let examples = help.iter().map(|help| help.split("Examples:").nth(1).unwrap());
    let examples = examples
        .map(|lines| lines.lines().map(|line| line.trim().split("  ").next().unwrap()).collect::<Vec<_>>().join("\n"));
    for block in blocks("sh").into_iter().filter(|block| !block.contains("scripts/")).chain(examples) {
        let folder = Folder::new();
        folder.write("logo.svg", "<svg xmlns='http://www.w3.org/2000/svg'><circle cx='9' cy='9' r='9'/></svg>");
        folder.draw("photo.jpg", 16, 90, |x, y| [x as u8 * 9, y as u8, 0, 255]);
        if block.contains("matte.mp4") {
            succeed(&mut folder.program("ffmpeg", "-f lavfi -i testsrc=s=16x90:d=0.2 matte.mp4"));
        }
        if block.contains("song.mp3") {
            succeed(&mut folder.program("ffmpeg", "-f lavfi -i sine=d=0.2 song.mp3"));
        }
        succeed(folder.program("sh", "-ec").args([&format!("{prelude}\n{block}"), env!("CARGO_BIN_EXE_lieska")]));
    }
}

#[test]
fn every_link_leads_somewhere_and_the_pictures_stay_small() {
    for (file, page) in pages() {
        for link in page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            assert!(file.with_file_name(link).exists(), "{link} in {}", file.display());
        }
    }
    let pictures = std::fs::read_dir(in_repository("docs/images")).unwrap();
    assert!(pictures.map(|entry| entry.unwrap().metadata().unwrap().len()).sum::<u64>() < 6_000_000);
}

#[test]
fn the_run_script_knows_every_command_that_needs_no_window() {
    let (script, help) = (std::fs::read_to_string(in_repository("scripts/run")).unwrap(), Folder::new().run("--help"));
    let known = script.lines().find(|line| line.contains("wants_window= ")).unwrap();
    let help = text(&help);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = Vec::from_iter(listed.map_while(|line| line.split_whitespace().next()));
    assert!(commands.contains(&"stream"), "{commands:?}");
    assert_mentions(known, &commands);
}
