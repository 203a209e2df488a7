//! A sweep's report: curves for one key, and heat maps for two.

use serde::Serialize;

use super::axis::number;
use super::{Point, Summary};

/// Past these a page grows too large to read, and the CSV has the rest.
const PANELS: usize = 12;
const TABLE_ROWS: usize = 1000;
const HEAT_CELLS: usize = 10_000;
/// Letters of labels that fit along a chart.
const LETTERS: usize = 110;

#[derive(Serialize)]
struct Page<'a> {
    sweep: &'a Summary,
    not_simulated: &'a crate::NotSimulated,
    colours: Vec<usize>,
    panels: Vec<Panel<'a>>,
    panels_left_out: usize,
    table: &'a [Point],
}

/// A picture of the points that share all but their last one or two values.
#[derive(Serialize)]
struct Panel<'a> {
    /// The values that they share.
    fixed: &'a [String],
    /// The values of the last key.
    columns: Vec<Column<'a>>,
    /// The last key is a quantity, so its points are joined.
    is_scale: bool,
    /// One for each value of the last key but one, with a point for each column unless it is another shard's.
    rows: Vec<(&'a str, Vec<Option<&'a Point>>)>,
}

#[derive(Serialize)]
struct Column<'a> {
    value: &'a str,
    /// Across a chart, from 0 to 1.
    x: f64,
    is_labelled: bool,
}

impl Summary {
    /// One self-contained HTML page.
    pub fn page(&self) -> String {
        let fixed = self.keys.len().saturating_sub(2);
        let mut groups = self.points.chunk_by(|a, b| a.values[..fixed] == b.values[..fixed]);
        let drawn = groups.by_ref().take(PANELS).filter(|points| !self.keys.is_empty() && points.len() <= HEAT_CELLS);
        let panels = drawn.map(|points| Panel::of(points, fixed)).collect();
        let table = &self.points[..self.points.len().min(TABLE_ROWS)];
        crate::page::render(
            include_str!("page.html"),
            &Page {
                sweep: self,
                not_simulated: &self.not_simulated,
                colours: crate::page::team_colours(&self.teams),
                panels,
                panels_left_out: groups.count(),
                table,
            },
        )
    }
}

impl<'a> Panel<'a> {
    fn of(points: &'a [Point], fixed: usize) -> Self {
        let last = points[0].values.len() - 1;
        let mut values: Vec<&str> = Vec::new();
        for point in points {
            values.extend((!values.contains(&&*point.values[last])).then_some(&*point.values[last]));
        }
        let is_scale = values.len() > 1 && values.iter().all(|value| number(value).is_some());
        let quantity = |value: &str| number(value).unwrap_or_default();
        if is_scale {
            values.sort_by(|a, b| quantity(a).total_cmp(&quantity(b)));
        }
        let (least, most) = (quantity(values[0]), quantity(values[values.len() - 1]));
        let mut free_from = f64::NEG_INFINITY;
        let column = |(index, &value): (usize, &&'a str)| {
            let x = match is_scale {
                true => (quantity(value) - least) / (most - least),
                false => (index as f64 + 0.5) / values.len() as f64,
            };
            let half_width = (value.chars().count() + 2) as f64 / (2 * LETTERS) as f64;
            let is_labelled = x - half_width >= free_from;
            if is_labelled {
                free_from = x + half_width;
            }
            Column { value, x, is_labelled }
        };
        let row = |points: &'a [Point]| {
            let cells = values.iter().map(|value| points.iter().find(|point| point.values[last] == *value));
            (&*points[0].values[fixed], cells.collect())
        };
        Self {
            fixed: &points[0].values[..fixed],
            columns: values.iter().enumerate().map(column).collect(),
            is_scale,
            rows: points.chunk_by(|a, b| a.values[..last] == b.values[..last]).map(row).collect(),
        }
    }
}
