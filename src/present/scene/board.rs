//! The board: the scene's picture, the same facts in words, the latest moves, and everyone's buttons.

use super::controls::{Controls, is_menu};
use super::words;
use crate::present::control::{Surface, UiState};
use crate::present::{Embed, Field, Message, Row, limits, pictures};
use crate::scene::{Beside, Engine, Offer, PileKind, Role, Scene, Shown, Stage, State};
use crate::text::{self, length};

const LATEST_MOVES: usize = 8;
const ROOM_FOR_A_FAN: usize = 400;
const ROOM_FOR_FIELDS: usize = 4300;

/// `scene` is that of no viewer. The board mentions whoever has the turn, so posting it anew is their ping.
pub fn board(scene: &Scene, engine: Engine) -> Message {
    let status = &scene.status;
    let seats = scene.seats.iter().map(|seat| words::seat(seat, scene, ROOM_FOR_A_FAN / 2));
    let seats = Field::new("Players", text::join_within(seats, "\n", 2 * limits::FIELD_VALUE));
    let counters =
        Field::new("Counters", text::join_within(words::counters(scene), " · ", limits::FIELD_VALUE / 2));
    let fields =
        [words::result(scene), seats, counters].into_iter().chain(words::notes(scene, Beside::Board));
    let (author, title) =
        if status.headline.is_empty() { ("", &scene.title) } else { (&*scene.title, &status.headline) };
    let mut embed = Embed {
        author: text::shorten(&text::plain(author), limits::AUTHOR),
        title: text::shorten(&text::name(title), limits::TITLE),
        fields: words::fitted(fields.chain([words::latest(scene, LATEST_MOVES)]), ROOM_FOR_FIELDS),
        color: Some(scene.color.0),
        picture: pictures::board(scene).filter(|_| status.stage != Stage::Lobby || !scene.piles.is_empty()),
        ..Embed::default()
    };
    let room = limits::EMBED_TOTAL.saturating_sub(embed.length()).min(limits::DESCRIPTION);
    let situation = text::shorten(&words::situation(status), room / 2);
    let piles = scene.piles.iter().filter(|pile| pile.count > 0 || pile.kind != PileKind::Discards);
    let piles: Vec<_> = piles.map(|pile| words::pile(pile, scene, ROOM_FOR_A_FAN)).collect();
    let piles = text::join_within(piles.into_iter(), "\n", room - length(&situation).min(room) - 1);
    embed.description = format!("{situation}\n{piles}").trim().to_owned();

    let ping = status.turn.as_ref().map(|turn| turn.users.clone()).unwrap_or_default();
    let mentions: Vec<_> = ping.iter().map(|user| format!("<@{}>", user.0)).collect();
    let content =
        if ping.is_empty() { String::new() } else { format!("{}, your move.", text::and_list(&mentions)) };
    Message {
        content,
        ping,
        cue: cue(scene),
        unseen: status.unseen,
        rows: rows(scene, engine),
        ..Message::embed(embed)
    }
}

/// What the board would be posted anew for.
fn cue(scene: &Scene) -> Option<u64> {
    match scene.status.stage {
        _ if scene.status.pinned => None,
        Stage::Lobby => Some(0),
        Stage::Over => Some(1),
        Stage::Playing => scene.status.turn.as_ref().map(|turn| turn.number.saturating_add(2)),
    }
}

/// Each row as the scene has it, unless they are too many. Then the buttons close ranks, and if that is not enough, all the menus
/// of settings but the last become one.
fn rows(scene: &Scene, engine: Engine) -> Vec<Row> {
    let ui = UiState::on(Surface::Board, engine);
    let controls = Controls(&ui);
    let row_of = |offer: &Offer| if let Shown::Board(row) = offer.shown { Some(row) } else { None };
    let mut offers: Vec<_> = scene.offers.iter().filter(|offer| row_of(offer).is_some()).collect();
    offers.sort_by_key(|offer| row_of(offer));
    let lay_out = |together: &dyn Fn(&Offer, &Offer) -> bool, offers: &[&Offer]| {
        let groups = offers.chunk_by(|a, b| !is_menu(a) && !is_menu(b) && together(a, b));
        groups.fold(Message::default(), |message, group| controls.add(message, group)).rows
    };
    let rows = lay_out(&|a, b| row_of(a) == row_of(b), &offers);
    if rows.len() <= limits::ROWS {
        return rows;
    }
    let is_a_setting = |offer: &&Offer| is_menu(offer) && offer.role == Role::Setting;
    let (mut settings, mut others): (Vec<&Offer>, Vec<&Offer>) = offers.into_iter().partition(is_a_setting);
    others.sort_by_key(|offer| !is_menu(offer));
    let mut rows = lay_out(&|_, _| true, &others);
    if rows.len() + settings.len() > limits::ROWS {
        let last = settings.split_off(settings.len().saturating_sub(1));
        let choices: Vec<_> =
            settings.iter().flat_map(|menu| menu.choices()).filter(|it| it.state != State::Chosen).collect();
        rows.extend(Message::default().menu(controls.menu("Change a setting", &choices)).rows);
        settings = last;
    }
    rows.extend(lay_out(&|_, _| true, &settings));
    rows.truncate(limits::ROWS);
    rows
}
