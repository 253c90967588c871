//! Errors in a spec get a message, a caret and help.

use twinjudge::spec::Spec;

/// The report without its colours.
fn render_error(text: &str) -> String {
    let styled = Spec::parse(text).expect_err(text).render("spec");
    let plain = styled.split('\x1b').map(|part| part.split_once('m').map_or(part, |it| it.1));
    plain.collect()
}

#[test]
fn a_report_shows_the_line_a_caret_and_what_to_do() {
    let expected = "\
error: unknown name `lenght`
 --> spec:2:3
  |
2 | a[lenght]: 1..9
  |   ^^^^^^
  |
  = help: did you mean `length`?";
    assert_eq!(render_error("\u{feff}length: 1..5 \r\na[lenght]: 1..9\r\n"), expected);
}

#[test]
fn each_error_is_named() {
    let errors = [
        ("", "describes no input"),
        ("n: 5..1", "this range is empty"),
        ("n: 1..5, k: n+1..n", "this range is empty"),
        ("n: 1..5; a[n-9]: 1..2", "this count is negative"),
        ("n: 1..N", "declare it first"),
        ("k: 1..n, n: 1..5", "comes later in the input"),
        ("x: 1..i", "inside an array or a repeat"),
        ("repeat 2 { x: 1..2 | y: 1..x }", "another alternative"),
        ("a[3]: 1..5; x: 1..a", "`a` is a list here"),
        ("n: 1..5; where sum(n) <= 9", "one value, not a list"),
        ("a[3]: 1..5; where summ(a) <= 9", "did you mean `sum`?"),
        ("a[3]: 1..5; where sum(a)", "not a condition"),
        ("a[3]: 1..5 uniq", "`distinct`, `sorted`"),
        ("a[3]: 1..5 distnict", "did you mean `distinct`?"),
        ("u, v: 1..5 distinct", "where u != v"),
        ("a[6]: 1..5 distinct", "this shape cannot be met"),
        ("n: 2..9; repeat n tree { u, v: 1..n }", "n-1 edges"),
        ("n: 1..3, m: 4..9; repeat m simple { u, v: 1..n }", "n*(n-1)/2"),
        ("repeat 3 tree { u: 1..4 }", "two integers"),
        ("repeat 4 distinct { l: 1..2, r: l..2 }", "this shape cannot be met"),
        ("n: 1..9 where n > 9", "no generated input satisfies"),
        ("a, b: 1..1e9 where 2*a == 2*b + 1", "no generated input satisfies"),
        ("t: 5..9; repeat t { n: 3..9 }; where sum(n) <= 14", "no generated input satisfies"),
        ("repeat 1..5 { a: 0..0 }; \"0\"", "looks like the line that ends"),
        ("n: 1..9, k: n..1e20", "constant bounds"),
        ("n: 1..9^9^9", "at most 10^100000"),
        ("n: 1e50..1e49", "this range is empty"),
        ("n: 1..1e50 where n % 2 == 0", "cannot be used in arithmetic"),
        ("n: 1..1e50; a[n]: 1..2", "cannot be used in arithmetic"),
        ("repeat 2 convex { x, y: 1..9 }", "at least 3 vertices"),
        ("repeat 9 convex { x, y: 1..2 }", "too narrow"),
        ("repeat 3 convex { x: 1..9, y: x..9 }", "no points to shape"),
        ("repeat 3 convex tree { x, y: 1..4 }", "cannot be combined"),
        ("s: /[a(]+/ balanced", "pairs of brackets"),
        ("s: /[()]{3}/ balanced", "even length"),
        ("x: 1..9 balanced", "pairs of brackets"),
        ("y: choose x", "unknown name `x`"),
        ("y: choose 1..5", "cannot select from this"),
        ("a[3]: take 1..2", "has not been taken"),
        ("a[3]: take 1..i", "cannot use this range"),
        ("x: 1..9; repeat 1 { take x }", "writes nothing"),
        ("n: 1..9 where has_path(1, n)", "no graph comes before"),
        ("n: 1..5/0", "division by zero"),
        ("a[3]: a[i-1]..9", "does not exist"),
        ("a[1e9]: 1..2", "too large"),
        ("a[2.5]: 1..2", "whole number"),
        ("n", "has no domain"),
        ("n: 2..9; repeat n-1 { u, v: 1..n } tree", "put it before the braces"),
        ("n: 1..200,000", "without commas"),
        ("n: -1,000..1,000", "without commas"),
        ("s: /a{1,200,000}/", "without commas"),
        ("a[3]: 1..9; where sum(a) <= 1,000", "without commas"),
        ("n: 1..200 000", "like `200000`"),
        ("n: 1..200\u{2009}000", "like `200000`"),
        (r"n: 1..200\,000", "like `200000`"),
        ("n: 1..1.000.000", "like `200000`"),
        ("n: 1..200.000", "`200.000` is ambiguous"),
        ("n: -1.500..0", "write `1500` for the integer"),
        ("a[3]: 1..9 where sum(a) <= 200.000", "`200.000` is ambiguous"),
        ("n: 1..10⁵", "like `10^5`"),
        ("n: 1..10^{5}", "like `10^5`"),
        ("n: 1..2×10^5", "like `2*10^5`"),
        (r"n: 1..2\cdot 10^5", "like `2*10^5`"),
        (r"a[2 \times 3]: 1..2", "like `2*10^5`"),
        ("n: 1..9; s: /[01]{n}/ where s[0] == \"1\"", "indices start at 1"),
        ("n: 1..9; s: /[01]{n}/ where s[n+1] == \"1\"", "out of bounds"),
        ("s: /[01]+/ where s[len(s)+1] == \"1\"", "out of bounds"),
        ("n: 1..9; a[n]: 1..9 where a[0] == 1", "indices start at 1"),
        ("n: 1..9; a[n]: 1..9 where a[-1] == 1", "indices start at 1"),
        ("n: 1..9; a[n]: 1..9 where a[n+1] == 1", "out of bounds"),
        ("n: 2..9; a[n-1]: 1..9 where a[n] == 1", "out of bounds"),
        ("n: 1..9; a[n]: 1..9 where a[10] == 1", "out of bounds"),
        ("n: 1..9; a[n]: 1..9 where a[n+i] == 1", "out of bounds"),
        ("n: 1..9; a[n]: 1..9; where a[len(a)+1] == 1", "out of bounds"),
        ("h, w: 1..9; repeat h { g: /[.#]{w}/ }; where g[h][w+1] == \".\"", "out of bounds"),
        ("h, w: 1..9; repeat h { a[w]: 0..1 }; where a[h+1][1] == 0", "out of bounds"),
        ("h, w: 1..9; repeat h { a[w]: 0..1 }; where a[1][0] == 0", "indices start at 1"),
        ("repeat 90 simple directed acyclic { u, v: 1..10 }", "45 on 10"),
        ("s: /a+/; k: 1..|s|", "`len(s)`"),
        ("s: /a+/ where |s| <= 5", "`len(s)`"),
        ("n: 100", "two ends"),
        ("n = 1..5", "declare a value like"),
        ("1 <= n <= 5", "a field is written like"),
        ("n: 1..10**5", "`10^9`"),
        ("n: 1..5; a[2n]: 1..5", "`2*n`"),
        ("n: 1..5 m: 1..5", "expected the end of the line"),
        ("a, b: 1..5 where a < 3 && b < 3", "write `and`"),
        ("a, b: 1..5 where a < 3 || b < 3", "write `or`"),
        ("a, b: 1..5 where a = b", "`==`"),
        ("n: 1..5; a[n][n]: 0..1", "a repeat of rows"),
        ("s: [a-z]+", "between slashes"),
        ("s: /[a-z]+", "ends with `/`"),
        ("s: /a\t/", "only printable letters"),
        ("s: /(a/", "unclosed group"),
        ("s: /[a-z]/ where s < 3", "text as a number"),
        ("'ADD', x: 1..5", "double quotes"),
        ("repeat 3 { x: 1..5", "never closed"),
        ("\"A\" | \"B\"", "between braces"),
    ];
    for (text, expected) in errors {
        let report = render_error(text);
        assert!(report.contains(expected), "{text:?} should say {expected:?}:\n{report}");
    }
}

