//! `lastbit eval` as users call it. The irrational values come from mpmath.

mod common;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

fn lastbit() -> Command {
    Command::new(common::lastbit())
}

/// The exit code, and the output with single spaces. A call is one argument, with its blanks.
fn eval(arguments: &str) -> (i32, String) {
    let (call, words) = arguments.split_at(arguments.rfind(')').map_or(0, |end| end + 1));
    let arguments = [call].into_iter().chain(words.split(' ')).filter(|word| !word.is_empty());
    let output = lastbit().arg("eval").args(arguments).output().unwrap();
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
    prints("fabs 0.1 --precision 4 --round d", &["operand 0.1 is rounded to nearest: 0x1.ap-4"]);
    prints("pos [0.1] --precision 4", &["operand [0x1.8p-4, 0x1.ap-4]_com"]);
}

#[test]
fn with_a_format_a_decimal_is_its_nearest_number() {
    prints("sin 1e23 --context binary64", &["hexadecimal -0x1.4bd4cba14452ep-2"]);
    prints("sub 16777217 1 --context binary32", &["hexadecimal 0x1.fffffep23"]);
    prints("sum {16777217,-1} --context binary32", &["hexadecimal 0x1.fffffep23"]);
    prints("sub 0x1.000001p24 1 --context binary32", &["hexadecimal 0x1p24"]);
    prints("sub 16777217 1 --precision 24", &["hexadecimal 0x1p24"]);
    prints("fabs 1000 --context e4m3", &["operand 1000 is rounded to nearest: nan"]);
}

#[test]
fn round_and_conversions_take_the_decimal_itself() {
    let below = ["decimal 9.999999999999999e-2", "ternary -1 (below the exact value)", "flags inexact"];
    prints("round 0.1 --round d", &[&["hexadecimal 0x1.9999999999999p-4"], &below[..]].concat());
    let least = ["bits 0x0000000000000001", "ternary 1 (above the exact value)", "flags inexact, underflow"];
    prints("round 1e-400 --context binary64 --round u", &least);
    prints("from_i32 16777217 --context binary32 --round u", &["hexadecimal 0x1.000002p24"]);
    prints("round 0.1f --context binary64 --round d", &["hexadecimal 0x1.99999ap-4"]);
}

#[test]
fn operands_and_results_as_bits() {
    let least_normal = ["bits 0x0010000000000000", "ternary 1 (above the exact value)", "flags inexact, underflow"];
    prints("mul bits:0x0010000000000000 bits:0x3fefffffffffffff --context binary64", &least_normal);
    prints("mul 0010000000000000 3FEFFFFFFFFFFFFF --bits --context f64", &least_normal);
    prints("round bits:0x3f800000 --from binary32 --context binary80", &["bits 0x3fff8000000000000000"]);
    prints("sqrtf(bits:0x7fa00000)", &["bits 0x7fc00000", "ternary 0", "flags invalid"]);
    prints("add 0x3f800000p0 0x10 --context binary64", &["hexadecimal 0x1.fc00008p29"]);
}

#[test]
fn a_call_is_read_as_c_has_it() {
    prints("expf(88.72284f)", &["bits 0x7f800000", "ternary 1 (above the exact value)", "flags inexact, overflow"]);
    prints("powl(0x1.98p-3072L, 2)", &["hexadecimal 0x1.452p-6143"]);
    prints("exp(710)", &["hexadecimal inf"]);
    prints("fabs(0.1f)", &["hexadecimal 0x1.99999ap-4"]);
    prints("fabsf(0x1.0000001p0)", &["operand 0x1.0000001p0 is rounded to nearest: 0x1p0"]);
    prints("nextafterf(-FLT_MIN, INFINITY)", &["bits 0x807fffff"]);
    prints("nexttowardf(1, 0x1.000000000000001p0L)", &["bits 0x3f800001"]);
    prints("fadd(1, 0x1.0000001p-24)", &["bits 0x3f800001"]);
    prints("pown(2, -3LL)", &["hexadecimal 0x1p-3"]);
    prints("frexpf(8, &e)", &["bits 0x3f000000", "result 4"]);
}

