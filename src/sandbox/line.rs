//! Reads a typed line, such as `/draw Novice Ailments count:2`, against the registered commands.

use super::command::{named, resolve};
use super::{Command, Hint, Parameter, User};

/// A command and the text of its options.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Typed {
    /// The command and its subcommands, such as `stack flip`.
    pub path: String,
    pub values: Vec<(String, String)>,
    /// The option that wants suggestions.
    pub focus: Option<String>,
    /// The people whom a text option mentions.
    pub mentioned: Vec<String>,
}

/// A line that is still being typed.
#[derive(Debug)]
pub struct Draft {
    pub typed: Typed,
    /// Where the value with the focus starts in the line.
    pub start: usize,
}

#[derive(Debug)]
pub(super) struct Word {
    /// Where the word starts in the line.
    pub start: usize,
    /// What stood before a colon, if that looks like an option's name.
    pub key: Option<String>,
    pub text: String,
    pub quoted: bool,
}

/// Splits at spaces outside double quotes. A quote that is never closed runs to the end.
pub(super) fn words(line: &str) -> Vec<Word> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        let start = line.len() - rest.len();
        let is_name = |key: &str| {
            key.starts_with(char::is_alphabetic)
                && key.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
        };
        let keyed = rest.split_once(':').filter(|(key, _)| is_name(key));
        let body = keyed.map_or(rest, |(_, value)| value);
        let (text, after) = match body.strip_prefix('"') {
            Some(inside) => unquote(inside),
            None => {
                let (text, after) = body.split_once(char::is_whitespace).unwrap_or((body, ""));
                (text.to_owned(), after)
            }
        };
        words.push(Word {
            start,
            key: keyed.map(|(key, _)| key.to_owned()),
            text,
            quoted: body.starts_with('"'),
        });
        rest = after.trim_start();
    }
    words
}

fn unquote(inside: &str) -> (String, &str) {
    let mut text = String::new();
    let mut chars = inside.chars();
    while let Some(c) = chars.next() {
        match c {
            '"' => break,
            '\\' if chars.as_str().starts_with('"') => text.extend(chars.next()),
            c => text.push(c),
        }
    }
    (text, chars.as_str())
}

/// An option with the text that was typed for it.
struct Filled<'a> {
    option: &'a Parameter,
    start: usize,
    text: String,
}

impl<'a> Filled<'a> {
    fn new(option: &'a Parameter, words: &[Word], start: usize) -> Self {
        let texts: Vec<_> =
            words.iter().map(|word| word.text.as_str()).filter(|text| !text.is_empty()).collect();
        Self { option, start, text: texts.join(" ") }
    }
}

struct Reading<'a> {
    path: String,
    command: &'a Command,
    filled: Vec<Filled<'a>>,
}

fn read<'a>(commands: &'a [Command], line: &str) -> Result<Reading<'a>, Hint> {
    let mut words = words(line).into_iter();
    let mut path =
        words.next().map(|word| word.text.trim_start_matches('/').to_lowercase()).unwrap_or_default();
    let mut node = named(commands, &path);
    while let Some(parent) = node.filter(|node| node.has_subcommands()) {
        let Some(word) = words.next() else { break };
        path = format!("{path} {}", word.text.to_lowercase());
        node = parent.option(&word.text);
    }
    let command = resolve(commands, &path)?.pop().ok_or_else(|| Hint(format!("There is no /{path}.")))?;

    // As in Discord, the words after `name:` belong to that option, up to the next name.
    let mut bare = Vec::new();
    let mut keyed: Vec<(&Parameter, usize, Vec<Word>)> = Vec::new();
    for mut word in words {
        if let Some(key) = word.key.take() {
            if let Some(option) = command.option(&key) {
                if keyed.iter().any(|(earlier, ..)| earlier.name == option.name) {
                    return Err(Hint(format!("{key} is given twice.")));
                }
                keyed.push((option, word.start + key.len() + 1, Vec::new()));
            } else if key.starts_with(char::is_lowercase)
                && (word.quoted || word.text.starts_with(char::is_alphanumeric))
            {
                return Err(command.no_such_option(&path, &key));
            } else {
                word.text = format!("{key}:{}", word.text);
            }
        }
        keyed.last_mut().map_or(&mut bare, |(.., words)| words).push(word);
    }
    let open: Vec<_> =
        command.options.iter().filter(|o| keyed.iter().all(|(used, ..)| used.name != o.name)).collect();
    let mut filled = share_out(&open, &bare)
        .ok_or_else(|| Hint(format!("That is more than /{path} takes. Usage: {}", command.usage(&path))))?;
    filled.extend(keyed.iter().map(|(option, start, words)| Filled::new(option, words, *start)));
    Ok(Reading { path, command, filled })
}

