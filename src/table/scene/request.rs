//! The action that an intent comes to.

use std::cell::LazyCell;

use sha2::{Digest, Sha256};

use super::intent::{DrawnTo, InLobby, Intent, Landing, OnCards, OnPile, PileSelection, Selected};
use crate::deck::{DeckId, Library, names};
use crate::ids::Person;
use crate::scene::{OfferKey, Press};
use crate::table::refusal::quote;
use crate::table::{
    Action, CardChange, Count, Deal, DeckRef, Depth, Draw, DrawTo, Facing, Gather, Grab, HandAct, LobbyAct,
    Move, Picked, PlaceKey, PlaceName, PlaceRef, Player, Refusal, SeenPile, StackChange, TableView,
    TableViews, TurnChange, Which,
};

/// Undo needs the table's history, so it is no action.
pub enum TableRequest {
    Act(Action),
    Undo(u64),
}

impl TableRequest {
    pub fn of(
        press: &Press,
        asker: &Person,
        company: &[Person],
        views: &TableViews,
        library: &Library,
    ) -> Result<Self, Refusal> {
        let look = || views.table();
        let table = &LazyCell::new(&look as &dyn Fn() -> TableView);
        match press.command.read().ok_or(Refusal::Gone)? {
            Intent::Undo(step) => Ok(Self::Undo(step)),
            intent => Asked { press, asker, company, views, table, library }.action(intent).map(Self::Act),
        }
    }
}

impl DrawnTo {
    pub fn draw(self, deck: DeckId) -> Draw {
        let to = match self {
            Self::Usual => DrawTo::HandIfDealt,
            Self::Show => DrawTo::Show,
            Self::Hand => DrawTo::Place(PlaceRef::Hand),
            Self::Stack => DrawTo::Place(PlaceRef::Playing),
        };
        Draw::one(deck, to)
    }
}

/// Names a player or a counter in a few digits. Two users may go by one name.
pub(super) fn scorer_key(scorer: &Player) -> OfferKey {
    scorer.user.map_or_else(|| OfferKey::of(&names::fold(&scorer.name)), |user| OfferKey::of(&user))
}

/// Those who have a seat or a score.
pub(super) fn scorers(table: &TableView) -> impl Iterator<Item = (&Player, Option<i64>)> {
    let seated = table.seats.iter().map(|seat| (&seat.player, seat.points));
    seated.chain(table.counters.iter().map(|(counter, points)| (counter, Some(*points))))
}

/// Phones and word processors have a minus sign of their own.
fn whole_number(typed: &str) -> Option<i64> {
    typed.replace(['−', '–'], "-").replace(' ', "").parse().ok()
}

/// Tells a form for these players from one for others.
pub(super) fn seating(seats: impl Iterator<Item = PlaceKey>) -> u16 {
    let keys: Vec<_> = seats.flat_map(|seat| seat.0.to_be_bytes()).collect();
    Sha256::digest(keys).first_chunk().copied().map_or(0, u16::from_be_bytes)
}

#[derive(Clone, Copy)]
struct Asked<'a> {
    press: &'a Press,
    asker: &'a Person,
    company: &'a [Person],
    views: &'a TableViews,
    /// The public view, which most intents do without.
    table: &'a LazyCell<TableView, &'a dyn Fn() -> TableView>,
    library: &'a Library,
}

