//! Which guns the trigger fires.

use super::armament::Armament;
use crate::base::{Error, Result};
use crate::defs::{Catalog, Mount, Rules, ShipType};

fn group_count(kind: &ShipType, rules: &Rules) -> u16 {
    kind.groups.len().min(rules.max_gun_groups as usize) as u16
}

impl Armament {
    pub fn next_group(&mut self, kind: &ShipType, rules: &Rules) {
        if !std::mem::take(&mut self.full_guns) {
            self.group = (self.group + 1) % group_count(kind, rules).max(1);
        }
    }

    pub fn select_group(&mut self, group: u16, kind: &ShipType, rules: &Rules) -> Result<()> {
        if group >= group_count(kind, rules) {
            return Err(Error::Refused("the ship has no such gun group"));
        }
        (self.group, self.full_guns) = (group, false);
        Ok(())
    }

    pub fn set_full_guns(&mut self, on: bool, kind: &ShipType) -> Result<()> {
        if on && kind.groups.len() < 2 {
            return Err(Error::Refused("full guns needs two or more gun groups"));
        }
        if let ([first, second], true) = (&kind.groups[..], on && !self.full_guns) {
            // Two groups fall into step, and fire as one.
            let later =
                self.guns[usize::from(first.leader)].ready_at.max(self.guns[usize::from(second.leader)].ready_at);
            let members = [Some(first.leader), first.partner, Some(second.leader), second.partner];
            members.into_iter().flatten().for_each(|gun| self.guns[usize::from(gun)].ready_at = later);
        }
        self.full_guns = on;
        Ok(())
    }

    pub fn is_selected(&self, mount: &Mount) -> bool {
        mount.group.is_some_and(|group| self.full_guns || group == self.group)
    }

    pub fn fires_in_turn(&self, kind: &ShipType) -> bool {
        let is_pair = kind.groups.get(usize::from(self.group)).is_some_and(|group| group.partner.is_some());
        is_pair && !self.full_guns && !self.synchronised
    }

    /// The mount of the selected gun whose shots are fastest, which is the one that a ship leads with.
    pub fn leading_gun(&self, kind: &ShipType, catalog: &Catalog) -> Option<usize> {
        let selected = (0..self.guns.len()).filter(|&mount| self.is_selected(&kind.mounts[mount]));
        let pace = |mount: usize| catalog[self.guns[mount].weapon].def.speed * self.guns[mount].scale.speed;
        selected.min_by(|&a, &b| pace(b).total_cmp(&pace(a)))
    }
}
