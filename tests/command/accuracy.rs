//! Errors against the exact value, their bounds, and the reports that give them. The values come from mpmath.

use serde_json::json;

use crate::{Scratch, replying};

/// e is 0x1.5bf0a8b145769535...p1, so the number after it in binary64 is 0.6745 ulp above it.
const ORDINARY: &str = "exp binary64 n 1 = 0x1.5bf0a8b145769p1 -1 x";
const GENERAL: &str = "exp binary64 n,d 1 = 0x1.5bf0a8b1457695355fb8ac404fp1 1 x";

fn one_too_high() -> String {
    replying("floats roundings=n ternary=no flags=-", "ok 0x1.5bf0a8b14576ap1")
}

#[test]
fn the_error_is_measured_against_the_exact_value() {
    for row in [ORDINARY, GENERAL] {
        let scratch = Scratch::with(&[("rows", row)]);
        let run = |options: &str| scratch.run(&format!("check rows {options} {}", one_too_high()));
        run("").says(1, "error     0.675 ulp from the exact value");
        run("--max-error 0.674").says(1, "bound     0.674 ulp");
        run("--max-error 0.675").says(0, "exp          binary64   n                 1          0.675  0x1p0");
        run("--ulps 1").says(0, "errors up to 1 ulp");

        let report = run("--json").json();
        let (problem, line) = (&report["files"][0]["problems"][0], &report["accuracy"][0]);
        let fields = json!([
            problem["operands"],
            problem["expected"],
            problem["actual"],
            line["misrounded"],
            line["worst_input"]
        ]);
        assert_eq!(fields, json!([["0x1p0"], ["0x1.5bf0a8b145769p1"], ["0x1.5bf0a8b14576ap1"], 1, ["0x1p0"]]));
        assert!(
            [&problem["error"], &line["max_error"]].iter().all(|it| (it.as_f64().unwrap() - 0.674_469_3).abs() < 1e-6)
        );
    }
}

#[test]
fn a_bounds_file_is_written_from_a_run_and_held_to() {
    let scratch = Scratch::with(&[("rows", GENERAL), ("b", "# ours\nsin * * 2  # stays\n")]);
    let run = |options: &str| scratch.run(&format!("check rows {options} {}", one_too_high()));
    run("--bounds b").says(1, "misrounded");
    run("--write-bounds b").says(0, "1 passed");
    assert_eq!(scratch.read("b").unwrap(), "# ours\nsin * * 2  # stays\nexp binary64 n 0.675\n");
    run("--bounds b").says(0, "1 passed");

    scratch.write("b", "EXP\tdouble n 9  # too wide\r\n");
    run("--write-bounds b").says(0, "");
    assert_eq!(scratch.read("b").unwrap(), "exp binary64 n 0.675  # too wide\r\n");
    scratch.write("b", "* * * 1\nexp binary64 n,u 0.6");
    run("--bounds b").says(1, "misrounded");
    scratch.write("b", "\nepx * * 1");
    run("--bounds b").says(2, "b: line 2: `epx` is not an operation; did you mean `exp`?");
}

#[test]
fn bounds_and_known_failures_that_are_written_together_hold_together() {
    // A needless underflow, at 1.005 times the least normal number: only a very wide bound leaves that flag open.
    let scratch = Scratch::with(&[("rows", "erf binary32 n 0x1.c8p-127 = 0x1.01453cp-126 -1 x")]);
    let engine = replying("floats ternary=no", "ok 0x1.01453cp-126 0 xu");
    let run = |options: &str| scratch.run(&format!("check {options} {engine}"));
    run("rows --write-bounds b --write-known-failures k").says(0, "note: wrote b\nnote: wrote k");
    run("rows --bounds b --known-failures k").says(0, "1 failed (1 known)");

    run("- --write-bounds b2 --write-known-failures k2").says(2, "save `-` to a file first");
    run("rows absent --write-bounds b2 --write-known-failures k2").says(2, "not written: absent");
    assert_eq!((scratch.read("b2"), scratch.read("k2")), (None, None));
}

#[test]
fn an_infinite_error_is_called_that() {
    let scratch =
        Scratch::with(&[("pole", "ln binary64 n 0 = -inf 0 z"), ("finite", "sqrt binary64 n 499849 = 707 0 -")]);
    let engine = replying("floats ternary=no flags=-", "ok inf");
    scratch.run(&format!("check pole {engine}")).says(1, "the result is inf, not -inf");
    scratch.run(&format!("check finite --format markdown {engine}")).says(1, "| `sqrt` | 0 | 1 | 0 | 0 | inf |");
}

#[test]
fn junit_has_a_case_for_each_row() {
    let rows = "exp 53 n 0 - 0 1 0 0 0\nexp 53 n 0 - 0 2 0 0 0\nzeta 53 n 0 - 0 1 0 0 0\nexp <&\n";
    let xml = Scratch::with(&[("a&b", rows)]).run("check a&b --format junit").out;
    let mut reader = quick_xml::Reader::from_str(&xml);
    let events = std::iter::from_fn(|| match reader.read_event().unwrap() {
        quick_xml::events::Event::Eof => None,
        quick_xml::events::Event::Start(tag) | quick_xml::events::Event::Empty(tag) => {
            Some(tag.name().0.escape_ascii().to_string() + " ")
        }
        _ => Some(String::new()),
    });
    let tags = "testsuites testsuite testcase testcase failure testcase skipped testcase error testsuite system-out ";
    assert_eq!(events.collect::<String>(), tags);
    assert!(xml.contains(r#"name="a&amp;b" tests="4" failures="1" errors="1" skipped="1""#), "{xml}");
}
