//! Events as sentences. Each names the cards that its viewer may see and counts the rest.

use crate::table::{
    CardView, Depth, EventView, Facing, Facts, Gather, PlaceName, Player, Record, SeenBy, What,
};
use crate::text::{self, bold, counted, name};

/// A record's sentences. `room` bounds each list of cards and each note.
pub fn lines(record: &Record, room: usize) -> Vec<String> {
    let narrator = Narrator { record, room };
    let is_a_round = record.events.first().is_some_and(|it| matches!(it.facts.what, What::ScoredRound(_)));
    let belong_together = |a: &EventView, b: &EventView| match (&a.facts.what, &b.facts.what) {
        (What::Dealt(_), What::Dealt(_)) => a.facts.from == b.facts.from,
        (What::Passed, What::Passed) | (What::Turned { .. }, What::Turned { .. }) => true,
        (What::ScoredRound(_) | What::Scored { .. }, What::Scored { .. }) => is_a_round,
        (What::TakenBack, What::TakenBack) | (What::CameIntoSight, What::CameIntoSight) => {
            a.facts.privy == b.facts.privy
        }
        _ => false,
    };
    record.events.chunk_by(belong_together).filter_map(|events| narrator.sentence(events)).collect()
}

/// The sentence for one event of a record.
pub fn line(record: &Record, event: &EventView, room: usize) -> String {
    Narrator { record, room }.sentence(std::slice::from_ref(event)).unwrap_or_default()
}

/// A whole record on one line, within `limit` characters.
pub fn summary(record: &Record, limit: usize) -> String {
    let lines: Vec<_> = lines(record, limit / 2).into_iter().map(|line| line.replace('\n', " ")).collect();
    match text::join_within(lines.iter().cloned(), " ", limit) {
        _ if record.events.is_empty() => {
            format!("{} did something that is no longer on record.", bold(&record.actor.name))
        }
        // Nothing fitted, as happens with very long names.
        short if lines.first().is_none_or(|first| !short.starts_with(first)) => {
            format!("{} made a move.", bold(&record.actor.name))
        }
        summary => summary,
    }
}

/// The same, struck through if it was undone.
pub fn as_it_stands(record: &Record, limit: usize) -> String {
    let summary = summary(record, limit);
    if record.undone { format!("~~{summary}~~ (undone)") } else { summary }
}

/// What was rolled, and whether there were too few cards.
pub fn aside(facts: &Facts) -> String {
    let rolled =
        facts.dice.as_ref().map(|dice| format!(" Rolled {} on {dice}.", facts.wanted.unwrap_or(facts.count)));
    let short = facts.wanted.map(|wanted| format!(" Asked for {wanted}, with only {} left.", facts.count));
    [rolled, short].into_iter().flatten().collect()
}

struct Narrator<'a> {
    record: &'a Record,
    room: usize,
}

