//! A tree as TOML again.

use std::fmt::{self, Display};

use toml_writer::TomlWrite;

use super::{Node, Value};

/// Adds the line that gives a value to a dotted key. Such lines may come in any order.
pub(crate) fn write_entry(text: &mut String, steps: &[&str], node: &Node) {
    let keys: Vec<_> = steps.iter().map(|step| Key(step).to_string()).collect();
    *text += &format!("{} = {node}\n", keys.join("."));
}

struct Key<'a>(&'a str);

impl Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.key(self.0)
    }
}

/// As an inline value.
impl Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Switch(on) => f.value(on),
            Value::Whole(number) => f.value(number),
            Value::Decimal(number) => f.value(number),
            Value::Text(text) => f.value(text.as_str()),
            Value::Date => f.write_str("1970-01-01"),
            Value::List(items) => {
                f.open_array()?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
                }
                f.close_array()
            }
            Value::Table(table) => {
                f.open_inline_table()?;
                for (index, (key, node)) in table.iter().enumerate() {
                    write!(f, "{}{} = {node}", if index == 0 { "" } else { ", " }, Key(key))?;
                }
                f.close_inline_table()
            }
        }
    }
}
