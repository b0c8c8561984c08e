//! The lists that offers open, and taking up what they offer. Discord and the browser show the same ones.

use super::games::{ChannelRights, Standing, Visited};
use super::{Call, Failure, Service, open_deck};
use crate::deck::{DeckId, LazyDeck, Library};
use crate::games::kittens::{Change, Mix, catalogue, decks};
use crate::games::{self, Choice, Listed, Refusal};
use crate::scene::{Offer, Page, PageId, Press, Stage};
use crate::table::PlaceKey;
use crate::table::scene::{Intent, dealing_from, sending, ways_with};
use crate::text;

const ROOM_FOR_A_BLURB: usize = 120;
const MOST_CARDS_TO_LOOK_THROUGH: usize = 200;
const GONE: &str = "That is no longer in the library. Press Cards to see what is.";

/// What came of a press in a channel's game.
pub enum GamePress {
    Opened(Box<Standing>),
    /// With the page to go back to, if it was pressed on one.
    Visited(Box<Visited>, Option<PageId>),
}

impl Service {
    pub async fn page(&self, call: &Call, id: PageId) -> Result<Page, Failure> {
        let library = self.libraries.at(call).await?;
        let lobby = async || {
            let lobby = self.games.standing(call.key).await?.filter(|game| game.stage() == Stage::Lobby);
            lobby.ok_or_else(|| Failure::declined(Refusal::Stale))
        };
        match id {
            PageId::Games => Some(games_page(&library)),
            PageId::Decks => Some(decks_page(&library, "Decks", ways_with)),
            PageId::Deal => Some(decks_page(&library, "Deal from which deck?", dealing_from)),
            PageId::DecksFor(slot) => {
                let step = lobby().await?.step();
                let offer =
                    |deck: &LazyDeck| Choice::Slot(step, slot, deck.id()).offer(text::plain(deck.name()));
                let own = library
                    .games()
                    .flat_map(|game| &game.decks)
                    .filter(|deck| !library.decks().any(|it| it.id() == deck.id()));
                let mut page = decks_page(&library, "Play with which deck?", offer);
                page.entries.extend(own.map(offer));
                Some(page)
            }
            PageId::Pile(pile) => {
                let (name, cards) = self.tables.look(call.key).await?.on_show(PlaceKey(pile.0))?;
                Some(Page {
                    title: format!("{}, from the top", text::plain(&name.to_string())),
                    cards: cards.iter().take(MOST_CARDS_TO_LOOK_THROUGH).map(|card| card.face()).collect(),
                    ..Page::default()
                })
            }
            PageId::Catalogue(number) => {
                lobby().await?.card_list().map(|list| catalogue::list_page(list, &library, number))
            }
            PageId::Card(key) => {
                lobby().await?.card_list().and_then(|list| catalogue::card_page(list, &library, key))
            }
        }
        .ok_or_else(|| Failure::declined(GONE))
    }

    /// Takes up an offer that the channel's game made, or the list of games.
    pub async fn press_in_game(
        &self,
        call: &Call,
        rights: Option<ChannelRights>,
        press: &Press,
    ) -> Result<GamePress, Failure> {
        let Some(choice) = press.command.read() else {
            return Ok(GamePress::Visited(Box::new(self.games.press(call, rights, press).await?), None));
        };
        let library = self.libraries.at(call).await?;
        let gone = || Failure::declined(GONE);
        let (step, change, back) = match choice {
            Choice::Open(key) => {
                let game = games::find(&library, &key).ok_or_else(|| Failure::declined(Refusal::Unknown))?;
                return Ok(GamePress::Opened(Box::new(
                    self.games.open(call, rights, game, (&library, None)).await?,
                )));
            }
            Choice::Slot(step, slot, id) => {
                let deck = library.get(id).filter(|deck| deck.has_cards_to_deal()).ok_or_else(gone)?;
                let deck = open_deck(call.key.owner(), deck).await?;
                let visited = self
                    .games
                    .visit(call, rights, |game, asker, _| game.change_deck(asker, step, slot, &deck));
                return Ok(GamePress::Visited(Box::new(visited.await?), None));
            }
            Choice::Deck(step, id) => {
                let deck = decks::decks(&library).find(|deck| deck.id() == id).ok_or_else(gone)?;
                let mix =
                    Mix::of_deck(&*open_deck(call.key.owner(), deck).await?).map_err(Failure::declined)?;
                (step, Change::Deck(mix), PageId::Catalogue(0))
            }
            Choice::Copies(step, key, copies) => {
                let standing = self.games.standing(call.key).await?;
                let list = standing.as_ref().and_then(Standing::card_list).ok_or_else(gone)?;
                let faces = catalogue::faces(&library, list.mix);
                let (face, back) = catalogue::find(&faces, key).ok_or_else(gone)?;
                (step, Change::Copies(face.clone(), copies), back)
            }
        };
        let visited =
            self.games.visit(call, rights, |game, asker, _| game.change_mix(asker, step, &change)).await?;
        Ok(GamePress::Visited(Box::new(visited), Some(back)))
    }
}

fn blurb(text: &str) -> String {
    text::shorten(&text::plain(text), ROOM_FOR_A_BLURB)
}

fn games_page(library: &Library) -> Page {
    let enforced = |game: Listed| {
        let game = game.about();
        let offer = Choice::Open(game.key.clone()).offer(&game.name).detail(format!(
            "{} · {}",
            game.size(),
            game.blurb
        ));
        offer.with(|it| {
            it.faces = game.cover.clone();
            it.color = Some(game.color);
        })
    };
    let setups = library.setups().map(|setup| {
        sending(text::plain(&setup.name), &Intent::OpenLobby(DeckId::of(&setup.name))).detail(format!(
            "{} players · your rules · {}",
            setup.players,
            blurb(&setup.description)
        ))
    });
    Page {
        title: "Games".into(),
        text: "Games keep their own rules and scores, and computers can play. Those marked *your rules* only deal for you.".into(),
        prompt: "Start a game".into(),
        entries: games::all(library).map(enforced).chain(setups).collect(),
        ..Page::default()
    }
}

fn decks_page(library: &Library, title: &str, offer: impl Fn(&LazyDeck) -> Offer) -> Page {
    let entry = |deck: &LazyDeck| -> Offer {
        let about = if deck.description().is_empty() { deck.category() } else { deck.description() };
        offer(deck).detail(blurb(about))
    };
    Page { title: title.into(), entries: library.decks().map(entry).collect(), ..Page::default() }
}
