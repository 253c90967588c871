//! An approximate lexer for the C family and Python.

use num_bigint::BigInt;

/// A longer numeric literal is ignored.
const MAX_LITERAL_LENGTH: usize = 150;

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Number(BigInt),
    /// A string or character literal that could occur in an input.
    Text(Vec<u8>),
    Identifier(&'a [u8]),
    /// An operator, a delimiter, a newline, or a literal of no interest.
    Symbol(&'a [u8]),
}

pub fn tokenize(source: &str) -> Vec<Token<'_>> {
    let is_python = detect_python(source);
    let (mut rest, mut tokens) = (source.as_bytes(), Vec::new());
    while let Some(&first) = rest.first() {
        let is_line_start = matches!(tokens.last(), None | Some(Token::Symbol(b"\n")));
        let is_import = [&b"import "[..], b"from ", b"use "].iter().any(|it| rest.starts_with(it));
        let find_end = |start: usize, terminator: &[u8]| {
            let offset = memchr::memmem::find(&rest[start..], terminator);
            offset.map_or(rest.len(), |offset| start + offset + terminator.len())
        };
        let line_length = || memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        let (length, token) = match rest {
            [b' ' | b'\t' | b'\r', ..] => (1, None),
            [b'#', tail @ ..] if !is_python && tail.trim_ascii_start().starts_with(b"define") => {
                (1, None)
            }
            [b'#', ..] => (line_length(), None),
            [b'/', b'/', ..] if !is_python => (line_length(), None),
            [b'/', b'*', ..] if !is_python => (find_end(2, b"*/"), None),
            _ if is_line_start && rest.starts_with(b"import (") => (find_end(0, b")"), None),
            _ if is_line_start && is_import && !rest[..line_length()].contains(&b'=') => {
                (line_length(), None)
            }
            [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => (find_end(3, &rest[..3]), None),
            [b'"' | b'\'' | b'`', ..] if let Some((length, text)) = read_quoted(rest, &tokens) => {
                let is_word = is_input_word(&text, first, &tokens, &rest[length..]);
                (length, Some(if is_word { Token::Text(text) } else { Token::Symbol(b"\"") }))
            }
            [b'0'..=b'9', ..] => {
                let length = measure_number(rest);
                let number = parse_number(&rest[..length], is_python);
                (length, Some(number.map_or(Token::Symbol(b"0"), Token::Number)))
            }
            _ if is_word_byte(first) => {
                let length = rest.iter().take_while(|&&byte| is_word_byte(byte)).count();
                (length, Some(Token::Identifier(&rest[..length])))
            }
            [b'*' | b'<' | b'>' | b'/' | b'=' | b'+' | b'-', second, ..] if first == *second => {
                (2, Some(Token::Symbol(&rest[..2])))
            }
            _ => (1, Some(Token::Symbol(&rest[..1]))),
        };
        tokens.extend(token);
        rest = &rest[length..];
    }
    tokens
}

/// In Python `//` is an operator. The other languages end many lines with `;` or a brace.
fn detect_python(source: &str) -> bool {
    let vote = |line: &str| {
        let code = line.split("//").next().unwrap_or_default().trim();
        let is_python = code.ends_with(':') || code.starts_with("print(");
        i32::from(is_python) - i32::from(code.ends_with([';', '{']) || code.starts_with("#include"))
    };
    source.lines().map(vote).sum::<i32>() >= 0
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The length and the contents of the literal at the start of `source`, if it ends on its line.
fn read_quoted(source: &[u8], previous: &[Token]) -> Option<(usize, Vec<u8>)> {
    // A Rust lifetime, as in `&'a` or `<'a>`, has no closing quote after its first letter.
    let may_be_lifetime = matches!(previous.last(), Some(Token::Symbol(b"&" | b"<")));
    if source[0] == b'\'' && may_be_lifetime && source.get(2) != Some(&b'\'') {
        return None;
    }
    let (mut text, mut index) = (Vec::new(), 1);
    loop {
        match *source.get(index)? {
            b'\n' => return None,
            byte if byte == source[0] => return Some((index + 1, text)),
            b'\\' => {
                index += 1;
                let escaped = *source.get(index)?;
                text.push(if escaped.is_ascii_alphanumeric() { b'\n' } else { escaped });
            }
            byte => text.push(byte),
        }
        index += 1;
    }
}

/// Whether a literal is printable, and is neither a format string nor a module name.
fn is_input_word(text: &[u8], quote: u8, previous: &[Token], following: &[u8]) -> bool {
    let has_conversion = text
        .array_windows()
        .any(|&[percent, next]| percent == b'%' && (next.is_ascii_alphanumeric() || next == b'.'));
    let is_template = quote == b'`'
        || following.starts_with(b".format")
        || matches!(previous, [.., Token::Identifier(b"f")])
        || matches!(previous, [.., Token::Symbol(b"!"), Token::Symbol(b"(")])
        || matches!(previous, [.., Token::Symbol(b",")]) && text.starts_with(b"{}");
    let is_module = matches!(
        previous,
        [.., Token::Identifier(b"require" | b"readFileSync"), Token::Symbol(b"(")]
    );
    let is_printable = text.iter().all(|byte| (b' '..=b'~').contains(byte));
    let is_format = has_conversion || is_template && text.contains(&b'{');
    is_printable && !is_format && !is_module && !text.trim_ascii().is_empty() && text != b"__main__"
}

fn measure_number(source: &[u8]) -> usize {
    let is_hexadecimal = matches!(source, [b'0', b'x' | b'X', ..]);
    let continues = |index: usize| match (source[index], source.get(index + 1)) {
        (b'.', next) => next.is_some_and(u8::is_ascii_digit),
        (b'\'', next) => next.is_some_and(u8::is_ascii_hexdigit),
        (b'+' | b'-', _) => !is_hexadecimal && matches!(source[index - 1], b'e' | b'E'),
        (byte, _) => is_word_byte(byte),
    };
    (1..source.len()).find(|&index| !continues(index)).unwrap_or(source.len())
}

/// `None` if `literal` is not an integer.
fn parse_number(literal: &[u8], is_python: bool) -> Option<BigInt> {
    let mut text = str::from_utf8(literal).ok()?.to_ascii_lowercase();
    text.retain(|character| character != '_' && character != '\'');
    let (radix, digits) = match text.as_bytes() {
        bytes if bytes.len() > MAX_LITERAL_LENGTH => return None,
        [b'0', b'x', ..] => (16, &text[2..]),
        [b'0', b'b', ..] => (2, &text[2..]),
        [b'0', b'o', ..] => (8, &text[2..]),
        [b'0', b'0'..=b'7', ..] if !is_python && !text.contains(['.', 'e']) => (8, &text[1..]),
        _ => (10, &text[..]),
    };
    let split_digits =
        |text: &'_ str| text.find(|it: char| !it.is_digit(radix)).unwrap_or(text.len());
    let (whole, rest) = digits.split_at(split_digits(digits));
    let rest = rest.trim_prefix('.');
    let (fraction, rest) = rest.split_at(split_digits(rest));
    let exponent: u8 = match rest.strip_prefix('e').map(|it| it.trim_prefix('+')) {
        Some(exponent) => exponent[..split_digits(exponent)].parse().ok()?,
        None => 0,
    };
    let fraction = fraction.trim_end_matches('0');
    let zero_count = u32::from(exponent).checked_sub(fraction.len() as u32)?;
    let mantissa = BigInt::parse_bytes([whole, fraction].concat().as_bytes(), radix)?;
    Some(mantissa * BigInt::from(10).pow(zero_count))
}
