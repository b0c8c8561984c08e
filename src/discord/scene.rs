//! The controls of messages that draw a scene, whichever table or game it is of.

use super::{Click, Request, game, table};
use crate::present::control::{Pad, Tap};
use crate::present::scene::{self, Opened};
use crate::present::{Answer, Message, OpenHand, Post, Reply};
use crate::scene::{Engine, Press, Scene};
use crate::secrecy::Private;
use crate::service::Failure;

const GONE: &str = "That is no longer on offer, so nothing changed. Have another look and try again.";

pub async fn click(request: &Request, mut pad: Pad, tap: Tap, click: &Click) -> Result<Reply, Failure> {
    let (tap, values) = match (tap, click.values.first()) {
        (Tap::Menu, Some(value)) => (value.parse().map_err(|_| Failure::declined(GONE))?, &[][..]),
        (tap, _) => (tap, click.values.as_slice()),
    };
    let press = match tap {
        Tap::Do(command) => Press { answers: values.to_vec(), ..command.into() },
        Tap::With(command) => pad.press(command),
        Tap::Show | Tap::Menu => return show(request, pad).await,
        Tap::Open(label) => return show(request, pad.opening(label)).await,
        Tap::Turn(menu_page) => return show(request, Pad { menu_page, ..pad }).await,
        Tap::Read(page) => {
            let cards = look(request, &pad).await?.map(|scene| scene::read_cards(&scene, &pad, page));
            return Ok(Reply::replace(Post::Private(cards)));
        }
        Tap::Select => {
            let positions: Vec<u8> = values.iter().filter_map(|value| value.parse().ok()).collect();
            return Ok(Reply::replace(Post::Hand(look(request, &pad).await?.map(|scene| {
                scene.hand.iter().for_each(|hand| scene::select(&mut pad, hand, &positions));
                OpenHand::of(&scene, pad, String::new())
            }))));
        }
    };
    match pad.engine {
        Engine::Table => table::press(request, &pad, &press).await,
        Engine::Game => game::press(request, &pad, &press).await,
    }
}

/// Answers with the asker's hand, or with whatever the pad has opened.
pub async fn show(request: &Request, pad: Pad) -> Result<Reply, Failure> {
    let user = request.call.actor.id;
    let scene = look(request, &pad).await?.reveal_to(user).ok_or_else(|| Failure::declined(GONE))?;
    let private = |message: Message| Post::Private(Private::new(user, message));
    Ok(match scene::open(&scene, &pad) {
        Some(Opened::Form(form)) if !request.clicked.is_some_and(|it| it.holds_a_pick) => {
            Answer::Form(form).into()
        }
        Some(Opened::Form(form)) if !pad.is_of_a_hand() => {
            Reply::replace(private(scene::way_to(&form, &pad)))
        }
        Some(Opened::Page(page)) => Reply::new(private(page)),
        Some(Opened::Choices(choices)) if !pad.is_of_a_hand() => Reply::replace(private(choices)),
        None if !pad.is_of_a_hand() => return Err(Failure::declined(GONE)),
        _ => Reply::replace(Post::Hand(Private::new(user, OpenHand::of(&scene, pad, String::new())))),
    })
}

async fn look(request: &Request, pad: &Pad) -> Result<Private<Scene>, Failure> {
    let (service, call) = (&request.app.service, &request.call);
    match pad.engine {
        Engine::Table => Ok(service.tables.showing(call.key).await?.scene_for(call.actor.id)),
        Engine::Game => game::look(request, pad).await,
    }
}
