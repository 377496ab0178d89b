//! The tests that hold each file to its pin.

use std::collections::{BTreeMap, HashMap};

use libtest_mimic::Trial;

use super::outcome::decided;
use super::suite::Suite;
use crate::store::{IndexedFile, MANIFEST, Manifest, ManifestError, Pin, Pins};

/// The bundled pins, with the published ones if there is a folder to install them in, and that folder's own.
fn pins(suite: &Suite) -> Result<Pins, ManifestError> {
    let own = suite.settings.testdata.map(|index| Manifest::read(index.manifest())).transpose()?;
    let has_folder = own.is_some();
    let bundled = Manifest::bundled()?.files.into_iter().filter(|pin| pin.url.is_none() || has_folder);
    Ok(own.into_iter().flat_map(|own| own.files).chain(bundled).collect())
}

const PREFIX: &str = "pin::";

pub(super) fn trials(suite: &'static Suite) -> Vec<Trial> {
    let pins = match pins(suite) {
        Ok(pins) => pins,
        Err(error) => return vec![decided("manifest".into(), Some(format!("{MANIFEST}: {error}")))],
    };
    let program = suite.settings.command;
    let folder = suite.settings.testdata.map(|index| index.folder()).filter(|&folder| folder != "testdata");
    let quoted = |path: &str| shlex::try_quote(path).unwrap_or_default().into_owned();
    let repin = format!("`{program} pin{}`", folder.map(|folder| format!(" {}", quoted(folder))).unwrap_or_default());
    let fetch = |pin: &Pin| {
        let set = pin.set().filter(|_| pin.is_on_request()).map(|set| format!(" {set}")).unwrap_or_default();
        let into =
            folder.map(|folder| format!(" --into {}", quoted(&format!("{folder}/upstream")))).unwrap_or_default();
        format!("`{program} fetch{set}{into}`")
    };
    let mend = |pin: &Pin| match pin.url {
        Some(_) => format!("It is a published file: {} installs it.", fetch(pin)),
        None => format!("If that is meant, {repin} brings {MANIFEST} up to date."),
    };

    let files: HashMap<&str, IndexedFile> = suite.files().map(|file| (file.path(), file)).collect();
    let (required, absent) = pins.partition(|name| files.contains_key(name));
    let mut trials = Vec::new();
    for &pin in &required {
        let path = &pin.path;
        let complaint = match files.get(path.as_str()) {
            None => Some(format!("{path} is pinned, but missing or without rows. {}", mend(pin))),
            Some(file) if (file.sha256(), file.rows().len() as u64) == (&pin.sha256, pin.rows) => None,
            Some(file) => Some(format!(
                "{path} has changed. {}\n  pinned  {} with {} rows\n  found   {} with {} rows",
                mend(pin),
                pin.sha256,
                pin.rows,
                file.sha256(),
                file.rows().len()
            )),
        };
        trials.push(decided(format!("{PREFIX}{path}"), complaint));
    }
    for path in suite.files().map(IndexedFile::path).filter(|path| pins.get(path).is_none()) {
        trials.push(decided(format!("{PREFIX}{path}"), Some(format!("{path} is not pinned. {repin} pins it."))));
    }
    for pin in absent.iter().filter(|pin| !pin.is_on_request()) {
        let reason = format!("{} and its {} rows were not run. {}", pin.path, pin.rows, mend(pin));
        trials.push(decided(format!("snapshot::{}", pin.path), Some(reason)).with_ignored_flag(true));
    }
    if suite.settings.testdata.is_some() {
        let describe = |pins: Vec<&Pin>| {
            let mut by_command = BTreeMap::<String, (usize, u128)>::new();
            for pin in pins {
                let (count, rows) = by_command.entry(fetch(pin)).or_default();
                (*count, *rows) = (*count + 1, *rows + u128::from(pin.rows));
            }
            String::from_iter(by_command.iter().map(|(fetch, (count, rows))| {
                format!("{count} published files with {rows} rows are not installed, and were not run. {fetch} installs them.\n")
            }))
        };
        let missing = describe(
            required.into_iter().filter(|pin| pin.url.is_some() && !files.contains_key(pin.path.as_str())).collect(),
        );
        let note = describe(absent);
        trials.push(Trial::test("published_files_are_all_or_none", move || {
            eprint!("{note}");
            if missing.is_empty() { Ok(()) } else { Err(missing.into()) }
        }));
    }
    trials
}
