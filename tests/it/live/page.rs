//! A page at the live table, as far as its server can tell.

use std::collections::{BTreeMap, HashMap};

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use crate::support::{PATIENCE, Player, World};

/// One process's live table.
#[derive(Clone)]
pub struct Site(pub String);

pub struct Page {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    pub session: String,
    /// As the updates so far have left it.
    pub scene: Value,
    pub faces: HashMap<String, Value>,
    /// The offers that have been defined, by their numbers.
    offers: HashMap<u64, Value>,
    /// The lines that it has, oldest first, and where it can ask for those before them.
    pub log: Vec<Value>,
    earlier: Value,
    /// Every message so far.
    pub received: Vec<String>,
}

pub fn http() -> reqwest::Client {
    reqwest::Client::builder().no_proxy().build().unwrap()
}

impl Site {
    /// That of the process which started last.
    pub async fn of(world: &World) -> Self {
        let said = "serving the live table on ";
        world.logged(said).await;
        Self(world.log().rsplit(said).next().unwrap().split_whitespace().next().unwrap().to_owned())
    }

    pub async fn post(&self, path: &str, body: Value) -> (u16, Value) {
        let response = http().post(format!("{}{path}", self.0)).json(&body).send().await.unwrap();
        (response.status().as_u16(), response.json().await.unwrap())
    }

    pub async fn get(&self, path: &str) -> reqwest::Response {
        http().get(format!("{}{path}", self.0)).send().await.unwrap()
    }

    pub async fn session(&self, player: &Player) -> String {
        let (_, admitted) =
            self.post("api/session", json!({ "link": link(player, "/table web").await })).await;
        admitted["session"].as_str().unwrap().to_owned()
    }

    /// Opens the table by a new link.
    pub async fn open(&self, player: &Player) -> Page {
        self.resume(&self.session(player).await).await
    }

    pub async fn resume(&self, session: &str) -> Page {
        let mut page = self.connect(session, false).await;
        page.next("scene").await;
        page
    }

    pub async fn connect(&self, session: &str, stream: bool) -> Page {
        let (socket, _) =
            connect_async(format!("{}api/socket", self.0.replacen("http", "ws", 1))).await.unwrap();
        let mut page = Page {
            socket,
            session: session.to_owned(),
            scene: json!({}),
            faces: HashMap::new(),
            offers: HashMap::new(),
            log: Vec::new(),
            earlier: Value::Null,
            received: Vec::new(),
        };
        page.send(json!({ "type": "hello", "session": session, "stream": stream })).await;
        page
    }
}

/// The token of the link that a command is answered with.
pub async fn link(player: &Player, command: &str) -> String {
    token_in(&player.say(command).await)
}

pub fn token_in(reply: &crate::support::Reply) -> String {
    let address = reply.private().button("Open table").1.url.clone().unwrap();
    address.split_once('#').unwrap().1.to_owned()
}

impl Page {
    pub async fn send(&mut self, message: impl ToString) {
        self.socket.send(Message::text(message.to_string())).await.unwrap();
    }

