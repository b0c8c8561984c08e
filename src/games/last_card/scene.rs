//! Last Card as one viewer sees it.

use super::card::{BACK, Card, Colour};
use super::round::{Event, HAND_SIZE, Move, Table, View};
use crate::games::context::{self, DISCARDS, DRAW_PILE, SceneContext};
use crate::games::seat::Seat;
use crate::scene::{Behavior, Beside, Markup, Motion, Note, Offer, OfferKey, Role, Scene, Shown, Spot};
use crate::text::counted;

pub fn rules() -> Markup {
    "Everyone gets seven cards. On your turn, play one that matches the top discard's colour, number or sign, or \
     draw. If the card that you draw fits, you may play it at once. Be the first with no cards. Each colour has a \
     shape: ▲ Red, ✸ Yellow, ■ Green and ● Blue.\n\n\
     **Skip**: the next player misses a turn.\n\
     **Reverse**: play turns round. With two players, you go again.\n\
     **Draw Two** +2: the next player draws two and misses a turn.\n\
     **Wild**: play it on anything, and choose the colour.\n\
     **Wild Draw Four** +4: the same, and the next player draws four and misses a turn.\n\n\
     The lobby has three house rules.\n\
     **Stack draws.** Answer a +2 with a +2 or a +4, or a +4 with a +4. Whoever does not draws them all.\n\
     **Draw to play.** Draw until you get a card that fits.\n\
     **Call last card.** Press Last card! before or just after you go down to one. Until the next move, anyone can \
     catch you out for two cards.\n\n\
     **Time.** When your time is up, you draw. Three times in a row and you are out."
        .to_owned()
}

pub fn show(view: &View, context: &SceneContext, scene: &mut Scene) {
    let table = &view.table;
    for ((seat, shown), held) in Seat::all(view.held.len()).zip(&mut scene.seats).zip(&view.held) {
        shown.cards = *held;
        let badges = [
            ("left", table.gone.contains(&seat)),
            ("last card", *held == 1 && table.exposed != Some(seat)),
            ("next", seat == view.next && table.winner.is_none()),
        ];
        shown
            .badges
            .extend(badges.iter().filter(|(_, applies)| *applies).map(|(badge, _)| (*badge).to_owned()));
    }
    let top = table.discards.last();
    let mut discards = context::discards(table.discards.len(), top.map(|card| card.face_as(table.colour)));
    for wild in discards.cards.iter_mut().filter(|_| top.is_some_and(|card| card.0.is_none())) {
        wild.caption = Some(table.colour.label());
    }
    let mut pile = context::draw_pile(view.pile, BACK);
    pile.offers.extend(view.moves.contains(&Move::Draw).then(|| draw(table, context)));
    scene.piles = vec![pile, crate::scene::Pile { matters: true, ..discards }];
    if table.winner.is_none() {
        (scene.status.headline, scene.status.detail) = (context.turn_of(table.turn), demand(view, context));
    }
    match view.viewer {
        Some(seat) => show_hand(view, seat, context, scene),
        None if table.house.calling => {
            scene.offers.push(
                context
                    .offer("Catch", &Move::Catch)
                    .role(Role::Risky)
                    .enabled(table.exposed.is_some())
                    .shown(Shown::Board(0)),
            );
        }
        None => {}
    }
}

fn show_hand(view: &View, seat: Seat, context: &SceneContext, scene: &mut Scene) {
    let table = &view.table;
    let prompt = match view.drawn {
        _ if table.gone.contains(&seat) => "You are out".to_owned(),
        _ if table.turn != seat => String::new(),
        Some(drawn) if view.moves.iter().any(|legal| matches!(legal, Move::Play(..))) => {
            format!("You drew {}: play it or keep it", drawn.name())
        }
        Some(drawn) => format!("You drew {}, which does not fit: keep it to end your turn", drawn.name()),
        None => "Your turn".to_owned(),
    };
    context::hold(scene, prompt, &view.hand, |card| (card.face(), tap(view, card, context)));
    scene.offers.extend(view.moves.iter().filter_map(|legal| match legal {
        Move::Play(..) => None,
        Move::Draw => Some(draw(table, context)),
        Move::Keep => Some(context.offer("Keep it", legal).role(Role::Pass)),
        Move::Call => Some(context.offer("Last card!", legal).role(Role::Advance)),
        Move::Catch => Some(context.offer("Catch", legal).role(Role::Risky)),
    }));
    let house = table.house;
    let in_force = [
        ("Stack draws", house.stacking),
        ("Draw to play", house.draw_to_play),
        ("Call last card", house.calling),
    ];
    let in_force: Vec<_> = in_force.iter().filter(|(_, is_on)| *is_on).map(|(name, _)| *name).collect();
    scene
        .notes
        .extend((!in_force.is_empty()).then(|| Note::new("House rules", in_force.join(" · "), Beside::Hand)));
}

