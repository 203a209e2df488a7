//! Decodes a tree into the engine's own types, with errors in a designer's words.

use std::fmt::{self, Display};

use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::{Node, Value};

#[derive(Debug)]
pub(super) struct Error {
    /// The steps to the value at fault, innermost first.
    pub trail: Vec<String>,
    pub kind: ErrorKind,
}

#[derive(Debug)]
pub(super) enum ErrorKind {
    UnknownKey(&'static [&'static str]),
    UnknownChoice(String, &'static [&'static str]),
    MissingKey(&'static str),
    Other(String),
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self { trail: Vec::new(), kind }
    }
}

impl Error {
    fn within(mut self, step: impl Display) -> Self {
        self.trail.push(step.to_string());
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            ErrorKind::UnknownKey(_) => f.write_str("is an unknown key"),
            ErrorKind::UnknownChoice(choice, _) => write!(f, "has an unknown value, \"{choice}\""),
            ErrorKind::MissingKey(key) => write!(f, "lacks the key `{key}`"),
            ErrorKind::Other(cause) => f.write_str(cause),
        }
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: Display>(cause: T) -> Self {
        ErrorKind::Other(format!("is not valid: {cause}")).into()
    }

    fn unknown_field(_: &str, known: &'static [&'static str]) -> Self {
        ErrorKind::UnknownKey(known).into()
    }

    fn unknown_variant(choice: &str, known: &'static [&'static str]) -> Self {
        ErrorKind::UnknownChoice(choice.to_owned(), known).into()
    }

    fn missing_field(key: &'static str) -> Self {
        ErrorKind::MissingKey(key).into()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Decoder<'a> {
    pub node: &'a Node,
    /// Keys of this table that something else reads.
    pub skip: &'a [&'a str],
}

impl Decoder<'_> {
    fn wanted(self, what: impl Display) -> Error {
        ErrorKind::Other(format!("must be {what}, not {}", self.node.describe())).into()
    }

    fn any_if<'de, V: Visitor<'de>>(self, fits: bool, what: impl Display, visitor: V) -> Result<V::Value, Error> {
        if fits { self.deserialize_any(visitor) } else { Err(self.wanted(what)) }
    }

    fn whole<T: TryFrom<i128> + Display>(self, least: T, most: T) -> Result<T, Error> {
        let number = match self.node.as_figure().as_ref().unwrap_or(self.node).value {
            Value::Whole(number) => number,
            Value::Decimal(number) if number.fract() == 0.0 => number as i128,
            _ => return Err(self.wanted("a whole number")),
        };
        let (side, limit) = if number < 0 { ("least", least) } else { ("most", most) };
        T::try_from(number).map_err(|_| self.wanted(format_args!("at {side} {limit}")))
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty),+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.whole(<$type>::MIN, <$type>::MAX)?)
        }
    )+};
}

macro_rules! only {
    ($($($method:ident)+: $pattern:pat => $what:literal),+) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            let fits = |node: &Node| matches!(node.value, $pattern);
            match (!fits(self.node)).then(|| self.node.as_figure()).flatten() {
                Some(node) => Decoder { node: &node, skip: &[] }.any_if(fits(&node), $what, visitor),
                None => self.any_if(fits(self.node), $what, visitor),
            }
        }
    )+)+};
}

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for Decoder<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.node.value {
            Value::Switch(on) => visitor.visit_bool(*on),
            Value::Whole(number) => match i64::try_from(*number) {
                Ok(number) => visitor.visit_i64(number),
                Err(_) => visitor.visit_f64(*number as f64),
            },
            Value::Decimal(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::Date => Err(self.wanted("a number or text")),
            Value::List(items) => visitor.visit_seq(Items(items.iter().enumerate())),
            Value::Table(table) => visitor.visit_map(Entries { rest: table.iter(), skip: self.skip, pending: None }),
        }
    }

    whole_numbers!(
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64
    );

    only!(
        deserialize_bool: Value::Switch(_) => "true or false",
        deserialize_f32 deserialize_f64: Value::Whole(_) | Value::Decimal(_) => "a number",
        deserialize_str deserialize_string: Value::Text(_) => "text in quotes",
        deserialize_seq: Value::List(_) => "a list",
        deserialize_map: Value::Table(_) => "a table"
    );

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.any_if(self.node.items().len() == length, format_args!("a list of {length}"), visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: Names, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, choices: Names, visitor: V) -> Result<V::Value, Error> {
        match &self.node.value {
            Value::Text(choice) => {
                // `Warp In` can only mean `warp_in`.
                let plain = choice.trim().to_lowercase().replace([' ', '-'], "_");
                let meant = choices.iter().copied().find(|known| *known == plain);
                visitor.visit_enum(meant.unwrap_or(choice).into_deserializer())
            }
            Value::Table(table) if table.len() == 1 => {
                let entries = Entries { rest: table.iter(), skip: &[], pending: None };
                visitor.visit_enum(de::value::MapAccessDeserializer::new(entries))
            }
            _ => Err(self.wanted(format_args!("one of \"{}\"", choices.join("\", \"")))),
        }
    }

    serde::forward_to_deserialize_any! { i8 i16 char bytes byte_buf unit unit_struct identifier ignored_any }
}

struct Items<'a>(std::iter::Enumerate<std::slice::Iter<'a, Node>>);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let decode = |(index, node)| seed.deserialize(Decoder { node, skip: &[] }).map_err(|error| error.within(index));
        self.0.next().map(decode).transpose()
    }
}

struct Entries<'a> {
    rest: indexmap::map::Iter<'a, String, Node>,
    skip: &'a [&'a str],
    pending: Option<(&'a String, &'a Node)>,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.pending = self.rest.find(|(key, _)| !self.skip.contains(&key.as_str()));
        let Some((key, _)) = self.pending else { return Ok(None) };
        seed.deserialize(key.as_str().into_deserializer()).map(Some).map_err(|error: Error| error.within(key))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let (key, node) = self.pending.take().ok_or_else(|| <Error as de::Error>::custom("a value has no key"))?;
        seed.deserialize(Decoder { node, skip: &[] }).map_err(|error| error.within(key))
    }
}
