//! RON text to a [`Node`] tree that remembers where each value stands.

use std::collections::BTreeSet;

use ron2::{
    ast::{self, Expr, StructBody},
    error::ErrorKind,
};

use crate::{
    Entry, Node, Path, Problem, Span, Value,
    limits::{MOST_ENTRIES, too_many_entries},
    literal, scan,
};

/// Parses one document. `source` is stored in its spans, to tell texts apart after a merge.
pub fn parse(text: &str, source: usize) -> Result<Node, Problem> {
    let reader = Reader { source, text };
    let masked = scan::for_parser(text);
    // A missing quote swaps text and code in all that follows, so the first error is far from its cause.
    let or_quote = |fault| {
        scan::unclosed_quote(text).map_or(fault, |at| reader.fault(at, "this text has no closing quote"))
    };
    scan::check_size(text).map_err(|(at, message)| or_quote(reader.fault(at, message)))?;
    let document = ast::parse_document(&masked).map_err(|error| or_quote(reader.syntax(&error)))?;
    match &document.value {
        Some(value) => reader.node(value),
        None => Err(reader.fault(0, "the file is empty")),
    }
}

/// `r#range` is `range`.
fn identifier(typed: &ast::Ident) -> String {
    typed.name.strip_prefix("r#").unwrap_or(&typed.name).to_owned()
}

struct Reader<'a> {
    source: usize,
    text: &'a str,
}

impl Reader<'_> {
    fn span(&self, span: &ron2::error::Span) -> Option<Span> {
        Some(Span { source: self.source, start: span.start_offset, end: span.end_offset })
    }

    fn fault(&self, at: usize, message: impl Into<String>) -> Problem {
        Problem::error(Path::default(), message).at(Some(Span { source: self.source, start: at, end: at }))
    }

    fn syntax(&self, error: &ron2::Error) -> Problem {
        let at = error.span().start_offset;
        let rest = self.text.get(at..).unwrap_or_default();
        let after_digit_comma = self.text.get(..at).and_then(|before| before.strip_suffix(','));
        let decimal_comma = after_digit_comma
            .is_some_and(|text| text.ends_with(|c: char| c.is_ascii_digit()))
            && rest.starts_with(|c: char| c.is_ascii_digit());
        let message = match error.kind() {
            _ if decimal_comma => "write decimals with a point, not a comma".to_owned(),
            _ if rest.starts_with(['“', '”', '„', '‘', '’']) => {
                "use straight quotes (\") round text".to_owned()
            }
            _ if rest.starts_with("<<<<<<<") => "this is an unresolved merge conflict".to_owned(),
            ErrorKind::Eof => return self.fault(self.text.len(), "the file ends before its brackets close"),
            kind if rest.trim().is_empty() => format!("the file ends too early: {kind}"),
            kind => kind.to_string(),
        };
        self.fault(at, message)
    }

    fn node(&self, expr: &Expr) -> Result<Node, Problem> {
        let at = expr.span().start_offset;
        let value = match expr {
            Expr::Unit(_) => Value::Fields(None, Vec::new()),
            Expr::Bool(flag) => Value::Bool(flag.value),
            Expr::Number(_) => literal::number(&self.text[at..expr.span().end_offset])
                .map_err(|message| self.fault(at, message))?,
            Expr::String(text) => Value::Text(self.string(text)?),
            Expr::Option(option) => match &option.value {
                Some(some) => return self.node(&some.expr),
                None => Value::None,
            },
            Expr::Seq(list) => Value::List(self.nodes(list.items.iter().map(|item| &item.expr))?),
            Expr::Map(map) => Value::Map(self.map(map)?),
            Expr::Tuple(tuple) => self.tuple(None, &tuple.elements)?,
            Expr::AnonStruct(body) => Value::Fields(None, self.fields(&body.fields)?),
            Expr::Struct(named) => {
                let name = identifier(&named.name);
                match &named.body {
                    None => Value::Word(name),
                    Some(StructBody::Tuple(body)) => self.tuple(Some(name), &body.elements)?,
                    Some(StructBody::Fields(body)) => Value::Fields(Some(name), self.fields(&body.fields)?),
                }
            }
            Expr::Char(_) | Expr::Byte(_) | Expr::Bytes(_) => {
                return Err(self.fault(at, "put text in double quotes"));
            }
            Expr::Error(broken) => return Err(self.syntax(&broken.error)),
        };
        Ok(Node { value, span: self.span(expr.span()) })
    }

    fn string(&self, string: &ast::StringExpr) -> Result<String, Problem> {
        let at = string.span.start_offset;
        literal::text(&self.text[at..string.span.end_offset]).map_err(|message| self.fault(at, message))
    }

    fn nodes<'e>(&self, exprs: impl Iterator<Item = &'e Expr<'e>>) -> Result<Vec<Node>, Problem> {
        exprs.map(|expr| self.node(expr)).collect()
    }

    fn tuple(&self, name: Option<String>, elements: &[ast::TupleElement]) -> Result<Value, Problem> {
        if elements.is_empty() {
            return Ok(Value::Fields(name, Vec::new()));
        }
        Ok(Value::Tuple(name, self.nodes(elements.iter().map(|element| &element.expr))?))
    }

    fn fields(&self, fields: &[ast::StructField]) -> Result<Vec<Entry>, Problem> {
        self.entries(fields.iter().map(|field| Ok((identifier(&field.name), &field.name.span, &field.value))))
    }

    fn map(&self, map: &ast::MapExpr) -> Result<Vec<Entry>, Problem> {
        self.entries(map.entries.iter().map(|entry| match &entry.key {
            Expr::String(key) => Ok((self.string(key)?, &key.span, &entry.value)),
            other => Err(self.fault(
                other.span().start_offset,
                "put this name in double quotes, or use ( ) in place of { } round settings",
            )),
        }))
    }

    fn entries<'e>(
        &self,
        pairs: impl Iterator<Item = Result<(String, &'e ron2::error::Span, &'e Expr<'e>), Problem>>,
    ) -> Result<Vec<Entry>, Problem> {
        let mut seen = BTreeSet::new();
        pairs
            .map(|pair| {
                let (key, span, value) = pair?;
                if seen.len() == MOST_ENTRIES {
                    return Err(self.fault(span.start_offset, too_many_entries()));
                }
                if !seen.insert(key.clone()) {
                    return Err(self.fault(span.start_offset, format!("`{key}` is given twice")));
                }
                Ok(Entry { key, key_span: self.span(span), node: self.node(value)? })
            })
            .collect()
    }
}
