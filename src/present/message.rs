//! A message, a form and their parts, as plain data. Empty text means that a part is absent.

use super::{Control, limits};
use crate::deck::{Image, ImageId};
use crate::ids::UserId;
use crate::network;
use crate::picture::{Drawing, DrawingId};
use crate::text::length;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message {
    pub content: String,
    pub embeds: Vec<Embed>,
    pub rows: Vec<Row>,
    /// Buttons that open a page. They come after all the other controls.
    pub links: Vec<Link>,
    pub files: Vec<File>,
    /// The users whom a mention in the content may notify.
    pub ping: Vec<UserId>,
    /// For a board, what it would be posted for, such as a turn. When that changes, the board is posted anew at the
    /// bottom of the conversation. With none, it stays where it is.
    pub cue: Option<u64>,
    /// The decision of a game whose clock waits until its players have been shown it, as by this message.
    pub unseen: Option<u64>,
}

impl Message {
    pub fn text(content: impl Into<String>) -> Self {
        Self { content: content.into(), ..Self::default() }
    }

    pub fn embed(embed: Embed) -> Self {
        Self { embeds: vec![embed], ..Self::default() }
    }

    /// Adds the buttons in as many new rows as they need.
    #[must_use]
    pub fn buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        let buttons: Vec<_> = buttons.into_iter().collect();
        self.rows.extend(buttons.chunks(limits::BUTTONS_IN_A_ROW).map(|row| Row::Buttons(row.to_vec())));
        self
    }

    /// Adds a link button. An address that Discord would refuse for one is given in the text, to be copied.
    #[must_use]
    pub fn link(mut self, label: &str, url: &str) -> Self {
        if url.len() <= limits::LINK && network::discord_accepts(url) {
            self.links.push(Link { label: label.into(), url: url.into() });
        } else {
            self.content =
                format!("{}\n{label}: `{}`", self.content, url.replace('`', "%60")).trim().to_owned();
        }
        self
    }

    /// Draws the faces of cards whose pictures Discord would fetch from outside, and keeps it from fetching addresses in
    /// the text. Every private message goes through this, since such a request would tell its host the cards.
    #[must_use]
    pub fn asking_nobody(mut self) -> Self {
        // Discord previews an address in a message's content, but none in an embed.
        self.content = self.content.replace("://", "\u{200b}://");
        for embed in &mut self.embeds {
            if let Some(Picture::Url { otherwise, .. }) = &mut embed.picture {
                embed.picture = otherwise.take().map(|drawn| *drawn);
            }
        }
        self
    }

    /// Adds a menu, unless it has nothing to choose from.
    #[must_use]
    pub fn menu(mut self, menu: Menu) -> Self {
        if !menu.choices.is_empty() {
            self.rows.push(Row::Menu(menu));
        }
        self
    }
}

/// Discord formats the title, the description and the fields, but not the author or the footer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Embed {
    pub author: String,
    pub title: String,
    pub description: String,
    pub fields: Vec<Field>,
    pub footer: String,
    pub color: Option<u32>,
    pub picture: Option<Picture>,
}

impl Embed {
    /// What the embed counts for against [`limits::EMBED_TOTAL`].
    pub fn length(&self) -> usize {
        let fields = self.fields.iter().flat_map(|field| [&field.name, &field.value]);
        [&self.author, &self.title, &self.description, &self.footer]
            .into_iter()
            .chain(fields)
            .map(|text| length(text))
            .sum()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub value: String,
}

impl Field {
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { name: name.into(), value: value.into() }
    }
}

/// An embed's picture. Files are fetched or drawn when the message is sent, and left out where the bot
/// may not attach them.
#[derive(Clone, Debug, PartialEq)]
pub enum Picture {
    /// `otherwise` is what a private message shows in its place.
    Url {
        url: String,
        otherwise: Option<Box<Self>>,
    },
    Stored {
        id: ImageId,
        alt: String,
    },
    Drawn {
        drawing: Drawing,
        alt: String,
    },
}

/// Equal ids give equal files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureId {
    Stored(ImageId),
    Drawn(DrawingId),
}

impl Picture {
    /// Nothing for a picture that Discord fetches itself.
    pub fn file(&self) -> Option<PictureId> {
        match self {
            Self::Url { .. } => None,
            Self::Stored { id, .. } => Some(PictureId::Stored(*id)),
            Self::Drawn { drawing, .. } => Some(PictureId::Drawn(drawing.id())),
        }
    }

    pub fn of_card(image: &Image, alt: &str) -> Option<Self> {
        match image {
            Image::Url(url) => Some(Self::Url { url: url.clone(), otherwise: None }),
            Image::File { id, .. } => Some(Self::Stored { id: *id, alt: alt.to_owned() }),
            Image::Path(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub label: String,
    pub url: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    Buttons(Vec<Button>),
    Menu(Menu),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    pub label: String,
    pub control: Control,
    pub style: Style,
    pub enabled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Primary = 1,
    Plain = 2,
    Success = 3,
    Danger = 4,
}

impl Button {
    pub fn new(label: impl Into<String>, control: impl Into<Control>) -> Self {
        Self { label: label.into(), control: control.into(), style: Style::Plain, enabled: true }
    }

    #[must_use]
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    #[must_use]
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Menu {
    pub placeholder: String,
    pub control: Control,
    pub choices: Vec<Choice>,
    pub least: usize,
    pub most: usize,
}

impl Menu {
    /// A menu from which exactly one choice is picked.
    pub fn new(
        placeholder: impl Into<String>,
        control: impl Into<Control>,
        choices: impl IntoIterator<Item = Choice>,
    ) -> Self {
        let choices = choices.into_iter().take(limits::CHOICES).collect();
        Self { placeholder: placeholder.into(), control: control.into(), choices, least: 1, most: 1 }
    }

    /// Lets any number of the choices be picked, or none.
    #[must_use]
    pub fn any_number(self) -> Self {
        Self { least: 0, most: self.choices.len(), ..self }
    }
}

/// One line of a menu, or one autocomplete suggestion.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    pub label: String,
    pub value: String,
    pub description: String,
    pub selected: bool,
}

impl Choice {
    pub fn new(label: impl Into<String>, value: impl ToString) -> Self {
        Self { label: label.into(), value: value.to_string(), ..Self::default() }
    }

    #[must_use]
    pub fn description(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }

    #[must_use]
    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }
}

/// A pop-up form. Its answers come back in the order of its inputs.
#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub title: String,
    pub control: Control,
    pub inputs: Vec<Input>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    pub label: String,
    pub placeholder: String,
    /// What the field starts with. It is never shortened, so it must fit [`limits::INPUT_VALUE`].
    pub value: String,
    pub multiline: bool,
    pub required: bool,
    pub max_length: Option<usize>,
}
