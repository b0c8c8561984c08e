//! `/healthz` and `/metrics`.

use std::time::{Duration, Instant};

use super::*;

async fn monitored(shards: &str) -> (World, String) {
    let world = World::new()
        .deck("Village", 5)
        .env("CUTDECK_LISTEN", "127.0.0.1:0")
        .env("CUTDECK_SHARDS", shards)
        .start()
        .await;
    let address = world.log().split("/metrics on ").nth(1).unwrap().lines().next().unwrap().to_owned();
    (world, address)
}

/// Asks until the answer holds `text`, and returns its status and body.
async fn until(url: &str, text: &str) -> (u16, String) {
    let (client, start) = (reqwest::Client::builder().no_proxy().build().unwrap(), Instant::now());
    loop {
        let response = client.get(url).send().await.unwrap();
        let (status, body) = (response.status().as_u16(), response.text().await.unwrap());
        if body.contains(text) {
            return (status, body);
        }
        assert!(start.elapsed() < Duration::from_secs(20), "{text:?} is not in {body}");
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

#[tokio::test]
async fn health_follows_the_gateway_and_the_database() {
    let (world, address) = monitored("0-1/2").await;
    let status = async |gateway: bool, database: bool| {
        until(&format!("{address}/healthz"), &format!("\"database\":{database},\"gateway\":{gateway}"))
            .await
            .0
    };
    // The second shard connects 5 s after the first.
    assert_eq!(status(false, true).await, 503);
    assert_eq!(status(true, true).await, 200);
    let other = world.sqlite();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(status(true, false).await, 503);
    drop(other);
    assert_eq!(status(true, true).await, 200);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn nothing_listens_unless_the_host_asks() {
    fn listening(world: &World) -> usize {
        const LISTEN: &str = "0A";
        let process = std::path::PathBuf::from(format!("/proc/{}", world.process_id()));
        let open = std::fs::read_dir(process.join("fd")).unwrap();
        let open: Vec<_> = open.filter_map(|file| std::fs::read_link(file.ok()?.path()).ok()).collect();
        let tables =
            ["net/tcp", "net/tcp6"].map(|it| std::fs::read_to_string(process.join(it)).unwrap_or_default());
        let sockets = tables
            .iter()
            .flat_map(|table| table.lines())
            .map(|line| line.split_whitespace().collect::<Vec<_>>());
        sockets.filter(|it| it[3] == LISTEN && open.contains(&format!("socket:[{}]", it[9]).into())).count()
    }
    assert_eq!(listening(&World::new().start().await), 0);
    assert_eq!(listening(&monitored("0-0/1").await.0), 1);
}

#[tokio::test]
async fn metrics_count_what_happened() {
    let (world, address) = monitored("0-0/1").await;
    let ada = world.player("ada");
    world.fail_next(1, crate::support::Outage::RateLimit(Duration::from_millis(50)));
    draw(&ada).await;
    draw(&ada).await;
    let (_, metrics) = until(&format!("{address}/metrics"), "cutdeck_answer_seconds_count 2\n").await;
    for line in ["interactions_total 2", "rate_limits_total 1", "undelivered_total 0", "shards_connected 1"] {
        assert!(metrics.contains(&format!("\ncutdeck_{line}\n")), "{line} is not in {metrics}");
    }
    let manual = include_str!("../../../docs/operating.md");
    for name in metrics.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.split(' ').next()) {
        assert!(manual.contains(name), "{name} is not in docs/operating.md");
    }
}
