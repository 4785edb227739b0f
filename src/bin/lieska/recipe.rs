//! The `lieska render` command that gives the same picture as the window's export.

use anyhow::{Context, Result};
use lieska::{Draft, Driver, Loader, Preset, Scene, Soundtrack};

use crate::cli::{EngineOptions, ExportOptions};

pub fn command(
    base: &str,
    scene: &Scene,
    mut loader: Loader,
    engine: &EngineOptions,
    export: &ExportOptions,
) -> Result<String> {
    let [set, driven] = Draft::new(base, Preset::default()).edits_for(scene, &mut loader)?.as_text();
    let mut words = vec!["lieska".into(), "render".into(), as_operand(base)];
    words.extend(set.into_iter().flat_map(|(key, value)| ["--set".into(), format!("{key}={value}")]));
    words.extend(driven.into_iter().flat_map(|(key, how)| [format!("--{}", Driver::of(&how)), format!("{key}={how}")]));
    for (option, path) in
        [("--shaders", engine.shaders.as_deref()), ("--audio", scene.soundtrack().map(Soundtrack::file))]
    {
        words.extend(path.into_iter().flat_map(|path| [option.into(), as_operand(&path.display().to_string())]));
    }
    words.extend(arguments(export));
    Ok(words.iter().map(|word| quoted(word)).collect::<Result<Vec<_>>>()?.join(" "))
}

fn arguments(export: &ExportOptions) -> Vec<String> {
    let valued = [
        ("--frames", export.frames.map(|frames| frames.to_string())),
        ("--seconds", export.seconds.map(|seconds| seconds.to_string())),
        ("--fps", export.fps.map(|rate| rate.to_string())),
        ("--warmup", export.warmup.map(|steps| steps.to_string())),
        ("--max-size", export.max_size.map(|limit| limit.as_u64().to_string())),
        ("--sheet", export.sheet.map(|grid| grid.to_string())),
        ("--extrude", export.sheet.filter(|_| export.extrude > 0).map(|_| export.extrude.to_string())),
    ];
    let switches = [
        ("--loop", export.looping),
        ("--once", export.once),
        ("--parts", export.parts),
        ("--heat", export.heat),
        ("--alpha", export.alpha),
        ("--premultiplied", export.premultiplied),
    ];
    let valued = valued.into_iter().filter_map(|(option, value)| Some([option.into(), value?])).flatten();
    let switches = switches.into_iter().filter(|&(_, is_on)| is_on).map(|(option, _)| option.into());
    valued.chain(switches).chain(["-o".into(), as_operand(&export.output.display().to_string())]).collect()
}

/// So that a file's name is not taken for an option.
fn as_operand(name: &str) -> String {
    if name.starts_with('-') { format!("./{name}") } else { name.into() }
}

/// For a POSIX shell, or on Windows for PowerShell, where curly quotes end a string too.
fn quoted(word: &str) -> Result<String> {
    if word.chars().all(|c| c.is_ascii_alphanumeric() || "-_=./".contains(c)) && !(cfg!(windows) && word.contains('.'))
    {
        return Ok(word.into());
    }
    if cfg!(windows) {
        let doubled = |c: char| std::iter::repeat_n(c, if "'‘’‚‛".contains(c) { 2 } else { 1 });
        return Ok(format!("'{}'", word.chars().flat_map(doubled).collect::<String>()));
    }
    Ok(shlex::try_quote(word).context("a command cannot hold that text")?.into())
}
