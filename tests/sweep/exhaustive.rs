//! The short cuts give what the plain engine gives, to the last result.

use lastbit::library::Functions;
use lastbit::sweep::{FunctionId, Linked, OneByOne, Sweep};
use lastbit::{Float, Format, Nature, Operands, Operation, Results, Round, judge::Native};

use super::{Unary, correct, figures, single, sweep};

/// The real functions of one operand: all that have short cuts.
fn functions(format: Format) -> impl Iterator<Item = FunctionId> {
    let real = |it: &&Operation| it.nature() == Nature::Approximated || **it == Operation::Sqrt;
    let unary = |it: &&Operation| it.operands() == Operands::One && it.results() == Results::Float;
    Operation::ALL.iter().filter(real).filter(unary).map(move |&operation| FunctionId::new(operation, format).unwrap())
}

fn soak() -> usize {
    std::env::var("LASTBIT_SOAK").map_or(1, |times| times.parse().unwrap())
}

/// A table of the results to nearest, from `first` on. If it is `rough`, some are off in each way there is.
fn table(function: FunctionId, first: u128, len: u128, rough: bool) -> Unary {
    let (mut random, sign) = (fastrand::Rng::with_seed(first as u64), 1 << (function.format().bits().unwrap() - 1));
    let result = |x| {
        let right = correct(function, Round::NearestEven, x);
        let result = match if rough { random.u32(..2000) } else { u32::MAX } {
            0..40 => right + 1,
            40..80 => right.wrapping_sub(1),
            80 => right + 3,
            81 => right ^ sign,
            82 => sign - 1,
            83 => function.format().to_bits(&Float::INFINITY).unwrap_or(0),
            _ => right,
        };
        result & (2 * sign - 1)
    };
    let results: Vec<u128> = (first..first + len).map(result).collect();
    Unary::new(move |x| results[(x - first) as usize])
}

fn assert_agree(mut sweep: Sweep, subject: &Unary) {
    let quick = subject.under(&sweep);
    sweep.short_cuts = false;
    let plain = subject.under(&sweep);
    let what = format!("{} {} {:?}\n{quick}\n{plain}", sweep.function, sweep.rounding, sweep.ranges);
    assert!(quick.exhaustive && plain.exhaustive, "{what}");
    assert_eq!(
        (quick.inputs, quick.misrounded, quick.failed),
        (plain.inputs, plain.misrounded, plain.failed),
        "{what}"
    );
    assert!((quick.max_error - plain.max_error).abs() <= 1e-6 * plain.max_error.max(1.0), "{what}");
}

/// Each function gets all its inputs in one rounding, or in every one for a soak. Each rounding has several functions.
fn agree_on_all_of(format: Format, part: usize, parts: usize) {
    for (number, function) in functions(format).enumerate().skip(part).step_by(parts) {
        let subject = table(function, 0, 1 << format.bits().unwrap(), true);
        for &rounding in Round::ALL.iter().cycle().skip(number).take(soak().min(Round::ALL.len())) {
            let mut sweep = Sweep::new(function, rounding);
            sweep.max_error = [None, Some(1.25)][number % 2];
            assert_agree(sweep, &subject);
        }
    }
}

#[test]
fn short_cuts_agree_on_all_of_binary16() {
    agree_on_all_of(Format::Binary16, 0, 1);
}

#[test]
fn short_cuts_agree_on_the_other_narrow_formats() {
    agree_on_all_of(Format::Bfloat16, 0, if soak() > 1 { 1 } else { 11 });
    agree_on_all_of(Format::E5m2, 0, 1);
    agree_on_all_of(Format::E4m3, 0, 1);
}

#[test]
fn short_cuts_agree_on_runs_of_binary32_in_each_rounding() {
    const LEN: u32 = 96;
    for (number, function) in functions(Format::Binary32).enumerate() {
        let mut random = fastrand::Rng::with_seed(number as u64);
        for run in 0..6 * soak() {
            let reach = [127, 26, 6][run % 3];
            // Half of the runs cross from one binade to the next.
            let within = if random.bool() { (1 << 23) - LEN / 2 } else { random.u32(..(1 << 23) - LEN) };
            let first = u32::from(random.bool()) << 31 | random.u32(127 - reach..127 + reach) << 23 | within;
            let subject = table(function, first.into(), LEN.into(), run % 2 == 0);
            for rounding in Round::ALL {
                let mut sweep = sweep(&function.to_string(), rounding);
                let [near, far] = [first, first + LEN - 1].map(single);
                sweep.ranges = vec![if near < far { near..=far } else { far..=near }];
                sweep.max_error = [None, Some(0.75), Some(1.5)][(number + run / 2) % 3];
                assert_agree(sweep, &subject);
            }
        }
    }
}

