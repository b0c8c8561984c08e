//! What the board and a hand offer. Each says where its cards come from or go, and is there only if it can work.

use super::request::{scorer_key, scorers};
use super::{DrawnTo, Intent, SceneBuilder, notes};
use crate::deck::{DeckId, LazyDeck};
use crate::scene::{Behavior, Command, Input, Offer, OfferKey, PageId, Pick, Question, Role, Screen, Shown};
use crate::table::{Facing, Gather, PileView, PlaceKey, PlaceName, Player, SeenPile, Sheet, limits};
use crate::text::{self, plain};

/// A form has room for this many fields.
const MOST_QUESTIONS: usize = 5;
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
    Offer { repeats: intent.repeats(), ..Offer::new(intent.key(), label, behavior(Command::of(intent))) }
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
        Offer { label: "Deal…".into(), ..dealing_from(deck) },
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

fn draw_to_hand((deck, name): (DeckId, String)) -> Offer {
    sending(format!("Draw to hand from {name}"), &Intent::Draw(deck, DrawnTo::Hand))
}

impl SceneBuilder<'_> {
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
        let every_turn = [
            Some(Offer::opening("Hand", Screen::Hand).role(Role::Main)),
            self.drawable().map(|(deck, name)| match table.has_hands {
                true => draw_to_hand((deck, name)),
                false => sending(format!("Draw from {name}"), &Intent::Draw(deck, DrawnTo::Usual)),
            }),
            self.drawable().map(|(deck, _)| {
                sending(format!("Turn up a card to {}", self.play_to()), &Intent::Draw(deck, DrawnTo::Stack))
            }),
            self.reshuffle(),
            self.end_turn(),
            self.take_trick(),
        ];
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
        let now_and_then = [
            self.own_seat().is_none().then(|| sending("Join", &Intent::Join).role(Role::Join)),
            Some(Offer::opening("Move cards", Screen::MoveCards)),
            (!table.seats.is_empty()).then(|| Offer::opening("Bet", Screen::InHand(bets_key()))),
            Some(Offer::opening("Details", Screen::Details)),
            table.seats.is_empty().then(|| Offer::browsing("Games", PageId::Games)),
        ];
        shown(Shown::Board(0), every_turn)
            .chain(shown(Shown::Board(1), this_round.into_iter().chain(spreads)))
            .chain(shown(Shown::Board(2), [self.pick_winner()]))
            .chain(shown(Shown::Board(3), now_and_then))
            .chain(shown(Shown::Board(4), self.last_row([])))
            .collect()
    }

    /// What every board ends with. `seldom` goes into its More.
    pub(super) fn last_row(self, seldom: impl IntoIterator<Item = Offer>) -> [Option<Offer>; 4] {
        let table = self.table;
        let sheet = notes::sheet(&table.sheet, usize::MAX);
        let more = [
            (!sheet.is_empty()).then(|| {
                Offer::new(OfferKey::of("score sheet"), "Score sheet", Behavior::Read(sheet))
                    .role(Role::Score)
            }),
            self.change_a_score(),
            self.finish(),
            Some(asking("Roll dice…", [question("Which dice?", "Such as 2d6+1", "2d6")], &Intent::Roll)),
            choosing("turns", "Turns…", self.turn_choices()),
            self.own_seat().map(|_| {
                sending("Leave the table", &Intent::Leave)
                    .role(Role::Exit)
                    .warning("Give up your seat, and discard your cards?")
            }),
            Some(Offer::browsing("Games", PageId::Games)),
        ];
        [
            Some(Offer::opening("Open table", Screen::LiveTable)),
            self.score_round().filter(|_| table.setup.as_ref().is_none_or(|setup| setup.score_sheet)),
            choosing("more", "More…", seldom.into_iter().chain(more.into_iter().flatten()))
                .map(|it| it.role(Role::More)),
            Some(sending("Undo", &Intent::Undo(table.step)).role(Role::Undo).enabled(table.step > 0)),
        ]
    }

    fn finish(self) -> Option<Offer> {
        let is_scored = self.table.seats.iter().any(|seat| seat.points.is_some_and(|points| points != 0));
        let way = |label, lowest_wins| {
            sending(label, &Intent::Finish(self.table.step, lowest_wins))
                .detail("The result is kept, and the scores start again.")
        };
        let ways = [way("The highest score is best", false), way("The lowest score is best", true)];
        choosing("finish", "End the match…", ways).filter(|_| is_scored).map(|offer| offer.role(Role::Score))
    }

    /// Whose score is picked and not typed, so that a slip cannot make a new counter.
    fn change_a_score(self) -> Option<Offer> {
        let change = |(scorer, points): (&Player, Option<i64>)| {
            let points = points.unwrap_or(0);
            let how =
                question(&format!("It is {points} now"), "+5 adds, -5 takes away, 7 or =-7 sets it", "");
            asking(
                plain(&scorer.name),
                [Question { input: Input::Signed, ..how }],
                &Intent::Score(scorer_key(scorer)),
            )
            .detail(text::counted(points, "point"))
        };
        let new = [
            question("Its name", "Such as Pot", ""),
            Question { input: Input::Signed, ..question("Its points", "Such as 50", "") },
        ];
        let choices =
            scorers(self.table).map(change).chain([asking("A new counter…", new, &Intent::NewCounter)]);
        choosing("scores", "Change a score…", choices).map(|offer| offer.role(Role::Score))
    }

    fn under_the_hand(self) -> impl Iterator<Item = Offer> {
        let table = self.table;
        let take_discard = table.discards.and_then(|discards| {
            let top = self.pile(discards.0)?.lying.last()?.seen.card()?.face();
            Some(sending(format!("Take discard: {}", brief(&top.short())), &Intent::TakeDiscard(discards)))
        });
        let usual = [
            self.drawable().map(draw_to_hand),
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
        let poker = [(has_a_pot, Some(self.bets())), (has_a_pot || table.habits.folds, fold)];
        let (used, unused): (Vec<_>, Vec<_>) = poker.into_iter().partition(|(is_used, _)| *is_used);
        let unused =
            choosing("other moves", "Other moves…", unused.into_iter().filter_map(|(_, offer)| offer));
        shown(Shown::Hand, usual)
            .chain(shown(Shown::More, used.into_iter().map(|(_, offer)| offer).chain([unused])))
    }

    fn bets(self) -> Offer {
        let table = self.table;
        let user = self.viewer.map(|(user, _)| user);
        let seated = table.seats.iter().filter_map(|seat| Some((&seat.player, seat.points?)));
        let scores = seated.chain(table.counters.iter().map(|(player, points)| (player, *points)));
        let points = |is_meant: &dyn Fn(&Player) -> bool| {
            scores.clone().find(|it| is_meant(it.0)).map_or(0, |it| it.1)
        };
        let (own, pot) = (points(&|player| player.user == user), points(&|player| player.is(&Player::pot())));
        let stakes = STAKES.map(|stake| sending(format!("Bet {stake}"), &Intent::Bet(Some(stake))));
        let other = asking("Other amount", [question("How much?", "", "")], &Intent::Bet(None));
        let take = sending("Take the pot", &Intent::TakePot).role(Role::Advance).enabled(pot != 0);
        Offer::new(bets_key(), "Bet…", Behavior::Choose(stakes.into_iter().chain([other, take]).collect()))
            .detail(format!("You have {own}. The pot holds {pot}."))
    }

    fn drawable(self) -> Option<(DeckId, String)> {
        let table = self.table;
        table.deck.filter(|_| table.can_draw).map(|deck| (deck, brief(&table.deck_name)))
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

    fn turn_choices(self) -> Vec<Offer> {
        let table = self.table;
        let seats = |intent: fn(PlaceKey) -> Intent| {
            table.seats.iter().map(move |seat| sending(plain(&seat.player.name), &intent(seat.key)))
        };
        let has_turns = table.turn.is_some();
        let choices = [
            choosing("turn", "Give the turn to…", seats(Intent::GiveTurn)),
            choosing("dealer", "Make the dealer…", seats(Intent::GiveDeal)),
            has_turns.then(|| sending("Reverse the order", &Intent::Reverse)),
            has_turns.then(|| sending("Stop taking turns", &Intent::StopTurns)),
        ];
        choices.into_iter().flatten().collect()
    }

    /// One form for a round: a field for each player, or a line each where they are too many.
    pub(super) fn score_round(self) -> Option<Offer> {
        let (seats, round) = (&self.table.seats, Sheet::next_round(&self.table.sheet));
        let names = || seats.iter().map(|seat| plain(&seat.player.name));
        let questions: Vec<_> = match seats.len() {
            0 | 1 => return None,
            2..=MOST_QUESTIONS => names()
                .map(|name| Question { required: false, input: Input::Signed, ..question(&name, "0", "") })
                .collect(),
            _ => {
                let lines: String = names().map(|name| format!("{name}: \n")).collect();
                vec![Question {
                    input: Input::Lines,
                    ..question("Points, a line for each player", "", &lines)
                }]
            }
        };
        let intent = Intent::ScoreRound(round, super::request::seating(self.table));
        Some(asking(format!("Score round {round}"), questions, &intent).role(Role::Score))
    }
}
