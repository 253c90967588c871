//! Attacks on hash tables, on polynomial hashes and on comparisons of residues.

use std::collections::HashSet;

use twinjudge::spec::Input;
use twinjudge::spec::mutate::Dictionary;

use super::{ARRAY, BUCKET_COUNTS, assert_cost, generate_inputs, make_target};
use crate::mutation::{parse_rows, parse_spec};

const DISTINCT_ARRAY: &str = "n: 1..2e5; a[n]: -1e9..1e9 distinct";

/// The comparisons of a table with separate chaining and a maximum load factor of 1.
fn count_chained_probes(keys: impl Iterator<Item = i128>) -> usize {
    let (mut stored, mut lengths, mut probe_count) = (HashSet::new(), vec![0], 0);
    for key in keys {
        let (bucket, is_new) = (key as usize % lengths.len(), stored.insert(key));
        probe_count += if is_new { lengths[bucket] } else { lengths[bucket] / 2 };
        lengths[bucket] += usize::from(is_new);
        if stored.len() > lengths.len() {
            let size = BUCKET_COUNTS.into_iter().find(|&it| it as usize >= stored.len()).unwrap();
            lengths = vec![0; size as usize];
            stored.iter().for_each(|&key| lengths[key as usize % size as usize] += 1);
        }
    }
    probe_count
}

#[test]
fn keys_collide_in_a_chained_table() {
    let tests = "t: 1..99; repeat t { n: 1..2e5; a[n]: 1..1e9 }; where sum(n) <= 2e5";
    for spec in [ARRAY, DISTINCT_ARRAY, "n: 1..2e5; a[n]: 1..5e5", tests] {
        assert_cost((spec, "unordered_map", 1100), 200_000, |rows| {
            count_chained_probes(rows[rows.len() - 1].iter().copied())
        });
    }
    assert_cost((ARRAY, "unordered_map", 1100), 200_000, |rows| {
        count_chained_probes(rows[1].iter().scan(0, |sum, value| {
            *sum += value;
            Some(*sum)
        }))
    });
}

/// The probes of CPython's `dict`, or of its `set`, for non-negative `keys`.
fn count_python_probes(keys: &[i128], is_set: bool) -> usize {
    let mut probe_count = 0;
    let mut insert = |table: &mut Vec<Option<usize>>, key: usize| {
        let (mut start, mut perturbation) = (key % table.len(), key);
        loop {
            let linear_count = if is_set && start + 9 < table.len() { 9 } else { 0 };
            for slot in &mut table[start..=start + linear_count] {
                probe_count += 1;
                if slot.is_none_or(|stored| stored == key) {
                    return slot.replace(key).is_none();
                }
            }
            perturbation >>= 5;
            start = (5 * start + perturbation + 1) % table.len();
        }
    };
    let (mut table, mut stored) = (vec![None; 8], Vec::new());
    for &key in keys {
        stored.extend(insert(&mut table, key as usize).then_some(key as usize));
        let size = table.len();
        if if is_set { 5 * stored.len() >= 3 * (size - 1) } else { stored.len() > 2 * size / 3 } {
            table = vec![None; size * if is_set { 4 } else { 2 }];
            stored.iter().for_each(|&key| _ = insert(&mut table, key));
        }
    }
    probe_count
}

#[test]
fn keys_collide_in_python_tables() {
    let cases = [
        (ARRAY, "Python's dict", 1_500_000),
        (ARRAY, "Python's set", 1_500_000),
        ("n: 1..2e5; a[n]: 1..n", "Python's dict", 1_500_000),
        (DISTINCT_ARRAY, "Python's dict", 300_000),
    ];
    for (spec, name, min_cost) in cases {
        let is_set = name.ends_with("set");
        assert_cost((spec, name, 3000), min_cost, |rows| count_python_probes(&rows[1], is_set));
    }
}

fn compute_hash(text: impl Iterator<Item = u8>, base: u128, modulus: u128) -> u128 {
    text.fold(0, |hash, letter| (hash * base + u128::from(letter)) % modulus)
}

/// The last word of each line of `input` that ends in a letter.
fn list_texts(input: &Input) -> Vec<&[u8]> {
    let lines = input.text().split(|&byte| byte == b'\n');
    lines.filter(|line| line.last().is_some_and(u8::is_ascii_lowercase)).collect()
}

