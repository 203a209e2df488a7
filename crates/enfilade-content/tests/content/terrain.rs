use std::path::Path;

use enfilade::glam::DVec3;
use enfilade_content::{Bundle, Options, Problems, Scenario};
use png::{BitDepth, ColorType};

use crate::{assert_says, duel, try_duel};

fn picture(size: [u32; 2], colour: ColorType, depth: BitDepth, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

fn over(map: &[u8], folder: &Path) -> Result<Scenario, Problems> {
    std::fs::write(folder.join("map.png"), map).unwrap();
    let text = r#"format = 1
        terrain = { file = "map.png", size = [200, 100], height = 50 }
        spawn = [{ ship = "trooper", team = "red", at = [100, 0, -50] }]"#;
    Scenario::parse(text, folder.join("hills.toml"), &Options::default())
}

#[test]
fn a_height_map_of_any_kind_has_its_top_row_at_minus_z() {
    let folder = tempfile::tempdir().unwrap();
    // Black, white, a fifth and three fifths.
    for (colour, depth, pixels) in [
        (ColorType::Grayscale, BitDepth::Eight, &[0, 255, 51, 153][..]),
        (ColorType::Grayscale, BitDepth::Four, &[0x0f, 0x39]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[0, 0, 255, 255, 51, 51, 153, 153]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 9, 255, 9, 51, 9, 153, 9]),
        (ColorType::Rgba, BitDepth::Eight, &[0, 0, 0, 9, 255, 255, 255, 9, 153, 0, 0, 9, 255, 102, 102, 9]),
    ] {
        let scenario = over(&picture([2, 2], colour, depth, pixels), folder.path()).unwrap();
        let terrain = scenario.content.catalog.terrain().unwrap();
        let places = [[-100.0, -50.0], [100.0, -50.0], [-100.0, 50.0], [900.0, 900.0], [0.0, 0.0]];
        assert_eq!(places.map(|[x, z]| terrain.height_at(DVec3::new(x, 0.0, z))), [0.0, 50.0, 10.0, 30.0, 22.5]);
        assert_eq!(scenario.start().world.ships().next().unwrap().pose.position.y, 50.0 + 1.2);
        assert!(scenario.content.files.iter().any(|file| file.ends_with("map.png")));
    }
}

#[test]
fn a_height_map_may_be_as_large_as_terrain_tools_make_them() {
    let folder = tempfile::tempdir().unwrap();
    for size in [[4096, 3], [3, 4097]] {
        let pixels: Vec<_> = (0..size[0] * size[1]).flat_map(|index| (index as u16).to_be_bytes()).collect();
        let scenario = over(&picture(size, ColorType::Grayscale, BitDepth::Sixteen, &pixels), folder.path()).unwrap();
        assert_eq!(scenario.content.catalog.terrain().unwrap().samples(), size.map(|side| side as usize));
    }
}

#[test]
fn a_bundle_takes_the_heights_of_a_map_wherever_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let [maps, scenarios] = ["maps", "scenarios"].map(|name| folder.path().join(name));
    [&maps, &scenarios].into_iter().try_for_each(std::fs::create_dir).unwrap();
    for (path, depth, pixels, heights) in [
        ("../maps/a.png", BitDepth::Eight, &[0, 1, 2, 255][..], [0, 257, 514, 65_535]),
        (r"..\maps\a.png", BitDepth::Sixteen, &[0, 1, 1, 0, 1, 1, 255, 0], [1, 256, 257, 65_280]),
        (maps.join("a.png").to_str().unwrap(), BitDepth::Eight, &[1; 4], [257; 4]),
    ] {
        std::fs::write(maps.join("a.png"), picture([2, 2], ColorType::Grayscale, depth, pixels)).unwrap();
        let text = format!("format = 1\nterrain.file = '{path}'\nspawn = [{{ ship = 'trooper', team = 'red' }}]");
        std::fs::write(scenarios.join("hills.toml"), text).unwrap();
        let bundle = Bundle::gather(scenarios.join("hills.toml"), &Options::default()).unwrap().1;
        let catalog = bundle.load().unwrap().content.catalog;
        assert_eq!(catalog.terrain().unwrap().def.map.as_ref().unwrap().samples, heights);
    }
}

#[test]
fn a_faulty_height_map_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let grey = |width, height| {
        picture([width, height], ColorType::Grayscale, BitDepth::Eight, &vec![7; (width * height) as usize])
    };
    for (map, cause) in [
        (grey(4098, 2), "4098 by 2 pixels"),
        (grey(1, 5), "from 2 to 4097"),
        (grey(64, 64)[..50].to_vec(), "not a sound PNG"),
        (b"GIF89a and so on".to_vec(), "not a sound PNG"),
    ] {
        assert_says(&over(&map, folder.path()).unwrap_err(), &["terrain.file", cause]);
    }
}

#[test]
fn faulty_terrain_and_waypoints_are_refused_with_their_cause() {
    for (more, cause) in [
        ("[terrain]\nhieght = 3", "did you mean `height`"),
        ("[terrain]\nsize = [0, 5]", "terrain.size.0"),
        ("[terrain]\nfile = \"nowhere.png\"", "cannot be read"),
        ("[rules]\ngravity = -1", "must be at least 0"),
        ("waypoints = [[0, 0, 5]]", "has no `unit` or `rot`"),
        ("[[spawn]]\nship = \"bastion\"\nteam = \"red\"\nat = [99, 0, 0]\nwaypoints = [[0, 0, 5]]", "does not move"),
    ] {
        assert_says(&try_duel(more, &[]).unwrap_err(), &[cause]);
    }
    assert_eq!(try_duel("", &["gravity=9.8"]).unwrap().rules.gravity, Some(9.8));
}

#[test]
fn a_formation_keeps_its_shape_from_waypoint_to_waypoint() {
    let scenario = duel(
        r#"[[spawn]]
        name = "pair"
        ship = "badger"
        team = "red"
        at = [500, 0, 0]
        count = 2
        formation = "line"
        spacing = 40
        waypoints = [[500, 0, -90]]
        [[script]]
        time = 7
        ship = "pair"
        waypoints = [[530, 0, -90]]"#,
    );
    let mut battle = scenario.start();
    for (seconds, middle) in [(6.9, 500.0), (12.0, 530.0)] {
        while battle.world.time() < seconds {
            battle.world.tick();
        }
        for (name, aside) in [("pair.1", -20.0), ("pair.2", 20.0)] {
            let place = battle.world.ship(battle.ship(name).unwrap()).unwrap().pose.position;
            assert!(place.with_y(0.0).distance(DVec3::new(middle + aside, 0.0, -90.0)) <= 0.25, "{name}: {place}");
        }
    }
}

#[test]
fn the_example_in_the_docs_is_fought_to_a_finish() {
    let example = include_str!("../../../../docs/surface.md").split("```toml").nth(1).unwrap().split("```").next();
    let scenario = Scenario::parse(example.unwrap(), "example.toml", &Options::default()).unwrap();
    assert_eq!(scenario.content.warnings.to_string(), "");
    let mut battle = scenario.start();
    while !battle.is_over() {
        battle.world.tick();
    }
    assert!(battle.world.outcome().is_some());
}
