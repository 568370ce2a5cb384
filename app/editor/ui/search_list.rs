//! A grouped list under a search field, to pick one thing from by pointer or keyboard.

use eframe::egui::{self, Button, Key, Modifiers, RichText, ScrollArea, Ui};

use super::{theme, widgets};

/// The most of the window's height that a list takes.
const HEIGHT_SHARE: f32 = 0.42;
/// A list longer than this has a link to each of its groups.
const SHORT: usize = 18;

pub struct Item<T> {
    pub group: String,
    pub glyph: &'static str,
    pub label: String,
    /// Its tooltip, which a search also looks through.
    pub help: String,
    pub value: T,
    /// A label and a value that stand beside it.
    pub opposite: Option<(String, T)>,
}

/// What has been typed, and the row that Enter would pick.
#[derive(Clone, Default)]
struct State {
    shown_in_pass: u64,
    search: String,
    cursor: usize,
}

impl<T> Item<T> {
    pub fn map<U>(self, change: impl Fn(T) -> U) -> Item<U> {
        let Self { group, glyph, label, help, value, opposite } = self;
        let opposite = opposite.map(|(label, value)| (label, change(value)));
        Item { group, glyph, label, help, value: change(value), opposite }
    }

    /// How well it matches, the best being 0.
    fn rank(&self, wanted: &str) -> Option<usize> {
        let label = self.label.to_lowercase();
        let all = format!("{label} {} {}", self.group, self.help).to_lowercase();
        let has_each_word = |text: &str| wanted.split_whitespace().all(|word| text.contains(word));
        [label == wanted, label.starts_with(wanted), has_each_word(&label), has_each_word(&all)]
            .iter()
            .position(|matches| *matches)
    }
}

/// The items that match, best first. An opposite becomes an item of its own.
fn matching<T>(items: Vec<Item<T>>, wanted: &str) -> Vec<Item<T>> {
    let mut found = Vec::new();
    for mut item in items {
        let opposite = item.opposite.take().map(|(label, value)| {
            let (group, help) = (item.group.clone(), format!("The opposite of: {}", item.help));
            Item { group, glyph: item.glyph, label, help, value, opposite: None }
        });
        found.extend([item].into_iter().chain(opposite).filter(|item| item.rank(wanted).is_some()));
    }
    found.sort_by_key(|item| item.rank(wanted));
    found
}

/// Returns the group whose link was clicked.
fn group_links<T>(ui: &mut Ui, items: &[Item<T>]) -> Option<String> {
    let firsts = items.chunk_by(|a, b| a.group == b.group).map(|group| &group[0]);
    let is_clicked = |ui: &mut Ui, first: &Item<T>| {
        widgets::named(ui.link(&first.group), &format!("Go to {}", first.group)).clicked()
    };
    let links = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0 * theme::GAP;
        firsts.filter(|first| is_clicked(ui, first)).last()
    });
    links.inner.map(|first| first.group.clone())
}

/// Fills the width of a menu. The search starts afresh each time that the menu opens.
pub fn show<T>(ui: &mut Ui, hint: &str, items: Vec<Item<T>>) -> Option<T> {
    let (id, pass) = (ui.id().with("search list"), ui.ctx().cumulative_pass_nr());
    let kept = ui.data(|data| data.get_temp::<State>(id)).filter(|state| state.shown_in_pass + 1 >= pass);
    let is_new = kept.is_none();
    let mut state = State { shown_in_pass: pass, ..kept.unwrap_or_default() };
    let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
        .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
    let field = widgets::search_field(ui, &mut state.search, hint, ui.available_width());
    field.request_focus();
    let wanted = state.search.trim().to_lowercase();
    let items = if wanted.is_empty() { items } else { matching(items, &wanted) };
    let moved = (state.cursor + usize::from(down)).saturating_sub(usize::from(up));
    let cursor = if field.changed() { 0 } else { moved.min(items.len().saturating_sub(1)) };
    ui.data_mut(|data| data.insert_temp(id, State { cursor, ..state }));
    if items.is_empty() {
        ui.weak("Nothing matches that.");
    }
    let (mut picked, mut group) = (None, String::new());
    let sought = (wanted.is_empty() && items.len() > SHORT).then(|| group_links(ui, &items)).flatten();
    let height = ui.ctx().content_rect().height() * HEIGHT_SHARE;
    let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    let list = if is_new || field.changed() { list.vertical_scroll_offset(0.0) } else { list };
    list.show(ui, |ui| {
        for (index, item) in items.into_iter().enumerate() {
            if wanted.is_empty() && group != item.group {
                let heading = ui.label(RichText::new(&item.group).small().weak());
                if sought.as_ref() == Some(&item.group) {
                    heading.scroll_to_me(Some(egui::Align::Min));
                }
                group.clone_from(&item.group);
            }
            let is_current = index == cursor;
            let main = |ui: &mut Ui| {
                let button = Button::new(format!("{} {}", item.glyph, item.label)).selected(is_current);
                let button = widgets::named(ui.add(button.truncate()), &item.label);
                if is_current && (up || down) {
                    button.scroll_to_me(None);
                }
                let button = if item.help.is_empty() { button } else { button.on_hover_text(&item.help) };
                button.clicked() || is_current && enter
            };
            let (is_picked, opposite) = match item.opposite {
                None => (main(ui), None),
                Some((label, value)) => ui.columns_const(|[left, right]| {
                    let text = RichText::new(label).color(theme::of(right).weak);
                    let is_opposite = right.add(egui::Button::new(text).truncate()).clicked();
                    (main(left), is_opposite.then_some(value))
                }),
            };
            picked = picked.take().or(opposite).or(is_picked.then_some(item.value));
        }
    });
    picked
}
