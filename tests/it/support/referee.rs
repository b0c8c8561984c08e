//! The hook that makes the stand-in strict, and makes it fail on request.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::http::{Method, StatusCode};
use axum::response::IntoResponse;
use cutdeck::sandbox::{
    Actor, ChannelKind, Exchange, Hook, Input, Message, MessageRef, Records, Refusal, Request, Route,
    Verdict, permission,
};
use serde_json::Value;

use super::rates::Rates;
use super::{ANSWER_DEADLINE, limits};

const PRIVILEGED_INTENTS: u64 = 1 << 1 | 1 << 8 | 1 << 15;
const TOKEN_LIFE: Duration = Duration::from_secs(15 * 60);

/// A way for Discord to fail a request.
#[derive(Clone, Copy, Debug)]
pub enum Outage {
    /// 429. Trying the same route again any sooner is a fault.
    RateLimit(Duration),
    /// A global 429. Sending anything but a first answer any sooner is a fault.
    GlobalLimit(Duration),
    /// This status, such as 502.
    Status(u16),
    /// The request takes effect, but is answered with this status.
    StatusAfterActing(u16),
    /// 400, with this JSON for a body.
    Invalid(&'static str),
    /// The request has no effect and is never answered.
    NoAnswer,
    /// The request takes effect, but is never answered.
    LostAnswer,
}

pub type Aim = fn(&Request) -> bool;

#[derive(Default)]
pub struct Referee(Mutex<Notes>);

#[derive(Default)]
pub struct Notes {
    /// The rules that the bot has broken.
    pub faults: Vec<String>,
    pub outages: VecDeque<Outage>,
    /// Interactions that the test disturbed: a late or second answer is still refused, but is no fault.
    pub excused: HashSet<String>,
    /// The tokens of interactions older than this have expired.
    pub expiry: Option<Instant>,
    /// The bot lacks the permission to post and edit by itself, which it cannot know in advance.
    pub channels_closed: bool,
    /// Every request but those for the gateway's address.
    pub requests: Vec<(Method, Route)>,
    /// Each is for the next request that it fits.
    pub aimed_outages: Vec<(Aim, Outage)>,
    /// AutoMod refuses a message that holds this.
    pub blocked_word: Option<&'static str>,
    /// The bytes a second at which files arrive, if that is slow.
    pub uplink: Option<usize>,
    pub rates: Rates,
    /// The interaction that each form's id answered.
    forms: HashMap<String, String>,
}

impl Referee {
    pub fn notes(&self) -> MutexGuard<'_, Notes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Hook for Referee {
    fn inspect(&self, request: &Request, records: &Records) -> Verdict {
        if matches!(request.route, Route::Gateway | Route::GatewayBot) {
            return Verdict::Proceed;
        }
        let mut notes = self.notes();
        notes.requests.push((request.method.clone(), request.route.clone()));
        let broken = [notes.rates.count(request), notes.check_form(request), check_user_agent(request)];
        notes.faults.extend(broken.into_iter().filter_map(Result::err));
        if let Some(refusal) = notes.blameless_refusal(request, records) {
            return Verdict::Answer(refusal.into_response());
        }
        if let Err(refusal) = judge(request, records) {
            let is_excused = request.route.token().is_some_and(|token| notes.excused.contains(token));
            if !(is_excused && matches!(refusal.code, 10015 | 10062 | 40060)) {
                let body: String = request.body.to_string().chars().take(600).collect();
                notes
                    .faults
                    .push(format!("{} ({} {:?} {body})", refusal.message, request.method, request.route));
            }
            return Verdict::Answer(refusal.into_response());
        }
        let aimed = notes.aimed_outages.iter().position(|(fits, _)| fits(request));
        match aimed.map(|place| notes.aimed_outages.remove(place).1).or_else(|| notes.outages.pop_front()) {
            Some(outage) => notes.inflict(outage, &request.route),
            None => Verdict::ProceedWith(notes.rates.headers(request)),
        }
    }

    fn delay(&self, request: &Request) -> Duration {
        let bytes: usize = request.files.iter().map(|file| file.bytes.len()).sum();
        self.notes().uplink.map_or(Duration::ZERO, |rate| Duration::from_secs_f64(bytes as f64 / rate as f64))
    }

