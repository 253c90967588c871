//! Each attack against a simulation of the algorithm that it targets. Costs are operation counts.

mod hashes;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use twinjudge::spec::Input;
use twinjudge::spec::adversarial::AttackTarget;
use twinjudge::spec::mutate::Dictionary;

use crate::mutation::{SPECS, parse_rows, parse_spec};

const BUCKET_COUNTS: [u64; 15] =
    [1, 13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933];

const ARRAY: &str = "n: 1..2e5; a[n]: 1..1e9";

fn make_target(dictionary: &Dictionary) -> AttackTarget<'_> {
    AttackTarget { bucket_counts: BUCKET_COUNTS.to_vec(), is_python: true, dictionary }
}

/// The inputs of the attacks whose name contains `name`, against a program with `source`.
fn generate_inputs(spec: &str, source: &str, name: &str, max_length: u64) -> Vec<Input> {
    let spec = parse_spec(spec);
    let attacks = spec.list_attacks(&make_target(&Dictionary::extract(&[source])));
    let attacks = attacks.iter().filter(|attack| attack.name.contains(name));
    attacks.filter_map(|attack| spec.generate_attack(attack, max_length)).collect()
}

/// Asserts that an attack named `name` costs at least `min_cost` at `max_length`.
#[track_caller]
fn assert_cost(
    (spec, name, max_length): (&str, &str, u64),
    min_cost: usize,
    measure_cost: impl Fn(&[Vec<i128>]) -> usize,
) {
    let inputs = generate_inputs(spec, "", name, max_length);
    let costs: Vec<_> = inputs.iter().map(|input| measure_cost(&parse_rows(input))).collect();
    assert!(costs.iter().any(|&cost| cost >= min_cost), "{name} on {spec}: {costs:?}");
}

