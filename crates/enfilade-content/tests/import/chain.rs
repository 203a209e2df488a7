//! From the type lists to a pack's figures. A lepton is 0.1 m, and there are 15 frames a second.

use enfilade::{HullKind, ShipTypeId, UnitKind, WeaponId};
use enfilade_content::{ArmourKinds, Content, ImportOptions, limits};

use crate::{RULES, assert_has, assert_near, load, rules, try_import, vehicle};

#[test]
fn objects_become_units() {
    let mod_ = rules(RULES);
    assert_eq!(mod_.ship_keys(), ["OX", "WASP", "TICK", "THROWER", "NURSE", "KITE", "TOWER", "TOWERGUN"]);
    let ox = mod_.ship("OX");
    assert_eq!((ox.unit, ox.hull, ox.armour), (Some(UnitKind::Vehicle), HullKind::Pool, 400.0));
    assert_eq!((ox.max_speed, ox.armour_kind.as_deref(), ox.turrets.len()), (15.0, Some("heavy"), 1));
    let about_face = |key| mod_.content.catalog[ShipTypeId::of(key)].about_face();
    assert_eq!((about_face("OX"), about_face("TICK")), (Some(25.0 / 15.0), Some(0.0)));
    assert_eq!((mod_.ship("WASP").guns.len(), mod_.ship("KITE").altitude), (1, Some(50.0)));
    let upgrade = mod_.ship("TOWERGUN");
    assert_eq!((upgrade.armour, upgrade.turrets[0].secondary.as_deref()), (500.0, Some("Rockets")));
}

#[test]
fn speeds_step_as_the_games_do() {
    for (written, leptons) in [(4, 10), (5, 12), (10, 25), (16, 40), (30, 76), (100, 255), (1000, 255), (-5, 0)] {
        assert_eq!(vehicle(&format!("Speed={written}")).ship("A").max_speed, f64::from(leptons) * 1.5);
    }
}

#[test]
fn a_homing_weapon_keeps_its_speed_and_an_unguided_one_gets_it_from_its_range() {
    let mod_ = rules(RULES);
    let rockets = mod_.weapon("Rockets");
    assert_eq!((rockets.is_homing(), rockets.speed(), rockets.range()), (true, Some(76.0 * 1.5), 204.8));
    let flight = rockets.def.projectile;
    assert_eq!((flight.rot, flight.weave, flight.arming_time, flight.minimum_range), (8, 0.5, 0.2, 25.6));
    assert_eq!((flight.anti_air, flight.fuel_range, rockets.def.burst), (true, Some(10_000.0), 2));
    assert_eq!(rockets.def.fire_rate, 0.25);
    // floor(sqrt(1.2 × 6 × 1728)), and for the floater floor(sqrt(1.2 × 3 × 1152)).
    assert_eq!((mod_.weapon("Cannon").is_homing(), mod_.weapon("Cannon").speed()), (false, Some(111.0 * 1.5)));
    assert_eq!(mod_.weapon("Discus").speed(), Some(64.0 * 1.5));
    assert_near(mod_.weapon("Bandage").range(), 84.4);
    mod_.assert_warns(&["discards Speed=", ": Cannon"]);
    let falling = vehicle("Primary=W\n[W]\nRange=5\nSpeed=50\nProjectile=P\n[P]\nROT=-1");
    assert_eq!((falling.weapon("W").is_homing(), falling.weapon("W").speed()), (false, Some(128.0 * 1.5)));
}

#[test]
fn a_warhead_gives_whole_damage_of_at_least_one() {
    let mod_ = rules(&RULES.replace("Damage=70", "Damage=100"));
    let dealt = |key: &str, kind| mod_.weapon(key).against_armour(mod_.weapon(key).def.damage, Some(kind));
    let kinds = ["none", "wood", "light", "heavy", "concrete"];
    assert_eq!(kinds.map(|kind| dealt("Cannon", kind)), [29.0, 65.0, 75.0, 100.0, 1.0]);
    // 12.5% is read as 12%, and 40 × 0.12 is 4.8.
    assert_eq!(["none", "wood", "light"].map(|kind| dealt("Discus", kind)), [40.0, 4.0, 20.0]);
    assert_eq!(mod_.weapon("Discus").def.versus["heavy"], -0.1);
    assert_eq!(mod_.weapon("Bandage").def.damage, -50.0);
    assert_eq!(mod_.weapon("Clamp").def.limpet.unwrap().slow, 0.35);
    let ordinary = rules(&RULES.replace("LimpetFactor=35", "LimpetFactor=50%"));
    assert_eq!(ordinary.weapon("Clamp").def.limpet, None);
    ordinary.assert_warns(&["LimpetFactor", "Sticky"]);
}