    /// Whether the server closes the socket, rather than answer this.
    pub async fn is_closed_by(&mut self, message: Value) -> bool {
        // It may do so before all is written.
        _ = self.socket.send(Message::text(message.to_string())).await;
        loop {
            match tokio::time::timeout(PATIENCE, self.socket.next()).await.unwrap() {
                Some(Ok(Message::Text(text))) if text.contains(r#""id":"#) => return false,
                Some(Ok(Message::Close(_)) | Err(_)) | None => return true,
                Some(Ok(_)) => {}
            }
        }
    }

    async fn receive(&mut self) -> Value {
        let deadline = tokio::time::Instant::now() + PATIENCE;
        let text = loop {
            match tokio::time::timeout_at(deadline, self.socket.next()).await {
                Ok(Some(Ok(Message::Text(text)))) => break text.to_string(),
                Ok(Some(Ok(Message::Ping(_)))) => {}
                other => panic!("{other:?} after {:#?}", self.received),
            }
        };
        let mut message: Value = serde_json::from_str(&text).unwrap();
        let defined = message.as_object_mut().unwrap().remove("defined").unwrap_or(json!({}));
        for (id, mut offer) in serde_json::from_value::<BTreeMap<u64, Value>>(defined).unwrap() {
            self.expand(&mut offer);
            self.offers.insert(id, offer);
        }
        self.expand(&mut message);
        self.received.push(text);
        self.faces.extend(message["faces"].as_object().cloned().unwrap_or_default());
        for (key, value) in message.as_object().unwrap().iter().filter(|_| message["type"] == "scene") {
            let entries = value.as_array().into_iter().flatten();
            self.scene[key] = match key.as_str() {
                "piles" => entries.map(|pile| self.whole_pile(pile)).collect(),

                _ => value.clone(),
            };
        }
        if message["type"] == "log" {
            self.take_lines(&message);
        }
        message
    }

    /// Puts offers in the place of their numbers.
    fn expand(&self, part: &mut Value) {
        let offer = |id: &Value| self.offers[&id.as_u64().unwrap()].clone();
        part.as_array_mut().into_iter().flatten().for_each(|item| self.expand(item));
        for (name, value) in part.as_object_mut().into_iter().flatten() {
            match name.as_str() {
                "tap" => *value = offer(value),
                "offers" | "choose" | "menu" => {
                    *value = value.as_array().unwrap().iter().map(offer).collect()
                }
                _ => self.expand(value),
            }
        }
    }

    fn take_lines(&mut self, message: &Value) {
        let lines = message["lines"].as_array().unwrap().clone();
        match message["place"].as_str().unwrap() {
            "after" => {
                let known = self.log.clone();
                self.log
                    .extend(lines.into_iter().filter(|line| known.iter().all(|it| it["id"] != line["id"])));
                return;
            }
            "before" => self.log = [lines, std::mem::take(&mut self.log)].concat(),
            _ => self.log = lines,
        }
        self.earlier = message["earlier"].clone();
    }

    /// Scrolls back to the first line, and returns the words of all of them.
    pub async fn whole_log(&mut self) -> Vec<String> {
        self.send(json!({ "type": "ping" })).await;
        self.next("pong").await;
        while !self.earlier.is_null() {
            self.send(json!({ "type": "earlier", "cursor": self.earlier })).await;
            self.next("log").await;
        }
        self.log.iter().map(|line| line["text"].as_str().unwrap().to_owned()).collect()
    }

    fn whole_pile(&self, sent: &Value) -> Value {
        let id = sent.get("id").unwrap_or(sent);
        let earlier = self.scene["piles"].as_array().into_iter().flatten().find(|old| old["id"] == *id);
        if sent.is_object() { sent } else { earlier.unwrap() }.clone()
    }

    /// The next message of this type.
    pub async fn next(&mut self, kind: &str) -> Value {
        loop {
            let message = self.receive().await;
            if message["type"] == kind {
                return message;
            }
        }
    }

    pub async fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        while !holds(self) {
            self.receive().await;
        }
    }

    /// Sends a request, under a new id unless it has one, and returns `done` or `refused`.
    pub async fn ask(&mut self, mut request: Value) -> Value {
        if request["id"].is_null() {
            request["id"] = rand::random::<u32>().into();
        }
        self.send(&request).await;
        loop {
            let message = self.receive().await;
            if message["id"] == request["id"] {
                return message;
            }
        }
    }

    pub async fn done(&mut self, request: Value) -> Value {
        let answer = self.ask(request).await;
        assert_eq!(answer["type"], "done", "{answer}");
        answer
    }

    /// Presses the offer with this label among `offers`.
    pub async fn press(&mut self, offers: &Value, label: &str) -> Value {
        self.done(self.pressing(&offer(offers, label), &[])).await
    }

    /// The request that takes up an offer, with these cards of its subject selected.
    pub fn pressing(&self, offer: &Value, cards: &[u16]) -> Value {
        let subject = &offer["subject"];
        let piles = self.scene["piles"].as_array().unwrap();
        let pile = piles.iter().find(|pile| pile["id"] == subject["pile"] || pile["id"] == subject["cards"]);
        let marked = if subject == "hand" { &self.scene["hand"] } else { pile.unwrap_or(&self.scene) };
        let command = [&offer["send"], &offer["pick"]["command"], &offer["ask"]["command"]];
        let command = command.into_iter().find(|command| command.is_string());
        json!({ "type": "press", "press": { "command": command, "cards": cards, "mark": marked["mark"] } })
    }

    pub fn pile(&self, name: &str) -> Value {
        let piles = self.scene["piles"].as_array().unwrap();
        piles.iter().find(|pile| pile["name"] == name).cloned().unwrap_or_default()
    }

    pub fn names(&self, cards: &Value) -> Vec<String> {
        let faces = cards.as_array().into_iter().flatten().filter_map(|card| card["face"].as_str());
        faces.map(|face| self.faces[face]["name"].as_str().unwrap().to_owned()).collect()
    }

    pub fn hand(&self) -> Vec<String> {
        self.names(&self.scene["hand"]["cards"])
    }

    /// The request that drags the card at a position of the hand onto the felt.
    pub fn dropping(&self, position: usize) -> Value {
        let hand = &self.scene["hand"];
        let pile = &self.scene["seats"][hand["seat"].as_u64().unwrap() as usize]["hand"];
        let selection = json!({ "pile": pile, "mark": hand["mark"], "cards": { "at": [position] } });
        json!({ "type": "gesture", "gesture": { "move": { "from": [selection], "to": { "felt": { "x": 300, "y": 120 } } } } })
    }

    pub fn was_sent(&self, text: &str) -> bool {
        self.received.iter().any(|message| message.contains(text))
    }
}

pub fn offer(offers: &Value, label: &str) -> Value {
    let found = offers.as_array().unwrap().iter().find(|offer| offer["label"] == label);
    found.unwrap_or_else(|| panic!("no {label} in {offers}")).clone()
}