#[test]
fn whoever_may_mean_c_s_round_gets_it_or_is_told() {
    prints("round(2.5)", &["hexadecimal 0x1.8p1"]);
    prints("roundf -2.5", &["hexadecimal -0x1.8p1"]);
    for arguments in ["round 2.5", "round 2.5 --row", "round 2.5 --json"] {
        assert!(eval(arguments).1.contains("is `roundaway`"), "{arguments}");
    }
}

#[test]
fn every_kind_of_result_rounding_and_tininess() {
    prints("lt 1 2", &["result true"]);
    prints("to_i32 2.5 --round u", &["result 3"]);
    prints("lrint(1e30)", &["result unspecified", "ternary 0", "flags invalid"]);
    prints("jn 2 0", &["hexadecimal 0x0p0"]);
    prints("dot {1,1} {1,0x1p-20} --context e4m3 --round o", &["hexadecimal 0x1.2p0"]);
    prints("sum_abs {inf,nan}", &["hexadecimal inf"]);
    prints("round 0x1.fffffffp-127 --context binary32", &["flags inexact"]);
    prints("round 0x1.fffffffp-127 --context binary32 --tininess before", &["flags inexact, underflow"]);
}

#[test]
fn json_has_each_part_as_a_field() {
    let object: Value = serde_json::from_str(&eval("expf 1 --json").1).unwrap();
    let result = json!({"hexadecimal": "0x1.5bf0a8p1", "decimal": "2.7182817e0", "bits": "0x402df854"});
    assert_eq!(object["results"], json!([result]));
    assert_eq!([&object["ternary"], &object["flags"]], [&json!(-1), &json!(["inexact"])]);
    assert_eq!(object["row"], "exp binary32 n 0x1p0 = 0x1.5bf0a8p1 -1 x");
}

#[test]
fn a_row_passes_the_check() {
    for call in [
        "expf(88.72284f)",
        "remquol(7,2)",
        "daddl(1,0.1)",
        "ilogb(0)",
        "yn 2 0.1 --precision 70 --round o",
        "dot {1,0.1} {3,3} --context p7emin-10emax10",
        "round 0.1 --round d",
        "round 1e-400 --context binary64 --round u --tininess before",
        "atan2Rev1 [1,2] [0.5,1]",
        "exp [0,1000]",
        "b-textToInterval [2,1]",
    ] {
        let row = lastbit().args(["eval", "--row"]).args(call.split(' ')).output().unwrap().stdout;
        let mut check = lastbit().args(["check", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        check.stdin.take().unwrap().write_all(&row).unwrap();
        let report = String::from_utf8(check.wait_with_output().unwrap().stdout).unwrap();
        assert!(report.contains("1 total, 1 passed"), "{call}: {report}");
    }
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
    prints("atan2Rev2 [1] [0,4]", &["decimal [-inf, inf]"]);
    prints("div [1] [3] --context binary32", &["hexadecimal [0x1.555554p-2, 0x1.555556p-2]"]);
    prints("exp [89] --context binary32", &["decoration dac", "signal IntvlOverflow"]);
    prints("setDec [1,] com", &["decoration dac"]);
}

#[test]
fn a_wrong_call_says_what_is_wrong() {
    for (arguments, cause) in [
        ("sqtr 1", "unknown operation `sqtr`; did you mean `sqrt`?"),
        ("mul 0x0010000000000000 1 --context binary64", "write `bits:0x0010000000000000`; for the integer, write"),
        ("sqrt 0x3f800000", "and give --context"),
        ("sqrtf(0x7fffff)", "looks like bits"),
        ("sum {0x3c00} --context binary16", "looks like bits"),
        ("add [1] 0x3ff0000000000000", "looks like bits"),
        ("sqrt bits:0x3f800000", "bits need a format"),
        ("sqrt bits:0x13c00 --context binary16", "not the 16 bits"),
        ("expf(1) --context binary64", "`expf` gives binary32"),
        ("expf(1", "must end with `)`"),
        ("from_u32 -1", "not an integer from 0"),
        ("exp [1] --context binary32 --row", "binary64 bounds"),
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