/// Gives bare words to options in order, one each. Unless something is quoted, the first required option that can
/// hold spaces takes the words that are left over, so `Standard with Jokers 5` is a name and a number.
fn share_out<'a>(open: &[&'a Parameter], mut words: &[Word]) -> Option<Vec<Filled<'a>>> {
    let expected = open.iter().filter(|option| option.required).count().max(1);
    let mut spare =
        if words.iter().any(|word| word.quoted) { 0 } else { words.len().saturating_sub(expected) };
    let mut filled = Vec::new();
    for (position, option) in open.iter().enumerate() {
        let Some(first) = words.first() else { break };
        let holds_spaces = position < expected && (option.is_free_text() || option.kind == Parameter::FILE);
        let (own, rest) =
            words.split_at_checked(1 + if holds_spaces { std::mem::take(&mut spare) } else { 0 })?;
        filled.push(Filled::new(option, own, first.start));
        words = rest;
    }
    words.is_empty().then_some(filled)
}

impl Reading<'_> {
    fn typed(&self) -> Typed {
        let mut typed = Typed { path: self.path.clone(), ..Typed::default() };
        for Filled { option, text, .. } in &self.filled {
            let text =
                if option.is_free_text() { with_mentions(text, &mut typed.mentioned) } else { text.clone() };
            typed.values.push((option.name.clone(), text));
        }
        typed
    }
}

/// Turns each `@name` that starts a word into a mention.
fn with_mentions(text: &str, mentioned: &mut Vec<String>) -> String {
    let convert = |word: &str| {
        let rest = word.strip_prefix('@').unwrap_or_default();
        let after = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        match rest.strip_suffix(after).unwrap_or_default() {
            "" | "everyone" | "here" => word.to_owned(),
            name => {
                mentioned.push(name.to_owned());
                User::named(name).mention() + after
            }
        }
    };
    text.split_inclusive([' ', ',']).map(convert).collect()
}

impl Typed {
    pub fn parse(commands: &[Command], line: &str) -> Result<Self, Hint> {
        Ok(read(commands, line)?.typed())
    }
}

impl Draft {
    /// The focus is on the last value or, after a space, on the next required option.
    pub fn parse(commands: &[Command], line: &str) -> Result<Self, Hint> {
        let mut reading = read(commands, line)?;
        let is_unused =
            |option: &&Parameter| reading.filled.iter().all(|filled| filled.option.name != option.name);
        let next = reading.command.options.iter().filter(is_unused).find(|option| option.required);
        let next = next.or(reading.command.options.first().filter(|_| reading.filled.is_empty()));
        if let Some(option) = next.filter(|_| line.ends_with(' ')) {
            reading.filled.push(Filled::new(option, &[], line.len()));
        }
        let last = reading.filled.last();
        let typed = Typed { focus: last.map(|filled| filled.option.name.clone()), ..reading.typed() };
        Ok(Self { typed, start: last.map_or(line.len(), |filled| filled.start) })
    }
}

#[cfg(test)]
pub(super) mod tests {
    use serde_json::json;

