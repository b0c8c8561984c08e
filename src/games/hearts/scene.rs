//! Hearts as one viewer sees it.

use super::round::{Event, Move, PASSED, SEATS, TRICKS, Table, View, best, onward, points_in};
use crate::deck::Suit;
use crate::games::context::{self, SceneContext};
use crate::games::playing_card::{Card, faces, spell};
use crate::games::seat::Seat;
use crate::scene::{
    self, Behavior, Beside, Counter, Figure, Markup, Moment, MomentKind, Motion, Note, Pick, Pile, PileId,
    PileKind, Role, Scene, Score, Side, Spot,
};
use crate::text::counted;

/// The command that comes with three selected cards.
pub const PASS_THE_PICKED: &str = "pass";
const TRICK: PileId = PileId(1);

pub fn rules() -> Markup {
    "Four players get 13 cards each. Every heart that you take is a point, and the queen of spades is 13. When \
     someone reaches the target, the lowest score takes the match; a tie for it plays another hand.\n\n\
     **Passing.** Before a hand, pass three cards: to the left, next hand to the right, then across, and then not \
     at all.\n\
     **Tricks.** The two of clubs leads. Follow suit if you can. The highest card of the suit that was led takes \
     the trick, and leads the next. Aces are high.\n\
     **Points.** None may be played on the first trick, and no heart may be led until a heart or the queen has been \
     played, unless you hold nothing else.\n\
     **Shooting the moon.** Take all 26 points, and you score none while the others get 26 each.\n\
     **Time.** When your time is up, the bot plays for you. If that happens three times in a row, or you leave, a \
     computer keeps your seat until you take it back."
        .to_owned()
}

pub fn show(view: &View, context: &SceneContext, scene: &mut Scene) {
    let table = &view.table;
    for (seat, shown) in Seat::all(SEATS).zip(&mut scene.seats) {
        shown.cards = table.cards_held(seat);
        shown.score = Some(Score::points(table.score(seat)));
        let taken = table.taken(seat);
        shown.badges.extend((taken > 0 && table.winner.is_none()).then(|| format!("+{taken} this hand")));
    }
    let trick = context::pile(TRICK, "Trick", table.trick().len(), laid(table.trick(), context));
    scene.piles = vec![Pile { kind: PileKind::Trick, matters: true, fanned: true, ..trick }];
    let hearts = if table.is_broken() { "broken" } else { "not broken" };
    scene
        .counters
        .extend(table.winner.is_none().then(|| Counter::new("Hearts", Figure::Word(hearts.into()))));
    (scene.status.headline, scene.status.detail) = status(table, context);
    if let Some((taker, _)) = best(&table.last_trick) {
        let plays = table.last_trick.iter().map(|(seat, card)| format!("{} {card}", context.name(*seat)));
        let plays = plays.collect::<Vec<_>>().join(" · ");
        let taken = took(context, taker, points_in(&table.last_trick));
        scene.notes.push(Note::new("Last trick", format!("{plays}\n{taken}"), Beside::Both));
    }
    if let Some(points) = table.sheet.last().filter(|_| table.plays.len() < SEATS || table.winner.is_some()) {
        let points =
            Seat::all(SEATS).zip(points).map(|(seat, points)| format!("{} +{points}", context.name(seat)));
        scene.notes.push(Note::new("Last hand", points.collect::<Vec<_>>().join(" · "), Beside::Both));
    }
    if let Some(seat) = view.viewer {
        show_hand(view, seat, context, scene);
    }
}

fn show_hand(view: &View, seat: Seat, context: &SceneContext, scene: &mut Scene) {
    let (table, own) = (&view.table, &view.own);
    let distance = table.pass_distance();
    let (receiver, giver) = (onward(seat, distance), onward(seat, SEATS - distance));
    let prompt = if table.passing.contains(&seat) {
        let pick = |command| Behavior::Pick(Pick { least: PASSED, most: PASSED, among: Vec::new(), command });
        let label = format!("Pass three cards {}", direction(distance));
        scene.offers.push(context.offering(label, &PASS_THE_PICKED, pick).role(Role::Main));
        format!("Pass three cards to {}", context.plain(receiver))
    } else if table.turn == Some(seat) {
        match table.trick().first().map(|(_, led)| led.suit()) {
            None => "Your lead".to_owned(),
            Some(led) if own.hand.iter().any(|card| card.suit() == led) => {
                format!("Your turn: follow {}", name(led))
            }
            Some(led) => format!("Your turn: you have no {}", name(led)),
        }
    } else {
        String::new()
    };
    context::hold(scene, prompt, &own.hand, |card| {
        (
            card.face(),
            view.legal.contains(&card).then(|| {
                context.offer(format!("Play {card}"), &Move::Play(card)).short(card.to_string()).onto(TRICK)
            }),
        )
    });
    for (held, card) in scene.hand.iter_mut().flat_map(|hand| &mut hand.cards).zip(&own.hand) {
        held.marked = own.received.contains(card) && own.hand.len() == TRICKS;
    }
    if !own.passed.is_empty() && table.winner.is_none() {
        let mut text = format!("To {}: {}", context.name(receiver), spell(&own.passed));
        if !own.received.is_empty() {
            text = format!("{text}\nFrom {}: {}", context.name(giver), spell(&own.received));
        }
        scene.notes.push(Note::new("Passed", text, Beside::Hand));
    }
}

