//! Ranges and comparisons of integers past 64 bits.

use num_bigint::BigInt;

use crate::spec::arithmetic::Operator;
use crate::spec::big_integer::BigRange;
use crate::spec::error::{Error, Span};
use crate::spec::generation_error::Cause;
use crate::spec::limits;
use crate::spec::syntax::tree::{Form, Term};

/// A little more than the bits of [`limits::DIGITS`] digits.
const MAX_BITS: u64 = limits::DIGITS as u64 * 3322 / 1000 + 4;

/// The range `low..high`, if both are constant integers and one of them needs more than 64 bits.
pub fn find_big_range(low: &Term, high: &Term) -> Result<Option<BigRange>, Error> {
    let (Some(least), Some(most)) = (evaluate_integer(low)?, evaluate_integer(high)?) else {
        return Ok(None);
    };
    if least >= i64::MIN.into() && most <= u64::MAX.into() {
        return Ok(None);
    }
    if least > most {
        return Err(Cause::EmptyRange.at(low.span.to(high.span)).into());
    }
    let [low, high] = [least, most].map(|end| end.to_string().into_bytes());
    Ok(Some(BigRange { low, high }))
}

/// The exact value of `term`, if it is a constant integer.
pub fn evaluate_integer(term: &Term) -> Result<Option<BigInt>, Error> {
    Ok(evaluate(term)?.and_then(|(value, places)| (places == 0).then_some(value)))
}

/// A constant's digits and decimal places. Only a product can have a decimal operand: `1.5*10^30`.
fn evaluate(term: &Term) -> Result<Option<(BigInt, u32)>, Error> {
    let (operator, left, right) = match &term.form {
        &Form::Number { digits, places } => return Ok(Some((digits.into(), places))),
        Form::LongInteger { digits, zero_count } => {
            let value: BigInt = digits.parse().expect("the parser took only digits");
            return Ok(Some((value * raise(&10.into(), *zero_count, term.span)?, 0)));
        }
        Form::Brackets(inner) => return evaluate(inner),
        Form::Negative(inner) => {
            return Ok(evaluate(inner)?.map(|(value, places)| (-value, places)));
        }
        Form::Binary(operator, left, right) => (operator, evaluate(left)?, evaluate(right)?),
        _ => return Ok(None),
    };
    let (Some((left, left_places)), Some((right, right_places))) = (left, right) else {
        return Ok(None);
    };
    let mut places = left_places + right_places;
    let mut value = match (operator, u32::try_from(&right)) {
        (Operator::Multiply, _) => left * right,
        _ if places > 0 => return Ok(None),
        (Operator::Add, _) => left + right,
        (Operator::Subtract, _) => left - right,
        (Operator::Divide, _) if right != BigInt::ZERO => left / right,
        (Operator::Power, Ok(exponent)) => raise(&left, exponent, term.span)?,
        _ => return Ok(None),
    };
    while places > 0 && &value % 10 == BigInt::ZERO {
        (value, places) = (value / 10, places - 1);
    }
    if value.bits() > MAX_BITS {
        Err(report_too_many_digits(term.span))
    } else {
        Ok(Some((value, places)))
    }
}

fn raise(base: &BigInt, exponent: u32, span: Span) -> Result<BigInt, Error> {
    let is_too_large = base.bits().saturating_sub(1) * u64::from(exponent) > MAX_BITS;
    if is_too_large { Err(report_too_many_digits(span)) } else { Ok(base.pow(exponent)) }
}

fn report_too_many_digits(span: Span) -> Error {
    let message = format!("an integer is at most 10^{}", limits::DIGITS);
    span.error(message, "describe a longer one as text, like `/[1-9][0-9]{0,1e6}/`")
}
