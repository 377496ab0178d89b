//! `lastbit check --exec`, with shell scripts for engines.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{GOOD, Scratch};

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
fn an_engine_that_is_not_yet_right_is_told_what_to_change() {
    let scratch = Scratch::with(&[("rows", &rows("exp"))]);
    for (engine, code, advice) in [
        ("exit 3", 2, "the engine `exit 3`: the engine's process ended (exit status: 3). To see why, run it by hand"),
        ("echo floats operation=exp", 2, "did you mean `operations`?"),
        ("echo intervals operations=add,sinn", 2, "`sinn` is not an interval operation; did you mean `sin`?"),
        ("echo intervals tightest=false", 2, "`false` is not `yes` or `no`"),
        ("echo floats; echo ready; echo starting", 1, "print anything else to standard error"),
        ("echo floats; echo ready; cat >heard", 1, "must flush each one"),
    ] {
        scratch.run(&format!("check rows --timeout 0.5 --exec '{engine}'")).says(code, advice);
    }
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

#[test]
fn an_engine_must_end_well_and_gets_the_time_to() {
    let engine = "read g; echo floats; echo ready; while read n call; do echo $n ok 1 0 -; done; eval \"$1\"";
    let scratch = Scratch::with(&[("engine", engine), ("rows", GOOD)]);
    let run = |ending: &str| scratch.run(&format!("check rows --exec 'sh engine \"{ending}\"'"));
    run("exit 7").says(1, "failed after its last reply (exit status: 7)");
    run("kill -SEGV 0").says(1, "failed after its last reply");
    run("sleep 0.5; echo covered > coverage").says(0, "1 passed");
    assert!(scratch.read("coverage").is_some());
    scratch.run("check rows --timeout 1 --exec 'sh engine \"sleep 600\"'").says(1, "did not exit within 1 s");
}

#[test]
fn an_engine_that_is_past_helping_is_given_up_and_no_list_is_written() {
    let start = "echo started >> starts; read g; echo floats; echo ready; read n call;";
    let scratch = Scratch::with(&[("rows", &GOOD.repeat(5000))]);
    for (engine, why) in [
        (format!("{start} exit 1"), "and then on easy ones too"),
        (format!("{start} sleep 600"), "and then on easy ones too"),
        (format!("{start} echo $n ok one 0 -"), "and then on easy ones too"),
        (format!("[ -e starts ] && exit 1; {start} exit 1"), "cannot be started again"),
    ] {
        let _ = std::fs::remove_file(scratch.path("starts"));
        let ended = scratch.run(&format!("check rows --json --timeout 0.2 --write-known-failures k --exec '{engine}'"));
        ended.says(1, why);
        assert!(ended.json()["total"].as_u64() < Some(20) && scratch.read("k").is_none(), "{engine}");
    }
}

#[test]
fn an_engine_that_crashes_on_every_row_of_one_function_is_not_given_up() {
    let scratch = Scratch::with(&[("engine", ENGINE), ("rows", &(rows("cos").repeat(40) + &rows("exp")))]);
    scratch.run("check rows --exec 'sh engine'").says(1, "1 passed, 40 failed");
}

#[test]
fn a_handshake_may_claim_each_format_apart_and_ask_for_one_request_at_a_time() {
    // `dd` takes all that has arrived, and so would swallow a request that was sent ahead.
    let engine = "read g; echo floats formats=binary32 ulps=1; echo floats formats=binary64 operations=exp2; echo lockstep; echo ready
        while request=$(dd bs=65536 count=1 2> /dev/null); [ -n \"$request\" ]; do echo ${request%% *} ok 0x1.000002p3 1 x; done";
    let rows =
        "exp2 binary32 n 3 = 8 0 -\nexp2 binary64 n 3 = 8 0 -\nexp binary64 n 0 = 1 0 -\nexp2 binary32 n 3 = 8 0 -";
    let scratch = Scratch::with(&[("engine", engine), ("rows", rows)]);
    scratch.run("check rows --exec 'sh engine'").says(1, "2 passed, 1 failed, 1 unsupported");
}
