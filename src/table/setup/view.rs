//! A set-up's lobby and buttons, as one viewer gets them.

use super::Aim;
use crate::deck::setup::{Audience, Button, Choose, Op, Passing, Setup, Site, Span, StackPlan, Tally, Whom};
use crate::ids::UserId;
use crate::table::piles::{Place, SeatId};
use crate::table::press::ButtonPress;
use crate::table::session::{Entrant, Lobby, Session};
use crate::table::state::Stack;
use crate::table::{Lying, PlaceKey, PlaceName, Player, SeenBy, Table, limits};

/// The cards of one pile that are offered to a button, from the top.
const SELECTABLE: usize = 60;

#[derive(Clone, Debug)]
pub struct LobbyView {
    pub step: u64,
    pub name: String,
    pub description: String,
    pub rules: Vec<String>,
    pub wanted: Span,
    /// Who will run the game without being dealt in, if it needs that.
    pub host: Option<Player>,
    /// Each with the deck that they will play, if each brings one.
    pub players: Vec<(Player, Option<String>)>,
    /// The decks that the set-up suggests bringing. Any other will do too.
    pub own_decks: Vec<String>,
    pub can_start: bool,
    /// Starting would clear cards or scores, so people must be asked first.
    pub clears: bool,
}

#[derive(Clone, Debug)]
pub struct SetupView {
    pub name: String,
    pub rules: Vec<String>,
    pub score_sheet: bool,
    /// Its own buttons pass the turn, so no End turn is needed beside them.
    pub passes_turns: bool,
    /// The stacks whose cards are repeated beside the hand.
    pub beside_hand: Vec<PlaceKey>,
    /// Those of which one card is all that matters, such as a prompt.
    pub on_display: Vec<PlaceKey>,
    /// A latecomer could sit down, and would be dealt in.
    pub has_room: bool,
    pub round_end: Option<RoundEnd>,
    /// Those that can work now. Without a viewer, those that are the same for every player.
    pub buttons: Vec<ButtonView>,
}

/// Why the round seems to be over. Nothing is enforced, so people may play on.
#[derive(Clone, Debug, PartialEq)]
pub enum RoundEnd {
    WentOut(Player),
    PlayedOut,
    /// A counter that began above zero, such as a life total, has run out.
    Spent(Player, String),
}

#[derive(Clone, Debug)]
pub struct ButtonView {
    pub label: String,
    /// A tap presses it: on a card in the hand, or else on the card or the player of one of its choices.
    pub tap: bool,
    /// How many cards of the hand go with it.
    pub from_hand: Option<Span>,
    /// It throws the round's cards in.
    pub ends_round: bool,
    pub ends_turn: bool,
    /// People must be asked first.
    pub ask: bool,
    /// It would end somebody else's turn.
    pub is_out_of_turn: bool,
    /// The board, which is everyone's, cannot show it.
    pub is_personal: bool,
    pub only_adjusts: bool,
    pub only_counts: bool,
    /// The pile that its first move takes from, if it needs no choice.
    pub source: Option<PlaceKey>,
    /// A plain button has one, with nothing chosen.
    pub choices: Vec<(Option<Choice>, ButtonPress)>,
}

#[derive(Clone, Debug)]
pub enum Choice {
    Player(Player),
    Pile(PlaceKey, PlaceName),
    /// `entry` is its play's number, from 0, while it is being judged.
    Card {
        pile: PlaceKey,
        name: PlaceName,
        lying: Lying,
        entry: Option<usize>,
    },
}

impl Lobby {
    pub(in crate::table) fn view(&self, table: &Table) -> LobbyView {
        let Setup { name, description, rules, players: wanted, own_decks, .. } = &self.setup;
        LobbyView {
            step: self.step,
            name: name.clone(),
            description: description.clone(),
            rules: rules.clone(),
            wanted: *wanted,
            host: self.host(table),
            players: self.with_decks().into_iter().map(|it| (it.player, it.deck)).collect(),
            own_decks: own_decks.clone(),
            can_start: wanted.contains(self.players.len()),
            clears: table.is_in_use(),
        }
    }

    /// A host that the table chose for itself stays. Otherwise it is whoever opened the lobby.
    pub(in crate::table) fn host(&self, table: &Table) -> Option<Player> {
        self.setup.host.then(|| table.chosen_host().map_or_else(|| self.opener.clone(), Player::from))
    }

    /// Those who chose no deck get the set-up's in turn.
    pub(in crate::table) fn with_decks(&self) -> Vec<Entrant> {
        let mut defaults = self.setup.own_decks.iter().cycle().cloned();
        let complete =
            |it: &Entrant| Entrant { deck: it.deck.clone().or_else(|| defaults.next()), ..it.clone() };
        self.players.iter().map(complete).collect()
    }
}

