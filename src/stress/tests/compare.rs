//! Output comparison against a model that scans both outputs byte by byte.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::stress::judge::compare::{CompareOptions, Spacing, compare_outputs};
use crate::stress::search::task::{Rng, create_rng};
use crate::stress::{Comparison, Difference};

const SPACINGS: [Spacing; 3] = [Spacing::All, Spacing::WithinLines, Spacing::None];
const WHITE_SPACE: &[u8] = b" \t\r\n\x0c";

/// `@` and `` ` `` differ in the same bit as `A` and `a`, and so do the last two bytes.
const TOKEN_BYTES: &[u8] = b"0019-.aAzZ@`\0\x0b\xc9\xe9";

/// The offset of the first byte from `start` on that `is_skipped` rejects.
fn skip_bytes(text: &[u8], mut start: usize, is_skipped: impl Fn(u8) -> bool) -> usize {
    while start < text.len() && is_skipped(text[start]) {
        start += 1;
    }
    start
}

fn is_space(byte: u8) -> bool {
    WHITE_SPACE.contains(&byte)
}

/// The first offsets from `offsets` on at which the outputs differ, or at which `ends` is reached.
fn find_mismatch(outputs: [&[u8]; 2], mut offsets: [usize; 2], ends: [usize; 2]) -> Difference {
    while offsets[0] < ends[0]
        && offsets[1] < ends[1]
        && outputs[0][offsets[0]] == outputs[1][offsets[1]]
    {
        offsets = offsets.map(|offset| offset + 1);
    }
    Difference::At { expected: offsets[0], actual: offsets[1] }
}

/// Compares the white space from `starts` to `ends`, which precedes a token or ends both outputs.
fn compare_gaps(
    outputs: [&[u8]; 2],
    mut starts: [usize; 2],
    ends: [usize; 2],
    spacing: Spacing,
) -> Option<Difference> {
    match spacing {
        Spacing::None => return None,
        Spacing::WithinLines if ends[0] == outputs[0].len() => return None,
        Spacing::WithinLines => loop {
            let line_ends = [0, 1].map(|side| {
                skip_bytes(outputs[side], starts[side], |byte| byte != b'\n' && is_space(byte))
            });
            if line_ends[0] == ends[0] || line_ends[1] == ends[1] {
                break;
            }
            starts = line_ends.map(|offset| offset + 1);
        },
        Spacing::All => {}
    }
    (outputs[0][starts[0]..ends[0]] != outputs[1][starts[1]..ends[1]])
        .then(|| find_mismatch(outputs, starts, ends))
}

fn compare_with_model(outputs: [&[u8]; 2], spacing: Spacing, ignore_case: bool) -> Comparison {
    let fold_case =
        |&byte: &u8| if ignore_case && (65..=90).contains(&byte) { byte + 32 } else { byte };
    let (mut offsets, mut spacing_difference) = ([0, 0], None);
    loop {
        let starts = [0, 1].map(|side| skip_bytes(outputs[side], offsets[side], is_space));
        let ends =
            [0, 1].map(|side| skip_bytes(outputs[side], starts[side], |byte| !is_space(byte)));
        let [expected, actual] =
            [0, 1].map(|side| outputs[side][starts[side]..ends[side]].iter().map(fold_case));
        if !expected.eq(actual) {
            return Comparison::Wrong(find_mismatch(outputs, starts, ends));
        }
        spacing_difference =
            spacing_difference.or_else(|| compare_gaps(outputs, offsets, starts, spacing));
        if starts == ends {
            return spacing_difference.map_or(Comparison::Right, Comparison::BadlySpaced);
        }
        offsets = ends;
    }
}

/// An output of `byte_count` bytes whose tokens have about `token_length` bytes.
fn generate_output(byte_count: usize, token_length: u32, rng: &mut Rng) -> Vec<u8> {
    let choose_byte = |_| {
        let alphabet =
            if rng.random_ratio(1, token_length + 1) { b"    \n\n\n\t\r" } else { TOKEN_BYTES };
        *alphabet.choose(rng).unwrap()
    };
    (0..byte_count).map(choose_byte).collect()
}

