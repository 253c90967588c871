//! Every spec that `docs/spec.md` shows works.

use crate::{generate_inputs, spec};

/// The fenced blocks marked `spec`, and the last cell of each row under "Recipes".
fn list_examples() -> Vec<String> {
    let page = include_str!("../../docs/spec.md").replace('\r', "");
    let blocks = page.split("```spec\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let recipes = page.split("\n## ").find(|section| section.starts_with("Recipes")).unwrap();
    let rows = recipes.lines().filter_map(|row| row.strip_suffix("` |")?.rsplit('`').next());
    blocks.chain(rows).map(|example| example.replace("\\|", "|")).collect()
}

#[test]
fn examples_accept_the_inputs_that_they_generate() {
    let examples = list_examples();
    assert!(examples.len() > 20);
    for example in examples {
        let spec = spec(&example);
        let inputs: Vec<_> = generate_inputs(&spec, 100).collect();
        assert!(inputs.iter().any(|input| *input != inputs[0]), "{example}");
        for input in inputs {
            assert_eq!(spec.read(input.text()), Ok(input), "{example}");
        }
    }
}
