//! One test for each row, a snapshot and a pin for each file: see [`suite!`](crate::suite).

mod files;
mod groups;
mod listing;
mod outcome;
mod pins;
mod rows;
mod run;
mod settings;
mod shards;
mod skipping;
mod suite;
mod sweeps;
mod watch;
mod whole;

#[doc(hidden)]
pub use insta;
#[doc(hidden)]
pub use settings::{Caller, IntoLibrary, Settings};
pub use sweeps::Sweeps;

/// Writes the `main` of a test target with `harness = false`.
///
/// The target has a test `row::PATH/ID` for each bundled row, and `snapshot::PATH` and `pin::PATH` for each file.
///
/// ```no_run
/// use lastbit::judge::{EngineError, FloatCall, FloatClaims, FloatEngine, value_only};
/// use lastbit::{Flags, Float, Format, Operation, Round, Rounded};
///
/// struct Hardware;
///
/// impl FloatEngine for Hardware {
///     fn claims(&self) -> FloatClaims {
///         FloatClaims {
///             operations: vec![Operation::Sqrt],
///             roundings: vec![Round::NearestEven],
///             precisions: 53..=53,
///             formats: vec![Format::Binary64],
///             operand_bits: 53,
///             exponents: -1022..=1023,
///             ternary: false,
///             flags: Flags::NONE,
///             ..FloatClaims::default()
///         }
///     }
///
///     fn evaluate(&mut self, call: &FloatCall<'_>) -> Result<Rounded, EngineError> {
///         Ok(value_only(Float::from(call.operands[0].to_f64(Round::NearestEven).sqrt())))
///     }
/// }
///
/// lastbit::suite!(floats = Hardware);
/// ```
///
#[doc = include_str!("../../docs/suite-options.md")]
#[macro_export]
macro_rules! suite {
    (@set $settings:ident floats $engine:expr) => { $settings.floats = |engines| Ok(engines.floats($engine)) };
    (@set $settings:ident library $library:expr) => {
        $settings.floats = |engines| Ok(engines.floats($crate::harness::IntoLibrary::into_library($library)?))
    };
    (@set $settings:ident intervals $engine:expr) => { $settings.intervals = |engines| engines.intervals($engine) };
    (@set $settings:ident exec $command:expr) => { $settings.exec = Some(::std::string::String::from($command)) };
    (@set $settings:ident known_failures $path:expr) => { $settings.known_failures = Some($path.into()) };
    (@set $settings:ident ulps $steps:expr) => { $settings.tolerance = Some($crate::judge::Tolerance::Ulps($steps)) };
    (@set $settings:ident max_error $bound:expr) => {
        $settings.tolerance = Some($crate::judge::Tolerance::MaxError(f64::from($bound)))
    };
    (@set $settings:ident bounds $path:expr) => { $settings.bounds = Some($path.into()) };
    (@set $settings:ident sweeps $sweeps:expr) => { $settings.sweeps = Some(|| $sweeps) };
    (@set $settings:ident group $name:expr) => { $settings.group_name = $name };
    (@set $settings:ident timeout $limit:expr) => { $settings.timeout = $limit };
    (@set $settings:ident command $command:expr) => { $settings.command = $command };
    (@set $settings:ident in_process) => { $settings.isolate = false };
    (@set $settings:ident rows_only) => { $settings.files = false };
    (@set $settings:ident files_only) => { $settings.rows = false };
    (@set $settings:ident testdata $folder:literal) => {
        match $crate::store::cached_index(&$settings.root(), $folder) {
            Ok(index) => $settings.testdata = Some(index),
            Err(message) => {
                eprintln!("lastbit: {message}");
                return ::std::process::ExitCode::FAILURE;
            }
        }
    };
    (@set $settings:ident testdata $index:expr) => { $settings.testdata = Some($index) };
    (@set $settings:ident testdata) => {
        $settings.testdata = Some($crate::store::Index::new(include_bytes!(concat!(
            env!("OUT_DIR", "name the folder, as in `testdata = \"testdata\"`, or call lastbit::store::expand in a build script"),
            "/testdata.index"
        ))))
    };
    (@set $settings:ident $key:ident $($value:expr)?) => {
        compile_error!(concat!(
            "`", stringify!($key), "` is not an option of lastbit::suite!, or not in this form. These take `= VALUE`: ",
            "floats, intervals, library, exec, max_error, ulps, bounds, known_failures, group, sweeps, timeout, command. ",
            "These stand alone: testdata, in_process, rows_only, files_only"
        ))
    };
    ($($key:ident $(= $value:expr)?),+ $(,)?) => {
        // Only the standard harness compiles this. It would never call `main`, and would pass with no test.
        #[test]
        fn this_target_needs_harness_false() {
            panic!(concat!(
                "no row ran, since ", file!(), " has the standard test harness. Add this to Cargo.toml:\n\n",
                "[[test]]\nname = \"", env!("CARGO_CRATE_NAME"), "\"\nharness = false\n"
            ));
        }

        fn main() -> ::std::process::ExitCode {
            let mut settings = $crate::harness::Settings::new($crate::harness::Caller {
                package: env!("CARGO_PKG_NAME"),
                target: env!("CARGO_CRATE_NAME"),
                module: module_path!(),
                root: env!("CARGO_MANIFEST_DIR"),
                // Expanded here, so that insta finds the caller's workspace and not ours.
                assert_snapshot: |name, text, path| $crate::harness::insta::assert_snapshot!(name, text, path),
            });
            $($crate::suite!(@set settings $key $($value)?);)+
            settings.run()
        }
    };
}
