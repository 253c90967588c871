//! Coverage records and unreached lines, in each language.

use std::collections::BTreeSet;

use super::fixture::{Fixture, NEVER, run_input};
use crate::program::{BuildProfile, ExecutionMode, Observations, list_unreached_lines};

/// Each program reads `n`, loops `n` times, compares `3 * n` with 12345, has a case for -7,
/// compares the character `q` with `z`, and exits without cleanup if `n` is 0.
/// The lines marked `UNREACHED` are those that the input 1000 does not reach.
const C_PROGRAM: &str = r#"#pragma GCC optimize("O3")
#include <stdio.h>
#include <stdlib.h>
int write, dup[9];
inline int triple(int n) { return 3 * n; }
void unused(void) {
    puts("unused"); /* UNREACHED */
}
int main() {
    int n, i, sum = 0;
    volatile char letter = 'q';
    scanf("%d", &n);
    for (i = 0; i < n; i++) sum += i;
    while (1) {
        if (triple(n) == 12345 || letter == 'z')
            puts("rare"); /* UNREACHED */
        else
            break;
    }
    switch (n) {
    case -7:
        puts("negative"); /* UNREACHED */
        break;
    case 0:
        _Exit(0); /* UNREACHED */
    case 1: case 2: puts("small"); default: sum++;
    }
    printf("%d\n", sum);
}"#;

const CPP_PROGRAM: &str = r#"#include <cstdio>
#include <cstdlib>
#include <vector>
int main() {
    int n;
    volatile char letter = 'q';
    scanf("%d", &n);
    std::vector<int> values;
    for (int i = 0; i < n; i++) values.push_back(i);
    auto unused = [&] {
        values.clear(); // UNREACHED
    };
    if (3LL * n == 12345 || letter == 'z') {
        unused(); // UNREACHED
    }
    switch (n) { case -7: puts("a"); case 1: puts("b"); break; case 0: std::_Exit(0); }
    printf("%zu\n", values.size());
}"#;

const RUST_PROGRAM: &str = r#"fn main() {
    let n: i64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    let (mut sum, letter) = (0, std::hint::black_box('q'));
    for i in 0..n { sum += i }
    loop {
        if n * 3 == 12345 || letter == 'z' {
            println!("rare"); // UNREACHED
        } else {
            break;
        }
    }
    match n {
        -7 => println!("negative"), // UNREACHED
        0 => std::process::exit(0), // UNREACHED
        _ => println!("{sum}"),
    }
}"#;

const PYTHON_PROGRAM: &str = r#"from __future__ import annotations
import os
def unused():
    print("unused")  # UNREACHED
n = int(input())
len, abs, letter = 0, 0, "q"
for i in range(n): len += i
if (n * 3 == 12345 or
        letter == "z"): print("rare")
elif -8 < n <= -7:
    print("negative")  # UNREACHED
try:
    if not n:
        os._exit(0)  # UNREACHED
except OSError: pass
print([i for i in range(3) if i], f"{n > 1}")
"#;

fn assert_coverage(name: &str, text: &str) {
    let fixture = Fixture::new(&[(name, text)]);
    let runner = fixture.build_runner(name, BuildProfile::Coverage);
    let observe = |mode, input| {
        let run = run_input(&runner, mode, input);
        Observations::parse(&run.stdout).unwrap_or_else(|| panic!("{input}: {run:?}"))
    };
    let observations = observe(ExecutionMode::Spawn, "1000");
    for _ in 0..2 {
        assert_eq!(observe(ExecutionMode::Server, "1000"), observations);
    }
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        assert!(runner.uses_server(ExecutionMode::Server));
    }
    assert!(observations.edges.iter().any(|&(_, count)| count == 1000), "{observations:?}");
    assert_ne!(observe(ExecutionMode::Server, "0").edges, observations.edges);

    // A compiler may divide both sides of a comparison by 3.
    let has_pair = |left, right| {
        let mut pairs = observations.comparisons.iter().map(|it| (it.left, it.right));
        pairs.any(|pair| pair == (left, right) || pair == (right, left))
    };
    assert!(has_pair(3000, 12345) || has_pair(1000, 4115), "{observations:?}");
    assert!(has_pair(1000, -7) && has_pair(b'q'.into(), b'z'.into()), "{observations:?}");
    assert!(observations.comparisons.len() < 40, "library code has no sites: {observations:?}");

    let reached_edges: BTreeSet<_> = observations.edges.iter().map(|&(edge, _)| edge).collect();
    let numbered_lines = text.lines().zip(1..);
    let expected_lines = numbered_lines.filter(|(line, _)| line.contains("UNREACHED"));
    assert_eq!(
        list_unreached_lines(&runner.executable, &reached_edges, NEVER),
        Vec::from_iter(expected_lines.map(|(_, line_number)| line_number))
    );
}

#[test]
fn c_coverage_has_counts_operands_and_lines() {
    assert_coverage("a.c", C_PROGRAM);
}

#[test]
fn cpp_coverage_has_counts_operands_and_lines() {
    assert_coverage("a.cpp", CPP_PROGRAM);
}

#[test]
fn rust_coverage_has_counts_operands_and_lines() {
    assert_coverage("a.rs", RUST_PROGRAM);
}

#[test]
fn python_coverage_has_counts_operands_and_lines() {
    assert_coverage("a.py", PYTHON_PROGRAM);
}
