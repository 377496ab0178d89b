//! The known failures: each line is one particular failure, and writing the file loses nothing.

use std::os::unix::fs::PermissionsExt;

use crate::{GOOD, Scratch, WRONG, replying};

const ALSO_WRONG: &str = "ln 53 n 1 = 2 0 -\n";

/// The lines that are no comment, without what they record of the row and its result.
fn entries(scratch: &Scratch) -> Vec<String> {
    let text = scratch.read("k").unwrap();
    let plain = |line: &str| {
        line.split_once(" (row ")
            .map_or(line.into(), |(name, rest)| name.to_owned() + &rest[rest.find("  #").unwrap()..])
    };
    text.lines().filter(|line| !line.starts_with('#')).map(plain).collect()
}

#[test]
fn they_are_written_held_to_and_kept_fresh() {
    let scratch = Scratch::with(&[("d/my rows", &[GOOD, WRONG, WRONG].concat())]);
    scratch.run("check d --write-known-failures k").says(0, "2 failed");
    assert!(entries(&scratch)[0].starts_with("fail my rows/exp:2  # misrounded: the result is"));
    scratch.run("check d --known-failures k").says(0, "2 failed (2 known)");

    scratch.write("k", "# ours\r\nfail my rows/exp:*  # see the tracker\r\nfail other/exp:1  # elsewhere\r\n");
    let stale = scratch.run("check d --known-failures k");
    stale.says(1, "exp:1: error: it passes now");
    stale.says(1, "line 3: `other/exp:1` matches no row");
    scratch.run("check d --write-known-failures k").says(0, "delete it if the file is gone");
    let kept = [
        "fail my rows/exp:2  # see the tracker",
        "fail my rows/exp:3  # see the tracker",
        "fail other/exp:1  # elsewhere",
    ];
    assert_eq!(entries(&scratch), kept);

    scratch.write("k", "\nfail my rows/exp:2");
    scratch.run("check d --known-failures k").says(2, "k: line 2");
}

#[test]
fn a_written_line_excuses_no_other_failure() {
    let crash = "read g; echo floats; echo ready; read request; exit 3";
    let hang = "read g; echo floats; echo ready; sleep 600";
    let scratch = Scratch::with(&[("rows", GOOD), ("crash", crash), ("hang", hang)]);
    let engines = ["ok 2 0 -", "ok 3 0 -", "ok 2 1 -", "ok 1 0 x", "error too hard", "error too easy"]
        .map(|it| replying("floats", it));
    let engines = [&engines[..], &["--exec 'sh crash'".to_owned()]].concat();
    for listed in &engines {
        scratch.write("k", "");
        scratch.run(&format!("check rows --write-known-failures k {listed}")).says(0, "1 failed");
        for other in &engines {
            let (code, text) = if other == listed { (0, "1 known") } else { (1, "lists another failure") };
            scratch.run(&format!("check rows --known-failures k {other}")).says(code, text);
        }
    }
    scratch.run("check rows --known-failures k --exec 'sh hang' --timeout 0.1").says(1, "hang");
    scratch.write("k", &(scratch.read("k").unwrap() + "fail *  # a pattern does not widen it"));
    scratch.run(&format!("check rows --known-failures k {}", engines[0])).says(1, "lists another failure");
}

#[test]
fn a_line_whose_rows_did_not_run_stays() {
    let scratch =
        Scratch::with(&[("m", &["sqrt 53 n 4 = 2 0 -\n", WRONG, ALSO_WRONG].concat()), ("good", GOOD), ("d/x", GOOD)]);
    let only_sqrt = replying("floats operations=sqrt", "ok 2 0 -");
    for list in ["fail m/*  # reason\n", "fail m/exp:2  # reason\n", "fail */ln:?  # reason\n", "skip m/ln:3  # slow\n"]
    {
        for arguments in ["m --operation sqrt", "good", "d", &format!("m {only_sqrt}")] {
            scratch.write("k", list);
            scratch.run(&format!("check {arguments} --write-known-failures k")).says(0, "");
            assert_eq!(scratch.read("k").unwrap(), list, "{arguments}");
        }
        scratch.run("check good --known-failures k").says(0, "1 passed");
    }
    scratch.write("k", "fail m/exp:2  # given by itself");
    scratch.run("check d --known-failures k").says(0, "1 passed");
}

