//! Hands each command to the part that it is for.

use super::Viewer;
use super::command::{Command, Panel};
use super::event::{Opening, WindowRequest};
use super::pointer::{PointerCommand, Reach, Tool, start_butterfly};
use super::react::VISIT_SECONDS;
use super::saving::SaveTarget;
use super::source::Source;
use super::tasks::Activity;
use super::tours::TourEdit;
use crate::life::geometry::Grid;
use crate::life::pattern::Pattern;
use crate::life::rule::Rule;
use crate::life::soup::Soup;
use crate::render::View;
use crate::render::export::Subject;
use crate::session::{BoardEdit, DRAFT, Origin, Preset, SessionAction, Speed, SpreadButterfly};
use crate::tour::Tour;

impl Viewer {
    pub fn execute(&mut self, command: Command) {
        self.commands.push_back(command);
        self.carry_out_commands();
    }

    /// Select all must see a stroke that is still on its way, and what follows it keeps its turn.
    pub(super) fn carry_out_commands(&mut self) {
        while let Some(command) = self.commands.pop_front_if(|command| {
            !(matches!(command, Command::SelectAll) && self.hub.has_quick_edits())
        }) {
            self.carry_out(command);
        }
    }

    fn carry_out(&mut self, command: Command) {
        use Command::*;
        let command = self.meaning_of(command);
        if command.holds_tour() {
            self.hold_tour();
        }
        if !command.is_passive() {
            self.take_over_from_intro();
        }
        if matches!(command, RunOrPause | Step | StepBack | Reset | Seek(_) | Undo | Redo) {
            self.settling.leave_alone();
        }
        let Self { hub, appearance, playback, navigator, selection, documents, census, .. } = self;
        let settings = &mut self.preferences.settings;
        match command {
            RunOrPause if self.tour.is_some() => self.pause_or_resume_tour(),
            RunOrPause if playback.is_running => drop(playback.pause(hub)),
            RunOrPause => playback.run(hub),
            Step => playback.step(hub),
            StepBack => playback.rewind(hub, SessionAction::StepBack(playback.step_size)),
            SetStepSize(generations) => playback.step_size = generations.max(1),
            Reset => playback.seek(hub, 0),
            Seek(generation) => playback.seek(hub, generation),
            Rebuild => hub.rebuild_board(),
            Undo => playback.rewind(hub, SessionAction::Undo),
            Redo => playback.rewind(hub, SessionAction::Redo),
            Faster => playback.speed = playback.speed.faster(hub.status.can_leap),
            Slower => playback.speed = playback.speed.slower(hub.status.can_leap),
            SetSpeed(speed) => playback.speed = speed,
            ToggleSpeedFollowsZoom => playback.follows_zoom ^= true,
            TogglePauseWhenSettled => settings.pause_when_settled ^= true,

            ZoomIn => navigator.zoom_about(navigator.pixels.middle(), 2.0),
            ZoomOut => navigator.zoom_about(navigator.pixels.middle(), 0.5),
            ZoomAbout(pixel, factor) => navigator.zoom_about(pixel, factor),
            Fit => navigator.fit(hub.status.subject),
            Follow => navigator.is_following ^= true,
            Pan(by) => navigator.pan(by),
            CentreOn(point) => navigator.centre_on(point),
            GoToCell(cell) => navigator.fly_to_cell(*appearance.outlined_cell.insert(cell)),

            Pointer(input) => self.point(input),
            UseTool(tool) => self.pointer.tool = tool,
            UseState(state) => self.pointer.chosen_state = state,
            SelectAll => {
                self.pointer.tool = Tool::Select;
                selection.select_all(&hub.status);
            }
            Deselect => selection.rect = None,
            Copy => selection.copy(hub, false),
            Cut => selection.copy(hub, true),
            Paste => selection.paste(hub),
            Clear => selection.edit(hub, BoardEdit::Clear),
            FillAtRandom => {
                let (density, state) =
                    (settings.new_board.density, self.pointer.state(&hub.status.rule));
                selection.edit(hub, |rect| BoardEdit::Fill { rect, density, state })
            }
            Transform(turn) => selection.turn(hub, turn),
            Nudge(by) => selection.shift(hub, by),
            CancelPaste => drop(selection.drop_paste()),
            DeclineRule => selection.pasted_rule = None,
            Stamp(source) => selection.stamp(hub, source),
            SetRule(rule) => {
                if hub.may_edit() {
                    hub.order(Activity::Editing, BoardEdit::SetRule(rule));
                }
            }
            StartButterfly(cell) => drop(start_butterfly(hub, cell)),
            FindSpreadingFlip => {
                self.spreading.add((), hub.ask(Activity::Searching, SpreadButterfly))
            }
            EndButterfly => hub.order(Activity::Housekeeping, SessionAction::EndButterfly),

            NewBlank => self.new_blank(),
            NewSoup => self.new_soup(None, &self.hub.status.rule.clone()),
            Create(board, seed, rule) => {
                (settings.new_board, appearance.panel) = (board, None);
                self.new_soup(seed, &rule);
            }
            StartPreset(preset) => self.start_preset(preset),
            StartMachine(machine) => {
                self.end_tour();
                let source = Source::File(machine.path.clone());
                self.documents.read(&mut self.hub, source, Opening::Machine);
            }
            Save => self.save(),
            Open(source) => self.open_source(source),
            ToggleGateInput(index) => self.toggle_gate_input(index),
            UseFile(purpose, path) => self.use_file(purpose, path),
            ShowDialog(purpose, suggestion) => documents.show_dialog(hub, purpose, &suggestion),
            Preview(request) => self.previews.preview(hub, request),
            Restore(draft) if draft.extension().is_some_and(|extension| extension == DRAFT) => {
                self.unsaved.take(&draft);
                self.own_tour.load(hub, draft, true);
            }
            Restore(journal) => {
                playback.pause(hub);
                appearance.panel.take_if(|panel| *panel == Panel::Restore);
                self.unsaved.restore(hub, journal);
                self.end_tour();
            }
            Discard(journal) => self.unsaved.discard(&journal),
            PutOffRestoring => self.unsaved.is_put_off = true,

            TakeCensus => {
                appearance.panel = Some(Panel::Census);
                census.take(hub, selection.rect);
            }
            ToggleCensusRefresh => census.refreshes_itself ^= true,
            ToggleCensusLabels => census.shows_labels ^= true,
            Visit(apgcode) => self.visit(apgcode, VISIT_SECONDS),

            WatchBirth(apgcode, bounds) => {
                playback.pause(hub);
                census.trace_birth(hub, &apgcode, bounds);
            }
            CopyObject { apgcode, as_rle } => census.copy(hub, &apgcode, as_rle),

            Compare(variants) => self.compare(variants),
            OpenAlone(board) => self.open_alone(board),
            ShowNearbyRules => self.rule_gallery.show_neighbours(&hub.status.rule),
            ShowRandomRules => self.rule_gallery.show_random(),
            Explore(rule) => self.explore(&rule),
            RunSweep(sweep) => self.experiments.sweep(hub, sweep),
            RunHunt(sweep) => self.experiments.hunt(hub, sweep),
            OpenSoup(soup, generation) => self.open_at(soup.into(), generation, Opening::Paused),
            OpenFind(find) => {
                let opening = Opening::Find(find.kind.apgcode.clone(), find.kind.bounds(0));
                self.open_at(find.board.into(), find.generation, opening);
            }

            StartTour(tour) => self.start_tour(tour.clone(), 0),
            NextStop => self.click(true),
            PreviousStop => self.click(false),
            PlayOwnTour(index) => self.play_own_tour(index),
            AddStop => self.capture_stop(None),
            UpdateStop(index) => self.capture_stop(Some(index)),
            VisitStop(index) => self.visit_stop(index),
            EditTour(edit) => self.own_tour.edit(edit, hub.status.mark),
            NewTour => self.own_tour.replace(Tour::default(), None, hub.status.mark),
            SaveTour => self.own_tour.save(hub, SaveTarget::OwnFile),
            EndTour => self.end_tour(),

            SetView(view) => appearance.view = view,
            NextView => {
                appearance.view = View::ALL[(appearance.view as usize + 1) % View::ALL.len()]
            }
            SetPalette(palette) => {
                (settings.palette, appearance.palette) = (palette.name.into(), None)
            }
            ToggleAutoExposure => appearance.metering.is_automatic ^= true,
            Brighter => appearance.metering.set_stops(appearance.metering.stops + 0.5),
            Darker => appearance.metering.set_stops(appearance.metering.stops - 0.5),
            SetExposure(stops) => appearance.metering.set_stops(stops),
            ToggleDamping => settings.damp_strobing ^= true,
            ToggleLogGraph => settings.log_graph ^= true,
            ToggleCounters => settings.show_counters ^= true,
            ToggleMarks => appearance.shows_marks ^= true,
            Toggle(panel) => self.toggle_panel(panel),
            Present => self.present(!self.appearance.is_presenting),
            Configure(chosen) => *settings = chosen,
            Dismiss(index) => hub.notices.dismiss(index),
            Answer(index) => self.answer(index),
            TakeOver => {}
            Cancel => self.cancel(),
            Quit => self.quit(),
            QuitAnyway => hub.window_requests.push(WindowRequest::Quit),
        }
        self.send_controls();
    }

