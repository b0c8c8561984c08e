//! Gathering players for a set-up.

use std::sync::Arc;

use crate::deck::{Deck, DeckId};
use crate::ids::Person;
use crate::table::action::LobbyAct;
use crate::table::piles::Place;
use crate::table::refusal::Search;
use crate::table::rules::Transaction;
use crate::table::session::{Entrant, Lobby};
use crate::table::{DeckRef, Event, Refusal, Table, What};

impl Transaction<'_> {
    /// It takes the place of any other lobby.
    pub fn open_lobby(&mut self, typed: &str) -> Result<(), Refusal> {
        let search = Search { kind: "set-up", typed, among: "", next: "Use /games to see them all." };
        let setup =
            search.settle(self.context.library.find_setup(typed), |setup| setup.name.clone())?.clone();
        self.record(Event::new(What::OpenedLobby(setup.name.clone())));
        let mut lobby = Lobby { step: self.context.step, setup, opener: self.actor(), players: Vec::new() };
        if lobby.host(&self.table).is_none_or(|host| !host.is(&self.actor())) {
            lobby.players.push(self.actor().into());
        }
        self.table.lobby = Some(lobby);
        Ok(())
    }

    /// `opened` is the step of the lobby that the actor means.
    pub fn in_lobby(&mut self, opened: Option<u64>, act: &LobbyAct) -> Result<(), Refusal> {
        let lobby = self.table.lobby.take().filter(|lobby| opened.is_none_or(|step| step == lobby.step));
        let (mut lobby, actor) = (lobby.ok_or(Refusal::NoLobby)?, self.actor());
        let place = lobby.players.iter().position(|it| it.player.is(&actor));
        let is_involved = place.is_some()
            || lobby.opener.is(&actor)
            || self.context.moderator
            || self.table.is_host(self.context.actor.id);
        let what = match act {
            LobbyAct::Join if place.is_some() => return Err(Refusal::AlreadyInLobby),
            LobbyAct::Join => {
                self.admit(&mut lobby)?;
                What::JoinedLobby(None)
            }
            LobbyAct::Bring(deck) => {
                let deck = self.deck_to_bring(&lobby, deck)?;
                let is_a_guest = self.context.library.get(deck.id()).is_none();
                self.enter_with(&mut lobby, &deck, is_a_guest)?
            }
            LobbyAct::Leave => {
                lobby.players.remove(place.ok_or(Refusal::NotInLobby)?);
                What::LeftLobby
            }
            LobbyAct::Start { .. } if !is_involved => return Err(Refusal::NotInLobby),
            // A lobby takes the board from those who are playing, so they may send it away.
            LobbyAct::Close if !is_involved && self.table.seat_of(&actor).is_none() => {
                return Err(Refusal::NotInLobby);
            }
            LobbyAct::Start { sure } => return self.start(lobby, *sure),
            LobbyAct::Close => {
                self.record(Event::new(What::ClosedLobby(lobby.setup.name)));
                return Ok(());
            }
        };
        self.table.lobby = Some(lobby);
        self.record(Event::new(what));
        Ok(())
    }

    /// Has the actor play with this deck, and admits them if need be.
    pub fn enter_with(
        &mut self,
        lobby: &mut Lobby,
        deck: &Arc<Deck>,
        is_a_guest: bool,
    ) -> Result<What, Refusal> {
        if !deck.has_cards_to_deal() {
            return Err(Refusal::NoCardsOfItsOwn(deck.name().to_owned()));
        }
        let place = lobby.players.iter().position(|it| it.player.is(&self.actor()));
        let place = place.map_or_else(|| self.admit(lobby), Ok)?;
        let (name, guest) = (Some(deck.name().to_owned()), is_a_guest.then(|| deck.version()));
        *lobby.players.get_mut(place).ok_or(Refusal::Gone)? =
            Entrant { player: self.actor(), deck: name.clone(), guest };
        if is_a_guest {
            self.table.shelf.add(deck);
        }
        Ok(What::JoinedLobby(name))
    }

    /// Returns the actor's place among the players.
    fn admit(&self, lobby: &mut Lobby) -> Result<usize, Refusal> {
        if lobby.host(&self.table).is_some_and(|host| host.is(&self.actor())) {
            return Err(Refusal::HostDoesNotPlay);
        }
        if lobby.players.len() >= lobby.setup.players.most.into() {
            return Err(Refusal::LobbyFull(lobby.setup.players.most));
        }
        lobby.players.push(self.actor().into());
        Ok(lobby.players.len() - 1)
    }

    fn deck_to_bring(&self, lobby: &Lobby, deck: &DeckRef) -> Result<Arc<Deck>, Refusal> {
        if lobby.setup.own_decks.is_empty() {
            return Err(Refusal::NoOwnDecks(lobby.setup.name.clone()));
        }
        // The set-up's own suggestions need not be listed in the library.
        let is_suggested = |id| lobby.setup.own_decks.iter().any(|name| DeckId::of(name) == id);
        let deck = match deck {
            DeckRef::Typed(typed) if is_suggested(DeckId::of(typed)) => &DeckRef::Id(DeckId::of(typed)),
            deck => deck,
        };
        self.table.find_deck(deck, self.context.library)
    }
}

impl Table {
    /// Whether clearing it would lose anything: a score, or a card that has left its draw pile.
    pub(in crate::table) fn is_in_use(&self) -> bool {
        let is_played = |(place, cards): (Place, &[_])| !matches!(place, Place::Draw(_)) && !cards.is_empty();
        !self.scores.is_empty() || self.piles.iter().any(is_played)
    }

    /// Its host, unless a set-up made them that.
    pub(in crate::table) fn chosen_host(&self) -> Option<&Person> {
        self.host.as_ref().filter(|_| self.session.as_ref().is_none_or(|session| !session.made_host))
    }
}
