use std::sync::Arc;

use enfilade::{Error, Side, WeaponId};
use enfilade_looks::{LookDef, MaterialDef, Styles};

use crate::rig::{Rig, assert_near, size, stock_styles};

fn look(text: &str) -> LookDef {
    toml::from_str(text).unwrap()
}

fn first_quad(styles: Styles, side: Side) -> enfilade_looks::Quad {
    let mut rig = Rig::new();
    rig.looks.set_content(rig.world.catalog(), &Arc::new(styles));
    rig.shot("unstyled", 20.0).side = side;
    rig.draw(0.0).shots[0]
}

#[test]
fn a_colour_alone_is_a_whole_look_for_both_sides() {
    let mut styles = Styles::default();
    styles.add_look("unstyled", look("colour = [0, 1, 0]")).unwrap();
    let quad = first_quad(styles, Side::Hostile);
    assert_eq!(quad.colour, [0, 255, 0, 0]);
    assert_near(size(&quad), [0.6, 12.0]);
}

#[test]
fn a_weapon_can_take_anothers_look() {
    let mut styles = stock_styles();
    styles.choose_look(WeaponId::of("unstyled"), "nova_cannon");
    assert_near(size(&first_quad(styles, Side::Friendly)), [3.6, 100.0]);
}

#[test]
fn every_bad_value_is_named_and_nothing_is_added() {
    let bad = "
        colour = [255, 0, 0]
        pieces = [{ width = nan, copies = 0 }]
        sound.volume = 1.1
        wake.colour = [[0, 0, 0], [0, -1, 0], [0, 0, 0]]
    ";
    let mut styles = Styles::default();
    let Err(Error::Invalid(faults)) = styles.add_look("bad", look(bad)) else { panic!("it was taken") };
    let paths: Vec<_> = faults.iter().map(|fault| fault.path.as_str()).collect();
    assert_eq!(paths, ["colour.0", "pieces.0.width", "pieces.0.copies", "wake.colour.1.1", "sound.volume"]);
    assert_eq!(faults[4].problem, "must be at most 1, not 1.1");
    assert!(styles.add_material("bad", MaterialDef { metal: 2.0, ..MaterialDef::default() }).is_err());
    assert_eq!(styles, Styles::default());
    assert!(toml::from_str::<LookDef>("pieces = [{ widht = 1 }]").is_err());
}

#[test]
fn a_value_at_its_very_limit_is_taken() {
    Styles::default().add_look("thin", look("pieces = [{ width = 0.001 }]\nsound.duration = 0.02")).unwrap();
}

#[test]
fn team_paint_differs_by_side_and_an_unknown_material_is_hull() {
    let styles = Styles::default();
    let [friendly, hostile] = [Side::Friendly, Side::Hostile].map(|side| styles.material("team").colour_for(side));
    assert!(friendly.z > friendly.x && hostile.x > hostile.z);
    assert_eq!(styles.material("no_such"), styles.material("hull"));
}

#[test]
fn the_manuals_examples_load() {
    let manual = include_str!("../../../../docs/looks.md");
    let mut styles = Styles::default();
    for example in manual.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()) {
        let pack: toml::Table = toml::from_str(example).unwrap();
        let tables = |key| pack.get(key).and_then(toml::Value::as_table).cloned().unwrap_or_default();
        tables("looks").into_iter().for_each(|(key, it)| styles.add_look(&key, it.try_into().unwrap()).unwrap());
        tables("materials")
            .into_iter()
            .for_each(|(key, it)| styles.add_material(&key, it.try_into().unwrap()).unwrap());
    }
    assert!(styles.look("needle").is_some() && styles.material("brass") != styles.material("hull"));
}