impl Table {
    /// At most how many cards, stacks and players the set-up's buttons offer one player. Each is an offer in every scene.
    pub(in crate::table) fn choices(&self) -> usize {
        let Some(session) = &self.session else { return 0 };
        let of_pile = |place| self.piles.size(place).min(selectable_count(self, place));
        let of_button = |button: &Button| match (button.choose, button.select) {
            (Some(Choose::Player), _) => self.seats.len(),
            (Some(Choose::Stack(plan)), _) => session.stacks_of(self, plan).count(),
            (None, Some((_, Site::Stack(plan)))) => session.stacks_of(self, plan).map(of_pile).sum(),
            _ => 1,
        };
        session.setup.buttons.iter().map(of_button).sum()
    }
}

impl Session {
    pub(in crate::table) fn view(&self, table: &Table, viewer: Option<UserId>) -> SetupView {
        let setup = &self.setup;
        let me = viewer.and_then(|viewer| table.seat_of_user(viewer)).map(|seat| seat.id);
        let is_offered = |button: &Button| match viewer {
            // Calling the hands back in is for the host, at a table that has one.
            Some(viewer) if button.ends_round() && table.host.is_some() => table.is_host(viewer),
            Some(viewer) => self.is_offered(table, button.who, me, table.is_host(viewer)),
            None => button.who != Audience::Host && self.is_impersonal(button),
        };
        // Any player can stand in for all of them on a button that is the same for each.
        let me = if viewer.is_some() { me } else { self.players(table).first().copied() };
        let offered = (0..=u8::MAX).zip(&setup.buttons).filter(|(_, button)| is_offered(button));
        let beside = |displayed: bool| {
            let is_beside =
                |plan: &StackPlan| plan.beside_hand && (plan.squared && plan.split.is_none()) == displayed;
            let stacks = table
                .stacks
                .iter()
                .filter(|it| it.plan.and_then(|plan| setup.stack(plan)).is_some_and(is_beside));
            let is_a_rivals = |stack: &Stack| {
                stack.seen_by == SeenBy::Everyone && table.piles.size(Place::Stack(stack.id)) > 0
            };
            let stacks = stacks.filter(|stack| {
                stack.owner.is_none()
                    || viewer.is_some() && stack.owner == me
                    || !displayed && is_a_rivals(stack)
            });
            stacks.map(|stack| table.key_of(Place::Stack(stack.id))).collect()
        };
        // An earlier release may have let a table grow past the limit. Each button then gets a share of it.
        let most = if table.choices() > limits::CHOICES {
            limits::CHOICES / setup.buttons.len().max(1)
        } else {
            usize::MAX
        };
        SetupView {
            name: setup.name.clone(),
            rules: setup.rules.clone(),
            score_sheet: setup.score_sheet,
            passes_turns: setup.has_button_for(|op| matches!(op, Op::Turn(Passing::Next))),
            beside_hand: beside(false),
            on_display: beside(true),
            has_room: setup.buttons.iter().any(Button::ends_round)
                && self.players(table).len() < setup.players.most.into(),
            round_end: self.round_end(table),
            buttons: offered
                .filter_map(|(number, button)| self.button(table, (number, button), me, viewer, most))
                .collect(),
        }
    }

    fn round_end(&self, table: &Table) -> Option<RoundEnd> {
        let setup = &self.setup;
        let dealt: Vec<_> =
            self.players(table).into_iter().filter(|seat| !table.waits_for_a_deal(*seat)).collect();
        let lives =
            (0..).zip(&setup.counters).filter(|(_, plan)| plan.each && plan.start > 0 && plan.most.is_none());
        let spent = lives.flat_map(|life| dealt.iter().map(move |seat| (life, *seat))).find_map(
            |((at, plan), seat)| {
                let player = table
                    .player(seat)
                    .filter(|_| self.value(table, Tally::Counter(at), Some(seat)).is_some_and(|it| it <= 0));
                Some(RoundEnd::Spent(player?.clone(), plan.name.clone()))
            },
        );
        let empty: Vec<_> = dealt.iter().filter(|seat| table.held(**seat) == 0).collect();
        // Where nobody draws, one empty hand only means that the last trick has begun.
        let is_drawn = setup.has_button_for(|op| matches!(op, Op::Move(it) if it.to == Site::Hand));
        let out = match empty.first().filter(|_| setup.score_sheet && setup.deals_hands()) {
            Some(_) if empty.len() == dealt.len() => Some(RoundEnd::PlayedOut),
            Some(seat) if is_drawn => table.player(**seat).cloned().map(RoundEnd::WentOut),
            _ => None,
        };
        spent.or(out).filter(|_| setup.buttons.iter().any(Button::ends_round))
    }

