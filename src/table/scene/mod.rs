//! The table as a scene. It is made from views alone, so it can hold nothing that they do not.

pub mod narration;
