//! The buttons and menus under a hand. Discord gives a message five rows, and one tap should play a card.

use super::controls::{Controls, is_menu, rows_for, showing};
use super::dialog::{self, Opened};
use super::held;
use crate::present::control::{OVERFLOW, Tap, UiState};
use crate::present::paging::Page;
use crate::present::{Button, Choice, Control, Menu, Message, limits};
use crate::scene::{Behavior, Engine, Hand, Held, Offer, Scene, Shown, State};
use crate::text;

pub struct HandControls<'a> {
    pub scene: &'a Scene,
    pub hand: &'a Hand,
    pub ui: &'a UiState,
    pub page: &'a Page<&'a Held>,
}

impl HandControls<'_> {
    /// A message of nothing but the controls, and their heading if they have one.
    pub fn message(&self) -> Message {
        if self.ui.path == [OVERFLOW] {
            let mut message = dialog::choices("More", &self.offers(Shown::More, false), self.ui);
            message.rows.truncate(limits::ROWS - 1);
            return message.buttons(self.tools());
        }
        match dialog::open(self.scene, self.ui) {
            Some(Opened::Choices(choices)) => choices,
            Some(Opened::Form(form)) => dialog::way_to(&form, self.ui),
            // What was open has gone with somebody else's move.
            _ if !self.ui.path.is_empty() => HandControls { ui: &self.ui.closed(), ..*self }.at_the_top(),
            _ => self.at_the_top(),
        }
    }

    fn at_the_top(&self) -> Message {
        if self.ui.picks.is_empty() { self.without_a_selection() } else { self.with_a_selection() }
    }

    fn without_a_selection(&self) -> Message {
        let controls = Controls(self.ui);
        let (usual, seldom) = (self.offers(Shown::Hand, false), self.offers(Shown::More, false));
        let can_select = self.scene.offers.iter().any(Offer::takes_cards) && !self.hand.cards.is_empty();
        let mut menus =
            if can_select { Message::default().menu(self.card_menu()) } else { Message::default() };
        menus = usual.iter().fold(menus, |message, offer| controls.add_menu(message, offer));

        let mut buttons = controls.buttons(&usual);
        buttons.extend(self.page_buttons());
        let extras: Vec<_> = controls.buttons(&seldom).into_iter().chain(self.tools()).collect();
        let taps = self.taps();
        let free = limits::ROWS.saturating_sub(menus.rows.len());
        let are_buttons = rows_for(taps.len()) + rows_for(buttons.len() + 1) <= free;
        let free = free.saturating_sub(if are_buttons { rows_for(taps.len()) } else { 1 });
        // What is seldom needed may fill the last row, but gets no rows of its own beyond one.
        let is_room = rows_for(buttons.len() + extras.len()) <= free.min(rows_for(buttons.len()) + 1);
        if is_room && !seldom.iter().any(|offer| is_menu(offer)) {
            buttons.extend(extras);
        } else {
            buttons.push(Button::new("More…", showing(self.ui.opening(OVERFLOW))));
        }
        let mut message = match are_buttons {
            true => Message::default().buttons(taps.into_iter().map(|(_, button)| button)),
            false => {
                let choice = |(tap, button): (&Offer, Button)| {
                    Choice::new(button.label, button.control.id()).description(text::plain(&tap.detail))
                };
                Message::default().menu(controls.menu_of("Play a card", taps.into_iter().map(choice)))
            }
        };
        message = message.buttons(buttons);
        message.rows.extend(menus.rows);
        message.rows.truncate(limits::ROWS);
        message
    }

    fn with_a_selection(&self) -> Message {
        let controls = Controls(self.ui);
        let count = self.ui.picks.len();
        let fits = |offer: &Offer| match &offer.behavior {
            Behavior::Pick(pick) => (pick.least..=pick.most).contains(&count),
            _ => true,
        };
        let usual = self.offers(Shown::Hand, true);
        // With nothing to press, a button that cannot work yet says what is wanted.
        let shows_all = !usual.iter().any(|offer| fits(offer));
        let usual = usual.into_iter().filter(|offer| shows_all || fits(offer));
        let buttons = usual
            .take(2 * limits::BUTTONS_IN_A_ROW)
            .map(|offer| controls.button(offer).enabled(fits(offer) && offer.state != State::Disabled));
        let seldom: Vec<_> = self.offers(Shown::More, true).into_iter().filter(|offer| fits(offer)).collect();
        let clear = Button::new("Clear selection", showing(self.ui.cleared()));
        Message::default()
            .menu(self.card_menu())
            .buttons(buttons)
            .menu(controls.menu("More…", &seldom))
            .buttons(self.page_buttons().into_iter().chain([clear]))
    }

    fn offers(&self, shown: Shown, with_cards: bool) -> Vec<&Offer> {
        self.scene
            .offers
            .iter()
            .filter(|offer| offer.shown == shown || (offer.shown, shown) == (Shown::Chat, Shown::Hand))
            .filter(|offer| offer.takes_cards() == with_cards)
            .collect()
    }

    /// Copies of a card share a button.
    fn taps(&self) -> Vec<(&Offer, Button)> {
        let (mut taps, mut faces) = (Vec::new(), Vec::new());
        for held in held::sorted(self.hand, self.ui) {
            let face = held.side.face();
            let Some(tap) = held.tap.as_ref().filter(|_| face.is_none() || !faces.contains(&face)) else {
                continue;
            };
            faces.push(face);
            let ui = match u8::try_from(held.position) {
                Ok(position) if tap.takes_cards() => {
                    UiState { picks: vec![position], mark: self.hand.mark, ..self.ui.clone() }
                }
                _ => self.ui.clone(),
            };
            // One offer may serve every card. Then a button has its card's name, or its place if its holder cannot see it.
            let name = || face.map_or_else(|| format!("Card {}", held.position + 1), |face| face.short());
            let named = (tap.takes_cards() && tap.short.is_empty()).then(|| tap.clone().short(name()));
            taps.push((tap, Controls(&ui).button(named.as_ref().unwrap_or(tap))));
        }
        taps
    }

    /// What the message itself can do, whatever is being played.
    fn tools(&self) -> Vec<Button> {
        let (ui, faces) = (self.ui.cleared(), || self.hand.cards.iter().filter_map(|held| held.side.face()));
        let can_sort =
            ui.engine == Engine::Table && faces().filter(|it| !it.printed().rank.is_empty()).count() > 1;
        let sort = Button::new(
            if ui.by_rank { "Sort by suit" } else { "Sort by rank" },
            showing(UiState { by_rank: !ui.by_rank, page: 0, ..ui.clone() }),
        );
        let read = Button::new("Read cards", Controls(&ui).control(Tap::Read(0)));
        let is_cut = faces().any(|face| held::is_cut(face, &ui));
        // A hand stops following play when its token runs out, or the bot restarts.
        let refresh = Button::new("Refresh", showing(ui));
        [can_sort.then_some(sort), is_cut.then_some(read), Some(refresh)].into_iter().flatten().collect()
    }

    fn card_menu(&self) -> Menu {
        let choices = self.page.items.iter().map(|held| {
            Choice::new(held::title(held), held.position)
                .description(text::plain(held.side.face().map_or("", |face| face.text())))
                .selected(self.ui.picks.iter().any(|pick| u16::from(*pick) == held.position))
        });
        let control = Control::Scene(UiState { mark: self.hand.mark, ..self.ui.closed() }, Tap::Select);
        Menu::new("Select cards", control, choices).any_number()
    }

    fn page_buttons(&self) -> Vec<Button> {
        self.page
            .buttons(|page| showing(UiState { page: page.try_into().unwrap_or(u8::MAX), ..self.ui.clone() }))
    }
}
