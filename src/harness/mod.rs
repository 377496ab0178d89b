//! One test for each row, a snapshot and a pin for each file: see [`suite!`](crate::suite).

mod files;
mod rows;
mod suite;
mod whole;

#[doc(hidden)]
pub use insta;
#[doc(hidden)]
pub use suite::{Caller, Settings};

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
/// | option | meaning |
/// |---|---|
/// | `floats = EXPR` | makes a [`FloatEngine`](crate::judge::FloatEngine) |
/// | `intervals = EXPR` | makes an [`IntervalEngine`](crate::judge::IntervalEngine) |
/// | `exec = "COMMAND"` | in place of those, a program that speaks the pipe protocol |
/// | `testdata` | adds the folder that the build script gave to [`expand`](crate::store::expand) |
/// | `testdata = INDEX` | adds the files of any other [`Index`](crate::store::Index) |
/// | `known_failures = "PATH"` | a file, under the package's root, of rows that fail or are skipped |
/// | `timeout = DURATION` | the time limit of one call; 10 seconds by default |
/// | `in_process` | no child process and no time limit, for an engine that neither hangs nor crashes |
/// | `rows_only`, `files_only` | half of the tests, to keep them in two targets |
#[macro_export]
macro_rules! suite {
    (@set $settings:ident floats $engine:expr) => { $settings.floats = |engines| engines.floats($engine) };
    (@set $settings:ident intervals $engine:expr) => { $settings.intervals = |engines| engines.intervals($engine) };
    (@set $settings:ident exec $command:expr) => { $settings.exec = Some(::std::string::String::from($command)) };
    (@set $settings:ident known_failures $path:expr) => { $settings.known_failures = Some($path.into()) };
    (@set $settings:ident timeout $limit:expr) => { $settings.timeout = $limit };
    (@set $settings:ident in_process) => { $settings.isolate = false };
    (@set $settings:ident rows_only) => { $settings.files = false };
    (@set $settings:ident files_only) => { $settings.rows = false };
    (@set $settings:ident testdata $index:expr) => { $settings.testdata = Some($index) };
    (@set $settings:ident testdata) => {
        $settings.testdata = Some($crate::store::Index::new(include_bytes!(concat!(
            env!("OUT_DIR", "`testdata` needs a build script that calls lastbit::store::expand"),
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
                root: env!("CARGO_MANIFEST_DIR"),
                // Expanded here, so that insta finds the caller's workspace and not ours.
                assert_snapshot: |name, text, path| $crate::harness::insta::assert_snapshot!(name, text, path),
            });
            $($crate::suite!(@set settings $key $($value)?);)+
            settings.run()
        }
    };
}
