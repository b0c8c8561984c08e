//! A set-up's own buttons as offers.

use std::collections::HashMap;

use super::offers::{asking, brief, discard, exactly, sending, shown};
use super::seldom::new_score;

use super::{Intent, SceneBuilder};
use crate::scene::{Behavior, Markup, Offer, OfferKey, PileId, Role, Screen, Shown, Subject};
use crate::table::{ButtonPress, ButtonView, CardView, Choice, Lying, PileView, RoundEnd, SetupView};
use crate::text::{self, bold, plain};

/// With the hand's cards and its menu, this many buttons fill a message.
const MOST_UNDER_THE_HAND: usize = 9;
/// A hand whose cards are no buttons has another row to give.
const MOST_WITHOUT_CARDS: usize = 14;
const MOST_CHOICES_AS_BUTTONS: usize = 11;

pub(super) fn rules(lines: &[String]) -> String {
    lines.iter().map(|line| format!("• {}", text::name(line))).collect::<Vec<_>>().join("\n")
}

pub(super) fn round_end(end: &RoundEnd) -> Markup {
    match end {
        RoundEnd::WentOut(player) => format!("🏁 {} has gone out.", bold(&player.name)),
        RoundEnd::PlayedOut => "🏁 The hands are played out.".into(),
        RoundEnd::Spent(player, counter) => {
            format!("🏁 {} has no {} left.", bold(&player.name), text::name(counter))
        }
    }
}

/// The button that a tap on a card of the hand presses, if one can work now.
pub(super) fn tapped(setup: &SetupView) -> Option<&ButtonView> {
    setup.buttons.iter().find(|button| button.tap && button.from_hand.is_some_and(|span| span.contains(1)))
}

/// One offer, which asks for the button's choice if there is more than one.
pub(super) fn deciding(button: &ButtonView, offer: impl Fn(String, ButtonPress) -> Offer) -> Offer {
    let label = &button.label;
    match button.choices.as_slice() {
        [(None, press)] => offer(label.to_owned(), *press),
        choices => {
            let (mut offers, mut named) = (Vec::new(), HashMap::new());
            for (choice, press) in choices {
                let (name, detail) = choice.as_ref().map(words).unwrap_or_default();
                let alike = *named.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
                let name = if alike == 1 { name } else { format!("{name} #{alike}") };
                offers.push(offer(name, *press).detail(detail));
            }
            Offer::new(key_of(button), label, Behavior::Choose(offers))
        }
    }
}

/// The key of an offer that leads to a button's choices.
pub fn choices_key(press: ButtonPress) -> OfferKey {
    OfferKey::of(&("button", press.button))
}

fn key_of(button: &ButtonView) -> OfferKey {
    button.choices.first().map_or(OfferKey(0), |(_, press)| choices_key(*press))
}

/// A choice's label, and what stands under it.
fn words(choice: &Choice) -> (String, String) {
    match choice {
        Choice::Player(player) => (plain(&player.name), String::new()),
        Choice::Pile(_, name) => (plain(&name.to_string()), String::new()),
        Choice::Card { name, lying, entry, .. } => {
            let Lying { position, seen, .. } = lying;
            let card =
                seen.card().map_or_else(|| format!("Card {}", position + 1), |card| card.face().short());
            match entry {
                Some(entry) => (format!("{}. {card}", entry + 1), String::new()),
                None => {
                    let (pile, face) = (plain(&name.to_string()), seen.card().map(CardView::face));
                    // A pile that is named after its card adds nothing, but what the card does is worth knowing.
                    let detail = face
                        .filter(|_| pile == card)
                        .map(|it| format!("{} · {}", it.card().subtitle, it.text()));
                    let label = if lying.sideways { format!("{card} ↷") } else { card };
                    (label, detail.map_or(pile, |detail| plain(detail.trim_matches([' ', '·']))))
                }
            }
        }
    }
}

