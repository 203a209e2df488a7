use enfilade::WeaponId;
use enfilade_content::limits;

use crate::{assert_says, pack, ship, try_pack, weapon};

#[test]
fn a_type_takes_what_it_does_not_give_from_one_written_before_or_after_it() {
    let content = pack("[weapons.b]\nextends = 'a'\nspeed = 9\n[weapons.a]\nextends = 'laser_cannon'\nlifetime = 7");
    let b = weapon(&content, "b");
    assert_eq!((b.speed, b.lifetime, b.fire_rate, b.name.as_deref()), (9.0, 7.0, 5.5, None));
}

#[test]
fn tables_merge_and_lists_are_replaced() {
    let content = pack(
        "[weapons.a]\nextends = 'turret_flak'\nmix.share = 0.9\n\
         [ships.x]\nguns = [{ weapon = 'a' }, { weapon = 'a' }]\n\
         [ships.y]\nextends = 'x'\nguns = [{ weapon = 'a' }]",
    );
    let mix = weapon(&content, "a").mix.clone().unwrap();
    assert_eq!((mix.weapon.as_str(), mix.share), ("turret_lasers", 0.9));
    assert_eq!(ship(&content, "y").mounts.len(), 1);
}

#[test]
fn a_stock_key_is_replaced_whole_unless_it_extends_itself() {
    let content = pack(
        "[weapons.laser_cannon]\nspeed = 1\nlifetime = 1\nfire_rate = 1\n\
         [weapons.allied_huge_gun]\nextends = 'allied_huge_gun'\ndamage = 5",
    );
    assert_eq!(weapon(&content, "laser_cannon").energy, 0.0);
    assert_eq!(content.catalog.weapons().next().unwrap().key, "laser_cannon");
    let huge = weapon(&content, "allied_huge_gun");
    assert_eq!((huge.damage, huge.lifetime), (5.0, 20.0));
    assert_eq!(weapon(&content, "coalition_huge_gun").damage, 1000.0);
}

#[test]
fn a_replacement_that_breaks_a_stock_type_says_so() {
    let problems = try_pack("[weapons.turret_lasers]\nextends = 'standard_laser'").unwrap_err();
    assert_says(&problems, &["turret_flak.mix.weapon", "another key"]);
}

#[test]
fn a_cycle_is_reported_once_with_its_members() {
    let problems = try_pack("[ships.a]\nextends = 'b'\n[ships.b]\nextends = 'a'").unwrap_err();
    assert_says(&problems, &["pack.toml:", "cycle", "a → b"]);
    assert_says(&try_pack("[ships.a]\nextends = 'a'").unwrap_err(), &["pack.toml:3:", "cycle"]);
}

#[test]
fn a_chain_may_be_as_long_as_the_limit_and_no_longer() {
    let chain = |length| (0..length).map(|n| format!("[ships.s{}]\nextends = 's{n}'\n", n + 1)).collect::<String>();
    let content = pack(&format!("{}[ships.s0]\narmour = 7", chain(limits::DEPTH)));
    assert_eq!(ship(&content, &format!("s{}", limits::DEPTH)).def.armour, 7.0);
    assert_says(&try_pack(&format!("{}[ships.s0]", chain(limits::DEPTH + 1))).unwrap_err(), &["chain of more than 32"]);
}

#[test]
fn an_inherited_fault_is_reported_once_where_it_is_written() {
    let problems = try_pack("[ships.b]\nextends = 'a'\n[ships.a]\narmour = -1\n[ships.c]\nextends = 'a'").unwrap_err();
    assert_says(&problems, &["pack.toml:5:"]);
}

#[test]
fn a_clash_with_a_stock_value_is_blamed_on_the_users_table() {
    let problems = try_pack("[weapons.a]\nextends = 'standard_laser'\nkind = 'nova'").unwrap_err();
    assert!(problems.iter().all(|problem| problem.file() == Some("pack.toml")), "{problems}");
    assert!(problems.to_string().contains("it comes from stock/weapons.toml:"), "{problems}");
}

#[test]
fn types_may_name_later_ones_but_not_themselves() {
    let mounts = |model| format!("parts = [{{ attachments = [{{ kind = 'model', model = '{model}' }}] }}]");
    let pod = "parts = [{ name = 'pod', shapes = [{ box = [1, 1, 1] }] }]";
    let content = pack(&format!("[ships.s]\nmodel = 'a'\n[models.a]\n{}\n[models.b]\n{pod}", mounts("b")));
    assert_eq!(ship(&content, "s").parts[1].name, "pod");
    let problems = try_pack(&format!("[models.a]\n{}\n[models.b]\n{}", mounts("b"), mounts("a"))).unwrap_err();
    assert_says(&problems, &["pack.toml:5:", "leads back"]);
}

#[test]
fn a_weapon_looks_as_it_says_or_else_like_its_nearest_ancestor() {
    let content = pack(
        "[weapons.a]\nextends = 'pulse_cannon'\n\
         [weapons.b]\nextends = 'a'\nlook = 'tachyon_cannon'\n\
         [weapons.c]\nextends = 'b'\n\
         [weapons.d]\nextends = 'b'\n[looks.d]\nextends = 'vulcan_battery'",
    );
    for (weapon, look) in
        [("a", "pulse_cannon"), ("b", "tachyon_cannon"), ("c", "tachyon_cannon"), ("d", "vulcan_battery")]
    {
        let chosen = content.looks.look_of(&content.catalog[WeaponId::of(weapon)]).unwrap();
        assert_eq!(Some(chosen), content.looks.look(look), "{weapon}");
    }
}

#[test]
fn a_material_extends_a_built_in_one() {
    let content = pack("[materials.gold]\nextends = 'trim'\ncolour = [1, 0.75, 0]");
    let (gold, trim) = (content.looks.material("gold"), content.looks.material("trim"));
    assert_eq!((gold.colour.y, gold.metal), (0.75, trim.metal));
}
