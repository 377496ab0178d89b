//! A child process that exchanges lines under a time limit, and cannot outlive us.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{self, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::wire::announced;
use crate::corpus::MAX_ROW_BYTES;
use crate::judge::EngineError;

/// How long a child that has closed its output gets to exit, so that the message can say how it did.
const GRACE: Duration = Duration::from_millis(200);
const READ_BYTES: usize = 1 << 16;
/// While so many replies are owed, they are read after a pause. A child that flushes each reply would otherwise wake the
/// reader each time, which costs it more than its call.
const MANY_OWED: usize = 64;
const PAUSE: Duration = Duration::from_micros(50);

pub(super) struct Child {
    process: process::Child,
    #[cfg(unix)]
    reaper: process::Child,
    requests: Option<Sender<Vec<u8>>>,
    /// The lines that arrived together, or the bytes that the last line announced. Handing over each line by itself
    /// would cost more than the call.
    replies: Receiver<Vec<u8>>,
    /// Such lines, and how many of their bytes have been taken.
    arrived: (String, usize),
    /// How many requests have been sent whose replies the reader has not seen.
    owed: Arc<AtomicUsize>,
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
        let (requests, to_write) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || to_write.iter().try_for_each(|bytes| input.write_all(&bytes)));
        let (read, replies) = mpsc::sync_channel(2);
        let owed = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&owed);
        thread::spawn(move || read_replies(output, mark, &counter, &read));
        Ok(Self {
            process,
            #[cfg(unix)]
            reaper,
            requests: Some(requests),
            replies,
            arrived: Default::default(),
            owed,
        })
    }

    /// Sends so many whole requests. If the child has gone, the wait for its reply says so.
    pub(super) fn send(&self, count: usize, bytes: Vec<u8>) {
        if let Some(requests) = &self.requests {
            self.owed.fetch_add(count, Relaxed);
            let _ = requests.send(bytes);
        }
    }

    /// The next line that is not blank or a comment.
    pub(super) fn receive(&mut self, limit: Duration) -> Result<String, EngineError> {
        loop {
            let (lines, taken) = &mut self.arrived;
            if let Some((line, _)) = lines[*taken..].split_once('\n') {
                *taken += line.len() + 1;
                return Ok(line.to_owned());
            }
            self.arrived = (String::from_utf8_lossy(&self.receive_bytes(limit)?).into_owned(), 0);
        }
    }

    /// The bytes that the last line announced.
    pub(super) fn receive_bytes(&mut self, limit: Duration) -> Result<Vec<u8>, EngineError> {
        self.replies.recv_timeout(limit).map_err(|error| self.fault(error, limit))
    }

    fn fault(&mut self, error: RecvTimeoutError, limit: Duration) -> EngineError {
        match error {
            RecvTimeoutError::Timeout => EngineError::Hang(format!("no answer within {} s", limit.as_secs_f64())),
            RecvTimeoutError::Disconnected => EngineError::Crashed(match self.wait(GRACE) {
                Some(status) => format!("the engine's process ended ({status})"),
                None => "the engine's process closed its output".to_owned(),
            }),
        }
    }

    /// Ends the child's input, and waits for it to exit with success.
    pub(super) fn finish(mut self, limit: Duration) -> Result<(), EngineError> {
        self.requests = None;
        match self.wait(limit) {
            Some(status) if status.success() => Ok(()),
            Some(status) => {
                Err(EngineError::Crashed(format!("the engine's process failed after its last reply ({status})")))
            }
            None => Err(EngineError::Hang(format!(
                "the engine's process did not exit within {} s of the end of its input",
                limit.as_secs_f64()
            ))),
        }
    }

    fn wait(&mut self, limit: Duration) -> Option<process::ExitStatus> {
        let start = Instant::now();
        while start.elapsed() < limit && matches!(self.process.try_wait(), Ok(None)) {
            // What it still prints is dropped, or it might never get to exit.
            if self.replies.try_recv().is_err() {
                thread::sleep((start.elapsed() / 4).clamp(Duration::from_micros(50), Duration::from_millis(20)));
            }
        }
        self.process.try_wait().ok()?
    }
}

/// Hands on what the child writes, until it ends or nobody listens.
fn read_replies(output: ChildStdout, mark: Option<&str>, owed: &AtomicUsize, to: &SyncSender<Vec<u8>>) -> Option<()> {
    let mut output = BufReader::with_capacity(READ_BYTES, output);
    let (mut bytes, mut lines, mut count) = (Vec::new(), Vec::new(), 0);
    while output.by_ref().take(MAX_ROW_BYTES as u64).read_until(b'\n', &mut bytes).is_ok_and(|n| n > 0) {
        let line = String::from_utf8_lossy(&bytes);
        let reply = mark.map_or(Some(&*line), |mark| Some(line.split_once(mark)?.1));
        let reply = reply.map(|reply| reply.trim_start_matches('\u{feff}').trim());
        // Half a line is what a crash leaves, and may read as another number.
        let whole = line.ends_with('\n') || bytes.len() == MAX_ROW_BYTES;
        let reply = reply.filter(|reply| whole && !reply.is_empty() && !reply.starts_with('#'));
        if let Some(reply) = reply {
            lines.extend_from_slice(reply.as_bytes());
            lines.push(b'\n');
            count += 1;
        }
        let announced = reply.and_then(announced);
        if count > 0 && (announced.is_some() || memchr::memchr(b'\n', output.buffer()).is_none()) {
            to.send(std::mem::take(&mut lines)).ok()?;
            let before = owed.update(Relaxed, Relaxed, |owed| owed.saturating_sub(count));
            if before >= std::mem::take(&mut count) + MANY_OWED {
                thread::sleep(PAUSE);
            }
        }
        if let Some(length) = announced {
            let mut payload = Vec::with_capacity(length);
            output.by_ref().take(length as u64).read_to_end(&mut payload).ok().filter(|&n| n == length)?;
            to.send(payload).ok()?;
        }
        bytes.clear();
    }
    Some(())
}

impl Drop for Child {
    fn drop(&mut self) {
        // Each of these fails only if its process has already gone. Waiting for the reaper ends its input.
        let _ = self.process.kill();
        #[cfg(unix)]
        let _ = self.reaper.wait();
        let _ = self.process.wait();
    }
}
