//! Generated inputs are varied, stay within their scale, and satisfy conditions that rejection
//! sampling could not.

use std::collections::HashSet;

use twinjudge::spec::{Input, Scale};

use crate::{generate_inputs, lines, spec, text};

#[test]
fn a_seed_and_a_scale_determine_the_input() {
    let spec = spec("n: 1..2e5, k: 1..n; a[n]: -1e9..1e9; s: /[a-z]{1,1e5}/");
    let scale = Scale { length: 7, magnitude: 50 };
    let reached = (0..200).map(|seed| {
        let input = spec.generate(seed, scale).unwrap();
        assert_eq!(input, spec.generate(seed, scale).unwrap());
        (input.scale().length, input.scale().magnitude)
    });
    let reached: Vec<_> = reached.collect();
    assert!(reached.iter().all(|&(length, magnitude)| length <= 7 && magnitude <= 50));
    assert!(reached.iter().filter(|&&reached| reached == (7, 50)).count() > 10);
    assert_eq!(spec.full_scale(), Scale { length: 200_000, magnitude: 1_000_000_000 });
}

#[test]
fn every_small_input_is_generated() {
    let counts = [
        ("n: 1..3; a[n]: 0..2", 3 + 9 + 27),
        ("p[4]: 1..4 distinct where p != i", 9),
        ("a[3]: 0..4; where sum(a) == 4", 15),
        ("repeat 2 tree { u, v: 1..3 }", 3 * 2 * 4),
        ("repeat 2 { g: /[.ST]{2}/ }; where count(g, \"S\") == 1 and count(g, \"T\") == 1", 12),
        ("x: -0.2..0.2", 6),
        ("op: /push|pop|top/", 3),
    ];
    for (source, count) in counts {
        let inputs: HashSet<_> =
            generate_inputs(&spec(source), 3000).map(|it| it.text().to_vec()).collect();
        assert_eq!(inputs.len(), count, "{source}");
    }
}

#[test]
fn boundary_values_are_generated() {
    let spec = spec("k: 1..1e18; a[4]: -1e18..1e18");
    let wide = Scale { length: 4, magnitude: u64::MAX };
    let inputs: Vec<_> =
        (0..10_000).map(|seed| lines(&spec.generate(seed, wide).unwrap())).collect();
    let seen = |holds: fn(i128, &[i128]) -> bool| {
        inputs.iter().any(|input| input[0][0] > 1 << 40 && holds(input[0][0], &input[1]))
    };
    assert!(seen(|_, a| a == [10_i128.pow(18); 4]));
    assert!(seen(|_, a| a.contains(&0) && a.contains(&-10_i128.pow(18))));
    assert!(seen(|k, a| a.contains(&(k - 1)) && k < 10_i128.pow(17)));
    assert!(seen(|k, _| k.count_ones() == 1));
    assert!(seen(|k, _| (k + 1).isqrt().pow(2) == k + 1 && k % 2 == 0));
}

#[test]
fn worst_cases_fill_their_bounds() {
    let least_bytes = [
        ("t: 1..1e3; repeat t { n: 1..2e4; a[n]: 1..9 }; where sum(n) <= 2e4", 40_000),
        ("n, m: 1..2e4 where n*m <= 2e4; repeat n { g: /[.#]{m}/ }", 19_800),
        ("t: 1..1e3; repeat t { s: /[a-z]+/ }; where sum(len(s)) <= 2e4", 20_000),
        ("n: 1..1e4, m: 1..1e9; a[n]: 1..1e9; where sum(a) == m", 20_000),
        ("n: 1..100, m: 0..n*(n-1)/2; repeat m simple connected { u, v: 1..n }", 28_000),
        ("n: 2..1e4; repeat n-1 tree { u, v: 1..n where u < v }", 60_000),
        ("n: 1..1e4; a[n]: 1..1e9 where a[i] < a[i+1]", 20_000),
        ("n: 1..1e4; repeat n distinct { s: /[ab]{9}/ }", 5120),
        ("h, w: 1..300; repeat h { g: /[.#S]{w}/ }; where count(g, \"S\") == 1", 90_000),
    ];
    for (source, least) in least_bytes {
        let spec = spec(source);
        for seed in 0..8 {
            let input = spec.generate_maximum(seed).unwrap();
            assert!(input.text().len() >= least, "{source}: {seed}: {}", input.text().len());
            assert_eq!(spec.read(input.text()).err(), None, "{source}: {seed}");
        }
    }
}

