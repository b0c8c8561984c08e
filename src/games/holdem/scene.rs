//! Hold'em as one viewer sees it.

use super::round::{self, FLOP, HOLE, View};
use super::strength::{Strength, best_five};
use super::table::{Event, Involvement, Move, Outcome, Share, Table};
use super::words::{outcome, recalled};
use crate::games::context::{self, SceneContext};
use crate::games::playing_card::{self, faces};
use crate::games::seat::Seat;
use crate::scene::{
    self, Behavior, Beside, Card, Counter, Figure, Input, Markup, Motion, Note, Offer, OfferKey, Pile,
    PileId, Question, Role, Scene, Score, Side, Spot, Unit,
};
use crate::text::counted;

/// The command that comes with a typed amount.
pub const RAISE_AS_TYPED: &str = "typed";
const BOARD: PileId = PileId(1);

pub fn show(view: &View, context: &SceneContext, scene: &mut Scene) {
    let (table, winning) = (&view.table, winning_cards(&view.table));
    for (seat, shown) in Seat::all(table.chairs.len()).zip(&mut scene.seats) {
        show_seat(view, seat, &winning, shown);
    }
    let laid = |card: &playing_card::Card| Card {
        marked: winning.contains(card),
        ..Side::Front(card.face()).into()
    };
    let board = context::pile(BOARD, "Board", table.board.len(), table.board.iter().map(laid).collect());
    scene.piles = vec![Pile { fanned: true, matters: true, room: round::BOARD as u8, ..board }];
    let pots = table.pots().into_iter().enumerate();
    scene.counters.extend(
        pots.map(|(at, pot)| {
            Counter::new(if at == 0 { "Pot" } else { "Side pot" }, Figure::Chips(pot.into()))
        }),
    );
    scene
        .counters
        .push(Counter::new("Blinds", Figure::Word(format!("{}/{}", table.small_blind(), table.big_blind()))));
    (scene.status.headline, scene.status.detail) = status(table, context);
    if table.turn().is_some() && !table.last.shown.is_empty() && table.board.is_empty() {
        scene.notes.push(Note::new("Last showdown", recalled(&table.last, context), Beside::Board));
    }
    if table.stakes.is_open && !table.is_closed {
        let line = |seat| format!("{} {:+}", context.name(seat), table.profit(seat));
        scene.notes.push(Note::new(
            "Up and down",
            Seat::all(table.chairs.len()).map(line).collect::<Vec<_>>().join(" · "),
            Beside::Board,
        ));
    }
    if let Some(seat) = view.viewer {
        show_hand(view, seat, &winning, context, scene);
    }
}

/// The five cards of each hand that took a pot at the showdown on the table.
fn winning_cards(table: &Table) -> Vec<playing_card::Card> {
    let has_taken =
        |seat: Seat| table.is_settled() && table.last.shares.iter().any(|share| share.seat == seat);
    let takers = table.last.shown.iter().filter(|(seat, _)| has_taken(*seat));
    takers.flat_map(|(_, hole)| best_five(&[hole.as_slice(), &table.last.board].concat())).collect()
}

fn show_seat(view: &View, seat: Seat, winning: &[playing_card::Card], shown: &mut scene::Seat) {
    let (table, chair) = (&view.table, view.table.chair(seat));
    let turned_up = if table.is_settled() { &table.last.shown } else { &table.running_out };
    let hole = turned_up.iter().find(|(other, _)| *other == seat).map(|(_, hole)| hole.as_slice());
    shown.cards = if chair.standing == Involvement::InHand || hole.is_some() { HOLE } else { 0 };
    let hole = hole.filter(|_| view.viewer != Some(seat)).unwrap_or_default();
    shown.showing = faces(hole)
        .into_iter()
        .zip(hole)
        .map(|(face, card)| Card { marked: winning.contains(card), ..Side::Front(face).into() })
        .collect();
    shown.score = Some(Score { value: chair.chips.into(), unit: Unit::Chip });
    shown.is_dealer = seat == table.button;
    shown.out |= chair.standing != Involvement::InHand && shown.cards == 0;
    shown.bet = chair.bet.into();
    let shares = table
        .last
        .shares
        .iter()
        .filter(|share| share.seat == seat && table.is_settled() && !table.lacks_players);
    let taken: u32 = shares.map(|share| share.chips).sum();
    if table.is_settled() && table.winner.is_none() && !table.is_closed {
        (shown.active, shown.bet) = (taken > 0, taken.into());
    }
    shown.badges.extend(match chair.standing {
        _ if taken > 0 => Some(format!("took {taken}")),
        Involvement::Left => Some("left".to_owned()),
        Involvement::Busted => Some(if table.stakes.is_open { "no chips" } else { "out" }.to_owned()),
        Involvement::Folded => Some("folded".to_owned()),
        Involvement::Waiting => (!chair.is_absent).then(|| "next hand".to_owned()),
        Involvement::InHand => chair.is_all_in().then(|| "all in".to_owned()),
    });
}

fn status(table: &Table, context: &SceneContext) -> (String, Markup) {
    match table.turn() {
        Some(seat) => (context.turn_of(seat), situation(table, seat, context)),
        None if table.is_closed => {
            (String::new(), format!("The table has closed, after {}.", counted(table.hand, "hand")))
        }
        None if table.lacks_players => (
            "Waiting for players".into(),
            "The next hand is dealt as soon as two players with chips are here.".into(),
        ),
        None if !table.is_settled() => {
            ("All in".into(), format!("The cards are run out for a pot of **{}**.", table.pot()))
        }
        None => (
            if table.last.shown.is_empty() { "The hand is over" } else { "Showdown" }.into(),
            outcome(&table.last, context),
        ),
    }
}

