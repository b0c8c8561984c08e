//! Who has played and won how many games.
