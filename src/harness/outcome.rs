//! What a test says when it ends.

use std::path::Path;

use libtest_mimic::Trial;

use super::settings::{GROUP_VARIABLE, Group};
use super::suite::Suite;
use crate::corpus::Row;
use crate::judge::difference::message;
use crate::judge::{Judge, Outcome, Verdict};
use crate::report::{describe, printable};
use crate::store;

/// A test that fails with this complaint, if there is one.
pub(super) fn decided(name: String, complaint: Option<String>) -> Trial {
    let complaint = complaint.map(|complaint| printable(&complaint));
    Trial::test(printable(&name), move || complaint.map_or(Ok(()), |it| Err(it.into())))
}

/// Lets a judge's engine end, and says if it was given up or did not end well.
pub(super) fn end(judge: &mut Judge) -> Result<(), String> {
    match judge.gave_up() {
        Some(why) => Err(format!("gave up, and did not run the other rows: {why}")),
        None => judge.finish().map_err(|error| error.to_string()),
    }
}

/// The command that runs one test.
pub(super) fn rerun(suite: &Suite, test: &str) -> String {
    let escaped = test.replace('\\', "\\\\").replace(')', "\\)").replace(',', "\\,");
    let filter = format!("test(={escaped})");
    format!("cargo nextest run -E {} {}", shlex::try_quote(&filter).unwrap_or_default(), suite.settings.cargo_target())
}

/// What a test says of a row that did not pass, with the command that runs it alone.
pub(super) fn row_failure(suite: &Suite, test: &str, path: &str, row: &Row<'_>, verdict: &Verdict) -> String {
    let bundled = Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata");
    let folder = match suite.settings.testdata {
        Some(index) if store::bundled().files().all(|file| file.path() != path) => Path::new(index.folder()),
        _ => bundled.strip_prefix(suite.settings.caller.root).unwrap_or(&bundled),
    };
    let ignored = if verdict.outcome == Outcome::Unsupported { " --run-ignored all" } else { "" };
    let is_grouped = Group::named(suite.settings.group_name) != Ok(Group::Row);
    let ungroup = if is_grouped { format!("{GROUP_VARIABLE}=row ") } else { String::new() };
    let rerun = format!("{ungroup}{}{ignored}", rerun(suite, test));
    message(&describe(&format!("{}/{path}", folder.display()), row, verdict), [("rerun", rerun)])
}
