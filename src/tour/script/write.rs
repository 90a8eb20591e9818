//! Writes a pattern for a forum post, with a script that shows it as the window does.

use super::tokens::sections;
use crate::life::geometry::{Grid, Point};
use crate::life::pattern::Pattern;
use anyhow::{Context, Result};

/// These are the limits that LifeViewer puts on its commands.
const ZOOMS: [f64; 2] = [1.0 / 16.0, 32.0];
const MAX_STEPS_PER_SECOND: f64 = 60.0;
const MAX_STEP: f64 = 50.0;
const MAX_OFFSET: f64 = 4096.0;

/// `zoom` is in points a cell, and `rate` in generations a second.
pub(crate) fn forum_post(
    mut pattern: Pattern,
    centre: Point,
    zoom: f64,
    rate: f64,
    is_running: bool,
) -> Result<String> {
    let live = pattern.cells.bounds().context("there are no live cells to copy")?;
    // An older script would contradict the new one.
    let old =
        Vec::from_iter(sections(&pattern.notes.comments).into_iter().map(|section| section.lines));
    let comments = std::mem::take(&mut pattern.notes.comments).into_iter().enumerate();
    let others = comments.filter(|(index, _)| !old.iter().any(|lines| lines.contains(index)));
    pattern.notes.comments = others.map(|(_, comment)| comment).collect();

    let middle = Point::middle_of(live);
    let offset = centre.nearest_copy(middle, pattern.grid.periods()).offset_from(middle);
    let [x, y] = offset.map(|cells| cells.clamp(-MAX_OFFSET, MAX_OFFSET).round() as i64);
    let zoom = zoom.clamp(ZOOMS[0], ZOOMS[1]);
    let zoom = (10.0 * if zoom < 1.0 { -1.0 / zoom } else { zoom }).round() / 10.0;
    let step = (rate / MAX_STEPS_PER_SECOND).ceil().clamp(1.0, MAX_STEP);
    let steps = (rate / step).round().clamp(1.0, MAX_STEPS_PER_SECOND);
    let start = if is_running { " AUTOSTART" } else { "" };

    // LifeViewer places the camera from the middle of a pattern that has no position, so the line with
    // the position and the generation is left out unless the pattern would run differently.
    let can_move =
        pattern.grid == Grid::PLANE || pattern.grid.periods().iter().all(|&period| period > 0);
    let needs_place = !can_move || pattern.has_live_background() || pattern.rule.is_triangular();
    let rle = pattern.to_rle()?;
    let rle = rle
        .strip_prefix("#CXRLE")
        .filter(|_| !needs_place)
        .and_then(|rest| rest.split_once('\n'))
        .map_or(&*rle, |(_, rest)| rest);
    // The script follows the `!`, and comes before any rule table.
    let table = pattern.rule.table().unwrap_or_default();
    let cells = rle.strip_suffix(table).unwrap_or(rle);
    Ok(format!("{cells}#C [[ X {x} Y {y} ZOOM {zoom} GPS {steps} STEP {step}{start} ]]\n{table}"))
}
