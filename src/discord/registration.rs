//! Tells Discord the commands, but only when they differ from those it has.

use reqwest::Method;
use serde_json::{Value, json};

use super::commands;
use super::sender::{Body, SendError, Sender};

/// What Cutdeck says about a command or an option. Discord adds keys of its own, such as ids.
const KEYS: [&str; 12] = [
    "name",
    "description",
    "type",
    "required",
    "autocomplete",
    "value",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
    "contexts",
    "integration_types",
];

/// poise gives an option without bounds 2^53 - 1 as a float, which does not come back from JSON exactly.
const UNBOUNDED: f64 = 9e15;

/// The application's commands as Discord has them.
pub struct Registered {
    ours: Vec<Value>,
    /// Such as the Entry Point that comes with Activities. An overwrite must repeat them, or it fails or deletes them.
    others: Vec<Value>,
    wanted: Vec<Value>,
}

impl Registered {
    /// `installs` are the ways of installing that the application allows: 0 for a server, 1 for a user.
    pub async fn fetch(sender: &Sender, application: u64, installs: &[u8]) -> Result<Self, SendError> {
        let all = sender.get(&format!("{}?with_localizations=true", path(application))).await?;
        let wanted = definitions(installs);
        let is_ours = |command: &Value| {
            wanted.iter().any(|ours| ["type", "name"].iter().all(|key| ours.get(key) == command.get(key)))
        };
        let (ours, others) = list(Some(&all)).cloned().partition(is_ours);
        Ok(Self { ours, others, wanted })
    }

    pub fn are_current(&self) -> bool {
        essence_of_all(&self.ours) == essence_of_all(&self.wanted)
    }
}

pub async fn register(sender: &Sender, application: u64, installs: &[u8]) -> Result<(), SendError> {
    let registered = Registered::fetch(sender, application, installs).await?;
    if registered.are_current() {
        tracing::info!("the commands are up to date");
        return Ok(());
    }
    let all = [registered.wanted, registered.others].concat();
    sender.send(Method::PUT, &path(application), Body::new(&all, Vec::new())).await?;
    tracing::info!("registered the commands");
    Ok(())
}

fn path(application: u64) -> String {
    format!("/applications/{application}/commands")
}

fn definitions(installs: &[u8]) -> Vec<Value> {
    // Other people's DMs can be reached only through a user's own install.
    let contexts: &[u8] = if installs.contains(&1) { &[0, 1, 2] } else { &[0, 1] };
    let commands = poise::builtins::create_application_commands(&commands::all());
    let define = |command| {
        let mut json = json!(command);
        let added =
            [("type", json!(1)), ("contexts", json!(contexts)), ("integration_types", json!(installs))];
        if let Some(keys) = json.as_object_mut() {
            keys.extend(added.map(|(key, value)| (key.to_owned(), value)));
        }
        json
    };
    commands.into_iter().map(define).collect()
}

/// Discord returns commands in an order of its own.
fn essence_of_all(commands: &[Value]) -> Vec<String> {
    let mut all: Vec<_> = commands.iter().map(|command| essence(command).to_string()).collect();
    all.sort();
    all
}

/// A definition without what Discord adds, and without the defaults that it leaves out.
fn essence(node: &Value) -> Value {
    let own = KEYS.map(|key| match node.get(key) {
        None | Some(Value::Bool(false)) => Value::Null,
        Some(Value::Number(number)) => json!(number.as_f64().map(|it| it.clamp(-UNBOUNDED, UNBOUNDED))),
        Some(value) => value.clone(),
    });
    let nested = ["options", "choices"].map(|key| list(node.get(key)).map(essence).collect::<Value>());
    json!([own, nested])
}

fn list(value: Option<&Value>) -> impl Iterator<Item = &Value> {
    value.and_then(Value::as_array).into_iter().flatten()
}