    fn button(
        &self,
        table: &Table,
        (number, button): (u8, &Button),
        me: Option<SeatId>,
        viewer: Option<UserId>,
        most: usize,
    ) -> Option<ButtonView> {
        let from_hand = button.select.filter(|(_, site)| *site == Site::Hand).map(|(span, _)| span);
        let hand = me.map(Place::Hand).filter(|_| from_hand.is_some());
        if from_hand.is_some_and(|span| hand.map_or(0, |hand| table.piles.size(hand)) < span.least.into()) {
            return None;
        }
        let aim = Aim { me, chosen: None, selected: hand.map(|hand| (hand, Vec::new())) };
        let chosen =
            |choice, place| (Some(choice), Some(place), 0, Aim { chosen: Some(place), ..aim.clone() });
        let candidates: Vec<_> = match (button.choose, button.select) {
            (Some(Choose::Player), _) => {
                let others = self.players(table).into_iter().filter(|seat| Some(*seat) != me);
                others
                    .filter_map(|seat| {
                        Some(chosen(Choice::Player(table.player(seat)?.clone()), Place::Hand(seat)))
                    })
                    .collect()
            }
            (Some(Choose::Stack(plan)), _) => self
                .stacks_of(table, plan)
                .map(|it| chosen(Choice::Pile(table.key_of(it), table.name_of(it)), it))
                .collect(),
            (None, Some((_, site))) if site != Site::Hand => {
                let piles = self.piles_to_select_in(table, site, me).into_iter();
                let aimed = |place, at: usize| {
                    let selected =
                        table.piles.cards(place).get(at).map(|placed| (place, vec![placed.card()]));
                    Aim { selected, ..aim.clone() }
                };
                let cards =
                    piles.flat_map(|place| selectable(table, place, viewer).map(move |card| (place, card)));
                cards
                    .take(most)
                    .map(|(place, (at, card))| (Some(card), Some(place), at, aimed(place, at)))
                    .collect()
            }
            _ => vec![(None, None, 0, aim.clone())],
        };
        let anyway = viewer.is_some() && self.interrupted(table, button, me).is_some();
        let source = self.applying(table, &button.steps).next().and_then(|step| match &step.op {
            Op::Move(it) if step.whom == Whom::Me && button.select.is_none() && button.choose.is_none() => {
                self.place(table, it.from, me, &aim).map(|place| table.key_of(place))
            }
            _ => None,
        });
        let press = |(choice, place, card, aim): (_, Option<Place>, usize, Aim)| {
            let (mark, place) = (self.mark(table, button, &aim), place.map(|place| table.key_of(place)));
            let press = ButtonPress { button: number, mark, place, card: card.try_into().ok()?, anyway };
            self.can_work(table, button, &aim).then_some((choice, press))
        };
        let choices: Vec<_> = candidates.into_iter().take(most).filter_map(press).collect();
        let (label, tap, ends_round) =
            (button.label.clone(), button.tap && !anyway && !button.ask, button.ends_round());
        (!choices.is_empty()).then_some(ButtonView {
            label,
            tap,
            from_hand,
            ends_round,
            ends_turn: button.ends_turn(),
            ask: button.ask,
            is_out_of_turn: anyway,
            is_personal: button.who == Audience::Host || !self.is_impersonal(button),
            only_adjusts: button.only_adjusts(),
            only_counts: button.only_counts(),
            source,
            choices,
        })
    }

    /// Whether it is offered alike, with the same mark, to whichever player presses it.
    fn is_impersonal(&self, button: &Button) -> bool {
        let is_mine = |site| self.setup.is_personal(site);
        let reads_mine = |op: &Op| match op {
            Op::Move(it) => is_mine(it.from) || it.once || it.to == Site::Hand,
            Op::Shuffle(site)
            | Op::Reveal(site)
            | Op::Show(site)
            | Op::Judge(site)
            | Op::Straighten(site) => is_mine(*site),
            _ => false,
        };
        let starts_with_my_counter = button.steps.first().is_some_and(|step| match step.op {
            Op::Add(Tally::Counter(index), _) | Op::Set(Tally::Counter(index), _) => {
                step.whom == Whom::Me && self.setup.counter(index).is_some_and(|plan| plan.each)
            }
            _ => false,
        });
        button.choose != Some(Choose::Player)
            && !starts_with_my_counter
            && button.select.is_none_or(|(_, site)| !is_mine(site))
            && button
                .steps
                .iter()
                .all(|step| step.whom == Whom::Everyone || step.whom == Whom::Me && !reads_mine(&step.op))
    }
}

/// How many cards of a pile can be pointed at: every one of a fan, or else the top one.
fn selectable_count(table: &Table, place: Place) -> usize {
    if table.stack_at(place).is_some_and(|stack| stack.fanned) { SELECTABLE } else { 1 }
}

/// Those cards, bottom first.
fn selectable(table: &Table, place: Place, viewer: Option<UserId>) -> impl Iterator<Item = (usize, Choice)> {
    let most = selectable_count(table, place);
    let plays = if table.has_anonymous_plays(place) { table.plays(place) } else { Vec::new() };
    let (pile, name) = (table.key_of(place), table.name_of(place));
    table.lying(place, most, viewer).into_iter().map(move |card| {
        let entry = plays.iter().position(|(_, positions)| positions.contains(&card.position));
        (card.position, Choice::Card { pile, name: name.clone(), lying: card, entry })
    })
}
