use enfilade::{EventKind, Layer, ShotId, WeaponId};
use enfilade_looks::{Sprite, Vertex};
use glam::{DVec3, Vec3};

use crate::rig::{FIGHTER, Rig, assert_near};

/// The first ship casts a beam straight ahead.
fn cast(rig: &mut Rig, weapon: &str, length: f64, struck: bool, charge: f64) {
    let ship = rig.first_ship().clone();
    let (by, from) = (rig.shooter(ship.id), ship.pose.position);
    let to = from + DVec3::NEG_Z * length;
    rig.happen(EventKind::Beam { by, weapon: WeaponId::of(weapon), shot: ShotId(0), from, to, struck, charge });
}

fn nova(charge: f64) -> Rig {
    let mut rig = Rig::new();
    rig.ship(FIGHTER, 30.0);
    cast(&mut rig, "nova_cannon", 400.0, false, charge);
    rig
}

/// The middle and the width of a strip's first edge, and of its last.
fn ends(vertices: &[Vertex]) -> [(Vec3, f32); 2] {
    let last = vertices.len() - 1;
    [(0, 1), (last - 2, last)].map(|(a, b)| {
        let (a, b) = (vertices[a].position, vertices[b].position);
        (a.midpoint(b), a.distance(b))
    })
}

#[test]
fn a_beam_that_misses_runs_from_its_muzzle_to_its_full_range_and_shows_all_the_way() {
    for (mut rig, widened) in [(Rig::new(), true), (Rig::original(), false)] {
        rig.ship(FIGHTER, 30.0);
        cast(&mut rig, "standard_laser", 300e3, false, 1.0);
        let [(start, near_width), (end, far_width)] = ends(&rig.draw(0.0).triangles);
        assert_near(start, [2.0, 0.0, -31.0]);
        assert_near([end.z], [-300_030.0]);
        assert!((2.1..2.9).contains(&near_width));
        // A pixel is 321 m wide there.
        assert_eq!(far_width > 321.0, widened);
        assert!(rig.scene.triangles.iter().all(|vertex| vertex.colour[2] > 0.5));
        assert_eq!(rig.draw(0.81).triangles, []);
    }
}

#[test]
fn a_beam_that_strikes_stays_on_the_point_that_it_struck() {
    let mut rig = Rig::new();
    rig.ship(FIGHTER, 30.0);
    let target = rig.ship(FIGHTER, 500.0);
    cast(&mut rig, "standard_laser", 467.0, true, 1.0);
    let contact = rig.contact(target, "standard_laser", [0.0, 0.0, 3.0], Some(0));
    rig.happen(EventKind::Hit { contact, layer: Layer::Armour, damage: 8.0 });
    rig.frame.ships[1].pose.position.y = 20.0;
    assert_near(ends(&rig.draw(0.2).triangles)[1].0, [0.0, 20.0, -497.0]);
}

#[test]
fn a_sustained_beam_is_one_beam_whose_sparks_do_not_depend_on_the_tick_rate() {
    for rate in [30, 240] {
        let mut rig = Rig::new();
        rig.ship(FIGHTER, 30.0);
        let target = rig.ship(FIGHTER, 80.0);
        let mut counts = Vec::new();
        for tick in 0..rate / 3 {
            rig.frame.time = f64::from(tick) / f64::from(rate);
            cast(&mut rig, "cutting_beam", 47.0, true, 1.0);
            let contact = rig.contact(target, "cutting_beam", [0.0, 0.0, 3.0], Some(0));
            rig.happen(EventKind::Hit { contact, layer: Layer::Armour, damage: 0.1 });
            counts.push(rig.draw(rig.frame.time).triangles.len());
        }
        assert!(counts.iter().all(|count| *count == counts[0]));
        assert_eq!(rig.particles(Sprite::SPARK, 1).len(), 30, "at {rate} Hz");
    }
}

#[test]
fn a_novas_four_blades_narrow_by_the_square_of_its_charge_and_darken_toward_the_far_end() {
    for (charge, width) in [(1.0, 3.0), (0.6, 1.08)] {
        let vertices = nova(charge).draw(0.0).triangles.clone();
        let blades: Vec<_> = vertices.chunks(vertices.len() / 4).collect();
        for (blade, next) in blades.iter().zip(&blades[1..]) {
            let across = |blade: &[Vertex]| blade[1].position - blade[0].position;
            assert_near([across(blade).angle_between(across(next)).to_degrees()], [45.0]);
        }
        for blade in blades {
            let [(start, found), (end, _)] = ends(blade);
            assert_near((start.midpoint(end) + Vec3::Z * 30.0).extend(found), [0.0, -0.5, -206.8, width]);
            assert_near([start.distance(end), blade[blade.len() - 1].colour[2]], [400.0, 0.0]);
        }
    }
}

#[test]
fn a_nova_fades_over_the_last_fifth_of_eighty_ticks_and_goes_with_its_ship() {
    let mut rig = nova(0.6);
    let [full, late, fading] = [0.0, 0.64, 0.72].map(|time| rig.draw(time).triangles[0].colour[2]);
    assert_near([late / full, fading / full], [1.0, 0.5]);
    assert_eq!(rig.draw(0.8).triangles, []);
    let mut rig = nova(1.0);
    rig.draw(0.1);
    rig.frame.ships.clear();
    assert_eq!(rig.draw(0.2).triangles, []);
}

#[test]
fn only_a_full_charge_has_thirty_strands_on_a_helix_that_rise_and_fall() {
    let strands = |rig: &mut Rig, time| {
        rig.draw(time);
        rig.particles(Sprite::STRAND, 1)
    };
    assert_eq!(strands(&mut nova(0.99), 0.4), []);
    let mut rig = nova(1.0);
    let [rising, peak, falling] = [0.1, 0.4, 0.6].map(|time| strands(&mut rig, time));
    assert_eq!(peak.len(), 2 * 30);
    assert_near([rising[0].gain / peak[0].gain, falling[0].gain / peak[0].gain], [0.5, 0.75]);
    for (index, strand) in peak.iter().step_by(2).enumerate() {
        let along = 0.03 * index as f32 + 0.2;
        let (sin, cos) = (12.0 * std::f32::consts::PI * along).sin_cos();
        let start = strand.centre - strand.along;
        assert_near(start.extend(strand.half_width), [cos, -sin, -30.0 - 6.0 - 150.0 * along, 1.5]);
    }
}

#[test]
fn the_original_lights_only_the_first_blade_of_each_strand() {
    let [both, first] = [false, true].map(|original| {
        let mut rig = nova(1.0);
        rig.looks.options.original = original;
        rig.draw(0.4);
        rig.particles(Sprite::STRAND, 1)
    });
    assert_eq!(first, both.into_iter().step_by(2).collect::<Vec<_>>());
    assert_eq!(first.len(), 30);
}

#[test]
fn a_novas_blast_is_as_loud_as_its_ship_is_large() {
    let [small, large] = [5, 15].map(|radius| {
        let mut rig = Rig::original();
        let ship = rig.ship(&format!("radius = {radius}"), 4500.0);
        rig.fire(ship, "nova_cannon");
        rig.draw(0.0).voices[0].volume
    });
    assert!((2.9..=3.0).contains(&(large / small)), "{small} and {large}");
}