impl Asked<'_> {
    fn action(self, intent: Intent) -> Result<Action, Refusal> {
        let play = |to, face| self.with_selection(HandAct::Play { to, face });
        Ok(match intent {
            Intent::Draw(deck, to) => Action::Draw(to.draw(deck)),
            Intent::Shuffle(deck, what, seen) => {
                Action::Shuffle { deck: DeckRef::Id(deck), what, seen: Some(seen) }
            }
            Intent::ShuffleStack(key) => {
                Action::Stack { stack: PlaceRef::Key(key), change: StackChange::Shuffle }
            }
            Intent::ShufflePlayed(deck, seen) => Action::ShufflePlayed { deck, seen },
            Intent::TakeTrick(stack) => Action::TakeTrick(stack),
            Intent::TakeDiscard(discards) => Action::TakeDiscard(discards),
            Intent::TurnOver(stack) => Action::TurnOver { stack, anonymously: false },
            Intent::TurnOverAnonymously(stack) => Action::TurnOver { stack, anonymously: true },
            Intent::PickWinner(stack, entry) => Action::PickWinner { stack, entry },
            Intent::CallOffPass => Action::CallOffPass,
            Intent::DealAgain(step) => Action::DealAgain(step),
            Intent::DealIn(step) => Action::DealIn(step),
            Intent::Fold(mark) => Action::Fold(mark),
            Intent::EndTurn(since) => Action::Turn(TurnChange::End { seen: Some(since) }),
            Intent::Undo(_) => return Err(Refusal::Gone),
            Intent::Refill => Action::Refill,
            Intent::Join => Action::Join,
            Intent::Leave => Action::Leave(None),
            Intent::GiveTurn(seat) => Action::Turn(TurnChange::To(self.player(seat)?)),
            Intent::GiveDeal(seat) => Action::Turn(TurnChange::Dealer(Some(self.player(seat)?))),
            Intent::Reverse => Action::Turn(TurnChange::Reverse),
            Intent::StopTurns => Action::Turn(TurnChange::Stop),
            Intent::Bet(points) => {
                let points = points.or(self.answer().trim().parse().ok()).ok_or(Refusal::NotAStake)?;
                Action::MovePoints { from: self.asker.into(), to: Player::pot(), points: Some(points) }
            }
            Intent::TakePot => {
                Action::MovePoints { from: Player::pot(), to: self.asker.into(), points: None }
            }
            Intent::OpenLobby(id) => {
                let setup = self.library.setups().find(|setup| DeckId::of(&setup.name) == id);
                Action::OpenLobby(setup.ok_or(Refusal::Gone)?.name.clone())
            }
            Intent::Lobby(opened, what) => Action::Lobby { opened: Some(opened), act: self.in_lobby(what)? },
            Intent::Button(press) | Intent::Adjusting(press) => Action::Press {
                press,
                cards: (!self.press.cards.is_empty()).then(|| self.picked()).transpose()?,
            },
            Intent::Finish(seen, lowest_wins) => Action::Finish { lowest_wins, seen },
            Intent::Lay(deck) => {
                Action::Shuffle { deck: DeckRef::Id(deck), what: Gather::Remaining, seen: None }
            }
            Intent::Deal(deck) => {
                let mut players: Vec<_> = self.table.seats.iter().map(|seat| seat.player.clone()).collect();
                for newcomer in self.company.iter().chain([self.asker]).map(Player::from) {
                    players.extend((!players.iter().any(|it| it.is(&newcomer))).then_some(newcomer));
                }
                self.deal(DeckRef::Id(deck), players)?
            }
            Intent::Roll => Action::Roll(self.answer().parse()?),
            Intent::Score(key) => {
                let (scorer, _) =
                    scorers(self.table).find(|(it, _)| scorer_key(it) == key).ok_or(Refusal::Gone)?;
                change_score(scorer.clone(), self.answer())?
            }
            Intent::OwnCounter(at) => {
                let seat = self.table.seats.iter().find(|seat| seat.player.user == Some(self.asker.id));
                let (name, _) =
                    seat.and_then(|seat| seat.counters.get(usize::from(at))).ok_or(Refusal::Gone)?;
                change_score(Player::named(name), self.answer())?
            }
            Intent::NewCounter => {
                let known =
                    scorers(self.table).find(|(it, _)| names::fold(&it.name) == names::fold(self.answer()));
                let of = known.map_or_else(|| Player::named(self.answer().trim()), |(it, _)| it.clone());
                let points = self.press.answers.get(1).and_then(|typed| whole_number(typed));
                Action::AddPoints { to: of, points: points.ok_or(Refusal::ScoreChange)? }
            }
            Intent::ScoreRound(round, seated) => self.score_round(round, seated)?,
            Intent::Play(face) => play(PlaceRef::Playing, face)?,
            Intent::PlayTo(stack, face) => play(PlaceRef::Key(stack), face)?,
            Intent::PlayToNew(face) => play(PlaceRef::NewStack, face)?,
            Intent::Discard(face) => self.with_selection(HandAct::Discard(face))?,
            Intent::Give(seat) => self.with_selection(HandAct::Give(PlaceRef::Key(seat)))?,
            Intent::ShowTo(seat) => {
                Action::Show { cards: self.selection(PlaceRef::Hand), to: self.player(seat)? }
            }
            Intent::Return(depth) => self.with_selection(HandAct::Return(depth))?,
            Intent::Reveal => self.with_selection(HandAct::Show)?,
            Intent::Pass(way) => self.with_selection(HandAct::Pass(way))?,
            Intent::Pile(pile, what) => self.on_pile(pile, what)?,
            Intent::Cards(pile, what) => self.on_cards(pile, what),
            Intent::Move { from, to, face } => self.dropped(from, to, face),
            Intent::Place { piles } => {
                Action::Place(piles.into_iter().map(|it| (PlaceRef::Key(it.pile), it.at)).collect())
            }
        })
    }

    fn in_lobby(self, what: InLobby) -> Result<LobbyAct, Refusal> {
        let suggested = |at: u8| self.table.lobby.as_ref()?.own_decks.get(usize::from(at)).cloned();
        Ok(match what {
            InLobby::Join => LobbyAct::Join,
            InLobby::Leave => LobbyAct::Leave,
            InLobby::Suggested(at) => LobbyAct::Bring(DeckRef::Typed(suggested(at).ok_or(Refusal::Gone)?)),
            InLobby::Bring => LobbyAct::Bring(DeckRef::Typed(self.answer().to_owned())),
            InLobby::Start => LobbyAct::Start { sure: false },
            InLobby::StartAnyway => LobbyAct::Start { sure: true },
            InLobby::Close => LobbyAct::Close,
        })
    }

    fn on_pile(self, key: PlaceKey, what: OnPile) -> Result<Action, Refusal> {
        let (pile, deck) = (PlaceRef::Key(key), DeckRef::Pile(key));
        let change = |change| Action::Stack { stack: PlaceRef::Key(key), change };
        let action = match what {
            OnPile::Gather(what) => return Ok(Action::Shuffle { deck, what, seen: Some(self.press.mark) }),
            OnPile::PutAway => return Ok(Action::PutAway { deck, seen: self.press.mark }),
            OnPile::Deal => self.deal(deck, Vec::new())?,
            OnPile::Peek => Action::Peek { from: pile, count: self.answer().parse()? },
            OnPile::Shuffle => change(StackChange::Shuffle),
            OnPile::Sort => change(StackChange::Sort),
            OnPile::Fan(fanned) => change(StackChange::Fan(Some(fanned))),
            OnPile::Rename => change(StackChange::Rename(self.answer().to_owned())),
            OnPile::Remove => change(StackChange::Remove),
        };
        // Nobody has seen what a draw pile holds, and a name does not depend on the cards.
        let is_any_card_as_good =
            what == OnPile::Rename || matches!(self.name(key), Some(PlaceName::Draw(_)));
        Ok(if is_any_card_as_good { action } else { self.if_unchanged(key, action) })
    }

    fn deal(self, deck: DeckRef, players: Vec<Player>) -> Result<Action, Refusal> {
        let count = self.answer().parse()?;
        Ok(Action::Deal(Deal { deck, count, players, face: Facing::Down, up_to: false, lowest_first: false }))
    }

    fn on_cards(self, key: PlaceKey, what: OnCards) -> Action {
        let (cards, count) = (self.selection(PlaceRef::Key(key)), self.press.cards.len());
        let draw = |to: DrawnTo| {
            Action::Draw(Draw {
                deck: DeckRef::Pile(key),
                count: Count::Exactly(count.max(1)),
                ..to.draw(DeckId(0))
            })
        };
        let is_all = self.table.piles.iter().any(|pile| pile.key == key && pile.size == count);
        match what {
            OnCards::Draw => draw(DrawnTo::Usual),
            OnCards::DrawToHand => draw(DrawnTo::Hand),
            OnCards::ToHand => {
                Action::Move(Move { from: vec![cards], to: PlaceRef::Hand, face: None, depth: Depth::Top })
            }
            OnCards::Flip if is_all => {
                self.if_unchanged(key, Action::Stack { stack: PlaceRef::Key(key), change: StackChange::Flip })
            }
            OnCards::Flip => Action::Adjust { cards, change: CardChange::Facing(None) },
            OnCards::Sideways(sideways) => Action::Adjust { cards, change: CardChange::Sideways(sideways) },
            OnCards::Count(change) => Action::Adjust { cards, change: CardChange::Counters(change) },
        }
    }

    fn if_unchanged(self, pile: PlaceKey, action: Action) -> Action {
        Action::IfUnchanged(SeenPile(pile, self.press.mark), Box::new(action))
    }

    fn dropped(self, from: Vec<PileSelection>, to: Landing, face: Option<Facing>) -> Action {
        let is_hand = |key| self.player(key).is_ok();
        let onto = if let Landing::Pile(key) = to { self.name(key) } else { None };
        let is_played = from
            .iter()
            .all(|selection| is_hand(selection.pile) && matches!(selection.cards, Selected::At(_)));
        let to = match to {
            Landing::Pile(key) => PlaceRef::Key(key),
            Landing::Felt(at) => PlaceRef::NewStackAt(at),
            Landing::Hand => PlaceRef::Hand,
        };
        let is_open = matches!(to, PlaceRef::NewStackAt(_)) || onto.as_ref().is_some_and(PlaceName::is_stack);
        // The top of another's hand is any card of it.
        if let ([PileSelection { pile, cards: Selected::Top(1), .. }], false, None) =
            (from.as_slice(), is_open, &onto)
            && let Ok(player) = self.player(*pile)
        {
            return Action::Take(player);
        }
        let usual =
            (is_played && is_open || matches!(onto, Some(PlaceName::Discards(_)))).then_some(Facing::Up);
        let from = from.into_iter().map(|PileSelection { pile, mark, cards }| Grab {
            from: PlaceRef::Key(pile),
            cards: match cards {
                Selected::Top(count) => Which::Top(Count::Exactly(count.into())),
                Selected::At(positions) => Which::At(positions),
            },
            seen: Some(mark),
        });
        Action::Drop(Move { from: from.collect(), to, face: face.or(usual), depth: Depth::Top })
    }

    fn score_round(self, round: usize, seated: u16) -> Result<Action, Refusal> {
        let players = self.table.seats.iter().map(|seat| &seat.player);
        let typed: Vec<(&Player, &str)> = match self.press.answers.as_slice() {
            _ if seated != seating(self.table.seats.iter().map(|seat| seat.key)) => {
                return Err(Refusal::OtherPlayers);
            }
            [lines] => by_name(players.collect(), lines)?,
            each if each.len() == players.len() => players.zip(each.iter().map(String::as_str)).collect(),
            _ => return Err(Refusal::OtherPlayers),
        };
        let scored =
            typed.into_iter().filter(|(_, typed)| !typed.trim().is_empty()).map(|(player, typed)| {
                Ok((
                    player.clone(),
                    whole_number(typed).ok_or_else(|| Refusal::NotPoints(player.name.clone()))?,
                ))
            });
        Ok(Action::ScoreRound { round: Some(round), points: scored.collect::<Result<_, Refusal>>()? })
    }

    fn with_selection(self, act: HandAct) -> Result<Action, Refusal> {
        Ok(Action::FromHand { cards: self.picked()?, act })
    }

    fn picked(self) -> Result<Picked, Refusal> {
        let positions = self.press.cards.iter().map(|at| u8::try_from(*at).map_err(|_| Refusal::Gone));
        Ok(Picked::At { positions: positions.collect::<Result<_, _>>()?, seen: self.press.mark })
    }

    fn selection(self, from: PlaceRef) -> Grab {
        Grab { from, cards: Which::At(self.press.cards.clone()), seen: Some(self.press.mark) }
    }

    fn answer(&self) -> &str {
        self.press.answers.first().map_or("", String::as_str)
    }

    fn player(self, seat: PlaceKey) -> Result<Player, Refusal> {
        if let Some(PlaceName::Hand(player)) = self.views.name_at(seat) {
            Ok(player)
        } else {
            Err(Refusal::Gone)
        }
    }

    fn name(&self, key: PlaceKey) -> Option<PlaceName> {
        self.views.name_at(key).filter(|name| !matches!(name, PlaceName::Hand(_)))
    }
}

/// A sign makes it a change. A score below zero is set with `=` in front.
fn change_score(scorer: Player, typed: &str) -> Result<Action, Refusal> {
    let typed = typed.trim();
    let points = whole_number(typed.trim_start_matches('=')).ok_or(Refusal::ScoreChange)?;
    Ok(match typed.starts_with(['+', '-', '−', '–']) {
        true => Action::AddPoints { to: scorer, points },
        false => Action::SetPoints { of: scorer, points },
    })
}

/// Reads lines such as `ada: 12`, in any order. Namesakes take their lines in the order of their seats.
fn by_name<'a>(mut players: Vec<&'a Player>, lines: &'a str) -> Result<Vec<(&'a Player, &'a str)>, Refusal> {
    let read = |line: &'a str| {
        let (name, points) = line.rsplit_once(':').or_else(|| line.rsplit_once(' ')).unwrap_or((line, ""));
        let place = players.iter().position(|player| names::fold(&player.name) == names::fold(name));
        Ok((players.remove(place.ok_or_else(|| Refusal::NoSuchScorer(quote(name.trim())))?), points))
    };
    lines.lines().map(str::trim).filter(|line| !line.is_empty()).map(read).collect()
}
