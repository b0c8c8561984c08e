//! The addresses of faces' pictures. One may be logged or passed on, so it lets nobody in and leads to no other.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};

use crate::service::PassId;

/// The same in all of a bot's processes. Faces' ids can be guessed, so without a seal one address would let its
/// finder try out which cards that session has been shown.
#[derive(Clone, Copy, Default)]
pub struct Seal([u8; 32]);

impl Seal {
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(format!("cutdeck faces{token}")).into())
    }

    pub(super) fn address(self, session: PassId, face: u64) -> String {
        let mark = Sha256::digest([self.0.as_slice(), &session.0, &face.to_be_bytes()].concat());
        let mark = mark.first_chunk().copied().map_or(0, u64::from_be_bytes);
        format!("faces/{}/{face:x}-{mark:x}", BASE64_URL_SAFE_NO_PAD.encode(session.0))
    }

    /// Reads the last two parts of an address that this seal made.
    pub(super) fn open(self, session: &str, face: &str) -> Option<(PassId, u64)> {
        let pass = PassId(BASE64_URL_SAFE_NO_PAD.decode(session).ok()?.try_into().ok()?);
        let id = u64::from_str_radix(face.split_once('-')?.0, 16).ok()?;
        (self.address(pass, id) == format!("faces/{session}/{face}")).then_some((pass, id))
    }
}
