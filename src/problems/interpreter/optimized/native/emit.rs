//! The assembler, and the conventions that all native code follows.
//!
//! | Host register | Holds |
//! |---|---|
//! | those in [`HOST`] | the ten registers, reduced modulo 1,000 between traces |
//! | `rdi` | the context |
//! | `rsi` | the steps that may still be taken |
//! | `rcx` | between traces, the program counter; within one, a volatile word's last digit |
//! | `rax`, `rdx` | scratch; on return, `eax` is the [`Exit`] |

use dynasmrt::x64::X64Relocation;

use super::context::{ENTRIES, Exit};

pub type Assembler = dynasmrt::VecAssembler<X64Relocation>;

/// The host's numbers for the ten registers (`rbx`, `rbp`, `r8` to `r15`), and then `rcx`.
pub const HOST: [u8; 11] = [3, 5, 8, 9, 10, 11, 12, 13, 14, 15, 1];

/// The index in [`HOST`] of the register for a volatile word's last digit.
pub const DIGIT: u8 = 10;

macro_rules! asm {
    ($assembler:expr; $($code:tt)*) => {{
        #[allow(unused_imports, reason = "only some code has labels")]
        use dynasmrt::{DynasmApi, DynasmLabelApi};
        let assembler: &mut super::emit::Assembler = &mut $assembler;
        dynasmrt::dynasm!(assembler; .arch x64; $($code)*)
    }};
}
pub(super) use asm;

/// Machine code that follows the conventions, and can run at any address.
pub struct Code(Vec<u8>);

impl Code {
    /// # Safety
    /// Entered under the conventions with every value below 1,000, the code must keep to them, touch
    /// nothing but the context, and reduce any value that it stores, indexes by or passes on.
    #[allow(unsafe_code)]
    pub unsafe fn new(assembler: Assembler) -> Self {
        Self(assembler.finalize().expect("every label is defined"))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// Goes to the code for the address in `rcx`.
pub fn dispatch(assembler: &mut Assembler) {
    asm!(*assembler; jmp QWORD [rdi + rcx * 8 + ENTRIES]);
}

/// Returns to Rust, with the program counter in `rcx`.
pub fn leave(assembler: &mut Assembler, exit: Exit) {
    asm!(*assembler; mov eax, exit as i32; ret);
}
