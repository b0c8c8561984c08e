//! A page's socket. Each has a task of its own that reads the latest state when it is ready to send, so a slow reader
//! holds nobody up and nothing queues for it.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{ConnectInfo, Path, State};
use axum::response::Response;
use futures_util::SinkExt;
use tokio::time::{Instant, interval_at, sleep_until, timeout};

use super::limits;
use super::protocol::{Incoming, Outgoing};
use super::site::Site;
use super::visit::{Stop, Visit};
use crate::heavy::fairly;
use crate::listener::Admission;
use crate::service::PassId;

const SECOND: Duration = Duration::from_secs(1);

struct Socket {
    socket: WebSocket,
    /// When the current second ends, and how many messages have come in it.
    second: (Instant, u32),
}

pub async fn open(
    State(site): State<Arc<Site>>,
    ConnectInfo(connection): ConnectInfo<Admission>,
    upgrade: WebSocketUpgrade,
) -> Response {
    limited(upgrade).on_upgrade(async move |socket| {
        let mut socket = Socket { socket, second: (Instant::now(), 0) };
        let stop = match timeout(limits::FOR_HELLO, socket.receive()).await {
            Ok(Ok(Ok(Incoming::Hello { session, stream }))) => {
                let session = PassId::of(&session);
                let Err(stop) = attend(&site, &mut socket, &connection, session, stream).await;
                site.faces.tidy(session);
                stop
            }
            Ok(Ok(_)) => Stop::Ended("This page did not say who it is. Reload it.".into()),
            Ok(Err(_)) | Err(_) => Stop::Lost,
        };
        if let Stop::Ended(reason) = stop {
            _ = socket.write([Message::text(Outgoing::Ended { reason: &reason }.text())]).await;
        }
        _ = timeout(SECOND, socket.socket.send(Message::Close(None))).await;
    })
}

/// Lets `cutdeck doctor` see that an address leads to this very bot, and that sockets get through. The challenge is in
/// the path, since a tunnel may drop a socket's query.
pub async fn probe(
    State(site): State<Arc<Site>>,
    Path(challenge): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let proof = site.host.prove(&challenge);
    limited(upgrade).on_upgrade(async move |mut socket| {
        _ = socket.send(Message::text(proof)).await;
        _ = socket.send(Message::Close(None)).await;
    })
}

/// The buffers would otherwise take 128 KiB each.
fn limited(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    // A message that is a little too long is read, so that it can be refused in words.
    let longest = 4 * limits::MESSAGE;
    upgrade
        .read_buffer_size(1 << 10)
        .write_buffer_size(4 << 10)
        .max_message_size(longest)
        .max_frame_size(longest)
}

async fn attend(
    site: &Site,
    socket: &mut Socket,
    connection: &Admission,
    session: PassId,
    stream: bool,
) -> Result<Infallible, Stop> {
    let mut visit = Box::pin(Visit::begin(site, session, stream, connection)).await?;
    let owner = visit.key().owner();
    let mut heartbeat = interval_at(Instant::now() + limits::HEARTBEAT, limits::HEARTBEAT);
    loop {
        socket.write(std::mem::take(&mut visit.outbox).into_iter().map(Message::text)).await?;
        // The work is boxed, so that a socket which waits is small.
        tokio::select! {
                    incoming = socket.receive() => fairly(owner, Box::pin(visit.take(incoming?)).as_mut()).await?,
                    news = visit.news() => fairly(owner, Box::pin(visit.follow(news)).as_mut()).await?,
                    _ = heartbeat.tick() => {
                        socket.write([Message::Ping(Default::default())]).await?;
                        Box::pin(visit.check_session()).await?;
        Box::pin(visit.check_membership_if_due()).await?;
                    }
                }
    }
}

impl Socket {
    /// The inner error is for a message that cannot be read: its id, if that can be, and why not.
    async fn receive(&mut self) -> Result<Result<Incoming, (Option<u64>, String)>, Stop> {
        loop {
            if self.second.1 >= limits::MESSAGES_A_SECOND {
                sleep_until(self.second.0).await;
            }
            let message = self.socket.recv().await.and_then(Result::ok).ok_or(Stop::Lost)?;
            if Instant::now() >= self.second.0 {
                self.second = (Instant::now() + SECOND, 0);
            }
            self.second.1 += 1;
            match message {
                Message::Text(text) => return Ok(read(text.as_bytes())),
                Message::Binary(bytes) => return Ok(read(&bytes)),
                Message::Close(_) => return Err(Stop::Lost),
                Message::Ping(_) | Message::Pong(_) => {}
            }
        }
    }

    /// Short messages share a packet.
    async fn write(&mut self, messages: impl IntoIterator<Item = Message>) -> Result<(), Stop> {
        let written = async {
            for message in messages {
                self.socket.feed(message).await?;
            }
            self.socket.flush().await
        };
        timeout(limits::FOR_READING, written).await.ok().and_then(Result::ok).ok_or(Stop::Lost)
    }
}

fn read(bytes: &[u8]) -> Result<Incoming, (Option<u64>, String)> {
    let id = || serde_json::from_slice::<serde_json::Value>(bytes).ok()?.get("id")?.as_u64();
    if bytes.len() > limits::MESSAGE {
        let most = limits::MESSAGE >> 10;
        return Err((
            id(),
            format!("That is more than {most} KiB, so nothing changed. Send less at a time."),
        ));
    }
    serde_json::from_slice(bytes)
        .map_err(|_| (id(), "That message could not be read, so nothing changed. Reload the page.".into()))
}
