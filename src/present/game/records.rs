//! Rankings, and the matches of a channel's history.

use std::collections::BTreeMap;

use crate::ids::Person;
use crate::matches::{Finisher, Form, Kept, Results, Tally, ranking};
use crate::present::{Embed, Field, Message, limits};
use crate::text::{self, bold, counted};

const BEST_PLAYERS: usize = 15;
const MOST_GAMES: usize = 8;
const ROOM_FOR_A_GAME: usize = 330;
const MATCHES_IN_A_HISTORY: usize = 4;

/// `name_of` names a game by its key, for totals from before matches were kept.
pub fn stats(
    results: &[Results],
    matches: &[Kept],
    player: &Person,
    name_of: impl Fn(&str) -> Option<String>,
) -> Message {
    let line = |(person, tally): &(Person, Tally)| {
        format!("{} won {} of {}", bold(&person.name), tally.won, tally.played)
    };
    // The player is listed wherever they stand.
    let lines = |ranked: Vec<(Person, Tally)>, room| {
        let kept = (1..)
            .zip(&ranked)
            .filter(|(place, (person, _))| *place <= BEST_PLAYERS || person.id == player.id);
        let lines: Vec<_> = kept.map(|(place, entry)| format!("{place}\\. {}", line(entry))).collect();
        text::join_within(lines.into_iter(), "\n", room)
    };
    let mut games: BTreeMap<&str, u64> = BTreeMap::new();
    results.iter().for_each(|it| *games.entry(&it.game).or_default() += it.among_people.played);
    let mut games: Vec<_> = games.into_iter().filter(|(_, played)| *played > 0).collect();
    games.sort_by_key(|(_, played)| std::cmp::Reverse(*played));
    let by_game = games.iter().take(MOST_GAMES).map(|(key, _)| {
        let played_as = matches.iter().rfind(|it| it.finished.key == *key).map(|it| it.finished.name.clone());
        let name = played_as.or_else(|| name_of(key)).unwrap_or_else(|| "An earlier game".into());
        let room = if games.len() == 1 { limits::FIELD_VALUE } else { ROOM_FOR_A_GAME };
        let ranked = ranking(results.iter().filter(|it| it.game == *key), |it| it.among_people);
        Field::new(text::shorten(&text::name(&name), 60), lines(ranked, room))
    });
    let overall = (games.len() > 1).then(|| {
        Field::new("All games", lines(ranking(results.iter(), |it| it.among_people), limits::FIELD_VALUE))
    });
    let apart = Field::new(
        "Against computers alone",
        lines(ranking(results.iter(), |it| it.against_computers), ROOM_FOR_A_GAME),
    );
    let fields = overall.into_iter().chain(by_game).chain([apart, record(results, matches, player)]);
    let fields: Vec<_> = fields.filter(|field| !field.value.is_empty()).collect();
    let description =
        if fields.is_empty() { "No game has been finished here yet. Pick one from `/games`." } else { "" };
    Message::embed(Embed {
        title: "Victories".into(),
        description: description.into(),
        fields,
        ..Embed::default()
    })
}

fn record(results: &[Results], matches: &[Kept], player: &Person) -> Field {
    let own = ranking(results.iter().filter(|it| it.person.id == player.id), |it| it.among_people);
    let form = Form::of(player.id, matches.iter());
    let total = own.first().map(|(_, Tally { played, won })| {
        format!(
            "{} and {}. Streak: {} now, {} at best.",
            counted(*won, "win"),
            counted(played - won, "defeat"),
            form.streak,
            form.best_streak
        )
    });
    let rivals = form
        .head_to_head
        .iter()
        .map(|(name, ahead, behind)| format!("Against {}: {ahead}–{behind}", bold(name)));
    let lines: Vec<_> = total.into_iter().chain(rivals).collect();
    Field::new(
        format!("{}'s record", text::name(&player.name)),
        text::join_within(lines.into_iter(), "\n", limits::FIELD_VALUE / 2),
    )
}

/// A field for each of the latest, oldest first. Together they leave most of a message to the moves.
pub fn latest(matches: &[Kept]) -> Vec<Field> {
    let player = |it: &Finisher| {
        let score = it.score.map(|score| format!(" · {score}")).unwrap_or_default();
        let rounds = text::join_within(it.rounds.iter().map(i64::to_string), ", ", 50);
        let rounds = if it.rounds.len() > 1 { format!(" ({rounds})") } else { String::new() };
        format!("{}\\. {}{}{score}{rounds}", it.place, bold(&it.name), if it.won { " 🏆" } else { "" })
    };
    let field = |kept: &Kept| {
        let players = text::join_within(kept.finished.players.iter().map(player), "\n", 380);
        Field::new(
            text::shorten(&text::name(&kept.finished.name), 60),
            format!("Ended <t:{}:R>\n{players}", kept.at.seconds()),
        )
    };
    matches.iter().skip(matches.len().saturating_sub(MATCHES_IN_A_HISTORY)).map(field).collect()
}
