//! Holds the files of a folder to their pins.

use std::collections::{BTreeMap, HashSet};

use super::{Manifest, ManifestError, PUBLISHED, Pin};

/// The published set that the file with this name belongs to: the folder under `upstream/`.
pub(crate) fn published_set(name: &str) -> Option<&str> {
    Some(name.strip_prefix(PUBLISHED)?.split_once('/')?.0)
}

/// The pins that hold in a folder: its own, and those of the published files, which may be installed in any.
#[derive(Clone, Debug)]
pub struct Pins {
    by_path: BTreeMap<String, Pin>,
}

impl Pins {
    /// The pins of a folder with this manifest.
    pub fn of(own: Manifest) -> Result<Self, ManifestError> {
        let published = Manifest::bundled()?.files.into_iter().filter(|pin| pin.url.is_some());
        Ok(Self::from_iter(own.files.into_iter().chain(published)))
    }

    /// The pin of the file with this name.
    pub fn get(&self, name: &str) -> Option<&Pin> {
        self.by_path.get(name)
    }

    /// All of them, in order of path.
    pub fn iter(&self) -> impl Iterator<Item = &Pin> + Clone {
        self.by_path.values()
    }

    /// Those whose files must be there, and then those of the published sets of which no file `is_there`.
    pub fn partition(&self, is_there: impl Fn(&str) -> bool) -> (Vec<&Pin>, Vec<&Pin>) {
        let installed: HashSet<_> =
            self.iter().filter(|pin| pin.url.is_some() && is_there(&pin.path)).map(Pin::set).collect();
        self.iter().partition(|pin| pin.url.is_none() || installed.contains(&pin.set()))
    }
}

/// Of two pins for one path, the later holds.
impl FromIterator<Pin> for Pins {
    fn from_iter<I: IntoIterator<Item = Pin>>(pins: I) -> Self {
        Self { by_path: pins.into_iter().map(|pin| (pin.path.clone(), pin)).collect() }
    }
}
