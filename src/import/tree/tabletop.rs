//! Tabletop Simulator saves, in which decks lie among dice, boards and bags of anything.

use super::node::Node;
use crate::deck::Image;
use crate::import::problem::{Log, Problem};
use crate::import::table::{Cell, Table, clipped};
use crate::import::values::is_picture_name;
use crate::import::{limits, markup};

pub(super) fn recognises(root: &Node) -> bool {
    let object = root.items().first().unwrap_or(root);
    let has = |key| object.get(key).is_some();
    has("ObjectStates")
        || (has("Name") && ["Transform", "CardID", "ContainedObjects", "DeckIDs"].into_iter().any(has))
}

pub(super) fn tables(root: &Node, log: &mut Log) -> Result<Vec<Table>, Problem> {
    let alone = if root.is_list() { root.items() } else { std::slice::from_ref(root) };
    let mut save = Save::default();
    save.container(
        root,
        root.get("ObjectStates").map_or(alone, Node::items),
        &clipped(text(root, "SaveName")),
        &[],
    )?;
    if save.others > 0 {
        let cause = format!(
            "objects that are not cards, such as dice and tokens, were left out ({} here)",
            save.others
        );
        log.add(Problem::guess(1, cause, ""));
    }
    Ok(save.tables)
}

#[derive(Default)]
struct Save {
    tables: Vec<Table>,
    others: usize,
}

fn text<'a>(object: &'a Node, key: &str) -> &'a str {
    object.get(key).and_then(Node::text).unwrap_or_default().trim()
}

fn items<'a>(object: &'a Node, key: &str) -> &'a [Node] {
    object.get(key).map_or(&[], Node::items)
}

impl Save {
    /// The cards that lie loose in a save, a deck or a bag make one deck.
    fn container(
        &mut self,
        holder: &Node,
        objects: &[Node],
        name: &str,
        parents: &[String],
    ) -> Result<(), Problem> {
        let mut table = Table::new(&markup::plain(name), holder.line);
        (table.deck.description, table.parents) =
            (markup::markdown(text(holder, "Description")), parents.to_vec());
        let sheets = holder.get("CustomDeck");
        for id in items(holder, "DeckIDs").iter().filter(|_| objects.is_empty()) {
            add_card(&mut table, id, id.text().unwrap_or_default(), sheets)?;
        }
        let parents = [parents, &[table.deck.name.clone()]].concat();
        for (index, object) in objects.iter().enumerate() {
            let (kind, inside) = (text(object, "Name"), items(object, "ContainedObjects"));
            if kind.starts_with("Card") || (kind.is_empty() && object.get("CardID").is_some()) {
                add_card(&mut table, object, text(object, "CardID"), sheets)?;
            } else if inside.is_empty() && items(object, "DeckIDs").is_empty() {
                self.others += 1;
            } else {
                let numbered =
                    if objects.len() > 1 { format!("{name} {}", index + 1) } else { name.to_owned() };
                let own = Some(clipped(text(object, "Nickname"))).filter(|own| !own.is_empty());
                self.container(object, inside, &own.unwrap_or(numbered), &parents)?;
            }
        }
        if self.tables.len() > limits::DECKS_PER_FILE {
            return Err(Problem::over_limit(holder.line, limits::DECKS_PER_FILE, "decks"));
        }
        self.tables.extend((!table.records.is_empty()).then_some(table));
        Ok(())
    }
}

/// The last two digits of a card's id are its cell, and the others its sheet.
fn add_card(table: &mut Table, card: &Node, id: &str, sheets: Option<&Node>) -> Result<(), Problem> {
    let (name, words) = (text(card, "Nickname"), text(card, "Description"));
    let mut cells = vec![Cell::written("Nickname", name), Cell::written("Description", words)];
    let id: u32 = id.parse().unwrap_or(0);
    let mut sheets = sheets
        .into_iter()
        .chain(card.get("CustomDeck"))
        .flat_map(|it| it.entries().iter().take(limits::SHEETS));
    if let Some((_, sheet)) = sheets.find(|(key, _)| key.parse() == Ok(id / 100)) {
        let side = |key, usual| text(sheet, key).parse::<u32>().unwrap_or(usual);
        let (face, columns, rows) = (text(sheet, "FaceURL"), side("NumWidth", 10), side("NumHeight", 7));
        let is_whole =
            (columns, rows) == (1, 1) && face.starts_with("https://") && name.is_empty() && words.is_empty();
        let cell = format!("{}#{columns}x{rows}:{}", file_name(face), id % 100 + 1);
        cells.push(Cell::written("Image", if is_whole { face.chars().take(2048).collect() } else { cell }));
        let back = text(sheet, "BackURL");
        if table.deck.back.is_none() && !back.is_empty() && text(sheet, "UniqueBack") != "true" {
            table.deck.back = Some(Image::Path(file_name(back)));
        }
    } else if name.is_empty() && words.is_empty() {
        cells.push(Cell::written("Image", format!("sheet.png#10x7:{}", id % 100 + 1)));
    }
    table.add_record(card.line, cells)
}

/// The bot fetches no address, so it looks for a file of that name.
fn file_name(address: &str) -> String {
    let path = address.get(..2048).unwrap_or(address).split('?').next().unwrap_or_default();
    let name = clipped(path.trim_end_matches('/').rsplit(['/', '\\']).next().unwrap_or_default());
    if is_picture_name(&name) { name } else { name + ".png" }
}
