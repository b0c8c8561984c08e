//! The frame around every game's own scene: the seats, the clock, the ways in and out, and the result.

use super::time::ANNOUNCED_WINDOW;
use super::{AnyGame, Contest, Dealt, Ending, Stage};
use crate::games::about::About;
use crate::games::action::{Action, Step};
use crate::games::rules::{Rules, Wait};
use crate::games::seat::{Player, Seat};
use crate::ids::UserId;
use crate::scene::{
    self, Behavior, Beside, Hand, MomentKind, Note, Offer, OfferKey, PageId, PileId, Role, Scene, Screen,
    Shown, State, Turn,
};
use crate::text;

/// Leaves the lower numbers for a game's piles.
const FIRST_HAND: u32 = 10_000;

impl<R: Rules> Contest<R> {
    pub(super) fn show(&self, viewer: Option<UserId>) -> Scene {
        let mut scene = Scene::new(&self.about().name, self.about().color);
        scene.seats = self.lobby.seats().map(|(seat, player)| self.seat(seat, player)).collect();
        match &self.stage {
            Stage::Lobby => self.show_lobby(viewer, &mut scene),
            Stage::Dealt(dealt) => self.show_round(dealt, viewer, &mut scene),
            Stage::Ended(ending) => self.show_ending(ending, viewer, &mut scene),
        }
        scene
    }

    fn seat(&self, seat: Seat, player: &Player) -> scene::Seat {
        let is_kept = self.is_absent(seat) && self.dealt().is_some_and(|dealt| !dealt.round.is_out(seat));
        let has_teams = self.stage != Stage::Lobby || self.lobby.is_arranged;
        scene::Seat {
            name: text::plain(player.name()),
            user: player.user(),
            hand: PileId(FIRST_HAND + u32::from(seat.0)),
            badges: Vec::from_iter(
                is_kept.then(|| if self.has_gone(seat) { "seat free" } else { "away" }.to_owned()),
            ),
            team: self.lobby.team_of(seat).filter(|_| has_teams).and_then(|team| team.try_into().ok()),
            is_computer: player.user().is_none(),
            ..scene::Seat::default()
        }
    }

    pub(super) fn offer(&self, label: impl Into<String>, action: Action) -> Offer {
        action.offer(self.step, label, Behavior::Send)
    }

    fn show_round(&self, dealt: &Dealt<R>, viewer: Option<UserId>, scene: &mut Scene) {
        let (round, own_seat) = (&dealt.round, viewer.and_then(|user| self.lobby.seat_of(user)));
        let (context, view, outcome) =
            (self.context(dealt, own_seat, u64::MAX), round.view(own_seat), round.outcome());
        let active = match (&outcome, self.wait()) {
            (Some(outcome), _) => outcome.winners().to_vec(),
            (_, Some(Wait::Turn | Wait::Together | Wait::Window(_))) => round.awaited(),
            _ => Vec::new(),
        };
        for (seat, shown) in Seat::all(scene.seats.len()).zip(&mut scene.seats) {
            (shown.active, shown.out) = (active.contains(&seat), round.is_out(seat));
        }
        scene.hand = own_seat.map(|seat| Hand {
            seat: seat.index(),
            is_awaited: active.contains(&seat),
            ..Hand::default()
        });
        (scene.at, scene.sheet) = (dealt.began, self.sheet(round));
        R::show(&view, &self.lobby.options, &context, scene);
        self.show_log(dealt, own_seat, &view, scene);

        if let Some(outcome) = outcome {
            scene.status.headline = self.headline(&outcome);
            scene.result = self.ranking(dealt, &outcome);
            let fate = scene.hand.as_ref().filter(|_| own_seat.is_some_and(|seat| round.is_out(seat)));
            let fate = fate.map(|hand| format!("{}. ", hand.prompt)).unwrap_or_default();
            withhold(scene, &format!("{fate}The game is over"));
            return self.show_rematch(viewer, scene);
        }
        self.show_time(dealt, &active, own_seat, scene);
        let my_hand = Offer::opening("My hand", Screen::Hand).role(Role::Main);
        scene.offers.insert(0, my_hand.shown(Shown::Board(0)));
        let may_resume = dealt.clock.is_paused()
            && (viewer.is_none()
                || own_seat
                    .is_some_and(|it| self.seats_in_play().any(|seat| seat == it && !self.is_absent(it))));
        let last = if may_resume {
            self.offer("Resume", Action::Resume).role(Role::Advance)
        } else {
            rules(self.about())
        };
        scene.offers.extend([last, live_table()].map(|offer| offer.shown(Shown::Board(0))));
        self.offer_a_way_in(viewer, own_seat, scene);
        if let Some(user) = viewer {
            self.offer_ways_out(dealt, user, own_seat, scene);
        }
    }

