//! Sweeps under `suite!` and `serve`. Each test starts this binary again, over a table in which `cbrtf` has a fault.

use std::process::{Command, ExitCode};

use lastbit::judge::Engines;
use lastbit::sweep::{Budget, Sweep};
use lastbit::{Float, Round, pipe};
use libtest_mimic::{Arguments, Trial};

/// The variable that makes this binary be the suite, or with `serve` its engine.
const SWITCH: &str = "LASTBIT_FIXTURE";

mod fixture {
    use lastbit::harness::Sweeps;
    use lastbit::library::Functions;

    pub fn table() -> Functions {
        let cbrtf =
            |x: f32| f64::from(x).cbrt() as f32 + if x.to_bits() == 0x3f80_1234 { 3.0 * f32::EPSILON } else { 0.0 };
        let frexp = |x: f64| if x < 0.5 { (x * 2.0, -1_i32) } else { (x, 0) };
        Functions::new().add("cbrtf", cbrtf).add("sqrt", f64::sqrt).add("frexp", frexp).add("fma", f64::mul_add)
    }

    lastbit::suite!(
        floats = table(),
        bounds = "bounds.txt",
        sweeps = Sweeps::of(["sqrt", "cbrtf"]).shards(3).count(2000).range(1.0..=1.001),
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

fn a_served_table_answers_batches() {
    let command =
        format!("{SWITCH}=serve {}", shlex::try_quote(std::env::current_exe().unwrap().to_str().unwrap()).unwrap());
    let run = |name: &str, low: f64, high: f64, budget| {
        let (mut sweep, command) = (Sweep::new(name.parse().unwrap(), Round::NearestEven), command.clone());
        (sweep.ranges, sweep.budget, sweep.max_error) = (vec![Float::from(low)..=Float::from(high)], budget, Some(1.0));
        let Sweep { function, rounding, timeout, .. } = sweep;
        assert!(pipe::subject(&command, timeout, function, rounding)?.batch() > 1000);
        sweep.run(move || pipe::subject(&command, timeout, function, rounding))
    };
    assert_eq!(run("cbrtf", 1.0, 1.001, None).unwrap().failing_inputs, [["0x1.002468p0"]]);
    for name in ["frexp", "fma"] {
        assert!(run(name, 0.25, 0.9, Some(Budget::Count(3000))).unwrap().passed());
    }
    assert!(run("cbrt", 1.0, 2.0, None).unwrap_err().to_string().contains("does not claim"));
}

fn main() -> ExitCode {
    match std::env::var(SWITCH).as_deref() {
        Ok("serve") => {
            return pipe::serve(|| Engines::default().floats(fixture::table()))
                .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
        }
        Ok(_) => return fixture::run(),
        Err(_) => {}
    }
    let tests: [(&str, fn()); 3] = [
        ("a_served_table_answers_batches", a_served_table_answers_batches),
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
