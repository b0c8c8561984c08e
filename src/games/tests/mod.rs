//! What every game must do, checked over whole games played at random. The lobby and the clocks are tested on the
//! kitten game's stacked decks.

mod computers;

use rand::SeedableRng;

use super::contest::Contest;
use super::rules::LobbyOptions;
use super::rules::Rules;
use super::simulate::{Case, each_game, person, random_game, trials};
use super::*;
use crate::ids::UserId;
use crate::scene::{Behavior, Motion, Offer, Press, Scene, Shown, State};

/// One game's part in the tests below.
pub trait Checks {
    fn about(&self) -> &About;
    fn conservation(&self);
    fn secrecy(&self);
    fn consequences(&self);
    fn offers(&self);
    fn scenes(&self, watch: &mut dyn FnMut(Scene));
    fn redealt(&self, viewer: Option<UserId>) -> Vec<[Scene; 3]>;
}

fn checks() -> Vec<Box<dyn Checks>> {
    each_game!(dyn Checks)
}

/// The checks that look closely at every step stop after so many.
const OPENING: usize = 150;

impl<R: Rules> Checks for Case<R> {
    fn about(&self) -> &About {
        self.0.about()
    }

    fn conservation(&self) {
        conservation(self);
    }

    fn secrecy(&self) {
        secrecy(self);
    }

    fn consequences(&self) {
        consequences(self);
    }

    fn offers(&self) {
        offers(self);
    }

    fn scenes(&self, watch: &mut dyn FnMut(Scene)) {
        let mut actions = 0_usize;
        play_while(self, usize::MAX, 1, |game| {
            actions += 1;
            if actions.is_multiple_of(if actions < OPENING { 11 } else { 97 }) || game.is_over() {
                VIEWERS.iter().for_each(|viewer| watch(game.scene(*viewer)));
            }
            true
        });
    }

    fn redealt(&self, viewer: Option<UserId>) -> Vec<[Scene; 3]> {
        redealt(self, viewer)
    }
}

const VIEWERS: [Option<UserId>; 3] = [None, Some(UserId(1)), Some(UserId(2))];

/// With as near to so many players as the game allows.
#[track_caller]
fn play<R: Rules>(case: &Case<R>, players: usize, seed: u64, mut watch: impl FnMut(&Contest<R>)) {
    let mut left = OPENING;
    play_while(case, players, seed, |game| {
        watch(game);
        left -= 1;
        left > 0
    });
}

#[track_caller]
fn play_while<R: Rules>(case: &Case<R>, players: usize, seed: u64, watch: impl FnMut(&Contest<R>) -> bool) {
    let About { name, seats, .. } = case.about();
    let players = players.clamp(*seats.start(), *seats.end());
    let played = random_game(case.0.clone(), players, seed, watch);
    assert!(played.is_ok(), "{played:?} in {name} with {players} players and seed {seed}");
}

/// Shows `watch` a player's and an onlooker's scenes, now and then, from a game of each kind at its largest.
pub(crate) fn sample_scenes(mut watch: impl FnMut(Scene)) {
    checks().iter().for_each(|checks| checks.scenes(&mut watch));
}

/// For each game, a viewer's scenes at every step: as it is, with what they cannot see dealt anew, and with what an
/// onlooker cannot see dealt anew.
pub(crate) fn redealt_scenes(viewer: Option<UserId>) -> Vec<Vec<[Scene; 3]>> {
    checks().iter().map(|checks| checks.redealt(viewer)).collect()
}

fn redealt<R: Rules>(case: &Case<R>, viewer: Option<UserId>) -> Vec<[Scene; 3]> {
    let (mut steps, mut rng) = (Vec::new(), GameRng::seed_from_u64(0));
    play(case, 4, 0, |game| {
        if !game.is_over() {
            let (mut twin, mut foil) = (game.clone(), game.clone());
            let seat = viewer.and_then(|user| game.lobby.seat_of(user));
            twin.dealt_mut().unwrap().round.redeal(seat, &mut rng);
            foil.dealt_mut().unwrap().round.redeal(None, &mut rng);
            steps.push([game.scene(viewer), twin.scene(viewer), foil.scene(viewer)]);
        }
    });
    steps
}

#[test]
fn every_game_at_every_size_ends_conserves_its_cards_and_chips_and_survives_storage() {
    checks().iter().for_each(|checks| checks.conservation());
}

