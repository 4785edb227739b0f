use lieska::Catalogue;

use crate::support::*;

#[test]
fn whatever_show_prints_passes_check_with_no_gpu() {
    let folder = Folder::new();
    for (kind, set, extension) in [("flow", Catalogue::Flows, "wgsl"), ("preset", Catalogue::Presets, "toml")] {
        for name in set.names() {
            folder.write(&format!("mine.{extension}"), folder.run(&format!("show {kind} {name}")));
            succeed(folder.lieska(&format!("check mine.{extension}")).env("WGPU_BACKEND", "none"));
        }
    }
    folder.write("bad.wgsl", "fn flow(p: vec2f, t: f32) -> vec2f {\n  return 1.0\n}");
    assert_mentions(&folder.fail(1, "check bad.wgsl"), &["bad.wgsl:3:1"]);
}

#[test]
fn list_names_everything() {
    let listed = text(&Folder::new().run("list"));
    for set in [Catalogue::Presets, Catalogue::Flows, Catalogue::Palettes, Catalogue::Fuels] {
        assert_mentions(&listed, &set.names());
    }
    assert_mentions(&listed, &[&GPU.describe()]);
}

#[test]
fn a_saved_palette_reads_back_the_same() {
    let folder = Folder::new();
    for spec in ["fire", "transparent,red,white"] {
        let printed = text(&folder.run(&format!("palette {spec}")));
        assert!(printed.lines().count() == 256 && printed.starts_with("#000000"));
        for file in ["a.png", "a.gpl", "a.hex"] {
            folder.run(&format!("palette {spec} -o {file}"));
            assert_eq!(text(&folder.run(&format!("palette {file}"))), printed, "{file}");
        }
    }
}

#[test]
fn wrong_usage_ends_with_2_and_failure_with_1() {
    let folder = Folder::new();
    for arguments in [
        "--size 0x5",
        "--set speed=9",
        "--set speed",
        "--set bogus=1",
        "--fps 0",
        "--seconds nan",
        "--sheet 2x2 --frames 5",
    ] {
        folder.fail(2, &format!("render {arguments} -o a.png"));
    }
    assert_mentions(&folder.fail(2, "render -o a.tiff"), &["a.tiff", ".png"]);
    assert_mentions(&folder.fail(2, "render --alpha -o a.mp4"), &["alpha", ".webm"]);
    assert_mentions(&folder.fail(2, "render --fps 60 -o a.gif"), &["60", "50"]);
    assert_mentions(&folder.fail(1, "render --fuel nowhere.png -o a.png"), &["nowhere.png"]);
    assert_mentions(&folder.fail(1, "render campfier -o a.png"), &["`campfire`"]);
    assert_mentions(&folder.fail(1, "render --adapter abacus -o a.png"), &["abacus", &GPU.describe()]);
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_missing_adapter_says_what_to_do() {
    let output = Folder::new().lieska("render -o a.png").env("WGPU_BACKEND", "none").output().unwrap();
    assert_mentions(&text(&output.stderr), &["no GPU adapter", "mesa-vulkan-drivers"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_display_says_what_to_do() {
    let output = Folder::new().lieska("").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    assert_mentions(&text(&output.stderr), &["no display", "lieska render"]);
}

#[test]
fn engine_shaders_can_be_replaced() {
    let folder = Folder::new();
    let step = text(&folder.run("show shader smooth/step"));
    folder.write("mine/smooth/step.wgsl", step.replace("id.z, burning)", "id.z, each(0.2))"));
    assert_eq!(folder.run("render --shaders mine --size 2x2 --heat -o -"), [51; 4]);
    folder.write("mine/smooth/step.wgsl", step.replace("here.cooling", "here.colding"));
    assert_mentions(&folder.fail(1, "render --shaders mine -o -"), &["step.wgsl:9:", "colding"]);
    let unknown = step.replace("here.cooling", "each(textureLoad(ash, id.xy, 0).r)")
        + "@group(0) @binding(99) var ash: texture_2d<f32>;";
    folder.write("mine/smooth/step.wgsl", unknown);
    assert_mentions(&folder.fail(1, "render --shaders mine -o -"), &["step.wgsl:", "no resource named `ash`"]);
}

#[test]
fn the_benchmark_reports_each_part_as_json() {
    let report: serde_json::Value =
        serde_json::from_slice(&Folder::new().run("bench --json --size 99x77 --rounds 1")).unwrap();
    assert!(report["dial_us"].as_f64().unwrap() > 0.0);
    for case in 0..7 {
        assert!(
            ["heat_rows", "calls", "megabytes_moved", "cpu_ms"]
                .iter()
                .all(|key| report["results"][case][key].as_f64().unwrap() > 0.0)
        );
        assert!(
            ["step", "draw", "frame"].iter().all(|part| report["results"][case][part]["ratio"].as_f64().unwrap() > 0.0)
        );
    }
}

#[test]
fn completions_know_the_commands() {
    assert_mentions(&text(&Folder::new().run("completions bash")), &["render", "--cooling-map"]);
}
