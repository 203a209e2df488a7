//! Pilots and turrets put each of the armoury's weapons to its use.

use enfilade::{Audience, EventKind, Hold, Relation, WeaponId};
use enfilade_content::{Battle, Content, Options, Scenario};

const WEAPONS: [&str; 11] = [
    "shotgun",
    "railgun",
    "minigun",
    "emp_cannon",
    "ion_snare",
    "leech_beam",
    "proximity_mine",
    "proximity_flak",
    "repair_beam",
    "cluster_shell",
    "shockwave",
];

/// The weapons that reached a ship which they are for in the last tick. A submunition counts as its shell.
fn landed(battle: &Battle) -> impl Iterator<Item = WeaponId> {
    battle.world.events().iter().filter_map(|event| {
        let (EventKind::Hit { contact, .. } | EventKind::Glanced { contact, .. }) = event.kind else { return None };
        let (world, weapon) = (&battle.world, contact.weapon?);
        let wanted =
            if world.catalog()[weapon].audience() == Audience::Allies { Relation::Ally } else { Relation::Hostile };
        let weapon = if weapon == WeaponId::of("cluster_dart") { WeaponId::of("cluster_shell") } else { weapon };
        (world.relation(contact.by?.team, world.ship(contact.ship).ok()?.team) == wanted).then_some(weapon)
    })
}

#[test]
fn each_weapon_has_a_look_and_a_sound_of_its_own() {
    let content = Content::stock();
    let looks = WEAPONS.map(|key| content.looks.look_of(&content.catalog[WeaponId::of(key)]).unwrap());
    for (index, look) in looks.iter().enumerate() {
        let is_like = |other: &&enfilade_looks::LookDef| other.sound == look.sound || other.colour == look.colour;
        assert!(look.sound.is_some() && !looks[..index].iter().any(is_like), "{}", WEAPONS[index]);
    }
}

#[test]
fn in_the_armoury_every_weapon_lands_and_the_minigun_overheats() {
    let (mut unused, mut has_overheated) = (WEAPONS.to_vec(), false);
    for seed in 1..=3 {
        let mut battle =
            Scenario::load("armoury", &Options { seed: Some(seed), ..Options::default() }).unwrap().start();
        let minigun = battle.ships().next().unwrap().1;
        // Whether its pilot ever holds a burst for long enough is chance, so its player does.
        battle.world.command(minigun, enfilade::Command::Fire(3.0)).unwrap();
        while !battle.is_over() && (!unused.is_empty() || !has_overheated) {
            battle.world.tick();
            landed(&battle).for_each(|weapon| unused.retain(|key| WeaponId::of(key) != weapon));
            let mut mounts = battle.world.mounts(minigun).into_iter().flatten();
            has_overheated |= mounts.any(|mount| mount.hold == Some(Hold::Overheated));
        }
    }
    assert!(unused.is_empty() && has_overheated, "{unused:?} never landed; overheated: {has_overheated}");
}

#[test]
fn a_pilot_lands_each_weapon_from_every_kind_of_mount() {
    let mounts = [
        r#"guns = [{ weapon = "W", at = [0, 0, -6] }]"#,
        r#"racks = [{ weapon = "W", at = [0, 0, -6] }]"#,
        r#"turrets = [{ weapon = "W", kind = "spinning", at = [0, 0, -6] }]"#,
        r#"turrets = [{ weapon = "W", at = [0, 6, 0] }]"#,
        r#"turrets = [{ weapon = "W", kind = "missile", at = [0, 6, 0] }]"#,
    ];
    let mut failures = Vec::new();
    for (key, mount) in WEAPONS.into_iter().flat_map(|key| mounts.map(|mount| (key, mount.replace('W', key)))) {
        let text = format!(
            r#"format = 1
            duration = 120
            spawn = [
                {{ ship = "tester", team = "blue" }},
                {{ ship = "chaser", team = "red", at = [100, 0, -600] }},
                {{ name = "ally", ship = "chaser", team = "blue", at = [-600, 0, 900], order = "drift" }},
            ]
            script = [{{ ship = "ally", armour = 100 }}]
            weapons.{key} = {{ extends = "{key}", rack_size = 20 }}
            weapons.tickler = {{ speed = 400, lifetime = 0.4, fire_rate = 1, damage = 0 }}
            ships.chaser = {{ max_speed = 70, radius = 8, shield = 50, armour = 1000, guns = [{{ weapon = "tickler" }}] }}
            ships.tester = {{ max_speed = 60, radius = 5, armour = 1000, {mount} }}"#
        );
        let mut battle = Scenario::parse(&text, "mounts.toml", &Options::default()).unwrap().start();
        while !battle.is_over() && !landed(&battle).any(|weapon| weapon == WeaponId::of(key)) {
            battle.world.tick();
        }
        failures.extend(battle.is_over().then_some(mount));
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
