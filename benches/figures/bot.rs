//! The real program in a scratch folder, against the loopback stand-in.

use std::fmt::Write;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use cutdeck::sandbox::{
    ANSWER_DEADLINE, Actor, ChannelKind, Component, Draft, Exchange, File, Hint, Input, Message, Records,
    Sandbox, TOKEN, Typed,
};
use futures_util::future::try_join_all;
use tempfile::TempDir;

use crate::{Outcome, bare, process};

/// For work that is deferred.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Bot {
    pub sandbox: Sandbox,
    home: TempDir,
    command: Command,
    child: Option<Child>,
}

impl Bot {
    /// Starts with decks of these names and sizes.
    pub async fn with_decks(decks: impl IntoIterator<Item = (String, usize)>) -> Outcome<Self> {
        Self::on_database("cutdeck.db", decks).await
    }

    pub async fn on_database(
        database: &str,
        decks: impl IntoIterator<Item = (String, usize)>,
    ) -> Outcome<Self> {
        let home = tempfile::tempdir()?;
        std::fs::create_dir(home.path().join("decks"))?;
        for (name, size) in decks {
            let mut toml = String::new();
            for n in 0..size {
                writeln!(
                    toml,
                    "[[cards]]\nname = 'Card {n:05}'\ntext = 'Words number {n}.'\nsource = 'Book {n}'"
                )?;
            }
            std::fs::write(home.path().join(format!("decks/{name}.toml")), toml)?;
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_cutdeck"));
        command.env_clear().envs([("CUTDECK_DATABASE", database), ("CUTDECK_FLOOD_LIMIT", "off")]);
        Self::launch(command, home).await
    }

    /// With the starter decks.
    pub async fn with_live_table() -> Outcome<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cutdeck"));
        command.env_clear().envs([
            ("CUTDECK_DATABASE", "cutdeck.db"),
            ("CUTDECK_FLOOD_LIMIT", "off"),
            ("CUTDECK_WEB", "0"),
        ]);
        Self::launch(command, tempfile::tempdir()?).await
    }

