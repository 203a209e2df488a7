//! Short files that ask for too much. Each would take gigabytes or minutes if it were not refused.

use enfilade_content::limits;

use crate::{assert_says, pack, try_duel, try_pack};

fn list(item: &str, count: usize) -> String {
    format!("[{}]", vec![item; count].join(","))
}

/// The ship type `a` with these keys, and many more that extend it.
fn copies(keys: &str, count: usize) -> String {
    let copies: String = (0..count).map(|copy| format!("b{copy}.extends='a'\n")).collect();
    format!("[ships.a]\n{keys}\n[ships]\n{copies}")
}

#[test]
fn a_large_type_cannot_be_copied_without_end() {
    let text = format!("model.parts = [{{ name = '{}' }}]", "x".repeat(400_000));
    assert_says(&try_pack(&copies(&text, 20_000)).unwrap_err(), &["ships.b", "20000000 values"]);
    let balls = format!("model.parts = [{{ shapes = {} }}]", list("{ ellipsoid = [1, 1, 1], sides = 256 }", 400));
    assert_says(&try_pack(&copies(&balls, 20_000)).unwrap_err(), &["ships.a", "20000000 triangles"]);
}

#[test]
fn a_thousand_types_that_extend_a_stock_ship_are_well_within_the_limits() {
    assert_eq!(pack(&copies("extends = 'petrel'", 1000)).own_ships().count(), 1001);
}

#[test]
fn a_mistake_that_many_types_inherit_is_one_error() {
    assert_says(&try_pack(&copies("guns = [{ weapon = 'lazer' }]", 20_000)).unwrap_err(), &["pack.toml:3:"]);
}

#[test]
fn mounted_models_cannot_multiply_without_end() {
    let level =
        |name, attachment, count| format!("models.{name}.parts = [{{ attachments = {} }}]\n", list(attachment, count));
    let lights = level("a", "{ kind = 'light' }", 5000) + &level("b", "{ kind = 'model', model = 'a' }", 4000);
    assert_says(&try_pack(&format!("{lights}ships.c.model = 'b'")).unwrap_err(), &["ships.c", "at most"]);
}

#[test]
fn a_formation_cannot_multiply_without_end() {
    let refuses = |more: &str, sets: &[&str], cause| assert_says(&try_duel(more, sets).unwrap_err(), &[cause]);
    refuses("count = 1_000_000_000", &[], "200000");
    refuses("count = 200_000", &[&format!("ships.dart.model.parts={}", list("{}", 100))], "parts and weapons");
    refuses("count = 200_000", &[&format!("spawn.0.name={}", "x".repeat(limits::NAME + 1))], "256 bytes");
    let lance = "[weapons.lance]\nkind = 'beam'\nrange = 9\ndamage = 1\nfire_rate = 10_000\npellets = 1000";
    refuses(lance, &["ships.dart.guns=[{ weapon = 'lance' }]"], "beams and instant hits");
    let bombs = ["weapons.laser_cannon.blast_radius=1e6", "weapons.laser_cannon.fire_rate=100"];
    refuses("count = 1000", &bombs, "blasts could pass");
    refuses(
        &format!("count = 2000\n{}", "[[script]]\nship = 'shooter'\nlaunch = false\n".repeat(2000)),
        &[],
        "commands",
    );
}

#[test]
fn a_file_of_too_many_values_is_refused_before_it_is_parsed() {
    for text in [format!("a = {}", list("0", limits::VALUES)), format!("{}a = 1\n", "a.".repeat(60)).repeat(20_000)] {
        assert_says(&try_pack(&text).unwrap_err(), &["4000000 values"]);
    }
}
