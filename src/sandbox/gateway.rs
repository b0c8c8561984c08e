//! The gateway: sessions, shards, heartbeats, and resuming with replay.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message as Frame, WebSocket, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_util::sync::CancellationToken;

use super::people::APPLICATION;
use super::{SessionId, Shared, State, TOKEN, User};

/// How many events a session keeps for a resume.
const BACKLOG: usize = 1000;

mod op {
    pub const HEARTBEAT: u8 = 1;
    pub const IDENTIFY: u8 = 2;
    pub const RESUME: u8 = 6;
    pub const INVALID_SESSION: u8 = 9;
    pub const HELLO: u8 = 10;
    pub const HEARTBEAT_ACK: u8 = 11;
}

type Socket = UnboundedSender<Frame>;

struct Session {
    id: SessionId,
    shard: (u64, u64),
    intents: u64,
    socket: Option<Socket>,
    sequence: u64,
    backlog: VecDeque<(u64, Frame)>,
}

impl Session {
    fn owns(&self, server: Option<u64>) -> bool {
        let (index, total) = self.shard;
        (server.unwrap_or_default() >> 22).checked_rem(total) == Some(index)
    }

    fn is_connected(&self) -> bool {
        self.socket.as_ref().is_some_and(|socket| !socket.is_closed())
    }

    fn send(&mut self, event: &str, data: &Value) {
        let intent = match event {
            "GUILD_CREATE" | "GUILD_DELETE" | "CHANNEL_DELETE" | "THREAD_DELETE" => 1,
            "VOICE_STATE_UPDATE" => 1 << 7,
            _ => 0,
        };
        if self.intents & intent != intent {
            return;
        }
        self.sequence += 1;
        let frame = Frame::text(json!({ "op": 0, "t": event, "s": self.sequence, "d": data }).to_string());
        if self.backlog.len() == BACKLOG {
            self.backlog.pop_front();
        }
        self.backlog.push_back((self.sequence, frame.clone()));
        if let Some(socket) = &self.socket {
            _ = socket.send(frame);
        }
    }
}

/// What the network can do to the connections that are open.
#[derive(Clone, Default)]
struct Lines {
    cut: CancellationToken,
    silenced: CancellationToken,
}

#[derive(Default)]
pub struct Gateway {
    sessions: Vec<Session>,
    identified: u64,
    lines: Lines,
    back_at: Option<Instant>,
    /// The number of shards that `GET /gateway/bot` recommends, if not one.
    pub recommended_shards: Option<u32>,
    /// How many more sessions it says that the day allows, if not all.
    pub sessions_left: Option<u32>,
}

impl Gateway {
    /// The sessions that have a connection now, oldest first.
    pub fn connected(&self) -> impl Iterator<Item = SessionId> {
        self.sessions.iter().filter(|session| session.is_connected()).map(|session| session.id)
    }

    /// Every session that identifies from now on is greater than this.
    pub fn latest(&self) -> SessionId {
        SessionId(self.identified)
    }

    /// Sends an event to the given session, or else to the newest of the shard that owns `server`.
    /// If none of those is connected, the event waits for a resume.
    pub fn dispatch_to(
        &mut self,
        session: Option<SessionId>,
        server: Option<u64>,
        event: &str,
        data: &Value,
    ) {
        let able = self.sessions.iter_mut().filter(|s| session.map_or(s.owns(server), |id| s.id == id));
        if let Some(session) = able.max_by_key(|session| (session.is_connected(), session.id)) {
            session.send(event, data);
        }
    }

    /// Closes every connection with a code, such as 4000, which invites a resume.
    pub fn disconnect(&mut self, code: u16) {
        for socket in self.take_sockets() {
            close(&socket, code, "Closed.");
        }
    }

    /// Breaks every connection without a closing frame, and takes no new one for a while.
    pub fn cut(&mut self, outage: Duration) {
        self.back_at = Some(Instant::now() + outage);
        self.take_sockets();
        std::mem::take(&mut self.lines).cut.cancel();
    }

    /// Leaves every connection open, but lets nothing more through it.
    pub fn silence(&mut self) {
        self.take_sockets();
        std::mem::take(&mut self.lines).silenced.cancel();
    }

    /// Asks each connected session for a heartbeat, and returns how many there are.
    pub fn ask_for_heartbeats(&self) -> usize {
        let connected = self.sessions.iter().filter(|session| session.is_connected());
        let sockets: Vec<_> = connected.filter_map(|session| session.socket.as_ref()).collect();
        sockets.iter().for_each(|socket| tell(socket, op::HEARTBEAT, Value::Null));
        sockets.len()
    }

    fn take_sockets(&mut self) -> Vec<Socket> {
        self.sessions.iter_mut().filter_map(|session| session.socket.take()).collect()
    }

    /// Ends every session, so that its client must identify again.
    pub fn invalidate(&mut self) {
        for socket in self.sessions.drain(..).filter_map(|session| session.socket) {
            tell(&socket, op::INVALID_SESSION, json!(false));
        }
    }

