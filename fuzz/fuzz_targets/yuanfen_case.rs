#![no_main]

use twinjudge::differential::fuzz::CaseInput;
use twinjudge::problems::yuanfen::YuanFen;

libfuzzer_sys::fuzz_target!(|input: CaseInput<YuanFen>| input.check());
