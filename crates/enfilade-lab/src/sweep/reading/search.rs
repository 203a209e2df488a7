//! Finds the layout that a file was written in, when its columns have been moved, added to or put in another case.

use std::sync::LazyLock;

use csv::StringRecord;
use itertools::Itertools;

use super::cells::{Sort, readings};
use super::layout::{Layout, ROW_EFFORT, after, name};
use crate::limits;
use crate::sweep::results::{OUTCOME, WON};

/// Whether a column is named as a path into a scenario is.
fn may_be_key(name: &str) -> bool {
    static SCHEMA: LazyLock<serde_json::Value> = LazyLock::new(enfilade_content::schema);
    let first = name.split('.').next().unwrap_or_default().trim().trim_matches('"').to_lowercase();
    first != "seed" && SCHEMA["properties"].get(first).is_some()
}

/// The letter cases that a name, or one step of a key, may have had.
fn cases(word: &str) -> Vec<String> {
    let capital = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let lower = word.to_lowercase();
    let title = lower.split_inclusive([' ', '_', '-']).map(capital).collect();
    [word.to_owned(), lower.clone(), capital(&lower), title, word.to_uppercase()].into_iter().unique().collect()
}

impl Layout {
    /// At the first row, finds which columns are keys, and the order and the letter case that keys and teams had.
    pub fn settle(&mut self, record: &StringRecord, effort: &mut usize) {
        if std::mem::replace(&mut self.is_settled, true) || self.agreeing(record, &mut { ROW_EFFORT }).is_some() {
            return;
        }
        let keys = self.header.iter().map(name).enumerate().filter(|(_, key)| may_be_key(key));
        self.keys = keys.map(|(at, key)| (at, key.to_owned())).take(2 * limits::KEYS).collect();
        if name(&self.header[self.outcome[0]]) != OUTCOME[0] {
            let names = self.keys.iter_mut().map(|(_, key)| key).chain(self.teams.iter_mut().map(|(_, team)| team));
            names.for_each(|name| *name = name.to_lowercase());
        }
        // A user's own pair of columns, such as `Won.pct` and `Left.pct`, holds other things than a team's do.
        let is_score = |at: usize| {
            let cell = readings(Sort::Whole, record.get(at).unwrap_or_default(), "");
            cell.iter().any(|won| matches!(won.as_str(), "0" | "1"))
        };
        let mut own = self.clone();
        own.teams.retain(|([won, _], _)| is_score(*won));
        // A short time could be a rounding of many others, and seldom is.
        if let Some(found) = [1, usize::MAX].into_iter().find_map(|times| own.search(record, times, effort)) {
            *self = found;
        }
    }

    /// It tries the likeliest `times` readings of the time with each layout.
    fn search(&self, record: &StringRecord, times: usize, effort: &mut usize) -> Option<Self> {
        /// Of one key.
        const SPELLINGS: usize = 32;
        let key_spellings = |(_, key): &(usize, String)| {
            let steps: Vec<_> = key.split('.').collect();
            // Such as `dart` in `ships.dart.armour`, or `plate` in `weapons.slug.versus.plate`.
            let is_users = |index| (1..steps.len() - 1).contains(&index) || index > 2;
            let spell =
                |(index, step): (_, &&str)| if is_users(index) { cases(step) } else { vec![step.to_lowercase()] };
            let all = steps.iter().enumerate().map(spell).multi_cartesian_product().map(|steps| steps.join("."));
            [key.clone()].into_iter().chain(all.take(SPELLINGS)).unique().collect()
        };
        let winner = name(record.get(self.outcome[1]).unwrap_or_default());
        let team_spellings = |([won, _], team): &([usize; 2], String)| {
            let given = after(&self.header[*won], WON).unwrap_or(team).trim();
            let as_winner = (winner.to_lowercase() == given.to_lowercase()).then(|| winner.to_owned());
            as_winner.into_iter().chain([team.clone()]).chain(cases(given)).unique().collect()
        };
        let spellings: Vec<Vec<_>> =
            self.keys.iter().map(key_spellings).chain(self.teams.iter().map(team_spellings)).collect();
        // One with a dot is surely a key, and one such as `name` may be the user's own.
        let doubtful = self.keys.iter().filter(|(_, key)| !key.contains('.')).map(|(at, _)| *at);
        let mut trial = self.clone();
        for (names, dropped) in spellings.iter().multi_cartesian_product().cartesian_product(doubtful.powerset()) {
            let (keys, teams) = names.split_at(self.keys.len());
            let keys = self.keys.iter().zip(keys).map(|((at, _), &key)| (*at, key.clone()));
            let keys: Vec<_> = keys.filter(|(at, _)| !dropped.contains(at)).collect();
            let teams: Vec<_> = self.teams.iter().zip(teams).map(|((at, _), &team)| (*at, team.clone())).collect();
            for (keys, teams) in orders(keys).cartesian_product(orders(teams)) {
                (trial.keys, trial.teams) = (keys, teams);
                let mut readings = trial.readings(record);
                readings[trial.time()].truncate(times);
                if trial.pick(record, &readings, effort).is_some() {
                    return Some(trial);
                }
                *effort = effort.checked_sub(self.cost(record))?;
            }
        }
        None
    }
}

/// The most columns whose every order is soon tried.
pub(super) const FEW: usize = 4;

/// Every order of some things, starting with their own, its reverse and, of many, those that one edit leads to.
fn orders<T: Clone>(things: Vec<T>) -> impl Iterator<Item = Vec<T>> + Clone {
    let (count, reversed) = (things.len(), things.iter().rev().cloned().collect_vec());
    let shuffled = things.clone().into_iter().permutations(count).skip(1).filter(move |_| count > 2);
    let own = things.clone();
    let pairs = (0..count).cartesian_product(0..count).filter(move |(from, to)| count > FEW && from < to);
    let edited = pairs.flat_map(move |(from, to)| {
        let [mut swapped, mut later, mut earlier] = [(); 3].map(|()| own.clone());
        swapped.swap(from, to);
        later[from..=to].rotate_left(1);
        earlier[from..=to].rotate_right(1);
        [swapped, later, earlier]
    });
    [things, reversed].into_iter().take(count.clamp(1, 2)).chain(edited).chain(shuffled)
}
