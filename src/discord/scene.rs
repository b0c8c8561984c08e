//! The controls of messages that draw a scene, whichever table or game it is of.

use super::{Click, Request, game, table};
use crate::present::control::{Tap, UiState};
use crate::present::scene::{self, Opened};
use crate::present::{Answer, Message, OpenHand, Post, Reply};
use crate::scene::{Engine, Press, Scene};
use crate::secrecy::Private;
use crate::service::Failure;

const GONE: &str = "That is no longer on offer, so nothing changed. Have another look and try again.";

pub async fn click(request: &Request, mut ui: UiState, tap: Tap, click: &Click) -> Result<Reply, Failure> {
    let (tap, values) = match (tap, click.values.first()) {
        (Tap::Menu, Some(value)) => (value.parse().map_err(|_| Failure::declined(GONE))?, &[][..]),
        (tap, _) => (tap, click.values.as_slice()),
    };
    let press = match tap {
        Tap::Do(command) => Press { answers: values.to_vec(), ..command.into() },
        Tap::With(command) => ui.press(command),
        Tap::Show | Tap::Menu => return show(request, ui).await,
        Tap::Open(label) => return show(request, ui.opening(label)).await,
        Tap::Turn(menu_page) => return show(request, UiState { menu_page, ..ui }).await,
        Tap::Read(page) => {
            let cards = look(request, &ui).await?.map(|scene| scene::read_cards(&scene, &ui, page));
            return Ok(Reply::replace(Post::Private(cards)));
        }
        Tap::Select => {
            let positions: Vec<u8> = values.iter().filter_map(|value| value.parse().ok()).collect();
            return Ok(Reply::replace(Post::Hand(look(request, &ui).await?.map(|scene| {
                scene.hand.iter().for_each(|hand| scene::select(&mut ui, hand, &positions));
                OpenHand::of(&scene, ui, String::new())
            }))));
        }
    };
    match ui.engine {
        Engine::Table => table::press(request, &ui, &press).await,
        Engine::Game => game::press(request, &ui, &press).await,
    }
}

/// Answers with the asker's hand, or with whatever the UI state has opened.
pub async fn show(request: &Request, ui: UiState) -> Result<Reply, Failure> {
    let user = request.call.actor.id;
    let scene = look(request, &ui).await?.reveal_to(user).ok_or_else(|| Failure::declined(GONE))?;
    let private = |message: Message| Post::Private(Private::new(user, message));
    Ok(match scene::open(&scene, &ui) {
        Some(Opened::Form(form)) if !request.clicked.is_some_and(|it| it.holds_a_pick) => {
            Answer::Form(form).into()
        }
        Some(Opened::Form(form)) if !ui.is_of_a_hand() => Reply::replace(private(scene::way_to(&form, &ui))),
        Some(Opened::Page(page)) => Reply::new(private(page)),
        Some(Opened::Choices(choices)) if !ui.is_of_a_hand() => Reply::replace(private(choices)),
        None if !ui.is_of_a_hand() => return Err(Failure::declined(GONE)),
        _ => Reply::replace(Post::Hand(Private::new(user, OpenHand::of(&scene, ui, String::new())))),
    })
}

async fn look(request: &Request, ui: &UiState) -> Result<Private<Scene>, Failure> {
    let (service, call) = (&request.app.service, &request.call);
    match ui.engine {
        Engine::Table => Ok(service.tables.showing(call.key).await?.scene_for(call.actor.id)),
        Engine::Game => game::look(request, ui).await,
    }
}
