//! Turns keys into commands, and pointer events over the board into gestures.
//!
//! Events are taken one by one, in order, so a stroke has every point however slow the frames.

use crate::render::camera::PixelPos;
use crate::viewer::{Button, Command, PointerInput, Source, Viewer};
use egui::{Context, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2};

const ZOOM_PER_NOTCH: f64 = 1.3;
const POINTS_PER_NOTCH: f64 = 50.0;

pub(super) fn handle(ctx: &Context, viewer: &mut Viewer) {
    let (is_typing, has_popup) = (ctx.text_edit_focused(), egui::Popup::is_any_open(ctx));
    let (events, dropped) = ctx.input_mut(|input| {
        (std::mem::take(&mut input.events), input.raw.dropped_files.last().cloned())
    });
    // A key that is a command is not passed on, so a focused button never takes it as well.
    let mut unused = Vec::new();
    let mut position = ctx.input(|input| input.pointer.latest_pos());
    for event in events {
        match command_for(&event).filter(|command| !is_typing || is_global(command)) {
            Some(Command::Cancel) if has_popup => unused.push(event),
            Some(command) => viewer.execute(command),
            None => {
                handle_pointer(ctx, viewer, &event, &mut position, has_popup);
                unused.push(event);
            }
        }
    }
    ctx.input_mut(|input| input.events = unused);
    if let Some(file) = dropped {
        viewer.execute(Command::Open(Source::File(file.path().into())));
    }
}

/// These mean nothing to a text field, so they work while one has the focus.
fn is_global(command: &Command) -> bool {
    matches!(command, Command::Quit | Command::Present | Command::NewBlank)
}

fn command_for(event: &Event) -> Option<Command> {
    let pressed = match event {
        Event::Paste(text) => return Some(Command::Stamp(Source::Clipboard(text.clone()))),
        Event::Copy => return Some(Command::Copy),
        Event::Cut => return Some(Command::Cut),
        // Symbols go by the character typed, which is the same on every keyboard layout.
        Event::Text(text) if text.chars().all(|symbol| symbol.is_ascii_punctuation()) => {
            text.clone()
        }
        Event::Key { key, modifiers, pressed: true, .. } => key_name(*key, *modifiers),
        _ => return None,
    };
    Command::keyed().into_iter().find(|command| command.describe().2.contains(&pressed.as_str()))
}

fn key_name(key: Key, modifiers: Modifiers) -> String {
    let prefixes = [
        (modifiers.command, "Ctrl+"),
        (modifiers.alt, "Alt+"),
        (modifiers.command && modifiers.shift, "Shift+"),
    ];
    prefixes
        .into_iter()
        .filter(|(is_held, _)| *is_held)
        .map(|(_, prefix)| prefix)
        .chain([key.name()])
        .collect()
}

fn handle_pointer(
    ctx: &Context,
    viewer: &mut Viewer,
    event: &Event,
    position: &mut Option<Pos2>,
    has_popup: bool,
) {
    let scale = f64::from(ctx.pixels_per_point());
    let pixel = |at: Pos2| PixelPos { x: f64::from(at.x) * scale, y: f64::from(at.y) * scale };
    let is_on_board =
        |at: &Pos2| ctx.layer_id_at(*at).is_none_or(|layer| layer.order == egui::Order::Background);
    let mut zoom = |factor: f64| {
        if let Some(at) = position.filter(is_on_board) {
            viewer.execute(Command::ZoomAbout(pixel(at), factor));
        }
    };
    match *event {
        Event::Zoom(factor) => zoom(factor.into()),
        Event::MouseWheel { unit, delta, .. } => {
            let notches = f64::from(delta.y)
                / if unit == MouseWheelUnit::Point { POINTS_PER_NOTCH } else { 1.0 };
            zoom(ZOOM_PER_NOTCH.powf(notches));
        }
        Event::PointerMoved(at) => {
            *position = Some(at);
            if viewer.pointer.is_dragging() || is_on_board(&at) {
                viewer.execute(Command::Pointer(PointerInput::Move(pixel(at))));
            } else {
                viewer.execute(Command::Pointer(PointerInput::Leave));
            }
        }
        // A click that only closes a menu is not for the board.
        Event::PointerButton { pos, button, pressed: true, .. }
            if is_on_board(&pos) && !has_popup =>
        {
            let button =
                if button == PointerButton::Primary { Button::Primary } else { Button::Other };
            viewer.execute(Command::Pointer(PointerInput::Press(button, pixel(pos))));
        }
        Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false) => {
            viewer.execute(Command::Pointer(PointerInput::Release))
        }
        Event::PointerGone => viewer.execute(Command::Pointer(PointerInput::Leave)),
        _ => {}
    }
}
