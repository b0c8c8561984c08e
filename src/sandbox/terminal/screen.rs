//! Draws messages, and remembers what has been shown and which number each control got.

use std::collections::BTreeMap;
use std::time::{SystemTime, UNIX_EPOCH};

use anstyle::{AnsiColor, RgbColor, Style};

use super::files::Downloads;
use super::markup::{Line, Markup};
use crate::sandbox::{Actor, Component, Embed, Message, Records};

const PLAIN: Style = Style::new();
const FAINT: Style = Style::new().dimmed();

/// Finds a control again after its message was edited, so that it keeps its number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ControlKey {
    pub message: u64,
    name: String,
    /// How many controls of the same name come before it.
    namesakes: usize,
}

impl ControlKey {
    fn of(message: &Message, control: &Component) -> Self {
        let before = message.controls().take_while(|other| !std::ptr::eq(*other, control));
        let namesakes = before.filter(|other| other.name() == control.name()).count();
        Self { message: message.id, name: control.name().to_owned(), namesakes }
    }

    pub fn find<'a>(&self, message: &'a Message) -> Option<&'a Component> {
        message.controls().filter(|control| control.name() == self.name).nth(self.namesakes)
    }
}

pub struct Screen {
    pub width: usize,
    /// The channel and revision of each message when it was last drawn.
    shown: BTreeMap<u64, (u64, u64)>,
    /// A control's number is its position here, from one. Numbers are never reused, so a message that
    /// arrives while somebody types cannot change what they press.
    controls: Vec<ControlKey>,
    downloads: Downloads,
}

impl Screen {
    pub const WIDEST: usize = 72;

    pub fn new() -> Self {
        Self {
            width: Self::WIDEST,
            shown: BTreeMap::new(),
            controls: Vec::new(),
            downloads: Downloads::default(),
        }
    }

    pub fn control(&self, number: usize) -> Option<&ControlKey> {
        self.controls.get(number.checked_sub(1)?)
    }

    /// Draws whatever was posted, edited or deleted in the actor's view since the last call.
    pub fn news(&mut self, records: &Records, actor: &Actor) -> Vec<Line> {
        let mut lines = Vec::new();
        self.shown.retain(|id, (channel, _)| {
            let deleted = *channel == actor.channel.id && !records.messages.contains_key(id);
            lines.extend(deleted.then(|| Line::new("(an earlier message was deleted)", FAINT)));
            !deleted
        });
        let mut messages: Vec<_> = records.visible_to(actor).filter(|message| !message.loading).collect();
        messages.sort_by_key(|message| message.revision);
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let markup = Markup { records, now: now.try_into().unwrap_or_default() };
        for message in messages {
            let state = (message.channel, message.revision);
            let before = self.shown.insert(message.id, state);
            if before == Some(state) {
                continue;
            }
            let private = message.only_for.map(|_| format!("only {} can see this", actor.user.name));
            let notes: Vec<_> = private.into_iter().chain(before.map(|_| "edited".to_owned())).collect();
            if !notes.is_empty() {
                lines.push(Line::new(&format!("({})", notes.join("; ")), AnsiColor::Magenta.on_default()));
            }
            lines.extend(self.message(message, &markup));
            lines.push(Line::default());
        }
        lines
    }

    fn message(&mut self, message: &Message, markup: &Markup) -> Vec<Line> {
        let mut lines = wrap(&markup.lines(&message.content, PLAIN), self.width);
        for embed in &message.embeds {
            lines.extend(card(embed, markup, self.width));
        }
        for file in &message.attachments {
            lines.push(match self.downloads.save(file) {
                Ok(path) => Line::new("File: ", FAINT).with(&path.to_string_lossy(), PLAIN),
                Err(error) => Line::new(&format!("Cannot save {}: {error}.", file.name), PLAIN),
            });
        }
        for row in &message.rows {
            let mut buttons = Vec::new();
            for control in &row.components {
                let label = self.label(message, control);
                if control.is_button() {
                    buttons.push(label);
                } else {
                    lines.push(label.with(" ▾", FAINT));
                    lines.extend(flow(options(control), "    ", self.width));
                }
            }
            lines.extend(flow(buttons, "", self.width));
        }
        lines
    }

    fn label(&mut self, message: &Message, control: &Component) -> Line {
        let emoji =
            control.emoji.as_ref().and_then(|emoji| emoji.name.as_ref()).filter(|_| control.label.is_some());
        let name =
            emoji.map_or_else(|| control.name().to_owned(), |emoji| format!("{emoji} {}", control.name()));
        if let Some(url) = &control.url {
            return Line::new(&format!("{name} ({url})"), AnsiColor::Cyan.on_default());
        }
        if control.disabled {
            return Line::new(&format!("[-] {name}"), FAINT);
        }
        let key = ControlKey::of(message, control);
        let position = self.controls.iter().position(|known| *known == key).unwrap_or_else(|| {
            self.controls.push(key);
            self.controls.len() - 1
        });
        let style = match control.style {
            Some(1) => AnsiColor::BrightBlue.on_default(),
            Some(3) => AnsiColor::Green.on_default(),
            Some(4) => AnsiColor::Red.on_default(),
            _ => PLAIN,
        };
        Line::new(&format!("[{}] ", position + 1), style.bold()).with(&name, style)
    }
}

