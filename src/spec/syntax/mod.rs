//! The grammar of a spec's lines, repeats and regular expressions.

mod term;
mod tokens;
pub mod tree;

use winnow::combinator::{alt, opt, preceded, repeat};
use winnow::stream::Location;
use winnow::token::{none_of, one_of};
use winnow::{LocatingSlice, Parser};

use self::term::term;
use self::tokens::{
    Parsed, Source, Stop, accept, expect, keyword, name, quoted, skip_blanks, symbol, token,
    unexpected,
};
use self::tree::{Block, Domain, Form, Fragment, Piece, Repeat, Statement, Term, Values, Word};
use super::check::OF_REPEATS;
use super::error::{Error, Span};
use super::limits;

const FIELD_HELP: &str = "a field is written like `n: 1..100`, `a[n]: 0..9`, `s: /[a-z]{1,n}/` \
                          or `\"ADD\"`";

pub fn parse(text: &str) -> Result<Block<'_>, Error> {
    let source = &mut Source { input: LocatingSlice::new(text), state: 0 };
    let whole = skip_blanks(source).and_then(|()| block(source, 0)).and_then(|block| {
        let help = "alternatives go between braces, like `{ \"A\" | \"B\" }`";
        if source.is_empty() { Ok(block) } else { Err(unexpected(source, "a line", help)) }
    });
    whole.map_err(|stop| match stop {
        Stop::Error(error) => error,
        Stop::NoMatch => Span::default().error("this is not a spec", FIELD_HELP),
    })
}

fn line_ends(source: &mut Source) -> Parsed<usize> {
    repeat(0.., token(one_of(['\n', ';']))).parse_next(source)
}

fn block<'a>(source: &mut Source<'a>, depth: usize) -> Parsed<Block<'a>> {
    let is_over = |source: &Source| {
        source.is_empty() || source.starts_with(['}', '|']) && !source.starts_with("||")
    };
    let mut statements = Vec::new();
    line_ends(source)?;
    while !is_over(source) {
        let statement = match opt(keyword("repeat")).parse_next(source)? {
            Some(_) => Statement::Repeat(repeated(source, depth)?),
            None if source.starts_with('{') => Statement::Repeat(once(source, depth)?),
            None => line(source)?,
        };
        let is_closed = matches!(statement, Statement::Repeat(_));
        statements.push(statement);
        if line_ends(source)? == 0 && !is_over(source) && !is_closed {
            let help = "`,` separates the fields of a line, and `;` ends the line";
            return Err(unexpected(source, "the end of the line", help));
        }
    }
    Ok(statements)
}

fn repeated<'a>(source: &mut Source<'a>, depth: usize) -> Parsed<Repeat<'a>> {
    let count = term(source)?;
    let most = opt(preceded(symbol(".."), term)).parse_next(source)?;
    let shapes = repeat(0.., name).parse_next(source)?;
    let alternatives = braces(source, depth)?;
    reject_late_shape(*source)?;
    Ok(Repeat { count, most, shapes, alternatives })
}

/// A line may follow a repeat's `}` directly, and may begin with a field that is named like a shape.
fn reject_late_shape(mut ahead: Source) -> Parsed<()> {
    match opt(name).parse_next(&mut ahead)? {
        Some(word) if OF_REPEATS.contains(&word.text) && !ahead.starts_with([':', '[', ',']) => {
            let message = format!("`{}` comes too late", word.text);
            let help = format!("put it before the braces, like `repeat m {} {{ ... }}`", word.text);
            Err(word.span.error(message, help).into())
        }
        _ => Ok(()),
    }
}

/// Braces with no `repeat` make one choice.
fn once<'a>(source: &mut Source<'a>, depth: usize) -> Parsed<Repeat<'a>> {
    let start = source.current_token_start();
    let span = Span { start, end: start + 1 };
    let count = Term { form: Form::Number { digits: 1, places: 0 }, span };
    Ok(Repeat { count, most: None, shapes: Vec::new(), alternatives: braces(source, depth)? })
}

fn braces<'a>(source: &mut Source<'a>, depth: usize) -> Parsed<Vec<Block<'a>>> {
    let help = "a repeat is written like `repeat n { x: 1..9 }`";
    let open = expect(source, preceded(line_ends, symbol("{")), "`{`", help)?;
    if depth == limits::NESTING {
        let message = format!("repeats nest at most {} deep", limits::NESTING);
        return Err(open.error(message, "write the input with fewer levels").into());
    }
    let mut alternatives = vec![block(source, depth + 1)?];
    while accept(source, "|")? {
        alternatives.push(block(source, depth + 1)?);
    }
    if !accept(source, "}")? {
        return Err(open.error("this `{` is never closed", "end the repeat with `}`").into());
    }
    if alternatives.iter().any(Vec::is_empty) {
        let help = "put a line inside, and on both sides of each `|`; `\"\"` is an empty line";
        return Err(open.error("this repeat has an iteration with no lines", help).into());
    }
    Ok(alternatives)
}

