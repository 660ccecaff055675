//! A command that is sent one line at a time, and answers each with one line.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::pipe::next_line;

/// How long a program gets to end by itself.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Process {
    child: Child,
    /// Dropping it closes the program's input.
    questions: Option<Sender<String>>,
    answers: Receiver<Result<Vec<u8>, String>>,
    timeout: Duration,
}

impl Process {
    pub fn start(command: &str, timeout: Duration) -> io::Result<Self> {
        let mut child = shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((questions, asked), (answer, answers)) = (channel::<String>(), channel());
        // A program that reads nothing would block a write too, so both wait on a thread.
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            for question in asked {
                // It may have answered and ended already, which the read will show.
                _ = input.write_all(format!("{question}\n").as_bytes());
                let Ok(Some(line)) = next_line(&mut output) else { return };
                _ = answer.send(line.map_err(|error| error.to_string()));
            }
            drop(input);
            if let Ok(Some(Ok(line))) = next_line(&mut output) {
                _ = answer.send(Ok(line));
            }
        });
        Ok(Self { child, questions: Some(questions), answers, timeout })
    }

    pub fn ask(&mut self, line: &str) -> Result<String, String> {
        _ = self.questions.as_ref().map(|questions| questions.send(line.into()));
        match self.answers.recv_timeout(self.timeout) {
            Ok(answer) => Ok(String::from_utf8_lossy(&answer?).trim().into()),
            Err(RecvTimeoutError::Timeout) => {
                self.kill();
                Err(format!(
                    "it gave no answer within {} s; it must flush each line, and --timeout allows more time",
                    self.timeout.as_secs()
                ))
            }
            Err(RecvTimeoutError::Disconnected) => Err(match self.ending() {
                Some(status) => format!("it ended without an answer ({status})"),
                None => "it closed its output without an answer".into(),
            }),
        }
    }

    /// Closes the program's input. Returns the first line that it wrote beyond its answers, if any.
    pub fn finish(mut self) -> Option<String> {
        self.questions = None;
        let line = self.answers.recv_timeout(PATIENCE).ok()?.ok()?;
        Some(String::from_utf8_lossy(&line).trim().into())
    }

    fn ending(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < PATIENCE => thread::sleep(Duration::from_millis(10)),
                status => return status.ok().flatten(),
            }
        }
    }

    /// Ends the shell and all that it started.
    fn kill(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.questions = None;
        if self.ending().is_none() {
            self.kill();
        }
    }
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", command]).process_group(0);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.arg("/C").raw_arg(command);
    shell
}
