//! Bad input names its place and its cause, after the answers that came before it.

use crate::run::{TestDirectory, run};

#[track_caller]
fn refuses(arguments: &str, input: impl AsRef<[u8]>, answers: &str, message: &str) {
    for engine in ["optimized", "reference"] {
        let output = run(&format!("solve {arguments} --engine {engine}"), &input);
        assert_eq!(output.assert_error(message), answers, "{engine}");
    }
}

#[test]
fn names() {
    let message = "error: <stdin>:2:5: expected a letter from A to Z, found '3' in \"AB3D\"\n";
    refuses("yuanfen", "LYXM\n  AB3D\nLYXM\n", "96\n", message);
    refuses("yuanfen", "A".repeat(101) + "\n", "", "1:101: expected at most 100 letters");
    refuses("yuanfen", "ZOË\n", "", "1:3: expected a letter from A to Z, found 'Ë'");
    refuses("yuanfen", b"AB\x1b[2J\xff", "", "found '\\u{1b}'");
    refuses("yuanfen", "LYXM\rLYXM\r", "", "1:5: expected a letter from A to Z, found '\\r'");
    ["@", "[", "`", "{"]
        .iter()
        .for_each(|near| refuses("yuanfen", format!("A{near}\n"), "", "1:2: expected a letter"));
}

#[test]
fn clicks() {
    let first = "Case #1:\n0 0 0\n0 0 0\n0 0 0\n";
    refuses(
        "numpuzz",
        "\nabj\n",
        first,
        "2:3: expected a letter from a to i, found 'j' in \"abj\"",
    );
    refuses(
        "numpuzz",
        "cd cdifbgah\n",
        "",
        "1:3: expected a letter from a to i (were lines joined",
    );
    refuses(
        "numpuzz",
        "a".repeat((1 << 20) + 1) + "\n",
        "",
        "1:1048577: expected at most 1048576 clicks",
    );
}

#[test]
fn a_long_line_is_quoted_around_the_fault() {
    let line = format!("{0}x{0}\n", "a".repeat(40));
    refuses(
        "numpuzz",
        line,
        "",
        &format!("found 'x' in ...\"{}x{}\"...\n", "a".repeat(16), "a".repeat(15)),
    );
}

#[test]
fn words() {
    refuses(
        "interpreter",
        "2\n\n100\n\n1000\n",
        "1\n",
        "5:1: expected a word from 000 to 999, found \"1000\"",
    );
    refuses("interpreter", "1\n\n210 -10\n", "", "3:5: expected a digit, found '-'");
    refuses("interpreter", "1\n\n210 0100\n", "", "3:5: expected a word from 000 to 999");
    refuses(
        "interpreter",
        format!("1\n\n{}", "100\n".repeat(1001)),
        "",
        "1003:1: expected a blank line (a program has at most 1000 words)",
    );
}

#[test]
fn counts() {
    refuses("interpreter", "3\n\n100\n\n100\n", "1\n\n1\n", "6:1: expected 3 cases, found 2");
    refuses("interpreter", "1\n\n100\n\n100\n\n100\n", "1\n", "5:1: expected 1 case, found 3");
    refuses("interpreter --judge poj", "100\n\n100\n", "1\n", "expected 1 case, found 2");
    refuses(
        "interpreter",
        "99999999999999999999\n\n100\n",
        "",
        "1:1: expected the number of cases",
    );
    for uncounted in ["299\n492\n100\n", "299 492 100\n", "100\n", "002\n100\n"] {
        refuses("interpreter", uncounted, "", "use --judge zoj, poj or kattis");
    }
}

#[test]
fn a_count_is_not_run_as_a_word() {
    let message = "1:1: expected a program with no count before it (for a count, use --judge uva";
    for judge in ["poj", "kattis", "zoj"] {
        let inputs =
            ["1\n299\n492\n100\n", "1\n\n299\n100\n", "1 299 492 100", "2\n\n100\n\n100\n"];
        for counted in inputs {
            refuses(&format!("interpreter --judge {judge}"), counted, "", message);
        }
    }
    refuses("interpreter --judge zoj", "2\n210\n100\n\n100\n", "", "write it as 002");
    refuses("interpreter --judge poj", "\n".repeat(200_000) + "1\n100\n", "", "write it as 001");
}

#[test]
fn the_way_that_a_file_was_saved_is_blamed_and_not_the_judge() {
    let samples = [
        ("interpreter", "1\n\n100\n"),
        ("interpreter --judge poj", "210\n100\n"),
        ("yuanfen", "LYXM\nLYXM\n"),
        ("numpuzz", "cd\ncd\n"),
    ];
    let blames = |arguments: &str, input: Vec<u8>, cause| {
        let output = run(&format!("solve {arguments}"), input);
        assert!(!output.stderr.contains("--judge"), "{}", output.stderr);
        output.assert_error(cause);
    };
    for (arguments, text) in samples {
        blames(arguments, text.replace('\n', "\r").into(), "not in CR alone");
        for encode in [u16::to_le_bytes, u16::to_be_bytes] {
            blames(arguments, text.encode_utf16().flat_map(encode).collect(), "byte order mark");
        }
        blames(arguments, [b"\xa0", text.as_bytes()].concat(), "save the text as UTF-8");
    }
    for empty in ["", "\n \n", "\u{feff}"] {
        blames("interpreter", empty.into(), "found an empty input");
        blames("interpreter --judge poj", empty.into(), "found an empty input");
    }
    blames("interpreter", b"Sample Input\n1\n\n100\n".into(), "found 'S' in \"Sample\"");
}

#[test]
fn a_non_breaking_space_is_one_column_and_may_not_join_lines() {
    refuses("yuanfen", "\u{a0}A\u{a0}B?", "100\n", "1:5: expected a letter");
    refuses("numpuzz", "cd\u{a0}cd", "", "1:3: expected a letter from a to i (were lines joined");
}

#[test]
fn the_users_own_backticks_stay() {
    refuses("yuanfen", "A`B`", "", "found '`' in \"A`B`\"");
}

#[test]
fn programs_that_do_not_halt() {
    let message = "case 2: the program never halts: it loops within addresses 2 to 3";
    refuses("interpreter", "3\n\n100\n\n211 222 230 021\n\n100\n", "1\n", message);
    refuses(
        "interpreter --max-steps 2",
        "1\n\n210 220 100\n",
        "",
        "case 1: the program has not halted after 2 steps (--max-steps raises the limit)",
    );
}

#[test]
fn files_are_named() {
    let directory = TestDirectory::new();
    directory.write("names.txt", "?");
    directory.run("solve yuanfen names.txt", "").assert_error("names.txt:1:1: ");
    directory.run("solve yuanfen absent.txt", "").assert_error("cannot open absent.txt");
    directory.write("directory/names.txt", "");
    let unreadable =
        if cfg!(windows) { "cannot open directory" } else { "directory: cannot read the input" };
    directory.run("solve yuanfen directory", "").assert_error(unreadable);
}

#[test]
fn the_first_of_many_errors_in_a_large_input_is_the_one_reported() {
    let input = format!("LYXM{}", "\n".repeat(20)).repeat(20_000) + &"LYXM?\n".repeat(100_000);
    assert_eq!(run("solve yuanfen", input).assert_error(":400001:5: "), "96\n".repeat(20_000));
}
