//! Times GPU work: by the GPU's own timestamps where they work, and otherwise by the wall clock.

use std::time::Instant;

use anyhow::Result;
use lieska::Gpu;
use lieska::wgpu::{self, BufferUsages};

/// Work is repeated to take about this many milliseconds, so that submitting it is a small part.
const BATCH_MS: f64 = 25.0;
const MAX_REPEATS: f64 = 50.0;

pub type Work<'a> = Box<dyn FnMut(&mut wgpu::CommandEncoder) + 'a>;

pub struct Stopwatch {
    gpu: Gpu,
    rounds: u32,
    queries: Option<wgpu::QuerySet>,
}

impl Stopwatch {
    pub fn new(gpu: &Gpu, rounds: u32) -> Result<Self> {
        // A software adapter stamps a pass when it is queued, not when it is done.
        let has_timestamps = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY)
            && gpu.adapter.get_info().device_type != wgpu::DeviceType::Cpu;
        let descriptor =
            wgpu::QuerySetDescriptor { label: Some("stopwatch"), ty: wgpu::QueryType::Timestamp, count: 2 };
        let queries = has_timestamps.then(|| gpu.device.create_query_set(&descriptor));
        let mut stopwatch = Self { gpu: gpu.clone(), rounds, queries };
        // Metal can offer timestamps and return zeros.
        if stopwatch.time(&mut stopwatch.copy(1 << 24), 1)? <= 0.0 {
            stopwatch.queries = None;
        }
        Ok(stopwatch)
    }

    pub fn clock(&self) -> &'static str {
        if self.queries.is_some() { "timestamp queries" } else { "the wall clock" }
    }

    /// The median milliseconds of each work. They take turns, so noise falls on all alike.
    pub fn medians(&self, works: &mut [Work]) -> Result<Vec<f64>> {
        let mut samples = Vec::new();
        for work in works.iter_mut() {
            // The first run pays for compiling.
            self.time(work, 1)?;
            samples.push(((BATCH_MS / self.time(work, 1)?).clamp(1.0, MAX_REPEATS) as u32, Vec::new()));
        }
        for _ in 0..self.rounds {
            for (work, (repeats, times)) in works.iter_mut().zip(&mut samples) {
                times.push(self.time(work, *repeats)?);
            }
        }
        Ok(samples.into_iter().map(|(_, times)| median(times)).collect())
    }

    /// The median milliseconds that this thread takes to record and submit the work, on an idle GPU.
    pub fn processor_ms(&self, work: &mut Work) -> Result<f64> {
        let time = |_| {
            let (started, mut encoder) = (Instant::now(), self.gpu.device.create_command_encoder(&Default::default()));
            work(&mut encoder);
            self.gpu.queue.submit([encoder.finish()]);
            let taken = started.elapsed().as_secs_f64() * 1e3;
            Ok(self.gpu.wait(None).map(|()| taken)?)
        };
        (0..self.rounds).map(time).collect::<Result<_>>().map(median)
    }

    /// Copies one buffer to another.
    pub fn copy(&self, bytes: u64) -> Work<'static> {
        let [from, to] = [0, 1].map(|_| self.buffer(bytes, BufferUsages::COPY_SRC | BufferUsages::COPY_DST));
        Box::new(move |encoder| encoder.copy_buffer_to_buffer(&from, 0, &to, 0, bytes))
    }

    fn time(&self, work: &mut Work, repeats: u32) -> Result<f64> {
        let Gpu { device, queue, .. } = &self.gpu;
        let started = Instant::now();
        let mut encoder = device.create_command_encoder(&Default::default());
        self.stamp(&mut encoder, 0);
        (0..repeats).for_each(|_| work(&mut encoder));
        self.stamp(&mut encoder, 1);
        queue.submit([encoder.finish()]);
        self.gpu.wait(None)?;
        let wall = started.elapsed().as_secs_f64() * 1e3;
        Ok(self.queries.as_ref().map_or(Ok(wall), |queries| self.between_stamps(queries))? / f64::from(repeats))
    }

    fn stamp(&self, encoder: &mut wgpu::CommandEncoder, index: u32) {
        let timestamp_writes = self.queries.as_ref().map(|query_set| wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(index),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some("stamp"), timestamp_writes });
    }

    fn between_stamps(&self, queries: &wgpu::QuerySet) -> Result<f64> {
        let resolved = self.buffer(16, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
        let readable = self.buffer(16, BufferUsages::COPY_DST | BufferUsages::MAP_READ);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(queries, 0..2, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, 16);
        encoder.map_buffer_on_submit(&readable, wgpu::MapMode::Read, .., drop);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.wait(None)?;
        let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&readable.get_mapped_range(..)?);
        Ok(end.saturating_sub(start) as f64 * f64::from(self.gpu.queue.get_timestamp_period()) / 1e6)
    }

    fn buffer(&self, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("stopwatch"),
            size,
            usage,
            mapped_at_creation: false,
        })
    }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
