//! Set-ups and decks that people supply themselves, and starting at a table that is in use.

use super::Evening;
use crate::support::World;

const SNAP: &str = r#"name = "Snap"

[setup]
players = 2
decks = ["Beasts"]
start = [{ move = 2, from = "Beasts", to = "hand" }]

[[setup.buttons]]
label = "Slap down"
tap = true
do = [
  { move = "selected", to = "Beasts discards" },
  { turn = "next" },
]
"#;
const BEASTS: &str = "Name,Copies\nNewt,20\n";

#[tokio::test]
async fn a_server_uploads_a_setup_which_follows_its_deck_to_a_new_name() {
    let world = World::new().start().await;
    let ada = world.player("ada").manager();
    ada.upload("/library upload", "snap.toml", SNAP).await.shows("no deck called");
    ada.upload("/library upload", "Beasts.csv", BEASTS).await;
    ada.upload("/library upload", "snap.toml", SNAP).await.shows("Snap");
    ada.say("/library rename Beasts name:Critters").await.shows("Snap");
    ada.say("/library list").await.shows("a set-up").hides("mending");
    ada.say("/games").await.shows("Snap");
    world.player("bo").in_server("elsewhere").say("/table start Snap").await.refuses("no set-up");

    let evening = Evening::in_world(world, "Snap", 2).await;
    evening.tap(0, "Newt").await;
    evening.world.restart().await;
    evening.people[1].press(&evening.people[1].hand().await, "Newt").await;
    evening.board().shows("**Critters discards** · 2 cards");
}

#[tokio::test]
async fn check_lists_a_setup_and_names_the_line_of_a_faulty_move() {
    let world = World::new().file("Beasts.csv", BEASTS).file("snap.toml", SNAP);
    let check = || world.run(&["check", world.decks().to_str().unwrap()], "");
    assert!(String::from_utf8_lossy(&check().stdout).contains("Snap: a set-up for 2 players"));
    world.write("snap.toml", SNAP.replace("\"next\"", "\"nxt\""));
    let faulty = check();
    let said = String::from_utf8_lossy(&faulty.stderr);
    assert!(!faulty.status.success() && said.contains("snap.toml:13: `turn` cannot be \"nxt\""), "{said}");
}

#[tokio::test]
async fn starting_asks_before_it_clears_the_table_and_is_one_undo() {
    let world = World::new().ordered_deck("Pack", 9).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    ada.say("/draw Pack count:2 to:hand").await.shows("Pack 02");
    let lobby = ada.say("/table start Rummy").await;
    bo.press(&lobby, "Join").await;
    let question = ada.press(&lobby, "Start").await;
    assert_eq!(ada.hand().await.cards(), ["Pack 01", "Pack 02"]);
    ada.press(&question, "Clear the table").await;
    assert_eq!(ada.hand().await.cards().len(), 10);
    world.restart().await;
    ada.say("/undo").await;
    assert_eq!(ada.hand().await.cards(), ["Pack 01", "Pack 02"]);
}

#[tokio::test]
async fn a_member_brings_a_deck_of_their_own_unless_a_manager_forbids_it() {
    let world = World::new().start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    ada.in_dm().upload("/library upload", "Beasts.csv", BEASTS).await;
    assert!(
        ada.complete("/table bring Be").await[0].starts_with("Beasts")
            && bo.complete("/table bring Be").await.is_empty()
    );
    bo.say("/table bring Beasts").await.refuses("in your own library");
    bo.say("/draw Beasts").await.refuses("no deck");
    ada.say("/table bring Beasts").await.shows("brought Beasts");
    world.restart().await;
    bo.say("/draw Beasts").await.shows("Newt");
    bo.say("/shuffle Beasts").await;
    bo.say("/draw Beasts").await.shows("19 left");
    bo.in_channel("other").say("/draw Beasts").await.refuses("no deck");

    let ada = ada.in_channel("duel");
    ada.say("/table start Duel").await;
    let (bo, lobby) = (bo.in_channel("duel"), ada.say("/table bring Beasts").await.shows("Beasts"));
    bo.press(&lobby, "Join").await;
    bo.press(&lobby, "Start").await;
    assert_eq!(ada.hand().await.cards(), ["Newt"; 6]);

    bo.say("/library settings own_decks:forbid").await.refuses("Manage Server");
    bo.manager().say("/library settings own_decks:forbid").await.shows("Kept out");
    ada.in_channel("third").say("/table bring Beasts").await.refuses("keep members' own decks out");
}

#[tokio::test]
async fn what_other_tools_users_asked_for_is_one_command_each() {
    let world = World::new().starter_decks().start().await;
    let (ada, bo, cy) = (world.player("ada"), world.player("bo"), world.player("cy"));
    let reading = ada.say("/spread Tarot layout:\"Celtic Cross\" only:Major reversals:False face:up").await;
    assert!(
        !reading.has("reversed") && !reading.has(" of Cups") && !reading.has(" of Wands"),
        "{}",
        reading.text()
    );
    bo.say("/spread Tarot layout:\"Celtic Cross\" only:Major").await;
    cy.say("/spread Tarot layout:\"Celtic Cross\" only:Major").await.shows("too few are left");

    let (ada, bo, cy) = (ada.in_channel("two"), bo.in_channel("two"), cy.in_channel("two"));
    for card in ["2C", "KS", "9H"] {
        ada.say(&format!("/move from:Standard to:Order card:{card}")).await;
    }
    let order = ada.say("/deal Order 1 players:@ada @bo @cy face:up first:lowest").await.text();
    assert!(order.contains("1. **cy**") && order.contains("3. **bo**"), "{order}");
    ada.say("/discard random").await.shows("Nine of Hearts");
    ada.say("/move from:discards to:hand random:True").await.shows("at random");
    ada.say("/show @bo from:Village count:2").await;
    bo.press(&bo.latest("to **bo** alone").await, "Look").await.shows("Village");
    cy.press(&cy.latest("to **bo** alone").await, "Look").await.shows("2 cards");
}

#[tokio::test]
async fn a_button_named_like_one_of_the_tables_own_replaces_nothing() {
    let setup = format!(
        "{SNAP}\n[[setup.buttons]]\nlabel = 'Undo'\ndo = [{{ move = 1, from = 'Beasts', to = 'hand' }}]\n"
    );
    let world = World::new().env("CUTDECK_WEB", "0").file("snap.toml", &setup).file("Beasts.csv", BEASTS);
    let evening = Evening::in_world(world.start().await, "Snap", 2).await;
    let mut page = crate::live::page::Site::of(&evening.world).await.open(&evening.people[0]).await;
    for (role, cards) in [(serde_json::Value::Null, 3), ("undo".into(), 2)] {
        let offers = page.scene["offers"].as_array().unwrap();
        let undo =
            offers.iter().find(|it| it["label"] == "Undo" && (it["role"] == "undo") == (role == "undo"));
        page.done(page.pressing(undo.unwrap(), &[])).await;
        assert_eq!(page.hand().len(), cards);
    }
}
