//! The changes that a canvas makes to the document. Each is one undo step.

use eframe::egui::Pos2;
use lookout_project::{Document, is_unwired_exit};
use lookout_runtime::def::{Behaviour, PresetDef};
use lookout_schema::{Described, Entry, Name, Node, Path, Step, Value};

use super::{Card, Diagram, End, Joint, Pin, folding::Hidden};
use crate::{
    editor::{
        features::graph::{
            clipboard, grouping,
            subject::{Subject, key_in, states, transitions, usual_key},
        },
        session::Session,
        ui::form,
    },
    text::words,
};

/// Makes edits to a graph as it stands on screen.
pub struct Edits<'a> {
    pub session: &'a Session,
    pub subject: &'a Subject,
    pub diagram: &'a dyn Diagram,
    pub cards: &'a [Card],
    pub hidden: &'a [Hidden],
}

fn put(def: &mut PresetDef, card: &Path, at: Pos2) {
    def.layout.insert(card.to_string().into(), at.round().into());
}

impl Edits<'_> {
    /// The preset with every card's position written down, so that an edit moves nothing else.
    pub fn pinned(&self) -> PresetDef {
        self.placed(&Vec::from_iter(self.cards.iter().map(|card| card.at)))
    }

    fn placed(&self, positions: &[Pos2]) -> PresetDef {
        let (mut def, placed) = (self.subject.def.clone(), || self.cards.iter().zip(positions));
        placed().for_each(|(card, at)| put(&mut def, &card.key, *at));
        for hidden in self.hidden {
            let under = placed().find(|(card, _)| Some(&card.key) == hidden.under.as_ref());
            put(&mut def, &hidden.key, under.map_or(Pos2::ZERO, |(_, at)| *at) + hidden.offset);
        }
        def
    }

    pub fn with(&self, def: &PresetDef) -> Result<Document, String> {
        self.subject.document.with_values(&self.subject.file, &def.to_node())
    }

    /// Refuses an edit that would break a working preset. An exit may be left to wire later.
    pub fn commit(&mut self, label: &str, edited: Result<Document, String>) -> Result<(), String> {
        let document = edited?;
        let after = document.preset(&self.subject.file.editable());
        let fault = after.diagnostics.iter().find(|problem| problem.is_error() && !is_unwired_exit(problem));
        if let Some(fault) =
            fault.filter(|_| self.subject.resolved.value.is_some() && document != self.subject.document)
        {
            return Err(format!(
                "That would break the {}: {}.",
                self.subject.file.kind().noun(),
                fault.message
            ));
        }
        self.session.edit(label, Ok(document));
        Ok(())
    }

    pub fn set(&mut self, label: &str, values: Vec<(Path, Node)>) -> Result<(), String> {
        let Subject { document, file, sheet, .. } = self.subject;
        self.commit(label, form::with_values_at(document, file, sheet, values))
    }

    /// Saves a position for each card, and `also` sets these values.
    pub fn place(
        &mut self,
        label: &str,
        positions: Vec<Pos2>,
        also: Vec<(Path, Node)>,
    ) -> Result<(), String> {
        let mut values = self.placed(&positions).to_node();
        for (path, value) in also {
            *values.at_mut(&path).ok_or("That has no place here.")? = value;
        }
        self.commit(label, self.subject.document.with_values(&self.subject.file, &values))
    }

    /// Returns the paths of the arrows afterwards, since a transition's key may name its ends.
    pub fn redirect(&mut self, arrows: &[Path], end: End, card: &Path) -> Result<Vec<Path>, String> {
        let mut def = self.pinned();
        for arrow in arrows {
            self.diagram.redirect(&mut def, arrow, end, card)?;
        }
        if def.machine == self.subject.def.machine {
            return Ok(arrows.to_vec());
        }
        let edited = self.with_usual_keys(self.with(&def)?);
        let now = self.def_in(&edited);
        let path_now = |arrow: &Path| {
            let index = def.machine.transitions.get_index_of(key_in(&transitions(), arrow)?)?;
            Some(transitions().key(now.as_ref()?.machine.transitions.get_index(index)?.0))
        };
        let paths = arrows.iter().filter_map(path_now).collect();
        self.commit("Move arrow", Ok(edited))?;
        Ok(paths)
    }

    /// Returns the wire that was made, if one was dropped here.
    pub fn add(
        &mut self,
        card: &Path,
        path: &Path,
        value: Node,
        at: Pos2,
        pin: Option<Pin>,
    ) -> Result<Option<Path>, String> {
        let mut values = self.pinned().to_node();
        if let Some(old) = values.at_mut(path) {
            *old = value;
        } else if let Some((map, Step::Key(key))) = path.split_last() {
            values
                .at_mut(&map)
                .and_then(Node::entries_mut)
                .ok_or("That has no place here.")?
                .push(Entry::new(key, value));
        }
        let mut def = PresetDef::from_node(&values).ok_or("That has no place here.")?;
        put(&mut def, card, at);
        // The node was asked for even if the dropped wire does not fit it.
        let joined =
            pin.map(|pin| self.diagram.connect(self.subject, &mut def, &pin.joined(card.clone(), None)));
        if let Some(state) = key_in(&states(), card).filter(|key| def.machine.states[*key].part.is_some()) {
            grouping::wire_by_name(self.subject, &mut def.machine, state);
        }
        let edited = self.with(&def)?.with_own_parts(&self.subject.file.editable());
        self.commit(&format!("Add {}", last_key(card)), Ok(edited))?;
        joined.transpose().map(Option::flatten)
    }

    pub fn connect(&mut self, joint: &Joint) -> Result<Option<Path>, String> {
        let mut def = self.pinned();
        let made = self.diagram.connect(self.subject, &mut def, joint)?;
        self.commit("Connect", self.with(&def))?;
        Ok(made)
    }

    pub fn paste(
        &mut self,
        label: &str,
        text: &str,
        at: Pos2,
        group: Option<Name>,
    ) -> Result<Vec<Path>, String> {
        let mut def = self.pinned();
        let added = clipboard::paste(self.subject, &mut def, &self.diagram.home(), text, at, group)?;
        self.commit(label, self.with(&def))?;
        Ok(added)
    }

    /// Deletes what it can of the selection, and says why only if that is nothing.
    pub fn delete(&mut self, selection: &[Path]) -> Result<(), String> {
        let (mut def, mut entries, mut refusals) = (self.pinned(), Vec::new(), Vec::new());
        let mut selection = selection.to_vec();
        // From the last to the first, so that the wires of one list keep their numbers.
        selection.sort_by(|a, b| b.cmp(a));
        for path in &selection {
            let is_note = path.key_at(0) == Some("notes");
            match if is_note { Ok(Some(path.clone())) } else { self.diagram.remove(&mut def, path) } {
                Ok(entry) => entries.extend(entry),
                Err(why) => refusals.push(why),
            }
        }
        if refusals.len() == selection.len() {
            return refusals.pop().map_or(Ok(()), Err);
        }
        let label = match &selection[..] {
            [only] if only.0.len() > 3 => "Delete wire".to_owned(),
            [only] => format!("Delete {}", last_key(only)),
            several => format!("Delete {}", words::count(several.len(), "item")),
        };
        let document = self.with(&def)?;
        let Subject { file, sheet, .. } = self.subject;
        let edited = document.without_entries(&document.own_copy(file), &entries)?;
        self.commit(&label, form::without_leftovers(edited, file, sheet))
    }

    pub fn revert(&mut self, path: &Path) -> Result<(), String> {
        let Subject { document, file, .. } = self.subject;
        self.commit(&format!("Revert {}", last_key(path)), document.without_override(file, path))
    }

    /// What the rename field starts with. There is none if the thing cannot be renamed.
    pub fn name_of(&self, path: &Path) -> Option<String> {
        let node = self.subject.sheet.values.at(path)?;
        let name = match (path.key_at(0)?, path.0.len()) {
            ("notes", 2) => node.get("text")?.text()?,
            ("machine", 3) if key_in(&transitions(), path).is_some() => {
                node.get("label")?.text().unwrap_or_default()
            }
            ("machine", 3) => node.get("label")?.text().unwrap_or(last_key(path)),
            ("relays" | "senses" | "graphs", 2) | ("graphs", 3) => last_key(path),
            _ => return None,
        };
        Some(name.to_owned())
    }

    fn def_in(&self, edited: &Document) -> Option<PresetDef> {
        PresetDef::from_node(&edited.preset(&self.subject.file.editable()).sheet.as_ref()?.values)
    }

    /// A transition whose key names its ends gets a new key when those change.
    fn with_usual_keys(&self, renamed: Document) -> Document {
        let file = self.subject.file.editable();
        let Some(now) = self.def_in(&renamed) else { return renamed };
        let before = self.subject.def.machine.transitions.iter().filter(|(key, it)| **key == *usual_key(it));
        before.fold(renamed, |document, (key, _)| {
            let wish = now.machine.transitions.get(key).map_or(key.to_string(), usual_key);
            document.with_entry_renamed(&file, &transitions().key(key), &wish).unwrap_or(document)
        })
    }

    /// Returns the thing's path afterwards.
    ///
    /// A state that a game may know keeps its key and gets a label, so that saves and hot reloads still match it.
    pub fn rename(&mut self, path: &Path, name: &str, fresh: bool) -> Result<Path, String> {
        let Subject { document, file, def, .. } = self.subject;
        let (name, state) = (name.trim(), key_in(&states(), path));
        let is_taken = |key: &Name| Some(key.as_str()) != state && def.machine.label(key) == name;
        if state.is_some() && def.machine.states.keys().any(is_taken) {
            return Err(format!("There is already a state named {name}."));
        }
        let is_exit = state
            .is_some_and(|key| def.machine.states.get(key).is_some_and(|it| it.behaviour == Behaviour::Exit));
        let (label, edited, now) = match path.key_at(0) {
            Some("notes") => {
                ("Write note", document.with_value(file, &path.key("text"), name.to_owned().to_node()), None)
            }
            // Users know an exit by its key.
            Some("machine") if !fresh && !is_exit => {
                let own = !name.is_empty() && Some(name) != state;
                let label = if own { Value::Text(name.to_owned()) } else { Value::None };
                ("Rename", document.with_value(file, &path.key("label"), label.into()), None)
            }
            _ if name.is_empty() => return Err("Type a name.".to_owned()),
            _ => (
                "Rename",
                document.with_entry_renamed(file, path, name).map(|it| self.with_usual_keys(it)),
                path.split_last().map(|(map, _)| map.key(name)),
            ),
        };
        self.commit(label, edited)?;
        Ok(now.unwrap_or_else(|| path.clone()))
    }
}

fn last_key(path: &Path) -> &str {
    path.key_at(path.0.len().saturating_sub(1)).unwrap_or_default()
}
