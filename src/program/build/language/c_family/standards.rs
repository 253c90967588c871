//! The standards of C and C++. None accepts both old and new code, so they are tried in turn.

/// What differs between C and C++.
pub struct Dialect {
    /// The environment variable that overrides `default_compiler`.
    pub variable: &'static str,
    pub default_compiler: &'static str,
    /// The name of the source file's copy in the build directory.
    pub copy: &'static str,
    /// Flags that keep a new compiler from rejecting what the judges' older ones accept.
    pub compatibility_flags: &'static [&'static str],
    /// The most likely first.
    standards: &'static [Standard],
}

pub static C: Dialect = Dialect {
    variable: "CC",
    default_compiler: "cc",
    copy: "Main.c",
    compatibility_flags: &[
        "-Wno-implicit-function-declaration",
        "-Wno-implicit-int",
        "-Wno-int-conversion",
        "-Wno-incompatible-pointer-types",
        "-Wno-incompatible-function-pointer-types",
        "-Wno-return-mismatch",
        "-Wno-declaration-missing-parameter-type",
        "-Wno-error=return-type",
    ],
    standards: &[
        Standard::strict("gnu11"),
        Standard::strict("c99"),
        Standard::strict("gnu89"),
        Standard::strict("c89"),
        Standard::strict("gnu2x"),
    ],
};

pub static CPP: Dialect = Dialect {
    variable: "CXX",
    default_compiler: "c++",
    copy: "Main.cpp",
    compatibility_flags: &["-Wno-narrowing"],
    standards: &[
        Standard::strict("gnu++17"),
        Standard::strict("gnu++20"),
        Standard::strict("gnu++2b"),
        Standard::strict("gnu++11"),
        Standard::permissive("gnu++11"),
        Standard::permissive("gnu++17"),
        Standard::permissive("gnu++98"),
    ],
};

/// Code that contains one of these probably needs C++20, so that is tried first.
const CPP20_MARKERS: [&str; 7] =
    ["ranges::", "views::", "<=>", ".contains(", "ssize(", "bit_width(", "std::popcount("];

impl Dialect {
    pub fn is_c(&self) -> bool {
        self.variable == C.variable
    }

    /// The standards to try for `source_text`, in order. If `is_overridden`, the user's own
    /// `-std` flag wins, so the entries differ only in `-fpermissive` and in declaring `gets`.
    pub fn list_standards(&self, source_text: &str, is_overridden: bool) -> Vec<Standard> {
        let mut standards = self.standards.to_vec();
        if is_overridden {
            standards.retain(|standard| standard.name == self.standards[0].name);
            standards.extend(self.standards.iter().find(|standard| !standard.lacks_gets()));
        } else if !self.is_c() && CPP20_MARKERS.iter().any(|marker| source_text.contains(marker)) {
            standards[..3].rotate_left(1);
        }
        standards
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Standard {
    name: &'static str,
    is_permissive: bool,
}

impl Standard {
    const fn strict(name: &'static str) -> Self {
        Self { name, is_permissive: false }
    }

    const fn permissive(name: &'static str) -> Self {
        Self { name, is_permissive: true }
    }

    pub fn list_flags(self) -> Vec<String> {
        let permissive_flag = self.is_permissive.then(|| "-fpermissive".into());
        [format!("-std={}", self.name)].into_iter().chain(permissive_flag).collect()
    }

    /// Whether the standard's headers no longer declare `gets`.
    pub fn lacks_gets(self) -> bool {
        matches!(self.name, "gnu11" | "gnu2x" | "gnu++17" | "gnu++20" | "gnu++2b")
    }

    /// The note for a program that compiled with this standard, if that is not `first_choice`.
    pub fn describe_fallback(self, first_choice: Self, is_overridden: bool) -> Option<String> {
        if is_overridden {
            return self.is_permissive.then(|| "It was built with -fpermissive.".into());
        }
        let [used, rejected] = [self, first_choice].map(|standard| standard.list_flags().join(" "));
        (self != first_choice)
            .then(|| format!("It was built with {used}, as {rejected} refuses it."))
    }
}
