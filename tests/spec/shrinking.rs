//! Shrinking reaches the smallest input, from large starts and in few tests.

use std::cell::Cell;

use twinjudge::spec::{Input, Scale};

use crate::{lines, shrink, spec, text};

/// Shrinks the first four failing inputs of `length`, and expects `tokens` tokens of each.
fn assert_shrinks_to(source: &str, length: u64, tokens: usize, fails: impl Fn(&Input) -> bool) {
    let spec = spec(source);
    let scale = Scale { length, magnitude: u64::MAX };
    let starts = (0..2000).map(|seed| spec.generate(seed, scale).unwrap());
    let starts: Vec<_> = starts.filter(|input| fails(input)).take(4).collect();
    assert_eq!(starts.len(), 4);
    for start in starts {
        let (smallest, tests) = shrink(&spec, start, &fails);
        assert_eq!(smallest.tokens(), tokens, "{smallest:?}");
        assert!(tests < 3000, "{tests} tests for {smallest:?}");
    }
}

#[test]
fn a_large_input_shrinks_to_its_one_duplicate() {
    let spec = spec("n: 1..2e5; a[n]: 1..1e9");
    let values = (0..200_000).map(|at| if at == 170_001 { 31_337 * 7 } else { at * 7 + 7 });
    let values: Vec<_> = values.map(|value| value.to_string()).collect();
    let start = spec.read(format!("200000\n{}", values.join(" ")).as_bytes()).unwrap();
    let (smallest, tests) = shrink(&spec, start, |input| {
        let mut values = lines(input).remove(1);
        values.sort();
        values.windows(2).any(|pair| pair[0] == pair[1])
    });
    assert_eq!(text(&smallest), "2\n1 1\n");
    assert!(tests < 200, "{tests}");
}

#[test]
fn size_is_traded_for_larger_values() {
    let spec = spec("n: 1..2e5; a[n]: 1..1e9");
    let start = spec.read(format!("3000\n{}", "1000000 ".repeat(3000)).as_bytes()).unwrap();
    let overflows = |input: &Input| lines(input)[1].iter().sum::<i128>() > i32::MAX.into();
    let smallest = lines(&shrink(&spec, start, overflows).0);
    assert_eq!((smallest[0][0], smallest[1].iter().sum()), (3, 1_i128 << 31));
}

#[test]
fn a_tree_contracts_and_its_queries_follow() {
    let source = "n, q: 1..1e5; repeat n-1 tree { u, v: 1..n, w: 1..1e9 }; repeat q { a, b: 1..n }";
    // Some query joins two leaves, and some vertex has three edges.
    assert_shrinks_to(source, 300, 13, |input| {
        let lines = lines(input);
        let (edges, queries) = lines[1..].split_at(lines[0][0] as usize - 1);
        let degree = |vertex| edges.iter().filter(|edge| edge[..2].contains(&vertex)).count();
        (1..=lines[0][0]).any(|vertex| degree(vertex) > 2)
            && queries.iter().any(|it| it[0] != it[1] && degree(it[0]) + degree(it[1]) == 2)
    });
}

#[test]
fn a_graph_stays_simple_and_connected() {
    let source = "n: 1..1e5, m: 0..2e5; repeat m simple connected { u, v: 0..n-1 }";
    assert_shrinks_to(source, 500, 12, |input| lines(input)[0][1] > lines(input)[0][0]);
}

#[test]
fn indices_follow_their_elements() {
    assert_shrinks_to(
        "n, q: 1..1e5; a[n]: 1..1e9; repeat q { l: 1..n, r: l..n }",
        200,
        7,
        |input| {
            let lines = lines(input);
            let at = |position: i128| lines[1][position as usize - 1];
            lines[2..].iter().any(|it| it[1] - it[0] > 1 && at(it[0]) > at(it[1]))
        },
    );
}