fn line<'a>(source: &mut Source<'a>) -> Parsed<Statement<'a>> {
    let where_clauses = || repeat(0.., preceded(keyword("where"), term));
    let mut conditions: Vec<_> = where_clauses().parse_next(source)?;
    let mut pieces = Vec::new();
    let mut has_more = conditions.is_empty();
    while has_more {
        let literal = quoted.map(|(text, _)| Piece::Literal(text));
        pieces.push(expect(source, alt((literal, field)), "a name or a literal", FIELD_HELP)?);
        conditions.extend::<Vec<_>>(where_clauses().parse_next(source)?);
        has_more = accept(source, ",")?;
    }
    let last_field = pieces.iter().rfind(|piece| matches!(piece, Piece::Field { .. }));
    if let Some(Piece::Field { name, domain: None, .. }) = last_field {
        let help = format!("say which values it takes, like `{}: 1..100`", name.text);
        return Err(name.span.error(format!("`{}` has no domain", name.text), help).into());
    }
    Ok(Statement::Line { pieces, conditions })
}

fn field<'a>(source: &mut Source<'a>) -> Parsed<Piece<'a>> {
    if starts_selection(*source) {
        let domain = Box::new(domain(source)?);
        let name = Word { text: "", span: domain.span };
        return Ok(Piece::Field { name, length: None, domain: Some(domain) });
    }
    let name = name(source)?;
    let length = opt(preceded(symbol("["), term)).parse_next(source)?;
    if length.is_some() {
        expect(source, symbol("]"), "`]`", "an array has one length, like `a[n]`")?;
        if source.starts_with('[') {
            let help = "a table is a repeat of rows, like `repeat n { a[m]: 0..9 }`";
            return Err(unexpected(source, "`:`", help));
        }
    }
    let domain = opt(preceded(symbol(":"), domain.map(Box::new))).parse_next(source)?;
    if domain.is_none() && !source.is_empty() && !source.starts_with([',', ';', '\n', '}', '|']) {
        return Err(unexpected(source, "`:`", FIELD_HELP));
    }
    Ok(Piece::Field { name, length, domain })
}

/// `choose` and `take` are keywords only before an operand, so they remain valid names.
fn starts_selection(mut ahead: Source) -> bool {
    let has_keyword = alt((keyword("choose"), keyword("take"))).parse_next(&mut ahead).is_ok();
    let operand = ahead.strip_prefix('-').unwrap_or(&ahead);
    has_keyword && operand.starts_with(|it: char| it.is_ascii_alphanumeric() || "_(".contains(it))
}

fn selection<'a>(source: &mut Source<'a>) -> Parsed<(Values<'a>, Span)> {
    let keyword = name(source)?;
    let (is_take, first) = (keyword.text == "take", term(source)?);
    let span = keyword.span.to(first.span);
    match (accept(source, "..")?, &first.form) {
        (true, _) if is_take => {
            let last = term(source)?;
            let span = span.to(last.span);
            Ok((Values::TakenRange(first, last), span))
        }
        (false, &Form::Name(text)) => {
            Ok((Values::Selection { is_take, source: Word { text, span: first.span } }, span))
        }
        _ => {
            let help = "write `choose x` or `take x` for an earlier value, `take 1..m` for an unused \
                        number, or `1..m` for any number";
            Err(span.error(format!("`{}` cannot select from this", keyword.text), help).into())
        }
    }
}

fn domain<'a>(source: &mut Source<'a>) -> Parsed<Domain<'a>> {
    let start = source.current_token_start();
    if source.starts_with(['[', '{', '"']) {
        let help = "write a range like `1..100`, or text between slashes like `/[a-z]+/` or \
                    `/yes|no/`";
        return Err(unexpected(source, "a range or a regular expression", help));
    }
    let (values, span) = match opt(token(pattern)).parse_next(source)? {
        Some((_, span)) if span.end - start > limits::PATTERN_BYTES => {
            let message = format!("a pattern has at most {} bytes", limits::PATTERN_BYTES);
            return Err(span.error(message, "use counts, like `[a-z]{1,n}`").into());
        }
        Some((fragments, span)) => (Values::Pattern(fragments), span),
        None if starts_selection(*source) => selection(source)?,
        None => {
            let low = term(source)?;
            let help = "a range has two ends, like `1..100`, or `5..5` for one value";
            expect(source, symbol(".."), "`..`", help)?;
            let high = term(source)?;
            let span = low.span.to(high.span);
            (Values::Range(low, high), span)
        }
    };
    Ok(Domain { values, span, shapes: repeat(0.., name).parse_next(source)? })
}

/// Finds a regular expression's counts and its end. `regex-syntax` reads the rest later.
fn pattern<'a>(source: &mut Source<'a>) -> Parsed<Vec<Fragment<'a>>> {
    let escape = || ('\\', none_of('\n')).void();
    let named_class = ("[:", repeat::<_, _, (), _, _>(1.., none_of([':', '\n', ']'])), ":]");
    let member = alt((escape(), named_class.void(), none_of([']', '\n']).void()));
    let class = ('[', opt('^'), opt(']'), repeat::<_, _, (), _, _>(0.., member), ']');
    let plain = alt((escape(), class.void(), none_of(['/', '{', '\n']).void()));
    let fragment = alt((plain.take().map(Fragment::Plain), count));
    let fragments = preceded('/', repeat(0.., fragment)).parse_next(source)?;
    expect(source, '/', "`/`", "a regular expression ends with `/`")?;
    Ok(fragments)
}

fn count<'a>(source: &mut Source<'a>) -> Parsed<Fragment<'a>> {
    symbol("{").parse_next(source)?;
    let least = term(source)?;
    let most = if !accept(source, ",")? {
        Some(least.clone())
    } else if source.starts_with('}') {
        None
    } else {
        Some(term(source)?)
    };
    expect(source, '}', "`}`", "a count is written like `{n}` or `{1,n}`; `\\{` is a brace")?;
    Ok(Fragment::Count(least, most))
}