fn conservation<R: Rules>(case: &Case<R>) {
    let (mut left, mut timed_out, mut sat_out, mut came) = (false, false, false, false);
    for (seed, players) in (0..).zip(case.about().seats.clone().cycle().take(400)) {
        if seed > case.about().seats.clone().count() as u64 && left && timed_out && sat_out && came {
            break;
        }
        let mut actions = 0_usize;
        // Every size is begun, and the first two matches are played to their ends.
        play_while(case, players, seed, |game| {
            let dealt = game.dealt().unwrap();
            left |= !dealt.gone.is_empty();
            sat_out |= !dealt.away.is_empty();
            came |= !dealt.former.is_empty() || game.lobby.players.len() > players;
            timed_out |= !dealt.missed.is_empty();
            actions += 1;
            if actions < 10 || actions.is_multiple_of(23) || game.is_over() {
                let stored = rmp_serde::to_vec_named(game).unwrap();
                assert_eq!(&rmp_serde::from_slice::<Contest<R>>(&stored).unwrap(), game);
            }
            seed < 2 || actions < OPENING || !(left && timed_out && sat_out && came)
        });
    }
    assert!(left && timed_out && sat_out && came, "{}", case.about().name);
}

#[test]
fn dealing_the_unseen_cards_anew_changes_no_view_scene_or_motion() {
    checks().iter().for_each(|checks| checks.secrecy());
}

fn secrecy<R: Rules>(case: &Case<R>) {
    let (mut differed, mut moved, rng) = (0, 0, &mut GameRng::seed_from_u64(0));
    for (seed, players) in (0..).zip(case.about().seats.clone().take(2)) {
        play(case, players, seed, |game| {
            for viewer in VIEWERS.into_iter().filter(|_| !game.is_over()) {
                let (mut other, seat) = (game.clone(), viewer.and_then(|user| game.lobby.seat_of(user)));
                other.dealt_mut().unwrap().round.redeal(seat, rng);
                differed += usize::from(other != *game);
                let [seen, otherwise] =
                    [game, &other].map(|it| (it.dealt().unwrap().round.view(seat), it.scene(viewer)));
                assert_eq!(seen, otherwise);
                moved += seen.1.motions.iter().filter(|motion| matches!(motion, Motion::Move { .. })).count();
            }
        });
    }
    assert!(differed > 50 && moved > 20, "{}: {differed}, {moved}", case.about().name);
}

#[test]
fn whose_turn_follows_a_move_depends_on_no_card_that_stays_hidden() {
    checks().iter().for_each(|checks| checks.consequences());
}

/// Makes each legal move twice, the second time with all that its player cannot see dealt anew. Where an onlooker is
/// told the same of both, they must also see the same: the turn, the clock and the buttons.
fn consequences<R: Rules>(case: &Case<R>) {
    // Some games are over within a few random moves.
    let mut totals = (0..10).scan(0, |total, seed| {
        *total += compare_consequences(case, seed);
        Some(*total)
    });
    assert!(totals.any(|total| total > 20), "{}", case.about().name);
}

fn compare_consequences<R: Rules>(case: &Case<R>, seed: u64) -> usize {
    let mut compared = 0;
    let rng = &mut GameRng::seed_from_u64(0);
    play(case, 3, seed, |game| {
        let round = &game.dealt().unwrap().round;
        let Some(&mover) = round.awaited().first() else { return };
        let mut twin = game.clone();
        twin.dealt_mut().unwrap().round.redeal(Some(mover), rng);
        for chosen in round.moves(mover).into_iter().rev().take(3) {
            let [real, other] = [game, &twin].map(|before| {
                let mut after = before.clone();
                let progress = after.dealt_mut().unwrap().round.play(
                    mover,
                    chosen.clone(),
                    &mut GameRng::seed_from_u64(1),
                );
                after.proceed(progress.unwrap(), Timestamp(0));
                let next = &after.dealt().unwrap().round;
                (
                    after.scene(None),
                    next.awaited().into_iter().flat_map(|seat| next.moves(seat)).collect::<Vec<_>>(),
                )
            });
            // Where the rules give the turn to the holder of one card, that card is the next thing that everyone sees.
            let is_forced =
                real.1.len() == 1 && real.1 == other.1 && real.0.status.turn != other.0.status.turn;
            let (real, other) = (real.0, other.0);
            let showing = |scene: &Scene| scene.seats.iter().map(|it| it.showing.clone()).collect::<Vec<_>>();
            if !is_forced
                && real.result.is_empty()
                && showing(&real) == showing(&other)
                && (&real.log, &real.piles, &real.notes) == (&other.log, &other.piles, &other.notes)
            {
                assert_eq!((real.status, real.offers), (other.status, other.offers), "after {chosen:?}");
                compared += 1;
            }
        }
    });
    compared
}

