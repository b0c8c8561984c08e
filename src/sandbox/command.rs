//! The commands that the bot has registered.

use serde::Deserialize;
use serde_json::Value;

use super::Hint;

/// Commands, subcommands and options have one shape in Discord's protocol.
pub type Command = Parameter;

/// An option of a command, which may itself be a subcommand or a group of them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Parameter {
    /// Only a top-level command has one.
    pub id: String,
    #[serde(rename = "type")]
    pub kind: u8,
    pub name: String,
    pub description: String,
    pub required: bool,
    pub autocomplete: bool,
    pub choices: Vec<Choice>,
    pub options: Vec<Parameter>,
    pub min_value: Option<f64>,
    pub max_value: Option<f64>,
    pub min_length: Option<usize>,
    pub max_length: Option<usize>,
}

/// A fixed choice, or a suggestion from autocomplete.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Choice {
    pub name: String,
    pub value: Value,
}

impl Choice {
    /// The value as somebody would type it.
    pub fn text(&self) -> String {
        self.value.as_str().map_or_else(|| self.value.to_string(), str::to_owned)
    }
}

impl Parameter {
    pub const SUBCOMMAND: u8 = 1;
    pub const GROUP: u8 = 2;
    pub const TEXT: u8 = 3;
    pub const INTEGER: u8 = 4;
    pub const BOOLEAN: u8 = 5;
    pub const USER: u8 = 6;
    pub const ROLE: u8 = 8;
    pub const MENTIONABLE: u8 = 9;
    pub const NUMBER: u8 = 10;
    pub const FILE: u8 = 11;

    pub fn has_subcommands(&self) -> bool {
        self.options.iter().any(|option| matches!(option.kind, Self::SUBCOMMAND | Self::GROUP))
    }

    pub(super) fn is_free_text(&self) -> bool {
        self.kind == Self::TEXT && self.choices.is_empty()
    }

    pub(super) fn option(&self, name: &str) -> Option<&Self> {
        named(&self.options, name)
    }

    /// How to call this command, such as `/draw deck [count]`.
    pub(super) fn usage(&self, path: &str) -> String {
        let names = self.options.iter().map(|option| option.name.as_str());
        if self.has_subcommands() {
            return format!("/{path} {}", names.collect::<Vec<_>>().join("|"));
        }
        self.options.iter().fold(format!("/{path}"), |usage, Self { name, required, .. }| {
            if *required { format!("{usage} {name}") } else { format!("{usage} [{name}]") }
        })
    }

    pub(super) fn no_such_option(&self, path: &str, name: &str) -> Hint {
        let guess = did_you_mean(&self.options, name, "");
        Hint(format!("/{path} has no option \"{name}\".{guess} Usage: {}", self.usage(path)))
    }
}

pub(super) fn named<'a>(known: &'a [Parameter], name: &str) -> Option<&'a Parameter> {
    known.iter().find(|known| known.name == name.to_lowercase())
}

/// The command, group and subcommand that a path such as `stack flip` names. The last can be called.
pub(super) fn resolve<'a>(commands: &'a [Command], path: &str) -> Result<Vec<&'a Command>, Hint> {
    let mut chain: Vec<&Command> = Vec::new();
    let needs_subcommand = |chain: &[&Command], parent: &Command| {
        let path = chain.iter().map(|node| node.name.as_str()).collect::<Vec<_>>().join(" ");
        Hint(format!("/{path} needs one of its subcommands: {}", parent.usage(&path)))
    };
    for name in path.split_whitespace() {
        let node = match chain.last() {
            Some(parent) => parent.option(name).ok_or_else(|| needs_subcommand(&chain, parent))?,
            None => named(commands, name).ok_or_else(|| {
                Hint(format!(
                    "There is no /{name}.{} :help lists the commands.",
                    did_you_mean(commands, name, "/")
                ))
            })?,
        };
        chain.push(node);
    }
    match chain.last() {
        Some(last) if last.has_subcommands() => Err(needs_subcommand(&chain, last)),
        Some(_) => Ok(chain),
        None => Err(Hint("Type a command after the slash. :help lists them.".to_owned())),
    }
}

fn did_you_mean(known: &[Parameter], typed: &str, prefix: &str) -> String {
    let scored = known.iter().map(|known| (strsim::damerau_levenshtein(&known.name, typed), &known.name));
    let nearest = scored.min().filter(|(distance, _)| *distance <= 2);
    nearest.map(|(_, name)| format!(" Did you mean {prefix}{name}?")).unwrap_or_default()
}
