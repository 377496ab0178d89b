//! Sweeps a function of one narrow operand, run by run.

use std::ops::RangeInclusive;

use super::model::{Model, Modeller, Run, Values};
use super::screen::{BLOCK, Enclosures, Screen};
use crate::float::{Format, Round};
use crate::sweep::caller::{Caller, Halt};
use crate::sweep::function::{Input, Slot};
use crate::sweep::referee::Referee;
use crate::sweep::tally::{Finding, Tally};

/// The inputs that the subject is handed at a time, and the longest run.
const BATCH: usize = 1 << 16;

pub(in crate::sweep) struct Runs {
    referee: Referee,
    modeller: Modeller,
    screen: Screen,
    /// For a format of at most 16 bits, the binary32 bits of each of its values. It is empty for binary32.
    widened: Vec<u32>,
}

/// Consecutive inputs of one sign, by increasing magnitude.
#[derive(Clone, Copy)]
struct Calls<'a> {
    operands: &'a [u32],
    results: &'a [u32],
    /// The results as binary32.
    widened: &'a [u32],
}

impl Calls<'_> {
    fn part(self, start: usize, len: usize) -> Self {
        let part = start..self.operands.len().min(start + len);
        Self {
            operands: &self.operands[part.clone()],
            results: &self.results[part.clone()],
            widened: &self.widened[part],
        }
    }

    fn input(self, place: usize) -> Input {
        [self.operands[place].into(), 0, 0]
    }
}

impl Runs {
    /// `None` if the function has no short cut.
    pub fn new(referee: Referee) -> Option<Self> {
        let (function, single) = (referee.function, Format::Binary32);
        let format = function.format();
        let within_binary32 = format.precision() <= single.precision()
            && format.max_exponent() <= single.max_exponent()
            && format.min_exponent() >= single.min_exponent();
        if !function.is_narrow() || !(format == single || function.width() <= 16 && within_binary32) {
            return None;
        }
        let modeller = Modeller::new(function)?;
        let widen = |bits| function.decode(Slot::Float, bits).to_f32(Round::NearestEven).to_bits();
        let widened = if format == single { Vec::new() } else { (0..1 << function.width()).map(widen).collect() };
        Some(Self { referee, modeller, screen: Screen::new(referee.context, referee.tolerance), widened })
    }

    /// Tries each of these bit patterns, which have one sign.
    pub fn sweep(&self, patterns: RangeInclusive<u32>, caller: &mut Caller<'_>, tally: &mut Tally) -> Result<(), Halt> {
        let (first, last) = patterns.into_inner();
        let most = BATCH.min((last - first) as usize + 1);
        let (mut operands, mut results) = (vec![0; most], vec![0; most]);
        let mut scratch = Enclosures::default();
        let binade = 1 << (self.referee.context.precision() - 1);
        for start in (first..=last).step_by(BATCH) {
            let len = most.min((last - start) as usize + 1);
            let (operands, results) = (&mut operands[..len], &mut results[..len]);
            count_up(start, operands);
            let unsupported = caller.narrow(operands, results)?;
            if !unsupported.is_empty() {
                for (place, (&operand, &result)) in operands.iter().zip(&*results).enumerate() {
                    let result = unsupported.binary_search(&place).is_err().then_some([result.into()]);
                    self.referee.add(&[operand.into(), 0, 0], result.as_ref().map(|it| &it[..]), tally);
                }
                continue;
            }
            let widened: Option<Vec<u32>> =
                (!self.widened.is_empty()).then(|| results.iter().map(|&bits| self.widen(bits)).collect());
            let calls = Calls { operands, results, widened: widened.as_deref().unwrap_or(results) };
            let mut place = 0;
            while place < len {
                let in_binade = binade - operands[place] as usize % binade;
                self.run(calls.part(place, in_binade), &mut scratch, tally);
                place += in_binade;
            }
        }
        Ok(())
    }

    fn widen(&self, bits: u32) -> u32 {
        if self.widened.is_empty() { bits } else { self.widened[bits as usize % self.widened.len()] }
    }

