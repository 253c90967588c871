#![no_main]

use twinjudge::differential::fuzz::CaseInput;
use twinjudge::problems::numpuzz::NumPuzz;

libfuzzer_sys::fuzz_target!(|input: CaseInput<NumPuzz>| input.check());
