//! A unit fights as its game has it, or is marked as not simulated.

use crate::fights::{changed, fight};
use crate::{RULES, rules};

#[track_caller]
fn assert_marks(changes: &str, key: &str) {
    let mod_ = rules(&changed(changes));
    let [mark] = &mod_.ship("A").not_simulated[..] else { panic!("{changes}: {:?}", mod_.ship("A").not_simulated) };
    assert!(mark.ends_with(&format!("({key})")), "{mark}");
    assert_eq!(mod_.imported.not_simulated, [format!("{mark}: A")]);
}

#[test]
fn a_special_warhead_or_weapon_does_no_ordinary_damage_and_marks_its_unit() {
    let warheads = "IsLocomotor MindControl Temporal Parasite IvanBomb BombDisarm ElectricAssault Airstrike \
        MakesDisguise NukeMaker Psychedelic Webby";
    for (section, key) in warheads.split(' ').map(|key| ("H", key)).chain([("W", "Spawner"), ("W", "DrainWeapon")]) {
        let changes = format!("[{section}]\n{key}=yes");
        assert_marks(&changes, key);
        assert!(fight(&changes).hits.is_empty(), "{key}");
    }
}

#[test]
fn what_is_left_out_of_a_unit_its_weapon_its_projectile_or_its_warhead_marks_it() {
    for (changes, key) in [
        ("[W]\nSuicide=yes", "Suicide"),
        ("[W]\nIsSonic=yes", "IsSonic"),
        ("[W]\nUseFireParticles=yes", "UseFireParticles"),
        ("[W]\nIsRailgun=yes\nAmbientDamage=5", "AmbientDamage"),
        (
            "[W]\nUseSparkParticles=yes\nAttachedParticleSystem=S\n[S]\nHoldsWhat=Q\n[Q]\nMaxEC=16",
            "AttachedParticleSystem",
        ),
        ("[W]\nRadLevel=500", "RadLevel"),
        ("[W]\nDamage=-5", "Damage"),
        ("[W]\nDamage=0\nAnim=BOOM", "Anim"),
        ("[W]\nRange=.2", "Range"),
        ("[P]\nSplits=yes\nAirburstWeapon=W", "AirburstWeapon"),
        ("[P]\nArcing=yes\nInaccurate=yes", "Inaccurate"),
        ("[H]\nParticle=Sys\n[Sys]\nHoldsWhat=Gas\n[Gas]\nDamage=5", "Particle"),
        ("[H]\n$Inherits=Other", "$Inherits"),
        ("[A]\nSecondary=Web\n[Web]\nRange=5\nWarhead=Net\n[Net]\nWebby=yes", "Webby"),
        ("[A]\nCloakable=yes", "Cloakable"),
        ("[A]\nLegalTarget=no", "LegalTarget"),
        ("[A]\nLocomotor={4A582743-9839-11d1-B709-00A024DDAFD1}", "Locomotor"),
        ("[A]\nAmmo=2\nNoMovingFire=yes", "Ammo"),
        ("[A]\nDeploysInto=dug\n[BuildingTypes]\n0=DUG", "DeploysInto"),
    ] {
        assert_marks(changes, key);
    }
}

#[test]
fn a_key_that_is_off_or_that_changes_no_fight_marks_nothing() {
    for changes in [
        "[A]\nCloakable=no\nDeathWeapon=none\nCyborg=yes\nLocomotor={4A582741-9839-11d1-B709-00A024DDAFD1}",
        "[A]\nAmmo=2\nElite=Web\n[Web]\nIsSonic=yes",
        "[W]\nRadLevel=0\nCharges=yes\nIsRailgun=yes\nAnim=FLASH",
        "[W]\nUseSparkParticles=yes\nAttachedParticleSystem=S\n[S]\nHoldsWhat=Q\n[Q]\nMaxEC=15",
        "[A]\nSecondary=Dummy\n[Dummy]\nMinimumRange=12\nAnim=BOOM",
        "[P]\nInaccurate=yes\nAirburstWeapon=W\nCluster=3",
        "[H]\nMindControl=no\nParticle=Sys\n[Sys]\nHoldsWhat=Smoke",
    ] {
        assert_eq!(rules(&changed(changes)).imported.not_simulated, [""; 0], "{changes}");
    }
    let mod_ = rules(RULES);
    let marked = mod_.content.own_ships().filter(|kind| !kind.def.not_simulated.is_empty());
    assert_eq!(Vec::from_iter(marked.map(|kind| kind.key.as_str())), ["TICK", "NURSE"]);
}

#[test]
fn every_sort_of_unit_with_every_sort_of_projectile_is_unmarked_and_does_damage() {
    let projectiles = [
        "Inviso=yes",
        "ROT=0",
        "ROT=-1",
        "Arcing=yes",
        "Arcing=yes\nFloater=yes\nBouncy=yes",
        "ROT=1",
        "ROT=2\nAcceleration=100",
        "ROT=4\nVeryHigh=yes",
        "ROT=8\nArm=10\nRanged=yes",
        "ROT=100\nCluster=2",
    ];
    for (list, turret) in [("Vehicle", "yes"), ("Vehicle", "no"), ("Infantry", "no"), ("Aircraft", "no")] {
        for projectile in projectiles {
            let changes = format!(
                "[VehicleTypes]\n0=B\n[{list}Types]\n2=A\n[A]\nTurret={turret}\nSpeed=12\n\
                [W]\nSpeed=30\nProjectileRange=4\n[P]\nInviso=no\n{projectile}"
            );
            assert_eq!(rules(&changed(&changes)).ship("A").not_simulated, [""; 0], "{changes}");
            assert!(fight(&changes).hits.contains(&100.0), "{changes}");
        }
    }
}