#[test]
fn attacks_are_valid_deterministic_and_within_max_length() {
    let dictionary = Dictionary::extract(&["base = 131; modulus = 1000003"]);
    let mut failures = Vec::new();
    for text in SPECS {
        let spec = parse_spec(text);
        let attacks = spec.list_attacks(&make_target(&dictionary));
        assert!(attacks.len() <= 32, "{text}");
        let mut success_count = 0;
        for (attack, max_length) in attacks.iter().flat_map(|it| [0, 1, 3, 48].map(|n| (it, n))) {
            let Some(input) = spec.generate_attack(attack, max_length) else { continue };
            assert_eq!(spec.read(input.text()).as_ref(), Ok(&input), "{attack:?} on {text}");
            if max_length == 48 {
                assert!(input.scale().length <= 48, "{attack:?} on {text}");
                assert_eq!(spec.generate_attack(attack, 48), Some(input), "{attack:?} on {text}");
                success_count += 1;
            }
        }
        // Colliding texts may need a larger `max_length`, and have their own tests.
        let expected_count = attacks.iter().filter(|attack| !attack.name.contains("text")).count();
        if 4 * success_count < 3 * expected_count {
            failures.push(format!("{success_count} of {expected_count}: {text}"));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn attacks_need_room_in_the_spec_and_evidence_in_the_target() {
    let dictionary = Dictionary::default();
    let list_names = |text: &str, target: &AttackTarget| -> Vec<_> {
        parse_spec(text).list_attacks(target).iter().map(|attack| attack.name).collect()
    };
    assert_eq!(
        list_names("n: 1..50; a[n]: 1..99; s: /[a-z]{n}/", &make_target(&dictionary)),
        [""; 0]
    );
    let target = AttackTarget { bucket_counts: vec![], is_python: false, dictionary: &dictionary };
    assert!(!list_names(ARRAY, &target).iter().any(|name| name.contains("collide")));
    assert!(list_names(ARRAY, &make_target(&dictionary))[0].contains("unordered_map"));
}

/// The elements that quicksort with Hoare's partition scans.
fn count_scans(values: &[i128], select_pivot: fn(&[i128]) -> i128) -> usize {
    let (mut values, mut scan_count) = (values.to_vec(), 0);
    let mut pending = vec![&mut values[..]];
    while let Some(values) = pending.pop() {
        if values.len() < 2 {
            continue;
        }
        scan_count += values.len();
        let (pivot, mut left, mut right) = (select_pivot(values), 0, values.len());
        while left < right {
            left += values[left..].iter().take_while(|&&value| value < pivot).count();
            right -= values[..right].iter().rev().take_while(|&&value| value > pivot).count();
            if left < right {
                values.swap(left, right - 1);
                (left, right) = (left + 1, right - 1);
            }
        }
        let (lower, upper) = values.split_at_mut(left);
        pending.extend([&mut lower[..right.min(left)], upper]);
    }
    scan_count
}

#[test]
fn orders_make_quicksort_quadratic() {
    type PivotRule = fn(&[i128]) -> i128;
    let pivots: [(&str, PivotRule); 5] = [
        ("middle pivot", |values| values[(values.len() - 1) / 2]),
        ("middle pivot", |values| values[values.len() / 2]),
        ("first or last", |values| values[0]),
        ("first or last", |values| values[values.len() - 1]),
        ("median of three", |values| {
            let mut samples = [0, (values.len() - 1) / 2, values.len() - 1].map(|it| values[it]);
            samples.sort_unstable();
            samples[1]
        }),
    ];
    for spec in [ARRAY, "n: 1..2e5; p[n]: 1..n distinct"] {
        for (name, select_pivot) in pivots {
            assert_cost((spec, name, 600), 80_000, |rows| count_scans(&rows[1], select_pivot));
        }
    }
    // A partition into new lists keeps the order, so the middle element stays the maximum.
    assert_cost((ARRAY, "organ-pipe", 600), 80_000, |rows| {
        let (mut values, mut scan_count) = (rows[1].clone(), 0);
        while let Some(&pivot) = values.get(values.len() / 2) {
            scan_count += values.len();
            values.retain(|&value| value < pivot);
        }
        scan_count
    });
}

/// Each spec, and whether a program reads its edges as directed.
const GRAPHS: [(&str, bool); 5] = [
    ("n: 2..1e5, m: 1..2e5; repeat m simple connected { u, v: 1..n, w: 1..1e9, p: 1..9 }", false),
    ("n: 2..1e5, m: 1..2e5; repeat m directed connected { u, v: 1..n, w: 1..1e9 }", true),
    ("n: 2..1e5, m: 1..2e5; repeat m directed acyclic { u, v: 1..n, w: 0..1e6 }", true),
    ("n: 2..1e5, m: 1..2e5; repeat m { u, v: 1..n, w: 1..1e9 }", true),
    ("n: 2..1e5, m: 1..2e5; repeat m { u, v: 1..n, w: 1..1e4 where u != v }", false),
];

fn list_arcs(rows: &[Vec<i128>], is_directed: bool) -> Vec<Vec<(usize, i128)>> {
    let mut arcs = vec![Vec::new(); rows[0][0] as usize + 1];
    for row in &rows[1..] {
        arcs[row[0] as usize].push((row[1] as usize, row[2]));
        arcs[row[1] as usize].extend((!is_directed).then_some((row[0] as usize, row[2])));
    }
    arcs
}

/// The arcs that a label-correcting search scans, with a heap or with SPFA's queue.
fn count_relaxations(arcs: &[Vec<(usize, i128)>], uses_heap: bool) -> usize {
    let (mut distances, mut is_queued) = (vec![i128::MAX; arcs.len()], vec![false; arcs.len()]);
    let (mut heap, mut queue) = (BinaryHeap::from([Reverse((0, 1))]), VecDeque::from([1]));
    distances[1] = 0;
    let mut count = 0;
    while let Some(vertex) = if uses_heap { heap.pop().map(|it| it.0.1) } else { queue.pop_front() }
    {
        is_queued[vertex] = false;
        count += arcs[vertex].len();
        for &(next, weight) in &arcs[vertex] {
            if distances[vertex] + weight < distances[next] {
                distances[next] = distances[vertex] + weight;
                heap.extend(uses_heap.then_some(Reverse((distances[next], next))));
                queue.extend((!std::mem::replace(&mut is_queued[next], true)).then_some(next));
            }
        }
    }
    count
}

#[test]
fn graphs_make_shortest_path_searches_quadratic() {
    for (spec, is_directed) in GRAPHS {
        let attacks = [("stale", 200_000), ("shortcuts", 100_000), ("grid", 15_000)];
        for (name, min_cost) in &attacks[..if spec.contains("acyclic") { 2 } else { 3 }] {
            assert_cost((spec, name, 1500), *min_cost, |rows| {
                count_relaxations(&list_arcs(rows, is_directed), *name == "stale")
            });
        }
    }
}

#[test]
fn chains_make_union_find_without_rank_quadratic() {
    let edges = "n, m: 1..2e5; repeat m { u, v: 1..n }";
    let queries = r#"n, q: 1..2e5; repeat q { "join", u, v: 1..n | "size", u: 1..n }"#;
    for (spec, side) in [(edges, 0), (edges, 1), (queries, 0), (queries, 1)] {
        assert_cost((spec, "chain of unions", 600), 100_000, |rows| {
            let (mut parents, mut step_count) = (HashMap::new(), 0);
            for row in &rows[1..] {
                let find_root = |&vertex: &i128| {
                    let path = std::iter::successors(Some(vertex), |it| parents.get(it).copied());
                    path.inspect(|_| step_count += 1).last().unwrap()
                };
                let roots: Vec<_> = row.iter().map(find_root).collect();
                if roots.len() == 2 && roots[0] != roots[1] {
                    parents.insert(roots[side], roots[1 - side]);
                }
            }
            step_count
        });
    }
}

#[test]
fn difference_constraints_stay_consistent() {
    let spec = "n, m: 2..2e5; repeat m { l, r: 1..n, d: -1e9..1e9 }";
    let inputs = generate_inputs(spec, "", "no contradiction", 300);
    assert_eq!(inputs.len(), 3);
    for rows in inputs.iter().map(parse_rows) {
        assert!(rows.len() >= 300);
        let mut positions = HashMap::from([(1, 0)]);
        for row in &rows[1..] {
            let expected = positions[&row[0]] + row[2];
            assert_eq!(*positions.entry(row[1]).or_insert(expected), expected);
        }
    }
}

#[test]
fn numbers_have_the_most_divisors_or_prime_factors() {
    let get_values = |spec, name| parse_rows(&generate_inputs(spec, "", name, 2)[0]).concat();
    assert_eq!(get_values("n: 1..1e18", "highly composite"), [897_612_484_786_617_600]);
    assert_eq!(get_values("n: 1..1e9", "first primes"), [223_092_870]);
    let values = get_values(ARRAY, "highly composite numbers");
    let divisor_count = (1..=values[1].isqrt()).filter(|it| values[1] % it == 0).count() * 2;
    assert_eq!((values.len(), divisor_count), (3, 1344));
}

#[test]
fn diagonal_rows_tie_in_every_row_and_column() {
    let spec = "h, w: 1..3e5, m: 1..min(h*w, 3e5); repeat m distinct { y: 1..h, x: 1..w }";
    assert_cost((spec, "diagonal", 500), 500 * 500, |rows| {
        let count_values =
            |side: usize| rows[1..].iter().map(|it| it[side]).collect::<HashSet<_>>().len();
        count_values(0) * count_values(1)
    });
}
