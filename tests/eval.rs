//! `lastbit eval` as users call it. The irrational values come from mpmath.

use std::process::Command;

/// The exit code, and the output with single spaces.
fn eval(arguments: &str) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_lastbit")).arg("eval").args(arguments.split(' ')).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n");
    (output.status.code().unwrap(), lines.collect())
}

#[track_caller]
fn prints(arguments: &str, lines: &[&str]) {
    let (code, output) = eval(arguments);
    assert_eq!(code, 0, "{output}");
    assert!(output.contains(&(lines.join("\n") + "\n")), "{output}");
}

#[test]
fn a_float_comes_with_its_ternary_value_and_flags() {
    prints("sin 0x1p1000 --precision 113 --round u", &["hexadecimal -0x1.460b8ae1c886e4d91fb4939ae34bp-3"]);
    prints("div 1 3 --precision 2", &["hexadecimal 0x1.8p-2", "decimal 4e-1", "ternary 1 (above the exact value)"]);
    prints("fma 2 3 4", &["hexadecimal 0x1.4p3", "decimal 1e1", "ternary 0", "flags none"]);
    prints("exp 12 --context binary16 --round z", &["ternary -1 (below the exact value)", "flags inexact, overflow"]);
}

#[test]
fn negative_operands_are_not_options() {
    prints("pown -0x1.8p0 -1 --precision 3 --round d", &["hexadecimal -0x1.8p-1"]);
    prints("--precision 3 exp -inf", &["hexadecimal 0x0p0"]);
}

#[test]
fn an_operand_that_is_no_binary_number_is_shown_as_rounded() {
    prints("round 0.1 --precision 4 --round d", &["operand 0.1 is rounded to nearest: 0x1.ap-4"]);
    prints("pos [0.1] --precision 4", &["operand [0x1.8p-4, 0x1.ap-4]_com"]);
}

#[test]
fn an_interval_comes_with_its_decoration_and_signals() {
    let solutions =
        ["hexadecimal [0x1.0c152382d7365p-1, 0x1.cp2]", "decimal [0.52359877559829881, 7]", "decoration trv"];
    prints("sinRev [0.5,1] [0,7]", &solutions);
    prints("mul [1,2]_def 3", &["hexadecimal [0x1.8p1, 0x1.8p2]", "decimal [3, 6]", "decoration def"]);
    prints("exp [0,1000]", &["decimal [1, inf]", "decoration dac", "signal IntvlOverflow"]);
    prints("d-textToInterval [2,1]", &["decimal [nai]", "decoration ill", "signal UndefinedOperation"]);
}

#[test]
fn other_results_and_operands() {
    prints("overlap [1,2] [2,3]", &["result meets"]);
    prints("midRad [1,4]", &["hexadecimal 0x1.4p1", "decimal 2.5e0", "hexadecimal 0x1.8p0", "decimal 1.5e0"]);
    prints("sum {0x1p200,1,-0x1p200}", &["hexadecimal 0x1p0"]);
    prints("powRev1 [2] [4,9]", &["decimal [2, 3]"]);
    prints("setDec [1,] com", &["decoration dac"]);
}

#[test]
fn a_wrong_call_says_what_is_wrong() {
    for (arguments, cause) in [
        ("sine 1", "unknown operation `sine`"),
        ("pow 2", "pow takes 2 operand(s)"),
        ("sin one", "`one`"),
        ("pown 2 0.5", "`0.5` is not a 64-bit integer"),
        ("sin [2,1]", "`[2,1]` is not an interval"),
        ("sin [1,2] [1,2]", "sin takes an interval"),
        ("sin [1,2] --round u", "always rounded outward"),
        ("dot {1,2} {1}", "differ in length: 2 and 1"),
        ("erf [1,2]", "erf takes numbers"),
        ("sin 1 --precision 0", "precision"),
    ] {
        let (code, output) = eval(arguments);
        assert!(code == 2 && output.contains(cause), "{arguments}: {output}");
    }
}
