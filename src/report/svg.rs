//! An exploration as a picture: a plot of the values, the grid, or a list of cases.

use std::collections::BTreeSet;

use super::explore::range;
use super::spelled;
use crate::explore::{Axes, Axis, Cell, Exploration, Measure};
use crate::format::Int;
use crate::text::{clip, escape};

/// Marks a file as one of these pictures, so that the judge may overwrite it.
pub const SIGNATURE: &str = "<desc>Drawn by grundy-judge</desc>";

// Lengths are in pixels. The chart has a margin on every side, for the title and the labels.
const LEFT: f64 = 56.0;
const TOP: f64 = 64.0;
const RIGHT: f64 = 44.0;
const BOTTOM: f64 = 44.0;
const PLOT: Size = Size { width: 820.0, height: 360.0 };
const GRID: Size = Size { width: 560.0, height: 560.0 };

// How far the labels are from the chart.
const TICKS_BELOW: f64 = 20.0;
const NAME_BELOW: f64 = 37.0;
const TICKS_LEFT: f64 = 10.0;
const NAME_LEFT: f64 = 42.0;
/// Text is placed by its baseline, which is this far below its middle.
const BASELINE: f64 = 4.0;
const MAX_TICKS: Int = 9;

/// A dot's width is this divided by the number of dots, within the bounds below.
const ALL_DOTS_WIDTH: f64 = 2400.0;
const MIN_DOT_WIDTH: f64 = 2.2;
const MIN_LOSING_DOT_WIDTH: f64 = 5.0;
const MAX_DOT_WIDTH: f64 = 7.0;

/// Cases have no order that an axis could show, so they are listed.
const LISTED_ROWS: usize = 20;
const LISTED_COLUMNS: usize = 3;
const LISTED_LETTERS: usize = 38;

const RED: &str = "#d1242f";
const BLUE: &str = "#2f6fb3";
/// A grid's cells have this many shades of blue, between two colours given as red, green and blue.
const SHADES: usize = 24;
const LIGHTEST: [usize; 3] = [240, 246, 252];
const DARKEST: [usize; 3] = [33, 90, 160];

#[derive(Clone, Copy)]
struct Size {
    width: f64,
    height: f64,
}

pub fn picture(found: &Exploration) -> String {
    let measure = match found.measure {
        Measure::Grundy => "Grundy value",
        Measure::Score => "lead",
        Measure::Answer if found.has_values() => "answer",
        Measure::Outcome | Measure::Answer => "outcome",
    };
    let (size, subtitle, body) = match &found.axes {
        Axes::Grid(rows, columns) => {
            let has_values = found.has_values();
            let shading = if has_values { ", darker blue is a greater value" } else { "" };
            let subtitle = format!("{}, {}; red loses{shading}", range(rows), range(columns));
            (GRID, subtitle, grid(found, rows, columns))
        }
        Axes::Line(axis) => {
            (PLOT, format!("{measure} for {}; red loses", range(axis)), plot(found, axis))
        }
        Axes::Cases(cases) => {
            let shown = cases.len().min(LISTED_ROWS * LISTED_COLUMNS);
            (
                PLOT,
                format!("the {shown} smallest cases, each with its {measure}; red loses"),
                list(found, shown),
            )
        }
    };
    let width = LEFT + size.width + RIGHT;
    let height = TOP + size.height + BOTTOM;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" fill="#444">
<title>{title}</title>{SIGNATURE}
<rect width="100%" height="100%" fill="#fff"/>
<text x="{LEFT}" y="28" font-size="18" font-weight="bold" fill="#111">{title}</text>
<text x="{LEFT}" y="48">{}</text>
<g transform="translate({LEFT} {TOP})">
{body}</g>
</svg>
"##,
        xml(&subtitle),
        title = xml(&found.game),
    )
}

fn xml(text: &str) -> String {
    escape(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The least and the greatest value on the scale, which always takes in 0 and 1.
fn value_bounds(found: &Exploration) -> (i64, i64) {
    let values = found.cells.iter().map(|cell| cell.value);
    (values.clone().fold(0, i64::min), values.fold(1, i64::max))
}

/// Round numbers from `first` to `last`, at most [`MAX_TICKS`] of them.
fn ticks(first: Int, last: Int) -> impl Iterator<Item = Int> {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * Int::pow(10, power)));
    let step = steps.find(|step| (last - first) / step < MAX_TICKS).unwrap_or(1);
    let multiples = (first + step - 1).div_euclid(step)..=last.div_euclid(step);
    multiples.map(move |multiple| multiple * step)
}

/// The labels along the bottom and up the left side. `x` and `y` place a value on each.
fn labels(
    across: &Axis,
    x: impl Fn(Int) -> f64,
    up: &Axis,
    y: impl Fn(Int) -> f64,
    size: Size,
) -> String {
    let mut svg = String::new();
    for tick in ticks(across.first, across.last()) {
        let (x, y) = (x(tick), size.height + TICKS_BELOW);
        svg += &format!("<text x=\"{x:.1}\" y=\"{y}\" text-anchor=\"middle\">{tick}</text>\n");
    }
    for tick in ticks(up.first, up.last()) {
        let (x, y) = (-TICKS_LEFT, y(tick) + BASELINE);
        svg += &format!("<text x=\"{x}\" y=\"{y:.1}\" text-anchor=\"end\">{tick}</text>\n");
    }
    svg += &axis_name(across, size.width / 2.0, size.height + NAME_BELOW);
    svg + &axis_name(up, -NAME_LEFT, size.height / 2.0)
}