fn laid(trick: &[(Seat, Card)], context: &SceneContext) -> Vec<scene::Card> {
    let card = |(seat, card): &(Seat, Card)| scene::Card {
        caption: Some(context.plain(*seat)),
        by: Some(seat.index()),
        ..Side::Front(card.face()).into()
    };
    trick.iter().map(card).collect()
}

pub fn moment(view: &View, event: Event, context: &SceneContext) -> Option<Moment> {
    Some(match event {
        Event::Took { seat, .. } => Moment {
            seats: vec![seat.index()],
            cards: laid(&view.table.last_trick, context),
            ..Moment::new(MomentKind::Trick, format!("{} took the trick", context.plain_subject(seat)))
        },
        Event::Moon(seat) => Moment::of_cards(
            format!("🌙 {} shot the moon!", context.plain_subject(seat)),
            seat.index(),
            [super::round::THE_QUEEN.face()],
        ),
        Event::Scored => Moment::new(MomentKind::Scores, format!("Hand {}", view.table.sheet.len())),
        _ => return None,
    })
}

fn status(table: &Table, context: &SceneContext) -> (String, Markup) {
    let hand = table.sheet.len() + 1;
    let goal = if table.target.0 > 1 { format!(", playing to {}", table.target.0) } else { String::new() };
    match (table.winner, table.turn) {
        (Some(winner), _) => {
            let (score, hands) = (counted(table.score(winner), "point"), counted(table.sheet.len(), "hand"));
            (String::new(), format!("{} has the lowest score: {score} after {hands}.", context.name(winner)))
        }
        (None, None) => (
            format!("Passing {}", direction(table.pass_distance())),
            format!("Hand {hand}{goal}. Waiting for {}.", context.awaited(&table.passing)),
        ),
        (None, Some(seat)) => {
            let broken = if table.is_broken() { "Hearts are broken." } else { "Hearts are not broken yet." };
            let trick = table.plays.len() / SEATS + 1;
            (context.turn_of(seat), format!("Hand {hand}{goal}. Trick {trick} of {TRICKS}. {broken}"))
        }
    }
}

fn direction(distance: usize) -> &'static str {
    match distance {
        1 => "left",
        2 => "across",
        _ => "right",
    }
}

fn name(suit: Suit) -> &'static str {
    match suit {
        Suit::Clubs => "clubs",
        Suit::Diamonds => "diamonds",
        Suit::Hearts => "hearts",
        Suit::Spades => "spades",
    }
}

fn took(context: &SceneContext, seat: Seat, points: u32) -> Markup {
    match points {
        0 => format!("{} took the trick.", context.name(seat)),
        _ => format!("{} took the trick, with {}.", context.name(seat), counted(points, "point")),
    }
}

pub fn line(context: &SceneContext, event: Event) -> Markup {
    match event {
        Event::Dealt => "A new hand was dealt.".into(),
        Event::Passed(distance) => format!("Everyone passed three cards {}.", direction(distance)),
        Event::Played(seat, card) => format!("{} played {card}.", context.name(seat)),
        Event::Took { seat, points } => took(context, seat, points),
        Event::Moon(seat) => format!("🌙 {} shot the moon!", context.name(seat)),
        Event::Scored => "The hand was scored.".into(),
        Event::TimedOut(seat) => context.timed_out(seat),
        Event::Departed(seat, why) => format!("{} A computer took the seat.", context.departed(seat, why)),
    }
}

pub fn motions(view: &View, event: Event) -> Vec<Motion> {
    let moved = |from, to, count, cards: &[Card]| Motion::Move { from, to, count, faces: faces(cards) };
    let (trick, seats) = (Spot::Pile(TRICK), Seat::all(SEATS));
    match event {
        Event::Dealt => seats.map(|seat| moved(trick, seat.into(), TRICKS, &[])).collect(),
        Event::Passed(distance) => {
            let pass = |from| {
                let to = onward(from, distance);
                let seen: &[Card] = match view.viewer {
                    Some(viewer) if viewer == from => &view.own.passed,
                    Some(viewer) if viewer == to => &view.own.received,
                    _ => &[],
                };
                moved(from.into(), to.into(), PASSED, seen)
            };
            seats.map(pass).collect()
        }
        Event::Played(seat, card) => vec![moved(seat.into(), trick, 1, &[card])],
        _ => Vec::new(),
    }
}
