//! The native code that is the same for every program.

use dynasmrt::DynasmApi;

use super::context::{ENTRIES, Exit, FUEL, MACHINE, PC, REGISTERS};
use super::emit::{self, Assembler, Code, DIGIT, HOST, asm};
use super::values::{LastDigit, Values};
use crate::problems::interpreter::optimized::instruction::{Instruction, Operation, decode};
use crate::problems::interpreter::types::RAM_WORDS;

/// The distance from one word's routine to the next.
pub const WORD_ROUTINE_BYTES: usize = 64;

/// A routine checks for fuel only when it jumps, so it then needs enough for a run through the RAM.
pub const LONGEST_STRAIGHT_RUN: u64 = RAM_WORDS as u64;

/// Where each routine is. They start with one for each word, which executes it and then dispatches.
pub struct Routines {
    /// The length of each word's routine, short of its dispatch.
    pub lengths: [u8; 1000],
    /// The way in from Rust: `extern "sysv64" fn(&mut Context) -> u32`.
    pub enter: usize,
    /// The entry for an address that has no code.
    pub no_code: usize,
}

pub fn assemble() -> (Code, Routines) {
    let mut asm = Assembler::new(0);
    let lengths = std::array::from_fn(|word| {
        execute(&mut asm, *decode(word as u16));
        let length = asm.offset().0 - word * WORD_ROUTINE_BYTES;
        emit::dispatch(&mut asm);
        asm.align(WORD_ROUTINE_BYTES, 0xcc);
        length as u8
    });
    assert_eq!(asm.offset().0, 1000 * WORD_ROUTINE_BYTES, "a routine outgrew its slot");

    let no_code = asm.offset().0;
    emit::leave(&mut asm, Exit::NoCode);

    let enter = asm.offset().0;
    let registers = || (0..DIGIT).map(|index| MACHINE + REGISTERS + 4 * i32::from(index)).zip(HOST);
    asm!(asm; push rbx; push rbp; push r12; push r13; push r14; push r15);
    registers().for_each(|(offset, host)| asm!(asm; mov Rd(host), [rdi + offset]));
    asm!(asm
        ; mov ecx, [rdi + MACHINE + PC]
        ; mov rsi, [rdi + FUEL]
        ; call QWORD [rdi + rcx * 8 + ENTRIES]
        ; mov [rdi + MACHINE + PC], ecx
        ; mov [rdi + FUEL], rsi
    );
    registers().for_each(|(offset, host)| asm!(asm; mov [rdi + offset], Rd(host)));
    asm!(asm; pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx; ret);

    // SAFETY: `enter` sets up the conventions, and restores what its caller expects. A word's routine
    // indexes RAM only through `Values`, jumps to a register that is reduced, and ends by settling.
    #[allow(unsafe_code)]
    let code = unsafe { Code::new(asm) };
    (code, Routines { lengths, enter, no_code })
}

/// Executes one word at the address in `rcx`, given that a step is left. The code can be copied.
fn execute(asm: &mut Assembler, instruction: Instruction) {
    let mut values = Values::reduced();
    match instruction.operation {
        Operation::Halt => return emit::leave(asm, Exit::Interpret),
        Operation::Jump => {
            let [d, s] = [instruction.d, instruction.s].map(|register| HOST[usize::from(register)]);
            asm!(*asm
                ; test Rd(s), Rd(s)
                ; jz BYTE >done
                ; mov ecx, Rd(d)
                ; dec rsi
                ; cmp rsi, LONGEST_STRAIGHT_RUN as i32
                ; jb BYTE >out_of_fuel
            );
            emit::dispatch(asm);
            asm!(*asm; out_of_fuel:);
            emit::leave(asm, Exit::OutOfFuel);
        }
        Operation::Store => {
            let trusted = asm.new_dynamic_label();
            values.store(asm, instruction, trusted);
            asm!(*asm; jmp BYTE >done; =>trusted);
            emit::leave(asm, Exit::Interpret);
        }
        _ => values.compute(asm, instruction, LastDigit::Compiled),
    }
    values.settle(asm);
    asm!(*asm; done:; dec rsi; inc ecx);
}
