//! Hold'em as one viewer sees it.

use super::round::{FLOP, HOLE, View};
use super::strength::Strength;
use super::table::{Event, Involvement, Move, Outcome, Share, Table};
use crate::games::context::{self, SceneContext};
use crate::games::playing_card::{faces, spell};
use crate::games::seat::Seat;
use crate::scene::{
    Behavior, Beside, Counter, Markup, Motion, Note, Offer, OfferKey, Pile, PileId, Question, Role, Scene,
    Score, Side, Spot,
};
use crate::text::counted;

/// The command that comes with a typed amount.
pub const RAISE_AS_TYPED: &str = "typed";
const BOARD: PileId = PileId(1);

pub fn rules() -> Markup {
    "No-limit Texas hold'em, for play chips that last one match. Take them all to be the last one in.\n\n\
     **A hand.** The two players after the button post the blinds, and everyone gets two cards. There is a round of \
     betting then, and again after the flop (three shared cards), the turn and the river (one each). With two \
     players, the button posts the small blind.\n\
     **Betting.** Fold, check or call, or raise by at least the big blind and the last raise. You can always go all \
     in, and then play for as much of each other stake as you matched; the rest makes side pots. An all-in of less \
     than a full raise does not reopen the betting.\n\
     **Showdown.** The best five of your two cards and the shared five take the pot, and equal hands split it. A \
     folded hand is never shown.\n\
     **From best to worst:** straight flush, four of a kind, full house, flush, straight, three of a kind, two \
     pair, a pair, high card.\n\
     **Time.** The blinds rise as the hands go by. When your time is up, you check or fold. Three times in a row \
     and you are out."
        .to_owned()
}

pub fn show(view: &View, context: &SceneContext, scene: &mut Scene) {
    let table = &view.table;
    let is_settled = table.turn().is_none();
    for ((seat, shown), chair) in Seat::all(table.chairs.len()).zip(&mut scene.seats).zip(&table.chairs) {
        let hole =
            table.last.shown.iter().find(|(other, _)| *other == seat && is_settled).map(|(_, hole)| hole);
        shown.cards = if chair.standing == Involvement::InHand || hole.is_some() { HOLE } else { 0 };
        shown.showing =
            hole.filter(|_| view.viewer != Some(seat)).map(|hole| faces(hole)).unwrap_or_default();
        shown.score = Some(Score { value: chair.chips.into(), unit: "chip".into() });
        shown.badges.extend((seat == table.button && !chair.is_out()).then(|| "button".to_owned()));
        shown.badges.extend(match chair.standing {
            Involvement::Left => Some("left".to_owned()),
            Involvement::Busted => Some("out".to_owned()),
            Involvement::Folded => Some("folded".to_owned()),
            Involvement::InHand if chair.chips == 0 => Some("all in".to_owned()),
            Involvement::InHand => (chair.bet > 0).then(|| format!("bet {}", chair.bet)),
        });
    }
    let cards = table.board.iter().map(|card| Side::Front(card.face()).into()).collect();
    scene.piles =
        vec![Pile { fanned: true, matters: true, ..context::pile(BOARD, "Board", table.board.len(), cards) }];
    if let Some(seat) = table.turn() {
        scene.counters.push(Counter { name: "Pot".into(), value: table.pot().into() });
        (scene.status.headline, scene.status.detail) =
            (context.turn_of(seat), situation(table, seat, context));
        if !table.last.shown.is_empty() && table.board.is_empty() {
            scene.notes.push(Note::new("Last showdown", recalled(&table.last, context), Beside::Board));
        }
    } else {
        scene.status.headline =
            if table.last.shown.is_empty() { "The hand is over" } else { "Showdown" }.into();
        scene.status.detail = outcome(&table.last, context);
    }
    let recent = table.log.recent();
    scene.motions = context.fresh(recent).iter().flat_map(|event| motions(table, *event)).collect();
    if let Some(seat) = view.viewer {
        show_hand(view, seat, context, scene);
    }
}

fn show_hand(view: &View, seat: Seat, context: &SceneContext, scene: &mut Scene) {
    let (table, chair) = (&view.table, view.table.chair(seat));
    let prompt = match (chair.standing, table.to_call(seat)) {
        (Involvement::Left | Involvement::Busted, _) => "You are out".to_owned(),
        (Involvement::Folded, _) => "You folded".to_owned(),
        _ if table.turn() != Some(seat) => String::new(),
        (_, 0) => "Your turn".to_owned(),
        (_, price) => format!("Your turn: {price} to call"),
    };
    context::hold(scene, prompt, &view.hole, |card| (card.face(), None));
    if chair.standing == Involvement::InHand {
        let held = Strength::of(view.hole.iter().chain(&table.board)).name();
        let text = format!("{} and {held}.", counted(chair.chips, "chip"));
        scene.notes.push(Note::new("You have", text, Beside::Hand));
    }
    let is_on_the_table = |exit: &Outcome| table.turn().is_none() && *exit == table.last;
    if let Some((_, exit)) = table.exits.iter().find(|(out, exit)| *out == seat && !is_on_the_table(exit)) {
        scene.notes.push(Note::new("Your last hand", recalled(exit, context), Beside::Hand));
    }
    scene.offers.extend(offers(table, seat, context));
}

