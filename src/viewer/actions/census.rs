//! Takes the census, and visits, rewinds to and copies its objects.

use super::following;
use crate::analysis::census;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::numbers::grouped;
use crate::life::pattern::{Notes, Pattern};
use crate::session::{FindFormation, Formation, ReadPattern, TimeShare};
use crate::tour::nearest_example;
use crate::viewer::appearance::Panel;
use crate::viewer::census::{CensusRequest, Visit};
use crate::viewer::command::CensusCommand;
use crate::viewer::playback::PlaybackCommand;
use crate::viewer::state::{Viewer, WindowRequest};
use crate::viewer::tasks::Activity;
use anyhow::Result;
use std::sync::Arc;
use std::time::{Duration, Instant};

const MIN_REFRESH: Duration = Duration::from_secs(1);

/// A birth is shown at this many generations a second.
const BIRTH_SPEED: f64 = 6.0;

/// The camera takes this long to reach an object.
pub(super) const VISIT_SECONDS: f64 = 1.6;

pub(super) fn execute(viewer: &mut Viewer, command: CensusCommand) -> Result<()> {
    use CensusCommand::*;
    match command {
        TakeCensus => {
            viewer.appearance.panel = Some(Panel::Census);
            take(viewer, viewer.selection.rect);
        }
        ToggleCensusRefresh => viewer.census.refreshes_itself ^= true,
        ToggleCensusLabels => viewer.census.shows_labels ^= true,
        Visit(apgcode) => visit(viewer, apgcode, VISIT_SECONDS),
        WatchBirth(apgcode, bounds) => watch_birth(viewer, &apgcode, bounds),
        CopyRle(apgcode) => copy(viewer, &apgcode, true)?,
        CopyApgcode(apgcode) => copy(viewer, &apgcode, false)?,
    }
    Ok(())
}

/// Counts the objects `within` a rectangle, or else on the whole board.
pub(super) fn take(viewer: &mut Viewer, within: Option<CellRect>) {
    let status = &viewer.board.status;
    if census::exclusion(&status.rule).is_some() {
        viewer.census.counting.supersede();
        viewer.census.result = None;
        viewer.census.last_request = None;
        return;
    }
    let started = Instant::now();
    // Refreshing takes at most a quarter of the time.
    let mut refresh = TimeShare::new(3, MIN_REFRESH);
    refresh.charge(started, Duration::ZERO);
    let mut request = CensusRequest { epoch: status.epoch, generation: status.generation, refresh };
    viewer.census.last_request = Some(request);
    let board = viewer.board.ask(Activity::Counting, ReadPattern);
    let task = viewer.census.counting.replace(board.then(move |(pattern, mark), progress| {
        Ok((census::take(&pattern, within, progress)?, mark))
    }));
    viewer.on_success(task, move |viewer, (census, mark)| {
        request.refresh.charge(Instant::now(), started.elapsed());
        viewer.census.last_request = Some(request);
        if viewer.board.status.origin.id != mark.origin {
            return;
        }
        viewer.census.within = within;
        let census = viewer.census.result.insert(Arc::new(census));
        if let Some(player) = &mut viewer.tour
            && let Some(apgcode) = player.find_rarest(census)
        {
            let seconds = player.stop().narration.fly;
            visit(viewer, apgcode, seconds);
        }
    });
}

/// Flies to the nearest example of a kind, or to the next if that kind is being visited already.
fn visit(viewer: &mut Viewer, apgcode: String, seconds: f64) {
    let Some(census) = &viewer.census.result else { return };
    let Some(kind) = census.kind(&apgcode) else { return };
    let example = match &viewer.census.visiting {
        Some(last) if last.apgcode == apgcode => last.example + 1,
        _ => nearest_example(kind, viewer.navigator.middle_cell()),
    };
    viewer.census.visiting = Some(Visit { apgcode, example });
    // A ship is no longer where it was counted, so the board goes back to that generation.
    let has_run = viewer.playback.is_running || viewer.board.status.generation != census.generation;
    let is_ship = kind.displacement != CellPos::default();
    if has_run && is_ship {
        viewer.playback.execute(PlaybackCommand::Seek(census.generation), &mut viewer.board);
    }
    viewer.navigator.fly_to_object(kind.bounds(example), seconds);
    if is_ship {
        following::follow_ship_near(viewer, kind.example(example), 0, |_| {});
    }
}

fn watch_birth(viewer: &mut Viewer, apgcode: &str, bounds: CellRect) {
    viewer.playback.pause(&mut viewer.board);
    let Some(census) = &viewer.census.result else { return };
    let Some(kind) = census.kind(apgcode) else { return };
    let title = kind.title().to_owned();
    let kind = kind.clone().with_one_example();
    let request = FindFormation { kind, bounds, generation: census.generation };
    let search = viewer.board.ask(Activity::Rewinding, request);
    viewer.on_success(search, move |viewer, Formation { generation, place }| {
        viewer.navigator.fly_to_object(place, VISIT_SECONDS);
        viewer.playback.run_at(BIRTH_SPEED);
        viewer.notices.inform(match generation.map(grouped) {
            Some(at) => format!("Watch the middle: the {title} forms at generation {at}."),
            None => format!("The {title} was there from the start."),
        });
    });
}

fn copy(viewer: &mut Viewer, apgcode: &str, as_rle: bool) -> Result<()> {
    let Some(census) = &viewer.census.result else { return Ok(()) };
    let Some(kind) = census.kind(apgcode) else { return Ok(()) };
    let notes = Notes { name: Some(kind.title().into()), ..Notes::default() };
    let cells = kind.shape.clone();
    let pattern = Pattern { cells, notes, rule: census.rule.clone(), ..Pattern::default() };
    let text = if as_rle { pattern.to_rle()? } else { apgcode.into() };
    viewer.window_requests.push(WindowRequest::Copy(text));
    viewer.notices.inform(format!("Copied {}.", if as_rle { kind.title() } else { apgcode }));
    Ok(())
}