#[test]
fn long_chains_of_bounds_take_no_time() {
    let counts = (0..100).map(|at| format!("a{}[min(len(a{at}), len(a{at}) + 1)]: 0..1\n", at + 1));
    let source = format!("n: 1..5; a0[n]: 0..1\n{}where sum(a100) == 3", String::from_iter(counts));
    assert!(Spec::parse(&source).is_ok());
}

#[test]
fn specs_past_the_limits_are_rejected() {
    let names: String = (0..501).map(|index| format!("x{index}: 1..2\n")).collect();
    let specs = [
        ("#".repeat(70_000), "64 KiB"),
        (names, "500 names"),
        ("repeat 1 {".repeat(5000), "16 deep"),
        (format!("n: 1..{}", "(".repeat(50_000)), "200 parts"),
        (format!("n: 1..{}1", "-".repeat(50_000)), "200 parts"),
        (format!("n: 1..1{}", "+1".repeat(20_000)), "200 parts"),
        (format!("s: /{}/", "a".repeat(2000)), "1000 bytes"),
    ];
    for (text, expected) in specs {
        assert!(Spec::parse(&text).unwrap_err().to_string().contains(expected), "{expected}");
    }
    let too_long = crate::spec("n: 1..1e9; a[n]: 1..9").generate_maximum(0).unwrap_err();
    assert_eq!(too_long.to_string(), "this makes the input too large");
}
