//! The game's one public message, from lobby to result.

use super::words::{Words, countdown, flavor, heading};
use super::{COLOR, GameControl, HandPage, lobby, pictures};
use crate::kittens::{
    CardRef, Clock, Ending, Exit, Move, Phase, Player, PublicView, RoundView, Seat, StageView, Window,
};
use crate::present::text::{self, and_list, counted, join_within};
use crate::present::{Button, Embed, Field, Message, Style, limits};

const EVENTS_SHOWN: usize = 8;
/// Ten hands of this length fit in a description.
const HAND_ROOM: usize = 280;
/// A nope window of this many seconds is for players who are not watching the board.
const ANNOUNCED_WINDOW: u32 = 600;

/// The board mentions the player whose move it is, so posting it anew is their ping.
pub fn board(view: &PublicView, waits_for_clicks: bool) -> Message {
    let rematch = Button::new("Rematch", GameControl::Rematch(view.step)).style(Style::Primary);
    match &view.stage {
        StageView::Lobby { closes } => lobby::lobby(view, *closes),
        StageView::Playing { round, clock } => playing(view, round, *clock, waits_for_clicks),
        StageView::Won { round, winner, hands } => {
            won(Words(&view.lobby), round, *winner, hands).buttons([rematch])
        }
        StageView::Ended(ending) => ended(ending).buttons([rematch]),
    }
}

/// A line about a play or a nope that has just opened a long window, since nobody is notified of an edit.
pub fn window_notice(before: &PublicView, after: &PublicView) -> Option<Message> {
    let StageView::Playing { round, clock } = &after.stage else { return None };
    let (words, window) = (Words(&after.lobby), round.window()?);
    if before.step == after.step || after.lobby.settings.nope_window < ANNOUNCED_WINDOW {
        return None;
    }
    let noper =
        if window.nopes == 0 { String::new() } else { format!("{} noped! ", words.name(window.last)) };
    let until = countdown(clock.deadline()?);
    let line = format!("{noper}{} Time to nope or pass is up {until}.", play_so_far(words, round, window));
    Some(Message::text(line).buttons([my_hand()]))
}

fn my_hand() -> Button {
    Button::new("My hand", GameControl::Hand(HandPage::Main)).style(Style::Primary)
}

/// Says so when a nope would bring the play back.
pub(super) fn nope_label(round: &RoundView) -> &'static str {
    if round.window().is_none_or(Window::goes_ahead) { "Nope" } else { "Nope the nope" }
}

fn playing(view: &PublicView, round: &RoundView, clock: Clock, waits_for_clicks: bool) -> Message {
    let words = Words(&view.lobby);
    let banner = if clock.is_paused() { "Paused".to_owned() } else { banner(words, round) };
    let mut fields = vec![Field::new("Draw pile", pile(round, Some(round.kitten_percent())))];
    if let Some(face) = round.last_discard.map(|card| words.face(card)) {
        let text = text::shorten(&format!("{}\n{}", heading(face), flavor(face)), limits::FIELD_VALUE);
        fields.push(Field::new("Last discard", text));
    }
    fields.extend(recent(words, round));
    let embed = Embed {
        title: text::escape(&banner),
        description: format!("{}\n\n{}", situation(words, round, clock), order_of_play(words, round)),
        fields,
        footer: if waits_for_clicks {
            "Here, a time-out takes effect at the next press of a button."
        } else {
            ""
        }
        .into(),
        color: Some(COLOR),
        picture: pictures::table(words, round, &banner),
        ..Embed::default()
    };

    let answer =
        |label, chosen| Button::new(label, GameControl::Move(view.step, chosen)).enabled(view.awaits_nopes());
    let buttons = [
        my_hand(),
        answer(nope_label(round), Move::Nope).style(Style::Danger),
        answer("Pass", Move::Pass),
        if clock.is_paused() {
            Button::new("Resume", GameControl::Resume(view.step)).style(Style::Success)
        } else {
            Button::new("Rules", GameControl::Rules)
        },
    ];
    let mover = round.mover.filter(|_| !clock.is_paused());
    let ping = mover.and_then(|seat| view.lobby.player(seat)).and_then(Player::user);
    let content = ping.map(|user| format!("<@{}>, your move.", user.0)).unwrap_or_default();
    Message { content, ping, ..Message::embed(embed) }.buttons(buttons)
}

fn banner(words: Words, round: &RoundView) -> String {
    let name = words.plain_name(round.mover.unwrap_or(round.turn.seat));
    match round.phase {
        Phase::Window(_) => "Nope or pass?".to_owned(),
        Phase::Favor { .. } => format!("{name} owes a favor"),
        Phase::Defusing { .. } => format!("{name} is hiding a kitten"),
        Phase::Rearranging => format!("{name} is rearranging"),
        Phase::Playing | Phase::Finished { .. } => format!("{name}'s turn"),
    }
}

