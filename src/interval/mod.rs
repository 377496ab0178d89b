//! IEEE 1788 set-based intervals, bare and decorated, whose every result is the tightest one.

mod operation;

pub use operation::{Decoration, Kind, Operation, Overlap, Signal};
