//! Inputs that are drawn together, of which the best may lead the search on.

use fastrand::Rng;

use crate::sweep::axis::{Axis, input_at};
use crate::sweep::caller::{Caller, Halt};
use crate::sweep::function::{Input, Slot};
use crate::sweep::referee::Referee;
use crate::sweep::short_cuts::{REACH_BITS, Stretch};
use crate::sweep::tally::{Sample, Tally};

/// The stretches that a dense group looks for before it falls back on the engine.
const ATTEMPTS: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Group {
    pub centre: Input,
    /// Whether the inputs lie at all scales about the centre, or evenly over its binade.
    pub near: bool,
    /// Whether just one is drawn like that, and the group lies in a stretch about it.
    pub dense: bool,
    pub size: u64,
}

impl Group {
    pub fn run(
        &self,
        referee: &Referee,
        axes: &[Axis],
        random: &mut Rng,
        caller: &mut Caller<'_>,
        tally: &mut Tally,
    ) -> Result<(), Halt> {
        let mut best: Option<Sample> = None;
        let mut see = |input: &Input, error: f64| {
            if error.is_finite() && best.is_none_or(|best| error > best.error) {
                best = Some(Sample { input: *input, error });
            }
        };
        let axis = &axes[0];
        let stretch = (0..if self.dense { ATTEMPTS } else { 0 }).find_map(|_| {
            let centre = axis.ordinal(self.draw(axes, random)[0]);
            Stretch::about(referee, axis, centre, random.u32(REACH_BITS.0 + 8..=REACH_BITS.1))
        });
        if let Some(stretch) = stretch {
            let reach = stretch.reach as i64;
            let input = |_| [axis.bits(stretch.centre + i128::from(random.i64(-reach..=reach))), 0, 0];
            caller.each(&(0..self.size).map(input).collect::<Vec<_>>(), |input, results| {
                let offset = axis.ordinal(input[0]) - stretch.centre;
                let settled = results.and_then(|results| stretch.settle(offset, results[0], tally.record()));
                if let Some(finding) = settled {
                    tally.count(input, finding);
                    referee.plot(input, finding.error, tally);
                }
                if let Some(finding) = settled.or_else(|| referee.add(input, results, tally)) {
                    see(input, finding.error);
                }
            })?;
        } else {
            let inputs: Vec<Input> = (0..self.size).map(|_| self.draw(axes, random)).collect();
            referee.try_all(&inputs, caller, tally, &mut see)?;
        }
        tally.promising.extend(best);
        Ok(())
    }

    fn draw(&self, axes: &[Axis], random: &mut Rng) -> Input {
        // Several operands move at one scale, or one moves alone.
        let (scale, alone) = (random.f64(), random.usize(..2 * axes.len()));
        input_at(axes, |place, axis| {
            let centre = axis.ordinal(self.centre[place]).clamp(axis.low, axis.high);
            let widest = match axis.slot {
                Slot::Float => axis.binade() * 4,
                Slot::Integer => centre.abs() + 1,
            };
            let reach = match self.near {
                true if alone < axes.len() && alone != place => 0,
                true => 1 << (scale * f64::from(widest.ilog2() + 1)) as u32,
                false => widest / 8,
            };
            random.i128(centre.saturating_sub(reach).max(axis.low)..=centre.saturating_add(reach).min(axis.high))
        })
    }
}
