//! The least and greatest number that a value can be, whatever comes from outside the tree.

use crate::syntax::Op;

/// The least and the greatest number, either of which may be infinite.
pub(crate) type Interval = (f64, f64);

const ANY: Interval = (f64::NEG_INFINITY, f64::INFINITY);

/// What bounds rest on, from the firmest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Basis {
    /// They always hold: `length(var.zones)` is never negative.
    Certain,
    /// They hold if a variable such as `variable "nodes" { default = 3 }` is never given a negative number.
    Shown,
    /// They hold if a number of which the tree shows nothing, such as `variable "nodes" {}`, is not negative.
    Unshown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    interval: Interval,
    pub basis: Basis,
}

/// The default is no number at all, as for `"web"`.
impl Default for Bounds {
    fn default() -> Self {
        Self::between(f64::INFINITY, f64::NEG_INFINITY)
    }
}

impl Bounds {
    pub const UNKNOWN: Self = Self { interval: (0.0, f64::INFINITY), basis: Basis::Unshown };
    pub const COUNT: Self = Self::between(0.0, f64::INFINITY);

    pub const fn between(low: f64, high: f64) -> Self {
        Self { interval: (low, high), basis: Basis::Certain }
    }

    fn is_empty(self) -> bool {
        self.interval.0 > self.interval.1
    }

    /// The interval that holds with no assumption.
    pub fn certain(self) -> Interval {
        if self.basis == Basis::Certain { self.assumed() } else { ANY }
    }

    /// The interval that holds if no number from outside the tree is negative.
    pub fn assumed(self) -> Interval {
        if self.is_empty() { ANY } else { self.interval }
    }

    pub fn or(self, other: Self) -> Self {
        let interval = (self.interval.0.min(other.interval.0), self.interval.1.max(other.interval.1));
        Self { interval, basis: self.basis.max(other.basis) }
    }

    /// The bounds of a variable whose values in the tree have these. A caller may pass any other size.
    pub(super) fn widened(self) -> Self {
        match self.interval.0 < 0.0 {
            true => Self::between(ANY.0, ANY.1),
            false if self.is_empty() => Self::UNKNOWN,
            false => Self { basis: self.basis.max(Basis::Shown), ..Self::UNKNOWN },
        }
    }

    /// The bounds of a computation. Those of `max(var.n, 0)` are certain, though those of `var.n` are not.
    pub(super) fn compute(operands: &[Self], apply: impl Fn(&[Interval]) -> Interval) -> Self {
        let of = |interval: fn(Self) -> Interval| apply(&Vec::from_iter(operands.iter().copied().map(interval)));
        let interval = of(Self::assumed);
        let weakest = operands.iter().map(|operand| operand.basis).max().unwrap_or(Basis::Certain);
        Self { interval, basis: if interval == of(Self::certain) { Basis::Certain } else { weakest } }
    }
}

/// The results of an operation that only rises or only falls in each operand.
fn corners(left: Interval, right: Interval, apply: impl Fn(f64, f64) -> f64) -> Interval {
    let pairs = [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)];
    // Infinity is only a limit, so zero times it is zero.
    let all = pairs.map(|(a, b)| apply(a, b)).map(|result| if result.is_nan() { 0.0 } else { result });
    (all.into_iter().fold(ANY.1, f64::min), all.into_iter().fold(ANY.0, f64::max))
}

/// The results of an operator. `is_whole` says that 0.11 computed it with whole numbers.
pub(super) fn of_operator(op: Op, left: Interval, right: Interval, is_whole: bool) -> Interval {
    match op {
        Op::Add => corners(left, right, |a, b| a + b),
        Op::Subtract => corners(left, right, |a, b| a - b),
        Op::Multiply => corners(left, right, |a, b| a * b),
        Op::Divide => {
            let least = if is_whole { 1.0 } else { f64::MIN_POSITIVE };
            let divisor = match (right.0 < 0.0, right.1 > 0.0) {
                (true, true) => (-least, least),
                (true, false) => (right.0, right.1.min(-least)),
                (false, _) => (right.0.max(least), right.1.max(least)),
            };
            let (low, high) = corners(left, divisor, |a, b| a / b);
            if is_whole { (low.floor(), high.ceil()) } else { (low, high) }
        }
        _ => {
            let largest = right.0.abs().max(right.1.abs());
            (left.0.clamp(-largest, 0.0), left.1.clamp(0.0, largest))
        }
    }
}

/// The results of a function that computes a number from numbers.
pub(super) fn of_function(function: &str, arguments: &[Interval]) -> Interval {
    let each = |pick: fn(f64, f64) -> f64| arguments.iter().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)));
    match (function, arguments) {
        ("max", _) => each(f64::max).unwrap_or(ANY),
        ("min", _) => each(f64::min).unwrap_or(ANY),
        ("abs", &[(low, high)]) => (low.max(-high).max(0.0), low.abs().max(high.abs())),
        ("signum", &[(low, high)]) => (if low < 0.0 { -1.0 } else { 0.0 }, if high > 0.0 { 1.0 } else { 0.0 }),
        ("ceil", &[(low, high)]) => (low.ceil(), high.ceil()),
        ("floor", &[(low, high)]) => (low.floor(), high.floor()),
        ("tonumber", &[number]) => number,
        ("pow", &[base, exponent]) if base.0 >= 0.0 => corners(base, exponent, f64::powf),
        ("pow", &[base, (1.0, 1.0)]) => base,
        ("log", &[number, base]) if number.0 > 0.0 && base.0 > 1.0 => corners(number, base, f64::log),
        _ => ANY,
    }
}
