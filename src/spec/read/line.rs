//! Reads the fields of one line.

use super::{Mark, Read, Reader, mismatch, report_violation};
use crate::spec::arithmetic::unit;
use crate::spec::big_integer::BigRange;
use crate::spec::brackets::find_unbalanced;
use crate::spec::data::Value;
use crate::spec::error::{Mismatch, quote};
use crate::spec::generation_error::Cause;
use crate::spec::limits;
use crate::spec::model::{FieldId, GroupId, Item, Kind, Pool};
use crate::spec::pattern::Pattern;
use crate::spec::write::show;

/// A line, and how much of it has been read.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    /// With any spaces at its end, which only count if a text cannot do without them.
    whole: &'a [u8],
    length: usize,
    read: usize,
}

impl<'a> Cursor<'a> {
    /// Where the next field starts, after the space that separates it.
    fn start(&self) -> usize {
        (self.read + usize::from(self.read > 0)).min(self.length)
    }

    fn rest(&self) -> &'a [u8] {
        &self.whole[self.start()..self.length]
    }

    fn word(&self) -> &'a [u8] {
        let rest = self.rest();
        &rest[..rest.iter().position(|&letter| letter == b' ').unwrap_or(rest.len())]
    }

    fn take(&mut self, length: usize) {
        if length > 0 {
            self.read = self.start() + length;
            self.length = self.length.max(self.read);
        }
    }
}

impl<'a> Reader<'a> {
    pub(super) fn line(&mut self, items: &[Item]) -> Read {
        let (whole, offset) = self.peek();
        let cursor = &mut Cursor { whole, length: whole.trim_ascii_end().len(), read: 0 };
        self.state.add_work(1 + whole.len() / 16);
        for (index, item) in items.iter().enumerate() {
            match *item {
                Item::Literal(ref text) => {
                    let after = cursor.rest().strip_prefix(&text[..]);
                    if !text.is_empty() && !matches!(after, Some([] | [b' ', ..])) {
                        return Err(self.unexpected(cursor, quote(text)));
                    }
                    cursor.take(text.len());
                }
                Item::Field(field) => self.value(cursor, field, Some(&items[index + 1..]))?,
                Item::Array(array) => self.array(cursor, array)?,
            }
        }
        if cursor.read < cursor.length {
            return Err(self.unexpected(cursor, "the end of the line".to_owned()));
        }
        self.clean.extend_from_slice(&whole[..cursor.length]);
        self.clean.push(b'\n');
        self.at = Mark { offset, lines: self.at.lines + 1, clean: self.clean.len() };
        Ok(())
    }

    fn unexpected(&self, cursor: &Cursor, expected: String) -> Mismatch {
        let found = match cursor.rest() {
            [] if self.is_at_end() => "the end of the input".to_owned(),
            [] => "the end of the line".to_owned(),
            [b' ', ..] => "an extra space".to_owned(),
            _ => quote(cursor.word()),
        };
        mismatch(self.at.lines + 1, cursor.start() + 1, expected, found)
    }

    fn array(&mut self, cursor: &mut Cursor<'a>, array: GroupId) -> Read {
        let length = self.state.iterations(array).map_err(|error| self.report_error(error))?;
        let mut shape = self.open(array, length)?;
        for _ in 0..length {
            let column = cursor.start() + 1;
            let iteration = self.state.advance(array);
            self.value(cursor, self.model.groups[array].fields.start, None)?;
            let admitted = shape.check_ordered_iteration(&self.state, iteration);
            admitted.map_err(|violation| report_violation(self.at.lines + 1, column, violation))?;
        }
        Ok(())
    }

