//! Players, who need not be people.

use serde::{Deserialize, Serialize};

use crate::deck::names;
use crate::ids::{Person, UserId};
use crate::serial::is_default;

/// Whoever can hold cards or points: a user, or a plain name such as a dealer, a goblin or the pot.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Player {
    #[serde(default, skip_serializing_if = "is_default")]
    pub user: Option<UserId>,
    pub name: String,
}

impl Player {
    pub fn named(name: &str) -> Self {
        Self { user: None, name: name.split_whitespace().collect::<Vec<_>>().join(" ") }
    }

    /// The counter that bets go to.
    pub fn pot() -> Self {
        Self::named("Pot")
    }

    /// Users are known by id, whatever they are called today; the rest by name.
    pub fn is(&self, other: &Self) -> bool {
        self.user == other.user
            && (self.user.is_some() || names::fold(&self.name) == names::fold(&other.name))
    }

    pub(super) fn person(&self) -> Option<Person> {
        self.user.map(|id| Person { id, name: self.name.clone() })
    }
}

impl From<&Person> for Player {
    fn from(person: &Person) -> Self {
        Self { user: Some(person.id), name: person.name.clone() }
    }
}