    pub async fn bare() -> Outcome<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.env_clear().env(bare::SWITCH, "1");
        Self::launch(command, tempfile::tempdir()?).await
    }

    async fn launch(mut command: Command, home: TempDir) -> Outcome<Self> {
        let sandbox = Sandbox::start().await?;
        command.current_dir(home.path()).stdin(Stdio::null());
        command.envs([("DISCORD_TOKEN", TOKEN), ("CUTDECK_API_URL", sandbox.url()), ("RUST_LOG", "error")]);
        let mut bot = Self { sandbox, home, command, child: None };
        bot.start().await?;
        Ok(bot)
    }

    /// Returns how long it took to connect.
    pub async fn start(&mut self) -> Outcome<Duration> {
        self.kill()?;
        let (earlier, began) = (self.sandbox.read(|state| state.gateway.latest()), Instant::now());
        self.child = Some(self.command.spawn()?);
        let connected = self.sandbox.within(Duration::from_secs(30), |state| {
            (state.gateway.latest() != earlier && !state.records.commands.is_empty()).then_some(())
        });
        connected.await.ok_or("the bot did not connect")?;
        Ok(began.elapsed())
    }

    pub fn kill(&mut self) -> Outcome {
        if let Some(mut child) = self.child.take() {
            child.kill()?;
            child.wait()?;
        }
        Ok(())
    }

    pub fn process(&self) -> Outcome<u32> {
        Ok(self.child.as_ref().ok_or("the bot is not running")?.id())
    }

    /// The size of the database, without the write-ahead log, which is reused.
    pub fn database_bytes(&self) -> Outcome<f64> {
        Ok(std::fs::metadata(self.home.path().join("cutdeck.db"))?.len() as f64)
    }

    /// The title of the card that a draw at a table shows.
    pub async fn draw(&self, deck: &str, table: usize) -> Outcome<String> {
        let exchange = self.ask(&on_deck("draw", deck), table).await?;
        let title = exchange.messages.first().and_then(|message| message.embeds.first()?.title.clone());
        Ok(title.ok_or("a draw showed no card")?)
    }

    pub async fn shuffle(&self, deck: &str, table: usize) -> Outcome {
        self.ask(&on_deck("shuffle", deck), table).await.map(drop)
    }

    /// How long the suggestions for an unfinished line take to arrive.
    pub async fn complete(&self, line: &str) -> Outcome<Duration> {
        self.complete_as(&player_at(0), line).await
    }

    pub async fn complete_as(&self, actor: &Actor, line: &str) -> Outcome<Duration> {
        let draft =
            self.sandbox.read(|state| Draft::parse(&state.records.commands, line)).map_err(|hint| hint.0)?;
        let exchange = self
            .send(actor, ANSWER_DEADLINE, |records| Input::command(records, actor, &draft.typed, &no_files))
            .await?;
        exchange.choices.filter(|choices| !choices.is_empty()).ok_or("nothing was suggested")?;
        Ok(exchange.sent.elapsed())
    }

    /// Draws once at each of these tables, some at a time, and returns the microseconds of CPU for one draw.
    pub async fn draw_at(
        &self,
        deck: &str,
        tables: impl Iterator<Item = usize>,
        at_once: usize,
    ) -> Outcome<f64> {
        Ok(self.time_draws_at(deck, tables, at_once).await?.0)
    }

    /// The same, with how long each draw took.
    pub async fn time_draws_at(
        &self,
        deck: &str,
        tables: impl Iterator<Item = usize>,
        at_once: usize,
    ) -> Outcome<(f64, Vec<Duration>)> {
        let (tables, before): (Vec<_>, _) = (tables.collect(), process::cpu_seconds(self.process()?)?);
        let mut waits = Vec::new();
        for round in tables.chunks(2000) {
            let worker = async |first: usize| {
                let mut waits = Vec::new();
                for table in round.iter().skip(first).step_by(at_once) {
                    let asked = Instant::now();
                    self.draw(deck, *table).await?;
                    waits.push(asked.elapsed());
                }
                Outcome::Ok(waits)
            };
            waits.extend(try_join_all((0..at_once).map(worker)).await?.into_iter().flatten());
            self.forget();
        }
        Ok(((process::cpu_seconds(self.process()?)? - before) * 1e6 / tables.len() as f64, waits))
    }

    /// Types a command, as in `cutdeck try`.
    pub async fn say(&self, actor: &Actor, line: &str) -> Outcome<Exchange> {
        self.send(actor, ANSWER_DEADLINE, |records| typing(records, actor, line)).await
    }

    /// The same, for a command whose answer may be deferred.
    pub async fn say_patiently(&self, actor: &Actor, line: &str) -> Outcome<Exchange> {
        let token = self.begin(actor, |records| typing(records, actor, line))?;
        let is_shown = |it: &&Exchange| !it.thinking && it.messages.iter().any(|it| !it.embeds.is_empty());
        let shown =
            self.sandbox.within(PATIENCE, |state| state.records.exchange(&token).filter(is_shown).cloned());
        Ok(shown.await.ok_or("no answer")?)
    }

    pub async fn press(&self, actor: &Actor, message: &Message, button: &Component) -> Outcome<Exchange> {
        self.send(actor, ANSWER_DEADLINE, |records| Input::control(records, actor, message, button, &[]))
            .await
    }

    pub async fn upload(&self, actor: &Actor, name: &str, content: String) -> Outcome {
        let file = File { name: name.into(), bytes: content.into() };
        let typed = Typed {
            path: "library upload".into(),
            values: vec![("file".into(), name.into())],
            ..Typed::default()
        };
        self.send(actor, PATIENCE, |records| Input::command(records, actor, &typed, &|_| Ok(file.clone())))
            .await
            .map(drop)
    }

    /// The bytes of all the messages and files that the bot has sent since the stand-in last forgot.
    pub fn uploaded(&self) -> usize {
        self.sandbox.read(|state| {
            let sent = state.records.deliveries.iter();
            sent.map(|it| it.body.len() + it.files.iter().map(|file| file.bytes.len()).sum::<usize>()).sum()
        })
    }

    /// Has the stand-in drop what it has recorded.
    pub fn forget(&self) {
        self.sandbox.change(|state| state.records.forget());
    }

    async fn ask(&self, typed: &Typed, table: usize) -> Outcome<Exchange> {
        let actor = player_at(table);
        self.send(&actor, ANSWER_DEADLINE, |records| Input::command(records, &actor, typed, &no_files)).await
    }

    async fn send(
        &self,
        actor: &Actor,
        patience: Duration,
        input: impl FnOnce(&mut Records) -> Result<Input, Hint>,
    ) -> Outcome<Exchange> {
        let token = self.begin(actor, input)?;
        let is_answered = |exchange: &&Exchange| exchange.callback.is_some() && !exchange.thinking;
        let answer = self
            .sandbox
            .within(patience, |state| state.records.exchange(&token).filter(is_answered).cloned());
        Ok(answer.await.ok_or("no answer in time")?)
    }

    fn begin(
        &self,
        actor: &Actor,
        input: impl FnOnce(&mut Records) -> Result<Input, Hint>,
    ) -> Outcome<String> {
        let input = self.sandbox.change(|state| input(&mut state.records)).map_err(|hint| hint.0)?;
        Ok(self.sandbox.send(actor, input))
    }
}

fn player_at(table: usize) -> Actor {
    let mut actor = Actor::named("player");
    actor.go_to(ChannelKind::Text, &format!("table-{table}"));
    // Otherwise the stand-in would list every one of these channels at each start.
    actor.user_installed = true;
    actor
}

fn typing(records: &mut Records, actor: &Actor, line: &str) -> Result<Input, Hint> {
    Input::command(records, actor, &Typed::parse(&records.commands, line)?, &no_files)
}

fn no_files(_: &str) -> std::io::Result<File> {
    Err(std::io::ErrorKind::NotFound.into())
}

fn on_deck(command: &str, deck: &str) -> Typed {
    Typed { path: command.into(), values: vec![("deck".into(), deck.into())], ..Typed::default() }
}

impl Drop for Bot {
    fn drop(&mut self) {
        if let Err(error) = self.kill() {
            eprintln!("the bot could not be stopped: {error}");
        }
    }
}
