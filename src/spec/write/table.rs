//! The quick way to write most large inputs: many rows of 32-bit integers.

use std::io::{self, Write};
use std::mem;
use std::ops::Range;

use crate::spec::data::Data;
use crate::spec::model::{GroupId, Item, Kind, Model, Step};
use crate::spec::numbers::Numbers;

/// Rows are written in batches of this size. Fewer take the general path.
const BATCH: usize = 64;

/// A group's columns, if it has many iterations that are each one line of narrow integers.
pub fn narrow_table<'a>(
    model: &Model,
    data: &'a Data,
    group: GroupId,
    iterations: &Range<usize>,
) -> Option<Vec<&'a [i32]>> {
    let (BATCH.., [Step::Line(items), rest @ ..]) =
        (iterations.len(), &model.groups[group].body[..])
    else {
        return None;
    };
    let column = |item: &Item| {
        let &Item::Field(field) = item else { return None };
        match (&model.fields[field].kind, &data.columns[field].numbers) {
            (Kind::Number { places: 0 }, Numbers::Narrow(column)) => Some(&column[..]),
            _ => None,
        }
    };
    let is_one_line = rest.iter().all(|step| matches!(step, Step::Require(_)));
    items.iter().map(column).collect::<Option<_>>().filter(|_| is_one_line)
}

/// `between` parts the rows.
///
/// A batch is written from its end, so that each number covers the leading zeros of the next.
pub fn table(
    columns: &[&[i32]],
    rows: Range<usize>,
    between: u8,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut buffer = vec![0; SLOT_BYTES * BATCH * columns.len()];
    for first in rows.clone().step_by(BATCH) {
        let mut start = buffer.len();
        for row in (first..rows.end.min(first + BATCH)).rev() {
            let mut separator = between;
            for column in columns.iter().rev() {
                let slot = buffer[..start].last_chunk_mut().expect("each number has a slot");
                start -= write_number(column[row], mem::replace(&mut separator, b' '), slot);
            }
        }
        let is_last = first + BATCH >= rows.end;
        out.write_all(&buffer[start..buffer.len() - usize::from(is_last)])?;
    }
    Ok(())
}

/// Twelve digits and a separator.
const SLOT_BYTES: usize = 13;

/// The digits of 0000 to 9999.
static FOURS: [[u8; 4]; 10_000] = {
    let mut all = [[b'0'; 4]; 10_000];
    let mut at = 0;
    while at < 4 * all.len() {
        all[at / 4][at % 4] += (at / 4 / [1000, 100, 10, 1][at % 4] % 10) as u8;
        at += 1;
    }
    all
};

/// Writes a number at the end of its place, and returns the length. There is no branch for random
/// values to miss.
fn write_number(value: i32, separator: u8, slot: &mut [u8; SLOT_BYTES]) -> usize {
    let size = value.unsigned_abs();
    let fours = [size / 100_000_000, size / 10_000 % 10_000, size % 10_000];
    let [high, middle, low] =
        fours.map(|four| u128::from(u32::from_le_bytes(FOURS[four as usize])));
    let letters = high | middle << 32 | low << 64;
    slot[..12].copy_from_slice(&letters.to_le_bytes()[..12]);
    slot[12] = separator;
    // The last digit is no leading zero, even if it is a zero.
    let zeros = (letters ^ u128::from_le_bytes(*b"00000000000-----")).trailing_zeros() as usize / 8;
    slot[zeros - 1] = b'-';
    SLOT_BYTES - zeros + usize::from(value < 0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_written_as_the_standard_library_would() {
        let powers = (0..10).flat_map(|power| [-1, 0, 1].map(|step| 10_i32.pow(power) + step));
        let values = powers.chain((-20_000..20_000).map(|step| step * 10_001));
        let values: Vec<_> = values.chain([i32::MIN, i32::MAX]).collect();
        let mut text = Vec::new();
        super::table(&[&values, &values], 0..values.len(), b'\n', &mut text).unwrap();
        let expected: String = values.iter().map(|value| format!("{value} {value}\n")).collect();
        assert_eq!(text, expected.trim_end().as_bytes());
    }
}