fn offers(table: &Table, seat: Seat, context: &SceneContext) -> Vec<Offer> {
    let (chair, price) = (table.chair(seat), table.to_call(seat));
    let plain = table.moves(seat).into_iter().filter_map(|legal| {
        let (label, role) = match legal {
            Move::Fold => ("Fold".to_owned(), Role::Pass),
            Move::Call if price == 0 => ("Check".to_owned(), Role::Main),
            Move::Call if price == chair.chips => (format!("Call {price}, all in"), Role::Risky),
            Move::Call => (format!("Call {price}"), Role::Main),
            Move::Ready => ("Next hand".to_owned(), Role::Main),
            Move::Raise(_) => return None,
        };
        Some(context.offer(label, &legal).role(role))
    });
    let mut offers: Vec<_> = plain.collect();
    let Some((least, most)) = table.raises(seat).map(|range| range.into_inner()) else { return offers };
    if least < most {
        let amount = |(to, size)| context.offer(format!("To {to} ({size})"), &Move::Raise(to));
        let question = Question {
            label: format!("Raise to, from {least} to {most}"),
            hint: least.to_string(),
            required: true,
            ..Question::default()
        };
        let typed = context
            .offering("Type an amount", &RAISE_AS_TYPED, |command| Behavior::Ask(vec![question], command));
        let amounts = table.useful_raises(seat).into_iter().map(amount).chain([typed]);
        offers.push(
            Offer::new(OfferKey::of("raise"), "Raise", Behavior::Choose(amounts.collect()))
                .role(Role::Advance),
        );
    }
    offers.push(
        context.offer("All in", &Move::Raise(most)).detail(counted(chair.chips, "chip")).role(Role::Risky),
    );
    offers
}

fn situation(table: &Table, seat: Seat, context: &SceneContext) -> Markup {
    let level = table.stakes.level.max(1);
    let left = counted(level - table.hand.saturating_sub(1) % level, "hand");
    let stakes = format!(
        "Hand {}. Blinds are {}/{}, and rise in {left}.",
        table.hand,
        table.small_blind(),
        table.big_blind()
    );
    match table.to_call(seat) {
        0 => format!("{stakes}\nThe pot holds **{}**. {} may check.", table.pot(), context.name(seat)),
        price => format!(
            "{stakes}\nThe pot holds **{}**. It is {price} for {} to call.",
            table.pot(),
            context.name(seat)
        ),
    }
}

fn outcome(outcome: &Outcome, context: &SceneContext) -> Markup {
    let shown = outcome.shown.iter().map(|(seat, hole)| {
        let strength = Strength::of(hole.iter().chain(&outcome.board));
        format!("{} showed {}: {}.", context.name(*seat), spell(hole), strength.name())
    });
    let shares = outcome.shares.iter().map(|share| took(context, Share { with: None, ..*share }));
    shown.chain(shares).collect::<Vec<_>>().join("\n")
}

/// For when its board has been cleared away.
fn recalled(past: &Outcome, context: &SceneContext) -> Markup {
    format!("Board: {}\n{}", spell(&past.board), outcome(past, context))
}

fn took(context: &SceneContext, share: Share) -> Markup {
    let (name, chips) = (context.name(share.seat), share.chips);
    let pot = match (share.is_split, share.is_side_pot) {
        (false, false) => "the pot",
        (false, true) => "a side pot",
        (true, false) => "a share of the pot",
        (true, true) => "a share of a side pot",
    };
    match share.with {
        Some(strength) => format!("{name} took {pot} ({chips}) with {}.", strength.name()),
        None => format!("{name} took {pot} ({chips})."),
    }
}

pub fn line(context: &SceneContext, event: Event) -> Markup {
    match event {
        Event::Dealt { hand, small_blind } => {
            format!("Hand {hand} was dealt, with blinds of {small_blind}/{}.", 2 * small_blind)
        }
        Event::Folded(seat) => format!("{} folded.", context.name(seat)),
        Event::Checked(seat) => format!("{} checked.", context.name(seat)),
        Event::Called { seat, chips, all_in: true } => {
            format!("{} called {chips}, and is all in.", context.name(seat))
        }
        Event::Called { seat, chips, .. } => format!("{} called {chips}.", context.name(seat)),
        Event::Raised { seat, to, all_in: true, .. } => {
            format!("{} went all in, to {to}.", context.name(seat))
        }
        Event::Raised { seat, to, opens: true, .. } => format!("{} bet {to}.", context.name(seat)),
        Event::Raised { seat, to, .. } => format!("{} raised to {to}.", context.name(seat)),
        Event::Turned(FLOP) => "The flop was dealt.".into(),
        Event::Turned(4) => "The turn was dealt.".into(),
        Event::Turned(_) => "The river was dealt.".into(),
        Event::Took(share) => took(context, share),
        Event::Busted(seat) => format!("{} has no chips left, and is out.", context.name(seat)),
        Event::TimedOut(seat) => context.timed_out(seat),
        Event::Departed(seat, why) => {
            format!("{} Their chips are out of the match.", context.departed(seat, why))
        }
    }
}

fn motions(table: &Table, event: Event) -> Vec<Motion> {
    let moved = |from, to, count| Motion::Move { from, to, count, faces: Vec::new() };
    let board = Spot::Pile(BOARD);
    match event {
        Event::Dealt { .. } => {
            table.survivors(table.button).map(|seat| moved(board, seat.into(), HOLE)).collect()
        }
        Event::Turned(size) => vec![moved(table.button.into(), board, if size == FLOP { FLOP } else { 1 })],
        Event::Took(Share { with: Some(_), is_side_pot: false, seat, .. }) => vec![Motion::Flip(seat.into())],
        _ => Vec::new(),
    }
}
