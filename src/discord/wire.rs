//! Messages and forms in the shape of Discord's JSON.
//!
//! Presenters page what is long. Whatever is over a limit all the same is shortened here, because a
//! shortened answer is better than one that Discord refuses.

use std::collections::HashSet;
use std::ops::Not;

use serde::Serialize;

use crate::present::{self, Control, limits};
use crate::text::{keep_blanks, length, shorten};

/// Every part is present even when it is empty, so that an edit replaces them all. Only files can be kept.
#[derive(Clone, Serialize)]
pub struct Message {
    content: String,
    embeds: Vec<Embed>,
    components: Vec<Row>,
    allowed_mentions: Mentions,
    /// An edit without this keeps every file. They cannot be listed, since Discord's answers leave out the ids of
    /// files that embeds show.
    #[serde(skip_serializing_if = "Option::is_none")]
    attachments: Option<Vec<Attachment>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flags: Option<u64>,
    #[serde(skip)]
    pub attached: Attached,
    #[serde(skip)]
    pub lacks_pictures: bool,
}

/// The pictures that a message carries, in order, each with the address by which its embed shows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attached(pub(super) Vec<(present::PictureId, String)>);

#[derive(Clone, Serialize)]
struct Mentions {
    parse: [&'static str; 0],
    users: Vec<String>,
}

#[derive(Clone, Serialize)]
struct Attachment {
    id: usize,
    filename: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
}

#[derive(Clone, Default, PartialEq, Serialize)]
struct Embed {
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<Part>,
    #[serde(skip_serializing_if = "Option::is_none")]
    footer: Option<Part>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    image: Option<Part>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fields: Vec<Field>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<u32>,
}

/// An object with one key.
#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Part {
    Name(String),
    Text(String),
    Url(String),
}

#[derive(Clone, PartialEq, Serialize)]
struct Field {
    name: String,
    value: String,
}

#[derive(Clone, Serialize)]
struct Row {
    r#type: u8,
    components: Vec<Component>,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
enum Component {
    Button {
        r#type: u8,
        custom_id: String,
        style: u8,
        label: String,
        #[serde(skip_serializing_if = "Not::not")]
        disabled: bool,
    },
    Link {
        r#type: u8,
        url: String,
        style: u8,
        label: String,
    },
    Menu {
        r#type: u8,
        custom_id: String,
        min_values: usize,
        max_values: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        placeholder: Option<String>,
        options: Vec<Choice>,
    },
    Input {
        r#type: u8,
        custom_id: String,
        label: String,
        style: u8,
        required: bool,
        max_length: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        placeholder: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<String>,
    },
}

#[derive(Clone, Serialize)]
struct Choice {
    label: String,
    value: String,
    default: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
}

#[derive(Serialize)]
pub struct Form {
    custom_id: String,
    title: String,
    components: Vec<Row>,
}

const ROW: u8 = 1;
const BUTTON: u8 = 2;
const MENU: u8 = 3;
const INPUT: u8 = 4;
const LINK_STYLE: u8 = 5;

impl Message {
    /// `pictures` holds each embed's picture address.
    pub fn new(message: &present::Message, pictures: &[Option<String>]) -> Self {
        let (mut room, mut ids) = (limits::EMBED_TOTAL, Ids::default());
        let pictures = pictures.iter().map(Option::as_deref).chain(std::iter::repeat(None));
        let embeds = message.embeds.iter().zip(pictures).take(limits::EMBEDS);
        let users = message.ping.iter().map(|user| user.0.to_string()).collect();
        let mut components: Vec<_> = message.rows.iter().map(|it| row(it, &mut ids)).collect();
        for link in &message.links {
            add_link(&mut components, link);
        }
        components.truncate(limits::ROWS);
        Self {
            content: shorten(&keep_blanks(&message.content), limits::CONTENT),
            embeds: embeds.filter_map(|(it, picture)| embed(it, picture, &mut room)).collect(),
            components,
            allowed_mentions: Mentions { parse: [], users },
            attachments: Some(Vec::new()),
            flags: None,
            attached: Attached::default(),
            lacks_pictures: false,
        }
    }

    /// Lists the next of the files that are sent with it.
    pub fn list_file(&mut self, name: &str, alt: &str) {
        let description = unless_blank(alt, limits::ALT_TEXT);
        let files = self.attachments.get_or_insert_default();
        files.push(Attachment { id: files.len(), filename: name.to_owned(), description });
    }

    /// Makes it an edit of a message that `has` the right files already.
    pub fn keep_files(&mut self, has: &Attached) {
        (self.attachments, self.attached) = (None, has.clone());
    }

    pub fn lists_file(&self, name: &str) -> bool {
        self.attachments.iter().flatten().any(|file| file.filename == name)
    }

