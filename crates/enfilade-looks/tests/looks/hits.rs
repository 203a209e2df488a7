use enfilade::{EventKind, Harmless, Layer, Quadrants, Side};
use enfilade_looks::{Sprite, Vertex};
use glam::Vec3;

use crate::rig::{CAPITAL, FIGHTER, Rig, assert_near, size};

fn struck_fighter(layer: Layer, ahead: f64) -> Rig {
    let mut rig = Rig::new();
    let ship = rig.ship(FIGHTER, ahead);
    rig.hit(ship, layer, 8.0);
    rig
}

/// The face of the part that is struck is 100 m ahead.
fn struck_capital(weapon: &str, part: u16, generator: bool) -> Rig {
    let mut rig = Rig::new();
    let ship = rig.ship(CAPITAL, 115.0);
    rig.first_ship().shield_generator = generator;
    let contact = rig.contact(ship, weapon, if part == 0 { [0.0, 0.0, 15.0] } else { [0.0, -40.0, 0.5] }, Some(part));
    rig.happen(EventKind::Glanced { contact, why: Harmless::Unyielding, strength: 1.0 });
    rig
}

fn brightest(vertices: &[Vertex]) -> Vertex {
    let sum = |vertex: &&Vertex| vertex.colour.iter().sum::<f32>();
    *vertices.iter().max_by(|a, b| sum(a).total_cmp(&sum(b))).unwrap()
}

fn hue(vertex: Vertex) -> Vec3 {
    let colour = Vec3::from_slice(&vertex.colour);
    colour / colour.max_element()
}

#[test]
fn a_shields_ring_spreads_over_a_bubble_a_tenth_larger_than_its_ship() {
    let mut rig = struck_fighter(Layer::Shield, 30.0);
    // It is brightest at strength 0.6, where 0.5 + angle / 1.2 - 0.025 × ticks = 0.6.
    for (time, angle) in [(0.0, 0.12), (0.2, 0.72)] {
        let vertices = &rig.draw(time).triangles;
        vertices.iter().for_each(|vertex| assert_near([vertex.position.distance(Vec3::NEG_Z * 30.0)], [5.5]));
        let peak = brightest(vertices);
        assert_near([(peak.position + Vec3::Z * 30.0).angle_between(Vec3::Z)], [angle]);
        assert_near(hue(peak), [0.0, 0.7, 1.0]);
    }
    assert_eq!(rig.draw(0.65).triangles, []);
}

#[test]
fn other_sides_shields_swap_green_and_blue_at_four_fifths_the_brightness() {
    let mut rig = struck_fighter(Layer::Shield, 30.0);
    let [_, green, blue, _] = brightest(&rig.draw(0.1).triangles).colour;
    rig.first_ship().side = Side::Hostile;
    assert_near(brightest(&rig.draw(0.1).triangles).colour, [0.0, blue * 0.8, green * 0.8, 0.0]);
}

#[test]
fn a_bubble_keeps_its_last_sixteen_hits() {
    let mut rig = struck_fighter(Layer::Shield, 30.0);
    let (one, ship) = (rig.draw(0.0).triangles.len(), rig.first_ship().id);
    (0..30).for_each(|_| rig.hit(ship, Layer::Shield, 1.0));
    assert_eq!(rig.draw(0.0).triangles.len(), 16 * one);
}

#[test]
fn no_bubble_shows_without_a_shield_or_from_its_own_cockpit() {
    let mut rig = struck_fighter(Layer::Shield, 30.0);
    rig.first_ship().shields = Quadrants::all(0.0);
    assert_eq!(rig.draw(0.1).triangles, []);
    let mut rig = struck_fighter(Layer::Shield, 30.0);
    (rig.camera.player, rig.camera.in_cockpit) = (Some(rig.first_ship().id), true);
    assert_eq!(rig.draw(0.1).triangles, []);
    assert_eq!(rig.particles(Sprite::SPARK, 1), []);
}

#[test]
fn a_fighter_throws_ten_sparks_outward_within_two_hundred_metres() {
    for (layer, width) in [(Layer::Armour, 0.3), (Layer::Shield, 0.2)] {
        let mut rig = struck_fighter(layer, 40.0);
        rig.draw(0.5);
        let sparks = rig.particles(Sprite::SPARK, 1);
        assert_eq!(sparks.len(), 10);
        sparks.iter().for_each(|spark| assert_near(size(spark), [width, 0.9]));
        assert!(sparks.iter().all(|spark| spark.along.normalize().z >= 0.5f32.cos().powi(2)));
        rig.draw(1.0);
        assert_eq!(rig.particles(Sprite::SPARK, 1), []);
    }
    let mut rig = struck_fighter(Layer::Armour, 210.0);
    rig.draw(0.1);
    assert_eq!(rig.particles(Sprite::SPARK, 1), []);
}

