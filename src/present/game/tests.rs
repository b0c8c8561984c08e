//! Properties of the game's messages over whole games.

use super::*;
use crate::deck::{Card, DeckId};
use crate::ids::UserId;
use crate::kittens::tests::{Table, person, redealt, starter};
use crate::kittens::{Action, CardRef, Family, Game, HandView, Kind, Mix, Move, Play, Seat, Step, simulate};
use crate::present::text::length;
use crate::present::{Control, Message, Row, limits};

fn controls(message: &Message) -> Vec<GameControl> {
    let in_row = |row: &Row| match row {
        Row::Buttons(buttons) => {
            Vec::from_iter(buttons.iter().filter(|it| it.enabled).map(|it| match it.control {
                Control::Game(control) => control,
                _ => panic!("not the game's button"),
            }))
        }
        Row::Menu(menu) => menu.choices.iter().map(|choice| choice.value.parse().unwrap()).collect(),
    };
    message.rows.iter().flat_map(in_row).collect()
}

/// Every page that a player can reach from their hand.
fn hand_pages(game: &Game, hand: &HandView) -> Vec<Message> {
    let (view, mut reached, mut messages) = (game.view(), vec![HandPage::Main], Vec::new());
    while let Some(page) = reached.get(messages.len()) {
        let message = hand::page(&view, hand, *page);
        for control in controls(&message) {
            if let GameControl::Hand(page) = control
                && !reached.contains(&page)
            {
                reached.push(page);
            }
        }
        messages.push(message);
    }
    messages
}

fn all_messages(game: &Game, viewer: UserId) -> Vec<Message> {
    let hand = game.hand(viewer).map(|hand| hand_pages(game, &hand));
    [board(&game.view(), false)].into_iter().chain(hand.unwrap_or_default()).collect()
}

#[track_caller]
fn assert_offers_the_legal_moves(game: &Game, hand: &HandView) {
    let offered = hand_pages(game, hand).iter().flat_map(controls).collect::<Vec<_>>();
    let offered = Vec::from_iter(offered.into_iter().filter_map(|control| match control {
        GameControl::Move(step, chosen) if step == game.step() => Some(chosen),
        _ => None,
    }));
    assert!(offered.iter().all(|chosen| hand.moves.contains(chosen)), "{offered:?}");
    assert!(hand.moves.iter().all(|legal| offered.contains(legal)), "{offered:?}");
}

#[track_caller]
fn assert_fits(message: &Message) {
    assert!(message.embeds.iter().map(|embed| embed.length()).sum::<usize>() <= limits::EMBED_TOTAL);
    for embed in &message.embeds {
        assert!(length(&embed.title) <= limits::TITLE && length(&embed.description) <= limits::DESCRIPTION);
        assert!(embed.fields.iter().all(|field| length(&field.value) <= limits::FIELD_VALUE));
    }
    assert!(message.rows.len() <= limits::ROWS);
}

#[test]
fn dealing_the_unseen_cards_anew_changes_no_message() {
    let mix = starter("Kitten Party");
    for (players, seed) in [(2, 1), (3, 2)] {
        let watch = |game: &Game| {
            for viewer in [UserId(1), UserId(99)].into_iter().filter(|_| !game.is_over()) {
                assert_eq!(all_messages(&redealt(game, viewer, seed), viewer), all_messages(game, viewer));
            }
        };
        simulate::random_game(&mix, players, seed, watch).unwrap();
    }
}

#[test]
fn a_hand_offers_exactly_the_legal_moves() {
    let mix = starter("Kitten Party");
    for seed in 0..3 {
        let watch = |game: &Game| assert_offers_the_legal_moves(game, &game.hand(UserId(1)).unwrap());
        simulate::random_game(&mix, 3, seed, watch).unwrap();
    }
}

#[test]
fn only_the_result_says_wins_and_the_board_stays_put_in_a_nope_window() {
    let mut earlier = None;
    let watch = |game: &Game| {
        let view = game.view();
        assert_eq!(format!("{:?}", board(&view, true)).contains("wins"), game.is_over());
        if let Some(before) = earlier.replace(view.clone()).filter(|_| view.awaits_nopes()) {
            assert_eq!(Placement::after(&before, &view, None), Placement::InPlace);
        }
    };
    simulate::random_game(&starter("Kitten Party"), 5, 3, watch).unwrap();
    assert!(!format!("{:?} {:?}", pages::rules(), pages::standings(&[(person(0), 2, 1)])).contains("wins"));
}

/// Cards with the longest text that is allowed, all of it in need of escaping.
fn wordy_mix() -> Mix {
    let kinds = Kind::ALL.iter().flat_map(|kind| [kind; 4]).chain([&Kind::Cat; 30]);
    let cards = kinds.enumerate().map(|(number, kind)| Card {
        id: format!("c{number}"),
        name: format!("{number:*<80}"),
        subtitle: "_".repeat(80),
        text: "x".repeat(500),
        kind: kind.rule().key.into(),
        copies: if *kind == Kind::Defuse { 2 } else { 1 },
        ..Card::default()
    });
    Mix::new("Wordy", &cards.collect::<Vec<_>>()).unwrap()
}

