//! The built-in fonts, and the system's for the scripts that they lack.

use eframe::{
    egui::{self, FontData, FontFamily},
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use lookout_project::Document;

/// Fonts with wide coverage that desktops commonly have.
const SYSTEM_FONTS: &[&str] = &[
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
    "C:/Windows/Fonts/segoeui.ttf",
    "C:/Windows/Fonts/msyh.ttc",
    "C:/Windows/Fonts/malgun.ttf",
];

pub fn install(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    ctx.set_fonts(fonts);
}

/// The system's fonts run to tens of megabytes, so they are read only once some text needs them.
#[derive(Default)]
pub struct Fallback {
    loaded: bool,
    checked: Document,
}

/// Whether it goes beyond Latin, Greek, Cyrillic and punctuation.
fn needs_fallback(text: &str) -> bool {
    !text.is_ascii()
        && text.contains(|character| character > '\u{52f}' && !('\u{2000}'..='\u{22ff}').contains(&character))
}

impl Fallback {
    pub fn follow(&mut self, ctx: &egui::Context, document: &Document) {
        if self.loaded {
            return;
        }
        let typed = |event: &egui::Event| match event {
            egui::Event::Text(text) | egui::Event::Paste(text) => needs_fallback(text),
            other => matches!(other, egui::Event::Ime(egui::ImeEvent::Commit(_))),
        };
        let stored = |id| {
            needs_fallback(lookout_project::FileId::path(id)) || document.text(id).is_some_and(needs_fallback)
        };
        self.loaded = ctx.input(|input| input.events.iter().any(typed))
            || self.checked != *document && document.files().any(stored);
        self.checked = document.clone();
        for path in SYSTEM_FONTS.iter().filter(|_| self.loaded) {
            let Ok(bytes) = std::fs::read(path) else { continue };
            let family =
                InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest };
            ctx.add_font(FontInsert::new(path, FontData::from_owned(bytes), vec![family]));
            ctx.request_repaint();
        }
    }
}
