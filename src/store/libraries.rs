//! The decks, pictures and settings of servers' and users' own libraries.
