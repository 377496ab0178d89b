//! The options that choose the engine under test, and `lastbit serve`, in which one runs out of harm's way.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Duration;

use anyhow::Result;
use lastbit::judge::Engines;
use lastbit::library::Library;
use lastbit::pipe::{self, Remote};
use lastbit::plumbing::guard_native;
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
    fn open(&self, name: &Path) -> Result<Library> {
        let tininess = if self.tininess_before { Tininess::BeforeRounding } else { Tininess::AfterRounding };
        let mut library =
            Library::open(name, &self.symbol)?.flags(self.flags).signalling_nans(!self.no_snan).tininess(tininess);
        if !self.round.is_empty() {
            library = library.roundings(self.round.iter().copied());
        }
        Ok(if self.types.is_empty() { library } else { library.formats(self.types.iter().copied()) })
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("not a positive number of seconds")
}

/// The engine that the options chose. Each thread connects to it.
pub enum Engine {
    Native(Duration),
    Exec(String, Duration),
    /// A library that is loaded, and the arguments with which `lastbit serve` loads it too.
    Library(Box<Library>, [OsString; 3], Duration),
}

impl EngineOptions {
    pub fn open(&self) -> Result<Engine> {
        let options = &self.library;
        Ok(match (&self.exec, &options.library) {
            (Some(command), _) => Engine::Exec(command.clone(), self.timeout),
            (None, None) => Engine::Native(self.timeout),
            (None, Some(name)) => {
                // The other options only narrow what is asked of it.
                let arguments = [format!("--symbol={}", options.symbol).into(), "--".into(), name.into()];
                Engine::Library(Box::new(options.open(name)?), arguments, self.timeout)
            }
        })
    }
}

impl Engine {
    /// Whether several of its processes may run at once without the user's saying so.
    pub fn is_parallel(&self) -> bool {
        !matches!(self, Self::Exec(..))
    }

    /// What is under test, where the call does not show it. A forgotten option must not look like a flawless library.
    pub fn summary(&self) -> String {
        match self {
            Self::Native(_) => "this tested lastbit's own engine; --library or --exec names yours".to_owned(),
            Self::Exec(..) => String::new(),
            Self::Library(library, ..) => library.summary(),
        }
    }

    pub fn connect(&self) -> Result<Engines> {
        let server = |arguments: &[OsString]| {
            let mut server = Command::new(std::env::current_exe()?);
            server.arg("serve").args(arguments);
            anyhow::Ok(server)
        };
        Ok(match self {
            Self::Native(limit) => guard_native(server(&[])?, *limit),
            Self::Exec(command, limit) => Remote::shell(command, *limit).connect()?,
            Self::Library(library, arguments, limit) => {
                Remote::isolate(Engines::default().floats(Library::clone(library)), server(arguments)?, *limit)
            }
        })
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