#[test]
fn every_card_of_a_huge_hand_can_be_read_and_played() {
    let mut table = Table::lobby(wordy_mix(), 2);
    table.by(&person(0), Action::Start).unwrap();
    let held: Vec<_> = (4..82).map(|number| format!("c{number}")).collect();
    table.rig(&[&held[8..].join(" "), "cat"], "kitten");
    let hand = table.view(0);
    assert_offers_the_legal_moves(&table.game, &hand);
    let pages = hand_pages(&table.game, &hand);
    pages.iter().for_each(assert_fits);
    let read = pages
        .iter()
        .flat_map(|page| &page.embeds)
        .filter(|embed| embed.description.ends_with(&"x".repeat(500)));
    assert_eq!(read.count(), 70);
}

#[test]
fn ten_players_with_the_longest_cards_fit_discords_limits() {
    let mix = wordy_mix();
    let mut actions = 0;
    let watch = |game: &Game| {
        actions += 1;
        if actions % 10 == 0 || game.is_over() {
            assert_fits(&board(&game.view(), true));
            assert_fits(&hand::page(&game.view(), &game.hand(UserId(1)).unwrap(), HandPage::Main));
        }
    };
    simulate::random_game(&mix, 10, 1, watch).unwrap();
    let faces: Vec<_> = mix.entries().map(|(_, face, _)| face.clone()).collect();
    assert_fits(&catalogue::list(&Table::lobby(mix, 10).game.view(), &faces, &[], (0, 0)));
}

#[test]
fn the_largest_controls_fit_in_an_id() {
    let (step, family, seat) = (Step(99_999_999_999_999_999), Family(CardRef(199)), Seat(9));
    let largest = u64::MAX.to_string();
    let (key, deck): (CardKey, DeckId) =
        (serde_json::from_str(&largest).unwrap(), serde_json::from_str(&largest).unwrap());
    for control in [
        GameControl::Move(step, Move::Play(Play::Triple { family, target: seat, named: family })),
        GameControl::Hand(HandPage::Choose(step, Picking::TripleAt(family, seat), u16::MAX)),
        GameControl::Lobby(step, LobbyControl::Copies(key, u16::MAX)),
        GameControl::Lobby(step, LobbyControl::Deck(deck)),
    ] {
        assert!(Control::from(control).id().len() <= limits::CONTROL_ID, "{control:?}");
    }
}

fn hand_text(table: &Table, seat: u8) -> String {
    format!("{:?}", hand::page(&table.game.view(), &table.view(seat), HandPage::Main))
}

fn board_text(table: &Table) -> String {
    format!("{:?}", board(&table.game.view(), false))
}

#[test]
fn a_hand_gives_the_odds_as_its_player_knows_them() {
    let mut table = Table::rigged(&["defuse", ""], "kitten cat cat cat");
    assert!(hand_text(&table, 0).contains("**25%**"));
    table.make(0, Move::Draw);
    for text in [hand_text(&table, 0), hand_text(&table, 1), board_text(&table)] {
        assert!(
            text.contains("on its way back") && !text.contains('%') && !text.contains("0 kittens"),
            "{text}"
        );
    }
    assert_eq!(table.round().kitten_percent(), 25);
    table.make(0, Move::Hide(1));
    assert!(hand_text(&table, 0).contains("**0%**") && hand_text(&table, 1).contains("**25%**"));
    table.make(1, Move::Draw);
    let text = hand_text(&table, 0);
    assert!(text.contains("On top: 💥") && !text.contains('%') && !text.contains("You hid"), "{text}");
}

#[test]
fn whoever_explodes_is_told_so_and_named_in_the_result() {
    let mut table = Table::rigged(&["", "", ""], "kitten kitten cat");
    table.make(0, Move::Draw);
    assert!(hand_text(&table, 0).contains("You exploded! You are out"));
    table.make(1, Move::Draw);
    for seat in 0..3 {
        let (hand, named) =
            (hand_text(&table, seat), format!("**{}** exploded, and held", table.person(seat).name));
        assert_eq!(
            (hand.contains("You exploded"), board_text(&table).contains(&named)),
            (seat < 2, seat < 2)
        );
        assert!(!hand.contains("Draw pile"));
    }
}

#[test]
fn the_nope_button_says_when_it_would_bring_a_play_back() {
    let mut table = Table::rigged(&["skip nope", "nope", "nope"], "kitten kitten");
    for (seat, chosen, odd) in
        [(0, table.single("skip", None), false), (1, Move::Nope, true), (0, Move::Nope, false)]
    {
        let before = table.game.view();
        table.make(seat, chosen);
        assert_eq!(
            [board_text(&table), hand_text(&table, 2)].map(|text| text.contains("Nope the nope")),
            [odd; 2]
        );
        assert_eq!(window_notice(&before, &table.game.view()), None);
    }
}