    /// `after` is the rest of the line's items, unless this is an element of an array.
    fn value(&mut self, cursor: &mut Cursor<'a>, id: FieldId, after: Option<&[Item]>) -> Read {
        let field = &self.model.fields[id];
        if self.state.data.columns[id].len() == limits::INPUT_VALUES {
            return Err(self.report_error(Cause::TooLarge.at(field.span)));
        }
        if field.pool.is_none() && matches!(field.kind, Kind::Number { .. }) {
            return self
                .read_number(cursor, id)
                .map(|it| self.state.data.columns[id].numbers.push(it));
        }
        let start = *cursor;
        let outcome = match (&field.kind, &field.big_range) {
            (Kind::Hidden, _) => self.bounds(id).map(|it| Value::Number(it.low)),
            (_, Some(range)) if field.pool.is_none() => self.read_big_integer(cursor, id, range),
            (Kind::Text(pattern), _) => {
                self.text(cursor, id, pattern, after).map(|it| Value::Text(it.into()))
            }
            (Kind::Number { .. }, _) => self.read_number(cursor, id).map(Value::Number),
        };
        if let Some(pool) = field.pool.map(|pool| &self.model.pools[pool]) {
            let is_out_of_range = pool.sources.is_empty() && outcome.is_err();
            if !is_out_of_range && !outcome.as_ref().is_ok_and(|it| self.state.can_select(id, it)) {
                return Err(self.report_unselectable(&start, id, pool));
            }
        }
        let value = outcome?;
        if let (true, Value::Text(text)) = (field.is_balanced, &value) {
            self.check_balanced(start.start(), id, text)?;
        }
        self.state.data.columns[id].push_value(value);
        Ok(())
    }

    fn report_unselectable(&self, cursor: &Cursor, id: FieldId, pool: &Pool) -> Mismatch {
        let source = pool.sources.first().map(|&source| &self.model.fields[source].name);
        let value =
            source.map_or("a number".to_owned(), |name| format!("an earlier value of `{name}`"));
        let value = value + if pool.is_take { " that has not been taken" } else { "" };
        match self.model.fields[id].kind {
            Kind::Hidden => {
                mismatch(self.at.lines + 1, cursor.start() + 1, value, "that none is left")
            }
            _ => self.unexpected(cursor, format!("{} to be {value}", self.label(id))),
        }
    }

    /// `text` starts `start` bytes into the line.
    fn check_balanced(&self, start: usize, id: FieldId, text: &[u8]) -> Read {
        let Some((offset, due)) = find_unbalanced(text) else { return Ok(()) };
        let expected = due.map_or("an opening bracket before this".to_owned(), |it| quote(&[it]));
        let found =
            text.get(offset).map_or(format!("the end of {}", self.label(id)), |&it| quote(&[it]));
        Err(mismatch(self.at.lines + 1, start + offset + 1, expected + " (`balanced`)", found))
    }

    fn read_big_integer(&self, cursor: &mut Cursor, id: FieldId, range: &BigRange) -> Read<Value> {
        let word = cursor.word();
        if !range.contains(word) {
            let source = self.model.fields[id].span.of(self.spec).replace(char::is_control, " ");
            return Err(self.unexpected(cursor, format!("{} in {source}", self.label(id))));
        }
        cursor.take(word.len());
        Ok(Value::Text(word.into()))
    }

    fn read_number(&mut self, cursor: &mut Cursor, id: FieldId) -> Read<i128> {
        let field = &self.model.fields[id];
        let (word, places) = (cursor.word(), field.places());
        let bounds = self.bounds(id)?;
        let Some(value) = number(word, places).filter(|&value| bounds.contains(value)) else {
            let [low, high] = [bounds.low, bounds.high].map(|bound| show(bound, places));
            let expected = format!("{} in {low}..{high}", self.label(id));
            return Err(self.unexpected(cursor, expected));
        };
        if places > 0 {
            let written_places = word.iter().skip_while(|&&letter| letter != b'.').skip(1).count();
            let index = self.state.data.columns[id].len();
            self.omitted_zeros[id].set(index, places as u8 - written_places as u8);
        }
        cursor.take(word.len());
        Ok(value)
    }

    fn label(&self, field: FieldId) -> String {
        let field = &self.model.fields[field];
        match self.model.groups[field.group].is_array {
            true => format!("`{}[{}]`", field.name, self.state.position(field.group)),
            false => format!("`{}`", field.name),
        }
    }

