//! The floor that Cutdeck is measured against: a poise bot that answers `/draw` from memory and saves nothing.
//!
//! It is this same benchmark program, started again with [`SWITCH`] set.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use poise::serenity_prelude as serenity;
use rand::seq::SliceRandom;

use crate::{Fault, Outcome};

pub const SWITCH: &str = "RUN_BARE_POISE";
pub const CARDS: usize = 200;

#[derive(Default)]
struct Piles(Mutex<HashMap<(serenity::ChannelId, String), Vec<u8>>>);

impl Piles {
    fn take(&self, channel: serenity::ChannelId, deck: String) -> Option<u8> {
        let shuffled = || {
            let mut cards: Vec<_> = (0..=u8::MAX).take(CARDS).collect();
            cards.shuffle(&mut rand::rng());
            cards
        };
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry((channel, deck))
            .or_insert_with(shuffled)
            .pop()
    }
}

/// Show the top card
#[poise::command(slash_command)]
async fn draw(ctx: poise::Context<'_, Piles, Fault>, #[description = "Which deck"] deck: String) -> Outcome {
    let n = ctx.data().take(ctx.channel_id(), deck).ok_or("the pile is empty")?;
    let source = serenity::CreateEmbedFooter::new(format!("Book {n}"));
    let card = serenity::CreateEmbed::new().title(format!("Card {n:05}")).footer(source);
    ctx.send(poise::CreateReply::default().embed(card.description(format!("Words number {n}.")))).await?;
    Ok(())
}

#[tokio::main]
pub async fn serve() -> Outcome {
    let [token, stand_in] = ["DISCORD_TOKEN", "CUTDECK_API_URL"].map(std::env::var);
    // serenity's rate limiter would send requests to Discord itself.
    let http = serenity::HttpBuilder::new(token?).proxy(stand_in?).ratelimiter_disabled(true).build();
    // So would its gateway, if the stand-in did not answer this.
    http.get_gateway().await?;
    let options =
        poise::FrameworkOptions { commands: vec![draw()], initialize_owners: false, ..Default::default() };
    let framework = poise::Framework::new(options, |_, _, _| Box::pin(async { Ok(Piles::default()) }));
    let builder = serenity::ClientBuilder::new_with_http(http, serenity::GatewayIntents::empty());
    let mut client = builder.framework(framework).await?;
    let commands = poise::builtins::create_application_commands(&[draw()]);
    client.http.set_application_id(client.http.get_current_application_info().await?.id);
    client.http.create_global_commands(&commands).await?;
    Ok(client.start().await?)
}
