//! What the board and a hand offer. Each says where its cards come from or go, and is there only if it can work.

use super::shared::shared;
use super::{DrawnTo, Intent, SceneBuilder};
use crate::deck::{DeckId, LazyDeck};
use crate::scene::{Behavior, Command, Input, Offer, OfferKey, PageId, Pick, Question, Role, Screen, Shown};
use crate::table::{Facing, Gather, PileView, PlaceKey, PlaceName, Player, SeenPile, limits};
use crate::text::{self, plain};

const STAKES: [i64; 8] = [1, 2, 5, 10, 20, 25, 50, 100];
const MOST_SPREADS: usize = 3;
/// Leaves a button's label room for what is done with it.
const LONGEST_NAME: usize = 30;

pub(super) fn brief(name: &str) -> String {
    text::shorten(&plain(name), LONGEST_NAME)
}

/// The key of the hand's list of bets.
pub fn bets_key() -> OfferKey {
    OfferKey::of("bets")
}

fn offering(label: impl Into<String>, intent: &Intent, behavior: impl FnOnce(Command) -> Behavior) -> Offer {
    Offer::new(intent.key(), label, behavior(Command::of(intent))).with(|it| it.repeats = intent.repeats())
}

pub fn sending(label: impl Into<String>, intent: &Intent) -> Offer {
    offering(label, intent, Behavior::Send)
}

pub(super) fn asking(
    label: impl Into<String>,
    questions: impl Into<Vec<Question>>,
    intent: &Intent,
) -> Offer {
    offering(label, intent, |command| Behavior::Ask(questions.into(), command))
}

pub(super) fn question(label: &str, hint: &str, value: &str) -> Question {
    Question {
        label: label.into(),
        hint: hint.into(),
        value: value.into(),
        required: true,
        input: Input::Line,
    }
}

/// A deck's entry in the list from which a browser deals.
pub fn dealing_from(deck: &LazyDeck) -> Offer {
    let each = Question { input: Input::Count, ..question("How many cards each?", "5", "5") };
    asking(plain(deck.name()), [each], &Intent::Deal(deck.id()))
}

/// A deck's entry in a browser's list of decks. Picking it moves no card.
pub fn ways_with(deck: &LazyDeck) -> Offer {
    let ways = vec![
        sending("Draw a card", &Intent::Draw(deck.id(), DrawnTo::Usual)).role(Role::Main),
        dealing_from(deck).with(|it| it.label = "Deal…".into()),
        sending("Put it on the table", &Intent::Lay(deck.id())),
    ];
    Offer::new(OfferKey::of(&deck.id()), plain(deck.name()), Behavior::Choose(ways))
}

pub(super) fn picking(label: impl Into<String>, intent: &Intent) -> Offer {
    exactly(label, intent, 1..=limits::HAND)
}

pub(super) fn exactly(
    label: impl Into<String>,
    intent: &Intent,
    cards: std::ops::RangeInclusive<usize>,
) -> Offer {
    let (least, most) = cards.into_inner();
    offering(label, intent, |command| Behavior::Pick(Pick { least, most, among: Vec::new(), command }))
}

/// Offers further choices, unless there are none.
pub(super) fn choosing(
    key: &str,
    label: impl Into<String>,
    choices: impl IntoIterator<Item = Offer>,
) -> Option<Offer> {
    let choices: Vec<_> = choices.into_iter().collect();
    (!choices.is_empty()).then(|| Offer::new(OfferKey::of(key), label, Behavior::Choose(choices)))
}

pub(super) fn shown(
    shown: Shown,
    offers: impl IntoIterator<Item = Option<Offer>>,
) -> impl Iterator<Item = Offer> {
    offers.into_iter().flatten().map(move |offer| offer.shown(shown))
}

pub(super) fn discard() -> Offer {
    picking("Discard", &Intent::Discard(Facing::Up))
}

fn draw_to_hand((deck, name): (DeckId, &str)) -> Offer {
    sending(format!("Draw to hand from {}", brief(name)), &Intent::Draw(deck, DrawnTo::Hand))
}

