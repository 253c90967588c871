use twinjudge::differential::twins::{Result, Twins, Unstructured, draw};

struct Search;

impl Twins for Search {
    const NAME: &str = "search";
    type Case = (Vec<u32>, u32);
    type Answer = usize;

    fn reference((sorted, wanted): &Self::Case) -> usize {
        sorted.iter().filter(|&number| number < wanted).count()
    }

    fn optimized((sorted, wanted): &Self::Case) -> usize {
        sorted.partition_point(|number| number < wanted)
    }

    fn is_valid((sorted, _): &Self::Case) -> bool {
        sorted.is_sorted()
    }

    fn generate(u: &mut Unstructured) -> Result<Self::Case> {
        let (mut numbers, wanted): Self::Case = draw(u)?;
        numbers.sort();
        Ok((numbers, wanted))
    }
}

#[test]
fn the_searches_agree() {
    use twinjudge::differential::{testing::Properties, twins::Pair};
    Properties::<Pair<Search>>::new(1000).check_engines();
}
