//! The population graph, which is also the timeline: a click or a drag on it seeks.

use crate::annotation::board_colour;
use crate::life::numbers::{briefly, compact, grouped, round_below};
use crate::session::{PopulationGraph, Status};
use crate::ui::frame::Frame;
use crate::viewer::PlaybackCommand;
use egui::{
    Align2, Color32, FontId, Mesh, Pos2, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2,
};

/// The room for the axis labels, to the left of the graph and below it.
const GUTTERS: [f32; 2] = [62.0, 14.0];

/// The rough distance between tick labels, in points.
const TICK_GAP: f32 = 170.0;

/// The least distance between samples, in points. Closer samples make the line's joins spike.
const SAMPLE_GAP: f32 = 2.0;

/// The graph spans at least this many generations.
const MIN_SPAN: u64 = 10;

struct Axes {
    rect: Rect,
    first: u64,
    span: u64,
    peak: u128,
    is_log: bool,
}

impl Axes {
    fn x(&self, generation: u64) -> f32 {
        let share = generation.saturating_sub(self.first) as f64 / self.span as f64;
        self.rect.left() + self.rect.width() * share as f32
    }

    fn point(&self, (generation, population): (u64, u128)) -> Pos2 {
        let height = |count: u128| if self.is_log { (count as f32).ln_1p() } else { count as f32 };
        let share = height(population) / height(self.peak);
        pos2(self.x(generation), self.rect.bottom() - self.rect.height() * share)
    }

    fn generation_at(&self, x: f32) -> u64 {
        let share = ((x - self.rect.left()) / self.rect.width()).clamp(0.0, 1.0);
        self.first.saturating_add((f64::from(share) * self.span as f64).round() as u64)
    }
}

pub(super) fn show(ui: &mut Ui, frame: &mut Frame<'_>) {
    let status = &frame.viewer.board.status;
    let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, status.generation as f64, "Timeline"));
    let rect =
        Rect::from_min_max(area.min + vec2(GUTTERS[0], 2.0), area.max - vec2(0.0, GUTTERS[1]));
    if !rect.is_positive() {
        return;
    }
    let first = status.origin.generation();
    let axes = Axes {
        rect,
        first,
        span: (status.furthest - first).max(MIN_SPAN),
        peak: status.curves().flat_map(|it| it.1.points()).map(|it| it.1).max().unwrap_or(0).max(1),
        is_log: frame.settings.log_graph,
    };
    let visuals = ui.visuals();
    ui.painter().rect_filled(rect.expand(2.0), 4, visuals.extreme_bg_color);
    for (board, (_, graph)) in status.curves().enumerate() {
        let own_colour =
            (!status.compared.is_empty()).then(|| board_colour(board, frame.viewer.palette()));
        curve(ui, &axes, graph, own_colour);
    }
    labels(ui, &axes, status);
    let mark = |generation: u64, width: f32, colour: Color32| {
        let stroke = Stroke::new(width, colour);
        ui.painter().vline(axes.x(generation), rect.y_range().expand(2.0), stroke);
    };
    if let Some(settled) = frame.viewer.settling.of(status).filter(|it| it.generation() > first) {
        mark(settled.generation().min(status.furthest), 1.0, visuals.warn_fg_color);
    }
    mark(status.generation, 2.0, visuals.text_color());

    let under = |at: Pos2| axes.generation_at(at.x).min(status.furthest);
    let pointed = response.interact_pointer_pos().or(response.hover_pos());
    if let Some(generation) = pointed.map(under) {
        mark(generation, 1.0, visuals.weak_text_color());
        tooltip(ui, pos2(axes.x(generation), area.top() - 14.0), status, generation);
    }
    // A held pointer differs from the board's generation until the seek is done, so only a movement
    // seeks again.
    let has_moved = ui.input(|input| input.pointer.delta().x != 0.0 || input.pointer.any_pressed());
    let is_seeking = response.clicked() || (response.is_pointer_button_down_on() && has_moved);
    if is_seeking && let Some(at) = response.interact_pointer_pos() {
        frame.send(PlaybackCommand::Seek(under(at)));
    }
}