#[test]
fn eleven_verses_are_red_alert_2s_kinds_of_armour() {
    let text = "Armor=Medium\nPrimary=W\n[W]\nDamage=100\nWarhead=H\n[H]\nCellSpread=.5\n\
        Verses=1%,2%,3%,4%,5%,6%,7%,8%,9%,10%,11%";
    let mod_ = vehicle(text);
    let versus = &mod_.weapon("W").def.versus;
    assert_eq!([versus["medium"], versus["wood"], versus["special_2"]], [0.05, 0.07, 0.11]);
    assert_eq!((mod_.ship("A").armour_kind.as_deref(), mod_.weapon("W").def.blast_radius), (Some("medium"), 12.8));

    // One such warhead in a Tiberian Sun mod has its first five read.
    let pasted = rules(&RULES.replace("100%,0%", "100%,0%,1%,1%,1%,1%,1%,1%"));
    assert_eq!(pasted.weapon("Cannon").def.versus["wood"], 0.65);
    let told = ImportOptions { armour_kinds: Some(ArmourKinds::Eleven), ..ImportOptions::default() };
    assert!(try_import(&[("rules.ini", RULES.as_bytes())], &told).unwrap().pack.contains("flak = 0.65"));
}

#[test]
fn a_unit_with_numbered_weapons_carries_the_first() {
    let mod_ = vehicle("Turret=yes\nTurretCount=4\nPrimary=Unused\nWeapon1=Prism\nWeapon2=Other");
    let turret = &mod_.ship("A").turrets[0];
    assert_eq!((turret.weapon.as_str(), &turret.secondary), ("Prism", &None));
}

#[test]
fn ids_match_in_any_case_and_the_first_spelling_is_the_one_read() {
    let mod_ = rules(
        "[VehicleTypes]\n1=SNIPER\n2=sniper\n3=<None>\n[Weapons]\n1=Sniper\n[InfantryTypes]\n1=SNIPER\n\
        [SNIPER]\nPrimary=SNIPER\nSecondary=NONE\nDamage=1\n[Sniper]\nDamage=2\nWarhead=H",
    );
    assert_eq!(mod_.ship_keys(), ["SNIPER", "SNIPER_infantry"]);
    assert_eq!((mod_.ship("SNIPER").guns.len(), mod_.weapon("Sniper").def.damage), (1, 2.0));
    assert_eq!(mod_.content.own_weapons().count(), 1);
}

#[test]
fn an_id_that_is_a_stock_types_key_does_not_replace_that() {
    let mod_ = rules("[VehicleTypes]\n1=badger\n[badger]\nPrimary=rifle\n[rifle]\nRange=5");
    assert_eq!(mod_.ship("badger_vehicle").guns[0].weapon, "rifle_weapon");
    assert_eq!(mod_.weapon("rifle").def, Content::stock().catalog[WeaponId::of("rifle")].def);
    mod_.assert_warns(&["renamed", "badger_vehicle"]);
}

#[test]
fn an_id_with_no_section_is_a_type_of_defaults() {
    let mod_ = vehicle("Strength=9\nPrimary=GUN\n[Gun]\nDamage=5");
    assert_eq!(mod_.weapon("GUN").def.damage, 0.0);
    mod_.assert_warns(&["rules.ini:5:", "no section", "weapon GUN ([Gun] is spelt otherwise)"]);
}

