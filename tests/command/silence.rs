//! Nothing vanishes: a run that did less than it seems to has not succeeded, or says so.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::{GOOD, Scratch, WRONG, replying};

#[test]
fn a_run_in_which_no_row_ran_does_not_succeed() {
    let scratch = Scratch::with(&[("rows", GOOD), ("skip", "skip *  # all")]);
    scratch.run(&format!("check {}", replying("floats;intervals", "unsupported"))).says(1, "no row ran");
    let none = scratch.run(&format!("check rows {}", replying("floats operations=-", "ok 1 0 -")));
    none.says(1, "1 unsupported: the engine lacks the operation `exp`");
    scratch.run("check rows --known-failures skip").says(1, "no row ran");
    scratch
        .run(&format!("check rows --write-known-failures k {}", replying("floats", "unsupported")))
        .says(1, "not written");
    assert_eq!(scratch.read("k"), None);
}

#[test]
fn a_row_is_not_passed_if_a_part_that_is_claimed_was_refused() {
    let engine = "read g; echo \"floats $1\"; echo ready
        while read n f op p r x; do [ $r = z ] && echo $n ok 0x1.6a09e667f3bccp0 -1 x || echo $n $2; done";
    let scratch = Scratch::with(&[("engine", engine), ("sqrt", "53 53 Z 2 0x1.6a09e667f3bccp0")]);
    scratch.run("check sqrt --exec 'sh engine nan=yes unsupported'").says(1, "0 passed, 0 failed, 1 unsupported");
    scratch.run("check sqrt --exec 'sh engine roundings=z unsupported'").says(0, "1 passed");
    scratch.run("check sqrt --exec 'sh engine nan=yes unclaimed'").says(0, "1 passed");
}

#[test]
fn a_slip_in_a_name_is_pointed_out() {
    let itl = "testcase t { add [1,2] [1,2] = [9,9] signal UndefinedOperaton; add [1,2] [1,2] = [2,4]; }";
    let scratch = Scratch::with(&[("typo", "# mpfr-ieee-v1\nsqtr 53 n 4 = 3 0 -"), ("good", GOOD), ("signal", itl)]);
    scratch.run("check typo good").says(1, "diagnostic: unknown operation `sqtr`; did you mean `sqrt`?");
    scratch.run("check typo good --operation exp").says(1, "sqtr");
    scratch.run("check signal").says(0, "1 unsupported: unknown signal `UndefinedOperaton`");
    scratch.run("check good --operation exp --operation sinn").says(2, "did you mean `sin`?");
    scratch.run("check good --operation exp --operation sin").says(0, "no row has the operation `sin`");
    scratch.run("check signal --strict-supported --write-known-failures k").says(1, "allows none");
}

#[test]
fn a_pinned_file_that_is_cut_or_lost_fails_its_folder() {
    let scratch = Scratch::with(&[("d/sub/a", &GOOD.repeat(2)), ("d/sub/b", GOOD), ("d/c", GOOD)]);
    scratch.run("pin d").says(0, "pinned sub/a: 2 rows");
    scratch.run("check d").says(0, "4 passed");
    for (cut, complaint) in [(GOOD, "has changed"), ("", "has changed")] {
        scratch.write("d/sub/a", cut);
        ["d", "d/sub", "."].iter().for_each(|folder| scratch.run(&format!("check {folder}")).says(1, complaint));
    }
    std::fs::remove_file(scratch.path("d/sub/a")).unwrap();
    scratch.run("check d").says(1, "sub/a is pinned with 2 rows, and is missing");
}

#[test]
fn a_file_of_rows_is_judged_whatever_its_name_and_every_other_is_named() {
    let scratch = Scratch::with(&[
        ("d/known-failures-regress.txt", WRONG),
        ("d/notice-rows.txt", WRONG),
        ("d/rows.md", WRONG),
        ("d/README.md", &format!("# Rows\n\nSuch as:\n\n```\n{WRONG}```\n")),
        ("d/known-failures.txt", "fail x/exp:1  # reason"),
        ("d/.hidden", WRONG),
        ("d/expm1", ""),
        ("d/CheckData.mu", "f := arccos: // the function"),
        ("d/generate", "#!/bin/sh\necho rows"),
        ("d/header", "# mpfr-ieee-v1"),
    ]);
    for format in ["text", "json", "markdown", "junit"] {
        let ended = scratch.run(&format!("check d --format {format}"));
        for name in ["README.md", "known-failures.txt", ".hidden", "expm1", "CheckData.mu", "generate", "header"] {
            assert!(
                ended.code == Some(1) && ended.out.contains(&format!("d/{name}: ")),
                "{format}, {name}: {}",
                ended.out
            );
        }
    }
    assert_eq!(scratch.run("check d --json").json()["failed"], 3);
    scratch.write("d/table.csv", "exp,53,n,0,1");
    scratch.run("check d").says(2, "table.csv: cannot tell the format");
}

