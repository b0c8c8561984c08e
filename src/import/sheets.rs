//! Gives cards their picture files, or their cells of a sheet of faces.

use std::collections::HashMap;
use std::io::Cursor;

use image::{DynamicImage, GenericImageView, ImageFormat};

use super::limits::{SHEET_PIXELS, SHEETS};
use super::paths::stem;
use super::picture_store::PictureStore;
use super::pictures::{Kept, Lack};
use super::problem::{Log, Problem, quoted};
use super::reading::{Found, Reading};
use super::source::{Source, Usage};
use super::synonyms::BACKS;
use super::values::{SheetCell, grid_size, is_picture_name};
use crate::deck::{Card, Draft, Image, ImageId, Spot};

/// A picture and the name of its file.
type Picture = Result<(ImageId, Kept, String), Lack>;

struct Finder<'a, 'b> {
    folder: &'a str,
    store: &'a mut PictureStore<'b>,
    usage: &'a mut Usage,
    /// By path and size: a sheet's cells, and how many of them were taken.
    sheets: HashMap<(String, (u32, u32)), Sheet>,
}

struct Sheet {
    cells: Result<Vec<Picture>, Lack>,
    taken: usize,
}

impl Finder<'_, '_> {
    fn face(&mut self, written: &str) -> Picture {
        let Some(SheetCell { path, size, number }) = SheetCell::parse(written) else {
            return self.store.find(self.folder, written).map(|(id, kept)| (id, kept, written.to_owned()));
        };
        let key = (path.to_owned(), size);
        if !self.sheets.contains_key(&key) {
            let cells = self.cut(path, size);
            self.sheets.insert(key.clone(), Sheet { cells, taken: 0 });
        }
        let sheet = self.sheets.get_mut(&key).ok_or(Lack::Missing)?;
        sheet.taken = number.unwrap_or(sheet.taken + 1);
        let cells = sheet.cells.as_ref().map_err(|lack| *lack)?;
        cells.get(sheet.taken.wrapping_sub(1)).cloned().unwrap_or(Err(Lack::EmptyCell))
    }

    /// Row by row, from the top left.
    fn cut(&mut self, path: &str, (columns, rows): (u32, u32)) -> Result<Vec<Picture>, Lack> {
        self.usage.sheets += 1;
        if self.usage.sheets > SHEETS || self.usage.sheet_pixels >= SHEET_PIXELS {
            return Err(Lack::TooManySheets);
        }
        let (id, kept) = self.store.find_loosely(self.folder, path)?;
        let sheet =
            image::load_from_memory(&kept.bytes(id).ok_or(Lack::Missing)?).map_err(|_| Lack::NotAPicture)?;
        let (width, height) = sheet.dimensions();
        self.usage.sheet_pixels += u64::from(width) * u64::from(height);
        let cell = |at: u32| {
            let (left, top) = (at % columns * width / columns, at / columns * height / rows);
            encode(
                &sheet.crop_imm(left, top, width / columns, height / rows),
                &format!("{}-{}", stem(path), at + 1),
            )
        };
        Ok((0..columns * rows).map(cell).collect())
    }
}

fn encode(face: &DynamicImage, name: &str) -> Picture {
    let mut pixels = face.pixels().map(|(.., pixel)| pixel);
    if pixels.next().is_none_or(|first| pixels.all(|pixel| pixel == first)) {
        return Err(Lack::EmptyCell);
    }
    let mut bytes = Cursor::new(Vec::new());
    // Painted faces are several times smaller as JPEG, but it has no transparency.
    let (written, extension) = if face.pixels().any(|(.., image::Rgba([.., alpha]))| alpha < u8::MAX) {
        (face.write_to(&mut bytes, ImageFormat::Png), "png")
    } else {
        (
            face.to_rgb8()
                .write_with_encoder(image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 90)),
            "jpg",
        )
    };
    written.map_err(|_| Lack::NotAPicture)?;
    let bytes = bytes.into_inner();
    Ok((ImageId::of(&bytes), Kept::InMemory(bytes.into()), format!("{name}.{extension}")))
}

