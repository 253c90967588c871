//! Input formats, each as a spec, a generator of valid input and a validator.

use std::collections::BTreeSet;
use std::fmt::Display;

use twinjudge::problem::Entropy;

use super::validator::{Checked, Validator, Violation, require_at};

pub const MAX_COUNT: i64 = 100_000;
pub const MAX_VALUE: i64 = 1_000_000_000;

pub struct Format {
    pub spec: &'static str,
    /// Valid input with the given number of items.
    pub generate: fn(usize, &mut Entropy) -> Sample,
    pub validate: fn(&mut Validator) -> Checked,
    /// The rules that some damage must violate.
    pub rules: &'static [&'static str],
}

/// Valid input, split into the array elements or lines that can be damaged.
pub struct Sample {
    header: String,
    pub items: Vec<String>,
    separator: &'static str,
    footer: &'static str,
}

impl Sample {
    pub fn from_lines(header: impl Display, items: impl IntoIterator<Item: Display>) -> Self {
        let items = items.into_iter().map(|item| item.to_string()).collect();
        Self { header: format!("{header}\n"), items, separator: "\n", footer: "\n" }
    }

    pub fn from_array(header: impl Display, items: impl IntoIterator<Item: Display>) -> Self {
        Self { separator: " ", ..Self::from_lines(header, items) }
    }

    pub fn render_items(&self, items: &[&str]) -> String {
        [&self.header, &items.join(self.separator), self.footer].concat()
    }
}

pub fn shuffle_items<T>(mut items: Vec<T>, entropy: &mut Entropy) -> Vec<T> {
    (1..items.len()).for_each(|index| items.swap(index, entropy.below(index + 1)));
    items
}

/// A simple DAG in which vertex 1 reaches all others. It is a tree if `vertex_count > edge_count`.
/// Vertex numbers are `stride` apart.
fn generate_graph(
    vertex_count: usize,
    edge_count: usize,
    stride: usize,
    entropy: &mut Entropy,
) -> Sample {
    let mut edges: BTreeSet<_> = (1..vertex_count).map(|to| (entropy.below(to), to)).collect();
    while edges.len() < edge_count {
        let to = 1 + entropy.below(vertex_count - 1);
        edges.insert((entropy.below(to), to));
    }
    let labels = [vec![0], shuffle_items((1..vertex_count).collect(), entropy)].concat();
    let format_edge = |(from, to): (usize, usize)| {
        format!("{} {}", 1 + labels[from] * stride, 1 + labels[to] * stride)
    };
    let header = format!("{} {edge_count}", 1 + (vertex_count - 1) * stride);
    Sample::from_lines(header, shuffle_items(edges.into_iter().map(format_edge).collect(), entropy))
}

/// The format of a graph with the given shapes, vertex count for `m` edges, and stride.
macro_rules! graph_format {
    ($shapes:literal, |$m:ident| $vertex_count:expr, $stride:literal, $rules:expr) => {
        Format {
            spec: concat!("n, m: 1..1e9; repeat m ", $shapes, " { u, v: 1..n }"),
            generate: |$m, entropy| generate_graph($vertex_count, $m, $stride, entropy),
            validate: |input| {
                let [vertex_count, edge_count] = input.read_line(1..=MAX_VALUE)?;
                input.read_graph(vertex_count, edge_count, $shapes)
            },
            rules: &$rules,
        }
    };
}

/// Reads a count and an array, and checks each element against those before it with `holds`.
fn read_array(
    input: &mut Validator,
    rule: &'static str,
    mut holds: impl FnMut(i64, Option<i64>) -> bool,
) -> Checked {
    let [count] = input.read_line(1..=MAX_COUNT)?;
    let mut previous = None;
    for _ in 0..count {
        let (position, value) = (input.get_position(), input.read_integer(-MAX_VALUE..=MAX_VALUE)?);
        require_at(position, rule, holds(value, previous.replace(value)))?;
    }
    input.end_line()
}

