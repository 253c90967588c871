//! A few lines of any bytes, escaped so that nothing is invisible and nothing drives the terminal.

use std::io::{self, Write};

use crate::problem::style::{BAD, FAINT, STRONG};
use crate::{counted, escaped};

/// An input of up to `STACKED_ROWS` lines keeps its shape. A longer one is joined, in fewer rows.
const STACKED_ROWS: usize = 16;
const JOINED_ROWS: usize = 6;
const OUTPUT_ROWS: usize = 5;
const STDERR_ROWS: usize = 6;

/// A message is left to wrap, up to this many characters.
const MAX_MESSAGE_LENGTH: usize = 400;

const INDENT: &str = "  ";
const GAP: usize = 4;

/// An input. Lines that are too many to stack are joined, with their ends marked.
pub fn write_input(input: &[u8], columns: usize, out: &mut impl Write) -> io::Result<()> {
    let width = columns.saturating_sub(INDENT.len()).max(8);
    let is_stacked = split_lines(input).count() <= STACKED_ROWS;
    let max_row_count = if is_stacked { STACKED_ROWS } else { JOINED_ROWS };
    let mut rows: Vec<Vec<char>> = Vec::new();
    for line in split_lines(input) {
        // A long line must leave room for those after it.
        let line: Vec<_> =
            clip_line(&make_visible(line), 0, JOINED_ROWS / 2 * width).chars().collect();
        match rows.last_mut() {
            Some(row) if !is_stacked && row.len() + line.len() < width => {
                row.push(' ');
                row.extend(line);
            }
            _ => rows.extend(line.chunks(width).map(<[char]>::to_vec)),
        }
        if rows.len() > max_row_count {
            break;
        }
    }
    for row in rows.iter().take(max_row_count) {
        writeln!(out, "{INDENT}{}", String::from_iter(row))?;
    }
    if rows.len() > max_row_count {
        writeln!(out, "{INDENT}{FAINT}...{FAINT:#}")?;
    }
    Ok(())
}

/// The last lines of stderr, under a heading that says if there were more.
pub fn write_stderr(text: &[u8], out: &mut impl Write) -> io::Result<()> {
    let text = String::from_utf8_lossy(text);
    let lines: Vec<_> = text.trim_end().lines().collect();
    let hidden = lines.len().saturating_sub(STDERR_ROWS);
    match hidden {
        0 => writeln!(out, "\n{STRONG}Stderr{STRONG:#}")?,
        _ => writeln!(
            out,
            "\n{STRONG}End of stderr{STRONG:#} {FAINT}(after {}){FAINT:#}",
            counted(hidden, "more line")
        )?,
    }
    lines[hidden..].iter().try_for_each(|line| writeln!(out, "{INDENT}{}", format_message(line)))
}

pub fn format_message(text: &str) -> String {
    let characters: Vec<_> = escaped(text).replace(['\t', '\n'], " ").chars().collect();
    clip_line(&characters, 0, MAX_MESSAGE_LENGTH)
}

/// An output, to be shown around one location in it.
pub struct Column<'a> {
    pub title: &'a str,
    pub text: &'a [u8],
    /// The offset of that location.
    pub focus: usize,
    /// Whether a caret points at it.
    pub is_marked: bool,
}

impl Column<'_> {
    /// The row and the column of the focus, from 0.
    fn get_position(&self) -> (usize, usize) {
        let before = &self.text[..self.focus];
        let line = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        (before.iter().filter(|&&byte| byte == b'\n').count(), make_visible(line).len())
    }
}

/// Outputs side by side, scrolled so that their focused lines align.
pub fn write_side_by_side(
    outputs: &[Column],
    columns: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    let max_width = (columns / outputs.len()).saturating_sub(INDENT.len() + GAP).max(12);
    let focus_row =
        outputs.iter().map(|output| output.get_position().0).fold(OUTPUT_ROWS - 2, usize::min);
    let get_scroll_offset =
        |column: usize| if column + 4 > max_width { column - max_width / 2 } else { 0 };
    let cells = |output: &Column| {
        let (row, column) = output.get_position();
        let mut shown: Vec<_> = (split_lines(output.text).skip(row - focus_row).take(OUTPUT_ROWS))
            .map(|line| clip_line(&make_visible(line), get_scroll_offset(column), max_width))
            .collect();
        if shown.len() <= focus_row {
            shown.push("(end)".into());
        }
        shown
    };
    let cells: Vec<_> = outputs.iter().map(cells).collect();
    let width = cells.iter().flatten().map(|cell| cell.chars().count()).fold(8, usize::max) + GAP;

    let titles: String = outputs.iter().map(|output| format!("{:width$}", output.title)).collect();
    writeln!(out, "{STRONG}{}{STRONG:#}", titles.trim_end())?;
    for row in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
        let line: String = cells
            .iter()
            .map(|cells| format!("{:width$}", cells.get(row).map_or("", |cell| cell)))
            .collect();
        writeln!(out, "{INDENT}{}", line.trim_end())?;
        if let Some(index) = outputs.iter().position(|output| output.is_marked && row == focus_row)
        {
            let (line, column) = outputs[index].get_position();
            let indent = index * width + column - get_scroll_offset(column);
            writeln!(
                out,
                "{INDENT}{:indent$}{BAD}^ first difference, on line {}{BAD:#}",
                "",
                line + 1
            )?;
        }
    }
    Ok(())
}

/// One line of a program's output, clipped.
pub fn format_line(line: &[u8]) -> String {
    clip_line(&make_visible(line), 0, MAX_MESSAGE_LENGTH / 4)
}

pub fn split_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

fn make_visible(line: &[u8]) -> Vec<char> {
    let mut shown = Vec::with_capacity(line.len());
    for byte in line {
        match byte {
            b' ' => shown.push('·'),
            b'\n' => shown.push('↵'),
            b'!'..=b'~' => shown.push(char::from(*byte)),
            _ => shown.extend(byte.escape_ascii().map(char::from)),
        }
    }
    shown
}

fn clip_line(line: &[char], left: usize, width: usize) -> String {
    let rest = line.get(left..).unwrap_or_default();
    if rest.len() <= width {
        rest.iter().collect()
    } else {
        rest[..width.saturating_sub(1)].iter().chain(&['…']).collect()
    }
}
