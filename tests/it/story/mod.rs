//! Nine story games, each played from the deck files that `docs/recipes.md` gives for it.

mod games;
mod spreads;

use crate::support::{Player, World};

/// A table with the decks of one game's section of the page.
async fn recipe(game: &str) -> (World, Player) {
    let page = include_str!("../../../docs/recipes.md").replace("\r\n", "\n");
    let section = page.split("\n## ").find(|section| section.starts_with(game)).unwrap();
    let files = section.split("```toml").skip(1).map(|block| block.split("```").next().unwrap());
    let world = files
        .enumerate()
        .fold(World::new(), |world, (n, toml)| world.file(&format!("{n}.toml"), toml))
        .start()
        .await;
    let player = world.player("ada");
    (world, player)
}
