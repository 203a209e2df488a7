//! `--screenshot`, and what is in the picture.

use bevy::math::{DVec3, Rect, UVec2, Vec2, uvec2, vec2};
use bevy_enfilade::enfilade::{Frame, World};
use bevy_enfilade::enfilade_content::{Bundle, Options, Scenario, stock_scenarios};
use enfilade_lab::recording::Recorder;
use image::RgbImage;

use crate::Home;

/// A third of the canvas's 1280 by 720, rounded.
const SIZE: UVec2 = UVec2::new(432, 243);

struct Picture {
    pixels: RgbImage,
    /// What the sandbox printed.
    said: String,
}

fn take(home: &Home, arguments: &str) -> Picture {
    let output =
        home.sandbox(&format!("{arguments} --screenshot out.png --size {}x{}", SIZE.x, SIZE.y)).output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !complaints.contains("ERROR"), "{arguments}: {complaints}");
    let pixels = image::open(home.path("out.png")).unwrap().to_rgb8();
    assert_eq!(UVec2::from(pixels.dimensions()), SIZE);
    Picture { pixels, said: String::from_utf8(output.stdout).unwrap() }
}

/// The share of the pixels in a box of the canvas that pass a test.
fn share(area: Rect, test: impl Fn(UVec2) -> bool) -> f32 {
    let [min, max] = [area.min, area.max].map(|corner| (corner * SIZE.y as f32 / 720.0).round().as_uvec2());
    let all: Vec<_> = (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| uvec2(x, y))).collect();
    all.iter().filter(|&&at| test(at)).count() as f32 / all.len() as f32
}

impl Picture {
    fn at(&self, at: UVec2) -> [i32; 3] {
        self.pixels.get_pixel(at.x, at.y).0.map(i32::from)
    }

    fn coloured(&self, area: Rect, test: fn([i32; 3]) -> bool) -> f32 {
        share(area, |at| test(self.at(at)))
    }

    fn differs(&self, other: &Self, area: Rect) -> f32 {
        share(area, |at| self.at(at).iter().zip(other.at(at)).any(|(own, other)| (own - other).abs() > 16))
    }
}

fn is_cyan([red, green, blue]: [i32; 3]) -> bool {
    blue > 140 && green > 110 && red < blue - 70
}

fn is_amber([red, green, blue]: [i32; 3]) -> bool {
    red > 140 && green > 100 && blue < red - 70
}

fn is_green([red, green, blue]: [i32; 3]) -> bool {
    green > 110 && red < green - 40 && blue < green - 25
}

fn middle(half: f32) -> Rect {
    Rect::from_center_half_size(vec2(640.0, 360.0), Vec2::splat(half))
}

fn headless(scenario: &str, original: bool, seconds: u32) -> World {
    let mut world = Scenario::load(scenario, &Options { original, ..Options::default() }).unwrap().start().world;
    for _ in 0..seconds * world.rules().tick_rate {
        world.tick();
    }
    world
}

fn stamp(world: &World) -> String {
    format!("time {:.3} hash {:016x}\n", world.time(), world.hash())
}

/// A free camera that looks at a point from above and behind.
fn eye_on(point: DVec3, distance: f64) -> String {
    let text = |point: DVec3| format!("{},{},{}", point.x, point.y, point.z);
    format!("--eye {} --look-at {}", text(point + DVec3::new(0.0, 0.8, 0.6) * distance), text(point))
}

