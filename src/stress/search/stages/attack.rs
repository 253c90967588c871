//! The known adversarial families.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::spec_stage::InputSpace;
use crate::program::{
    BuildContext, BuildProfile, CancellationToken, ExecutionMode, JudgeProfile, Request, Runner,
    TimeLimits, build_program, create_temporary_directory,
};
use crate::spec::adversarial::{Attack, AttackTarget, MAX_ATTACKS};
use crate::stress::clue::Clue;
use crate::stress::error::Error;
use crate::stress::input::TestInput;
use crate::stress::judge::compare::Comparison;
use crate::stress::judge::reference_budget::Priority;
use crate::stress::search::outcome::TaskEnd;
use crate::stress::search::stats::Origin;
use crate::stress::search::task::{Stage, Task};
use crate::sync::lock;

const STAGE_NAME: &str = "adversarial";

/// A slow reference can answer the shorter versions of an attack.
const COMPARED_LENGTHS: [u64; 2] = [64, 4096];

/// Prints each bucket count that the compiler's `std::unordered_set` passes through as it grows.
const BUCKET_COUNT_PROBE: &str = include_str!("bucket_counts.cpp");

pub struct AttackStage<'a> {
    space: Arc<InputSpace<'a>>,
    uses_unordered_containers: bool,
    is_python: bool,
    /// Listed by the first task, as that may need a build.
    attacks: Mutex<Option<Arc<[Attack]>>>,
}

impl<'a> AttackStage<'a> {
    pub fn new(space: Arc<InputSpace<'a>>, solution_source: &str, is_python: bool) -> Self {
        let uses_unordered_containers = solution_source.contains("unordered_");
        Self { space, uses_unordered_containers, is_python, attacks: Mutex::default() }
    }

    fn get_attacks(&self, task: &Task) -> Result<Arc<[Attack]>, Error> {
        let mut attacks = lock(&self.attacks);
        if let Some(attacks) = &*attacks {
            return Ok(attacks.clone());
        }
        let _pause = task.context.stopwatch.pause();
        let bucket_counts = if self.uses_unordered_containers {
            query_bucket_counts(task.cancellation)?
        } else {
            Vec::new()
        };
        let target = AttackTarget {
            bucket_counts,
            is_python: self.is_python,
            dictionary: &self.space.dictionary,
        };
        Ok(attacks.insert(self.space.spec.list_attacks(&target).into()).clone())
    }
}

impl Stage for AttackStage<'_> {
    fn get_name(&self) -> &'static str {
        STAGE_NAME
    }

    fn get_task_size(&self, index: usize) -> Option<u64> {
        (index < MAX_ATTACKS).then_some(1)
    }

    fn run_task(&self, task: &mut Task) -> Result<(), TaskEnd> {
        let attacks = self.get_attacks(task)?;
        let Some(attack) = attacks.get(task.spec.index) else { return Ok(()) };
        let mut result = test_attack(&self.space, attack, task);
        if let Err(TaskEnd::Failure(failure)) = &mut result {
            failure.clue = Some(Clue::Attack { name: attack.name, cure: attack.cure });
        }
        result
    }
}

fn test_attack(space: &InputSpace, attack: &Attack, task: &mut Task) -> Result<(), TaskEnd> {
    let full_length = space.spec.full_scale().length;
    let shorter_lengths = COMPARED_LENGTHS.into_iter().filter(|&length| length < full_length);
    for length in shorter_lengths.chain([full_length]) {
        let input = space.spec.generate_attack(attack, length).map(TestInput::from);
        let Some(input) = input.filter(|input| !task.has_seen(input)) else { continue };
        let Some(execution) = task.test_input(input, Some(Priority::Normal))? else { continue };
        task.outcome.stats.attacks.insert(attack.name);
        if attack.targets_overflow
            && (length < full_length || execution.comparison != Comparison::Right)
        {
            task.run_sanitized(execution.input, Origin::Family(STAGE_NAME), None)?;
        }
    }
    Ok(())
}

fn query_bucket_counts(cancellation: CancellationToken) -> Result<Vec<u64>, Error> {
    let directory = create_temporary_directory()?;
    let path = directory.path().join("bucket_counts.cpp");
    std::fs::write(&path, BUCKET_COUNT_PROBE)?;
    let context = BuildContext::new(JudgeProfile::default(), cancellation);
    let executable =
        build_program(&context, &path, BuildProfile::Release)?.expect("C++ has a release build");
    let request =
        Request::new(b"", ExecutionMode::Spawn, TimeLimits::uniform(Duration::from_secs(10)));
    let run = Runner::new(executable.into(), 1 << 30).run(request, cancellation)?;
    Ok(String::from_utf8_lossy(&run.stdout).lines().filter_map(|line| line.parse().ok()).collect())
}
