//! What the bot says of its own work, so that a test waits for that to end and not for a moment of quiet.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufRead, BufReader, PipeReader, Write};
use std::sync::{Arc, Condvar, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use cutdeck::sandbox::Sandbox;

/// The log directive that makes the bot tell.
pub const DIRECTIVE: &str = "cutdeck::progress=debug";
/// While Discord fails, boards never catch up, and what has arrived by then is all that will.
const LONGEST_CATCHING_UP: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Progress {
    told: Mutex<Told>,
    reported: Condvar,
}

#[derive(Default)]
struct Told {
    processes: usize,
    finished: HashSet<u64>,
    /// How much work was in flight, each time that a process was asked for a heartbeat.
    reports: Vec<u64>,
}

impl Progress {
    /// Copies a process's output to the log until it exits, but for what it says of its progress.
    pub fn follow(self: &Arc<Self>, output: PipeReader, mut log: File, sandbox: &Sandbox) -> JoinHandle<()> {
        let (progress, sandbox) = (Arc::clone(self), sandbox.clone());
        self.told.lock().unwrap().processes += 1;
        thread::spawn(move || {
            let note = |change: &dyn Fn(&mut Told)| {
                change(&mut progress.told.lock().unwrap());
                progress.reported.notify_all();
                sandbox.change(|_| ());
            };
            for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
                let text = String::from_utf8_lossy(&line);
                if let Some(id) = number_after(&text, "finished interaction ") {
                    note(&|told| _ = told.finished.insert(id));
                } else if let Some(count) = number_after(&text, "work in flight: ") {
                    note(&|told| told.reports.push(count));
                } else {
                    log.write_all(format!("{text}\n").as_bytes()).unwrap();
                }
            }
            note(&|told| told.processes -= 1);
        })
    }

    /// Whether nothing more will be sent in answer to an interaction.
    pub fn is_finished(&self, interaction: u64) -> bool {
        let told = self.told.lock().unwrap();
        told.finished.contains(&interaction) || told.processes == 0
    }

    /// Waits until every process has handled what it was sent, and no board or open hand is behind.
    pub fn settle(&self, sandbox: &Sandbox) {
        let start = Instant::now();
        while start.elapsed() < LONGEST_CATCHING_UP {
            let before = self.told.lock().unwrap().reports.len();
            let asked = sandbox.read(|state| state.gateway.ask_for_heartbeats());
            let is_awaited = |told: &mut Told| told.processes > 0 && told.reports.len() < before + asked;
            let told = self.told.lock().unwrap();
            let (told, waited) =
                self.reported.wait_timeout_while(told, Duration::from_secs(2), is_awaited).unwrap();
            if !waited.timed_out() && told.reports[before..].iter().all(|work| *work == 0) {
                return;
            }
            drop(told);
            thread::sleep(Duration::from_millis(40));
        }
    }
}

fn number_after(line: &str, words: &str) -> Option<u64> {
    line.split_once(words)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