impl Narrator<'_> {
    fn sentence(&self, events: &[EventView]) -> Option<String> {
        let event = events.first()?;
        let (actor, facts) = (bold(&self.record.actor.name), &event.facts);
        let (cards, from, to) = (self.cards(event), self.place(&facts.from), self.place(&facts.to));
        let player = facts.player.as_ref().map(|player| bold(&player.name));
        let onto = if facts.to.is_some() { format!(" to {to}") } else { String::new() };
        let shown = if event.cards.is_empty() { String::new() } else { format!(", showing {cards}") };
        let is_to_own_hand =
            matches!(&facts.to, Some(PlaceName::Hand(it)) if it.user == Some(self.record.actor.id));
        let sentence = match &facts.what {
            What::Dealt(face) if facts.off_the_board.0 => {
                format!("{actor} dealt {}", self.deal(events, *face))
            }
            What::Drew if facts.off_the_board.0 => format!("{actor} drew {cards}."),
            What::Moved(_) | What::Played(_) if facts.off_the_board.1 => {
                format!("{actor} put {cards} aside.")
            }
            What::Moved(_) if facts.off_the_board.0 => format!("{actor} added {cards} to {to}."),
            What::Moved(Depth::Top) if is_to_own_hand => format!("{actor} took {cards} from {from}."),
            What::Drew => format!("{actor} drew {cards} from {from}{onto}."),
            What::DrewFromBottom => format!("{actor} drew {cards} from the bottom of {from}{onto}."),
            What::Found => format!("{actor} searched {from} and took {cards}{onto}."),
            What::Searched { card, hitch } => {
                let outcome = hitch
                    .as_deref()
                    .map_or("it is not there.".into(), |why| format!("it stays there. {}", name(why)));
                format!("{actor} searched {from} for {}, but {outcome}", bold(card))
            }
            What::Chose => format!("{actor} chose {cards} from {from}, spending no card."),
            What::Settled => match facts.to {
                Some(PlaceName::Draw(_)) => format!("{cards} went back into {to}."),
                Some(PlaceName::Removed(_)) => format!("{cards} left the deck for good."),
                _ => format!("{cards} went to {to}."),
            },
            What::Shuffled { what, also } => {
                format!("{actor} {}{}", shuffled(*what, &from), self.sharing(also))
            }
            What::ShuffledPlayed => {
                format!("{actor} shuffled {cards} from {from} back into {to}, leaving the top one.")
            }
            What::Refilled => format!("{from} ran out, so its discards were shuffled back."),
            What::CalledForShuffle => {
                format!("{cards} called for a shuffle, so the discards went back into {from}.")
            }
            What::Renewed => format!("The newer version of {from} took over."),
            What::Retired => format!("{from} is gone from the library, so it has left the table."),
            What::Returned(depth) => format!("{actor} put {cards} back {}.", into(*depth, &to)),
            What::Noted { text, .. } if text.is_empty() => format!("{actor} wrote a private note."),
            What::Noted { text, is_chat: true, .. } => {
                format!("{actor}: {}", text::shorten(&text::escape(text), self.room))
            }
            What::Noted { text, .. } => {
                format!("{actor} noted: {}", text::shorten(&text::escape(text), self.room))
            }
            What::Undid { .. } => {
                format!("{actor} undid {} last action.", self.whose(facts.player.as_ref()?))
            }
            What::TakenBack => self.witnesses(events)?,
            What::Dealt(face) => format!("{actor} dealt from {from}: {}", self.deal(events, *face)),
            What::Cleared => format!("{from} went to the discards."),
            What::Played(Facing::Up) => format!("{actor} played {cards} to {to}."),
            What::Played(Facing::Down) => format!("{actor} played {cards} face down to {to}."),
            What::Discarded if facts.privy.is_empty() => format!("{actor} discarded {cards}."),
            What::Discarded => format!("{actor} discarded {cards} face down."),
            What::Gave => format!("{actor} gave {cards} to {}.", holder(&facts.to)),
            What::Took => format!("{actor} took {cards} from {from}."),
            What::Showed => format!("{actor} showed {cards}."),
            What::Moved(Depth::Top) => format!("{actor} moved {cards} from {from} to {to}."),
            What::Moved(depth) => {
                let them = if facts.count == 1 { "it" } else { "them" };
                format!("{actor} moved {cards} from {from} and put {them} {}.", into(*depth, &to))
            }
            What::Peeked => format!("{actor} peeked at {cards} on top of {from}."),
            What::Flipped => format!("{actor} flipped {from}{shown}."),
            What::ShuffledStack => format!("{actor} shuffled {from}, face down."),
            What::Sorted => format!("{actor} sorted {from}{shown}."),
            What::Fanned(true) => format!("{actor} fanned {from} out{shown}."),
            What::Fanned(false) => format!("{actor} squared {from} up."),
            What::Positioned(Some(cell)) => format!("{actor} placed {from} at {cell}."),
            What::Positioned(None) => format!("{actor} took {from} off the grid."),
            What::Renamed => format!("{actor} renamed {from} to {to}."),
            What::RemovedStack if facts.count == 0 => format!("{actor} removed {from}."),
            What::RemovedStack => format!("{actor} removed {from}, and {cards} went to the discards."),
            What::TookTrick => format!("{actor} took the trick: {cards}."),
            What::ChoseToPass(way) => format!("{actor} chose {cards} to pass {way}."),
            What::Passed => format!("Everyone has chosen, and the cards were passed.{}", self.passes(events)),
            What::CalledOffPass => format!("{actor} called the pass off."),
            What::TurnedOver { entry } => {
                let opening =
                    if *entry == 0 { format!("{actor} turned the plays over. ") } else { String::new() };
                format!("{opening}{}: {cards}.", player.unwrap_or_else(|| format!("No. {}", entry + 1)))
            }
            What::PickedWinner => format!("{actor} picked {cards}, played by {}.", player?),
            What::Joined => format!("{actor} took a seat."),
            What::Left => {
                let who = player.map_or(format!("{actor} left the table"), |it| {
                    format!("{actor} removed {it} from the table")
                });
                if facts.count == 0 {
                    format!("{who}.")
                } else {
                    format!("{who}, and {cards} went to the discards face down.")
                }
            }
            What::Folded => format!("{actor} folded, discarding {cards} face down."),
            What::Hosted => player
                .map_or("The table has no host now.".into(), |host| format!("{host} hosts the table now.")),
            What::Reset => format!("{actor} reset the table."),
            What::SetScore(total) if facts.player.as_ref()?.user.is_some() => {
                format!("{actor} set {} score to {total}.", self.whose(facts.player.as_ref()?))
            }
            What::SetScore(total) => format!("{actor} set {} to {total}.", player?),
            What::Scored { change, total } if facts.player.as_ref()?.user == Some(self.record.actor.id) => {
                format!("{actor} scored {change:+} (now {total}).")
            }
            What::Scored { change, total } if facts.player.as_ref()?.user.is_none() => {
                let (verb, way) = if *change < 0 { ("took", "from") } else { ("added", "to") };
                format!("{actor} {verb} {} {way} {} (now {total}).", change.unsigned_abs(), player?)
            }
            What::Scored { change, total } => {
                format!("{actor} scored {change:+} for {} (now {total}).", player?)
            }
            What::Paid { payer, points, total } if payer.user == Some(self.record.actor.id) => {
                format!("{actor} paid {points} to {} (now {total}).", player?)
            }
            What::Paid { payer, points, total } => {
                format!("{actor} moved {points} from {} to {} (now {total}).", bold(&payer.name), player?)
            }
            What::LaidSpread { layout } => format!("{actor} laid out {} from {from}.", bold(layout)),
            What::Turned { .. } => format!("{actor} turned over {}.", self.positions(events)),
            What::Slid => format!("{actor} slid {from} across the table."),
            What::MadeZone(seen_by) => format!("{actor} started {from}. {}", views(*seen_by)),
            What::SetHands(seen_by) => format!("{actor} changed who sees hands. {}", views(*seen_by)),
            What::TurnedSideways(true) => format!("{actor} turned {cards} sideways in {from}."),
            What::TurnedSideways(false) => format!("{actor} straightened {cards} in {from}."),
            What::TurnedFace(Facing::Up) => format!("{actor} turned {cards} face up in {from}."),
            What::TurnedFace(Facing::Down) => format!("{actor} turned {cards} face down in {from}."),
            What::Countered { change, total } => {
                let counters = counted(usize::from(change.unsigned_abs()), "counter");
                match *change > 0 {
                    true => format!("{actor} put {counters} on {cards} (now {total})."),
                    false => format!("{actor} took {counters} off {cards} (now {total})."),
                }
            }
            What::ShowedTo => format!("{actor} showed {cards} from {from} to {} alone.", player?),
            What::CameIntoSight => {
                let seers: Vec<_> = facts.privy.iter().map(|person| bold(&person.name)).collect();
                let places =
                    text::join_within(events.iter().map(|it| self.place(&it.facts.from)), ", ", self.room);
                format!("{} can now see {places}.", text::and_list(&seers))
            }
            What::MovedAtRandom => format!("{actor} moved {cards} at random from {from} to {to}."),
            What::TooFewOf(sort) => format!(
                "{actor} looked for {cards} of {} in {from}, but too few are left. Shuffle to put them back.",
                bold(sort)
            ),
            What::GaveTurn => format!("It is {}'s turn.", player?),
            What::ReversedTurns => format!("{actor} turned the order of play round."),
            What::GaveDeal => format!("{} is the dealer.", player?),
            What::StoppedTurns => format!("{actor} ended the taking of turns."),
            What::Rolled { dice, pips, total } if pips[..] == [*total] => {
                format!("{actor} rolled {dice}: **{total}**.")
            }
            What::Rolled { dice, pips, total } => {
                let pips = text::join_within(pips.iter().map(i32::to_string), ", ", self.room);
                format!("{actor} rolled {dice}: **{total}** ({pips}).")
            }
            What::Brought => {
                format!("{actor} brought {from} from their own library. Anyone here can draw from it.")
            }
            What::OpenedLobby(setup) => format!("{actor} is gathering players for {}.", bold(setup)),
            What::JoinedLobby(None) => format!("{actor} joined."),
            What::JoinedLobby(Some(deck)) => format!("{actor} will play with {}.", name(deck)),
            What::LeftLobby => format!("{actor} will sit this one out."),
            What::ClosedLobby(setup) => format!("{actor} called {} off.", bold(setup)),
            What::Started(setup) => format!("{actor} started {}.", bold(setup)),
            What::NextRound => format!("{actor} began the next round."),
            What::Won(points) => {
                let winner = facts.player.as_ref().map(|it| bold(&it.name)).unwrap_or_default();
                format!("🏆 {winner} wins, with {}!", counted(*points, "point"))
            }
            What::PutAway => format!("{actor} took {from} off the table."),
            What::ScoredRound(round) => {
                let scored = |event: &EventView| match (&event.facts.what, &event.facts.player) {
                    (What::Scored { change, total }, Some(it)) => {
                        Some(format!("{} {change:+} (now {total})", bold(&it.name)))
                    }
                    _ => None,
                };
                format!(
                    "{actor} scored round {round}: {}.",
                    self.clauses(events.iter().filter_map(scored).collect())
                )
            }
            What::Tallied { counter, change, total } => {
                let (verb, amount) = (if *change < 0 { "lost" } else { "gained" }, change.unsigned_abs());
                match facts.player.as_ref()?.user == Some(self.record.actor.id) {
                    true => format!("{actor} {verb} {amount} ({} now {total}).", name(counter)),
                    false => format!(
                        "{actor} changed {} {} by {change:+} (now {total}).",
                        self.whose(facts.player.as_ref()?),
                        name(counter)
                    ),
                }
            }
        };
        Some(sentence + &aside(facts))
    }

    /// "**Ace**, **Two** and 1 card".
    fn cards(&self, event: &EventView) -> String {
        match event.facts.count.saturating_sub(event.cards.len()) {
            hidden if event.cards.is_empty() => counted(hidden, "card"),
            0 => CardView::list(&event.cards, self.room),
            hidden => {
                format!("{} and {}", CardView::list(&event.cards, self.room), counted(hidden, "hidden card"))
            }
        }
    }

    fn place(&self, place: &Option<PlaceName>) -> String {
        match place {
            Some(PlaceName::Hand(player)) => format!("{} hand", self.whose(player)),
            Some(PlaceName::Own(player, zone)) => format!("{} {}", self.whose(player), name(zone)),
            Some(place) => name(&place.to_string()),
            None => String::new(),
        }
    }

    fn whose(&self, player: &Player) -> String {
        if player.user == Some(self.record.actor.id) {
            "their".into()
        } else {
            format!("{}'s", name(&player.name))
        }
    }

    fn sharing(&self, also: &[String]) -> String {
        let names = text::join_within(also.iter().map(|deck| name(deck)), ", ", self.room);
        if also.is_empty() { names } else { format!(" That also affects {names}.") }
    }

    fn deal(&self, events: &[EventView], face: Facing) -> String {
        let is_even = |count| events.iter().all(|event| event.facts.count == count && event.cards.is_empty());
        let shares: Vec<_> = match events.first().map(|first| first.facts.count) {
            Some(count) if face == Facing::Down && events.len() > 1 && is_even(count) => {
                let names =
                    text::join_within(events.iter().map(|event| holder(&event.facts.to)), ", ", self.room);
                return format!("{} each to {names}.", counted(count, "card"));
            }
            _ => events
                .iter()
                .map(|event| format!("{} to {}", self.cards(event), holder(&event.facts.to)))
                .collect(),
        };
        format!("{}.", self.clauses(shares))
    }

    fn positions(&self, events: &[EventView]) -> String {
        let turned = events.iter().filter_map(|event| match &event.facts.what {
            What::Turned { position } => Some(format!("{}: {}", name(position), self.cards(event))),
            _ => None,
        });
        self.clauses(turned.collect())
    }

    fn clauses(&self, clauses: Vec<String>) -> String {
        text::join_within(clauses.into_iter(), "; ", self.room.saturating_add(self.room / 2))
    }

    fn passes(&self, events: &[EventView]) -> String {
        let known = events.iter().filter(|event| !event.cards.is_empty());
        known
            .map(|it| {
                format!(" {} gave {} to {}.", holder(&it.facts.from), self.cards(it), holder(&it.facts.to))
            })
            .collect()
    }

    fn witnesses(&self, events: &[EventView]) -> Option<String> {
        let mut all = events.first()?.clone();
        all.facts.count = events.iter().map(|event| event.facts.count).sum();
        all.cards = events.iter().flat_map(|event| event.cards.clone()).collect();
        let privy: Vec<_> = all.facts.privy.iter().map(|person| bold(&person.name)).collect();
        // Where the cards are now is what the table needs to know.
        let mut places: Vec<_> =
            events.iter().filter(|it| it.facts.from.is_some()).map(|it| self.place(&it.facts.from)).collect();
        places.dedup();
        let places = text::join_within(places.into_iter(), ", ", self.room);
        let cards =
            if places.is_empty() { self.cards(&all) } else { format!("{} of {places}", self.cards(&all)) };
        Some(match privy.len() {
            0 => format!("Everyone has seen {}.", self.cards(&all)),
            1 => format!("{} has seen {cards}.", text::and_list(&privy)),
            _ => format!("{} have seen {cards}.", text::and_list(&privy)),
        })
    }
}

