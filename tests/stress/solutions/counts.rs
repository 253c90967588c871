fn main() {
    for (number, line) in (1..).zip(std::io::stdin().lines().map(Result::unwrap)) {
        println!("Case #{number}:");
        for row in [["abd", "abce", "bcf"], ["adeg", "bdefh", "cefi"], ["dgh", "eghi", "fhi"]] {
            let [left, middle, right] = row.map(|near| line.matches(|c| near.contains(c)).count() % 10);
            println!("{left} {middle} {right}");
        }
    }
}
