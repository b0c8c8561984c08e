//! Colours, and the few that every picture shares.

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Color(pub [u8; 4]);

pub(super) const BLACK: Color = Color::rgb(0x000000);
pub(super) const WHITE: Color = Color::rgb(0xffffff);
pub(super) const PAPER: Color = Color::rgb(0xfffdf7);
pub(super) const INK: Color = Color::rgb(0x1f2230);
pub(super) const RED: Color = Color::rgb(0xd0202f);
pub(super) const GOLD: Color = Color::rgb(0xf6c85a);

/// The colours of a table top.
#[derive(Clone, Copy)]
pub(super) struct Cloth {
    pub felt: Color,
}

impl Cloth {
    pub const GREEN: Self = Self { felt: Color::rgb(0x1d6b4c) };
    pub const MIDNIGHT: Self = Self { felt: Color::rgb(0x25224d) };

    /// For plates that lie on the felt.
    pub fn shade(self) -> Color {
        self.felt.mix(BLACK, 0.42)
    }

    /// For outlines and quiet text on the felt.
    pub fn tint(self, share: f32) -> Color {
        self.felt.mix(WHITE, share)
    }
}

impl Color {
    pub const fn rgb(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    pub fn hex(self) -> u32 {
        u32::from_be_bytes(self.0) >> 8
    }

    pub fn opacity(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (opacity * 255.0) as u8])
    }

    /// This colour, moved `share` of the way to `other`.
    pub fn mix(mut self, other: Self, share: f32) -> Self {
        for (from, to) in self.0.iter_mut().zip(other.0) {
            *from = (f32::from(*from) * (1.0 - share) + f32::from(to) * share).round() as u8;
        }
        self
    }

    /// White or ink, whichever reads better on this colour.
    pub fn contrast(self) -> Self {
        let [red, green, blue, _] = self.0.map(f32::from);
        if 0.299 * red + 0.587 * green + 0.114 * blue > 165.0 { INK } else { WHITE }
    }
}

impl From<Color> for tiny_skia::Color {
    fn from(Color([red, green, blue, alpha]): Color) -> Self {
        Self::from_rgba8(red, green, blue, alpha)
    }
}
