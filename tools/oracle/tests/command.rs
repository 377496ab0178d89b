//! The `oracle` command as it is run: these are the checks of the engine and the corpora that CI makes.

use std::process::Command;
use std::time::Duration;

use lastbit::{Error, Flags, Operation, Rounded};
use lastbit_oracle::generate::{self, Family, Targets};
use lastbit_oracle::soak::{Engine, Soak};

/// The exit code, and all that was printed.
fn oracle(arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oracle"));
    let output = command.args(arguments.split(' ')).current_dir("../..").output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn the_committed_corpora_are_what_the_seed_gives() {
    assert_eq!(oracle("corpora --check"), (0, String::new()));
}

#[test]
fn a_folder_without_them_fails_the_check() {
    let (code, text) = oracle("corpora --check --into docs");
    assert_eq!(code, 1);
    assert!(text.contains("tiny.txt is not what `oracle corpora` writes"), "{text}");
}

#[test]
fn a_short_soak_finds_nothing() {
    let (code, text) = oracle("soak --count 210000 --precision 2-1500");
    assert!(code == 0 && text.ends_with(" cases, 0 faults\n"), "{text}");
    let (code, text) = oracle("soak --count 980000 --max-precision 1500");
    assert!(code == 0 && text.ends_with("# 980000 cases, 0 faults\n"), "{text}");
}

#[test]
fn the_kernels_keep_their_bounds() {
    let (code, text) = oracle("kernels");
    assert_eq!(code, 0, "{text}");
}

#[test]
fn the_soak_counts_wrong_results_errors_and_panics() {
    let engines: [Engine; 3] = [
        |context, operation, x, n| Ok(vec![Rounded { flags: Flags::NONE, ..context.apply(operation, x, n)? }]),
        |_, _, _, _| Err(Error::Uncertified),
        |_, _, _, _| panic!("planted"),
    ];
    for engine in engines {
        let (cells, targets) = (vec![(Operation::Exp, Family::Ordinary)], Targets::UpTo(100, &generate::FORMATS));
        let soak = Soak { engine, seed: 1, cases: 14, cells, targets, shown: 0, patience: Duration::MAX, trace: false };
        let tally = soak.run(2)[&Operation::Exp];
        assert_eq!((tally.cases, tally.faults), (14, 14));
    }
}

#[test]
fn generated_rows_follow_the_selection_and_the_seed() {
    let generate = |seed| oracle(&format!("generate -o exp,log -f tiny,huge -p binary32 -r u --count 5 --seed {seed}"));
    let rows =
        |seed| generate(seed).1.lines().filter(|line| !line.starts_with('#')).map(String::from).collect::<Vec<_>>();
    assert_eq!(rows(1).len(), 20);
    assert!(rows(1).iter().all(|row| row.starts_with("exp binary32 u ") || row.starts_with("ln binary32 u ")));
    assert_eq!(rows(1), rows(1));
    assert_ne!(rows(1), rows(2));
}

#[test]
fn a_selection_with_no_rows_is_refused() {
    let (code, text) = oracle("generate -o sin -f far-apart");
    assert!(code == 2 && text.contains("none of these families applies"), "{text}");
    assert_eq!(oracle("generate -p 0").0, 2);
}
