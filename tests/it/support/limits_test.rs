//! Each limit is met exactly, and then passed by one.

use cutdeck::sandbox::{File, Message};
use serde_json::{Value, json};

use super::limits::{self, Check};

/// Two bytes a character, so that a limit counted in bytes would show.
fn text(length: usize) -> String {
    "é".repeat(length)
}

fn many(count: usize, item: impl Fn(String) -> Value) -> Value {
    (0..count).map(|n| item(format!("n{n}"))).collect()
}

fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

#[track_caller]
fn limit(most: usize, check: impl Fn(usize) -> Check) {
    assert_eq!(check(most), Ok(()));
    assert!(check(most + 1).is_err(), "{} is accepted", most + 1);
}

#[track_caller]
fn refused(check: Check, why: &str) {
    assert!(check.as_ref().is_err_and(|fault| fault.contains(why)), "{check:?} does not say {why:?}");
}

fn message(body: Value) -> Check {
    limits::message(&Message::default(), &body, &[])
}

fn files(count: usize, size: usize, body: Value) -> Check {
    let file = File { name: "a.png".to_owned(), bytes: vec![0; size].into() };
    limits::message(&Message::default(), &body, &vec![file; count])
}

fn embed(more: Value) -> Check {
    message(json!({ "embeds": [with(json!({ "title": "t" }), more)] }))
}

fn link(length: usize) -> String {
    format!("https://a.{}", "a".repeat(length - 10))
}

fn row(controls: Value) -> Check {
    message(json!({ "components": [{ "type": 1, "components": controls }] }))
}

fn button(id: String) -> Value {
    json!({ "type": 2, "style": 1, "label": "b", "custom_id": id })
}

fn option(value: String) -> Value {
    json!({ "label": "l", "value": value })
}

fn menu(more: Value) -> Value {
    with(json!({ "type": 3, "custom_id": "m", "options": many(3, option) }), more)
}

#[test]
fn messages_and_files_have_limits() {
    limit(2000, |n| message(json!({ "content": text(n) })));
    limit(25, |n| message(json!({ "content": "x", "nonce": text(n) })));
    limit(10, |n| files(n, 1, json!({})));
    limit(25 << 20, |n| files(1, n, json!({})));
    limit(1024, |n| files(1, 1, json!({ "attachments": [{ "id": 0, "description": text(n) }] })));
    limit(0, |n| files(1, 1, json!({ "attachments": [{ "id": n }] })));
    refused(message(json!({ "content": " " })), "empty");
}

#[test]
fn embeds_have_limits() {
    let field = |name: String, value: String| json!({ "name": name, "value": value });
    limit(10, |n| message(json!({ "embeds": many(n, |title| json!({ "title": title })) })));
    limit(256, |n| embed(json!({ "title": text(n) })));
    limit(4096, |n| embed(json!({ "description": text(n) })));
    limit(2048, |n| embed(json!({ "footer": { "text": text(n) } })));
    limit(256, |n| embed(json!({ "author": { "name": text(n) } })));
    limit(2048, |n| embed(json!({ "url": link(n) })));
    limit(2048, |n| embed(json!({ "image": { "url": link(n) } })));
    limit(0xff_ffff, |n| embed(json!({ "color": n })));
    limit(25, |n| embed(json!({ "fields": many(n, |name| field(name, text(1))) })));
    limit(256, |n| embed(json!({ "fields": [field(text(n), text(1))] })));
    limit(1024, |n| embed(json!({ "fields": [field(text(1), text(n))] })));
    limit(6000, |n| {
        message(json!({ "embeds": [{ "description": text(4000) }, { "description": text(n - 4000) }] }))
    });
    refused(embed(json!({ "fields": [field(text(1), " ".into())] })), "blank");
    refused(embed(json!({ "title": "" })), "empty");
    let pictured = json!({ "embeds": [{ "image": { "url": "attachment://a.png" } }] });
    assert_eq!(files(1, 1, pictured.clone()), Ok(()));
    refused(message(pictured), "not attached");
}

#[test]
fn controls_have_limits() {
    limit(5, |n| {
        message(json!({ "components": many(n, |id| json!({ "type": 1, "components": [button(id)] })) }))
    });
    limit(5, |n| row(many(n, button)));
    limit(100, |n| row(json!([button(text(n))])));
    limit(80, |n| row(json!([with(button(text(1)), json!({ "label": text(n) }))])));
    limit(512, |n| row(json!([{ "type": 2, "style": 5, "label": "b", "url": link(n) }])));
    limit(25, |n| row(json!([menu(json!({ "options": many(n, option) }))])));
    limit(150, |n| row(json!([menu(json!({ "placeholder": text(n) }))])));
    limit(3, |n| row(json!([menu(json!({ "max_values": n }))])));
    limit(1, |n| row(json!([menu(json!({ "min_values": n }))])));
    limit(25, |n| row(json!([{ "type": 5, "custom_id": "m", "max_values": n }])));
    for key in ["label", "value", "description"] {
        limit(100, |n| {
            row(json!([menu(json!({ "options": [with(option(text(1)), json!({ key: text(n) }))] }))]))
        });
    }
    refused(row(json!([])), "controls in a row");
    refused(row(json!([menu(json!({})), button(text(1))])), "controls in a row");
    refused(row(json!([menu(json!({ "options": [] }))])), "menu options");
    refused(row(many(2, |_| button(text(1)))), "repeated");
    refused(row(json!([menu(json!({ "options": many(2, |_| option(text(1))) }))])), "repeated");
}

