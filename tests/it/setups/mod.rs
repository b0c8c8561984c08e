//! Set-ups: a round of each shipped one by buttons alone, with its taps counted, and servers' own.

mod budget;
mod own;
mod shipped;

use std::cell::{Cell, RefCell};

use crate::support::{Player, Reply, World};

const NAMES: [&str; 5] = ["ada", "bo", "cy", "di", "ed"];

/// Friends who have started a set-up, each with their hand open.
struct Evening {
    world: World,
    people: Vec<Player>,
    hands: RefCell<Vec<Reply>>,
    taps: Cell<usize>,
}

impl Evening {
    /// `/table start` is all that anybody types.
    async fn of(setup: &str, people: usize) -> Self {
        Self::in_world(World::new().start().await, setup, people).await
    }

    /// A host's own copy of a set-up whose name a game now has.
    async fn kept(setup: &str, file: &str, people: usize) -> Self {
        Self::in_world(World::new().file("kept.toml", file).start().await, setup, people).await
    }

    async fn in_world(world: World, setup: &str, people: usize) -> Self {
        let people: Vec<_> = NAMES[..people].iter().map(|name| world.player(name)).collect();
        let lobby = people[0].slash("table start", &[("setup", setup)]).await;
        for guest in &people[1..] {
            guest.press(&lobby, "Join").await;
        }
        people[0].press(&lobby, "Start").await;
        let evening = Self { world, people, hands: RefCell::default(), taps: Cell::new(0) };
        for person in &evening.people {
            let hand = person.press(&evening.board(), "Hand").await;
            evening.hands.borrow_mut().push(hand);
        }
        evening
    }

    fn board(&self) -> Reply {
        self.world.settle();
        let is_board = |it: &Reply| it.is_public() && it.buttons().contains(&"Rules".to_owned());
        let mut boards: Vec<_> = self.people[0].screen().into_iter().filter(is_board).collect();
        assert_eq!(boards.len(), 1);
        boards.remove(0)
    }

    /// Somebody's hand as it stands, having followed play by itself.
    fn hand(&self, who: usize) -> Reply {
        self.world.settle();
        self.hands.borrow()[who].now().private()
    }

    async fn tap(&self, who: usize, label: &str) -> Reply {
        self.taps.set(self.taps.get() + 1);
        self.people[who].press(&self.hand(who), label).await
    }

    /// Taps the first card of a hand, and returns its label.
    async fn tap_a_card(&self, who: usize) -> String {
        let card = self.hand(who).buttons().remove(0);
        self.tap(who, &card).await;
        card
    }

    /// Each card that is ticked in the menu is a tap.
    async fn select(&self, who: usize, count: usize) {
        self.taps.set(self.taps.get() + count);
        let hand = self.hand(who);
        let cards = hand.cards();
        self.people[who]
            .pick(&hand, "Select cards", &cards[..count].iter().map(String::as_str).collect::<Vec<_>>())
            .await;
    }

    async fn on_the_board(&self, who: usize, label: &str) -> Reply {
        self.taps.set(self.taps.get() + 1);
        self.people[who].press(&self.board(), label).await
    }

    /// The taps since this was last asked.
    fn taps(&self) -> usize {
        self.taps.take()
    }

    /// How many messages everyone has been left with.
    fn public_messages(&self) -> usize {
        self.world.settle();
        self.world.player("onlooker").screen().len()
    }
}
