//! The real program in a scratch folder, against the loopback stand-in.

use std::fmt::Write;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use cutdeck::sandbox::{ANSWER_DEADLINE, Actor, ChannelKind, Draft, Exchange, Input, Sandbox, TOKEN, Typed};
use futures_util::future::try_join_all;
use tempfile::TempDir;

use crate::{Outcome, process};

pub struct Bot {
    sandbox: Sandbox,
    home: TempDir,
    child: Option<Child>,
}

impl Bot {
    /// Starts with decks of these names and sizes.
    pub async fn with_decks(decks: impl IntoIterator<Item = (String, usize)>) -> Outcome<Self> {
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
        let mut bot = Self { sandbox: Sandbox::start().await?, home, child: None };
        bot.start().await?;
        Ok(bot)
    }

    /// Returns how long it took to connect.
    pub async fn start(&mut self) -> Outcome<Duration> {
        self.kill()?;
        let (earlier, began) = (self.sandbox.read(|state| state.gateway.latest()), Instant::now());
        let child = Command::new(env!("CARGO_BIN_EXE_cutdeck"))
            .current_dir(self.home.path())
            .env_clear()
            .envs([("DISCORD_TOKEN", TOKEN), ("CUTDECK_API_URL", self.sandbox.url()), ("RUST_LOG", "error")])
            .envs([("CUTDECK_DATABASE", "cutdeck.db"), ("CUTDECK_FLOOD_LIMIT", "off")])
            .stdin(Stdio::null())
            .spawn()?;
        self.child = Some(child);
        let connected = self
            .sandbox
            .within(Duration::from_secs(30), |state| (state.gateway.latest() != earlier).then_some(()));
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
        let draft =
            self.sandbox.read(|state| Draft::parse(&state.records.commands, line)).map_err(|hint| hint.0)?;
        let exchange = self.ask(&draft.typed, 0).await?;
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
        let (tables, before): (Vec<_>, _) = (tables.collect(), process::cpu_seconds(self.process()?)?);
        for round in tables.chunks(2000) {
            let worker = async |first: usize| {
                for table in round.iter().skip(first).step_by(at_once) {
                    self.draw(deck, *table).await?;
                }
                Outcome::Ok(())
            };
            try_join_all((0..at_once).map(worker)).await?;
            self.forget();
        }
        Ok((process::cpu_seconds(self.process()?)? - before) * 1e6 / tables.len() as f64)
    }

    /// Has the stand-in drop what it has recorded.
    pub fn forget(&self) {
        self.sandbox.change(|state| state.records.forget());
    }

    async fn ask(&self, typed: &Typed, table: usize) -> Outcome<Exchange> {
        let mut actor = Actor::named("player");
        actor.go_to(ChannelKind::Text, &format!("table-{table}"));
        // Otherwise the stand-in would list every one of these channels at each start.
        actor.user_installed = true;
        let no_files = |_: &str| Err(std::io::ErrorKind::NotFound.into());
        let input = self.sandbox.change(|state| Input::command(&mut state.records, &actor, typed, &no_files));
        let token = self.sandbox.send(&actor, input.map_err(|hint| hint.0)?);
        let is_answered = |exchange: &&Exchange| exchange.callback.is_some() && !exchange.thinking;
        let answer = self
            .sandbox
            .within(ANSWER_DEADLINE, |state| state.records.exchange(&token).filter(is_answered).cloned());
        Ok(answer.await.ok_or("no answer in time")?)
    }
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
