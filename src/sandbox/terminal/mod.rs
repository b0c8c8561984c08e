//! A Discord client for the terminal. It learns the commands from the bot, and has no code for any of them.

mod complete;
mod console;
mod controls;
mod directives;
mod files;
mod markup;
mod screen;

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use rustyline::completion::Pair;
use tokio::runtime::Handle;

use self::console::{Console, print};
use self::directives::Next;
use self::markup::Line;
use self::screen::Screen;
use super::{Actor, Form, Hint, Input, Sandbox, State, Typed, permission};

/// How long to wait for a follow-up before the next prompt.
const QUIET: Duration = Duration::from_millis(80);

/// Plays with the bot on standard input and output, until the input ends.
pub async fn play(sandbox: &Sandbox) -> io::Result<()> {
    let actor = Actor { permissions: permission::MANAGER, ..Actor::named(directives::FIRST_PLAYER) };
    sandbox.change(|state| state.records.user_named(&actor.user.name));
    let seat = Mutex::new(Seat { actor, screen: Screen::new(), idle: false });
    let client = Arc::new(Client { sandbox: sandbox.clone(), runtime: Handle::current(), seat });
    let (done, result) = tokio::sync::oneshot::channel();
    // A thread of its own, as the runtime would wait for a blocked read when it shuts down.
    std::thread::Builder::new().name("terminal".to_owned()).spawn(move || done.send(client.run()))?;
    match result.await.map_err(io::Error::other)? {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

struct Client {
    sandbox: Sandbox,
    runtime: Handle,
    /// Whoever needs both locks takes the sandbox's first.
    seat: Mutex<Seat>,
}

struct Seat {
    actor: Actor,
    screen: Screen,
    /// The prompt is waiting for a line, so news can be shown as it comes.
    idle: bool,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Hint(#[from] Hint),
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn print_hint(hint: &Hint) -> io::Result<()> {
    print(&[Line::new(&hint.0, AnsiColor::Red.on_default()), Line::default()])
}

impl Client {
    fn seat(&self) -> MutexGuard<'_, Seat> {
        self.seat.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn actor(&self) -> Actor {
        self.seat().actor.clone()
    }

    fn news(&self, state: &State) -> Option<Vec<Line>> {
        let Seat { actor, screen, .. } = &mut *self.seat();
        Some(screen.news(&state.records, actor)).filter(|lines| !lines.is_empty())
    }

    fn news_while_idle(&self, state: &State) -> Option<Vec<Line>> {
        let idle = self.seat().idle;
        idle.then(|| self.news(state)).flatten()
    }

    fn show_news(&self) -> io::Result<()> {
        print(&self.sandbox.read(|state| self.news(state)).unwrap_or_default())
    }

    fn run(self: Arc<Self>) -> io::Result<()> {
        let mut console = Console::open(&self)?;
        if matches!(console, Console::Person { .. }) {
            let welcome =
                "Type / and press Tab for the bot's commands. :help explains the rest; Ctrl-D leaves.";
            print(&[Line::new(welcome, Style::new().dimmed())])?;
        }
        loop {
            self.show_news()?;
            // Going through the sandbox wakes the watcher, for anything that came just now.
            self.sandbox.change(|_| self.seat().idle = true);
            let line = console.read(&directives::prompt(&self.actor()), "")?;
            self.seat().idle = false;
            self.seat().screen.width = console.width();
            let Some(line) = line else { return self.show_news() };
            match self.obey(line.trim(), &mut console) {
                Ok(Next::Continue) => {}
                Ok(Next::Show(lines)) => print(&lines)?,
                Ok(Next::Wait(time)) => self.wait(time)?,
                Ok(Next::Quit) => return Ok(()),
                Err(Failure::Hint(hint)) => print_hint(&hint)?,
                Err(Failure::Io(error)) => return Err(error),
            }
        }
    }

    fn obey(&self, line: &str, console: &mut Console) -> Result<Next, Failure> {
        if line.is_empty() || line.starts_with("# ") {
            return Ok(Next::Continue);
        }
        if line.starts_with(':') {
            return Ok(self.sandbox.change(|state| directives::obey(line, &mut self.seat().actor, state))?);
        }
        let actor = self.actor();
        let mut next = Some(self.sandbox.change(|State { records, .. }| {
            if line.starts_with('/') {
                let typed = Typed::parse(&records.commands, line)?;
                Input::command(records, &actor, &typed, &files::upload)
            } else {
                controls::input(line, records, &actor, &self.seat().screen)
            }
        })?);
        while let Some(input) = next.take() {
            let token = self.sandbox.send(&actor, input);
            let exchange = self.runtime.block_on(self.sandbox.answer(&token, QUIET));
            let exchange =
                exchange.ok_or_else(|| Hint("The bot did not answer. Its log may say why.".to_owned()))?;
            if let Some(form) = &exchange.form {
                next = Some(Input::form(form, &fill_in(form, console)?, exchange.input.message)?);
            }
        }
        Ok(Next::Continue)
    }

    fn wait(&self, time: Duration) -> io::Result<()> {
        let end = Instant::now() + time;
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            let news = self.runtime.block_on(self.sandbox.within(left, |state| self.news(state)));
            print(&news.unwrap_or_default())?;
        }
        Ok(())
    }

    fn complete(&self, line: &str) -> (usize, Vec<Pair>) {
        let actor = self.actor();
        let (commands, players) = self.sandbox.read(|State { records, .. }| {
            (
                records.commands.clone(),
                records.users.values().map(|user| user.name.clone()).collect::<Vec<_>>(),
            )
        });
        complete::candidates(line, &commands, &players, |typed| {
            let no_files = |_: &str| Err(io::ErrorKind::Unsupported.into());
            let input =
                self.sandbox.change(|state| Input::command(&mut state.records, &actor, typed, &no_files));
            let token = input.ok().map(|input| self.sandbox.send(&actor, input));
            let exchange =
                token.and_then(|token| self.runtime.block_on(self.sandbox.answer(&token, Duration::ZERO)));
            exchange.and_then(|exchange| exchange.choices).unwrap_or_default()
        })
    }
}

/// Asks for each field of a form until its answer fits.
fn fill_in(form: &Form, console: &mut Console) -> Result<Vec<String>, Failure> {
    let how = "  (a form: \\n starts a new line, :cancel closes it)";
    print(&[Line::new(&form.title, Style::new().bold()).with(how, Style::new().dimmed())])?;
    let mut answers = Vec::new();
    for (label, field) in form.fields() {
        let optional = if field.required == Some(false) { " (optional)" } else { "" };
        let prompt = format!("  {label}{optional}: ").replace(char::is_control, " ");
        let initial =
            field.value.as_deref().unwrap_or_default().replace('\n', "\\n").replace(char::is_control, " ");
        answers.push(loop {
            let answer = console.read(&prompt, &initial)?.filter(|answer| answer.trim() != ":cancel");
            let answer = answer.ok_or_else(|| Hint("The form was closed.".to_owned()))?.replace("\\n", "\n");
            match Input::check_answer(label, field, &answer) {
                Ok(()) => break answer,
                Err(hint) => print_hint(&hint)?,
            }
        });
    }
    Ok(answers)
}
