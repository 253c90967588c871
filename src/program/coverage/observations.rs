//! The record that a coverage build writes to stdout at exit. All integers are little-endian.
//!
//! | Field | Layout |
//! |---|---|
//! | header | [`MAGIC`], edge count: `u32`, comparison count: `u32` |
//! | each edge | id: `u32`, hit count: `u32` |
//! | each comparison | site: `u32`, left: `i128`, right: `i128` |

const MAGIC: &[u8] = b"TJOB";
const EDGE_BYTES: usize = 8;
const COMPARISON_BYTES: usize = 36;

/// What one run of a coverage build executed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Observations {
    /// The id of each executed edge, with its saturating hit count, in ascending order of id.
    /// Ids are the same in every run of one build. In native code, edge 0 is all library code.
    pub edges: Vec<(u32, u32)>,
    /// For each comparison site in the user's own code: the operands with the smallest non-zero
    /// distance, a pair of equal operands if one occurred, and the first few other pairs.
    pub comparisons: Vec<ComparisonOperands>,
}

/// The operands of one integer comparison. Characters appear as their codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ComparisonOperands {
    /// Identifies the comparison in the program. Each case of a `switch` is a site of its own.
    pub site: u32,
    pub left: i128,
    pub right: i128,
}

impl Observations {
    /// Returns `None` unless `stdout` is one complete record. A run that crashes may write none.
    pub fn parse(stdout: &[u8]) -> Option<Self> {
        let mut bytes = stdout.strip_prefix(MAGIC)?;
        let edge_count = u32::from_le_bytes(take_bytes(&mut bytes)?) as usize;
        let comparison_count = u32::from_le_bytes(take_bytes(&mut bytes)?) as usize;
        if bytes.len() != edge_count * EDGE_BYTES + comparison_count * COMPARISON_BYTES {
            return None;
        }
        let mut observations = Self::default();
        for _ in 0..edge_count {
            let id = u32::from_le_bytes(take_bytes(&mut bytes)?);
            observations.edges.push((id, u32::from_le_bytes(take_bytes(&mut bytes)?)));
        }
        for _ in 0..comparison_count {
            observations.comparisons.push(ComparisonOperands {
                site: u32::from_le_bytes(take_bytes(&mut bytes)?),
                left: i128::from_le_bytes(take_bytes(&mut bytes)?),
                right: i128::from_le_bytes(take_bytes(&mut bytes)?),
            });
        }
        observations.edges.sort_unstable();
        Some(observations)
    }
}

fn take_bytes<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (head, tail) = bytes.split_first_chunk()?;
    *bytes = tail;
    Some(*head)
}

#[test]
fn only_a_complete_record_parses() {
    let words = [1u32, 1, 7, 3, 9].map(u32::to_le_bytes).concat();
    let record = [MAGIC, &words, &(-5i128).to_le_bytes(), &6i128.to_le_bytes()].concat();
    let comparisons = vec![ComparisonOperands { site: 9, left: -5, right: 6 }];
    assert_eq!(
        Observations::parse(&record),
        Some(Observations { edges: vec![(7, 3)], comparisons })
    );
    assert!((0..record.len()).all(|length| Observations::parse(&record[..length]).is_none()));
    assert_eq!(Observations::parse(&[&record[..], b"x"].concat()), None);
}
