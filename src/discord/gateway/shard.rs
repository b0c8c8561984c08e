//! One shard's session, and one connection after another that carries it.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::Value;
use tokio::net::TcpStream;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tokio_tungstenite::tungstenite::{self, Message as Frame, Utf8Bytes};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};
use tokio_util::sync::CancellationToken;

use super::protocol::{self, Event, FatalClose, Packet, op};
use crate::discord::sender::root_cause;
use crate::ids::Timestamp;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
/// Discord asks for a heartbeat about every 41 s. A line that dies without a word, as when a router gets a new
/// address, shows only by an unanswered one, so they go more often: 10 of the 120 packets allowed in a minute.
const HEARTBEAT: Duration = Duration::from_secs(6);
const ANSWER_DEADLINE: Duration = Duration::from_secs(3);
/// The moment from which Discord's ids count their milliseconds.
const DISCORD_EPOCH: i64 = 1_420_070_400_000;

pub type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Why a connection is over.
pub enum Ending {
    Stopped,
    /// Discord moves sessions between its servers now and then.
    Asked,
    Lost(String),
    Dismissed(FatalClose),
}

impl From<tungstenite::Error> for Ending {
    fn from(error: tungstenite::Error) -> Self {
        Self::Lost(root_cause(&error))
    }
}

impl From<serde_json::Error> for Ending {
    fn from(error: serde_json::Error) -> Self {
        Self::Lost(format!("a packet could not be read: {error}"))
    }
}

pub struct Shard<'a> {
    id: u32,
    total: u32,
    token: &'a str,
    url: &'a str,
    session: Option<Session>,
    sequence: Option<u64>,
    heartbeat: Duration,
    /// The attempts since the shard was last connected.
    attempts: u32,
    /// When the connection before this one was last heard from.
    heard: Instant,
}

#[derive(Deserialize)]
struct Session {
    session_id: String,
    resume_gateway_url: String,
}

impl<'a> Shard<'a> {
    pub fn new(id: u32, total: u32, token: &'a str, url: &'a str) -> Self {
        let heard = Instant::now();
        Self {
            id,
            total,
            token,
            url,
            session: None,
            sequence: None,
            heartbeat: HEARTBEAT,
            attempts: 0,
            heard,
        }
    }

    pub fn can_resume(&self) -> bool {
        self.session.is_some()
    }

    /// Connects, and asks for the session to go on or for a new one.
    pub async fn open(&mut self) -> Result<Socket, Ending> {
        self.attempts = self.attempts.saturating_add(1);
        timeout(CONNECT_TIMEOUT, self.handshake()).await.map_err(|_| Ending::Lost("timed out".to_owned()))?
    }

    async fn handshake(&mut self) -> Result<Socket, Ending> {
        #[derive(Deserialize)]
        struct Hello {
            heartbeat_interval: u64,
        }
        // The session's own server may be the very thing that went away.
        let own = self.session.as_ref().filter(|_| !self.attempts.is_multiple_of(3));
        let url = own.map_or(self.url, |session| &session.resume_gateway_url);
        let mut socket = connect(url).await?;
        let text = self.receive(&mut socket).await?;
        let packet: Packet = serde_json::from_str(&text)?;
        if packet.op != op::HELLO {
            return Err(Ending::Asked);
        }
        let asked = Duration::from_millis(packet.data::<Hello>()?.heartbeat_interval);
        self.heartbeat = asked.clamp(Duration::from_secs(1), HEARTBEAT);
        let request = match &self.session {
            Some(session) => protocol::resume(self.token, &session.session_id, self.sequence),
            None => {
                self.sequence = None;
                protocol::identify(self.token, self.id, self.total)
            }
        };
        send(&mut socket, &request).await?;
        Ok(socket)
    }

    /// Passes events on for as long as the connection lasts.
    pub async fn listen(
        &mut self,
        mut socket: Socket,
        on_connected: &(dyn Fn() + Sync),
        handle: &(dyn Fn(Event) + Sync),
        stop: &CancellationToken,
    ) -> Ending {
        match stop.run_until_cancelled(self.run_session(&mut socket, on_connected, handle)).await {
            Some(Err(ending)) => ending,
            None => {
                // A normal close ends the session, so that Discord sends its events to another process at once.
                let close = socket.close(Some(CloseFrame { code: CloseCode::Normal, reason: "".into() }));
                _ = timeout(CLOSE_TIMEOUT, close).await;
                Ending::Stopped
            }
        }
    }

