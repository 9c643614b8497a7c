//! Each shipped solution, as a process, on its largest input. `cat` on the same input is the peer:
//! it gives the cost of starting a process and reading.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use grundy_judge::{Problem, Size};

fn run(program: &Path, input: &Path) {
    let status =
        Command::new(program).stdin(File::open(input).unwrap()).stdout(Stdio::null()).status();
    assert!(status.unwrap().success());
}

fn solutions(criterion: &mut Criterion) {
    for name in Problem::names() {
        let problem = Problem::named(name).unwrap();
        // `judge bench` times these, as they need an opponent.
        if problem.is_interactive() {
            continue;
        }
        let input = problem.generate(Size::Max, 1).unwrap();
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("largest.in");
        fs::write(&path, &input).unwrap();
        let solution = Path::new(env!("CARGO_BIN_EXE_judge")).with_file_name(name);

        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Bytes(input.len() as u64)).sampling_mode(SamplingMode::Flat);
        group.bench_function("solution", |bencher| bencher.iter(|| run(&solution, &path)));
        group.bench_function("cat", |bencher| bencher.iter(|| run("cat".as_ref(), &path)));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    targets = solutions
}
criterion_main!(benches);
