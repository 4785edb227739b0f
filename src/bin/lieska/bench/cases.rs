//! What the benchmark times, and its report.

use std::cell::RefCell;
use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use anyhow::Result;
use lieska::{Catalogue, Dial, Fire, Gpu, Loader, Preset, Rule, SETTINGS, STEP, Size, clearing_pass, wgpu};
use serde_json::{Value, json};

use super::stopwatch::{Stopwatch, Work};
use super::textbook::{self, FORMAT, Textbook};
use crate::cli::BenchOptions;

/// Larger than any cache.
const COPY_BYTES: u64 = 128 << 20;
/// The tutorial's 20 cells of fuel would leave the frame all but empty.
const CLASSIC: &str = "rule = 'classic'\ncell = 1\nfuel = 'floor'";
/// Its flames are this many cells high at the most.
const CLASSIC_STEPS: u32 = 400;
/// A heat cell for each pixel, as in the textbook port.
const ONE_LAYER: &str = "layers = 1\nradius = 0\nglow = 0\nsparks = 0";
/// Fuel all over the picture, so that nothing can be skipped.
const ALIGHT: &str = "strokes = 'paint 1 -9,0 9,0'";
/// Each case's name, its preset, and what it changes in that.
const CASES: [Case; 7] = [
    ("classic", "hearth", &[CLASSIC]),
    ("classic, alight", "hearth", &[CLASSIC, ALIGHT]),
    ("smooth", "hearth", &[ONE_LAYER]),
    ("smooth, alight", "hearth", &[ONE_LAYER, ALIGHT]),
    ("smooth+glow+sparks", "hearth", &[]),
    ("title", "title", &[]),
    ("torch", "torch", &[]),
];

type Case = (&'static str, &'static str, &'static [&'static str]);

pub fn run(options: &BenchOptions) -> Result<()> {
    let gpu = Gpu::headless(options.engine.adapter.as_deref())?;
    let stopwatch = Stopwatch::new(&gpu, options.rounds)?;
    let copy_gb_per_s = 2.0 * COPY_BYTES as f64 / stopwatch.medians(&mut [stopwatch.copy(COPY_BYTES)])?[0] / 1e6;
    let bench = Bench { gpu, loader: options.engine.loader(), stopwatch, copy_gb_per_s };
    let (adapter, clock) = (bench.gpu.describe(), bench.stopwatch.clock());
    let print = |line: String| if options.json { Ok(()) } else { writeln!(stdout(), "{line}") };

    print(format!("{adapter}\nMedian ms by {clock}. A buffer copy moves {copy_gb_per_s:.1} GB/s.\n"))?;
    print(format!(
        "{:30}{:^24}{:^24}{:^24}  step as   bytes   heat  calls     MB    CPU",
        "", "step", "draw", "frame"
    ))?;
    print(format!("{:30}{}  of copy  /pixel   rows         moved     ms", "", "  lieska textbook  ratio".repeat(3)))?;
    let (mut results, mut variants) = (Vec::new(), Vec::new());
    for &size in &options.sizes {
        for case in CASES {
            let result = bench.case(case, size)?;
            print(table_row(&result))?;
            results.push(result);
        }
    }
    for &size in options.sizes.iter().filter(|_| options.variants) {
        for (name, _, changes) in [CASES[0], CASES[2], CASES[4]] {
            print(format!("\nThe {name} step at {size}, against its default"))?;
            for variant in variant_changes() {
                let (ms, ratio) = bench.variant(changes, &variant, size)?;
                let variant = variant.replace('\n', ", ").replace('\'', "");
                print(format!("  {variant:44}{ms:8.3} {ratio:5.2}x"))?;
                variants.push(json!({ "size": size.to_string(), "case": name, "variant": variant, "step_ms": ms, "ratio": ratio }));
            }
        }
    }
    let dial_us = bench.slowest_dial()?;
    print(format!("\nSetting a number on a burning fire takes at most {dial_us:.2} µs."))?;
    if options.json {
        let report = json!({ "adapter": adapter, "clock": clock, "copy_gb_per_s": copy_gb_per_s, "dial_us": dial_us, "results": results, "variants": variants });
        writeln!(stdout(), "{report:#}")?;
    }
    Ok(())
}

struct Bench {
    gpu: Gpu,
    loader: Loader,
    stopwatch: Stopwatch,
    copy_gb_per_s: f64,
}

