//! Reduces a drawing to 256 colours. It is mostly runs of a few flat colours, so this works on runs and keeps the
//! commonest colours as they are, where a general quantiser would take many times longer than the drawing did.

use std::cmp::Reverse;

/// Colours that agree in the top four bits of red, green and blue share a bucket.
const BUCKETS: usize = 1 << 12;
/// One more bucket, for pixels that are mostly clear.
const CLEAR: u16 = BUCKETS as u16;
const STRIDE: usize = 8;

#[derive(Clone, Copy, Default)]
struct Bucket {
    pixels: u64,
    sums: [u64; 3],
}

impl Bucket {
    fn color(&self) -> [u8; 3] {
        self.sums.map(|sum| ((sum + self.pixels / 2) / self.pixels.max(1)) as u8)
    }
}

/// The colours, of which the first stands for clear, and each pixel's place among them.
pub(super) fn reduce(pixels: &[[u8; 4]]) -> (Vec<[u8; 3]>, Vec<u8>) {
    let mut buckets = vec![Bucket::default(); BUCKETS];
    let mut runs: Vec<(u16, u32)> = Vec::with_capacity(pixels.len() / STRIDE);
    for_each_run(pixels, |[red, green, blue, alpha], length| {
        let bucket = match alpha {
            ..128 => CLEAR,
            _ => u16::from(red >> 4) << 8 | u16::from(green >> 4) << 4 | u16::from(blue >> 4),
        };
        if let Some(Bucket { pixels, sums: [reds, greens, blues] }) = buckets.get_mut(usize::from(bucket)) {
            let length = u64::from(length);
            *pixels += length;
            *reds += u64::from(red) * length;
            *greens += u64::from(green) * length;
            *blues += u64::from(blue) * length;
        }
        runs.push((bucket, length));
    });
    let (colors, places) = choose(&buckets);
    // Most runs are short. Writing a whole stride for each, which the next one writes over, spares a call.
    let (mut indexes, mut at) = (vec![0; pixels.len() + STRIDE], 0);
    for (bucket, length) in runs {
        let (place, length) = (places.get(usize::from(bucket)).copied().unwrap_or(0), length as usize);
        match indexes.get_mut(at..).unwrap_or_default() {
            rest if length > STRIDE => rest.iter_mut().take(length).for_each(|index| *index = place),
            rest => rest.first_chunk_mut().into_iter().for_each(|stride| *stride = [place; STRIDE]),
        }
        at += length;
    }
    indexes.truncate(pixels.len());
    (colors, indexes)
}

fn for_each_run(pixels: &[[u8; 4]], mut run: impl FnMut([u8; 4], u32)) {
    let (mut color, mut length) = ([0; 4], 0);
    // A stretch of a fixed size is compared in an instruction or two.
    let (stretches, rest) = pixels.as_chunks::<STRIDE>();
    let mut step = |pixels: &[[u8; 4]], color: &mut [u8; 4], length: &mut u32| {
        for &pixel in pixels {
            if pixel != *color {
                run(*color, *length);
                (*color, *length) = (pixel, 0);
            }
            *length += 1;
        }
    };
    for stretch in stretches {
        let usual = u32::from_ne_bytes(color);
        if stretch.iter().fold(0, |changed, pixel| changed | (u32::from_ne_bytes(*pixel) ^ usual)) == 0 {
            length += STRIDE as u32;
        } else {
            step(stretch, &mut color, &mut length);
        }
    }
    step(rest, &mut color, &mut length);
    run(color, length);
}

/// The commonest buckets' colours, and for each bucket the place of the nearest.
fn choose(buckets: &[Bucket]) -> (Vec<[u8; 3]>, Vec<u8>) {
    let mut places = vec![0; BUCKETS];
    let mut used: Vec<_> = buckets.iter().zip(&mut places).filter(|(bucket, _)| bucket.pixels > 0).collect();
    used.sort_by_key(|(bucket, _)| Reverse(bucket.pixels));
    let mut colors = vec![[0; 3]];
    for (bucket, place) in used {
        let color = bucket.color();
        *place = match u8::try_from(colors.len()) {
            Ok(next) => {
                colors.push(color);
                next
            }
            Err(_) => nearest(&colors, color),
        };
    }
    (colors, places)
}

fn nearest(colors: &[[u8; 3]], [red, green, blue]: [u8; 3]) -> u8 {
    let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
    let distance = |&[r, g, b]: &[u8; 3]| square(r, red) + 2 * square(g, green) + square(b, blue);
    (0..=u8::MAX).zip(colors).skip(1).min_by_key(|(_, color)| distance(color)).map_or(0, |(place, _)| place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flat_colours_stay_exact_among_more_than_a_palette_holds() {
        let flats = [[0x1d, 0x6b, 0x4c, 255], [0, 0, 0, 255], [0xd0, 0x20, 0x2f, 255]];
        let specks = (0..512u16).map(|n| [n >> 6, n >> 3 & 7, n & 7].map(|part| part as u8 * 32 + 16));
        let pixels: Vec<[u8; 4]> = (specks.map(|[r, g, b]| [r, g, b, 255]))
            .chain(flats.into_iter().flat_map(|flat| [flat; 1001]))
            .chain([[0; 4]; 3])
            .collect();
        let (colors, indexes) = reduce(&pixels);
        assert_eq!((colors.len(), indexes.len()), (256, pixels.len()));
        for (pixel, index) in pixels.iter().zip(indexes) {
            assert_eq!(index == 0, pixel[3] == 0);
            assert!(!flats.contains(pixel) || colors[usize::from(index)] == pixel[..3]);
        }
    }
}