    async fn run_session(
        &mut self,
        socket: &mut Socket,
        on_connected: &(dyn Fn() + Sync),
        handle: &(dyn Fn(Event) + Sync),
    ) -> Result<std::convert::Infallible, Ending> {
        let mut beats = interval_at(Instant::now() + self.heartbeat, self.heartbeat);
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let (mut is_answered, mut is_replaying) = (true, self.can_resume());
        loop {
            let text = tokio::select! {
                // What has arrived is read first, so that a busy machine does not take itself for a dead line.
                biased;
                text = self.receive(socket) => text?,
                _ = beats.tick() => {
                    if !std::mem::take(&mut is_answered) {
                        return Err(Ending::Lost("a heartbeat went unanswered".to_owned()));
                    }
                    send(socket, &protocol::heartbeat(self.sequence)).await?;
                    continue;
                }
            };
            is_answered = true;
            let packet: Packet = serde_json::from_str(&text)?;
            self.sequence = packet.sequence.or(self.sequence);
            match packet.op {
                op::DISPATCH => {
                    if let Some(name @ ("READY" | "RESUMED")) = packet.name {
                        if name == "READY" {
                            self.session = packet.data().ok();
                        } else {
                            tracing::info!("shard {} is connected again", self.id);
                        }
                        (self.attempts, is_replaying) = (0, false);
                        on_connected();
                    }
                    match packet.event() {
                        Some(event) if is_replaying && self.is_past_answering(&event) => {
                            tracing::info!(
                                "an interaction came too late to be answered, and was left undone"
                            );
                        }
                        Some(event) => handle(event),
                        None => {}
                    }
                }
                op::HEARTBEAT => {
                    handle(Event::Pulse);
                    send(socket, &protocol::heartbeat(self.sequence)).await?;
                }
                op::RECONNECT => return Err(Ending::Asked),
                op::INVALID_SESSION => {
                    self.session.take_if(|_| !packet.data().unwrap_or(false));
                    return Err(Ending::Lost("Discord ended the session".to_owned()));
                }
                _ => {}
            }
            if !is_replaying {
                self.heard = Instant::now();
            }
        }
    }

    /// A player who was told that the bot did not respond tries again, and must not find cards drawn unseen.
    /// This machine's clock may be wrong, so it is believed only after a gap that was long enough.
    fn is_past_answering(&self, event: &Event) -> bool {
        let Event::Interaction(interaction) = event else { return false };
        let sent = Timestamp(DISCORD_EPOCH + (interaction.origin.id >> 22).cast_signed());
        self.heard.elapsed() > ANSWER_DEADLINE && sent.after(ANSWER_DEADLINE) < Timestamp::now()
    }

    async fn receive(&mut self, socket: &mut Socket) -> Result<Utf8Bytes, Ending> {
        loop {
            match socket.next().await.transpose()? {
                Some(Frame::Text(text)) => return Ok(text),
                Some(Frame::Close(Some(frame))) => {
                    let code = u16::from(frame.code);
                    self.session.take_if(|_| protocol::ends_session(code));
                    let lost = || {
                        Ending::Lost(format!(
                            "Discord closed it with code {code} {:?}",
                            frame.reason.as_str()
                        ))
                    };
                    return Err(FatalClose::of(code).map_or_else(lost, Ending::Dismissed));
                }
                Some(Frame::Close(None)) | None => return Err(Ending::Lost("it was closed".to_owned())),
                Some(_) => {}
            }
        }
    }
}

/// Connects and waits for Discord's greeting, without using up one of the day's sessions. The error is the cause.
pub async fn probe(url: &str) -> Result<(), String> {
    let greeted = async {
        let frame = connect(url).await?.next().await.transpose()?;
        let is_hello = |text: &str| serde_json::from_str::<Packet>(text).is_ok_and(|it| it.op == op::HELLO);
        Ok::<_, tungstenite::Error>(matches!(frame, Some(Frame::Text(text)) if is_hello(&text)))
    };
    match timeout(CONNECT_TIMEOUT, greeted).await {
        Ok(Ok(true)) => Ok(()),
        Ok(Ok(false)) => Err("something other than Discord answered".to_owned()),
        Ok(Err(error)) => Err(root_cause(&error)),
        Err(_) => Err("timed out".to_owned()),
    }
}

async fn connect(url: &str) -> Result<Socket, tungstenite::Error> {
    // A large server is described in one frame. The whole read buffer is zeroed for each read, so it is kept small.
    let config =
        WebSocketConfig::default().max_message_size(None).max_frame_size(None).read_buffer_size(16 << 10);
    let url = format!("{}/?v=10&encoding=json", url.trim_end_matches('/'));
    Ok(Box::pin(connect_async_with_config(url, Some(config), true)).await?.0)
}

async fn send(socket: &mut Socket, packet: &Value) -> Result<(), Ending> {
    Ok(socket.send(Frame::text(packet.to_string())).await?)
}
