//! Mutation, dictionaries, growth and pattern extension.

mod dictionary;
mod growth;

use std::collections::HashSet;

use twinjudge::spec::mutate::{Dictionary, MutationOptions};
use twinjudge::spec::{Input, Scale, Spec};

/// One spec for each feature of the language that an edit must respect.
pub const SPECS: [&str; 40] = [
    "a, b, c: 0..1e5",
    "n: 0..2e5; a[n]: -1e9..1e9",
    "n: 1..1e5; x[n]: 0..1e9 sorted distinct",
    "n: 2..1e5; p[n]: 1..n distinct where p != i",
    "n: 1..1e5, s: 1..1e9; a[n]: 0..s; where sum(a) == s",
    "n: 2..1e5 where n % 2 == 0; a[n]: 1..100",
    "n: 1..1e5; lo[n]: 1..1e9; hi[n]: lo[i]..1e9",
    "n: 1..1e4; repeat n { k: 0..n, a[k]: 1..n distinct }",
    "n, m: 1..1e5 where n*m <= 1e5; repeat n { a[m]: 0..9 }",
    "n: 1..500; repeat n { a[n]: 0..1e9 }",
    "n: 1..1e5; repeat n distinct { x, y: -1e6..1e6 }",
    "n: 1..1e5; repeat n sorted { x, y: 1..1e9 }",
    "n: 1..1e4; p[n]: 0.0000..1.0000",
    "k: 1..17; a[2^k]: 0..1e9",
    "n: 1..1e5; c[2*n]: 1..2*n",
    "s: /[a-z]{1,1e6}/",
    "n: 1..2e5, k: 1..n; s: /[a-z]{n}/",
    "s: /[01]{1,1e5}/; t: /[01]{len(s)}/",
    "n: 1..1e4; repeat n distinct { word: /[A-Z][a-z]{0,15}/ }",
    "x: /0|-?[1-9][0-9]{0,4999}/",
    "n: 1..1e4; repeat n { time: /([01][0-9]|2[0-3]):[0-5][0-9]/ }",
    r#"h, w: 2..500; repeat h { g: /[.#AB]{w}/ }; where count(g, "A") == 1 and count(g, "B") == 1"#,
    "n: 1..2e5; repeat n-1 tree { u, v: 1..n }",
    "n, q: 2..2e5; v[n]: 1..1e9; repeat n-1 tree { a, b: 0..n-1, w: 1..9 }; repeat q { s, t: 0..n-1 }",
    "n: 2..2e5; parent[n-1]: 1..i",
    "n: 2..1e5, m: n-1..2e5; repeat m simple connected { u, v: 1..n, w: 1..1e9 }",
    "n: 2..1e4, m: 0..1e5; repeat m simple { u, v: 1..n where u < v }",
    "n: 2..1e5, m: 1..2e5; repeat m directed acyclic { u, v: 0..n-1 }",
    "n: 2..1e5, m: 1..2e5; repeat m directed connected { u, v: 1..n, w: 1..1e9 }",
    "n: 2..1e5, m: 1..2e5; repeat m { u, v: 1..n, w: 1..1e9 where u != v }",
    r#"n, q: 1..2e5; a[n]: 0..1e9; repeat q { "set", p: 1..n, x: 0..1e9 | "ask", l: 1..n, r: l..n }"#,
    "t: 1..1e4; repeat t { n: 1..2e5; a[n]: 1..1e9 }; where sum(n) <= 2e5",
    r#"repeat 1..20 { n: 1..5000; a[n]: 1..99 }; "0""#,
    "t: 1..1e4; repeat t { n, k: 1..1e18 }",
    "n: 2..1e5, m: 1..2e5; repeat m directed { u, v: 1..n }; where has_path(1, n)",
    "s: /[a-z()]{1,2e5}/ balanced",
    "n: 1..100; repeat n { x: 1..10^1000 }",
    "n: 1..1e4; repeat n { p: 2..1e9 where is_prime(p) }",
    r#"q: 1..2e5; repeat q { "add", x: 1..1e9 | "del", y: take x | "pop", take x }"#,
    "n, q: 1..1e4; repeat n { word: /[a-z]{1,20}/ }; repeat q { query: choose word }",
];

const SMALL: Scale = Scale { length: 8, magnitude: 100 };

pub fn parse_spec(text: &str) -> Spec {
    Spec::parse(text).unwrap_or_else(|error| panic!("{}", error.render("spec")))
}

/// The integers on each line of `input`.
pub fn parse_rows(input: &Input) -> Vec<Vec<i128>> {
    let parse_row = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect();
    str::from_utf8(input.text()).unwrap().lines().map(parse_row).collect()
}

fn make_dictionary() -> Dictionary {
    Dictionary::extract(&["int limit = 37, big = 987654; auto word = \"abbab\"; char c = '#';"])
}

