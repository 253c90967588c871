//! Compiles arithmetic, loads and stores, putting off `% 1000` for as long as it can.
//!
//! Reducing a product takes seven cycles on top of the three to make it. But only a jump, a load or
//! a store looks at a value. So each register carries a bound, and is reduced only when it is looked
//! at or could grow too large. Constants, such as the addresses that loops build, cost nothing.
//!
//! In `711 711 312 021`, r1 starts at most 999. The two squarings make its bound 999^4, and adding 2
//! still fits, so they are three plain instructions. Only the jump reduces it, once.

use dynasmrt::DynamicLabel;

use super::context::{MACHINE, RAM, TRUSTED, UNTRUSTED};
use super::emit::{Assembler, DIGIT, HOST, asm};
use crate::problems::interpreter::optimized::instruction::{Instruction, Operation};

/// 2^64 / 1000, rounded up. Times x, the whole part of x / 1000 overflows away and its fraction is
/// left: 12,345 gives 0.345 of 2^64. That times 1,000 has 345 in its top half.
const RECIPROCAL: u64 = u64::MAX / 1000 + 1;

/// The largest value for which the rounding of [`RECIPROCAL`] cannot show.
const LARGEST: u64 = u64::MAX / RECIPROCAL.wrapping_mul(1000);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    /// This value, whatever is in the host register.
    Known(u16),
    /// What is in the host register, which is at most this, modulo 1,000.
    AtMost(u64),
}

const REDUCED: Value = Value::AtMost(999);

impl Value {
    fn bound(self) -> u64 {
        match self {
            Self::Known(value) => value.into(),
            Self::AtMost(bound) => bound,
        }
    }
}

/// The second operand of an instruction.
#[derive(Clone, Copy)]
enum Operand {
    Digit(u8),
    Register(u8),
}

/// Where a word's last digit comes from.
#[derive(Clone, Copy)]
pub enum LastDigit {
    Compiled,
    /// From [`DIGIT`], at run time.
    Read,
}

/// What is known of each register at one point in the code.
#[derive(Clone)]
pub struct Values([Value; HOST.len()]);

impl Values {
    pub fn reduced() -> Self {
        let mut values = Self([REDUCED; _]);
        values.set(DIGIT, Value::AtMost(9));
        values
    }

    pub fn get(&self, register: u8) -> Value {
        self.0[usize::from(register)]
    }

    pub fn set(&mut self, register: u8, value: Value) {
        self.0[usize::from(register)] = value;
    }

    /// Compiles `2dn` to `8da`.
    pub fn compute(&mut self, asm: &mut Assembler, instruction: Instruction, digit: LastDigit) {
        let Instruction { operation, d, s, .. } = instruction;
        let digit = match digit {
            LastDigit::Compiled => Operand::Digit(s),
            LastDigit::Read => Operand::Register(DIGIT),
        };
        match operation {
            Operation::Set => self.copy(asm, d, digit),
            Operation::Copy => self.copy(asm, d, Operand::Register(s)),
            Operation::AddDigit => self.add(asm, d, digit),
            Operation::Add => self.add(asm, d, Operand::Register(s)),
            Operation::MultiplyByDigit => self.multiply(asm, d, digit),
            Operation::Multiply => self.multiply(asm, d, Operand::Register(s)),
            Operation::Load => {
                let address = self.observe(asm, s);
                asm!(*asm; movzx Rd(host(d)), WORD [rdi + Rq(address) * 2 + MACHINE + RAM]);
                self.set(d, REDUCED);
            }
            _ => unreachable!("{operation:?} is control flow or a store"),
        }
    }

    /// Compiles `9sa`, which goes to `trusted` instead if it would overwrite a trusted word.
    pub fn store(&mut self, asm: &mut Assembler, instruction: Instruction, trusted: DynamicLabel) {
        let (value, address) = (self.observe(asm, instruction.d), self.observe(asm, instruction.s));
        asm!(*asm
            ; movzx eax, WORD [rdi + Rq(address) * 2 + TRUSTED]
            ; cmp eax, UNTRUSTED as i32
            ; jne =>trusted
            ; mov WORD [rdi + Rq(address) * 2 + MACHINE + RAM], Rw(value)
        );
    }

