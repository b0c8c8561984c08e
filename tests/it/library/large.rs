//! A library that is too large to be kept open in memory.

use super::*;

#[tokio::test]
async fn a_closed_deck_is_listed_searched_and_played_like_any_other() {
    let (world, ada) = world().await;
    let text = "word ".repeat(3000);
    let base: String = (0..70).map(|number| format!("Base {number},{text}\n")).collect();
    upload(&ada, "Base.csv", format!("Name,Text\n{base}")).await.shows("Saved");
    let includes = "[[include]]\ndeck = 'Base'\n".repeat(11);
    upload(&ada, "Vast.toml", includes + "[[cards]]\nname = 'Needle'\ntext = 'Found at last.'\n")
        .await
        .shows("771");

    world.restart().await;
    ada.say("/decks Vast").await.shows("771 left");
    ada.say("/card Needle").await.shows("Found at last.");
    ada.say("/draw Vast card:Needle").await.shows("Found at last.").shows("770");
    assert_eq!(ada.complete("/draw Vast card:Needl").await[0], "Needle");
    assert!(exported(&ada, "Vast").await.contains("Needle"));
}
