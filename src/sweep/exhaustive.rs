//! Every input of a function.

use std::iter::StepBy;
use std::ops::Range;
use std::sync::Arc;

use super::Sweep;
use super::axis::{Axis, input_at};
use super::crew::{Plan, Task};
use super::function::{Input, Slot};
use super::referee::Referee;
use super::short_cuts::Runs;
use super::tally::Tally;

/// The inputs that the plain engine is handed at a time.
const PLAIN_BATCH: usize = 1 << 12;

/// The greatest task, in inputs.
const TASK: u64 = 1 << 20;

/// How many inputs are sampled for a first record. From a low one, each step of a slow climb would need the engine.
const SAMPLES: u64 = 1 << 12;

/// The number of inputs, if it is small enough to try them all.
pub(super) fn size(axes: &[Axis]) -> Option<u64> {
    let lengths = axes.iter().map(|axis| u64::try_from(axis.span()).ok()?.checked_add(1));
    lengths.into_iter().try_fold(1_u64, |size, length| size.checked_mul(length?)).filter(|&size| size <= 1 << 32)
}

pub(super) fn task_size(size: u64) -> u64 {
    (size.next_power_of_two() / 256).clamp(256, TASK)
}

/// Inputs are numbered with the first operand changing fastest, and cut into tasks at multiples of `task`.
pub(super) struct Exhaustive {
    referee: Referee,
    axes: Arc<[Axis]>,
    runs: Option<Arc<Runs>>,
    /// The numbers of the inputs. They start so that no task crosses from negative operands to positive ones.
    numbers: Range<u64>,
    task: u64,
    /// Where each remaining task of this shard starts.
    starts: StepBy<Range<u64>>,
    total: u64,
    sampled: bool,
}

impl Exhaustive {
    pub fn new(sweep: &Sweep, referee: Referee, axes: &[Axis], size: u64) -> Self {
        let task = task_size(size);
        let first = axes[0].low.rem_euclid(task.into()) as u64;
        let (shard, shards) = (u64::from(sweep.shard.0), u64::from(sweep.shard.1));
        let starts = (shard * task..first + size).step_by((shards * task) as usize);
        let runs =
            (sweep.short_cuts && axes[0].slot == Slot::Float).then(|| Runs::new(referee)).flatten().map(Arc::new);
        let numbers = first..first + size;
        let mut plan = Self { referee, axes: axes.into(), runs, numbers, task, starts, total: 0, sampled: false };
        plan.total = plan.starts.clone().map(|start| plan.task_at(start)).map(|task| task.end - task.start).sum();
        plan
    }

    /// The inputs of a task, counted from the first of all.
    fn task_at(&self, start: u64) -> Range<u64> {
        let Range { start: first, end } = self.numbers;
        start.max(first) - first..(start + self.task).min(end) - first
    }

    /// A task that counts nothing, and only sets a record.
    fn sample(&self) -> Task {
        let each = SAMPLES.min(self.total / 64).div_ceil(self.starts.clone().count().max(1) as u64);
        let spread = |task: Range<u64>| {
            // Multiples of a large prime scatter the samples over the task.
            (0..each).map(move |k| task.start + (task.start / 256 + k) * 2_654_435_761 % (task.end - task.start))
        };
        let numbers = self.starts.clone().flat_map(|start| spread(self.task_at(start)));
        let inputs: Vec<Input> = numbers.map(|number| input(&self.axes, number)).collect();
        let referee = self.referee;
        Arc::new(move |caller, tally| {
            let mut sampled = Tally::default();
            referee.try_all(&inputs, caller, &mut sampled, |_, _| {})?;
            tally.worst = sampled.worst;
            Ok(())
        })
    }
}

fn input(axes: &[Axis], mut number: u64) -> Input {
    input_at(axes, |_, axis| {
        let length = axis.span() as u64 + 1;
        let digit = number % length;
        number /= length;
        axis.low + i128::from(digit)
    })
}

impl Plan for Exhaustive {
    fn next(&mut self, found: &Tally) -> Option<Task> {
        if self.runs.is_some() && !std::mem::replace(&mut self.sampled, true) {
            return Some(self.sample());
        }
        let start = self.starts.next()?;
        let (numbers, referee, axes) = (self.task_at(start), self.referee, Arc::clone(&self.axes));
        let Some(runs) = self.runs.clone() else {
            return Some(Arc::new(move |caller, tally| {
                numbers.clone().step_by(PLAIN_BATCH).try_for_each(|start| {
                    let inputs = (start..numbers.end).take(PLAIN_BATCH).map(|number| input(&axes, number));
                    referee.try_all(&inputs.collect::<Vec<_>>(), caller, tally, |_, _| {})
                })
            }));
        };
        let ends = [numbers.start, numbers.end - 1].map(|number| input(&axes, number)[0] as u32);
        let record = found.worst;
        Some(Arc::new(move |caller, tally| {
            tally.worst = record;
            runs.sweep(ends[0].min(ends[1])..=ends[0].max(ends[1]), caller, tally)
        }))
    }

    fn window(&self, merged: u64) -> usize {
        // The sample's record is awaited.
        if merged == 0 && self.runs.is_some() { 1 } else { 256 }
    }

    fn total(&self) -> Option<u64> {
        Some(self.total)
    }
}
