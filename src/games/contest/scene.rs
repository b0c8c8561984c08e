//! The lobby's scene, and the frame around every game's own.

use super::time::ANNOUNCED_WINDOW;
use super::{AnyGame, Contest, Dealt, Ending, Stage};
use crate::games::action::{Action, Step};
use crate::games::context::duration;
use crate::games::lobby::TURN_LIMITS;
use crate::games::rules::{LobbyOptions, Rules, Wait};
use crate::games::seat::Seat;
use crate::ids::UserId;
use crate::scene::{
    self, Behavior, Beside, Hand, Note, Offer, OfferKey, PageId, PileId, Role, Scene, Screen, Shown, State,
    Turn,
};
use crate::text;

/// Leaves the lower numbers for a game's piles.
const FIRST_HAND: u32 = 100;

impl<R: Rules> Contest<R> {
    pub(super) fn show(&self, viewer: Option<UserId>) -> Scene {
        let mut scene = Scene::new(R::ABOUT.name, R::ABOUT.color);
        let seats = (FIRST_HAND..).zip(self.lobby.seats()).map(|(id, (seat, player))| scene::Seat {
            name: text::plain(player.name()),
            user: player.user(),
            hand: PileId(id),
            badges: Vec::from_iter(self.is_marked_as_a_computer(seat).then(|| "computer".to_owned())),
            ..scene::Seat::default()
        });
        scene.seats = seats.collect();
        match &self.stage {
            Stage::Lobby => self.show_lobby(&mut scene),
            Stage::Dealt(dealt) => self.show_round(dealt, viewer, &mut scene),
            Stage::Ended(ending) => self.show_ending(ending, &mut scene),
        }
        scene
    }

    /// During play there is little room for badges, so only a seat that is kept for a person has this one.
    fn is_marked_as_a_computer(&self, seat: Seat) -> bool {
        match self.stage {
            Stage::Lobby => self.lobby.user_at(seat).is_none(),
            _ => R::ABOUT.needs_every_seat() && !self.stayed(seat),
        }
    }

    fn offer(&self, label: impl Into<String>, action: Action) -> Offer {
        action.offer(self.step, label, Behavior::Send)
    }

    fn show_lobby(&self, scene: &mut Scene) {
        let (players, seats) = (self.lobby.players.len(), *R::ABOUT.seats.end());
        let invitation = if R::ABOUT.needs_every_seat() {
            "Press Join. Computers take the seats that are empty at the start."
        } else {
            "Press Join, or add computer players."
        };
        scene.status = scene::Status {
            stage: scene::Stage::Lobby,
            headline: format!("Players ({players} of {seats})"),
            detail: format!("{}\n{invitation}", R::ABOUT.blurb),
            deadline: Some(self.abandoned_at),
            ..scene::Status::default()
        };
        let first_row = [
            self.offer("Join", Action::Join).role(Role::Join),
            self.offer("Start", Action::Start).role(Role::Advance),
            self.offer("Leave", Action::Leave).role(Role::Exit),
            rules::<R>(),
            live_table(),
        ];
        scene.offers.extend(first_row.map(|offer| offer.shown(Shown::Board(0))));
        if !R::ABOUT.needs_every_seat() {
            let computers = self.lobby.computers();
            let change = |label, wanted, is_possible| {
                let offer =
                    self.offer(label, Action::Computers(wanted)).role(Role::Setting).enabled(is_possible);
                Offer { key: OfferKey::of(&("computers", wanted > computers)), ..offer }
                    .shown(Shown::Board(1))
            };
            scene.offers.push(change("Add computer", computers + 1, players < seats));
            scene.offers.push(change("Remove computer", computers.saturating_sub(1), computers > 0));
        }
        self.show_settings(scene);
        self.lobby.options.show(players, self.lobby.is_slow(), scene);
    }