/// Every press that a scene's hand leads to. Picks are of every set of so many cards, and questions get their hints.
pub(crate) fn presses(scene: &Scene) -> Vec<Press> {
    fn follow(offer: &Offer, held: u16, found: &mut Vec<Press>) {
        match &offer.behavior {
            Behavior::Send(command) => found.push(command.clone().into()),
            Behavior::Pick(pick) => {
                let add_one = |sets: Vec<Vec<u16>>, _| {
                    let longer = |set: Vec<u16>| {
                        (set.last().map_or(0, |last| last + 1)..held)
                            .filter(|at| pick.among.is_empty() || pick.among.contains(at))
                            .map(move |at| [&set[..], &[at]].concat())
                    };
                    sets.into_iter().flat_map(longer).collect()
                };
                let sets = (0..pick.least).fold(vec![Vec::new()], add_one);
                found.extend(sets.into_iter().map(|cards| Press { cards, ..pick.command.clone().into() }));
            }
            Behavior::Ask(questions, command) => {
                let answers = questions.iter().map(|question| question.hint.clone()).collect();
                found.push(Press { answers, ..command.clone().into() });
            }
            Behavior::Choose(offers) | Behavior::Menu(offers) => {
                offers.iter().for_each(|offer| follow(offer, held, found))
            }
            Behavior::Read(_) | Behavior::Browse(_) | Behavior::Open(_) => {}
        }
    }
    let taps = scene.hand.iter().flat_map(|hand| &hand.cards).filter_map(|held| held.tap.as_ref());
    let own =
        scene.offers.iter().filter(|offer| offer.shown == Shown::Hand && offer.state != State::Disabled);
    let mut found = Vec::new();
    let lying = scene.piles.iter().flat_map(|pile| &pile.cards).filter_map(|card| card.tap.as_deref());
    taps.chain(lying).chain(own).chain(scene.piles.iter().flat_map(|pile| &pile.offers)).for_each(|offer| {
        follow(offer, scene.hand.as_ref().map_or(0, |hand| hand.cards.len() as u16), &mut found)
    });
    found
}

#[test]
fn a_hand_offers_every_legal_move_and_nothing_that_is_refused() {
    checks().iter().for_each(|checks| checks.offers());
}

fn offers<R: Rules>(case: &Case<R>) {
    let rng = &mut GameRng::seed_from_u64(0);
    for seed in 0..2 {
        play(case, 4, seed, |game| {
            let round = &game.dealt().unwrap().round;
            let Some(seat) = game.lobby.seat_of(person(0).id) else { return };
            let scene = game.scene(Some(person(0).id));
            let mut offered = Vec::new();
            for (at, press) in presses(&scene).into_iter().enumerate() {
                let later = game.dealt().unwrap().began.after(std::time::Duration::from_secs(2));
                let asker = Asker { person: &person(0), moderator: false, now: later };
                if at < 8 || at % 40 == 0 {
                    assert_eq!(game.clone().press(asker, &press, rng), Ok(()), "{press:?}");
                }
                let room = if press.cards.is_empty() { 70 } else { 40 };
                assert!(serde_json::to_string(&press.command).unwrap().len() <= room, "{press:?}");
                if let Some((Step(_), Action::Move(command))) = press.command.read() {
                    offered.push(round.read(seat, &Press { command, ..press }).unwrap());
                }
            }
            if game.person_at(seat).is_some() && !game.dealt().unwrap().clock.is_paused() && !game.is_over() {
                assert!(round.moves(seat).iter().all(|legal| offered.contains(legal)), "{offered:?}");
            }
        });
    }
}

#[test]
fn only_the_result_says_wins_and_a_pinned_board_calls_nobody() {
    sample_scenes(|scene| {
        let says_so = [" wins", " win!"].iter().any(|word| format!("{scene:?}").contains(word));
        assert_eq!(
            says_so,
            scene.result.iter().any(|rank| rank.place == 1) && !scene.status.headline.contains("lost"),
            "{scene:?}"
        );
        assert!(!(scene.status.pinned && scene.status.turn.is_some()));
    });
}

#[test]
fn a_game_is_found_by_its_name_however_it_is_typed() {
    let library = crate::import::built_in();
    let found = ["kittens", "HEARTS", "lastcard", "Hold’em", "hold em", "bridge"]
        .map(|name| find(&library, name).map(|it| it.about().key.clone()).unwrap_or_default());
    assert_eq!(found, ["kittens", "hearts", "last-card", "holdem", "holdem", ""]);
}
