//! A suite like a user's, over a folder that is chosen when it runs. Its engine is ours, with planted faults.

use std::process::ExitCode;
use std::time::Duration;

use lastbit::judge::{EngineError, FloatCall, FloatClaims, FloatEngine, Native};
use lastbit::store::{self, Index};
use lastbit::{Operation, Rounded};

/// The variable that makes the test binary be this suite. The folder is `testdata`, in the working directory.
pub const SWITCH: &str = "LASTBIT_FIXTURE";

/// The variable that narrows its claims to these operations.
pub const OPERATIONS: &str = "LASTBIT_FIXTURE_OPERATIONS";

struct Unruly;

impl FloatEngine for Unruly {
    fn claims(&self) -> FloatClaims {
        let operations =
            std::env::var(OPERATIONS).map(|names| names.split(',').filter_map(Operation::from_name).collect());
        FloatClaims { operations: operations.unwrap_or(Operation::VERSION_1.to_vec()), ..FloatClaims::default() }
    }

    fn evaluate(&mut self, call: &FloatCall<'_>) -> Result<Rounded, EngineError> {
        // No bundled row has this precision.
        match (call.context.precision() == 77_777).then_some(call.operation) {
            Some(Operation::Sin) => panic!("a planted panic"),
            Some(Operation::Cos) => std::thread::sleep(Duration::MAX),
            Some(Operation::Tan) => std::process::exit(9),
            Some(Operation::Sec) => std::process::exit(0),
            Some(_) => print!("chatter\nwith no line end"),
            None => {}
        }
        FloatEngine::evaluate(&mut Native, call)
    }
}

fn testdata() -> Index {
    Index::new(store::index_folder("testdata".as_ref()).unwrap().leak())
}

lastbit::suite!(
    floats = Unruly,
    intervals = Native,
    testdata = testdata(),
    known_failures = "known.txt",
    timeout = Duration::from_secs(3),
);

pub fn run() -> ExitCode {
    main()
}
