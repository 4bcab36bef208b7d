//! Counts of any size as lengths and labels. A count may be past 10^308, the range of a double, so
//! these work on its decimal digits.

/// The logarithm to base ten; minus infinity for 0.
pub fn log10(digits: &str) -> f64 {
    let (head, tail) = digits.split_at(digits.len().min(17));
    head.parse().map_or(f64::NAN, f64::log10) + tail.len() as f64
}

/// `1,234,567`; four digits stay together.
pub fn grouped(digits: &str) -> String {
    let starts_group =
        |at: usize| digits.len() > 4 && at > 0 && (digits.len() - at).is_multiple_of(3);
    let marked = digits.char_indices().map(|(at, digit)| (starts_group(at).then_some(','), digit));
    marked.flat_map(|(comma, digit)| comma.into_iter().chain([digit])).collect()
}

/// `10²³`.
pub fn power(exponent: usize) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let digits = exponent.to_string().into_bytes().into_iter();
    "10".chars().chain(digits.map(|digit| RAISED[usize::from(digit - b'0')])).collect()
}

/// The count itself if it has at most `longest` digits, and else rounded: `1.23×10⁴⁵`.
pub fn label(digits: &str, longest: usize) -> String {
    if digits.len() <= longest.max(4) {
        return grouped(digits);
    }
    let head = digits.bytes().take(4).fold(0, |high, digit| high * 10 + u32::from(digit - b'0'));
    let (head, exponent) = match (head + 5) / 10 {
        1000 => (100, digits.len()),
        head => (head, digits.len() - 1),
    };
    format!("{}.{:02}×{}", head / 100, head % 100, power(exponent))
}

/// The same with a noun: `92 solutions`, or `about 1.23×10⁴⁵ solutions`.
pub fn counted(digits: &str, longest: usize, noun: &str) -> String {
    let about = if digits.len() > longest { "about " } else { "" };
    let plural = if digits == "1" { "" } else { "s" };
    format!("{about}{} {noun}{plural}", label(digits, longest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_past_a_double_have_logarithms_and_labels() {
        let huge = format!("2{}", "0".repeat(400));
        assert!((log10(&huge) - 400.30103).abs() < 1e-5);
        assert_eq!(label(&huge, 7), "2.00×10⁴⁰⁰");
    }

    #[test]
    fn labels_round_to_the_nearest() {
        let labels = ["92", "1234567", "12350000", "99960000"].map(|digits| label(digits, 7));
        assert_eq!(labels, ["92", "1,234,567", "1.24×10⁷", "1.00×10⁸"]);
    }
}
