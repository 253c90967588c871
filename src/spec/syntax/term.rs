//! The grammar of expressions.

use winnow::Parser;
use winnow::combinator::{Infix, Prefix, alt, expression, separated};
use winnow::stream::Location;

use super::tokens::{Parsed, Source, Stop, accept, expect, keyword, name, number, quoted, symbol};
use super::tree::{Form, Term};
use crate::spec::arithmetic::Operator::{self, *};
use crate::spec::error::Span;
use crate::spec::limits;

const HELP: &str = "an expression is made of numbers and earlier names, like `2*n - 1`";

/// A whole expression, which has to come next.
pub fn term<'a>(source: &mut Source<'a>) -> Parsed<Term<'a>> {
    source.state = 0;
    nested(source)
}

fn nested<'a>(source: &mut Source<'a>) -> Parsed<Term<'a>> {
    expression(operand).prefix(prefix).infix(infix).parse_next(source)
}

/// Counts parts of the expression. The limit on them also bounds every recursion over it.
fn grow(source: &mut Source, parts: usize) -> Parsed<()> {
    source.state += parts;
    if source.state <= limits::EXPRESSION_SIZE {
        return Ok(());
    }
    let start = source.current_token_start();
    let message = format!("an expression has at most {} parts", limits::EXPRESSION_SIZE);
    Err(Span { start, end: start }.error(message, "split it into several `where` lines").into())
}

fn operand<'a>(source: &mut Source<'a>) -> Parsed<Term<'a>> {
    grow(source, 1)?;
    let text = quoted.map(|(text, span)| (Form::Text(text), span));
    let (form, span) = alt((number, text, brackets, name_or_call)).parse_next(source)?;
    let mut term = Term { form, span };
    while accept(source, "[")? {
        let index = nested(source)?;
        let close = expect(source, symbol("]"), "`]`", "an element is written like `a[i]`")?;
        term = Term { span: span.to(close), form: Form::Index(term.into(), index.into()) };
    }
    Ok(term)
}

fn brackets<'a>(source: &mut Source<'a>) -> Parsed<(Form<'a>, Span)> {
    let open = symbol("(").parse_next(source)?;
    let inner = nested(source)?;
    let close = expect(source, symbol(")"), "`)`", "close the bracket")?;
    Ok((Form::Brackets(inner.into()), open.to(close)))
}

fn name_or_call<'a>(source: &mut Source<'a>) -> Parsed<(Form<'a>, Span)> {
    let word = name(source)?;
    if !accept(source, "(")? {
        return Ok((Form::Name(word.text), word.span));
    }
    let arguments = separated(1.., nested, symbol(",")).parse_next(source)?;
    let close = expect(source, symbol(")"), "`)`", "close the bracket")?;
    Ok((Form::Call(word, arguments), word.span.to(close)))
}

fn prefix<'a>(source: &mut Source<'a>) -> Parsed<Prefix<Source<'a>, Term<'a>, Stop>> {
    /// A prefix's own position is gone by now, but `sign` is the last thing before its operand.
    fn wrap(source: &Source, sign: &str, inner: &Term) -> Span {
        let mut whole = source.input;
        whole.reset_to_start();
        let start = whole[..inner.span.start].rfind(sign).unwrap_or(inner.span.start);
        Span { start, ..inner.span }
    }
    let negative = Prefix(11, |source, inner: Term<'a>| {
        Ok(Term { span: wrap(source, "-", &inner), form: Form::Negative(inner.into()) })
    });
    let not = Prefix(5, |source, inner: Term<'a>| {
        Ok(Term { span: wrap(source, "not", &inner), form: Form::Not(inner.into()) })
    });
    let either = alt((symbol("-").value(negative), keyword("not").value(not)));
    expect(source, either, "a number or a name", HELP)
}

fn infix<'a>(source: &mut Source<'a>) -> Parsed<Infix<Source<'a>, Term<'a>, Stop>> {
    // winnow takes plain functions here, so each operator needs a closure of its own.
    macro_rules! operator {
        ($token:expr, $side:ident $power:literal, $operator:ident) => {
            $token.value(Infix::$side($power, |source, a, b| join(source, $operator, a, b)))
        };
    }
    let logic = (operator!(keyword("or"), Left 1, Or), operator!(keyword("and"), Left 3, And));
    let comparisons = (
        operator!(symbol("=="), Left 5, Equal),
        operator!(symbol("!="), Left 5, Unequal),
        operator!(symbol("<="), Left 5, AtMost),
        operator!(symbol(">="), Left 5, AtLeast),
        operator!(symbol("<"), Left 5, Less),
        operator!(symbol(">"), Left 5, Greater),
    );
    let arithmetic = (
        operator!(symbol("+"), Left 7, Add),
        operator!(symbol("-"), Left 7, Subtract),
        operator!(symbol("*"), Left 9, Multiply),
        operator!(symbol("/"), Left 9, Divide),
        operator!(symbol("%"), Left 9, Remainder),
        operator!(symbol("^"), Right 13, Power),
    );
    alt((alt(logic), alt(comparisons), alt(arithmetic))).parse_next(source)
}

/// Joins two operands. As in a statement, `l <= r <= n` means `l <= r and r <= n`.
fn join<'a>(
    source: &mut Source<'a>,
    operator: Operator,
    left: Term<'a>,
    right: Term<'a>,
) -> Parsed<Term<'a>> {
    let binary = |operator, left: Term<'a>, right: Term<'a>| Term {
        span: left.span.to(right.span),
        form: Form::Binary(operator, left.into(), right.into()),
    };
    match get_last_operand(&left).filter(|_| operator.is_comparison()).cloned() {
        Some(middle) => {
            grow(source, middle.parts().len())?;
            Ok(binary(And, left, binary(operator, middle, right)))
        }
        None => Ok(binary(operator, left, right)),
    }
}

fn get_last_operand<'t, 'a>(term: &'t Term<'a>) -> Option<&'t Term<'a>> {
    match &term.form {
        Form::Binary(And, _, right) => get_last_operand(right),
        Form::Binary(operator, _, right) if operator.is_comparison() => Some(right),
        _ => None,
    }
}
