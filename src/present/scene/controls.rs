//! Offers as buttons and menus.

use super::{Engine, Label, Pad, Tap};
use crate::present::decks::DeckControl;
use crate::present::game::GameControl;
use crate::present::help::HelpControl;
use crate::present::table::TableControl;
use crate::present::{Button, Choice, Control, Menu, Message, Style, limits};
use crate::scene::{Deed, Offer, Screen, Tone};
use crate::text;

/// Makes the controls of a message that is drawn with this pad.
#[derive(Clone, Copy)]
pub struct Controls<'a>(pub &'a Pad);

pub fn is_menu(offer: &Offer) -> bool {
    matches!(offer.deed, Deed::Menu(_))
}

/// How many rows so many buttons take.
pub fn rows_for(buttons: usize) -> usize {
    buttons.div_ceil(limits::BUTTONS_IN_A_ROW)
}

impl Controls<'_> {
    /// Adds a row for each menu, and then the rest as buttons.
    pub fn add(self, message: Message, offers: &[&Offer]) -> Message {
        let message = offers.iter().fold(message, |message, offer| self.add_menu(message, offer));
        message.buttons(self.buttons(offers))
    }

    pub fn add_menu(self, message: Message, offer: &Offer) -> Message {
        let Deed::Menu(choices) = &offer.deed else { return message };
        // A menu that is on show counts as opened, so that its choices can be found.
        let pad = Pad { menu_page: self.0.menu_page, ..self.0.opening(Label::of(offer)) };
        message.menu(Controls(&pad).menu(&offer.label, &choices.iter().collect::<Vec<_>>()))
    }

    pub fn buttons(self, offers: &[&Offer]) -> Vec<Button> {
        offers.iter().filter(|offer| !is_menu(offer)).map(|offer| self.button(offer)).collect()
    }

    pub fn button(self, offer: &Offer) -> Button {
        let style = match offer.tone {
            Tone::Plain | Tone::Disabled => Style::Plain,
            Tone::Primary => Style::Primary,
            Tone::Success | Tone::Chosen => Style::Success,
            Tone::Danger => Style::Danger,
        };
        let control = self.tap(offer).map_or_else(
            |control| control,
            // An id is short, so it carries no more of the pad than its tap needs.
            |tap| match tap {
                Tap::Do(_) => Control::Scene(self.0.cleared(), tap),
                Tap::With(_) => Control::Scene(self.0.closed(), tap),
                _ => self.control(tap),
            },
        );
        let label = text::shorten(&text::plain(&offer.label), limits::BUTTON_LABEL);
        Button::new(label, control).style(style).enabled(offer.tone != Tone::Disabled)
    }

    /// A menu of any length. One that is too long for Discord ends in a choice that turns the page.
    pub fn menu(self, placeholder: &str, offers: &[&Offer]) -> Menu {
        let offers: Vec<_> = offers.iter().filter(|offer| offer.tone != Tone::Disabled).collect();
        let size = if offers.len() > limits::CHOICES { limits::CHOICES - 1 } else { limits::CHOICES };
        let pages = offers.len().div_ceil(size).max(1);
        let page = usize::from(self.0.menu_page) % pages;
        let next = Tap::Turn(u8::try_from((page + 1) % pages).unwrap_or(0));
        let more = Choice::new("More…", value(&next)).description(format!("Page {} of {pages}", page + 1));
        let choices = offers.iter().skip(page * size).take(size).map(|offer| {
            let value = self.tap(offer).map_or_else(|control| control.id(), |tap| value(&tap));
            let label = text::plain(&offer.label);
            Choice::new(if offer.tone == Tone::Chosen { format!("{label} ✓") } else { label }, value)
                .description(text::plain(&offer.detail))
        });
        Menu::new(
            text::plain(placeholder),
            self.control(Tap::Menu),
            choices.chain((pages > 1).then_some(more)),
        )
    }

    pub fn control(self, tap: Tap) -> Control {
        Control::Scene(self.0.clone(), tap)
    }

    /// A screen that Discord has of its own is reached by a control of its own.
    fn tap(self, offer: &Offer) -> Result<Tap, Control> {
        match &offer.deed {
            Deed::Send(command) => Ok(Tap::Do(command.clone())),
            Deed::Pick(pick) => Ok(Tap::With(pick.command.clone())),
            Deed::Open(screen) => Err(screen_control(*screen, self.0.engine)),
            Deed::Choose(_) | Deed::Menu(_) | Deed::Ask(..) | Deed::Read(_) => {
                Ok(Tap::Open(Label::of(offer)))
            }
        }
    }
}

pub fn showing(pad: Pad) -> Control {
    Control::Scene(pad, Tap::Show)
}

fn screen_control(screen: Screen, engine: Engine) -> Control {
    match screen {
        Screen::Hand => showing(Pad::hand(engine)),
        Screen::LiveTable => TableControl::Web.into(),
        Screen::Games => HelpControl::Games.into(),
        Screen::Details => TableControl::Details(None).into(),
        Screen::MoveCards => TableControl::Move.into(),
        Screen::Bets => TableControl::Bets.into(),
        Screen::Draw(deck) => DeckControl::Draw(deck).into(),
        Screen::Spread(step) => DeckControl::Spread(step).into(),
        Screen::Catalogue(step) => GameControl::catalogue(step).into(),
    }
}

fn value(tap: &Tap) -> String {
    serde_json::to_string(tap).unwrap_or_default()
}