    fn show_time(&self, dealt: &Dealt<R>, active: &[Seat], own_seat: Option<Seat>, scene: &mut Scene) {
        let context = self.context(dealt, own_seat, u64::MAX);
        if own_seat.is_some_and(|seat| dealt.missed.contains(&seat))
            && let Some(missed) = scene.moments.iter().rfind(|moment| moment.kind == MomentKind::Notice)
        {
            scene.notes.insert(0, Note::new(&missed.title, &missed.text, Beside::Hand));
        }
        if dealt.clock.is_paused() {
            scene.status.headline = "Paused".into();
            scene.status.detail = match dealt.paused_by {
                Some(seat) => format!(
                    "{} paused the game. The clocks are stopped until a player presses Resume.",
                    context.name(seat)
                ),
                None if self.has_people_in_play() => {
                    "The clocks are stopped until a player presses Resume.".into()
                }
                None => "Nobody is at the table, so the game waits until somebody comes back.".into(),
            };
            return withhold(scene, "Paused");
        }
        let is_a_window = matches!(self.wait(), Some(Wait::Window(_)));
        let users: Vec<_> =
            active.iter().filter(|_| !is_a_window).filter_map(|seat| self.person_at(*seat)).collect();
        let status = &mut scene.status;
        let deadline = match own_seat.filter(|seat| active.contains(seat) && !is_a_window) {
            Some(seat) => self.time_is_up(seat),
            None => self.next_time_out(),
        };
        status.deadline = deadline.filter(|_| self.computer_due().is_none());
        status.is_resting = matches!(self.wait(), Some(Wait::Rest(_)));
        let is_announced = matches!(self.wait(), Some(Wait::Window(allowed)) if allowed >= ANNOUNCED_WINDOW);
        status.pinned = is_a_window && !is_announced;
        status.turn = (is_announced || !users.is_empty()).then_some(Turn { number: dealt.turn, users });
        let unshown = self.unshown();
        status.unseen = (!unshown.is_empty()).then_some(self.step.0);
        // Whoever looks at it is being shown it, so only the others hear of the wait.
        if own_seat.is_some_and(|seat| !unshown.is_empty() && !unshown.contains(&seat)) {
            status.detail += &format!(
                "\nI cannot post in this chat, so the clock waits until {} can see this. Any press or command there shows it.",
                context.names(&unshown)
            );
        }
    }

    fn offer_a_way_in(&self, viewer: Option<UserId>, own_seat: Option<Seat>, scene: &mut Scene) {
        let is_kept = |seat: Seat| self.is_absent(seat) && self.seats_in_play().any(|it| it == seat);
        let (label, shown) = match (viewer, own_seat) {
            (_, Some(seat)) if is_kept(seat) => {
                withhold(
                    scene,
                    if self.has_gone(seat) { "Your seat is free" } else { "You are sitting out" },
                );
                ("Take my seat back", Shown::Hand)
            }
            (Some(user), None) if self.vacancy_for(user).is_ok() => ("Join", Shown::Board(1)),
            (None, _) if self.vacancy().is_some() || self.seats_in_play().any(is_kept) => {
                ("Join", Shown::Board(1))
            }
            _ => return,
        };
        scene.offers.push(self.offer(label, Action::Join).role(Role::Join).shown(shown));
    }

    /// The offer that takes a seat's person out, with what that means as its detail.
    pub(super) fn leaving(&self, dealt: &Dealt<R>, seat: Seat) -> Option<Offer> {
        let meaning = match dealt.round.leavers_are_out() {
            _ if dealt.round.is_out(seat) || self.has_gone(seat) => return None,
            true => "You will be out of this match, and cannot return. To keep your seat, sit out instead.",
            false => "Play goes on without you. You can return until somebody else takes your seat.",
        };
        Some(self.offer("Yes, leave", Action::Leave).role(Role::Risky).detail(meaning))
    }

