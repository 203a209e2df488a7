use enfilade_lab::page::render;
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
