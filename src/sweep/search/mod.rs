//! A search for the greatest error, where the inputs are too many to try.
//!
//! The user's list and the hard inputs of `landmarks` come first. Then each task draws groups of inputs: most about one
//! of the `leaders`, the others about a landmark or in a binade picked at random. The best of each group may become a
//! leader. Distances from a group's centre are spread evenly over all scales, which serves both kinds of peak: at a
//! zero of the function the error grows as the distance shrinks, and elsewhere it is noise under a smooth envelope.

mod group;
mod landmarks;
mod leaders;
mod sieve;

use std::sync::Arc;

use fastrand::Rng;

use super::Sweep;
use super::axis::{Axis, input_at};
use super::crew::{Plan, Task};
use super::function::{Input, Slot};
use super::referee::Referee;
use super::short_cuts::Stretch;
use super::tally::{Sample, Tally};
use crate::float::Float;
use group::Group;
use leaders::Leaders;

/// The tasks that are out at a time. Each knows what was found so many tasks before it.
const WINDOW: u64 = 128;

/// The groups of a task.
const GROUPS: u64 = 8;

/// The least and greatest size of a group that the engine judges, and of one that a short cut may. Sizes grow with
/// the search, so that a short one has many generations too.
const GROUP_SIZES: (u64, u64) = (4, 512);
const DENSE_SIZES: (u64, u64) = (64, 24 << 10);

/// The listed inputs of a task.
const LISTED: usize = 256;

pub(super) struct Search {
    referee: Referee,
    axes: Arc<[Axis]>,
    /// The inputs that come first, and how many of them have been handed out.
    listed: Vec<Input>,
    next_listed: usize,
    landmarks: Vec<Input>,
    leaders: Leaders,
    stretches: bool,
    random: Rng,
    issued: u64,
    count: Option<u64>,
}

impl Search {
    /// Tries `listed`, and goes on until `count` inputs in all have been tried.
    pub fn new(sweep: &Sweep, referee: Referee, axes: &[Axis], mut listed: Vec<Input>, count: Option<u64>) -> Self {
        let mut random = Rng::with_seed(sweep.seed ^ u64::from(sweep.shard.0).rotate_right(16));
        let searches = count.is_none_or(|count| count > listed.len() as u64);
        let landmarks = if searches { landmarks::all(&referee, axes, &mut random) } else { Vec::new() };
        listed.extend(&landmarks);
        let axes: Arc<[Axis]> = axes.iter().map(|axis| axis.numbers()).collect();
        let leaders = Leaders::new(Arc::clone(&axes));
        let stretches = sweep.short_cuts && Stretch::serves(&referee);
        Self { referee, axes, listed, next_listed: 0, landmarks, leaders, stretches, random, issued: 0, count }
    }

    fn centre(&mut self) -> (Input, Origin) {
        let known = match self.random.u32(..100) {
            ..70 => self.leaders.pick(&mut self.random).map(|leader| (leader, Origin::Leader)),
            70..80 => self.random.choice(&self.landmarks).map(|&landmark| (landmark, Origin::Landmark)),
            _ => None,
        };
        known.unwrap_or_else(|| (input_at(&self.axes, |_, axis| anywhere(axis, &mut self.random)), Origin::Anywhere))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Leader,
    Landmark,
    Anywhere,
}

impl Plan for Search {
    fn next(&mut self, found: &Tally) -> Option<Task> {
        let mut left = self.count.map_or(u64::MAX, |count| count - self.issued);
        if left == 0 {
            return None;
        }
        let referee = self.referee;
        if self.next_listed < self.listed.len() {
            let size = left.min(LISTED as u64) as usize;
            let inputs: Vec<Input> = self.listed[self.next_listed..].iter().take(size).copied().collect();
            self.next_listed += inputs.len();
            self.issued += inputs.len() as u64;
            return Some(Arc::new(move |caller, tally| {
                let mut seen = Vec::new();
                referee.try_all(&inputs, caller, tally, |&input, error| seen.push(Sample { input, error }))?;
                seen.sort_by(|a, b| b.error.total_cmp(&a.error));
                tally.promising = seen.into_iter().take(4 * GROUPS as usize).collect();
                Ok(())
            }));
        }
        // The tasks that are out then have about a sixteenth as many inputs as the search so far.
        let mean = self.issued / (16 * WINDOW * GROUPS);
        let dense_size = Some(DENSE_SIZES.1.min(3 * mean)).filter(|&size| self.stretches && size >= DENSE_SIZES.0);
        let size = dense_size.map_or(mean, u64::isqrt).clamp(GROUP_SIZES.0, GROUP_SIZES.1);
        let group = |number| {
            let (centre, origin) = self.centre();
            let dense_size = dense_size.filter(|_| origin == Origin::Leader && number % 2 == 0);
            let (size, near, dense) =
                (left.min(dense_size.unwrap_or(size)), origin != Origin::Anywhere, dense_size.is_some());
            left -= size;
            self.issued += size;
            Group { centre, near, dense, size }
        };
        let groups: Vec<Group> = (0..GROUPS).map(group).collect();
        let (axes, seed, record) = (Arc::clone(&self.axes), self.random.u64(..), found.worst);
        Some(Arc::new(move |caller, tally| {
            let mut random = Rng::with_seed(seed);
            tally.worst = record;
            groups.iter().try_for_each(|group| group.run(&referee, &axes, &mut random, caller, tally))
        }))
    }

    fn learn(&mut self, found: &Tally) {
        found.promising.iter().for_each(|sample| self.leaders.offer(*sample));
    }

    fn window(&self, _merged: u64) -> usize {
        WINDOW as usize
    }

    fn total(&self) -> Option<u64> {
        self.count
    }
}

/// An ordinal whose binade is either any, or near that of 1, where most functions change their method.
fn anywhere(axis: &Axis, random: &mut Rng) -> i128 {
    let magnitude = match (axis.slot, axis.place(&Float::ONE)) {
        (Slot::Float, Some(one)) if random.u32(..4) > 0 => {
            let reach = axis.binade() << random.u32(1..7);
            one.saturating_add(random.i128(-reach..reach))
        }
        (Slot::Float, _) => return random.i128(axis.low..=axis.high),
        (Slot::Integer, _) => {
            let most_bits = if random.bool() { 8 } else { 63 };
            let bits = random.u32(1..=most_bits);
            random.i128(0..1 << bits)
        }
    };
    let ordinal = if random.bool() { magnitude } else { !magnitude };
    [ordinal, !ordinal].into_iter().find(|&it| axis.holds(it)).unwrap_or_else(|| random.i128(axis.low..=axis.high))
}
