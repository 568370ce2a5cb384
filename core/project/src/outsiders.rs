//! Makes layers, checks and unrelated presets follow a rename. They name an entry without saying whose it is,
//! so they follow only once no other preset answers to the old name.

use lookout_runtime::def::Machine;
use lookout_schema::{Described, Path, Span, print};

use crate::{Document, FileId, Kind, resolve::Setup};

impl Document {
    /// This document is `before` with a preset's value at `path` changed, which may be a state's label.
    pub(crate) fn with_label_followed(self, before: &Self, id: &FileId, path: &Path) -> Self {
        let [Some("machine"), Some("states"), Some(key), Some("label")] =
            [0, 1, 2, 3].map(|at| path.key_at(at))
        else {
            return self;
        };
        let shown = |document: &Self| {
            let label = document.values(id).ok().and_then(|it| Some(it.at(path)?.text()?.to_owned()));
            label.unwrap_or_else(|| key.to_owned())
        };
        let (old, new) = (shown(before), shown(&self));
        self.with_checks_following(before, &old, &new)
    }

    /// This document is `before` with one preset's entry moved from `old` to `new`.
    pub(crate) fn with_outsiders_following(
        mut self,
        before: &Self,
        old: &Path,
        new: &Path,
    ) -> Result<Self, String> {
        let (Some((map, _)), [Some(old_key), Some(new_key)]) =
            (old.split_last(), [old, new].map(|path| path.key_at(path.0.len() - 1)))
        else {
            return Ok(self);
        };
        let is_shared = self.some_preset_has(old);
        for layer in self.own(Kind::Layer) {
            self = self.with_layer_following(&layer, old, new, is_shared)?;
        }
        if map == Path::dotted("relays") && !is_shared {
            for preset in self.own(Kind::Preset) {
                self = self.with_name_changed(&preset, "relay", old_key, new_key);
            }
        } else if map == Path::dotted("machine.states") {
            self = self.with_checks_following(before, old_key, new_key);
        }
        Ok(self)
    }

    /// Stock presets count only where the project uses them.
    fn some_preset_has(&self, path: &Path) -> bool {
        let has = |id: &FileId| self.values(id).is_ok_and(|values| values.at(path).is_some());
        self.available(Kind::Preset).iter().any(|id| has(id) && !(id.stock && self.users(id).is_empty()))
    }

    /// A change to an entry that `is_shared` with another preset is copied, so that it applies to both.
    fn with_layer_following(
        self,
        id: &FileId,
        old: &Path,
        new: &Path,
        is_shared: bool,
    ) -> Result<Self, String> {
        let Some(changes) = self.tree(id).ok().and_then(|tree| tree.get("changes")) else { return Ok(self) };
        let moved = changes.entries().iter().filter_map(|entry| {
            let rest = entry.key.strip_prefix(&old.to_string())?;
            let key = (rest.is_empty() || rest.starts_with('.')).then(|| format!("{new}{rest}"))?;
            changes.get(&key).is_none().then_some((entry, key))
        });
        let moved: Vec<_> = moved.collect();
        if !moved.is_empty() && new.0.len() != Path::dotted(&new.to_string()).0.len() {
            return Err(format!("The layer {id} changes it, so its name cannot have a dot."));
        }
        if !is_shared {
            return Ok(
                self.respelt(id, moved.into_iter().filter_map(|(entry, key)| Some((entry.key_span?, key))))
            );
        }
        let Some(mut layer) = self.layer(id).value.map(|layer| layer.def().clone()) else { return Ok(self) };
        for (entry, key) in moved {
            layer.changes.extend(layer.changes.get(entry.key.as_str()).map(|change| (key.into(), *change)));
        }
        self.with_values(id, &layer.to_node())
    }

    fn with_checks_following(mut self, before: &Self, old: &str, new: &str) -> Self {
        let shows = |document: &Self, scenario: &FileId| {
            let has = |machine: &Machine| machine.states.keys().any(|key| machine.label(key) == old);
            let in_cast = |setup: Setup| setup.cast.presets.values().any(|it| has(&it.def().machine));
            document.scenario(scenario, &[]).value.is_some_and(in_cast)
        };
        for scenario in self.own(Kind::Scenario) {
            if !self.uses_of(&scenario, "state", old).is_empty()
                && shows(before, &scenario)
                && !shows(&self, &scenario)
            {
                self = self.with_name_changed(&scenario, "state", old, new);
            }
        }
        self
    }

    fn with_name_changed(&self, id: &FileId, noun: &str, old: &str, new: &str) -> Self {
        let span = |path: Path| self.tree(id).ok()?.at(&path)?.span;
        self.respelt(
            id,
            self.uses_of(id, noun, old).into_iter().filter_map(span).map(|at| (at, new.to_owned())),
        )
    }

    /// Writes each name over its span of the file's text.
    pub(crate) fn respelt(&self, id: &FileId, names: impl IntoIterator<Item = (Span, String)>) -> Self {
        let mut names = Vec::from_iter(names);
        let Some(mut text) = self.text(id).filter(|_| !names.is_empty()).map(str::to_owned) else {
            return self.clone();
        };
        names.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        for (span, name) in names {
            text.replace_range(span.start..span.end, print(&name.to_node()).trim_end());
        }
        self.with_text(id, text)
    }
}