impl Bench {
    fn case(&self, (name, preset, changes): Case, size: Size) -> Result<Value> {
        let fire = RefCell::new(self.lit_fire(preset, changes, size)?);
        let scene = fire.borrow().program().scene().clone();
        let rule: Rule = scene.settings().rule;
        if rule == Rule::Classic {
            // Its flames have a height in cells, so enlarged ones would give the draw too much to do.
            fire.borrow_mut().restart(Duration::ZERO);
            self.burn(&mut fire.borrow_mut(), CLASSIC_STEPS);
        }
        let textbook = RefCell::new(self.gpu.checked(|| Ok(Textbook::new(&self.gpu, rule, size, scene.palette())))?);
        let target = textbook::texture(&self.gpu, size, FORMAT, wgpu::TextureUsages::RENDER_ATTACHMENT, &[]);

        let ours = |elapsed: Duration, is_drawn: bool| -> Work {
            let (fire, target) = (&fire, &target);
            Box::new(move |encoder| {
                if !is_drawn {
                    return fire.borrow_mut().advance(encoder, elapsed);
                }
                fire.borrow_mut().prepare(encoder, elapsed);
                fire.borrow().render_to(encoder, target);
            })
        };
        let theirs = |elapsed: Duration, is_drawn: bool| -> Work {
            let (textbook, target) = (&textbook, &target);
            Box::new(move |encoder| {
                if !elapsed.is_zero() {
                    textbook.borrow_mut().step(encoder);
                }
                if is_drawn {
                    textbook.borrow().render(&mut clearing_pass(encoder, target, wgpu::Color::TRANSPARENT));
                }
            })
        };
        let parts = [("step", STEP, false), ("draw", Duration::ZERO, true), ("frame", STEP, true)];
        let pairs = parts.map(|(_, elapsed, is_drawn)| [ours(elapsed, is_drawn), theirs(elapsed, is_drawn)]);
        let times = self.stopwatch.medians(&mut pairs.into_iter().flatten().collect::<Vec<_>>())?;

        // A step reads one heat texture and writes the other.
        let tally = fire.borrow().tally();
        let mut result = json!({
            "size": size.to_string(),
            "case": name,
            "share_of_copy": tally.heat_bytes as f64 / times[0] / 1e6 / self.copy_gb_per_s,
            "bytes_per_pixel": tally.texture_bytes as f64 / size.count() as f64,
            "heat_rows": tally.heat_rows,
            "calls": tally.calls,
            "megabytes_moved": (tally.bytes_moved as f64 + 4.0 * size.count() as f64) / 1e6,
            "cpu_ms": self.stopwatch.processor_ms(&mut ours(STEP, true))?,
        });
        for ((part, ..), [ms, textbook_ms]) in parts.iter().zip(times.as_chunks().0) {
            result[part] = json!({ "ms": ms, "textbook_ms": textbook_ms, "ratio": textbook_ms / ms });
        }
        Ok(result)
    }

    /// The variant's step in milliseconds, and that over the default's.
    fn variant(&self, changes: &[&str], variant: &str, size: Size) -> Result<(f64, f64)> {
        let stepping = |mut fire: Fire| -> Work { Box::new(move |encoder| fire.advance(encoder, STEP)) };
        let fires =
            [self.lit_fire("hearth", changes, size)?, self.lit_fire("hearth", &[changes, &[variant]].concat(), size)?];
        let times = self.stopwatch.medians(&mut fires.map(stepping))?;
        Ok((times[1], times[1] / times[0]))
    }

    /// The mean microseconds of `Fire::set`, for the dial that takes longest.
    fn slowest_dial(&self) -> Result<f64> {
        const REPEATS: u32 = 10_000;
        let mut fire = self.lit_fire("hearth", &["flow = 'wave'"], Size::new(320, 180))?;
        let number = |value: lieska::Value| value.as_float().unwrap_or(1.0) as f32;
        let settings =
            SETTINGS.iter().filter_map(|setting| Some((setting.dial()?, number(setting.value(fire.settings())))));
        let mut slowest = Duration::ZERO;
        for (dial, number) in settings.chain([(Dial::Parameter(0), 1.0)]).collect::<Vec<_>>() {
            let started = Instant::now();
            (0..REPEATS).try_for_each(|_| fire.set(dial, std::hint::black_box(number)))?;
            slowest = slowest.max(started.elapsed());
        }
        Ok(slowest.as_secs_f64() * 1e6 / f64::from(REPEATS))
    }

    fn lit_fire(&self, preset: &str, changes: &[&str], size: Size) -> Result<Fire> {
        let mut preset = Preset::open(preset)?;
        for change in changes {
            preset.overlay(&Preset::parse(change)?);
        }
        let Gpu { device, queue, .. } = &self.gpu;
        // Lit small and then enlarged, which takes a fraction of the time.
        let mut fire =
            Fire::new(device, queue, self.loader.clone().load(&preset)?, Size::new(320, 180), FORMAT.into())?;
        self.burn(&mut fire, 120);
        fire.resize(size)?;
        Ok(fire)
    }

    fn burn(&self, fire: &mut Fire, steps: u32) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        (0..steps).for_each(|_| fire.advance(&mut encoder, STEP));
        self.gpu.queue.submit([encoder.finish()]);
    }
}

fn variant_changes() -> Vec<String> {
    let named =
        |key: &'static str, set: Catalogue| set.names().into_iter().map(move |name| format!("{key} = '{name}'"));
    let neighbours = ["diagonal", "orthogonal", "eight"]
        .into_iter()
        .flat_map(|set| [false, true].map(|centre| format!("neighbours = '{set}'\ncentre = {centre}")));
    let fuels = named("fuel", Catalogue::Fuels).chain(["text = 'Lieska'".into()]);
    named("flow", Catalogue::Flows).chain(neighbours).chain(fuels).collect()
}

fn table_row(result: &Value) -> String {
    let number = |value: &Value| value.as_f64().unwrap_or_default();
    let part = |name: &str| {
        let [ms, textbook_ms, ratio] = ["ms", "textbook_ms", "ratio"].map(|key| number(&result[name][key]));
        format!("{ms:8.3}{textbook_ms:9.3}{ratio:6.1}x")
    };
    let [size, case] = ["size", "case"].map(|key| result[key].as_str().unwrap_or_default());
    let [share, bytes, rows, calls, moved, cpu] =
        ["share_of_copy", "bytes_per_pixel", "heat_rows", "calls", "megabytes_moved", "cpu_ms"]
            .map(|key| number(&result[key]));
    let (parts, share) = (["step", "draw", "frame"].map(part).concat(), 100.0 * share);
    format!("{size:11}{case:19}{parts}{share:8.0}%{bytes:8.2}{rows:7}{calls:7}{moved:7.0}{cpu:7.2}")
}