fn holder(hand: &Option<PlaceName>) -> String {
    match hand {
        Some(PlaceName::Hand(player)) => name(&player.name),
        other => other.as_ref().map(|place| name(&place.to_string())).unwrap_or_default(),
    }
}

fn views(seen_by: SeenBy) -> &'static str {
    match seen_by {
        SeenBy::Everyone => "Everyone sees the cards there.",
        SeenBy::Owner => "Only their holder sees the cards there.",
        SeenBy::Nobody => "Nobody sees the cards there.",
        SeenBy::Others => "Everyone seated but their holder sees the cards there.",
        SeenBy::Host => "Only their holder and the host see the cards there.",
    }
}

fn shuffled(what: Gather, deck: &str) -> String {
    match what {
        Gather::Remaining => format!("shuffled what is left of {deck}."),
        Gather::Discards => format!("shuffled the discards back into {deck}."),
        Gather::Everything => format!("gathered all of {deck} and shuffled it."),
        Gather::Fresh => format!("started {deck} afresh."),
    }
}

fn into(depth: Depth, place: &str) -> String {
    match depth {
        Depth::Top => format!("on top of {place}"),
        Depth::Bottom => format!("at the bottom of {place}"),
        Depth::Shuffled => format!("at a random depth in {place}"),
        Depth::Under(above) => format!("beneath {} in {place}", counted(above, "card")),
    }
}
