//! Values as text.

mod table;

use std::io::{self, Write};
use std::mem;

use self::table::{narrow_table, table};
use super::arithmetic::unit;
use super::data::Data;
use super::model::{GroupId, Item, Kind, Model, Step};

/// The lines of one iteration of a group.
pub fn text(model: &Model, data: &Data, group: GroupId, index: usize) -> Vec<u8> {
    let mut text = Vec::new();
    iteration(model, data, group, index, &mut text).expect("a vector takes any bytes");
    text
}

pub fn iteration<W: Write>(
    model: &Model,
    data: &Data,
    group: GroupId,
    index: usize,
    out: &mut W,
) -> io::Result<()> {
    let run = |inner: GroupId, out: &mut W| {
        let mut iterations = data.runs[inner].iterations(index);
        match narrow_table(model, data, inner, &iterations) {
            Some(columns) => {
                table(&columns, iterations, b'\n', out).and_then(|()| out.write_all(b"\n"))
            }
            None => iterations.try_for_each(|index| iteration(model, data, inner, index, out)),
        }
    };
    model.groups[group].body.iter().try_for_each(|step| match step {
        Step::Line(items) => line(model, data, items, index, out),
        Step::Repeat(inner) => run(*inner, out),
        Step::Choice(alternatives) => alternatives.iter().try_for_each(|&inner| run(inner, out)),
        Step::Require(_) => Ok(()),
    })
}

fn line<W: Write>(
    model: &Model,
    data: &Data,
    items: &[Item],
    iteration: usize,
    out: &mut W,
) -> io::Result<()> {
    let mut is_first = true;
    let mut space =
        |out: &mut W| if mem::take(&mut is_first) { Ok(()) } else { out.write_all(b" ") };
    for item in items {
        let (field, values) = match item {
            Item::Literal(letters) if letters.is_empty() => continue,
            Item::Literal(letters) => {
                space(out)?;
                out.write_all(letters)?;
                continue;
            }
            Item::Field(field) if matches!(model.fields[*field].kind, Kind::Hidden) => continue,
            Item::Field(field) => (*field, iteration..iteration + 1),
            Item::Array(array) => {
                let values = data.runs[*array].iterations(iteration);
                if let Some(column) = narrow_table(model, data, *array, &values) {
                    space(out)?;
                    table(&column, values, b' ', out)?;
                    continue;
                }
                (model.groups[*array].fields.start, values)
            }
        };
        let (declared, column) = (&model.fields[field], &data.columns[field]);
        if declared.pattern().is_some() {
            for word in values.map(|index| column.text(index)).filter(|word| !word.is_empty()) {
                space(out)?;
                out.write_all(word)?;
            }
            continue;
        }
        for index in values {
            let (value, places) = (column.numbers.get(index), declared.places());
            space(out)?;
            match column.omitted_zeros.get(index) {
                0 => number(value, places, out)?,
                most => {
                    let omitted = count_trailing_zeros(value, places).min(most).into();
                    number(value / unit(omitted), places - omitted, out)?;
                }
            }
        }
    }
    out.write_all(b"\n")
}

/// The zeros at the end of the fraction of `value`, which has `places` decimal places.
pub fn count_trailing_zeros(value: i128, places: u32) -> u8 {
    (1..=places).take_while(|&count| value % unit(count) == 0).count() as u8
}

fn number(value: i128, places: u32, out: &mut impl Write) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    if let (0, Ok(value)) = (places, i64::try_from(value)) {
        return out.write_all(digits.format(value).as_bytes());
    }
    let (size, unit) = (value.unsigned_abs(), unit(places) as u128);
    out.write_all(if value < 0 { b"-" } else { b"" })?;
    out.write_all(digits.format(size / unit).as_bytes())?;
    if places > 0 {
        // Adding the unit keeps the fraction's leading zeros, behind a 1 that is left out.
        out.write_all(b".")?;
        out.write_all(&digits.format(unit + size % unit).as_bytes()[1..])?;
    }
    Ok(())
}

/// A number for a message.
pub fn show(value: i128, places: u32) -> String {
    let mut text = Vec::new();
    number(value, places, &mut text).expect("a vector takes any bytes");
    String::from_utf8_lossy(&text).into_owned()
}
