//! The game's transcripts.
