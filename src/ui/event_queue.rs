//! Spreads input over frames, so that it means the same however slow they are.
//!
//! egui takes a frame's events all at once. A word typed right after the key that opens a text
//! field would be run as commands, and a click would land where the pointer went next.

use super::input::{command_for, is_on_board};
use crate::viewer::{Command, FileCommand};
use egui::{Context, Event, Key, PointerButton};
use std::collections::VecDeque;

#[derive(Default)]
pub(super) struct EventQueue(VecDeque<Event>);

impl EventQueue {
    /// Queues `events`, and replaces them with those that this frame should handle. It holds all of
    /// them back while a text field is waiting for the focus.
    pub fn next_batch(&mut self, ctx: &Context, events: &mut Vec<Event>, awaits_focus: bool) {
        self.0.extend(events.drain(..));
        while !awaits_focus && let Some(event) = self.0.pop_front() {
            let is_last = may_move_focus(ctx, &event);
            events.push(event);
            if is_last {
                events.extend(self.0.pop_front_if(|next| matches!(next, Event::Text(_))));
                return;
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn may_move_focus(ctx: &Context, event: &Event) -> bool {
    match event {
        Event::PointerButton { pos, button, .. } => {
            *button == PointerButton::Secondary
                || !is_on_board(ctx, *pos)
                || ctx.text_edit_focused()
        }
        Event::Key { key: Key::Enter | Key::Escape | Key::Tab, pressed, .. } => *pressed,
        Event::Key { .. } => matches!(
            command_for(event),
            Some(Command::Toggle(_) | Command::File(FileCommand::Save))
        ),
        _ => false,
    }
}
