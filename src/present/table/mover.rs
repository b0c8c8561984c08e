//! The private dialog for moving cards: from where, how many, which way up, and where to.

use crate::ids::UserId;
use crate::present::control::{ALL, MOST_PILES, MoveControl, MoveState};
use crate::present::paging::Page;
use crate::present::{Button, Choice, Control, Menu, Message, Style, limits};
use crate::table::scene::pile_name;
use crate::table::{Facing, PileView, PlaceKey, TableView};
use crate::text::{self, bold, counted, plain};

const COUNTS: [u8; 14] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 20, 26, ALL];
pub const TO_HAND: &str = "hand";
pub const TO_NEW_STACK: &str = "new";

impl MoveState {
    /// Takes in what is now picked on the current page, and keeps what was picked on the others.
    pub fn pick(&mut self, table: &TableView, user: UserId, on_page: Vec<PlaceKey>) {
        let page = self.page_of(table, user).items;
        self.from.retain(|key| page.iter().all(|(place, _)| place != key));
        self.from.extend(on_page);
    }

    /// The piles, and then the other players' hands.
    fn page_of(&self, table: &TableView, user: UserId) -> Page<(PlaceKey, Choice)> {
        let piles = table.piles.iter().map(|pile| (pile.key, pile_name(pile), pile.size));
        let seats = table.seats.iter().filter(|seat| seat.player.user != Some(user));
        let places =
            piles.chain(seats.map(|seat| (seat.key, format!("{}'s hand", seat.player.name), seat.cards)));
        let choices = places.map(|(key, name, size)| {
            (key, Choice::new(plain(&name), key.0).description(counted(size, "card")))
        });
        Page::of(choices, self.page, limits::CHOICES - 2, usize::MAX, |_| 0)
    }
}

/// `notice` says what the last click did.
pub fn dialog(table: &TableView, user: UserId, mut selection: MoveState, notice: &str) -> Message {
    let pile = |key: &PlaceKey| table.piles.iter().find(|pile| pile.key == *key && pile.size > 0);
    let picked: Vec<&PileView> = selection.from.iter().filter_map(pile).take(MOST_PILES).collect();
    let too_many = if selection.from.len() > MOST_PILES {
        format!("You can pick up to {MOST_PILES} piles at a time.")
    } else {
        String::new()
    };
    selection.from = picked.iter().map(|pile| pile.key).collect();
    selection.seen = picked.iter().map(|pile| pile.changed).max().unwrap_or(0);
    let page = selection.page_of(table, user);
    let control = |control| Control::Move(selection.clone(), control);

    let sources = page.items.iter().filter(|(key, _)| pile(key).is_some());
    let sources = sources.map(|(key, choice)| choice.clone().selected(selection.from.contains(key)));
    let content = [notice, &too_many, &summary(table, &selection, &picked)].join("\n").trim().to_owned();
    let message = Message::text(content)
        .menu(Menu::new("From which piles?", control(MoveControl::From), sources).any_number());
    let turning =
        page.buttons(|page| Control::Move(MoveState { page, ..selection.clone() }, MoveControl::Show));
    if picked.is_empty() {
        return message.buttons(turning);
    }
    let counts = COUNTS.map(|count| {
        let label = match count {
            ALL => "All of the cards".into(),
            1 => "The top card".into(),
            count => format!("The top {count} cards"),
        };
        Choice::new(label, count).selected(count == selection.count)
    });
    let faces = [(None, "As they lie"), (Some(Facing::Up), "Face up"), (Some(Facing::Down), "Face down")]
        .map(|(face, label)| {
            let style = if face == selection.face { Style::Primary } else { Style::Plain };
            Button::new(label, Control::Move(MoveState { face, ..selection.clone() }, MoveControl::Show))
                .style(style)
        });
    let own = [Choice::new("My hand", TO_HAND), Choice::new("A new stack", TO_NEW_STACK)];
    let targets =
        page.items.iter().filter(|(key, _)| !selection.from.contains(key)).map(|(_, choice)| choice.clone());
    let on_the_stack = [
        ("Flip", MoveControl::Flip),
        ("Shuffle", MoveControl::Shuffle),
        ("Sort", MoveControl::Sort),
        ("Fan or square", MoveControl::Fan),
    ];
    let is_one_stack = matches!(picked[..], [pile] if pile.name.is_stack());
    message
        .menu(Menu::new("How many?", control(MoveControl::Count), counts))
        .buttons(faces.into_iter().chain(turning))
        .menu(Menu::new("Move them to…", control(MoveControl::To), own.into_iter().chain(targets)))
        .buttons(
            on_the_stack
                .into_iter()
                .filter(|_| is_one_stack)
                .map(|(label, change)| Button::new(label, control(change))),
        )
}

fn summary(table: &TableView, selection: &MoveState, picked: &[&PileView]) -> String {
    if table.piles.iter().all(|pile| pile.size == 0) {
        return "There are no cards on the table to move. Use /deal or /draw first.".into();
    }
    if picked.is_empty() {
        return "Pick one or more piles. Nobody sees this until you move the cards.".into();
    }
    let from_each = |pile: &&PileView| {
        if selection.count == ALL { pile.size } else { pile.size.min(selection.count.into()) }
    };
    let names =
        text::join_within(picked.iter().map(|pile| bold(&pile_name(pile))), ", ", limits::FIELD_VALUE / 2);
    format!(
        "This will move **{}** from {names}.",
        counted(picked.iter().map(from_each).sum::<usize>(), "card")
    )
}
