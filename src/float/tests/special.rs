//! The special functions' enclosures hold the true value, above all where the bound on a series' tail is most of the radius.

use rug::{Integer, Rational};

use super::ends;
use crate::Float;
use crate::float::ball::radius::SLACK;
use crate::float::ball::{Ball, Width};
use crate::float::kernels::Backend;
use crate::float::limbs::with_limbs;
use crate::float::special::methods::*;
use crate::float::value::View;

/// `FUNCTION ORDER ARGUMENT VALUE`, from mpmath. Each value has far more bits than any enclosure of it here.
const VALUES: &str = include_str!("../../../tests/float/enclosures.txt");

fn rational(x: &Float) -> Rational {
    let x = x.view().unwrap();
    let magnitude = Rational::from(super::integer(x.limbs)) << (x.order - 64 * x.limbs.len() as i64) as i32;
    magnitude * Integer::from(if x.negative { -1 } else { 1 })
}

/// Each method for the function, and whether it is an asymptotic expansion that is taken beyond its reach.
fn enclosures<L: Backend>(w: Width<L>, function: &str, order: u64, x: View<'_>) -> Vec<(Ball<L>, bool)> {
    let stirling = |method: fn(&Shifted<L>) -> Ball<L>| {
        vec![(method(&Shifted::new(w.ball(x))), false), (method(&Shifted::by(w.ball(x), 0)), true)]
    };
    match function {
        "erfc" => vec![(w.one() - erf_by_series(w, x), false), (erfc_by_expansion(w, x), true)],
        "j" | "y" => {
            vec![(bessel_by_series(w, x, order, function == "y"), false), (hankel(w, x, order, function == "y"), true)]
        }
        "li2" => vec![(li2(w, x), false)],
        "lgamma" => stirling(|shifted| shifted.ln_gamma() - shifted.rising().ln()),
        "digamma" => stirling(Shifted::digamma),
        "trigamma" => stirling(Shifted::trigamma),
        _ => panic!("no method for {function}"),
    }
}

/// Returns how many enclosures had a tail that the true error was at least 2^-12 of.
fn check<L: Backend>(w: Width<L>, line: &str) -> usize {
    let [function, order, x, truth] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
    let (x, truth): (Float, Float) = (x.parse().unwrap(), truth.parse().unwrap());
    if w.bits() + 100 > truth.significant_bits() as i64 {
        return 0;
    }
    let (truth, mut sharp) = (rational(&truth), 0);
    for (ball, diverges) in enclosures(w, function, order.parse().unwrap(), x.view().unwrap()) {
        let place = format!("{function} {order} {x} in {} limbs", w.len());
        let holds = |slack: f64| ends(&ball, slack).is_none_or(|[low, high]| low <= truth && truth <= high);
        assert!(holds(SLACK), "{place}");
        assert!(diverges || w.len() < 4 || ball.is_tight(), "{place} says nothing");
        sharp += usize::from(diverges && ball.is_tight() && !holds(0.5f64.powi(12)));
    }
    sharp
}

#[test]
fn enclosures_hold_the_true_values() {
    for function in ["erfc ", "j ", "y ", "li2 ", "lgamma ", "digamma ", "trigamma "] {
        let mut sharp = 0;
        for line in VALUES.lines().filter(|line| line.starts_with(function)) {
            sharp += [1, 2, 3, 4, 5, 6, 41]
                .map(|len| with_limbs!(len, L => check(Width::<L>::new(len), line)))
                .iter()
                .sum::<usize>();
        }
        // Without its bound on the tail, each of these would have failed.
        assert!(sharp >= 5 || function == "li2 ", "only {sharp} enclosures of {function}depend on their tail");
    }
}
