//! Pictures at outside addresses, whose host must not learn who holds what.

use super::*;

fn linked(cards: usize) -> String {
    let card = |n| format!("{{ name = 'Art {n:03}', image = 'https://art.invalid/{n:03}.png' }}");
    let cards: Vec<_> = (1..=cards).map(card).collect();
    format!("name = 'Art'\nsections = [{{ in_order = true }}]\ncards = [{}]", cards.join(",\n"))
}

/// The numbers of the pictures that a page has been told to fetch.
fn listed(page: &page::Page) -> Vec<String> {
    let messages = page.received.iter().map(|text| text.parse::<Value>().unwrap());
    let addresses = messages
        .filter(|it| it["type"] == "pictures")
        .flat_map(|it| it["addresses"].as_array().unwrap().clone());
    addresses.map(|it| it.as_str().unwrap().chars().filter(char::is_ascii_digit).collect()).collect()
}

#[tokio::test]
async fn a_page_fetches_all_of_a_small_deck_and_of_a_large_one_only_what_everybody_sees() {
    for (cards, expected) in [(6, &["001", "002", "003", "004", "005", "006"][..]), (200, &["005"])] {
        let world = with_web(World::new()).file("art.toml", linked(cards)).start().await;
        let (ada, bo) = (world.player("ada"), world.player("bo"));
        ada.say("/deal Art 2 players:@ada @bo").await;
        ada.say("/draw Art").await;
        for player in [&ada, &bo] {
            let page = Site::of(&world).await.open(player).await;
            assert_eq!(
                (page.hand().len(), listed(&page)),
                (2, expected.iter().map(ToString::to_string).collect())
            );
        }
    }
}

#[tokio::test]
async fn discord_is_given_no_address_of_a_hidden_card_and_shows_its_drawn_face() {
    let world = World::new().file("art.toml", linked(6)).start().await;
    let ada = world.player("ada");
    assert_eq!(ada.say("/draw Art to:hand").await.private().files().len(), 1);
    ada.say("/draw Art to:hand").await;
    ada.say("/hand").await.shows("Art 002");
    ada.say("/peek Art").await.shows("Art 003");
    assert!(!ada.received().contains("art.invalid"));
    ada.say("/draw Art").await;
    assert!(ada.received().contains("art.invalid/003.png"));
}