/// Resolves the picture paths of the deck file at `path`. A card whose picture is lacking plays without it,
/// unless it is nothing but a cell of a sheet.
pub(super) fn attach(
    reading: &mut Reading,
    path: &str,
    store: &mut PictureStore<'_>,
    usage: &mut Usage,
    log: &mut Log,
) {
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let mut finder = Finder { folder, store, usage, sheets: HashMap::new() };
    let mut emptied = None;
    reading.decks.retain_mut(|Found { draft, places, .. }| {
        let mut lacking: Vec<(Lack, &str, usize, String, usize)> = Vec::new();
        let mut settle = |picture: Picture, written: String, outcome, spot| match picture {
            Ok((id, kept, path)) => {
                reading.pictures.add(id, kept);
                Some(Image::File { id, path })
            }
            Err(lack) => {
                match lacking.iter_mut().find(|other| (other.0, other.1) == (lack, outcome)) {
                    Some((.., others)) => *others += 1,
                    None => lacking.push((lack, outcome, places.line(spot), written, 0)),
                }
                None
            }
        };
        if let Some(path) = unresolved(&mut draft.back) {
            let back = finder.store.find_loosely(folder, &path).map(|(id, kept)| (id, kept, path.clone()));
            draft.back = settle(back, path, "the deck has a plain back", Spot::Deck { key: "back" });
        }
        let mut stays = vec![true; draft.cards.len()];
        for (index, (card, stays)) in draft.cards.iter_mut().zip(&mut stays).enumerate() {
            let Some(path) = unresolved(&mut card.image) else { continue };
            let is_wordless = [&card.name, &card.text, &card.rank].iter().all(|text| text.is_empty());
            let needs_it = is_wordless && SheetCell::parse(&path).is_some();
            let outcome = if needs_it { "its card was left out" } else { "its card has none" };
            card.image = settle(finder.face(&path), path, outcome, Spot::Card { index, key: "image" });
            *stays = card.image.is_some() || !needs_it;
        }
        for (lack, outcome, line, path, others) in lacking {
            let (cause, hint) = lack.cause_and_hint();
            let more = if others > 0 { format!(" (and {others} more)") } else { String::new() };
            let cause = format!("the picture {}{more} {cause}, so {outcome}", quoted(&path));
            log.add(Problem::warning(line, cause, hint).on_sheet(&places.sheet));
        }
        let (mut of_cards, mut of_places) = (stays.iter(), stays.iter());
        draft.cards.retain(|_| of_cards.next() != Some(&false));
        places.cards.retain(|_| of_places.next() != Some(&false));
        let is_emptied = draft.cards.is_empty() && !stays.is_empty();
        emptied = emptied.or(is_emptied.then_some(places.deck.line));
        !is_emptied
    });
    if let Some(line) = emptied.filter(|_| reading.decks.is_empty()) {
        let cause =
            "the cards have no words: they are only cells of a sprite sheet that is missing or unusable";
        log.add(Problem::error(
            line,
            cause,
            "Zip the sheet's picture together with this file, or give each card a name.",
        ));
    }
}

fn unresolved(image: &mut Option<Image>) -> Option<String> {
    let path = image.take_if(|image| matches!(image, Image::Path(_)))?.as_written().to_owned();
    (!path.is_empty()).then_some(path)
}

/// A zip of nothing but pictures: each is a card, a sheet such as `faces 3x3.png`, or the back.
pub(super) fn deck_of_pictures<'a>(
    zip: &Source<'_>,
    paths: impl Iterator<Item = &'a str>,
    usage: &mut Usage,
    log: &mut Log,
) -> Result<Found, Problem> {
    let mut draft = Draft { name: zip.stem().to_owned(), ..Draft::default() };
    for path in paths.filter(|path| is_picture_name(path)) {
        let card = |name: &str, path| Card {
            name: name.to_owned(),
            image: Some(Image::Path(path)),
            ..Card::default()
        };
        if BACKS.has(stem(path)) {
            draft.back = Some(Image::Path(path.to_owned()));
        } else if let Some((columns, rows)) = stem(path).rsplit([' ', '_', '-']).next().and_then(grid_size) {
            for _ in 0..columns * rows {
                usage.add_card(1, path.len())?;
                draft.cards.push(card("", format!("{path}#{columns}x{rows}")));
            }
        } else {
            draft.cards.push(card(&stem(path).replace('_', " "), path.to_owned()));
        }
    }
    if draft.cards.is_empty() {
        let hint = "Add the file that lists the cards, such as a .csv with the columns Name and Image.";
        return Err(Problem::error(1, "the zip holds no deck file", hint));
    }
    let hint =
        "If a picture is a sheet of faces, end its name with its columns and rows, as in \"faces 3x3.png\".";
    log.add(Problem::guess(1, "the zip holds no list of cards, so its pictures are the cards", hint));
    Ok(Found::new(draft, zip.name, "", 1))
}
