//! Cards as names in a sentence, and as embeds.

use super::{Embed, limits, pictures};
use crate::scene::Face;
use crate::table::CardView;
use crate::text::{self, length};

/// A longer source goes under the text, where it can be paged.
const LONGEST_FOOTER: usize = 500;
const LONGEST_NAME_IN_A_LIST: usize = 120;
/// Cards without text share an embed, this many at a time.
const BARE_CARDS_IN_AN_EMBED: usize = 30;

/// A card's whole name, not yet escaped.
pub fn title(view: &CardView) -> String {
    view.face().name()
}

pub fn short(view: &CardView) -> String {
    view.face().short()
}

pub fn is_ordinary(view: &CardView) -> bool {
    view.face().ordinary().is_some()
}

pub fn is_bare(view: &CardView) -> bool {
    view.face().is_bare()
}

/// All that a card says under its name. A deck's text is markdown, and keeps its formatting.
pub fn body(face: &Face) -> String {
    let (card, words) = (face.card(), face.text());
    let fields: Vec<_> = card
        .fields
        .iter()
        .map(|(label, value)| format!("{}: {}", text::bold(label), text::keep_blanks(value)))
        .collect();
    let whole_name = Some(text::name(&face.name())).filter(|name| length(name) > limits::TITLE);
    let subtitle = Some(&card.subtitle).filter(|it| !it.is_empty()).map(|it| format!("*{}*", text::name(it)));
    let long_source = Some(&card.source).filter(|it| length(it) > LONGEST_FOOTER).map(|it| text::name(it));
    let parts = [whole_name, subtitle, Some(text::keep_blanks(words)), Some(fields.join("\n")), long_source];
    parts.into_iter().flatten().filter(|part| !part.trim().is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// One card in full: one embed, or more if its text is too long for one.
pub fn sheets_of(face: &Face) -> Vec<Embed> {
    let (card, title, body) = (face.card(), face.name(), body(face));
    let mut picture = pictures::card(face);
    let sheet = |(part, words): (usize, &str)| Embed {
        title: text::shorten(
            &text::escape(&if part == 0 { title.clone() } else { format!("… {title}") }),
            limits::TITLE,
        ),
        description: words.to_owned(),
        footer: text::shorten(&text::plain(&card.source), LONGEST_FOOTER),
        color: Some(face.color.0),
        picture: picture.take(),
        ..Embed::default()
    };
    text::split(&body, limits::DESCRIPTION).into_iter().enumerate().map(sheet).collect()
}

/// Any number of cards in full.
pub fn sheets(cards: &[CardView]) -> impl Iterator<Item = Embed> {
    // A few cards keep their sources apart, but a long list is not broken up for that.
    let is_long = cards.len() > limits::EMBEDS;
    let runs = cards
        .chunk_by(move |a, b| is_bare(a) && is_bare(b) && (is_long || a.card().source == b.card().source));
    runs.flat_map(|run| run.chunks(BARE_CARDS_IN_AN_EMBED)).flat_map(|run| match run {
        [card] => sheets_of(&card.face()),
        several => vec![names_only(several, limits::DESCRIPTION)],
    })
}

/// Cards in as much detail as fits in `room` characters and `embeds` embeds, and whether that is all of it.
pub fn fitted(cards: &[CardView], room: usize, embeds: usize) -> (Vec<Embed>, bool) {
    let mut whole: Vec<_> = sheets(cards).take(embeds + 1).collect();
    if whole.len() <= embeds && whole.iter().map(Embed::length).sum::<usize>() <= room {
        return (whole, true);
    }
    if cards.len() > 1 {
        return (
            vec![names_only(
                cards,
                limits::DESCRIPTION.min(room.saturating_sub(limits::TITLE + LONGEST_FOOTER)),
            )],
            false,
        );
    }
    whole.truncate(1);
    for first in &mut whole {
        let for_text =
            room.saturating_sub(first.length() - length(&first.description)).min(limits::DESCRIPTION);
        first.description = text::shorten(&format!("{}…", first.description), for_text);
    }
    (whole, false)
}

fn names_only(cards: &[CardView], room: usize) -> Embed {
    let names = |name: fn(&CardView) -> String| cards.iter().map(move |card| text::name(&name(card)));
    let in_a_line = names(short).take(BARE_CARDS_IN_AN_EMBED + 1).collect::<Vec<_>>().join(", ");
    let fits_the_title = cards.len() <= BARE_CARDS_IN_AN_EMBED && length(&in_a_line) <= limits::TITLE;
    let description = match fits_the_title {
        true if !cards.iter().any(is_ordinary) => String::new(),
        true if cards.len() <= limits::EMBEDS => {
            text::join_within(names(|card| card.card().name.clone()), ", ", room)
        }
        true => String::new(),
        false => {
            text::join_within(names(|card| text::shorten(&title(card), LONGEST_NAME_IN_A_LIST)), "\n", room)
        }
    };
    let first = cards.first();
    let source = first
        .map(|card| &card.card().source)
        .filter(|it| cards.iter().all(|card| card.card().source == **it));
    Embed {
        title: if fits_the_title { in_a_line } else { text::counted(cards.len(), "card") },
        description,
        footer: source.map(|it| text::shorten(&text::plain(it), LONGEST_FOOTER)).unwrap_or_default(),
        color: first.map(|card| card.deck().color().0),
        picture: pictures::cards(cards.iter().map(CardView::face)),
        ..Embed::default()
    }
}
