//! Reads where the user wants to go: a generation or a cell.

use super::camera::CameraCommand::GoToCell;
use super::command::Command;
use super::playback::PlaybackCommand::Seek;
use crate::life::geometry::{COORDINATE_LIMIT, CellPos, CellRect};
use crate::life::numbers::{grouped, parse_count};
use crate::session::Status;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    Generation(u64),
    Cell(CellPos),
}

impl Destination {
    pub fn read(text: &str, status: &Status) -> Result<Self, String> {
        let text = text.trim().trim_start_matches('(').trim_end_matches(')').replace('−', "-");
        let parts = Vec::from_iter(text.split([',', ' ']).filter(|part| !part.is_empty()));
        // No coordinate is written `000`, so `5,000` is a generation. `5,120` is a cell.
        let is_grouped = parts.len() > 1
            && parts[1..].iter().all(|part| part.len() == 3)
            && (parts.len() > 2 || parts[1].starts_with('0'));
        if let ([x, y], false) = (&parts[..], is_grouped) {
            let (x, y) =
                x.parse().ok().zip(y.parse().ok()).ok_or("A cell is two whole numbers.")?;
            let is_near =
                [x, y].iter().all(|at: &i64| at.unsigned_abs() <= COORDINATE_LIMIT as u64);
            let is_there =
                is_near && status.grid.unrolled_part(CellRect::new(x, y, 1, 1)).is_some();
            if !is_there {
                return Err("That cell is not on the board.".into());
            }
            return Ok(Self::Cell(CellPos::new(x, y)));
        }
        let number = (parts.len() == 1 || is_grouped).then(|| parts.concat());
        let signed = |text: String| match text.strip_prefix('-') {
            Some(rest) => parse_count(rest).map(|count| -i128::from(count)).ok(),
            None => text.parse().ok().or(parse_count(&text).map(i128::from).ok()),
        };
        let number: i128 = number.and_then(signed).ok_or(
            "Give a generation (5000, 2^40), a distance from this one (+100), or a cell (120,-40).",
        )?;
        let from = if text.starts_with(['+', '-']) { status.generation.into() } else { 0 };
        let generation = number.saturating_add(from);
        let first = status.origin.generation();
        if generation < first.into() {
            return Err(format!("This board starts at generation {}.", grouped(first)));
        }
        generation.try_into().map(Self::Generation).map_err(|_| "That is too far ahead.".into())
    }

    pub fn command(self) -> Command {
        match self {
            Self::Generation(generation) => Seek(generation).into(),
            Self::Cell(cell) => GoToCell(cell).into(),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Generation(generation) => format!("Go to generation {}", grouped(generation)),
            Self::Cell(CellPos { x, y }) => format!("Go to cell {x}, {y}"),
        }
    }
}
