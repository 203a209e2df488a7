use enfilade_lab::Rate;
use enfilade_lab::sweep::Axis;

#[test]
fn each_end_of_an_interval_is_the_rate_that_puts_the_count_just_at_its_edge() {
    for (count, of) in [(81, 263), (15, 148), (1, 29), (0, 20), (20, 20)] {
        let [low, high] = Rate { count, of }.interval();
        let errors = |rate: f64| (count as f64 - rate * of as f64) / (of as f64 * rate * (1.0 - rate)).sqrt();
        assert!(if count == 0 { low == 0.0 } else { (errors(low) - 1.96).abs() < 1e-3 });
        assert!(if count == of { high == 1.0 } else { (errors(high) + 1.96).abs() < 1e-3 });
    }
    assert_eq!(Rate { count: 50, of: 100 }.to_string(), "50% (40–60)");
}

#[test]
fn an_axis_has_the_values_that_were_meant() {
    let values = |text: &str| format!("key={text}").parse::<Axis>().map(|axis| axis.values.join(" ")).ok();
    for (text, meant) in [
        ("0.1..0.3:0.1", "0.1 0.2 0.3"),
        ("-0.3..0.1:0.1", "-0.3 -0.2 -0.1 0 0.1"),
        ("10..4:3, 1_000, 2.50", "10 7 4 1000 2.5"),
        ("1..6:2", "1 3 5"),
        ("[0,1],{a=1,b=2},\"x,y\",../a.glb,007", "[0,1] {a=1,b=2} \"x,y\" ../a.glb 007"),
    ] {
        assert_eq!(values(text).as_deref(), Some(meant));
    }
    assert_eq!(["1,1.0", "1,,2", "1..2:-1", "0..1:1e-300"].map(values), [None, None, None, None]);
}
