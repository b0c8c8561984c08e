//! The log, and what keeps tokens and hands out of it at every level.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use tracing::{Level, Metadata};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::prelude::*;

use super::Fatal;
use crate::config::LogFormat;

/// Interaction tokens are far longer than this, and ordinary words and ids are shorter.
const SHORTEST_SECRET: usize = 60;

pub fn parse_filter(filter: &str) -> Result<EnvFilter, String> {
    EnvFilter::try_new(filter)
        .map_err(|error| format!("The log filter {filter:?} is not valid ({error}); try RUST_LOG=info."))
}

pub fn start(filter: &str, format: LogFormat, token: &str) -> Result<(), Fatal> {
    let filter = parse_filter(filter)?;
    let token: Arc<str> = token.into();
    let lines = tracing_subscriber::fmt::layer()
        .with_target(false)
        .with_writer(move || Redacting(Arc::clone(&token)));
    let lines = match format {
        LogFormat::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
        LogFormat::Json => {
            lines.json().flatten_event(true).with_current_span(false).with_span_list(false).boxed()
        }
    };
    Ok(tracing_subscriber::registry().with(filter).with(filter_fn(is_safe)).with(lines).try_init()?)
}

/// Below WARN, the libraries log whole requests and frames. So does serenity's warning about a bad frame.
fn is_safe(metadata: &Metadata<'_>) -> bool {
    match metadata.target() {
        target if target.starts_with("cutdeck") => true,
        "serenity::gateway::ws" => false,
        _ => *metadata.level() <= Level::WARN,
    }
}

/// Standard error without secrets. Each event arrives in one write.
struct Redacting(Arc<str>);

impl Write for Redacting {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        // A log that cannot be written, as on a full disk, must not stop play: the subscriber would panic.
        // `anstream` turns colours into what a Windows console understands.
        _ = anstream::stderr().write_all(redact(&String::from_utf8_lossy(event), &self.0).as_bytes());
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}

fn redact(line: &str, token: &str) -> String {
    let ends_a_word = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '_');
    let hide = |piece: &str| match piece.trim_end_matches(ends_a_word) {
        word if word.len() >= SHORTEST_SECRET => piece.replace(word, "[hidden]"),
        _ => piece.to_owned(),
    };
    line.replace(token, "[hidden]").split_inclusive(ends_a_word).map(hide).collect()
}

#[cfg(test)]
mod tests {
    use super::redact;

    #[test]
    fn the_bot_token_and_interaction_tokens_are_hidden() {
        let line = format!("Bot abc.def failed at /interactions/12/{}/callback\n", "aW50-".repeat(30));
        assert_eq!(redact(&line, "abc.def"), "Bot [hidden] failed at /interactions/12/[hidden]/callback\n");
    }
}
