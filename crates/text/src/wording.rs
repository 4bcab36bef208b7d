//! Numbers, times and lists as they read in a sentence.

use std::borrow::Cow;
use std::fmt::Display;
use std::time::Duration;

/// Whether a character could steer a terminal, or turn the text around it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with its control characters spelled out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    text.chars()
        .map(|c| if is_control(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// Printable text, without its middle if it would fill a screen.
pub fn abridged(text: &str) -> String {
    const KEPT: usize = 150;
    if text.len() <= 2 * KEPT {
        return printable(text).into_owned();
    }
    let (start, end) = (
        &text[..text.floor_char_boundary(KEPT)],
        &text[text.ceil_char_boundary(text.len() - KEPT)..],
    );
    format!("{}…{}", printable(start), printable(end))
}

/// `a, b or c`.
pub fn either(choices: impl IntoIterator<Item = impl Display>) -> String {
    listed(choices, "or")
}

/// `a, b and c`, with that or another conjunction.
pub fn listed(choices: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let choices: Vec<_> = choices.into_iter().map(|choice| choice.to_string()).collect();
    match choices.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => choices.concat(),
    }
}

/// `1 solution`, `92 solutions`, or `about 9.33e157 solutions`.
pub fn counted(number: impl Display, noun: &str) -> String {
    match number.to_string() {
        digits if digits == "1" => format!("1 {noun}"),
        digits if digits.len() > 40 => {
            let leading = (digits[..4].parse::<u32>().unwrap_or_default() + 5).to_string();
            let exponent = digits.len() + leading.len() - 5;
            format!("about {}.{}e{exponent} {noun}s", &leading[..1], &leading[1..3])
        }
        digits => format!("{digits} {noun}s"),
    }
}

/// A time, to the precision that a person cares about.
pub fn duration(time: Duration) -> String {
    let (seconds, whole) = (time.as_secs_f64(), time.as_secs());
    match whole {
        0 if seconds < 0.01 => format!("{:.1} ms", seconds * 1e3),
        0 => format!("{:.0} ms", seconds * 1e3),
        1..60 => format!("{seconds:.1} s"),
        60..3600 => format!("{} min {} s", whole / 60, whole % 60),
        3600..172_800 => format!("{} h {} min", whole / 3600, whole / 60 % 60),
        172_800..63_072_000 => format!("{} days", whole / 86_400),
        _ => format!("{} years", whole / 31_536_000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_take_the_unit_that_suits_them() {
        let times =
            [0.0004, 0.25, 1.26, 125.0, 7500.0, 1e6].map(|s| duration(Duration::from_secs_f64(s)));
        assert_eq!(times, ["0.4 ms", "250 ms", "1.3 s", "2 min 5 s", "2 h 5 min", "11 days"]);
    }

    #[test]
    fn huge_numbers_are_rounded() {
        let about = |leading: &str| counted(format!("{leading:0<50}"), "way");
        assert_eq!(about("12349"), "about 1.23e49 ways");
        assert_eq!(about("1236"), "about 1.24e49 ways");
        assert_eq!(about("9996"), "about 1.00e50 ways");
    }

    #[test]
    fn escape_codes_become_text() {
        assert_eq!(printable("a\x1b[31m\n"), "a\\u{1b}[31m\\n");
    }
}
