//! Integers past 64 bits, which an input holds as their decimal text.

use std::cmp::Ordering;

/// An inclusive range, whose ends are decimal texts in canonical form.
#[derive(Clone, Debug)]
pub struct BigRange {
    pub low: Vec<u8>,
    pub high: Vec<u8>,
}

/// Whether `text` is negative, and its digits.
fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    text.strip_prefix(b"-").map_or((false, text), |digits| (true, digits))
}

/// The numeric order of two integers in canonical form.
pub fn compare_integers(left: &[u8], right: &[u8]) -> Ordering {
    let [(is_left_negative, left), (is_right_negative, right)] = [left, right].map(split_sign);
    let by_magnitude = (left.len(), left).cmp(&(right.len(), right));
    let by_sign = is_right_negative.cmp(&is_left_negative);
    by_sign.then(if is_left_negative { by_magnitude.reverse() } else { by_magnitude })
}

impl BigRange {
    /// Whether `text` is in the range, with no `+`, no leading zero and no `-0`.
    pub fn contains(&self, text: &[u8]) -> bool {
        let (is_negative, digits) = split_sign(text);
        let is_canonical =
            matches!((is_negative, digits), (false, [b'0']) | (_, [b'1'..=b'9', ..]));
        is_canonical
            && digits.iter().all(u8::is_ascii_digit)
            && compare_integers(&self.low, text).is_le()
            && compare_integers(text, &self.high).is_le()
    }

    pub fn has_negatives(&self) -> bool {
        split_sign(&self.low).0
    }

    /// The fewest and the most digits of a member.
    pub fn get_digit_counts(&self) -> [usize; 2] {
        let [(is_low_negative, low), (is_high_negative, high)] =
            [&self.low, &self.high].map(|end| split_sign(end));
        let fewest =
            if is_low_negative == is_high_negative { low.len().min(high.len()) } else { 1 };
        [fewest, low.len().max(high.len())]
    }

    /// The member that is nearest to `text`, which may be any letters. It keeps its sign if it can.
    pub fn clamp(&self, text: &[u8]) -> Vec<u8> {
        let is_negative = split_sign(&self.high).0 || split_sign(text).0 && self.has_negatives();
        let digits = text.iter().copied().filter(u8::is_ascii_digit);
        let mut value: Vec<u8> = digits.skip_while(|&digit| digit == b'0').collect();
        if value.is_empty() {
            value.push(b'0');
        } else if is_negative {
            value.insert(0, b'-');
        }
        match [&self.low, &self.high].map(|end| compare_integers(&value, end)) {
            [Ordering::Less, _] => self.low.clone(),
            [_, Ordering::Greater] => self.high.clone(),
            _ => value,
        }
    }
}