#[test]
fn forms_and_suggestions_have_limits() {
    let field = |id: String, more| {
        let field = json!({ "type": 4, "style": 1, "label": "l", "custom_id": id });
        json!({ "type": 1, "components": [with(field, more)] })
    };
    let base = json!({ "title": "t", "custom_id": "f", "components": [field(text(1), json!({}))] });
    let form = |more| limits::form(&with(base.clone(), more));
    limit(45, |n| form(json!({ "title": text(n) })));
    limit(100, |n| form(json!({ "custom_id": text(n) })));
    limit(5, |n| form(json!({ "components": many(n, |id| field(id, json!({}))) })));
    limit(4000, |n| form(json!({ "components": [field(text(1), json!({ "max_length": n }))] })));
    for (key, most) in [("label", 45), ("value", 4000), ("placeholder", 100), ("custom_id", 100)] {
        limit(most, |n| form(json!({ "components": [field(text(1), json!({ key: text(n) }))] })));
    }
    let suggest = |choices: Value| limits::choices(&json!({ "choices": choices }));
    limit(25, |n| suggest(many(n, |name| json!({ "name": name, "value": name }))));
    limit(100, |n| suggest(json!([{ "name": text(n), "value": "v" }])));
    limit(100, |n| suggest(json!([{ "name": "n", "value": text(n) }])));
    limit((1 << 53) - 1, |n| suggest(json!([{ "name": "n", "value": n }])));
}

#[test]
fn commands_have_limits() {
    let node = |name: String, more| with(json!({ "name": name, "description": "d" }), more);
    let command = |more| limits::commands(&json!([node("c".into(), more)]));
    let options = |options: Value| command(json!({ "options": options }));
    let choices = |n| many(n, |name| json!({ "name": name, "value": name }));
    limit(100, |n| limits::commands(&many(n, |name| node(name, json!({})))));
    limit(15, |n| limits::commands(&many(n, |name| json!({ "name": name, "type": 2 }))));
    limit(32, |n| command(json!({ "name": text(n) })));
    limit(100, |n| command(json!({ "description": text(n) })));
    limit(25, |n| options(many(n, |name| node(name, json!({ "type": 3 })))));
    limit(25, |n| options(json!([node(text(1), json!({ "type": 3, "choices": choices(n) }))])));
    limit(6000, |n| options(json!([node(text(1), json!({ "type": 3, "max_length": n }))])));
    limit(8000, |n| {
        // Two options of 19 choices hold 7,600 characters, and two more choices hold the rest.
        let choice = |name, value| json!({ "name": text(name), "value": text(value) });
        let full = |name: &str, last| {
            let choices: Vec<_> =
                std::iter::repeat_n(choice(100, 100), 19).chain([choice(100, last)]).collect();
            node(name.into(), json!({ "type": 3, "choices": choices }))
        };
        options(json!([full("a", 100), full("b", n - 7906)]))
    });
    let sub = |kind, inner: Value| json!([node(text(1), json!({ "type": kind, "options": inner }))]);
    assert_eq!(options(sub(2, sub(1, sub(3, json!([]))))), Ok(()));
    refused(options(sub(2, sub(2, sub(1, json!([]))))), "nested");
    refused(options(sub(1, sub(1, json!([])))), "nested");
    refused(command(json!({ "name": "Draw" })), "valid name");
    refused(options(many(2, |_| node(text(1), json!({ "type": 3 })))), "repeated");
    refused(
        options(many(2, |name| node(name.clone(), json!({ "type": 3, "required": name == "n1" })))),
        "follows",
    );
    let both = json!({ "type": 3, "autocomplete": true, "choices": choices(1) });
    refused(options(json!([node(text(1), both)])), "excludes");
}

#[test]
fn only_listed_users_may_be_pinged() {
    let check = |content: &str, allowed: Value, answers| {
        limits::mentions(&json!({ "content": content, "allowed_mentions": allowed }), answers)
    };
    assert_eq!(check("<@1> <@&2> @everyone", json!({ "parse": [] }), false), Ok(()));
    assert_eq!(check("<@1> <@2>", json!({ "users": ["1"] }), false), Ok(()));
    assert_eq!(check("@here <@&2>", Value::Null, true), Ok(()));
    refused(check("<@1>", Value::Null, true), "User(1)");
    refused(check("<@!1>", json!({ "parse": ["users"] }), true), "User(1)");
    refused(check("@here", Value::Null, false), "Everyone");
    refused(check("<@&2>", json!({ "roles": ["2"] }), true), "Role(2)");
}