    fn resume(&mut self, socket: &Socket, resume: &Resume) {
        let Some(session) = self.sessions.iter_mut().find(|s| s.id.0.to_string() == resume.session_id) else {
            return tell(socket, op::INVALID_SESSION, json!(false));
        };
        session.socket = Some(socket.clone());
        for (_, frame) in session.backlog.iter().filter(|(sequence, _)| *sequence > resume.seq) {
            _ = socket.send(frame.clone());
        }
        session.send("RESUMED", &json!({}));
    }

    fn end_session(&mut self, socket: &Socket) {
        self.sessions.retain(|session| !session.socket.as_ref().is_some_and(|own| own.same_channel(socket)));
    }
}

#[derive(Deserialize)]
struct Packet {
    op: u8,
    #[serde(default)]
    d: Value,
}

#[derive(Deserialize)]
struct Identify {
    intents: u64,
    shard: Option<(u64, u64)>,
}

#[derive(Deserialize)]
struct Resume {
    session_id: String,
    seq: u64,
}

fn tell(socket: &Socket, op: u8, data: Value) {
    _ = socket.send(Frame::text(json!({ "op": op, "d": data }).to_string()));
}

fn close(socket: &Socket, code: u16, reason: &'static str) {
    _ = socket.send(Frame::Close(Some(CloseFrame { code, reason: reason.into() })));
}

pub(super) async fn connect(
    shared: axum::extract::State<Arc<Shared>>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let state = shared.lock();
    if state.gateway.back_at.is_some_and(|back| Instant::now() < back) {
        return StatusCode::BAD_GATEWAY.into_response();
    }
    let (shared, lines) = (Arc::clone(&shared), state.gateway.lines.clone());
    upgrade.on_upgrade(move |stream| run_session(shared, stream, lines))
}

async fn run_session(shared: Arc<Shared>, mut stream: WebSocket, lines: Lines) {
    let (socket, mut outgoing) = unbounded_channel();
    tell(&socket, op::HELLO, json!({ "heartbeat_interval": 41_250 }));
    loop {
        tokio::select! {
            () = lines.cut.cancelled() => break,
            () = lines.silenced.cancelled() => {
                while let Some(Ok(_)) = stream.recv().await {}
                break;
            }
            Some(frame) = outgoing.recv() => if stream.send(frame).await.is_err() {
                break;
            },
            frame = stream.recv() => match frame {
                Some(Ok(Frame::Text(text))) => if receive(&shared, &socket, &text).is_err() {
                    close(&socket, 4002, "Error while decoding payload.");
                },
                Some(Ok(Frame::Close(Some(CloseFrame { code: 1000 | 1001, .. })))) => {
                    shared.change(|state| state.gateway.end_session(&socket));
                }
                Some(Ok(_)) => {}
                Some(Err(_)) | None => break,
            },
        }
    }
    shared.change(|_| outgoing.close());
}

fn receive(shared: &Shared, socket: &Socket, text: &str) -> serde_json::Result<()> {
    let Packet { op, d: data } = serde_json::from_str(text)?;
    let token = data.get("token").and_then(Value::as_str).map(|token| token.trim_start_matches("Bot "));
    match op {
        op::HEARTBEAT => tell(socket, op::HEARTBEAT_ACK, Value::Null),
        op::IDENTIFY | op::RESUME if token != Some(TOKEN) => close(socket, 4004, "Authentication failed."),
        op::IDENTIFY => identify(shared, socket, &serde_json::from_value(data)?),
        op::RESUME => {
            let resume = serde_json::from_value(data)?;
            shared.change(|state| state.gateway.resume(socket, &resume));
        }
        _ => {}
    }
    Ok(())
}

fn identify(shared: &Shared, socket: &Socket, &Identify { intents, shard }: &Identify) {
    let shard = shard.unwrap_or((0, 1));
    if shard.0 >= shard.1 {
        return close(socket, 4010, "Invalid shard.");
    }
    if shared.hook.as_ref().is_some_and(|hook| !hook.allows_intents(intents)) {
        return close(socket, 4014, "Disallowed intents.");
    }
    shared.change(|State { gateway, servers, .. }| {
        gateway.identified += 1;
        let id = SessionId(gateway.identified);
        let socket = Some(socket.clone());
        let mut session = Session { id, shard, intents, socket, sequence: 0, backlog: VecDeque::new() };
        let owned: Vec<_> = servers.announcements().filter(|(id, _)| session.owns(Some(*id))).collect();
        let awaited: Vec<_> =
            owned.iter().map(|(id, _)| json!({ "id": id.to_string(), "unavailable": true })).collect();
        let ready = json!({
            "v": 10, "user": User::application().json(), "guilds": awaited, "shard": shard,
            "session_id": id.0.to_string(), "resume_gateway_url": shared.gateway_url(),
            "application": { "id": APPLICATION.to_string(), "flags": 0 },
        });
        session.send("READY", &ready);
        for (_, server) in &owned {
            session.send("GUILD_CREATE", server);
        }
        gateway.sessions.push(session);
    });
}
