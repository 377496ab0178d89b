//! Shows that the harness can fail. Each test starts this binary again as a suite over a scratch package.

#[path = "../common/mod.rs"]
mod common;
mod fixture;

use std::collections::BTreeSet;
use std::process::{Command, ExitCode};

use common::lastbit;
use libtest_mimic::{Arguments, Trial};
use tempfile::TempDir;

const FLOATS: &str = "sqrt 53 n 4 = 0x1p1 0 -\nsqrt 2 u 2 = 1.5 1 x\nfmod 53 n 2 3 = 2 0 -\n";
const INTERVALS: &str = "testcase t {\nneg [1,2] = [-2,-1];\nsqrt [1,4]_com = [1,2]_com;\n}\n";
const UNRULY: &str = "sin 77777 n 0 = 0 0 -\ncos 77777 n 0 = 1 0 -\ntan 77777 n 0 = 0 0 -\nexp 77777 n 0 = 1 0 -\n";
const AS_NEXTEST: &[(&str, &str)] = &[("NEXTEST", "1"), ("NEXTEST_EXECUTION_MODE", "process-per-test")];
const ACCEPT: &[(&str, &str)] = &[("INSTA_UPDATE", "always")];

struct Package(TempDir);

struct Ended {
    passed: bool,
    output: String,
}

impl Package {
    /// Two files, pinned, with their snapshots accepted.
    fn new() -> Self {
        let package = Self(TempDir::new().unwrap());
        package.write("known.txt", "");
        package.write("testdata/mine/floats.txt", FLOATS);
        package.write("testdata/mine/intervals.itl", INTERVALS);
        package.pin();
        package.run(ACCEPT, &["mine/"]).passes("8 passed");
        package
    }

    fn write(&self, name: &str, text: &str) {
        lastbit::store::replace_file(&self.0.path().join(name), text.as_bytes()).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn pin(&self) {
        assert!(Command::new(lastbit()).arg("pin").current_dir(&self.0).output().unwrap().status.success());
    }

    fn run(&self, variables: &[(&str, &str)], arguments: &[&str]) -> Ended {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(arguments).current_dir(&self.0).env_clear().env(fixture::SWITCH, "1").env("INSTA_UPDATE", "no");
        command.env("CARGO_MANIFEST_DIR", self.0.path()).env("INSTA_WORKSPACE_ROOT", self.0.path());
        let output = command.envs(variables.iter().copied()).output().unwrap();
        Ended {
            passed: output.status.success(),
            output: String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        }
    }

    /// The tests of this package's own files that fail, in order of name.
    fn failing(&self) -> Vec<String> {
        let output = self.run(&[], &["mine/"]).output;
        let names = output.lines().filter_map(|line| line.strip_prefix("test ")?.strip_suffix("... FAILED"));
        let mut names: Vec<String> = names.map(|name| name.trim().to_owned()).collect();
        names.sort();
        names
    }
}

impl Ended {
    #[track_caller]
    fn passes(&self, text: &str) {
        assert!(self.passed && self.output.contains(text), "{}", self.output);
    }