    /// Switches share a row, and each of the others has a menu.
    fn show_settings(&self, scene: &mut Scene) {
        let (mut lines, mut row) = (Vec::new(), 2);
        let mut add = |key: Option<usize>, name: &str, choices: Vec<(String, Action, bool)>| {
            let label = |choice: &str| format!("{name}: {choice}");
            let Some((chosen, ..)) = choices.iter().find(|(.., is_chosen)| *is_chosen) else { return };
            lines.push(label(chosen));
            let key = OfferKey::of(&("setting", key));
            if let [(_, _, true), (_, other, _)] | [(_, other, _), (_, _, true)] = choices.as_slice() {
                let switch = Offer { key, ..self.offer(label(chosen), other.clone()) };
                return scene.offers.push(switch.role(Role::Setting).shown(Shown::Board(2)));
            }
            let choices = choices
                .into_iter()
                .map(|(choice, action, is_chosen)| self.offer(label(&choice), action).chosen(is_chosen));
            row += u8::from(scene.offers.iter().any(|offer| offer.shown == Shown::Board(row)));
            scene.offers.push(
                Offer::new(key, name, Behavior::Menu(choices.collect()))
                    .role(Role::Setting)
                    .shown(Shown::Board(row)),
            );
        };
        for (index, setting) in self.lobby.options.settings().into_iter().enumerate() {
            let choice = |(value, label)| (label, Action::Set(index, value), value == setting.value);
            add(Some(index), setting.name, setting.choices.into_iter().map(choice).collect());
        }
        let limits = TURN_LIMITS.map(|limit| {
            let label = limit.map_or_else(|| "off, for play-by-post".into(), duration);
            (label, Action::TurnLimit(limit), limit == self.lobby.turn_limit)
        });
        add(None, "Turn limit", limits.into());
        scene.notes.push(Note::new("Settings", lines.join("\n"), Beside::Board));
    }

    fn show_round(&self, dealt: &Dealt<R>, viewer: Option<UserId>, scene: &mut Scene) {
        let (round, own_seat) = (&dealt.round, viewer.and_then(|user| self.lobby.seat_of(user)));
        let context = self.context(dealt);
        scene.log = self.recent().and_then(|recent| self.lines(&recent)).unwrap_or_default();
        let active = match self.wait() {
            None => Vec::from_iter(round.winner()),
            Some(Wait::Turn | Wait::Together) => round.awaited(),
            Some(Wait::Window(_) | Wait::Rest(_)) => Vec::new(),
        };
        for (seat, shown) in Seat::all(scene.seats.len()).zip(&mut scene.seats) {
            (shown.active, shown.out) = (active.contains(&seat), round.is_out(seat));
        }
        scene.hand = own_seat.map(|seat| Hand { seat: seat.index(), ..Hand::default() });
        R::show(&round.view(own_seat), &self.lobby.options, &context, scene);

        if let Some(winner) = round.winner() {
            scene.status.headline = format!("🏆 {} wins!", context.plain(winner));
            let fate = scene.hand.as_ref().filter(|_| own_seat.is_some_and(|seat| round.is_out(seat)));
            let fate = fate.map(|hand| format!("{}. ", hand.prompt)).unwrap_or_default();
            withhold(scene, &format!("{fate}The game is over"));
            return self.show_rematch(scene);
        }
        self.show_time(dealt, &active, own_seat, scene);
        let unshown = self.unshown();
        if !unshown.is_empty() {
            scene.status.unseen = Some(self.step.0);
        }
        // Whoever looks at it is being shown it, so only the others hear of the wait.
        if own_seat.is_some_and(|seat| !unshown.is_empty() && !unshown.contains(&seat)) {
            scene.status.detail += &format!(
                "\nI cannot post in this chat, so the clock waits until {} can see this. Any press or command there shows it.",
                context.names(&unshown)
            );
        }
        if own_seat.is_some_and(|seat| context.kept.contains(&seat)) {
            withhold(scene, "A computer is playing for you");
        }
        let my_hand = Offer::opening("My hand", Screen::Hand).role(Role::Main);
        scene.offers.insert(0, my_hand.shown(Shown::Board(0)));
        let resume = self.offer("Resume", Action::Resume).role(Role::Advance);
        let last = if dealt.clock.is_paused() { resume } else { rules::<R>() };
        scene.offers.extend([last, live_table()].map(|offer| offer.shown(Shown::Board(0))));
        if let Some((user, seat)) = viewer.zip(own_seat) {
            self.offer_ways_out(dealt, user, seat, scene);
        }
    }

