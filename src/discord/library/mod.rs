//! `/library` and its buttons and forms.

use super::{Click, Command, Request};
use crate::present::Reply;
use crate::present::library::LibraryControl;
use crate::service::Failure;

pub fn commands() -> Vec<Command> {
    Vec::new()
}

pub async fn click(_request: &Request, control: LibraryControl, _click: &Click) -> Result<Reply, Failure> {
    match control {}
}
