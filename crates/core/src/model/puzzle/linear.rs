//! Numbers in terms of n, the board's shorter side.

use std::fmt;

/// A multiple of n and a constant, perhaps divided and rounded down: `n-1`, `2n` or `(n+1)/2`.
///
/// ```
/// use standoff_core::{Board, Linear, Puzzle, Standard};
///
/// let all_but_one = Puzzle::builder(Board::square(4)?).piece(Standard::Queen, Linear::new(1, -1));
/// assert_eq!(all_but_one.build()?.count()?, 24);
/// assert_eq!(Linear::new(1, 1).over(2.try_into().unwrap()).to_string(), "(n+1)/2");
/// # Ok::<(), standoff_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Linear {
    times: i64,
    plus: i64,
    /// Above 0.
    over: i64,
}

impl Linear {
    /// The end of a range that has none.
    pub(super) const ENDLESS: Self = Self::new(0, i64::MAX);

    /// `times` n, and `plus` more.
    pub const fn new(times: i64, plus: i64) -> Self {
        Self { times, plus, over: 1 }
    }

    /// This divided by a number, rounded down.
    #[must_use]
    pub fn over(self, divisor: std::num::NonZeroU32) -> Self {
        Self { over: self.over.saturating_mul(divisor.get().into()), ..self }
    }

    pub(super) fn depends_on_n(self) -> bool {
        self.times != 0
    }

    /// Its value. No board has room for one that does not fit.
    pub(super) fn at(self, n: u32) -> i64 {
        let whole = i128::from(self.times) * i128::from(n) + i128::from(self.plus);
        whole.div_euclid(self.over.into()).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    /// Reads a sum of terms such as `3`, `2n` and `2(n-1)`, of which one may be divided by a number.
    pub(super) fn parse(text: &str) -> Option<Self> {
        // Digits that only a space parts are two numbers.
        let words = text.split_whitespace().collect::<Vec<_>>();
        let is_digit = |c: char| c.is_ascii_digit();
        if words.windows(2).any(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit))
        {
            return None;
        }
        let text = words.concat().to_lowercase().replace(['−', '–'], "-");
        let mut rest = text.as_str();
        sum(&mut rest, true).filter(|_| rest.is_empty())
    }

    /// `None` if the result has no such form.
    fn plus(self, other: Self) -> Option<Self> {
        let (fraction, whole) = if self.over > 1 { (self, other) } else { (other, self) };
        let whole = whole.times(fraction.over)?;
        let (times, plus) =
            (fraction.times.checked_add(whole.times)?, fraction.plus.checked_add(whole.plus)?);
        Some(Self { times, plus, ..fraction })
    }

    fn times(self, factor: i64) -> Option<Self> {
        let (times, plus) = (self.times.checked_mul(factor)?, self.plus.checked_mul(factor)?);
        (self.over == 1).then_some(Self::new(times, plus))
    }

    /// A quotient is rounded down before it is taken away.
    fn negated(self) -> Option<Self> {
        let plus = (self.over - 1).checked_sub(self.plus)?;
        Some(Self { times: self.times.checked_neg()?, plus, ..self })
    }
}

fn skip(rest: &mut &str, sign: char) -> bool {
    rest.strip_prefix(sign).inspect(|after| *rest = after).is_some()
}

fn number(rest: &mut &str) -> Option<i64> {
    let (digits, after) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    digits.parse().ok().inspect(|_| *rest = after)
}

fn sum(rest: &mut &str, may_nest: bool) -> Option<Linear> {
    let mut total = if rest.starts_with('-') { Linear::new(0, 0) } else { term(rest, may_nest)? };
    loop {
        if skip(rest, '+') {
            total = total.plus(term(rest, may_nest)?)?;
        } else if skip(rest, '-') {
            total = total.plus(term(rest, may_nest)?.negated()?)?;
        } else {
            return Some(total);
        }
    }
}

fn term(rest: &mut &str, may_nest: bool) -> Option<Linear> {
    let factor = number(rest);
    let is_product = factor.is_some() && skip(rest, '*');
    let mut value = if skip(rest, 'n') {
        Linear::new(factor.unwrap_or(1), 0)
    } else if may_nest && skip(rest, '(') {
        let inner = sum(rest, false).filter(|_| skip(rest, ')'))?;
        factor.map_or(Some(inner), |factor| inner.times(factor))?
    } else {
        Linear::new(0, factor.filter(|_| !is_product)?)
    };
    if skip(rest, '*') {
        value = value.times(number(rest)?)?;
    }
    if skip(rest, '/') {
        value = value.over(u32::try_from(number(rest)?).ok()?.try_into().ok()?);
    }
    Some(value)
}

impl From<u64> for Linear {
    fn from(number: u64) -> Self {
        Self::new(0, number.try_into().unwrap_or(i64::MAX))
    }
}

impl fmt::Display for Linear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let multiple = match self.times {
            0 => return self.at(0).fmt(f),
            1 => "n".into(),
            -1 => "-n".into(),
            times => format!("{times}n"),
        };
        f.pad(&match (self.plus, self.over) {
            (0, 1) => multiple,
            (0, over) if self.times > 0 => format!("{multiple}/{over}"),
            (plus, 1) => format!("{multiple}{plus:+}"),
            (plus, over) => format!("({multiple}{plus:+})/{over}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Linear;

    #[test]
    fn each_division_rounds_down() {
        type Value = fn(i64) -> i64;
        let cases: [(&str, Value); 9] = [
            ("n - 1", |n| n - 1),
            ("2N−2", |n| 2 * n - 2),
            ("(n+1)/2", |n| (n + 1) / 2),
            ("n-n/2", |n| n - n / 2),
            ("2*(n-1)", |n| 2 * n - 2),
            ("n*3/4+1", |n| n * 3 / 4 + 1),
            ("10-2n", |n| 10 - 2 * n),
            ("(n-3)/2", |n| (n - 3).div_euclid(2)),
            ("(n/2)/3", |n| n / 2 / 3),
        ];
        for (text, value) in cases {
            let linear = Linear::parse(text).unwrap();
            let again = Linear::parse(&linear.to_string()).unwrap();
            for n in 0..20 {
                assert_eq!([linear.at(n), again.at(n)], [value(n.into()); 2], "{text}");
            }
        }
    }

    #[test]
    fn what_has_no_such_form_is_refused() {
        let huge = "9223372036854775807n+n";
        for text in
            ["", "n*n", "n^2", "n/0", "n/2+n/3", "2(n/2)", "n2", "1 2n", "(n", "2*", "n-", huge]
        {
            assert_eq!(Linear::parse(text), None, "{text}");
        }
    }
}
