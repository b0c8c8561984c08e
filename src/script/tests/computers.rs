//! The computer player: what it knows, and how well it plays.

use super::*;

#[test]
fn dealing_the_unseen_cards_anew_changes_no_choice_of_a_computer() {
    for game in built_in().games().filter(|game| shipped(game.file.name()).file().has_computers) {
        let (kit, rng) = (shipped(game.file.name()), &mut rng(2));
        let options = kit.file().usual_options();
        let (mut played, mut differed) = (Match::begin(&kit, &options, kit.file().best, rng).unwrap().0, 0);
        for step in 0..40 {
            let Some(&seat) = played.awaited().first() else { break };
            let choose = |played: &Match| {
                let (view, effort) = (played.view(&kit, Some(seat)), if step % 13 == 5 { 8 } else { 0 });
                let computer = Computer { kit: &kit, options: &options, level: Level::Strong, effort };
                computer.choose(view.memory.as_ref().unwrap(), &view.sight, &mut super::rng(step)).unwrap()
            };
            let chosen = choose(&played);
            if let Some(twin) = played.redealt(&kit, Some(seat), rng) {
                differed += usize::from(twin.table() != played.table());
                assert_eq!(choose(&twin), chosen, "{} at {step}", game.file.name());
            }
            played.answer(&kit, seat, chosen.unwrap(), rng).unwrap();
        }
        assert!(differed > 10, "{}: {differed}", game.file.name());
    }
}

#[test]
fn a_made_up_deal_gives_no_suit_to_a_player_who_has_shown_out_of_it() {
    let deck = "9s 5c 6c 7c 8c 9c Tc 6d 7d 8d 9d 6h 7h 8h 9h 2s";
    let zones = [("deck", deck), ("hand 0", "Ac Kc 2d"), ("hand 1", "3d 4d 5h"), ("hand 2", "2c 3c 4c")];
    let mut table =
        Rigged::new("Oh Hell", &[], &zones, Position { sheet: vec![vec![0; 3]; 6], ..round_of(3) });
    table.answer(0, "0").answer(1, "0").answer(0, "Ac").answer(1, "3d");
    let rng = &mut rng(0);
    for _ in 0..30 {
        let twin = table.played.redealt(&table.kit, Some(2), rng).unwrap();
        let held = twin.table().zone(table.kit.hand(1)).iter().map(|it| table.kit.code(it.card));
        assert!(held.filter(|code| code.ends_with('c')).count() == 0);
    }
}

/// The mean points of the first seat and of the second, over so many rounds.
fn means(name: &str, first: Option<Level>, rounds: usize) -> [f64; 2] {
    let kit = shipped(name);
    let seats = (0..kit.file().best)
        .map(|seat| first.filter(|_| kit.side_of(seat, kit.file().best) == kit.side_of(0, kit.file().best)));
    let (mut simulation, rng) =
        (Simulation::new(&kit, kit.file().usual_options(), seats.collect()), &mut rng(1));
    let points: Vec<_> =
        (0..rounds).map(|_| simulation.round(false, rng).unwrap()["points"].clone()).collect();
    [0, 1].map(|seat| points.iter().map(|it| it[seat].as_f64().unwrap()).sum::<f64>() / rounds as f64)
}

#[test]
fn even_the_easy_computer_is_well_ahead_of_random_players() {
    // Each lead is at least three standard errors of a random player's.
    for (name, rounds, lead) in [
        ("Hearts", 60, -3.5),
        ("Spades", 20, 80.0),
        ("Oh Hell", 70, 2.5),
        ("Gin Rummy", 6, 15.0),
        ("Golf", 10, -12.0),
    ] {
        let [computer, random] = means(name, Some(Level::Easy), rounds);
        assert!((computer - random) / lead > 1.0, "{name}: {computer} against {random}");
    }
}
