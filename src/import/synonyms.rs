//! The names that files give to the parts of a card and a deck. Supporting another tool mostly means adding
//! words here. All are written folded: lower case, without spaces, punctuation or accents.

use serde::{Deserialize, Serialize};

use crate::deck::names::fold;

/// What a column of a table, or a key of a JSON card, becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Name,
    Text,
    Subtitle,
    Reversed,
    Source,
    Copies,
    Image,
    Color,
    /// Sorts the rows into decks.
    Deck,
    Id,
    Rank,
    Suit,
    Kind,
    Tags,
    /// Names the deck that a look-up deck draws from.
    DrawsFrom,
    /// Shown on the card under the column's heading.
    Field,
    Ignored,
}

/// Each role's headings, best first. The first is the role's own name.
#[rustfmt::skip]
const ROLES: [(Role, &[&str]); 17] = [
    (Role::Name, &[
        "name", "cardname", "nickname", "displayname", "title", "cardtitle", "facesname", "card", "action",
        "nom", "nombre", "nome", "naam", "nazwa", "titel", "titre", "titulo", "karte", "carte", "carta",
        "название", "名称", "名前", "이름", "名稱", "名字", "卡名", "牌名", "卡牌名", "卡牌名称", "卡牌名稱", "卡片名称",
        "卡片名稱", "卡牌", "标题", "標題", "カード名", "カード", "タイトル", "카드명", "카드이름",
    ]),
    (Role::Text, &[
        "text", "cardtext", "maintext", "rulestext", "ruletext", "oracletext", "actiontext", "facestext",
        "description", "carddescription", "desc", "effect", "effects", "cardeffect", "effecttext", "rules",
        "body", "content", "contents", "entries", "entry", "prompt", "question", "meaning", "meanings",
        "upright", "uprightmeaning", "meaningup", "fortunetelling", "ability", "result", "details", "hint",
        "effekt", "beschreibung", "frage", "texte", "effet", "texto", "efecto", "descripcion", "descricao",
        "testo", "descrizione", "tekst", "opis", "текст", "описание", "描述", "効果", "説明", "설명",
        "效果", "技能", "说明", "說明", "内容", "內容", "文本", "卡牌效果", "卡牌描述", "效果描述", "问题", "問題", "结果", "結果",
        "テキスト", "効果テキスト", "カード効果", "本文", "質問", "お題", "효과", "내용",
    ]),
    (Role::Subtitle, &["subtitle", "typeline"]),
    (Role::Reversed, &["reversed", "reversedtext", "reversedmeaning", "meaningrev"]),
    (Role::Source, &[
        "source", "cardsource", "sourcebook", "book", "expansion", "pack", "edition", "deckinfo", "author",
        "designer", "quelle", "fuente", "fonte", "источник", "来源", "來源", "出典", "収録",
    ]),
    (Role::Copies, &[
        "copies", "qty", "quantity", "count", "cardquantity", "cardcount", "numberofcopies", "numcopies",
        "noofcopies", "ofcopies", "numberofcards", "amount", "ammount", "duplication", "duplicates", "anzahl",
        "menge", "quantite", "cantidad", "copias", "repeticiones", "exemplaires", "quantidade", "quantita", "aantal", "количество", "数量", "枚数",
        "數量", "张数", "張數", "份数", "수량", "매수",
    ]),
    (Role::Image, &[
        "image", "imageurl", "imagefile", "imagename", "imagepath", "imagelink", "cardimage", "facesimg",
        "img", "imgpath", "imgurl", "picture", "pic", "photo", "art", "artwork", "illustration", "face",
        "backgroundimage", "bild", "imagen", "图片", "圖片", "画像", "이미지",
    ]),
    (Role::Color, &["color", "colour", "cardcolor", "cardcolour", "couleur", "颜色", "顏色", "色", "カラー"]),
    (Role::Deck, &["deck", "deckname", "deckid", "set", "mazo"]),
    (Role::Id, &["id", "cardid"]),
    (Role::Rank, &["rank", "ranks", "cardrank"]),
    (Role::Suit, &["suit", "suits", "cardsuit"]),
    (Role::Kind, &["kind"]),
    (Role::Tags, &["tags", "tag"]),
    (Role::DrawsFrom, &["drawsfrom"]),
    // These mark a row as a header, and are never guessed to be a name, a text or a count.
    (Role::Field, &[
        "field", "icon", "symbol", "power", "type", "cardtype", "category", "cost", "value", "points", "rarity", "level",
        "flavor", "flavour", "flavortext", "flavourtext", "story", "snark", "answer", "note",
        "notes", "comment", "comments", "page", "artist", "keywords", "pick", "ops", "weight", "range", "roll",
        "类型", "類型", "费用", "費用", "稀有度", "备注", "種類", "タイプ", "コスト", "レアリティ", "備考",
    ]),
    (Role::Ignored, &["ignored"]),
];

