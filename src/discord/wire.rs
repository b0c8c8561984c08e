//! Messages and forms as Discord's JSON.
//!
//! Presenters page what is long. Whatever is over a limit all the same is shortened here, because a
//! shortened answer is better than one that Discord refuses.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::present::text::{length, shorten};
use crate::present::{Button, Choice, Control, Embed, Form, Input, Menu, Message, Row, limits};

/// `pictures` holds each embed's picture address. Every part is present, so that an edit replaces them all.
pub fn message(message: &Message, pictures: &[Option<String>]) -> Value {
    let mut room = limits::EMBED_TOTAL;
    let pictures = pictures.iter().map(Option::as_deref).chain(std::iter::repeat(None));
    let embeds = message.embeds.iter().zip(pictures).take(limits::EMBEDS);
    let embeds: Vec<_> = embeds.filter_map(|(it, picture)| embed(it, picture, &mut room)).collect();
    let mut ids = Ids::default();
    let rows: Vec<_> = message.rows.iter().take(limits::ROWS).map(|it| row(it, &mut ids)).collect();
    let pinged: Vec<_> = message.ping.iter().map(|user| user.0.to_string()).collect();
    let mut json = json!({ "allowed_mentions": { "parse": [], "users": pinged } });
    set(&mut json, "content", shorten(&message.content, limits::CONTENT));
    set(&mut json, "embeds", embeds);
    set(&mut json, "components", rows);
    json
}

pub fn form(form: &Form) -> Value {
    let inputs: Vec<_> = form.inputs.iter().take(limits::FORM_INPUTS).enumerate().map(input).collect();
    let id = Ids::default().unique(&form.control);
    json!({ "custom_id": id, "title": shorten(&form.title, limits::FORM_TITLE), "components": inputs })
}

pub fn set(object: &mut Value, key: &str, value: impl Into<Value>) {
    if let Some(object) = object.as_object_mut() {
        object.insert(key.to_owned(), value.into());
    }
}

/// Leaves blank text out, as Discord refuses it.
pub fn set_text(object: &mut Value, key: &str, text: &str, limit: usize) {
    if !text.trim().is_empty() {
        set(object, key, shorten(text, limit));
    }
}

fn embed(embed: &Embed, picture: Option<&str>, room: &mut usize) -> Option<Value> {
    let mut fit = |text: &str, limit: usize| {
        let text = shorten(text.trim(), limit.min(*room));
        *room -= length(&text);
        Some(text).filter(|text| !text.is_empty())
    };
    let parts = [
        ("title", fit(&embed.title, limits::TITLE).map(Value::from)),
        ("author", fit(&embed.author, limits::AUTHOR).map(|name| json!({ "name": name }))),
        ("footer", fit(&embed.footer, limits::FOOTER).map(|text| json!({ "text": text }))),
        ("description", fit(&embed.description, limits::DESCRIPTION).map(Value::from)),
        ("image", picture.map(|url| json!({ "url": url }))),
    ];
    let mut json: Value = parts.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
    let fields = embed.fields.iter().take(limits::FIELDS).filter_map(|field| {
        Some(json!({ "name": fit(&field.name, limits::FIELD_NAME)?, "value": fit(&field.value, limits::FIELD_VALUE)? }))
    });
    let fields: Vec<_> = fields.collect();
    if !fields.is_empty() {
        set(&mut json, "fields", fields);
    }
    if json.as_object()?.is_empty() {
        return None;
    }
    if let Some(color) = embed.color {
        set(&mut json, "color", color);
    }
    Some(json)
}

/// The control ids of one message, which Discord wants to differ even where two controls do the same.
#[derive(Default)]
struct Ids(HashSet<String>);

impl Ids {
    fn unique(&mut self, control: &Control) -> String {
        let mut id = control.id();
        while !self.0.insert(id.clone()) {
            id.push('~');
        }
        if id.len() > limits::CONTROL_ID {
            tracing::error!("a control's id is too long for Discord: {id}");
        }
        shorten(&id, limits::CONTROL_ID)
    }
}

fn row(row: &Row, ids: &mut Ids) -> Value {
    let components: Vec<_> = match row {
        Row::Buttons(buttons) => buttons.iter().map(|it| button(it, ids)).collect(),
        Row::Menu(it) => vec![menu(it, ids)],
    };
    let mut json = json!({ "type": 1 });
    set(&mut json, "components", components);
    json
}

fn button(button: &Button, ids: &mut Ids) -> Value {
    let label = label(&button.label, limits::BUTTON_LABEL);
    let mut json = json!({ "type": 2, "style": button.style as u8, "label": label, "custom_id": ids.unique(&button.control) });
    if !button.enabled {
        set(&mut json, "disabled", true);
    }
    json
}

fn menu(menu: &Menu, ids: &mut Ids) -> Value {
    let mut values = HashSet::new();
    let options: Vec<_> = menu.choices.iter().filter(|it| values.insert(&it.value)).map(choice).collect();
    let most = menu.most.min(options.len());
    let mut json = json!({ "type": 3, "custom_id": ids.unique(&menu.control), "min_values": menu.least, "max_values": most });
    set_text(&mut json, "placeholder", &menu.placeholder, limits::PLACEHOLDER);
    set(&mut json, "options", options);
    json
}

fn choice(choice: &Choice) -> Value {
    let label = label(&choice.label, limits::CHOICE_TEXT);
    let mut json = json!({ "label": label, "value": choice.value, "default": choice.selected });
    set_text(&mut json, "description", &choice.description, limits::CHOICE_TEXT);
    json
}

fn input((number, input): (usize, &Input)) -> Value {
    let mut json = json!({
        "type": 4,
        "custom_id": number.to_string(),
        "label": label(&input.label, limits::INPUT_LABEL),
        "style": if input.multiline { 2 } else { 1 },
        "required": input.required,
        "max_length": input.max_length.unwrap_or(limits::INPUT_VALUE),
    });
    set_text(&mut json, "placeholder", &input.placeholder, limits::INPUT_PLACEHOLDER);
    set_text(&mut json, "value", &input.value, usize::MAX);
    json!({ "type": 1, "components": [json] })
}

/// Discord refuses a blank label, which a name of only invisible characters would make.
pub fn label(text: &str, limit: usize) -> String {
    if text.trim().is_empty() { "?".to_owned() } else { shorten(text, limit) }
}
