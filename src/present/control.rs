//! What buttons, menus and forms do, written into their ids so that they work after a restart.
//!
//! An id is the control as JSON. Old messages keep their ids for ever, so a variant that has been
//! released is never renamed or reshaped.

use serde::{Deserialize, Serialize};

use super::game::GameControl;
use super::help::HelpControl;
use super::library::LibraryControl;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Game(GameControl),
    Library(LibraryControl),
    Help(HelpControl),
}

impl Control {
    pub fn id(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Whatever follows the JSON only keeps ids apart within one message.
    pub fn from_id(id: &str) -> Option<Self> {
        serde_json::Deserializer::from_str(id).into_iter().next()?.ok()
    }
}

macro_rules! control_from {
    ($($variant:ident($control:ty)),*) => {$(
        impl From<$control> for Control {
            fn from(control: $control) -> Self {
                Self::$variant(control)
            }
        }
    )*};
}

control_from!(Game(GameControl), Library(LibraryControl), Help(HelpControl));
