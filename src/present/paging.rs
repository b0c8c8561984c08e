//! Breaking long things into pages, and the buttons that turn them.

use super::{Button, Control, Embed, limits};

/// One page of something, and whether there are others.
pub struct Page<T> {
    pub items: Vec<T>,
    pub number: usize,
    pub has_next: bool,
}

impl<T> Page<T> {
    /// Fills pages in order with up to `most` items that weigh up to `room` together. A number past the end
    /// gives the last page.
    pub fn of(
        items: impl IntoIterator<Item = T>,
        wanted: usize,
        most: usize,
        room: usize,
        weigh: impl Fn(&T) -> usize,
    ) -> Self {
        let (mut page, mut weight) = (Self { items: Vec::new(), number: 0, has_next: false }, 0);
        for item in items {
            let more = weigh(&item);
            if !page.items.is_empty() && (page.items.len() >= most || weight + more > room) {
                if page.number == wanted {
                    page.has_next = true;
                    break;
                }
                page.items.clear();
                (page.number, weight) = (page.number + 1, 0);
            }
            weight += more;
            page.items.push(item);
        }
        page
    }

    /// Previous and Next, unless this is the only page.
    pub fn buttons<C: Into<Control>>(&self, to_page: impl Fn(usize) -> C) -> Vec<Button> {
        if self.number == 0 && !self.has_next {
            return Vec::new();
        }
        vec![
            Button::new("Previous", to_page(self.number.saturating_sub(1))).enabled(self.number > 0),
            Button::new("Next", to_page(self.number + 1)).enabled(self.has_next),
        ]
    }
}

impl Page<Embed> {
    pub fn of_embeds(embeds: impl IntoIterator<Item = Embed>, wanted: usize) -> Self {
        Self::of(embeds, wanted, limits::EMBEDS, limits::EMBED_TOTAL, Embed::length)
    }
}
