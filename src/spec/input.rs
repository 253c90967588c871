//! A valid input, and how large it is.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, OnceLock};

use super::arithmetic::unit;
use super::data::Data;
use super::model::{Field, Group, Kind, Model, ROOT, Role};
use super::{limits, write};

/// Soft upper bounds on a generated input, which a spec's own lower bounds override.
///
/// They grow apart, as a brute force may be slow in either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// Counts of elements, iterations and letters, and the integers that set them. The number of tests
    /// is not one of these.
    pub length: u64,
    /// The absolute size of every other number, except indices.
    pub magnitude: u64,
}

impl Scale {
    pub(super) const SMALLEST: Self = Self { length: 1, magnitude: 1 };

    /// About the largest scale that `model` allows, within the limit on generated values.
    pub(super) fn find_full(model: &Model) -> Self {
        let scale = model
            .fields
            .iter()
            .fold(Self::SMALLEST, |scale, it| scale.covering(it, it.hull.abs().high));
        Self { length: scale.length.min(limits::GENERATED_VALUES as u64), ..scale }
    }

    /// The scale that also covers `size`: a value of `field` without its sign, or a text's length.
    pub(super) fn covering(self, field: &Field, size: i128) -> Self {
        let size = size.unsigned_abs().div_ceil(unit(field.places()) as u128);
        let size = u64::try_from(size).unwrap_or(u64::MAX);
        match field.role {
            Role::Size => Self { length: self.length.max(size), ..self },
            Role::Exponent => Self { length: self.length.max((1 << size.min(63)) / 2), ..self },
            Role::Value if field.target.is_none() && field.pattern().is_none() => {
                Self { magnitude: self.magnitude.max(size), ..self }
            }
            Role::Value | Role::Tests => self,
        }
    }
}

/// An input that its spec allows. A clone shares its contents.
#[derive(Clone)]
pub struct Input(Arc<Contents>);

struct Contents {
    model: Arc<Model>,
    data: Data,
    text: OnceLock<Vec<u8>>,
    tokens: OnceLock<usize>,
}

impl Input {
    pub(super) fn new(model: &Arc<Model>, data: Data, text: Vec<u8>) -> Self {
        let input = Self::unwritten(model, data);
        input.0.text.get_or_init(|| text);
        input
    }

    pub(super) fn unwritten(model: &Arc<Model>, data: Data) -> Self {
        let (text, tokens) = Default::default();
        Self(Arc::new(Contents { model: Arc::clone(model), data, text, tokens }))
    }

    pub(super) fn data(&self) -> &Data {
        &self.0.data
    }

    /// The input in clean form: each line ends in one `\n`, with no stray space before it.
    pub fn text(&self) -> &[u8] {
        self.0.text.get_or_init(|| write::text(&self.0.model, self.data(), ROOT, 0))
    }

    /// Writes its [text](Self::text), without making room for all of it.
    pub fn write_to(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(32 << 10, out);
        match self.0.text.get() {
            Some(text) => out.write_all(text)?,
            None => write::iteration(&self.0.model, self.data(), ROOT, 0, &mut out)?,
        }
        out.flush()
    }

    /// The number of words.
    pub fn tokens(&self) -> usize {
        let is_blank = |letter: u8| letter == b' ' || letter == b'\n';
        let ends_word = |pair: &&[u8]| !is_blank(pair[0]) & is_blank(pair[1]);
        *self.0.tokens.get_or_init(|| self.text().windows(2).filter(ends_word).count())
    }

    /// Its size: the number of numbers, plus the letters of all texts, plus 1 for each iteration that
    /// has only literals. Compare it with [`Spec::get_full_length`](super::Spec::get_full_length).
    pub fn get_length(&self) -> u64 {
        let Contents { model, data, .. } = &*self.0;
        let values =
            model.fields.iter().zip(&data.columns).map(|(field, column)| match field.kind {
                Kind::Text(_) => column.letters.len(),
                Kind::Hidden if field.pool.is_none() => 0,
                Kind::Hidden | Kind::Number { .. } => column.len(),
            });
        let is_literal = |group: &Group| group.fields.is_empty() && group.children.is_empty();
        let literals = model.groups.iter().zip(&data.runs).filter(|(group, _)| is_literal(group));
        values.chain(literals.map(|(_, runs)| runs.total())).sum::<usize>() as u64
    }

    /// The scale that it reaches.
    pub fn scale(&self) -> Scale {
        let columns = self.0.model.fields.iter().zip(&self.0.data.columns);
        columns.fold(Scale::SMALLEST, |scale, (field, column)| {
            let largest = match field.pattern() {
                Some(_) => (0..column.len()).map(|at| column.text(at).len() as i128).max(),
                None => column.numbers.iter().map(|value| value.abs()).max(),
            };
            scale.covering(field, largest.unwrap_or(0))
        })
    }
}

impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl Eq for Input {}

impl PartialOrd for Input {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The order of letters, in which `.` comes first so that a shrunk grid is mostly open.
pub(super) fn get_letter_rank(letter: u8) -> (bool, u8) {
    (letter != b'.', letter)
}

impl Ord for Input {
    fn cmp(&self, other: &Self) -> Ordering {
        let [own, other] =
            [self, other].map(|input| input.text().iter().copied().map(get_letter_rank));
        own.cmp(other)
    }
}

impl Hash for Input {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.text().hash(hasher);
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Input(\"{}\")", self.text().escape_ascii())
    }
}
