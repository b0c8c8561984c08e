//! What a person can send. As in Discord's client, anything that breaks a declared rule is never sent.

use std::io;

use serde_json::{Map, Value, json};

use super::command::resolve;
use super::people::{id_of, merged};
use super::{
    Actor, Component, File, Form, Hint, Input, Message, Parameter, Ping, Records, Typed, User, permission,
};

/// The users, roles and files that an interaction refers to by id.
struct Resolved<'a> {
    records: &'a mut Records,
    server: Option<u64>,
    found: Map<String, Value>,
}

impl<'a> Resolved<'a> {
    fn new(records: &'a mut Records, actor: &Actor) -> Self {
        Self { records, server: actor.channel.server, found: Map::new() }
    }

    fn add(&mut self, kind: &str, id: u64, value: Value) -> Value {
        if let Some(group) = self.found.entry(kind).or_insert_with(|| json!({})).as_object_mut() {
            group.insert(id.to_string(), value);
        }
        json!(id.to_string())
    }

    fn user(&mut self, user: &User) -> Value {
        if self.server.is_some() {
            let mut member =
                merged(user.member_json(), json!({ "permissions": permission::MEMBER.to_string() }));
            member.as_object_mut().map(|member| member.remove("user"));
            self.add("members", user.id, member);
        }
        self.add("users", user.id, user.json())
    }

    fn mentioned(&self, text: &str) -> Vec<User> {
        let known =
            |ping| if let Ping::User(id) = ping { self.records.users.get(&id).cloned() } else { None };
        Ping::mentions(text).filter_map(known).collect()
    }

    fn user_named(&mut self, name: &str) -> Value {
        let user = self.mentioned(name).pop();
        let user = user.unwrap_or_else(|| self.records.user_named(name.trim_start_matches('@')));
        self.user(&user)
    }

    /// A role by its id, or by a name. `@everyone` has its server's id.
    fn role(&mut self, name: &str) -> Value {
        let name = name.trim_start_matches('@');
        let everyone = self.server.filter(|_| name == "everyone");
        let id = name.parse().ok().filter(|&id| id != 0).or(everyone).unwrap_or_else(|| id_of("role", name));
        let role = json!({
            "id": id.to_string(), "name": name, "color": 0, "colors": { "primary_color": 0 }, "hoist": false,
            "managed": false, "mentionable": false, "permissions": "0", "position": 1, "flags": 0,
        });
        self.add("roles", id, role)
    }

    fn value(&mut self, option: &Parameter, text: &str, open: Opener) -> Result<Value, Hint> {
        let name = &option.name;
        let wants = |what: &str| Hint(format!("\"{text}\" does not fit {name}, which takes {what}."));
        if !option.choices.is_empty() {
            let is_it = |word: &str| word.to_lowercase() == text.to_lowercase();
            let choice = option.choices.iter().find(|choice| is_it(&choice.name) || is_it(&choice.text()));
            let names: Vec<_> = option.choices.iter().map(|choice| choice.name.as_str()).collect();
            return Ok(choice.ok_or_else(|| wants(&format!("one of: {}", names.join(", "))))?.value.clone());
        }
        match option.kind {
            Parameter::TEXT => {
                check_length(name, text, option.min_length.unwrap_or(1), option.max_length.unwrap_or(6000))?;
                self.mentioned(text).iter().for_each(|user| _ = self.user(user));
                Ok(json!(text))
            }
            Parameter::INTEGER | Parameter::NUMBER => {
                const LARGEST: f64 = 9_007_199_254_740_991.0;
                let (least, most) =
                    (option.min_value.unwrap_or(-LARGEST), option.max_value.unwrap_or(LARGEST));
                let number = match option.kind {
                    Parameter::INTEGER => json!(text.parse::<i64>().map_err(|_| wants("a whole number"))?),
                    _ => json!(text.parse::<f64>().map_err(|_| wants("a number"))?),
                };
                let fits = number.as_f64().is_some_and(|number| (least..=most).contains(&number));
                fits.then_some(number).ok_or_else(|| wants(&format!("a number from {least} to {most}")))
            }
            Parameter::BOOLEAN => match text.to_lowercase().as_str() {
                "true" | "yes" | "on" => Ok(json!(true)),
                "false" | "no" | "off" => Ok(json!(false)),
                _ => Err(wants("True or False")),
            },
            Parameter::USER | Parameter::MENTIONABLE => Ok(self.user_named(text)),
            Parameter::ROLE => Ok(self.role(text)),
            Parameter::FILE => {
                let file = open(text).map_err(|error| Hint(format!("Cannot read {text}: {error}.")))?;
                let attachment = self.records.host(file, None);
                Ok(self.add("attachments", attachment.id, attachment.json()))
            }
            _ => Err(Hint(format!("{name} is a kind of option that only Discord itself can fill in."))),
        }
    }
}

/// Finds the file that the value of a file option names.
type Opener<'a> = &'a dyn Fn(&str) -> io::Result<File>;

