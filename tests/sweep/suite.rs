//! Sweeps under `suite!`. Each test starts this binary again as a suite over two functions, of which one has a fault.

use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};

/// The variable that makes this binary be the suite.
const SWITCH: &str = "LASTBIT_FIXTURE";

mod fixture {
    use lastbit::harness::Sweeps;
    use lastbit::library::Functions;

    fn table() -> Functions {
        let cbrtf =
            |x: f32| f64::from(x).cbrt() as f32 + if x.to_bits() == 0x3f80_1234 { 3.0 * f32::EPSILON } else { 0.0 };
        Functions::new().add("cbrtf", cbrtf).add("sqrt", f64::sqrt)
    }

    lastbit::suite!(
        floats = table(),
        bounds = "bounds.txt",
        sweeps = Sweeps::of(table().functions()).shards(3).count(2000).range(1.0..=1.001),
        rows_only,
    );

    pub fn run() -> std::process::ExitCode {
        main()
    }
}

/// Whether the suite passed under these bounds, and what it said.
fn suite(bounds: &str, arguments: &[&str]) -> (bool, String) {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::write(folder.path().join("bounds.txt"), bounds).unwrap();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(arguments).env_clear().env(SWITCH, "1").env("CARGO_MANIFEST_DIR", folder.path());
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn each_shard_is_a_test() {
    let (_, listed) = suite("", &["--list", "sweep::"]);
    let shards = ["sqrt", "cbrtf"].map(|name| [1, 2, 3].map(|shard| format!("sweep::{name}/n/{shard}-of-3: test")));
    assert_eq!(listed.lines().collect::<Vec<_>>(), shards.as_flattened());
    let (passed, said) = suite("", &["--exact", "sweep::sqrt/n/2-of-3"]);
    assert!(passed && said.contains("1 passed"), "{said}");
}

fn a_shard_is_held_to_the_bounds_file() {
    let (passed, said) = suite("cbrt binary32 n 1\n", &["sweep::"]);
    assert!(
        !passed && said.contains("5 passed; 1 failed") && said.contains("cbrt binary32 n 0x1.002468p0 = "),
        "{said}"
    );
    let (passed, said) = suite("cbrt binary32 n 4\n", &["sweep::"]);
    assert!(passed && said.contains("6 passed"), "{said}");
}

fn main() -> ExitCode {
    if std::env::var_os(SWITCH).is_some() {
        return fixture::run();
    }
    let tests: [(&str, fn()); 2] = [
        ("each_shard_is_a_test", each_shard_is_a_test),
        ("a_shard_is_held_to_the_bounds_file", a_shard_is_held_to_the_bounds_file),
    ];
    let trial = |(name, test): (&str, fn())| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    libtest_mimic::run(&Arguments::from_args(), tests.map(trial).into()).exit_code()
}
