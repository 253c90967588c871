#![no_main]

use twinjudge::differential::fuzz::TextInput;
use twinjudge::problems::numpuzz::NumPuzz;

libfuzzer_sys::fuzz_target!(|input: TextInput<NumPuzz>| input.check());
