//! Where lines come from: a person at a line editor, or a script on standard input.

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::Arc;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor, ExternalPrinter};
use tokio_util::task::AbortOnDropHandle;

use super::Client;
use super::markup::Line;
use super::screen::Screen;

pub enum Console {
    Person {
        editor: Box<Editor<Tab, DefaultHistory>>,
        /// The rest of a paste of several lines.
        pasted: VecDeque<String>,
        _watcher: Option<AbortOnDropHandle<()>>,
    },
    Script,
}

impl Console {
    pub fn open(client: &Arc<Client>) -> io::Result<Self> {
        if !io::stdin().is_terminal() {
            return Ok(Self::Script);
        }
        let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
        let mut editor = Editor::with_config(config).map_err(io::Error::other)?;
        editor.set_helper(Some(Tab(Arc::clone(client))));
        // A terminal that cannot print above the prompt shows what is new after the next line.
        let watcher = editor.create_external_printer().ok().map(|printer| {
            AbortOnDropHandle::new(client.runtime.spawn(show_news_as_it_comes(Arc::clone(client), printer)))
        });
        Ok(Self::Person { editor: Box::new(editor), pasted: VecDeque::new(), _watcher: watcher })
    }

    /// The next line, or `None` at the end of input. An empty answer in a script stands for `initial`.
    pub fn read(&mut self, prompt: &str, initial: &str) -> io::Result<Option<String>> {
        match self {
            Self::Person { editor, pasted, .. } => {
                if let Some(line) = pasted.pop_front() {
                    return echo(prompt, &line);
                }
                match editor.readline_with_initial(prompt, (initial, "")) {
                    Ok(text) => {
                        pasted.extend(text.lines().map(str::to_owned));
                        Ok(Some(pasted.pop_front().unwrap_or_default()))
                    }
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                    Err(error) => Err(io::Error::other(error)),
                }
            }
            Self::Script => {
                let mut bytes = Vec::new();
                if io::stdin().lock().read_until(b'\n', &mut bytes)? == 0 {
                    return Ok(None);
                }
                let line = String::from_utf8_lossy(&bytes);
                let line = line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
                echo(prompt, if line.is_empty() { initial } else { line })
            }
        }
    }

    pub fn width(&mut self) -> usize {
        let Self::Person { editor, .. } = self else { return Screen::WIDEST };
        editor
            .dimensions()
            .map_or(Screen::WIDEST, |(columns, _)| usize::from(columns).clamp(20, Screen::WIDEST))
    }
}

/// Shows a line that nobody typed as if somebody had.
fn echo(prompt: &str, line: &str) -> io::Result<Option<String>> {
    print(&[Line::new(prompt, Style::new().bold()).with(line, Style::new())])?;
    Ok(Some(line.to_owned()))
}

fn painted(lines: &[Line]) -> String {
    lines.iter().map(|line| line.painted() + "\n").collect()
}

/// Prints in colour, unless the output is piped or `NO_COLOR` is set.
pub fn print(lines: &[Line]) -> io::Result<()> {
    anstream::stdout().write_all(painted(lines).as_bytes())
}

async fn show_news_as_it_comes(client: Arc<Client>, mut printer: impl ExternalPrinter) {
    let colourless = AutoStream::choice(&io::stdout()) == ColorChoice::Never;
    loop {
        let lines = client.sandbox.until(|state| client.news_while_idle(state)).await;
        let text = painted(&lines);
        let text = if colourless { anstream::adapter::strip_str(&text).to_string() } else { text };
        if printer.print(text).is_err() {
            return;
        }
    }
}

pub struct Tab(Arc<Client>);

impl Completer for Tab {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        Ok(self.0.complete(line.get(..cursor).unwrap_or(line)))
    }
}

impl rustyline::hint::Hinter for Tab {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Tab {}
impl rustyline::validate::Validator for Tab {}
impl rustyline::Helper for Tab {}
