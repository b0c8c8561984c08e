//! What each REST route does.

use axum::Json;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::message::{EPHEMERAL, without_nulls};
use super::people::{APPLICATION, merged};
use super::{
    Delivery, Exchange, File, Message, MessageRef, Records, Refusal, Request, Route, Shared, State, User,
    permission,
};

const ENTRY_POINT: u8 = 4;

pub(super) fn handle(shared: &Shared, state: &mut State, request: &Request) -> Result<Response, Refusal> {
    let State { records, gateway, servers } = state;
    let Request { method, route, body, files, .. } = request;
    if let Some(exchange) = route.token().and_then(|token| records.exchanges.get_mut(token)) {
        exchange.requests += 1;
    }
    let user = |id| records.users.get(id).ok_or_else(|| Refusal::unknown(10013, "User"));
    let json = match (method, route) {
        (&Method::GET, Route::Gateway) => json!({ "url": shared.gateway_url() }),
        (&Method::GET, Route::GatewayBot) => json!({
            "url": shared.gateway_url(), "shards": gateway.recommended_shards.unwrap_or(1),
            "session_start_limit": {
                "total": 1000, "remaining": gateway.sessions_left.unwrap_or(1000), "reset_after": 3_600_000,
                "max_concurrency": 1,
            },
        }),
        (&Method::GET, Route::Application) => merged(
            json!({
                "id": APPLICATION.to_string(), "name": "Sandbox", "description": "", "verify_key": "", "flags": 0,
                "bot_public": true, "bot_require_code_grant": false, "integration_types_config": { "0": {}, "1": {} },
            }),
            records.application.clone(),
        ),
        (&Method::GET, Route::CurrentUser) => User::application().json(),
        (&Method::GET, Route::User(id)) => user(id)?.json(),
        (&Method::GET, Route::Member { server, .. }) if !servers.contains(*server) => {
            return Err(Refusal::unknown(10004, "Guild"));
        }
        (&Method::GET, Route::Member { user: APPLICATION, .. }) => User::application().member_json(),
        (&Method::GET, Route::Member { server, user: id }) => {
            servers.member_json(*server, user(id)?).ok_or_else(|| Refusal::unknown(10007, "Member"))?
        }
        (&Method::GET, Route::Server(id)) => {
            servers.json(*id).ok_or_else(|| Refusal::unknown(10004, "Guild"))?
        }
        (&Method::GET, Route::VoiceState { server, user: id }) => {
            servers.voice_state(*server, user(id)?).ok_or_else(|| Refusal::unknown(10065, "Voice State"))?
        }
        (&Method::GET, Route::Attachment(id)) => {
            let file = records.hosted.get(id).ok_or_else(|| Refusal::unknown(0, "Attachment"))?;
            return Ok(file.bytes.clone().into_response());
        }
        (&Method::GET, Route::Commands) => json!(records.registered),
        (&Method::PUT, Route::Commands) => records.register(body)?,
        (&Method::POST, Route::Callback { token, with_response }) => {
            let response = records.call_back(token, body, files)?;
            if !with_response {
                return Ok(StatusCode::NO_CONTENT.into_response());
            }
            response
        }
        (&Method::POST, Route::FollowUp { token }) => records.follow_up(token, body, files)?,
        (&Method::POST, Route::Post { channel }) => records.post(*channel, body, files)?,
        (&Method::GET, Route::Message(message)) => records.find(message)?.json(),
        (&Method::PATCH, Route::Message(message)) => {
            records.write(&records.find(message)?.clone(), body, files, route.token())?
        }
        (&Method::DELETE, Route::Message(message)) => {
            records.delete(records.find(message)?.id, route.token());
            return Ok(StatusCode::NO_CONTENT.into_response());
        }
        _ => return Err(Refusal::unknown(0, "route")),
    };
    Ok(Json(json).into_response())
}