    /// With the stops open, undo and redo are theirs, unless the board has been edited since.
    fn meaning_of(&self, command: Command) -> Command {
        let is_for_stops = |is_undo: bool| {
            self.appearance.panel == Some(Panel::Stops)
                && self.own_tour.next_step(is_undo) == Some(self.hub.status.mark)
        };
        match command {
            Command::Undo if is_for_stops(true) => Command::EditTour(TourEdit::Undo),
            Command::Redo if is_for_stops(false) => Command::EditTour(TourEdit::Redo),
            command => command,
        }
    }

    fn point(&mut self, input: PointerCommand) {
        let Self { hub, navigator, selection, pointer, preferences, .. } = self;
        let brush_size = preferences.settings.brush_size;
        pointer.take(input, Reach { hub, navigator, selection, brush_size });
    }

    fn new_blank(&mut self) {
        self.end_tour();
        (self.pointer.tool, self.selection.paste) = (Tool::Draw, None);
        self.playback.speed = Speed::Limited(8.0);
        // At once, so that a stroke made straight away lands where it was aimed.
        // States can be drawn only under their own rule, so such a rule stays.
        let rule = Some(self.hub.status.rule.clone())
            .filter(|rule| rule.states() > 2 && rule.check_grid(Grid::PLANE).is_ok());
        let blank = Origin::from(Pattern { rule: rule.unwrap_or_default(), ..Pattern::default() });
        (self.navigator.is_following, self.navigator.framed_origin) = (false, Some(blank.id));
        self.navigator.grid = Grid::PLANE;
        self.navigator.fit(Subject::NOTHING);
        self.navigator.arrive();
        self.open(blank, Opening::Paused);
    }

