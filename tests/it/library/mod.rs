//! The library's transcripts.
