//! The sweep panel: a form, and a plot with a point for each board. A click opens that board.

use super::sweep_form::SweepForm;
use crate::analysis::experiment::{Measure, Series, SweepRow};
use crate::annotation::board_colour;
use crate::life::numbers::{briefly, counted, grouped, percent};
use crate::render::Split;
use crate::session::rule_name;
use crate::ui::frame::Frame;
use crate::viewer::{BoardCommand, ExperimentCommand, PlottedRow, SweepResults};
use egui::{
    Align2, CursorIcon, FontId, Pos2, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2,
};
use std::ops::Range;

/// A sweep with more rows than this is thinned out evenly for the plot.
const MAX_POINTS: usize = 4000;

/// The pointer picks a point of the plot within this distance.
const HOVER_RADIUS: f32 = 12.0;

pub(super) struct SweepPanel {
    form: SweepForm,
    measure: Measure,
}

impl Default for SweepPanel {
    fn default() -> Self {
        Self { form: SweepForm::new("96", "5%..95%:5%", "1..20"), measure: Measure::FinalDensity }
    }
}

struct Axes {
    rect: Rect,
    extent: [Range<f64>; 2],
}

struct Dot<'a> {
    at: Pos2,
    row: &'a SweepRow,
    curve: usize,
}

impl Axes {
    fn point(&self, across: f64, up: f64) -> Pos2 {
        let share =
            |at: f64, range: &Range<f64>| ((at - range.start) / (range.end - range.start)) as f32;
        self.rect
            .lerp_inside(vec2(share(across, &self.extent[0]), 1.0 - share(up, &self.extent[1])))
    }

    /// Returns round numbers at which to label an axis.
    fn ticks(&self, axis: usize) -> impl Iterator<Item = f64> {
        let Range { start, end } = self.extent[axis];
        let power = 10f64.powf(((end - start) / 8.0).log10().floor());
        let step =
            [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|it| (end - start) / it <= 8.0);
        let step = step.unwrap_or(10.0 * power);
        (0..9)
            .map(move |tick| ((start / step).ceil() + f64::from(tick)) * step)
            .filter(move |&at| at <= end)
    }
}

impl SweepPanel {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame<'_>) {
        let viewer = frame.viewer;
        let sweep = self.form.show(ui, &viewer.board.status.rule, "Run the sweep", true);
        if let Some(sweep) = sweep {
            frame.send(ExperimentCommand::RunSweep(sweep));
        }
        let Some(results) = viewer.experiments.sweep.as_ref().map(|results| results.lock()) else {
            ui.weak("It runs a soup for every combination. Fields take lists (64,128) and ranges.");
            return;
        };
        ui.horizontal(|ui| {
            for &measure in results.summary.measures {
                ui.selectable_value(&mut self.measure, measure, measure.title());
            }
            ui.weak(format!("{}; a click opens one", counted(results.rows.len() as u64, "board")));
        });
        if !results.summary.measures.contains(&self.measure) {
            self.measure = Measure::FinalDensity;
        }
        plot(ui, frame, &results, self.measure);
    }
}

fn plot(ui: &mut Ui, frame: &mut Frame<'_>, results: &SweepResults, measure: Measure) {
    let SweepResults { summary, rows } = results;
    let size = vec2(ui.available_width(), ui.available_height().clamp(140.0, 380.0));
    let (area, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Plot of the sweep"));
    let rect = Rect::from_min_max(area.min + vec2(46.0, 4.0), area.max - vec2(6.0, 34.0));
    let axes = Axes { rect, extent: summary.chart(measure).extent() };
    let palette = frame.viewer.palette();
    let painter = ui.painter();
    let colour = |curve: usize| board_colour(curve % Split::MAX_BOARDS, palette);
    paint_axes(ui, &axes, results);
    let shown = rows.iter().step_by(rows.len() / MAX_POINTS + 1);
    let points = Vec::from_iter(shown.filter_map(|PlottedRow { row, position }| {
        Some(Dot { at: axes.point(position.x, measure.of(row)?), row, curve: position.series })
    }));
    for Dot { at, curve, .. } in &points {
        painter.circle_filled(*at, 2.0, colour(*curve).gamma_multiply(0.55));
    }
    for (curve, Series { name, points }) in summary.series(measure).into_iter().enumerate() {
        let means = points.iter().map(|point| axes.point(point.x, point.spread.mean));
        if summary.axis_names().is_none() {
            painter.line(means.collect(), Stroke::new(2.0, colour(curve)));
        }
        let at = rect.right_top() + vec2(-6.0, 4.0 + 15.0 * curve as f32);
        let font = FontId::proportional(12.0);
        painter.with_clip_rect(rect).text(at, Align2::RIGHT_TOP, name, font, colour(curve));
    }
    let Some(pointer) = response.hover_pos() else { return };
    let distance = |point: &Dot<'_>| point.at.distance(pointer);
    let nearest = points.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    if let Some(Dot { at, row, .. }) = nearest.filter(|it| distance(it) < HOVER_RADIUS) {
        painter.circle_stroke(at, 5.0, Stroke::new(1.5, ui.visuals().text_color()));
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        if response.on_hover_text_at_pointer(describe(row)).clicked() {
            frame.send(BoardCommand::OpenSoup(row.board.clone(), row.generation()));
        }
    }
}

fn paint_axes(ui: &Ui, axes: &Axes, SweepResults { summary, .. }: &SweepResults) {
    let rect = axes.rect;
    let painter = ui.painter();
    let visuals = ui.visuals();
    let write = |at: Pos2, anchor: Align2, text: &str| {
        painter.text(at, anchor, text, FontId::proportional(11.0), visuals.weak_text_color())
    };
    let number = |at: f64| {
        if at < 1000.0 { ((at * 1e4).round() / 1e4).to_string() } else { briefly(at as u64) }
    };
    painter.rect_filled(rect, 4, visuals.extreme_bg_color);
    for up in axes.ticks(1) {
        let y = axes.point(0.0, up).y;
        painter.hline(rect.x_range(), y, visuals.window_stroke);
        write(pos2(rect.left() - 5.0, y), Align2::RIGHT_CENTER, &number(up));
    }
    let places = match summary.axis_names() {
        Some(names) => {
            Vec::from_iter((0..).map(|at: u32| f64::from(at)).zip(names.iter().cloned()))
        }
        None => axes.ticks(0).map(|at| (at, number(at))).collect(),
    };
    for (across, text) in places {
        write(pos2(axes.point(across, 0.0).x, rect.bottom() + 3.0), Align2::CENTER_TOP, &text);
    }
    write(rect.center_bottom() + vec2(0.0, 18.0), Align2::CENTER_TOP, summary.axis_title());
}

fn describe(row: &SweepRow) -> String {
    let rule = rule_name(row.rule());
    let soup = row.board.facts().join(", ");
    let alive = percent(row.final_density());
    let when = if row.period().is_some() { "Settled at" } else { "At" };
    format!("{rule}, {soup}\n{when} generation {}, {alive} alive", grouped(row.generation()))
}
