//! Gathers the notes of the builds, the runners and the judge.

use crate::program::BuildProfile;
use crate::stress::judge::program::Program;
use crate::stress::judge::solution_judge::Judge;
use crate::stress::note::Note;

/// Every note so far, each once. A build that is still running is not waited for.
pub fn collect_notes(judge: &Judge) -> Vec<Note> {
    let solution = judge.solution;
    let sanitized = solution.get_runner(BuildProfile::Sanitized).map(|runner| &*runner.executable);
    let builds = [solution.get_release_build()].into_iter().chain(sanitized);
    let build_notes = builds.flat_map(|build| build.notes.iter().cloned().map(Note::Build));

    let jury_programs =
        judge.jury.list_programs().map(|it| (it.path.display().to_string(), &*it.program));
    let programs = [("the solution".into(), solution)].into_iter().chain(jury_programs);
    let server_notes = programs.filter_map(|(name, program)| {
        Some(Note::ServerUnavailable { program: name, reason: find_server_failure(program)? })
    });

    let mut notes = Vec::new();
    for note in build_notes.chain(server_notes).chain(judge.list_notes()) {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    notes
}

fn find_server_failure(program: &dyn Program) -> Option<String> {
    [BuildProfile::Release, BuildProfile::Sanitized, BuildProfile::Coverage]
        .into_iter()
        .find_map(|profile| program.get_runner(profile)?.get_server_failure().map(Into::into))
}
