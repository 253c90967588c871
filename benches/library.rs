//! Parsing, solving and printing through the library, on both engines, for few cases and for many.

use std::hint::black_box;
use std::io;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use twinjudge::each_problem;
use twinjudge::problem::{Engine, Generate, Sampler};
use twinjudge::solve::{Solver, read_cases};

const SIZES: [(&str, usize); 2] = [("small", 3), ("large", 500)];

fn main() {
    let brief = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let mut criterion = brief.measurement_time(Duration::from_secs(1)).configure_from_args();
    each_problem!(P => bench::<P>(&mut criterion));
    criterion.final_summary();
}

fn bench<P: Generate>(criterion: &mut Criterion) {
    let (rules, families) = (P::default(), P::strict_families());
    for (size, count) in SIZES {
        let cases: Vec<_> =
            Sampler::new(&rules, &families, 1).take(count).map(|(_, case)| case).collect();
        let answers: Vec<_> =
            cases.iter().map(|case| rules.answer(Engine::default(), case)).collect();
        let input = rules.input(&cases);

        let mut group = criterion.benchmark_group(format!("{}/{size}", P::NAME));
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function("parse", |b| b.iter(|| read_cases(&rules, &input[..]).unwrap()));
        group.bench_function("print", |b| b.iter(|| rules.output(answers.iter().cloned())));
        for (name, engine) in [("reference", Engine::Reference), ("optimized", Engine::default())] {
            group.bench_function(format!("solve/{name}"), |b| {
                b.iter(|| cases.iter().for_each(|case| _ = black_box(rules.answer(engine, case))));
            });
            let solver = Solver { engine, ..Solver::new(&rules) };
            group.bench_function(format!("whole/{name}"), |b| {
                b.iter(|| solver.run(&input[..], io::sink(), |_| {}).unwrap());
            });
        }
    }
}
