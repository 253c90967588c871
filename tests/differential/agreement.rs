//! What must hold of every problem.

use proptest::prelude::*;
use twinjudge::differential::testing::{Properties, config};
use twinjudge::problem::push_number;
use twinjudge::problems::interpreter::Interpreter;
use twinjudge::problems::numpuzz::NumPuzz;
use twinjudge::problems::yuanfen::YuanFen;

#[test]
fn interpreter() {
    Properties::<Interpreter>::new(3000).check_all().check_fast_path();
}

#[test]
fn yuanfen() {
    Properties::<YuanFen>::new(800).check_all().check_fast_path();
}

#[test]
fn numpuzz() {
    Properties::<NumPuzz>::new(2000).check_all().check_fast_path();
}

proptest! {
    #![proptest_config(config(20_000))]

    /// Both engines print through this, so comparing them would not show a fault in it.
    #[test]
    fn numbers_print_as_the_standard_library_prints_them(number: u64, shift in 0..64) {
        let mut printed = b"#".to_vec();
        push_number(number >> shift, &mut printed);
        prop_assert_eq!(printed, format!("#{}", number >> shift).into_bytes());
    }
}
