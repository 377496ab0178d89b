//! One test for each row, a snapshot and a pin for each file: see [`suite!`](crate::suite).

mod files;
mod groups;
mod pins;
mod rows;
mod run;
mod settings;
mod suite;
mod sweeps;
mod watch;
mod whole;

#[doc(hidden)]
pub use insta;
#[doc(hidden)]
pub use settings::{Caller, Group, IntoLibrary, Settings};
pub use sweeps::Sweeps;

use crate::judge::Judge;

/// The variable that takes the place of the option `group`, so that one row of a group can be run alone.
const GROUP_VARIABLE: &str = "LASTBIT_GROUP";

/// A test that fails with this complaint, if there is one.
fn verdict(name: String, complaint: Option<String>) -> libtest_mimic::Trial {
    let complaint = complaint.map(|complaint| crate::report::printable(&complaint));
    libtest_mimic::Trial::test(crate::report::printable(&name), move || complaint.map_or(Ok(()), |it| Err(it.into())))
}

/// Lets a judge's engine end, and says if it was given up or did not end well.
fn end(judge: &mut Judge) -> Result<(), String> {
    match judge.gave_up() {
        Some(why) => Err(format!("gave up, and did not run the other rows: {why}")),
        None => judge.finish().map_err(|error| error.to_string()),
    }
}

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
        compile_error!(concat!("`", stringify!($key), "` is not an option of lastbit::suite!, or not in this form"))
    };
    ($($key:ident $(= $value:expr)?),+ $(,)?) => {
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
