#![no_main]

use twinjudge::differential::fuzz::TextInput;
use twinjudge::problems::yuanfen::YuanFen;

libfuzzer_sys::fuzz_target!(|input: TextInput<YuanFen>| input.check());
