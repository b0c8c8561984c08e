//! A game file's match as one viewer sees it. Where things lie follows from the kinds of its zones.

use super::View;
use super::offers::{self, Offers};
use super::words::{self, Words};
use crate::deck::GameFile;
use crate::deck::game_file::{SeenBy, Shape, Zone};
use crate::deck::limits::MAX_GALLERY;
use crate::games::context;
use crate::games::seat::Seat;
use crate::scene::{
    Behavior, Beside, Card, Counter, Figure, Held, Moment, MomentKind, Motion, Note, Offer, OfferKey, Pile,
    PileId, PileKind, Scene, Score, Shown, Side, Spot,
};
use crate::script::{self, Event, Happened, Kit, Lying, Mode, Owner, Seen, Text, ZoneId};
use crate::text::{self, counted};

/// The most cards of one zone that are drawn.
const MOST_IN_A_FAN: usize = 40;
const ROOM_FOR_CARDS: usize = 3800;

pub fn show(view: &View, seen: &script::View, words: Words, scene: &mut Scene) {
    show_seats(seen, words, scene);
    let drawn = words.kit.zones().filter(|(id, ..)| is_drawn(*id, seen, words));
    scene.piles = drawn.map(|(id, zone, owner)| pile(id, zone, owner, seen, words)).collect();
    scene.counters.extend(seen.counters.iter().map(|(label, value)| {
        let value = words.plain(value);
        Counter::new(label, value.parse().map_or_else(|_| Figure::Word(words::word(&value)), Figure::Number))
    }));
    scene.notes.extend(
        seen.notes
            .iter()
            .map(|(heading, text)| Note::new(text::plain(heading), words.markup(text), Beside::Both)),
    );
    show_status(view, seen, words, scene);
    for deck in words.kit.sources() {
        if scene.gallery.len() + deck.outside_pictures().len() <= MAX_GALLERY {
            scene.gallery.extend_from_slice(deck.outside_pictures());
        }
    }
    scene.offers.extend(card_list(words.kit));
    let Some(seat) = seen.viewer else {
        scene.hand.iter_mut().for_each(|hand| hand.prompt = "You are dealt in soon".into());
        return;
    };
    show_hand(seat, seen, words, scene);
    if !view.is_halted {
        Offers { seen, words }.add(view.hint.as_ref(), scene);
    }
}

/// What a game's own cards say, since they are in no deck that anybody could browse.
fn card_list(kit: &Kit) -> Option<Offer> {
    let cards =
        kit.sources().iter().filter(|deck| deck.draft().script.is_some()).flat_map(|deck| deck.cards());
    let lines = cards
        .filter(|card| !card.text.is_empty())
        .map(|card| format!("{}: {}", text::bold(&card.name), text::escape(&card.text)));
    let list = text::join_within(lines.collect::<Vec<_>>().into_iter(), "\n", ROOM_FOR_CARDS);
    (!list.is_empty()).then(|| {
        Offer::new(OfferKey::of("cards"), "All the cards", Behavior::Read(list)).shown(Shown::Board(3))
    })
}

fn show_seats(seen: &script::View, words: Words, scene: &mut Scene) {
    for (seat, shown) in (0..).zip(&mut scene.seats) {
        let Some((score, badges)) =
            seen.sight.scores.get(usize::from(seat)).zip(seen.badges.get(usize::from(seat)))
        else {
            shown.badges.push("waiting".into());
            continue;
        };
        let hand = words.kit.hand(seat);
        shown.cards = seen.sight.zone(hand).len();
        shown.score = seen.is_scored.then(|| Score::points(*score));
        shown.is_dealer = words.kit.file().has_a_dealer && seat == seen.dealer;
        shown.out |= seen.out.get(usize::from(seat)) == Some(&true);
        shown.badges.extend(badges.iter().map(|badge| words.plain(badge)));
        let is_on_show = |it: &&Lying<Seen>| matches!(it.card, Seen::Face(_)) && seen.viewer != Some(seat);
        let cards =
            offers::in_order(words.kit, seen, seat).into_iter().filter_map(|at| seen.sight.card((hand, at)));
        shown.showing = cards
            .filter(is_on_show)
            .take(MOST_IN_A_FAN)
            .map(|it| Card { cell: None, ..card(it, words) })
            .collect();
    }
}

