//! What each rule of a weapon or a unit comes to in a fight. There are 15 frames a second.

use enfilade::{EventKind, ShipStatus, UnitKind};
use enfilade_content::{Options, Scenario};

use crate::duels::import;
use crate::{assert_near, rules};

/// `A` has a turret that does 100 every 30 frames, at once, and `B` is an unarmed target that lasts.
const BASE: &str = "[VehicleTypes]\n0=A\n1=B\n[A]\nStrength=300\nSpeed=5\nROT=5\nTurret=yes\nPrimary=W\n\
    [B]\nStrength=100000\n[W]\nDamage=100\nROF=30\nRange=5\nProjectile=P\nWarhead=H\n[H]\nSpread=3\n[P]\nInviso=yes\n";

/// The base, with keys added or replaced.
pub fn changed(changes: &str) -> String {
    format!("{BASE}{changes}")
}

/// What came of 30 seconds of `A` against `B`.
pub struct Fought {
    /// The frames at which `A` fired.
    firings: Vec<f64>,
    /// What each hit did to `B`.
    pub hits: Vec<f64>,
    further_blasts: usize,
    a: ShipStatus,
    b: ShipStatus,
}

pub fn fight(changes: &str) -> Fought {
    let imported = import(&[("rules.ini", changed(changes).as_bytes())], ["A", "B"]).unwrap();
    let mut battle = Scenario::parse(&imported.pack, "duel.toml", &Options::default()).unwrap().start();
    let [a, b] = Vec::from_iter(battle.ships().map(|(_, id)| id))[..] else { panic!("a duel has two ships") };
    let (mut firings, mut hits, mut further_blasts) = (Vec::new(), Vec::new(), 0);
    while battle.world.time() < 30.0 {
        for event in battle.world.tick() {
            match event.kind {
                EventKind::Fired { by, .. } if by.ship == a => firings.push(event.time * 15.0),
                EventKind::Hit { contact, damage, .. } if contact.ship == b => hits.push(damage),
                EventKind::ShotBurst { .. } => further_blasts += 1,
                _ => {}
            }
        }
    }
    Fought { firings, hits, further_blasts, a: battle.world.ship(a).unwrap(), b: battle.world.ship(b).unwrap() }
}

impl Fought {
    #[track_caller]
    fn assert_gaps(&self, expected: &[(f64, f64)]) {
        assert!(self.firings.len() > 2 * expected.len());
        for (pair, (least, most)) in self.firings.windows(2).zip(expected.iter().cycle()) {
            assert!((least - 1e-3..most + 1e-3).contains(&(pair[1] - pair[0])), "{:?}", self.firings);
        }
    }
}

#[test]
fn a_weapon_with_no_warhead_or_no_blasts_does_no_damage() {
    assert_eq!(fight("").hits[0], 100.0);
    for changes in ["[W]\nWarhead=none", "[P]\nCluster=0", "[W]\nDamage=0\nAmbientDamage=50"] {
        let fought = fight(changes);
        assert!(fought.firings.len() > 10 && fought.hits.is_empty(), "{changes}");
    }
    rules(&changed("[W]\nWarhead=none")).assert_warns(&["no Warhead=", ": W"]);
}

#[test]
fn an_emp_does_no_damage_and_stuns_machines_for_its_damage_in_frames() {
    let as_infantry = "[VehicleTypes]\n1=A\n[InfantryTypes]\n0=B\n[B]";
    for (target, is_stunned) in [
        ("", true),
        ("[B]\nImmuneToEMP=yes", false),
        ("[B]\nIsCoreDefender=yes", false),
        ("[B]\nIsCoreDefender=yes\nImmuneToEMP=no", true),
        (as_infantry, false),
        (&format!("{as_infantry}\nCyborg=yes"), true),
    ] {
        let Fought { firings, hits, b, .. } = fight(&format!("[H]\nEMEffect=yes\n{target}"));
        let left = if is_stunned { (firings[firings.len() - 1] + 100.0) / 15.0 - 30.0 } else { 0.0 };
        assert!(hits.is_empty() && (b.guns_disabled - left).abs() < 0.02 && b.unpowered == b.guns_disabled, "{target}");
    }
    let pulse = rules(&changed("[H]\nEMEffect=yes")).weapon("W").def.clone();
    assert_eq!((pulse.blast_radius, pulse.blast_floor), (76.8, 1.0), "it has its full time out to 3 cells");
}

