//! The options that choose the engine under test, and `lastbit serve`, in which one runs out of harm's way.

use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::Duration;

use anyhow::Result;
use lastbit::judge::Engines;
use lastbit::library::Library;
use lastbit::pipe::{self, Remote};
use lastbit::{Flags, Format, Round, Tininess};

#[derive(clap::Args)]
pub struct EngineOptions {
    /// Test the engine that this shell command starts, through the pipe protocol
    #[arg(long, value_name = "COMMAND", conflicts_with = "library")]
    exec: Option<String>,
    /// How long the engine may take over one call
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    library: LibraryOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "A C library")]
struct LibraryOptions {
    /// Test the functions of C that this shared library defines: a path, or a name such as libm.so.6
    #[arg(long, value_name = "LIB")]
    library: Option<PathBuf>,
    /// How its symbols wrap C's names, such as 'cr_{}' or 'Sleef_{}_u10'
    #[arg(long, value_name = "PATTERN", default_value = "{}", requires = "library")]
    symbol: String,
    /// Only these roundings [default: n,z,u,d]
    #[arg(long, value_name = "R,...", value_delimiter = ',', requires = "library", value_parser = rounding)]
    round: Vec<Round>,
    /// Only these types, such as float,double or binary80 [default: all that it has]
    #[arg(long = "type", value_name = "FORMAT,...", value_delimiter = ',', requires = "library")]
    types: Vec<Format>,
    /// Only these flags, by their letters, or - for none
    #[arg(long, value_name = "LETTERS", default_value = "xuozi", requires = "library", value_parser = flags)]
    flags: Flags,
    /// Leave out the rows with a signalling NaN
    #[arg(long, requires = "library")]
    no_snan: bool,
    /// It detects tininess before rounding
    #[arg(long, requires = "library")]
    tininess_before: bool,
}

fn rounding(letters: &str) -> Result<Round, &'static str> {
    let in_c = |round: &Round| matches!(round, Round::NearestEven | Round::TowardZero | Round::Up | Round::Down);
    Round::from_letters(letters).filter(in_c).ok_or("not one of C's roundings: n, z, u and d")
}

fn flags(letters: &str) -> Result<Flags, &'static str> {
    Flags::from_letters(letters)
        .ok_or("not `-`, or letters out of xuozi: inexact, underflow, overflow, zero divisor, invalid")
}

impl LibraryOptions {
    fn open(&self) -> Result<Option<Library>> {
        let Some(name) = &self.library else { return Ok(None) };
        let tininess = if self.tininess_before { Tininess::BeforeRounding } else { Tininess::AfterRounding };
        let mut library =
            Library::open(name, &self.symbol)?.flags(self.flags).signalling_nans(!self.no_snan).tininess(tininess);
        if !self.round.is_empty() {
            library = library.roundings(self.round.iter().copied());
        }
        Ok(Some(if self.types.is_empty() { library } else { library.formats(self.types.iter().copied()) }))
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("not a positive number of seconds")
}

impl EngineOptions {
    /// Whether several processes of the engine may run at once without the user's saying so.
    pub fn is_parallel(&self) -> bool {
        self.exec.is_none()
    }

    /// What was found in the library, if there is one.
    pub fn summary(&self) -> Result<Option<String>> {
        Ok(self.library.open()?.map(|library| library.summary()))
    }

    pub fn connect(&self) -> Result<Engines> {
        if let Some(command) = &self.exec {
            return Ok(Remote::shell(command, self.timeout).connect()?);
        }
        let mut server = Command::new(std::env::current_exe()?);
        server.arg("serve");
        let (Some(library), Some(name)) = (self.library.open()?, &self.library.library) else {
            return Ok(Remote::guard_native(server, self.timeout));
        };
        // The other options only narrow what is asked of it.
        server.arg(format!("--symbol={}", self.library.symbol)).arg("--").arg(name);
        Ok(Remote::isolate(Engines::default().floats(library), server, self.timeout))
    }
}

/// Answers the calls of `lastbit check`, which starts it
#[derive(clap::Args)]
#[command(hide = true)]
pub struct Serve {
    library: Option<PathBuf>,
    #[arg(long, default_value = "{}")]
    symbol: String,
}

impl Serve {
    pub fn run(self) -> Result<ExitCode> {
        let library = self.library.map(|name| Library::open(name, &self.symbol)).transpose()?;
        pipe::serve_isolated(|| library.clone().map_or_else(Engines::native, |it| Engines::default().floats(it)))?;
        Ok(ExitCode::SUCCESS)
    }
}
