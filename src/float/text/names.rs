//! `FromStr` for [`Operation`], whose own file a build script includes and so cannot name [`Error`].

use std::str::FromStr;

use crate::float::{Error, Operation};

/// As [`Operation::from_name`].
impl FromStr for Operation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_name(text).ok_or(Error::UnknownOperation)
    }
}