#[test]
fn worst_cases_start_at_every_maximum_and_then_differ() {
    let spec = spec("t: 1..50; repeat t { n: 1..40; a[n]: -7..7 }; where sum(n) <= 100");
    let test = format!("40\n{}7\n", "7 ".repeat(39));
    assert_eq!(text(&spec.generate_maximum(0).unwrap()), format!("2\n{test}{test}"));
    let inputs: Vec<_> = (0..12).map(|seed| spec.generate_maximum(seed).unwrap()).collect();
    assert!(inputs.iter().map(text).collect::<HashSet<_>>().len() >= 11);
    assert!(inputs.iter().any(|input| lines(input)[0] == [50]));
}

#[test]
fn each_packed_test_has_a_style_of_its_own() {
    let spec = spec("t: 30..30; repeat t { x: 1..1e9 }");
    for seed in 0..50 {
        let values = lines(&spec.generate(seed, spec.full_scale()).unwrap()).concat();
        assert!(values.iter().collect::<HashSet<_>>().len() > 10, "{values:?}");
    }
}

#[test]
fn tests_of_one_number_sometimes_sweep_a_small_magnitude() {
    let spec = spec("t: 1..1e5; repeat t { x: 1..1e18 }");
    let scale = Scale { length: 1, magnitude: 1000 };
    let covers_all = |seed| {
        let values = lines(&spec.generate(seed, scale).unwrap())[1..].concat();
        values.len() == 1000 && HashSet::<i128>::from_iter(values) == HashSet::from_iter(1..=1000)
    };
    assert!((0..50).any(covers_all));
}

#[test]
fn small_tests_are_packed_but_points_are_not() {
    let most = |source| {
        let scale = Scale { length: 3, magnitude: 9 };
        let spec = spec(source);
        (0..50).map(|seed| lines(&spec.generate(seed, scale).unwrap())[0][0]).max().unwrap()
    };
    assert!(most("t: 1..100; repeat t { x, y: 1..9 }") > 20);
    assert_eq!(most("n: 1..100; repeat n { x, y: 1..9 }"), 3);
}

/// Whether one of the first `seeds` worst cases is `expected`.
fn is_worst_case(source: &str, seeds: u64, expected: &str) -> bool {
    let spec = spec(source);
    (0..seeds).any(|seed| text(&spec.generate_maximum(seed).unwrap()) == expected)
}

#[test]
fn each_alternative_has_a_worst_case_with_the_widest_ranges() {
    let source =
        r#"repeat 4 { "+", l: 1..9, r: l..9, x: 1..9 | "=", y: 1..5, z: 1..7 | "?", k: 1..3 }"#;
    let [add, set, ask] = ["+ 1 9 9\n", "= 5 7\n", "? 3\n"];
    assert!(is_worst_case(source, 4, &[add, set, ask, add].concat()));
    let spec = spec(source);
    let cases: Vec<_> = (0..12).map(|seed| spec.generate_maximum(seed).unwrap()).collect();
    for start in [[add, add, "?"], [set, set, "?"], [ask, ask, "="]].map(|it| it.concat()) {
        assert!(cases.iter().any(|case| text(case).starts_with(&start)), "{start}");
    }
    assert!(is_worst_case("r: 1..9, l: 1..r", 12, "9 1\n"));
    assert!(is_worst_case("l: 1..9, length: 1..10-l", 12, "1 9\n"));
    assert!(is_worst_case("x1, y1, x2, y2: 1..9", 12, "1 1 9 9\n"));
}

