//! `lastbit check --exec`, with shell scripts for engines.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::Scratch;

/// It answers 1 to `exp`, and misbehaves in a different way for each other operation.
const ENGINE: &str = r#"
echo started >> starts
read greeting
echo '# a comment'
echo 'floats roundings=n ternary=no flags=-'
echo 'intervals operations=neg tightest=no'
echo ready
while read number kind operation rest; do
    case $operation in
        exp) echo "$number ok 1" ;;
        53) echo "$number ok [-3, 0x0p0]" ;;
        sin) sleep 600 & echo $! > sleeper; wait ;;
        cos) printf "$number ok 1"; exit 3 ;;
        tan) echo "$number ok one" ;;
        sec) echo "0 ok 1" ;;
        ln) echo "$number error too hard" ;;
        *) echo "$number unsupported" ;;
    esac
done
"#;

fn rows(operations: &str) -> String {
    operations.split(' ').map(|operation| format!("{operation} 53 n 0 = 1 1 x\n")).collect()
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let waited = (0..1000).find(|_| {
        holds() || {
            std::thread::sleep(Duration::from_millis(20));
            false
        }
    });
    assert!(waited.is_some(), "{what}");
}

fn sleeper_ends(scratch: &Scratch) {
    let sleeper = scratch.read("sleeper").unwrap();
    eventually("the engine's own child is killed", || {
        let state = Command::new("ps").args(["-o", "stat=", "-p", sleeper.trim()]).output().unwrap().stdout;
        matches!(state.trim_ascii().first(), None | Some(b'Z'))
    });
}

#[test]
fn each_fault_fails_its_one_row_and_the_run_goes_on() {
    let scratch =
        Scratch::with(&[("engine", ENGINE), ("rows", &rows("exp sin exp cos exp tan exp sec exp ln erf exp"))]);
    let report = scratch.run("check rows --json --exec 'sh engine' --timeout 2").json();
    let problems = report["files"][0]["problems"].as_array().unwrap();
    let expected = [
        ("sin:2", "hang", "no answer within 2 s"),
        ("cos:4", "error", "exit status: 3"),
        ("tan:6", "error", "garbled reply"),
        ("sec:8", "error", "garbled reply"),
        ("ln:10", "error", "too hard"),
        ("erf:11", "", "lacks"),
    ];
    assert_eq!(problems.len(), expected.len(), "{report}");
    for (problem, (id, class, text)) in problems.iter().zip(expected) {
        assert_eq!((problem["id"].as_str().unwrap(), problem["class"].as_str().unwrap_or_default()), (id, class));
        assert!(problem["message"].as_str().unwrap().contains(text), "{problem}");
    }
    assert_eq!(scratch.read("starts").unwrap().lines().count(), 5);
    sleeper_ends(&scratch);
}

#[test]
fn the_handshake_says_what_is_run_and_compared() {
    let itl = "testcase t { neg [1,2] = [-2,-1]; neg [1,4] = [-4,-1]; abs [1,2] = [1,2]; }";
    let scratch = Scratch::with(&[("engine", ENGINE), ("rows", itl)]);
    let ended = scratch.run("check rows --exec 'sh engine'");
    ended.says(1, "t:2: unsound");
    ended.says(1, "1 passed, 1 failed, 1 unsupported");
    ended.says(1, "tightness");
    scratch.run("check rows --exec true").says(2, "no handshake");
    scratch.run("check rows --exec 'echo floats colour=red'").says(2, "colour=red");
}

#[test]
fn no_child_outlives_a_run_that_is_killed() {
    let scratch = Scratch::with(&[("engine", ENGINE), ("rows", &rows("sin"))]);
    let mut run = scratch.command("check rows --exec 'sh engine' --timeout 600").stdout(Stdio::null()).spawn().unwrap();
    eventually("the engine hangs", || scratch.read("sleeper").is_some_and(|pid| pid.ends_with('\n')));
    run.kill().unwrap();
    run.wait().unwrap();
    sleeper_ends(&scratch);
}