fn options(menu: &Component) -> Vec<Line> {
    if menu.kind != Component::MENU {
        return vec![Line::new("(takes names, such as @bo)", FAINT)];
    }
    let numbered = (1..).zip(&menu.options).map(|(number, option)| {
        let about = option.description.as_ref().map(|about| format!(" ({about})")).unwrap_or_default();
        let tick = if option.default { " ✓" } else { "" };
        Line::new(&format!("{number}. "), FAINT)
            .with(&option.label, PLAIN)
            .with(tick, PLAIN)
            .with(&about, FAINT)
    });
    numbered.collect()
}

fn wrap(lines: &[Line], width: usize) -> Vec<Line> {
    lines.iter().flat_map(|line| line.wrap(width)).collect()
}

/// Puts items side by side, as many to a line as fit.
fn flow(items: Vec<Line>, indent: &str, width: usize) -> Vec<Line> {
    let gap = Line::new("   ", PLAIN);
    let mut lines: Vec<Line> = Vec::new();
    for item in wrap(&items, width.saturating_sub(indent.len())) {
        match lines.last_mut().filter(|line| line.width() + gap.width() + item.width() <= width) {
            Some(line) => line.append(&gap),
            None => lines.push(Line::new(indent, PLAIN)),
        }
        lines.last_mut().into_iter().for_each(|line| line.append(&item));
    }
    lines
}

/// An embed, in a frame of its colour.
fn card(embed: &Embed, markup: &Markup, width: usize) -> Vec<Line> {
    let [_, red, green, blue] = embed.color.unwrap_or_default().to_be_bytes();
    let frame = embed.color.map_or(FAINT, |_| RgbColor(red, green, blue).on_default());
    let mut body: Vec<_> = embed.author.iter().map(|author| Line::new(&author.name, FAINT)).collect();
    body.extend(embed.title.iter().flat_map(|title| markup.lines(title, PLAIN.bold())));
    body.extend(embed.description.iter().flat_map(|text| markup.lines(text, PLAIN)));
    for field in &embed.fields {
        body.extend((!body.is_empty()).then(Line::default));
        body.extend(markup.lines(&field.name, PLAIN.bold()));
        body.extend(markup.lines(&field.value, PLAIN));
    }
    let linked = embed.pictures().filter(|url| !url.starts_with("attachment://"));
    body.extend(linked.map(|url| Line::new("Picture: ", FAINT).with(url, PLAIN)));
    body.extend(
        embed.footer.iter().flat_map(|footer| footer.text.lines()).map(|text| Line::new(text, FAINT)),
    );

    let body = wrap(&body, width.saturating_sub(4));
    let inner = body.iter().map(Line::width).max().unwrap_or_default();
    let edge = "─".repeat(inner + 2);
    let framed = body.iter().map(|text| {
        let mut line = Line::new("│ ", frame);
        line.append(text);
        line.with(&" ".repeat(inner - text.width()), PLAIN).with(" │", frame)
    });
    let [top, bottom] = [format!("╭{edge}╮"), format!("╰{edge}╯")].map(|edge| Line::new(&edge, frame));
    [top].into_iter().chain(framed).chain([bottom]).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn post(records: &mut Records, id: u64, only_for: Option<u64>, body: &Value) {
        let blank = Message { id, channel: Actor::named("ada").channel.id, only_for, ..Message::default() };
        records.write(&blank, body, &[], None).unwrap();
    }

    fn news(screen: &mut Screen, records: &Records, name: &str) -> String {
        let lines: Vec<_> = screen.news(records, &Actor::named(name)).iter().map(Line::painted).collect();
        anstream::adapter::strip_str(&lines.join("\n")).to_string()
    }

    fn buttons(labels: &[&str]) -> Value {
        let row: Vec<_> =
            labels.iter().map(|label| json!({ "type": 2, "label": label, "custom_id": label })).collect();
        json!({ "components": [{ "type": 1, "components": row }] })
    }

    #[test]
    fn an_embed_is_a_framed_card_that_fits_the_screen() {
        let (mut records, mut screen) = (Records::default(), Screen { width: 20, ..Screen::new() });
        let embed = json!({ "title": "森 Well", "description": "Something **glints** far below.", "footer": { "text": "Core" } });
        post(&mut records, 1, None, &json!({ "embeds": [embed] }));
        let card = [
            "╭──────────────────╮",
            "│ 森 Well          │",
            "│ Something glints │",
            "│ far below.       │",
            "│ Core             │",
            "╰──────────────────╯\n",
        ];
        assert_eq!(news(&mut screen, &records, "ada"), card.join("\n"));
    }

    #[test]
    fn a_private_message_is_marked_and_shown_once_to_its_owner_only() {
        let (mut records, mut screen) = (Records::default(), Screen::new());
        post(&mut records, 1, Some(Actor::named("ada").user.id), &json!({ "content": "Psst" }));
        assert_eq!(news(&mut screen, &records, "bo"), "");
        assert_eq!(news(&mut screen, &records, "ada"), "(only ada can see this)\nPsst\n");
        assert_eq!(news(&mut screen, &records, "ada"), "");
    }

    #[test]
    fn controls_keep_their_numbers_through_edits() {
        let (mut records, mut screen) = (Records::default(), Screen::new());
        post(&mut records, 1, None, &buttons(&["Yes", "No"]));
        post(&mut records, 2, None, &buttons(&["Yes"]));
        assert_eq!(news(&mut screen, &records, "ada"), "[1] Yes   [2] No\n\n[3] Yes\n");
        post(&mut records, 1, None, &buttons(&["Maybe", "No"]));
        assert_eq!(news(&mut screen, &records, "ada"), "(edited)\n[4] Maybe   [2] No\n");
    }
}
