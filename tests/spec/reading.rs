//! What a spec accepts, and what it says of the rest.

use crate::{spec, text};

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let spec = spec("n: 0..3; a[n]: 1..9; s: /[a-z ]{1,9}/");
    for saved in ["2\r\n1 2\r\na b\r\n", "2 \n1 2\t\na b  ", "2\n1 2\na b\n\n \n"] {
        assert_eq!(text(&spec.read(saved.as_bytes()).unwrap()), "2\n1 2\na b\n");
    }
    assert_eq!(text(&crate::spec("n: 0..3; a[n]: 1..9").read(b"0").unwrap()), "0\n\n");
}

/// A spec, an input that it accepts and one that it rejects, with `/` for the end of a line.
const PAIRS: &[(&str, &str, &str)] = &[
    ("take, choose: 1..9; x: take - 1..choose", "3 4/2", "3 4/1"),
    ("x: 0..1.5*10^20 where x > 10^20", "100000000000000000001", "99"),
    ("x: 1..1.5*10^9", "1500000000", "1.5"),
    ("x: -2.50*1e3..10^2*0.5", "-2500", "51"),
    ("x: 0..1.25*10", "12.5", "1.25"),
    ("x: 0..1.500e0", "1.499", "1.501"),
    ("x: 0..0.125", "0.125", "1"),
    ("x: -2^63..2^64-1", "18446744073709551615", "18446744073709551616"),
    ("x: -9..9", "-9", "-0"),
    ("x: 0..99", "10", "01"),
    ("p: -1.000..1.000", "-0.5", "0.5000"),
    ("p: 0.0..1, q: 0..1.00 where p + q == 1", "0.3 0.7", "0.3 0.07"),
    ("n: 1..1e18, k: 1..min(2^n, 100)", "1000000000000000000 100", "3 9"),
    ("a, b, c: 1..1e18 where a*b*c > 5", "1000000000000000000 1000000000000000000 1000", "1 2 2"),
    ("l, r: 1..9 where 2 <= l < r <= 5", "2 5", "2 6"),
    ("x: -9..9 where -x^2 == -4 and not x > 0", "-2", "2"),
    ("k: 0..2, a[k]: 1..9, \"end\"", "0 end", "1 end"),
    ("a[3]: 1..9 where a != i", "2 1 1", "2 2 1"),
    ("a[3]: 1..9 where a[i] > a[i-1]", "1 2 9", "1 2 2"),
    ("a[2]: 1..9; b[2]: 1..9; where a[i] <= b[i]", "1 5/1 5", "1 5/5 1"),
    ("a[2]: 1..9; repeat 2 { x: a[i]..max(a) }", "1 5/1/5", "1 5/1/4"),
    ("i: 1..9; a[2]: i..i", "7/7 7", "7/1 2"),
    ("repeat 2 { n, m: 1..9 }; where sum(n*m) <= 10", "2 2/3 2", "2 2/7 1"),
    ("repeat 2 { n: 1..3; a[n]: 1..9 }; where sum(len(a)^2) == 5", "1/7/2/7 7", "1/7/1/7"),
    ("repeat 2 { k: 1..9; a[2]: 1..9 }; where a <= k", "1/1 1/5/5 4", "1/1 2/5/5 4"),
    ("repeat 2 { \"a\", x: 1..9 | \"b\", x: 1..9 }; where sum(x) < 5", "a 2/b 2", "a 3/b 3"),
    ("repeat 2 { g: /[.#]{2}/ }; where g[2][1] == \".\"", "##/.#", "../#."),
    ("repeat 2 { x: 1..9 | x: 1..9; \"!\" }", "1/!/2", "1/!/!"),
    ("repeat 1..9 { a, b: 0..9 }; \"0 0\"", "0 1/0 0", "0 1/0 0/0 1/0 0"),
    ("repeat 1..9 { a: 0..9 }; b: 0..9", "1/2/3", "1"),
    ("name: /[a-z ]+/, age: 1..99", "a b c 7", "a b c"),
    ("n: 1..9; s: /(ab|c){n}[+*/]/", "2/abc*", "2/abcc*"),
    ("repeat 3 sorted distinct { x, y: 1..10 }", "1 9/1 10/2 1", "1 10/1 9/2 1"),
    ("repeat 2 simple { u, v: 1..1e9 }", "1 2/1 3", "1 2/2 1"),
    ("repeat 2 connected directed { u, v: 0..2 }", "1 2/0 1", "1 0/1 2"),
    ("repeat 3 acyclic directed { u, v: 1..3 }", "1 2/2 3/1 3", "1 2/2 3/3 1"),
    ("repeat 3 tree { u, v: 1..4 }", "1 2/2 3/1 4", "1 2/2 3/1 3"),
];

