//! A player's hand: their cards in full, and what they can do with them.

mod controls;

use serde::{Deserialize, Serialize};

use super::state;
use crate::deck::{DeckId, Image};
use crate::ids::UserId;
use crate::present::control::Packed;
use crate::present::paging::Page;
use crate::present::text::{self, bold, counted, length};
use crate::present::{Embed, Field, Message, Picture, cards, limits, scenes};
use crate::table::{CardView, Depth, Direction, Face, HandView, PlaceKey, Reach, TableView};

/// So many positions fit in a button's id.
pub const MOST_PICKS: usize = 25;
const ROOM_FOR_CARDS: usize = 3800;
const ROOM_FOR_A_LIST: usize = 400;
/// A picture from the web takes an embed of its own, so a page holds fewer such cards.
const WEIGHT_OF_A_LINKED_PICTURE: usize = ROOM_FOR_CARDS / (limits::EMBEDS - 2);

/// What a hand's message remembers between clicks. It lives in the ids of its controls.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Compact", into = "Compact")]
pub struct HandState {
    pub page: usize,
    pub by_rank: bool,
    /// The step at which the hand had last changed when `picks` were made.
    pub seen: u64,
    /// Positions in the hand, in the order in which they were selected.
    pub picks: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Compact(usize, u8, u64, Packed);

impl From<HandState> for Compact {
    fn from(state: HandState) -> Self {
        Self(state.page, state.by_rank.into(), state.seen, Packed(state.picks))
    }
}

impl From<Compact> for HandState {
    fn from(Compact(page, by_rank, seen, picks): Compact) -> Self {
        Self { page, by_rank: by_rank != 0, seen, picks: picks.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HandControl {
    Show(Screen),
    Select,
    /// A menu whose values are controls.
    Menu,
    Play(Face),
    PlayTo(PlaceKey, Face),
    PlayToNew(Face),
    Discard(Face),
    Give(PlaceKey),
    Return(Depth),
    Reveal,
    Pass(Direction),
    Draw(DeckId),
    TakeDiscard(Reach),
    TakeTrick(Reach),
    Fold,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Screen {
    #[default]
    Cards,
    PlayTo,
    GiveTo,
}

/// A card of the hand, and its position there.
type Held<'a> = (u8, &'a CardView);

impl HandState {
    /// Takes in what is now selected on the current page, and keeps what was selected on the others.
    pub fn select(&mut self, hand: &HandView, on_page: &[u8]) {
        let page = self.page_of(hand).items;
        self.picks.retain(|pick| on_page.contains(pick) || page.iter().all(|(position, _)| position != pick));
        let new: Vec<_> = on_page.iter().copied().filter(|pick| !self.picks.contains(pick)).collect();
        self.picks.extend(new);
    }

    fn page_of<'a>(&self, hand: &'a HandView) -> Page<Held<'a>> {
        let mut held: Vec<Held> = (0..=u8::MAX).zip(&hand.cards).collect();
        held.sort_by_key(|(_, card)| card.order(!self.by_rank));
        let weigh = |(_, card): &Held| {
            (length(&block(card)) + 2).max(linked_picture(card).map_or(0, |_| WEIGHT_OF_A_LINKED_PICTURE))
        };
        Page::of(held, self.page, limits::CHOICES, ROOM_FOR_CARDS, weigh)
    }
}

/// `notice` says what the last click did.
pub fn hand(
    hand: &HandView,
    table: &TableView,
    user: UserId,
    mut state: HandState,
    screen: Screen,
    notice: &str,
) -> Message {
    let mut notice = notice.to_owned();
    if state.seen != hand.changed && !state.picks.is_empty() {
        state.picks.clear();
        if notice.is_empty() {
            notice = "Your hand has changed, so select your cards again.".into();
        }
    }
    if state.picks.len() > MOST_PICKS {
        state.picks.truncate(MOST_PICKS);
        notice = format!("You can select up to {MOST_PICKS} cards at a time. Use /move to move more.");
    }
    let page = state.page_of(hand);
    (state.seen, state.page) = (hand.changed, page.number);
    let shown = || page.items.iter().map(|(_, card)| *card);
    let picked: Vec<_> =
        state.picks.iter().filter_map(|pick| hand.cards.get(usize::from(*pick))).cloned().collect();
    let playing = table.playing.and_then(|stack| table.piles.iter().find(|pile| pile.key == stack.0));
    let discards = table.discards.and_then(|discards| table.piles.iter().find(|pile| pile.key == discards.0));
    let on_table = playing
        .into_iter()
        .chain(discards)
        .filter(|pile| pile.size > 0)
        .map(|pile| state::pile(pile, ROOM_FOR_A_LIST / 2));
    let fields = [
        Field::new(
            "On the table",
            state::notices(table)
                .into_iter()
                .take(table.pass.iter().len())
                .chain(on_table)
                .collect::<Vec<_>>()
                .join("\n"),
        ),
        Field::new("Waiting to be passed", cards::list(&hand.passing, ROOM_FOR_A_LIST)),
        Field::new("Selected", cards::list(&picked, ROOM_FOR_A_LIST)),
    ];
    let embed = Embed {
        title: if hand.cards.is_empty() {
            "Your hand is empty".into()
        } else {
            format!("Your hand · {}", counted(hand.cards.len(), "card"))
        },
        description: describe(&page.items, state.by_rank, table),
        fields: fields.into_iter().filter(|field| !field.value.is_empty()).collect(),
        footer: if page.number > 0 || page.has_next {
            format!("Page {}", page.number + 1)
        } else {
            String::new()
        },
        color: shown().next().map(|card| card.deck().color().0),
        picture: scenes::held(shown().map(CardView::face)),
        ..Embed::default()
    };
    let linked = shown().filter_map(|card| {
        let title = text::shorten(&text::name(&cards::title(card)), ROOM_FOR_A_LIST / 10);
        Some(Embed { title, picture: Some(linked_picture(card)?), ..Embed::default() })
    });
    let message = Message {
        content: notice,
        embeds: std::iter::once(embed).chain(linked).collect(),
        ..Message::default()
    };
    let is_cut = shown().any(|card| length(&block(card)) > ROOM_FOR_CARDS);
    controls::Controls { hand, table, user, state: &state, page: &page, is_cut }.add_to(message, screen)
}

fn describe(held: &[Held], by_rank: bool, table: &TableView) -> String {
    if held.is_empty() && table.dealt.is_none() {
        return "Use `/deal` to deal hands, or `/draw` with `to: hand`.".into();
    }
    // Ordinary playing cards share a line: one for each suit, or one for all when they are sorted by rank.
    let suit = |card: &CardView| {
        card.printed().face().filter(|_| cards::is_ordinary(card) && cards::is_bare(card)).map(|it| it.suit)
    };
    let share_a_line = |a: &Held, b: &Held| {
        suit(a.1).is_some() && suit(b.1).is_some() && (by_rank || suit(a.1) == suit(b.1))
    };
    let lines = held.chunk_by(share_a_line).map(|run| match run {
        [(_, card)] if suit(card).is_none() => text::shorten(&block(card), ROOM_FOR_CARDS),
        run => run.iter().map(|(_, card)| bold(&cards::short(card))).collect::<Vec<_>>().join("  "),
    });
    let gap = if held.iter().all(|(_, card)| cards::is_bare(card)) { "\n" } else { "\n\n" };
    lines.collect::<Vec<_>>().join(gap)
}

fn block(card: &CardView) -> String {
    format!("{}\n{}", bold(&cards::title(card)), cards::body(card).replace("\n\n", "\n"))
        .trim_end()
        .to_owned()
}

fn linked_picture(card: &CardView) -> Option<Picture> {
    card.card()
        .image
        .as_ref()
        .filter(|image| matches!(image, Image::Url(_)))
        .and_then(|image| Picture::of_card(image, ""))
}
