//! Puts a plot on the screen, or in its file.

use super::Screen;
use crate::fault::Fallible;
use crate::inquire::plot::{Drawing, FileType, Plot};
use crate::limits::{Budget, Stop};

impl Plot {
    /// Writes the file, if the statement names one.
    pub fn save(&self) -> Fallible<()> {
        let Some(target) = &self.target else { return Ok(()) };
        let bytes = self.file(target.file_type, &self.budget)?.expect("the target suits the drawing");
        self.budget.host().write(&target.path, &bytes).map_err(|error| target.complaint(&error))
    }

    /// `None` if this drawing has no file of that type.
    pub fn file(&self, file_type: FileType, budget: &Budget) -> Result<Option<Vec<u8>>, Stop> {
        Ok(match (&self.drawing, file_type) {
            (Drawing::Graph(graph), FileType::Dot) => Some(graph.dot().into_bytes()),
            (Drawing::Graph(_), _) | (_, FileType::Dot) => None,
            (Drawing::Picture(picture), FileType::Png) => Some(picture.png(budget)?),
            (Drawing::Picture(picture), FileType::Pdf) => Some(picture.pdf(budget)?),
            (Drawing::Picture(picture), FileType::Svg) => Some(picture.svg(budget)?.into_bytes()),
        })
    }

    pub fn text(&self, screen: Screen) -> String {
        let text = match (&self.target, &self.drawing) {
            (Some(target), _) => format!("Wrote {}.", target.path.display()),
            (None, Drawing::Graph(graph)) => graph.dot(),
            // A line is left for the prompt.
            (None, Drawing::Picture(picture)) => {
                picture.terminal(screen.columns, screen.rows.saturating_sub(1), screen.colour)
            }
        };
        text.trim_end().into()
    }
}
