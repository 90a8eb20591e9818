//! The bar along the bottom: the transport, the timeline and the speed.

use super::timeline;
use crate::life::numbers::{briefly, compact, grouped, parse_count};
use crate::session::Speed;
use crate::ui::action::{Action, ICON_BUTTON};
use crate::ui::frame::Frame;

use crate::ui::layout::{MARGIN, PLAYBACK_HEIGHT};
use crate::ui::widgets::{self, Card, readout};
use crate::viewer::{Command, Panel, PlaybackCommand};
use egui::{Align, Align2, Context, DragValue, Layout, RichText, Slider, Ui, WidgetInfo, vec2};

const PADDING: i8 = 9;

const TRANSPORT_WIDTH: f32 = 214.0;
const SPEED_WIDTH: f32 = 150.0;
const GAP: f32 = 14.0;

pub(super) fn show(ctx: &Context, frame: &mut Frame<'_>) {
    let border = 2.0 * (f32::from(PADDING) + 1.0);
    let width = ctx.content_rect().width() - 2.0 * MARGIN - border;
    let height = PLAYBACK_HEIGHT - border;
    let offset = vec2(0.0, -MARGIN);
    let card = Card::new("playback", Align2::CENTER_BOTTOM, offset).padded(PADDING);
    card.show(ctx, |ui| {
        let (bar, _) = ui.allocate_exact_size(vec2(width.max(0.0), height), egui::Sense::hover());
        let (left, rest) = bar.split_left_right_at_x(bar.left() + TRANSPORT_WIDTH);
        let (middle, right) = rest.split_left_right_at_x(bar.right() - SPEED_WIDTH - 4.0);
        let layout = Layout::top_down(Align::Min);
        let mut part = |rect| ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(layout));
        transport(&mut part(left), frame);
        timeline::show(&mut part(middle.shrink2(vec2(GAP, 0.0))), frame);
        speed(&mut part(right.shrink2(vec2(2.0, 8.0))), frame);
    });
}

fn transport(ui: &mut Ui, frame: &mut Frame<'_>) {
    let playback = &frame.viewer.playback;
    let generation = frame.viewer.board.status.generation;
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    let row = vec2(TRANSPORT_WIDTH, ICON_BUTTON);
    ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| {
        Action::from(PlaybackCommand::Reset).show_icon(ui, frame);
        Action::from(PlaybackCommand::StepBack).show_icon(ui, frame);
        let label = if playback.is_running { "Pause" } else { "Run" };
        let run = Action::run_or_pause(playback.is_running, label).highlighted(true);
        run.show_icon_sized(ui, frame, vec2(48.0, ICON_BUTTON));
        Action::from(PlaybackCommand::Step).show_icon(ui, frame);
        let mut step = playback.step_size;
        let field = DragValue::new(&mut step)
            .range(1..=1u64 << 53)
            .speed(0.1)
            .prefix("by ")
            .custom_formatter(|size, _| step_text(size as u64))
            .custom_parser(|text| parse_count(text.trim()).ok().map(|size| size as f64));
        let name = "Generations in a step";
        if widgets::named(ui.add(field), name).on_hover_text(name).changed() {
            frame.send(PlaybackCommand::SetStepSize(step));
        }
    });
    let accent = ui.visuals().hyperlink_color;
    let number = RichText::new(briefly(generation)).size(16.0).color(accent);
    let button = egui::Button::new((RichText::new("Generation").weak(), number));
    let button = ui.add(button.gap(8.0).frame_when_inactive(false));
    if button.on_hover_text(Command::Toggle(Panel::GoTo).describe().purpose).clicked() {
        frame.send(Command::Toggle(Panel::GoTo));
    }
}

/// Formats a step size so that it fits its field and parses back to the same number.
fn step_text(size: u64) -> String {
    match size {
        ..100_000 => size.to_string(),
        _ if size.is_power_of_two() => format!("2^{}", size.ilog2()),
        _ => format!("{size:e}"),
    }
}

fn speed_text(speed: Speed, can_leap: bool) -> String {
    let rate = match speed {
        Speed::Limited(rate) => rate,
        Speed::Max if can_leap => return "flat out".into(),
        Speed::Max => return "max".into(),
        Speed::EverFaster => return "ever faster".into(),
    };
    let number = match rate {
        _ if rate > Speed::LEAP_RATE && rate.log2().fract() == 0.0 => format!("2^{}", rate.log2()),
        99_999.5.. => compact(rate),
        10.0.. => grouped(rate.round() as u64),
        // Going through scientific notation keeps two significant digits.
        _ => format!("{rate:.1e}").parse().unwrap_or(rate).to_string(),
    };
    format!("{number} a second")
}

fn speed(ui: &mut Ui, frame: &mut Frame<'_>) {
    let playback = &frame.viewer.playback;
    let can_leap = frame.viewer.board.status.can_leap;
    readout(ui, "Speed", speed_text(playback.effective_speed(), can_leap));
    let stops = Speed::settings(can_leap);
    let last = stops.len() - 1;
    let mut stop = stops.partition_point(|stop| stop.rank() < playback.speed.rank()).min(last);
    ui.spacing_mut().slider_width = ui.available_width();
    let slider = ui.add(Slider::new(&mut stop, 0..=last).show_value(false));
    slider.widget_info(|| WidgetInfo::slider(true, stop as f64, "Generations a second"));
    if slider.changed() {
        frame.send(PlaybackCommand::SetSpeed(stops[stop]));
    }
}

#[test]
fn a_speed_is_shown_to_a_sensible_precision() {
    let rates = [95.987_288_765, 7.512_345, 0.25, 0.012_345, 3000.0, 8.0];
    let texts = rates.map(|rate| speed_text(Speed::Limited(rate), false).replace(" a second", ""));
    assert_eq!(texts, ["96", "7.5", "0.25", "0.012", "3,000", "8"]);
}
