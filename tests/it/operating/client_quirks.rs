//! What Discord's own client does: it sends suggestions by name, sticks on picks and refills forms.

use cutdeck::sandbox::Choice;

use super::*;

async fn suggested(player: &Player, line: &str) -> Choice {
    player.suggestions(line).await.remove(0)
}

#[tokio::test]
async fn a_draw_to_the_name_of_ones_hand_stays_private() {
    let (world, ada) = village().await;
    let deck = suggested(&ada, "/draw Vill").await.name;
    let hand = suggested(&ada, "/draw Village to:hand").await.name;
    // The second time, the deck's name says a number that no longer holds.
    for _ in 0..2 {
        ada.slash("draw", &[("deck", &deck), ("to", &hand)]).await.private().shows("Village box");
    }
    assert_eq!(cards_in(&world.player("bo").received()), [""; 0]);
}

#[tokio::test]
async fn names_that_the_first_release_suggested_make_nothing_new() {
    let (_world, ada) = village().await;
    for to in ["Market · a new stack", "Market · 1 card", "Market · 1 card", "Market · a new stack"] {
        ada.slash("draw", &[("deck", "Village · 24 left"), ("to", to)]).await.shows("Market");
    }
    assert_eq!(ada.complete("/stack flip Mark").await, ["Market · 4 cards"]);
    for _ in 0..2 {
        ada.slash("score add", &[("points", "2"), ("counter", "Tokens · a new counter")]).await;
    }
    ada.say("/score show").await.shows("Tokens").shows("4").hides("counter");
}

#[tokio::test]
async fn what_is_really_called_like_a_suggestion_keeps_its_name() {
    let world = World::new().deck("Tarot", 3).deck("Tarot · 78 cards", 3).start().await;
    let ada = world.player("ada");
    ada.slash("draw", &[("deck", "Tarot · 78 cards")]).await.shows("Tarot · 78 cards box");
    ada.slash("draw", &[("deck", "Tarot · 78 cards · 2 left")]).await.shows("Tarot · 78 cards box");
    for to in ["Row", "Row · east"] {
        ada.slash("draw", &[("deck", "Tarot"), ("to", to)]).await;
    }
    assert_eq!(ada.complete("/stack flip Row").await, ["Row · 1 card", "Row · east · 1 card"]);
}

#[tokio::test]
async fn namesakes_are_told_apart_and_one_options_name_serves_anothers_suggestions() {
    let cards = ["Core", "Winter"].map(|source| {
        format!("[[cards]]\nname = \"Fire\"\ntext = \"{source} burns.\"\nsource = \"{source}\"\n")
    });
    let world = World::new().file("Spells.toml", cards.concat()).start().await;
    let ada = world.player("ada").without_attach_files();
    let names = ada.complete("/card deck:\"Spells · 2 left\" name:Fi").await;
    assert_eq!(names, ["Fire · Core", "Fire · Winter"]);
    ada.slash("card", &[("name", &names[1])]).await.shows("Winter burns.").hides("Core burns.");

    let twins = [1, 2].map(|id| ada.with(|actor| (actor.user.id, actor.user.name) = (id, "sam".to_owned())));
    for twin in &twins {
        twin.say("/table join").await;
    }
    let offered = ada.suggestions("/score add 1 counter:sam").await;
    assert_eq!(offered.len(), 2);
    for (choice, points) in offered.iter().zip(["11", "22"]) {
        ada.slash("score add", &[("points", points), ("counter", &choice.name)]).await;
        ada.slash("score add", &[("points", points), ("counter", &choice.text())]).await;
    }
    ada.say("/score show").await.shows("22").shows("44");
}

#[tokio::test]
async fn a_menu_that_is_answered_with_a_new_message_is_redrawn() {
    let (_world, ada) = village().await;
    ada.say("/note Fog").await;
    let entry = ada.pick(&ada.say("/history").await, "Read an entry", &["Note"]).await.shows("Fog");
    assert_eq!(entry.exchange().callback, Some(7));
    assert!(!entry.is_update());
}

#[tokio::test]
async fn a_form_has_another_id_each_time_and_each_works() {
    let (_world, ada) = village().await;
    let card = ada.say("/draw Village").await;
    let forms = [ada.press(&card, "Note").await, ada.press(&card, "Note").await];
    assert_ne!(forms[0].form().custom_id, forms[1].form().custom_id);
    ada.submit(&forms[0], &["Fog"]).await.shows("Fog");
}

#[tokio::test]
async fn blanks_in_a_cards_text_are_not_read_as_formatting() {
    let deck =
        "[[cards]]\nname = \"Deal\"\ntext = \"I *traded* ____ for _.\"\nfields = { Price = \"___\" }\n";
    let world = World::new().file("Party.toml", deck).start().await;
    world.player("ada").say("/draw Party").await.shows(r"I *traded* \_\_\_\_ for \_.").shows(r": \_\_\_");
}
