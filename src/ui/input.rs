//! Turns keys into commands, and pointer events over the board into gestures.
//!
//! Events are handled one by one, so a stroke keeps every point however slow the frames are.

use super::context_menu::{self, RightClick};
use crate::render::camera::PixelPos;
use crate::viewer::{
    Button, CameraCommand, ClipboardCommand, Command, FileCommand, Panel, PointerCommand, Source,
    Tool, Viewer,
};
use egui::{Context, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2};

const ZOOM_PER_NOTCH: f64 = 1.3;
const POINTS_PER_NOTCH: f64 = 50.0;

/// A button that moves farther than this, in points, counts as a pan and not as a click.
const MAX_CLICK: f32 = 4.0;

const DOUBLE_CLICK_SECONDS: f64 = 0.5;
const ZOOM_PER_DOUBLE_CLICK: f64 = 3.0;

/// A press that may still turn out to be a click.
#[derive(Clone, Copy)]
struct Press {
    at: Pos2,
    button: PointerButton,
    time: f64,
}

#[derive(Default)]
pub(super) struct Input {
    pub right_click: Option<RightClick>,
    press: Option<Press>,
    /// This is the first half of a double click.
    last_click: Option<Press>,
    position: Option<Pos2>,
    /// The corner of the pane that holds the pointer, or in which its drag began.
    pane_corner: PixelPos,
}

impl Input {
    pub fn handle(&mut self, ctx: &Context, viewer: &mut Viewer) {
        let is_typing = ctx.text_edit_focused();
        let has_popup = egui::Popup::is_any_open(ctx);
        let events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        // Widgets see neither a key that ran a command nor the text that the key typed.
        let mut unused = Vec::new();
        let mut follows_command = false;
        for event in events {
            let is_echo = std::mem::take(&mut follows_command) && matches!(event, Event::Text(_));
            match command_for(&event).filter(|command| !is_typing || is_global(&event, command)) {
                _ if is_echo => {}
                Some(Command::Cancel) if has_popup => unused.push(event),
                Some(command) => {
                    follows_command = matches!(event, Event::Key { .. });
                    viewer.execute(command);
                }
                None => {
                    self.handle_other(ctx, viewer, &event, has_popup);
                    unused.push(event);
                }
            }
        }
        ctx.input_mut(|input| input.events = unused);
        if let Some(file) = ctx.input(|input| input.raw.dropped_files.last().cloned()) {
            viewer.execute(FileCommand::Open(Source::File(file.path().into())));
        }
    }

