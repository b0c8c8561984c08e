//! The buttons and menus under a hand.

use super::{HandControl, HandState, Held, Screen};
use crate::ids::UserId;
use crate::present::decks::DeckControl;
use crate::present::paging::Page;
use crate::present::reader::Readable;
use crate::present::text::{counted, plain};
use crate::present::{Button, Choice, Control, Menu, Message, Style, cards, limits};
use crate::table::{Depth, Direction, Face, HandView, PlaceName, TableView};

pub struct Controls<'a> {
    pub hand: &'a HandView,
    pub table: &'a TableView,
    pub user: UserId,
    pub state: &'a HandState,
    pub page: &'a Page<Held<'a>>,
    /// Whether a card's text was too long to show.
    pub is_cut: bool,
}

impl Controls<'_> {
    pub fn add_to(&self, message: Message, screen: Screen) -> Message {
        match screen {
            _ if self.state.picks.is_empty() => self.without_a_selection(message),
            Screen::Cards => self.with_a_selection(message),
            Screen::PlayTo => self.stacks(message),
            Screen::GiveTo => self.seats(message),
        }
    }

    fn without_a_selection(&self, message: Message) -> Message {
        let table = self.table;
        let taking = [
            table.deck.map(|deck| self.button("Draw", HandControl::Draw(deck))),
            table.discards.map(|discards| self.button("Take discard", HandControl::TakeDiscard(discards))),
            Some(self.button("Refresh", HandControl::Show(Screen::Cards))),
            // Plays that wait to be turned over are no trick yet.
            table
                .playing
                .filter(|_| table.waiting.is_none())
                .map(|stack| self.button("Take trick", HandControl::TakeTrick(stack))),
        ];
        let resorted = HandState { by_rank: !self.state.by_rank, page: 0, ..self.state.clone() };
        let can_sort = self.hand.cards.iter().any(|card| !card.printed().rank.is_empty());
        let others = [
            can_sort.then(|| {
                Button::new(
                    if self.state.by_rank { "Sort by suit" } else { "Sort by rank" },
                    showing(resorted),
                )
            }),
            self.is_cut.then(|| Button::new("Read it all", DeckControl::Read(Readable::Hand, None))),
            (!self.hand.cards.is_empty())
                .then(|| self.button("Fold", HandControl::Fold).style(Style::Danger)),
        ];
        let last_row = self.page_buttons().into_iter().chain(others.into_iter().flatten());
        message.menu(self.card_menu()).buttons(taking.into_iter().flatten()).buttons(last_row)
    }

    fn with_a_selection(&self, message: Message) -> Message {
        let has_company = self.table.seats.len() > 1;
        let pass = self.table.pass.filter(|_| self.hand.passing.is_empty()).map(|(count, way)| {
            self.button(format!("Pass {count} {way}"), HandControl::Pass(way)).style(Style::Success)
        });
        let usual = [
            self.button("Play", HandControl::Play(Face::Up)).style(Style::Primary),
            self.button("Play face down", HandControl::Play(Face::Down)),
            self.button("Discard", HandControl::Discard(Face::Up)),
            self.button("Play to…", HandControl::Show(Screen::PlayTo)),
        ];
        let ways = [Direction::Left, Direction::Right, Direction::Across]
            .into_iter()
            .filter(|_| has_company && self.table.pass.is_none());
        let passes = ways.map(|way| {
            choice(format!("Pass {way}"), HandControl::Pass(way))
                .description("Everyone passes as many, all at once")
        });
        let more = [
            choice("Show to the table", HandControl::Reveal),
            choice("Discard face down", HandControl::Discard(Face::Down)),
            choice("Return to the deck, shuffled in", HandControl::Return(Depth::Shuffled)),
            choice("Return to the top of the deck", HandControl::Return(Depth::Top)),
            choice("Return to the bottom of the deck", HandControl::Return(Depth::Bottom)),
        ];
        let give = has_company.then(|| choice("Give to…", HandControl::Show(Screen::GiveTo)));
        let clear =
            Button::new("Clear selection", showing(HandState { picks: Vec::new(), ..self.state.clone() }));
        message
            .menu(self.card_menu())
            .buttons(pass.into_iter().chain(usual))
            .menu(self.menu("More: give, pass, show, return…", give.into_iter().chain(passes).chain(more)))
            .buttons(self.page_buttons().into_iter().chain([clear]))
    }

    fn stacks(&self, mut message: Message) -> Message {
        let stacks: Vec<_> =
            self.table.piles.iter().filter(|pile| matches!(pile.name, PlaceName::Stack(_))).collect();
        for (face, placeholder) in [(Face::Up, "Play face up to…"), (Face::Down, "Play face down to…")] {
            for stacks in stacks.chunks(limits::CHOICES) {
                let choices = stacks.iter().map(|pile| {
                    choice(plain(&pile.name.to_string()), HandControl::PlayTo(pile.key, face))
                        .description(counted(pile.size, "card"))
                });
                message = message.menu(self.menu(placeholder, choices));
            }
        }
        message.buttons([
            self.button("New stack", HandControl::PlayToNew(Face::Up)).style(Style::Primary),
            self.button("New stack, face down", HandControl::PlayToNew(Face::Down)),
            self.button("Cancel", HandControl::Show(Screen::Cards)),
        ])
    }

    fn seats(&self, message: Message) -> Message {
        let others = self.table.seats.iter().filter(|seat| seat.player.user != Some(self.user));
        let choices = others.map(|seat| choice(plain(&seat.player.name), HandControl::Give(seat.key)));
        message
            .menu(self.menu("Give to…", choices))
            .buttons([self.button("Cancel", HandControl::Show(Screen::Cards))])
    }

    fn card_menu(&self) -> Menu {
        let choices = self.page.items.iter().map(|(position, card)| {
            Choice::new(cards::title(card), position)
                .description(plain(&card.card().text))
                .selected(self.state.picks.contains(position))
        });
        Menu::new("Select cards", self.control(HandControl::Select), choices).any_number()
    }

    fn page_buttons(&self) -> Vec<Button> {
        self.page.buttons(|page| showing(HandState { page, ..self.state.clone() }))
    }

    fn menu(&self, placeholder: &str, choices: impl Iterator<Item = Choice>) -> Menu {
        Menu::new(placeholder, self.control(HandControl::Menu), choices)
    }

    fn button(&self, label: impl Into<String>, control: HandControl) -> Button {
        Button::new(label, self.control(control))
    }

    fn control(&self, control: HandControl) -> Control {
        Control::Hand(self.state.clone(), control)
    }
}

fn showing(state: HandState) -> Control {
    Control::Hand(state, HandControl::Show(Screen::Cards))
}

fn choice(label: impl Into<String>, control: HandControl) -> Choice {
    Choice::new(label, serde_json::to_string(&control).unwrap_or_default())
}

impl std::str::FromStr for HandControl {
    type Err = serde_json::Error;

    fn from_str(value: &str) -> Result<Self, Self::Err> {
        serde_json::from_str(value)
    }
}
