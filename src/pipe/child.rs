//! A child process that exchanges lines under a time limit, and cannot outlive us.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{self, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::corpus::MAX_ROW_BYTES;
use crate::judge::EngineError;

/// How long a child that has ended its output, or whose input has ended, gets to exit by itself.
const GRACE: Duration = Duration::from_millis(200);

pub(super) struct Child {
    process: process::Child,
    #[cfg(unix)]
    reaper: process::Child,
    requests: Option<Sender<String>>,
    replies: Receiver<String>,
}

impl Child {
    /// Starts a command. With a `mark`, only what follows it on a line is a reply.
    pub(super) fn spawn(command: &mut Command, mark: Option<&'static str>) -> io::Result<Self> {
        // The child joins the process group of a shell that kills the group once its input ends. Only we hold that
        // input, so it ends however we do, and takes the child's own children along.
        #[cfg(unix)]
        let reaper = {
            use std::os::unix::process::CommandExt;
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", "read _; kill -9 0"]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            let reaper = shell.process_group(0).spawn()?;
            command.process_group(i32::try_from(reaper.id()).map_err(io::Error::other)?);
            reaper
        };
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut input, output) = process.stdin.take().zip(process.stdout.take()).expect("both were piped");

        // A child may stop reading or writing at any point, so threads do both, and we only ever wait with a limit.
        let (requests, to_write) = mpsc::channel::<String>();
        thread::spawn(move || to_write.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        let (read, replies) = mpsc::sync_channel(0);
        thread::spawn(move || {
            let (mut output, mut bytes) = (BufReader::new(output), Vec::new());
            while output.by_ref().take(MAX_ROW_BYTES as u64).read_until(b'\n', &mut bytes).is_ok_and(|n| n > 0) {
                let line = String::from_utf8_lossy(&bytes);
                let reply = mark.map_or(Some(&*line), |mark| Some(line.split_once(mark)?.1));
                let reply = reply.map(|reply| reply.trim_start_matches('\u{feff}').trim());
                // Half a line is what a crash leaves, and may read as another number.
                let whole = line.ends_with('\n') || bytes.len() == MAX_ROW_BYTES;
                if let Some(reply) = reply.filter(|reply| whole && !reply.is_empty() && !reply.starts_with('#')) {
                    read.send(reply.to_owned()).ok()?;
                }
                bytes.clear();
            }
            Some(())
        });
        Ok(Self {
            process,
            #[cfg(unix)]
            reaper,
            requests: Some(requests),
            replies,
        })
    }

    /// Sends a line. If the child has gone, the wait for its reply says so.
    pub(super) fn send(&self, line: String) {
        if let Some(requests) = &self.requests {
            let _ = requests.send(line + "\n");
        }
    }

    /// The next line that is not blank or a comment.
    pub(super) fn receive(&mut self, limit: Duration) -> Result<String, EngineError> {
        self.replies.recv_timeout(limit).map_err(|error| match error {
            RecvTimeoutError::Timeout => EngineError::Hang(format!("no answer within {} s", limit.as_secs_f64())),
            RecvTimeoutError::Disconnected => match self.wait_briefly() {
                Some(status) => EngineError::Failed(format!("the engine's process ended ({status})")),
                None => EngineError::failed("the engine's process closed its output"),
            },
        })
    }

    fn wait_briefly(&mut self) -> Option<process::ExitStatus> {
        let start = Instant::now();
        while start.elapsed() < GRACE && matches!(self.process.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(1));
        }
        self.process.try_wait().ok()?
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.requests = None;
        self.wait_briefly();
        // Each of these fails only if its process has already gone. Waiting for the reaper ends its input.
        let _ = self.process.kill();
        #[cfg(unix)]
        let _ = self.reaper.wait();
        let _ = self.process.wait();
    }
}
