//! Measures which classes of operation sequence the generators feed to the trace compiler.
//!
//! An optimization is wrong for some combination of operations, known operands and aliasing. Each
//! test enumerates one product of those, and runs generated programs against the reference until the
//! compiler has seen every class in it. Operands are numbered by first occurrence, so `[0, 1, 1, 0]`
//! stands for `d1 == s2`, `s1 == d2` and `d1 != s1`.

use std::collections::HashSet;

use super::compiler::Compiler;
use super::probes::{CompiledStep, collect_compiled_steps, native_steps_in};
use super::values::Value;
use crate::problem::{Entropy, Generate};
use crate::problems::interpreter::optimized::instruction::Operation::{self, *};
use crate::problems::interpreter::optimized::interpret::Run;
use crate::problems::interpreter::optimized::machine::Machine;
use crate::problems::interpreter::optimized::tiers::Tiers;
use crate::problems::interpreter::reference;
use crate::problems::interpreter::rules::Interpreter;
use crate::problems::interpreter::types::Outcome;

const OPERATIONS: [Operation; 9] =
    [Jump, Set, AddDigit, MultiplyByDigit, Copy, Add, Multiply, Load, Store];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Knowledge {
    Constant,
    Reduced,
    Unreduced,
}

/// The operands of a sequence, up to renaming. There are at most `MAX_DISTINCT` different ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Aliasing([Option<u8>; 4]);

/// With four different registers, two operations share none and cannot interact through them.
const MAX_DISTINCT: u8 = 3;

