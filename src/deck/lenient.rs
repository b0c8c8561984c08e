//! Reading values as people write them: `rank = 7` is text and `copies = "2"` is a number.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};

pub(super) fn is_one(count: &u32) -> bool {
    *count == 1
}

pub(super) fn text<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Text::deserialize(from).map(|text| text.0)
}

/// One value or a list of them.
pub(super) fn list<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    from.deserialize_any(TextVisitor { lists: true })
}

/// One value, or a list of them joined by commas.
pub(super) fn joined<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    list(from).map(|items| items.join(", "))
}

pub(super) fn count<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    from.deserialize_any(CountVisitor)
}

pub(super) fn some_count<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u32>, D::Error> {
    count(from).map(Some)
}

/// A table of labels and text, in the order of the file.
pub(super) fn labelled_text<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(String, String)>, D::Error> {
    let pairs = from.deserialize_map(PairsVisitor("a table such as { Days = 3 }", PhantomData))?;
    Ok(pairs.into_iter().map(|(label, Joined(value))| (label, value)).collect())
}

/// A table of names and counts, in the order of the file.
pub(super) fn named_counts<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(String, u32)>, D::Error> {
    let expected = "a table of cards and counts such as { \"Ace of Spades\" = 2 }";
    let pairs = from.deserialize_map(PairsVisitor(expected, PhantomData))?;
    Ok(pairs.into_iter().map(|(name, Count(count))| (name, count)).collect())
}

pub(super) fn as_table<S: Serializer, V: Serialize>(pairs: &[(String, V)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

pub(super) struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(TextVisitor { lists: false }).map(|mut one| Self(one.pop().unwrap_or_default()))
    }
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Joined(#[serde(deserialize_with = "joined")] String);

#[derive(Deserialize)]
#[serde(transparent)]
struct Count(#[serde(deserialize_with = "count")] u32);

struct TextVisitor {
    lists: bool,
}

impl<'de> Visitor<'de> for TextVisitor {
    type Value = Vec<String>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.lists { "text in quotes, or a list of such" } else { "text in quotes" })
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Self::Value, E> {
        Ok(vec![value.to_owned()])
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self::Value, E> {
        Ok(vec![value.to_string()])
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        Ok(vec![value.to_string()])
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
        Ok(vec![value.to_string()])
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
        Ok(vec![value.to_string()])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        if !self.lists {
            return Err(de::Error::invalid_type(Unexpected::Other("a list"), &self));
        }
        std::iter::from_fn(|| items.next_element::<Text>().transpose()).map(|item| Ok(item?.0)).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, _: A) -> Result<Self::Value, A::Error> {
        Err(de::Error::invalid_type(Unexpected::Other("a table or a date"), &self))
    }
}

struct CountVisitor;

impl Visitor<'_> for CountVisitor {
    type Value = u32;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a whole number such as 2")
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<u32, E> {
        u32::try_from(value).map_err(|_| E::invalid_value(Unexpected::Signed(value), &self))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<u32, E> {
        u32::try_from(value).map_err(|_| E::invalid_value(Unexpected::Unsigned(value), &self))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<u32, E> {
        whole(value).ok_or_else(|| E::invalid_value(Unexpected::Float(value), &self))
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<u32, E> {
        value
            .trim()
            .parse()
            .ok()
            .and_then(whole)
            .ok_or_else(|| E::invalid_value(Unexpected::Str(value), &self))
    }
}

fn whole(value: f64) -> Option<u32> {
    let count = value as u32;
    (f64::from(count) == value).then_some(count)
}

struct PairsVisitor<V>(&'static str, PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for PairsVisitor<V> {
    type Value = Vec<(String, V)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| pairs.next_entry().transpose()).collect()
    }
}
