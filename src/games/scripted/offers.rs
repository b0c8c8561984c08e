//! A file's question as taps on cards, buttons and menus.

use std::cmp::Reverse;

use super::Move;
use super::words::{self, Words};
use crate::games::refusal::{Refusal, require};
use crate::games::seat::Seat;
use crate::scene::{Behavior, Offer, OfferKey, Pick, PileId, Role, Scene, Shown, Spot, Uses};
use crate::script::{self, Choice, Kit, Mode, Owner, Picks, Place, Question, Seen, ZoneId};
use crate::text::{self, counted};

/// More choices than these, or longer labels, go into a menu.
const MOST_BUTTONS: usize = 15;
const LONGEST_BUTTON: usize = 32;
const MOST_SETS: usize = 5;

/// The positions of a seat's cards in the order in which they are shown: by their places, or as the file arranges them, or in
/// suits with red and black in turn, or as their deck lists them.
pub fn in_order(kit: &Kit, seen: &script::View, seat: u8) -> Vec<usize> {
    let mut cards: Vec<_> = seen.sight.zone(kit.hand(seat)).iter().enumerate().collect();
    cards.sort_by_cached_key(|(_, lying)| {
        let Seen::Face(card) = lying.card else { return (lying.cell, Reverse(None), None, None) };
        let arranged = seen.arrangement.0.iter().rev().position(|it| *it == card);
        let in_suits = kit
            .card(card)
            .and_then(|it| it.face())
            .map(|face| ([0, 1, 3, 2].get(face.suit as usize), face.rank));
        (lying.cell, Reverse(arranged), in_suits, kit.printed(card).map(|(_, index)| index))
    });
    cards.into_iter().map(|(at, _)| at).collect()
}

/// The answer that some selected cards of the hand make.
pub fn selected(kit: &Kit, seen: &script::View, positions: &[u16]) -> Result<Picks, Refusal> {
    let question = seen.question.as_ref().ok_or(Refusal::NotYourMove)?;
    let order = in_order(kit, seen, question.seat);
    let pick = |position: &u16| {
        let card = Choice::Card((kit.hand(question.seat), *order.get(usize::from(*position))?));
        question.choices.iter().position(|choice| *choice == card)?.try_into().ok()
    };
    let picks: Option<Picks> = positions.iter().map(pick).collect();
    let mut picks =
        picks.ok_or_else(|| Refusal::rule("One of those cards cannot be chosen now. Select others."))?;
    picks.sort_unstable();
    require(question.allows(&picks), Refusal::rule(format!("Select {}, and try again.", amount(question))))?;
    Ok(picks)
}

fn amount(question: &Question<Place>) -> String {
    match question.sizes().into_inner() {
        (least, most) if least == most => counted(most, "card"),
        (least, most) => format!("{} to {most} cards", least.max(1)),
    }
}

#[derive(Clone, Copy)]
pub struct Offers<'a> {
    pub seen: &'a script::View,
    pub words: Words<'a>,
}

