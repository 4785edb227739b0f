//! The `lieska render` command that gives the same picture as the window's export.

use anyhow::{Context, Result};
use lieska::{Draft, Loader, Preset, Scene};

use crate::cli::{EngineOptions, ExportOptions, preset_of};

/// Options and edits are laid over a preset one after the other, and a command has only one layer. So
/// the command is loaded, and whatever comes out differently is added to it.
const ROUNDS: usize = 3;

pub fn command(
    draft: &Draft,
    scene: &Scene,
    mut loader: Loader,
    engine: &EngineOptions,
    export: &ExportOptions,
) -> Result<String> {
    let mut changes = draft.options.clone();
    changes.overlay(&draft.edits);
    let ([wanted, keyframes], [changed, _]) = (scene.to_preset().as_text(), changes.as_text());
    let mut keys: Vec<String> = changed.into_iter().map(|(key, _)| key).collect();
    let (mut set, mut animated) = (Vec::new(), Vec::new());
    for _ in 0..=ROUNDS {
        set = wanted.iter().filter(|(key, _)| keys.contains(key)).cloned().collect();
        let [given, base_keyframes] = loaded(&draft.base, &set, &mut loader)?.as_text();
        let is_dropped = |key: &String| !keyframes.iter().any(|(kept, _)| kept == key);
        keys.extend(wanted.iter().filter(|pair| !given.contains(pair)).map(|(key, _)| key.clone()));
        keys.extend(base_keyframes.iter().map(|(key, _)| key.clone()).filter(is_dropped));
        animated = keyframes.iter().filter(|track| !base_keyframes.contains(track)).cloned().collect();
    }

    let mut words = vec!["lieska".into(), "render".into(), as_operand(&draft.base)];
    for (option, pairs) in [("--set", set), ("--animate", animated)] {
        words.extend(pairs.into_iter().flat_map(|(key, value)| [option.into(), format!("{key}={value}")]));
    }
    let shaders = engine.shaders.as_ref().map(|folder| ["--shaders".into(), as_operand(&folder.display().to_string())]);
    words.extend(shaders.into_iter().flatten().chain(arguments(export)));
    Ok(words.iter().map(|word| quoted(word)).collect::<Result<Vec<_>>>()?.join(" "))
}

fn loaded(base: &str, set: &[(String, String)], loader: &mut Loader) -> Result<Preset> {
    Ok(Draft::new(base, preset_of(set)?).load(loader)?.to_preset())
}

fn arguments(export: &ExportOptions) -> Vec<String> {
    let valued = [
        ("--frames", export.frames.map(|frames| frames.to_string())),
        ("--seconds", export.seconds.map(|seconds| seconds.to_string())),
        ("--fps", export.fps.map(|rate| rate.to_string())),
        ("--warmup", export.warmup.map(|steps| steps.to_string())),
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
