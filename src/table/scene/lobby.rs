//! People gathering for a set-up.

use super::offers::{asking, question, sending, shown};
use super::{Intent, SceneBuilder, intent::InLobby, setup};
use crate::scene::{
    Behavior, Beside, Note, Offer, OfferKey, Role, Scene, Screen, Seat, Shown, Stage, Status,
};
use crate::table::LobbyView;
use crate::text::{self, bold, plain};

impl SceneBuilder<'_> {
    /// What is on the table stays in view until the set-up starts, if there is anything.
    pub(super) fn with_lobby(self, table: Scene, lobby: &LobbyView) -> Scene {
        let mut scene = if lobby.clears {
            table
        } else {
            Scene { seats: seats(lobby), log: table.log, mark: table.mark, ..Scene::new("", table.color) }
        };
        scene.title = plain(&lobby.name);
        scene.status = Status {
            stage: Stage::Lobby,
            headline: format!("{} for {} players", plain(&lobby.name), lobby.wanted),
            detail: detail(lobby),
            ..Status::default()
        };
        scene.notes = vec![Note::new("How to play", setup::rules(&lobby.rules), Beside::Board)];
        scene.offers.retain(|offer| !matches!(offer.shown, Shown::Board(_)));
        scene.offers.extend(self.lobby_offers(lobby));
        scene
    }

    fn lobby_offers(self, lobby: &LobbyView) -> impl Iterator<Item = Offer> {
        let act = |what| Intent::Lobby(lobby.step, what);
        let user = self.viewer.map(|(user, _)| user);
        let has_joined = user.map(|user| lobby.players.iter().any(|(player, _)| player.user == Some(user)));
        let start = match lobby.clears {
            true => {
                let sure = sending("Clear the table and start", &act(InLobby::StartAnyway)).role(Role::Risky);
                let warning = "The cards and scores that are here now are cleared. Undo brings them back.";
                Offer::new(act(InLobby::Start).key(), "Start", Behavior::Choose(vec![sure.detail(warning)]))
            }
            false => sending("Start", &act(InLobby::Start)),
        };
        let suggested = (0..=u8::MAX).zip(&lobby.own_decks);
        let decks = suggested.map(|(at, deck)| sending(plain(deck), &act(InLobby::Suggested(at))));
        let other = question("Which deck?", "Its name in this server's library", "");
        let decks = decks.chain([asking("Another deck…", [other], &act(InLobby::Bring))]).collect();
        let first = [
            (has_joined != Some(true)).then(|| sending("Join", &act(InLobby::Join)).role(Role::Join)),
            (has_joined != Some(false)).then(|| sending("Leave", &act(InLobby::Leave)).role(Role::Exit)),
            // The board may not show the last Join yet, so Start is never greyed out.
            Some(start.role(if lobby.can_start { Role::Advance } else { Role::Other })),
            (!lobby.own_decks.is_empty())
                .then(|| Offer::new(OfferKey::of("own deck"), "Choose my deck…", Behavior::Choose(decks))),
        ];
        // As a way out, it stands apart from Start.
        let cancel = sending("Cancel", &act(InLobby::Close)).role(Role::Exit);
        let second = [Offer::opening("Open table", Screen::LiveTable), cancel];
        shown(Shown::Board(0), first).chain(shown(Shown::Board(1), second.map(Some)))
    }
}

fn seats(lobby: &LobbyView) -> Vec<Seat> {
    let seats = lobby.players.iter().map(|(player, deck)| Seat {
        name: plain(&player.name),
        user: player.user,
        badges: deck.as_deref().map(plain).into_iter().collect(),
        ..Seat::default()
    });
    seats.collect()
}

fn detail(lobby: &LobbyView) -> String {
    let joined: Vec<_> = lobby.players.iter().map(|(player, _)| bold(&player.name)).collect();
    let missing = usize::from(lobby.wanted.least).saturating_sub(joined.len());
    let lines = [
        Some(text::name(&lobby.description)),
        lobby.host.as_ref().map(|host| format!("{} runs the game, and is not dealt in.", bold(&host.name))),
        (lobby.clears && !joined.is_empty()).then(|| format!("Joined: {}.", text::and_list(&joined))),
        Some(match missing {
            0 => "Press Start when everyone has joined.".to_owned(),
            missing => format!("Waiting for {} to join.", text::counted(missing, "more player")),
        }),
    ];
    lines.into_iter().flatten().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
