//! The oracle tries the back ends that are offered, so one that went missing would fail nothing else.

use twinjudge::problem::{Backend, Vectors};
use twinjudge::problems::interpreter::optimized::Tiers;

#[test]
fn every_tier_of_this_machine_is_offered() {
    let mut expected = vec![Tiers::Adaptive, Tiers::Interpreted];
    if cfg!(all(target_arch = "x86_64", target_os = "linux")) {
        expected.extend([Tiers::Stitched, Tiers::Traced]);
    }
    assert_eq!(Tiers::all(), expected, "does this system forbid executable memory?");
}

#[test]
fn every_vector_width_of_this_machine_is_offered() {
    let offered: Vec<_> = Vectors::all().iter().map(|vectors| format!("{vectors:?}")).collect();
    let expected = [
        ("Fallback", true),
        #[cfg(target_arch = "aarch64")]
        ("Neon", true),
        #[cfg(target_arch = "x86_64")]
        ("Sse2", true),
        #[cfg(target_arch = "x86_64")]
        ("Sse4_2", is_x86_feature_detected!("sse4.2")),
        #[cfg(target_arch = "x86_64")]
        ("Avx2", is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")),
        #[cfg(target_arch = "x86_64")]
        ("Avx512", is_x86_feature_detected!("avx512vbmi2") && is_x86_feature_detected!("vaes")),
    ];
    for (level, _) in expected.into_iter().filter(|&(_, is_present)| is_present) {
        assert!(offered.iter().any(|name| name == level), "no {level} in {offered:?}");
    }
    assert_eq!(offered.last(), Some(&format!("{:?}", Vectors::default())));
}