fn first_row((deck, has_hands, play_to): (Option<(DeckId, &str)>, bool, &PlaceName)) -> Vec<Offer> {
    let row = [
        Some(Offer::opening("Hand", Screen::Hand).role(Role::Main)),
        deck.map(|(deck, name)| match has_hands {
            true => draw_to_hand((deck, name)),
            false => sending(format!("Draw from {}", brief(name)), &Intent::Draw(deck, DrawnTo::Usual)),
        }),
        deck.map(|(deck, _)| {
            sending(
                format!("Turn up a card to {}", brief(&play_to.to_string())),
                &Intent::Draw(deck, DrawnTo::Stack),
            )
        }),
    ];
    shown(Shown::Board(0), row).collect()
}

fn now_and_then((is_seated, has_players): (bool, bool)) -> Vec<Offer> {
    let row = [
        (!is_seated).then(|| sending("Join", &Intent::Join).role(Role::Join)),
        Some(Offer::opening("Move cards", Screen::MoveCards)),
        has_players.then(|| Offer::opening("Bet", Screen::InHand(bets_key()))),
        Some(Offer::opening("Details", Screen::Details)),
        (!has_players).then(|| Offer::browsing("Games", PageId::Games)),
    ];
    shown(Shown::Board(3), row).collect()
}

fn betting((own, pot): (i64, i64)) -> Vec<Offer> {
    let stakes = STAKES.map(|stake| sending(format!("Bet {stake}"), &Intent::Bet(Some(stake))));
    let other = asking("Other amount", [question("How much?", "", "")], &Intent::Bet(None));
    let take = sending("Take the pot", &Intent::TakePot).role(Role::Advance).enabled(pot != 0);
    let choices = Behavior::Choose(stakes.into_iter().chain([other, take]).collect());
    vec![Offer::new(bets_key(), "Bet…", choices).detail(format!("You have {own}. The pot holds {pot}."))]
}

impl<'a> SceneBuilder<'a> {
    pub(super) fn offers(self) -> Vec<Offer> {
        if let Some(setup) = &self.table.setup {
            return self.of_setup(setup);
        }
        let mut offers = self.on_the_board();
        if self.viewer.is_some() {
            offers.extend(self.under_the_hand());
            offers.extend(self.for_a_selection());
        }
        offers
    }

    fn on_the_board(self) -> Vec<Offer> {
        let table = self.table;
        let every_turn = [self.reshuffle(), self.end_turn(), self.take_trick()];
        // Buttons that come and go stand last, so that a late tap on one cannot land on Deal again.
        let this_round = [
            table.dealt.map(|dealt| {
                let label = if dealt.face == Facing::Up { "Next round" } else { "Deal again" };
                let warning = if dealt.face == Facing::Up {
                    ""
                } else {
                    "Take back everybody's cards, and deal again?"
                };
                sending(label, &Intent::DealAgain(dealt.step)).warning(warning)
            }),
            table
                .dealt
                .filter(|dealt| dealt.face == Facing::Down && dealt.each.is_some() && !dealt.served)
                .map(|dealt| sending("Deal me in", &Intent::DealIn(dealt.step)).role(Role::Advance)),
            table.dealt.filter(|dealt| dealt.up_to).map(|_| sending("Refill hands", &Intent::Refill)),
            table.waiting.map(|stack| sending("Turn over", &Intent::TurnOver(stack))),
            table.waiting.map(|stack| sending("Turn over anonymously", &Intent::TurnOverAnonymously(stack))),
            table.pass.map(|_| sending("Call off the pass", &Intent::CallOffPass)),
        ];
        let spreads = table.spreads.iter().rev().take(MOST_SPREADS);
        let spreads =
            spreads.map(|(step, name)| Some(Offer::opening(brief(&name.to_string()), Screen::Spread(*step))));
        shared((self.drawable(), table.has_hands, &table.play_to), first_row)
            .into_iter()
            .chain(shown(Shown::Board(0), every_turn))
            .chain(shown(Shown::Board(1), this_round.into_iter().chain(spreads)))
            .chain(shown(Shown::Board(2), [self.pick_winner()]))
            .chain(shared((self.own_seat().is_some(), !table.seats.is_empty()), now_and_then))
            .chain(self.last_row([]))
            .collect()
    }

