//! One number in a given distribution.

use std::ops::Range;

use super::primes;
use super::rng::{Rng, at_fraction};
use super::style::{Style, ValueDistribution};
use crate::spec::arithmetic::{add, multiply, power, unit};
use crate::spec::interval::Interval;
use crate::spec::model::{FieldId, Kind, Role};
use crate::spec::state::State;

/// The usual moduli, which a program may use as a sentinel.
const MODULI: [i128; 2] = [998_244_353, 1_000_000_007];

/// Square roots of the ends of integer types, hash table sizes, and numbers with many divisors.
const SPECIAL_VALUES: [i128; 6] = [46_341, 3_037_000_500, 107_897, 126_271, 720_720, 735_134_400];

/// The radii of the `Near...` and `Window` distributions.
static WINDOW_RADII: [i128; 8] = [1, 1, 2, 2, 3, 4, 9, 30];

/// Finding a prime takes microseconds, so a longer column gets about this many.
const MAX_PRIME_COUNT: usize = 200;

/// The next value of a field, within `range`.
// In the loop over a long column, most of the set-up is then done once.
#[inline(always)]
pub fn sample_number(
    state: &State,
    field: FieldId,
    range: Interval,
    style: &Style,
    rng: &mut Rng,
) -> i128 {
    let is_outlier = style.outlier_odds > 0 && rng.one_in(style.outlier_odds);
    let (distribution, parameter_seed) = match style.distribution {
        ValueDistribution::Uniform => return rng.within(range),
        ValueDistribution::Mixed => (ValueDistribution::sample(rng), style.parameter_seed),
        _ if is_outlier => (ValueDistribution::sample(rng), rng.bits()),
        distribution => (distribution, style.parameter_seed),
    };
    let declared = &state.model.fields[field];
    let radius = WINDOW_RADII[parameter_seed as usize % WINDOW_RADII.len()];
    let near = |centre: i128| {
        let centre = range.clamp(centre);
        range.toward(Interval::new(centre - radius, centre + radius))
    };
    let value = match distribution {
        ValueDistribution::Uniform | ValueDistribution::Mixed => rng.within(range),
        ValueDistribution::Top => range.high,
        ValueDistribution::Bottom => range.low,
        ValueDistribution::Widest if declared.is_lower_end => range.low,
        ValueDistribution::Widest => range.high,
        ValueDistribution::NearTop => rng.within(near(range.high)),
        ValueDistribution::NearBottom => rng.within(near(range.low)),
        ValueDistribution::NearZero => rng.within(near(0)),
        ValueDistribution::Small => {
            let most = [10, 30, 100, 1000][parameter_seed as usize % 4];
            rng.within(range.toward(Interval::new(range.clamp(0) - most, range.clamp(0) + most)))
        }
        ValueDistribution::Window => rng.within(near(at_fraction(range, parameter_seed))),
        ValueDistribution::Ends => {
            let end = rng.pick(&[range.low, range.high, range.low, range.high, 0]);
            range.clamp(end + if rng.one_in(4) { rng.pick(&[-1, 1]) } else { 0 })
        }
        ValueDistribution::NearEnds => {
            let end = rng.pick(&[range.low, range.high]);
            rng.within(range.toward(Interval::new(end - 3 * radius, end + 3 * radius)))
        }
        ValueDistribution::Logarithmic => sample_signed(range, rng, sample_logarithmic),
        ValueDistribution::Boundaries => sample_signed(range, rng, sample_boundary),
        ValueDistribution::FewFactors => {
            let count =
                state.data.columns[field].len() + state.count_iterations_left(declared.group);
            let is_affordable = rng.below(count) < MAX_PRIME_COUNT;
            sample_signed(
                range,
                rng,
                if is_affordable { sample_with_few_factors } else { sample_boundary },
            )
        }
        ValueDistribution::FewDigits => sample_signed(range, rng, |largest, rng| {
            sample_few_digits(largest, parameter_seed, rng)
        }),
        ValueDistribution::Exactly(value) => value.into(),
        ValueDistribution::Constant => at_fraction(range, parameter_seed),
        ValueDistribution::Parity => rng.within(range) & !1 | i128::from(parameter_seed >> 8 & 1),
        ValueDistribution::NearPrevious => {
            match get_previous_number(state, field).filter(|&it| range.contains(it)) {
                Some(before) => rng.within(near(before)),
                None => sample_signed(range, rng, sample_boundary),
            }
        }
        ValueDistribution::Pool => {
            let member = parameter_seed.wrapping_add(rng.below(radius as usize + 1) as u64);
            at_fraction(range, member.wrapping_mul(parameter_seed | 1).rotate_left(7))
        }
        ValueDistribution::Multiples => {
            let factor = match declared.places() {
                0 => 2 + sample_logarithmic(range.abs().high / 3, &mut Rng::new(parameter_seed)),
                places => unit(places) / [1, 2, 10][parameter_seed as usize % 3],
            };
            rng.within(range) / factor * factor
        }
        ValueDistribution::Smooth => sample_signed(range, rng, sample_smooth),
        ValueDistribution::Derived => {
            derive_from_recent(state, field, rng).unwrap_or_else(|| rng.within(range))
        }
        ValueDistribution::Consecutive => {
            let step = i128::from(parameter_seed) + state.data.columns[field].len() as i128;
            range.low + step % (range.width() + 1)
        }
        ValueDistribution::Rising => range.low + get_progress(state, field, range.width(), rng),
        ValueDistribution::Falling => range.high - get_progress(state, field, range.width(), rng),
    };
    if range.contains(value) { value } else { rng.within(range) }
}

