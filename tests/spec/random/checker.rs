//! A naive checker of an input against a random spec. `None` means that it is invalid.

use std::collections::BTreeMap;

use super::specs::{Domain, Name, Statement, Term};

/// Each name's values. One that is not a list has a single value.
type Values = BTreeMap<Name, Vec<i128>>;

struct Checker<'a> {
    lines: Vec<&'a str>,
    read: usize,
}

pub fn accepts(block: &[Statement], input: &str) -> bool {
    let mut checker = Checker { lines: input.lines().collect(), read: 0 };
    checker.block(block, &mut Values::new(), 0).is_some()
        && checker.lines.iter().skip(checker.read).all(|line| line.is_empty())
}

fn ensure(holds: bool) -> Option<()> {
    holds.then_some(())
}

fn value(term: &Term, values: &Values, position: i128) -> i128 {
    let list = |name| values.get(name).into_iter().flatten();
    match term {
        Term::Number(number) => *number,
        Term::Value(name) => values[name][0],
        Term::Position => position,
        Term::Sum(name) => list(name).sum(),
        Term::Length(name) => list(name).count() as i128,
        Term::IsPrime(term) => {
            let number = value(term, values, position);
            (number > 1 && (2..=number.isqrt()).all(|divisor| number % divisor != 0)).into()
        }
        Term::Gcd(left, right) => {
            let [left, right] = [left, right].map(|term| value(term, values, position).abs());
            let mut divisors = (1..=right).rev().filter(|it| left % it == 0 && right % it == 0);
            divisors.next().unwrap_or(left)
        }
        Term::Binary(left, operator, right) => {
            let (left, right) = (value(left, values, position), value(right, values, position));
            match *operator {
                "+" => left + right,
                "-" => left - right,
                "*" => left * right,
                "/" => left / right,
                "%" => left % right,
                "<=" => (left <= right).into(),
                "!=" => (left != right).into(),
                "==" => (left == right).into(),
                _ => (left > right).into(),
            }
        }
    }
}

/// A number that sorts as the word does.
fn word(word: &str, domain: &Domain, values: &Values, position: i128) -> Option<i128> {
    let within = |low, high, number| {
        ensure(value(low, values, position) <= number && number <= value(high, values, position))
    };
    match domain {
        Domain::Integer(low, high) => {
            let number = word.parse().ok()?;
            within(low, high, number).map(|()| number)
        }
        Domain::BigInteger => {
            word.parse().ok().filter(|it| (-10_i128.pow(20)..=10_i128.pow(25)).contains(it))
        }
        Domain::Brackets => {
            let rest = (0..3)
                .fold(word.replace('a', ""), |rest, _| rest.replace("()", "").replace("[]", ""));
            ensure(rest.is_empty() && word.len() <= 6)?;
            Some(
                format!("{word:\0<6}").bytes().fold(0, |key, letter| key << 8 | i128::from(letter)),
            )
        }
        Domain::Decimal => {
            let hundredths = (word.parse::<f64>().ok()? * 100.0).round() as i128;
            ensure(hundredths.abs() <= 150 && !(hundredths == 0 && word.starts_with('-')))
                .map(|()| hundredths)
        }
        Domain::Letters(low, high) => {
            within(low, high, word.len() as i128)?;
            let digits = word.replace('a', "1").replace('b', "2");
            ensure(word.chars().all(|letter| "ab".contains(letter)))?;
            format!("{digits:0<20}").parse().ok()
        }
    }
}

fn has_duplicates<T: PartialEq>(items: &[T]) -> bool {
    (0..items.len()).any(|at| items[..at].contains(&items[at]))
}

fn reaches(edges: &[[i128; 2]], from: i128, to: i128, is_directed: bool) -> bool {
    let mut reached = vec![from];
    for _ in edges {
        for &[one, other] in edges {
            if reached.contains(&one) && !reached.contains(&other) {
                reached.push(other);
            } else if !is_directed && reached.contains(&other) && !reached.contains(&one) {
                reached.push(one);
            }
        }
    }
    reached.contains(&to)
}

fn graph(edges: &[[i128; 2]], shapes: &[&str], first: i128, last: i128) -> Option<()> {
    let is = |shape| shapes.contains(&shape);
    let is_directed = is("directed");
    ensure(edges.iter().flatten().all(|end| (first..=last).contains(end)))?;
    for (at, &[from, to]) in edges.iter().enumerate() {
        let before = &edges[..at];
        let is_twice = before.contains(&[from, to]) || !is_directed && before.contains(&[to, from]);
        ensure(!is("simple") || from != to && !is_twice)?;
        ensure(!(is("acyclic") || is("tree")) || !reaches(before, to, from, is_directed))?;
    }
    let is_connected = (first..=last).all(|vertex| reaches(edges, first, vertex, is_directed));
    ensure(is_connected || !is("connected") && !is("tree"))
}