    fn text(
        &mut self,
        cursor: &mut Cursor<'a>,
        id: FieldId,
        pattern: &Pattern,
        after: Option<&[Item]>,
    ) -> Read<&'a [u8]> {
        let span = self.model.fields[id].span;
        let counts = pattern.counts(&self.state);
        let counts = counts.map_err(|fault| self.report_error(Cause::Fault(fault).at(span)))?;
        let [shortest, longest] = pattern.root.lengths(&counts);
        let lengths = match pattern.letters.contains(b' ') {
            true => self.list_possible_lengths(cursor, shortest, after),
            false => Vec::new(),
        };
        let word = lengths.is_empty().then(|| cursor.word().len());
        let rest = &cursor.whole[cursor.start()..];
        for length in lengths.into_iter().chain(word).chain([0]) {
            let text = &rest[..length];
            let matches = self.matchers[id].matches(pattern, counts.clone(), text);
            if matches.ok_or_else(|| self.report_error(Cause::TooLarge.at(span)))? {
                cursor.take(length);
                return Ok(text);
            }
        }
        let length = match longest - shortest.min(longest) {
            0 => shortest.to_string(),
            1..1_000_000_000 => format!("{shortest}..{longest}"),
            _ => format!("{shortest} or more"),
        };
        let source = span.of(self.spec).replace(char::is_control, " ");
        let mut mismatch =
            self.unexpected(cursor, format!("{} like {source} of length {length}", self.label(id)));
        let word = cursor.word();
        match word.iter().position(|&letter| !pattern.letters.contains(letter)) {
            Some(invalid_offset) if invalid_offset > 0 => {
                mismatch.column += invalid_offset;
                mismatch.found = quote(&word[invalid_offset..]);
            }
            None if !word.is_empty() => mismatch.found += &format!(" of length {}", word.len()),
            _ => {}
        }
        Err(mismatch)
    }

    /// Where a text that can hold spaces might end, the likeliest first.
    fn list_possible_lengths(
        &self,
        cursor: &Cursor,
        shortest: usize,
        after: Option<&[Item]>,
    ) -> Vec<usize> {
        let rest = cursor.rest();
        let words = |item: &Item| match item {
            Item::Literal(text) => Some(text.split(|&letter| letter == b' ').count()),
            &Item::Field(field) if matches!(self.model.fields[field].kind, Kind::Hidden) => Some(0),
            &Item::Field(field) => {
                let pattern = self.model.fields[field].pattern();
                pattern.is_none_or(|pattern| !pattern.letters.contains(b' ')).then_some(1)
            }
            Item::Array(_) => None,
        };
        let spaces = memchr::memchr_iter(b' ', rest);
        match after.and_then(|items| items.iter().map(words).sum::<Option<usize>>()) {
            Some(0) => {
                let with_spaces = cursor.whole.len() - cursor.start();
                vec![rest.len(), shortest.clamp(rest.len(), with_spaces), with_spaces]
            }
            Some(words) => spaces.rev().skip(words - 1).take(1).collect(),
            None => spaces.chain([rest.len()]).filter(|&end| end >= shortest).take(64).collect(),
        }
    }
}

/// A number as a jury would write it: no `+`, no leading zero and no `-0`.
fn number(word: &[u8], places: u32) -> Option<i128> {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    let point = digits.iter().position(|&letter| letter == b'.').unwrap_or(digits.len());
    let (whole, fraction) = (&digits[..point], digits.get(point + 1..));
    let is_canonical = matches!(whole, [b'0'] | [b'1'..=b'9', ..]) && fraction != Some(&[]);
    let fraction = fraction.unwrap_or_default();
    if !is_canonical || whole.len() > 20 || fraction.len() > places as usize {
        return None;
    }
    let size = whole.iter().chain(fraction).try_fold(0, |size: i128, digit| {
        digit.is_ascii_digit().then(|| size * 10 + i128::from(digit - b'0'))
    })?;
    let size = if places == 0 { size } else { size * unit(places - fraction.len() as u32) };
    if digits.len() == word.len() { Some(size) } else { (size != 0).then_some(-size) }
}