fn axis_name(axis: &Axis, x: f64, y: f64) -> String {
    let name = xml(&axis.name);
    format!(
        "<text x=\"{x}\" y=\"{y}\" text-anchor=\"middle\" font-style=\"italic\">{name}</text>\n"
    )
}

fn plot(found: &Exploration, axis: &Axis) -> String {
    let Size { width, height } = PLOT;
    let (least, most) = value_bounds(found);
    let x = |n: Int| width * (n - axis.first) as f64 / (axis.count.max(2) - 1) as f64;
    let y = |value: Int| height * (most as f64 - value as f64) / (most as f64 - least as f64);
    let guide_lines: String =
        ticks(least.into(), most.into()).map(|tick| format!("M0 {:.1}h{width}", y(tick))).collect();
    let mut svg = format!("<path d=\"{guide_lines}\" stroke=\"#e4e4e4\"/>\n");

    let winning_width = (ALL_DOTS_WIDTH / axis.count as f64).clamp(MIN_DOT_WIDTH, MAX_DOT_WIDTH);
    let losing_width = winning_width.max(MIN_LOSING_DOT_WIDTH);
    for (is_losing, colour, dot_width) in [(false, BLUE, winning_width), (true, RED, losing_width)]
    {
        // One dot for each pixel, however many heaps fall on it.
        let cells =
            found.cells.iter().zip(axis.first..).filter(|(cell, _)| cell.is_losing == is_losing);
        let dots: BTreeSet<_> = cells
            .map(|(cell, n)| (x(n).round() as i32, y(cell.value.into()).round() as i32))
            .collect();
        let path: String = dots.iter().map(|(x, y)| format!("M{x} {y}h0")).collect();
        svg += &format!(
            "<path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"{dot_width:.1}\" stroke-linecap=\"round\"/>\n"
        );
    }
    let values =
        Axis { name: String::new(), first: least.into(), count: most.abs_diff(least) as usize + 1 };
    svg + &labels(axis, x, &values, y, PLOT)
}

fn list(found: &Exploration, count: usize) -> String {
    let line = |(index, cell): (usize, &Cell)| {
        let x = PLOT.width * (index / LISTED_ROWS) as f64 / LISTED_COLUMNS as f64;
        let y = PLOT.height * (index % LISTED_ROWS + 1) as f64 / LISTED_ROWS as f64;
        let result = match found.measure {
            Measure::Answer => found.answers[index].clone(),
            Measure::Outcome => cell.outcome().into(),
            Measure::Grundy | Measure::Score => cell.value.to_string(),
        };
        let text = xml(&clip(&format!("{} {result}", spelled(found, index)), LISTED_LETTERS));
        let colour = if cell.is_losing { RED } else { BLUE };
        format!("<text x=\"{x:.1}\" y=\"{y:.1}\" fill=\"{colour}\">{text}</text>\n")
    };
    found.cells.iter().take(count).enumerate().map(line).collect()
}

fn grid(found: &Exploration, rows: &Axis, columns: &Axis) -> String {
    let (least, most) = value_bounds(found);
    let shade_of = |value: i64| {
        if !found.has_values() {
            return 0;
        }
        let darkness = (value as f64 - least as f64) / (most as f64 - least as f64);
        (darkness * (SHADES - 1) as f64).round() as usize
    };
    // One path for each shade, and one for the losing cells.
    let mut shaded = vec![String::new(); SHADES];
    let mut losing = String::new();
    for (index, cell) in found.legal().map(|index| (index, &found.cells[index])) {
        let column = index % columns.count;
        let row_from_top = rows.count - 1 - index / columns.count;
        let path = if cell.is_losing { &mut losing } else { &mut shaded[shade_of(cell.value)] };
        *path += &format!("M{column} {row_from_top}h1v1h-1z");
    }

    let cell_width = GRID.width / columns.count as f64;
    let cell_height = GRID.height / rows.count as f64;
    let mut svg = format!(
        "<g transform=\"scale({cell_width:.4} {cell_height:.4})\" shape-rendering=\"crispEdges\">\n"
    );
    let paths = shaded.into_iter().zip((0..).map(shade_colour)).chain([(losing, RED.into())]);
    for (path, colour) in paths.filter(|(path, _)| !path.is_empty()) {
        svg += &format!("<path d=\"{path}\" fill=\"{colour}\"/>\n");
    }
    let x = |n: Int| ((n - columns.first) as f64 + 0.5) * cell_width;
    let y = |n: Int| GRID.height - ((n - rows.first) as f64 + 0.5) * cell_height;
    svg + "</g>\n" + &labels(columns, x, rows, y, GRID)
}

fn shade_colour(shade: usize) -> String {
    let [red, green, blue] = std::array::from_fn(|channel| {
        LIGHTEST[channel] - (LIGHTEST[channel] - DARKEST[channel]) * shade / SHADES
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}