#[test]
fn a_bare_component_throws_ten_slowing_sparks_and_twenty_orange_puffs() {
    let mut rig = struck_capital("laser_cannon", 0, false);
    assert_eq!(rig.draw(0.5).triangles, []);
    let flown = |quad: &enfilade_looks::Quad| quad.centre.distance(Vec3::NEG_Z * 100.0);
    let (sparks, puffs) = (rig.particles(Sprite::SPARK, 1), rig.particles(Sprite::SMOKE, 4));
    assert_eq!((sparks.len(), puffs.len()), (10, 20));
    // 50 ticks with a drag of 0.995 go as far as 44.2 without.
    assert!(sparks.iter().all(|spark| (15.0 * 0.442..25.0 * 0.443).contains(&flown(spark))));
    assert!(puffs.iter().all(|puff| (5.0..6.0).contains(&flown(puff)) && puff.colour[0] > 3 * puff.colour[1]));
}

#[test]
fn a_huge_gun_makes_forty_sparks_and_a_lit_fireball_of_fifty_metres() {
    let mut rig = struck_capital("coalition_huge_gun", 0, true);
    assert_near([rig.draw(0.0).lights[0].reach], [15.0 * 50.0 * 5000f32.sqrt() / 100.0]);
    rig.draw(1.4);
    assert_eq!(rig.particles(Sprite::SPARK, 1).len(), 40);
    assert_near(size(&rig.particles(Sprite::SPARK, 1)[0]), [0.9, 5.0]);
    let ball = rig.particles(Sprite::BANG, 16)[0];
    assert_near([ball.half_width / ball.centre.length()], [50.0 / 100.0]);
    rig.draw(1.5);
    assert_eq!(rig.particles(Sprite::BANG, 16), []);
}

#[test]
fn a_generators_glow_spreads_over_the_part_to_three_tenths_of_its_size() {
    let mut rig = struck_capital("laser_cannon", 0, true);
    let out = |vertex: Vertex| vertex.position.truncate().length();
    // The reach is 39 m, and it is brightest where 2 × distance / reach - 0.025 × ticks = 0.6.
    for (time, distance) in [(0.0, 11.7), (0.2, 21.45)] {
        assert!((out(brightest(&rig.draw(time).triangles)) - distance).abs() < 2.5);
    }
    assert!(rig.draw(0.5).triangles.iter().all(|vertex| out(*vertex) < 39.0 || vertex.colour == [0.0; 4]));
    assert_eq!(rig.particles(Sprite::SMOKE, 4), []);
    assert_eq!(rig.draw(0.7).triangles, []);
}

#[test]
fn under_steady_fire_a_glow_never_goes_dark_near_the_hits() {
    let mut rig = struck_capital("laser_cannon", 0, true);
    for tick in 0..200 {
        let ship = rig.first_ship().id;
        rig.frame.time = f64::from(tick) / 100.0;
        let contact = rig.contact(ship, "laser_cannon", [0.0, 0.0, 15.0], Some(0));
        rig.happen(EventKind::Hit { contact, layer: Layer::Component, damage: 1.0 });
        let near = |vertex: &Vertex| vertex.position.truncate().length() < 18.0 && vertex.colour[2] > 0.0;
        assert!(rig.draw(rig.frame.time).triangles.iter().any(near), "at tick {tick}");
    }
}

#[test]
fn a_force_field_glows_whole_with_its_green_added_to_its_blue() {
    let mut rig = struck_capital("laser_cannon", 2, false);
    let vertices = &rig.draw(0.16).triangles;
    vertices.iter().for_each(|vertex| assert_near(hue(*vertex), [0.0, 0.7 / 1.7, 1.0]));
    let span = vertices.iter().fold(0.0, |span: f32, vertex| span.max(2.0 * vertex.position.x));
    assert_near([span], [30.0]);
}

#[test]
fn a_cloaked_hull_shows_round_a_hit_and_fades_in_a_second() {
    let mut rig = struck_fighter(Layer::Shield, 30.0);
    rig.first_ship().cloak = 1.0;
    let most_solid = |rig: &mut Rig, time| {
        let solid = rig.draw(time).triangles.iter().filter(|vertex| vertex.colour[3] > 0.0);
        assert!(solid.clone().all(|vertex| vertex.position.distance(Vec3::NEG_Z * 25.0) < 1.123 * 5.0));
        solid.fold(0.0, |most: f32, vertex| most.max(vertex.colour[3]))
    };
    assert_near([0.0, 0.6, 1.0].map(|time| most_solid(&mut rig, time)), [1.0, 0.4, 0.0]);
}
