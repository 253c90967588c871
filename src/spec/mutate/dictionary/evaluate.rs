//! Evaluates the constant expressions in a token stream.

use std::collections::HashMap;

use num_bigint::BigInt;

use super::lexer::Token::{self, Identifier, Number, Symbol};

/// An expression with a larger result or a deeper nesting is not evaluated.
const MAX_BITS: u64 = 512;
const MAX_DEPTH: usize = 24;

const UNARY_PRECEDENCE: u8 = 6;

/// A value, and the tokens after its expression.
type Parsed<'t, 's> = Option<(BigInt, &'t [Token<'s>])>;

/// Values in source order.
#[derive(Clone, Debug, Default)]
pub struct Constants {
    /// Each literal, and each maximal constant expression.
    pub values: Vec<BigInt>,
    /// Those on the right of `%`.
    pub divisors: Vec<BigInt>,
    /// Those that multiply a variable.
    pub factors: Vec<BigInt>,
}

pub fn list_constants(tokens: &[Token]) -> Constants {
    let mut evaluator = Evaluator::default();
    let (mut constants, mut start) = (Constants::default(), 0);
    while start < tokens.len() {
        let Some((value, rest)) = evaluator.parse_expression(&tokens[start..], 0, 0) else {
            start += 1;
            continue;
        };
        let end = tokens.len() - rest.len();
        constants.values.extend(tokens[start..end].iter().filter_map(|token| match token {
            Number(literal) => Some(literal.clone()),
            _ => None,
        }));
        let is_complete = matches!(rest, [] | [Symbol(b";" | b"," | b"\n"), ..]);
        // A name that is initialized to 0 or 1 is nearly always a variable.
        if let Some(name) = find_defined_name(&tokens[..start])
            && is_complete
            && value.bits() > 1
        {
            evaluator.names.insert(name, value.clone());
        }
        match (&tokens[..start], rest) {
            ([.., Symbol(b"%")] | [.., Symbol(b"%"), Symbol(b"=")], _) => {
                let operand = evaluator.parse_operand(&tokens[start..], 0);
                constants.divisors.extend(operand.map(|(divisor, _)| divisor));
            }
            ([.., Symbol(b"*")] | [.., Symbol(b"*"), Symbol(b"=")], _)
            | (_, [Symbol(b"*"), ..]) => {
                constants.factors.push(value.clone());
            }
            _ => {}
        }
        constants.values.push(value);
        start = end;
    }
    constants
}

/// The name that an expression after `previous` would define.
fn find_defined_name<'s>(previous: &[Token<'s>]) -> Option<&'s [u8]> {
    match previous {
        [.., Identifier(name), Symbol(b":"), Identifier(_), Symbol(b"=")]
        | [.., Identifier(name), Symbol(b":"), Symbol(b"=")]
        | [.., Identifier(name), Symbol(b"=")]
        | [.., Identifier(b"define"), Identifier(name)] => Some(name),
        _ => None,
    }
}

fn is_integer_type(name: &[u8]) -> bool {
    const TYPES: &str = "int long ll LL ull unsigned int64 int64_t uint64 uint64_t __int128 \
                         __int128_t __uint128_t i128 u128 BigInt";
    TYPES.split(' ').any(|known| known.as_bytes() == name)
}

#[derive(Default)]
struct Evaluator<'s> {
    names: HashMap<&'s [u8], BigInt>,
}

impl<'s> Evaluator<'s> {
    /// Parses the longest constant prefix of `tokens` with operators of at least `min_precedence`.
    fn parse_expression<'t>(
        &self,
        tokens: &'t [Token<'s>],
        min_precedence: u8,
        depth: usize,
    ) -> Parsed<'t, 's> {
        let (mut value, mut rest) = self.parse_operand(tokens, depth + 1)?;
        while let [Symbol(operator), tail @ ..] = rest
            && let Some(precedence) = get_precedence(operator).filter(|&it| it >= min_precedence)
            // Only `**` is right-associative.
            && let right_precedence = precedence + u8::from(*operator != b"**")
            && let Some((right, tail)) = self.parse_expression(tail, right_precedence, depth + 1)
            // The right operand is not constant if it stops before an operator that binds to it.
            && !matches!(tail, [Symbol(next), ..] if get_precedence(next) >= Some(right_precedence))
            && let Some(result) = apply_operator(operator, &value, &right)
        {
            (value, rest) = (result, tail);
        }
        Some((value, rest))
    }

    fn parse_operand<'t>(&self, tokens: &'t [Token<'s>], depth: usize) -> Parsed<'t, 's> {
        let parse_until = |tokens: &'t [Token<'s>], terminator: &[u8]| match self
            .parse_expression(tokens, 0, depth)?
        {
            (value, [Symbol(symbol), rest @ ..]) if *symbol == terminator => Some((value, rest)),
            _ => None,
        };
        let is_type = |token: &Token| matches!(token, Identifier(name) if is_integer_type(name));
        match tokens {
            _ if depth > MAX_DEPTH => None,
            [Number(value), rest @ ..] => Some((value.clone(), rest)),
            [Symbol(b"-"), rest @ ..] => {
                let (value, rest) = self.parse_expression(rest, UNARY_PRECEDENCE, depth)?;
                Some((-value, rest))
            }
            [Symbol(b"("), rest @ ..] => match rest.iter().take_while(|it| is_type(it)).count() {
                count @ 1.. if let [Symbol(b")"), operand @ ..] = &rest[count..] => {
                    self.parse_operand(operand, depth + 1)
                }
                _ => parse_until(rest, b")"),
            },
            [Identifier(b"pow"), Symbol(b"("), rest @ ..] => {
                let (base, rest) = parse_until(rest, b",")?;
                let (exponent, rest) = parse_until(rest, b")")?;
                Some((apply_operator(b"**", &base, &exponent)?, rest))
            }
            [name, Symbol(b"("), rest @ ..] if is_type(name) => parse_until(rest, b")"),
            [Identifier(_), Symbol(b"="), ..] => None,
            [Identifier(name), rest @ ..] => Some((self.names.get(name)?.clone(), rest)),
            _ => None,
        }
    }
}

fn get_precedence(operator: &[u8]) -> Option<u8> {
    Some(match operator {
        b"|" => 1,
        b"<<" | b">>" => 2,
        b"+" | b"-" => 3,
        b"*" | b"/" | b"//" | b"%" => 4,
        b"**" => UNARY_PRECEDENCE,
        _ => return None,
    })
}

fn apply_operator(operator: &[u8], left: &BigInt, right: &BigInt) -> Option<BigInt> {
    let exponent = u32::try_from(right).ok().filter(|&it| u64::from(it) <= MAX_BITS);
    let result = match operator {
        b"|" => left | right,
        b"<<" => left << exponent?,
        b">>" => left >> exponent?,
        b"+" => left + right,
        b"-" => left - right,
        b"*" => left * right,
        b"**" => left.pow(exponent.filter(|&it| left.bits() * u64::from(it) <= 2 * MAX_BITS)?),
        _ if right.bits() == 0 => return None,
        b"%" => left % right,
        _ => left / right,
    };
    (result.bits() <= MAX_BITS).then_some(result)
}