#[test]
fn a_cluster_is_that_many_blasts() {
    let Fought { firings, hits, further_blasts, .. } = fight("[P]\nCluster=5");
    assert_eq!(further_blasts, 4 * firings.len());
    // From a cell away or more, a blast with a Spread of 3 is down to a sixteenth.
    let count = |damage: f64| hits.iter().filter(|&&hit| hit == damage).count();
    assert_eq!((count(100.0), count(6.0)), (firings.len(), hits.len() - firings.len()));
    assert!(count(6.0) > firings.len());
}

#[test]
fn burst_delays_are_the_gaps_of_a_burst() {
    fight("[W]\nBurst=2\nBurstDelay0=20").assert_gaps(&[(20.0, 20.0), (30.0, 32.0)]);
    let gaps = [(1.0, 1.0), (3.0, 5.0), (12.0, 12.0), (7.0, 7.0), (3.0, 5.0), (30.0, 32.0)];
    fight("[W]\nBurst=6\nBurstDelay0=0\nBurstDelay1=-1\nBurstDelay2=12\nBurstDelay3=7").assert_gaps(&gaps);
    fight("[W]\nBurstDelay0=9").assert_gaps(&[(30.0, 32.0)]);
}

#[test]
fn a_railgun_fires_no_bursts_and_waits_for_its_trace() {
    let railgun = "[W]\nBurst=2\nIsRailgun=yes\nAmbientDamage=50\nAttachedParticleSystem=sys\n\
        [Sys]\nHoldsWhat=Part\n[Part]\nBehavesLike=Railgun\nMaxEC=";
    fight(&format!("{railgun}10")).assert_gaps(&[(30.0, 30.0)]);
    let slow = fight(&format!("{railgun}70"));
    slow.assert_gaps(&[(79.0, 79.0)]);
    assert_eq!(slow.hits[0], 150.0);
}

#[test]
fn the_launcher_of_a_slow_homing_missile_closes_to_where_it_hits() {
    let fought = fight("[W]\nRange=6\nSpeed=30\n[P]\nInviso=no\nROT=3\nAcceleration=100");
    assert!(fought.hits.iter().filter(|&&hit| hit == 100.0).count() > fought.firings.len() / 2, "{:?}", fought.hits);
}

#[test]
fn a_jump_jet_or_a_flying_vehicle_hovers_out_of_reach_of_ground_fire() {
    let jets = "[JumpjetControls]\nCruiseHeight=500\nSpeed=14\n[A]\nLocomotor={92612C46-F71F-11d1-AC9F-006008055BB5}";
    for (changes, altitude, speed) in [
        (jets, 50.0, 14.0 * 1.5),
        (&format!("{jets}\nJumpjetHeight=750\nJumpjetSpeed=40"), 75.0, 40.0 * 1.5),
        ("[A]\nLocomotor={4a582746-9839-11d1-B709-00A024DDAFD1}\nFlightLevel=300", 30.0, 12.0 * 1.5),
    ] {
        let Fought { hits, a, .. } = fight(&format!("{changes}\n[B]\nPrimary=W"));
        assert!(hits.len() > 10 && a.integrity == 1.0 && a.velocity.length() == 0.0, "{changes}");
        assert_near(a.pose.position.y, altitude);
        let def = rules(&changed(changes)).ship("A").clone();
        assert_eq!((def.unit, def.max_speed), (Some(UnitKind::Aircraft), speed));
    }
}

#[test]
fn a_vehicle_that_cannot_reload_fires_its_ammo_and_no_more() {
    assert_eq!(fight("[A]\nAmmo=3").firings.len(), 3);
    assert!(fight("[A]\nAmmo=-1").firings.len() > 10);
    assert!(rules(&changed("[A]\nNoMovingFire=yes")).ship("A").halts_to_fire);
}

#[test]
fn in_red_alert_2_a_verses_of_nothing_is_immunity_and_a_blast_keeps_its_percent_at_max() {
    let verses = "[H]\nVerses=0%,1%,1%,1%,1%,1%,1%,1%,1%,1%,1%\nCellSpread=1";
    assert_eq!((fight(verses).hits.len(), fight("[H]\nVerses=0%,1%,1%,1%,1%").hits[0]), (0, 1.0));
    let floor = |more: &str| rules(&changed(&format!("{verses}\n{more}"))).weapon("W").def.blast_floor;
    assert_eq!((floor(""), floor("PercentAtMax=.25")), (1.0, 0.25));
}

#[test]
fn a_weapon_that_can_never_fire_is_not_carried() {
    for changes in ["[P]\nAG=no", "[W]\nMinimumRange=6"] {
        assert!(rules(&changed(changes)).ship("A").turrets.is_empty(), "{changes}");
    }
}
