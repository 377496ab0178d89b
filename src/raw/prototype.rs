//! A C function's type, as far as a calling convention cares.
#![cfg_attr(not(all(unix, target_arch = "x86_64")), allow(dead_code))]

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Float,
    Double,
    LongDouble,
    /// `_Float16` or `_Float128`.
    OtherFloat,
    Integer,
}

/// Where a function leaves a second result.
#[derive(Clone, Copy, PartialEq)]
pub enum Pair {
    /// The first is returned, and the second stored through a pointer.
    SecondStored,
    /// Both are stored through pointers.
    BothStored,
    /// Both are returned, as a structure.
    Structure,
}

pub struct Prototype {
    pub operands: Vec<Class>,
    pub results: Vec<Class>,
    pub pair: Pair,
}
