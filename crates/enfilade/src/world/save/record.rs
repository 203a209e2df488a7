//! Ties each record of the schema to what the engine holds, so that the two can differ.

use crate::base::Digest;

/// The stored form of a `Live`.
pub(super) trait Record<Live> {
    fn store(live: &Live) -> Self;
    fn restore(self) -> Live;
    /// Hashes all that `store` would keep, without making the record.
    fn hash(live: &Live, digest: &mut Digest);
}

impl<Live, R: Record<Live>> Record<Vec<Live>> for Vec<R> {
    fn store(live: &Vec<Live>) -> Self {
        live.iter().map(R::store).collect()
    }

    fn restore(self) -> Vec<Live> {
        self.into_iter().map(R::restore).collect()
    }

    fn hash(live: &Vec<Live>, digest: &mut Digest) {
        digest.add(&live.len());
        live.iter().for_each(|item| R::hash(item, digest));
    }
}

impl<Live, R: Record<Live>> Record<Option<Live>> for Option<R> {
    fn store(live: &Option<Live>) -> Self {
        live.as_ref().map(R::store)
    }

    fn restore(self) -> Option<Live> {
        self.map(R::restore)
    }

    fn hash(live: &Option<Live>, digest: &mut Digest) {
        digest.add(&live.is_some());
        live.iter().for_each(|item| R::hash(item, digest));
    }
}

/// Declares a record of a struct's fields. Those after `;` are not stored, and are restored as given.
///
/// A field with a type is stored as it is, and one with `as` through another record. A field that the engine gains
/// does not compile until it is listed.
macro_rules! record {
    ($($Record:ident = $Live:ident {
        $($field:ident $(: $plain:ty)? $(as $nested:ty)?),+ $(; $($cache:ident = $fresh:expr),+)?
    })+) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(super) struct $Record {
            $($field: $($plain)? $($nested)?),+
        }

        impl Record<$Live> for $Record {
            fn store(live: &$Live) -> Self {
                Self { $($field: $(<$plain>::clone(&live.$field))? $(<$nested>::store(&live.$field))?),+ }
            }

            fn restore(self) -> $Live {
                $Live { $($field: $(<$nested>::restore)?(self.$field),)+ $($($cache: $fresh),+)? }
            }

            fn hash(live: &$Live, digest: &mut $crate::base::Digest) {
                $($(digest.add(&live.$field as &$plain))? $(<$nested>::hash(&live.$field, digest))?;)+
            }
        }
    )+};
}
pub(crate) use record;

/// Likewise for an enum. Named fields are stored as they are, and a lone one through a record.
macro_rules! variants {
    ($($Record:ident = $Live:ident {
        $($Variant:ident $({ $($field:ident: $plain:ty),+ })? $(($inner:ident as $nested:ty))?),+
    })+) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        enum $Record {
            $($Variant $({ $($field: $plain),+ })? $(($nested))?),+
        }

        impl Record<$Live> for $Record {
            fn store(live: &$Live) -> Self {
                match live {
                    $($Live::$Variant $({ $($field),+ })? $(($inner))? =>
                        Self::$Variant $({ $($field: *$field),+ })? $((<$nested>::store($inner)))?),+
                }
            }

            fn restore(self) -> $Live {
                match self {
                    $(Self::$Variant $({ $($field),+ })? $(($inner))? =>
                        $Live::$Variant $({ $($field),+ })? $(($inner.restore()))?),+
                }
            }

            fn hash(live: &$Live, digest: &mut $crate::base::Digest) {
                digest.add(&Self::store(live));
            }
        }
    )+};
}
pub(crate) use variants;