    /// None if its embeds show no files, or if it has nothing else to show.
    pub fn without_uploaded_pictures(&self) -> Option<Self> {
        let mut message = Self { attached: Attached::default(), lacks_pictures: true, ..self.clone() };
        let files = message.attachments.as_mut()?;
        let listed = files.len();
        for embed in &mut message.embeds {
            if let Some(Part::Url(url)) = &embed.image
                && let Some(name) = url.strip_prefix("attachment://")
            {
                files.retain(|file| file.filename != name);
                embed.image = None;
            }
        }
        files.iter_mut().zip(0..).for_each(|(file, id)| file.id = id);
        let has_lost_some = files.len() < listed;
        message.embeds.retain(|embed| *embed != Embed { color: embed.color, ..Embed::default() });
        let is_empty =
            message.content.is_empty() && message.embeds.is_empty() && message.components.is_empty();
        (has_lost_some && !is_empty).then_some(message)
    }
}

impl Form {
    pub fn new(form: &present::Form) -> Self {
        // Phones fill a form with what they first saw under its id, so no two have the same.
        let id = format!("{}~{:08x}", Ids::default().unique(&form.control), rand::random::<u32>());
        Self {
            custom_id: id.chars().take(limits::CONTROL_ID).collect(),
            title: shorten(&form.title, limits::FORM_TITLE),
            components: form.inputs.iter().take(limits::FORM_INPUTS).enumerate().map(input).collect(),
        }
    }
}

/// Discord refuses blank text, so that is left out.
fn unless_blank(text: &str, limit: usize) -> Option<String> {
    (!text.trim().is_empty()).then(|| shorten(text, limit))
}

/// Discord refuses a blank label, which a name of only invisible characters would make.
pub fn label(text: &str, limit: usize) -> String {
    unless_blank(text, limit).unwrap_or_else(|| "?".to_owned())
}

fn embed(embed: &present::Embed, picture: Option<&str>, room: &mut usize) -> Option<Embed> {
    let mut fit = |text: &str, limit: usize| {
        let text = shorten(text.trim(), limit.min(*room));
        *room -= length(&text);
        Some(text).filter(|text| !text.is_empty())
    };
    let fitted = Embed {
        title: fit(&embed.title, limits::TITLE),
        author: fit(&embed.author, limits::AUTHOR).map(Part::Name),
        footer: fit(&embed.footer, limits::FOOTER).map(Part::Text),
        description: fit(&keep_blanks(&embed.description), limits::DESCRIPTION),
        image: picture.map(|url| Part::Url(url.to_owned())),
        fields: (embed.fields.iter().take(limits::FIELDS))
            .filter_map(|it| {
                Some(Field {
                    name: fit(&it.name, limits::FIELD_NAME)?,
                    value: fit(&keep_blanks(&it.value), limits::FIELD_VALUE)?,
                })
            })
            .collect(),
        color: None,
    };
    (fitted != Embed::default()).then_some(Embed { color: embed.color, ..fitted })
}

/// The control ids of one message, which Discord wants to differ even where two controls do the same.
#[derive(Default)]
struct Ids(Vec<String>);

impl Ids {
    fn unique(&mut self, control: &Control) -> String {
        let mut id = control.id();
        while self.0.contains(&id) {
            id.push('~');
        }
        if id.len() > limits::CONTROL_ID {
            tracing::error!("a control's id is too long for Discord: {id}");
        }
        let sent = shorten(&id, limits::CONTROL_ID);
        self.0.push(id);
        sent
    }
}

fn row(row: &present::Row, ids: &mut Ids) -> Row {
    let components = match row {
        present::Row::Buttons(buttons) => buttons.iter().map(|it| button(it, ids)).collect(),
        present::Row::Menu(it) => vec![menu(it, ids)],
    };
    Row { r#type: ROW, components }
}

/// A link goes beside the last buttons if there is room.
fn add_link(rows: &mut Vec<Row>, link: &present::Link) {
    let label = label(&link.label, limits::BUTTON_LABEL);
    let link = Component::Link { r#type: BUTTON, url: link.url.clone(), style: LINK_STYLE, label };
    match rows.last_mut().map(|row| &mut row.components) {
        Some(row)
            if row.len() < limits::BUTTONS_IN_A_ROW
                && !matches!(row.first(), Some(Component::Menu { .. })) =>
        {
            row.push(link);
        }
        _ => rows.push(Row { r#type: ROW, components: vec![link] }),
    }
}

fn button(button: &present::Button, ids: &mut Ids) -> Component {
    Component::Button {
        r#type: BUTTON,
        custom_id: ids.unique(&button.control),
        style: button.style as u8,
        label: label(&button.label, limits::BUTTON_LABEL),
        disabled: !button.enabled,
    }
}

fn menu(menu: &present::Menu, ids: &mut Ids) -> Component {
    let mut values = HashSet::new();
    let options: Vec<_> = menu.choices.iter().filter(|it| values.insert(&it.value)).map(choice).collect();
    Component::Menu {
        r#type: MENU,
        custom_id: ids.unique(&menu.control),
        min_values: menu.least,
        max_values: menu.most.min(options.len()),
        placeholder: unless_blank(&menu.placeholder, limits::PLACEHOLDER),
        options,
    }
}

fn choice(choice: &present::Choice) -> Choice {
    Choice {
        label: label(&choice.label, limits::CHOICE_TEXT),
        value: choice.value.clone(),
        default: choice.selected,
        description: unless_blank(&choice.description, limits::CHOICE_TEXT),
    }
}

fn input((number, input): (usize, &present::Input)) -> Row {
    let input = Component::Input {
        r#type: INPUT,
        custom_id: number.to_string(),
        label: label(&input.label, limits::INPUT_LABEL),
        style: if input.multiline { 2 } else { 1 },
        required: input.required,
        max_length: input.max_length.unwrap_or(limits::INPUT_VALUE),
        placeholder: unless_blank(&input.placeholder, limits::INPUT_PLACEHOLDER),
        value: unless_blank(&input.value, usize::MAX),
    };
    Row { r#type: ROW, components: vec![input] }
}
