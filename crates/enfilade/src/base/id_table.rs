//! Types by id. Every ship looks its own up in every phase, and an id is a hash already, so this is one probe.

/// An id whose bits are evenly spread.
pub(crate) trait Hashed: Copy + PartialEq {
    fn bits(self) -> u64;
}

#[derive(Clone, Debug)]
pub(crate) struct IdTable<K, V> {
    /// A power of two in number, and at most a quarter full.
    slots: Vec<Option<(K, V)>>,
    order: Vec<K>,
}

impl<K, V> Default for IdTable<K, V> {
    fn default() -> Self {
        Self { slots: vec![None], order: Vec::new() }
    }
}

impl<K: Hashed, V> IdTable<K, V> {
    /// The slot that holds this id, or else the one that would.
    #[inline(always)]
    fn slot(&self, id: K) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = id.bits() as usize & mask;
        while self.slots[slot].as_ref().is_some_and(|(held, _)| *held != id) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[inline(always)]
    pub fn get(&self, id: K) -> Option<&V> {
        self.slots[self.slot(id)].as_ref().map(|(_, value)| value)
    }

    pub fn insert(&mut self, id: K, value: V) {
        if self.get(id).is_none() {
            self.order.push(id);
        }
        let mut displaced = Vec::new();
        if self.order.len() * 4 > self.slots.len() {
            displaced = std::mem::take(&mut self.slots);
            self.slots.resize_with(self.order.len().next_power_of_two() * 8, || None);
        }
        for (id, value) in displaced.into_iter().flatten().chain([(id, value)]) {
            let slot = self.slot(id);
            self.slots[slot] = Some((id, value));
        }
    }

    /// In the order added.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &V> {
        self.order.iter().map(|&id| &self[id])
    }
}

impl<K: Hashed, V> std::ops::Index<K> for IdTable<K, V> {
    type Output = V;

    #[inline(always)]
    fn index(&self, id: K) -> &V {
        self.get(id).expect("the id is from another catalog")
    }
}

impl<K: Hashed, V> FromIterator<(K, V)> for IdTable<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut table = Self::default();
        entries.into_iter().for_each(|(id, value)| table.insert(id, value));
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Hashed for u64 {
        fn bits(self) -> u64 {
            self
        }
    }

    #[test]
    fn ids_that_all_want_the_last_slot_are_found_and_keep_their_order() {
        let id = |number: u64| number << 32 | 0xFFFF_FFFF;
        let table: IdTable<u64, u64> = (0..100).map(|number| (id(number), number)).collect();
        assert!(table.values().copied().eq(0..100));
        assert_eq!((table.get(id(37)), table.get(id(100))), (Some(&37), None));
    }
}
