//! The shell of every report: one self-contained HTML file, light or dark as the reader's system is.

use enfilade_content::printable;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Serialize;
use serde_json::Value;

use crate::figures;

/// The page's `--series-N` colours.
pub(crate) const COLOURS: usize = 8;

/// Fills in a page's Jinja template.
///
/// The template starts with `{% extends "shell.html" %}` and has the blocks `kind`, `title`, `lede` and `content`,
/// and if it likes `style` and `script`. Every value is escaped, with its control characters spelt out, and `tojson`
/// makes one safe inside a script. The filters `count`, `figure` and `percent` are those of [`figures`]. The page may
/// fetch nothing. If `context` has [`not_simulated`](crate::NotSimulated), the page starts with that.
///
/// # Panics
///
/// If the template is wrong, or asks for something that `context` lacks.
pub fn render(template: &str, context: &impl Serialize) -> String {
    let context = spelt_out(serde_json::to_value(context).expect("a context is plain data"));
    let mut pages = Environment::new();
    pages.set_undefined_behavior(UndefinedBehavior::Strict);
    pages.add_global("version", env!("CARGO_PKG_VERSION"));
    pages.add_filter("count", |number: u64| figures::count(number));
    pages.add_filter("figure", figures::figure);
    pages.add_filter("percent", figures::percent);
    let page = pages
        .add_template("shell.html", include_str!("shell.html"))
        .and_then(|()| pages.add_template("shell.css", include_str!("shell.css")))
        .and_then(|()| pages.add_template("rates.html", include_str!("rates.html")))
        .and_then(|()| pages.render_named_str("page.html", template, Serde(&context)));
    page.unwrap_or_else(|error| panic!("a page's template is wrong: {error:#}"))
}

fn spelt_out(value: Value) -> Value {
    match value {
        Value::String(text) => printable(&text).into(),
        Value::Array(items) => items.into_iter().map(spelt_out).collect(),
        Value::Object(fields) => fields.into_iter().map(|(key, field)| (printable(&key), spelt_out(field))).collect(),
        other => other,
    }
}

/// Whether a text has the shell's own heading and foot.
pub(crate) fn is_page(text: &str) -> bool {
    let marks = ["<p class=\"kind\"><b>Enfilade</b>", "<footer>Measured by Enfilade "];
    marks.iter().all(|mark| text.contains(mark))
}

/// A team that is named for one of the colours has it, and the rest share out the others.
pub(crate) fn team_colours(teams: &[String]) -> Vec<usize> {
    const NAMES: [&[&str]; COLOURS] = [
        &["blue"],
        &["red"],
        &["green"],
        &["gold", "yellow", "orange"],
        &["purple", "violet"],
        &["pink"],
        &["cyan"],
        &["lime"],
    ];
    let named = |team: &String| NAMES.iter().position(|names| names.contains(&&*team.to_lowercase()));
    let taken: Vec<_> = teams.iter().filter_map(named).collect();
    let mut free = (0..COLOURS).filter(|colour| !taken.contains(colour)).chain((0..COLOURS).cycle());
    teams.iter().map(|team| named(team).or_else(|| free.next()).unwrap_or(0)).collect()
}
