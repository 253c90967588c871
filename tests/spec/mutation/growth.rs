//! Growth under a simulated validator, and the extension of patterns.

use std::collections::HashMap;

use super::{parse_rows, parse_spec};

/// Grows `start` through inputs that `is_valid` accepts, until `is_done`.
fn check_growth(
    text: &str,
    start: &str,
    is_valid: fn(&[Vec<i128>]) -> bool,
    is_done: fn(&[Vec<i128>]) -> bool,
) {
    let spec = parse_spec(text);
    for trial in 0..4 {
        let mut input = spec.read(start.as_bytes()).unwrap();
        let step_count = (0..200).position(|step| {
            let grown =
                spec.grow(&input, 1000 * trial + step).filter(|it| is_valid(&parse_rows(it)));
            input = grown.unwrap_or(input.clone());
            is_done(&parse_rows(&input))
        });
        assert!(step_count.is_some(), "trial {trial} ended at {:?}", parse_rows(&input)[0]);
    }
}

fn list_neighbors(rows: &[Vec<i128>]) -> Vec<Vec<usize>> {
    let mut neighbors = vec![Vec::new(); rows[0][0] as usize + 1];
    for row in &rows[1..] {
        neighbors[row[0] as usize].push(row[1] as usize);
        neighbors[row[1] as usize].push(row[0] as usize);
    }
    neighbors
}

#[test]
fn growth_keeps_a_cactus() {
    /// The number of back edges that span the edge above `vertex`. `None` if any edge has two.
    fn count_spanning(graph: &[Vec<usize>], depths: &mut [usize], vertex: usize) -> Option<i32> {
        let mut count = 0;
        for &next in &graph[vertex] {
            count += match depths[next] {
                0 => {
                    depths[next] = depths[vertex] + 1;
                    count_spanning(graph, depths, next)?
                }
                depth => i32::from(depth + 1 < depths[vertex]) - i32::from(depth > depths[vertex]),
            };
        }
        (count <= 1).then_some(count)
    }
    let is_cactus = |rows: &[Vec<i128>]| {
        let mut depths = vec![0; rows[0][0] as usize + 1];
        depths[1] = 1;
        count_spanning(&list_neighbors(rows), &mut depths, 1).is_some()
    };
    let spec = "n: 2..1000, m: n-1..2000; repeat m simple connected { u, v: 1..n }";
    let is_done = |rows: &[Vec<i128>]| rows[0][0] == 1000 && rows[0][1] > 1020;
    check_growth(spec, "3 3\n1 2\n2 3\n1 3\n", is_cactus, is_done);
}

#[test]
fn growth_keeps_every_component_a_clique() {
    let has_only_cliques = |rows: &[Vec<i128>]| {
        let mut graph = list_neighbors(rows);
        for (vertex, neighbors) in graph.iter_mut().enumerate() {
            neighbors.push(vertex);
            neighbors.sort_unstable();
        }
        graph.iter().all(|neighbors| neighbors.iter().all(|&next| graph[next] == *neighbors))
    };
    let spec = "n: 1..1000, m: 0..2000; repeat m simple { u, v: 1..n }";
    let is_done = |rows: &[Vec<i128>]| rows[0][0] == 1000 || rows[0][1] >= 1900;
    check_growth(spec, "3 1\n1 2\n", has_only_cliques, is_done);
}

#[test]
fn growth_keeps_exactly_one_pair_with_a_given_sum() {
    let has_one_pair = |rows: &[Vec<i128>]| {
        let mut counts = HashMap::new();
        let pair_counts = rows[1].iter().map(|&value| {
            let pair_count = counts.get(&(rows[0][1] - value)).copied().unwrap_or(0);
            *counts.entry(value).or_insert(0_u64) += 1;
            pair_count
        });
        pair_counts.sum::<u64>() == 1
    };
    let spec = "n: 2..2000, target: 2..2e9; a[n]: 1..1e9";
    check_growth(spec, "2 3\n1 2\n", has_one_pair, |rows| rows[0][0] == 2000);
}

#[test]
fn low_seeds_extend_each_kind_of_pattern() {
    let array = "n: 1..1e5; a[n]: 1..1e9";
    let cases = [
        (array, "4\n1 9 1 9\n", "8\n1 9 1 9 1 9 1 9\n"),
        (array, "4\n7 7 2 2\n", "8\n7 7 7 7 2 2 2 2\n"),
        (array, "4\n3 6 9 12\n", "8\n3 6 9 12 15 18 21 24\n"),
        (array, "3\n1 5 2\n", "8\n1 5 5 5 5 5 5 2\n"),
        ("n: 1..1e5; p[n]: 1..n distinct", "4\n4 3 2 1\n", "8\n8 7 6 5 4 3 2 1\n"),
        ("n: 2..1e5; parent[n-1]: 1..i", "4\n1 2 3\n", "8\n1 2 3 4 5 6 7\n"),
        ("s, t: /[ab]{1,99}/", "aaab ab\n", "aaaaaaab aaab\n"),
        ("n, q: 1..99; a[n]: 0..1; repeat q { l: 1..n, r: l..n }", "4 1\n0 0 0 0\n1 4\n", {
            "8 2\n0 0 0 0 0 0 0 0\n1 8\n1 8\n"
        }),
        ("n: 1..7; repeat n-1 tree { u, v: 1..n }", "3\n1 2\n2 3\n", {
            "7\n1 2\n2 3\n3 4\n4 5\n5 6\n6 7\n"
        }),
        ("n: 1..7; repeat n-1 tree { u, v: 1..n }", "3\n1 2\n1 3\n", {
            "7\n1 2\n1 3\n1 4\n1 5\n1 6\n1 7\n"
        }),
        (
            "t: 1..9; repeat t { n: 1..99; a[n]: 0..9 }",
            "2\n1\n5\n2\n1 2\n",
            "1\n8\n1 2 1 2 1 2 1 2\n",
        ),
        ("h, w: 1..99 where h*w <= 16; repeat h { g: /[.#]{w}/ }", "2 2\n.#\n#.\n", {
            "4 4\n.#.#\n#.#.\n.#.#\n#.#.\n"
        }),
    ];
    for (text, small, expected) in cases {
        let spec = parse_spec(text);
        let input = spec.read(small.as_bytes()).unwrap();
        let results: Vec<_> =
            (0..20).filter_map(|seed| spec.extend_pattern(&input, 8, seed)).collect();
        assert!(results.iter().any(|it| it.text() == expected.as_bytes()), "{text}: {results:#?}");
    }
}
