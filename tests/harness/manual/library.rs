//! The functions that the manual tests: the greatest sum of a run of neighbours.

pub fn slow(numbers: &[i32]) -> i64 {
    let sums_from = |start| {
        numbers[start..].iter().scan(0, |sum, &number| {
            *sum += i64::from(number);
            Some(*sum)
        })
    };
    (0..numbers.len()).flat_map(sums_from).fold(0, i64::max)
}

pub fn fast(numbers: &[i32]) -> i64 {
    let best_ending_here = numbers.iter().scan(0, |sum, &number| {
        *sum = 0.max(*sum + i64::from(number));
        Some(*sum)
    });
    best_ending_here.fold(0, i64::max)
}