fn show_hand(
    view: &View,
    seat: Seat,
    winning: &[playing_card::Card],
    context: &SceneContext,
    scene: &mut Scene,
) {
    let (table, chair) = (&view.table, view.table.chair(seat));
    let prompt = match (chair.standing, table.to_call(seat)) {
        _ if table.may_rebuy(seat) => "You have no chips left".to_owned(),
        (Involvement::Left | Involvement::Busted, _) => "You are out".to_owned(),
        _ if table.is_settled() => String::new(),
        (Involvement::Folded, _) => "You folded".to_owned(),
        (Involvement::Waiting, _) => "You are dealt in next hand".to_owned(),
        _ if table.turn() != Some(seat) => String::new(),
        (_, 0) => "Your turn".to_owned(),
        (_, price) => format!("Your turn: {price} to call"),
    };
    context::hold(scene, prompt, &view.hole, |card| (card.face(), None));
    for (held, card) in scene.hand.iter_mut().flat_map(|hand| &mut hand.cards).zip(&view.hole) {
        held.marked = winning.contains(card);
    }
    if chair.standing == Involvement::InHand {
        let held = Strength::of(view.hole.iter().chain(&table.board)).name();
        scene.notes.push(Note::new(
            "You have",
            format!("{} and {held}.", counted(chair.chips, "chip")),
            Beside::Hand,
        ));
    }
    let is_on_the_table = |exit: &Outcome| table.is_settled() && exit.board == table.last.board;
    if let Some((_, exit)) = table.exits.iter().find(|(out, exit)| *out == seat && !is_on_the_table(exit)) {
        scene.notes.push(Note::new("Your last hand", recalled(exit, context), Beside::Hand));
    }
    scene.offers.extend(offers(table, seat, context));
}

fn offers(table: &Table, seat: Seat, context: &SceneContext) -> Vec<Offer> {
    let (chair, price) = (table.chair(seat), table.to_call(seat));
    let all_in = |offer: Offer| offer.warning(format!("Put in all your {}?", counted(chair.chips, "chip")));
    let plain = table.moves(seat).into_iter().filter_map(|legal| {
        let offer = |label: &str, role| context.offer(label, &legal).role(role);
        Some(match legal {
            Move::Fold => offer("Fold", Role::Pass),
            Move::Call if price == 0 => offer("Check", Role::Main),
            Move::Call if price == chair.chips => {
                all_in(offer(&format!("Call {price}, all in"), Role::Risky))
            }
            Move::Call => offer(&format!("Call {price}"), Role::Main),
            Move::Ready if table.may_rebuy(seat) => offer("Not now", Role::Pass),
            Move::Ready => offer("Next hand", Role::Advance),
            Move::Show => offer("Show my cards", Role::Other),
            Move::Rebuy => offer(&format!("Rebuy for {}", table.stakes.chips), Role::Advance),
            Move::Raise(_) => return None,
        })
    });
    let mut offers: Vec<_> = plain.collect();
    let Some((least, most)) = table.raises(seat).map(|range| range.into_inner()) else { return offers };
    let raise = |label: String, to: u32| {
        context.offer(label, &Move::Raise(to)).with(|it| it.amount = Some(to.into()))
    };
    let everything =
        all_in(raise("All in".into(), most).detail(counted(chair.chips, "chip")).role(Role::Risky));
    if least == most {
        offers.push(everything);
        return offers;
    }
    let question = Question {
        label: format!("Raise to, from {least} to {most}"),
        hint: least.to_string(),
        input: Input::Range { least: least.into(), most: most.into(), step: table.small_blind().into() },
        required: true,
        ..Question::default()
    };
    let typed =
        context.offering("Type an amount", &RAISE_AS_TYPED, |command| Behavior::Ask(vec![question], command));
    let amounts = table
        .useful_raises(seat)
        .into_iter()
        .map(|(to, size)| raise(format!("To {to} ({size})"), to).detail(size));
    let amounts = Behavior::Choose(amounts.chain([everything, typed]).collect());
    offers.push(Offer::new(OfferKey::of("raise"), "Raise", amounts).role(Role::Advance));
    offers
}

fn situation(table: &Table, seat: Seat, context: &SceneContext) -> Markup {
    let level = table.stakes.level.max(1);
    let rise = match table.stakes.is_open {
        true => String::new(),
        false => {
            format!(" The blinds rise in {}.", counted(level - table.hand.saturating_sub(1) % level, "hand"))
        }
    };
    let turn = match table.to_call(seat) {
        0 => format!("{} may check.", context.subject(seat)),
        price => format!("It is {price} for {} to call.", context.awaited(&[seat])),
    };
    format!("The pot holds **{}**. {turn}\nHand {}.{rise}", table.pot(), table.hand)
}

pub fn motions(table: &Table, event: Event) -> Vec<Motion> {
    let moved = |from, to, count| Motion::Move { from, to, count, faces: Vec::new() };
    let (board, dealer) = (Spot::Pile(BOARD), table.button.into());
    match event {
        Event::Dealt { .. } => {
            table.contenders(table.button).map(|seat| moved(board, seat.into(), HOLE)).collect()
        }
        Event::Turned(size) => vec![moved(dealer, board, if size == FLOP { FLOP } else { 1 })],
        Event::Took(Share { with: Some(_), is_side_pot: false, seat, .. }) | Event::Showed(seat, _) => {
            vec![Motion::Flip(seat.into())]
        }
        _ => Vec::new(),
    }
}
