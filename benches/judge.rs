//! The judge's own throughput, beside a bare loop that only starts the solution.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use grundy_judge::{Problem, Size};
use serde_json::Value;

const NIM: &str = env!("CARGO_BIN_EXE_nim");

/// How long the sweep and random stages take over `cases` positions. The others have a fixed cost.
fn open_ended_stages(cases: u64, batch: u64) -> Duration {
    let mut judge = Command::new(env!("CARGO_BIN_EXE_judge"));
    judge.args([
        "nim",
        NIM,
        "--json",
        "--seed",
        "1",
        "--cases",
        &cases.to_string(),
        "--batch",
        &batch.to_string(),
    ]);
    let report: Value = serde_json::from_slice(
        &judge.current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap().stdout,
    )
    .unwrap();
    assert_eq!(report["verdict"], "AC");
    Duration::from_secs_f64(
        [1, 2].map(|stage| report["stages"][stage]["seconds"].as_f64().unwrap()).iter().sum(),
    )
}

fn bare_spawns(count: u64) -> Duration {
    let (started, cores) =
        (Instant::now(), std::thread::available_parallelism().unwrap().get() as u64);
    std::thread::scope(|scope| {
        for _ in 0..cores {
            scope.spawn(|| {
                (0..count / cores).for_each(|_| {
                    assert!(Command::new(NIM).stdin(Stdio::null()).status().unwrap().success())
                })
            });
        }
    });
    started.elapsed()
}

fn throughput(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("one position a process");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(2000));
    group.bench_function("judge", |bencher| {
        bencher.iter_custom(|rounds| (0..rounds).map(|_| open_ended_stages(2000, 1)).sum())
    });
    group.bench_function("bare spawn", |bencher| {
        bencher.iter_custom(|rounds| bare_spawns(2000 * rounds))
    });
    group.finish();

    let mut group = criterion.benchmark_group("many positions a process");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(1_000_000));
    group.bench_function("judge", |bencher| {
        bencher
            .iter_custom(|rounds| (0..rounds).map(|_| open_ended_stages(1_000_000, 10_000)).sum())
    });
}

fn largest_input(criterion: &mut Criterion) {
    let nim = Problem::named("nim").unwrap();
    let input = nim.generate(Size::Max, 1).unwrap();
    let mut group = criterion.benchmark_group("largest input");
    group.throughput(Throughput::Bytes(input.len() as u64));
    group.bench_function("generate", |bencher| bencher.iter(|| nim.generate(Size::Max, 1)));
    group.bench_function("read and answer", |bencher| bencher.iter(|| nim.by_theory(&input)));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    targets = throughput, largest_input
}
criterion_main!(benches);
