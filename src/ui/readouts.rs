//! The board's figures, its population graph, and the timeline.

use super::Frame;
use super::widgets::{self, Action, reading};
use crate::life::numbers::{compact, grouped};
use crate::session::Status;
use crate::viewer::Command;
use egui::{Align2, Context, RichText, Slider, Ui, WidgetInfo, vec2};
use egui_plot::{Line, Plot, PlotPoints, VLine};

/// With a panel open below, there is room only for the figures.
pub(super) fn show(ui: &mut Ui, frame: &mut Frame<'_>, has_room: bool) {
    let (viewer, status) = (frame.viewer, &frame.viewer.hub.status);
    ui.spacing_mut().item_spacing.y = 4.0;
    let notes = status.origin.notes();
    ui.add(
        egui::Label::new(RichText::new(notes.name.as_deref().unwrap_or("Untitled")).size(14.5))
            .wrap(),
    );
    let accent = ui.visuals().hyperlink_color;
    reading(ui, "Generation", RichText::new(grouped(status.generation)).size(18.0).color(accent));
    reading(ui, "Population", RichText::new(grouped(status.population)).size(18.0).color(accent));
    if let Some(settled) = status.settled {
        let state = match (status.population, settled.escaping_ships) {
            (0, _) => "Died out".into(),
            (_, 0) => "Settled".into(),
            (_, ships) => format!("Settled, with {ships} flying away,"),
        };
        ui.colored_label(
            ui.visuals().warn_fg_color,
            format!("{state} by generation {}", grouped(settled.by_generation)),
        );
    }
    if let Some(differing) = status.differing_cells {
        reading(
            ui,
            "Cells that differ",
            RichText::new(grouped(differing)).size(18.0).color(ui.visuals().warn_fg_color),
        );
        Action::from(Command::EndButterfly).labelled("End the butterfly").show(ui, frame);
    }
    if !has_room {
        return;
    }
    let rate = if viewer.playback.is_running { status.generations_per_second } else { 0.0 };
    reading(ui, "Generations/s", compact(rate));
    reading(ui, "Cell updates/s", compact(rate * status.area as f64));
    reading(ui, "Rule", format!("{}{}", status.rule, status.grid));
    let zoom = viewer.navigator.camera.zoom;
    reading(
        ui,
        "Zoom",
        if zoom >= 1.0 {
            format!("{zoom:.1} px a cell")
        } else {
            format!("{} cells a px", compact(1.0 / zoom))
        },
    );
    let cell = viewer.pointer.position.map(|pixel| viewer.navigator.cell_at(pixel));
    reading(ui, "Cell", cell.map_or(String::new(), |cell| format!("{}, {}", cell.x, cell.y)));
    graph(ui, frame, status);
    if notes.author.is_some() || !notes.comments.is_empty() {
        egui::ScrollArea::vertical().max_height(140.0).min_scrolled_height(140.0).show(ui, |ui| {
            notes.author.iter().for_each(|author| drop(ui.label(RichText::new(author).italics())));
            ui.weak(notes.comments[..notes.comments.len().min(200)].join("\n"));
        });
    }
    ui.label(RichText::new(viewer.hub.runner.gpu().name()).small().weak());
}

fn graph(ui: &mut Ui, frame: &mut Frame<'_>, status: &Status) {
    let is_log = frame.settings.log_graph;
    let height = |population: u64| {
        if is_log { (population as f64 + 1.0).log10() } else { population as f64 }
    };
    // Points closer than a pixel make egui's joins spike, so there is at most one to a pixel.
    let mut samples = status.graph.points().to_vec();
    let per_pixel =
        (status.furthest - status.origin.generation()) / ui.available_width() as u64 + 1;
    samples.dedup_by_key(|sample| sample.0 / per_pixel);
    let points: PlotPoints<'_> =
        samples.iter().map(|&(at, population)| [at as f64, height(population)]).collect();
    let (accent, weak) = (ui.visuals().hyperlink_color, ui.visuals().weak_text_color());
    let mut plot = Plot::new("population")
        .height(84.0)
        .show_axes(false)
        .show_grid(false)
        .show_x(false)
        .show_y(false);
    plot = plot.allow_zoom(false).allow_drag(false).allow_scroll(false).allow_boxed_zoom(false);
    if !is_log {
        plot = plot.include_y(0.0);
    }
    let shown = plot.show(ui, |plot| {
        plot.line(Line::new("population", points).color(accent).width(1.5).allow_hover(false));
        plot.vline(VLine::new("now", status.generation as f64).color(weak).allow_hover(false));
        plot.pointer_coordinate()
    });
    shown
        .response
        .widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, "Population graph"));
    if let Some(at) = shown.inner.filter(|_| shown.response.clicked()) {
        frame.send(Command::Seek((at.x.round() as u64).min(status.furthest)));
    }
    ui.checkbox(&mut frame.settings.log_graph, RichText::new("Log scale").small());
}

pub(super) fn show_timeline(ctx: &Context, frame: &mut Frame<'_>) {
    let status = &frame.viewer.hub.status;
    let (first, mut generation) = (status.origin.generation(), status.generation);
    if status.furthest == first || frame.viewer.tour.is_some() {
        return;
    }
    widgets::card(ctx, "timeline", Align2::CENTER_BOTTOM, vec2(0.0, -6.0), |ui| {
        ui.spacing_mut().interact_size.y = 12.0;
        ui.spacing_mut().slider_width = (ctx.content_rect().width() - 700.0).max(120.0);
        let slider = ui.add(
            Slider::new(&mut generation, first..=status.furthest)
                .smart_aim(false)
                .show_value(false),
        );
        slider.widget_info(|| WidgetInfo::slider(true, generation as f64, "Timeline"));
        // A held handle differs from the board until the seek is done: only a move asks again.
        let has_moved = ui.input(|input| {
            input.pointer.delta().x != 0.0
                || input.pointer.any_pressed()
                || !input.pointer.any_down()
        });
        if slider.changed() && has_moved {
            frame.send(Command::Seek(generation));
        }
    });
}
