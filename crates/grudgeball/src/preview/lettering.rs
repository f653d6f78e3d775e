//! Capitals and digits as strokes, so that the picture needs no font on the server or in the binary.

/// A glyph is 4 units wide and 6 high.
const ADVANCE: f32 = 5.9;
const NARROW_ADVANCE: f32 = 2.1;

/// SVG for a line of slanted text, with its top left corner at `x`, `y`.
pub(super) fn line(text: &str, colour: &str, (x, y): (f32, f32), height_px: f32) -> String {
    let mut pen = 0.0;
    let mut glyphs = String::new();
    for character in text.chars() {
        glyphs += &format!(r#"<path transform="translate({pen})" d="{}"/>"#, strokes(character));
        pen += if matches!(character, 'I' | '.' | ' ') { NARROW_ADVANCE } else { ADVANCE };
    }
    let scale = height_px / 6.0;
    format!(
        r#"<g transform="translate({x} {y}) scale({scale}) skewX(-10)" stroke="{colour}" fill="none"
            stroke-width="1.25" stroke-linecap="square">{glyphs}</g>"#
    )
}

/// Only what the picture says is here. Anything else is a space.
fn strokes(character: char) -> &'static str {
    match character {
        'A' => "M0 6V1L1 0H3L4 1V6M0 3.6H4",
        'B' => "M0 0H3L3.8.8V2.1L3 2.9 4 3.9V5L3 6H0ZM0 2.9H2.8",
        'C' => "M4 0H1L0 1V5L1 6H4",
        'D' => "M0 0H2.8L4 1.2V4.8L2.8 6H0Z",
        'E' => "M4 0H0V6H4M0 3H3",
        'G' => "M4 0H1L0 1V5L1 6H4V3.1H2.4",
        'I' => "M0 0V6",
        'L' => "M0 0V6H4",
        'N' => "M0 6V0H3L4 1V6",
        'O' | '0' => "M1 0H3L4 1V5L3 6H1L0 5V1Z",
        'P' => "M0 6V0H3L4 1V2.5L3 3.5H0",
        'R' => "M0 6V0H3L4 1V2.3L3 3.3H0M2.8 3.5 4 4.7V6",
        'S' => "M4 0H1L0 1V2L1 3H3L4 4V5L3 6H0",
        'T' => "M0 0H4M2 0V6",
        'U' => "M0 0V5.4L.6 6H4V0",
        'V' => "M0 0V3.6L2 5.8 4 3.6V0",
        'Y' => "M0 0V2L1.2 3.2H2.8L4 2V0M2 3.4V6",
        '1' => "M.6 0H2V6M.4 6H3.6",
        '2' => "M0 0H3L4 1V2L3 3H1L0 4V6H4",
        '3' => "M0 0H3L4 1V5L3 6H0M1.2 3H4",
        '4' => "M0 0V3.8H4M3.6 0V6",
        '5' => "M4 0H0V2.8H3L4 3.8V5L3 6H0",
        '6' => "M3.6 0H1L0 1V5L1 6H3L4 5V3.8L3 2.8H0",
        '7' => "M0 0H4V1.6L1.8 3.8V6",
        '8' => "M1 0H3L4 1V5L3 6H1L0 5V1ZM0 3H4",
        '9' => "M.4 6H3L4 5V1L3 0H1L0 1V2.2L1 3.2H4",
        '×' => "M.7 2.4 3.3 5M3.3 2.4.7 5",
        '.' => "M0 5.9V6",
        _ => "",
    }
}
