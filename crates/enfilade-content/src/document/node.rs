//! The tree of values.

use std::sync::Arc;

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::spelling::respelt;
use super::{Origin, Place, Source};
use crate::{Problem, Problems, limits};

pub(crate) type Table = IndexMap<String, Node>;

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Switch(bool),
    Whole(i128),
    Decimal(f64),
    Text(String),
    /// No key takes one.
    Date,
    /// Shared, since lists are the bulk of what `extends` copies.
    List(Arc<Vec<Node>>),
    Table(Table),
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub value: Value,
    /// Its key and, if that is on one line with it, its value.
    pub place: Place,
}

impl Node {
    pub fn new(value: Value, place: &Place) -> Self {
        Self { value, place: place.clone() }
    }

    pub fn empty_table(place: &Place) -> Self {
        Self::new(Value::Table(Table::new()), place)
    }

    pub fn parse(source: &Arc<Source>) -> Result<Self, Problems> {
        // A value takes a hundred times more memory than the two bytes that can write it.
        if super::syntax::most_values(source.text()) > limits::VALUES {
            let cause = format!("the file is past the limit of {} values", limits::VALUES);
            return Err(Problem::new(cause).at(&Place::new(source, 0..0)).into());
        }
        let (root, errors) = DeTable::parse_recoverable(source.text());
        if !errors.is_empty() {
            return Err(super::syntax::faults(&errors, source));
        }
        Ok(Self::from_toml(Spanned::new(0..0, DeValue::Table(root.into_inner())), source))
    }

    pub fn from_toml(toml: Spanned<DeValue>, source: &Arc<Source>) -> Self {
        let place = Place::new(source, toml.span());
        let value = match toml.into_inner() {
            DeValue::Boolean(on) => Value::Switch(on),
            DeValue::Integer(digits) => i128::from_str_radix(digits.as_str(), digits.radix())
                .map_or(Value::Decimal(f64::INFINITY), Value::Whole),
            DeValue::Float(digits) => Value::Decimal(digits.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::String(text) => Value::Text(text.into_owned()),
            DeValue::Datetime(_) => Value::Date,
            DeValue::Array(items) => {
                Value::List(Arc::new(items.into_iter().map(|item| Self::from_toml(item, source)).collect()))
            }
            DeValue::Table(table) => {
                let entries = table.into_iter().map(|(key, value)| {
                    let mut node = Self::from_toml(value, source);
                    node.place.span.start = node.place.span.start.min(key.span().start);
                    (key.into_inner().into_owned(), node)
                });
                Value::Table(entries.collect())
            }
        };
        Self { value, place }
    }

    /// A tree that was never written as TOML. All of it is blamed on one place.
    pub fn from_json(json: &serde_json::Value, place: &Place) -> Self {
        use serde_json::Value as Json;
        let value = match json {
            Json::Null => Value::Decimal(f64::NAN),
            Json::Bool(on) => Value::Switch(*on),
            Json::Number(number) => Value::Decimal(number.as_f64().unwrap_or(f64::NAN)),
            Json::String(text) => Value::Text(text.clone()),
            Json::Array(items) => {
                Value::List(Arc::new(items.iter().map(|item| Self::from_json(item, place)).collect()))
            }
            Json::Object(entries) => {
                let given = entries.iter().filter(|(_, value)| !value.is_null());
                Value::Table(given.map(|(key, value)| (key.clone(), Self::from_json(value, place))).collect())
            }
        };
        Self::new(value, place)
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// The number or switch that an option's text stands for, such as `.5` or `False`. It is kept as text until one is
    /// wanted, since it may be meant as a name.
    pub fn as_figure(&self) -> Option<Self> {
        let word = self.text().filter(|_| matches!(self.place.source.origin, Origin::Option | Origin::Recording))?;
        let value = Self::from_toml(DeValue::parse(&respelt(word)?).ok()?, &self.place.source).value;
        Some(Self::new(value, &self.place))
    }

    pub fn table(&self) -> Option<&Table> {
        if let Value::Table(table) = &self.value { Some(table) } else { None }
    }

    pub fn table_mut(&mut self) -> Option<&mut Table> {
        if let Value::Table(table) = &mut self.value { Some(table) } else { None }
    }

    /// Nothing, unless it is a list.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// The value of a table's key, or the item of a list with this index.
    pub fn get(&self, step: &str) -> Option<&Node> {
        self.table().map_or_else(|| self.items().get(step.parse::<usize>().ok()?), |table| table.get(step))
    }

    pub fn get_mut(&mut self, step: &str) -> Option<&mut Node> {
        match &mut self.value {
            Value::Table(table) => table.get_mut(step),
            Value::List(items) => Arc::make_mut(items).get_mut(step.parse::<usize>().ok()?),
            _ => None,
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// Its `name` key, by which an item of a list is known.
    pub fn name(&self) -> Option<&str> {
        self.get("name")?.text()
    }

    pub fn insert(&mut self, key: &str, value: Node) {
        if let Some(table) = self.table_mut() {
            table.insert(key.to_owned(), value);
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        self.table_mut()?.shift_remove(key)
    }

    /// Lays another tree over this one. Tables merge key by key; anything else is replaced.
    pub fn overlay(&mut self, top: Node) {
        match (&mut self.value, top.value) {
            (Value::Table(below), Value::Table(above)) => {
                for (key, node) in above {
                    match below.get_mut(&key) {
                        Some(old) => old.overlay(node),
                        None => drop(below.insert(key, node)),
                    }
                }
            }
            (below, above) => *below = above,
        }
        self.place = top.place;
    }

    /// What it is, to end the sentence "must be …, not".
    pub fn describe(&self) -> String {
        match &self.value {
            Value::Switch(on) => on.to_string(),
            Value::Whole(number) => number.to_string(),
            Value::Decimal(number) => format!("{number:?}"),
            Value::Text(text) if self.as_figure().is_some() => format!("{text:.40}"),
            Value::Text(text) => format!("the text \"{text:.40}\""),
            Value::Date => "a date".to_owned(),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Table(_) => "a table".to_owned(),
        }
    }
}
