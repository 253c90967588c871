//! Declares a field: its kind, its bounds and the rules that they imply.

use super::big_integers::find_big_range;
use super::checker::{Checked, Checker};
use crate::spec::arithmetic::{Operator, unit};
use crate::spec::error::Span;
use crate::spec::expr::Expr;
use crate::spec::generation_error::Cause;
use crate::spec::interval::Interval;
use crate::spec::limits;
use crate::spec::model::{Field, FieldId, Kind, Role};
use crate::spec::pattern::{FIRST_PLACEHOLDER, Pattern, UNBOUNDED};
use crate::spec::syntax::tree::{Domain, Fragment, Term, Values, Word};

impl Checker<'_> {
    pub(super) fn add_field(&mut self, name: Word, span: Span, kind: Kind) -> Checked<FieldId> {
        let id = self.model.fields.len();
        if id == limits::NAMES {
            let message = format!("a spec declares at most {} names", limits::NAMES);
            return Err(name
                .span
                .error(message, "use arrays and repeats for values that are alike"));
        }
        self.model.fields.push(Field {
            name: name.text.to_owned(),
            span,
            group: self.group,
            kind,
            low: Expr::Number(0),
            high: Expr::Number(0),
            bounds_size: 0,
            capacity: Interval::ANY,
            hull: Interval::ANY,
            role: Role::Value,
            target: None,
            watches: Vec::new(),
            needles: Vec::new(),
            shares_a_sum: false,
            is_positional: false,
            is_lower_end: false,
            pool: None,
            is_balanced: false,
            big_range: None,
            hint: None,
        });
        self.model.groups[self.group].own_fields.push(id);
        Ok(id)
    }

    /// A domain may read its own field, as in `a[i-1]`, so the field comes first, with a placeholder
    /// for its kind.
    pub(super) fn field(&mut self, name: Word, domain: &Domain) -> Checked<FieldId> {
        let placeholder = match domain.values {
            _ if name.text.is_empty() => Kind::Hidden,
            Values::Pattern(_) => Kind::Text(self.pattern(&[], domain.span)?),
            _ => Kind::Number { places: 0 },
        };
        let id = self.add_field(name, domain.span, placeholder)?;
        self.declaring = Some(id);
        match &domain.values {
            Values::Range(low, high) => self.declare_range(id, low, high)?,
            Values::TakenRange(low, high) => {
                self.declare_range(id, low, high)?;
                self.declare_range_selector(id)?;
            }
            &Values::Selection { is_take, source } => self.declare_selector(id, is_take, source)?,
            Values::Pattern(fragments) => {
                let pattern = self.pattern(fragments, domain.span)?;
                let [shortest, longest] = [0, 1].map(|end| pattern.length(end));
                self.model.fields[id].kind = Kind::Text(pattern);
                self.set_bounds(id, shortest, longest)?;
            }
        }
        self.declaring = None;
        self.check_balanced(id, domain)?;
        Ok(id)
    }

    fn declare_range(&mut self, id: FieldId, low: &Term, high: &Term) -> Checked {
        if let Some(range) = find_big_range(low, high)? {
            let [fewest, most] = range.get_digit_counts().map(|count| count as i128);
            let longest = most + i128::from(range.has_negatives());
            self.model.fields[id].kind =
                Kind::Text(Pattern::from_letters(b'0'..=b'9', [fewest, most]));
            self.model.fields[id].big_range = Some(range);
            return self.set_bounds(id, Expr::Number(fewest), Expr::Number(longest));
        }
        let [low_places, high_places] = [self.number(low)?.places, self.number(high)?.places];
        self.reject_thousands_separator([(low, low_places), (high, high_places)])?;
        let places = low_places.max(high_places);
        if let Kind::Number { places: own } = &mut self.model.fields[id].kind {
            *own = places;
        }
        let (low, high) = (self.number(low)?, self.number(high)?);
        self.set_bounds(id, low.with_places(places), high.with_places(places))
    }

    fn pattern(&mut self, fragments: &[Fragment], span: Span) -> Checked<Pattern> {
        let mut source = String::new();
        let mut counts = Vec::new();
        for fragment in fragments {
            match fragment {
                Fragment::Plain(text) => source.push_str(text),
                Fragment::Count(least, most) => {
                    let span = least.span.to(most.as_ref().unwrap_or(least).span);
                    let least = self.integer(least)?;
                    let most = most.as_ref().map(|most| self.integer(most)).transpose()?;
                    let most = most.unwrap_or(Expr::Number(UNBOUNDED));
                    self.imply(Expr::Number(0), least.clone(), Cause::NegativeCount.at(span))?;
                    self.imply(least.clone(), most.clone(), Cause::EmptyRange.at(span))?;
                    source += &format!("{{{}}}", FIRST_PLACEHOLDER + counts.len());
                    counts.push([least, most]);
                }
            }
        }
        Pattern::new(&source, counts).map_err(|reason| {
            let help = "put `\\` before a sign that stands for itself, like `\\(` or `\\*`";
            span.error(format!("invalid regular expression: {reason}"), help)
        })
    }

    pub(super) fn set_bounds(&mut self, id: FieldId, low: Expr, high: Expr) -> Checked {
        let field = &self.model.fields[id];
        let span = field.span;
        let is_number = field.pattern().is_none() && self.declaring == Some(id);
        let least = if is_number { i64::MIN } else { 0 };
        let capacity = Interval::new(least.into(), u64::MAX.into())
            .apply(Operator::Multiply, Interval::point(unit(field.places())));
        let [lows, highs] = [&low, &high].map(|bound| self.range(bound));
        let is_outside = |ends: Interval| ends.high < capacity.low || ends.low > capacity.high;
        if field.pattern().is_none() && (is_outside(lows) || is_outside(highs)) {
            let help = "a count is not negative, and only integers with constant bounds go past 64 \
                        bits, like `1..10^100`";
            return Err(span.error("this range goes past what it can hold", help));
        }
        let field = &mut self.model.fields[id];
        field.bounds_size = low.parts().count() + high.parts().count();
        field.capacity = capacity;
        field.hull = capacity.toward(Interval::new(lows.low, highs.high));
        (field.low, field.high) = (low.clone(), high.clone());
        self.imply(low, high, Cause::EmptyRange.at(span))
    }
}