/// Hands are drawn at their seats, and a seat's other zones only while they hold cards. So is whatever would crowd a trick.
fn is_drawn(id: ZoneId, seen: &script::View, words: Words) -> bool {
    let has_tricks = words.kit.file().zones.iter().any(|zone| zone.shape == Shape::Trick);
    words.kit.zone(id).is_some_and(|(zone, owner)| {
        zone.shape != Shape::None
            && zone.name != GameFile::HAND
            && (owner == Owner::Table && (zone.shape == Shape::Trick || !has_tricks)
                || !seen.sight.zone(id).is_empty())
    })
}

fn card(lying: &Lying<Seen>, words: Words) -> Card {
    let by = lying.by.map(|seat| words.context.plain(Seat(seat)));
    let caption = Some(text::plain(&lying.mark)).filter(|mark| !mark.is_empty()).or(by);
    Card {
        caption,
        marked: !lying.mark.is_empty(),
        cell: lying.cell,
        by: lying.by.map(usize::from),
        ..words.side(lying).into()
    }
}

fn pile(id: ZoneId, zone: &Zone, owner: Owner, seen: &script::View, words: Words) -> Pile {
    let all = seen.sight.zone(id);
    let shown = if zone.shape == Shape::Pile { 1 } else { MOST_IN_A_FAN };
    let cards = all.iter().skip(all.len().saturating_sub(shown)).map(|it| card(it, words)).collect();
    let seat = if let Owner::Seat(seat) = owner { Some(seat) } else { None };
    let is_shown = zone.seen_by != SeenBy::Everyone && all.iter().any(|it| matches!(it.card, Seen::Face(_)));
    Pile {
        kind: match (zone.shape, zone.seen_by) {
            (Shape::Trick, _) => PileKind::Trick,
            (Shape::Pile, SeenBy::Nobody) if id == words.kit.deck() => PileKind::Draw,
            (Shape::Pile, SeenBy::Everyone) if owner == Owner::Table => PileKind::Discards,
            _ => PileKind::Stack,
        },
        seat: seat.map(usize::from),
        fanned: zone.shape != Shape::Pile,
        matters: is_shown || zone.seen_by != SeenBy::Nobody && (seat.is_none() || seat == seen.viewer),
        ..context::pile(PileId(id.into()), &words::name_of(zone, owner, words), all.len(), cards)
    }
}

fn show_status(view: &View, seen: &script::View, words: Words, scene: &mut Scene) {
    let status = &mut scene.status;
    status.detail = words.markup(&seen.status);
    // Further sentences follow it.
    if words.plain(&seen.status).ends_with(char::is_alphanumeric) {
        status.detail.push('.');
    }
    if let Some(waiting) = &seen.waiting {
        let seats: Vec<_> = waiting.seats.iter().copied().map(Seat).collect();
        status.headline = match (waiting.mode, seats.as_slice()) {
            _ if !waiting.title.is_empty() => words.plain(&waiting.title),
            (Mode::Turn, [seat]) => words.context.turn_of(*seat),
            (Mode::Rest(_), _) => "Have a look".into(),
            _ => format!("Waiting for {}", counted(seats.len(), "player")),
        };
        if matches!(waiting.mode, Mode::Together | Mode::Window(_)) {
            status.detail =
                format!("{} Waiting for {}.", status.detail, words.context.awaited(&seats)).trim().to_owned();
        }
    }
    if let Some(flaw) = &view.fault {
        let next = if view.is_halted {
            "No other move works either, so end the game."
        } else {
            "Another move may work."
        };
        status.detail = format!("⚠️ {}\n{next}", text::escape(&words::fault(words.kit.file(), flaw)));
        status.headline = if view.is_halted {
            "The game cannot go on".into()
        } else {
            std::mem::take(&mut status.headline)
        };
    }
}

