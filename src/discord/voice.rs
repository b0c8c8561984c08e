//! Who is in which voice channel, for dealing to everyone on the call. It is never stored.

use dashmap::DashMap;
use poise::serenity_prelude::{FullEvent, Member, VoiceState};

use super::request::person;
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
    pub fn follow(&self, event: &FullEvent) {
        match event {
            FullEvent::GuildCreate { guild, .. } => {
                self.0.remove(&guild.id.get());
                for (user, state) in &guild.voice_states {
                    self.update(guild.id.get(), state, state.member.as_ref().or(guild.members.get(user)));
                }
            }
            FullEvent::VoiceStateUpdate { new, .. } => {
                if let Some(guild) = new.guild_id {
                    self.update(guild.get(), new, new.member.as_ref());
                }
            }
            FullEvent::GuildDelete { incomplete, .. } => drop(self.0.remove(&incomplete.id.get())),
            _ => {}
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
            let person = member.map(|member| person(&member.user, member.nick.as_deref()));
            occupants.extend(channel.map(|channel| Occupant { channel, user, person }));
        }
        drop(occupants);
        self.0.remove_if(&guild, |_, occupants| occupants.is_empty());
    }
}
