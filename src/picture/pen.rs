//! A pen that draws shapes on pixels.

use tiny_skia::{
    FillRule, FilterQuality, LineCap, LineJoin, Paint, Path, PathBuilder, Pattern, Pixmap, SpreadMode,
    Stroke, Transform,
};

use super::color::Color;
use super::geometry::{Rect, rect};

/// How far from a corner the control points of a quarter circle lie, as a share of its radius.
const PULL: f32 = 0.448;

/// Draws in its own coordinates. A shape with no area draws nothing.
pub(super) struct Pen<'a> {
    pixmap: &'a mut Pixmap,
    transform: Transform,
}

impl<'a> Pen<'a> {
    /// A pen whose unit is the pixel.
    pub fn new(pixmap: &'a mut Pixmap) -> Self {
        Self { pixmap, transform: Transform::identity() }
    }

    /// A pen with its origin at a point, whose unit is `scale` of this one's.
    pub fn at(&mut self, x: f32, y: f32, scale: f32) -> Pen<'_> {
        Pen { pixmap: self.pixmap, transform: self.transform.pre_translate(x, y).pre_scale(scale, scale) }
    }

    /// A pen turned clockwise about a point.
    pub fn turned(&mut self, degrees: f32, (x, y): (f32, f32)) -> Pen<'_> {
        let transform = self.transform.pre_concat(Transform::from_rotate_at(degrees, x, y));
        Pen { pixmap: self.pixmap, transform }
    }

    /// A pen whose horizontal unit is `share` of this one's.
    pub fn narrowed(&mut self, share: f32) -> Pen<'_> {
        Pen { pixmap: self.pixmap, transform: self.transform.pre_scale(share, 1.0) }
    }

    /// Draws something, and again mirrored across the vertical axis.
    pub fn both_sides(&mut self, draw: impl Fn(&mut Pen)) {
        draw(self);
        draw(&mut self.narrowed(-1.0));
    }

    /// Pixels per unit.
    pub fn scale(&self) -> f32 {
        self.transform.sx.hypot(self.transform.ky)
    }

    pub fn fill_path(&mut self, path: &Path, color: Color) {
        self.pixmap.fill_path(path, &solid(color), FillRule::Winding, self.transform, None);
    }

    /// Fills a shape written as for [`parse`].
    pub fn fill(&mut self, shape: &str, color: Color) {
        self.fill_some(parse(shape), color);
    }

    /// Traces a shape written as for [`parse`].
    pub fn line(&mut self, shape: &str, width: f32, color: Color) {
        self.stroke(parse(shape), width, color);
    }

    pub fn rounded(&mut self, area: Rect, radius: f32, color: Color) {
        if self.fill_upright(area, radius, color).is_none() {
            self.fill_some(rounded_path(area, radius), color);
        }
    }

    /// Most of a picture is rounded boxes, and a rectangle is filled far faster than a path. So only the rows with
    /// corners are filled as paths. The parts meet between whole rows, which leaves no seam.
    fn fill_upright(&mut self, area: Rect, radius: f32, color: Color) -> Option<()> {
        let Transform { sx: scale, sy, tx, ty, .. } = self.transform;
        if self.transform.has_skew() || scale != sy || scale <= 0.0 || area.width < 2.0 * radius {
            return None;
        }
        let (radius, area) = (
            radius * scale,
            rect(area.x * scale + tx, area.y * scale + ty, area.width * scale, area.height * scale),
        );
        let (top, bottom) = ((area.y + radius).ceil(), (area.bottom() - radius).floor());
        let middle = tiny_skia::Rect::from_ltrb(area.x, top, area.right(), bottom)?;
        let mut pixels = Pen::new(self.pixmap);
        pixels.pixmap.fill_rect(middle, &solid(color), pixels.transform, None);
        for (edge, inward, joint) in [(area.y, radius, top), (area.bottom(), -radius, bottom)] {
            let (left, right, pull) = (area.x, area.right(), radius * PULL);
            let mut end = PathBuilder::new();
            end.move_to(left, joint);
            end.line_to(left, edge + inward);
            end.cubic_to(left, edge + inward * PULL, left + pull, edge, left + radius, edge);
            end.line_to(right - radius, edge);
            end.cubic_to(right - pull, edge, right, edge + inward * PULL, right, edge + inward);
            end.line_to(right, joint);
            pixels.fill_some(end.finish(), color);
        }
        Some(())
    }

    pub fn outline(&mut self, area: Rect, radius: f32, width: f32, color: Color) {
        self.stroke(rounded_path(area, radius), width, color);
    }

    pub fn disc(&mut self, x: f32, y: f32, radius: f32, color: Color) {
        self.fill_some(PathBuilder::from_circle(x, y, radius), color);
    }

    pub fn oval(&mut self, x: f32, y: f32, (across, down): (f32, f32), color: Color) {
        let bounds = tiny_skia::Rect::from_ltrb(x - across, y - down, x + across, y + down);
        self.fill_some(bounds.and_then(PathBuilder::from_oval), color);
    }

    pub fn ring(&mut self, x: f32, y: f32, radius: f32, width: f32, color: Color) {
        self.stroke(PathBuilder::from_circle(x, y, radius), width, color);
    }

    /// Traces `share` of a circle about the origin, clockwise from the top.
    pub fn arc(&mut self, radius: f32, share: f32, width: f32, color: Color) {
        let points = (0..=72u8).map(|step| polar(radius, share * f32::from(step) / 72.0));
        self.stroke(join(points).finish(), width, color);
    }

    /// A star whose first point is upwards, with its points at `outer` and its notches at `inner`.
    pub fn star(&mut self, x: f32, y: f32, points: u8, (outer, inner): (f32, f32), color: Color) {
        let corners = u16::from(points) * 2;
        let corner = |index: u16| {
            let radius = if index.is_multiple_of(2) { outer } else { inner };
            polar(radius, f32::from(index) / f32::from(corners))
        };
        self.at(x, y, 1.0).fill_some(join((0..corners).map(corner)).finish(), color);
    }

    /// Stretches an image over `place`, and shows the part of it inside `window`.
    pub fn image(&mut self, image: &Pixmap, place: Rect, window: Rect, radius: f32) {
        let Some(path) = rounded_path(window, radius) else { return };
        let stretch = Transform::from_translate(place.x, place.y)
            .pre_scale(place.width / image.width() as f32, place.height / image.height() as f32);
        let shader = Pattern::new(image.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, stretch);
        let paint = Paint { shader, ..Paint::default() };
        self.pixmap.fill_path(&path, &paint, FillRule::Winding, self.transform, None);
    }

    fn fill_some(&mut self, path: Option<Path>, color: Color) {
        if let Some(path) = path {
            self.fill_path(&path, color);
        }
    }

    fn stroke(&mut self, path: Option<Path>, width: f32, color: Color) {
        let Some(path) = path else { return };
        let stroke =
            Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        self.pixmap.stroke_path(&path, &solid(color), &stroke, self.transform, None);
    }
}