/// Paints one board's curve. When boards are compared, each has its own colour and no fill.
fn curve(ui: &Ui, axes: &Axes, graph: &PopulationGraph, own_colour: Option<Color32>) {
    let mut points = Vec::from_iter(graph.points().iter().map(|&point| axes.point(point)));
    points.dedup_by_key(|point| (point.x / SAMPLE_GAP) as i32);
    // Slivers are slow to fill, and a level stretch needs only its ends.
    let level = |point: &Pos2| (2.0 * point.y) as i32;
    let stretches = points.chunk_by(|a, b| level(a) == level(b));
    let mut points = Vec::from_iter(stretches.flat_map(|run| [run[0], run[run.len() - 1]]));
    points.dedup();
    let accent = ui.visuals().hyperlink_color;
    let mut under = Mesh::default();
    for (index, point) in (0..).zip(&points) {
        under.colored_vertex(*point, accent.gamma_multiply(0.3));
        under.colored_vertex(pos2(point.x, axes.rect.bottom()), accent.gamma_multiply(0.08));
        if index > 0 {
            under.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            under.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    if own_colour.is_none() {
        ui.painter().add(under);
    }
    ui.painter().add(Shape::line(points, Stroke::new(1.5, own_colour.unwrap_or(accent))));
}

fn labels(ui: &Ui, axes: &Axes, status: &Status) {
    let rect = axes.rect;
    let weak = ui.visuals().weak_text_color();
    let write = |at: Pos2, anchor: Align2, text: &str| {
        ui.painter().text(at, anchor, text, FontId::proportional(10.5), weak)
    };
    let peak = if axes.peak < 100_000 { grouped(axes.peak) } else { compact(axes.peak as f64) };
    write(rect.left_top() - vec2(7.0, 3.0), Align2::RIGHT_TOP, &peak);
    write(rect.left_center() - vec2(7.0, 0.0), Align2::RIGHT_CENTER, "population");
    write(rect.left_bottom() + vec2(-7.0, 3.0), Align2::RIGHT_BOTTOM, "0");
    let now = format!("{} alive", briefly(status.population));
    let last = status.graph.points().last().map(|&point| axes.point(point));
    let is_curve_high = last.is_some_and(|last| last.y < rect.center().y);
    let corner = if is_curve_high { Align2::RIGHT_BOTTOM } else { Align2::RIGHT_TOP };
    if status.compared.is_empty() {
        write(corner.pos_in_rect(&rect.shrink2(vec2(8.0, 1.0))), corner, &now);
    }
    let title = write(rect.right_bottom() + vec2(0.0, 4.0), Align2::RIGHT_TOP, "generation");

    let step = round_below(axes.span as f64 * f64::from(TICK_GAP / rect.width()));
    let first = axes.first.checked_next_multiple_of(step);
    for tick in std::iter::successors(first, |tick| tick.checked_add(step)) {
        let x = axes.x(tick);
        if x > title.left() - 30.0 {
            break;
        }
        ui.painter().vline(x, rect.bottom()..=rect.bottom() + 4.0, Stroke::new(1.0, weak));
        write(pos2(x, rect.bottom() + 4.0), Align2::CENTER_TOP, &briefly(tick));
    }
}

/// Shows the population at `generation`, or at the nearest one that the graph has sampled.
fn tooltip(ui: &Ui, at: Pos2, status: &Status, generation: u64) {
    let points = status.graph.points().iter();
    let Some(&(sampled, population)) = points.min_by_key(|point| point.0.abs_diff(generation))
    else {
        return;
    };
    let about = if sampled == generation { "" } else { "about " };
    let alive =
        status.compared.is_empty().then(|| format!(": {about}{} alive", briefly(population)));
    let text = format!("Generation {}{}", grouped(generation), alive.unwrap_or_default());
    let area = egui::Area::new(egui::Id::unique("timeline callout")).order(egui::Order::Tooltip);
    let area = area.interactable(false).fade_in(false).pivot(Align2::CENTER_BOTTOM).fixed_pos(at);
    area.show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| ui.add(egui::Label::new(text).extend()))
    });
}