fn check_length(name: &str, text: &str, least: usize, most: usize) -> Result<(), Hint> {
    let length = text.chars().count();
    let hint = || Hint(format!("{name} takes {least} to {most} characters, not {length}."));
    (least..=most).contains(&length).then_some(()).ok_or_else(hint)
}

impl Input {
    /// A slash command or, if one of its options has the focus, a request for suggestions.
    pub fn command(records: &mut Records, actor: &Actor, typed: &Typed, open: Opener) -> Result<Self, Hint> {
        let Typed { path, values, focus, mentioned } = typed;
        mentioned.iter().for_each(|name| _ = records.user_named(name));
        let chain: Vec<_> = resolve(&records.commands, path)?.into_iter().cloned().collect();
        let (Some(root), Some(command)) = (chain.first(), chain.last()) else {
            return Err(Hint(format!("There is no /{path}.")));
        };
        let is_missing =
            |option: &&Parameter| option.required && values.iter().all(|(name, _)| *name != option.name);
        if let (None, Some(missing)) = (focus, command.options.iter().find(is_missing)) {
            let (name, about, usage) = (&missing.name, &missing.description, command.usage(path));
            return Err(Hint(format!("/{path} needs {name} ({about}). Usage: {usage}")));
        }
        let mut resolved = Resolved::new(records, actor);
        let mut options = Vec::new();
        for (name, text) in values {
            let option = command.option(name).ok_or_else(|| command.no_such_option(path, name))?;
            let filled = if focus.as_ref() == Some(name) {
                json!({ "value": text, "focused": true })
            } else {
                match resolved.value(option, text, open) {
                    Ok(value) => json!({ "value": value }),
                    Err(_) if focus.is_some() => continue,
                    Err(hint) => return Err(hint),
                }
            };
            options.push(merged(json!({ "name": option.name, "type": option.kind }), filled));
        }
        for parent in chain.iter().skip(1).rev() {
            options = vec![json!({ "name": parent.name, "type": parent.kind, "options": options })];
        }
        let data = json!({ "id": root.id, "name": root.name, "type": 1, "options": options, "resolved": resolved.found });
        Ok(Self {
            kind: if focus.is_some() { Self::AUTOCOMPLETE } else { Self::COMMAND },
            data,
            message: None,
        })
    }

    /// A press on a button, or picks from a menu: the values of its options, or the names of users or roles.
    pub fn control(
        records: &mut Records,
        actor: &Actor,
        message: &Message,
        control: &Component,
        picks: &[String],
    ) -> Result<Self, Hint> {
        let name = control.name();
        if let Some(url) = &control.url {
            return Err(Hint(format!("{name} is a link to {url}")));
        }
        if control.disabled {
            return Err(Hint(format!("{name} is greyed out.")));
        }
        let mut data = json!({ "custom_id": control.custom_id, "component_type": control.kind });
        if !control.is_button() {
            let (least, most) = (control.min_values.unwrap_or(1), control.max_values.unwrap_or(1));
            if !(least..=most).contains(&picks.len()) {
                let range = if least == most { least.to_string() } else { format!("{least} to {most}") };
                return Err(Hint(format!("Pick {range} from \"{name}\", not {}.", picks.len())));
            }
            let mut resolved = Resolved::new(records, actor);
            let value = |pick: &String| match control.kind {
                Component::MENU => json!(pick),
                Component::ROLE_MENU => resolved.role(pick),
                _ => resolved.user_named(pick),
            };
            let values: Vec<_> = picks.iter().map(value).collect();
            data = merged(data, json!({ "values": values, "resolved": resolved.found }));
        }
        Ok(Self { kind: Self::CONTROL, data, message: Some(message.clone()) })
    }

    /// A filled form, with one answer a field. `message` is the one whose control opened it.
    pub fn form(form: &Form, answers: &[String], message: Option<Message>) -> Result<Self, Hint> {
        if answers.len() != form.components.len() {
            return Err(Hint(format!("\"{}\" has {} fields.", form.title, form.components.len())));
        }
        let mut rows = Vec::new();
        for ((outer, (label, field)), answer) in form.components.iter().zip(form.fields()).zip(answers) {
            Self::check_answer(label, field, answer)?;
            let field = json!({ "type": field.kind, "custom_id": field.custom_id, "value": answer });
            rows.push(match outer.kind {
                Component::LABEL => json!({ "type": outer.kind, "component": field }),
                _ => json!({ "type": outer.kind, "components": [field] }),
            });
        }
        Ok(Self {
            kind: Self::FORM,
            data: json!({ "custom_id": form.custom_id, "components": rows }),
            message,
        })
    }

    pub(super) fn check_answer(label: &str, field: &Component, answer: &str) -> Result<(), Hint> {
        if answer.is_empty() && field.required == Some(false) {
            return Ok(());
        }
        check_length(label, answer, field.min_length.unwrap_or(1).max(1), field.max_length.unwrap_or(4000))
    }
}
