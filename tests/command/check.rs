//! `lastbit check` on our own engine.

use std::io::{Read, Write};
use std::process::Stdio;

use serde_json::json;

use crate::{GOOD, Scratch, WRONG};

const UNKNOWN: &str = "# mpfr-elementary-v1\nzeta 53 n 0 - 0 1 0 0 0\n";

#[test]
fn exit_codes() {
    let files = [("good", GOOD), ("wrong", WRONG), ("unknown", UNKNOWN), ("empty", ""), ("rows", "53 53 n 4 2")];
    let scratch = Scratch::with(&files);
    scratch.write("header", "# mpfr-ieee-v1");
    scratch.run("check good").says(0, "1 passed");
    scratch.run("check good wrong").says(1, "wrong:1: exp:1: misrounded");
    scratch.run("check unknown good").says(0, "1 unsupported");
    scratch.run("check unknown good --strict-supported").says(1, "unknown operation `zeta`");
    scratch.run("check absent good").says(2, "good: 1 total, 1 passed");
    scratch.run("check empty").says(2, "empty: no rows");
    scratch.run("check header").says(2, "no row in header");
    scratch.run("check rows").says(2, "--function");
    scratch.run("check rows --function zeta").says(2, "--function");
    scratch.run("check rows --function sqrt").says(0, "1 passed");
    scratch.run("check good --operation sin").says(2, "no row of that operation");
    scratch.run("check good --precision 4000000000").says(2, "--precision");
}

#[test]
fn json_has_every_count_and_problem_and_passes_over_what_holds_no_rows() {
    let scratch = Scratch::with(&[("d/b/it's.txt", &[GOOD, WRONG, UNKNOWN, "\"?\\\n"].concat()), ("d/a", GOOD)]);
    for name in [".hidden", ".git/config", "errata.json", "LICENSE-MIT", "COPYING", "notes.md"] {
        scratch.write(&format!("d/{name}"), "prose");
    }
    let ended = scratch.run("check d --json");
    let report = ended.json();
    assert_eq!(ended.code, Some(1));
    let counts = ["total", "passed", "failed", "unsupported", "diagnostic", "errata"].map(|key| &report[key]);
    assert_eq!(json!(counts), json!([5, 2, 1, 1, 1, 0]));
    let [first, second] = &report["files"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!((&first["problems"], &second["total"]), (&json!([]), &json!(4)));
    let problems = second["problems"].as_array().unwrap().iter().map(|it| json!([it["id"], it["line"], it["outcome"]]));
    let expected = json!([["exp:2", 2, "failed"], ["zeta:4", 4, "unsupported"], ["line:5", 5, "diagnostic"]]);
    assert_eq!(json!(problems.collect::<Vec<_>>()), expected);
}

#[test]
fn with_no_path_the_bundled_corpora_are_checked() {
    let pinned: u64 = lastbit::store::bundled().files().map(|file| file.rows().len() as u64).sum();
    let report = Scratch::with(&[]).run("check --json --strict-supported").json();
    assert!(pinned > 15_000 && report["passed"] == pinned && report["total"] == pinned, "{}", report["passed"]);
}

#[test]
fn operations_are_selected_by_any_of_their_names() {
    let itl = "testcase t { log [1,1] = [0,0]; exp [0,0] = [9,9]; d-numsToInterval 1 1 = [1,1]_com; }";
    let scratch = Scratch::with(&[("a", &format!("{WRONG}ln 53 n 1 = 0 0 -")), ("b", itl), ("log", "53 53 n 1 0")]);
    scratch.run("check . --operation LN --operation numsToInterval").says(0, "3 files: 4 total, 4 passed");
}

#[test]
fn a_row_that_failed_runs_alone_by_the_name_that_the_report_gives() {
    let scratch = Scratch::with(&[("d/it's", &[GOOD, WRONG, "?\n", &WRONG.repeat(20)].concat()), ("d/z", WRONG)]);
    let report = scratch.run("check d").out;
    let option = report.lines().find_map(|line| line.split_once("alone, add ")).unwrap().1;
    let alone = scratch.run(&format!("check d {option}"));
    alone.says(1, "d/it's:2: exp:2: misrounded");
    alone.says(1, "2 files: 1 total, 0 passed, 1 failed");
    scratch.run(r#"check d --row "d/it's/exp:1""#).says(0, "1 total, 1 passed");
    scratch.run(r#"check d --row "it's/exp:1" --row z/exp:2"#).says(1, "no row has the name `z/exp:2`");
    scratch.run("check d --row z/exp:2").says(2, "no row has the name");
    scratch.run("check d --row exp:2").says(2, "not a file and a row in it");
    scratch.run("check --row row::hard/pitfalls.txt/ln:5").says(0, "1 total, 1 passed");
}

#[test]
fn text_says_whose_engine_ran_and_leaves_out_files_in_which_nothing_did() {
    let ended = Scratch::with(&[("a", UNKNOWN), ("b", GOOD), ("c", UNKNOWN)]).run("check a b c");
    ended.says(0, "note: this tested lastbit's own engine");
    let counted: Vec<_> = ended.out.lines().filter(|line| line.contains(" total, ")).map(|line| &line[..2]).collect();
    assert_eq!(counted, ["b:", "3 "]);
}

#[test]
fn many_threads_keep_the_order() {
    let scratch = Scratch::with(&[("rows", &[GOOD, WRONG].concat().repeat(10_000))]);
    let report = scratch.run("check rows --json --jobs 8").json();
    let lines = report["files"][0]["problems"].as_array().unwrap().iter().map(|it| it["line"].as_u64().unwrap());
    assert!(lines.eq((1..=10_000).map(|row| 2 * row)));
}

#[test]
fn endless_input_streams_and_a_closed_pipe_ends_it_quietly() {
    let scratch = Scratch::with(&[]);
    let mut command = scratch.command("check -");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    std::thread::spawn(move || while input.write_all(WRONG.repeat(1000).as_bytes()).is_ok() {});
    let mut start = [0; 10];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((&start, ended.status.code(), &*ended.stderr), (b"-:1: exp:1", Some(141), &b""[..]));
}

#[test]
fn markdown_gives_the_worst_error() {
    let scratch = Scratch::with(&[("rows", &format!("{GOOD}exp 4 n 0 = 1.375 0 -\nexp 4 n 0 = 1 0 x"))]);
    scratch.run("check rows --format markdown").says(1, "| `exp` | 1 | 2 | 0 | 0 | 3 | 1 misrounded, 1 flag |");
}
