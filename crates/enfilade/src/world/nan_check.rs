//! Looks at every number in a state, whatever field holds it, so that a new field needs no check of its own.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::state::State;
use crate::base::Result;

impl State {
    /// Whether no number is NaN, which spreads through a battle and whose bits differ from one processor to the next.
    pub(super) fn is_free_of_nan(&self) -> bool {
        rmp_serde::to_vec(self).is_ok_and(|bytes| rmp_serde::from_slice::<Sound>(&bytes).is_ok())
    }
}

/// Any value, which is read only if it holds no NaN.
struct Sound;

impl<'de> Deserialize<'de> for Sound {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($kind:ty)?)),+) => {
        $(fn $visit<E>(self $(, _: $kind)?) -> Result<Self, E> {
            Ok(self)
        })+
    };
}

impl<'de> Visitor<'de> for Sound {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("plain data")
    }

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_str(&str), visit_bytes(&[u8]));

    fn visit_f64<E: Error>(self, value: f64) -> Result<Self, E> {
        if value.is_nan() { Err(E::custom("NaN")) } else { Ok(self) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        while entries.next_entry::<Self, Self>()?.is_some() {}
        Ok(self)
    }
}
