use twinjudge::differential::twins::Twins;

pub struct MaxSum;

impl Twins for MaxSum {
    const NAME: &str = "max_sum";
    type Case = Vec<i32>;
    type Answer = i64;

    fn reference(numbers: &Vec<i32>) -> i64 {
        sums::slow(numbers)
    }

    fn optimized(numbers: &Vec<i32>) -> i64 {
        sums::fast(numbers)
    }
}