impl Role {
    /// Every role, for a menu of corrections.
    pub fn all() -> impl Iterator<Item = Self> {
        ROLES.iter().map(|(role, _)| *role)
    }

    /// The role's name, which is also a heading that gets it.
    pub fn name(self) -> &'static str {
        match self {
            Self::DrawsFrom => "draws_from",
            _ => ROLES
                .iter()
                .find(|(role, _)| *role == self)
                .and_then(|(_, words)| words.first())
                .unwrap_or(&""),
        }
    }

    /// The role that a heading asks for, and how far down that role's list it stands.
    pub(super) fn of(heading: &str) -> Option<(Self, usize)> {
        if heading.len() > 64 {
            return None;
        }
        // "Qty (optional)" is still a quantity.
        let bare =
            heading.trim_end().strip_suffix([')', '）']).and_then(|start| start.split_once(['(', '（']));
        [Some(heading), bare.map(|(bare, _)| bare)].into_iter().flatten().map(fold).find_map(|word| {
            ROLES
                .iter()
                .find_map(|(role, words)| Some((*role, words.iter().position(|known| *known == word)?)))
        })
    }

    /// Whether a heading is Name or Text itself, perhaps after "Card", and no synonym that a card might be called.
    pub(super) fn is_name_or_text(heading: &str) -> bool {
        matches!(Self::of(heading), Some((Self::Name | Self::Text, 0 | 1)))
    }

    pub(super) fn asked_by(heading: &str) -> Option<Self> {
        Self::of(heading).map(|(role, _)| role)
    }
}

/// A list of folded words.
pub(super) struct Words(&'static [&'static str]);

impl Words {
    pub fn has(&self, word: &str) -> bool {
        word.len() <= 64 && self.0.contains(&fold(word).as_str())
    }
}

/// Keys that hold a deck's cards, or more decks, whatever stands beside them.
pub(super) const CARD_LISTS: Words =
    Words(&["cards", "cardlist", "decks", "results", "questions", "prompts", "white", "black"]);

/// Keys that hold a table's rows, and keys that only group tables.
pub(super) const TABLE_ROWS: Words = Words(&["rows", "table"]);
pub(super) const RESULTS: Words = Words(&["entries", "items", "options", "outcomes", "values", "list"]);
pub(super) const TABLE_GROUPS: Words = Words(&["oracles", "tables", "contents", "collections", "categories"]);

/// Headings of a column of rolls, beside dice such as `d20`.
pub(super) const ROLLS: Words =
    Words(&["roll", "rolls", "dice", "die", "dieroll", "diceroll", "rollrange", "wurf", "出目"]);

pub(super) const CHANCE_HEADINGS: Words = Words(&["chance", "probability", "odds", "percent", "weight"]);

/// The first of two columns that hold the ends of a roll.
pub(super) fn is_lowest_roll(heading: &str) -> bool {
    Words(&["min", "rollmin", "minroll", "rangemin", "floor", "low", "from", "start"]).has(heading)
}