impl Aliasing {
    fn from_operands<T: PartialEq>(operands: &[T]) -> Self {
        let (mut labels, mut distinct_count) = ([None; 4], 0);
        for (index, operand) in operands.iter().enumerate() {
            let earlier = operands[..index].iter().position(|other| other == operand);
            labels[index] = earlier.map_or(Some(distinct_count), |earlier| labels[earlier]);
            distinct_count += u8::from(earlier.is_none());
        }
        Self(labels)
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Class {
    /// Adjacent operations, how their registers alias, and a bit for each operand that is constant
    /// before the first.
    Registers([Operation; 2], Aliasing, u8),
    /// An operation, how its own registers alias, the knowledge of `d` and of its last register,
    /// whether it is a taken jump, and the next operation.
    Operands(Operation, Aliasing, [Knowledge; 2], bool, Operation),
    /// Consecutive memory accesses: the knowledge of each pointer, and whether the pointer
    /// registers, the value registers and the addresses are equal.
    AccessPair([Operation; 2], [Knowledge; 2], [bool; 3]),
    /// Consecutive memory accesses, how their addresses alias, and a bit for each constant address.
    AccessTriple([Operation; 3], Aliasing, u8),
}

fn count_registers(operation: Operation) -> usize {
    if matches!(operation, Set | AddDigit | MultiplyByDigit) { 1 } else { 2 }
}

fn get_knowledge(step: &CompiledStep, register: u8) -> Knowledge {
    match step.values.get(register) {
        Value::Known(_) => Knowledge::Constant,
        Value::AtMost(..1000) => Knowledge::Reduced,
        Value::AtMost(_) => Knowledge::Unreduced,
    }
}

fn pack_bits(bits: impl IntoIterator<Item = bool>) -> u8 {
    bits.into_iter().fold(0, |packed, bit| packed << 1 | u8::from(bit))
}

/// Every sequence of `length` elements of `items`.
fn list_tuples<T: Clone>(items: &[T], length: usize) -> Vec<Vec<T>> {
    (0..length).fold(vec![Vec::new()], |tuples, _| {
        let extend_tuple = |tuple: Vec<T>| {
            items.iter().map(move |item| [&tuple, std::slice::from_ref(item)].concat())
        };
        tuples.into_iter().flat_map(extend_tuple).collect()
    })
}

/// Every sequence of `length` operands.
fn list_operands(length: usize) -> Vec<Vec<u8>> {
    list_tuples(&Vec::from_iter(0..MAX_DISTINCT), length)
}

const KNOWLEDGE: [Knowledge; 3] = [Knowledge::Constant, Knowledge::Reduced, Knowledge::Unreduced];

fn list_adjacent_classes() -> HashSet<Class> {
    let mut classes = HashSet::new();
    for pair in list_tuples(&OPERATIONS, 2) {
        let (first, second) = (pair[0], pair[1]);
        for registers in list_operands(count_registers(first) + count_registers(second)) {
            for mask in 0..1 << MAX_DISTINCT {
                let constants =
                    pack_bits(registers.iter().map(|register| mask >> register & 1 == 1));
                classes.insert(Class::Registers(
                    [first, second],
                    Aliasing::from_operands(&registers),
                    constants,
                ));
            }
        }
        for registers in list_operands(count_registers(first)) {
            for knowledge in list_tuples(&KNOWLEDGE, MAX_DISTINCT.into()) {
                let knowledge =
                    [0, registers.len() - 1].map(|index| knowledge[usize::from(registers[index])]);
                for is_taken in [false, first == Jump] {
                    classes.insert(Class::Operands(
                        first,
                        Aliasing::from_operands(&registers),
                        knowledge,
                        is_taken,
                        second,
                    ));
                }
            }
        }
    }
    classes
}

fn classify_adjacent_steps(trace: &[CompiledStep], visit: &mut dyn FnMut(Class)) {
    for [step, next] in trace.array_windows() {
        let (first, second) = (step.instruction, next.instruction);
        let first_count = count_registers(first.operation);
        let mut registers = [first.d, first.s, 0, 0];
        registers[first_count..][..2].copy_from_slice(&[second.d, second.s]);
        let registers = &registers[..first_count + count_registers(second.operation)];
        let constants = pack_bits(
            registers.iter().map(|&register| get_knowledge(step, register) == Knowledge::Constant),
        );
        visit(Class::Registers(
            [first.operation, second.operation],
            Aliasing::from_operands(registers),
            constants,
        ));

        let knowledge = [0, first_count - 1].map(|index| get_knowledge(step, registers[index]));
        let is_taken = first.operation == Jump && step.source_value != 0;
        let aliasing = Aliasing::from_operands(&registers[..first_count]);
        visit(Class::Operands(first.operation, aliasing, knowledge, is_taken, second.operation));
    }
}

fn list_memory_classes() -> HashSet<Class> {
    let mut classes = HashSet::new();
    for accesses in list_tuples(&[Load, Store], 3) {
        let accesses = [accesses[0], accesses[1], accesses[2]];
        for addresses in list_operands(3) {
            let aliasing = Aliasing::from_operands(&addresses);
            classes
                .extend((0..8).map(|constants| Class::AccessTriple(accesses, aliasing, constants)));
        }
        for knowledge in list_tuples(&KNOWLEDGE, 2) {
            for equal in list_tuples(&[false, true], 3) {
                let (knowledge, equal) =
                    ([knowledge[0], knowledge[1]], [equal[0], equal[1], equal[2]]);
                classes.insert(Class::AccessPair([accesses[0], accesses[1]], knowledge, equal));
            }
        }
    }
    classes
}

fn classify_memory_accesses(trace: &[CompiledStep], visit: &mut dyn FnMut(Class)) {
    let get_operation = |step: &CompiledStep| step.instruction.operation;
    let get_pointer = |step: &CompiledStep| get_knowledge(step, step.instruction.s);
    let accesses: Vec<_> =
        trace.iter().filter(|step| matches!(get_operation(step), Load | Store)).collect();
    for &pair @ [first, second] in accesses.array_windows() {
        let (a, b) = (first.instruction, second.instruction);
        let equal = [a.s == b.s, a.d == b.d, first.source_value == second.source_value];
        visit(Class::AccessPair(pair.map(get_operation), pair.map(get_pointer), equal));
    }
    for &triple in accesses.array_windows::<3>() {
        let addresses = Aliasing::from_operands(&triple.map(|step| step.source_value));
        let constants = pack_bits(triple.map(|step| get_pointer(step) == Knowledge::Constant));
        visit(Class::AccessTriple(triple.map(get_operation), addresses, constants));
    }
}

/// Checks programs of `family` against the reference until `unreached` is empty, and fails if
/// `max_programs` are not enough.
fn assert_all_reached(
    family: &str,
    max_programs: usize,
    mut unreached: HashSet<Class>,
    classify_trace: fn(&[CompiledStep], &mut dyn FnMut(Class)),
) {
    let rules = Interpreter { max_steps: 10_000, ..Interpreter::default() };
    let family = Interpreter::FAMILIES.iter().find(|known| known.name == family).unwrap();
    let (mut entropy, class_count) = (Entropy::new(1), unreached.len());
    for program_count in 1..=max_programs {
        let case = family.case(&rules, &entropy.bytes(Entropy::PLENTY));
        let (answer, expected_state) = reference::run(&rules, &case);
        let mut run = Run::new(Machine::new(case.words()), rules.halts_on());
        let mut compiler = Compiler::new(Tiers::Traced).unwrap();
        let mut native_step_count = 0;
        let steps = collect_compiled_steps(|| {
            native_step_count = native_steps_in(|| compiler.advance(&mut run, rules.max_steps));
        });
        compiler.retire();
        assert_eq!(answer.outcome, Outcome::Halts(run.steps), "{case}");
        assert!(run.machine.state() == expected_state, "wrong final state: {case}");
        assert!(native_step_count > run.steps / 3, "{native_step_count} native steps: {case}");
        for trace in steps.split_inclusive(|step| step.ends_trace) {
            classify_trace(trace, &mut |class| _ = unreached.remove(&class));
        }
        if unreached.is_empty() {
            return println!("{class_count} classes were reached in {program_count} programs");
        }
    }
    let examples: Vec<_> = unreached.iter().take(20).collect();
    panic!("{} of {class_count} classes were never reached, such as {examples:?}", unreached.len());
}

#[test]
fn every_class_of_adjacent_operations_is_compiled() {
    assert_all_reached("operation-pairs", 5000, list_adjacent_classes(), classify_adjacent_steps);
}

#[test]
fn every_class_of_memory_accesses_is_compiled() {
    assert_all_reached("aliased-memory", 2000, list_memory_classes(), classify_memory_accesses);
}
