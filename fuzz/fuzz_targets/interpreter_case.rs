#![no_main]

use twinjudge::differential::fuzz::CaseInput;
use twinjudge::problems::interpreter::Interpreter;

libfuzzer_sys::fuzz_target!(|input: CaseInput<Interpreter>| input.check());
