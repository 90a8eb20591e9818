//! Lets text fall back to the system's fonts, for the characters that Teem's own lack.

use egui::epaint::text::{FallbackRequest, FontProvider};
use egui::{Context, FontId};
use egui_system_font_provider::SystemFontProvider;
use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

pub(crate) fn use_system_fonts(ctx: &Context) {
    // Listing the fonts takes a while, and most runs never need them.
    static SYSTEM: LazyLock<SystemFontProvider> = LazyLock::new(SystemFontProvider::new);
    ctx.add_font_provider(Arc::new(|request: &FallbackRequest<'_>| SYSTEM.font_for(request)));
}

/// Returns the characters of `texts` that no font can draw.
pub(crate) fn missing_characters<'a>(texts: impl Iterator<Item = &'a str>) -> BTreeSet<char> {
    // Joiners and variation selectors have no shape of their own.
    let is_invisible = |it: char| matches!(it, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}');
    let is_unusual = |it: &char| !it.is_ascii() && !it.is_whitespace() && !is_invisible(*it);
    let mut unusual = BTreeSet::from_iter(texts.flat_map(str::chars).filter(is_unusual));
    let ctx = Context::default();
    use_system_fonts(&ctx);
    let mut output = ctx.run_ui(Default::default(), |ui| {
        ui.fonts_mut(|fonts| unusual.retain(|&it| !fonts.has_glyph(&FontId::default(), it)));
    });
    output.textures_delta.set.clear();
    unusual
}
