//! Short ids for controls that carry a list.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::{Deserialize, Serialize};

/// Bytes inside a control, written in base 64 to keep its id short.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PackedBytes(pub Vec<u8>);

impl From<PackedBytes> for String {
    fn from(packed: PackedBytes) -> Self {
        BASE64_URL_SAFE_NO_PAD.encode(packed.0)
    }
}

impl TryFrom<String> for PackedBytes {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        BASE64_URL_SAFE_NO_PAD.decode(text).map(Self)
    }
}
