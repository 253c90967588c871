//! Every file under `corpus/`, through every engine.

use std::process::ExitCode;

use twinjudge::differential::corpus;
use twinjudge::differential::testing::Replay;
use twinjudge::each_problem;

fn main() -> ExitCode {
    let files = corpus::read("corpus".as_ref()).unwrap();
    assert_eq!(corpus::built_in().len(), files.len(), "a file is not built into the crate");

    let mut replay = Replay::new("corpus");
    each_problem!(P => _ = replay.of::<P>());
    replay.run()
}
