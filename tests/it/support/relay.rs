//! A network between the bot and PostgreSQL that fails on request.

use std::sync::Arc;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

use super::world::STAND_INS;

#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Up,
    /// Connections are closed.
    Down,
    /// Connections stay open, and nothing arrives.
    Silent,
    /// The next COMMIT does not arrive, and its connection breaks.
    LosesCommit,
    /// The next COMMIT arrives, and its connection breaks.
    LosesAnswer,
    /// The next COMMIT arrives, and then the link is down.
    DownAfterCommit,
}

pub struct Relay {
    pub url: String,
    link: Arc<watch::Sender<Link>>,
    _accepting: AbortOnDropHandle<()>,
}

impl Relay {
    pub async fn to(url: &str) -> Self {
        let server = url.rsplit(['@', '/']).nth(1).unwrap().to_owned();
        let listener = STAND_INS.spawn(TcpListener::bind("127.0.0.1:0")).await.unwrap().unwrap();
        let url = url.replace(&server, &listener.local_addr().unwrap().to_string()) + "?sslmode=disable";
        let link = Arc::new(watch::Sender::new(Link::Up));
        let shared = Arc::clone(&link);
        let accepting = STAND_INS.spawn(async move {
            while let Ok((bot, _)) = listener.accept().await {
                tokio::spawn(carry(bot, TcpStream::connect(&server).await.unwrap(), Arc::clone(&shared)));
            }
        });
        Self { url, link, _accepting: AbortOnDropHandle::new(accepting) }
    }

    pub fn set(&self, link: Link) {
        self.link.send_replace(link);
    }

    pub fn link(&self) -> Link {
        *self.link.borrow()
    }
}

async fn carry(mut bot: TcpStream, mut server: TcpStream, link: Arc<watch::Sender<Link>>) -> Option<()> {
    let (mut changes, mut asked, mut answered) = (link.subscribe(), vec![0; 1 << 16], vec![0; 1 << 16]);
    bot.set_nodelay(true).and(server.set_nodelay(true)).ok()?;
    loop {
        tokio::select! {
            biased;
            () = async { drop(changes.wait_for(|link| *link == Link::Down).await) } => return None,
            length = server.read(&mut answered) => {
                bot.write_all(&answered[..length.ok().filter(|length| *length > 0)?]).await.ok()?;
            }
            length = bot.read(&mut asked) => {
                let message = &asked[..length.ok().filter(|length| *length > 0)?];
                let state = *link.borrow();
                if state == Link::Silent {
                    continue;
                }
                if state == Link::Up || !message.ends_with(b"COMMIT\0") {
                    server.write_all(message).await.ok()?;
                    continue;
                }
                link.send_replace(if state == Link::DownAfterCommit { Link::Down } else { Link::Up });
                if state != Link::LosesCommit {
                    server.write_all(message).await.ok()?;
                    server.read_u8().await.ok()?;
                }
                return None;
            }
        }
    }
}