#[test]
fn a_later_file_overrides_single_keys_and_adds_to_the_lists() {
    let patch = "[VehicleTypes]\n1=NEW\n[NEW]\nStrength=7\n[OX]\nROT=9\nSpeed=-1\nTurret=maybe\nStrength=\n\
        [Cannon]\nRange=-1\n[Piercing]\nVerses=50%,50%";
    let mod_ = load(&[("rules.ini", RULES.as_bytes()), ("patch.ini", patch.as_bytes())]);
    let (ox, cannon) = (mod_.ship("OX"), mod_.weapon("Cannon"));
    assert_eq!((ox.rot, ox.armour, ox.max_speed, ox.turrets.len()), (Some(9), 400.0, 15.0, 1));
    assert_eq!((mod_.ship("NEW").armour, cannon.range()), (7.0, 172.8));
    assert_eq!((cannon.def.versus["wood"], cannon.def.versus["light"]), (0.5, 0.75));
    mod_.assert_warns(&["patch.ini:13:", "too few Verses"]);
}

#[test]
fn a_weapon_that_works_by_its_beam_or_its_bomblets_still_does_damage() {
    let mod_ = vehicle(
        "Primary=Rail\nSecondary=Pod\n[Rail]\nDamage=0\nAmbientDamage=200\nIsRailgun=yes\nWarhead=H\n\
        [Pod]\nProjectile=Splitter\n[Splitter]\nROT=4\nRanged=yes\nSplits=yes\nAirburstWeapon=Dart\nCluster=4\n\
        [Dart]\nDamage=15\nWarhead=H",
    );
    assert_eq!((mod_.weapon("Rail").def.damage, mod_.weapon("Pod").def.damage), (200.0, 60.0));
    assert_eq!(mod_.weapon("Pod").def.projectile.fuel_range, None);
}

#[test]
fn a_weapon_that_does_nothing_is_not_carried_beside_one_that_does() {
    let guns =
        vehicle("Primary=Web\nSecondary=Claw\n[Web]\nRange=5\n[Claw]\nDamage=5\nWarhead=H").ship("A").guns.clone();
    assert_eq!(Vec::from_iter(guns.into_iter().map(|gun| gun.weapon)), ["Claw"]);
}

#[test]
fn remarks_are_a_summary_unless_all_are_asked_for() {
    let list: String = (0..300).map(|unit| format!("{unit}=U{unit}\n")).collect();
    let text = format!("[VehicleTypes]\n{list}");
    let brief = rules(&text).imported.warnings;
    assert_eq!(brief.iter().len(), 1);
    assert_has(&brief, &["vehicle U3 and 296 more"]);
    let verbose = ImportOptions { verbose: true, ..ImportOptions::default() };
    assert_has(&try_import(&[("rules.ini", text.as_bytes())], &verbose).unwrap().warnings, &["vehicle U299"]);
    let left_out = rules(RULES).imported.left_out.join("\n");
    assert!(left_out.contains("leads to: Easy") && left_out.contains("no use for: Cost"), "{left_out}");
}

#[test]
fn absurd_figures_and_ids_still_make_a_pack_that_loads() {
    let id = "a.b \"c\" \\ \u{1b}\u{7f}é";
    for figure in ["2147483648", "-99999999999", "1e99", "0", "-1", "1e-40"] {
        let keys = "Strength Speed ROT Damage ROF Burst Range MinimumRange ProjectileRange Acceleration Arm Spread \
            Cluster BurstDelay0 Ammo JumpjetSpeed JumpjetHeight PercentAtMax Verses Gravity MissileROTVar FlightLevel MinDamage MaxDamage";
        let keys: String = keys.split(' ').map(|key| format!("{key}={figure}\n")).collect();
        let names = format!("Primary={id}\nProjectile={id}\nWarhead={id}\nRanged=yes\nName={id}\n");
        let sections = [id, "General", "AudioVisual", "CombatDamage"].map(|name| format!("[{name}]\n{names}{keys}"));
        assert_eq!(rules(&format!("[AircraftTypes]\n1={id}\n{}", sections.concat())).ship_keys(), [id]);
    }
}

#[test]
fn rules_past_the_limits_are_refused() {
    let list: String = (0..=limits::IMPORTED_TYPES).map(|unit| format!("{unit}=U{unit}\n")).collect();
    let text = format!("[VehicleTypes]\n{list}");
    assert_has(&try_import(&[("a.ini", text.as_bytes())], &ImportOptions::default()).unwrap_err(), &["20000 types"]);
    let files = [("a.ini", RULES.as_bytes()); limits::IMPORTED_FILES + 1];
    assert_has(&try_import(&files, &ImportOptions::default()).unwrap_err(), &["32 files"]);
}
