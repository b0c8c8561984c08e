//! What Discord and its other users can do to a running bot.

use std::time::{Duration, Instant};

use axum::http::Method;
use cutdeck::sandbox::{Route, State};

use super::referee::Aim;
use super::{Outage, PATIENCE, Pending, Player, Reply, World};

impl World {
    /// Makes the next `count` requests fail.
    pub fn fail_next(&self, count: usize, outage: Outage) {
        self.referee.notes().outages.extend(std::iter::repeat_n(outage, count));
    }

    /// Makes the next request that `fits` fail.
    pub fn fail_next_that(&self, fits: Aim, outage: Outage) {
        self.referee.notes().aimed_outages.push((fits, outage));
    }

    /// Makes files arrive at this many bytes a second.
    pub fn slow_uplink(&self, rate: usize) {
        self.referee.notes().uplink = Some(rate);
    }

    /// Lets a channel take only so many requests of one method in `window`, as its headers then say.
    pub fn limit_channels(&self, requests: usize, window: Duration) {
        self.referee.notes().rates.in_a_channel = Some((requests, window));
    }

    /// Calls off the failures that are still to come.
    pub fn recover(&self) {
        self.referee.notes().outages.clear();
    }

    /// Every request so far, failed ones too.
    pub fn requests(&self) -> Vec<(Method, Route)> {
        self.referee.notes().requests.clone()
    }

    /// How many times the bot has overwritten its commands.
    pub fn registrations(&self) -> usize {
        self.sandbox.read(|state| state.records.registrations)
    }

    /// Closes the gateway's connections. What is sent from now on reaches the bot when it resumes.
    pub fn drop_gateway(&self) {
        self.sandbox.change(|state| state.gateway.disconnect(4000));
    }

    /// Ends the bot's sessions, and waits for it to start a new one.
    pub async fn invalidate_session(&self) {
        self.sandbox.change(|state| state.gateway.invalidate());
        self.reconnected().await;
    }

    pub async fn reconnected(&self) {
        let connected = self.sandbox.within(PATIENCE, |state| state.gateway.connected().next()).await;
        connected.expect("the bot should reconnect");
    }

    /// Delivers the interaction behind a reply once more.
    pub fn replay(&self, reply: &Reply) {
        self.deliver_again(&reply.exchange().token);
    }

    pub fn deliver_again(&self, token: &str) {
        let exchange = self.sandbox.read(|state| state.records.exchange(token).unwrap().clone());
        self.referee.notes().excused.insert(exchange.token.clone());
        self.sandbox.dispatch(exchange.actor.channel.server, "INTERACTION_CREATE", &exchange.event());
    }

    /// Waits until at least `count` of these interactions have had a first answer.
    pub async fn until_answered(&self, sent: impl IntoIterator<Item = &Pending> + Clone, count: usize) {
        let enough = |state: &State| {
            let exchanges =
                sent.clone().into_iter().filter_map(|pending| state.records.exchange(&pending.token));
            (exchanges.filter(|exchange| exchange.callback.is_some()).count() >= count).then_some(())
        };
        self.sandbox.within(PATIENCE, enough).await.expect("the bot should answer");
    }

    /// Acts as if 15 minutes had passed since every interaction so far.
    pub fn expire_tokens(&self) {
        self.referee.notes().expiry = Some(Instant::now());
    }

    /// Takes away, or gives back, the bot's permission to post and edit by itself.
    pub fn close_channels(&self, closed: bool) {
        self.referee.notes().channels_closed = closed;
    }

    /// Has AutoMod refuse every message that holds a word.
    pub fn block_word(&self, word: &'static str) {
        self.referee.notes().blocked_word = Some(word);
    }

    pub fn ban(&self, player: &Player) {
        self.sandbox.change(|state| state.servers.ban(player.actor()));
    }

    pub fn time_out(&self, player: &Player) {
        self.sandbox.change(|state| state.servers.time_out(player.actor()));
    }

    /// Hides a player's channel from all who lack a role.
    pub fn make_private(&self, player: &Player, role: u64) {
        self.sandbox
            .change(|state| state.servers.make_private(&player.actor().channel, role, &mut state.gateway));
    }

    /// Deletes a reply's messages, as a moderator might.
    pub fn delete(&self, reply: &Reply) {
        self.sandbox.change(|state| {
            for message in reply.messages() {
                state.records.messages.remove(&message.id);
            }
        });
    }

    /// Deletes the channel or thread that a player is in.
    pub fn delete_channel(&self, player: &Player) {
        let channel = &player.actor().channel;
        self.sandbox.change(|State { records, gateway, servers }| {
            records.channels.remove(&channel.id);
            records.messages.retain(|_, message| message.channel != channel.id);
            servers.delete_channel(channel, gateway);
        });
    }

    /// Removes the bot from a player's server.
    pub fn remove_bot(&self, player: &Player) {
        self.sandbox.change(|state| state.servers.remove(player.actor().server(), false, &mut state.gateway));
    }

    /// Tells the bot of a removal that has been reversed since.
    pub fn late_removal(&self, player: &Player) {
        let server = player.actor().server();
        let event = serde_json::json!({ "id": server.to_string() });
        self.sandbox.change(|state| state.gateway.dispatch_to(None, Some(server), "GUILD_DELETE", &event));
    }

    /// Tells the bot that a player's server is unavailable for now.
    pub fn server_outage(&self, player: &Player) {
        self.sandbox.change(|state| state.servers.remove(player.actor().server(), true, &mut state.gateway));
    }
}
