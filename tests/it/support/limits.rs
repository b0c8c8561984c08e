//! Discord's documented limits on messages, forms, suggestions and commands.

use std::collections::HashSet;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;

use cutdeck::sandbox::{Component, Embed, File, Form, Message, Parameter, Ping};
use serde_json::Value;

/// The first rule that is broken, if any.
pub type Check = Result<(), String>;

pub fn require(holds: bool, fault: &str) -> Check {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

fn count(what: &str, count: usize, range: RangeInclusive<usize>) -> Check {
    require(range.contains(&count), &format!("{what}: {count} is outside {range:?}"))
}

fn length(what: &str, text: &str, range: RangeInclusive<usize>) -> Check {
    require(*range.start() == 0 || !text.trim().is_empty(), &format!("{what} is blank"))?;
    count(&format!("length of {what}"), text.chars().count(), range)
}

fn optional(what: &str, text: Option<&String>, most: usize) -> Check {
    text.map_or(Ok(()), |text| length(what, text, 0..=most))
}

fn unique<T: Hash + Eq + Debug + Copy>(what: &str, items: impl IntoIterator<Item = T>) -> Check {
    let mut seen = HashSet::new();
    items.into_iter().try_for_each(|item| require(seen.insert(item), &format!("{what} {item:?} is repeated")))
}

fn list<'a>(value: &'a Value, key: &str) -> &'a [Value] {
    value[key].as_array().map_or(&[], Vec::as_slice)
}

fn text<'a>(value: &'a Value, key: &str) -> &'a str {
    value[key].as_str().unwrap_or_default()
}

