//! The `lastbit` command.

mod check;
mod engine;
mod eval;
mod fetch;
mod generate;
mod pin;
mod pinned;
mod pipeline;
mod selection;
mod sources;
mod sweep;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// Proves or refutes "correctly rounded" and "tightest enclosure", row by row.
#[derive(Parser)]
#[command(name = "lastbit", version)]
enum Command {
    Check(Box<check::Check>),
    Eval(eval::Eval),
    Fetch(fetch::Fetch),
    Generate(generate::Generate),
    Pin(pin::Pin),
    Sweep(Box<sweep::Sweep>),
    Serve(engine::Serve),
}

/// The exit code of a wrong call, or of input that cannot be used.
const UNUSABLE: u8 = 2;

fn main() -> ExitCode {
    let ended = match Command::parse() {
        Command::Check(check) => check.run(),
        Command::Eval(eval) => eval.run(),
        Command::Fetch(fetch) => fetch.run(),
        Command::Generate(generate) => generate.run(),
        Command::Pin(pin) => pin.run(),
        Command::Sweep(sweep) => sweep.run(),
        Command::Serve(serve) => serve.run(),
    };
    ended.unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            // Quiet, with the code that a shell shows for SIGPIPE: a run that was cut short has not succeeded.
            return ExitCode::from(141);
        }
        complain(format_args!("{error:#}"));
        ExitCode::from(UNUSABLE)
    })
}

fn complain(message: impl std::fmt::Display) {
    // With standard error closed there is nobody to tell, and the exit code still speaks.
    let _ = writeln!(io::stderr(), "lastbit: {}", lastbit::plumbing::printable(&message.to_string()));
}