    /// Puts a register's true value in its host register, and returns the host's number.
    pub fn observe(&mut self, asm: &mut Assembler, register: u8) -> u8 {
        let r = host(register);
        match self.get(register) {
            Value::Known(value) => asm!(*asm; mov Rd(r), value.into()),
            Value::AtMost(..1000) => {}
            Value::AtMost(bound) => {
                if bound < 2000 {
                    asm!(*asm; mov eax, Rd(r); sub eax, 1000; cmovae Rd(r), eax);
                } else {
                    asm!(*asm
                        ; mov rax, QWORD RECIPROCAL as i64
                        ; imul rax, Rq(r)
                        ; mov edx, 1000
                        ; mul rdx
                        ; mov Rd(r), edx
                    );
                }
                self.set(register, REDUCED);
            }
        }
        r
    }

    /// Makes all the host registers true, as the next trace expects.
    pub fn settle(&mut self, asm: &mut Assembler) {
        for register in 0..DIGIT {
            self.observe(asm, register);
        }
    }

    fn value(&self, operand: Operand) -> Value {
        match operand {
            Operand::Digit(digit) => Value::Known(digit.into()),
            Operand::Register(register) => self.get(register),
        }
    }

    fn copy(&mut self, asm: &mut Assembler, d: u8, source: Operand) {
        if let (Operand::Register(s), Value::AtMost(_)) = (source, self.value(source)) {
            asm!(*asm; mov Rq(host(d)), Rq(host(s)));
        }
        self.set(d, self.value(source));
    }

    fn add(&mut self, asm: &mut Assembler, d: u8, source: Operand) {
        let (bound, s) = self.make_room(asm, d, source, u64::saturating_add);
        match (self.get(d), self.value(source)) {
            (Value::Known(a), Value::Known(b)) => return self.set(d, Value::Known((a + b) % 1000)),
            (Value::Known(a), _) => asm!(*asm; lea Rq(host(d)), [Rq(s) + a.into()]),
            (_, Value::Known(b)) => asm!(*asm; add Rq(host(d)), b.into()),
            _ => asm!(*asm; add Rq(host(d)), Rq(s)),
        }
        self.set(d, Value::AtMost(bound));
    }

    fn multiply(&mut self, asm: &mut Assembler, d: u8, source: Operand) {
        let (bound, s) = self.make_room(asm, d, source, u64::saturating_mul);
        let r = host(d);
        match (self.get(d), self.value(source)) {
            (Value::Known(_), Value::Known(_)) => {
                return self.set(d, Value::Known((bound % 1000) as u16));
            }
            (Value::Known(a), _) => asm!(*asm; imul Rq(r), Rq(s), a.into()),
            (_, Value::Known(b)) => asm!(*asm; imul Rq(r), Rq(r), b.into()),
            _ => asm!(*asm; imul Rq(r), Rq(s)),
        }
        self.set(d, Value::AtMost(bound));
    }

    /// Reduces operands, the larger first, until the result cannot pass [`LARGEST`]. Returns its
    /// bound, and the host register of a `source` that is not known.
    fn make_room(
        &mut self,
        asm: &mut Assembler,
        d: u8,
        source: Operand,
        combine: fn(u64, u64) -> u64,
    ) -> (u64, u8) {
        let s = match source {
            Operand::Register(s) => s,
            Operand::Digit(_) => d,
        };
        loop {
            let (a, b) = (self.get(d).bound(), self.value(source).bound());
            if combine(a, b) <= LARGEST {
                return (combine(a, b), host(s));
            }
            self.observe(asm, if a >= b { d } else { s });
        }
    }
}

fn host(register: u8) -> u8 {
    HOST[usize::from(register)]
}
