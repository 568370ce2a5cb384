//! One tree for both of Tiled's notations, in the terms of the XML one.

use std::str::FromStr;

/// Each takes up to 200 bytes in memory, however few it has in the file.
const MOST_ITEMS: usize = 2_000_000;

/// Counts one more tag or attribute.
pub(super) fn count(items: &mut usize) -> Result<(), String> {
    *items += 1;
    if *items > MOST_ITEMS {
        return Err(format!("this is past the limit of {MOST_ITEMS} tags and attributes in one map"));
    }
    Ok(())
}

#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    pub tag: String,
    /// The byte of the file at which it starts.
    pub at: usize,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    /// Adds a finished child. Most have one or two items, in lists with room for four.
    pub fn adopt(&mut self, mut child: Self) {
        child.attributes.shrink_to_fit();
        child.children.shrink_to_fit();
        self.children.push(child);
    }

    /// An attribute, unless it is empty.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, value)| name == key && !value.is_empty()).map(|it| it.1.as_str())
    }

    /// Tiled 1.9 writes `class` where every other version writes `type`.
    pub fn class(&self) -> Option<&str> {
        self.get("class").or_else(|| self.get("type"))
    }

    pub fn whole<T: FromStr>(&self, key: &str) -> Result<Option<T>, String> {
        let wrong = |text| format!("`{key}` must be a whole number from 0 up, not `{text}`");
        self.get(key).map(|text| text.parse().map_err(|_| wrong(text))).transpose()
    }

    pub fn number(&self, key: &str, default: f64) -> Result<f64, String> {
        let Some(text) = self.get(key) else { return Ok(default) };
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| format!("`{key}` must be a number, not `{text}`"))
    }

    /// Two numbers, each 0 unless given.
    pub fn pair(&self, x: &str, y: &str) -> Result<glam::DVec2, String> {
        Ok([self.number(x, 0.0)?, self.number(y, 0.0)?].into())
    }

    pub fn all(&self, tag: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.all(tag).next()
    }
}
