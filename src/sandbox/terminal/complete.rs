//! What the Tab key offers: commands, options, choices, and the bot's own suggestions.

use rustyline::completion::Pair;

use super::directives;
use crate::sandbox::command::named;
use crate::sandbox::line::words;
use crate::sandbox::{Choice, Command, Draft, Parameter, Typed};

/// Where the replaced text starts, and what may replace it. `ask` gets suggestions from the bot.
pub fn candidates(
    line: &str,
    commands: &[Command],
    players: &[String],
    ask: impl FnOnce(&Typed) -> Vec<Choice>,
) -> (usize, Vec<Pair>) {
    let mut before = words(line);
    let word_start =
        if line.ends_with(' ') { None } else { before.pop() }.map_or(line.len(), |word| word.start);
    let word = line.get(word_start..).unwrap_or_default();
    let offer = |names: Vec<String>| {
        let fitting = names.into_iter().filter(|name| starts_with(name, word));
        (word_start, fitting.map(|name| pair(&name, format!("{name} "))).collect())
    };
    let Some((first, path)) = before.split_first() else {
        let slashed = commands.iter().map(|command| format!("/{}", command.name));
        return offer(slashed.chain(directives::names()).collect());
    };
    if first.text == ":as" {
        return offer(players.to_vec());
    }
    let Some(mut command) = named(commands, first.text.trim_start_matches('/')) else {
        return offer(Vec::new());
    };
    let mut path = path.iter();
    while command.has_subcommands() {
        match path.next().and_then(|word| command.option(&word.text)) {
            Some(inner) => command = inner,
            None => return offer(command.options.iter().map(|option| option.name.clone()).collect()),
        }
    }
    if word.starts_with('@') {
        return offer(players.iter().map(|name| format!("@{name}")).collect());
    }

    let draft = Draft::parse(commands, line).ok();
    let start = draft.as_ref().map_or(word_start, |draft| draft.start);
    let is_unused = |name: &str| before.iter().all(|word| word.key.as_deref() != Some(name));
    let lead = line.get(start..word_start).unwrap_or_default();
    let names =
        command.options.iter().filter(|option| is_unused(&option.name) && starts_with(&option.name, word));
    let names = names.filter(|option| !option.required || !word.is_empty());
    let names: Vec<_> = names.map(|o| pair(&format!("{}:", o.name), format!("{lead}{}:", o.name))).collect();
    let mut pairs = draft.map(|draft| values(&draft.typed, command, players, ask)).unwrap_or_default();
    if !lead.is_empty() && !names.is_empty() {
        // The word may start an option, so only a value that carries on from all that was typed competes.
        let typed = line.get(start..).unwrap_or_default();
        pairs.retain(|pair| starts_with(&pair.display, typed));
        pairs.extend(names);
    } else if pairs.is_empty() {
        pairs = names;
    }
    (start, pairs)
}

fn values(
    typed: &Typed,
    command: &Command,
    players: &[String],
    ask: impl FnOnce(&Typed) -> Vec<Choice>,
) -> Vec<Pair> {
    let Some((option, text)) =
        typed.values.last().and_then(|(name, text)| Some((command.option(name)?, text)))
    else {
        return Vec::new();
    };
    if option.autocomplete {
        return ask(typed).iter().map(|choice| pair(&choice.name, quoted(&choice.text()))).collect();
    }
    let fixed = match option.kind {
        Parameter::BOOLEAN => vec!["True".to_owned(), "False".to_owned()],
        Parameter::USER => players.iter().map(|name| format!("@{name}")).collect(),
        _ => option.choices.iter().map(|choice| choice.name.clone()).collect(),
    };
    fixed.iter().filter(|name| starts_with(name, text)).map(|name| pair(name, quoted(name))).collect()
}

fn starts_with(name: &str, typed: &str) -> bool {
    name.to_lowercase().starts_with(&typed.to_lowercase())
}

fn quoted(value: &str) -> String {
    if value.contains([' ', ':', '"']) {
        format!("\"{}\" ", value.replace('"', "\\\""))
    } else {
        format!("{value} ")
    }
}

fn pair(display: &str, replacement: String) -> Pair {
    Pair {
        display: display.replace(char::is_control, " "),
        replacement: replacement.replace(char::is_control, " "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sandbox::line::tests::commands;

    fn completed(line: &str) -> Vec<String> {
        let ask = |typed: &Typed| {
            let fitting = ["Village", "Novice Ailments"]
                .into_iter()
                .filter(|name| starts_with(name, &typed.values[0].1));
            fitting.map(|name| Choice { name: name.to_owned(), value: name.into() }).collect()
        };
        let (start, pairs) = candidates(line, &commands(), &["bo".to_owned()], ask);
        pairs.iter().map(|pair| format!("{}{}", line.get(..start).unwrap(), pair.replacement)).collect()
    }

    #[test]
    fn tab_completes_commands_options_choices_and_suggestions() {
        assert_eq!(completed("/de"), ["/deal ", "/decks "]);
        assert_eq!(completed(":wa"), [":wait "]);
        assert_eq!(completed("/stack "), ["/stack flip "]);
        assert_eq!(completed("/draw "), ["/draw Village ", "/draw \"Novice Ailments\" "]);
        assert_eq!(completed("/draw novice a"), ["/draw \"Novice Ailments\" "]);
        assert_eq!(completed("/draw deck:vil"), ["/draw deck:Village "]);
        assert_eq!(completed("/draw Village "), ["/draw Village count:", "/draw Village side:"]);
        assert_eq!(completed("/draw Village co"), ["/draw Village count:"]);
        assert_eq!(completed("/draw Village side:b"), ["/draw Village side:bottom "]);
        assert_eq!(completed("/give 7H @"), ["/give 7H @bo "]);
    }
}
