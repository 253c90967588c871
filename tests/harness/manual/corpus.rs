mod twins;
use twinjudge::differential::{testing::Replay, twins::Pair};

fn main() -> std::process::ExitCode {
    Replay::new("corpus").of::<Pair<twins::MaxSum>>().run()
}