    fn start_preset(&mut self, preset: &Preset) {
        self.end_tour();
        let opening = preset.entry().map_or(Opening::RunningAt(preset.speed()), Opening::Library);
        match preset.origin(preset.side(), Soup::fresh_seed()) {
            Ok(origin) => self.open(origin, opening),
            Err(error) => self.hub.notices.report(error),
        }
    }

    fn save(&mut self) {
        match self.documents.own_files.of(self.hub.status.origin.id) {
            Some(_) => self.documents.save(&mut self.hub, SaveTarget::OwnFile),
            None => self.appearance.panel = Some(Panel::Save),
        }
    }

    fn new_soup(&mut self, seed: Option<u64>, rule: &Rule) {
        match self.preferences.settings.new_board.soup(seed, rule.clone()) {
            Ok(soup) => {
                self.end_tour();
                self.open(soup.into(), Opening::Running);
            }
            Err(error) => self.hub.notices.report(error),
        }
    }

    fn toggle_gate_input(&mut self, index: usize) {
        let gate = self.hub.status.origin.gate.clone();
        if let Some((entry, mut inputs)) = gate.filter(|(_, inputs)| index < inputs.len()) {
            inputs[index] ^= true;
            let rewired = Origin::from_library(entry, &inputs);
            self.navigator.framed_origin = Some(rewired.id);
            self.open(rewired, Opening::Running);
        }
    }

    fn toggle_panel(&mut self, panel: Panel) {
        self.appearance.panel = (self.appearance.panel != Some(panel)).then_some(panel);
        self.census.visiting = None;
        if self.appearance.panel == Some(Panel::RuleGallery) {
            self.rule_gallery.show_neighbours(&self.hub.status.rule);
        }
        if self.appearance.panel == Some(Panel::Census) && self.census.result.is_none() {
            self.census.take(&mut self.hub, self.selection.rect);
        }
    }

    fn present(&mut self, is_presenting: bool) {
        self.appearance.is_presenting = is_presenting;
        self.hub.window_requests.push(WindowRequest::Fullscreen(is_presenting));
    }

    fn answer(&mut self, index: usize) {
        let answers = self.question.take().map(|question| question.answers).unwrap_or_default();
        if let Some(answer) = answers.into_iter().nth(index) {
            self.carry_out(answer.command);
        }
    }

    /// Backs out of one thing, the most recent sort first.
    fn cancel(&mut self) {
        if self.question.take().is_some() {
            return;
        }
        if let Some(task) = self.hub.tasks.iter().find(|task| task.is_slow()) {
            return task.progress.cancel();
        }
        let was_something_closed = self.selection.drop_paste()
            || self.appearance.panel.take().is_some()
            || self.appearance.outlined_cell.take().is_some()
            || self.selection.rect.take().is_some()
            || self.hub.notices.shown.pop().is_some();
        match () {
            () if was_something_closed => {}
            () if self.appearance.is_presenting => self.present(false),
            () if self.tour.is_some() => self.end_tour(),
            () => self.census.visiting = None,
        }
    }
}