fn draw(table: &Table, context: &SceneContext) -> Offer {
    let label = if table.owed > 0 { format!("Draw {}", table.owed) } else { "Draw".to_owned() };
    context.offer(label, &Move::Draw).role(Role::Main)
}

fn tap(view: &View, card: Card, context: &SceneContext) -> Option<Offer> {
    let play = |colour| Some(Move::Play(card, colour)).filter(|play| view.moves.contains(play));
    if let Some(colour) = card.0 {
        return Some(
            context.offer(format!("Play {}", card.name()), &play(colour)?).short(card.name()).onto(DISCARDS),
        );
    }
    let choice = |colour: Colour| {
        let held = view.hand.iter().filter(|held| held.0 == Some(colour)).count();
        let offer = context.offer(colour.label(), &play(colour)?).detail(format!("You hold {held}."));
        Some(Offer { color: Some(card.face_as(colour).color), ..offer })
    };
    let colours = Behavior::Choose(Colour::ALL.into_iter().map(choice).collect::<Option<_>>()?);
    Some(
        Offer::new(OfferKey::of(&card), format!("Play {}", card.name()), colours)
            .short(card.name())
            .onto(DISCARDS),
    )
}

fn demand(view: &View, context: &SceneContext) -> Markup {
    let table = &view.table;
    let (player, colour) = (context.subject(table.turn), table.colour.label());
    match table.discards.last() {
        _ if view.has_drawn => format!("{player} drew a card, and may play it if it fits."),
        _ if table.owed > 0 => format!("{player} must draw {}, or stack another draw card.", table.owed),
        Some(top @ Card(Some(_), _)) => {
            format!("{player} must match {} **{}**, or draw.", table.colour.shape(), top.name())
        }
        _ => format!("{player} must play **{colour}**, or draw."),
    }
}

pub fn line(context: &SceneContext, event: Event) -> Markup {
    match event {
        Event::Dealt(first) => format!("The first card is {}.", first.name()),
        Event::Played(seat, card @ Card(None, _), colour) => {
            format!("{} played {} and chose {}.", context.name(seat), card.name(), colour.label())
        }
        Event::Played(seat, card, _) => format!("{} played {}.", context.name(seat), card.name()),
        Event::Drew(seat, 0) => format!("{} found nothing left to draw.", context.name(seat)),
        Event::Drew(seat, count) => format!("{} drew {}.", context.name(seat), counted(count, "card")),
        Event::Skipped(seat) => format!("{} missed a turn.", context.name(seat)),
        Event::Reshuffled => "The discards were shuffled into a new pile.".into(),
        Event::Called(seat) => format!("{} called last card!", context.name(seat)),
        Event::Caught { seat, by } => {
            format!("{} caught {} not calling last card!", context.name(by), context.name(seat))
        }
        Event::TimedOut(seat) => context.timed_out(seat),
        Event::Departed(seat, why) => {
            format!("{} Their cards went into the pile.", context.departed(seat, why))
        }
    }
}

pub fn cover() -> Vec<crate::scene::Face> {
    let mut faces: Vec<_> = Card::pack().into_iter().map(Card::face).collect();
    faces.dedup();
    faces.iter().step_by(17).skip(1).take(2).cloned().collect()
}

pub fn caught(event: Event, context: &SceneContext) -> Option<crate::scene::Moment> {
    let Event::Caught { seat, by } = event else { return None };
    let title = format!(
        "{} caught {}!",
        context.plain_subject(by),
        if context.viewer == Some(seat) { "you".into() } else { context.plain(seat) }
    );
    let back = crate::scene::Side::Back(crate::scene::Back::plain(BACK));
    Some(crate::scene::Moment {
        cards: vec![back.into(); 2],
        ..crate::scene::Moment::of_cards(title, seat.index(), [])
    })
}

pub fn motions(view: &View, event: Event) -> Vec<Motion> {
    let (pile, discards) = (Spot::Pile(DRAW_PILE), Spot::Pile(DISCARDS));
    let moved = |from, to, count, card: Option<Card>| Motion::Move {
        from,
        to,
        count,
        faces: Vec::from_iter(card.map(Card::face)),
    };
    match event {
        Event::Dealt(first) => {
            let hands = Seat::all(view.held.len()).map(|seat| moved(pile, seat.into(), HAND_SIZE, None));
            hands.chain([moved(pile, discards, 1, Some(first))]).collect()
        }
        Event::Played(seat, card, _) => vec![moved(seat.into(), discards, 1, Some(card))],
        Event::Drew(seat, count @ 1..) => vec![moved(pile, seat.into(), count, None)],
        Event::Reshuffled | Event::Departed(..) => vec![Motion::Shuffle(pile)],
        _ => Vec::new(),
    }
}
