//! One running copy of the bot.

use std::process::{Child, Command, ExitStatus};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::PATIENCE;

/// The process is killed when this is dropped.
pub struct Process(Child, Option<JoinHandle<()>>);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().expect("the bot's binary should start"), None)
    }

    /// Has a drop wait for the thread that reads its output.
    pub fn read_by(&mut self, reader: JoinHandle<()>) {
        self.1 = Some(reader);
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().unwrap()
    }

    pub fn wait(&mut self) -> ExitStatus {
        let start = Instant::now();
        loop {
            if let Some(status) = self.status() {
                return status;
            }
            assert!(start.elapsed() < PATIENCE, "the program did not exit");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Sends SIGTERM and waits for the exit.
    #[cfg(unix)]
    pub fn terminate(&mut self) -> ExitStatus {
        if self.status().is_none() {
            let sent =
                Command::new("sh").args(["-c", &format!("kill -TERM {}", self.id())]).status().unwrap();
            assert!(sent.success(), "could not signal the bot");
        }
        self.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
        _ = self.1.take().map(JoinHandle::join);
    }
}
