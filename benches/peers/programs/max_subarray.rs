//! A Rust solution to benches/problems/max-subarray.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (mut best, mut suffix) = (i64::MIN, 0);
    for token in input.split_whitespace().skip(1) {
        suffix = suffix.max(0) + token.parse::<i64>().unwrap();
        best = best.max(suffix);
    }
    println!("{best}");
}
