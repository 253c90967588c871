//! The online judge that a program is written for.

/// An online judge, as far as it affects how a program is built and its output is compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum JudgeProfile {
    /// Most judges: `ONLINE_JUDGE` is defined.
    #[default]
    Usual,
    /// UVa, which builds C with `-ansi`.
    Uva,
    /// POJ, which has Microsoft's `__int64`, and ignores trailing white space.
    Poj,
    /// Kattis, which does not define `ONLINE_JUDGE`, and ignores white space.
    Kattis,
    /// Codeforces, which has Microsoft's `__int64`, and ignores white space.
    Codeforces,
    /// Baekjoon, which also defines `BOJ`, and ignores trailing white space.
    Baekjoon,
}

impl JudgeProfile {
    pub(super) fn defines_online_judge(self) -> bool {
        self.list_macros().contains(&"ONLINE_JUDGE")
    }

    /// The macros that the judge defines on the compiler's command line.
    pub(super) fn list_macros(self) -> &'static [&'static str] {
        match self {
            Self::Usual | Self::Uva | Self::Poj | Self::Codeforces => &["ONLINE_JUDGE"],
            Self::Baekjoon => &["ONLINE_JUDGE", "BOJ"],
            Self::Kattis => &[],
        }
    }

    /// Whether the judge compiles on Windows, where `__int64` and `%I64d` exist.
    pub(super) fn has_microsoft_integers(self) -> bool {
        matches!(self, Self::Poj | Self::Codeforces)
    }
}
