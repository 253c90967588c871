mod twins;
use proptest::prelude::*;
use twinjudge::differential::testing::{Properties, config, trials};
use twinjudge::differential::twins::Pair;
use twins::MaxSum;

#[test]
fn one_more_number_never_lowers_the_sum() {
    Properties::<Pair<MaxSum>>::new(300).for_all(any::<i32>(), |trial, number| {
        let longer = [&trial.case[..], &[number]].concat();
        prop_assert!(sums::fast(&longer) >= sums::fast(&trial.case));
        Ok(())
    });
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn the_sum_is_not_negative(trial in trials::<Pair<MaxSum>>()) {
        prop_assert!(sums::fast(&trial.case) >= 0);
    }
}