/// Every other vertex lies strictly to the left of each edge.
fn is_convex(points: &[[i128; 2]]) -> bool {
    let count = points.len();
    let is_left = |edge: usize, step: usize| {
        let [a, b, c] = [0, 1, step].map(|offset| points[(edge + offset) % count]);
        (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])
    };
    count >= 3 && (0..count).all(|edge| (2..count).all(|step| is_left(edge, step)))
}

impl<'a> Checker<'a> {
    fn read_pairs(&mut self, count: usize) -> Option<Vec<[i128; 2]>> {
        let pairs = (0..count).map(|_| {
            let [first, second] = self.words()[..] else { return None };
            Some([first.parse().ok()?, second.parse().ok()?])
        });
        pairs.collect()
    }

    fn check_events(&mut self, count: usize, is_unique: bool, selector: &str) -> Option<()> {
        let (mut added, mut available) = (Vec::new(), Vec::new());
        for _ in 0..count {
            match (&self.words()[..], selector) {
                (&["+", word], _) => {
                    ensure(
                        ["1", "2", "3", "4", "5"].contains(&word)
                            && !(is_unique && added.contains(&word)),
                    )?;
                    added.push(word);
                    available.push(word);
                }
                (["-"], "take") => _ = available.pop()?,
                (["-", word], "y: take") => {
                    _ = available.remove(available.iter().position(|it| it == word)?)
                }
                (["-", word], "y: choose") => ensure(added.contains(word))?,
                _ => return None,
            }
        }
        Some(())
    }

    fn peek(&self) -> &'a str {
        self.lines.get(self.read).unwrap_or(&"")
    }

    fn words(&mut self) -> Vec<&'a str> {
        let line = self.peek();
        self.read += 1;
        if line.is_empty() { Vec::new() } else { line.split(' ').collect() }
    }

    /// Adds an iteration's own values to `lists`, and returns its lines.
    fn iteration(
        &mut self,
        block: &[Statement],
        outer: &Values,
        lists: &mut Values,
        position: i128,
    ) -> Option<Vec<&'a str>> {
        let start = self.read;
        let mut values = outer.clone();
        self.block(block, &mut values, position)?;
        for (name, own) in values.into_iter().filter(|(name, _)| !outer.contains_key(name)) {
            lists.entry(name).or_default().extend(own);
        }
        Some((start..self.read).map(|line| *self.lines.get(line).unwrap_or(&"")).collect())
    }

    fn block(&mut self, block: &[Statement], values: &mut Values, position: i128) -> Option<()> {
        for statement in block {
            let count = |term, values: &Values| usize::try_from(value(term, values, position)).ok();
            let mut lists = Values::new();
            match statement {
                Statement::Literal(text) => ensure(self.words() == [*text])?,
                Statement::Where(condition) => ensure(value(condition, values, position) == 1)?,
                Statement::Line { fields, array } => {
                    let mut words = self.words().into_iter();
                    for (nth, (name, domain)) in (1..).zip(fields) {
                        let own = match array.as_ref().filter(|_| nth == fields.len()) {
                            Some((length, shapes)) => {
                                let positions = 1..=count(length, values)? as i128;
                                let own =
                                    positions.map(|at| word(words.next()?, domain, values, at));
                                let own: Vec<_> = own.collect::<Option<_>>()?;
                                ensure(own.is_sorted() || !shapes.contains(&"sorted"))?;
                                ensure(!has_duplicates(&own) || !shapes.contains(&"distinct"))?;
                                own
                            }
                            None => vec![word(words.next()?, domain, values, position)?],
                        };
                        values.insert(*name, own);
                    }
                    ensure(words.next().is_none())?;
                }
                Statement::Repeat { count: iterations, is_distinct, alternatives } => {
                    let iterations = (1..=count(iterations, values)? as i128).map(|at| {
                        let chosen = usize::from(self.peek() == "ask").min(alternatives.len() - 1);
                        self.iteration(&alternatives[chosen], values, &mut lists, at)
                    });
                    let iterations: Vec<_> = iterations.collect::<Option<_>>()?;
                    ensure(!is_distinct || !has_duplicates(&iterations))?;
                }
                Statement::Until(block) => {
                    for at in 1..=4 {
                        if at == 1 || self.peek() != "end" {
                            self.iteration(block, values, &mut lists, at)?;
                        }
                    }
                    ensure(self.words() == ["end"])?;
                }
                Statement::Graph { count: edges, shapes, first, last, has_path } => {
                    let (edges, last) =
                        (self.read_pairs(count(edges, values)?)?, value(last, values, position));
                    graph(&edges, shapes, *first, last)?;
                    ensure(
                        !has_path || reaches(&edges, *first, last, shapes.contains(&"directed")),
                    )?;
                }
                Statement::Polygon(vertices) => {
                    let points = self.read_pairs(count(vertices, values)?)?;
                    ensure(
                        is_convex(&points) && points.as_flattened().iter().all(|it| it.abs() <= 9),
                    )?;
                }
                Statement::Events { count: events, is_unique, selector, .. } => {
                    self.check_events(count(events, values)?, *is_unique, selector)?;
                }
            }
            values.extend(lists);
        }
        Some(())
    }
}
