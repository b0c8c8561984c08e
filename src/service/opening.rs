//! Opening the decks that a large library keeps in a temporary file. It is done here because it can fail.

use std::sync::Arc;

use super::Failure;
use crate::deck::{Closed, Deck, LazyDeck, Library};
use crate::heavy;
use crate::table::Refusal;

/// A deck with its cards. `owner` is whose turn it takes to read them.
pub async fn open_deck(owner: u64, deck: &LazyDeck) -> Result<Arc<Deck>, Failure> {
    if let Ok(open) = deck.deck() {
        return Ok(Arc::clone(open));
    }
    let deck = deck.clone();
    let opened = heavy::quick(owner, move || deck.open()).await?;
    opened.map_err(|error| {
        Failure::internal(format!("a deck could not be read from its temporary file: {error}"))
    })
}

/// Asks the rules, and asks again for as long as they need another of the library's decks opened.
pub async fn with_decks<T>(
    owner: u64,
    library: &Library,
    ask: impl Fn() -> Result<T, Refusal>,
) -> Result<T, Failure> {
    loop {
        let wanted = match ask() {
            Err(Refusal::Closed(Closed(wanted))) => wanted,
            settled => return Ok(settled?),
        };
        // An open deck stays open in this library, so each is asked for once.
        let closed = library.get(wanted).filter(|deck| deck.deck().is_err());
        open_deck(owner, closed.ok_or(Refusal::Closed(Closed(wanted)))?).await?;
    }
}
