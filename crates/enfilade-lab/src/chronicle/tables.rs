//! The rows of the page's tables.

use std::collections::BTreeMap;

use enfilade::{Catalog, Hold, WeaponId};
use serde_json::{Value, json};

use crate::{Fate, Report, ShipReport};

/// The most rows of weapons, and of kills.
const WEAPONS: usize = 40;
const KILLS: usize = 300;
/// The `--series-N` colour of firing, and then those of the commonest reasons not to.
const HOLD_COLOURS: [usize; 8] = [2, 0, 3, 1, 4, 5, 6, 7];

fn cut_short(rows: impl ExactSizeIterator<Item = Value>, most: usize) -> Value {
    let more = rows.len().saturating_sub(most);
    json!({ "rows": rows.take(most).collect::<Vec<_>>(), "more": more })
}

/// Most damage first.
pub(super) fn weapons(report: &Report) -> Value {
    let mut weapons: Vec<_> = report.weapons.iter().collect();
    weapons.sort_by(|a, b| b.damage.total_cmp(&a.damage));
    let most = weapons.first().map_or(0.0, |weapon| weapon.damage).max(1.0);
    let row = |weapon: &&crate::WeaponReport| {
        json!({
            "name": weapon.name,
            "shots": weapon.shots_fired,
            "hits": weapon.hits,
            "accuracy": weapon.accuracy(),
            "damage": weapon.damage.min(f64::MAX).round(),
            "share": (weapon.damage / most).max(0.0),
            "kills": weapon.kills,
        })
    };
    cut_short(weapons.iter().map(row), WEAPONS)
}

/// For each weapon, the share of its mounts' time that went in each way.
pub(super) fn holds(seconds: &BTreeMap<(WeaponId, Option<Hold>), f64>, catalog: &Catalog) -> Value {
    let (mut by_weapon, mut reasons) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, f64>::new());
    for (&(weapon, hold), &seconds) in seconds.iter().filter(|(_, seconds)| **seconds > 0.0) {
        by_weapon.entry(weapon).or_default().push((hold, seconds));
    }
    let mut weapons: Vec<_> =
        catalog.weapons().filter_map(|weapon| Some((weapon, by_weapon.remove(&weapon.id)?))).collect();
    for (_, spells) in &mut weapons {
        let total: f64 = spells.iter().map(|(_, seconds)| seconds).sum();
        spells.iter_mut().for_each(|(_, seconds)| *seconds /= total);
        spells.sort_by(|a, b| a.0.is_some().cmp(&b.0.is_some()).then(b.1.total_cmp(&a.1)));
        spells.iter().filter_map(|&(hold, share)| Some((hold?, share))).for_each(|(hold, share)| {
            *reasons.entry(hold).or_default() += share;
        });
    }
    let mut reasons: Vec<_> = reasons.into_iter().collect();
    reasons.sort_by(|a, b| b.1.total_cmp(&a.1));
    let coloured: Vec<_> =
        [None].into_iter().chain(reasons.iter().map(|(hold, _)| Some(*hold))).zip(HOLD_COLOURS).collect();

    let spell = |hold: Option<Hold>, share: f64| {
        let colour = coloured.iter().find(|(own, _)| *own == hold);
        json!({
            "reason": hold.map_or("firing, or between shots".to_owned(), |hold| hold.to_string()),
            "colour": colour.map_or("faint".to_owned(), |(_, colour)| format!("series-{colour}")),
            "share": share,
        })
    };
    let row = |(weapon, spells): &(&enfilade::Weapon, Vec<(Option<Hold>, f64)>)| {
        json!({
            "name": weapon.name(),
            "spells": spells.iter().map(|&(hold, share)| spell(hold, share)).collect::<Vec<_>>(),
            "commonest": spells.iter().find(|(hold, _)| hold.is_some()).map(|&(hold, share)| spell(hold, share)),
        })
    };
    let mut table = cut_short(weapons.iter().map(row), WEAPONS);
    table["legend"] = coloured.iter().map(|&(hold, _)| spell(hold, 0.0)).collect();
    table["has_others"] = (reasons.len() >= coloured.len()).into();
    table
}

/// In order of time.
pub(super) fn kills(report: &Report, catalog: &Catalog, colours: &BTreeMap<&str, usize>) -> Value {
    let by_name: BTreeMap<_, _> = report.ships.iter().map(|ship| (&ship.name, ship)).collect();
    let mut lost: Vec<_> = report.ships.iter().filter(|ship| ship.combatant && ship.fate == Fate::Destroyed).collect();
    let time = |ship: &ShipReport| ship.lost_at.unwrap_or_default();
    lost.sort_by(|a, b| time(a).total_cmp(&time(b)));
    let named = |ship: &ShipReport| {
        let kind = catalog.ship(enfilade::ShipTypeId::of(&ship.kind)).map(|kind| kind.name());
        json!({ "name": ship.name, "kind": kind, "colour": colours.get(&*ship.team).unwrap_or(&0) })
    };
    let row = |ship: &&ShipReport| {
        let weapon = ship.destroyed_with.as_ref().and_then(|key| catalog.weapon(WeaponId::of(key)));
        json!({
            "time": (time(ship) * 10.0).round() / 10.0,
            "ship": named(ship),
            "by": ship.destroyed_by.as_ref().and_then(|name| by_name.get(name)).map(|by| named(by)),
            "weapon": weapon.map(|weapon| weapon.name()),
        })
    };
    cut_short(lost.iter().map(row), KILLS)
}