impl Offers<'_> {
    pub fn add(self, hint: Option<&Option<Picks>>, scene: &mut Scene) {
        let (Some(question), Some(waiting)) = (&self.seen.question, &self.seen.waiting) else { return };
        let (context, is_awaited) = (self.words.context, waiting.seats.contains(&question.seat));
        if let Some(hand) = scene.hand.as_mut() {
            hand.prompt = text::shorten(&self.words.plain(&question.wording.prompt), 200);
        }
        if question.count.is_some() {
            self.add_selection(question, scene);
        } else {
            self.add_cards(question, scene);
            self.add_others(question, scene);
        }
        if matches!(waiting.mode, Mode::Window(_) | Mode::Rest(_)) {
            let role = if matches!(waiting.mode, Mode::Rest(_)) { Role::Advance } else { Role::Pass };
            scene.offers.push(context.offer(text::plain(&waiting.pass), &Move::Pass).role(role));
        }
        scene.offers.extend(
            waiting.has_a_way_back.then(|| context.offer("Take it back", &Move::Back).role(Role::Pass)),
        );
        match hint {
            Some(hint) => self.show_hint(question, hint.as_ref(), &waiting.pass, scene),
            None if is_awaited && self.words.kit.file().has_computers && !question.choices.is_empty() => {
                scene.offers.push(
                    context.offer("Hint", &Move::Hint).role(Role::Help).detail("What the computer would do."),
                );
            }
            None => {}
        }
    }

    fn show_hint(self, question: &Question<Place>, hint: Option<&Picks>, pass: &str, scene: &mut Scene) {
        let Some(hand) = &mut scene.hand else { return };
        let advice = match hint.map(Vec::as_slice) {
            None => pass.to_owned(),
            Some(&[pick]) if question.count.is_none() => self.offer(question, pick).label.clone(),
            Some(picks) => format!("{} {}", question.wording.verb, self.name_of(&question.answer(picks))),
        };
        hand.prompt = format!("Hint: {}", text::shorten(&text::plain(&advice), 180));
        let answer = hint.map(|picks| question.answer(picks));
        let positions: Vec<_> =
            answer.iter().flat_map(Choice::cards).filter_map(|place| self.position(*place)).collect();
        hand.cards.iter_mut().for_each(|held| held.marked = positions.contains(&held.position));
    }

    /// A card's position in the viewer's hand as it is shown.
    fn position(self, (zone, at): Place) -> Option<u16> {
        let seat = self.seen.viewer.filter(|seat| self.words.kit.hand(*seat) == zone)?;
        in_order(self.words.kit, self.seen, seat).iter().position(|it| *it == at)?.try_into().ok()
    }

    fn card_name(self, place @ (zone, at): Place) -> String {
        let Some(lying) = self.seen.sight.card(place) else { return String::new() };
        let has_rows = self.seen.sight.zone(zone).iter().any(|it| it.cell.is_some_and(|(_, row)| row > 0));
        match (lying.card, lying.cell) {
            (Seen::Face(card), _) => self.words.spell([card].into_iter()),
            (_, Some((column, row))) if has_rows => format!("row {}, card {}", row + 1, column + 1),
            (_, cell) => format!(
                "card {}",
                1 + self.position(place).map_or(cell.map_or(at, |(column, _)| column.into()), usize::from)
            ),
        }
    }

    fn zone_name(self, id: ZoneId) -> String {
        self.words
            .kit
            .zone(id)
            .map(|(zone, owner)| words::name_of(zone, owner, self.words))
            .unwrap_or_default()
    }

    pub fn name_of(self, choice: &Choice<Place>) -> String {
        let is_foreign = |zone: ZoneId| matches!(self.words.kit.zone(zone), Some((_, Owner::Seat(seat))) if Some(seat) != self.seen.viewer);
        match choice {
            Choice::Card(place) if is_foreign(place.0) => {
                format!("{} of {}", self.card_name(*place), self.zone_name(place.0))
            }
            Choice::Card(place) => self.card_name(*place),
            Choice::Cards(places) if places.is_empty() => "no cards".to_owned(),
            Choice::Cards(places) => {
                places.iter().map(|place| self.card_name(*place)).collect::<Vec<_>>().join(" ")
            }
            Choice::Placed(place, zone) => format!("{} to {}", self.card_name(*place), self.zone_name(*zone)),
            Choice::Word(word) => words::word(word),
            Choice::Number(number) => number.to_string(),
            Choice::Seat(seat) => self.words.context.plain(Seat(*seat)),
            Choice::Zone(zone) => self.zone_name(*zone),
        }
    }

    fn spot(self, zone: ZoneId) -> Spot {
        match self.words.kit.zone(zone) {
            Some((_, Owner::Seat(seat))) if self.words.kit.hand(seat) == zone => Spot::Seat(seat.into()),
            _ => Spot::Pile(PileId(zone.into())),
        }
    }

    fn offer(self, question: &Question<Place>, pick: u16) -> Offer {
        let (choice, wording) = (question.answer(&[pick]), &question.wording);
        let name = text::plain(&self.name_of(&choice));
        let own_label =
            wording.labels.iter().find(|(at, _)| *at == pick).map(|(_, label)| self.words.plain(label));
        let usual = if choice.cards().is_empty() {
            name.clone()
        } else {
            format!("{} {name}", text::plain(&wording.verb))
        };
        let short =
            if own_label.is_none() && choice.cards().len() == 1 && !matches!(choice, Choice::Placed(..)) {
                text::capitalised(&name)
            } else {
                String::new()
            };
        let offer = self
            .words
            .context
            .offer(own_label.unwrap_or(usual), &Move::Choose(question.tag(), vec![pick]))
            .short(short);
        match choice {
            Choice::Placed(_, zone) => offer.onto(self.spot(zone)),
            Choice::Word(word) => offer.with(|it| it.color = self.words.color_of(&word)),
            Choice::Card(_) | Choice::Cards(_) => {
                offer.with(|it| it.target = wording.to.map(|zone| self.spot(zone)))
            }
            Choice::Number(_) | Choice::Seat(_) | Choice::Zone(_) => offer,
        }
    }

    fn add_selection(self, question: &Question<Place>, scene: &mut Scene) {
        let (least, most) = question.sizes().into_inner();
        let among = question
            .choices
            .iter()
            .flat_map(Choice::cards)
            .filter_map(|place| self.position(*place))
            .collect();
        let (context, verb) = (self.words.context, text::plain(&question.wording.verb));
        let pick = |command| Behavior::Pick(Pick { least: least.max(1), most, among, command });
        let selection =
            context.offering(format!("{verb} {}", amount(question)), &Move::Selected(question.tag()), pick);
        let target = question.wording.to.map(|zone| self.spot(zone));
        scene.offers.extend((most > 0).then(|| selection.role(Role::Main).with(|it| it.target = target)));
        let none = || {
            context.offer(format!("{verb} none"), &Move::Choose(question.tag(), Vec::new())).role(Role::Pass)
        };
        scene.offers.extend((least == 0).then(none));
    }

    /// Gives each card that can be chosen by itself its tap, and offers the sets.
    fn add_cards(self, question: &Question<Place>, scene: &mut Scene) {
        let mut singles: Vec<(Place, Vec<Offer>)> = Vec::new();
        let mut sets = Vec::new();
        for (pick, choice) in (0..).zip(&question.choices) {
            match choice.cards() {
                [] => {}
                [place] => match singles.iter_mut().find(|(other, _)| other == place) {
                    Some((_, ways)) => ways.push(self.offer(question, pick)),
                    None => singles.push((*place, vec![self.offer(question, pick)])),
                },
                places => {
                    let among: Option<Vec<_>> = places.iter().map(|place| self.position(*place)).collect();
                    sets.push(
                        self.offer(question, pick)
                            .with(|it| it.uses = among.map(|among| Uses { count: among.len(), among })),
                    );
                }
            }
        }
        let mut elsewhere = Vec::new();
        for (place @ (zone, at), mut ways) in singles {
            let name = text::capitalised(&text::plain(&self.card_name(place)));
            let Some(tap) = (if ways.len() > 1 {
                let label = format!("{} {name}", text::plain(&question.wording.verb));
                Some(Offer::new(OfferKey::of(&("card", place)), label, Behavior::Choose(ways)).short(name))
            } else {
                ways.pop()
            }) else {
                continue;
            };
            let held = scene
                .hand
                .as_mut()
                .zip(self.position(place))
                .and_then(|(hand, at)| hand.cards.get_mut(usize::from(at)));
            let pile = scene.piles.iter_mut().find(|pile| pile.id == PileId(zone.into()));
            let lying = pile.and_then(|pile| {
                (at + pile.cards.len()).checked_sub(pile.count).and_then(|at| pile.cards.get_mut(at))
            });
            match (held, lying) {
                (Some(held), _) => held.tap = Some(tap),
                (_, Some(card)) => {
                    card.tap = Some(Box::new(tap.clone()));
                    elsewhere.push(tap.shown(Shown::Chat));
                }
                _ => elsewhere.push(tap),
            }
        }
        scene.offers.extend(gathered(elsewhere, MOST_BUTTONS, "Choose a card"));
        scene.offers.extend(gathered(sets, MOST_SETS, "Several at once"));
    }

    fn add_others(self, question: &Question<Place>, scene: &mut Scene) {
        let others: Vec<_> =
            (0..).zip(&question.choices).filter(|(_, choice)| choice.cards().is_empty()).collect();
        let mut offers = Vec::new();
        for (pick, choice) in &others {
            let offer =
                self.offer(question, *pick).role(if others.len() == 1 { Role::Main } else { Role::Other });
            let pile = scene
                .piles
                .iter_mut()
                .find(|pile| matches!(choice, Choice::Zone(zone) if pile.id == PileId((*zone).into())));
            pile.into_iter().for_each(|pile| pile.offers.push(offer.clone()));
            offers.push(offer);
        }
        let most = if offers.iter().any(|offer| text::length(&offer.label) > LONGEST_BUTTON) {
            0
        } else {
            MOST_BUTTONS
        };
        scene.offers.extend(gathered(offers, most, &text::plain(&question.wording.verb)));
    }
}

/// The offers as they are, or in one menu if they are too many.
fn gathered(offers: Vec<Offer>, most: usize, label: &str) -> Vec<Offer> {
    if offers.len() <= most {
        return offers;
    }
    let shown = if offers.iter().all(|offer| offer.shown == Shown::Chat) { Shown::Chat } else { Shown::Hand };
    let key = OfferKey::of(&offers.iter().map(|offer| offer.key).collect::<Vec<_>>());
    vec![Offer::new(key, label, Behavior::Menu(offers)).role(Role::Main).shown(shown)]
}
