//! Real battles, and not frames made by hand.

use std::sync::Arc;

use enfilade::{Frame, Pose, Rules, ShipDef, Spawn, World, math};
use enfilade_looks::{Camera, Looks, Options, Scene, Sprite};
use glam::DVec3;

use crate::rig::{CAPITAL, FIGHTER, catalog, stock_styles};

struct Viewer {
    looks: Looks,
    frame: Frame,
    scene: Scene,
}

impl Viewer {
    fn new(world: &World, original: bool) -> Self {
        let looks =
            Looks::new(world.catalog().clone(), Arc::new(stock_styles()), Options { original, ..Options::default() });
        Self { looks, frame: Frame::default(), scene: Scene::default() }
    }

    fn draw(&mut self, world: &World, blend: f64) -> &Scene {
        world.write_frame(&mut self.frame, blend);
        let pose = Pose {
            position: DVec3::new(0.0, 60.0, 150.0),
            rotation: math::facing(DVec3::new(0.0, -0.3, -1.0), DVec3::Y),
        };
        let player = self.frame.ships.first().map(|ship| ship.id);
        self.looks.draw(&self.frame, &Camera { pose, player, ..Camera::default() }, &mut self.scene);
        &self.scene
    }

    fn watch(&mut self, world: &mut World, ticks: u32) {
        for _ in 0..ticks {
            self.looks.observe(world.tick());
            self.draw(world, 1.0);
        }
    }
}

/// Six fighters against a capital ship with turrets of every kind of weapon.
fn battle() -> World {
    let turrets = ["turret_flak", "turret_lasers", "standard_laser", "cutting_beam", "bandit"].iter().zip(-2..);
    let turrets: Vec<_> =
        turrets.map(|(weapon, x)| format!("{{ weapon = '{weapon}', at = [{}, 0, 18] }}", x * 20)).collect();
    let mut world = World::new(catalog(), Rules::default(), 7).unwrap();
    let [fighter, capital] =
        [("fighter", FIGHTER.to_owned()), ("capital", format!("turrets = [{}]\n{CAPITAL}", turrets.join(",")))]
            .map(|(key, def)| world.add_ship(key, toml::from_str::<ShipDef>(&def).unwrap()).unwrap());
    let [blue, red] = ["blue", "red"].map(|name| world.team(name).unwrap());
    for x in -3..3 {
        world.spawn(Spawn::new(fighter, blue, [f64::from(x) * 15.0, 0.0, 50.0])).unwrap();
    }
    world.spawn(Spawn::new(capital, red, [0.0, 0.0, -400.0])).unwrap();
    world
}

#[test]
fn watching_a_battle_changes_nothing_in_it_and_every_figure_drawn_is_finite() {
    for original in [false, true] {
        let (mut unseen, mut seen) = (battle(), battle());
        let mut viewer = Viewer::new(&seen, original);
        let mut sprites = std::collections::BTreeSet::new();
        for tick in 0..900 {
            unseen.tick();
            viewer.looks.observe(seen.tick());
            let scene = viewer.draw(&seen, f64::from(tick % 4) / 3.0);
            for quad in scene.shots.iter().chain(&scene.particles) {
                assert!(quad.corner(1.0, 1.0).is_finite() && quad.gain.is_finite() && quad.gain >= 0.0, "{quad:?}");
                sprites.insert(quad.sprite);
            }
            assert!(scene.triangles.iter().all(|it| it.position.is_finite() && it.colour.iter().all(|c| *c >= 0.0)));
            assert_eq!(scene.triangles.len() % 3, 0);
        }
        assert_eq!(seen.hash(), unseen.hash());
        for sprite in [Sprite::BOLT, Sprite::BURST, Sprite::SPARK, Sprite::PLUME, Sprite::BANG] {
            assert!(sprites.contains(&sprite), "{sprite:?}");
        }
    }
}

#[test]
fn ticks_that_run_again_after_a_rollback_repeat_nothing() {
    let (mut straight, mut rolled) = (battle(), battle());
    let (mut plain, mut viewer) = (Viewer::new(&straight, false), Viewer::new(&rolled, false));
    for _ in 0..40 {
        plain.watch(&mut straight, 8);
        let snapshot = rolled.clone();
        viewer.watch(&mut rolled, 8);
        rolled = snapshot;
        (0..8).for_each(|_| viewer.looks.observe(rolled.tick()));
    }
    assert!(!plain.scene.particles.is_empty() && plain.scene == viewer.scene);
}

#[test]
fn a_death_that_only_the_re_run_has_is_heard_once() {
    let (mut world, mut voices) = (battle(), Vec::new());
    let (mut viewer, snapshot) = (Viewer::new(&world, false), world.clone());
    let capital = world.ships().last().unwrap().id;
    for dies in [false, false, true, true] {
        world.clone_from(&snapshot);
        if dies {
            world.command(capital, enfilade::Command::Destroy).unwrap();
        }
        (0..3).for_each(|_| viewer.looks.observe(world.tick()));
        voices.push(viewer.draw(&world, 1.0).voices.iter().filter(|voice| !voice.looped).count());
    }
    assert_eq!(voices, [0, 0, 1, 1].map(|blasts| voices[0] + blasts));
}

#[test]
fn a_paused_battle_stands_still_and_a_reset_starts_afresh() {
    let mut world = battle();
    let mut viewer = Viewer::new(&world, false);
    viewer.watch(&mut world, 200);
    let first = viewer.scene.clone();
    assert!(*viewer.draw(&world, 1.0) == first);

    viewer.looks.reset();
    viewer.watch(&mut battle(), 200);
    assert!(viewer.scene.particles == first.particles);
    let reused = viewer.scene.voices.iter().any(|new| !new.looped && first.voices.iter().any(|old| old.id == new.id));
    assert!(!reused, "a new sound must not be taken for one that is playing");
}
