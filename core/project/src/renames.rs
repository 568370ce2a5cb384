//! Carries a rename into layers, checks, outcomes and other presets.
//!
//! Most of those name an entry without naming its preset, so they change only once no other preset has the old name.

use std::collections::BTreeSet;

use lookout_runtime::def::{Machine, NameKind};
use lookout_schema::{Described, Path, Span, print};
use lookout_sim::def::ObjectKind;

use crate::{Document, FileId, Kind, resolve::Setup};

impl Document {
    /// This document is `before` with the value at `path` changed, which may be an actor's name or a state's label.
    pub(crate) fn with_value_followed(self, before: &Self, id: &FileId, path: &Path) -> Self {
        match (id.kind, [0, 1, 2, 3].map(|depth| path.key_at(depth))) {
            (Kind::Preset | Kind::Part, [Some("machine"), Some("states"), Some(key), Some("label")]) => {
                self.with_label_followed(before, id, path, key)
            }
            (Kind::Scenario, [Some(_), None, Some("name"), None]) => {
                let Some((kind, _)) = ObjectKind::of(path) else { return self };
                let names = [before, &self].map(|document| document.tree(id).ok()?.at(path)?.text());
                let [Some(old), Some(new)] = names else { return self };
                self.with_name_changed(
                    &self.outcomes_of(id),
                    if kind == ObjectKind::Guard { NameKind::Guard } else { NameKind::Target },
                    old,
                    new,
                )
            }
            _ => self,
        }
    }

    fn with_label_followed(self, before: &Self, id: &FileId, path: &Path, key: &str) -> Self {
        let shown = |document: &Self| {
            let label = document.values(id).ok().and_then(|it| Some(it.at(path)?.text()?.to_owned()));
            label.unwrap_or_else(|| key.to_owned())
        };
        let (old, new) = (shown(before), shown(&self));
        self.with_state_followed(before, &old, &new)
    }

    /// This document is `before` with one preset's entry moved from `old` to `new`.
    pub(crate) fn with_other_files_following(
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
        self = self.with_layers_following(old, new)?;
        if map == Path::dotted("relays") && !is_shared {
            for preset in [self.own(Kind::Preset), self.own(Kind::Part)].concat() {
                self = self.with_name_changed(&preset, NameKind::Relay, old_key, new_key);
            }
        } else if map == Path::dotted("machine.states") {
            self = self.with_state_followed(before, old_key, new_key);
        }
        Ok(self)
    }

    pub(crate) fn with_layers_following(self, old: &Path, new: &Path) -> Result<Self, String> {
        let is_shared = self.some_preset_has(old);
        let mut layers = self.own(Kind::Layer).into_iter();
        layers.try_fold(self, |document, layer| document.with_layer_following(&layer, old, new, is_shared))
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
            return Ok(self.with_spans_replaced(
                id,
                moved.into_iter().filter_map(|(entry, key)| Some((entry.key_span?, key))),
            ));
        }
        let Some(mut layer) = self.layer(id).value.map(|layer| layer.def().clone()) else { return Ok(self) };
        for (entry, key) in moved {
            layer.changes.extend(layer.changes.get(entry.key.as_str()).map(|change| (key.into(), *change)));
        }
        self.with_values(id, &layer.to_node())
    }

    /// An outcome follows its own guard's state, and a check once no guard has the old one.
    fn with_state_followed(mut self, before: &Self, old: &str, new: &str) -> Self {
        for scenario in self.own(Kind::Scenario) {
            let (outcomes, is_checked) =
                (self.outcomes_of(&scenario), !self.uses_of(&scenario, NameKind::State, old).is_empty());
            let entries = self.uses_of(&outcomes, NameKind::State, old);
            if entries.is_empty() && !is_checked {
                continue;
            }
            let [had, has] = [before, &self].map(|document| document.guards_with_state(&scenario, old));
            let span = |path: &Path| {
                let entry = self.tree(&outcomes).ok()?.at(&path.split_last()?.0)?;
                let guard = entry.get("guard")?.text()?;
                entry.get("to")?.span.filter(|_| had.contains(guard) && !has.contains(guard))
            };
            self = self.with_spans_replaced(
                &outcomes,
                entries.iter().filter_map(span).map(|at| (at, new.to_owned())),
            );
            if !had.is_empty() && has.is_empty() {
                self = self.with_name_changed(&scenario, NameKind::State, old, new);
            }
        }
        self
    }

    fn guards_with_state(&self, scenario: &FileId, label: &str) -> BTreeSet<String> {
        let Some(Setup { def, library }) = self.scenario(scenario, &[]).value else { return BTreeSet::new() };
        let has = |machine: &Machine| machine.states.keys().any(|key| machine.label(key) == label);
        let guards = def
            .guards
            .iter()
            .filter(|it| library.presets.get(&it.preset).is_some_and(|it| has(&it.def().machine)));
        guards.map(|guard| guard.name.to_string()).collect()
    }

    fn with_name_changed(&self, id: &FileId, kind: NameKind, old: &str, new: &str) -> Self {
        let span = |path: Path| self.tree(id).ok()?.at(&path)?.span;
        self.with_spans_replaced(
            id,
            self.uses_of(id, kind, old).into_iter().filter_map(span).map(|at| (at, new.to_owned())),
        )
    }

    /// Writes each name over its span of the file's text.
    pub(crate) fn with_spans_replaced(
        &self,
        id: &FileId,
        names: impl IntoIterator<Item = (Span, String)>,
    ) -> Self {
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
