//! The `lastbit` command, as users call it.

#[cfg(unix)]
mod accuracy;
mod check;
#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod exec;
mod fetch;
mod generate;
#[cfg(unix)]
mod known;
#[cfg(unix)]
mod silence;

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const GOOD: &str = "exp 53 n 0 = 1 0 -\n";
const WRONG: &str = "exp 53 n 0 = 2 0 -\n";

/// The option for an engine with this handshake, whose lines `;` parts, that gives one reply to every request.
fn replying(handshake: &str, reply: &str) -> String {
    let handshake = handshake.replace(';', "; echo ");
    format!("--exec 'read g; echo {handshake}; echo ready; while read n call; do echo $n \"{reply}\"; done'")
}

/// A folder to work in.
struct Scratch(TempDir);

struct Ended {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Scratch {
    fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| scratch.write(name, text));
        scratch
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        lastbit::store::replace_file(&self.path(name), text.as_bytes()).unwrap();
    }

    fn read(&self, name: &str) -> Option<String> {
        std::fs::read_to_string(self.path(name)).ok()
    }

    /// The command, with the words of `arguments`. It reaches a loopback server directly, whatever proxy is set.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(common::lastbit());
        command.current_dir(&self.0).args(shlex::split(arguments).unwrap()).env_clear();
        command.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command
    }

    fn run(&self, arguments: &str) -> Ended {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ended { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ended {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }

    /// Asserts the exit code, and that the output has this text.
    #[track_caller]
    fn says(&self, code: i32, text: &str) {
        let all = format!("{}{}", self.out, self.err);
        assert!(self.code == Some(code) && all.contains(text), "exit code {:?}\n{all}", self.code);
    }
}
