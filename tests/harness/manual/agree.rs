mod twins;
use twinjudge::differential::{testing::Properties, twins::Pair};

#[test]
fn slow_and_fast_agree() {
    Properties::<Pair<twins::MaxSum>>::new(1000).save_to("corpus").check_engines();
}
