//! Ties each record of the schema to what the engine holds, so that the two can differ.

/// The stored form of a `Live`.
pub(super) trait Record<Live> {
    fn store(live: &Live) -> Self;
    fn restore(self) -> Live;
}

impl<Live, R: Record<Live>> Record<Vec<Live>> for Vec<R> {
    fn store(live: &Vec<Live>) -> Self {
        live.iter().map(R::store).collect()
    }

    fn restore(self) -> Vec<Live> {
        self.into_iter().map(R::restore).collect()
    }
}

impl<Live, R: Record<Live>> Record<Option<Live>> for Option<R> {
    fn store(live: &Option<Live>) -> Self {
        live.as_ref().map(R::store)
    }

    fn restore(self) -> Option<Live> {
        self.map(R::restore)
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
        }
    )+};
}
pub(crate) use variants;
