//! Drawing from decks.

mod browsing;
mod drawing;
mod journal;
mod panel;
mod pictures;
mod shuffling;
mod undoing;

use crate::support::{Player, World};

impl World {
    /// Like [`World::deck`], but never shuffled: "Village 01" is always on top.
    pub fn ordered_deck(self, name: &str, cards: usize) -> Self {
        let card = |n| {
            format!("{{ name = '{name} {n:02}', text = 'Text of {name} {n:02}.', source = '{name} box' }}")
        };
        let cards: Vec<_> = (1..=cards).map(card).collect();
        let toml =
            format!("name = '{name}'\nsections = [{{ in_order = true }}]\ncards = [{}]", cards.join(",\n"));
        self.file(&format!("{name}.toml"), toml)
    }
}

impl Player {
    /// Draws one card, and returns its title.
    pub async fn draw(&self, deck: &str) -> String {
        self.slash("draw", &[("deck", deck)]).await.titles().remove(0)
    }

    pub async fn draw_many(&self, deck: &str, count: usize) -> Vec<String> {
        let mut titles = Vec::new();
        for _ in 0..count {
            titles.push(self.draw(deck).await);
        }
        titles
    }

    /// The exported journal.
    pub async fn journal(&self) -> String {
        String::from_utf8(self.say("/history export:True").await.files().remove(0).bytes.to_vec()).unwrap()
    }
}

pub fn sorted(mut names: Vec<String>) -> Vec<String> {
    names.sort();
    names
}
