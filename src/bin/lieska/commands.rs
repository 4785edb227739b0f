//! The small commands, which print something and end.

use std::io::{Write, stdout};
use std::path::Path;

use anyhow::{Result, bail};
use clap::CommandFactory;
use lieska::export::{Channels, encode_png};
use lieska::{Catalogue, Cost, Gpu, Palette, Preset, Role, SETTINGS, Setting, Settings, Size};

use crate::cli::{Cli, EngineOptions, Shown, preset_of};
use crate::output::{self, Inputs, Staged};
use crate::report::{Usage, say};
use crate::sound;

pub fn list() -> Result<()> {
    let mut out = stdout().lock();
    for (title, set) in
        [("Presets", Catalogue::Presets), ("Flows", Catalogue::Flows), ("Palettes", Catalogue::Palettes)]
    {
        writeln!(out, "{title}")?;
        for name in set.names() {
            writeln!(out, "  {name:<10} {}", set.summary(name))?;
        }
        writeln!(out)?;
    }
    writeln!(
        out,
        "Fuels\n  {}\n\nTints\n  {}\n\nSound devices",
        Catalogue::Fuels.names().join(" "),
        Catalogue::Tints.names().join(" ")
    )?;
    match sound::devices() {
        Ok(devices) => devices.iter().try_for_each(|device| writeln!(out, "  {:<10} {}", device.name, device.about))?,
        Err(cause) => writeln!(out, "  none found: {cause:#}")?,
    }
    writeln!(out, "\nAdapters")?;
    let adapters = Gpu::list();
    Ok(writeln!(out, "  {}", if adapters.is_empty() { "none found".into() } else { adapters.join("\n  ") })?)
}

pub fn show(what: Shown) -> Result<()> {
    let text = match what {
        Shown::Preset { name } => Catalogue::Presets.text(&name)?.into(),
        Shown::Flow { name } => Catalogue::Flows.text(&name)?.into(),
        Shown::Fuel { name } => Catalogue::Fuels.text(&name)?.into(),
        Shown::Tint { name } => Catalogue::Tints.text(&name)?.into(),
        Shown::Shader { name } => Catalogue::Shaders.text(name.trim_end_matches(".wgsl"))?.into(),
        Shown::Settings => settings_reference(),
    };
    Ok(stdout().write_all(text.as_bytes())?)
}

/// A Markdown table for each group of settings.
fn settings_reference() -> String {
    let row = |setting: &Setting| {
        let unit = if setting.unit.is_empty() { String::new() } else { format!(" ({})", setting.unit) };
        let default = setting.value(&Settings::default());
        let change = match setting.cost {
            Cost::Live(_) | Cost::Place(_) => "live",
            Cost::Load => "loads",
            Cost::Compile => "compiles",
        };
        let only = if let [rule] = setting.rules { format!(" Only under the {rule} rule.") } else { String::new() };
        let (key, values, help) = (setting.key(), setting.kind.describe(), setting.help());
        format!("| `{key}` | `{default}` | {values}{unit} | {change} | {help}{only} |\n")
    };
    let table = |group: &[Setting]| {
        let rows: String = group.iter().map(row).collect();
        format!(
            "### {}\n\n| Key | Default | Values | A change | Meaning |\n|---|---|---|---|---|\n{rows}",
            group[0].group
        )
    };
    SETTINGS.chunk_by(|a, b| a.group == b.group).map(table).collect::<Vec<_>>().join("\n")
}

pub fn check(file: &str) -> Result<()> {
    let preset = match output::extension(Path::new(file)).as_str() {
        "toml" => Preset::open(file)?,
        "wgsl" => preset_of(&[(Role::of_file(Path::new(file))?.key().into(), file.into())])?,
        _ => bail!(Usage(format!("{file} is neither a shader (.wgsl) nor a preset (.toml)"))),
    };
    let scene = EngineOptions::default().loader().load(&preset)?;
    scene.check_fuel(scene.settings().size)?;
    say(format_args!("{file} is fine"));
    for (parameter, value) in scene.parameters() {
        writeln!(stdout(), "{} = {value} ({}) {}", parameter.key, parameter.kind.describe(), parameter.help)?;
    }
    for other in scene.files().iter().filter(|other| *other != Path::new(file)) {
        writeln!(stdout(), "reads {}", other.display())?;
    }
    Ok(())
}

pub fn palette(spec: &str, output: Option<&Path>, changes: &[(String, String)]) -> Result<()> {
    let preset = preset_of(&[&[("palette".into(), spec.into())], changes].concat())?;
    let palette = Palette::load(&preset)?;
    let Some(path) = output.filter(|path| *path != "-") else { return Ok(write!(stdout(), "{palette}")?) };
    let bytes = match output::extension(path).as_str() {
        "png" => encode_png(palette.entries().as_flattened(), Size::new(256, 1), Channels::Straight)?,
        "gpl" => gimp_palette(&palette).into_bytes(),
        "hex" => palette.to_string().replace('#', "").into_bytes(),
        _ => bail!(Usage(format!("{}: a palette is saved as a .png, a .gpl or a .hex", path.display()))),
    };
    Staged::holding(path, &Inputs::new(&preset.files()), &bytes)?.publish()?;
    say(format_args!("wrote {}: 256 colours", path.display()));
    Ok(())
}

fn gimp_palette(palette: &Palette) -> String {
    let (header, channels) = if palette.has_alpha() { ("Channels: RGBA\n", 4) } else { ("", 3) };
    let row = |entry: &[u8; 4]| entry.map(|channel| format!("{channel:3}"))[..channels].join(" ") + "\n";
    format!("GIMP Palette\nName: Lieska\n{header}#\n{}", palette.entries().iter().map(row).collect::<String>())
}

pub fn completions(shell: clap_complete::Shell) -> Result<()> {
    // Into memory first, because the generator panics if its output is closed.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "lieska", &mut script);
    Ok(stdout().write_all(&script)?)
}
