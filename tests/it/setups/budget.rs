//! Set-ups that would cost far more than any game needs.

use super::*;

/// What pressing Start is answered with, for five players.
async fn started(file: String) -> (World, Vec<Player>, Reply) {
    let world = World::new().file("heavy.toml", file).start().await;
    let people: Vec<_> = NAMES.iter().map(|name| world.player(name).without_attach_files()).collect();
    let lobby = people[0].say("/table start Heavy").await;
    for guest in &people[1..] {
        guest.press(&lobby, "Join").await;
    }
    let answer = people[0].press(&lobby.now(), "Start").await;
    (world, people, answer)
}

const HEAD: &str =
    "name = 'Heavy'\ncards = [{ name = 'Chip', copies = 1000 }, { name = 'Coin', copies = 1000 }]\n[setup]\n";

#[tokio::test]
async fn buttons_that_offer_thousands_of_cards_are_refused_at_the_start() {
    let button =
        |n| format!("{{ label = 'Take {n}', from = 'Row', do = [{{ move = 'selected', to = 'hand' }}] }}");
    let buttons = (0..18).map(button).collect::<Vec<_>>().join(",\n");
    let start =
        "start = [{ move = 66, from = 'deck', to = 'Row' }]\nstacks = [{ name = 'Row', each = true }]";
    started(format!("{HEAD}{start}\nbuttons = [{buttons}]")).await.2.refuses("more than one action may");
}

#[tokio::test]
async fn a_button_that_moves_a_deck_over_and_over_is_refused_and_changes_nothing() {
    let moves = ["{ move = 'all', from = 'Row', to = 'discards', refill = 'discards', for = 'everyone' }";
        12]
        .join(",");
    let start = "start = [{ move = 'all', from = 'deck', to = 'discards' }]";
    let (world, people, _) =
        started(format!("{HEAD}{start}\nstacks = [{{ name = 'Row', each = true }}]\nbuttons = [{{ label = 'Churn', do = [{moves}] }}]")).await;
    let rows = world.count("journal").await;
    people[0].press(&people[0].hand().await, "Churn").await.shows("more than one action may");
    assert_eq!(world.count("journal").await, rows);
}