impl Records {
    /// The message that a route addresses, if the bot can reach it that way.
    pub fn find(&self, message: &MessageRef) -> Result<&Message, Refusal> {
        let found = match message {
            MessageRef::ByToken { token, id } => {
                let exchange = self.answered(token)?;
                let owned = |id: &u64| {
                    exchange.original == Some(*id) || exchange.messages.iter().any(|m| m.id == *id)
                };
                id.or(exchange.original).filter(owned).and_then(|id| self.messages.get(&id))
            }
            MessageRef::ByChannel { channel, id } => {
                self.check_access(*channel)?;
                self.messages
                    .get(id)
                    .filter(|message| message.channel == *channel && message.only_for.is_none())
            }
        };
        found.ok_or_else(|| Refusal::unknown(10008, "Message"))
    }

    fn check_access(&self, channel: u64) -> Result<(), Refusal> {
        match self.channels.get(&channel) {
            Some(last) if last.bot_is_present() => Ok(()),
            Some(_) => Err(Refusal::new(StatusCode::FORBIDDEN, 50001, "Missing Access")),
            None => Err(Refusal::unknown(10003, "Channel")),
        }
    }

    fn answered(&self, token: &str) -> Result<&Exchange, Refusal> {
        let answered = self.exchange(token).filter(|exchange| exchange.callback.is_some());
        answered.ok_or_else(|| Refusal::unknown(10015, "Webhook"))
    }

    fn exchange_mut(&mut self, token: &str) -> Result<&mut Exchange, Refusal> {
        self.exchanges.get_mut(token).ok_or_else(|| Refusal::unknown(10062, "interaction"))
    }

    /// Adds a command that the bot did not register, as enabling Activities does.
    pub fn add_command(&mut self, command: Value) {
        let command = as_stored(command, self.next_id());
        self.registered.push(command);
    }

    fn register(&mut self, body: &Value) -> Result<Value, Refusal> {
        let sent: Vec<Value> = serde_json::from_value(without_nulls(body))?;
        let is_entry_point = |command: &Value| command.get("type").is_some_and(|kind| kind == ENTRY_POINT);
        if self.registered.iter().any(is_entry_point) && !sent.iter().any(is_entry_point) {
            let why = "A bulk overwrite cannot remove the Entry Point command.";
            return Err(Refusal::new(StatusCode::BAD_REQUEST, 50240, why));
        }
        let registered: Vec<_> = sent.into_iter().map(|sent| as_stored(sent, self.next_id())).collect();
        self.commands = serde_json::from_value(json!(registered))?;
        self.registered = registered;
        self.registrations += 1;
        Ok(json!(self.registered))
    }

    /// An empty message where an interaction took place, private if the flags say so.
    fn blank(&mut self, token: &str, body: &Value) -> Result<Message, Refusal> {
        let id = self.next_id();
        let actor = &self.exchange_mut(token)?.actor;
        let private = body.get("flags").and_then(Value::as_u64).is_some_and(|flags| flags & EPHEMERAL != 0);
        Ok(Message {
            id,
            channel: actor.channel.id,
            only_for: (private || actor.is_answered_in_private()).then_some(actor.user.id),
            ..Message::default()
        })
    }

