//! The strict stand-in, met by a client that breaks the rules on purpose.

use std::time::Duration;

use cutdeck::sandbox::{Input, Route, TOKEN};
use futures_util::{SinkExt, StreamExt};
use reqwest::{Client, Method, RequestBuilder, multipart};
use serde_json::{Value, json};
use serenity::all::Event;
use tokio_tungstenite::tungstenite::Message as Frame;

use super::{ANSWER_DEADLINE, Outage, PATIENCE, Player, World};

fn request(world: &World, method: Method, path: &str) -> RequestBuilder {
    let client = Client::builder().no_proxy().build().unwrap();
    let url = format!("{}/api/v10/{path}", world.sandbox().url());
    client.request(method, url).header("authorization", format!("Bot {TOKEN}"))
}

async fn call(world: &World, method: Method, path: &str, body: Value) -> (u16, Value) {
    let response = request(world, method, path).json(&body).send().await.unwrap();
    (response.status().as_u16(), response.json().await.unwrap_or_default())
}

fn interact(world: &World, player: &Player) -> String {
    let data = json!({ "id": "1", "name": "x", "type": 1 });
    world.sandbox().send(player.actor(), Input { kind: Input::COMMAND, data, message: None })
}

async fn answer(world: &World, token: &str, kind: u8, flags: u8) -> (u16, Value) {
    let body = json!({ "type": kind, "data": { "content": "hello", "flags": flags } });
    call(world, Method::POST, &format!("interactions/1/{token}/callback?with_response=true"), body).await
}

#[track_caller]
fn fault(world: &World, (_, body): (u16, Value), code: u32) {
    assert_eq!((body["code"].clone(), world.take_faults().len()), (json!(code), 1), "{body}");
}

#[tokio::test]
async fn an_answer_must_come_once_in_time_and_be_of_the_right_type() {
    let world = World::new();
    let [token, late] = [(); 2].map(|()| interact(&world, &world.player("ada")));
    let early = call(&world, Method::POST, &format!("webhooks/1/{token}"), json!({ "content": "x" })).await;
    fault(&world, early, 10015);
    for kind in [6, 7, 8] {
        fault(&world, answer(&world, &token, kind, 0).await, 50035);
    }
    assert_eq!(answer(&world, &token, 4, 0).await.0, 200);
    fault(&world, answer(&world, &token, 4, 0).await, 40060);
    tokio::time::sleep(*ANSWER_DEADLINE).await;
    fault(&world, answer(&world, &late, 4, 0).await, 10062);
}

#[tokio::test]
async fn a_private_message_reaches_one_player_and_no_channel_route() {
    let world = World::new();
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    let (_, response) = answer(&world, &interact(&world, &ada), 4, 64).await;
    assert!(ada.latest("hello").await.is_private() && ada.received().contains("hello"));
    assert!(bo.screen().is_empty() && bo.received().is_empty());
    let id = response["resource"]["message"]["id"].as_str().unwrap();
    let path = format!("channels/{}/messages/{id}", ada.actor().channel.id);
    fault(&world, call(&world, Method::PATCH, &path, json!({ "content": "x" })).await, 10008);

    let token = interact(&world, &ada);
    answer(&world, &token, 5, 0).await;
    let secret = json!({ "content": "x", "flags": 64 });
    fault(&world, call(&world, Method::POST, &format!("webhooks/1/{token}"), secret).await, 50035);
}

#[tokio::test]
async fn a_user_install_allows_five_follow_ups_and_no_posts() {
    let world = World::new();
    let ada = world.player("ada").user_installed();
    let token = interact(&world, &ada);
    answer(&world, &token, 4, 0).await;
    let post = async |path: String| call(&world, Method::POST, &path, json!({ "content": "x" })).await;
    for _ in 0..5 {
        assert_eq!(post(format!("webhooks/1/{token}")).await.0, 200);
    }
    fault(&world, post(format!("webhooks/1/{token}")).await, 40094);
    fault(&world, post(format!("channels/{}/messages", ada.actor().channel.id)).await, 50001);
}

#[tokio::test]
async fn a_file_needs_attach_files() {
    let world = World::new();
    let ada = world.player("ada");
    for (player, status) in [(ada.without_attach_files(), 403), (ada.clone(), 200)] {
        interact(&world, &player);
        let file = multipart::Part::bytes(b"abc".as_slice()).file_name("a.txt");
        let form = multipart::Form::new().text("payload_json", "{}").part("files[0]", file);
        let post = request(&world, Method::POST, &format!("channels/{}/messages", ada.actor().channel.id));
        assert_eq!(post.multipart(form).send().await.unwrap().status(), status);
    }
    assert_eq!(world.take_faults().len(), 1);
    assert_eq!(ada.latest("a.txt").await.files()[0].bytes, "abc");
}

#[tokio::test]
async fn outages_come_in_order_and_an_early_retry_is_a_fault() {
    let world = World::new();
    let ada = world.player("ada");
    let token = interact(&world, &ada);
    world.fail_next(1, Outage::Status(502));
    world.fail_next(1, Outage::RateLimit(Duration::from_secs(60)));
    assert_eq!(answer(&world, &token, 4, 0).await.0, 502);
    assert_eq!(answer(&world, &token, 4, 0).await.1["retry_after"], 60.0);
    assert!(ada.screen().is_empty() && world.take_faults().is_empty());
    world.fail_next(1, Outage::LostAnswer);
    tokio::select! {
        _ = answer(&world, &token, 4, 0) => panic!("the answer should be lost"),
        _ = ada.latest("hello") => assert!(world.take_faults()[0].contains("retry_after")),
    }
}

