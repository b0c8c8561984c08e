//! Works out which button or menu options a typed line means.

use super::screen::Screen;
use crate::sandbox::{Actor, Component, Hint, Input, Message, Records};

/// A line is a control's number, perhaps with picks; a button's label; or labels of one menu's options.
pub fn input(line: &str, records: &mut Records, actor: &Actor, screen: &Screen) -> Result<Input, Hint> {
    let mut messages: Vec<_> = records.visible_to(actor).collect();
    messages.sort_by_key(|message| std::cmp::Reverse(message.revision));
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    // A label such as "7 of Hearts" starts with a number too.
    let (message, control, picks) = match first.parse() {
        Ok(number) => by_number(number, rest.trim(), &messages, screen)
            .or_else(|hint| by_label(line, &messages).filter(|_| !rest.is_empty()).ok_or(hint))?,
        Err(_) => by_label(line, &messages).ok_or_else(|| {
            Hint(format!("Nothing here is called \"{line}\". Commands start with a slash; :help lists them."))
        })?,
    };
    let (message, control) = (message.clone(), control.clone());
    Input::control(records, actor, &message, &control, &picks)
}

type Use<'a> = (&'a Message, &'a Component, Vec<String>);

fn by_number<'a>(
    number: usize,
    rest: &str,
    messages: &[&'a Message],
    screen: &Screen,
) -> Result<Use<'a>, Hint> {
    let key =
        screen.control(number).ok_or_else(|| Hint(format!("No button or menu has the number {number}.")))?;
    let message = messages.iter().find(|message| message.id == key.message).ok_or_else(|| {
        Hint(format!("[{number}] is on a message that is private, in another channel, or deleted."))
    })?;
    let control =
        key.find(message).ok_or_else(|| Hint(format!("[{number}] is no longer on its message.")))?;
    let picks = match control.kind {
        Component::BUTTON if rest.is_empty() => Vec::new(),
        Component::BUTTON => return Err(Hint(format!("[{number}] is a button: type its number alone."))),
        _ if rest.is_empty() && control.min_values == Some(0) => Vec::new(),
        Component::MENU => {
            numbered(control, rest).or_else(|| labelled(control, rest, starts_with)).ok_or_else(|| {
                Hint(format!(
                    "[{number}] is a menu: add the numbers or labels of its options, as in \"{number} 1\"."
                ))
            })?
        }
        _ => rest.split([' ', ',']).filter(|name| !name.is_empty()).map(str::to_owned).collect(),
    };
    Ok((message, control, picks))
}

/// Looks from the latest message back. Within a message, a whole label beats the start of one.
fn by_label<'a>(line: &str, messages: &[&'a Message]) -> Option<Use<'a>> {
    let in_message = |message: &'a Message, fits: Fit| {
        message.controls().find_map(|control| {
            let picks = if control.is_button() {
                fits(control.name(), line).then(Vec::new)
            } else {
                labelled(control, line, fits)
            };
            Some((message, control, picks?))
        })
    };
    messages
        .iter()
        .find_map(|message| in_message(message, equals).or_else(|| in_message(message, starts_with)))
}

type Fit = fn(&str, &str) -> bool;

fn equals(label: &str, typed: &str) -> bool {
    label.to_lowercase() == typed.to_lowercase()
}

fn starts_with(label: &str, typed: &str) -> bool {
    let (label, typed) = (label.to_lowercase(), typed.to_lowercase());
    let without_emoji = label.trim_start_matches(|c: char| !c.is_alphanumeric());
    !typed.is_empty() && (label.starts_with(&typed) || without_emoji.starts_with(&typed))
}

fn numbered(menu: &Component, text: &str) -> Option<Vec<String>> {
    let mut picks = Vec::new();
    for number in text.split([' ', ',']).filter(|number| !number.is_empty()) {
        let value = &menu.options.get(number.parse::<usize>().ok()?.checked_sub(1)?)?.value;
        if !picks.contains(value) {
            picks.push(value.clone());
        }
    }
    Some(picks).filter(|picks| !picks.is_empty())
}

/// One label, or several between commas. A label given twice picks two options of that name.
fn labelled(menu: &Component, text: &str, fits: Fit) -> Option<Vec<String>> {
    let pick_all = |labels: Vec<&str>| {
        labels.into_iter().try_fold(Vec::new(), |mut picks, label| {
            let find = |fits: Fit| {
                menu.options.iter().find(|o| !picks.contains(&o.value) && fits(&o.label, label.trim()))
            };
            picks.push(find(equals).or_else(|| find(fits))?.value.clone());
            Some(picks)
        })
    };
    pick_all(vec![text]).or_else(|| pick_all(text.split(',').collect()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn controls_answer_to_numbers_and_labels() {
        let (ada, mut records, mut screen) = (Actor::named("ada"), Records::default(), Screen::new());
        let option = |label, value| json!({ "label": label, "value": value });
        let button = |label, id| json!({ "type": 2, "label": label, "custom_id": id });
        let options = [option("1 of Cups", "a"), option("Moon", "b"), option("Moon", "c")];
        let menu = json!({ "type": 3, "custom_id": "menu", "max_values": 2, "options": options });
        let older = [button("Draw", "old"), button("Shuffle", "mix")];
        for (id, row) in [(1, json!(older)), (2, json!([menu])), (3, json!([button("Draw again", "new")]))] {
            let blank = Message { id, channel: ada.channel.id, ..Message::default() };
            records
                .write(&blank, &json!({ "components": [{ "type": 1, "components": row }] }), &[], None)
                .unwrap();
        }
        screen.news(&records, &ada);
        for (line, expected) in [
            ("1", r#""old" null"#),
            ("draw", r#""new" null"#),
            ("shuffle", r#""mix" null"#),
            ("3 1,3", r#""menu" ["a","c"]"#),
            ("3 moon", r#""menu" ["b"]"#),
            ("Moon, moon", r#""menu" ["b","c"]"#),
            ("1 of cups", r#""menu" ["a"]"#),
            ("3 1 2 3", "Pick 1 to 2"),
            ("3 0", "[3] is a menu"),
            ("9", "No button or menu"),
            ("hello", "Nothing here is called"),
        ] {
            let read = input(line, &mut records, &ada, &screen).map_or_else(
                |hint| hint.0,
                |input| format!("{} {}", input.data["custom_id"], input.data["values"]),
            );
            assert!(read.starts_with(expected), "{line}: {read}");
        }
    }
}
