//! What stands in for the loader on a target whose calling convention is not implemented.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Pair;
use crate::library::LibraryError;
use crate::library::function::Body;
use crate::library::signature::Signature;

pub(super) enum Handle {}

impl Handle {
    pub(super) fn open(_: &Path) -> Result<Self, LibraryError> {
        Err(LibraryError::Target)
    }

    pub(super) fn function(&self, _: &str, _: &Signature, _: Pair) -> Option<(Arc<dyn Body>, PathBuf)> {
        match *self {}
    }
}
