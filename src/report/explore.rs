//! An exploration as text, as CSV and as JSON.

use anstyle::{Ansi256Color, AnsiColor, Style};
use serde_json::{Value, json};

use super::{BAD, BOLD, DIM, heading, notes, paint, paragraph, table};
use crate::explore::{Axis, Cell, Exploration, Layout, Measure};
use crate::text::{counted, escape, grouped, join};

/// How much of the table is printed. `--csv` and `--json` give all of it.
const ROWS: usize = 24;
const VALUES: usize = 200;
const LOSING: usize = 60;
const SIDE: usize = 48;

pub fn text(found: &Exploration) -> String {
    let (extent, body) = match &found.layout {
        Layout::Line(axis) => (range(axis), rows(found, &axis.name) + &values(found, axis)),
        Layout::Grid(rows, columns) => {
            (format!("{}, {}", range(rows), range(columns)), grid(found, rows, columns))
        }
        Layout::Cases(cases) => {
            (format!("the {} smallest cases", grouped(cases.len())), rows(found, "case"))
        }
    };
    let mut text = format!("{}   {extent}\n\n{body}\n", paint(BOLD, &found.game));
    let (count, listed) = (
        found.losing().count(),
        found.losing().take(if let Layout::Cases(_) = found.layout { ROWS } else { LOSING }),
    );
    let shown = listed.clone().map(|index| match found.position(index) {
        Value::String(case) => format!("({case})"),
        position => position.to_string().replace('[', "(").replace(']', ")"),
    });
    text += &format!("{}\n", paint(BOLD, counted(count, "losing position")));
    text +=
        &paragraph(&(join(shown, ", ") + if listed.count() < count { ", …" } else { "" }), "  ");
    if let Layout::Line(axis) = &found.layout {
        text += &format!("\n{}", paragraph(&period(found, axis), ""));
    }
    if found.is_sum {
        text += "Several heaps together lose exactly when the XOR of their Grundy values is 0.\n";
    }
    if !found.conjectures.is_empty() {
        text += &format!("\n{}\n", paint(BOLD, "Conjectures that fit the whole table"));
        text.extend(found.conjectures.iter().map(|conjecture| paragraph(conjecture, "  ")));
    }
    if found.notes.is_empty() { text } else { text + "\n" + &notes(&found.notes) }
}

pub(super) fn range(axis: &Axis) -> String {
    format!("{} from {} to {}", axis.name, axis.first, axis.last())
}

fn period(found: &Exploration, axis: &Axis) -> String {
    let Some((period, preperiod)) = found.period.zip(found.preperiod()) else {
        return format!("No period observed up to {}.", axis.last());
    };
    let standing = if found.is_proved {
        "proved by the periodicity theorem".into()
    } else {
        format!("observed up to {}", axis.last())
    };
    format!("Period {}, preperiod {preperiod}: {standing}.", period.period)
}

fn rows(found: &Exploration, name: &str) -> String {
    let cells = &found.cells[..found.cells.len().min(ROWS)];
    let bits = cells.iter().map(|cell| format!("{:b}", cell.value).len()).max().unwrap_or(1);
    let row = |(index, cell): (usize, &Cell)| {
        let position = found.position(index);
        let outcome =
            if cell.is_losing { paint(BAD, "loses") } else { outcome(found, cell).into() };
        let mut row =
            vec![escape(&position.as_str().map_or(position.to_string(), String::from)), outcome];
        row.extend((found.measure != Measure::None).then(|| cell.value.to_string()));
        row.extend((found.measure == Measure::Grundy).then(|| format!("{:0bits$b}", cell.value)));
        row
    };
    let names: &[&str] = match found.measure {
        Measure::Grundy => &[name, "first player", "Grundy", "binary"],
        Measure::Score => &[name, "first player", "lead"],
        Measure::None => &[name, "first player"],
    };
    let alignment = if let Layout::Cases(_) = found.layout { "<<>>" } else { "><>>" };
    table(
        alignment,
        &std::iter::once(heading(names))
            .chain(cells.iter().enumerate().map(row))
            .collect::<Vec<_>>(),
    )
}

fn outcome(found: &Exploration, cell: &Cell) -> &'static str {
    match cell {
        Cell { is_losing: true, .. } => "loses",
        Cell { value: 0, .. } if found.measure == Measure::Score => "draws",
        _ => "wins",
    }
}