#[test]
fn one_list_serves_the_bundled_rows_and_a_folder() {
    let scratch = Scratch::with(&[("d/x", GOOD), ("k", "fail hard/pitfalls.txt/ln:5  # bundled\n")]);
    scratch.run("check d --known-failures k").says(0, "1 passed");
    assert!(!scratch.run("check d --write-known-failures k").out.contains("stays"));
    assert_eq!(entries(&scratch), ["fail hard/pitfalls.txt/ln:5  # bundled"]);
    scratch.write("k", "fail hard/pitfalls.txt/ln:99999  # gone");
    scratch.run("check d --known-failures k").says(1, "matches no row");
}

#[test]
fn a_reason_follows_its_row() {
    let scratch = Scratch::with(&[("m", &[WRONG, ALSO_WRONG, WRONG].concat())]);
    scratch.write("k", "fail m/exp:1  # first\nfail m/ln:2  # second\nfail m/exp:3  # third\n");
    scratch.run("check m --write-known-failures k").says(0, "3 failed");
    let new = "exp 53 n 0 = 3 0 -\n";
    scratch.write("m", &[new, GOOD, "EXP  53 n 0 = 2 0 -  # respaced\n", ALSO_WRONG, WRONG].concat());
    scratch.run("check m --known-failures k").says(1, "4 failed (3 known)");
    scratch.run("check m --operation ln --write-known-failures k").says(0, "");
    scratch.run("check m --write-known-failures k").says(0, "");
    assert_eq!(entries(&scratch)[..3], ["fail m/exp:3  # first", "fail m/ln:4  # second", "fail m/exp:5  # third"]);
    assert!(entries(&scratch)[3].starts_with("fail m/exp:1  # misrounded"));
}

#[test]
fn two_rows_never_share_a_name() {
    let scratch = Scratch::with(&[("A/x", WRONG), ("B/x", WRONG), ("A/a#*? (b)", WRONG), ("k", "fail x/exp:1  # A's")]);
    scratch.run("check A B --known-failures k").says(1, "3 failed, 0 unsupported");
    scratch.write("k", "");
    scratch.run("check A B --write-known-failures k").says(0, "");
    scratch.run("check A B --known-failures k").says(0, "3 failed (3 known)");
    scratch.write("A/a#b? (b)", WRONG);
    scratch.run("check A B --known-failures k").says(1, "4 failed (3 known)");
}

#[test]
fn writing_keeps_the_mode_and_the_bytes() {
    let scratch = Scratch::with(&[("m", &[WRONG, ALSO_WRONG].concat())]);
    let path = scratch.path("k");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for old in [b"# caf\xe9\r\nfail m/exp:?\t# d\xe9j\xe0 vu\r\n".to_vec(), utf16("\u{feff}# caf\u{e9}\n")] {
        std::fs::write(&path, &old).unwrap();
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
        scratch.run("check m --write-known-failures k").says(0, "");
        assert!(std::fs::read(&path).unwrap().starts_with(&old));
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        scratch.run("check m --known-failures k").says(0, "2 known");
    }
}

#[test]
fn a_known_failure_in_one_format_and_rounding_hides_no_other() {
    let engine = "read g; echo floats formats=binary32,binary64 roundings=n,u; echo ready
        while read n f op c r x; do case $c,$r in $1 | $2) echo $n ok 3 0 -;; *) echo $n ok 2 0 -;; esac; done";
    let scratch = Scratch::with(&[("engine", engine), ("m", "sqrt * * 4 = 2 0 -")]);
    let run = |option: &str, broken: &str| scratch.run(&format!("check m {option} k --exec 'sh engine {broken}'"));
    scratch.write("k", "");
    run("--known-failures", "binary32,u").says(1, "misrounded: in binary32,u, the result");
    run("--write-known-failures", "binary32,u").says(0, "");
    assert!(entries(&scratch)[0].starts_with("fail m/sqrt:1@binary32,u  # "));
    run("--known-failures", "binary32,u").says(0, "1 known");
    run("--known-failures", "binary32,u binary64,n").says(1, "in binary64,n, the result");
    run("--known-failures", "none").says(1, "it passes now");

    scratch.write("k", "skip m/*@binary64,*  # slow\nfail m/*@*,u  # ignores the rounding");
    run("--known-failures", "binary32,u binary64,n").says(0, "1 known");
    run("--known-failures", "binary32,u binary32,n").says(1, "in binary32,n");
}

#[test]
fn a_row_that_cannot_be_read_keeps_its_line() {
    let scratch = Scratch::with(&[("m", &[GOOD, WRONG].concat())]);
    scratch.run("check m --write-known-failures k").says(0, "");
    let written = scratch.read("k");
    scratch.write("m", &[GOOD, &WRONG.replace("53", "5e")].concat());
    scratch.run("check m --write-known-failures k").says(1, "stays");
    assert_eq!(scratch.read("k"), written);
}
