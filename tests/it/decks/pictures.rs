//! Which cards are shown as pictures, and what those cost to send.

use std::io::Cursor;

use image::{Rgb, RgbImage};

use crate::support::{Reply, World};
use crate::table::dealt;

fn picture(reply: &Reply) -> RgbImage {
    image::load_from_memory(&reply.files()[0].bytes).unwrap().into_rgb8()
}

fn png(image: &RgbImage) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

#[tokio::test]
async fn a_draw_shows_a_card_that_is_worth_looking_at_and_sends_no_file_for_one_of_words() {
    let world = World::new().deck("Village", 3).file("Colours.txt", "Red 5\nRed 6\n");
    let world = world.file("tarot.toml", include_str!("../../../decks/tarot.toml")).start().await;
    let ada = world.player("ada");
    for deck in ["Tarot", "Standard", "Colours"] {
        let drawn = ada.say(&format!("/draw {deck}")).await;
        assert_eq!(picture(&drawn).dimensions(), (360, 504), "{deck}");
        assert_eq!(drawn.files()[0].alt_text.as_ref(), drawn.titles().first());
    }
    assert_eq!(ada.say("/draw Colours").await.embeds()[0].color, Some(0xd14b4b));
    assert_eq!(ada.say("/draw Standard count:5").await.files().len(), 1);
    assert_eq!(ada.say("/draw Village").await.files(), []);
}

#[tokio::test]
async fn card_art_is_sent_at_the_size_at_which_it_is_shown() {
    let art = RgbImage::from_pixel(60, 1600, Rgb([0, 0, 255]));
    let world =
        World::new().file("sea.png", png(&art)).file("Art.csv", "Name,Image\nSea,sea.png\n").start().await;
    assert_eq!(picture(&world.player("ada").say("/draw Art").await).dimensions(), (30, 800));
}

#[tokio::test]
async fn a_decks_own_back_shows_on_the_board() {
    let deck = "back = 'back.png'\ncards = [{ name = 'Fog', copies = 9 }]";
    let back = png(&RgbImage::from_pixel(5, 7, Rgb([255, 0, 255])));
    let world = World::new().file("back.png", back).file("Sea.toml", deck).start().await;
    let board = picture(&world.player("ada").say("/deal Sea 1").await);
    let is_magenta = |pixel: &&Rgb<u8>| pixel[0].min(pixel[2]) > 240 && pixel[1] < 15;
    assert!(board.pixels().filter(is_magenta).count() > 15_000);
}

#[tokio::test]
async fn an_edit_keeps_a_picture_that_has_not_changed_and_replaces_one_that_has() {
    let (_world, ada, bo, _) = dealt().await;
    let hand = ada.hand().await;
    let first = hand.files();
    bo.say("/play Pack 02").await;
    let edited = hand.until("Pack 02").await;
    assert_eq!((edited.files(), edited.embeds()[0].pictures().count()), (first.clone(), 1));

    bo.say("/give card:Pack 04 player:@ada").await;
    let files = hand.until("3 cards").await.files();
    assert!(files.len() == 1 && files[0].bytes != first[0].bytes);
}
