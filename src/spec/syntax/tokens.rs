//! Words, numbers and punctuation, and what to say when the wrong one comes.

use winnow::ascii::digit1;
use winnow::combinator::{alt, opt, preceded, repeat, terminated};
use winnow::error::ParserError;
use winnow::stream::Location;
use winnow::token::{any, none_of, one_of, take_till, take_while};
use winnow::{LocatingSlice, Parser, Stateful};

use super::tree::{Form, Word};
use crate::spec::error::{Error, Span, quote};
use crate::spec::limits;

/// The rest of a spec. The state counts the parts of the expression that is being read.
pub type Source<'a> = Stateful<LocatingSlice<&'a str>, usize>;
pub type Parsed<T> = Result<T, Stop>;

#[derive(Debug)]
pub enum Stop {
    /// Something else may match here.
    NoMatch,
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl ParserError<Source<'_>> for Stop {
    type Inner = Self;

    fn from_input(_: &Source) -> Self {
        Self::NoMatch
    }

    fn is_backtrack(&self) -> bool {
        matches!(self, Self::NoMatch)
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

/// Spaces and a comment, but not the end of the line.
pub fn skip_blanks(source: &mut Source) -> Parsed<()> {
    let spaces = take_while(0.., |letter: char| letter.is_whitespace() && letter != '\n');
    (spaces, opt(('#', take_till(0.., '\n')))).void().parse_next(source)
}

/// What `parser` reads and where, skipping the blanks after it.
pub fn token<'a, T>(
    parser: impl Parser<Source<'a>, T, Stop>,
) -> impl Parser<Source<'a>, (T, Span), Stop> {
    terminated(parser.with_span(), skip_blanks)
        .map(|(value, range)| (value, Span { start: range.start, end: range.end }))
}

pub fn symbol<'a>(text: &'static str) -> impl Parser<Source<'a>, Span, Stop> {
    token(text).map(|(_, span)| span)
}

/// Takes `text` if it comes next.
pub fn accept(source: &mut Source, text: &'static str) -> Parsed<bool> {
    Ok(opt(symbol(text)).parse_next(source)?.is_some())
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn word<'a>(source: &mut Source<'a>) -> Parsed<Word<'a>> {
    let letters = take_while(1.., is_in_word)
        .verify(|text: &str| !text.starts_with(|first: char| first.is_ascii_digit()));
    token(letters).map(|(text, span)| Word { text, span }).parse_next(source)
}

pub fn keyword<'a>(text: &'static str) -> impl Parser<Source<'a>, Span, Stop> {
    word.verify(move |word| word.text == text).map(|word| word.span)
}

pub fn name<'a>(source: &mut Source<'a>) -> Parsed<Word<'a>> {
    word.verify(|word| !["repeat", "where", "and", "or", "not"].contains(&word.text))
        .parse_next(source)
}

pub fn number<'a>(source: &mut Source<'a>) -> Parsed<(Form<'a>, Span)> {
    let whole = (digit1, take_while(0.., ('0'..='9', '_'))).take();
    let exponent = preceded(one_of(['e', 'E']), (opt(one_of(['+', '-'])), digit1).take());
    let parts = (whole, opt(preceded('.', digit1)), opt(exponent), take_while(0.., is_in_word));
    let ((whole, fraction, exponent, suffix), span) = token(parts).parse_next(source)?;
    if !suffix.is_empty() {
        let help = "write numbers like `200000` or `2e5`, and products like `2*n`";
        return Err(span.error("this is neither a number nor a name", help).into());
    }
    let form =
        decimal(whole, fraction.unwrap_or(""), exponent.unwrap_or("0")).ok_or_else(|| {
            let help = format!("a decimal has at most {} places", limits::PLACES);
            span.error("this number has too many digits", help)
        })?;
    Ok((form, span))
}

/// `2.5e5` is an integer, and `1e-3` has three places.
fn decimal<'a>(whole: &str, fraction: &str, exponent: &str) -> Option<Form<'a>> {
    let text = whole.replace('_', "") + fraction;
    let shift = exponent.parse::<i32>().ok()?.checked_sub(fraction.len() as i32)?;
    let factor = 10_i128.checked_pow(shift.max(0) as u32);
    let Some(digits) = text.parse::<i128>().ok().and_then(|digits| digits.checked_mul(factor?))
    else {
        return Some(Form::LongInteger { digits: text, zero_count: shift.try_into().ok()? });
    };
    let places = shift.min(0).unsigned_abs();
    (places <= limits::PLACES).then_some(Form::Number { digits, places })
}

