//! Spellings and orders of ranks and suits.

use super::*;

fn card(rank: &str, suit: &str) -> Card {
    Card { rank: rank.into(), suit: suit.into(), ..Card::default() }
}

#[test]
fn ranks_and_suits_are_read_however_they_are_spelt() {
    let ranks = [
        (Rank::Ace, "A a Ace ACES 1 one"),
        (Rank::Ten, "10 T ten"),
        (Rank::Queen, "Q queens 12"),
        (Rank::Joker, "Joker 🃏"),
    ];
    for (rank, spellings) in ranks {
        spellings.split(' ').for_each(|text| assert_eq!(Rank::parse(text), Some(rank), "{text}"));
    }
    for text in ["♥", "♥️", "♡", "❤️", "hearts", "Heart", "H", "♥ Hearts"] {
        assert_eq!(Suit::parse(text), Some(Suit::Hearts), "{text}");
    }
    assert_eq!([Rank::parse("0"), Rank::parse("14"), Rank::parse("Knight"), Rank::parse("")], [None; 4]);
    assert_eq!(Suit::parse("Cups"), None);
}

#[test]
fn a_face_is_read_short_or_long() {
    let read = |text| PlayingFace::parse(text).map(|face| face.to_string());
    for text in ["7H", "7♥", "7 ♥️", "♥7", "seven of hearts", "7 of Hearts"] {
        assert_eq!(read(text).as_deref(), Some("7♥"), "{text}");
    }
    assert_eq!(read("10s").as_deref(), Some("10♠"));
    for text in ["", "7", "H", "kings", "14H", "Joker of Hearts", "Two of Cups", "é♥"] {
        assert_eq!(read(text), None, "{text}");
    }
}

#[test]
fn every_card_of_the_pack_reads_back_from_its_name_and_its_face() {
    let standard = named(&packs(), "Standard");
    for card in standard.cards() {
        let face = card.face().unwrap();
        assert_eq!([PlayingFace::parse(&card.name), PlayingFace::parse(&face.to_string())], [Some(face); 2]);
        assert_eq!(face.suit.is_red(), card.name.ends_with("Hearts") || card.name.ends_with("Diamonds"));
    }
}

#[test]
fn a_name_gives_a_face_or_a_joker_only_when_it_clearly_means_one() {
    let called = |name: &str| Card { name: name.into(), ..Card::default() };
    assert_eq!(called("Seven of Hearts").face(), PlayingFace::parse("7H"));
    assert_eq!([called("3D").face(), called("Ah").face()], [None; 2]);
    assert!(called("Red Joker").is_joker() && !called("The Joker's Dog").is_joker());
}

#[test]
fn ranks_sort_with_the_ace_high_and_the_joker_highest() {
    for (suit, ranks) in [
        ("Spades", "2 9 10 J Q K 1 Joker"),
        ("Cups", "2 10 Page Knight Queen King Ace"),
        ("", "0 1 II 11 XIV 21 100"),
    ] {
        let orders: Vec<_> = ranks.split(' ').map(|rank| card(rank, suit).rank_order().unwrap()).collect();
        assert!(orders.is_sorted_by(|low, high| low < high), "{ranks}");
    }
    assert_eq!(card("Captain", "").rank_order(), None);
}

#[test]
fn suits_sort_as_in_bridge_and_others_after_them() {
    let suits =
        ["C", "♦", "hearts", "Spades", "Wands", "Cups", "Swords", "Pentacles", "Acorns", "Team 1", "Team 2"];
    assert!(suits.map(|suit| card("", suit).suit_order().unwrap()).is_sorted_by(|low, high| low < high));
    assert_eq!(card("7", "").suit_order(), None);
}