#[test]
fn each_stock_scenario_shows_a_ship_where_the_headless_run_has_it() {
    let home = Home::with_range("");

    let mut faults = Vec::new();
    for scenario in stock_scenarios().iter().map(|scenario| scenario.name) {
        let world = headless(scenario, false, 1);
        let radius =
            |kind| world.catalog().ship(kind).filter(|kind| kind.is_combatant()).map_or(0.0, |kind| kind.radius);
        let mut frame = Frame::default();
        world.write_frame(&mut frame, 1.0);
        let ship = frame
            .ships
            .iter()
            .filter(|ship| !ship.hidden && ship.portal.is_none())
            .max_by(|a, b| radius(a.kind).total_cmp(&radius(b.kind)))
            .unwrap();
        let picture =
            take(&home, &format!("{scenario} --at 1 {}", eye_on(ship.pose.position, radius(ship.kind) * 2.5)));

        let sky = take(&home, &format!("{scenario} --at 0 --no-hud {}", eye_on(DVec3::Y * -1e10, 1e3)));
        assert_eq!(picture.said, stamp(&world), "{scenario}");
        let hull = picture.differs(&sky, middle(30.0));
        // A crowded battle fills some of the corners.
        let corners =
            [(10.0, 400.0), (1000.0, 10.0), (1000.0, 400.0)].map(|(x, y)| Rect::new(x, y, x + 270.0, y + 310.0));
        let clearest = corners.map(|corner| picture.differs(&sky, corner)).into_iter().fold(1.0, f32::min);
        let allies = picture.coloured(Rect::new(98.0, 51.0, 216.0, 59.0), is_cyan);
        if hull <= 0.4 || clearest >= 0.4 || allies <= 0.1 {
            faults.push(format!(
                "{scenario}: {hull} is hull, {clearest} is not sky, and {allies} is the count of allies"
            ));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_hull_is_as_large_as_perspective_says_and_shots_cross_the_gap_to_it() {
    let home = Home::with_range("[[script]]\ntime = 1\nship = \"pilot\"\nfire = 9");
    let view = "range.toml --set weapons.hammer.hull_damage=0 --no-hud --fov 90";
    // From 120 m, a sphere of 40 m reaches 360 × tan(asin(1 / 3)) = 127 units from the middle.
    let hulk = take(&home, &format!("{view} --at 0 --eye 0,0,-180 --look-at 0,0,-300"));
    let sky = take(&home, &format!("{view} --at 0 --eye 0,0,-400 --look-at 0,0,-500"));
    assert!(hulk.differs(&sky, middle(88.0)) > 0.6);
    for left in [470.0, 776.0] {
        assert!(hulk.differs(&sky, Rect::new(left, 300.0, left + 34.0, 420.0)) < 0.1);
    }

    let [quiet, firing] =
        [0.9, 2.0].map(|at| take(&home, &format!("{view} --at {at} --eye 40,0,-130 --look-at 0,0,-130")));
    assert!(firing.differs(&quiet, Rect::new(200.0, 354.0, 1080.0, 366.0)) > 0.05, "no shots along the line of fire");
    assert!(firing.differs(&quiet, Rect::new(200.0, 0.0, 1080.0, 120.0)) < 0.01, "something far above it");
}

#[test]
fn the_siege_has_the_same_hash_with_every_overlay_on_as_it_has_headless() {
    let home = Home::with_range("");
    for (original, options) in [(false, "--camera chase"), (true, "--camera cockpit --original")] {
        let picture = take(&home, &format!("siege --at 8 --inspector {options}"));
        assert_eq!(picture.said, stamp(&headless("siege", original, 8)), "{options}");
        let rings = Rect::new(28.0, 567.0, 156.0, 695.0);
        assert!(picture.coloured(rings, is_cyan) > 0.03, "{options}: no shields");
        assert!(picture.coloured(rings, is_amber) > 0.02, "{options}: no armour");
        assert!(picture.coloured(Rect::new(14.0, 172.0, 110.0, 200.0), is_green) > 0.02, "{options}: no inspector");
    }
}

fn is_black(colour: [i32; 3]) -> bool {
    colour == [0; 3]
}

#[test]
fn a_ride_fills_the_view_with_the_worm_and_ends_under_another_sky() {
    let home = Home::with_range("");
    let ride = take(&home, "gates --at 11 --no-hud");
    assert_eq!(ride.said, stamp(&headless("gates", false, 11)));
    assert!(ride.coloured(Rect::new(0.0, 0.0, 1280.0, 720.0), |[red, _, blue]| blue > red + 25) > 0.8);
    let [before, after] =
        [0, 30].map(|at| take(&home, &format!("gates --at {at} --no-hud {}", eye_on(DVec3::Y * -1e10, 1e3))));
    assert!(after.differs(&before, Rect::new(0.0, 0.0, 1280.0, 720.0)) > 0.2);
}

#[test]
fn a_warp_takes_the_camera_out_of_the_cockpit_and_letterboxes_it() {
    let home = Home::with_range("");
    for (original, at, options) in [(false, 8, ""), (true, 17, "--original")] {
        let picture = take(&home, &format!("warp --at {at} --camera cockpit {options}"));
        assert_eq!(picture.said, stamp(&headless("warp", original, at)), "{at}");
        for (top, bottom, is_bar) in [(0.0, 68.0, true), (78.0, 642.0, false), (652.0, 720.0, true)] {
            let black = picture.coloured(Rect::new(0.0, top, 1280.0, bottom), is_black);
            assert!(if is_bar { black == 1.0 } else { black < 0.2 }, "{at}: {black} black from {top} to {bottom}");
        }
    }
}

#[test]
fn a_collapse_burns_a_tunnel_red_and_has_the_same_hash_as_it_has_headless() {
    let home = Home::with_range("");
    let [open, burning] = [5, 27].map(|at| {
        let picture = take(&home, &format!("collapse --at {at} --no-hud --follow prototype --eye 0,0,-500"));
        assert_eq!(picture.said, stamp(&headless("collapse", false, at)), "{at}");
        picture.coloured(middle(110.0), |[red, _, blue]| red > blue + 20)
    });
    assert!(open < 0.1 && burning > 0.5, "{open} {burning}");
}

#[test]
fn a_recording_looks_as_its_battle_did_and_has_a_timeline() {
    let home = Home::with_range("[[script]]\ntime = 6\nship = \"pilot\"\nfire = 9");
    let sets = vec!["weapons.hammer.hull_damage=0".parse().unwrap()];
    let (scenario, bundle) = Bundle::gather(home.path("range.toml"), &Options { sets, ..Options::default() }).unwrap();
    let mut world = scenario.start().world;
    let mut recorder = Recorder::new(Vec::new(), bundle, &world).unwrap();
    for _ in 0..16 * 60 {
        world.tick();
        recorder.after_tick(&world).unwrap();
    }
    std::fs::write(home.path("range.enfr"), recorder.finish(&world).unwrap()).unwrap();

    let view = "--eye 60,20,-200 --look-at 0,0,-260";
    let live = take(&home, &format!("range.toml --set weapons.hammer.hull_damage=0 --at 8 {view}"));
    let [quiet, played] = [1, 8].map(|at| take(&home, &format!("range.enfr --at {at} {view}")));
    assert_eq!(played.said, "time 8.000\n");
    let (unlike_live, unlike_quiet) = (played.differs(&live, middle(240.0)), played.differs(&quiet, middle(240.0)));
    assert!(unlike_quiet > 0.002 && unlike_live < unlike_quiet, "{unlike_live} and {unlike_quiet}");
    // The bar runs from 128 to 1160, and is filled half way.
    let [before, after] =
        [200.0, 700.0].map(|left| played.coloured(Rect::new(left, 671.0, left + 400.0, 679.0), is_cyan));
    assert!(before > 0.2 && after == 0.0, "{before} and {after}");
}
