//! From a picture to a figure.

use super::colour::Colour;
use super::figure::{Figure, Shape};
use super::map::{Key, Map, category_ink};
use super::page::Page;
use super::plane::{Scatter, Thermographs};
use super::raster::{BLANK, Raster};
use super::scale::Scale;
use crate::inquire::picture::Picture;
use crate::limits::{Budget, Stop};

const MAP_SIDE: f64 = 600.0;
const RESOLUTION: f64 = 2.0;
/// More points than this are drawn as one image.
const MOST_DOTS: usize = 5_000;

/// `side` bounds the pixels along each side of a colour map.
pub fn figure(picture: &Picture, side: usize, budget: &Budget) -> Result<Figure, Stop> {
    match picture {
        Picture::Scatter { title, x_name, x, y } => scatter(title, x_name, &Scatter::new(x, y, 0.03), budget),
        Picture::ColourMap { title, x, y, cells } => {
            let map = Map::new(x.labels.len(), y.labels.len(), cells);
            let axes = [(&*x.name, Scale::Labels(&x.labels)), (&*y.name, Scale::Labels(&y.labels))];
            colour_map(title, axes, &map, side, budget)
        }
        Picture::Thermographs { title, games } => Ok(thermographs(title, Thermographs::new(games))),
    }
}

fn scatter(title: &str, x_name: &str, scatter: &Scatter, budget: &Budget) -> Result<Figure, Stop> {
    let height = match scatter.up {
        Scale::Labels(names) => (names.len() as f64 * 50.0).clamp(100.0, 440.0),
        Scale::Numbers { .. } => 440.0,
    };
    let mut page = Page::new((720.0, height), [(x_name, scatter.across), ("", scatter.up)], true);
    let frame = page.frame;
    let centres: Vec<_> = scatter.points().take(MOST_DOTS + 1).map(|point| frame.at(point)).collect();
    if centres.len() <= MOST_DOTS {
        let radius = (36.0 / (centres.len() as f64).sqrt()).clamp(1.2, 3.5);
        page.shapes.push(Shape::Dots { centres, radius, colour: Colour::BLUE });
    } else {
        let (width, height) = (frame.width * RESOLUTION, frame.height * RESOLUTION);
        let mut raster =
            Raster::blank(width as usize, height as usize, vec![Colour::WHITE, Colour::BLUE], budget)?;
        for (x, y) in scatter.points() {
            budget.check()?;
            raster.disc(((x * width) as usize, ((1.0 - y) * height) as usize), 1, 1, BLANK);
        }
        page.shapes.push(Shape::Image(frame, raster));
    }
    Ok(page.finish(title, RESOLUTION))
}

fn colour_map(
    title: &str,
    axes: [(&str, Scale); 2],
    map: &Map,
    side: usize,
    budget: &Budget,
) -> Result<Figure, Stop> {
    // Every cell takes the same whole number of pixels, and is square unless the map is a thin strip.
    let shrink = |cells: usize| cells.div_ceil(cells.div_ceil(side).max(1)).max(1);
    let (columns, rows) = (shrink(map.columns), shrink(map.rows));
    let cell = ((MAP_SIDE * RESOLUTION) as usize).div_ceil(columns.max(rows));
    let longest = cell * columns.max(rows);
    let length = |cells: usize| (cells * cell.max((longest / 3).div_ceil(cells))) as f64;
    let resolution = longest as f64 / MAP_SIDE;
    let mut page = Page::new((length(columns) / resolution, length(rows) / resolution), axes, false);
    let mut raster = map.raster(columns, rows, budget)?;
    if columns.max(rows) >= 600 {
        map.add_halos(&mut raster, columns.max(rows) / 600, budget)?;
    }
    page.shapes.push(Shape::Image(page.frame, raster));
    match &map.key {
        Key::Numbers { scale, .. } => page.colour_bar(scale, &map.palette),
        Key::Categories { names, .. } => {
            let colours = (0..names.len()).map(|category| map.palette[usize::from(category_ink(category))]);
            page.legend(&names.iter().map(String::as_str).zip(colours).collect::<Vec<_>>());
        }
    }
    Ok(page.finish(title, resolution))
}

fn thermographs(title: &str, graph: Thermographs) -> Figure {
    let mut page = Page::new((560.0, 400.0), [("value", graph.across), ("temperature", graph.up)], true);
    for line in &graph.lines {
        let corners = line.corners.iter().map(|&corner| page.frame.at(corner)).collect();
        page.shapes.push(Shape::Line { corners, width: 2.5, colour: line.colour });
        if let Some(&top) = line.corners.last().filter(|_| line.is_mast) {
            let (x, y) = page.frame.at(top);
            let corners = vec![(x - 5.0, y + 12.0), (x, y + 1.0), (x + 5.0, y + 12.0)];
            page.shapes.push(Shape::Line { corners, width: 2.5, colour: line.colour });
        }
    }
    page.legend(&graph.legend);
    page.finish(title, RESOLUTION)
}
