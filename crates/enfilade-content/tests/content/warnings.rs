//! What loads but cannot work. Each case has a twin, just on the right side of the line, that must be silent.

use enfilade_content::{Content, Problems};

use crate::{assert_says, duel, pack, try_duel, try_pack};

#[track_caller]
pub fn assert_silent(warnings: &Problems) {
    assert!(warnings.is_empty(), "{warnings}");
}

/// `text` holds a `?`, which is `bad` in one pack and `good` in another.
#[track_caller]
pub fn pack_warns(text: &str, [bad, good]: [&str; 2], phrases: &[&str]) {
    assert_says(&pack(&text.replace('?', bad)).warnings, phrases);
    assert_silent(&pack(&text.replace('?', good)).warnings);
}

#[track_caller]
pub fn duel_warns(text: &str, [bad, good]: [&str; 2], phrases: &[&str]) {
    assert_says(&duel(&text.replace('?', bad)).content.warnings, phrases);
    assert_silent(&duel(&text.replace('?', good)).content.warnings);
}

#[test]
fn a_volley_that_costs_more_than_the_capacitor_holds() {
    // A Laser Cannon takes 2 a shot.
    let guns = "[ships.a]\ngun_energy = ?\ngun_recharge = 1\nguns = [{ weapon = 'laser_cannon' }, { weapon = 'laser_cannon' }]";
    pack_warns(guns, ["3.9", "4"], &["warning: pack.toml:3:", "costs 4", "raise it to 4"]);
    let turret =
        "[ships.a]\ngun_energy = ?\ngun_recharge = 1\nturrets = [{ weapon = 'standard_laser', at = [0, 6, 0] }]";
    pack_warns(turret, ["39", "40"], &["a turret's volley costs 40"]);
    let rounds =
        "[weapons.w]\nextends = 'vulcan_battery'\nrounds = 5\n[ships.a]\nrounds = ?\nguns = [{ weapon = 'w' }]";
    pack_warns(rounds, ["4", "5"], &["pack.toml:6:", "takes 5"]);
}

#[test]
fn a_charge_that_never_comes_back() {
    let guns = "[ships.a]\ngun_energy = 10\nguns = [{ weapon = 'laser_cannon' }]\n?";
    pack_warns(guns, ["", "gun_recharge = 5"], &["pack.toml:3:", "`gun_recharge`"]);
}

#[test]
fn a_key_that_does_nothing_without_another() {
    let turret = "turrets = [{ weapon = 'screamer', at = [0, 6, 0], magazine = 2, kind = '?' }]";
    let beam = "[weapons.w]\nkind = 'beam'\ndamage = 1\nfire_rate = 1\nrange = 100\nfalloff_floor = 0.5\n?";
    for (text, values, key) in [
        ("shield_recharge = 9\n?", ["", "shield = 5"], "shield_recharge"),
        ("gun_recharge = 9\n?", ["", "gun_energy = 5"], "gun_recharge"),
        ("reverse_thrust = true\n?", ["", "afterburner_fuel = 5"], "reverse_thrust"),
        ("max_speed = 9\nunit = '?'", ["building", "vehicle"], "max_speed"),
        ("yaw_rate = 9\n?", ["rot = 5", ""], "yaw_rate"),
        (turret, ["aimed", "missile"], "magazine"),
        (beam, ["", "falloff_start = 50"], "falloff_floor"),
    ] {
        pack_warns(&format!("[ships.a]\n{text}"), values, &[&format!("{key}` ")]);
    }
}

#[test]
fn names_that_look_alike_and_differ() {
    let [composed, decomposed] = ["L\u{e9}gion", "Le\u{301}gion"];
    let spawns = |key: &str, more: &str| {
        let spawn = |name, x| {
            format!("[[spawn]]\nship = 'dart'\norder = 'drift'\nat = [{x}, 0, 0]\n{key} = '{name}'\n{more}\n")
        };
        spawn(composed, 50) + &spawn("?", 100)
    };
    let escapes = [r"L\u{e9}gion", r"Le\u{301}gion"];
    duel_warns(&spawns("team", ""), [decomposed, composed], &escapes);
    duel_warns(&spawns("team", ""), ["L\u{e9}gion\u{200b}", "Legion"], &[r"\u{200b}"]);
    duel_warns(&spawns("team", ""), ["L\u{c9}GION", composed], &["letter case"]);
    duel_warns(&spawns("name", "team = 'red'"), [decomposed, "other"], &escapes);
    pack_warns(&format!("[ships.'{composed}']\n[ships.'?']"), [decomposed, "other"], &escapes);
    let versus = |key, kind| format!("[weapons.{key}]\nextends = 'laser_cannon'\nversus.'{kind}' = 2\n");
    let kinds = versus("a", composed) + &versus("b", "?") + &format!("[ships.s]\narmour_kind = '{composed}'");
    pack_warns(&kinds, [decomposed, composed], &escapes);
    assert_says(
        &try_pack(&format!("[ships.'{composed}']\n[ships.b]\nextends = '{decomposed}'")).unwrap_err(),
        &escapes,
    );
}

#[test]
fn a_falloff_that_starts_past_the_range() {
    let beam = "[weapons.w]\nkind = 'beam'\ndamage = 1\nfire_rate = 1\nrange = 100\nfalloff_start = ?";
    pack_warns(beam, ["101", "100"], &["pack.toml:7:", "past the `range`"]);
}