#[test]
fn a_result_one_ulp_off_is_found_wherever_it_is() {
    const LEN: u32 = 4096;
    let places: [(&str, f32); 14] = [
        ("expf", 1.0),
        ("expf", std::f32::consts::LN_2),
        ("expf", 1e-30),
        ("expf", 1e30),
        ("expf", -1e30),
        ("expf", -100.0),
        ("logf", 1.0),
        ("sinf", 1e-40),
        ("sinf", -1e-20),
        ("sinf", 3e20),
        ("tanf", -7e5),
        ("tanhf", 50.0),
        ("cospif", 1e6),
        ("j1f", 5e9),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for ((name, x), rounding) in
        places.into_iter().flat_map(|place| [(place, Round::NearestEven), (place, Round::Down)])
    {
        let (mut sweep, first) = (sweep(name, rounding), x.to_bits() - LEN / 2);
        let [near, far] = [first, first + LEN - 1].map(single);
        (sweep.ranges, sweep.max_error) = (vec![if x > 0.0 { near..=far } else { far..=near }], Some(0.0));
        let right: Vec<u128> = (first..first + LEN).map(|x| correct(sweep.function, rounding, x.into())).collect();
        for planted in [0, LEN / 2, LEN - 1, random.u32(..LEN)] {
            let (mut results, up) = (right.clone(), random.bool());
            let result = &mut results[planted as usize];
            *result = if (up || *result << 97 == 0) && *result != 0x7f80_0000 { *result + 1 } else { *result - 1 };
            let summary = Unary::new(move |x| results[x as usize - first as usize]).under(&sweep);
            assert_eq!((summary.inputs, summary.misrounded, summary.failed), (LEN.into(), 1, 1), "{summary}");
            assert_eq!(summary.failing_inputs, [[single(first + planted).to_string()]], "{summary}");
        }
    }
}

#[test]
fn the_error_is_in_ulps_of_the_exact_value() {
    // The root of the number before 4 is just under half an ulp below 2, where the ulp doubles.
    let mut sweep = sweep("sqrtf", Round::Up);
    let before_four = single(4_f32.to_bits() - 1);
    sweep.ranges = vec![before_four.clone()..=before_four];
    let summary = Unary::new(|_| u128::from(2_f32.to_bits() + 1)).under(&sweep);
    assert!((summary.max_error - 2.5).abs() < 1e-6 && summary.failed == 1, "{summary}");
}

#[test]
fn with_no_bound_only_the_strict_rules_fail() {
    let mut sweep = sweep("exp:e5m2", Round::NearestEven);
    let function = sweep.function;
    let with = |x, y| Unary::new(move |at| if at == x { y } else { correct(function, Round::NearestEven, at) });
    // In e5m2, 1 is 0x3c, infinity 0x7c and the largest number 0x7b.
    let cases = [(0x3c, 0x50, 0), (0x00, 0x3d, 1), (0x3c, 0xc1, 1), (0x3c, 0x7c, 1), (0x7b, 0x7b, 1), (0x7e, 0x3c, 1)];
    for (x, y, failed) in cases {
        let summary = with(x, y).under(&sweep);
        assert_eq!((summary.inputs, summary.misrounded, summary.failed), (256, 1, failed), "{x:#x} to {y:#x}");
    }
    sweep.max_error = Some(2.0);
    assert_eq!(with(0x3c, 0x50).under(&sweep).failed, 1);
}

#[test]
fn functions_with_no_short_cut_go_by_the_engine() {
    for name in ["pow:e5m2", "frexp:e4m3", "sincos:e5m2", "lrint:e5m2", "floor:e4m3", "fmin:e4m3", "add:e4m3"] {
        let sweep = sweep(name, Round::Down);
        let function = sweep.function;
        let summary = sweep.run(move || OneByOne::new(Native, function, Round::Down)).unwrap();
        let operands = function.operation().operands().floats() as u32;
        assert!(summary.exhaustive && summary.passed() && summary.misrounded == 0, "{summary}");
        assert_eq!(summary.inputs, 1 << (8 * operands));
    }
    let sweep = sweep("add:e4m3", Round::Down);
    let function = sweep.function;
    let summary = sweep.run(move || OneByOne::new(Native, function, Round::Up)).unwrap();
    assert!(summary.failed > 0 && summary.failed == summary.misrounded, "{summary}");
}

#[test]
fn shards_and_threads_change_no_figure() {
    fn rough_exp(operands: &[f32], results: &mut [f32]) {
        results.iter_mut().zip(operands).for_each(|(y, x)| *y = (x / 2.0).exp().powi(2));
    }
    let function = Functions::new().add("expf", rough_exp).function("expf").unwrap();
    let mut sweep = sweep("expf", Round::NearestEven);
    sweep.ranges = vec![Float::from(-1.02)..=Float::from(-0.99)];
    let run = |sweep: &Sweep| {
        let function = function.clone();
        sweep.run(move || Linked::new(function.clone(), Round::NearestEven)).unwrap()
    };
    let whole = run(&sweep);
    assert!(whole.misrounded > 0 && whole.max_error > 1.0);
    sweep.threads = 3.try_into().unwrap();
    assert_eq!(figures(&run(&sweep)), figures(&whole));
    let shards = [0, 1, 2].map(|shard| {
        sweep.shard = (shard, 3);
        run(&sweep)
    });
    assert_eq!(shards.iter().map(|shard| shard.inputs).sum::<u64>(), whole.inputs);
    assert_eq!(shards.iter().map(|shard| shard.misrounded).sum::<u64>(), whole.misrounded);
    assert!((shards.iter().map(|shard| shard.max_error).fold(0.0, f64::max) - whole.max_error).abs() < 1e-6);
}

#[test]
fn a_panic_is_narrowed_to_its_input() {
    let mut sweep = sweep("sqrtf", Round::NearestEven);
    sweep.ranges = vec![Float::ONE..=Float::from(1.01)];
    let summary = Unary::new(|x| {
        assert_ne!(x, 0x3f80_1234, "planted");
        f32::from_bits(x as u32).sqrt().to_bits().into()
    })
    .under(&sweep);
    assert!(summary.partial && !summary.exhaustive && !summary.passed());
    assert_eq!(summary.fault.unwrap().input.unwrap(), ["0x1.002468p0"]);
}