    /// Judges calls whose operands lie in one binade.
    fn run(&self, calls: Calls<'_>, scratch: &mut Enclosures, tally: &mut Tally) {
        let len = calls.operands.len();
        let [first, last] = [0, len - 1].map(|place| f32::from_bits(self.widen(calls.operands[place])).into());
        match self.modeller.model(Run { first, last, len }) {
            Model::Unknown => (0..len).for_each(|place| _ = self.ask_engine(calls, place, tally)),
            Model::Halves => {
                let half = len.div_ceil(2);
                self.run(calls.part(0, half), scratch, tally);
                self.run(calls.part(half, half), scratch, tally);
            }
            Model::Repeats(period) => self.repeats(calls, period, |_| true, tally),
            // A wrong finite result has an error that depends on the exact value.
            Model::Overflows => self.repeats(calls, 1, |first| !first.misrounded || first.error.is_infinite(), tally),
            Model::Enclosed(mut values) => {
                for start in (0..len).step_by(BLOCK) {
                    values.enclose(start, scratch);
                    if start == 0 && matches!(values, Values::Flat(_)) && self.all_alike(calls, scratch, tally) {
                        break;
                    }
                    self.block(calls.part(start, BLOCK), scratch, tally);
                }
            }
        }
    }

    /// Counts a flat run at once, if its results are all the same and pass.
    fn all_alike(&self, calls: Calls<'_>, exact: &Enclosures, tally: &mut Tally) -> bool {
        let first = self.screen.settle(exact, 0, calls.widened[0], tally.record());
        let passed = first.filter(|first| !first.failed && are_same(&calls.widened[1..], calls.widened));
        passed.map(|finding| self.count_passed(calls, finding.misrounded, finding.error, tally)).is_some()
    }

    /// Counts results that pass, are no record, and are all misrounded or all not.
    fn count_passed(&self, calls: Calls<'_>, misrounded: bool, error: f64, tally: &mut Tally) {
        let len = calls.operands.len();
        tally.inputs += len as u64;
        tally.misrounded += if misrounded { len as u64 } else { 0 };
        (0..len).step_by(BLOCK).for_each(|place| self.referee.plot(&calls.input(place), error, tally));
    }

    fn ask_engine(&self, calls: Calls<'_>, place: usize, tally: &mut Tally) -> Option<Finding> {
        self.referee.add(&calls.input(place), Some(&[calls.results[place].into()]), tally)
    }

    /// Where the exact values repeat, a result that repeats too has the verdict that it had in the first period.
    fn repeats(&self, calls: Calls<'_>, period: usize, holds_again: impl Fn(&Finding) -> bool, tally: &mut Tally) {
        let len = calls.operands.len();
        let mut first = |place| self.ask_engine(calls, place, tally).filter(&holds_again);
        let findings: Vec<Option<Finding>> = (0..period.min(len)).map(&mut first).collect();
        let all_right = findings.iter().all(|finding| finding.is_some_and(|finding| !finding.misrounded));
        let greatest = findings.iter().flatten().fold(0.0, |greatest, finding| finding.error.max(greatest));
        if all_right && len > period && are_same(&calls.widened[period..], calls.widened) {
            return self.count_passed(calls.part(period, len), false, greatest, tally);
        }
        for place in period..len {
            let earlier = place % period;
            match findings[earlier].filter(|_| is_same(calls.widened[place], calls.widened[earlier])) {
                Some(finding) => tally.count(&calls.input(place), finding),
                None => _ = self.ask_engine(calls, place, tally),
            }
        }
    }

    fn block(&self, calls: Calls<'_>, exact: &Enclosures, tally: &mut Tally) {
        if let Some((misrounded, greatest)) = self.screen.pass(exact, calls.widened, tally.record()) {
            tally.inputs += calls.operands.len() as u64;
            tally.misrounded += misrounded;
            return self.referee.plot(&calls.input(0), greatest, tally);
        }
        for (place, &result) in calls.widened.iter().enumerate() {
            match self.screen.settle(exact, place, result, tally.record()) {
                Some(finding) => {
                    tally.count(&calls.input(place), finding);
                    self.referee.plot(&calls.input(place), finding.error, tally);
                }
                None => _ = self.ask_engine(calls, place, tally),
            }
        }
    }
}

/// Whether two binary32 numbers are the same, or both NaN.
#[inline(always)]
fn is_same(x: u32, y: u32) -> bool {
    (x == y) | (f32::from_bits(x).is_nan() & f32::from_bits(y).is_nan())
}

vectorised! {
    fn are_same(left: &[u32], right: &[u32]) -> bool {
        left.iter().zip(right).fold(0, |differing, (&x, &y)| differing | u32::from(!is_same(x, y))) == 0
    }
}

vectorised! {
    fn count_up(start: u32, patterns: &mut [u32]) {
        patterns.iter_mut().enumerate().for_each(|(place, bits)| *bits = start.wrapping_add(place as u32));
    }
}
