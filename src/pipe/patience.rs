//! When to give up on an engine whose process keeps failing.
//!
//! A library that crashes on every row of one function deserves the rest of its run, and one that crashes on everything
//! does not. A few faults in succession cannot tell the two apart, so the engine is then tried on easy calls.

use std::time::{Duration, Instant};

use super::handshake::Handshake;
use crate::float::{Operands, Results};
use crate::interval::Kind;
use crate::judge::EngineError;

/// The easy calls are tried once the faults in succession weigh this much. A hang costs far more than a crash.
const TRIAL_WEIGHT: u32 = 8;
const HANG_WEIGHT: u32 = 4;
/// Even an engine that passes that trial is given up after failing for this many time limits, or a minute.
const LIMITS: u32 = 30;
const LEAST_TIME: Duration = Duration::from_secs(60);

/// The faults since the last good reply.
#[derive(Default)]
pub(super) struct Streak {
    pub(super) faults: u32,
    weight: u32,
    since: Option<Instant>,
}

pub(super) enum Advice {
    GoOn,
    TryEasyCalls,
    GiveUp,
}

impl Streak {
    pub(super) fn add(&mut self, fault: &EngineError, limit: Duration) -> Advice {
        let before = self.weight;
        self.faults += 1;
        self.weight += if matches!(fault, EngineError::Hang(_)) { HANG_WEIGHT } else { 1 };
        if self.since.get_or_insert_with(Instant::now).elapsed() > limit.saturating_mul(LIMITS).max(LEAST_TIME) {
            Advice::GiveUp
        } else if before < TRIAL_WEIGHT && self.weight >= TRIAL_WEIGHT {
            Advice::TryEasyCalls
        } else {
            Advice::GoOn
        }
    }
}

/// Requests with operands of 1, for the first, the middle and the last plain operation that an engine claims.
pub(super) fn easy_calls(said: &Handshake) -> Vec<String> {
    let floats = said.floats.iter().flat_map(|claims| {
        let context = claims.formats.first().map_or(claims.precisions.start().to_string(), ToString::to_string);
        let plain = claims.operations.iter().filter(|it| matches!(it.operands(), Operands::One | Operands::Two));
        plain.filter(|it| it.results() == Results::Float).filter_map(move |operation| {
            let operands = " 0x1p0".repeat(operation.operands().floats());
            Some(format!("float {operation} {context} {}{operands}", claims.roundings.first()?.letters()))
        })
    });
    let intervals = said.intervals.iter().flat_map(|claims| {
        let plain = claims
            .operations
            .iter()
            .filter(|it| it.operands().iter().chain(it.results()).all(|&kind| kind == Kind::Interval));
        plain.map(|it| {
            format!("interval {} {it}{}", claims.precisions.end(), " [0x1p0, 0x1p0]".repeat(it.operands().len()))
        })
    });
    let all: Vec<String> = floats.chain(intervals).collect();
    let mut places = vec![0, all.len() / 2, all.len().saturating_sub(1)];
    places.dedup();
    places.into_iter().filter_map(|at| all.get(at).cloned()).collect()
}
