//! A lobby's scene: who has joined, and every setting.

use super::scene::{live_table, rules};
use super::{AnyGame, Contest};
use crate::games::action::Action;
use crate::games::context::duration;
use crate::games::lobby::TURN_LIMITS;
use crate::games::rules::{LobbyOptions, Rules};
use crate::games::seat::Seat;
use crate::ids::UserId;
use crate::scene::{Behavior, Beside, Note, Offer, OfferKey, PageId, Role, Scene, Shown, Stage, Status};
use crate::text;

impl<R: Rules> Contest<R> {
    pub(super) fn show_lobby(&self, viewer: Option<UserId>, scene: &mut Scene) {
        let (players, own_seat) =
            (self.lobby.players.len(), viewer.and_then(|user| self.lobby.seat_of(user)));
        scene.status = Status {
            stage: Stage::Lobby,
            headline: format!("Players ({players} of {})", self.lobby.most_seats()),
            detail: format!("{}\n{}", text::escape(&self.about().blurb), self.invitation(viewer, own_seat)),
            deadline: Some(self.abandoned_at),
            ..Status::default()
        };
        // The board is everybody's, so it offers all that anybody may do.
        let (may_join, is_in) = (own_seat.is_none(), viewer.is_none() || own_seat.is_some());
        let first_row = [
            may_join.then(|| self.offer("Join", Action::Join).role(Role::Join)),
            is_in.then(|| self.offer("Start", Action::Start).role(Role::Advance)),
            is_in.then(|| self.offer("Leave", Action::Leave).role(Role::Exit)),
            Some(rules(self.about())),
            Some(live_table()),
        ];
        scene.offers.extend(first_row.into_iter().flatten().map(|offer| offer.shown(Shown::Board(0))));
        let first_setting = scene.offers.len();
        self.offer_company(own_seat, scene);
        self.show_settings(scene);
        self.lobby.options.show(players, self.lobby.is_slow(), scene);
        scene.offers.iter_mut().skip(first_setting).for_each(|offer| *offer = offer.clone().enabled(is_in));
        if viewer.is_none_or(|user| user == self.lobby.host) {
            let ways = vec![
                Offer::browsing("Play another game", PageId::Games),
                self.offer("Close the lobby", Action::End).role(Role::Exit),
            ];
            let other = Offer::new(OfferKey::of("stop"), "Change or close…", Behavior::Choose(ways));
            scene.offers.push(other.role(Role::More).shown(Shown::Board(1)));
        }
    }

    fn invitation(&self, viewer: Option<UserId>, own_seat: Option<Seat>) -> String {
        let about = self.about();
        let missing = about.seats.start().saturating_sub(self.lobby.players.len());
        match (viewer, own_seat) {
            (None, _) if about.fills_its_seats() => {
                "Friends press Join. Computers take the seats that are empty at the start.".into()
            }
            (None, _) => "Friends press Join. Any player presses Start.".into(),
            (_, None) => "Press Join to play.".into(),
            _ if missing == 0 => "Press Start when everyone is here.".into(),
            _ if about.fills_its_seats() => {
                "Press Start when everyone is here. Computers take the empty seats.".into()
            }
            _ if about.has_computers => "Wait for friends, or add a computer.".into(),
            _ => format!("Waiting for {}.", text::counted(missing, "more player")),
        }
    }

    fn offer_company(&self, own_seat: Option<Seat>, scene: &mut Scene) {
        let (about, players, computers) = (self.about(), self.lobby.players.len(), self.lobby.computers());
        let change = |label, wanted, is_possible| {
            let offer = self.offer(label, Action::Computers(wanted)).enabled(is_possible);
            offer.with(|it| it.key = OfferKey::of(&("computers", wanted > computers)))
        };
        let mut offers = Vec::new();
        if about.has_computers && !about.fills_its_seats() {
            offers.push(change("Add computer", computers + 1, players < self.lobby.most_seats()));
            offers.push(change("Remove computer", computers.saturating_sub(1), computers > 0));
        }
        let has_teams = self.lobby.team_of(Seat(0)).is_some();
        if players > 2 || has_teams && players > 1 {
            let how = if has_teams { "Partner" } else { "Play after" };
            let others = self.lobby.seats().filter(|(seat, _)| Some(*seat) != own_seat);
            let by = others.map(|(seat, it)| {
                self.offer(format!("{how} {}", text::plain(it.name())), Action::SitBy(Some(seat)))
            });
            let shuffle =
                self.offer("Shuffle at the start", Action::SitBy(None)).chosen(!self.lobby.is_arranged);
            let seats = Behavior::Choose(by.chain([shuffle]).collect());
            let seats =
                Offer::new(OfferKey::of("seats"), if has_teams { "Partners…" } else { "Seats…" }, seats);
            offers.push(seats.detail(if self.lobby.is_arranged {
                "as shown"
            } else {
                "shuffled at the start"
            }));
        }
        scene.offers.extend(offers.into_iter().map(|offer| offer.role(Role::Setting).shown(Shown::Board(1))));
    }

    /// A setting with two values is a button, and any other a menu.
    fn show_settings(&self, scene: &mut Scene) {
        let mut lines = Vec::new();
        let mut add = |key: Option<usize>, name: &str, choices: Vec<(String, Action, bool)>| {
            let label = |choice: &str| format!("{name}: {choice}");
            let Some((chosen, ..)) = choices.iter().find(|(.., is_chosen)| *is_chosen) else { return };
            lines.push(text::escape(&label(chosen)));
            let key = OfferKey::of(&("setting", key));
            let (offer, row) = match choices.as_slice() {
                [(_, _, true), (_, other, _)] | [(_, other, _), (_, _, true)] => {
                    (self.offer(label(chosen), other.clone()).with(|it| it.key = key), 1)
                }
                _ => {
                    let offer = |(choice, action, is_chosen): &(String, Action, bool)| {
                        self.offer(label(choice), action.clone()).chosen(*is_chosen)
                    };
                    (
                        Offer::new(key, name, Behavior::Menu(choices.iter().map(offer).collect()))
                            .detail(chosen),
                        2,
                    )
                }
            };
            scene.offers.push(offer.role(Role::Setting).shown(Shown::Board(row)));
        };
        for (index, setting) in self.lobby.options.settings().into_iter().enumerate() {
            let choice = |(value, label)| (label, Action::Set(index, value), value == setting.value);
            add(Some(index), &setting.name, setting.choices.into_iter().map(choice).collect());
        }
        let limits = TURN_LIMITS.map(|limit| {
            let label = limit.map_or_else(|| "off, for play-by-post".into(), duration);
            (label, Action::TurnLimit(limit), limit == self.lobby.turn_limit)
        });
        add(None, "Turn limit", limits.into());
        lines.extend(self.lobby.is_arranged.then(|| "Seats: as listed".to_owned()));
        scene.notes.push(Note { repeats: true, ..Note::new("Settings", lines.join("\n"), Beside::Board) });
    }
}