    fn under_the_hand(self) -> impl Iterator<Item = Offer> {
        let table = self.table;
        let take_discard = table.discards.and_then(|discards| {
            let top = self.pile(discards.0)?.lying.last()?.seen.card()?.face();
            Some(sending(format!("Take discard: {}", brief(&top.short())), &Intent::TakeDiscard(discards)))
        });
        let usual = [
            shared(self.drawable(), |deck| deck.map(draw_to_hand).into_iter().collect()).pop(),
            self.reshuffle(),
            take_discard,
            self.take_trick().filter(|_| table.habits.tricks),
            self.end_turn().filter(|_| self.has_the_turn()).map(|offer| offer.role(Role::Advance)),
        ];
        let hand =
            self.own_seat().and_then(|seat| table.seats.get(seat)).filter(|seat| !seat.hand.is_empty());
        let fold = hand.map(|hand| {
            sending("Fold", &Intent::Fold(hand.mark)).role(Role::Risky).warning("Discard your whole hand?")
        });
        // Most games have neither, so until somebody bets or folds they lie one step further on.
        let has_a_pot = table.counters.iter().any(|(counter, _)| counter.is(&Player::pot()));
        let poker = [(has_a_pot, self.bets()), (has_a_pot || table.habits.folds, fold)];
        let (used, unused): (Vec<_>, Vec<_>) = poker.into_iter().partition(|(is_used, _)| *is_used);
        let unused =
            choosing("other moves", "Other moves…", unused.into_iter().filter_map(|(_, offer)| offer));
        shown(Shown::Hand, usual)
            .chain(shown(Shown::More, used.into_iter().map(|(_, offer)| offer).chain([unused])))
    }

    fn bets(self) -> Option<Offer> {
        let table = self.table;
        let user = self.viewer.map(|(user, _)| user);
        let seated = table.seats.iter().filter_map(|seat| Some((&seat.player, seat.points?)));
        let scores = seated.chain(table.counters.iter().map(|(player, points)| (player, *points)));
        let points = |is_meant: &dyn Fn(&Player) -> bool| {
            scores.clone().find(|it| is_meant(it.0)).map_or(0, |it| it.1)
        };
        let (own, pot) = (points(&|player| player.user == user), points(&|player| player.is(&Player::pot())));
        shared((own, pot), betting).pop()
    }

    fn drawable(self) -> Option<(DeckId, &'a str)> {
        let table = self.table;
        table.deck.filter(|_| table.can_draw).map(|deck| (deck, &*table.deck_name))
    }

    /// What stands in for Draw once the deck has run out.
    fn reshuffle(self) -> Option<Offer> {
        let table = self.table;
        let (deck, name) = (table.deck.filter(|_| !table.can_draw)?, brief(&table.deck_name));
        if table
            .piles
            .iter()
            .any(|pile| pile.size > 0 && pile.name == PlaceName::Discards(table.deck_name.clone()))
        {
            let label = format!("Shuffle the discards back into {name}");
            return Some(sending(label, &Intent::Shuffle(deck, Gather::Discards, table.step)));
        }
        let played = self.pile(table.playing?.0).filter(|pile| pile.size > 1)?;
        let label = format!("Shuffle {} back into {name}", brief(&played.name.to_string()));
        Some(sending(label, &Intent::ShufflePlayed(deck, table.step)))
    }

    pub(super) fn play_to(self) -> String {
        brief(&self.table.play_to.to_string())
    }

    pub(super) fn pile(&self, key: PlaceKey) -> Option<&PileView> {
        self.table.piles.iter().find(|pile| pile.key == key)
    }

    pub(super) fn end_turn(self) -> Option<Offer> {
        self.table.turn.as_ref().map(|turn| sending("End turn", &Intent::EndTurn(turn.since)))
    }

    /// Plays that wait to be turned over or judged are no trick.
    fn take_trick(self) -> Option<Offer> {
        let is_a_trick = |SeenPile(key, _): &SeenPile| {
            let mut cards = self.pile(*key).into_iter().flat_map(|pile| &pile.lying);
            self.table.waiting != Some(*key)
                && cards.any(|it| it.seen.card().is_some() && it.played_by.is_some())
        };
        self.table.playing.filter(is_a_trick).map(|stack| sending("Take trick", &Intent::TakeTrick(stack)))
    }

    pub(super) fn pick_winner(self) -> Option<Offer> {
        let (stack, entries) = self.table.judging.as_ref()?;
        let choices = entries.iter().enumerate().map(|(number, entry)| {
            let names: Vec<_> = entry.cards.iter().map(|card| card.face().name()).collect();
            sending(format!("{}. {}", number + 1, names.join(" + ")), &Intent::PickWinner(*stack, number))
        });
        Some(Offer::new(OfferKey::of("winner"), "Pick the winner", Behavior::Menu(choices.collect())))
    }
}