    fn allows_intents(&self, intents: u64) -> bool {
        let allowed = intents & PRIVILEGED_INTENTS == 0;
        self.notes().faults.extend((!allowed).then(|| "the bot asks for a privileged intent".to_owned()));
        allowed
    }
}

impl Notes {
    fn blameless_refusal(&self, request: &Request, records: &Records) -> Option<Refusal> {
        match &request.route {
            _ if self.blocked_word.is_some_and(|word| request.body.to_string().contains(word)) => Some(
                Refusal::new(StatusCode::BAD_REQUEST, 200_000, "Message was blocked by automatic moderation"),
            ),
            Route::Post { .. } | Route::Message(MessageRef::ByChannel { .. }) if self.channels_closed => {
                Some(Refusal::new(StatusCode::FORBIDDEN, 50013, "Missing Permissions"))
            }
            route => {
                let sent = records.exchange(route.token()?)?.sent;
                let expired = sent.elapsed() > TOKEN_LIFE || self.expiry.is_some_and(|expiry| sent < expiry);
                expired.then(|| Refusal::new(StatusCode::UNAUTHORIZED, 50027, "Invalid Webhook Token"))
            }
        }
    }

    /// Phones fill a form with what they first saw under its id.
    fn check_form(&mut self, request: &Request) -> limits::Check {
        let (Some(token), Some(id)) = (request.route.token(), request.body["data"]["custom_id"].as_str())
        else {
            return Ok(());
        };
        let first = self.forms.entry(id.to_owned()).or_insert_with(|| token.to_owned());
        limits::require(first == token, &format!("the form id {id} is used again"))
    }

