//! The buttons that read something in full. Whoever presses one gets what they may see, privately.

use crate::discord::Request;
use crate::present::decks::spread;
use crate::present::reader::{self, Readable};
use crate::present::{Message, Post, Reply};
use crate::service::Failure;
use crate::table::{CardView, DeckRef};

const NOT_ON_RECORD: &str = "That is no longer on record. Use /history to see what is.";

/// Without a page, it opens a new message at the first.
pub async fn read(request: &Request, what: Readable, page: Option<usize>) -> Result<Reply, Failure> {
    let (user, number) = (request.call.actor.id, page.unwrap_or(0));
    let (views, library) = (request.look().await?, request.library().await?);
    let cards = |heading: &str, cards: &[CardView]| reader::page_of_cards(what, heading, cards, number);
    let post = match what {
        Readable::Record(step) => record(request, step, number).await?,
        Readable::Card(deck, index, version) => {
            let in_play = request.deck_at(&views, &DeckRef::Id(deck), &library).await?.deck;
            let deck = [&in_play]
                .into_iter()
                .chain(library.get(deck).and_then(|it| it.deck().ok()))
                .find(|deck| reader::short_version(deck) == version);
            let deck = deck.ok_or_else(|| {
                Failure::declined("That deck has been edited since. Use /card to look the card up again.")
            })?;
            Post::Ephemeral(cards(deck.name(), &[CardView::of(deck, index)]))
        }
        Readable::Discards(deck) => {
            let deck = request.deck_at(&views, &DeckRef::Id(deck), &library).await?.deck;
            Post::Ephemeral(cards(
                &format!("{} discards, newest first", deck.name()),
                &views.discards(&deck, user, &library),
            ))
        }
        Readable::Pile(key) => {
            let (name, shown) = views.on_show(key)?;
            Post::Ephemeral(cards(&format!("{name}, from the top"), &shown))
        }
        Readable::Hand => Post::Private(views.hand(user).map(|hand| cards("Your hand", &hand.cards))),
        Readable::Spread(step) => match (views.public_spread(step), views.private_spread(step, user)) {
            (Some(view), _) => Post::Ephemeral(spread::page_in_full(&view, number)),
            (_, Some(view)) => Post::Private(view.map(|view| spread::page_in_full(&view, number))),
            _ => return Box::pin(read(request, Readable::Record(step), page)).await,
        },
    };
    Ok(Reply::paged(post, page))
}

async fn record(request: &Request, step: u64, page: usize) -> Result<Post, Failure> {
    let history = request.app.service.tables.history(request.call.key, step, 1).await?;
    Ok(Post::Private(history.private(request.call.actor.id).map(|records| {
        let record = records.first().filter(|record| record.step == step);
        record.map_or_else(|| Message::text(NOT_ON_RECORD), |record| reader::page_of_record(record, page))
    })))
}
