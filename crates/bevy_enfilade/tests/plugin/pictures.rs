//! What reaches the screen. These need a Vulkan, Metal or DirectX device, which may be software.

use std::sync::{LazyLock, mpsc};

use bevy::log::LogPlugin;
use bevy_enfilade::enfilade::{Command, Device, LooseShot, WeaponId};

use super::offscreen::{Offscreen, windowless};
use super::*;

const WIDTH: u32 = 192;
const HEIGHT: u32 = 108;

type Job = Box<dyn FnOnce(&mut Offscreen) + Send>;

/// Compiling Bevy's shaders takes seconds, so the tests take turns with one app, on the thread that owns it.
pub fn in_studio<T: Send + 'static>(battle: Battle, work: impl FnOnce(&mut Offscreen) -> T + Send + 'static) -> T {
    static STUDIO: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
        let (send, jobs) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            let mut app = App::new();
            app.add_plugins((windowless().disable::<LogPlugin>(), EnfiladePlugins));
            app.insert_resource(Backdrop { nebula: [Color::BLACK; 2], sun: Vec3::Z, planet: None, ..default() });
            let mut offscreen = Offscreen::new(app, WIDTH, HEIGHT);
            jobs.into_iter().for_each(|job| job(&mut offscreen));
        });
        send
    });
    let (send, result) = mpsc::channel();
    let job = move |studio: &mut Offscreen| {
        studio.app.insert_resource(battle).insert_resource(DrawSettings { shadows: false, ..default() });
        studio.app.world_mut().entity_mut(studio.camera).insert((BattleCamera::default(), WorldPose::default()));
        studio.advance(2);
        send.send(work(studio)).ok();
    };
    STUDIO.send(Box::new(job)).expect("the studio is open");
    result.recv().expect("the studio did not panic")
}

/// The mean sRGB colour of three by three pixels, where the camera sees a point. It has 60° of view from the origin.
pub fn seen(studio: &mut Offscreen, points: &[[f32; 3]]) -> Vec<Vec3> {
    let picture = studio.photograph();
    let colour = |&[x, y, z]: &[f32; 3]| {
        let focal = HEIGHT as f32 / 2.0 / 30_f32.to_radians().tan();
        let middle = (Vec2::new(WIDTH as f32, HEIGHT as f32) / 2.0 + Vec2::new(x, -y) * focal / -z).as_uvec2();
        let pixel = |index: u32| picture.get_color_at(middle.x + index % 3 - 1, middle.y + index / 3 - 1).unwrap();
        (0..9).map(|index| pixel(index).to_srgba().to_vec3()).sum::<Vec3>() / 9.0
    };
    points.iter().map(colour).collect()
}

pub fn is_dark(colour: Vec3) -> bool {
    colour.max_element() < 0.2
}

const LEFT: [f32; 3] = [-25.0, 0.0, -50.0];
const RIGHT: [f32; 3] = [25.0, 0.0, -50.0];
const ONE_ON_THE_LEFT: &str =
    r#"spawn = [{ name = "left", ship = "dart", team = "blue", at = [-25, 0, -50], order = "drift" }]"#;

#[test]
fn a_hull_is_seen_where_its_ship_is_until_it_cloaks() {
    let (solid, cloaked) = in_studio(battle(ONE_ON_THE_LEFT), |studio| {
        let solid = seen(studio, &[LEFT, RIGHT]);
        let ship = studio.app.ship("left");
        studio.app.battle().command(ship, Command::Device(Device::Cloak, true)).unwrap();
        studio.advance(300);
        (solid, seen(studio, &[LEFT])[0])
    });
    assert!(!is_dark(solid[0]) && is_dark(solid[1]), "{solid:?}");
    assert!(cloaked.x < solid[0].x / 4.0, "only a blue shimmer is left: {cloaked}");
}

#[test]
fn neither_the_cockpits_hull_nor_the_hosts_own_is_drawn() {
    let hulls = in_studio(battle(PAIR), |studio| {
        let before = studio.app.count::<Hull>();
        let (cockpit, own) = (Some(studio.app.ship("runner")), studio.app.entity("post"));
        studio.app.world_mut().entity_mut(studio.camera).insert(BattleCamera { cockpit, ..default() });
        studio.app.world_mut().entity_mut(own).insert(OwnHull);
        studio.advance(1);
        (before, studio.app.count::<Hull>())
    });
    assert_eq!(hulls, (2, 0));
}

#[test]
fn past_the_budget_the_largest_ships_keep_their_hulls() {
    let (hulls, runner) = in_studio(battle(PAIR), |studio| {
        studio.app.world_mut().resource_mut::<DrawSettings>().hulls = 1;
        studio.advance(1);
        let mut hulls = studio.app.world_mut().query::<&Hull>();
        (hulls.iter(studio.app.world()).map(|hull| hull.ship).collect::<Vec<_>>(), studio.app.ship("runner"))
    });
    assert_eq!(hulls, [runner]);
}

#[test]
fn a_shot_is_seen_in_the_open_and_not_behind_a_hull() {
    let (before, after) = in_studio(battle(ONE_ON_THE_LEFT), |studio| {
        studio.app.world_mut().resource_mut::<DrawSettings>().lights = 0;
        let before = seen(studio, &[LEFT, RIGHT]);
        // In the 9 ticks that are shown, each rises 15 m, to just under the line of sight.
        for position in [LEFT, RIGHT].map(|point| (Vec3::from(point) * 1.4 - Vec3::Y * 17.0).as_dvec3()) {
            let shot = LooseShot {
                weapon: WeaponId::of("needle"),
                owner: None,
                position,
                velocity: [0.0, 100.0, 0.0].into(),
                lifetime: None,
            };
            studio.app.battle().spawn_shot(shot).unwrap();
        }
        studio.advance(10);
        (before, seen(studio, &[LEFT, RIGHT]))
    });
    // The bolt's ends show past the hull, and bloom a little over it.
    let [hidden, open] = [0, 1].map(|side| after[side].z - before[side].z);
    assert!(open > 0.2 && hidden < open / 5.0, "{before:?} {after:?}");
}

#[test]
fn the_sun_is_where_the_backdrop_puts_it() {
    let colours = in_studio(no_ships(), |studio| {
        let usual = *studio.app.world().resource::<Backdrop>();
        studio.app.insert_resource(Backdrop { sun: Vec3::new(25.0, 10.0, -50.0), ..usual }).update();
        let colours =
            seen(studio, &[[25.0, 10.0, -50.0], [30.0, 10.0, -50.0], [-30.0, 10.0, -50.0], [30.0, -10.0, -50.0]]);
        studio.app.insert_resource(usual);
        colours
    });
    assert!(colours[0].min_element() > 0.8, "{colours:?}");
    assert!(colours[1].x > 1.5 * colours[2].x.max(colours[3].x), "its halo is round it: {colours:?}");
}
