//! Timing that survives a loaded machine.
//!
//! The inputs are cut into short batches. The contenders take turns on each batch, round after round, and each is
//! charged its best time for each batch: another process can only ever add time.

use std::ops::Range;
use std::time::{Duration, Instant};

/// Runs the inputs with these indices, and says how long that took.
pub type Contender<'a> = Box<dyn FnMut(Range<usize>) -> Duration + 'a>;

/// A contender that calls `call` with each input.
pub fn contender<'a, T: 'a>(inputs: Vec<T>, mut call: impl FnMut(&T) + 'a) -> Contender<'a> {
    Box::new(move |batch| {
        let start = Instant::now();
        inputs[batch].iter().for_each(&mut call);
        start.elapsed()
    })
}

/// Nanoseconds a call, for each contender that is present. Takes about `budget`, and two rounds at least.
pub fn race<const N: usize>(
    mut contenders: [Option<Contender>; N],
    inputs: usize,
    batch: usize,
    budget: Duration,
) -> [Option<f64>; N] {
    let batches: Vec<_> = (0..inputs).step_by(batch).map(|first| first..inputs.min(first + batch)).collect();
    let mut best = [(); N].map(|()| vec![Duration::MAX; batches.len()]);
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < 2 || start.elapsed() < budget {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            let Some(contender) = contender else { continue };
            for (batch, best) in batches.iter().zip(best) {
                *best = contender(batch.clone()).min(*best);
            }
        }
        rounds += 1;
    }
    let per_call = |best: &[Duration]| best.iter().sum::<Duration>().as_secs_f64() * 1e9 / inputs as f64;
    std::array::from_fn(|index| contenders[index].is_some().then(|| per_call(&best[index])))
}

#[test]
fn each_batch_counts_at_its_best() {
    let mut calls = 0;
    let disturbed: Contender = Box::new(move |batch| {
        calls += 1;
        Duration::from_nanos(batch.len() as u64 * if calls % 2 == 0 { 1000 } else { 10 })
    });
    let [time, absent] = race([Some(disturbed), None], 5, 2, Duration::ZERO);
    assert_eq!((time.map(f64::round), absent), (Some(10.0), None));
}