#[test]
fn each_construct_accepts_and_rejects() {
    for &(source, valid, invalid) in PAIRS {
        let read = |input: &str| spec(source).read(input.replace('/', "\n").as_bytes());
        assert_eq!(read(valid).err(), None, "{source}");
        assert!(read(invalid).is_err(), "{source}");
    }
}

#[test]
fn a_mismatch_says_where_and_what() {
    let mismatches = [
        ("n: 1..5; a[n]: 0..n", "2\n1 3", "2:3: expected `a[2]` in 0..2, found \"3\""),
        ("n, m: 1..5", "1  2", "1:3: expected `m` in 1..5, found an extra space"),
        ("n: 1..5", "1 2", "1:3: expected the end of the line, found \"2\""),
        ("n: 1..5", "1\n\n2", "3:1: expected the end of the input, found \"2\""),
        ("n: 1..5; m: 1..5", "1\n", "2:1: expected `m` in 1..5, found the end of the input"),
        ("n: 1..5", "\x1b[2J", "1:1: expected `n` in 1..5, found \"\\u{1b}[2J\""),
        (
            "n: 1..5; m: 1..5",
            "1\r2\r",
            "1:2: expected LF or CRLF at the end of a line, found CR alone",
        ),
        ("n: 1..5; m: 1..5", "1\r\n7\r\n", "2:1: expected `m` in 1..5, found \"7\""),
        ("{ \"A\" | \"B\" }", "C", "1:1: expected \"A\" or \"B\", found \"C\""),
        ("s: /[a-z]{3}/", "aBc", "1:2: expected `s` like /[a-z]{3}/ of length 3, found \"Bc\""),
        ("a[2]: 1..9; where sum(a) <= 9", "5 5", "1:1: expected `sum(a) <= 9`, found 10 against 9"),
        ("repeat 1..9 { x: 1..5 }", "1\n7", "2:1: expected `x` in 1..5, found \"7\""),
    ];
    for (source, input, expected) in mismatches {
        assert_eq!(spec(source).read(input.as_bytes()).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_long_line_of_words_is_held_to_its_counts() {
    let spec = spec("s: /[a-z]{1,30}( [a-z]{1,30}){0,2e4}/");
    let is_valid = |word: &str, count| spec.read(vec![word; count].join(" ").as_bytes()).is_ok();
    assert!(is_valid("abcde", 20_001) && is_valid(&"z".repeat(30), 1000));
    assert!(!is_valid("abcde", 20_002) && !is_valid(&"z".repeat(31), 1000));
    assert_eq!(spec.generate_largest(0).unwrap().text().len(), 31 * 20_001);
}

#[test]
fn long_texts_match_nested_and_ambiguous_patterns() {
    let cases = [
        ("(a|aa){600,700}b", "a", 1400, 1401),
        ("(ab|a?){0,800}b", "ab", 800, 801),
        ("((ab){2,3}){300}b", "ab", 600, 599),
        ("((ab){2})+b", "ab", 600, 601),
    ];
    for (pattern, unit, valid_count, invalid_count) in cases {
        let spec = spec(&format!("s: /{pattern}/"));
        let is_valid = |count| spec.read((unit.repeat(count) + "b").as_bytes()).is_ok();
        assert!(is_valid(valid_count) && !is_valid(invalid_count), "{pattern}");
    }
}
