//! Faults planted in the system's libm. The bundled rows must catch each in float, double and long double, under a
//! tolerance of 12 ulps, with a call that the unbroken library passes.
#![cfg(all(target_os = "linux", target_env = "gnu", target_arch = "x86_64"))]

#[path = "../common/mod.rs"]
mod common;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use lastbit::{Format, Operation};
use serde_json::Value;

const FAULTS: &str = include_str!("faults.h");
const FORMATS: [&str; 3] = ["binary32", "binary64", "binary80"];

/// The name and the C function of each fault.
fn faults() -> impl Iterator<Item = (&'static str, &'static str)> {
    FAULTS.lines().filter_map(|line| {
        let (kind, arguments) = line.split_once('(').filter(|_| !line.starts_with("/*"))?;
        let mut arguments = arguments.split(", ").skip(usize::from(kind == "FAULT"));
        arguments.next().zip(arguments.next())
    })
}

/// The file of the corpus for real formats that has an operation's rows. Reading the others would take most of the time.
fn file_of(operation: Operation) -> PathBuf {
    let has_rows = |path: &PathBuf| std::fs::read_to_string(path).unwrap().contains(&format!("\n{operation} "));
    std::fs::read_dir("testdata/formats").unwrap().map(|entry| entry.unwrap().path()).find(has_rows).unwrap()
}

/// Each row that fails, with each format that it fails in.
fn failures(library: &Path, symbol: &str, function: &str) -> HashSet<(String, String)> {
    let (operation, _) = Operation::from_c_symbol(function).unwrap();
    let mut command = Command::new(common::lastbit());
    command.args(["check", "--max-error", "12", "--json", "--jobs", "1", "--library"]).arg(library);
    command.args(["--symbol", symbol, "--operation", operation.name(), "--type", &FORMATS.join(",")]);
    let output = command.arg(file_of(operation)).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    assert!(report["executable"].as_u64() > Some(0), "no row of {function} ran");

    let mut failures = HashSet::new();
    for file in report["files"].as_array().unwrap() {
        for problem in file["problems"].as_array().unwrap().iter().filter(|problem| problem["outcome"] == "failed") {
            let parts = problem["parts"].as_object().into_iter().flat_map(|parts| parts.values());
            let formats = parts.chain([problem]).filter_map(|part| Format::from_name(part["context"].as_str()?));
            failures.extend(formats.map(|format| (format!("{} {}", file["path"], problem["id"]), format.to_string())));
        }
    }
    failures
}

#[test]
fn the_bundled_rows_catch_each_fault_in_each_type() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("wrapper.c"), include_str!("wrapper.c")).unwrap();
    std::fs::write(folder.path().join("faults.h"), FAULTS).unwrap();
    let arguments = ["-shared", "-fPIC", "-fno-builtin", "-frounding-math", "-o", "wrapper.so", "wrapper.c", "-lm"];
    assert!(Command::new("cc").args(arguments).current_dir(&folder).status().unwrap().success());

    let (mut unbroken, mut escaped) = (HashMap::new(), Vec::new());
    for (fault, function) in faults() {
        let known = unbroken.entry(function).or_insert_with(|| failures("libm.so.6".as_ref(), "{}", function));
        let found = failures(&folder.path().join("wrapper.so"), &format!("{fault}__{{}}"), function);
        let missed = FORMATS.iter().filter(|format| !found.difference(known).any(|failure| failure.1 == **format));
        escaped.extend(missed.map(|format| format!("{fault} of {function} in {format}")));
    }
    assert_eq!(faults().count(), 145);
    assert_eq!(escaped, [""; 0]);
}
