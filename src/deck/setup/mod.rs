//! A set-up: how a game is laid out at the free table, and the buttons that it is played with.
//!
//! A deck file's `[setup]` is read as a [`SetupDraft`], and checked into a [`Setup`]. A table keeps a copy of the
//! one that it plays, so editing the file changes no game in progress.

pub(super) mod button;
pub(super) mod draft;
pub(super) mod model;

pub use button::{
    Amount, Audience, Button, Choose, Instruction, Op, Passing, Site, Span, Tally, Transfer, Whom,
};
pub use draft::SetupDraft;
pub use model::{SeenBy, Setup, Split, StackPlan, TurnOrder};
