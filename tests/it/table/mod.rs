//! The shared table.

mod board;
mod evening;
mod following;
mod games;
mod hands;
mod onlookers;
mod rounds;
mod scores;
mod seats;
mod stacks;

use crate::support::{Player, Reply, World};

impl Player {
    pub async fn hand(&self) -> Reply {
        self.say("/hand").await
    }

    /// Selects cards in a hand and presses a button.
    pub async fn with_cards(&self, hand: &Reply, cards: &[&str], button: &str) -> Reply {
        self.press(&self.pick(hand, "Select cards", cards).await, button).await
    }

    /// Selects cards in a hand and picks from its menu of other things to do.
    pub async fn with_more(&self, hand: &Reply, cards: &[&str], choice: &str) -> Reply {
        self.pick(&self.pick(hand, "Select cards", cards).await, "More", &[choice]).await
    }
}

impl Reply {
    /// The cards on this page of a hand.
    pub fn cards(&self) -> Vec<String> {
        if self.menus().iter().any(|menu| menu == "Select cards") {
            self.options("Select cards")
        } else {
            Vec::new()
        }
    }
}

/// Two players, who hold Pack 01 and 03, and Pack 02 and 04, and the board.
pub async fn dealt() -> (World, Player, Player, Reply) {
    let world = World::new().ordered_deck("Pack", 20).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    let board = ada.say("/deal Pack 2 players:@ada @bo").await;
    (world, ada, bo, board)
}

#[track_caller]
pub fn never_saw(player: &Player, cards: &[&str]) {
    let received = player.received();
    for card in cards {
        assert!(!received.contains(card), "{card} got out");
    }
}