#[test]
fn long_inputs_often_repeat_one_kind_of_update() {
    let spec = spec(r#"q: 1..1e5; repeat q { "+", l: 1..9, r: l..9 | "?", k: 1..9 }"#);
    let scale = Scale { length: 1000, magnitude: 9 };
    let repeated = format!("1000\n{}? ", "+ 1 9\n".repeat(999));
    let inputs = (0..40).map(|seed| spec.generate(seed, scale).unwrap());
    assert!(inputs.filter(|input| text(input).starts_with(&repeated)).count() >= 4);
}

#[test]
fn early_worst_cases_halve_a_length_and_are_hard_to_factor() {
    assert!(is_worst_case("s: /[a-z]{1,6}/; p: /[a-z]{1,6}/", 4, "zzzzzz\nzzz\n"));
    assert!(is_worst_case("n, m: 1..4; a[n]: 0..1; b[m]: 0..1", 4, "4 2\n1 1 1 1\n1 1\n"));
    assert!(is_worst_case("x: 1..1e18", 4, "999999999999999989\n"));
    assert!(is_worst_case("x: 1..1e12", 4, &format!("{}\n", 999_983_u64.pow(2))));
}

/// How many of 2,000 inputs, of `length` and at full magnitude, satisfy `holds`.
fn count_matching_inputs(source: &str, length: u64, holds: impl Fn(&Input) -> bool) -> usize {
    let spec = spec(source);
    let scale = Scale { length, magnitude: u64::MAX };
    (0..2000).filter(|&seed| holds(&spec.generate(seed, scale).unwrap())).count()
}

#[test]
fn structured_values_are_frequent() {
    let narrow_at_a_square = count_matching_inputs("l: 1..1e18, r: l..1e18", 1, |input| {
        let [l, r] = lines(input)[0][..] else { panic!() };
        l > 1 << 53 && r < 10_i128.pow(18) && r - l < 100 && l.isqrt().pow(2) == l
    });
    let pseudoprimes = count_matching_inputs("x: 1..1e4", 1, |input| {
        let x = lines(input)[0][0];
        let passes = |base: i128| (1..x).fold(1, |power, _| power * base % x) == 1;
        passes(2) && passes(3) && (2..x).any(|divisor| x % divisor == 0)
    });
    let last_is_outlier = count_matching_inputs("n: 1..99; a[n]: 1..1e9", 20, |input| {
        let values = &lines(input)[1];
        values.len() == 20 && values[..19] == [values[0]; 19] && values[19] != values[0]
    });
    let rotated = count_matching_inputs("a: /[a-z]{1,99}/; b: /[a-z]{1,99}/", 6, |input| {
        let (a, b) = text(input).trim_end().split_once('\n').unwrap();
        a.len() > 4 && a.len() == b.len() && a != b && a.repeat(2).contains(b)
    });
    let counts = [narrow_at_a_square, pseudoprimes, last_is_outlier, rotated];
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}

#[test]
fn corners_cover_every_combination_of_range_ends() {
    let spec = spec("n: 1..100, t: 1..9; a[n]: 2..7");
    let mut corners: Vec<_> =
        (0..40).map(|seed| text(&spec.generate_corner(seed, 3).unwrap()).to_owned()).collect();
    corners.sort();
    corners.dedup();
    assert_eq!(corners, ["3 1\n2 2 2\n", "3 1\n7 7 7\n", "3 9\n2 2 2\n", "3 9\n7 7 7\n"]);
}

#[test]
fn long_words_reuse_earlier_ones() {
    let spec = spec("repeat 5 { name: /[a-z]{9}/ }; repeat 5 { a, b: /[a-z]{9}/ }");
    let uses_only_listed_names = |seed| {
        let input = spec.generate(seed, Scale { length: 9, magnitude: 1 }).unwrap();
        let words: Vec<_> = text(&input).split_whitespace().collect();
        let (listed, used) = words.split_at(5);
        let are_distinct = (1..5).all(|at| !listed[..at].contains(&listed[at]));
        are_distinct && used.iter().all(|word| listed.contains(word))
    };
    assert!((0..500).filter(|&seed| uses_only_listed_names(seed)).count() >= 5);
}

#[test]
fn one_worst_case_has_all_its_edges_between_three_vertices() {
    let spec = spec("n: 2..1000, m: 1..2000; repeat m { u, v: 1..n }");
    assert!(
        (0..12).any(|seed| text(&spec.generate_maximum(seed).unwrap()).starts_with("3 2000\n"))
    );
}
