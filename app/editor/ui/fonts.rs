//! The built-in fonts, and the system's for the scripts that they lack.

use eframe::{
    egui::{self, FontData, FontFamily},
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use lookout_project::Document;

/// Families with wide coverage that desktops commonly have. Of each row, the first that is installed is used.
const FALLBACKS: [&[&str]; 3] = [
    &["Noto Sans CJK SC", "Source Han Sans SC", "Droid Sans Fallback", "Microsoft YaHei", "PingFang SC"],
    &["Malgun Gothic", "Apple SD Gothic Neo", "NanumGothic"],
    &["Segoe UI", "Arial Unicode MS", "DejaVu Sans"],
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
        if self.loaded {
            add_system_fonts(ctx);
        }
    }
}

fn add_system_fonts(ctx: &egui::Context) {
    let mut installed = fontdb::Database::new();
    installed.load_system_fonts();
    for names in FALLBACKS {
        let families: Vec<_> = names.iter().copied().map(fontdb::Family::Name).collect();
        let face = installed.query(&fontdb::Query { families: &families, ..Default::default() });
        let copy = |bytes: &[u8], index| FontData { index, ..FontData::from_owned(bytes.to_vec()) };
        let Some(font) = face.and_then(|face| installed.with_face_data(face, copy)) else { continue };
        let family = InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest };
        ctx.add_font(FontInsert::new(names[0], font, vec![family]));
    }
    ctx.request_repaint();
}
