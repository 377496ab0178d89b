//! Inputs that are drawn together, of which the best may lead the search on.

use fastrand::Rng;

use super::sieve::Sieve;
use crate::sweep::axis::{Axis, input_at};
use crate::sweep::caller::{Caller, Halt};
use crate::sweep::function::{Input, Slot};
use crate::sweep::referee::Referee;
use crate::sweep::short_cuts::Stretch;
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
        let axis = &axes[0];
        let stretch = (0..if self.dense { ATTEMPTS } else { 0 })
            .find_map(|_| Stretch::about(referee, axis, axis.ordinal(self.draw(axes, random)[0])));
        let mut best = None;
        if let Some(stretch) = stretch {
            best = Sieve { referee, axis, stretch }.run(self.size, random, caller, tally)?;
        } else {
            let inputs: Vec<Input> = (0..self.size).map(|_| self.draw(axes, random)).collect();
            referee.try_all(&inputs, caller, tally, |&input, error| {
                Sample { input, error }.replace_if_better(&mut best)
            })?;
        }
        tally.promising.extend(best);
        Ok(())
    }

    fn draw(&self, axes: &[Axis], random: &mut Rng) -> Input {
        // Several operands move at one scale, or one moves alone.
        let (scale, alone) = (random.f64(), random.usize(..2 * axes.len()));
        // A nearer stretch would be the one that the centre came from.
        let scale = if self.dense { 0.5 + scale / 2.0 } else { scale };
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