#[test]
fn text_that_gave_no_row_is_named() {
    let banner = "testcase t {\n neg [1,2] = [-2,-1];\n #*** next\n neg [1,2] = [9,9];\n #*** last ***#\n}";
    let scratch = Scratch::with(&[("banner", banner), ("titled", &format!("My rows\n\n# mpfr-ieee-v1\n{GOOD}"))]);
    scratch.run("check banner").says(0, "banner: line 3: the comment from here to line 5 holds 1 statement(s)");
    scratch.run("check titled").says(0, "titled: line 1: taken for a title");
    scratch.write("titled", &format!("exp 53 0 = 2 0 -\n# mpfr-ieee-v1\n{GOOD}"));
    scratch.run("check titled").says(1, "1 diagnostic");
}

#[test]
fn every_report_shows_each_cause_of_its_exit_code() {
    let scratch = Scratch::with(&[("good", GOOD), ("k", "fail good/exp:9  # gone")]);
    for format in ["text", "json", "markdown", "junit"] {
        for (arguments, code, cause) in
            [("--known-failures k", 1, "matches no row"), ("absent", 2, "absent: No such file")]
        {
            let ended = scratch.run(&format!("check good {arguments} --format {format}"));
            assert!(ended.code == Some(code) && ended.out.contains(cause), "{format}: {}", ended.out);
        }
    }
    assert_eq!(scratch.run("check good --known-failures k --json").json()["success"], false);
}

#[test]
fn a_terminal_escape_stays_text() {
    let manifest = r#"{"version": 1, "files": [{"path": "\u001b[31m", "sha256": "", "rows": 1}]}"#;
    let known = "fail good/exp:1  # \x1b[2J\nfail \x1b[2J/x:1  # gone";
    let files = [
        ("d/\x1b[2J\u{9b}", WRONG),
        ("d/\x1b]0.txt", "prose"),
        ("d/good", GOOD),
        ("d/corpora.json", manifest),
        ("k", known),
    ];
    let scratch = Scratch::with(&files);
    let checks =
        ["text", "json", "markdown", "junit"].map(|format| format!("check d --known-failures k --format {format}"));
    for arguments in checks.iter().map(String::as_str).chain(["pin d", "check \x1b[2J"]) {
        let ended = scratch.run(arguments);
        assert!(![ended.out, ended.err].concat().contains(['\x1b', '\u{9b}']), "{arguments}");
    }
}

#[test]
fn a_pin_outlasts_any_name() {
    let scratch = Scratch::with(&[("d/no\u{a0}break", GOOD), ("d/last\\", GOOD), ("d/a \"b\" \\\\", GOOD)]);
    let write = |name: &[u8]| std::fs::write(scratch.path("d").join(OsStr::from_bytes(name)), GOOD).unwrap();
    write(b"caf\xe9");
    scratch.run("pin d").says(0, "pinned");
    scratch.run("pin d").says(0, "is up to date");
    scratch.run("check d").says(0, "4 passed");
    write(b"caf\xe8");
    scratch.run("pin d").says(2, "rename one");
}

#[test]
fn our_own_engine_has_the_time_limit_too() {
    let scratch = Scratch::with(&[("rows", &format!("erf 1000000 n 0x1.23456789abcdefp6 = 1 0 -\n{GOOD}"))]);
    let ended = scratch.run("check rows --timeout 0.05");
    ended.says(1, "rows:1: erf:1: hang: no answer within 0.05 s");
    ended.says(1, "1 passed, 1 failed");
}

#[test]
fn a_statement_that_would_take_gigabytes_is_refused() {
    let scratch =
        Scratch::with(&[("sum", &format!("testcase t {{ sum_nearest {{{}0}} = 300; }}", "0.1,".repeat(3000)))]);
    scratch.run("check sum --precision 16777216").says(1, "diagnostic: the numbers of this row are past the limit");
}
