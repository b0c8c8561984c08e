//! The live table: 250 tables of four, with every move durable and no board in Discord.
//!
//! One move is in flight at a time, and the tables take turns. Each player holds ten cards of a standard deck. A move
//! plays one to a stack, or takes the oldest back once four lie there.

use std::time::{Duration, Instant};

use cutdeck::measured::DeckId;
use cutdeck::sandbox::{Actor, ChannelKind};
use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::bot::Bot;
use crate::{Outcome, median, process, report, sized};

const TABLES: usize = 250;
const PLAYERS: [&str; 4] = ["ada", "bo", "cy", "di"];
const HAND: usize = 10;
const WARMING_UP: usize = 1000;
const MOVES: usize = 2000;
const PAUSE: Duration = Duration::from_millis(3);

struct Page {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// Messages that have come and are not yet read, so that reading them is not timed.
    unread: Vec<String>,
    hand: Value,
    seats: Value,
    stack: Value,
    bytes: usize,
}

pub async fn many_tables() -> Outcome {
    let bot = Bot::with_live_table().await?;
    tokio::time::sleep(Duration::from_millis(500)).await;
    let (process, mut tables) = (bot.process()?, Vec::new());
    let [table_count, warming_up, moves] = [TABLES, WARMING_UP, MOVES].map(sized);
    let idle = process::resident_mib(process)?;
    for table in 0..table_count {
        let players = PLAYERS.map(|name| {
            let mut player = Actor::named(name);
            player.go_to(ChannelKind::Text, &format!("table-{table}"));
            player
        });
        let mut pages = Vec::new();
        for player in &players {
            let answer = bot.say(player, "/table web").await?;
            let mut controls = answer.messages.iter().flat_map(|message| message.controls());
            pages
                .push(Page::open(controls.find_map(|control| control.url.as_ref()).ok_or("no link")?).await?);
        }
        // Dealing in Discord would draw pictures, whose memory is no part of a connection's.
        for id in 0..HAND * PLAYERS.len() {
            pages.rotate_left(1);
            let command = format!("t{}", json!({ "draw": [DeckId::of("Standard"), "hand"] }));
            play(&mut pages, json!({ "type": "press", "id": id, "press": { "command": command } })).await?;
        }
        tables.push(pages);
        bot.forget();
    }
    let each = |mib: f64| (mib - idle) * 1024.0 / (table_count * PLAYERS.len()) as f64;
    report(
        "Resident for a connection, with its share of the table",
        each(process::resident_mib(process)?),
        "KiB",
    );

    let (mut times, mut before) = (Vec::new(), 0.0);
    for turn in 0..warming_up + moves {
        if turn == warming_up {
            (times, before) = (Vec::new(), process::cpu_seconds(process)?);
            tables.iter_mut().flatten().for_each(|page| page.bytes = 0);
        }
        let pages = tables.get_mut(turn % table_count).ok_or("no such table")?;
        pages.rotate_left(1);
        let gesture = pages.first().ok_or("an empty table")?.next_move()?;
        times.push(
            play(pages, json!({ "type": "gesture", "id": HAND * PLAYERS.len() + turn, "gesture": gesture }))
                .await?,
        );
        tokio::time::sleep(PAUSE).await;
    }
    report("CPU for a move", (process::cpu_seconds(process)? - before) * 1e3 / moves as f64, "ms");
    report("Median from a move to the last of the others' sockets", median(times), "ms");
    let bytes: usize = tables.iter().flatten().map(|page| page.bytes).sum();
    report("Sent to a page for a move", (bytes / moves / PLAYERS.len()) as f64, "bytes");
    report("Resident for a connection after those moves", each(process::resident_mib(process)?), "KiB");
    Ok(())
}

/// The first page moves.
async fn play(pages: &mut [Page], request: Value) -> Outcome<Duration> {
    let (mover, others) = pages.split_first_mut().ok_or("an empty table")?;
    let request = request.to_string();
    let began = Instant::now();
    mover.socket.send(Message::text(request)).await?;
    let seen = try_join_all(others.iter_mut().map(|page| page.until("scene")));
    let seen = tokio::time::timeout(Duration::from_secs(10), seen).await;
    let took = began.elapsed();
    // A refusal comes to the mover alone, and says more than the others' silence.
    mover.until("done").await?;
    seen??;
    pages.iter_mut().try_for_each(Page::read)?;
    Ok(took)
}

impl Page {
    async fn open(link: &str) -> Outcome<Self> {
        let (site, link) = link.split_once('#').ok_or("a link without a token")?;
        let admission = reqwest::Client::builder().no_proxy().build()?.post(format!("{site}api/session"));
        let admission: Value = admission.json(&json!({ "link": link })).send().await?.json().await?;
        let address = format!("{}api/socket", site.replacen("http", "ws", 1));
        let (mut socket, _) = connect_async_with_config(address, None, true).await?;
        socket
            .send(Message::text(json!({ "type": "hello", "session": admission.get("session") }).to_string()))
            .await?;
        let (unread, hand, seats, stack) = Default::default();
        let mut page = Self { socket, unread, hand, seats, stack, bytes: 0 };
        page.until("scene").await?;
        page.read()?;
        Ok(page)
    }

    async fn until(&mut self, kind: &str) -> Outcome {
        loop {
            let Message::Text(text) = self.socket.next().await.ok_or("a socket was closed")?? else {
                continue;
            };
            let is =
                |kind: &str| text.strip_prefix(r#"{"type":""#).is_some_and(|rest| rest.starts_with(kind));
            if is("refused") || is("ended") {
                return Err(text.as_str().into());
            }
            let is_awaited = is(kind);
            self.unread.push(text.to_string());
            if is_awaited {
                return Ok(());
            }
        }
    }

    fn read(&mut self) -> Outcome {
        for text in self.unread.drain(..) {
            self.bytes += text.len();
            let update: Value = serde_json::from_str(&text)?;
            let mut piles = update.get("piles").and_then(Value::as_array).into_iter().flatten();
            let stack = piles.find(|pile| pile.get("kind").is_some_and(|kind| kind == "stack"));
            let parts = [
                (&mut self.hand, update.get("hand")),
                (&mut self.seats, update.get("seats")),
                (&mut self.stack, stack),
            ];
            for (known, new) in parts {
                new.inspect(|new| known.clone_from(new));
            }
        }
        Ok(())
    }

    fn next_move(&self) -> Outcome<Value> {
        let number =
            |of: &Value, key: &str| of.get(key).and_then(Value::as_u64).ok_or(format!("no {key} in {of}"));
        let seat = self.seats.get(number(&self.hand, "seat")? as usize).ok_or("no seat")?;
        let hand = (number(seat, "hand")?, number(&self.hand, "mark")?);
        let (from, to) = match number(&self.stack, "id") {
            Ok(id) if number(&self.stack, "count")? >= 4 => {
                ((id, number(&self.stack, "mark")?), json!({ "pile": hand.0 }))
            }
            Ok(id) => (hand, json!({ "pile": id })),
            Err(_) => (hand, json!({ "felt": { "x": 300, "y": 0 } })),
        };
        Ok(
            json!({ "move": { "from": [{ "pile": from.0, "mark": from.1, "cards": { "at": [0] } }], "to": to } }),
        )
    }
}
