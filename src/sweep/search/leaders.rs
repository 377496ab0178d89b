//! The inputs with the greatest errors so far, kept apart so that one peak does not hide the others.

use std::sync::Arc;

use fastrand::Rng;

use crate::sweep::axis::Axis;
use crate::sweep::function::{Input, Slot};
use crate::sweep::tally::Sample;

/// Each league cuts a binade into 2 to the power of this many cells, and keeps one input from a cell.
const CELL_BITS: [u32; 3] = [1, 6, 16];

/// The cells that a league keeps.
const PLACES: usize = 256;

struct Entry {
    cell: [i128; 3],
    sample: Sample,
}

pub(super) struct Leaders {
    axes: Arc<[Axis]>,
    /// Each by falling error.
    leagues: [Vec<Entry>; CELL_BITS.len()],
}

impl Leaders {
    pub fn new(axes: Arc<[Axis]>) -> Self {
        Self { axes, leagues: Default::default() }
    }

    pub fn offer(&mut self, sample: Sample) {
        for (league, bits) in self.leagues.iter_mut().zip(CELL_BITS) {
            let rank = league.partition_point(|entry| entry.sample.error >= sample.error);
            if rank == PLACES {
                continue;
            }
            let cell = std::array::from_fn(|place| {
                let Some(axis) = self.axes.get(place) else { return 0 };
                let dropped = if axis.slot == Slot::Float { axis.binade().ilog2().saturating_sub(bits) } else { 0 };
                axis.ordinal(sample.input[place]) >> dropped
            });
            match league.iter().position(|entry| entry.cell == cell) {
                Some(holder) if holder < rank => continue,
                Some(holder) => _ = league.remove(holder),
                None => league.truncate(PLACES - 1),
            }
            league.insert(rank, Entry { cell, sample });
        }
    }

    /// A leader. The first is picked about as often as the next two, and those as the next four.
    pub fn pick(&self, random: &mut Rng) -> Option<Input> {
        let league = random.choice(&self.leagues)?;
        let among = (1 << random.u32(..=PLACES.ilog2())).min(league.len());
        random.choice(&league[..among]).map(|entry| entry.sample.input)
    }
}