fn show_hand(seat: u8, seen: &script::View, words: Words, scene: &mut Scene) {
    let (zone, Some(hand)) = (words.kit.hand(seat), &mut scene.hand) else { return };
    let order = offers::in_order(words.kit, seen, seat);
    let chosen = seen.given.iter().flat_map(script::Choice::cards);
    let held = |(position, at): (u16, &usize)| {
        let lying = seen.sight.card((zone, *at))?;
        let marked = if seen.given.is_some() {
            chosen.clone().any(|place| *place == (zone, *at))
        } else {
            lying.is_new
        };
        Some(Held { caption: card(lying, words).caption, marked, ..Held::new(position, words.side(lying)) })
    };
    hand.cards = (0..).zip(&order).filter_map(held).collect();
    hand.mark = context::mark(&hand.cards.iter().map(|held| held.side.face()).collect::<Vec<_>>());
    if let Some(given) = &seen.given {
        hand.prompt = format!("You chose {}", Offers { seen, words }.name_of(given));
    }
    let own = seen.whispers.iter().chain([&seen.arrangement.1]).filter(|line| !line.is_empty());
    let own: Vec<_> = own.map(|line| words.markup(line)).collect();
    if let Some(latest) = own.last() {
        hand.aside = latest.clone();
        scene.notes.push(Note::new("Only you know", own.join("\n"), Beside::Hand));
    }
}

pub fn motions(event: &Event, seen: &script::View, words: Words) -> Vec<Motion> {
    let spot = |id: ZoneId| match words.kit.zone(id)? {
        _ if is_drawn(id, seen, words) => Some(Spot::Pile(PileId(id.into()))),
        (_, Owner::Seat(seat)) => Some(Spot::Seat(seat.into())),
        _ => (id == words.kit.deck()).then_some(Spot::Seat(seen.dealer.into())),
    };
    let is_a_trick = event.happened.iter().any(|it| matches!(it, Happened::Trick { .. }));
    let motion = |happened: &Happened| match happened {
        // The page sweeps a trick itself, once it has been seen.
        Happened::Moved { from, .. } if is_a_trick && words.kit.zone(*from)?.0.shape == Shape::Trick => None,
        Happened::Moved { from, to, cards } => {
            let faces =
                Text::visible(cards, words.viewer()).filter_map(|card| words.face(card)).take(MOST_IN_A_FAN);
            Some(Motion::Move {
                from: spot(*from)?,
                to: spot(*to)?,
                count: cards.len(),
                faces: faces.collect(),
            })
        }
        Happened::Shuffled(zone) => spot(*zone).filter(|_| is_drawn(*zone, seen, words)).map(Motion::Shuffle),
        Happened::Turned(_) | Happened::HeldUp(_) | Happened::Trick { .. } | Happened::Scored(_) => None,
    };
    event.happened.iter().filter_map(motion).collect()
}

pub fn kind_of(happened: &Happened) -> Option<MomentKind> {
    match happened {
        Happened::HeldUp(_) => Some(MomentKind::Cards),
        Happened::Trick { .. } => Some(MomentKind::Trick),
        Happened::Scored(_) => Some(MomentKind::Scores),
        Happened::Moved { .. } | Happened::Shuffled(_) | Happened::Turned(_) => None,
    }
}

pub fn moment(event: &Event, words: Words) -> Option<Moment> {
    let (happened, kind) = event.happened.iter().rev().find_map(|it| Some((it, kind_of(it)?)))?;
    let face_up = |cards: &[(script::CardId, u16)]| -> Vec<Card> {
        Text::visible(cards, words.viewer())
            .filter_map(|card| words.face(card))
            .map(|face| Side::Front(face).into())
            .collect()
    };
    Some(match happened {
        Happened::Trick { taker, cards } => {
            let played = |&(card, eyes, by): &(script::CardId, u16, Option<u8>)| {
                let caption = by.map(|seat| words.context.plain(Seat(seat)));
                Some(Card { caption, by: by.map(usize::from), ..face_up(&[(card, eyes)]).pop()? })
            };
            let title = format!("{} took the trick", words.context.plain_subject(Seat(*taker)));
            Moment {
                seats: vec![(*taker).into()],
                cards: cards.iter().filter_map(played).collect(),
                ..Moment::new(kind, title)
            }
        }
        Happened::HeldUp(cards) => Moment {
            cards: face_up(cards),
            ..Moment::new(kind, text::shorten(&words.plain(&event.text), 200))
        },
        Happened::Scored(round) => Moment::new(kind, format!("Round {round}")),
        _ => return None,
    })
}