    fn inflict(&mut self, outage: Outage, route: &Route) -> Verdict {
        self.excused.extend(route.token().map(str::to_owned));
        let failure =
            |status| Refusal::new(StatusCode::from_u16(status).unwrap(), 0, "Outage").into_response();
        match outage {
            Outage::RateLimit(wait) => Verdict::Answer(self.rates.refuse(Some(route), wait)),
            Outage::GlobalLimit(wait) => Verdict::Answer(self.rates.refuse(None, wait)),
            Outage::Status(status) => Verdict::Answer(failure(status)),
            Outage::StatusAfterActing(status) => Verdict::ProceedAndAnswer(failure(status)),
            Outage::Invalid(body) => Verdict::Answer((StatusCode::BAD_REQUEST, body).into_response()),
            Outage::NoAnswer => Verdict::Stall,
            Outage::LostAnswer => Verdict::ProceedAndStall,
        }
    }
}

/// Refuses a request that the bot should have known better than to send.
fn judge(request: &Request, records: &Records) -> Result<(), Refusal> {
    let Request { method, route, body, .. } = request;
    let actor = match route {
        Route::Unknown(path) => return Err(Refusal::unknown(0, &format!("route {path}"))),
        Route::Commands if method == Method::PUT => return limits::commands(body).map_err(Refusal::invalid),
        Route::Callback { token, .. } => {
            let exchange = records.exchange(token).ok_or_else(|| Refusal::unknown(10062, "interaction"))?;
            return callback(exchange, request, records);
        }
        Route::FollowUp { token } | Route::Message(MessageRef::ByToken { token, .. }) => {
            let answered = records.exchange(token).filter(|exchange| exchange.callback.is_some());
            let exchange =
                answered.ok_or_else(|| Refusal::unknown(10015, "webhook: no first answer was given"))?;
            if method == Method::POST && !exchange.actor.bot_is_present() && exchange.follow_ups >= 5 {
                return Err(Refusal::new(
                    StatusCode::BAD_REQUEST,
                    40094,
                    "a sixth follow-up on a user install",
                ));
            }
            let wants_privacy = body["flags"].as_u64().unwrap_or(0) & 1 << 6 != 0;
            let original = exchange.original.and_then(|id| records.messages.get(&id));
            if wants_privacy
                && original.is_some_and(|original| original.loading && original.only_for.is_none())
            {
                return Err(Refusal::invalid("a private answer would fill a public placeholder"));
            }
            &exchange.actor
        }
        Route::Post { channel } | Route::Message(MessageRef::ByChannel { channel, .. }) => {
            let Some(actor) = records.channels.get(channel) else { return Ok(()) };
            if !actor.bot_is_present() {
                return Err(Refusal::new(StatusCode::FORBIDDEN, 50001, "a channel route on a user install"));
            }
            may_use_channel(actor, request)?;
            actor
        }
        _ => return Ok(()),
    };
    if let Route::Message(MessageRef::ByChannel { id, .. }) = route
        && records.messages.get(id).is_some_and(|message| message.only_for.is_some())
    {
        return Err(Refusal::unknown(10008, "message: it is ephemeral, and this is a channel route"));
    }
    match route {
        // Somebody may have deleted the message, which is no fault of the bot's.
        Route::Message(message) => match records.find(message) {
            Ok(before) if method == Method::PATCH => write(before, body, request, actor),
            _ => Ok(()),
        },
        _ => write(&Message::default(), body, request, actor),
    }
}

/// Goes by the permissions that the channel's latest interaction listed. Its answers need none of them.
fn may_use_channel(actor: &Actor, request: &Request) -> Result<(), Refusal> {
    let in_thread = actor.channel.kind == ChannelKind::Thread;
    let send = if in_thread { permission::SEND_IN_THREADS } else { permission::SEND_MESSAGES };
    let has_embeds = request.body["embeds"].as_array().is_some_and(|embeds| !embeds.is_empty());
    let needs = [
        (true, permission::VIEW_CHANNEL, 50001, "a channel route where the bot cannot look"),
        (request.method == Method::POST, send, 50013, "a post where the bot may not send"),
        (has_embeds, permission::EMBED_LINKS, 50013, "an embed is sent without Embed Links"),
        (!request.files.is_empty(), permission::ATTACH_FILES, 50013, "a file is sent without Attach Files"),
    ];
    let lacking =
        needs.into_iter().find(|(applies, right, ..)| *applies && actor.app_permissions & right == 0);
    lacking.map_or(Ok(()), |(.., code, fault)| Err(Refusal::new(StatusCode::FORBIDDEN, code, fault)))
}

fn check_user_agent(request: &Request) -> limits::Check {
    let is_named =
        request.route != Route::Application || request.user_agent.starts_with("DiscordBot (https://");
    limits::require(is_named, "the User-Agent is not DiscordBot (URL, VERSION)")
}

fn callback(exchange: &Exchange, request: &Request, records: &Records) -> Result<(), Refusal> {
    if exchange.callback.is_some() {
        return Err(Refusal::new(StatusCode::BAD_REQUEST, 40060, "the interaction was answered twice"));
    }
    if exchange.sent.elapsed() > *ANSWER_DEADLINE {
        return Err(Refusal::unknown(10062, "interaction: the answer came late"));
    }
    let (kind, data) = (request.body["type"].as_u64().unwrap_or(0), &request.body["data"]);
    if exchange.input.kind == Input::CONTROL
        && exchange.input.data["values"].is_array()
        && [4, 5, 6, 9].contains(&kind)
    {
        return Err(Refusal::invalid("a menu is not redrawn, so it sticks on its pick"));
    }
    match (exchange.input.kind, kind, &exchange.input.message) {
        (Input::AUTOCOMPLETE, 8, _) => limits::choices(data).map_err(Refusal::invalid),
        (Input::COMMAND | Input::CONTROL, 9, _) => limits::form(data).map_err(Refusal::invalid),
        (Input::COMMAND | Input::CONTROL | Input::FORM, 4, _) => {
            write(&Message::default(), data, request, &exchange.actor)
        }
        (Input::COMMAND | Input::CONTROL | Input::FORM, 5 | 12, _) | (_, 6, Some(_)) => Ok(()),
        (_, 7, Some(pressed)) => {
            let wants_privacy = data["flags"].as_u64().unwrap_or(0) & 1 << 6 != 0;
            limits::require(
                !wants_privacy || pressed.only_for.is_some(),
                "a private answer would rewrite a public message",
            )
            .map_err(Refusal::invalid)?;
            write(records.messages.get(&pressed.id).unwrap_or(pressed), data, request, &exchange.actor)
        }
        (input, ..) => {
            Err(Refusal::invalid(format!("callback type {kind} cannot answer interaction type {input}")))
        }
    }
}

fn write(before: &Message, body: &Value, request: &Request, actor: &Actor) -> Result<(), Refusal> {
    if request.files.iter().any(|file| file.bytes.len() > actor.upload_limit) {
        return Err(Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            40005,
            "a file is larger than the channel allows",
        ));
    }
    limits::message(before, body, &request.files).map_err(Refusal::invalid)?;
    limits::mentions(body, request.route.token().is_some()).map_err(Refusal::invalid)
}