#[test]
fn texts_collide_in_polynomial_hashes_of_either_direction() {
    let [two_texts, words] =
        ["s: /[a-z]{1,1e5}/; t: /[a-z]{1,1e5}/", "n: 1..999; repeat n { s: /[a-z]{1,20}/ }"];
    type BaseAndModulus = (u128, u128);
    let cases: [(&str, &str, &[BaseAndModulus]); 6] = [
        (two_texts, "", &[(131, 1 << 64), (1_000_003, 1 << 64)]),
        (two_texts, "", &[(256, 1 << 64)]),
        (words, "int a[200005], B = 31, M = 1e9+7;", &[(31, 1_000_000_007)]),
        ("s: /[ab]{1,99}/; t: /[ab]{1,99}/", "B = 257; M = 10000019", &[(257, 10_000_019)]),
        (two_texts, "B = 911382323; M = (1 << 61) - 1", &[(911_382_323, (1 << 61) - 1)]),
        (
            two_texts,
            "f(131, 10**9 + 7, 137, 998244353)",
            &[(131, 1_000_000_007), (137, 998_244_353)],
        ),
    ];
    for (text, source, hashes) in cases {
        let is_collision = |input: &Input| {
            let [left, right] = list_texts(input)[..] else { return false };
            let get_hashes = |text: &[u8], (base, modulus): (u128, u128)| {
                let letters = text.iter().copied();
                [
                    compute_hash(letters.clone(), base, modulus),
                    compute_hash(letters.rev(), base, modulus),
                ]
            };
            left != right && hashes.iter().all(|&it| get_hashes(left, it) == get_hashes(right, it))
        };
        let spec = parse_spec(text);
        let attacks = spec.list_attacks(&make_target(&Dictionary::extract(&[source])));
        let mut inputs = attacks.iter().filter_map(|attack| spec.generate_attack(attack, 19_000));
        assert!(inputs.any(|input| is_collision(&input)), "{source} on {text}");
    }
}

#[test]
fn the_first_collision_uses_the_factor_as_base_and_the_divisor_as_modulus() {
    let source = "a = [101, 103, 107, 10**9 + 9]; h = (h * 911382323 + c) % 10000019";
    let spec = parse_spec("s: /[a-z]{1,15}/; t: /[a-z]{1,15}/");
    let attacks = spec.list_attacks(&make_target(&Dictionary::extract(&[source])));
    let input = spec.generate_attack(&attacks[0], 15).unwrap();
    let [left, right] = list_texts(&input)[..] else { panic!("{input:?} lacks two texts") };
    let get_hash = |text: &[u8]| compute_hash(text.iter().copied(), 911_382_323, 10_000_019);
    assert!(left != right && get_hash(left) == get_hash(right));
}

#[test]
fn window_lengths_and_queries_select_the_colliding_substrings() {
    let get_hash = |text: &[u8]| compute_hash(text.iter().copied(), 131, 1 << 64);
    let windows = "n: 1..2e5, k: 1..n; s: /[a-z]{n}/";
    assert_eq!(generate_inputs(windows, "", "Thue-Morse", 2047), []);
    let input = &generate_inputs(windows, "", "Thue-Morse", 200_000)[0];
    assert_eq!(parse_rows(input)[0], [2048, 1024]);
    let (left, right) = list_texts(input)[0].split_at(1024);
    assert!(left != right && get_hash(left) == get_hash(right));

    let queries = r#"n, q: 1..2e5; s: /[a-z]{n}/
        repeat q { "1", p: 1..n, c: /[a-z]/ | "2", a: 1..n, b: a..n, c: 1..n, d: c..n }"#;
    let input = &generate_inputs(queries, "", "Thue-Morse", 5000)[0];
    assert_eq!(parse_rows(input)[2], [2, 1, 1024, 1025, 2048]);
}

#[test]
fn different_numbers_are_congruent_modulo_a_constant() {
    let modulus = (1_u128 << 89) - 1;
    let inputs = generate_inputs("a, b: /[1-9][0-9]{0,999}/", "M = 2**89 - 1", "congruent", 1000);
    assert_eq!(inputs.len(), 2);
    for (input, residue) in inputs.iter().zip(0..) {
        let numbers: HashSet<_> = input.text().trim_ascii().split(|&byte| byte == b' ').collect();
        let reduce = |digits: &[u8]| compute_hash(digits.iter().map(|it| it - b'0'), 10, modulus);
        assert_eq!(numbers.into_iter().map(reduce).collect::<Vec<_>>(), [residue; 2]);
    }
    let inputs = generate_inputs("n: 1..99; a[n]: 1..1e18", "M = 1e9 + 7", "congruent", 99);
    let values: HashSet<_> = parse_rows(&inputs[0])[1].iter().copied().collect();
    assert!(values.len() > 1 && values.iter().all(|value| value % 1_000_000_007 == 0));
}
