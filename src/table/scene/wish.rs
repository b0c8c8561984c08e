//! The action that an intent comes to.

use sha2::{Digest, Sha256};

use super::intent::{Grip, Gripped, InLobby, Intent, Landing, OnCards, OnPile};
use crate::deck::{DeckId, names};
use crate::ids::Person;
use crate::scene::Press;
use crate::table::{
    Action, CardChange, Count, Deal, DeckRef, Depth, Draw, DrawTo, Facing, Gather, Grab, HandAct, LobbyAct,
    Move, Picked, PlaceKey, PlaceName, PlaceRef, Player, Refusal, StackChange, TableView, TurnChange, Which,
};

/// Undo needs the table's history, so it is no action.
pub enum Wish {
    Act(Action),
    Undo(u64),
}

impl Wish {
    /// `table` is the public view.
    pub fn of(press: &Press, asker: &Person, table: &TableView) -> Result<Self, Refusal> {
        match press.command.read().ok_or(Refusal::Gone)? {
            Intent::Undo(step) => Ok(Self::Undo(step)),
            intent => Asked { press, asker, table }.action(intent).map(Self::Act),
        }
    }
}

/// Tells a form for these players from one for others.
pub(super) fn seating(table: &TableView) -> u16 {
    let keys: Vec<_> = table.seats.iter().flat_map(|seat| seat.key.0.to_be_bytes()).collect();
    Sha256::digest(keys).first_chunk().copied().map_or(0, u16::from_be_bytes)
}

#[derive(Clone, Copy)]
struct Asked<'a> {
    press: &'a Press,
    asker: &'a Person,
    table: &'a TableView,
}

