//! What an SVG or a flow from a stranger can reach.

use std::io::Read;

use crate::support::*;

fn art() -> Folder {
    let folder = Folder::new();
    for name in ["art/my logo.png", "art/in/100%25.png", "private/secret.png"] {
        folder.write(name, "");
        folder.draw(name, 9, 9, |x, _| [0, 0, 0, 255 * u8::from(x > 4)]);
    }
    folder
}

fn svg(link: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><image width='9' height='9' href='{link}'/></svg>"
    )
}

fn linking(folder: &Folder, link: &str) -> String {
    format!("fuel = '{}'", folder.write("art/a.svg", svg(link)))
}

#[test]
fn links_in_the_folder_work_however_they_are_written() {
    let folder = art();
    let url = format!("file:///{}", folder.path("art/my%20logo.png").replace('\\', "/").trim_start_matches('/'));
    for link in ["my logo.png", "my%20logo.png", "./in/../my logo.png", "in/100%25.png", "file:my%20logo.png", &url] {
        let scene = scene(&linking(&folder, link));
        assert!(scene.files().len() == 2 && scene.files().iter().all(|file| file.is_file()), "{link}");
    }
    let packed = folder.write("art/a.svgz", gzip(svg("my logo.png").as_bytes()));
    assert_eq!(scene(&format!("fuel = '{packed}'")).files().len(), 2);
}

#[test]
fn an_svg_reaches_nothing_else() {
    let folder = art();
    for link in ["../private/secret.png", "%2e%2e/private/secret.png", &folder.path("private/secret.png")] {
        assert_mentions(&error(&linking(&folder, link)), &["a.svg", "secret.png", "outside its folder"]);
    }
    for link in ["gone.png", "in", "https://example.org/a.png", "//example.org/a.png"] {
        assert_mentions(&error(&linking(&folder, link)), &["a.svg", link]);
    }
}

#[test]
fn a_flow_reaches_nothing_else_but_a_preset_does() {
    let folder = art();
    folder.write("secret", folder.read("private/secret.png"));
    let suggest = |line: &str| {
        folder.write("art/a.wgsl", format!("//! {line}\nfn flow(p: vec2f, t: f32) -> vec2f {{ return p; }}"));
    };
    for key in ["fuel", "palette", "cooling-map", "font"] {
        for file in ["../private/secret.png", "secret"] {
            suggest(&format!("{key} = '{file}'"));
            assert_mentions(&folder.fail(1, "check art/a.wgsl"), &["a.wgsl", file, "outside its folder"]);
        }
    }
    suggest("palette = ' private/secret.png '");
    folder.fail(1, "check art/a.wgsl");
    suggest("fuel = 'my logo.png'");
    assert_mentions(&text(&folder.run("check art/a.wgsl")), &["reads art", "my logo.png"]);

    suggest("fuel = '../private/secret.png'");
    folder.write("art/a.toml", "version = 1\nflow = 'a.wgsl'\nfuel = '../private/secret.png'");
    assert_mentions(&text(&folder.run("check art/a.toml")), &["a.wgsl", "secret.png"]);
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_counts_by_where_it_leads_and_a_pipe_is_no_image() {
    let folder = art();
    std::os::unix::fs::symlink(folder.path("private"), folder.path("art/door")).unwrap();
    assert_mentions(&error(&linking(&folder, "door/secret.png")), &["door/secret.png", "outside its folder"]);
    succeed(&mut folder.program("mkfifo", "art/pipe.png"));
    assert_mentions(&error(&linking(&folder, "pipe.png")), &["pipe.png", "not a plain file"]);
}

#[test]
fn what_an_svg_links_to_embeds_or_inflates_to_obeys_the_limits() {
    let folder = art();
    folder.write("art/vast.png", png_header(16_200));
    assert_mentions(&error(&linking(&folder, "vast.png")), &["a.svg", "vast.png", "16200x16200"]);
    let embedded: String = png_header(16_200).iter().map(|byte| format!("%{byte:02x}")).collect();
    assert_mentions(&error(&linking(&folder, &format!("data:image/png,{embedded}"))), &["a.svg", "16200x16200"]);
    std::fs::File::create(folder.path("art/long.png")).unwrap().set_len(300 << 20).unwrap();
    assert_mentions(&error(&linking(&folder, "long.png")), &["a.svg", "long.png", "256 MiB"]);

    let bomb = folder.write("art/bomb.svgz", gzip(std::io::repeat(b' ').take(257 << 20)));
    for toml in [format!("fuel = '{bomb}'"), linking(&folder, "bomb.svgz")] {
        assert_mentions(&error(&toml), &["bomb.svgz", "inflated", "256 MiB"]);
    }
}
