//! Compiles a recorded path, with a guard wherever the program could leave it.

use dynasmrt::DynamicLabel;

use super::context::{ENTRIES, Exit, MACHINE, RAM, REGISTERS, WATCHED, WITNESS, WORD_ROUTINES};
use super::emit::{self, Assembler, Code, DIGIT, HOST, asm};
use super::routines::WORD_ROUTINE_BYTES;
use super::values::{LastDigit, Value, Values};
use crate::problems::interpreter::optimized::instruction::{Instruction, Operation, decode};
use crate::problems::interpreter::optimized::machine::Machine;

/// A word as it was executed.
#[derive(Clone, Copy)]
pub struct Step {
    address: u16,
    word: u16,
    /// Where it went, if it was a jump that was taken.
    target: Option<u16>,
    #[cfg(test)]
    source_value: u16,
}

impl Step {
    pub fn next_of(machine: &Machine) -> Self {
        let word = machine.ram[machine.pc as usize];
        let Instruction { operation, d, s, .. } = *decode(word);
        let [d, s] = [d, s].map(|register| machine.registers[usize::from(register)] as u16);
        let target = (operation == Operation::Jump && s != 0).then_some(d);
        Self {
            address: machine.pc as u16,
            word,
            target,
            #[cfg(test)]
            source_value: s,
        }
    }

    pub fn address(self) -> usize {
        self.address.into()
    }

    pub fn word(self) -> u16 {
        self.word
    }
}

/// Where the program goes when it leaves a trace.
#[derive(Clone, Copy)]
enum Onward {
    Address(u16),
    /// The address in this register.
    Register(u8),
    /// The routine for whatever word is now at this address.
    Word(u16),
    /// The interpreter, for the word at this address.
    Interpreter(u16),
}

/// The code for a failed guard. It is placed after the trace, out of the way.
struct SideExit {
    label: DynamicLabel,
    values: Values,
    /// The steps that were paid for at the start of the trace, but not taken.
    refund: i32,
    onward: Onward,
}

struct Trace {
    asm: Assembler,
    values: Values,
    /// The steps from the one being compiled to the end.
    remaining: i32,
    exits: Vec<SideExit>,
}

/// The code for `steps`, which led to the address `end`. A watchful trace starts by comparing the
/// machine with the watched state.
pub fn compile(steps: &[Step], end: u32, volatile: &[bool], is_watchful: bool) -> Code {
    let addresses = steps.iter().flat_map(|step| [step.address, step.target.unwrap_or(0)]);
    assert!(addresses.map(u32::from).chain([end]).all(|address| address < 1000));
    let length = steps.len() as i32;
    let mut trace = Trace {
        // Growing these as it goes would take longer than all the rest.
        asm: Assembler::new_with_capacity(0, 8192, 0, 4, 64, 16, 64),
        values: Values::reduced(),
        remaining: length,
        exits: Vec::with_capacity(32),
    };
    if is_watchful {
        watch(&mut trace.asm);
    }
    asm!(trace.asm; sub rsi, length; jb ->out_of_fuel);
    for &step in steps {
        trace.step(step, volatile[usize::from(step.address)]);
        trace.remaining -= 1;
    }

    let Trace { mut asm, values, exits, .. } = trace;
    go(&mut asm, values, Onward::Address(end as u16));
    asm!(asm; ->out_of_fuel:; add rsi, length);
    emit::leave(&mut asm, Exit::OutOfFuel);
    for SideExit { label, values, refund, onward } in exits {
        asm!(asm; =>label; add rsi, refund);
        go(&mut asm, values, onward);
    }
    // SAFETY: the addresses in `steps` were checked above. All others come from `Values::observe`,
    // which reduces them, and every way out but `out_of_fuel` and `watch`, which have changed
    // nothing, settles the registers in `go`.
    #[allow(unsafe_code)]
    unsafe {
        Code::new(asm)
    }
}

impl Trace {
    fn step(&mut self, step: Step, is_volatile: bool) {
        let instruction = *decode(step.word);
        #[cfg(test)]
        super::probes::record_step(super::probes::CompiledStep {
            instruction,
            values: self.values.clone(),
            source_value: step.source_value,
            ends_trace: self.remaining == 1,
        });
        let digit = if is_volatile { self.guard_word(step) } else { LastDigit::Compiled };
        match instruction.operation {
            // A word that halts ends the recording, so this one does nothing.
            Operation::Halt => {}
            Operation::Jump => self.jump(step, instruction),
            Operation::Store => {
                let trusted = self.asm.new_dynamic_label();
                self.values.store(&mut self.asm, instruction, trusted);
                self.side_exit(trusted, self.remaining, Onward::Interpreter(step.address));
            }
            _ => self.values.compute(&mut self.asm, instruction, digit),
        }
    }

