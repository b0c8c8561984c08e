//! The colour of a deck or a card.

use std::fmt;

use serde::de::{self, Deserializer, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};

/// A colour as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub u32);

/// Mid tones, which show on Discord's light and dark themes alike.
const PALETTE: [(&str, u32); 12] = [
    ("red", 0xd1_4b_4b),
    ("orange", 0xe0_85_3d),
    ("yellow", 0xd9_b3_3c),
    ("olive", 0x8a_a0_3f),
    ("green", 0x4c_a3_66),
    ("teal", 0x36_a3_9c),
    ("cyan", 0x45_aa_d1),
    ("blue", 0x4a_7f_d6),
    ("indigo", 0x6e_6b_d4),
    ("purple", 0x9d_62_c9),
    ("pink", 0xd6_67_a3),
    ("brown", 0xa6_78_52),
];

/// Colours that may be asked for but are never handed out. Discord takes pure black for no colour.
const NEUTRALS: [(&str, u32); 4] =
    [("black", 0x11_11_11), ("grey", 0x8a_8f_98), ("gray", 0x8a_8f_98), ("white", 0xf5_f5_f5)];

impl Color {
    /// Reads `#7a9e3a`, `7a9e3a`, `#7a3` or a plain name such as `green`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        if let Some(color) = Self::named(&text) {
            return Some(color);
        }
        let hex = text.strip_prefix('#').or_else(|| text.strip_prefix("0x")).unwrap_or(&text);
        let digits: Vec<u32> = hex.chars().map(|c| c.to_digit(16)).collect::<Option<_>>()?;
        match digits.len() {
            3 => Some(Self(digits.iter().fold(0, |rgb, digit| (rgb << 8) | (digit * 0x11)))),
            6 => Some(Self(digits.iter().fold(0, |rgb, digit| (rgb << 4) | digit))),
            _ => None,
        }
    }

    /// Reads only a plain name, in lower case.
    pub fn named(word: &str) -> Option<Self> {
        PALETTE.iter().chain(&NEUTRALS).find(|(name, _)| *name == word).map(|(_, rgb)| Self(*rgb))
    }

    pub(super) fn from_hash(hash: u64) -> Self {
        Self(PALETTE.get((hash % PALETTE.len() as u64) as usize).map_or(0, |(_, rgb)| *rgb))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0 & 0xff_ff_ff)
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(ColorVisitor)
    }
}

struct ColorVisitor;

impl Visitor<'_> for ColorVisitor {
    type Value = Color;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a colour such as \"#7a9e3a\" or \"green\"")
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Color, E> {
        Color::parse(value).ok_or_else(|| E::invalid_value(Unexpected::Str(value), &self))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Color, E> {
        let rgb = u32::try_from(value).ok().filter(|rgb| *rgb <= 0xff_ff_ff);
        rgb.map(Color).ok_or_else(|| E::invalid_value(Unexpected::Signed(value), &self))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Color, E> {
        self.visit_i64(i64::try_from(value).unwrap_or(i64::MAX))
    }
}