    #[track_caller]
    fn fails(&self, text: &str) {
        assert!(!self.passed && self.output.contains(text), "{}", self.output);
    }
}

fn a_change_fails_exactly_its_row_snapshot_and_pin() {
    for (file, text, from, to, id) in [
        ("mine/floats.txt", FLOATS, "0x1p1", "0x1.0000000000001p1", "sqrt:1"),
        ("mine/floats.txt", FLOATS, "1 x", "1 xu", "sqrt:2"),
        ("mine/floats.txt", FLOATS, "1.5", "1.5.", "sqrt:2"),
        ("mine/intervals.itl", INTERVALS, "[-2,-1]", "[-2,0]", "t:1"),
        ("mine/intervals.itl", INTERVALS, "[1,2]_com", "[1,2]_dac", "t:2"),
    ] {
        let package = Package::new();
        package.write(&format!("testdata/{file}"), &text.replace(from, to));
        let row = format!("row::{file}/{id}");
        assert_eq!(package.failing(), [format!("pin::{file}"), row.clone(), format!("snapshot::{file}")]);

        package.pin();
        package.run(ACCEPT, &["snapshot::mine/"]).passes("2 passed");
        assert_eq!(package.failing(), [row], "accepting a snapshot leaves the row failing");
    }
}

fn a_failed_row_says_where_it_is_and_how_to_rerun_it() {
    let package = Package::new();
    package.write("testdata/mine/a (b), c.txt", "\nsqrt 2 n 4 = 3 0 -");
    let ended = package.run(AS_NEXTEST, &["--exact", "row::mine/a (b), c.txt/sqrt:2"]);
    ended.fails("testdata/mine/a (b), c.txt:2: sqrt:2: misrounded: the result is 1 ulp below");
    ended.fails("  row       sqrt 2 n 4 = 3 0 -\n");
    let rerun = ended.output.lines().find_map(|line| line.strip_prefix("  rerun")).unwrap();
    assert_eq!(
        shlex::split(rerun).unwrap()[..5],
        ["cargo", "nextest", "run", "-E", r"test(=row::mine/a (b\)\, c.txt/sqrt:2)"]
    );
}

fn an_unsupported_row_is_skipped_and_never_passes() {
    let package = Package::new();
    let name = "row::mine/floats.txt/fmod:3";
    package.run(&[], &["row::mine/"]).passes("1 ignored");
    package.run(AS_NEXTEST, &["--list", "--format", "terse"]).passes(name);
    let skipped = package.run(AS_NEXTEST, &["--list", "--format", "terse", "--ignored", "row::mine/"]);
    assert_eq!(skipped.output, format!("{name}: test\n"));
    package.run(AS_NEXTEST, &["--exact", name, "--ignored"]).fails("lacks the operation `fmod`");
    package.run(AS_NEXTEST, &["--exact", name]).fails("no test ran");
}

/// The list reads no row of a bundled file whose operation is not claimed, and a run reads each.
fn the_list_skips_just_the_rows_that_a_run_does() {
    let package = Package::new();
    package.write("testdata/mine/unreadable.txt", "fmod 53 n 2 3 = 2 0 -\nfmod 53 n 0.1 3 = 2 0 -\n");
    let claims = [(fixture::OPERATIONS, "lgamma_r,pown,sqrt")];
    let names = |output: &str, name: fn(&str) -> Option<&str>| {
        BTreeSet::from_iter(output.lines().filter_map(name).map(String::from))
    };
    let listed = package.run(&claims, &["--list", "--format", "terse", "--ignored", "row::"]).output;
    let listed = names(&listed, |line| line.strip_suffix(": test"));
    let ran = package.run(&claims, &["row::"]).output;
    let skipped = names(&ran, |line| Some(line.strip_prefix("test ")?.strip_suffix("... ignored")?.trim()));
    assert!(listed.len() > 10_000 && listed == skipped, "{:?}", listed.symmetric_difference(&skipped).next());
    assert!(listed.contains("row::mine/unreadable.txt/fmod:1") && !listed.contains("row::mine/unreadable.txt/fmod:2"));
}

/// With these arguments, the row runs with neither runner.
fn nextests_plain_call_passes_only_a_row_that_passes() {
    let package = Package::new();
    package.write("testdata/mine/more.txt", &[UNRULY, "sec 77777 n 0 = 1 0 -\nsqrt 2 n 4 = 3 0 -"].concat());
    let run = |id: &str| package.run(AS_NEXTEST, &["--exact", &format!("row::mine/{id}"), "--nocapture"]);
    run("floats.txt/sqrt:1").passes("");
    run("floats.txt/fmod:3").fails("lacks the operation `fmod`");
    run("floats.txt/sqrt:9").fails("no test ran");
    run("more.txt/sin:1").fails("a planted panic");
    run("more.txt/cos:2").fails("hang: no answer within 3 s");
    run("more.txt/sec:5").fails("ended the test's process");
    run("more.txt/sqrt:6").fails("testdata/mine/more.txt:6: sqrt:6: misrounded");
}

fn a_missing_or_changed_snapshot_says_how_to_accept_it() {
    let package = Package::new();
    package.write("testdata/mine/new.txt", FLOATS);
    package.write("testdata/mine/floats.txt", "sqrt 53 n 4 = 2 0 -");
    package
        .run(&[], &["snapshot::mine/new"])
        .fails("have no snapshot yet. If they are as they should be, run `INSTA_UPDATE");
    package.run(&[], &["snapshot::mine/floats"]).fails("differ from their snapshot");
}

fn a_name_that_matches_nothing_is_no_pass() {
    let package = Package::new();
    package.run(AS_NEXTEST, &["--exact", "row::mine/floats.txt/sqrt:1"]).passes("1 passed");
    package.run(AS_NEXTEST, &["--exact", "row::mine/floats.txt/sqrt:1", "--ignored"]).fails("no test ran");
    package.run(AS_NEXTEST, &["--exact", "pin::mine/absent"]).fails("no test ran");
    package.run(&[], &["--exact", "row::mine/floats.txt/sqrt:9"]).fails("no test ran");
}

fn a_new_missing_or_unreadable_file_fails() {
    let package = Package::new();
    package.write("testdata/mine/new.txt", "prose");
    std::fs::remove_file(package.0.path().join("testdata/mine/floats.txt")).unwrap();
    package.run(&[], &["pin::mine/new"]).fails("mine/new.txt is not pinned. `lastbit pin` pins it.");
    package.run(&[], &["pin::mine/floats"]).fails("mine/floats.txt is pinned, but missing");
    package.run(&[], &["row::mine/new.txt/line:1"]).fails("cannot tell the format");
    package.write("testdata/hard/tiny.txt", FLOATS);
    package.run(&[], &["--list"]).fails("a bundled file also has the path `hard/tiny.txt`");
}

fn published_files_are_skipped_when_absent_and_fail_when_partly_there() {
    let package = Package::new();
    package.run(&[], &["upstream/"]).passes("0 passed; 0 failed; 55 ignored");
    package.run(&[], &["upstream/mpfr/sqrt", "--ignored"]).fails("lastbit fetch");
    package.run(&[], &["all_or_none"]).passes("55 published files with 45873 rows are not installed");
    package.write("testdata/upstream/mpfr/sqrt", "53 53 n 4 2");
    package.run(&[], &["pin::upstream/"]).fails("0 passed; 34 failed");
    package.run(&[], &["all_or_none"]).fails("33 published files");
}

fn a_panic_a_hang_and_a_crash_each_fail_one_row() {
    let package = Package::new();
    package.write("testdata/mine/unruly.txt", UNRULY);
    package.pin();
    package.run(ACCEPT, &["snapshot::mine/unruly"]).passes("1 passed");
    let snapshot = package.read("tests/snapshots/harness__fixture__mine__unruly.txt.snap");
    assert!(
        snapshot.contains("1 passed, 3 failed") && snapshot.ends_with("sin:1 error\ncos:2 hang\ntan:3 error\n"),
        "{snapshot}"
    );
    assert_eq!(package.failing(), ["cos:2", "sin:1", "tan:3"].map(|id| format!("row::mine/unruly.txt/{id}")));
    package.run(AS_NEXTEST, &["--exact", "row::mine/unruly.txt/cos:2"]).fails("hang: no answer within 3 s");
    package.run(AS_NEXTEST, &["--exact", "row::mine/unruly.txt/sin:1"]).fails("the engine panicked: a planted panic");
}

/// This also takes every bundled row through the pipe protocol and back.
fn known_failures_are_written_and_cannot_go_stale() {
    let package = Package::new();
    package.write("testdata/mine/unruly.txt", UNRULY);
    package.run(&[], &["--write-known-failures"]).passes(" 3 failed (3 known)");
    assert!(package.read("known.txt").contains("\nskip mine/unruly.txt/cos:2 (row "));
    package.run(&[], &["row::mine/unruly"]).passes("3 passed");
    package.run(AS_NEXTEST, &["--exact", "row::mine/unruly.txt/tan:3"]).passes("1 passed");
    package.run(&[], &["known_failures"]).passes("1 passed");
    package.write("testdata/mine/unruly.txt", &format!("\n\n{UNRULY}"));
    package.run(AS_NEXTEST, &["--exact", "row::mine/unruly.txt/tan:5"]).passes("1 passed");
    package.write("known.txt", &package.read("known.txt").replace("a crash", "0x1p0"));
    package.run(AS_NEXTEST, &["--exact", "row::mine/unruly.txt/tan:5"]).fails("lists another failure");

    package.write("known.txt", "fail mine/floats.txt/sqrt:*  # mended since\nfail mine/gone/*  # deleted since");
    package.run(&[], &["row::mine/floats"]).fails("it passes now");
    package.run(&[], &["known_failures"]).fails("line 2: `mine/gone/*` matches no row");
}

fn a_suite_in_which_no_row_runs_fails() {
    let package = Package::new();
    package.run(AS_NEXTEST, &["--exact", "some_row_runs"]).passes("1 passed");
    package.run(&[(fixture::OPERATIONS, "")], &["row::mine/floats"]).fails("all 3 of these rows are unsupported");
    package.write("known.txt", "skip *  # all");
    package.run(AS_NEXTEST, &["--exact", "some_row_runs"]).fails("no row runs");
    package.run(&[], &["--markdown"]).fails("no row ran");
}

fn an_engine_that_exits_with_success_does_not_pass() {
    let package = Package::new();
    package.write("testdata/mine/exit.txt", "sec 77777 n 0 = 1 0 -");
    package.run(AS_NEXTEST, &["--exact", "row::mine/exit.txt/sec:1"]).fails("ended the test's process");
}

fn a_failing_run_ends_by_saying_so() {
    let package = Package::new();
    package.write("testdata/mine/floats.txt", &FLOATS.replace("0x1p1", "3"));
    let ended = package.run(&[], &["row::mine/"]);
    assert!(
        ended.output.matches("test result").count() == 1 && ended.output.contains("test result: FAILED"),
        "{}",
        ended.output
    );
}

fn a_snapshot_changes_with_the_set_of_rows_that_do_not_pass() {
    let package = Package::new();
    let (good, wrong, lacking) = ("exp 53 n 0 = 1 0 -\n", "exp 53 n 0 = 2 0 -\n", "exp 53 o 0 = 1 0 -\n");
    for other in [wrong, lacking] {
        package.write("testdata/mine/many.txt", &[&other.repeat(30), good].concat());
        package.run(ACCEPT, &["snapshot::mine/many"]).passes("1 passed");
        package.write("testdata/mine/many.txt", &[&other.repeat(29), good, other].concat());
        package.run(&[], &["snapshot::mine/many"]).fails("1 failed");
    }
}

fn only_what_ran_has_a_snapshot_or_a_line_in_one() {
    let package = Package::new();
    assert!(!package.read("tests/snapshots/harness__fixture__mine__floats.txt.snap").contains("fmod"));
    let none = [(fixture::OPERATIONS, ""), ACCEPT[0]];
    package.run(&none, &["snapshot::hard/"]).passes("0 passed; 0 failed; 11 ignored");
    package.run(&none[..1], &["snapshot::mine/floats"]).fails("3 unsupported");
}

/// The text is what the first release wrote for a file whose rows all pass.
fn a_released_snapshot_still_holds() {
    let package = Package::new();
    let text = "---\nsource: tests/harness/fixture.rs\nexpression: mine/intervals.itl\n---\n\
        2 total, 2 passed, 0 failed, 0 unsupported, 0 diagnostic\n\n\
        operation            passed failed unsupported diagnostic\n\
        neg                       1      0           0          0\n\
        sqrt                      1      0           0          0\n";
    package.write("tests/snapshots/harness__fixture__mine__intervals.itl.snap", text);
    package.run(&[], &["snapshot::mine/intervals"]).passes("1 passed");
}

fn a_group_names_the_row_that_fails() {
    let package = Package::new();
    package.write("testdata/mine/floats.txt", &FLOATS.replace("0x1p1", "3"));
    for (group, test) in [("file", "rows::mine/floats.txt"), ("function", "rows::sqrt")] {
        let variables = [AS_NEXTEST, &[("LASTBIT_GROUP", group)]].concat();
        let listed = package.run(&variables, &["--list", "--format", "terse"]).output;
        assert!(listed.contains(&format!("{test}: test")) && !listed.contains("row::"), "{listed}");
        package.run(&variables, &["--exact", test]).fails("test(=row::mine/floats.txt/sqrt:1)");
        package.run(&variables, &["--exact", "row::mine/floats.txt/sqrt:1"]).fails("misrounded");
        package.run(&variables[2..], &["row::mine/"]).fails("LASTBIT_GROUP=row undoes that");
    }
    package.run(&[("LASTBIT_GROUP", "file")], &["rows::mine/intervals"]).passes("1 passed");
    package.run(&[("LASTBIT_GROUP", "function")], &["rows::fmod"]).passes("1 ignored");
}

fn no_mpfr_is_linked() {
    for program in [lastbit(), std::env::current_exe().unwrap()] {
        let bytes = std::fs::read(&program).unwrap();
        // Spelled backwards, or this very program would hold the names.
        let has = |name: &str| memchr::memmem::find(&bytes, &name.bytes().rev().collect::<Vec<_>>()).is_some();
        assert!(has("_npmg__") || !cfg!(feature = "gmp"), "GMP's symbols show, so MPFR's would");
        assert!(!has("rfpmg__") && !has("tini_rfpm") && !has("tes_rfpm"), "{}", program.display());
    }
}

fn main() -> ExitCode {
    if std::env::var_os(fixture::SWITCH).is_some() {
        return fixture::run();
    }
    macro_rules! trials {
        ($($test:ident,)*) => { vec![$(Trial::test(stringify!($test), || { $test(); Ok(()) })),*] };
    }
    let trials = trials![
        a_change_fails_exactly_its_row_snapshot_and_pin,
        a_failed_row_says_where_it_is_and_how_to_rerun_it,
        an_unsupported_row_is_skipped_and_never_passes,
        the_list_skips_just_the_rows_that_a_run_does,
        nextests_plain_call_passes_only_a_row_that_passes,
        a_missing_or_changed_snapshot_says_how_to_accept_it,
        a_name_that_matches_nothing_is_no_pass,
        a_new_missing_or_unreadable_file_fails,
        published_files_are_skipped_when_absent_and_fail_when_partly_there,
        a_panic_a_hang_and_a_crash_each_fail_one_row,
        known_failures_are_written_and_cannot_go_stale,
        a_suite_in_which_no_row_runs_fails,
        an_engine_that_exits_with_success_does_not_pass,
        a_failing_run_ends_by_saying_so,
        a_snapshot_changes_with_the_set_of_rows_that_do_not_pass,
        only_what_ran_has_a_snapshot_or_a_line_in_one,
        a_released_snapshot_still_holds,
        a_group_names_the_row_that_fails,
        no_mpfr_is_linked,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
