//! `/game` and the game's buttons.

use std::sync::Arc;

use super::board::Current;
use super::{App, Click, Command, Request};
use crate::ids::TableKey;
use crate::present::Reply;
use crate::present::game::GameControl;
use crate::service::Failure;

pub fn commands() -> Vec<Command> {
    Vec::new()
}

pub async fn click(_request: &Request, control: GameControl, _click: &Click) -> Result<Reply, Failure> {
    match control {}
}

/// The answer to `/hand`, if the asker is in a game here.
pub async fn hand(_request: &Request) -> Result<Option<Reply>, Failure> {
    Ok(None)
}

/// The board as it should look now, if there is one.
pub async fn board(_app: &App, _key: TableKey) -> Result<Option<Current>, Failure> {
    Ok(None)
}

/// Acts on deadlines as they pass, for as long as the bot runs.
pub async fn keep_time(_app: Arc<App>) {}
