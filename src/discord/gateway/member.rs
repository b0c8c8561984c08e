//! People as Discord describes them.

use poise::serenity_prelude as serenity;
use serde::Deserialize;

use crate::ids::{Person, UserId};

#[derive(Deserialize)]
pub struct User {
    pub id: serenity::UserId,
    pub username: String,
    global_name: Option<String>,
    #[serde(default)]
    pub bot: bool,
}

/// Outside a server, a user without a nickname.
#[derive(Deserialize)]
pub struct Member {
    pub user: User,
    pub nick: Option<String>,
}

impl Member {
    /// Under the name that others see here.
    pub fn person(&self) -> Person {
        let User { id, username, global_name, .. } = &self.user;
        let name = self.nick.as_ref().or(global_name.as_ref()).unwrap_or(username);
        Person { id: UserId(id.get()), name: name.clone() }
    }
}

impl From<&serenity::User> for User {
    fn from(user: &serenity::User) -> Self {
        Self {
            id: user.id,
            username: user.name.clone(),
            global_name: user.global_name.clone(),
            bot: user.bot,
        }
    }
}
