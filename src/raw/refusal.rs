//! What stands in for the loader on a target whose calling convention is not implemented.

use std::path::{Path, PathBuf};

use super::Prototype;

pub const IS_IMPLEMENTED: bool = false;

pub enum Handle {}

impl Handle {
    pub fn open(_: &Path) -> Result<Self, String> {
        Err("this target's calling convention is not implemented".to_owned())
    }

    pub fn function(&self, _: &str, _: Prototype) -> Option<(Symbol, PathBuf)> {
        match *self {}
    }
}

pub enum Symbol {}

impl Symbol {
    pub fn call(&self, _: u16, _: &[u128], _: &mut [u128]) -> u32 {
        match *self {}
    }

    pub fn call_u32(&self, _: u16, _: &[u32], _: &mut [u32]) {
        match *self {}
    }
}
