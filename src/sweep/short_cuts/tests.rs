//! The enclosures hold the engine's values over whole runs, where a wrong bound would show.

use super::Stretch;
use super::analysis::Family;
use super::model::{Model, Modeller, Run, Values};
use super::screen::{BLOCK, Enclosures, STAND_IN_ERROR};
use crate::float::{Context, Float, Format, Operation, Round};
use crate::sweep::axis::Axis;
use crate::sweep::referee::Referee;
use crate::sweep::tally::Tally;
use crate::sweep::{FunctionId, Slot, Sweep};

/// The runs of each function. `LASTBIT_SOAK` multiplies them.
const RUNS: usize = 60;

fn soak() -> usize {
    std::env::var("LASTBIT_SOAK").map_or(1, |times| times.parse().unwrap())
}

struct Check {
    operation: Operation,
    random: fastrand::Rng,
    enclosed: usize,
}

impl Check {
    fn exact(&self, x: f64) -> Float {
        Context::unbounded(100, Round::Odd).unwrap().apply(self.operation, &[x.into()], 0).unwrap().value
    }

    /// Follows one branch of the cuts down to a model, and tries it at a few places.
    fn run(&mut self, modeller: &Modeller, run: Run) {
        let places = [0, run.len - 1, self.random.usize(..run.len), self.random.usize(..run.len), run.len * 5 / 8];
        let what = format!("{} over {run:?}", self.operation);
        match modeller.model(run) {
            Model::Unknown => {}
            Model::Halves => {
                let (len, start) = (run.len / 2, self.random.usize(..2) * run.len / 2);
                self.run(modeller, Run { first: run.at(start), last: run.at(start + len - 1), len });
            }
            Model::Repeats(period) => places.into_iter().for_each(|place| {
                assert!(self.exact(run.at(place)).is_identical(&self.exact(run.at(place % period))), "{what}");
            }),
            Model::Overflows => places.into_iter().for_each(|place| {
                let [exact, first] = [place, 0].map(|place| self.exact(run.at(place)));
                assert!(exact.exponent() > Some(127) && exact.is_sign_negative() == first.is_sign_negative(), "{what}");
            }),
            Model::Enclosed(values) => {
                self.values(values, run, &places, &what);
                self.enclosed += 1;
            }
        }
    }

    fn values(&self, mut values: Values<'_>, run: Run, places: &[usize], what: &str) {
        let (mut block, wide) = (Enclosures::default(), Context::unbounded(100, Round::Odd).unwrap());
        for start in (0..run.len).step_by(BLOCK) {
            values.enclose(start, &mut block);
            for &place in places.iter().filter(|&&place| place / BLOCK == start / BLOCK) {
                let (exact, midpoint) = (self.exact(run.at(place)), Float::from(block.midpoints[place % BLOCK]));
                let radius = block.radii[place % BLOCK];
                if radius >= block.midpoints[place % BLOCK].abs() {
                    // It holds zero, and so settles nothing.
                    continue;
                } else if radius > 0.0 {
                    assert!(
                        wide.sub(&exact, &midpoint).unwrap().value.abs() <= Float::from(radius),
                        "{what} at {place}"
                    );
                    continue;
                }
                for context in Round::ALL.map(|rounding| Context::ieee(Format::Binary32, rounding)) {
                    let [left, right] = [&exact, &midpoint].map(|x| context.round(x).unwrap().value);
                    assert!(left.is_identical(&right), "{what} at {place}");
                    assert!(
                        left.is_infinite() || crate::judge::error_in_ulps(&midpoint, &exact, context) <= STAND_IN_ERROR
                    );
                }
            }
        }
    }
}

#[test]
fn every_model_holds_the_exact_values() {
    let runs = RUNS * soak();
    for &operation in Operation::ALL.iter().filter(|&&operation| Family::of(operation).is_some()) {
        let modeller = Modeller::new(FunctionId::new(operation, Format::Binary32).unwrap()).unwrap();
        let mut check = Check { operation, random: fastrand::Rng::with_seed(operation as u64), enclosed: 0 };
        for number in 0..runs {
            // Any binade, or one near 1; any part of it, or one of its ends.
            let reach = [127, 30, 7][number % 3];
            let (binade, part) =
                (check.random.u32(127 - reach..=127 + reach), check.random.i32(-32..160).clamp(0, 127));
            let bits = u32::from(check.random.bool()) << 31 | binade << 23 | (part as u32) << 16;
            let [first, last] = [bits, bits | 0xffff].map(|bits| f32::from_bits(bits).into());
            check.run(&modeller, Run { first, last, len: 1 << 16 });
        }
        assert!(check.enclosed > runs / 8, "{operation} has few enclosures");
    }
}

#[test]
fn a_stretch_gives_the_verdicts_of_the_engine() {
    let operations = Operation::ALL.iter().filter(|&&operation| Family::of(operation).is_some());
    for (&operation, rounding) in operations.zip(Round::VERSION_1.iter().cycle()) {
        let (function, mut random) =
            (FunctionId::new(operation, Format::Binary64).unwrap(), fastrand::Rng::with_seed(1));
        let axis = Axis::whole(function, Slot::Float);
        let (referee, mut settled) = (Referee::new(&Sweep::new(function, *rounding), &[axis]), 0);
        for number in 0..24 * soak() {
            let reach = [3, 3, 12, 300][number % 4] * axis.binade();
            let magnitude = axis.place(&Float::ONE).unwrap() + random.i128(-reach..reach);
            let centre = if random.bool() { magnitude } else { !magnitude };
            let Some(stretch) = Stretch::about(&referee, &axis, centre) else { continue };
            for offset in [-stretch.reach, stretch.reach, random.i128(-stretch.reach..stretch.reach)] {
                let input = [axis.bits(centre + offset), 0, 0];
                let correct = function.encode(Slot::Float, &referee.correct(&input).unwrap()[0].value).unwrap();
                let result = correct + random.u128(..3) - 1;
                let quick = stretch.measure(offset as i64, result).and_then(|it| stretch.settle(it, f64::INFINITY));
                let Some(quick) = quick else { continue };
                let plain = referee.add(&input, Some(&[result]), &mut Tally::default()).unwrap();
                let agree = (quick.misrounded, quick.failed) == (plain.misrounded, plain.failed);
                assert!(
                    agree && (quick.error - plain.error).abs() < 1e-4,
                    "{operation} at {input:x?}: {quick:?} {plain:?}"
                );
                settled += 1;
            }
        }
        assert!(settled > 0, "{operation} has no stretch");
    }
}
