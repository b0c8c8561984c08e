//! Turns views and events into replies, as plain data within Discord's limits.

pub mod buttons;
mod cards;
pub mod control;
pub mod decks;
pub mod game;
pub mod help;
#[cfg(test)]
mod label_tests;
pub mod library;
pub mod limits;
pub mod live;
mod message;
mod packed;
mod paging;
mod pictures;
mod readable;
pub mod reader;
pub mod record;
pub mod refusal;
pub mod reply;
pub mod scene;
#[cfg(test)]
mod secrecy_tests;
pub mod suggestions;
pub mod table;

use crate::table::scene::narration;
pub use control::Control;
pub use message::{
    Button, Choice, Embed, Field, File, Form, Input, Link, Menu, Message, Picture, PictureId, Row, Style,
};
pub use reply::{Answer, OpenHand, Post, Reply};
