//! Offers as buttons and menus.

use crate::present::control::{DeckControl, Surface, TableControl, Tap, UiState};
use crate::present::{Button, Choice, Control, Menu, Message, Style, limits};
use crate::scene::{Behavior, Engine, Offer, PageId, Role, Screen, State};
use crate::text;

/// Makes the controls of a message that is drawn with this UI state.
#[derive(Clone, Copy)]
pub struct Controls<'a>(pub &'a UiState);

pub fn is_menu(offer: &Offer) -> bool {
    matches!(offer.behavior, Behavior::Menu(_))
}

/// How many rows so many buttons take.
pub fn rows_for(buttons: usize) -> usize {
    buttons.div_ceil(limits::BUTTONS_IN_A_ROW)
}

/// An offer's button on a message that is neither a board nor a hand.
pub fn button(offer: &Offer) -> Button {
    Controls(&UiState::on(Surface::Other, offer.engine)).button(offer)
}

/// An offer as a line of a menu.
pub fn choice(offer: &Offer, value: String) -> Choice {
    let label = text::plain(&offer.label);
    Choice::new(if offer.state == State::Chosen { format!("{label} ✓") } else { label }, value)
        .description(text::plain(&offer.detail))
}

/// One page of a menu's choices. If they are too many for Discord, it ends in one whose value `turn` makes from the number
/// of the next page. Pages wrap around.
pub fn paged(
    choices: impl ExactSizeIterator<Item = Choice>,
    page: u8,
    turn: impl Fn(u8) -> String,
) -> Vec<Choice> {
    let size = if choices.len() > limits::CHOICES { limits::CHOICES - 1 } else { limits::CHOICES };
    let pages = choices.len().div_ceil(size).max(1);
    let page = usize::from(page) % pages;
    let next = u8::try_from((page + 1) % pages).unwrap_or(0);
    let more = (pages > 1)
        .then(|| Choice::new("More…", turn(next)).description(format!("Page {} of {pages}", page + 1)));
    choices.skip(page * size).take(size).chain(more).collect()
}

impl Controls<'_> {
    /// Adds a row for each menu, and then the rest as buttons.
    pub fn add(self, message: Message, offers: &[&Offer]) -> Message {
        let message = offers.iter().fold(message, |message, offer| self.add_menu(message, offer));
        message.buttons(self.buttons(offers))
    }

    pub fn add_menu(self, message: Message, offer: &Offer) -> Message {
        let Behavior::Menu(choices) = &offer.behavior else { return message };
        // A menu that is on show counts as opened, so that its choices can be found.
        let ui = UiState { menu_page: self.0.menu_page, ..self.0.opening(offer.key) };
        message.menu(Controls(&ui).menu(&offer.label, &choices.iter().collect::<Vec<_>>()))
    }

    pub fn buttons(self, offers: &[&Offer]) -> Vec<Button> {
        offers.iter().filter(|offer| !is_menu(offer)).map(|offer| self.button(offer)).collect()
    }

    pub fn button(self, offer: &Offer) -> Button {
        let style = match offer.role {
            _ if offer.state == State::Disabled => Style::Plain,
            _ if offer.state == State::Chosen => Style::Success,
            Role::Main | Role::Join => Style::Primary,
            Role::Advance => Style::Success,
            Role::Risky => Style::Danger,
            Role::Pass
            | Role::Help
            | Role::Undo
            | Role::Exit
            | Role::Score
            | Role::Setting
            | Role::More
            | Role::Other => Style::Plain,
        };
        let control = self.tap(offer).map_or_else(
            |control| control,
            // An id is short, so it carries no more of the UI state than its tap needs.
            |tap| match tap {
                Tap::Do(_) => Control::Scene(self.0.cleared(), tap),
                Tap::With(_) => Control::Scene(self.0.closed(), tap),
                _ => self.control(tap),
            },
        );
        let label = if offer.short.is_empty() { &offer.label } else { &offer.short };
        let label = text::shorten(&text::plain(label), limits::BUTTON_LABEL);
        Button::new(label, control).style(style).enabled(offer.state != State::Disabled)
    }

    pub fn menu(self, placeholder: &str, offers: &[&Offer]) -> Menu {
        let offers: Vec<_> = offers.iter().filter(|offer| offer.state != State::Disabled).collect();
        let choices = offers.into_iter().map(|offer| {
            choice(offer, self.tap(offer).map_or_else(|control| control.id(), |tap| value(&tap)))
        });
        self.menu_of(placeholder, choices)
    }

    /// A menu of any length, whose values are taps or whole controls.
    pub fn menu_of(self, placeholder: &str, choices: impl ExactSizeIterator<Item = Choice>) -> Menu {
        let choices = paged(choices, self.0.menu_page, |next| value(&Tap::Turn(next)));
        Menu::new(text::plain(placeholder), self.control(Tap::Menu), choices)
    }

    pub fn control(self, tap: Tap) -> Control {
        Control::Scene(self.0.clone(), tap)
    }

    /// What is not drawn from the scene is reached by a control of its own.
    fn tap(self, offer: &Offer) -> Result<Tap, Control> {
        match &offer.behavior {
            Behavior::Send(command) => Ok(Tap::Do(command.clone())),
            Behavior::Pick(pick) => Ok(Tap::With(pick.command.clone())),
            Behavior::Open(screen) => Err(screen_control(*screen, self.0.engine)),
            // `/decks` also says how many cards each has left here.
            Behavior::Browse(PageId::Decks) => Err(DeckControl::Browse.into()),
            Behavior::Browse(page) => Err(Control::Page(*page, 0)),
            Behavior::Choose(_) | Behavior::Menu(_) | Behavior::Ask(..) | Behavior::Read(_) => {
                Ok(Tap::Open(offer.key))
            }
        }
    }
}

pub fn showing(ui: UiState) -> Control {
    Control::Scene(ui, Tap::Show)
}

fn screen_control(screen: Screen, engine: Engine) -> Control {
    match screen {
        Screen::Hand => showing(UiState::hand(engine)),
        Screen::InHand(key) => showing(UiState::hand(engine).opening(key)),
        Screen::LiveTable => TableControl::Web.into(),
        Screen::Details => TableControl::Details(None).into(),
        Screen::MoveCards => TableControl::Move.into(),
        Screen::Spread(step) => DeckControl::Spread(step).into(),
    }
}

fn value(tap: &Tap) -> String {
    serde_json::to_string(tap).unwrap_or_default()
}
