//! An exploration as a picture: a plot of the values, or the grid.

use std::collections::BTreeSet;

use super::explore::range;
use crate::explore::{Axis, Exploration, Layout, Measure};
use crate::format::Int;
use crate::text::escape;

/// Marks a file as one of these pictures, which may be drawn over.
pub const SIGNATURE: &str = "<desc>Drawn by grundy-judge</desc>";

const LEFT: f64 = 56.0;
const TOP: f64 = 64.0;
const MARGIN: f64 = 44.0;
const RED: &str = "#d1242f";
const BLUE: &str = "#2f6fb3";
const SHADES: usize = 24;

pub fn picture(found: &Exploration) -> String {
    let measure = match found.measure {
        Measure::Grundy => "Grundy value",
        Measure::Score => "lead",
        Measure::None => "outcome",
    };
    let values = found.cells.iter().map(|cell| cell.value);
    let span = (values.clone().min().unwrap_or(0).min(0), values.max().unwrap_or(1).max(1));
    let cases = Axis { name: "case".into(), first: 1, count: found.cells.len() };
    let (size, subtitle, body) = match &found.layout {
        Layout::Grid(rows, columns) => {
            let shading = if found.measure == Measure::None {
                ""
            } else {
                ", darker blue is a greater value"
            };
            (
                (560.0, 560.0),
                format!("{}, {}; red loses{shading}", range(rows), range(columns)),
                grid(found, rows, columns, span, 560.0),
            )
        }
        layout => {
            let axis = if let Layout::Line(axis) = layout { axis } else { &cases };
            (
                (820.0, 360.0),
                format!("{measure} for {}; red loses", range(axis)),
                plot(found, axis, span, (820.0, 360.0)),
            )
        }
    };
    let (width, height) = (LEFT + size.0 + MARGIN, TOP + size.1 + MARGIN);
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

/// Round numbers from `first` to `last`, at most nine of them.
fn ticks(first: Int, last: Int) -> impl Iterator<Item = Int> {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * Int::pow(10, power)));
    let step = steps.find(|step| (last - first) / step <= 8).unwrap_or(1);
    ((first + step - 1).div_euclid(step)..=last.div_euclid(step))
        .map(move |multiple| multiple * step)
}

/// The labels along the bottom and up the left side. `x` and `y` place a value on each.
fn labels(
    (across, x): (&Axis, impl Fn(Int) -> f64),
    (up, y): (&Axis, impl Fn(Int) -> f64),
    (width, height): (f64, f64),
) -> String {
    let bottom = ticks(across.first, across.last()).map(|tick| {
        format!(
            "<text x=\"{:.1}\" y=\"{}\" text-anchor=\"middle\">{tick}</text>\n",
            x(tick),
            height + 20.0
        )
    });
    let left = ticks(up.first, up.last()).map(|tick| {
        format!("<text x=\"-10\" y=\"{:.1}\" text-anchor=\"end\">{tick}</text>\n", y(tick) + 4.0)
    });
    let name = |x, y, name: &str| {
        format!(
            "<text x=\"{x}\" y=\"{y}\" text-anchor=\"middle\" font-style=\"italic\">{}</text>\n",
            xml(name)
        )
    };
    bottom
        .chain(left)
        .chain([
            name(width / 2.0, height + 37.0, &across.name),
            name(-42.0, height / 2.0, &up.name),
        ])
        .collect()
}

fn plot(
    found: &Exploration,
    axis: &Axis,
    (least, most): (i64, i64),
    (width, height): (f64, f64),
) -> String {
    let x = |n: Int| width * (n - axis.first) as f64 / (axis.count.max(2) - 1) as f64;
    let y = |value: Int| height * (most as f64 - value as f64) / (most as f64 - least as f64);
    let rules: String =
        ticks(least.into(), most.into()).map(|tick| format!("M0 {:.1}h{width}", y(tick))).collect();
    let mut svg = format!("<path d=\"{rules}\" stroke=\"#e4e4e4\"/>\n");
    let thickness = (2400.0 / axis.count as f64).clamp(2.2, 7.0);
    for (is_losing, colour, thickness) in
        [(false, BLUE, thickness), (true, RED, thickness.max(5.0))]
    {
        // One dot for each pixel, however many heaps fall on it.
        let cells =
            found.cells.iter().zip(axis.first..).filter(|(cell, _)| cell.is_losing == is_losing);
        let dots: BTreeSet<_> = cells
            .map(|(cell, n)| (x(n).round() as i32, y(cell.value.into()).round() as i32))
            .collect();
        let path: String = dots.iter().map(|(x, y)| format!("M{x} {y}h0")).collect();
        svg += &format!(
            "<path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"{thickness:.1}\" stroke-linecap=\"round\"/>\n"
        );
    }
    let values =
        Axis { name: String::new(), first: least.into(), count: most.abs_diff(least) as usize + 1 };
    svg + &labels((axis, x), (&values, y), (width, height))
}

fn grid(
    found: &Exploration,
    rows: &Axis,
    columns: &Axis,
    (least, most): (i64, i64),
    side: f64,
) -> String {
    // One path for each shade, and the last for the losing cells.
    let mut paths = vec![String::new(); SHADES + 1];
    for (index, cell) in found.cells.iter().enumerate() {
        let depth = if found.measure == Measure::None {
            0.0
        } else {
            (cell.value as f64 - least as f64) / (most as f64 - least as f64)
        };
        let shade =
            if cell.is_losing { SHADES } else { (depth * (SHADES - 1) as f64).round() as usize };
        paths[shade] += &format!(
            "M{} {}h1v1h-1z",
            index % columns.count,
            rows.count - 1 - index / columns.count
        );
    }
    let [cell_width, cell_height] = [columns.count, rows.count].map(|count| side / count as f64);
    let mut svg = format!(
        "<g transform=\"scale({cell_width:.4} {cell_height:.4})\" shape-rendering=\"crispEdges\">\n"
    );
    for (shade, path) in paths.iter().enumerate().filter(|(_, path)| !path.is_empty()) {
        let [red, green, blue] = [(240, 33), (246, 90), (252, 160)]
            .map(|(light, dark)| light - (light - dark) * shade / SHADES);
        let colour =
            if shade == SHADES { RED.into() } else { format!("#{red:02x}{green:02x}{blue:02x}") };
        svg += &format!("<path d=\"{path}\" fill=\"{colour}\"/>\n");
    }
    let x = |n: Int| ((n - columns.first) as f64 + 0.5) * cell_width;
    let y = |n: Int| side - ((n - rows.first) as f64 + 0.5) * cell_height;
    svg + "</g>\n" + &labels((columns, x), (rows, y), (side, side))
}