    fn show_time(&self, dealt: &Dealt<R>, active: &[Seat], own_seat: Option<Seat>, scene: &mut Scene) {
        if dealt.clock.is_paused() {
            scene.status.headline = "Paused".into();
            scene.status.detail.push_str("\nThe clocks are stopped until a player presses Resume.");
            return withhold(scene, "Paused");
        }
        let users: Vec<_> = active.iter().filter_map(|seat| self.person_at(*seat)).collect();
        let status = &mut scene.status;
        let deadline = match own_seat.filter(|seat| active.contains(seat)) {
            Some(seat) => self.time_is_up(seat),
            None => self.next_time_out(),
        };
        status.deadline = deadline.filter(|_| self.computer_due().is_none());
        let is_announced = matches!(self.wait(), Some(Wait::Window(allowed)) if allowed >= ANNOUNCED_WINDOW);
        status.pinned = matches!(self.wait(), Some(Wait::Window(_))) && !is_announced;
        status.turn = (is_announced || !users.is_empty()).then_some(Turn { number: dealt.turn, users });
    }

    /// Behind one button, so that none of them lies next to a card.
    fn offer_ways_out(&self, dealt: &Dealt<R>, user: UserId, seat: Seat, scene: &mut Scene) {
        let confirmed = |label: &str, yes: &str, action| {
            let sure = self.offer(yes, action).role(Role::Risky);
            Offer::new(sure.key, label, Behavior::Choose(vec![sure])).role(Role::Exit)
        };
        let mut ways = Vec::new();
        match (dealt.round.is_out(seat), self.stayed(seat)) {
            (true, _) => {}
            (false, true) => {
                ways.extend((!dealt.clock.is_paused()).then(|| self.offer("Pause", Action::Pause)));
                ways.push(confirmed("Leave the game", "Yes, leave", Action::Leave));
            }
            (false, false) => {
                scene.offers.push(self.offer("Take my seat back", Action::Join).role(Role::Join))
            }
        }
        if self.is_in_charge(user) {
            ways.push(confirmed("End the game", "Yes, end it with no result", Action::End));
        }
        let menu = (!ways.is_empty()).then(|| {
            Offer::new(OfferKey::of("stop"), "Stop…", Behavior::Choose(ways))
                .role(Role::Exit)
                .shown(Shown::More)
        });
        scene.offers.extend(menu);
    }

    fn show_ending(&self, ending: &Ending, scene: &mut Scene) {
        scene.status.headline = "Game over".into();
        scene.status.detail = match ending {
            Ending::EndedBy(person) => {
                format!("{} ended the game, with no result.", text::bold(&person.name))
            }
            Ending::Abandoned => "Nobody was playing any more, so the game has closed.".to_owned(),
        };
        scene.seats.clear();
        // Nobody is there to see the board move.
        scene.status.pinned = *ending == Ending::Abandoned;
        self.show_rematch(scene);
    }

    fn show_rematch(&self, scene: &mut Scene) {
        scene.status.stage = scene::Stage::Over;
        let rematch = self.offer("Rematch", Action::Rematch).role(Role::Main);
        let others = Offer::browsing("Other games", PageId::Games);
        scene.offers = [rematch, others].map(|offer| offer.shown(Shown::Board(0))).into();
    }
}

/// The answer to a question whether to end the game that was at this step.
pub fn confirm_end(step: Step) -> Offer {
    Action::End.offer(step, "End the game", Behavior::Send).role(Role::Risky)
}

fn rules<R: Rules>() -> Offer {
    Offer::new(OfferKey::of("rules"), "Rules", Behavior::Read((R::ABOUT.rules)()))
}

fn live_table() -> Offer {
    Offer::opening("Open table", Screen::LiveTable)
}

/// Takes back the moves that the rules offered. Those on the board keep their places.
fn withhold(scene: &mut Scene, prompt: &str) {
    scene.offers.retain(|offer| matches!(offer.shown, Shown::Board(_)));
    scene.offers.iter_mut().for_each(|offer| offer.state = State::Disabled);
    scene.piles.iter_mut().for_each(|pile| pile.offers.clear());
    if let Some(hand) = &mut scene.hand {
        prompt.clone_into(&mut hand.prompt);
        hand.cards.iter_mut().for_each(|held| held.tap = None);
    }
}
