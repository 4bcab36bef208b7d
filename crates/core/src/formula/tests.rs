use super::*;
use crate::model::{Amount, Board, Puzzle, Standard, Wrap};

fn fitted(first: u64, terms: impl IntoIterator<Item = u128>) -> Option<Recurrence> {
    let terms: Vec<Count> = terms.into_iter().map(Count::from).collect();
    Recurrence::fit(first, &terms, None, &|| Ok(())).unwrap()
}

#[test]
fn fibonacci_numbers_have_their_recurrence_and_no_polynomial() {
    let found = fitted(0, [0, 1, 1, 2, 3, 5, 8, 13, 21]).unwrap();
    assert_eq!(
        (found.to_text(), found.holds_from(), found.spare()),
        ("a(n-1) + a(n-2)".into(), 2, 5)
    );
    assert_eq!(found.generating_function(), "(x)/(1 - x - x^2)");
    assert_eq!(found.polynomials(), None);
    assert!(fitted(0, [0, 1, 1, 2, 3, 5, 8, 13]).is_none());
}

#[test]
fn a_quasi_polynomial_has_one_for_each_remainder() {
    let found = fitted(3, (3..20).map(|n| n * n / 4)).unwrap();
    assert_eq!(found.generating_function(), "(2*x^3 - 2*x^5 + x^6)/((1 - x)^3*(1 + x))");
    assert_eq!(found.polynomials(), Some((3, vec!["(n^2)/4".into(), "(n^2 - 1)/4".into()])));
}

#[test]
fn first_terms_that_follow_no_rule_are_passed_over() {
    let found =
        fitted(1, [9, 4, 7, 1, 8, 8, 2, 9, 5].into_iter().chain((0..7).map(|n| 3 << n))).unwrap();
    assert_eq!(
        (found.coefficients(), found.holds_from(), found.spare()),
        (vec!["2".into()], 11, 5)
    );
}

#[test]
fn coefficients_may_be_larger_than_any_prime() {
    let ratio = Count::from(10u128.pow(30) + 7);
    let powers = std::iter::successors(Some(Count::from(1u32)), |power| Some(power * &ratio));
    let found = Recurrence::fit(0, &powers.take(8).collect::<Vec<_>>(), None, &|| Ok(()));
    assert_eq!(found.unwrap().unwrap().coefficients(), [ratio.to_string()]);
}

#[test]
fn factorials_and_halvings_have_none() {
    assert!(fitted(1, (1..30).map(|n| (1..=n).product())).is_none());
    assert!(fitted(1, (0..12).rev().map(|n| 1 << n)).is_none());
}

#[test]
fn what_is_proved_holds_for_later_terms() {
    let mut proofs = 0;
    let pieces = [Standard::King, Standard::Knight, Standard::Pawn];
    let amounts =
        [Amount::Any, Amount::Exactly(2), "1..2".parse().unwrap(), "2..".parse().unwrap()];
    let wraps = [Wrap::None, Wrap::Torus];
    for (piece, amount, wrap, cover) in itertools::iproduct!(pieces, amounts, wraps, [false, true])
    {
        let on = |n| {
            let board = Board::new(2, n).unwrap().with_wrap(wrap);
            Puzzle::builder(board).piece(piece, amount).cover(cover).build().unwrap()
        };
        let bound = OrderBound::of(&on(1), [false, true]).unwrap().unwrap();
        let terms: Vec<_> = (1..=48).map(|n| on(n).count().unwrap()).collect();
        let fit =
            |known: usize| Recurrence::fit(1, &terms[..known], Some(&bound), &|| Ok(())).unwrap();
        if let Some(early) = (1..40).filter_map(fit).find(|early| early.is_proved_by(&bound)) {
            let late = fit(48).unwrap();
            assert_eq!(
                (early.coefficients(), early.holds_from()),
                (late.coefficients(), late.holds_from())
            );
            proofs += 1;
        }
    }
    assert!(proofs > 20, "{proofs}");
}