    /// Behind one button, so that none of them lies next to a card.
    fn offer_ways_out(&self, dealt: &Dealt<R>, user: UserId, own_seat: Option<Seat>, scene: &mut Scene) {
        let confirmed = |label: &str, sure: Offer| {
            Offer::new(sure.key, label, Behavior::Choose(vec![sure])).role(Role::Exit)
        };
        let present = own_seat.filter(|seat| !self.is_absent(*seat));
        let mut ways = Vec::new();
        if present.is_some_and(|seat| !dealt.round.is_out(seat)) {
            ways.extend(
                (!dealt.clock.is_paused())
                    .then(|| self.offer("Pause", Action::Pause).detail("Stops the game for everyone.")),
            );
            ways.push(self.offer("Sit out", Action::SitOut).detail("Play goes on, and you keep your seat."));
        }
        ways.extend(
            own_seat.and_then(|seat| self.leaving(dealt, seat)).map(|sure| confirmed("Leave the game", sure)),
        );
        let context = self.context(dealt, own_seat, u64::MAX);
        let free = |seat| {
            let warning = format!(
                "Free {}'s seat? They can come back until somebody else takes it.",
                context.plain(seat)
            );
            self.offer(context.plain(seat), Action::Remove(seat)).warning(warning)
        };
        let others: Vec<_> =
            self.removable().filter(|seat| present.is_some() && Some(*seat) != own_seat).map(free).collect();
        if !others.is_empty() {
            ways.push(Offer::new(
                OfferKey::of("remove"),
                "Free an absent player's seat…",
                Behavior::Choose(others),
            ));
        }
        if self.is_in_charge(user) {
            ways.push(confirmed("End the game", self.confirm_end()));
        }
        let stop = |ways| {
            Offer::new(OfferKey::of("stop"), "Stop…", Behavior::Choose(ways))
                .role(Role::More)
                .shown(Shown::More)
        };
        scene.offers.extend((!ways.is_empty()).then(|| stop(ways)));
    }

    fn show_ending(&self, ending: &Ending, viewer: Option<UserId>, scene: &mut Scene) {
        scene.status.headline = "Game over".into();
        scene.status.detail = match ending {
            Ending::EndedBy(person) => {
                format!("{} ended the game, with no result.", text::bold(&person.name))
            }
            Ending::Abandoned => "Nobody was playing any more, so the game has closed.".to_owned(),
        };
        scene.seats.clear();
        scene.at = self.abandoned_at;
        // Nobody is there to see the board move.
        scene.status.pinned = *ending == Ending::Abandoned;
        self.show_rematch(viewer, scene);
    }

    fn show_rematch(&self, viewer: Option<UserId>, scene: &mut Scene) {
        scene.status.stage = scene::Stage::Over;
        let has_played = viewer.is_none_or(|user| self.lobby.seat_of(user).is_some());
        let rematch = has_played.then(|| self.offer("Rematch", Action::Rematch).role(Role::Advance));
        let others = Offer::browsing("Other games", PageId::Games);
        scene.offers =
            rematch.into_iter().chain([others]).map(|offer| offer.shown(Shown::Board(0))).collect();
    }
}

pub(super) fn rules(about: &About) -> Offer {
    Offer::new(OfferKey::of("rules"), "Rules", Behavior::Read(about.rules.clone()))
}

pub(super) fn live_table() -> Offer {
    Offer::opening("Open table", Screen::LiveTable)
}

/// Takes back the moves that the rules offered. Those on the board keep their places.
fn withhold(scene: &mut Scene, prompt: &str) {
    scene.offers.retain(|offer| matches!(offer.shown, Shown::Board(_)));
    let is_a_move = |offer: &&mut Offer| matches!(&offer.behavior, Behavior::Send(command) if matches!(command.read(), Some((Step(_), Action::Move(_)))));
    scene.offers.iter_mut().filter(is_a_move).for_each(|offer| offer.state = State::Disabled);
    for pile in &mut scene.piles {
        pile.offers.clear();
        pile.cards.iter_mut().for_each(|card| card.tap = None);
    }
    if let Some(hand) = &mut scene.hand {
        prompt.clone_into(&mut hand.prompt);
        hand.is_awaited = false;
        hand.cards.iter_mut().for_each(|held| held.tap = None);
    }
}