/// Makes one edit at `offset`, or at the first suitable byte after it.
fn damage_output(output: &mut Vec<u8>, offset: usize, rng: &mut Rng) {
    let offset = offset.min(output.len());
    let space_offset = skip_bytes(output, offset, |byte| !is_space(byte));
    let line_end = skip_bytes(output, offset, |byte| byte != b'\n');
    let letter_offset = skip_bytes(output, offset, |byte| !byte.is_ascii_alphabetic());
    let (space, token_byte) =
        (*WHITE_SPACE.choose(rng).unwrap(), *TOKEN_BYTES.choose(rng).unwrap());
    let length = output.len();
    match rng.random_range(0..10) {
        0 => output.truncate(offset),
        1 => output.insert(offset, token_byte),
        2 => output.insert(space_offset, space),
        3 => output.insert(line_end, space),
        4 if offset < length => output[offset] ^= 32,
        5 if offset < length => _ = output.remove(offset),
        6 if space_offset < length => output[space_offset] = space,
        7 | 8 if letter_offset < length => output[letter_offset] ^= 32,
        _ => output.push(space),
    }
}

/// Checks every option against the model, and counts the right, badly spaced and wrong results.
fn check_against_model(outputs: [&[u8]; 2], verdict_counts: &mut [usize; 3]) {
    for (spacing, ignore_case) in SPACINGS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let options = CompareOptions { spacing, ignore_case, tolerance: None };
        let comparison = compare_outputs(outputs[0], outputs[1], options);
        assert_eq!(
            comparison,
            compare_with_model(outputs, spacing, ignore_case),
            "{options:?}: {:?}",
            outputs.map(|output| output[..output.len().min(200)].escape_ascii().to_string())
        );
        verdict_counts[match comparison {
            Comparison::BadlySpaced(_) => 1,
            Comparison::Wrong(_) => 2,
            _ => 0,
        }] += 1;
    }
}

#[test]
fn short_damaged_outputs_agree_with_the_model() {
    let mut verdict_counts = [0; 3];
    for index in 0..10_000 {
        let rng = &mut create_rng(0, "short outputs", index);
        let expected = generate_output(rng.random_range(0..40), rng.random_range(1..5), rng);
        let mut actual = expected.clone();
        for _ in 0..rng.random_range(0..4) {
            damage_output(&mut actual, rng.random_range(0..=expected.len()), rng);
        }
        check_against_model([&expected, &actual], &mut verdict_counts);
    }
    assert!(verdict_counts.iter().all(|&count| count > 5000), "{verdict_counts:?}");
}

/// A block of any power of two up to 64 KiB ends beside an edit, within a token or between two.
#[test]
fn damage_at_every_block_boundary_agrees_with_the_model() {
    let mut verdict_counts = [0; 3];
    for bit_count in 3..=16 {
        let rng = &mut create_rng(0, "long outputs", bit_count);
        let boundary = 1usize << bit_count;
        for index in 0..if bit_count <= 12 { 36 } else { 6 } {
            let byte_count = boundary - 1 + rng.random_range(0..100);
            let expected = generate_output(byte_count, [3, 3, 300][index / 2 % 3], rng);
            let mut actual = expected.clone();
            damage_output(&mut actual, boundary - 1 + index % 3, rng);
            if index % 2 == 1 {
                damage_output(&mut actual, rng.random_range(0..byte_count), rng);
            }
            check_against_model([&expected, &actual], &mut verdict_counts);
        }
    }
    assert!(verdict_counts.iter().all(|&count| count > 200), "{verdict_counts:?}");
}

#[test]
fn white_space_matters_as_far_as_the_spacing_says() {
    use Comparison::{BadlySpaced, Right, Wrong};
    let at = |expected, actual| Difference::At { expected, actual };
    let compare = |actual: &str| {
        SPACINGS.map(|spacing| {
            let options = CompareOptions { spacing, ..CompareOptions::default() };
            compare_outputs(b"1 2\n3\n", actual.as_bytes(), options)
        })
    };
    assert_eq!(compare("1 2 \r\n3"), [BadlySpaced(at(3, 3)), Right, Right]);
    assert_eq!(compare("1  2\n3\n"), [BadlySpaced(at(2, 2)), BadlySpaced(at(2, 2)), Right]);
    assert_eq!(compare("1 2 \n 3\n"), [BadlySpaced(at(3, 3)), BadlySpaced(at(4, 5)), Right]);
    assert_eq!(compare("1 2 \n34\n"), [(); 3].map(|()| Wrong(at(5, 6))));
    assert_eq!(compare("1 2"), [(); 3].map(|()| Wrong(at(4, 3))));
    assert_eq!(compare("1 2\n3\n4"), [(); 3].map(|()| Wrong(at(6, 6))));
}
