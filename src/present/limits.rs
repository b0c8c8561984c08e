//! Discord's limits. Text is counted in Unicode code points, markup included.

pub const CONTENT: usize = 2000;
pub const EMBEDS: usize = 10;
/// All the text of all the embeds of one message.
pub const EMBED_TOTAL: usize = 6000;
pub const TITLE: usize = 256;
pub const DESCRIPTION: usize = 4096;
pub const AUTHOR: usize = 256;
pub const FOOTER: usize = 2048;
pub const FIELDS: usize = 25;
pub const FIELD_NAME: usize = 256;
pub const FIELD_VALUE: usize = 1024;
/// The address of a link button.
pub const LINK: usize = 512;
pub const URL: usize = 2048;
pub const FILES: usize = 10;
pub const ALT_TEXT: usize = 1024;
pub const ROWS: usize = 5;
pub const BUTTONS_IN_A_ROW: usize = 5;
pub const BUTTON_LABEL: usize = 80;
pub const CONTROL_ID: usize = 100;
/// Choices in a menu, and suggestions in autocomplete.
pub const CHOICES: usize = 25;
/// A choice's label, value or description.
pub const CHOICE_TEXT: usize = 100;
pub const PLACEHOLDER: usize = 150;
pub const FORM_TITLE: usize = 45;
pub const FORM_INPUTS: usize = 5;
pub const INPUT_LABEL: usize = 45;
pub const INPUT_PLACEHOLDER: usize = 100;
pub const INPUT_VALUE: usize = 4000;