pub(super) const BACKS: Words = Words(&["back", "cardback", "backimage", "deckback"]);

/// Keys, sheets and headings whose names say nothing about a deck. A number may follow.
#[rustfmt::skip]
pub(super) const NO_NAME: Words = Words(&[
    "", "cards", "card", "cardlist", "carddata", "deck", "decks", "deckdata", "data", "items", "list", "rows",
    "records", "entries", "results", "sheet", "table", "tabelle", "feuil",
    "feuille", "hoja", "foglio", "blad", "planilha", "arkusz", "лист", "工作表",
]);

/// Sheets and headings that stand beside the cards.
pub(super) const NOTES: Words =
    Words(&["notes", "note", "readme", "instructions", "about", "changelog", "credits", "license", "todo"]);

/// Keys that describe a file or a deck, and hold no cards.
#[rustfmt::skip]
pub(super) const METADATA: Words = Words(&[
    "meta", "metadata", "info", "settings", "config", "title", "name", "author", "authors", "version", "date",
    "updatedate", "updateurls", "brief", "description", "license", "keys", "export", "exports", "tags", "flags",
    "stats", "ownership", "permission", "back", "schema", "aliases",
]);

/// A deck's own name, best first.
pub(super) const DECK_NAMES: [&str; 5] = ["deckname", "nickname", "name", "title", "deck"];

/// In a single column, only these make a header of a row below a title.
pub(super) const LONE_HEADINGS: Words = Words(&["name", "cardname", "text", "cardtext", "prompt"]);

pub(super) const TOTALS: Words = Words(&[
    "total",
    "totals",
    "totalcards",
    "cardstotal",
    "subtotal",
    "grandtotal",
    "sum",
    "summe",
    "gesamt",
]);

/// An export that is mostly its tool's bookkeeping: an object with all the `marks` has only `content` to read.
pub(super) struct Export {
    pub marks: &'static [&'static str],
    pub content: Words,
}

pub(super) const EXPORTS: [Export; 3] = [
    // Foundry VTT: a card, then a roll table's result.
    Export { marks: &["faces", "face"], content: Words(&["name", "description", "faces", "suit", "value"]) },
    Export {
        marks: &["range", "drawn"],
        content: Words(&["name", "text", "description", "weight", "range"]),
    },
    // rpg-cards.
    Export {
        marks: &["title", "contents", "icon"],
        content: Words(&["title", "contents", "count", "tags", "backgroundimage"]),
    },
];

/// The parts of a deck list that are shuffled together, and those that are kept apart from them.
pub(super) const MAIN_BOARDS: Words = Words(&["deck", "main", "maindeck", "mainboard", "decklist"]);
#[rustfmt::skip]
pub(super) const BOARDS: Words = Words(&[
    "sideboard", "side", "sidedeck", "sb", "maybeboard", "maybe", "considering", "commander", "commanders",
    "companion", "extra", "extradeck", "tokens",
]);
pub(super) const BOARD_HEADINGS: Words = Words(&["board", "section", "zone", "sideboard", "sideboarded"]);

/// Headings within a deck list, and keys of what it says about itself.
#[rustfmt::skip]
pub(super) const CARD_TYPES: Words = Words(&[
    "creatures", "lands", "spells", "otherspells", "instants", "sorceries", "instantsandsorc", "artifacts",
    "enchantments", "planeswalkers", "pokemon", "trainers", "monsters", "traps",
]);
pub(super) const LIST_DETAILS: Words = Words(&[
    "format",
    "creator",
    "player",
    "pilot",
    "event",
    "source",
    "url",
    "class",
    "archetype",
    "decktype",
]);

/// The last heading of a CSV that we exported.
pub(super) const SETTINGS: &str = "Cutdeck settings";

pub(super) fn is_settings_heading(heading: &str) -> bool {
    heading.eq_ignore_ascii_case(SETTINGS)
}
