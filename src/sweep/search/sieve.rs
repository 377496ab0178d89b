//! Closes in on the greatest error within one stretch.
//!
//! Over 2^24 or so neighbouring operands, each value that a function rounds on its way is nearly linear in the operand.
//! So is each rounding's error, until it wraps. If `a`, `b` and `c` have large errors of one sign, all their roundings
//! went far in the same directions, and often so do those of `a + b - c`. This is differential evolution, and it
//! finds what several times as many random draws would.

use fastrand::Rng;

use crate::sweep::axis::Axis;
use crate::sweep::caller::{Caller, Halt};
use crate::sweep::function::Input;
use crate::sweep::referee::Referee;
use crate::sweep::short_cuts::Stretch;
use crate::sweep::tally::{Sample, Tally};

/// The inputs of a generation, and how many of the best so far are the parents of the next.
const GENERATION: u64 = 1024;
const PARENTS: usize = 96;

pub(super) struct Sieve<'a> {
    pub referee: &'a Referee,
    pub axis: &'a Axis,
    pub stretch: Stretch,
}

impl Sieve<'_> {
    /// Tries so many inputs, and returns the best.
    pub fn run(
        &self,
        size: u64,
        random: &mut Rng,
        caller: &mut Caller<'_>,
        tally: &mut Tally,
    ) -> Result<Option<Sample>, Halt> {
        let Self { referee, axis, stretch } = self;
        let (reach, mut best) = (stretch.reach as i64, None);
        // Offsets from the centre, with their errors times `sign`, which is that of the first generation's greatest.
        let (mut parents, mut sign) = (Vec::<(i64, f64)>::new(), 1.0);
        for tried in (0..size).step_by(GENERATION as usize) {
            let draw = |_| {
                let mut parent = || random.choice(&parents).map(|parent| parent.0);
                let child = parent().zip(parent()).zip(parent()).map(|((a, b), c)| a + b - c);
                let offset =
                    child.filter(|child| child.abs() <= reach).unwrap_or_else(|| random.i64(-reach / 4..=reach / 4));
                [axis.bits(stretch.centre + i128::from(offset)), 0, 0]
            };
            let inputs: Vec<Input> = (0..GENERATION.min(size - tried)).map(draw).collect();
            let least = parents.get(PARENTS - 1).map_or(f64::NEG_INFINITY, |last| last.1);
            caller.each(&inputs, |input, results| {
                let offset = (axis.ordinal(input[0]) - stretch.centre) as i64;
                let measured = results.and_then(|results| stretch.measure(offset, results[0]));
                parents.extend(measured.map(|it| (offset, sign * it.distance)).filter(|child| child.1 > least));
                let settled = measured.and_then(|measured| stretch.settle(measured, tally.record()));
                if let Some(finding) = settled {
                    tally.count(input, finding);
                    referee.plot(input, finding.error, tally);
                }
                if let Some(finding) = settled.or_else(|| referee.add(input, results, tally)) {
                    Sample { input: *input, error: finding.error }.replace_if_better(&mut best);
                }
            })?;
            let greatest = || parents.iter().map(|parent| parent.1).max_by(|a, b| a.abs().total_cmp(&b.abs()));
            if tried == 0 && greatest() < Some(0.0) {
                sign = -1.0;
                parents.iter_mut().for_each(|parent| parent.1 *= sign);
            }
            parents.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
            parents.dedup();
            parents.truncate(PARENTS);
        }
        Ok(best)
    }
}
