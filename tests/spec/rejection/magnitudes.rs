//! Shapes whose values span every integer width, so that a narrowed key or product gives a wrong verdict.

use std::collections::BTreeSet;

use twinjudge::problem::Entropy;

use super::assert_same_verdict;
use super::validator::{Checked, Validator};
use crate::spec;

type Point = [i64; 2];

const MAX_MAGNITUDE: i64 = 1 << 62;

/// The widths of integer types and of floating-point significands, and their neighbours.
const BIT_COUNTS: [u32; 14] = [7, 8, 15, 16, 17, 24, 26, 30, 31, 32, 33, 53, 60, 62];

fn format_rows(header: &str, rows: impl IntoIterator<Item = [i64; 2]>) -> String {
    let lines = rows.into_iter().map(|[first, second]| format!("{first} {second}\n"));
    [format!("{header}\n")].into_iter().chain(lines).collect()
}

/// Each pair of distinct values is equal in its low bits, or in its high bits, or in neither.
fn list_colliding_values(bit_count: u32) -> Vec<i64> {
    let stride = 1 << bit_count.min(60);
    (0..6).map(|index| 1 + index / 2 * stride + index % 2).collect()
}

/// The reader numbers the vertices densely or sparsely, by the most iterations that a repeat allows.
#[test]
fn graphs_whose_vertices_are_equal_in_their_low_bits() {
    let mut entropy = Entropy::new(0);
    for shapes in ["simple", "simple directed", "acyclic", "acyclic directed"] {
        for count in ["m", "1..1e5"] {
            let spec =
                spec(&format!("n: 1..2^62, m: 1..9; repeat {count} {shapes} {{ u, v: 1..n }}"));
            let mut rules = BTreeSet::new();
            for bit_count in BIT_COUNTS.repeat(12) {
                let vertices = list_colliding_values(bit_count);
                let (vertex_count, edge_count) = (vertices[5], 2 + entropy.below(4) as i64);
                let edges = (0..edge_count).map(|_| {
                    let from = entropy.below(6);
                    [from, (from + 1 + entropy.below(5)) % 6].map(|index| vertices[index])
                });
                let text = format_rows(&format!("{vertex_count} {edge_count}"), edges);
                let validate = |input: &mut Validator| {
                    input.read_line::<2>(1..=MAX_MAGNITUDE)?;
                    input.read_graph(vertex_count, edge_count, shapes)
                };
                rules.insert(assert_same_verdict(validate, &spec, &text, &text));
            }
            assert!(rules.contains("valid") && rules.len() > 1, "{shapes}: {rules:?}");
        }
    }
}

/// All edges of a star share one end, so any two vertices with the same key give a duplicate or a cycle.
#[test]
fn stars_with_more_vertices_than_16_bits_can_number() {
    const EDGE_COUNT: i64 = 66_000;
    for (shapes, stride) in [("simple connected", 1), ("tree directed", 1), ("simple acyclic", 9)] {
        let spec = spec(&format!("n, m: 1..1e9; repeat m {shapes} {{ u, v: 1..n }}"));
        let edges = (1..=EDGE_COUNT).map(|index| [1, 1 + index * stride]);
        let text = format_rows(&format!("{} {EDGE_COUNT}", 1 + EDGE_COUNT * stride), edges);
        assert_eq!(spec.read(text.as_bytes()).err().map(|it| it.to_string()), None, "{shapes}");
    }
}

#[test]
fn sorted_and_distinct_compare_every_bit() {
    for body in ["a[2]: -2^62..2^62 sorted distinct", "repeat 2 sorted distinct { a: -2^62..2^62 }"]
    {
        let (spec, separator) = (spec(body), if body.starts_with('a') { ' ' } else { '\n' });
        for bit_count in BIT_COUNTS {
            let values = list_colliding_values(bit_count);
            let values = Vec::from_iter(values.into_iter().flat_map(|value| [value, -value]));
            for first in &values {
                for second in &values {
                    let text = format!("{first}{separator}{second}\n");
                    assert_eq!(
                        spec.read(text.as_bytes()).is_ok(),
                        first < second,
                        "`{body}`: {text}"
                    );
                }
            }
        }
    }
}

/// Vertices of an octagon within `-3..=3`, in order unless they are damaged.
fn generate_polygon(entropy: &mut Entropy) -> Vec<Point> {
    let mut points = vec![[3, -1], [3, 1], [1, 3], [-1, 3], [-3, 1], [-3, -1], [-1, -3], [1, -3]];
    points.rotate_left(entropy.below(8));
    for _ in 0..entropy.below(6) {
        points.remove(entropy.below(points.len()));
    }
    let [index, other_index] = [(); 2].map(|()| entropy.below(points.len()));
    match entropy.below(6) {
        0 => points.swap(index, other_index),
        1 => points[index] = [(); 2].map(|()| entropy.below(7) as i64 - 3),
        2 => points.extend_from_within(..=index),
        _ => {}
    }
    points
}

/// Judges `points`, which are small, and reports at the lines of `input`, which holds their images.
fn validate_polygon(input: &mut Validator, points: &[Point]) -> Checked {
    let count = points.len();
    let is_left_turn = |indices: [usize; 3]| {
        let [[ax, ay], [bx, by], [cx, cy]] = indices.map(|index| points[index % count]);
        (bx - ax) * (cy - ay) > (by - ay) * (cx - ax)
    };
    input.read_line::<1>(3..=99)?;
    for index in 0..count {
        input.read_line::<2>(-MAX_MAGNITUDE..=MAX_MAGNITUDE)?;
        input.require("turn", index < 2 || is_left_turn([index - 2, index - 1, index]))?;
    }
    let is_hull_edge = |from| (2..count).all(|step| is_left_turn([from, from + 1, from + step]));
    input.require("closed", (0..count).all(is_hull_edge))
}

/// An affine map with a positive determinant preserves every orientation.
#[test]
fn convexity_is_the_same_at_every_magnitude() {
    let spec = spec("n: 3..99; repeat n convex { x, y: -2^62..2^62 }");
    let mut entropy = Entropy::new(0);
    let mut rules = BTreeSet::new();
    for bit_count in BIT_COUNTS.repeat(30) {
        let points = generate_polygon(&mut entropy);
        let bound = (1 << bit_count) - 1;
        let (scale, shear) = (bound / 3, bound / 6 - 1);
        let maps: [&dyn Fn(Point) -> Point; 4] = [
            &|[x, y]| [x * scale, y * scale],
            &|[x, y]| [x * scale, y],
            &|[x, y]| [x + bound - 3, y - bound + 3],
            // The determinant is 1, so the cross products are tiny differences of huge terms.
            &|[x, y]| [x * shear + y * (shear - 1), x * (shear + 1) + y * shear],
        ];
        for map in maps {
            let text = format_rows(&points.len().to_string(), points.iter().copied().map(map));
            let validate = |input: &mut Validator| validate_polygon(input, &points);
            rules.insert(assert_same_verdict(validate, &spec, &text, &text));
        }
    }
    assert_eq!(rules, ["closed", "turn", "valid"].into());
}