    /// Checks that a volatile word is as recorded. Where its last digit is a number and not a
    /// register, any digit will do.
    fn guard_word(&mut self, Step { address, word, .. }: Step) -> LastDigit {
        use Operation::{AddDigit, MultiplyByDigit, Set};
        let (first, spread, digit) = match decode(word).operation {
            Set | AddDigit | MultiplyByDigit => (word - word % 10, 9, LastDigit::Read),
            _ => (word, 0, LastDigit::Compiled),
        };
        let changed = self.asm.new_dynamic_label();
        asm!(self.asm
            ; movzx Rd(HOST[usize::from(DIGIT)]), WORD [rdi + word_offset(address)]
            ; sub ecx, first.into()
            ; cmp ecx, spread
            ; ja =>changed
        );
        self.side_exit(changed, self.remaining, Onward::Word(address));
        digit
    }

    fn jump(&mut self, step: Step, Instruction { d, s, .. }: Instruction) {
        if let Value::AtMost(_) = self.values.get(s) {
            let (condition, other_way) =
                (self.values.observe(&mut self.asm, s), self.asm.new_dynamic_label());
            asm!(self.asm; test Rd(condition), Rd(condition));
            if step.target.is_some() {
                asm!(self.asm; jz =>other_way);
                self.side_exit(
                    other_way,
                    self.remaining - 1,
                    Onward::Address((step.address + 1) % 1000),
                );
            } else {
                asm!(self.asm; jnz =>other_way);
                self.side_exit(other_way, self.remaining - 1, Onward::Register(d));
                self.values.set(s, Value::Known(0));
            }
        }
        if let (Some(target), Value::AtMost(_)) = (step.target, self.values.get(d)) {
            let (address, elsewhere) =
                (self.values.observe(&mut self.asm, d), self.asm.new_dynamic_label());
            asm!(self.asm; cmp Rd(address), target.into(); jne =>elsewhere);
            self.side_exit(elsewhere, self.remaining - 1, Onward::Register(d));
            self.values.set(d, Value::Known(target));
        }
    }

    fn side_exit(&mut self, label: DynamicLabel, refund: i32, onward: Onward) {
        self.exits.push(SideExit { label, values: self.values.clone(), refund, onward });
    }
}

fn go(asm: &mut Assembler, mut values: Values, onward: Onward) {
    values.settle(asm);
    match onward {
        Onward::Address(address) => asm!(*asm
            ; mov ecx, address.into()
            ; jmp QWORD [rdi + ENTRIES + 8 * i32::from(address)]
        ),
        Onward::Register(register) => {
            asm!(*asm; mov ecx, Rd(HOST[usize::from(register)]));
            emit::dispatch(asm);
        }
        Onward::Word(address) => asm!(*asm
            ; mov ecx, address.into()
            ; movzx eax, WORD [rdi + word_offset(address)]
            ; shl eax, WORD_ROUTINE_BYTES.ilog2() as i8
            ; add rax, [rdi + WORD_ROUTINES]
            ; jmp rax
        ),
        Onward::Interpreter(address) => {
            asm!(*asm; mov ecx, address.into());
            emit::leave(asm, Exit::Interpret);
        }
    }
}

/// Leaves if the registers and the witness word are as watched. After a false alarm the witness is a
/// word that differs, so the next try gets past.
fn watch(asm: &mut Assembler) {
    for (index, &host) in (0..DIGIT).zip(&HOST) {
        asm!(*asm; cmp Rd(host), [rdi + WATCHED + REGISTERS + 4 * i32::from(index)]; jne ->body);
    }
    asm!(*asm
        ; mov rdx, [rdi + WITNESS]
        ; movzx eax, WORD [rdi + rdx * 2 + MACHINE + RAM]
        ; cmp ax, [rdi + rdx * 2 + WATCHED + RAM]
        ; jne ->body
    );
    emit::leave(asm, Exit::Watched);
    asm!(*asm; ->body:);
}

fn word_offset(address: u16) -> i32 {
    MACHINE + RAM + 2 * i32::from(address)
}