fn solid(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(color.into());
    paint
}

/// The point `turns` clockwise from the top of a circle about the origin.
fn polar(radius: f32, turns: f32) -> (f32, f32) {
    let (sin, cos) = (turns * std::f32::consts::TAU).sin_cos();
    (radius * sin, -radius * cos)
}

fn join(points: impl Iterator<Item = (f32, f32)>) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (x, y) in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path
}

fn rounded_path(area: Rect, radius: f32) -> Option<Path> {
    if area.width <= 0.0 || area.height <= 0.0 {
        return None;
    }
    let radius = radius.min(area.width / 2.0).min(area.height / 2.0);
    let pull = radius * PULL;
    let (left, top, right, bottom) = (area.x, area.y, area.right(), area.bottom());
    let mut path = PathBuilder::new();
    path.move_to(right - radius, top);
    path.cubic_to(right - pull, top, right, top + pull, right, top + radius);
    path.line_to(right, bottom - radius);
    path.cubic_to(right, bottom - pull, right - pull, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.cubic_to(left + pull, bottom, left, bottom - pull, left, bottom - radius);
    path.line_to(left, top + radius);
    path.cubic_to(left, top + pull, left + pull, top, left + radius, top);
    path.close();
    path.finish()
}

/// Reads the absolute SVG path commands `M`, `L`, `Q`, `C` and `Z`. An `L` may list several points.
fn parse(shape: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    let operands = shape.split(char::is_uppercase).skip(1);
    for (command, operands) in shape.matches(char::is_uppercase).zip(operands) {
        let numbers: Vec<f32> = operands.split_whitespace().map_while(|word| word.parse().ok()).collect();
        match (command, numbers.as_slice()) {
            ("M", &[x, y]) => path.move_to(x, y),
            ("L", points) => points.as_chunks().0.iter().for_each(|&[x, y]| path.line_to(x, y)),
            ("Q", &[x1, y1, x, y]) => path.quad_to(x1, y1, x, y),
            ("C", &[x1, y1, x2, y2, x, y]) => path.cubic_to(x1, y1, x2, y2, x, y),
            ("Z", []) => path.close(),
            _ => debug_assert!(false, "malformed shape: {shape}"),
        }
    }
    path.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::color::BLACK;

    #[test]
    fn a_box_filled_in_parts_looks_like_one_filled_whole() {
        for (x, y, scale, height) in
            [(3.3, 2.6, 1.7, 40.0), (-9.5, -20.2, 2.0, 90.0), (5.0, 5.0, 0.4, 12.5), (5.0, 5.0, 1.0, 8.0)]
        {
            let (area, color) = (rect(0.5, 0.5, 30.0, height), BLACK.opacity(0.8));
            let [mut parts, mut whole] = [(); 2].map(|()| Pixmap::new(80, 80).unwrap());
            Pen::new(&mut parts).at(x, y, scale).rounded(area, 6.0, color);
            Pen::new(&mut whole).at(x, y, scale).fill_some(rounded_path(area, 6.0), color);
            let differences = parts.data().iter().zip(whole.data()).map(|(a, b)| a.abs_diff(*b));
            // A path's edge is sampled in quarters of a pixel, and a rectangle's is not.
            assert!(differences.max().unwrap() < 50, "at {x}, {y}");
        }
    }
}
