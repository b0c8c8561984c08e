//! Whom a table names, and taking one of them out of it.

use super::ERASED;
use super::state::Purpose;
use super::{Player, Table};
use crate::ids::UserId;

/// Discord's ids are all far above this, so those up to it can stand in for users who were erased.
const LAST_STAND_IN: u64 = 1000;

impl Table {
    /// The users whom it names.
    pub fn users(&self) -> Vec<UserId> {
        self.named().filter(|user| user.0 > LAST_STAND_IN).collect()
    }

    /// Removes a user's id and name. Their seat, cards and points pass to a user who does not exist, so that
    /// their hand stays private and their score stays apart from others'.
    pub fn forget(&mut self, user: UserId) {
        let number =
            (1..LAST_STAND_IN).find(|number| self.named().all(|it| it.0 != *number)).unwrap_or(LAST_STAND_IN);
        let name = if number == 1 { ERASED.to_owned() } else { format!("{ERASED} {number}") };
        let stand_in = Player { user: Some(UserId(number)), name };
        for (nth, stack) in (1..).zip(self.stacks.iter_mut().filter(|stack| stack.named_after == Some(user)))
        {
            (stack.name, stack.named_after) = (format!("{}'s stack {nth}", stand_in.name), stand_in.user);
        }
        let readers = self.stacks.iter_mut().filter_map(|stack| match &mut stack.purpose {
            Purpose::Spread(spread) => Some(&mut spread.reader),
            _ => None,
        });
        let owners = self.decks.values_mut().filter_map(|deck| deck.owner.as_mut());
        let seated = self.seats.iter_mut().map(|seat| &mut seat.player);
        let scorers = self.scores.iter_mut().map(|(player, _)| player).chain(&mut self.sheet.players);
        let waiting = self
            .lobby
            .iter_mut()
            .flat_map(|it| it.players.iter_mut().map(|it| &mut it.player).chain([&mut it.opener]));
        let players = readers.chain(owners).chain(seated).chain(scorers).chain(waiting);
        players.filter(|player| player.user == Some(user)).for_each(|player| player.clone_from(&stand_in));
        self.host.take_if(|host| host.id == user);
        self.deals.iter_mut().for_each(|dealt| _ = dealt.dealer.take_if(|dealer| *dealer == user));
    }

    fn named(&self) -> impl Iterator<Item = UserId> {
        let readers = self.spreads().map(|(_, spread)| &spread.reader);
        let owners = self.decks.values().filter_map(|deck| deck.owner.as_ref());
        let seated = self.seats.iter().map(|seat| &seat.player);
        let scorers = self.scores.iter().map(|(player, _)| player).chain(&self.sheet.players);
        let waiting =
            self.lobby.iter().flat_map(|it| it.players.iter().map(|it| &it.player).chain([&it.opener]));
        let players = readers
            .chain(owners)
            .chain(seated)
            .chain(scorers)
            .chain(waiting)
            .filter_map(|player| player.user);
        players
            .chain(self.stacks.iter().filter_map(|stack| stack.named_after))
            .chain(self.host.iter().map(|host| host.id))
    }
}