#[test]
fn permutations_and_parents_are_relabelled() {
    assert_shrinks_to("n: 1..1e5; p[n]: 1..n distinct", 500, 5, |input| {
        lines(input)[1].windows(4).any(|it| it[2] < it[0] && it[0] < it[3] && it[3] < it[1])
    });
    assert_shrinks_to("n: 2..1e5; p[n-1]: 1..i", 500, 6, |input| {
        let parents = &lines(input)[1];
        let up = |&vertex: &i128| (vertex > 1).then(|| parents[vertex as usize - 2]);
        parents.iter().any(|&parent| std::iter::successors(Some(parent), up).count() > 4)
    });
}

#[test]
fn a_sum_is_repaired() {
    assert_shrinks_to("n: 1..1e5, m: 1..1e9; a[n]: 1..1e9; where sum(a) == m", 100, 5, |input| {
        lines(input)[1].windows(3).any(|it| it[0] < it[1] && it[1] > it[2])
    });
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let source = "h, w: 1..99; repeat h { g: /[.#S]{w}/ }; where count(g, \"S\") == 1";
    assert_shrinks_to(source, 50, 3, |input| text(input).contains("#S."));
}

#[test]
fn a_palindrome_loses_both_ends() {
    let spec = spec("s: /[a-z]{1,99}/");
    let (smallest, _) = shrink(&spec, spec.read(b"qwxyzyxwq").unwrap(), |input| {
        let word = input.text().trim_ascii();
        word.iter().eq(word.iter().rev()) && word.windows(2).any(|it| it == b"yz")
    });
    assert_eq!(text(&smallest), "yzy\n");
}

#[test]
fn one_test_is_kept_out_of_many() {
    let source = "t: 1..1e4; repeat t { n: 1..1e5; a[n]: 0..9 }; where sum(n) <= 1e5";
    assert_shrinks_to(source, 8, 5, |input| {
        lines(input)[2..].iter().step_by(2).any(|it| it.ends_with(&[0, 9, 9]))
    });

    let spec = spec(source);
    let alone = spec.tests_alone(&spec.read(b"2\n1\n5\n2\n6 7\n").unwrap());
    assert_eq!(alone.iter().map(text).collect::<Vec<_>>(), ["1\n1\n5\n", "1\n2\n6 7\n"]);
    assert_eq!(spec.tests_alone(&alone[0]), []);
}

#[test]
fn an_irreducible_list_does_not_delay_another() {
    let spec = spec("n, q: 1..5000; a[n]: 1..9; repeat q { x: 1..9 }");
    let queries = ["1\n".repeat(3210), "9\n".to_owned(), "1\n".repeat(1789)].concat();
    let start = format!("5000 5000\n{}\n{queries}", "1 ".repeat(5000));
    let with_many_queries = Cell::new(0);
    shrink(&spec, spec.read(start.as_bytes()).unwrap(), |input| {
        with_many_queries.set(with_many_queries.get() + usize::from(input.tokens() > 5003));
        text(input).starts_with("5000 ") && text(input).contains("\n9\n")
    });
    assert!(with_many_queries.get() < 40, "{with_many_queries:?}");
}

#[test]
fn a_minimal_input_needs_few_tests() {
    let spec = spec("n: 1..2e5; a[n]: -1e9..1e9");
    let start = spec.read(b"3\n1 0 2\n").unwrap();
    let (_, tests) = shrink(&spec, start.clone(), |input| *input == start);
    assert!(tests < 60, "{tests}");
}

#[test]
fn a_decimal_with_fewer_places_is_generated_and_survives_shrinking() {
    let spec = spec("n: 1..100; x[n]: 0.00..100.00");
    let has_one_place = |input: &Input| {
        text(input)
            .split_whitespace()
            .any(|word| word.split_once('.').is_some_and(|it| it.1.len() == 1))
    };
    let start =
        crate::generate_inputs(&spec, 200).filter(has_one_place).max_by_key(Input::tokens).unwrap();
    assert_eq!(text(&shrink(&spec, start, has_one_place).0), "1\n0.0\n");
    assert!(crate::generate_inputs(&spec, 200).any(|input| !text(&input).contains('.')));
}
