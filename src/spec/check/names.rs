//! What a name stands for at the place where it is used.

use super::checker::{Checked, Checker};
use crate::find_similar_word;
use crate::spec::error::{Error, Span};
use crate::spec::expr::{Expr, List, Place};
use crate::spec::model::{FieldId, GroupId, ROOT};

/// A declaration of a name, seen from where the name is used.
#[derive(Clone, Copy)]
pub enum Declaration {
    /// Its group is still open.
    One(FieldId),
    /// Its group has ended.
    List(List),
}

impl Declaration {
    pub fn field(self) -> FieldId {
        match self {
            Self::One(field) | Self::List(List { field, .. }) => field,
        }
    }
}

impl Checker<'_> {
    /// The declarations of `name` that can be seen from here, the latest first.
    pub(super) fn list_declarations(&self, name: &str) -> Vec<Declaration> {
        let model = &self.model;
        let declared = model.fields.iter().enumerate().rev().filter(|(_, it)| it.name == name);
        let declarations = declared.filter_map(|(id, field)| {
            let ended = model.around(field.group).take_while(|&it| !model.encloses(it, self.group));
            match ended.last() {
                None => Some(Declaration::One(id)),
                Some(other_alternative) if model.groups[other_alternative].count.is_none() => None,
                Some(group) => Some(Declaration::List(List { field: id, group })),
            }
        });
        declarations.collect()
    }

    /// What `name` means with no index after it.
    pub(super) fn resolve_name(&self, name: &str) -> Option<Declaration> {
        let mut declarations = self.list_declarations(name);
        declarations.retain(|declaration| Some(declaration.field()) != self.declaring);
        let preferred = declarations.iter().find(|declaration| match &self.rows {
            None => matches!(declaration, Declaration::One(_)),
            Some(rows) => rows.beside.is_some_and(|beside| {
                let [own, other] =
                    [declaration.field(), beside].map(|it| self.model.fields[it].group);
                self.model.encloses(own, other)
            }),
        });
        preferred.or(declarations.first()).copied()
    }

    /// The one value that a name stands for.
    pub(super) fn place(&mut self, declaration: Declaration, span: Span) -> Checked<Place> {
        let is_running = self.rows.as_ref().is_some_and(|rows| rows.is_running);
        let list = match declaration {
            Declaration::List(list) => list,
            Declaration::One(field) => match self.list_earlier_values(field).filter(|_| is_running)
            {
                Some(list) => list,
                None => return Ok(Place::Latest(field)),
            },
        };
        let Some(rows) = &mut self.rows else {
            let name = span.of(self.spec);
            let help = format!("take one value, like `{name}[i]`, `max({name})` or `sum({name})`");
            return Err(span.error(format!("`{name}` is a list here"), help));
        };
        rows.lists.push(list);
        Ok(Place::Row(list))
    }

    /// A field's values in the array or the repeat that is still open around it.
    pub(super) fn list_earlier_values(&self, field: FieldId) -> Option<List> {
        let group = self.find_counted_group(self.model.fields[field].group)?;
        Some(List { field, group })
    }

    /// The nearest array or repeat.
    pub(super) fn find_counted_group(&self, group: GroupId) -> Option<GroupId> {
        self.model.around(group).find(|&group| self.model.groups[group].count.is_some())
    }

    /// The built-in `i`.
    pub(super) fn position(&self) -> Option<Expr> {
        match &self.rows {
            Some(rows) if rows.has_position => Some(Expr::RowNumber),
            _ => self.find_counted_group(self.group).map(Expr::Position),
        }
    }

    pub(super) fn report_unknown_name(&self, name: &str, span: Span) -> Error {
        let names = self.model.fields.iter().map(|field| field.name.as_str());
        let visible = names.filter(|it| !it.is_empty() && self.resolve_name(it).is_some());
        let is_declaring = self.declaring.is_some_and(|it| self.model.fields[it].name == name);
        let mut later_words =
            self.spec[span.end..].split_inclusive(|it: char| !it.is_alphanumeric());
        let help = if is_declaring && self.group != ROOT {
            format!("a domain can only use earlier values, like `max(1, {name}[i-1])`")
        } else if is_declaring {
            "a domain can only use earlier values".to_owned()
        } else if self.model.fields.iter().any(|field| field.name == name) {
            format!("`{name}` belongs to another alternative; declare it in this one too")
        } else if name == "i" {
            "`i` is the position inside an array or a repeat".to_owned()
        } else if later_words.any(|word| word.strip_suffix(':') == Some(name)) {
            format!("`{name}` comes later in the input; relate the two with a `where` after it")
        } else if let Some(near) = find_similar_word(name, visible) {
            format!("did you mean `{near}`?")
        } else {
            format!("declare it first, like `{name}: 1..100`, or write a number")
        };
        span.error(format!("unknown name `{name}`"), help)
    }
}
