//! A temporary folder, a strict stand-in for Discord, and the bot running between them.

use std::ffi::OsString;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Output, Stdio};
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::time::{Duration, Instant};

use cutdeck::sandbox::{self, Sandbox, SessionId, State};
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};

use super::postgres::Postgres;
use super::process::Process;
use super::progress::{self, Progress};
use super::referee::Referee;
use super::{PATIENCE, Player};

/// The stand-ins have threads of their own, so that they still answer while a test blocks.
pub(super) static STAND_INS: LazyLock<Runtime> =
    LazyLock::new(|| Builder::new_multi_thread().worker_threads(2).enable_all().build().unwrap());

pub struct World {
    pub(super) sandbox: Sandbox,
    pub(super) referee: Arc<Referee>,
    progress: Arc<Progress>,
    bots: Mutex<Vec<Process>>,
    /// `None` unsets a variable.
    env: Vec<(String, Option<OsString>)>,
    expected_errors: Mutex<Vec<String>>,
    folder: TempDir,
    pub(super) postgres: Option<Postgres>,
}

impl World {
    pub fn new() -> Self {
        let referee = Arc::new(Referee::default());
        let (hook, (started, sandbox)) = (Arc::clone(&referee), mpsc::channel());
        STAND_INS.spawn(async move { _ = started.send(Sandbox::start_with(Some(hook)).await.unwrap()) });
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("decks")).unwrap();
        let sandbox = sandbox.recv().unwrap();
        Self {
            sandbox,
            referee,
            progress: Arc::default(),
            bots: Mutex::default(),
            env: Vec::new(),
            expected_errors: Mutex::default(),
            folder,
            postgres: None,
        }
    }

    /// Adds a deck whose cards are named "Village 01", "Village 02" and so on, with the text "Text of Village 01."
    /// and the source "Village box".
    pub fn deck(self, name: &str, cards: usize) -> Self {
        let quoted = |text: String| toml::Value::String(text).to_string();
        let digits = cards.to_string().len().max(2);
        let mut file = format!("name = {}\n", quoted(name.to_owned()));
        for number in 1..=cards {
            let card = format!("{name} {number:0digits$}");
            let [text, source, card] = [format!("Text of {card}."), format!("{name} box"), card].map(quoted);
            write!(file, "\n[[cards]]\nname = {card}\ntext = {text}\nsource = {source}\n").unwrap();
        }
        let stem = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-");
        self.file(&format!("{stem}.toml"), file)
    }

    /// Adds a file to the deck folder.
    pub fn file(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(path, content);
        self
    }

    /// Uses the built-in decks instead of a deck folder.
    pub fn starter_decks(self) -> Self {
        fs::remove_dir(self.decks()).expect("a world has either starter decks or its own");
        self.without_env("CUTDECK_DECKS")
    }

    pub fn env(mut self, key: &str, value: impl Into<OsString>) -> Self {
        self.env.push((key.to_owned(), Some(value.into())));
        self
    }

    pub fn without_env(mut self, key: &str) -> Self {
        self.env.push((key.to_owned(), None));
        self
    }

    pub async fn start(self) -> Self {
        self.start_another(&[]).await;
        self
    }

    /// An ordinary member in `#table`.
    pub fn player(&self, name: &str) -> Player {
        Player::new(&self.sandbox, &self.progress, name)
    }

    /// Waits until the bot has handled all that it was sent, and no board or open hand is behind.
    pub fn settle(&self) {
        self.progress.settle(&self.sandbox);
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    /// The bot's working and home folder.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn decks(&self) -> PathBuf {
        self.folder().join("decks")
    }

    pub fn database(&self) -> PathBuf {
        self.folder().join("cutdeck.db")
    }

    /// Writes a file in the deck folder.
    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.decks().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// The binary with this world's settings, and none of the developer's.
    pub fn command(&self) -> Command {
        self.configure(Command::new(env!("CARGO_BIN_EXE_cutdeck")))
    }

    fn configure(&self, mut command: Command) -> Command {
        for (key, _) in std::env::vars_os() {
            let name = key.to_string_lossy().to_uppercase();
            if name.starts_with("CUTDECK_") || name.starts_with("DISCORD_") || name == "RUST_LOG" {
                command.env_remove(key);
            }
        }
        for home in ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "APPDATA", "TMPDIR"] {
            command.env(home, self.folder());
        }
        command.current_dir(self.folder()).stdin(Stdio::null());
        command.env("CUTDECK_DECKS", self.decks()).env("CUTDECK_DATABASE", self.database());
        command.env("DISCORD_TOKEN", sandbox::TOKEN).env("CUTDECK_API_URL", self.sandbox.url());
        command.envs([("CUTDECK_FLOOD_LIMIT", "off"), ("NO_COLOR", "1"), ("NO_PROXY", "127.0.0.1")]);
        for (key, value) in &self.env {
            match value {
                Some(value) => command.env(key, value),
                None => command.env_remove(key),
            };
        }
        command
    }

    /// Runs the binary to its end, with `input` on its standard input.
    pub fn run(&self, args: &[&str], input: &str) -> Output {
        let streams = TempDir::new().unwrap();
        let [stdin, stdout, stderr] = ["in", "out", "err"].map(|name| streams.path().join(name));
        fs::write(&stdin, input).unwrap();
        let mut command = self.command();
        command.args(args).stdin(fs::File::open(stdin).unwrap());
        command.stdout(fs::File::create(&stdout).unwrap()).stderr(fs::File::create(&stderr).unwrap());
        let status = Process::spawn(&mut command).wait();
        Output { status, stdout: fs::read(stdout).unwrap(), stderr: fs::read(stderr).unwrap() }
    }

    /// Starts one more process, and returns its first session for [`Player::through`].
    pub async fn start_another(&self, env: &[(&str, &str)]) -> SessionId {
        let before = self.sandbox.read(|state| state.gateway.latest());
        let mut command = self.command();
        command.envs(env.iter().copied());
        let filter =
            command.get_envs().find(|(key, _)| *key == "RUST_LOG").and_then(|(_, value)| value?.to_str());
        let filter = format!("{},{}", filter.unwrap_or("info"), progress::DIRECTIVE);
        let (output, input) = std::io::pipe().unwrap();
        let mut bot =
            Process::spawn(command.env("RUST_LOG", filter).stdout(input.try_clone().unwrap()).stderr(input));
        // The command holds the pipe open.
        drop(command);
        bot.read_by(self.progress.follow(output, self.log_file(), &self.sandbox));
        self.connected(bot, before).await
    }

    /// Starts the bot from a shell that has run `prelude`, and returns its process id. It writes straight to the log
    /// file, so its replies may be returned before their follow-ups.
    #[cfg(unix)]
    pub async fn start_through_shell(&self, prelude: &str) -> u32 {
        let before = self.sandbox.read(|state| state.gateway.latest());
        let mut shell = self.configure(Command::new("sh"));
        shell.args(["-c", &format!("{prelude}; exec \"$0\""), env!("CARGO_BIN_EXE_cutdeck")]);
        self.connected(Process::spawn(shell.stdout(self.log_file()).stderr(self.log_file())), before).await;
        self.bots.lock().unwrap().last().unwrap().id()
    }

    fn log_file(&self) -> fs::File {
        fs::File::options().create(true).append(true).open(self.folder().join("bot.log")).unwrap()
    }

    /// Waits for a process's first session, which is later than `before`.
    async fn connected(&self, mut bot: Process, before: SessionId) -> SessionId {
        let newest = |state: &State| state.gateway.connected().max();
        let ready =
            |state: &State| newest(state).filter(|&id| id > before && !state.records.commands.is_empty());
        let start = Instant::now();
        loop {
            if let Some(session) = self.sandbox.within(Duration::from_millis(200), ready).await {
                self.bots.lock().unwrap().push(bot);
                return session;
            }
            assert_eq!(bot.status(), None, "the bot exited while starting");
            assert!(start.elapsed() < PATIENCE, "the bot did not connect and register its commands");
        }
    }

    #[cfg(target_os = "linux")]
    pub fn process_id(&self) -> u32 {
        self.bots.lock().unwrap().first().unwrap().id()
    }

    /// `kill -9`, for every process.
    pub fn kill(&self) {
        self.bots.lock().unwrap().clear();
    }

    /// Sends SIGTERM to the oldest process, and waits for it to exit.
    #[cfg(unix)]
    pub fn terminate(&self) -> ExitStatus {
        let mut bot = self.bots.lock().unwrap().remove(0);
        bot.terminate()
    }

    /// Waits for the oldest process to exit by itself.
    pub fn exit(&self) -> ExitStatus {
        let mut bot = self.bots.lock().unwrap().remove(0);
        bot.wait()
    }

    /// Stops the bot as gently as this system allows.
    pub fn stop(&self) {
        #[cfg(unix)]
        self.terminate();
        self.kill();
    }

    /// Kills the bot if it runs, and starts it again.
    pub async fn restart(&self) {
        self.kill();
        self.start_another(&[]).await;
    }

    /// All that the bot has printed, across restarts.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder().join("bot.log")).unwrap_or_default()).into_owned()
    }

    /// Waits for the log to hold `text`.
    pub async fn logged(&self, text: &str) {
        self.logged_after(0, text).await;
    }

    /// Waits for the log to hold `text` beyond its first `skipped` bytes.
    pub async fn logged_after(&self, skipped: usize, text: &str) {
        let start = Instant::now();
        while !self.log().get(skipped..).is_some_and(|rest| rest.contains(text)) {
            assert!(start.elapsed() < PATIENCE, "the log never said {text:?}");
            tokio::time::sleep(Duration::from_millis(25)).await;
        }
    }

    /// Lets error lines that hold `text` appear in the log.
    pub fn expect_error(&self, text: &str) -> &Self {
        self.expected_errors.lock().unwrap().push(text.to_owned());
        self
    }

    /// The rules broken so far, which then no longer fail the test.
    pub fn take_faults(&self) -> Vec<String> {
        std::mem::take(&mut self.referee.notes().faults)
    }
}

impl Drop for World {
    fn drop(&mut self) {
        let mut problems = self.take_faults();
        for mut bot in self.bots.get_mut().map(std::mem::take).unwrap_or_default() {
            problems.extend(bot.status().map(|status| format!("the bot exited by itself: {status}")));
        }
        let log = self.log();
        let expected = self.expected_errors.get_mut().map(std::mem::take).unwrap_or_default();
        let errors = log.lines().filter(|line| line.contains("ERROR") || line.contains("panicked"));
        problems.extend(
            errors.filter(|line| !expected.iter().any(|text| line.contains(text))).map(str::to_owned),
        );
        let report = format!("Faults:\n{}\n\nThe bot's log:\n{log}", problems.join("\n"));
        if std::thread::panicking() {
            eprintln!("{report}");
        } else {
            assert!(problems.is_empty(), "{report}");
        }
    }
}
