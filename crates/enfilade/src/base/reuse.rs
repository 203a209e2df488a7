//! Copies that keep their memory, which is what makes a rollback cheap.

/// Implements `Clone` for a struct so that `clone_from` reuses the memory of the named fields, as a derive does not.
///
/// Name every field that is not `Copy`: leaving one out does not compile. The others are copied without being named.
macro_rules! clone_reusing {
    ($name:ident: $($field:ident),+ $(,)?) => {
        #[allow(clippy::needless_update, reason = "a field that is added later needs no mention")]
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)+ ..*self }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
                *self = Self { $($field: std::mem::take(&mut self.$field),)+ ..*source };
            }
        }
    };
}
pub(crate) use clone_reusing;