/// Runs `operation` twice for each seed on each spec, with a small random input. Checks that its
/// results are valid and deterministic, and that at least `min_percent` exist and differ from the input.
fn check_operation(
    specs: &[&str],
    seed_count: u64,
    min_percent: u64,
    operation: impl Fn(&Spec, &Input, u64) -> Option<Input>,
) {
    let mut failures = Vec::new();
    for text in specs {
        let spec = parse_spec(text);
        let results = (0..seed_count).filter_map(|seed| {
            let input = spec.generate(seed, SMALL).unwrap();
            let result = operation(&spec, &input, seed);
            if seed % 8 == 0 {
                assert_eq!(result, operation(&spec, &input, seed), "{text}");
            }
            let result = result?;
            assert_eq!(spec.read(result.text()).as_ref(), Ok(&result), "{text}");
            (result != input).then_some(())
        });
        let percent = 100 * results.count() as u64 / seed_count;
        failures.extend((percent < min_percent).then(|| format!("{percent}%: {text}")));
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn mutants_are_valid_and_respect_max_length() {
    let dictionary = &make_dictionary();
    let specs = [&SPECS[..], &["n: 3..1e5; repeat n convex { x, y: -1e9..1e9 }"]].concat();
    check_operation(&specs, 60, 95, |spec, input, seed| {
        let donor = spec.generate(seed + 1000, SMALL).unwrap();
        let options = MutationOptions { dictionary, donor: Some(&donor), max_length: 10 };
        let mutant = spec.mutate(input, seed, options)?;
        assert!(mutant.scale().length <= input.scale().length.max(10));
        Some(mutant)
    });
}

#[test]
fn repeated_mutation_changes_every_size_in_both_directions() {
    let options =
        MutationOptions { dictionary: &Dictionary::default(), donor: None, max_length: 12 };
    for text in &SPECS[1..] {
        let spec = parse_spec(text);
        let mut input = spec.generate(1, SMALL).unwrap();
        let mut orderings = HashSet::new();
        for seed in 0..80 {
            let mutant = spec.mutate(&input, seed, options).unwrap_or(input.clone());
            let get_size = |input: &Input| (input.tokens(), input.scale().length);
            orderings.insert(get_size(&mutant).cmp(&get_size(&input)));
            input = mutant;
        }
        assert_eq!(orderings.len(), 3, "{text}");
    }
}

#[test]
fn retries_end_when_nested_rows_cannot_be_distinct() {
    let spec = parse_spec("n: 1..99; repeat n distinct { a[2]: 0..1 }");
    let input = spec.read(b"4\n0 0\n0 1\n1 0\n1 1\n").unwrap();
    assert_eq!(spec.grow(&input, 0), None);
}

#[test]
fn dictionary_inputs_are_valid() {
    let dictionary = make_dictionary();
    check_operation(&SPECS, 24, 50, |spec, _, seed| {
        spec.generate_with_dictionary(seed, SMALL, &dictionary)
    });
    assert_eq!(parse_spec(SPECS[0]).generate_with_dictionary(0, SMALL, &Default::default()), None);
}

#[test]
fn grown_inputs_are_valid_and_longer() {
    check_operation(&SPECS[1..], 32, 85, |spec, input, seed| {
        spec.grow(input, seed).inspect(|grown| assert!(grown.text().len() > input.text().len()))
    });
}

#[test]
fn extended_inputs_are_valid_and_reach_the_length() {
    check_operation(&SPECS[1..], 28, 60, |spec, input, seed| {
        let extended = spec.extend_pattern(input, 64, seed)?;
        assert!(extended.scale().length <= 64, "{extended:?}");
        (extended.scale().length >= 32 || extended.tokens() >= 64).then_some(extended)
    });
}

#[test]
fn operands_are_replaced_as_numbers_letters_and_lengths() {
    let spec = parse_spec("n: 1..999, k: 0..1e9; s: /[a-z]{n}/");
    let input = spec.read(b"3 50\nabc\n").unwrap();
    let replace = |from, to| spec.replace_operand(&input, from, to, 0);
    assert_eq!(replace(50, 123_456).unwrap().text(), b"3 123456\nabc\n");
    assert_eq!(replace(b'b'.into(), b'z'.into()).unwrap().text(), b"3 50\nazc\n");
    assert_eq!(replace(3, 2).unwrap().text(), b"2 50\nab\n");
    assert!(replace(3, 700).unwrap().text().starts_with(b"700 50\nabc"));
    for (from, to) in [(51, 7), (50, -1), (50, 50), (b'b'.into(), b'Z'.into()), (3, i128::MAX)] {
        assert_eq!(replace(from, to), None, "{from} to {to}");
    }
}

#[test]
fn variables_have_exact_ranges_and_later_values_follow_them() {
    let spec = parse_spec("n: 1..99; p[n]: 1..n distinct; l: 1..50, r: l..60");
    let input = spec.read(b"3\n2 3 1\n10 20\n").unwrap();
    let variables = spec.list_variables(&input);
    let actual: Vec<_> =
        variables.iter().map(|it| (it.value, it.low, it.high, it.is_index)).collect();
    let indices = [(2, 1, 3, true), (3, 1, 3, true), (1, 1, 3, true)];
    assert_eq!(actual, [&indices[..], &[(10, 1, 50, false), (20, 10, 60, false)]].concat());
    let set = |index: usize, value| spec.set_variable(&input, variables[index], value).unwrap();
    assert_eq!(set(0, 1).text(), b"3\n1 3 2\n10 20\n");
    assert_eq!(set(3, 30).text(), b"3\n2 3 1\n30 30\n");
    assert_eq!(set(4, i128::MIN).text(), b"3\n2 3 1\n10 10\n");
    assert_eq!(spec.set_variable(&spec.read(b"1\n1\n1 1\n").unwrap(), variables[2], 1), None);
}

#[test]
fn setting_a_variable_to_its_own_value_changes_nothing() {
    for text in SPECS {
        let spec = parse_spec(text);
        for input in (0..6).map(|seed| spec.generate(seed, SMALL).unwrap()) {
            for variable in spec.list_variables(&input).into_iter().take(4) {
                let result = spec.set_variable(&input, variable, variable.value);
                assert_eq!(result.as_ref(), Some(&input), "{text}");
            }
        }
    }
}
