use enfilade::{EventKind, Harmless, ShotId, Status, StatusDef, WeaponDef, WeaponId};
use enfilade_looks::Sprite;
use glam::DVec3;

use crate::rig::{FIGHTER, Rig};

fn rig_with(def: WeaponDef) -> (Rig, enfilade::ShipId) {
    let mut rig = Rig::new();
    rig.world.add_weapon("odd", WeaponDef { speed: 400.0, lifetime: 2.0, fire_rate: 1.0, ..def }).unwrap();
    let ship = rig.ship(FIGHTER, 40.0);
    (rig, ship)
}

#[test]
fn a_blasts_ring_spreads_to_its_radius_and_only_a_damaging_one_burns() {
    for (damage, burns) in [(10.0, true), (0.0, false)] {
        let (mut rig, _) = rig_with(WeaponDef { damage, blast_radius: 30.0, ..WeaponDef::default() });
        rig.happen(EventKind::ShotBurst { shot: ShotId(0), weapon: WeaponId::of("odd"), at: DVec3::NEG_Z * 200.0 });
        rig.draw(0.31);
        let [ring] = rig.particles(Sprite::SHOCK, 1)[..] else { panic!("not one ring") };
        assert!((29.0..30.5).contains(&ring.half_width), "{}", ring.half_width);
        assert_eq!(!rig.particles(Sprite::BANG, 16).is_empty(), burns);
    }
}

#[test]
fn arcs_crawl_over_a_ship_for_as_long_as_its_status_lasts() {
    let status = Some(StatusDef { kind: Status::GunsDisabled, duration: 3.0, player_duration: None });
    let (mut rig, ship) = rig_with(WeaponDef { status, ..WeaponDef::default() });
    rig.draw(0.0);
    let contact = rig.contact(ship, "odd", [0.0, 0.0, 3.0], None);
    rig.happen(EventKind::Glanced { contact, why: Harmless::NoDamage, strength: 1.0 });
    for (time, crawls) in [(1.0, true), (2.9, true), (3.3, false)] {
        rig.draw(time);
        assert_eq!(!rig.particles(Sprite::ORB, 1).is_empty(), crawls, "at {time} s");
    }
}
