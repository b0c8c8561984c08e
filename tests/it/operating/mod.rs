//! The operating's transcripts.
