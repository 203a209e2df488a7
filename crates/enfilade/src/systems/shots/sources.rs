//! Who fired a shot and with what, kept once for all the shots of a gun.

use crate::base::clone_reusing;
use crate::systems::hits::Source;

/// Entries are not counted, which would cost a cache miss as each shot ends. Each knows when its last shot must have.
#[derive(Debug, Default)]
pub(crate) struct Sources {
    entries: Vec<Entry>,
    free: Vec<u32>,
    /// The length at which it is next worth looking for entries to free.
    collect_at: usize,
}
clone_reusing!(Sources: entries, free);

#[derive(Clone, Copy, Debug)]
struct Entry {
    source: Source,
    /// It is `None` on the free list.
    last_step: Option<u64>,
}

impl Sources {
    pub fn get(&self, index: u32) -> &Source {
        &self.entries[index as usize].source
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Source> {
        self.entries.iter().map(|entry| &entry.source)
    }

    /// The entry for a shot that lives from `step` to `last_step`. `hint` is the one that its gun used last.
    pub fn claim(&mut self, source: Source, hint: u32, step: u64, last_step: u64) -> u32 {
        if let Some(Entry { source: known, last_step: Some(until) }) = self.entries.get_mut(hint as usize)
            && *known == source
        {
            *until = last_step.max(*until);
            return hint;
        }
        if self.free.is_empty() && self.entries.len() >= self.collect_at {
            for (entry, index) in self.entries.iter_mut().zip(0..) {
                self.free.extend(entry.last_step.take_if(|last| *last < step).map(|_| index));
            }
            self.collect_at = (self.entries.len() - self.free.len()) * 3 / 2 + 16;
        }
        let entry = Entry { source, last_step: Some(last_step) };
        let index = self.free.pop().unwrap_or(self.entries.len() as u32);
        match self.entries.get_mut(index as usize) {
            Some(reused) => *reused = entry,
            None => self.entries.push(entry),
        }
        index
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + size_of_val(&self.free[..])
    }
}
