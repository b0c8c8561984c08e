//! `docs/commands.md` is written from what the program registers and prints. That keeps it true, and makes
//! any change to a command, an option or a flag show in review.

use std::fmt::Write;
use std::{env, fs, process};

use cutdeck::sandbox::Command;

use crate::support::World;

const INTRODUCTION: &str = "\
# Commands

Required options are in **bold**. Options marked ⌨ complete as you type. [Playing](playing.md) explains the words.
";

fn describe(page: &mut String, path: &str, command: &Command) {
    let path = format!("{path}{}", command.name);
    if command.has_subcommands() {
        return command.options.iter().for_each(|subcommand| describe(page, &format!("{path} "), subcommand));
    }
    writeln!(page, "\n### `/{path}`\n\n{}.", command.description).unwrap();
    if !command.options.is_empty() {
        writeln!(page, "\n| Option | Takes | Meaning |\n|---|---|---|").unwrap();
    }
    for option in &command.options {
        let kind = match option.kind {
            3 => "text",
            4 => "whole number",
            5 => "True or False",
            6 => "user",
            8 => "role",
            10 => "number",
            11 => "file",
            other => panic!("option type {other} has no description here yet"),
        };
        let choices: Vec<_> = option.choices.iter().map(|choice| format!("`{}`", choice.name)).collect();
        let takes = if choices.is_empty() { kind.to_owned() } else { choices.join(", ") };
        let name = if option.required { format!("**{}**", option.name) } else { option.name.clone() };
        let completes = if option.autocomplete { " ⌨" } else { "" };
        writeln!(page, "| {name} | {takes}{completes} | {} |", option.description).unwrap();
    }
}

fn help(words: &[&str]) -> String {
    let output = process::Command::new(env!("CARGO_BIN_EXE_cutdeck"))
        .args(words)
        .arg("-h")
        .env_clear()
        .output()
        .unwrap();
    String::from_utf8(output.stdout)
        .unwrap()
        .replace(".exe", "")
        .replace("=]", "]")
        .lines()
        .map(|line| format!("{}\n", line.trim_end()))
        .collect()
}

#[tokio::test]
async fn the_reference_lists_every_command_option_and_flag() {
    let world = World::new().start().await;
    let mut page = format!("{INTRODUCTION}\n## In Discord\n");
    world
        .sandbox()
        .read(|state| state.records.commands.iter().for_each(|command| describe(&mut page, "", command)));

    let overview = help(&[]);
    write!(page, "\n## The program\n\n```text\n{overview}```\n").unwrap();
    let listed =
        overview.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    for name in
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next())
    {
        if name != "help" {
            // The flags that every command takes are listed once, above.
            let own: String = help(&[name])
                .lines()
                .filter(|line| !is_shared(line, &overview))
                .map(|it| format!("{it}\n"))
                .collect();
            write!(page, "\n```text\n{}\n```\n", own.trim_end().trim_end_matches("Options:").trim_end())
                .unwrap();
        }
    }

    let path = super::in_project("docs/commands.md");
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    let written = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(
        written == page,
        "docs/commands.md is out of date; run UPDATE_DOCS=1 cargo test reference and review the change"
    );
}

fn is_shared(line: &str, overview: &str) -> bool {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    line.starts_with(' ') && words(overview).contains(&words(line))
}
