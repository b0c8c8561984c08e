//! `/help` and `/privacy`.

mod control;
mod overview;
mod page;
pub mod privacy;

pub use control::{HelpControl, Scope};
pub use overview::{Operator, overview};
