//! The search of wide formats.

use lastbit::judge::Native;
use lastbit::sweep::{Budget, Inputs, OneByOne, Sweep};
use lastbit::{Float, Round};

use super::{Unary, figures, sweep};

fn searching(name: &str, rounding: Round, count: u64) -> Sweep {
    let mut sweep = sweep(name, rounding);
    sweep.budget = Some(Budget::Count(count));
    sweep
}

fn double(function: fn(f64) -> f64) -> Unary {
    Unary::new(move |x| function(f64::from_bits(x as u64)).to_bits().into())
}

#[test]
fn a_seed_and_a_count_give_one_result_on_any_number_of_threads() {
    let (mut sweep, subject) = (searching("tanh", Round::NearestEven, 600_000), double(|x| (x * 3.0 / 3.0).tanh()));
    let alone = subject.under(&sweep);
    assert!(alone.inputs == 600_000 && !alone.exhaustive && alone.max_error > 1.0, "{alone}");
    sweep.threads = 5.try_into().unwrap();
    assert_eq!(figures(&subject.under(&sweep)), figures(&alone));
    sweep.seed = 1;
    assert_ne!(subject.under(&sweep).worst_input, alone.worst_input);
}

#[test]
fn it_closes_in_on_a_narrow_peak() {
    // The error grows toward a point that is no landmark, to a million ulps.
    const PEAK: u128 = 0x4007_3a51_c29d_84e7;
    let mut sweep = searching("log", Round::NearestEven, 1_200_000);
    sweep.ranges = vec![Float::from(2)..=Float::from(100)];
    let ln = |x: u128| u128::from(f64::from_bits(x as u64).ln().to_bits());
    let summary = Unary::new(move |x| ln(x) + (1e6 / (1.0 + x.abs_diff(PEAK) as f64).powf(0.25)) as u128).under(&sweep);
    assert!(summary.max_error > 1e5, "{summary}");
}

#[test]
fn it_finds_a_fault_at_the_edge_of_overflow() {
    let summary = double(|x| (x.exp() + (-x).exp()) / 2.0).under(&searching("cosh", Round::NearestEven, 5000));
    let is_near_overflow =
        |input: &Vec<String>| (709.7..710.5).contains(&input[0].parse::<Float>().unwrap().to_f64(Round::Up).abs());
    assert!(summary.failed > 0 && summary.failing_inputs.iter().all(is_near_overflow), "{summary}");
}

#[test]
fn every_shape_of_function_is_searched() {
    for name in
        ["powl", "expf128", "fma", "jn", "ldexp", "pown", "remquo", "sincosf", "lgamma_r", "ilogb", "llrint", "modf"]
    {
        let mut sweep = searching(name, Round::Up, 1500);
        sweep.seed = 7;
        let function = sweep.function;
        let summary = sweep.run(move || OneByOne::new(Native, function, Round::Up)).unwrap();
        assert!(summary.passed() && summary.misrounded == 0 && summary.inputs == 1500, "{summary}");
    }
}

#[test]
fn listed_inputs_come_first_and_alone_unless_there_is_a_budget() {
    let mut sweep = sweep("sqrt", Round::NearestEven);
    sweep.inputs = Some(Inputs::read("2\n0x1.23456789abcdep7\n", sweep.function).unwrap());
    let subject = double(|x| if x.to_bits() == 0x4062_3456_789a_bcde { 12.0 } else { x.sqrt() });
    let listed = subject.under(&sweep);
    assert_eq!((listed.inputs, listed.failed, &listed.worst_input[0][..]), (2, 1, "0x1.23456789abcdep7"));
    sweep.budget = Some(Budget::Count(500));
    let searched = subject.under(&sweep);
    assert!(searched.inputs == 500 && searched.failing_inputs == listed.failing_inputs);
}
