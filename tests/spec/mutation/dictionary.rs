//! The extraction of constants from source code, and their use in inputs.

use twinjudge::spec::Input;
use twinjudge::spec::mutate::Dictionary;

use super::{SMALL, parse_rows, parse_spec};

#[test]
fn extraction_evaluates_constants_in_each_language() {
    let cases: [(&str, &[i128], &[&str]); 6] = [
        (
            "#include \"lib77.h\"\n#define N (1<<20)\nconst int M = 1e9+7; // 4242 \"no\"\n\
             int a[N + 5], b = 0x3F3Fu, c = 1'000'003LL, d = (long long)2.5e3 * 2; /* 4343 */\n\
             printf(\"%d\\n\", s == \"cocoa\" && t == '\\'');",
            &[1 << 20, 1_000_000_007, (1 << 20) + 5, 0x3f3f, 1_000_003, 5000],
            &["cocoa", "'"],
        ),
        (
            "import sys\n'''4242 doc'''\nK = 3 * 7**5  # 4343\nif x == K // 7 - 2**2**3:\n\
             \x20   print(f'{x} items', 'Yes', int(1e6) + 3, -pow(10, 4), 1e-9)",
            &[50_421, 7203 - 256, 1_000_003, -10_000],
            &["Yes"],
        ),
        (
            "use std::io;\nconst P: u64 = 998_244_353u64;\nfn f<'a>(s: &'a str) {\n\
             println!(\"{} {}\", P - 53, b'x'); }",
            &[998_244_353, 998_244_300],
            &["x"],
        ),
        ("import java.util.*;\nclass A {\nlong x = 1L << 40, y = 017; }", &[1 << 40, 15], &[]),
        ("import (\n\"fmt\"\n)\nfunc main() {\nk := 12\nf(k * 100, `ab`)\n}", &[1200], &["ab"]),
        (
            "const fs = require('fs');\nlet a = 10n ** 12n, b = '()[]{}';",
            &[10_i128.pow(12)],
            &["()[]{}"],
        ),
    ];
    for (source, numbers, words) in cases {
        let dictionary = Dictionary::extract(&[source]);
        for number in numbers.iter().flat_map(|&number| [number - 1, number, number + 1]) {
            assert!(dictionary.numbers().contains(&number), "{number} in {source}");
        }
        assert!(![4242, 4343, 77].iter().any(|it| dictionary.numbers().contains(it)), "{source}");
        let actual: Vec<_> =
            dictionary.words().iter().map(|it| str::from_utf8(it).unwrap()).collect();
        assert_eq!(actual, words);
    }
}

#[test]
fn extraction_is_bounded_on_any_source() {
    assert!(Dictionary::extract(&[]).is_empty());
    let table: String = (0..3000).map(|index| format!("{index}, \"w{index}\",\n")).collect();
    let dictionary = Dictionary::extract(&[&table, "x = 987654"]);
    assert!(dictionary.numbers().len() <= 1000 && dictionary.words().len() <= 128);
    assert!(dictionary.numbers().contains(&987_654));
    for fragment in
        ["(", "-", "9**", "1+2*(", "(int)", "1<<", "'", "\"\\", "/*", "0x", "1e999 ", "1/0 ", "é"]
    {
        let dictionary = Dictionary::extract(&[&fragment.repeat(1001)]);
        assert!(dictionary.numbers().len() <= 20, "{fragment}");
    }
}

#[test]
fn dictionary_entries_become_values_lengths_relations_and_fragments() {
    type Predicate = fn(&Input) -> bool;
    let array = "n: 1..1e5; a[n]: 1..1e9";
    let cases: [(&str, &str, Predicate); 7] = [
        (array, "x = 123456789", |it| parse_rows(it) == [[1], [123_456_789]]),
        (array, "x = 1 << 10", |it| parse_rows(it)[0] == [1025]),
        (array, "x = 777777", |it| {
            parse_rows(it)[0][0] > 2 && parse_rows(it)[1].iter().sum::<i128>() == 777_777
        }),
        ("a, b: 2..1e4", "x = 720720", |it| parse_rows(it)[0].iter().product::<i128>() == 720_720),
        ("s: /[a-z]{1,1e5}/", "x = 'banana'", |it| {
            it.text().windows(8).any(|it| it == b"babanana")
        }),
        ("n: 1..99; s: /[A-Z]{n}/", "x = 'mississippi'", |it| it.text() == b"11\nMISSISSIPPI\n"),
        ("s: /[1-9][0-9]{0,99}/", "x = 2**89 - 1", |it| {
            it.text() == b"618970019642690137449562111\n"
        }),
    ];
    for (text, source, is_expected) in cases {
        let (spec, dictionary) = (parse_spec(text), Dictionary::extract(&[source]));
        let mut inputs =
            (0..500).filter_map(|it| spec.generate_with_dictionary(it, SMALL, &dictionary));
        assert!(inputs.any(|input| is_expected(&input)), "{text} with {source}");
    }
}