#[tokio::test]
#[should_panic(expected = "Unknown route")]
async fn a_fault_fails_the_test() {
    call(&World::new(), Method::GET, "nowhere", Value::Null).await;
}

#[test]
#[should_panic(expected = "Faults:\nERROR surprise\n\n")]
fn an_unexpected_error_in_the_log_fails_the_test() {
    let world = World::new();
    std::fs::write(world.folder().join("bot.log"), "ERROR foreseen\nERROR surprise\n").unwrap();
    world.expect_error("foreseen");
}

struct Socket(tokio_tungstenite::WebSocketStream<tokio_tungstenite::MaybeTlsStream<tokio::net::TcpStream>>);

impl Socket {
    async fn open(world: &World, op: u8, data: Value) -> Self {
        let url = format!("{}/gateway", world.sandbox().url().replace("http", "ws"));
        let mut socket = Self(tokio_tungstenite::connect_async(url).await.unwrap().0);
        assert_eq!(socket.next().await["op"], 10);
        socket.0.send(Frame::text(json!({ "op": op, "d": data }).to_string())).await.unwrap();
        socket
    }

    /// A packet, or a close code.
    async fn next(&mut self) -> Value {
        match tokio::time::timeout(PATIENCE, self.0.next()).await.unwrap().unwrap().unwrap() {
            Frame::Close(frame) => json!(u16::from(frame.unwrap().code)),
            frame => frame.to_text().unwrap().parse().unwrap(),
        }
    }

    /// Expects an event that serenity can read.
    async fn expect(&mut self, name: &str) -> Value {
        let packet = self.next().await;
        let event: Event = serde_json::from_value(json!({ "t": packet["t"], "d": packet["d"] })).unwrap();
        assert!(packet["t"] == name && !matches!(event, Event::Unknown(_)), "{name}: {packet}");
        packet
    }
}

#[tokio::test]
async fn the_gateway_refuses_a_wrong_token_and_privileged_intents() {
    let world = World::new();
    assert_eq!(Socket::open(&world, 2, json!({ "token": "x", "intents": 0 })).await.next().await, 4004);
    assert_eq!(Socket::open(&world, 2, json!({ "token": TOKEN, "intents": 2 })).await.next().await, 4014);
    assert_eq!(world.take_faults().len(), 1);
}

#[tokio::test]
async fn serenity_reads_every_event_and_a_resume_replays_those_missed() {
    let world = World::new();
    let ada = world.player("ada").in_thread().join_voice();
    let mut socket = Socket::open(&world, 2, json!({ "token": TOKEN, "intents": 129 })).await;
    let session = socket.expect("READY").await["d"]["session_id"].clone();
    assert_eq!(socket.expect("GUILD_CREATE").await["d"]["voice_states"][0]["user_id"], ada.id().to_string());
    for player in [ada.clone(), ada.in_dm(), ada.in_group_dm(), ada.in_voice_chat(), ada.user_installed()] {
        interact(&world, &player);
        socket.expect("INTERACTION_CREATE").await;
    }
    world.drop_gateway();
    assert_eq!(socket.next().await, 4000);
    ada.leave_voice();
    world.delete_channel(&ada);
    world.delete_channel(&ada.in_channel("x"));
    world.remove_bot(&ada);
    let mut socket =
        Socket::open(&world, 6, json!({ "token": TOKEN, "session_id": session, "seq": 7 })).await;
    for event in ["VOICE_STATE_UPDATE", "THREAD_DELETE", "CHANNEL_DELETE", "GUILD_DELETE", "RESUMED"] {
        socket.expect(event).await;
    }
}

#[tokio::test]
async fn an_event_goes_to_the_newest_session_of_its_shard_unless_aimed() {
    let world = World::new();
    let mut sockets = Vec::new();
    for shard in [0, 0, 1] {
        let mut socket =
            Socket::open(&world, 2, json!({ "token": TOKEN, "intents": 0, "shard": [shard, 2] })).await;
        socket.expect("READY").await;
        sockets.push(socket);
    }
    let oldest = world.sandbox().read(|state| state.gateway.connected().next().unwrap());
    let ada = world.player("ada").in_dm();
    let odd = ada.in_channel("x").with(|actor| actor.channel.server = Some(1 << 22));
    for (socket, player) in sockets.iter_mut().zip([ada.through(oldest), ada, odd]) {
        let token = interact(&world, &player);
        assert_eq!(socket.expect("INTERACTION_CREATE").await["d"]["token"], token);
    }
}

#[tokio::test]
async fn what_comes_late_is_still_part_of_a_reply_or_of_what_a_player_received() {
    let world = World::new().deck("Village", 5).start().await;
    let (ada, late) = (world.player("ada").without_attach_files(), Outage::RateLimit(Duration::from_secs(1)));
    world.fail_next_that(|request| matches!(request.route, Route::FollowUp { .. }), late);
    ada.say("/peek Village").await.public().shows("ada");

    ada.say("/table show").await;
    world.fail_next_that(|request| request.method == Method::PATCH, late);
    ada.say("/score add 1 counter:Embers").await;
    assert!(ada.received().lines().any(|sent| sent.contains("Embers") && sent.contains("Details")));
}
