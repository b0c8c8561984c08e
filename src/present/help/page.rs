//! The look that all of the help shares.

use crate::present::{Embed, Field, Message};

const COLOR: u32 = 0x2f_7d_5b;

pub(super) fn page(title: &str, description: &str, sections: &[(&str, &str)]) -> Message {
    Message::embed(Embed {
        title: title.into(),
        description: description.into(),
        fields: sections.iter().map(|(name, value)| Field::new(*name, *value)).collect(),
        color: Some(COLOR),
        ..Embed::default()
    })
}
