//! A set-up's own buttons as offers.

use std::collections::HashMap;

use super::offers::{brief, exactly, sending, shown};
use super::{Intent, SceneBuilder};
use crate::scene::{Behavior, Offer, OfferKey, Role, Screen, Shown};
use crate::table::{ButtonPress, ButtonView, CardView, Choice, Lying, SetupView};
use crate::text::{self, plain};

/// With the hand's cards and its menu, this many buttons fill a message.
const MOST_UNDER_THE_HAND: usize = 9;
/// A hand whose cards are no buttons has another row to give.
const MOST_WITHOUT_CARDS: usize = 14;
const MOST_CHOICES_AS_BUTTONS: usize = 11;

pub(super) fn rules(lines: &[String]) -> String {
    lines.iter().map(|line| format!("• {}", text::name(line))).collect::<Vec<_>>().join("\n")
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
fn key_of(button: &ButtonView) -> OfferKey {
    OfferKey::of(&("button", button.choices.first().map(|(_, press)| press.button)))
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
            // The board cannot show the buttons of a host who is not dealt in.
            let ending = ending.iter().filter(|_| self.own_seat().is_none());
            offers.extend(ending.flat_map(|button| self.of_button(button)).map(|it| it.shown(Shown::Hand)));
            let seldom = [Some(self.elsewhere()), Some(self.discard())];
            offers.extend(shown(Shown::More, self.seldom_with_cards().chain(seldom)));
        }
        let call_off = self.table.pass.map(|_| sending("Call off the pass", &Intent::CallOffPass));
        let round = ending.iter().filter(|_| self.viewer.is_none() || self.own_seat().is_some());
        let round = round.flat_map(|button| self.of_button(button)).map(Some);
        let rules = Offer::new(OfferKey::of("rules"), "Rules", Behavior::Read(rules(&setup.rules)));
        offers.extend(shown(Shown::Board(3), [Some(rules)].into_iter().chain(round).chain([call_off])));
        let seldom =
            [Offer::opening("Move cards", Screen::MoveCards), Offer::opening("Details", Screen::Details)];
        offers.extend(shown(Shown::Board(4), self.last_row(seldom)));
        offers
    }

    fn of_button(self, button: &ButtonView) -> Vec<Offer> {
        let send = |label: String, press| sending(label, &Intent::Button(press));
        match button.from_hand {
            Some(span) if button.tap && span.most == 1 => Vec::new(),
            Some(span) => {
                let pick = |label, press| {
                    exactly(label, &Intent::Button(press), span.least.into()..=span.most.into())
                };
                vec![self.with_contents(button, deciding(button, pick)).role(Role::Main)]
            }
            None if let (true, [(None, press)]) = (button.ask, &button.choices[..]) => {
                let sure = send(format!("Yes: {}", button.label), *press).role(Role::Risky);
                vec![
                    Offer::new(key_of(button), &button.label, Behavior::Choose(vec![sure]))
                        .detail("What has been seen cannot be unseen."),
                ]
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
            None => vec![deciding(button, send)],
        }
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