    use super::*;

    pub fn commands() -> Vec<Command> {
        let needs = |name| json!({ "name": name, "type": 3, "required": true, "autocomplete": true });
        let may = |name| json!({ "name": name, "type": 3 });
        let side = json!({ "name": "side", "type": 3, "choices": [{ "name": "top", "value": "0" }, { "name": "bottom", "value": "1" }] });
        serde_json::from_value(json!([
            { "name": "draw", "options": [needs("deck"), may("count"), side] },
            { "name": "deal", "options": [needs("deck"), needs("count"), may("players")] },
            { "name": "give", "options": [needs("card"), { "name": "player", "type": 6, "required": true }] },
            { "name": "decks", "options": [may("search")] },
            { "name": "undo" },
            { "name": "stack", "options": [{ "name": "flip", "type": 1, "options": [needs("stack")] }] },
        ]))
        .unwrap()
    }

    fn reading(line: &str) -> String {
        match Typed::parse(&commands(), line) {
            Ok(typed) => typed
                .values
                .iter()
                .fold(typed.path.clone(), |all, (name, text)| format!("{all} {name}={text};")),
            Err(hint) => hint.0,
        }
    }

    #[test]
    fn values_are_read_with_or_without_names_and_quotes() {
        for (line, expected) in [
            ("/draw Village", "draw deck=Village;"),
            ("  /DRAW  Novice   Ailments ", "draw deck=Novice Ailments;"),
            ("/draw deck:Village count:2", "draw deck=Village; count=2;"),
            ("/draw count: 2 deck: Novice Ailments", "draw count=2; deck=Novice Ailments;"),
            ("/draw Village count:2", "draw deck=Village; count=2;"),
            ("/draw \"Novice Ailments\" 2", "draw deck=Novice Ailments; count=2;"),
            (r#"/draw deck:"count:2 \"é\"""#, "draw deck=count:2 \"é\";"),
            ("/draw Act 2: at 10:30 https://x.test", "draw deck=Act 2: at 10:30 https://x.test;"),
            ("/deal Standard with Jokers 5", "deal deck=Standard with Jokers; count=5;"),
            ("/give 7 of Hearts @bo", "give card=7 of Hearts; player=@bo;"),
            ("/decks novice ail", "decks search=novice ail;"),
            ("/stack flip Big pile", "stack flip stack=Big pile;"),
        ] {
            assert_eq!(reading(line), expected, "{line}");
        }
    }

    #[test]
    fn names_in_text_become_mentions() {
        let (ada, bo) = (User::named("ada").mention(), User::named("bo").mention());
        let expected = format!("deal deck=x; count=1; players={ada},{bo}! @everyone a@b;");
        assert_eq!(reading("/deal x 1 players:@ada,@bo! @everyone a@b"), expected);
    }

    #[test]
    fn mistakes_get_a_hint() {
        for (line, expected) in [
            ("/darw Village", "Did you mean /draw?"),
            ("/draw Village cuont:2", "Did you mean count? Usage: /draw deck [count] [side]"),
            ("/draw deck:a deck:b", "deck is given twice"),
            ("/stack", "/stack flip"),
            ("/stack flop", "/stack flip"),
            ("/undo now", "more than /undo takes"),
            ("/", "Type a command"),
        ] {
            assert!(reading(line).contains(expected), "{line}: {}", reading(line));
        }
    }

    #[test]
    fn a_draft_has_the_focus_where_the_cursor_is() {
        for (line, focus, start) in [
            ("/draw ", "deck", 6),
            ("/draw Novice A", "deck", 6),
            ("/draw Village side:", "side", 19),
            ("/deal Standard ", "count", 15),
        ] {
            let draft = Draft::parse(&commands(), line).unwrap();
            assert_eq!((draft.typed.focus.as_deref(), draft.start), (Some(focus), start), "{line}");
        }
    }
}
