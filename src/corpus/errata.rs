//! Corrections to published ITL statements.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Row, RowFormat, fingerprint, syntax};

/// A correction to one statement. It is found by a hash of the statement's tokens, so it holds in any copy of the file.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Erratum {
    /// What [`Erratum::key`] gives for the statement as published.
    pub sha256: String,
    /// Where the statement is published. For people only.
    pub source: String,
    /// The right operands, if the published ones are wrong.
    pub operands: Option<String>,
    /// The right text after `=`, if the published one is wrong.
    pub expected: Option<String>,
    /// Why.
    pub reason: String,
}

#[derive(Deserialize)]
struct ErrataFile {
    errata: Vec<Erratum>,
}

static ERRATA: LazyLock<ErrataFile> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../testdata/errata.json")).expect("testdata/errata.json is well formed")
});

impl Erratum {
    /// Every erratum.
    pub fn all() -> &'static [Self] {
        &ERRATA.errata
    }

    /// The SHA-256 of a statement's tokens, each in lower case and followed by a line feed.
    pub fn key(statement: &str) -> String {
        fingerprint::of_words(|add| syntax::tokens(statement, |token| add(token.to_ascii_lowercase().as_bytes())))
    }

    /// The row's text as corrected, if it has an erratum.
    pub fn correct(row: &Row<'_>) -> Option<String> {
        /// Far more than any published statement has; it spares a huge row the hash.
        const LONGEST: usize = 4096;
        if row.format != RowFormat::Itl || row.fault.is_some() || row.text.len() > LONGEST {
            return None;
        }
        let key = Self::key(row.text);
        let erratum = Self::all().iter().find(|erratum| erratum.sha256 == key)?;
        let operation = row.operation()?;
        let (operands, expected) = row.text[operation.len()..].rsplit_once('=')?;
        let operands = erratum.operands.as_deref().unwrap_or(operands.trim());
        Some(format!("{operation} {operands} = {}", erratum.expected.as_deref().unwrap_or(expected.trim())))
    }
}