impl SceneBuilder<'_> {
    pub(super) fn of_setup(self, setup: &SetupView) -> Vec<Offer> {
        let end_turn = self.end_turn().filter(|_| !setup.passes_turns);
        let (ending, usual): (Vec<_>, Vec<_>) =
            setup.buttons.iter().partition(|button| button.ends_round || button.ask);
        let (untimely, usual): (Vec<_>, Vec<_>) = usual.into_iter().partition(|button| button.is_out_of_turn);
        let usual = usual.into_iter().flat_map(|button| self.of_button(button));
        let mut offers = vec![Offer::opening("Hand", Screen::Hand).role(Role::Main).shown(Shown::Board(0))];
        if self.viewer.is_none() {
            offers.extend(shown(Shown::Board(0), [end_turn]));
            offers.extend(usual.map(|offer| offer.shown(Shown::Board(1))));
        } else {
            let (with_cards, without): (Vec<_>, Vec<_>) = usual.partition(Offer::takes_cards);
            let end_turn = end_turn.filter(|_| self.has_the_turn()).map(|offer| offer.role(Role::Advance));
            let most = if tapped(setup).is_some() { MOST_UNDER_THE_HAND } else { MOST_WITHOUT_CARDS };
            let place = |at| if at < most { Shown::Hand } else { Shown::More };
            offers
                .extend(end_turn.into_iter().chain(without).enumerate().map(|(at, it)| it.shown(place(at))));
            offers.extend(shown(Shown::Hand, [self.pass()]).chain(with_cards));
            offers.extend(self.to_end_the_round(setup, &ending));
            let untimely = untimely.into_iter().flat_map(|button| self.of_button(button));
            let second_step = |offer: Offer| {
                let label = format!("{}, out of turn", offer.label);
                offer
                    .with(|it| it.label = label)
                    .role(Role::Other)
                    .warning("It is not your turn. Do it anyway?")
                    .shown(Shown::More)
            };
            offers.extend(untimely.map(second_step).chain(self.own_counters()));
            offers.extend(self.seldom_with_cards());
            offers.extend(shown(Shown::More, [self.elsewhere(), Some(discard())]));
        }
        let call_off = self.table.pass.map(|_| sending("Call off the pass", &Intent::CallOffPass));
        let join = (setup.has_room && self.own_seat().is_none())
            .then(|| sending("Join", &Intent::Join).role(Role::Join));
        let round = ending
            .iter()
            .filter(|button| !button.is_personal && (self.viewer.is_none() || self.own_seat().is_some()));
        let round = round.flat_map(|button| self.of_button(button)).map(Some);
        let rules = Offer::new(OfferKey::of("rules"), "Rules", Behavior::Read(rules(&setup.rules)));
        offers.extend(shown(Shown::Board(3), [join, Some(rules)].into_iter().chain(round).chain([call_off])));
        let seldom =
            [Offer::opening("Move cards", Screen::MoveCards), Offer::opening("Details", Screen::Details)];
        offers.extend(self.last_row(seldom));
        offers
    }

    /// A hand has the buttons that stand apart where the board cannot show them, and the way on once the round is over.
    fn to_end_the_round(self, setup: &SetupView, ending: &[&ButtonView]) -> Vec<Offer> {
        let is_over = setup.round_end.is_some();
        let score =
            self.score_round().filter(|_| is_over && setup.score_sheet).map(|it| it.role(Role::Advance));
        let place = |button: &ButtonView| match self.own_seat() {
            None => Some(Shown::Hand),
            Some(_) if is_over && button.ends_round => Some(Shown::Hand),
            Some(_) => button.is_personal.then_some(Shown::More),
        };
        let buttons = ending.iter().filter_map(|button| Some((self.of_button(button), place(button)?)));
        score
            .into_iter()
            .chain(buttons.flat_map(|(offers, place)| shown(place, offers.into_iter().map(Some))))
            .collect()
    }

    fn own_counters(self) -> Vec<Offer> {
        let counters = self
            .own_seat()
            .and_then(|seat| self.table.seats.get(seat))
            .into_iter()
            .flat_map(|it| &it.counters);
        let change = |(at, (name, value)): (u8, &(String, i64))| {
            asking(format!("Change my {}…", plain(name)), [new_score(*value)], &Intent::OwnCounter(at))
                .shown(Shown::More)
        };
        (0..).zip(counters).map(change).collect()
    }

    /// The buttons that take cards of this pile. They come before what the free table offers on it.
    pub(super) fn of_setup_on(self, pile: &PileView) -> Vec<Offer> {
        let id = PileId(pile.key.0);
        let buttons = self.table.setup.iter().flat_map(|setup| &setup.buttons);
        let offer = |button: &ButtonView| {
            let is_here = |choice: &Option<Choice>| matches!(choice, Some(Choice::Card { pile: key, .. }) if *key == pile.key);
            let takes_from_it = button.source == Some(pile.key);
            let presses = button
                .choices
                .iter()
                .filter(|(choice, _)| takes_from_it || is_here(choice))
                .map(|(_, press)| *press);
            let (press, among) =
                (presses.clone().next()?, presses.map(|press| press.card).collect::<Vec<_>>());
            let most = if button.only_adjusts { among.len() } else { 1 };
            let mut offer = match takes_from_it || !pile.fanned {
                true => sending(&button.label, &Intent::Button(press)).about(Subject::Pile(id)),
                false => exactly(&button.label, &Intent::Button(press), 1..=most).about(Subject::Cards(id)),
            };
            if let Behavior::Pick(pick) = &mut offer.behavior {
                pick.among = among;
            }
            Some(offer)
        };
        let mut offers: Vec<_> =
            buttons.filter(|it| !it.ask && !it.is_out_of_turn && !it.ends_round).filter_map(offer).collect();
        offers.first_mut().into_iter().for_each(|first| first.role = Role::Main);
        offers
    }

    fn of_button(self, button: &ButtonView) -> Vec<Offer> {
        let send = |label: String, press| match button.only_adjusts {
            true => sending(label, &Intent::Adjusting(press)),
            false => sending(label, &Intent::Button(press)).with(|it| it.repeats = button.only_counts),
        };
        let asked = |offer: Offer| {
            let sure = offer.with(|it| it.label.insert_str(0, "Yes: ")).role(Role::Risky);
            Offer::new(OfferKey::of(&("ask", key_of(button))), &button.label, Behavior::Choose(vec![sure]))
                .detail("What has been seen cannot be unseen.")
        };
        let offers = match button.from_hand {
            Some(span) if button.tap && span.most == 1 => Vec::new(),
            Some(span) => {
                let pick = |label, press| {
                    exactly(label, &Intent::Button(press), span.least.into()..=span.most.into())
                };
                vec![self.with_contents(button, deciding(button, pick)).role(Role::Main)]
            }
            None if self.is_one_tap(button) => {
                let each = button.choices.iter().filter_map(|(choice, press)| {
                    let (name, _) = words(choice.as_ref()?);
                    let is_numbered = matches!(choice, Some(Choice::Card { entry: Some(_), .. }));
                    let label =
                        if is_numbered { name } else { format!("{}: {}", button.label, brief(&name)) };
                    Some(send(label, *press).role(Role::Advance))
                });
                each.collect()
            }
            None if button.ends_turn => vec![deciding(button, send).role(Role::Advance)],
            None => vec![deciding(button, send)],
        };
        if button.ask { offers.into_iter().map(asked).collect() } else { offers }
    }

    /// Players, and cards in the middle of the table, get a button each. One's own cards would be
    /// mistaken for those in the hand.
    fn is_one_tap(self, button: &ButtonView) -> bool {
        let is_shared = |choice: &Option<Choice>| match choice {
            Some(Choice::Card { pile, .. }) => self.pile(*pile).is_some_and(|pile| pile.seat.is_none()),
            other => matches!(other, Some(Choice::Player(_))),
        };
        button.tap
            && button.choices.len() <= MOST_CHOICES_AS_BUTTONS
            && button.choices.iter().all(|it| is_shared(&it.0))
    }

    /// Says what each stack holds, where one is to be chosen.
    fn with_contents(self, button: &ButtonView, mut offer: Offer) -> Offer {
        if let Behavior::Choose(offers) = &mut offer.behavior {
            for (offer, (choice, _)) in offers.iter_mut().zip(&button.choices) {
                let Some(Choice::Pile(key, _)) = choice else { continue };
                let cards = self.pile(*key).into_iter().flat_map(|pile| &pile.lying);
                let names: Vec<_> = cards.filter_map(|it| Some(it.seen.card()?.face().short())).collect();
                offer.detail = names.join(" ");
            }
        }
        offer
    }
}
