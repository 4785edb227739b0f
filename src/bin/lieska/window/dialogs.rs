//! The system's file dialogs. The fire burns on while one is open.

use std::path::PathBuf;

use rfd::AsyncFileDialog;

use super::panel::Purpose;

const IMAGES: &[&str] = &["png", "jpg", "jpeg", "webp", "gif", "bmp"];
const OTHER_FUEL: &[&str] = &["svg", "svgz", "apng", "mp4", "mov", "webm", "mkv", "avi", "wgsl"];
const PALETTES: &[&str] = &["gpl", "ggr", "pal", "psppalette", "act", "ase", "map", "hex", "txt", "png"];

/// `answer` is called on another thread, with `None` if nothing was chosen.
pub fn ask(purpose: &Purpose, answer: impl FnOnce(Option<PathBuf>) + Send + 'static) {
    let (title, extensions) = match purpose {
        Purpose::Setting(key) => match key.as_str() {
            "fuel" => ("A logo, picture or clip to burn", [IMAGES, OTHER_FUEL].concat()),
            "font" => ("A font", vec!["ttf", "otf", "ttc", "woff", "woff2"]),
            "palette" => ("A palette", PALETTES.into()),
            "flow" | "tint" => ("A shader", vec!["wgsl"]),
            _ => ("An image", [IMAGES, &["svg"]].concat()),
        },
        Purpose::Backdrop => ("A picture to preview over", IMAGES.into()),
        Purpose::OpenPreset | Purpose::SavePreset => ("A preset", vec!["toml"]),
        Purpose::ExportFolder => ("The folder for exports", Vec::new()),
    };
    // Filters mind letter case on Linux, and cameras write names in capitals.
    let extensions: Vec<String> = extensions.iter().flat_map(|&one| [one.into(), one.to_uppercase()]).collect();
    let dialog = AsyncFileDialog::new().set_title(title);
    // macOS wants a dialog started on the main thread.
    let chosen: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match purpose {
        Purpose::ExportFolder => Box::pin(dialog.pick_folder()),
        Purpose::SavePreset => {
            Box::pin(dialog.add_filter(title, &extensions).set_file_name("my-fire.toml").save_file())
        }
        _ => Box::pin(dialog.add_filter(title, &extensions).pick_file()),
    };
    std::thread::spawn(move || answer(pollster::block_on(chosen).map(|file| file.path().into())));
}
