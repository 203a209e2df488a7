use enfilade_content::{Options, Problems, Scenario};

fn parse(backdrops: &str) -> Result<Scenario, Problems> {
    let text = format!(
        r#"format = 1
        spawn = [
            {{ name = "traveller", ship = "petrel", team = "blue" }},
            {{ name = "far", ship = "nav_point", at = [0, 0, -9000] }},
        ]
        script = [{{ time = 0, ship = "traveller", order = "warp_out", target = "far" }}]
        {backdrops}"#
    );
    Scenario::parse(&text, "skies.toml", &Options::default())
}

#[test]
fn a_sky_awaits_a_ship_from_the_start_of_its_arrival_and_no_sooner() {
    let scenario = parse("[[backdrop]]\nseed = 3\n[[backdrop]]\nat = \"far\"\nseed = 4").unwrap();
    assert_eq!(scenario.backdrops().first().map(|sky| sky.seed), Some(3));
    let mut battle = scenario.start();
    let traveller = battle.ship("traveller").unwrap();
    // Leaving takes 10/3 + 2.5 + 10/2.7 = 9.54 s.
    let seeds = [9.4, 9.9].map(|seconds| {
        while battle.world.time() < seconds {
            battle.world.tick();
        }
        scenario.backdrops().awaiting(&battle.world.ship(traveller).unwrap()).map(|sky| sky.seed)
    });
    assert_eq!(seeds, [None, Some(4)]);
}

#[test]
fn a_faulty_sky_is_refused_with_its_cause() {
    for (backdrops, wanted) in [
        ("[[backdrop]]\nat = \"fat\"", "did you mean `far`"),
        ("[[backdrop]]\nat = 3", "at"),
        ("[[backdrop]]\nnebular = 1", "did you mean `nebula`"),
        ("[[backdrop]]\nsunlight = [1, 2, 1]", "must be at most 1"),
        ("[[backdrop]]\nplanet = { toward = [0, 0, 1], radius = 90, colour = [1, 1, 1] }", "planet.radius"),
        ("[[backdrop]]\n[[backdrop]]", "a second sky"),
        ("[backdrop]", "[[backdrop]]"),
    ] {
        let message = parse(backdrops).unwrap_err().to_string();
        assert!(message.contains(wanted), "{backdrops}: {message}");
    }
}