    fn call_back(&mut self, token: &str, body: &Value, files: &[File]) -> Result<Value, Refusal> {
        let kind = body.get("type").and_then(Value::as_u64).unwrap_or_default();
        let data = body.get("data").unwrap_or(&Value::Null);
        let blank = self.blank(token, data)?;
        let exchange = self.exchange_mut(token)?;
        if exchange.callback.is_some() {
            return Err(Refusal::new(
                StatusCode::BAD_REQUEST,
                40060,
                "Interaction has already been acknowledged.",
            ));
        }
        let pressed = exchange.input.message.as_ref().map(|message| message.id);
        let only_for = Some(exchange.actor.user.id);
        let original = match (kind, pressed) {
            (4, _) => {
                self.write(&blank, data, files, Some(token))?;
                Some(blank.id)
            }
            (5, _) => {
                self.messages
                    .insert(blank.id, Message { loading: true, revision: blank.id, ..blank.clone() });
                Some(blank.id)
            }
            (6, Some(_)) => pressed,
            // This only redraws the message, which clears its menus.
            (7, Some(_)) if data.as_object().is_none_or(|parts| parts.is_empty()) => pressed,
            (7, Some(id)) => {
                let message =
                    self.messages.get(&id).cloned().ok_or_else(|| Refusal::unknown(10008, "Message"))?;
                self.write(&message, data, files, Some(token))?;
                pressed
            }
            (8, _) => {
                let choices = data.get("choices").map(without_nulls).unwrap_or_else(|| json!([]));
                exchange.choices = Some(serde_json::from_value(choices)?);
                None
            }
            (9, _) => {
                exchange.form = Some(serde_json::from_value(without_nulls(data))?);
                None
            }
            (12, _) if exchange.actor.permissions & permission::USE_ACTIVITIES == 0 => {
                return Err(Refusal::new(StatusCode::FORBIDDEN, 50013, "Missing Permissions"));
            }
            (12, _) => None,
            _ => {
                return Err(Refusal::invalid(format!("callback type {kind} cannot answer this interaction")));
            }
        };
        if original.is_none() {
            let delivery =
                Delivery { channel: blank.channel, only_for, body: data.to_string(), ..Delivery::default() };
            self.deliveries.push(delivery);
        }
        let message = original.filter(|_| kind != 6).and_then(|id| self.messages.get(&id)).map(Message::json);
        let exchange = self.exchange_mut(token)?;
        (exchange.callback, exchange.original, exchange.thinking) = (Some(kind), original, kind == 5);
        Ok(without_nulls(&json!({
            "interaction": {
                "id": exchange.id.to_string(), "type": exchange.input.kind,
                "response_message_id": original.map(|id| id.to_string()), "response_message_loading": kind == 5,
                "response_message_ephemeral": original.map(|_| blank.only_for.is_some()),
            },
            "resource": { "type": kind, "message": message },
        })))
    }

    fn follow_up(&mut self, token: &str, body: &Value, files: &[File]) -> Result<Value, Refusal> {
        let original = self.answered(token)?.original.and_then(|id| self.messages.get(&id));
        // The first follow-up after a deferral fills the placeholder, and cannot change who sees it.
        let message = match original.filter(|original| original.loading) {
            Some(placeholder) => placeholder.clone(),
            None => self.blank(token, body)?,
        };
        let written = self.write(&message, body, files, Some(token))?;
        self.exchange_mut(token)?.follow_ups += usize::from(!message.loading);
        Ok(written)
    }

    fn post(&mut self, channel: u64, body: &Value, files: &[File]) -> Result<Value, Refusal> {
        self.check_access(channel)?;
        let enforced = body.get("enforce_nonce").is_some_and(|enforce| *enforce == true);
        let nonce = body.get("nonce").filter(|_| enforced).map(Value::to_string);
        if let Some(earlier) = nonce.as_ref().and_then(|nonce| self.messages.get(self.nonces.get(nonce)?)) {
            return Ok(earlier.json());
        }
        let id = self.next_id();
        self.nonces.extend(nonce.map(|nonce| (nonce, id)));
        self.write(&Message { id, channel, ..Message::default() }, body, files, None)
    }

    fn delete(&mut self, id: u64, token: Option<&str>) {
        self.messages.remove(&id);
        if let Some(exchange) = token.and_then(|token| self.exchanges.get_mut(token)) {
            exchange.thinking &= exchange.original != Some(id);
            exchange.messages.retain(|message| message.id != id);
        }
    }
}

/// A command as Discord gives it back: with ids and defaults, and without what is empty or false in its options.
fn as_stored(mut command: Value, id: u64) -> Value {
    fn prune(node: &mut Value) {
        let Some(node) = node.as_object_mut() else { return };
        node.retain(|key, value| key == "contexts" || ![json!(false), json!([]), json!({})].contains(value));
        let children = node.values_mut().filter_map(Value::as_array_mut).flatten();
        children.for_each(prune);
    }
    let dm_permission = command.get("dm_permission").cloned().unwrap_or(json!(true));
    prune(&mut command);
    let defaults = json!({
        "id": id.to_string(), "application_id": APPLICATION.to_string(), "version": id.to_string(), "type": 1,
        "description": "", "default_member_permissions": null, "dm_permission": dm_permission, "nsfw": false,
        "contexts": null, "integration_types": [0],
    });
    merged(defaults, command)
}