/// A value of a sign that `range` has, whose magnitude is `size(largest)`.
fn sample_signed(range: Interval, rng: &mut Rng, size: impl Fn(i128, &mut Rng) -> i128) -> i128 {
    let is_negative = range.low < 0 && (range.high <= 0 || rng.one_in(2));
    if is_negative { -size(-range.low, rng) } else { size(range.high, rng) }
}

fn sample_logarithmic(largest: i128, rng: &mut Rng) -> i128 {
    let length = rng.below(largest.unsigned_abs().bit_width() as usize + 1);
    rng.within(Interval::new((1 << length) / 2, ((1 << length) - 1).min(largest)))
}

/// Half are near the top, where rounding and overflow begin.
fn sample_mostly_large(largest: i128, rng: &mut Rng) -> i128 {
    let near = if rng.one_in(2) { sample_logarithmic(largest, rng) } else { largest };
    rng.within(Interval::new(near / 2, near)).max(1)
}

fn sample_boundary(largest: i128, rng: &mut Rng) -> i128 {
    let near = sample_mostly_large(largest, rng);
    let boundary = match rng.below(14) {
        0..3 => 1 << near.ilog2(),
        3 | 4 => power(10, near.ilog10().into()),
        5..9 => near.isqrt().pow(2),
        9 => near.isqrt() * (near.isqrt() + 1) / rng.pick(&[1, 2]),
        10 => rng.pick(&SPECIAL_VALUES),
        _ => rng.pick(&MODULI[..if largest < MODULI[1] { 1 } else { 2 }]),
    };
    boundary + rng.pick(&[0, 0, -1, 1])
}

fn sample_with_few_factors(largest: i128, rng: &mut Rng) -> i128 {
    let bound = u64::try_from(sample_mostly_large(largest, rng)).unwrap_or(u64::MAX);
    primes::sample_with_few_factors(bound, rng).into()
}

fn sample_few_digits(largest: i128, parameter_seed: u64, rng: &mut Rng) -> i128 {
    let any = [parameter_seed >> 8, parameter_seed >> 16].map(|bits| i128::from(bits % 10));
    let digits = [[0, 1], [1, 2], [1, 9], [0, 9], any, any][parameter_seed as usize % 6];
    let length = 1 + rng.below(1 + (largest - 1).max(1).ilog10() as usize);
    (0..length).fold(0, |number, _| 10 * number + rng.pick(&digits))
}

fn sample_smooth(largest: i128, rng: &mut Rng) -> i128 {
    let primes = &[2, 3, 5, 2, 7, 3, 11, 13][..1 + rng.below(8)];
    let bound = if rng.one_in(2) { sample_logarithmic(largest, rng) } else { largest };
    let mut product = 1;
    loop {
        match multiply(product, rng.pick(primes)) {
            next if next <= bound => product = next,
            _ => return product,
        }
    }
}

/// The offset within `width` for the current iteration, in steps that are equal where possible.
fn get_progress(state: &State, field: FieldId, width: i128, rng: &mut Rng) -> i128 {
    let mut group = state.model.fields[field].group;
    // The values that an alternative adds to a pool form one sequence over its repeat.
    let is_source = state.model.pools.iter().any(|pool| pool.sources.contains(&field));
    if is_source && state.model.groups[group].count.is_none() {
        group = state.model.groups[group].parent;
    }
    let done = state.position(group) as i128 - 1;
    match done + state.count_iterations_left(group) as i128 {
        0 => rng.within(Interval::new(0, width)),
        steps if steps <= width => match u64::try_from(width) {
            Ok(width) => i128::from(width / steps as u64) * done,
            Err(_) => width / steps * done,
        },
        steps => width * done / steps,
    }
}

/// The previous element of an array, or else the latest value of an earlier field.
fn get_previous_number(state: &State, field: FieldId) -> Option<i128> {
    let fields = &state.model.fields;
    let is_array = state.model.groups[fields[field].group].is_array;
    let has_previous = is_array && state.position(fields[field].group) > 1;
    let sources = (0..field + usize::from(has_previous)).rev();
    let mut values = sources.filter(|&source| fields[source].role == Role::Value);
    values.find_map(|source| state.data.columns[source].numbers.last())
}

fn derive_from_recent(state: &State, field: FieldId, rng: &mut Rng) -> Option<i128> {
    const RECENT_COUNT: usize = 12;
    let recent = |rng: &mut Rng| {
        let source =
            if rng.one_in(2) { field - rng.below(2).min(field) } else { rng.below(field + 1) };
        let values = &state.data.columns[source].numbers;
        let is_number = matches!(state.model.fields[source].kind, Kind::Number { .. });
        let group = state.model.fields[source].group;
        let count = state.position(group).clamp(1, RECENT_COUNT).min(values.len());
        (is_number && count > 0).then(|| (values, values.len() - count..values.len()))
    };
    let (values, Range { start, end }) = recent(rng).or_else(|| recent(rng))?;
    let at = start + rng.below(end - start);
    let one = values.get(at);
    let other = recent(rng).map_or(one, |(values, it)| values.get(it.start + rng.below(it.len())));
    let sum = |range| values.range(range).fold(0, add);
    let value = match rng.below(16) {
        0..6 => one,
        6 => add(one, other),
        7 => add(one, -other).abs(),
        8 => multiply(one, other),
        9 => one / rng.pick(&[2, -1, other.max(1)]),
        10 => multiply(one, rng.pick(&[2, 3])),
        11 => one ^ other,
        12 | 13 => sum(start..end),
        14 => sum(at..end),
        _ => sum(start..at + 1),
    };
    Some(add(value, rng.pick(&[0, 0, 0, -1, 1])))
}