/// More of the values, in rows that line a short period up in columns.
fn values(found: &Exploration, axis: &Axis) -> String {
    if found.measure == Measure::None || found.cells.len() <= ROWS {
        return String::new();
    }
    let width = found
        .period
        .map(|period| period.period)
        .filter(|&period| period <= 34)
        .map_or(20, |period| period * (20 / period).max(1));
    let cells = &found.cells[..found.cells.len().min(VALUES / width * width)];
    let digits = cells.iter().map(|cell| cell.value.to_string().len()).max().unwrap_or(1);
    let lines = cells.chunks(width).zip((axis.first..).step_by(width)).map(|(cells, first)| {
        let values = cells.iter().map(|cell| {
            paint(
                if cell.is_losing { BAD } else { Style::new() },
                format!("{:>digits$}", cell.value),
            )
        });
        format!("{} {}\n", paint(DIM, format!("{first:>6}:")), join(values, " "))
    });
    format!("\n{}", lines.collect::<String>())
}

fn grid(found: &Exploration, rows: &Axis, columns: &Axis) -> String {
    let [height, width] = [rows.count, columns.count].map(|count| count.min(SIDE));
    let cells = |row: usize| &found.cells[row * columns.count..][..width];
    let shown = || (0..height).flat_map(cells).map(|cell| cell.value);
    let (least, most) = (shown().min().unwrap_or(0), shown().max().unwrap_or(0));
    let digits = [least.into(), most.into(), columns.first + width as i128]
        .map(|value| value.to_string().len())
        .into_iter()
        .max()
        .unwrap_or(1);
    let square = |cell: &Cell| match found.measure {
        _ if cell.is_losing && found.measure != Measure::Score => {
            paint(AnsiColor::BrightWhite.on(AnsiColor::Red).bold(), format!(" {:>digits$}", "#"))
        }
        Measure::None => paint(DIM, format!(" {:>digits$}", ".")),
        _ => {
            let shade = 255
                - (12.0 * (cell.value as f64 - least as f64) / (most as f64 - least as f64 + 1.0))
                    as u8;
            paint(AnsiColor::Black.on(Ansi256Color(shade)), format!(" {:>digits$}", cell.value))
        }
    };
    let labels: String =
        (columns.first..).take(width).map(|column| format!(" {column:>digits$}")).collect();
    let lines = (0..height).map(|row| {
        format!(
            "{}{}\n",
            paint(DIM, format!("{:>5} ", rows.first + row as i128)),
            cells(row).iter().map(square).collect::<String>()
        )
    });
    let meaning = match found.measure {
        Measure::Grundy => "# loses, and the rest are Grundy values",
        Measure::Score => "each number is the first player's lead",
        Measure::None => "# loses",
    };
    format!(
        "{}\n{}\n{} runs down and {} across; {meaning}.\n",
        paint(DIM, format!("      {labels}")),
        lines.collect::<String>(),
        rows.name,
        columns.name
    )
}

pub fn csv(found: &Exploration) -> String {
    let position = match &found.layout {
        Layout::Line(axis) => axis.name.clone(),
        Layout::Grid(rows, columns) => format!("{},{}", rows.name, columns.name),
        Layout::Cases(_) => "case".into(),
    };
    let measure = match found.measure {
        Measure::Grundy => ",grundy",
        Measure::Score => ",lead",
        Measure::None => "",
    };
    let lines = found.cells.iter().enumerate().map(|(index, cell)| {
        let position = match &found.layout {
            // The brackets keep a spreadsheet from taking the case for a formula or a date.
            Layout::Cases(cases) => format!("\"({})\"", cases[index].0.replace('"', "\"\"")),
            _ => join(found.numbers(index), ","),
        };
        let value = if measure.is_empty() { String::new() } else { format!(",{}", cell.value) };
        format!("{position},{}{value}\n", outcome(found, cell))
    });
    std::iter::once(format!("{position},first_player{measure}\n")).chain(lines).collect()
}

pub fn json(found: &Exploration) -> Value {
    let axis = |axis: &Axis| json!({"name": axis.name, "first": axis.first as i64, "last": axis.last() as i64});
    let (axes, cases) = match &found.layout {
        Layout::Line(only) => (vec![axis(only)], None),
        Layout::Grid(rows, columns) => (vec![axis(rows), axis(columns)], None),
        Layout::Cases(cases) => {
            (Vec::new(), Some(cases.iter().map(|case| &case.0).collect::<Vec<_>>()))
        }
    };
    let values = |measure| {
        (found.measure == measure)
            .then(|| found.cells.iter().map(|cell| cell.value).collect::<Vec<_>>())
    };
    json!({
        "game": found.game, "axes": axes, "cases": cases,
        "losing": found.losing().map(|index| found.position(index)).collect::<Value>(),
        "grundy": values(Measure::Grundy), "lead": values(Measure::Score),
        "preperiod": found.preperiod().map(|preperiod| preperiod as i64), "period": found.period.map(|period| period.period),
        "proved": found.is_proved, "conjectures": found.conjectures, "notes": found.notes,
    })
}
