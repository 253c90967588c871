//! Exact predicates for convex polygons.

use std::cmp::Ordering;

/// Coordinates are at most [`MAX_COORDINATE`] in magnitude.
pub type Point = [i128; 2];

/// Keeps each product of two differences within 128 bits.
pub const MAX_COORDINATE: i128 = 1 << 62;

pub fn subtract(to: Point, from: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

/// `Greater` if the path through three points turns left, and `Equal` if they are collinear.
pub fn get_orientation([first, second, third]: [Point; 3]) -> Ordering {
    let [one, other] = [subtract(second, first), subtract(third, first)];
    (one[0] * other[1]).cmp(&(one[1] * other[0]))
}

/// Whether the angle of `vector` is in `[180°, 360°)`.
fn points_down(vector: Point) -> bool {
    (vector[1], vector[0]) < (0, 0)
}

/// The order of two non-zero vectors by their angle, counter-clockwise from the x axis.
pub fn compare_angles(one: Point, other: Point) -> Ordering {
    points_down(one).cmp(&points_down(other)).then_with(|| get_orientation([[0, 0], other, one]))
}

/// Whether `points` are the vertices of a strictly convex polygon, counter-clockwise.
pub fn is_convex(points: &[Point]) -> bool {
    let count = points.len();
    let corners = (0..count).map(|index| [0, 1, 2].map(|step| points[(index + step) % count]));
    let completes_a_rotation = |&[first, second, third]: &[Point; 3]| {
        points_down(subtract(second, first)) && !points_down(subtract(third, second))
    };
    corners.clone().all(|corner| get_orientation(corner).is_gt())
        && corners.filter(completes_a_rotation).count() == 1
}

/// The indices of the vertices of the convex hull, counter-clockwise, by Andrew's monotone chain.
pub fn find_convex_hull(points: &[Point]) -> Vec<usize> {
    let mut order: Vec<_> = (0..points.len()).collect();
    order.sort_by_key(|&index| points[index]);
    order.dedup_by_key(|index| points[*index]);
    let mut hull = Vec::new();
    for _ in 0..2 {
        let mut chain: Vec<usize> = Vec::new();
        for &next in &order {
            while let [.., first, second] = chain[..]
                && get_orientation([first, second, next].map(|index| points[index])).is_le()
            {
                chain.pop();
            }
            chain.push(next);
        }
        chain.pop();
        hull.extend(chain);
        order.reverse();
    }
    hull
}
