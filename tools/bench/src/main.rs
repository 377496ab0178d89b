//! Times lastbit against its peers, alternately and in one run, and prints the ratios as Markdown.

mod arb;
mod command;
mod first_call;
mod floats;
#[macro_use]
mod interval_calls;
mod intervals;
mod plot;
mod race;
mod table;

use clap::Parser;

/// Times lastbit against MPFR, Arb and inari. Build it with --release.
#[derive(Parser)]
enum Command {
    /// Float operations, warm, against MPFR and Arb.
    Floats(floats::Options),
    /// Binary64 intervals, against inari.
    Intervals(intervals::Options),
    /// The first call in a new process, against MPFR's.
    FirstCall(first_call::Options),
    /// `lastbit check` on 53-bit elementary rows, against MPFR evaluating them on one thread.
    Check(command::Options),
    #[command(hide = true)]
    OneCall(first_call::OneCall),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Floats(options) => options.run(),
        Command::Intervals(options) => options.run(),
        Command::FirstCall(options) => options.run(),
        Command::Check(options) => options.run(),
        Command::OneCall(call) => call.run(),
    }
}