/// Discord takes an id as a number or as a string.
fn id_in(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

/// Judges a message as it would stand after a post (when `before` is blank) or an edit.
pub fn message(before: &Message, body: &Value, files: &[File]) -> Check {
    let after = before.edited(body).map_err(|error| format!("malformed message: {error}"))?;
    let names: Vec<_> =
        after.attachments.iter().map(|kept| &kept.name).chain(files.iter().map(|f| &f.name)).collect();
    let is_empty = after.content.trim().is_empty() && after.embeds.is_empty() && after.rows.is_empty();
    require(!is_empty || !names.is_empty(), "the message is empty")?;
    require(body["flags"].as_u64().unwrap_or(0) & 1 << 15 == 0, "Components V2 is not modelled")?;
    length("content", &after.content, 0..=2000)?;
    length("nonce", text(body, "nonce"), 0..=25)?;

    count("files", names.len(), 0..=10)?;
    count("bytes in a request", files.iter().map(|file| file.bytes.len()).sum(), 0..=25 << 20)?;
    for listed in list(body, "attachments") {
        length("alt text", text(listed, "description"), 0..=1024)?;
        let id = id_in(&listed["id"]).ok_or("an attachment has no id")?;
        // A large id may be of a file that a racing edit has just replaced.
        require(
            id < files.len() as u64 || id > u64::from(u32::MAX),
            "an attachment is listed but not uploaded",
        )?;
    }

    count("embeds", after.embeds.len(), 0..=10)?;
    after.embeds.iter().try_for_each(|one| embed(one, &names))?;
    let characters = after.embeds.iter().flat_map(Embed::texts).map(|text| text.trim().chars().count());
    count("characters in all embeds", characters.sum(), 0..=6000)?;
    unique("embed url", after.embeds.iter().filter_map(|embed| embed.url.as_ref()))?;

    count("rows", after.rows.len(), 0..=5)?;
    after.rows.iter().try_for_each(row)?;
    unique("custom id", after.controls().filter_map(|control| control.custom_id.as_ref()))
}

/// A message may ping only the users that its `allowed_mentions` lists one by one.
pub fn mentions(body: &Value, answers_interaction: bool) -> Check {
    let allowed = &body["allowed_mentions"];
    let users = list(allowed, "users");
    count("allowed users", users.len(), 0..=100)?;
    let parses_users = list(allowed, "parse").iter().any(|kind| kind == "users");
    require(!parses_users || users.is_empty(), "allowed_mentions both parses and lists users")?;
    Ping::all_in(body, answers_interaction).into_iter().try_for_each(|ping| {
        let asked = matches!(ping, Ping::User(id) if users.iter().any(|user| id_in(user) == Some(id)));
        require(asked, &format!("the message pings {ping:?} unasked"))
    })
}

fn url(what: &str, url: &str, most: usize) -> Check {
    let rest = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://")).unwrap_or_default();
    require(
        !rest.is_empty() && !rest.contains(char::is_whitespace),
        &format!("{what} {url:?} is malformed"),
    )?;
    let host = rest.split(['/', ':', '#', '?']).next().unwrap_or_default();
    require(host.contains('.'), &format!("the host of {what} {url:?} has no dot"))?;
    length(what, url, 1..=most)
}

fn embed(embed: &Embed, files: &[&String]) -> Check {
    let has_text = embed.texts().any(|text| !text.trim().is_empty());
    require(has_text || embed.pictures().next().is_some(), "an embed is empty")?;
    let part =
        |what, text: Option<&String>, most| length(what, text.map_or("", |text| text.trim()), 0..=most);
    part("title", embed.title.as_ref(), 256)?;
    part("description", embed.description.as_ref(), 4096)?;
    part("footer", embed.footer.as_ref().map(|footer| &footer.text), 2048)?;
    part("author", embed.author.as_ref().map(|author| &author.name), 256)?;
    count("colour", embed.color.unwrap_or(0) as usize, 0..=0xff_ffff)?;
    count("fields", embed.fields.len(), 0..=25)?;
    for field in &embed.fields {
        length("field name", field.name.trim(), 1..=256)?;
        length("field value", field.value.trim(), 1..=1024)?;
    }
    embed.url.iter().try_for_each(|link| url("embed url", link, 2048))?;
    embed.pictures().try_for_each(|picture| {
        let Some(name) = picture.strip_prefix("attachment://") else {
            return url("picture url", picture, 2048);
        };
        require(files.iter().any(|file| *file == name), &format!("{picture} is not attached"))?;
        let is_picture =
            [".png", ".jpg", ".jpeg", ".webp", ".gif"].iter().any(|end| name.to_lowercase().ends_with(end));
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
        require(is_picture && is_plain, &format!("{picture} is not a name that an embed can show"))
    })
}

fn row(row: &Component) -> Check {
    require(row.kind == Component::ROW, "a control is outside a row")?;
    let all_buttons = row.components.iter().all(Component::is_button);
    count("controls in a row", row.components.len(), 1..=if all_buttons { 5 } else { 1 })?;
    row.components
        .iter()
        .try_for_each(|control| if control.is_button() { button(control) } else { menu(control) })
}

fn custom_id(control: &Component) -> Check {
    length("custom id", control.custom_id.as_deref().unwrap_or_default(), 1..=100)
}

fn button(button: &Component) -> Check {
    count("button style", button.style.unwrap_or(0).into(), 1..=5)?;
    length(
        "button label",
        button.label.as_deref().unwrap_or_default(),
        usize::from(button.emoji.is_none())..=80,
    )?;
    require(
        (button.style == Some(5)) == button.url.is_some(),
        "a url belongs on a link button, and only there",
    )?;
    let Some(link) = &button.url else { return custom_id(button) };
    require(button.custom_id.is_none(), "a link button has a custom id")?;
    url("button url", link, 512)
}

fn menu(menu: &Component) -> Check {
    require(matches!(menu.kind, 3 | 5..=8), "a row holds something that is neither button nor menu")?;
    custom_id(menu)?;
    optional("menu placeholder", menu.placeholder.as_ref(), 150)?;
    let most = menu.max_values.unwrap_or(1);
    count("max_values", most, 1..=25)?;
    count("min_values", menu.min_values.unwrap_or(1), 0..=most)?;
    if menu.kind != Component::MENU {
        return Ok(());
    }
    count("menu options", menu.options.len(), most..=25)?;
    count("default options", menu.options.iter().filter(|option| option.default).count(), 0..=most)?;
    for option in &menu.options {
        length("option label", &option.label, 1..=100)?;
        length("option value", &option.value, 1..=100)?;
        optional("option description", option.description.as_ref(), 100)?;
    }
    unique("option value", menu.options.iter().map(|option| &option.value))
}

pub fn form(data: &Value) -> Check {
    let form: Form =
        serde_json::from_value(data.clone()).map_err(|error| format!("malformed form: {error}"))?;
    length("form title", &form.title, 1..=45)?;
    length("form custom id", &form.custom_id, 1..=100)?;
    count("form fields", form.components.len(), 1..=5)?;
    for outer in &form.components {
        count("fields in a form's row", outer.components.len() + outer.component.iter().count(), 1..=1)?;
        let field = outer.component.as_deref().or(outer.components.first()).unwrap();
        length(
            "field label",
            outer.label.as_ref().or(field.label.as_ref()).map_or("", String::as_str),
            1..=45,
        )?;
        require(field.kind == Component::TEXT_FIELD, "only text fields are modelled in forms")?;
        count("field style", field.style.unwrap_or(0).into(), 1..=2)?;
        custom_id(field)?;
        let most = field.max_length.unwrap_or(4000);
        count("max_length", most, 1..=4000)?;
        count("min_length", field.min_length.unwrap_or(0), 0..=most)?;
        optional("field value", field.value.as_ref(), most)?;
        optional("field placeholder", field.placeholder.as_ref(), 100)?;
    }
    unique("custom id", form.fields().map(|(_, field)| &field.custom_id))
}

/// The suggestions of an autocomplete answer, or the fixed choices of an option.
pub fn choices(holder: &Value) -> Check {
    count("choices", list(holder, "choices").len(), 0..=25)?;
    list(holder, "choices").iter().try_for_each(|choice| {
        length("choice name", text(choice, "name"), 1..=100)?;
        match &choice["value"] {
            Value::String(value) => length("choice value", value, 0..=100),
            value => safe_number(value),
        }
    })
}

fn safe_number(value: &Value) -> Check {
    let is_safe = value.as_f64().is_some_and(|number| number.abs() < (1u64 << 53) as f64);
    require(is_safe, &format!("{value} is not a number within 2^53"))
}

pub fn commands(body: &Value) -> Check {
    let all = body.as_array().ok_or("the commands are not a list")?;
    let of_kind = |kind| all.iter().filter(move |command| command["type"].as_u64().unwrap_or(1) == kind);
    for (kind, most) in [(1, 100), (2, 15), (3, 15)] {
        count("commands", of_kind(kind).count(), 0..=most)?;
        unique("command", of_kind(kind).map(|command| text(command, "name")))?;
    }
    of_kind(1).try_for_each(|command| {
        let checked =
            node(command, 0).and_then(|()| count("characters in a command", characters(command), 0..=8000));
        checked.map_err(|fault| format!("/{}: {fault}", text(command, "name")))
    })
}

fn characters(node: &Value) -> usize {
    let longest = |key: &str| {
        let translations =
            node[format!("{key}_localizations")].as_object().into_iter().flat_map(|all| all.values());
        translations.filter_map(Value::as_str).chain([text(node, key)]).map(|text| text.chars().count()).max()
    };
    let own: usize = ["name", "description", "value"].into_iter().filter_map(longest).sum();
    own + list(node, "options").iter().chain(list(node, "choices")).map(characters).sum::<usize>()
}

fn node(this: &Value, depth: usize) -> Check {
    let kind = |node: &Value| node["type"].as_u64().unwrap_or(1) as u8;
    let name = text(this, "name");
    length("name", name, 1..=32)?;
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_'".contains(c));
    require(is_plain && name == name.to_lowercase(), &format!("{name:?} is not a valid name"))?;
    length(&format!("description of {name}"), text(this, "description"), 1..=100)?;
    choices(this)?;
    require(
        this["autocomplete"] != true || list(this, "choices").is_empty(),
        "autocomplete excludes choices",
    )?;
    [&this["min_value"], &this["max_value"]]
        .into_iter()
        .filter(|bound| !bound.is_null())
        .try_for_each(safe_number)?;
    count("max_length", this["max_length"].as_u64().unwrap_or(1) as usize, 1..=6000)?;
    count("min_length", this["min_length"].as_u64().unwrap_or(0) as usize, 0..=6000)?;

    let options = list(this, "options");
    count("options", options.len(), 0..=25)?;
    unique("option", options.iter().map(|option| text(option, "name")))?;
    require(
        options.is_sorted_by_key(|option| option["required"] != true),
        "a required option follows an optional one",
    )?;
    let nested = options.iter().filter(|option| kind(option) <= Parameter::GROUP).count();
    let is_well_nested = match kind(this) {
        _ if depth == 0 => nested == 0 || nested == options.len(),
        Parameter::GROUP => options.iter().all(|option| kind(option) == Parameter::SUBCOMMAND),
        Parameter::SUBCOMMAND => nested == 0,
        _ => options.is_empty(),
    };
    require(is_well_nested, &format!("the options of {name} are nested wrongly"))?;
    options.iter().try_for_each(|option| node(option, depth + 1))
}
