//! Playing a set-up: its lobby, the start of a round, its buttons, and the moves that those are made of.

mod buttons;
mod lobby;
mod rounds;
mod transfer;
