//! How large a deck and its parts may be. Lengths count characters.

/// Cards in a deck, counting copies.
pub const MAX_CARDS: usize = 20_000;
/// Everything that one card says.
pub const MAX_CARD_CHARS: usize = 16_000;
/// A card's name, which has to fit in a title.
pub const MAX_CARD_NAME: usize = 256;
/// The name of a deck, a category, a layout or a position in a layout.
pub const MAX_DECK_NAME: usize = 80;
pub const MAX_DESCRIPTION: usize = 2_000;
/// How a category is played, which is shown in the list of decks.
pub const MAX_GUIDE: usize = 600;
/// The source that a deck gives to all its cards.
pub const MAX_DECK_SOURCE: usize = 256;
/// The name of a stack that drawn cards are set aside on.
pub const MAX_STACK_NAME: usize = 32;
/// A picture's address or path.
pub const MAX_IMAGE_ADDRESS: usize = 2_000;
/// Fields on one card.
pub const MAX_FIELDS: usize = 100;
/// Tags on one card.
pub const MAX_TAGS: usize = 100;
/// Blocks of one kind in a file: `[[include]]`, `[[sections]]`, `[[place]]` or `[[layouts]]`.
pub const MAX_BLOCKS: usize = 100;
/// Pairs of rank and suit that the ranges and lists of one section, or of one look-up deck, may stand for.
pub const MAX_CHOICES: usize = 2_000;
/// Memory that includes may copy in one layer of the library, since a short file can include a huge deck.
pub const MAX_INCLUDED_BYTES: usize = 100 << 20;
/// Positions in a layout: Discord allows this many buttons on a message.
pub const MAX_POSITIONS: usize = 25;
/// What a position in a layout stands for.
pub const MAX_MEANING: usize = 200;
/// Players that a set-up can be for, which is as many as a table seats.
pub const MAX_PLAYERS: u8 = 25;
/// Stacks on a table.
pub const MAX_STACKS: usize = 50;
/// Decks, stacks, counters or buttons in one set-up.
pub const MAX_SETUP_PARTS: usize = 20;
/// Moves at the start of a set-up, and in one of its buttons.
pub const MAX_START_MOVES: usize = 60;
pub const MAX_MOVES: usize = 12;
pub const MAX_BUTTON_LABEL: usize = 40;
/// Cards that are selected for a button.
pub const MAX_SELECTED: u8 = 25;
/// The pictures at outside addresses that a page loads all of, so that their host cannot tell which cards it holds.
pub const MAX_GALLERY: usize = 160;
