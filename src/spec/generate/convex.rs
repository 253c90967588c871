//! The vertices of a strictly convex polygon, from edge vectors of distinct directions that sum to zero.

use super::rng::Rng;
use crate::spec::arithmetic::gcd;
use crate::spec::interval::Interval;
use crate::spec::polygon::{Point, compare_angles, subtract};

/// `count` vertices inside `bounds`, counter-clockwise. The error is the most that were found to fit.
///
/// Unless `is_random`, the edges are the shortest possible, which gives corners that are nearly straight.
pub fn generate_polygon(
    bounds: [Interval; 2],
    count: usize,
    is_random: bool,
    rng: &mut Rng,
) -> Result<Vec<Point>, usize> {
    let size = bounds.map(Interval::width);
    let random = is_random.then(|| generate_random_edges(size, count + count / 4, rng));
    let mut edges = random
        .filter(|edges| edges.len() >= count)
        .unwrap_or_else(|| list_shortest_edges(size, count));
    if edges.len() < count.max(3) {
        return Err(edges.len());
    }
    edges.sort_unstable_by(|&one, &other| compare_angles(one, other));
    let mut vertices = edges;
    for index in 1..vertices.len() {
        vertices[index] = [0, 1].map(|axis| vertices[index - 1][axis] + vertices[index][axis]);
    }
    let mut is_kept: Vec<_> = (0..vertices.len()).map(|index| index < count).collect();
    rng.shuffle(&mut is_kept);
    vertices.retain(|_| is_kept.pop() == Some(true));
    vertices.rotate_left(rng.below(count));
    let is_stretched = !rng.one_in(3);
    for axis in [0, 1] {
        let coordinates = || vertices.iter().map(|vertex| vertex[axis]);
        let least = coordinates().min().unwrap_or(0);
        let extent = coordinates().max().unwrap_or(0) - least;
        let factor = if is_stretched { size[axis] / extent } else { 1 };
        let origins = Interval::new(bounds[axis].low, bounds[axis].high - factor * extent);
        let any_origin = rng.within(origins);
        let origin = rng.pick(&[origins.low, origins.high, any_origin]);
        vertices
            .iter_mut()
            .for_each(|vertex| vertex[axis] = origin + factor * (vertex[axis] - least));
    }
    Ok(vertices)
}

/// Valtr's algorithm: each axis is traversed up and down in random steps, and the steps are paired at
/// random. Parallel edges merge, so there may be fewer than `count`.
fn generate_random_edges(size: Point, count: usize, rng: &mut Rng) -> Vec<Point> {
    let [x_steps, y_steps] = size.map(|extent| {
        let mut stops: Vec<_> = (2..count).map(|_| rng.within(Interval::new(0, extent))).collect();
        stops.sort_unstable();
        let mut chain_ends = [0, 0];
        let mut steps = Vec::with_capacity(count);
        for stop in stops {
            let chain = rng.below(2);
            steps.push([1, -1][chain] * (stop - std::mem::replace(&mut chain_ends[chain], stop)));
        }
        steps.extend([extent - chain_ends[0], chain_ends[1] - extent]);
        rng.shuffle(&mut steps);
        steps
    });
    let mut edges: Vec<Point> = x_steps.into_iter().zip(y_steps).map(Point::from).collect();
    edges.retain(|&edge| edge != [0, 0]);
    edges.sort_unstable_by(|&one, &other| compare_angles(one, other));
    edges.dedup_by(|next, kept| {
        let is_parallel = compare_angles(*next, *kept).is_eq();
        if is_parallel {
            *kept = [kept[0] + next[0], kept[1] + next[1]];
        }
        is_parallel
    });
    edges
}

/// The primitive vectors that take the least of `size`, each with its opposite, until there are `count`.
fn list_shortest_edges(size: Point, count: usize) -> Vec<Point> {
    let aspect =
        (size[0].max(1) as f64 / size[1].max(1) as f64).clamp(1.0 / count as f64, count as f64);
    let x_unit = aspect.sqrt();
    let get_cost = |[x, y]: Point| x.abs() as f64 / x_unit + y as f64 * x_unit;
    // Six in ten lattice points are primitive, and there are radius² of them within this cost.
    let radius = (count as f64).sqrt() + x_unit.max(1.0 / x_unit) + 2.0;
    let mut vectors = vec![[1, 0]];
    for y in 1..=(radius / x_unit) as i128 {
        let reach = ((radius - y as f64 * x_unit) * x_unit) as i128;
        vectors.extend((-reach..=reach).filter(|&x| gcd(x, y) == 1).map(|x| [x, y]));
    }
    vectors.sort_by(|&one, &other| get_cost(one).total_cmp(&get_cost(other)));
    let (mut edges, mut free) = (Vec::new(), size);
    for [x, y] in vectors {
        let rest = subtract(free, [x.abs(), y]);
        if edges.len() < count && rest[0] >= 0 && rest[1] >= 0 {
            edges.extend([[x, y], [-x, -y]]);
            free = rest;
        }
    }
    edges
}
