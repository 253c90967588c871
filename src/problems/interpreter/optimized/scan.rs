//! The fast path for input: a program laid out as a judge does it, read a whole line at a time.

/// So many lines are converted without a branch between them, which lets the compiler use vectors.
const BATCH: usize = 16;

/// Reads the program at the front of `bytes` into `ram`, and returns the length of its text.
///
/// Returns `None` unless it has one three-digit word a line, and then a blank line or nothing.
pub fn program(bytes: &[u8], ram: &mut [u16]) -> Option<usize> {
    let mut words = 0;
    for (lines, slots) in bytes.as_chunks::<{ 4 * BATCH }>().0.iter().zip(ram.as_chunks_mut().0) {
        let (mut batch, mut is_clean) = ([0; BATCH], true);
        for (slot, &line) in batch.iter_mut().zip(lines.as_chunks().0) {
            let (word, is_word) = convert(line, b'\n');
            (*slot, is_clean) = (word, is_clean & is_word);
        }
        if !is_clean {
            break;
        }
        (*slots, words) = (batch, words + BATCH);
    }

    let mut rest = &bytes[4 * words..];
    loop {
        let ((word, is_word), after) = match *rest {
            [b'\n', ref after @ ..] | [b'\r', b'\n', ref after @ ..] => {
                return (words > 0).then_some(bytes.len() - after.len());
            }
            [] => return (words > 0).then_some(bytes.len()),
            [a, b, c, b'\r', b'\n', ref after @ ..] => (convert([a, b, c, b'\r'], b'\r'), after),
            [a, b, c, end, ref after @ ..] => (convert([a, b, c, end], b'\n'), after),
            _ => return None,
        };
        *ram.get_mut(words).filter(|_| is_word)? = word;
        (words, rest) = (words + 1, after);
    }
}

/// The value of a line, and whether it is three digits and then `end`.
#[inline(always)]
fn convert(line: [u8; 4], end: u8) -> (u16, bool) {
    let digits = u32::from_le_bytes(line) ^ u32::from_le_bytes([b'0', b'0', b'0', end]);
    // `b"078\n"` is now the bytes 0, 7, 8 and 0. The last must be 0.
    // A byte is at most 9 if it is under 16, and still is after adding 6.
    let is_word = (digits | digits.wrapping_add(0x0006_0606)) & 0xfff0_f0f0 == 0;
    let word = (digits & 0xff) * 100 + ((digits >> 8) & 0xff) * 10 + (digits >> 16);
    (word as u16, is_word)
}
