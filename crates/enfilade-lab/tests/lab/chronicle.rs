//! The battle report, in a browser.

use enfilade_content::Scenario;
use enfilade_lab::recording::Recording;
use enfilade_lab::{Chronicle, Fight};
use serde_json::json;

use crate::RANGE;
use crate::browser::ask;
use crate::recordings::{gather, record};

fn page(scenario: &Scenario) -> String {
    let mut fight = Fight::new(scenario);
    let mut chronicle = Chronicle::new(scenario, fight.battle());
    while fight.tick().is_some() {
        chronicle.after_tick(&fight.battle().world);
    }
    chronicle.end(&fight.battle().world);
    chronicle.page(&fight.finish())
}

const READ: &str = r"
    const slider = all('#time')[0], canvas = all('#map')[0];
    const pictureAt = time => {
        slider.value = time;
        slider.dispatchEvent(new Event('input'));
        return canvas.toDataURL();
    };
    const pictures = [0.05, 5, 0.05].map(pictureAt);
    const gunner = shipsAt(5).map(({ ship, place }) => [ship.name, place.x, place.y, place.armour]);
    const curves = all('#chart polyline').map(({ points }) => [0, points.length - 1].map(at => points[at].y));
    const [clock, cursor] = [texts('#clock'), all('#cursor')[0].style.left];
    all('#play')[0].click();
    return {
        moves: pictures[0] != pictures[1] && pictures[0] == pictures[2], gunner, curves, clock, cursor,
        button: texts('#play'), lede: texts('.lede'), tiles: texts('dd'),
        kills: texts('#kills td'), weapons: texts('#weapons td.number'), holds: texts('#holds td'),
    };";

#[test]
fn the_page_tells_the_battle_and_a_recording_gives_the_same() {
    // The near drone's 15 of shield and 10 of armour take three of the four slugs, and the far one's shield the last.
    let gathered = gather(RANGE, &["ships.drone.armour=10"]);
    let live = ask(&page(&gathered.0), READ);
    let expected = json!({
        "moves": true,
        "gunner": [["gunner", 0, 0, 100], ["far", 300, 0, 100]],
        "curves": [[50, 50], [0, 50]],
        "clock": ["0.1 s"],
        "cursor": "0.5%",
        "button": ["Pause"],
        "lede": ["No winner: time ran out at 10 s."],
        "tiles": ["10 s", "3", "1", "4", "35"],
        "kills": ["1.1 s", "near", "gunner", "slug"],
        "weapons": ["4", "4", "100%", "35", "1"],
        "holds": ["slug", "", "80%", "the trigger is not held"],
    });
    assert_eq!(live, expected);
    let recording = Recording::from_bytes(record(gathered, |_, _| {})).unwrap();
    assert_eq!(ask(&Chronicle::page_of(&recording).unwrap(), READ), expected);
}

#[test]
fn names_stay_text() {
    let name = "</script><img src=x onerror=alert(1)>\\\"'{{7*7}}<!--";
    let keys = ["name", "description", "weapons.slug.name", "ships.drone.name", "spawn.near.team", "spawn.near.name"];
    let sets: Vec<_> =
        keys.map(|key| format!("{key}=\"{name}\"")).into_iter().chain(["ships.drone.armour=10".into()]).collect();
    let page = page(&gather(RANGE, &sets.iter().map(String::as_str).collect::<Vec<_>>()).0);
    let question = "all('#kills button')[0].click();
        return [texts('h1')[0], texts('#weapons td')[0], ships[1].name, state.followed.name, all('img').length]";
    let name = name.replace('\\', "");
    assert_eq!(ask(&page, question), json!([name, name, name, name, 0]));
}

#[test]
fn an_empty_battle_has_a_page() {
    let page = page(&gather("format = 1\nduration = 0\nspawn = [{ ship = 'nav_point' }]", &[]).0);
    assert_eq!(ask(&page, "return texts('#kills p')"), json!(["No ship was destroyed."]));
}

#[test]
fn a_great_battle_is_thinned_and_says_so() {
    let text = r#"
        format = 1
        duration = 12
        tick_rate = 20
        weapons.slug = { speed = 1000, lifetime = 0.1, fire_rate = 2, damage = 1 }
        ships.gunner = { radius = 1, guns = [{ weapon = "slug" }] }
        spawn = [{ name = "wall", ship = "gunner", team = "red", order = "drift", velocity = [0, 0, -50], count = 4000, formation = "wall" }]
        script = [{ ship = "wall", fire = 12 }]
    "#;
    let page = page(&gather(text, &[]).0);
    assert!(page.len() < 4 << 20, "{} bytes", page.len());
    // There were 96,000 shots, and a page keeps up to 20,000.
    assert!(page.contains("2,000 of the 4,000 ships") && page.contains("one shot in 8."));
    let travel = "const [from, to] = [0, 11.95].map(time => placeOf(ships[1999], time)); return Math.hypot(to.x - from.x, to.y - from.y)";
    assert!((ask(&page, travel).as_f64().unwrap() - 597.5).abs() < 1.0);
}
