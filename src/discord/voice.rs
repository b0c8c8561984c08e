//! Who is in which voice channel, for dealing to everyone on the call. It is never stored.

use dashmap::DashMap;

use super::gateway::{Member, News, VoiceState};
use crate::ids::{Person, UserId};

/// By server, in the order in which people came.
#[derive(Default)]
pub struct Voice(DashMap<u64, Vec<Occupant>>);

struct Occupant {
    channel: u64,
    user: UserId,
    /// Discord does not always say.
    person: Option<Person>,
}

impl Voice {
    pub fn follow(&self, news: &News) {
        match news {
            News::ServerCame(server) => {
                self.0.remove(&server.id.get());
                for state in &server.voice_states {
                    let listed = || server.members.iter().find(|member| member.user.id == state.user_id);
                    self.update(server.id.get(), state, state.member.as_ref().or_else(listed));
                }
            }
            News::Voice(state) => {
                if let Some(guild) = state.guild_id {
                    self.update(guild.get(), state, state.member.as_ref());
                }
            }
            News::ServerWent(server) => drop(self.0.remove(&server.id.get())),
            News::Ready(_) | News::ChannelChanged(_) | News::ChannelDeleted(_) => {}
        }
    }

    /// Everyone but bots in the voice channel that a user is in, or None if they are in none.
    pub fn company(&self, guild: u64, user: UserId) -> Option<Vec<(UserId, Option<Person>)>> {
        let occupants = self.0.get(&guild)?;
        let channel = occupants.iter().find(|occupant| occupant.user == user)?.channel;
        Some(
            occupants
                .iter()
                .filter(|it| it.channel == channel)
                .map(|it| (it.user, it.person.clone()))
                .collect(),
        )
    }

    fn update(&self, guild: u64, state: &VoiceState, member: Option<&Member>) {
        let user = UserId(state.user_id.get());
        let channel =
            state.channel_id.filter(|_| !member.is_some_and(|member| member.user.bot)).map(u64::from);
        let mut occupants = self.0.entry(guild).or_default();
        // Muting is an update too, and must not change who sits where.
        if occupants.iter().all(|it| it.user != user || Some(it.channel) != channel) {
            occupants.retain(|occupant| occupant.user != user);
            let person = member.map(Member::person);
            occupants.extend(channel.map(|channel| Occupant { channel, user, person }));
        }
        drop(occupants);
        self.0.remove_if(&guild, |_, occupants| occupants.is_empty());
    }
}
