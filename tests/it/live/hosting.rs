//! Ways to serve the page: `cutdeck try --web`, and behind a reverse proxy.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::*;
use crate::support::Process;

#[tokio::test]
async fn try_serves_the_page_without_a_terminal_and_anybody_may_sit_down() {
    let (world, (output, printed)) = (World::new().deck("Village", 3), std::io::pipe().unwrap());
    let _bot = Process::spawn(world.command().args(["try", "--web"]).stdout(printed).stderr(Stdio::null()));
    let mut lines = BufReader::new(output).lines().map(Result::unwrap);
    let line = lines.find(|line| line.contains("http://127.0.0.1:")).unwrap();
    let site = Site(line.split_whitespace().find(|word| word.starts_with("http")).unwrap().to_owned());
    assert!(site.get("").await.text().await.unwrap().contains("<script"));
    assert_eq!(site.post("api/try", json!({ "name": " " })).await.0, 400);

    let (_, admitted) = site.post("api/try", json!({ "name": "ada" })).await;
    let mut page = site.resume(admitted["session"].as_str().unwrap()).await;
    let decks = page.done(json!({ "type": "browse", "page": "decks" })).await;
    page.press(&super::offer(&decks["page"]["offers"], "Village")["choose"], "Draw a card").await;
    assert!(page.was_sent("Text of Village"));
}

#[test]
fn an_address_that_will_not_do_is_refused_in_a_sentence() {
    let output =
        World::new().env("CUTDECK_WEB", "0").env("CUTDECK_WEB_URL", "cards.example.org").run(&[], "");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("such as https://cards.example.org"));
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_table_works_behind_nginx_with_tls_as_the_manual_sets_it_up() {
    use futures_util::{SinkExt, StreamExt};
    use tokio_tungstenite::WebSocketStream;
    use tokio_tungstenite::tungstenite::{Message, protocol::Role};

    // `.ci/run` keeps a certificate for 127.0.0.1 beside its authority's.
    let authority = crate::support::postgres::setting("TEST_POSTGRES_CA");
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let origin = format!("https://127.0.0.1:{port}");
    let (world, site, ada, bo) = dealt(World::new().env("CUTDECK_WEB_URL", format!("{origin}/cards"))).await;
    let manual = include_str!("../../../docs/address.md").split("```nginx").nth(1).unwrap();
    let location = manual.split("```").next().unwrap().replace("http://127.0.0.1:8080/", &site.0);
    let (server, folder) = (authority.replace("ca.crt", "server"), world.folder());
    let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|it| format!("{it}_temp_path {it};"))
        .concat();
    let settings = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log access.log; {scratch}
         server {{ listen 127.0.0.1:{port} ssl; ssl_certificate {server}.crt; ssl_certificate_key {server}.key; {location} }} }}"
    );
    std::fs::write(folder.join("nginx.conf"), settings).unwrap();
    let mut nginx = std::process::Command::new("/usr/sbin/nginx");
    let mut nginx = Process::spawn(nginx.arg("-p").arg(folder).args(["-c", "nginx.conf", "-e", "stderr"]));
    while std::net::TcpStream::connect(("127.0.0.1", port)).is_err() {
        assert_eq!(nginx.status(), None, "nginx did not start");
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
    }

    let authority = reqwest::Certificate::from_pem(&std::fs::read(authority).unwrap()).unwrap();
    let browser = reqwest::Client::builder().no_proxy().add_root_certificate(authority).build().unwrap();
    let address = ada.say("/table web").await.button("Open table").1.url.clone().unwrap();
    let (page, token) = address.split_once('#').unwrap();
    assert_eq!(browser.get(page).send().await.unwrap().status(), 200);
    let exchange =
        browser.post(format!("{page}api/session")).header("origin", &origin).json(&json!({ "link": token }));
    let admitted: Value = exchange.send().await.unwrap().json().await.unwrap();
    let headers = [
        ("origin", origin.as_str()),
        ("connection", "upgrade"),
        ("upgrade", "websocket"),
        ("sec-websocket-version", "13"),
        ("sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA=="),
    ];
    let request = headers
        .into_iter()
        .fold(browser.get(format!("{page}api/socket")), |it, (name, value)| it.header(name, value));
    let stream = request.send().await.unwrap().upgrade().await.unwrap();
    let mut socket = WebSocketStream::from_raw_socket(stream, Role::Client, None).await;
    socket
        .send(Message::text(json!({ "type": "hello", "session": admitted["session"] }).to_string()))
        .await
        .unwrap();
    let mut until = async |text: &str| {
        let deadline = tokio::time::Instant::now() + crate::support::PATIENCE;
        let mut next = async || tokio::time::timeout_at(deadline, socket.next()).await.unwrap();
        while !next().await.unwrap().unwrap().to_string().contains(text) {}
    };
    until("Pack 01").await;
    bo.say("/play Pack 02").await;
    until("Pack 02").await;

    let log = std::fs::read_to_string(folder.join("access.log")).unwrap();
    assert!(log.contains("/cards/api/session") && !log.contains(token));
}