    fn handle_other(&mut self, ctx: &Context, viewer: &mut Viewer, event: &Event, has_popup: bool) {
        let scale = f64::from(ctx.pixels_per_point());
        let from = |corner: PixelPos, at: Pos2| PixelPos {
            x: f64::from(at.x) * scale - corner.x,
            y: f64::from(at.y) * scale - corner.y,
        };
        if let Event::PointerMoved(at) | Event::PointerButton { pos: at, .. } = *event
            && !viewer.pointer.is_dragging()
        {
            self.pane_corner = viewer.navigator.pane_corner(from(PixelPos::default(), at));
        }
        let corner = self.pane_corner;
        let pixel = |at: Pos2| from(corner, at);
        let zoom = |factor: f64| {
            let on_board = self.position.filter(|&at| is_on_board(ctx, at));
            on_board
                .map_or(Command::TakeOver, |at| CameraCommand::ZoomAbout(pixel(at), factor).into())
        };
        let command = match *event {
            Event::Zoom(factor) => zoom(factor.into()),
            Event::MouseWheel { unit, delta, .. } => {
                let notch = if unit == MouseWheelUnit::Point { POINTS_PER_NOTCH } else { 1.0 };
                zoom(ZOOM_PER_NOTCH.powf(f64::from(delta.y) / notch))
            }
            Event::PointerMoved(at) => {
                self.position = Some(at);
                self.press.take_if(|press| press.at.distance(at) > MAX_CLICK);
                if self.press.is_some() && viewer.navigator.follows_ship() {
                    // A hand that shakes during a click must not pull the camera off its ship.
                    return;
                } else if viewer.pointer.is_dragging() || is_on_board(ctx, at) {
                    PointerCommand::Move(pixel(at)).into()
                } else {
                    PointerCommand::Leave.into()
                }
            }
            // A click that only closes a menu is not for the board.
            Event::PointerButton { pos, button, pressed: true, modifiers }
                if is_on_board(ctx, pos) && !has_popup =>
            {
                let is_primary = button == PointerButton::Primary;
                let pans = viewer.pointer.tool == Tool::Pan && viewer.selection.paste.is_none();
                let time = ctx.input(|input| input.time);
                let is_click = button == PointerButton::Secondary || (is_primary && pans);
                self.press = is_click.then_some(Press { at: pos, button, time });
                let button = match (is_primary, modifiers.shift) {
                    (true, false) => Button::Primary,
                    (true, true) => Button::Shifted,
                    (false, _) => Button::Other,
                };
                PointerCommand::Press(button, pixel(pos)).into()
            }
            Event::PointerButton { pressed: false, .. } => {
                viewer.execute(PointerCommand::Release);
                let Some(press) = self.press.take() else { return };
                if press.button == PointerButton::Secondary {
                    let cell = viewer.navigator.cell_at(pixel(press.at));
                    self.right_click = Some(context_menu::open(ctx, press.at, cell));
                    return;
                } else if self.completes_double_click(press) {
                    CameraCommand::ZoomAbout(pixel(press.at), ZOOM_PER_DOUBLE_CLICK).into()
                } else {
                    CameraCommand::FollowShipAt(pixel(press.at)).into()
                }
            }
            Event::WindowFocused(false) => PointerCommand::Release.into(),
            Event::PointerGone => PointerCommand::Leave.into(),
            Event::PointerButton { .. } | Event::Key { pressed: true, .. } => Command::TakeOver,
            _ => return,
        };
        viewer.execute(command);
    }

    /// Notes a click, and says whether it is the second of two.
    fn completes_double_click(&mut self, click: Press) -> bool {
        let is_second = self.last_click.is_some_and(|first| {
            click.time - first.time < DOUBLE_CLICK_SECONDS
                && first.at.distance(click.at) <= 2.0 * MAX_CLICK
        });
        self.last_click = (!is_second).then_some(click);
        is_second
    }
}

pub(super) fn is_on_board(ctx: &Context, at: Pos2) -> bool {
    ctx.layer_id_at(at).is_none_or(|layer| layer.order == egui::Order::Background)
}

/// Says whether a shortcut works while a text field has the focus. The field has no use for these.
fn is_global(event: &Event, command: &Command) -> bool {
    use crate::viewer::variants::*;
    matches!(event, Event::Key { .. })
        && (matches!(command, Quit | Present | Board(NewBlank) | File(Save) | Cancel)
            || matches!(command, Tour(NextStop | PreviousStop | AddStop))
            || matches!(command, Toggle(Panel::Search | Panel::GoTo | Panel::Open | Panel::Save)))
}

pub(crate) fn command_for(event: &Event) -> Option<Command> {
    let pressed = match event {
        Event::Paste(text) => {
            return Some(ClipboardCommand::Stamp(Source::Clipboard(text.clone())).into());
        }
        Event::Copy => return Some(ClipboardCommand::Copy.into()),
        Event::Cut => return Some(ClipboardCommand::Cut.into()),
        // Symbols are matched by the character typed, which is the same on every keyboard layout.
        Event::Text(text) if text.chars().all(|symbol| symbol.is_ascii_punctuation()) => {
            text.clone()
        }
        Event::Key { key, modifiers, pressed: true, .. } => key_name(*key, *modifiers),
        _ => return None,
    };
    Command::keyed().into_iter().find(|command| command.describe().keys.contains(&pressed.as_str()))
}

fn key_name(key: Key, modifiers: Modifiers) -> String {
    let is_arrow = matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown);
    let prefixes = [
        (modifiers.command, "Ctrl+"),
        (modifiers.alt, "Alt+"),
        (modifiers.shift && (modifiers.command || is_arrow || key == Key::Space), "Shift+"),
    ];
    let held = prefixes.into_iter().filter(|(is_held, _)| *is_held);
    held.map(|(_, prefix)| prefix).chain([key.name()]).collect()
}