/// The first two are an array and a repeat that are `sorted`.
pub const FORMATS: &[Format] = &[
    Format {
        spec: "n: 1..1e5; a[n]: -1e9..1e9 sorted",
        generate: |count, _| {
            Sample::from_array(count, (0..count as i64).map(|index| 3 * index - 9))
        },
        validate: |input| read_array(input, "sorted", |value, previous| previous <= Some(value)),
        rules: &["sorted", "range", "syntax", "end of line"],
    },
    Format {
        spec: "n: 1..1e5; repeat n sorted distinct { x, y: 0..1e9 }",
        generate: |count, _| {
            Sample::from_lines(
                count,
                (0..count).map(|index| format!("{} {}", index / 3, 9 + index % 3)),
            )
        },
        validate: |input| {
            let [count] = input.read_line(1..=MAX_COUNT)?;
            let mut previous = None;
            (0..count).try_for_each(|_| {
                let point = Some(input.read_line::<2>(0..=MAX_VALUE)?);
                input.require("sorted", previous <= point)?;
                input.require("distinct", std::mem::replace(&mut previous, point) != point)
            })
        },
        rules: &["sorted", "distinct", "range", "end of line", "end of input"],
    },
    Format {
        spec: "n: 1..1e5; a[n]: -1e9..1e9 distinct",
        generate: |count, entropy| {
            Sample::from_array(
                count,
                shuffle_items((0..count as i64).map(|index| (index - 2) << 16).collect(), entropy),
            )
        },
        validate: |input| {
            let mut seen = BTreeSet::new();
            read_array(input, "distinct", |value, _| seen.insert(value))
        },
        rules: &["distinct"],
    },
    Format {
        spec: "n: 1..1e5; parent[n]: 1..i",
        generate: |count, entropy| {
            Sample::from_array(count, (1..=count).map(|index| index - entropy.below(index.min(2))))
        },
        validate: |input| {
            let [count] = input.read_line(1..=MAX_COUNT)?;
            (1..=count).try_for_each(|index| input.read_integer(1..=index).map(drop))?;
            input.end_line()
        },
        rules: &["range"],
    },
    Format {
        spec: "n, s: 1..1e9; a[n]: 0..s where a != i and a[i] != a[i-1]; where sum(a) == s",
        generate: |count, _| {
            Sample::from_array(format!("{count} {}", count * (count + 3) / 2), 2..count + 2)
        },
        validate: |input| {
            let [count, total] = input.read_line(1..=MAX_VALUE)?;
            let values =
                (0..count).map(|_| input.read_integer(0..=total)).collect::<Checked<Vec<_>>>()?;
            input.end_line()?;
            input
                .require("neighbours", values.array_windows().all(|[left, right]| left != right))?;
            input.require("index", values.iter().zip(1..).all(|(&value, index)| value != index))?;
            input.require("sum", values.iter().sum::<i64>() == total)
        },
        rules: &["neighbours", "index", "sum"],
    },
    Format {
        spec: "n: 1..1e5; repeat n { l, r: 1..1e9 where l < r and r != l[i-1] }; where sum(r-l) <= 2*n",
        generate: |count, _| {
            Sample::from_lines(
                count,
                (1..=count).map(|index| format!("{} {}", 2 * index, 2 * index + 2)),
            )
        },
        validate: |input| {
            let [count] = input.read_line(1..=MAX_COUNT)?;
            let (mut total, mut previous_left) = (0, 0);
            for _ in 0..count {
                let [left, right] = input.read_line(1..=MAX_VALUE)?;
                input.require("order", left < right)?;
                input.require("previous", right != previous_left)?;
                (total, previous_left) = (total + right - left, left);
            }
            input.require("sum", total <= 2 * count)
        },
        rules: &["order", "previous", "sum"],
    },
    Format {
        spec: "n: 1..1e5; repeat n { \"set\", p: 1..n | \"ask\", l: 1..n, r: l..n }",
        generate: |count, _| {
            let format_query = |index| {
                if index % 2 == 0 { format!("set {index}") } else { format!("ask {index} {index}") }
            };
            Sample::from_lines(count, (1..=count).map(format_query))
        },
        validate: |input| {
            let [count] = input.read_line(1..=MAX_COUNT)?;
            (0..count).try_for_each(|_| {
                let (position, keyword) = (input.get_position(), input.read_token());
                require_at(position, "keyword", matches!(keyword, "set" | "ask"))?;
                let left = input.read_integer(1..=count)?;
                if keyword == "ask" {
                    input.read_integer(left..=count)?;
                }
                input.end_line()
            })
        },
        rules: &["keyword", "range", "end of line"],
    },
    Format {
        spec: "n: 1..1e5; repeat 1..n { a, b: 1..1e9 }; \"END\"",
        generate: |count, _| Sample {
            footer: "\nEND\n",
            ..Sample::from_lines(count, (1..=count).map(|index| format!("{index} 1")))
        },
        validate: |input| {
            let [max_count] = input.read_line(1..=MAX_COUNT)?;
            for index in 0..max_count {
                if index > 0 && input.peek_token() == "END" {
                    break;
                }
                input.read_line::<2>(1..=MAX_VALUE)?;
            }
            require_at(input.get_position(), "sentinel", input.read_token() == "END")?;
            input.end_line()
        },
        rules: &["sentinel", "range"],
    },
    Format {
        spec: "n: 1..1e5; repeat n sorted { s: /[0-9]{6}/ }",
        generate: |count, _| {
            Sample::from_lines(count, (0..count).map(|index| format!("{index:06}")))
        },
        validate: |input| {
            let [count] = input.read_line(1..=MAX_COUNT)?;
            let mut previous = "";
            for _ in 0..count {
                let ((line, column), word) = (input.get_position(), input.read_token());
                if let Some(index) = word.find(|letter: char| !letter.is_ascii_digit()) {
                    return Err(Violation { position: (line, column + index), rule: "alphabet" });
                }
                require_at((line, column), "length", word.len() == 6)?;
                input.end_line()?;
                input.require("sorted", std::mem::replace(&mut previous, word) <= word)?;
            }
            Ok(())
        },
        rules: &["alphabet", "length", "sorted"],
    },
    graph_format!("tree", |m| m + 1, 1, ["loop", "cycle"]),
    graph_format!("tree directed", |m| m + 1, 1, ["cycle", "connected"]),
    graph_format!("acyclic", |m| m + 1, 100_000, ["cycle"]),
    graph_format!("simple connected", |m| m * 3 / 4 + 2, 1, ["loop", "simple", "connected"]),
    graph_format!("connected directed", |m| m * 3 / 4 + 2, 1, ["connected"]),
    graph_format!("simple acyclic directed", |m| m / 2 + 2, 100_000, ["loop", "simple", "cycle"]),
];
