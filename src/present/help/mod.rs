//! `/help` and `/privacy`.

mod overview;
mod page;
pub mod privacy;

pub use overview::{Operator, overview};
