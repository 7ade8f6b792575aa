//! The embedded font, DejaVu Sans, which makes a PNG or a PDF the same on every machine.

use super::figure::Text;
use ab_glyph::{Font, FontRef, OutlineCurve, Point, PxScale, ScaleFont};
use std::sync::LazyLock;
use tiny_skia::{Path, PathBuilder, Transform};

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    // The whole font would be a sixth of the playground's download, so that embeds a part of it.
    #[cfg(own_font)]
    let bytes = include_bytes!(env!("LASKER_FONT"));
    #[cfg(not(own_font))]
    let bytes = dejavu::sans::regular();
    FontRef::try_from_slice(bytes).expect("the embedded font is valid")
});

/// `size` is the em, as in SVG, where `PxScale` is the height of a line.
fn scale(size: f64) -> PxScale {
    PxScale::from(size as f32 * FONT.height_unscaled() / FONT.units_per_em().unwrap_or(2048.0))
}

pub fn width(words: &str, size: f64) -> f64 {
    let font = FONT.as_scaled(scale(size));
    words.chars().map(|letter| f64::from(font.h_advance(font.glyph_id(letter)))).sum()
}

/// The shapes of a text, in their place on the page.
pub fn lettering(&Text { ref words, at: (x, y), anchor, size, upwards }: &Text) -> Option<Path> {
    let before = anchor.share() * width(words, size);
    let place = Transform::from_translate(-before as f32, 0.0)
        .post_rotate(if upwards { -90.0 } else { 0.0 })
        .post_translate(x as f32, y as f32);
    outline(words, size)?.transform(place)
}

/// The shapes of `words`, with the start of the baseline at the origin. Blank words have none.
fn outline(words: &str, size: f64) -> Option<Path> {
    let (mut path, mut pen) = (PathBuilder::new(), 0.0);
    for letter in words.chars().map(|letter| FONT.glyph_id(letter)) {
        for curve in FONT.outline(letter).into_iter().flat_map(|outline| outline.curves) {
            trace(&mut path, &curve, pen);
        }
        pen += FONT.h_advance_unscaled(letter);
    }
    let factor = FONT.as_scaled(scale(size)).h_scale_factor();
    path.finish()?.transform(Transform::from_scale(factor, -factor))
}

/// A curve that does not start where the last one ended begins a new contour.
fn trace(path: &mut PathBuilder, curve: &OutlineCurve, pen: f32) {
    let (OutlineCurve::Line(from, ..) | OutlineCurve::Quad(from, ..) | OutlineCurve::Cubic(from, ..)) = curve;
    let x = |point: &Point| pen + point.x;
    if path.last_point().is_none_or(|last| (last.x, last.y) != (x(from), from.y)) {
        path.move_to(x(from), from.y);
    }
    match curve {
        OutlineCurve::Line(_, to) => path.line_to(x(to), to.y),
        OutlineCurve::Quad(_, by, to) => path.quad_to(x(by), by.y, x(to), to.y),
        OutlineCurve::Cubic(_, a, b, to) => path.cubic_to(x(a), a.y, x(b), b.y, x(to), to.y),
    }
}