#[test]
fn a_missile_that_cannot_fly_as_far_as_it_locks() {
    let missile = "[weapons.w]\nextends = 'raptor'\nspeed = 100\nlifetime = 10\nlock_range = ?";
    pack_warns(missile, ["1001", "1000"], &["pack.toml:6:", "flies only 1000 m"]);
}

#[test]
fn a_weapon_that_does_nothing_unless_it_says_so() {
    let gun = "[weapons.w]\nspeed = 1\nlifetime = 1\nfire_rate = 1\n?";
    for good in ["damage = 0", "push = 1", "repair = 1"] {
        pack_warns(gun, ["energy = 1", good], &["pack.toml:2:", "does nothing"]);
    }
}

#[test]
fn a_turret_whose_whole_arc_is_blocked() {
    let on_a_sphere =
        "[ships.a]\nradius = 20\n[[ships.a.turrets]]\nweapon = 'turret_lasers'\nat = [0, 21, 0]\npitch = ?";
    // From 21 m out, a sphere of 20 m fills everything more than 17.8° down.
    pack_warns(on_a_sphere, ["[-90, -19]", "[-90, -17]"], &["pack.toml:4:", "turrets.0", "blocked by the hull"]);
    let in_a_box = "[ships.a]\nmodel.parts = [{ shapes = [{ box = [10, 10, 10] }] }]\n\
        turrets = [{ weapon = 'turret_lasers', at = [0, ?, 0] }]";
    pack_warns(in_a_box, ["4", "6"], &["pack.toml:4:", "blocked by the hull"]);
}

#[test]
fn spawns_that_overlap() {
    // The dart's radius is 6 too.
    let other = "[[spawn]]\nname = 'other'\nship = 'still'\nteam = 'blue'\n?\n[ships.still]\nradius = 6";
    duel_warns(other, ["at = [11.9, 0, 0]", "at = [12, 0, 0]"], &["duel.toml:14:", "\"other\"", "\"shooter\""]);
    duel_warns(other, ["", "order = 'warp_in'\ntarget = 'shooter'"], &["duel.toml:10:", "overlaps"]);
    duel_warns("count = 5000\nformation = 'ball'\nspacing = ?", ["0", "12"], &["duel.toml:12:", "spacing"]);
    // Within the sphere round a long hull there is room, but not within the hull.
    let rod = "[ships.rod]\nmodel.parts = [{ armour = 9, shapes = [{ box = [40, 40, 900] }] }]\n\
        [[spawn]]\nship = 'rod'\nteam = 'red'\nat = [?, 0, 300]";
    duel_warns(rod, ["0", "27"], &["overlaps"]);
    duel_warns(rod, ["25", "27"], &["overlaps"]);
}

#[test]
fn a_script_that_fires_or_launches_what_a_ship_lacks() {
    let line = "[[script]]\nship = 'shooter'\n?";
    duel_warns(line, ["launch = true", "fire = 1"], &["duel.toml:12:", "has no racks"]);
    let unarmed = try_duel(&line.replace('?', "fire = 1"), &["ships.dart.guns=[]"]).unwrap();
    assert_says(&unarmed.content.warnings, &["duel.toml:12:", "has no fixed guns"]);
}

#[test]
fn a_jump_to_what_is_no_gate_unless_a_tunnel_is_opened_there() {
    let jump = "[[script]]\nship = 'shooter'\norder = 'jump_out'\ntarget = 'far'\n\
        [[spawn]]\nname = 'far'\nat = [0, 0, 9000]\nship = ?";
    let opened = "'nav_point'\n[[script]]\nship = 'far'\norder = 'gate_open'";
    for good in ["'proto_gate'", opened] {
        duel_warns(jump, ["'nav_point'", good], &["duel.toml:13:", "is no gate"]);
    }
}

#[test]
fn the_stock_types_give_no_warning_as_a_users_own() {
    let stock = Content::stock().catalog;
    let copy = |section: &str, key: &str| format!("[{section}.{key}]\nextends = '{key}'\n");
    let weapons = stock.weapons().map(|weapon| copy("weapons", &weapon.key));
    let content = pack(&weapons.chain(stock.ships().map(|kind| copy("ships", &kind.key))).collect::<String>());
    assert_eq!(content.own_ships().count(), stock.ships().len());
    assert_silent(&content.warnings);
}

#[test]
fn every_line_of_bad_syntax_and_every_missing_pack_is_reported_at_once() {
    let lines = |text| try_pack(text).unwrap_err().iter().map(|problem| problem.line().unwrap()).collect::<Vec<_>>();
    assert_eq!(lines("a = 4 m/s\nb = 1\nc = 1,5\nb = 2"), [2, 4, 5]);
    assert_eq!(lines("wrong = 1\npacks = [\n'gone.toml',\n'lost.toml']"), [2, 4, 5]);
}

#[test]
fn common_slips_get_their_own_cure() {
    assert_says(&try_duel("", &["allies=['red', 'gold']"]).unwrap_err(), &[r#"allies = [["red", "gold"]]"#]);
    let ranged = try_pack("[weapons.w]\nextends = 'laser_cannon'\nrange = 900").unwrap_err();
    assert_says(&ranged, &["pack.toml:4:", "`speed` × `lifetime`"]);
    let unknown = try_pack("[ships.a]\nqqqq = 1").unwrap_err().to_string();
    assert_eq!(unknown.matches("model").count(), 1, "{unknown}");
}
