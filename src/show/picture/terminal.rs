//! Pictures in characters: Braille dots for points and lines, and letters or coloured blocks for maps.

use super::caption;
use super::figure::Point;
use super::map::Map;
use super::pen::Pen;
use super::plane::{Scatter, Thermographs};
use super::scale::{Scale, part};
use crate::inquire::picture::{Marks, Picture};
use unicode_width::UnicodeWidthStr;

impl Picture {
    /// Lines that fit `columns` and `rows`, or else the least that a picture needs: 30 by 10.
    pub fn terminal(&self, columns: usize, rows: usize, colour: bool) -> String {
        let (columns, rows) = (columns.clamp(30, 1000), rows.clamp(10, 1000));
        let (title, lines) = match self {
            Picture::Scatter { title, x_name, x, y } => {
                let scatter = Scatter::new(x, y, 0.0);
                let height = match scatter.up {
                    Scale::Labels(names) => names.len().clamp(1, rows - 4),
                    Scale::Numbers { .. } => (rows - 4).min(24),
                };
                let frame = Frame::new(&scatter.up, height, 1.0, columns);
                (title, frame.around(braille(scatter.points(), frame.width, height), &scatter.across, x_name))
            }
            Picture::ColourMap { title, x, y, cells } => {
                let map = Map::new(x.labels.len(), y.labels.len(), cells);
                let halves = colour && map.rows > rows - 7;
                let height = map.rows.div_ceil(1 + usize::from(halves)).clamp(1, rows - 7);
                let shown_rows = if halves { 2 * height } else { height };
                let filled = (map.rows as f64 / shown_rows as f64).min(1.0);
                let mut frame = Frame::new(&Scale::Labels(&y.labels), height, filled, columns);
                let cell_width = if !halves && 2 * map.columns <= frame.width { 2 } else { 1 };
                let undistorted = (2 * height * map.columns / map.rows.max(1)).max(20);
                frame.width = (cell_width * map.columns).clamp(1, frame.width).min(undistorted / 2 * 2);
                let pen = Pen::new(&map, colour);
                let body = pen.paint(frame.width / cell_width, height, cell_width, halves);
                let note = match cells {
                    _ if map.rows <= shown_rows && map.columns * cell_width <= frame.width => "",
                    Marks::Numbers(_) => "   (shrunk to fit: each mark is the mean of a block)",
                    Marks::Categories { .. } => "   (shrunk to fit: each mark is the rarest in a block)",
                };
                let mut lines = vec![caption(&format!("{}{note}", y.name), columns)];
                lines.extend(frame.around(body, &Scale::Labels(&x.labels), &x.name));
                lines.extend(pen.legend(columns));
                (title, lines)
            }
            Picture::Thermographs { title, games } => {
                let graph = Thermographs::new(games);
                let height = (rows - 5).min(14);
                let frame = Frame::new(&graph.up, height, 1.0, columns.min(64));
                let segments = graph.lines.iter().flat_map(|line| line.corners.windows(2));
                let points = segments.flat_map(|ends| {
                    let ((x0, y0), (x1, y1)) = (ends[0], ends[1]);
                    (0..=256)
                        .map(|step| f64::from(step) / 256.0)
                        .map(move |t| (x0 + t * (x1 - x0), y0 + t * (y1 - y0)))
                });
                let mut lines = vec!["temperature".to_string()];
                lines.extend(frame.around(braille(points, frame.width, height), &graph.across, "value"));
                (title, lines)
            }
        };
        [caption(title, columns)].iter().chain(&lines).map(|line| format!("{}\n", line.trim_end())).collect()
    }
}

/// Each character holds two dots across and four down.
fn braille(points: impl Iterator<Item = Point>, width: usize, height: usize) -> Vec<String> {
    const BITS: [[u8; 2]; 4] = [[0x40, 0x80], [0x04, 0x20], [0x02, 0x10], [0x01, 0x08]];
    let mut cells = vec![vec![0; width]; height];
    for (x, y) in points {
        let (x, y) = (part(x, 2 * width), part(y, 4 * height));
        cells[height - 1 - y / 4][x / 2] |= BITS[y % 4][x % 2];
    }
    let letter = |&dots: &u8| char::from_u32(0x2800 + u32::from(dots)).filter(|_| dots != 0).unwrap_or(' ');
    cells.iter().map(|row| row.iter().map(letter).collect()).collect()
}

/// The axes to the left of a picture and below it.
struct Frame {
    /// One for each row, from the top.
    labels: Vec<String>,
    margin: usize,
    width: usize,
    columns: usize,
}

impl Frame {
    /// The scale runs up the share `filled` of the height.
    fn new(up: &Scale, height: usize, filled: f64, columns: usize) -> Frame {
        let mut labels = vec![String::new(); height];
        let spacing = if matches!(up, Scale::Labels(names) if names.len() <= height) { 1.0 } else { 2.0 };
        for tick in up.ticks(height as f64, |_| spacing) {
            labels[height - 1 - part(tick.share * filled, height)] = caption(&tick.label, columns / 2);
        }
        let margin = labels.iter().map(|label| label.width()).max().unwrap_or(0) + 1;
        Frame { labels, margin, width: columns - margin - 2, columns }
    }

    fn around(&self, body: Vec<String>, across: &Scale, name: &str) -> Vec<String> {
        let pad = |width: usize| " ".repeat(width);
        let mut lines = Vec::new();
        for (label, row) in self.labels.iter().zip(body) {
            let axis = if label.is_empty() { '│' } else { '┤' };
            lines.push(format!("{}{label} {axis}{row}", pad(self.margin - 1 - label.width())));
        }
        let (mut axis, mut labels) = (vec!['─'; self.width], String::new());
        let mut ticks = across.ticks(self.width as f64, |label| label.width() as f64 + 2.0);
        ticks.sort_by(|a, b| a.share.total_cmp(&b.share));
        for tick in ticks {
            let (x, width) = (part(tick.share, self.width), tick.label.width());
            let start =
                (self.margin + 1 + x).saturating_sub(width / 2).min(self.columns.saturating_sub(width));
            if labels.is_empty() || start > labels.width() {
                axis[x] = '┬';
                labels += &(pad(start - labels.width()) + &tick.label);
            }
        }
        lines.push(format!("{}└{}", pad(self.margin), String::from_iter(axis)));
        lines.push(labels);
        let name = caption(name, self.columns - self.margin - 1);
        lines.push(pad(self.margin + 1 + self.width.saturating_sub(name.width()) / 2) + &name);
        lines
    }
}
