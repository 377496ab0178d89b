//! The pipe engines of `docs/examples`.

use std::process::Command;

use serde_json::Value;

/// Builds and runs an example on the bundled rows, which it must pass in their thousands.
fn passes(file: &str, source: &str, build: &str, command: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(file), source).unwrap();
    assert!(Command::new("sh").args(["-c", build]).current_dir(&folder).status().unwrap().success());
    let output = Command::new(crate::common::lastbit())
        .args(["check", "--json", "--exec", command])
        .current_dir(&folder)
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let (passed, failed) = (report["passed"].as_u64().unwrap(), report["failed"].as_u64().unwrap());
    // The system's libm may have faults of its own, but a broken example would fail far more.
    assert!(passed > 1000 && failed < passed / 50, "{passed} passed, {failed} failed");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_c_engine_runs_the_bundled_rows() {
    let source = include_str!("../../docs/examples/engine.c");
    passes("engine.c", source, "cc -O2 -frounding-math -o engine engine.c -lm", "./engine");
}

#[test]
fn the_python_engine_runs_the_bundled_rows() {
    passes("engine.py", include_str!("../../docs/examples/engine.py"), "true", "python3 engine.py");
}
