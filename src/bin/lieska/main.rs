//! The `lieska` command. It uses only the library's public API.

mod bench;
mod cli;
mod commands;
mod footage;
mod live;
mod output;
mod process;
mod recipe;
mod render;
mod report;
mod sound;
mod stream;
mod unfinished;
mod window;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use cli::{Cli, Command};
use report::{Usage, say};

fn main() -> ExitCode {
    let Err(error) = run(Cli::parse()) else { return ExitCode::SUCCESS };
    // Whoever was reading our output has had enough, which is no failure.
    let kind = match error.downcast_ref() {
        Some(lieska::Error::Write { kind, .. }) => Some(*kind),
        _ => error.downcast_ref().map(io::Error::kind),
    };
    if kind == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    // Ctrl-C reaches ffmpeg too, and its complaint is not the cause.
    drop(unfinished::list());
    say(format_args!("lieska: {error:#}"));
    // Some keys can be judged only once the flow is known. A mistake in a preset arrives as an error
    // in that file, so these were in `--set`.
    let is_in_set = match error.downcast_ref() {
        Some(lieska::Error::Unknown { kind, .. }) => *kind == "setting",
        Some(lieska::Error::Value { key, .. }) => {
            lieska::SETTINGS.iter().any(|setting| setting.since > 1 && setting.key() == *key)
        }
        _ => false,
    };
    ExitCode::from(if error.is::<Usage>() || is_in_set { 2 } else { 1 })
}

fn run(cli: Cli) -> Result<()> {
    ctrlc::set_handler(|| unfinished::abandon(1, "lieska: interrupted"))?;
    match cli.command {
        None => window::run(&cli.scene, cli.window, &cli.control),
        Some(Command::Stream { scene, frames, control }) => stream::run(&scene, &frames, &control),
        Some(Command::Render { scene, export }) => render::run(&scene, &export),
        Some(Command::List) => commands::list(),
        Some(Command::Show { what }) => commands::show(what),
        Some(Command::Check { file }) => commands::check(&file),
        Some(Command::Palette { spec, output, changes }) => commands::palette(&spec, output.as_deref(), &changes),
        Some(Command::Bench(options)) => bench::run(&options),
        Some(Command::Completions { shell }) => commands::completions(shell),
    }
}
