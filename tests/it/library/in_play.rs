//! Decks that are renamed, replaced, deleted or broken while their cards are out.

use std::io::Cursor;

use super::uploading::zip;
use super::*;
use crate::support::on_both_databases;

on_both_databases! { cards_in_play_keep_their_pictures_until_they_leave_the_table }

const TIDE: &str = "Name\nEbb\nFlow\nNeap\nSpring\n";

async fn held(player: &Player) -> Vec<String> {
    let mut cards = player.hand().await.cards();
    cards.sort();
    cards
}

#[tokio::test]
async fn a_deck_keeps_its_pile_however_it_gets_another_name() {
    let (world, ada) = world().await;
    upload(&ada, "Tide.csv", TIDE).await;
    ada.say("/draw Tide count:1 to:hand").await;
    ada.say("/library rename deck:Tide name:Sea").await;
    ada.say("/decks search:Sea").await.shows("3 left");
    ada.say("/draw Sea to:hand").await;

    upload(&ada, "Ocean.csv", format!("{TIDE}Surge\n")).await;
    ada.press(&ada.say("/library delete Sea").await, "Delete").await;
    ada.say("/draw Ocean count:2 to:hand").await;
    world.restart().await;
    ada.say("/draw Ocean to:hand").await.shows("Ocean");
    assert_eq!(held(&ada).await, ["Ebb", "Flow", "Neap", "Spring"]);
}

#[tokio::test]
async fn a_copy_of_a_deck_that_is_still_there_has_a_pile_of_its_own() {
    let (_world, ada) = world().await;
    for file in ["Tide.csv", "Twin.csv"] {
        upload(&ada, file, TIDE).await;
    }
    ada.say("/draw Tide count:4 to:hand").await;
    ada.say("/draw Twin count:4 to:hand").await;
    assert_eq!(held(&ada).await.len(), 8);
}

async fn cards_in_play_keep_their_pictures_until_they_leave_the_table(world: World) {
    let world = world.start().await;
    let ada = world.player("ada").manager();
    let mut png = Cursor::new(Vec::new());
    image::RgbImage::new(4, 6).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let png = png.into_inner();
    upload(
        &ada,
        "Omens.zip",
        zip(&[("Omens.csv", b"Name,Image,Copies\nComet,comet.png,3\n"), ("comet.png", &png)]),
    )
    .await;
    ada.say("/draw Omens").await;
    ada.press(&ada.say("/library delete Omens").await, "Delete").await;

    let a_week_later = async || {
        world.kill();
        world.sql("UPDATE library_pictures SET retired = retired - 604800000").await;
        let earlier = world.log().len();
        world.start_another(&[("RUST_LOG", "debug")]).await;
        world.logged_after(earlier, "pruned the database").await;
    };
    a_week_later().await;
    assert_eq!(ada.say("/draw Omens").await.files()[0].bytes, png);
    ada.press(&ada.say("/table reset").await, "Reset").await;
    a_week_later().await;
    assert_eq!(world.count("library_pictures").await, 0);
}

#[tokio::test]
async fn a_deck_whose_file_has_a_typo_says_so_after_a_restart_and_stays_on_its_table() {
    let world = World::new().deck("Village", 3).deck("Villagers", 3).start().await;
    let (ada, elsewhere) = (world.player("ada"), world.player("ada").in_channel("other"));
    ada.say("/draw Village").await;
    world.write("village.toml", "name = \"Village\"\n[[cards]\n");
    world.write("07.toml", "name = \"Forest\"\n[[cards]\n");
    world.restart().await;
    elsewhere.say("/draw Village").await.refuses("village.toml has a fault");
    elsewhere.say("/draw Forest").await.refuses("has a fault");
    ada.say("/shuffle Village").await;
    ada.say("/draw Village").await.shows("Text of Village 0");
}
