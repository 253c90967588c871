//! Inputs that exist before the search: tests, saved failures, a corpus or an enumeration.

use crate::stress::input::{InputFormat, TestInput};
use crate::stress::judge::reference_budget::Priority;
use crate::stress::search::outcome::TaskEnd;
use crate::stress::search::stats::Origin;
use crate::stress::search::task::{Stage, Task};

pub struct StoredStage<'a> {
    pub name: &'static str,
    pub format: &'a dyn InputFormat,
    pub inputs: Vec<(Origin, TestInput)>,
    pub inputs_per_task: usize,
    pub priority: Priority,
}

impl StoredStage<'_> {
    pub fn count_cases(&self) -> u64 {
        count_cases(&self.inputs)
    }
}

impl Stage for StoredStage<'_> {
    fn get_name(&self) -> &'static str {
        self.name
    }

    fn get_task_size(&self, index: usize) -> Option<u64> {
        self.inputs.chunks(self.inputs_per_task).nth(index).map(count_cases)
    }

    fn run_task(&self, task: &mut Task) -> Result<(), TaskEnd> {
        let case_limit = task.spec.case_count as usize;
        for (origin, input) in
            self.inputs.chunks(self.inputs_per_task).nth(task.spec.index).unwrap_or_default()
        {
            // The budget may end within a batch of cases.
            let first_part = (input.case_count > case_limit)
                .then(|| self.format.split_input(input, case_limit).swap_remove(0));
            let input = first_part.unwrap_or_else(|| input.clone());
            task.test_cases(input.clone(), &vec![*origin; input.case_count], Some(self.priority))?;
        }
        Ok(())
    }
}

fn count_cases(inputs: &[(Origin, TestInput)]) -> u64 {
    inputs.iter().map(|(_, input)| input.case_count as u64).sum()
}
