//! Every word, decoded once, when the crate is built.

/// The digits 0 to 9 are kept after the registers, from this index, so that any can be an operand.
pub const DIGITS: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Jump,
    /// Any word from 100 to 199. Whether it halts depends on the rules.
    Halt,
    Set,
    AddDigit,
    MultiplyByDigit,
    Copy,
    Add,
    Multiply,
    Load,
    Store,
}

/// A word's three digits.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub struct Instruction {
    #[cfg_attr(not(all(target_arch = "x86_64", target_os = "linux")), expect(dead_code))]
    pub operation: Operation,
    pub d: u8,
    pub s: u8,
    /// Every word from `2dn` to `7ds` is `r[d] = x * y + z`, for these three operands.
    pub terms: [u8; 3],
    /// Whether that comes to `y + z`. If not, it comes to `x * y`.
    pub is_sum: bool,
}

#[inline(always)]
pub fn decode(word: u16) -> &'static Instruction {
    static DECODED: [Instruction; 1024] = {
        let mut table = [instruction(0); _];
        let mut word = 0;
        while word < 1000 {
            table[word] = instruction(word);
            word += 1;
        }
        table
    };
    &DECODED[usize::from(word) % 1024]
}

const fn instruction(word: usize) -> Instruction {
    let (d, s) = ((word / 10 % 10) as u8, (word % 10) as u8);
    let (zero, one, n) = (DIGITS, DIGITS + 1, DIGITS + s);
    let (operation, terms) = match word / 100 {
        0 => (Operation::Jump, [zero; 3]),
        1 => (Operation::Halt, [zero; 3]),
        2 => (Operation::Set, [zero, zero, n]),
        3 => (Operation::AddDigit, [one, n, d]),
        4 => (Operation::MultiplyByDigit, [d, n, zero]),
        5 => (Operation::Copy, [zero, zero, s]),
        6 => (Operation::Add, [one, s, d]),
        7 => (Operation::Multiply, [d, s, zero]),
        8 => (Operation::Load, [zero; 3]),
        _ => (Operation::Store, [zero; 3]),
    };
    Instruction { operation, d, s, terms, is_sum: matches!(word / 100, 2 | 3 | 5 | 6) }
}
