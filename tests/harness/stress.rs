//! An outside problem gives `Stress` its own stored cases, and prints the command's report.

#![cfg(all(feature = "cli", unix))]

use twinjudge::differential::{Regression, Trial, corpus};
use twinjudge::problems::yuanfen::YuanFen;
use twinjudge::stress::{Origin, Solution, Stress};

#[test]
fn stored_cases_come_first_and_the_report_can_be_printed() -> Result<(), Box<dyn std::error::Error>>
{
    let folder = tempfile::tempdir()?;
    let rare = Trial { rules: YuanFen, case: "RARENAME".parse()? };
    corpus::save(folder.path(), "rare", &Regression::new(rare, "A name that no family makes."))?;

    let solution = Solution::command("sh", ["-c", "! grep -q RARENAME"]);
    let mut stress = Stress::new(&YuanFen, &solution);
    stress.stored.clear();
    for entry in corpus::read(folder.path())? {
        stress.stored.push(entry.parse::<YuanFen>()?.case);
    }
    let report = stress.run(|_| {})?;
    assert_eq!(report.tally.origins, [(Origin::Corpus, 1)].into());

    let mut screen = anstream::StripStream::new(Vec::new());
    report.write(&mut screen, 80)?;
    let screen = String::from_utf8(screen.into_inner())?;
    assert!(
        screen.starts_with("Run-time error: exit status: 1") && screen.contains("\n  RARENAME↵\n"),
        "{screen}"
    );
    Ok(())
}
