//! Turns views and events into replies, as plain data within Discord's limits.

pub mod control;
pub mod game;
pub mod help;
pub mod library;
pub mod limits;
mod message;
mod reply;
pub mod text;

pub use control::Control;
pub use message::{Button, Choice, Embed, Field, File, Form, Input, Menu, Message, Picture, Row, Style};
pub use reply::{Answer, Post, Reply};