impl Asked<'_> {
    fn action(self, intent: Intent) -> Result<Action, Refusal> {
        let play = |to, face| self.with_selection(HandAct::Play { to, face });
        Ok(match intent {
            Intent::Draw(deck) => Action::Draw(Draw::one(deck, DrawTo::Place(PlaceRef::Hand))),
            Intent::TurnUp(deck) => Action::Draw(Draw::one(deck, DrawTo::Place(PlaceRef::Playing))),
            Intent::Reshuffle(deck, step) => {
                Action::Shuffle { deck: DeckRef::Id(deck), what: Gather::Discards, seen: Some(step) }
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
            Intent::Note(text) => Action::Note { text, about: None, private: false },
            Intent::Lobby(opened, what) => Action::Lobby { opened: Some(opened), act: self.in_lobby(what)? },
            Intent::Button(press) => Action::Press {
                press,
                cards: (!self.press.cards.is_empty()).then(|| self.picked()).transpose()?,
            },
            Intent::Roll => Action::Roll(self.answer().parse()?),
            Intent::SetScore => self.set_score()?,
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
            Intent::Card(position, mark, intent) => {
                let press = Press { cards: vec![position], mark, ..self.press.command.clone().into() };
                Asked { press: &press, ..self }.action(*intent)?
            }
            Intent::Pile(pile, what) => self.on_pile(pile, what)?,
            Intent::Cards(pile, what) => Action::Adjust {
                cards: self.selection(PlaceRef::Key(pile)),
                change: match what {
                    OnCards::Sideways(sideways) => CardChange::Sideways(sideways),
                    OnCards::Over => CardChange::Facing(None),
                    OnCards::Count(change) => CardChange::Counters(change),
                },
            },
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
        let draw = |to| Action::Draw(Draw { deck: DeckRef::Pile(key), ..Draw::one(DeckId(0), to) });
        Ok(match what {
            OnPile::Draw => draw(DrawTo::HandIfDealt),
            OnPile::ToHand if matches!(self.name(key), Some(PlaceName::Draw(_))) => {
                draw(DrawTo::Place(PlaceRef::Hand))
            }
            OnPile::ToHand => {
                let from = vec![Grab::new(pile, Which::Top(Count::ONE))];
                Action::Move(Move { from, to: PlaceRef::Hand, face: None, depth: Depth::Top })
            }
            OnPile::Gather(what) => Action::Shuffle { deck, what, seen: None },
            OnPile::Deal => Action::Deal(Deal {
                deck,
                count: self.answer().parse()?,
                players: Vec::new(),
                face: Facing::Down,
                up_to: false,
                lowest_first: false,
            }),
            OnPile::Peek => Action::Peek { from: pile, count: self.answer().parse()? },
            OnPile::Flip => change(StackChange::Flip),
            OnPile::Shuffle => change(StackChange::Shuffle),
            OnPile::Sort => change(StackChange::Sort),
            OnPile::Fan(fanned) => change(StackChange::Fan(Some(fanned))),
            OnPile::Rename => change(StackChange::Rename(self.answer().to_owned())),
            OnPile::Remove => change(StackChange::Remove),
        })
    }

    fn dropped(self, from: Vec<Grip>, to: Landing, face: Option<Facing>) -> Action {
        let is_hand = |key| self.player(key).is_ok();
        let onto = if let Landing::Pile(key) = to { self.name(key) } else { None };
        let is_played = from.iter().all(|grip| is_hand(grip.pile) && matches!(grip.cards, Gripped::At(_)));
        let to = match to {
            Landing::Pile(key) => PlaceRef::Key(key),
            Landing::Felt(at) => PlaceRef::NewStackAt(at),
            Landing::Hand => PlaceRef::Hand,
        };
        let is_open = matches!(to, PlaceRef::NewStackAt(_)) || onto.is_some_and(PlaceName::is_stack);
        // The top of another's hand is any card of it.
        if let ([Grip { pile, cards: Gripped::Top(1), .. }], false, None) = (from.as_slice(), is_open, onto)
            && let Ok(player) = self.player(*pile)
        {
            return Action::Take(player);
        }
        let usual =
            (is_played && is_open || matches!(onto, Some(PlaceName::Discards(_)))).then_some(Facing::Up);
        let from = from.into_iter().map(|Grip { pile, mark, cards }| Grab {
            from: PlaceRef::Key(pile),
            cards: match cards {
                Gripped::Top(count) => Which::Top(Count::Exactly(count.into())),
                Gripped::At(positions) => Which::At(positions),
            },
            seen: Some(mark),
        });
        Action::Drop(Move { from: from.collect(), to, face: face.or(usual), depth: Depth::Top })
    }

    fn set_score(self) -> Result<Action, Refusal> {
        let (name, points) = self.answer().trim().rsplit_once([' ', ':']).ok_or(Refusal::NameAndPoints)?;
        let name = name.trim().trim_end_matches(':');
        let scorers = self
            .table
            .seats
            .iter()
            .map(|seat| &seat.player)
            .chain(self.table.counters.iter().map(|it| &it.0));
        let known = scorers.into_iter().find(|player| names::fold(&player.name) == names::fold(name));
        let of = known.cloned().unwrap_or_else(|| Player::named(name));
        Ok(Action::SetPoints { of, points: points.parse().map_err(|_| Refusal::NameAndPoints)? })
    }

    fn score_round(self, round: usize, seated: u16) -> Result<Action, Refusal> {
        let (seats, answers) = (&self.table.seats, &self.press.answers);
        let typed: Vec<_> = match answers.as_slice() {
            [lines] => lines.lines().filter_map(|line| Some(line.rsplit_once(':')?.1)).collect(),
            each => each.iter().map(String::as_str).collect(),
        };
        if seated != seating(self.table) || typed.len() != seats.len() {
            return Err(Refusal::OtherPlayers);
        }
        let scored =
            seats.iter().zip(typed).filter(|(_, typed)| !typed.trim().is_empty()).map(|(seat, typed)| {
                let points = typed.trim().replace('−', "-").parse();
                Ok((seat.player.clone(), points.map_err(|_| Refusal::NotPoints(seat.player.name.clone()))?))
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
        self.table.seats.iter().find(|it| it.key == seat).map(|seat| seat.player.clone()).ok_or(Refusal::Gone)
    }

    fn name(&self, key: PlaceKey) -> Option<&PlaceName> {
        self.table.piles.iter().find(|pile| pile.key == key).map(|pile| &pile.name)
    }
}