/// Text in double quotes, where `\"` and `\\` stand for their second letter.
pub fn quoted(source: &mut Source) -> Parsed<(String, Span)> {
    let letter = alt((preceded('\\', one_of(['"', '\\'])), none_of(['"', '\n', '\r'])));
    let ((_, text, close), span) =
        token(('"', repeat(0.., letter), opt('"'))).parse_next(source)?;
    if close.is_none() {
        return Err(span.error("this text is never closed", "end it with `\"`").into());
    }
    Ok((text, span))
}

/// Runs a parser that has to match.
pub fn expect<'a, T>(
    source: &mut Source<'a>,
    parser: impl Parser<Source<'a>, T, Stop>,
    what: &str,
    help: &str,
) -> Parsed<T> {
    opt(parser).parse_next(source)?.ok_or_else(|| unexpected(source, what, help))
}

/// Habits from other languages, by how they begin.
const PREFIX_HINTS: [(&[&str], &str); 11] = [
    (&["&"], "write `and`"),
    (&["||"], "write `or`"),
    (&["!"], "write `not`, or `!=`"),
    (&["="], "compare with `==`; declare a value like `n: 1..100`; `..` includes both ends"),
    (&["*"], "write a power like `10^9`, and a product like `2*n`"),
    (&["'", "“", "”"], "put text in plain double quotes, like \"ADD\""),
    (&["<", "≤", "≥", "≠"], "declare a value like `n: 1..100`, and compare with `<=`, `>=`, `!=`"),
    (&["−", "–", "…"], "use the ASCII signs `-` and `..`, like `-5..5`"),
    (&["×", "·", "⋅", "∙", "∗", "\\cdot", "\\times"], "write a product with `*`, like `2*10^5`"),
    (
        &["⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "⁻"],
        "write a power with `^`, like `10^5`",
    ),
    (&["\\le", "\\ge", "\\ne", "$"], "write it without TeX, like `n: 1..2*10^5` or `where a <= b`"),
];

/// Advice on a statement's notation, if the error lies in some: `200,000` or `|s|`.
fn find_notation_hint(source: &Source) -> Option<&'static str> {
    let mut whole = source.input;
    whole.reset_to_start();
    let (before, rest) = whole.split_at(source.current_token_start());
    let is_separator =
        |letter: char| letter != '\n' && letter.is_whitespace() || ",.'’\\".contains(letter);
    let (head, tail) =
        (before.trim_end_matches(is_separator), rest.trim_start_matches(is_separator));
    if head.ends_with(|last: char| last.is_ascii_digit())
        && tail.bytes().take_while(u8::is_ascii_digit).count() == 3
    {
        return Some(
            "write a number without commas, points or spaces, like `200000`, `200_000` or `2e5`",
        );
    }
    if before.ends_with('^') && rest.starts_with('{') {
        return Some("write a power without braces, like `10^5` or `2^(n-1)`");
    }
    let (inside, _) = rest.strip_prefix('|')?.lines().next()?.split_once('|')?;
    let help = "write `len(s)` for a length, and `abs(x)` for an absolute value";
    inside.starts_with(is_in_word).then_some(help)
}

pub fn unexpected(source: &Source, what: &str, help: &str) -> Stop {
    let next = alt((take_while(1.., is_in_word), any.take())).parse_peek(*source);
    let next = next.map_or_else(|_: Stop| "", |(_, next)| next);
    let found = match next {
        "" => "the end of the spec".to_owned(),
        "\n" => "the end of the line".to_owned(),
        _ => quote(next.as_bytes()),
    };
    let hint =
        PREFIX_HINTS.iter().find(|(starts, _)| starts.iter().any(|&at| source.starts_with(at)));
    let help = find_notation_hint(source).or(hint.map(|hint| hint.1)).unwrap_or(help);
    let start = source.current_token_start();
    let span = Span { start, end: start + next.trim_end().len() };
    span.error(format!("expected {what}, found {found}"), help).into()
}
