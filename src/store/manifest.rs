//! `corpora.json`: each file's SHA-256, row count and origin.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::PUBLISHED;

/// The pins of a folder of rows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    version: u32,
    /// One pin for each file.
    pub files: Vec<Pin>,
    /// Keys that this release does not know, kept so that writing loses nothing.
    #[serde(flatten)]
    other: Map<String, Value>,
}

/// What one file must be.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pin {
    /// Its path under the folder, with `/` between the parts.
    pub path: String,
    /// The SHA-256 of its bytes, in lower-case hexadecimal.
    pub sha256: String,
    /// How many rows it has.
    pub rows: u64,
    /// Who or what made it.
    #[serde(default)]
    pub origin: String,
    /// Where it is published. A file with an address lives under `upstream/`, and is fetched, never committed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    #[serde(flatten)]
    other: Map<String, Value>,
}

impl Pin {
    /// The set of a published file: the folder under `upstream/` in its path.
    pub fn set(&self) -> Option<&str> {
        super::published_set(&self.path)
    }

    /// Whether its set is so large that it is installed only when asked for by name.
    pub fn is_on_request(&self) -> bool {
        matches!(self.set(), Some("glibc" | "libc-test"))
    }
}

/// Why a manifest cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ManifestError {
    /// It is not the JSON of a manifest.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    /// A later release wrote it.
    #[error("it has version {0}, and this lastbit reads version 1")]
    Version(u32),
    /// A pin's path is unusable, as the second field says.
    #[error("the path {0:?} {1}")]
    Path(String, &'static str),
}

impl Default for Manifest {
    fn default() -> Self {
        Self { version: 1, files: Vec::new(), other: Map::new() }
    }
}

impl Manifest {
    /// Reads a manifest. An empty file has no pins.
    pub fn read(file: impl AsRef<[u8]>) -> Result<Self, ManifestError> {
        let text = plain_between_strings(&encoding_rs::UTF_8.decode(file.as_ref()).0);
        let mut manifest: Self = if text.trim().is_empty() { Self::default() } else { serde_json::from_str(&text)? };
        if manifest.version != 1 {
            return Err(ManifestError::Version(manifest.version));
        }
        let mut seen = HashSet::new();
        for pin in &mut manifest.files {
            pin.sha256.make_ascii_lowercase();
            // A fetched file is written at its path, on any system. Elsewhere `\` is a letter like any other.
            let separators: &[char] = if pin.url.is_some() { &['/', '\\'] } else { &['/'] };
            let escapes = pin.path.split(separators).any(|part| ["", ".", ".."].contains(&part));
            let complaint = match pin.url {
                _ if escapes => "is not a plain relative path",
                _ if !seen.insert(pin.path.clone()) => "is pinned twice",
                Some(_) if !pin.path.starts_with(PUBLISHED) => "has a url, so it must start with `upstream/`",
                Some(_) if pin.path.contains(':') => "has a url, so it cannot contain `:`",
                _ => continue,
            };
            return Err(ManifestError::Path(pin.path.clone(), complaint));
        }
        Ok(manifest)
    }

    /// The manifest that comes with lastbit. It also pins the published corpora.
    pub fn bundled() -> Result<Self, ManifestError> {
        Self::read(super::bundled().manifest())
    }

    /// The pin of the file at this path.
    pub fn pin(&self, path: &str) -> Option<&Pin> {
        self.files.iter().find(|pin| pin.path == path)
    }

    /// The pins of files that are fetched.
    pub fn published(&self) -> impl Iterator<Item = &Pin> {
        self.files.iter().filter(|pin| pin.url.is_some())
    }

    /// The manifest as a file, with its pins in order of path.
    pub fn to_json(mut self) -> String {
        self.files.sort_by(|a, b| a.path.cmp(&b.path));
        serde_json::to_string_pretty(&self).expect("a manifest has only string keys") + "\n"
    }
}

/// JSON with the exotic blanks that editors leave made plain. Those in a string may be part of a file's name.
fn plain_between_strings(json: &str) -> String {
    let (mut in_string, mut escaped) = (false, false);
    let plain = json.chars().map(|character| {
        in_string ^= character == '"' && !escaped;
        escaped = character == '\\' && !escaped;
        if !in_string && character != '\n' && crate::corpus::split::is_blank(character) { ' ' } else { character }
    });
    plain.collect()
}
