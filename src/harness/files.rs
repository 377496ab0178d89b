//! The tests of whole files: pins, snapshots, and the known-failures list.

use libtest_mimic::{Failed, Trial};

use super::suite::Suite;
use crate::judge::{Observed, Outcome};
use crate::report::Tally;
use crate::store::{IndexedFile, MANIFEST, Manifest, ManifestError, Pin};

/// How many rows that did not pass a snapshot names.
const NAMED_ROWS: usize = 20;

pub(super) fn trials(suite: &'static Suite) -> Vec<Trial> {
    let snapshot = |file: IndexedFile| Trial::test(format!("snapshot::{}", file.path()), move || snapshot(suite, file));
    let mut trials: Vec<Trial> = suite.files().map(snapshot).collect();
    match pins(suite) {
        Ok(pins) => trials.extend(pin_trials(suite, pins)),
        Err(error) => trials.push(Trial::test("manifest", move || Err(format!("{MANIFEST}: {error}").into()))),
    }
    if suite.settings.known_failures.is_some() {
        trials.push(Trial::test("known_failures", || every_pattern_matches(suite)));
    }
    trials
}

/// The bundled pins, with the published ones if there is a folder to install them in, and that folder's own.
fn pins(suite: &Suite) -> Result<Vec<Pin>, ManifestError> {
    let bundled = Manifest::bundled()?;
    let own = suite.settings.testdata.map(|index| Manifest::read(index.manifest())).transpose()?;
    let usable = bundled.files.iter().filter(|pin| pin.url.is_none() || own.is_some());
    let added = own.iter().flat_map(|own| &own.files).filter(|pin| bundled.pin(&pin.path).is_none());
    Ok(usable.chain(added).cloned().collect())
}

fn pin_trials(suite: &'static Suite, pins: Vec<Pin>) -> Vec<Trial> {
    let program = if suite.settings.is_lastbit() { "cargo run --" } else { "lastbit" };
    let (repin, fetch) = match suite.settings.testdata.map_or("testdata", |index| index.folder()) {
        "testdata" => (format!("`{program} pin`"), "`lastbit fetch`".to_owned()),
        folder => (format!("`{program} pin {folder}`"), format!("`lastbit fetch --into {folder}/upstream`")),
    };
    let fetch = if suite.settings.is_lastbit() { fetch + " (here: `cargo run -- fetch`)" } else { fetch };
    let find = |path: &str| suite.files().find(|file| file.path() == path);
    let published = pins.iter().filter(|pin| pin.url.is_some());
    let absent: Vec<&Pin> = published.clone().filter(|pin| find(&pin.path).is_none()).collect();
    let none_installed = absent.len() == published.count();

    let verdict = |name: String, complaint: Option<String>| {
        Trial::test(name, move || complaint.map_or(Ok(()), |complaint| Err(complaint.into())))
    };
    let mut trials = Vec::new();
    for pin in &pins {
        let path = &pin.path;
        let mend = match pin.url {
            Some(_) => format!("It is a published file: {fetch} installs it."),
            None => format!("If that is meant, {repin} brings {MANIFEST} up to date."),
        };
        let complaint = match find(path) {
            None if pin.url.is_some() && none_installed => {
                let reason = format!("{path} and its {} rows were not run. {mend}", pin.rows);
                trials.push(verdict(format!("snapshot::{path}"), Some(reason)).with_ignored_flag(true));
                continue;
            }
            None => Some(format!("{path} is pinned, but missing. {mend}")),
            Some(file) if (file.sha256(), file.rows().len() as u64) == (&pin.sha256, pin.rows) => None,
            Some(file) => Some(format!(
                "{path} has changed. {mend}\n  pinned  {} with {} rows\n  found   {} with {} rows",
                pin.sha256,
                pin.rows,
                file.sha256(),
                file.rows().len()
            )),
        };
        trials.push(verdict(format!("pin::{path}"), complaint));
    }
    for path in suite.files().map(IndexedFile::path).filter(|&path| pins.iter().all(|pin| pin.path != path)) {
        trials.push(verdict(format!("pin::{path}"), Some(format!("{path} is not pinned. {repin} pins it."))));
    }
    if suite.settings.testdata.is_some() {
        let rows = absent.iter().map(|pin| u128::from(pin.rows)).sum::<u128>();
        let note = format!("{} published files with {rows} rows are not installed, and were not run.", absent.len());
        let note = (!absent.is_empty()).then(|| format!("{note} {fetch} installs them."));
        trials.push(Trial::test("published_files_are_all_or_none", move || match note {
            Some(note) if !none_installed => Err(note.into()),
            note => {
                note.inspect(|note| eprintln!("{note}"));
                Ok(())
            }
        }));
    }
    trials
}

fn snapshot(suite: &Suite, file: IndexedFile) -> Result<(), Failed> {
    let mut judge = suite.judge(true)?;
    let mut tally = Tally::default();
    let mut named = Vec::new();
    for row in file.rows() {
        let verdict = suite.known.run(&mut judge, file.path(), &row, &mut Observed::default());
        tally.add(&row, &verdict);
        if verdict.outcome != Outcome::Passed {
            named.push((verdict.outcome, row));
        }
    }
    // Unsupported rows come last, or an engine with few operations would never have a failure named.
    named.sort_by_key(|&(outcome, _)| outcome == Outcome::Unsupported);

    let mut text = tally.text();
    let not_compared = judge.not_compared();
    if !not_compared.is_empty() {
        text += &format!("\nnot compared: {}\n", not_compared.join(", "));
    }
    if !named.is_empty() {
        text += "\nfirst rows that did not pass:\n";
        text.extend(named.iter().take(NAMED_ROWS).map(|(outcome, row)| format!("{} {}\n", row.id(), outcome.label())));
    }
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(suite.settings.root().join("tests/snapshots"));
    settings.bind(|| (suite.settings.caller.assert_snapshot)(&file.path().replace('/', "__"), &text, file.path()));
    Ok(())
}

fn every_pattern_matches(suite: &Suite) -> Result<(), Failed> {
    let mut observed = Observed::default();
    for file in suite.files() {
        file.rows().for_each(|row| suite.known.observe(file.path(), &row, &mut observed));
    }
    let stale = suite.known.stale(&observed, |pattern| suite.covers(pattern));
    if stale.is_empty() { Ok(()) } else { Err(format!("in the known failures:\n{}", stale.join("\n")).into()) }
}
