//! Type-checks expressions.

use super::big_integers::evaluate_integer;
use super::checker::{Checked, Checker};
use super::names::Declaration;
use super::typed::{Number, Typed};
use crate::find_similar_word;
use crate::spec::arithmetic::{HUGE, Operator, unit};
use crate::spec::error::{Error, Span};
use crate::spec::expr::{Expr, PathQuery, Place, Text};
use crate::spec::generation_error::Cause;
use crate::spec::syntax::tree::{Form, Term, Word};
use crate::spec::{limits, write};

fn report_big_arithmetic(span: Span) -> Error {
    let help = "compare it with another such integer or with a constant; `len(x)` is its length";
    span.error("an integer past 64 bits cannot be used in arithmetic", help)
}

impl Checker<'_> {
    pub(super) fn integer(&mut self, term: &Term) -> Checked<Expr> {
        match self.number(term)? {
            Number { expr, places: 0 } => Ok(expr),
            _ => Err(term.span.error("this must be a whole number", "leave out the decimal point")),
        }
    }

    pub(super) fn number(&mut self, term: &Term) -> Checked<Number> {
        match self.type_term(term)? {
            Typed::Number(number) => Ok(number),
            Typed::Text(text) if self.is_big_integer(&text) => {
                Err(report_big_arithmetic(term.span))
            }
            Typed::Text(_) => Err(term.span.error(
                "this is text, where a number is needed",
                "use `len(s)` or `count(s, \"a\")`, or compare it with text in quotes",
            )),
        }
    }

    pub(super) fn type_term(&mut self, term: &Term) -> Checked<Typed> {
        let zero = || Number::whole(Expr::Number(0));
        Ok(Typed::Number(match &term.form {
            &Form::Number { digits, places } => Number { expr: Expr::Number(digits), places },
            Form::LongInteger { .. } => {
                let help = "only a constant bound, or a comparison with an integer that has one, goes past 128 bits";
                return Err(term.span.error("this number has too many digits", help));
            }
            Form::Text(text) => return Ok(Typed::Text(Text::Literal(text.as_bytes().into()))),
            Form::Name(name) => match self.resolve_name(name) {
                Some(declaration) => {
                    let place = self.place(declaration, term.span)?;
                    return Ok(self.at(place));
                }
                None => {
                    let position = self.position().filter(|_| *name == "i");
                    Number::whole(
                        position.ok_or_else(|| self.report_unknown_name(name, term.span))?,
                    )
                }
            },
            Form::Brackets(inner) => return self.type_term(inner),
            Form::Negative(inner) => zero().join(Operator::Subtract, self.number(inner)?),
            Form::Not(inner) => zero().join(Operator::Equal, self.number(inner)?),
            Form::Binary(operator, left, right) => match self.binary(*operator, left, right)? {
                result if result.places <= limits::PLACES => result,
                _ => {
                    let message = format!("this has more than {} places", limits::PLACES);
                    return Err(term.span.error(message, "multiply fewer decimals"));
                }
            },
            Form::Index(base, index) => return self.indexed(base, index),
            Form::Call(function, arguments) => self.call(*function, arguments, term.span)?,
        }))
    }

    /// Beside an integer, `200.000` can be a decimal or two hundred thousand. `sides` are the bounds of a
    /// range or the operands of a comparison, each with its decimal places.
    pub(super) fn reject_thousands_separator(&self, sides: [(&Term, u32); 2]) -> Checked {
        let ([(term, 3), (_, 0)] | [(_, 0), (term, 3)]) = sides else { return Ok(()) };
        let is_ambiguous = |text: &&str| {
            let Some((whole, fraction)) = text.split_once('.') else { return false };
            let is_group = |digits: &str| digits.bytes().all(|digit| digit.is_ascii_digit());
            whole.len() <= 3 && !whole.starts_with('0') && is_group(whole) && is_group(fraction)
        };
        let literals =
            term.parts().into_iter().filter(|it| matches!(it.form, Form::Number { places: 3, .. }));
        let Some(text) = literals.map(|it| it.span.of(self.spec)).find(is_ambiguous) else {
            return Ok(());
        };
        let message =
            format!("`{text}` is ambiguous: its point can separate thousands or decimals");
        let help = format!(
            "write `{}` for the integer; for a decimal, write a point on both sides, like `0.000..{text}`, \
             or write `{text}e0`",
            text.replace('.', "")
        );
        Err(term.span.error(message, help))
    }

    fn at(&self, place: Place) -> Typed {
        let field = &self.model.fields[place.field()];
        match field.pattern() {
            Some(_) => Typed::Text(Text::Field(place)),
            None => Typed::Number(Number { expr: Expr::Field(place), places: field.places() }),
        }
    }

    fn is_big_integer(&self, text: &Text) -> bool {
        text.field().is_some_and(|field| self.model.fields[field].big_range.is_some())
    }

    /// Beside a big integer, which is stored as text, a constant is text too.
    fn type_operand(&mut self, term: &Term, other: &Term) -> Checked<Typed> {
        let base = if let Form::Index(base, _) = &other.form { base } else { other };
        let field = if let Form::Name(name) = base.form { self.resolve_name(name) } else { None };
        if field.is_some_and(|it| self.model.fields[it.field()].big_range.is_some())
            && let Some(constant) = evaluate_integer(term)?
        {
            return Ok(Typed::Text(Text::Literal(constant.to_string().into_bytes())));
        }
        self.type_term(term)
    }

    fn binary(&mut self, operator: Operator, left: &Term, right: &Term) -> Checked<Number> {
        let span = left.span.to(right.span);
        let terms = [left, right];
        let (left, right) = match (self.type_operand(left, right)?, self.type_operand(right, left)?)
        {
            (Typed::Number(left), Typed::Number(right)) => (left, right),
            (Typed::Text(left), Typed::Text(right)) if operator.is_comparison() => {
                return Ok(Number::whole(Expr::Compare(operator, [left, right].into())));
            }
            (Typed::Text(text), _) | (_, Typed::Text(text)) if self.is_big_integer(&text) => {
                return Err(report_big_arithmetic(span));
            }
            _ => {
                let help = "text can only be compared with text, like `s != \"0\"`; `len(s)` is \
                            its length";
                return Err(span.error("this uses text as a number", help));
            }
        };
        if operator.is_comparison() {
            self.reject_thousands_separator([(terms[0], left.places), (terms[1], right.places)])?;
        }
        if let (&Expr::Number(one), &Expr::Number(other)) = (&left.expr, &right.expr) {
            let result =
                operator.apply(one, other).map_err(|fault| Cause::Fault(fault).at(span))?;
            // `1.5*10^9` is `1.5e9`: each trailing zero of the integer cancels a decimal place.
            if operator == Operator::Multiply && (left.places == 0) != (right.places == 0) {
                let (integer, places) =
                    if left.places == 0 { (one, right.places) } else { (other, left.places) };
                let zero_count = u32::from(write::count_trailing_zeros(integer, places));
                let expr = Expr::Number(if result.abs() == HUGE {
                    result
                } else {
                    result / unit(zero_count)
                });
                return Ok(Number { expr, places: places - zero_count });
            }
        }
        if operator != Operator::Power {
            return Ok(left.join(operator, right));
        }
        let places = match (left.places, &right) {
            (0, Number { places: 0, .. }) => 0,
            (places, &Number { expr: Expr::Number(times @ 0..=9), places: 0 }) => {
                places * times as u32
            }
            _ => {
                let help = "an exponent is a whole number, and a small constant after a decimal";
                return Err(span.error("this power has no exact value", help));
            }
        };
        Ok(Number { expr: left.expr.join(operator, right.expr), places })
    }

    /// An element of a list, or a letter of a text.
    fn indexed(&mut self, base: &Term, index: &Term) -> Checked<Typed> {
        let (span, index) = (index.span, self.integer(index)?);
        let named = match base.form {
            Form::Name(name) => self.list_declarations(name).first().copied(),
            _ => None,
        };
        let list = named.and_then(|declaration| match declaration {
            Declaration::List(list) => Some(list),
            Declaration::One(field) => {
                let is_text = self.model.fields[field].pattern().is_some();
                self.list_earlier_values(field)
                    .filter(|_| !is_text || self.declaring == Some(field))
            }
        });
        if let Some(list) = list {
            self.check_index(&index, self.get_list_length(list), span)?;
            if let Some(rows) = &mut self.rows
                && index.parts().any(|part| *part == Expr::RowNumber)
            {
                rows.lists.push(list);
            }
            return Ok(self.at(Place::Element(list, index.into())));
        }
        match self.type_term(base)? {
            Typed::Text(text) => {
                self.check_index(&index, Some(&Expr::Length(text.clone())), span)?;
                let longest = text.field().map(|field| &self.model.fields[field].high);
                self.check_index(&index, longest, span)?;
                Ok(Typed::Text(Text::Letter(text.into(), index.into())))
            }
            Typed::Number(Number { expr: Expr::Field(Place::Element(list, row)), .. })
                if self.model.fields[list.field].group != list.group =>
            {
                let array = &self.model.groups[self.model.fields[list.field].group];
                self.check_index(&row, self.model.groups[list.group].count.as_ref(), base.span)?;
                self.check_index(
                    &index,
                    array.count.as_ref().filter(|_| array.parent == list.group),
                    span,
                )?;
                Ok(self.at(Place::Cell(list, [*row, index].into())))
            }
            Typed::Number(_) => {
                Err(base.span.error("this is one number, not a list", "leave out the index"))
            }
        }
    }

    fn call(&mut self, function: Word, arguments: &[Term], span: Span) -> Checked<Number> {
        const FUNCTIONS: [(&str, &str); 9] = [
            ("min", "`min(a)` or `min(x, y)`"),
            ("max", "`max(a)` or `max(x, y)`"),
            ("abs", "`abs(x)`"),
            ("sum", "`sum(a)` or `sum(n*m)`"),
            ("len", "`len(s)`"),
            ("count", "`count(s, \"a\")`"),
            ("gcd", "`gcd(a, b)`"),
            ("is_prime", "`is_prime(p)`"),
            ("has_path", "`has_path(1, n)`"),
        ];
        let extreme = if function.text == "min" { Operator::Min } else { Operator::Max };
        match (function.text, arguments) {
            ("sum", [term]) => self.fold_call(Operator::Add, term),
            ("min" | "max", [term]) => self.fold_call(extreme, term),
            ("min" | "max", [first, rest @ ..]) => {
                rest.iter().try_fold(self.number(first)?, |all, term| {
                    Ok(all.join(extreme, self.number(term)?))
                })
            }
            ("abs", [term]) => {
                let Number { expr, places } = self.number(term)?;
                Ok(Number { expr: Expr::Abs(expr.into()), places })
            }
            ("gcd", [left, right]) => Ok(Number::whole(self.integer(left)?.join(Operator::Gcd, self.integer(right)?))),
            ("is_prime", [term]) => Ok(Number::whole(Expr::IsPrime(self.integer(term)?.into()))),
            ("has_path", [from, to]) => {
                let vertices = [self.integer(from)?, self.integer(to)?];
                Ok(Number::whole(Expr::HasPath(PathQuery { graph: self.find_graph(span)?, vertices }.into())))
            }
            ("len", [term]) => self.length(term),
            ("count", [term, needle]) => self.count(term, needle),
            (name, _) => Err(match FUNCTIONS.iter().find(|(known, _)| *known == name) {
                Some((_, usage)) => {
                    span.error(format!("wrong arguments for `{name}`"), format!("write {usage}"))
                }
                None => function.span.error(
                    format!("unknown function `{name}`"),
                    match find_similar_word(name, FUNCTIONS.map(|(known, _)| known)) {
                        Some(near) => format!("did you mean `{near}`?"),
                        None => "there are `min`, `max`, `abs`, `sum`, `len`, `count`, `gcd`, `is_prime` \
                                 and `has_path`; a validator program can check the rest"
                            .to_owned(),
                    },
                ),
            }),
        }
    }
}
