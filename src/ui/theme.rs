//! The overlay's colours and spacing.

use crate::annotation::colour;
use crate::render::Rgb;
use egui::{Context, CornerRadius, FontId, Stroke, TextStyle, Theme, Visuals, vec2};

pub(super) fn apply(ctx: &Context, is_light: bool) {
    let pick = |light: u32, dark: u32| colour(Rgb(if is_light { light } else { dark }));
    let mut visuals = if is_light { Visuals::light() } else { Visuals::dark() };
    visuals.window_fill = pick(0xffffff, 0x111726);
    visuals.window_stroke = Stroke::new(1.0, pick(0xd5d0c4, 0x273149));
    visuals.extreme_bg_color = pick(0xf3f0e8, 0x090d18);
    visuals.selection.bg_fill = pick(0xb9dcf0, 0x14707f);
    visuals.selection.stroke = Stroke::new(1.0, pick(0x0b3350, 0xffffff));
    visuals.hyperlink_color = pick(0x17608f, 0x5fe3d2);
    visuals.weak_text_color = Some(pick(0x666a73, 0x8d99b3));
    visuals.error_fg_color = pick(0xb3261e, 0xff9088);
    visuals.warn_fg_color = pick(0xb45309, 0xffb454);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.popup_shadow = egui::Shadow::NONE;
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = visuals.window_stroke.color;
    for (widget, fill) in [
        (&mut widgets.noninteractive, pick(0xffffff, 0x111726)),
        (&mut widgets.inactive, pick(0xebe7dd, 0x212b42)),
        (&mut widgets.hovered, pick(0xded9cc, 0x2f3d5c)),
        (&mut widgets.active, pick(0xcfc9ba, 0x3b4d73)),
        (&mut widgets.open, pick(0xded9cc, 0x2f3d5c)),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.fg_stroke.color = pick(0x1b2130, 0xe6ecf7);
        widget.corner_radius = CornerRadius::same(5);
    }

    let theme = if is_light { Theme::Light } else { Theme::Dark };
    ctx.set_theme(theme);
    ctx.style_mut_of(theme, |style| {
        style.visuals = visuals;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.25;
        style.spacing.tooltip_width = 340.0;
        style.spacing.item_spacing = vec2(5.0, 6.0);
        style.spacing.button_padding = vec2(6.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        for (text, size) in [
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Small, 11.0),
            (TextStyle::Heading, 17.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
    });
}
