//! The shell of every report: one self-contained HTML file, light or dark as the reader's system is.

use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Serialize;

use crate::figures;

/// Fills in a page's Jinja template.
///
/// The template starts with `{% extends "shell.html" %}` and has the blocks `kind`, `title`, `lede` and `content`,
/// and if it likes `style` and `script`. Every value is escaped, and `tojson` makes one safe inside a script. The
/// filters `count`, `figure` and `percent` are those of [`figures`]. The page may fetch nothing.
///
/// # Panics
///
/// If the template is wrong, or asks for something that `context` lacks.
pub fn render(template: &str, context: &impl Serialize) -> String {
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
        .and_then(|()| pages.render_named_str("page.html", template, Serde(context)));
    page.unwrap_or_else(|error| panic!("a page's template is wrong: {error:#}"))
}
