//! Wrong solutions, each of which is one of the C baselines with a typical mistake put in.

use twinjudge::stress::Verdict::{self, *};

pub struct Mistake {
    pub problem: &'static str,
    pub name: &'static str,
    pub verdict: Verdict,
    /// Text to find, and what to put in its place.
    edits: &'static [(&'static str, &'static str)],
}

impl Mistake {
    pub fn source(&self) -> String {
        let path = format!("{}/benches/baselines/{}.c", env!("CARGO_MANIFEST_DIR"), self.problem);
        self.edits.iter().fold(std::fs::read_to_string(path).unwrap(), |source, (right, wrong)| {
            assert!(source.contains(right), "{}: no {right:?} to replace", self.name);
            source.replace(right, wrong)
        })
    }
}

macro_rules! mistakes {
    ($($problem:ident { $($name:literal => $verdict:ident: $($right:literal => $wrong:literal),+;)* })*) => {
        &[$($(Mistake {
            problem: stringify!($problem),
            name: $name,
            verdict: $verdict,
            edits: &[$(($right, $wrong)),+],
        },)*)*]
    };
}

pub const MISTAKES: &[Mistake] = mistakes! {
    interpreter {
        "halt not counted" => WrongAnswer: "steps = 1" => "steps = 0";
        "1,000 not reduced" => WrongAnswer: "(reg[d] + reg[s]) % 1000" => "reg[d] + reg[s] - (reg[d] + reg[s] > 1000) * 1000";
        "narrow product" => WrongAnswer: "reg[d] * reg[s] % 1000" => "(unsigned short)(reg[d] * reg[s]) % 1000";
        "narrow step count" => WrongAnswer: "long long steps" => "unsigned short steps";
        "registers not reset" => WrongAnswer: "unsigned reg[10] = {0}, pc" => "static unsigned reg[10]; unsigned pc",
            "pc++;" => "if (pc++ > 999 || steps > 2000000) return 0;";
        "RAM one word short" => RuntimeError: "ram[n++] =" => "ram[n == 999 ? __builtin_trap(), 0 : n++] =";
        "no jump to address 0" => WrongAnswer: "if (reg[s]) pc" => "if (reg[s] && reg[d]) pc";
        "product not reduced" => WrongAnswer: "reg[d] * s % 1000" => "reg[d] * s";
        "stuck on a jump not taken" => TimeLimit: "pc = reg[d]; }" => "pc = reg[d]; else pc--; }";
        "blank line after the last case" => PresentationError: "cases ? " => "1 ? ";
    }
    yuanfen {
        "stops at 9,999" => WrongAnswer: "st <= 10000" => "st < 10000";
        "goes on to 10,001" => WrongAnswer: "st <= 10000" => "st <= 10001";
        "starts at 0" => WrongAnswer: "int st = 1" => "int st = 0",
            "value; value /= 10) *--digits = value % 10" => "more = 1; more; more = value /= 10) *--digits = value % 10",
            "- 'A'; " => "- 'A', ";
        "starts at 2" => WrongAnswer: "int st = 1" => "int st = 2";
        "name buffer one short" => WrongAnswer: "%10s" => "%9s";
        "10 not reduced" => WrongAnswer: "sum < 10" => "sum <= 10";
        "four digits at most" => WrongAnswer: "st + *letter - 'A'" => "(st + *letter - 'A') % 10000";
        "start not reset" => WrongAnswer: "int st = 1" => "static int st = 1";
        "trailing space" => PresentationError: "%d\\n" => "%d \\n";
    }
    numpuzz {
        "line buffer one short" => WrongAnswer: "line[256]" => "line[201]";
        "at most 99 lines" => WrongAnswer: "= 1; fgets" => "= 1; number < 100 && fgets";
        "not reduced" => WrongAnswer: " % 10" => "";
        "narrow counts" => WrongAnswer: "int g[5][5]" => "signed char g[5][5]";
        "board not reset" => WrongAnswer: "int g[5][5]" => "static int g[5][5]";
        "skips empty lines" => WrongAnswer: "fgets(line, sizeof line, stdin)" => "scanf(\"%s\", line) == 1";
        "trailing space" => PresentationError: "%d %d %d\\n" => "%d %d %d \\n";
        "exits with 1" => RuntimeError: "    }\n}" => "    }\n    return 1;\n}";
    }
};