/// What the game is waiting for, and until when.
pub(super) fn situation(words: Words, round: &RoundView, clock: Clock) -> String {
    let player = words.name(round.turn.seat);
    let waiting = match &round.phase {
        Phase::Window(window) => {
            let awaited: Vec<_> = round.awaited.iter().map(|seat| words.name(*seat)).collect();
            format!("{}\nWaiting for {}.", play_so_far(words, round, window), and_list(&awaited))
        }
        Phase::Favor { giver } => format!("{} is choosing a card to give to {player}.", words.name(*giver)),
        Phase::Defusing { .. } => format!("{player} is putting the kitten back."),
        Phase::Rearranging => format!("{player} is ordering the top of the pile."),
        Phase::Playing | Phase::Finished { .. } => format!("{player} may play cards, and then must draw."),
    };
    match clock {
        Clock::Running { until: Some(until) } => format!("{waiting} Time is up {}.", countdown(until)),
        Clock::Running { until: None } => waiting,
        Clock::Paused { .. } => format!("{waiting}\nThe clocks are stopped until a player presses Resume."),
    }
}

fn play_so_far(words: Words, round: &RoundView, window: &Window) -> String {
    let verdict = match (window.nopes, window.goes_ahead()) {
        (0, _) => String::new(),
        (nopes, true) => format!(" {} so far: it will go ahead.", counted(nopes, "nope")),
        (nopes, false) => format!(" {} so far: it will be cancelled.", counted(nopes, "nope")),
    };
    format!("{} played {}.{verdict}", words.name(round.turn.seat), words.play(window.play))
}

/// `percent` is the reader's chance of a kitten, unless they know the next card.
pub(super) fn pile(round: &RoundView, percent: Option<usize>) -> String {
    let (cards, kittens) = (counted(round.pile, "card"), counted(round.kittens, "kitten"));
    match percent {
        _ if matches!(round.phase, Phase::Defusing { .. }) => {
            format!("{cards}, and a kitten on its way back in.")
        }
        Some(percent) => format!("{cards}, {kittens} among them. Kitten chance: **{percent}%**."),
        None => format!("{cards}, {kittens} among them. **You know the next card.**"),
    }
}

/// From top to bottom in the direction of play.
fn order_of_play(words: Words, round: &RoundView) -> String {
    let line = |(seat, _)| {
        let (view, name) = (round.seats.get(Seat::index(seat))?, words.name(seat));
        let cards = counted(view.cards, "card");
        Some(match view.exit {
            Some(exit) => format!("✖️ {name} · {}", pictures::fate(exit)),
            None if seat == round.turn.seat => {
                format!("▶️ {name} · {cards} · {} to take", counted(round.turn.owed, "turn"))
            }
            None => format!("▫️ {name} · {cards}"),
        })
    };
    let mut lines: Vec<_> = words.0.seats().filter_map(line).collect();
    if round.reversed {
        lines.reverse();
    }
    lines.join("\n")
}

fn recent(words: Words, round: &RoundView) -> Option<Field> {
    let events = words.events(&round.recent, EVENTS_SHOWN, limits::FIELD_VALUE);
    (!events.is_empty()).then(|| Field::new("Latest", events))
}

fn won(words: Words, round: &RoundView, winner: Seat, hands: &[Vec<CardRef>]) -> Message {
    let banner = format!("{} wins", words.plain_name(winner));
    let held = words.0.seats().zip(hands).map(|((seat, _), hand)| {
        let cards = if hand.is_empty() {
            "nothing".into()
        } else {
            join_within(words.tally(hand).into_iter(), ", ", HAND_ROOM)
        };
        let fate = match round.seats.get(seat.index()).and_then(|view| view.exit) {
            None => "",
            Some(Exit::Exploded) => " exploded, and",
            Some(Exit::Left) => " left, and",
            Some(Exit::Idle) => " timed out, and",
        };
        format!("{}{fate} held {cards}.", words.name(seat))
    });
    Message::embed(Embed {
        title: format!("🏆 {}!", text::escape(&banner)),
        description: held.collect::<Vec<_>>().join("\n"),
        fields: recent(words, round).into_iter().collect(),
        color: Some(COLOR),
        picture: pictures::table(words, round, &banner),
        ..Embed::default()
    })
}

fn ended(ending: &Ending) -> Message {
    let description = match ending {
        Ending::EndedBy(person) => format!("{} ended the game, with no result.", text::bold(&person.name)),
        Ending::Abandoned => "Nobody was playing any more, so the game has closed.".to_owned(),
    };
    Message::embed(Embed { title: "Game over".into(), description, color: Some(COLOR), ..Embed::default() })
}
