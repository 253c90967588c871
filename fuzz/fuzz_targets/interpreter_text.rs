#![no_main]

use twinjudge::differential::fuzz::TextInput;
use twinjudge::problems::interpreter::Interpreter;

libfuzzer_sys::fuzz_target!(|input: TextInput<Interpreter>| input.check());
