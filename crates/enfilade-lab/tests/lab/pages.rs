use enfilade_content::Options;
use enfilade_lab::Subject;
use enfilade_lab::matchups::{Matchups, Terms};
use enfilade_lab::page::render;
use enfilade_lab::sweep::{Shard, Summary, Sweep};
use serde_json::json;

use crate::browser::ask;

#[test]
fn a_name_stays_text_in_the_page_and_in_its_script() {
    let name = "</title></script><script>alert(1)</script><img src=x> \"&amp; é";
    let template = r#"{% extends "shell.html" %}{% block title %}{{ name }}{% endblock %}
        {% block lede %}{{ 1234567|count }} {{ 2|figure }} {{ 0.5|percent }}{% endblock %}
        {% block script %}<script>const given = {{ name|tojson }};</script>{% endblock %}"#;
    let seen = ask(&render(template, &json!({ "name": name })), "return [document.title, given, texts('h1, .lede')]");
    assert_eq!(seen, json!([name, name, [name, "1,234,567 2 50%"]]));
}

const HOSTILE: &str = "<script>alert(1)</script>";

/// The gunner wins whenever its one shot does 100 damage or more.
fn swept(axes: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let scenario = crate::RANGE.replace("\"red\"", &format!("\"{HOSTILE}\""));
    std::fs::write(folder.path().join("range.toml"), scenario).unwrap();
    let sets = ["ships.drone.shield=0", "spawn.far.team=neutral", "script.0.fire=0.1", "duration=1"];
    let options = Options { sets: sets.map(|set| set.parse().unwrap()).into(), ..Options::default() };
    let axes = axes.iter().map(|axis| axis.parse().unwrap()).collect();
    let sweep = Sweep::new(&folder.path().join("range.toml"), &options, axes, 4).unwrap();
    Summary::of(&sweep.run(Shard::WHOLE, None, &|_, _| {}).unwrap()).page()
}

#[test]
fn one_key_is_drawn_as_curves_with_their_intervals() {
    // Where the gunner's dots and the top of its band are, as shares of the way across and up.
    let question = "
        const [bottom, top] = [0, 3].map(rule => all('.rule')[rule].getBBox().y);
        const up = y => +((bottom - y) / (bottom - top)).toFixed(2), gunner = all('.series')[1];
        const dots = [...gunner.querySelectorAll('circle')].map(dot => [dot.cx.baseVal.value, dot.cy.baseVal.value]);
        const across = x => +((x - dots[0][0]) / (dots[2][0] - dots[0][0])).toFixed(2);
        const band = [...gunner.querySelector('polygon').points].map(point => up(point.y));
        return [texts('.legend span'), dots.map(([x, y]) => [across(x), up(y)]), band];";
    let seen = ask(&swept(&["weapons.slug.damage=200,50,80"]), question);
    let band = json!([0.49, 0.49, 1, 0.51, 0, 0]);
    assert_eq!(seen, json!([[HOSTILE, "blue", "Draws"], [[0, 0], [0.2, 0], [1, 1]], band]));
}

#[test]
fn two_keys_are_drawn_as_a_heat_map() {
    let page = swept(&["weapons.slug.damage=50,100", "ships.drone.armour=40,80,160"]);
    let colours = "new Set(all('.heat td').map(cell => getComputedStyle(cell).backgroundColor)).size";
    let seen = ask(&page, &format!("return [texts('.heat th'), texts('.heat td b'), {colours}]"));
    let cells = ["100%", "0%", "0%", "100%", "100%", "0%"];
    assert_eq!(seen, json!([["", "40", "80", "160", "50", "100"], cells, 2]));
}

#[test]
fn any_number_of_keys_makes_a_page() {
    let three = ["spawn.near.ship=drone,gunner", "weapons.slug.damage=5,6", "weapons.slug.speed=900"];
    assert_eq!([&three[..0], &three[..1], &three[..]].map(|axes| swept(axes).matches("<h2>").count()), [1, 2, 3]);
}

#[test]
fn matchups_are_a_matrix_with_the_best_ship_first() {
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    let fort = "{ turrets = [{ weapon = \"standard_laser\", at = [0, 0, -6] }] }";
    std::fs::write(&file, format!("format = 1\nships.buoy = {{}}\nships.\"{HOSTILE}\" = {fort}")).unwrap();
    let terms = Terms { seeds: 1, ranges: vec![100.0], duration: 5.0 };
    let table = Matchups::fight(&Subject::open(file.path(), false).unwrap(), &terms, &|_, _| {}).unwrap();
    let seen = ask(&table.page(), "return [texts('#matrix tbody th'), texts('#matrix td')]");
    assert_eq!(seen, json!([[HOSTILE, "buoy"], ["", "100% 34–100", "0% 0–66", ""]]));
}
