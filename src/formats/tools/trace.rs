//! Reading a trace: what a body did in a game, as CSV from a logger or a spreadsheet.

use csv::StringRecord;

use crate::formats::{Error, Purpose, Row};
use crate::nav::EdgeId;
use crate::sim::{Input, Vec2};

/// This many rows are over nine hours at 60 ticks a second.
const MAX_ROWS: usize = 2_000_000;

/// The largest position in any unit, so that sums of positions stay finite.
const MAX_NUMBER: f64 = 1e15;

/// A game's log of play, in the trace's own units, and with its own ticks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trace {
    /// The rows, of which there is at least one.
    pub rows: Vec<Row>,
    /// Whether it has the column `edge`.
    pub names_edges: bool,
}

/// Where in a line each column is.
struct Columns {
    tick: usize,
    /// Either one column of letters or bits, or one for each button.
    buttons: Vec<(usize, Option<Input>)>,
    x: usize,
    y: usize,
    on_ground: usize,
    climbing: Option<usize>,
    edge: Option<usize>,
    time: Option<usize>,
    drill: Option<usize>,
}

impl Trace {
    pub fn is_a_drills(&self) -> bool {
        self.rows.iter().any(|row| row.purpose.is_some())
    }

    pub fn read(text: &str) -> Result<Self, Error> {
        let is_note =
            |line: &str| line.trim().is_empty() || line.starts_with('#') || line.starts_with("sep=");
        let first = text.lines().find(|line| !is_note(line)).ok_or_else(|| Error::new("is empty"))?;
        let delimiter =
            [b',', b';', b'\t'].into_iter().max_by_key(|&mark| first.matches(char::from(mark)).count());
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter.unwrap_or(b','))
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes());
        let (mut lines, mut header, mut rows) = (Lines::new(text), None, Vec::new());
        let mut records = reader.records().peekable();
        while let Some(record) = records.next() {
            let record = record.map_err(|error| Error::new(error.to_string()))?;
            let line = lines.at(record.position().map_or(0, |position| position.byte() as usize));
            if record.iter().all(str::is_empty) || record[0].starts_with('#') || record[0].starts_with("sep=")
            {
                continue;
            }
            let Some((names, columns)) = &header else {
                header = Some((
                    record.clone(),
                    Columns::new(&record).map_err(|cause| Error::new(cause).at(line, 1))?,
                ));
                continue;
            };
            // A log that was added to has its header again.
            if record.iter().map(|name| name.trim_start_matches('\u{feff}')).eq(names) {
                continue;
            }
            match columns.row(names, &record, line) {
                Ok(row) if rows.len() < MAX_ROWS => rows.push(row),
                Ok(_) => return Err(Error::new(format!("passes the limit of {MAX_ROWS} rows")).at(line, 1)),
                // A game that is stopped leaves half a line.
                Err(_) if records.peek().is_none() && !text.ends_with('\n') && !rows.is_empty() => {}
                Err((field, cause)) => {
                    let column =
                        record.iter().take(field).map(|text| text.chars().count() + 1).sum::<usize>();
                    return Err(Error::new(cause).at(line, column + 1));
                }
            }
        }
        if rows.is_empty() {
            return Err(Error::new("has a header, but no rows"));
        }
        Ok(Self { rows, names_edges: header.is_some_and(|(_, columns)| columns.edge.is_some()) })
    }
}

/// Gives the lines of records, which come in order and may start with the blank lines before them.
struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1 }
    }

    fn at(&mut self, offset: usize) -> usize {
        while self.offset < self.text.len() && (self.offset < offset || self.text[self.offset] == b'\n') {
            self.line += usize::from(self.text[self.offset] == b'\n');
            self.offset += 1;
        }
        self.line
    }
}

impl Columns {
    fn new(header: &StringRecord) -> Result<Self, String> {
        let plain =
            |name: &str| name.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
        let names: Vec<String> = header.iter().map(plain).collect();
        // The first of `wanted` that is there.
        let find = |wanted: &[&str]| {
            let Some(name) = wanted.iter().find(|&wanted| names.iter().any(|name| name == wanted)) else {
                return Ok(None);
            };
            match Vec::from_iter((0..names.len()).filter(|&index| names[index] == *name))[..] {
                [index] => Ok(Some(index)),
                _ => Err(format!("two columns are called `{name}`")),
            }
        };
        let missing = |name: &str| {
            let found: String = header.iter().collect::<Vec<_>>().join(", ").chars().take(100).collect();
            format!(
                "has no column `{name}`. The first line must name tick, buttons, x, y and on_ground, but has: {found}"
            )
        };
        let tick = find(&["tick", "frame"])?.ok_or_else(|| missing("tick"))?;
        let mut buttons = Vec::from_iter(find(&["buttons", "inputs", "input"])?.map(|index| (index, None)));
        if buttons.is_empty() {
            for (button, _, name) in Input::BUTTONS {
                buttons.extend(find(&[&name.to_lowercase()])?.map(|index| (index, Some(button))));
            }
        }
        if buttons.is_empty() {
            return Err(missing("buttons"));
        }
        Ok(Self {
            tick,
            buttons,
            x: find(&["x"])?.ok_or_else(|| missing("x"))?,
            y: find(&["y"])?.ok_or_else(|| missing("y"))?,
            on_ground: find(&["onground", "grounded", "onfloor", "isonfloor", "isgrounded"])?
                .ok_or_else(|| missing("on_ground"))?,
            climbing: find(&["climbing", "onladder"])?,
            edge: find(&["edge"])?,
            time: find(&["time"])?,
            drill: find(&["drill"])?,
        })
    }

    /// An error has the index of its field.
    fn row(&self, names: &StringRecord, record: &StringRecord, line: usize) -> Result<Row, (usize, String)> {
        if record.iter().skip(names.len()).any(|field| !field.is_empty()) {
            let cause = format!(
                "has {} fields, but the header has {}. If its numbers have decimal commas, separate the fields with semicolons",
                record.len(),
                names.len()
            );
            return Err((names.len(), cause));
        }
        let field = |index: usize| Field { index, name: &names[index], text: record.get(index) };
        let mut input = Input::NONE;
        for &(index, button) in &self.buttons {
            input = match button {
                Some(button) => input.with(button, field(index).read(flag)?),
                None => field(index).read(buttons)?,
            };
        }
        let is_given = |index: &usize| record.get(*index).is_some_and(|text| !text.is_empty());
        Ok(Row {
            line,
            tick: field(self.tick).read(whole)?,
            input,
            feet: Vec2::new(field(self.x).read(number)?, field(self.y).read(number)?),
            on_ground: field(self.on_ground).read(flag)?,
            climbing: self.climbing.filter(is_given).map_or(Ok(false), |index| field(index).read(flag))?,
            edge: self.edge.filter(is_given).map_or(Ok(None), |index| field(index).read(edge))?,
            time: self.time.and_then(|index| number(record.get(index)?).ok()),
            purpose: self.drill.filter(is_given).map(|index| field(index).read(purpose)).transpose()?,
        })
    }
}

struct Field<'a> {
    index: usize,
    name: &'a str,
    text: Option<&'a str>,
}

impl Field<'_> {
    /// `parse` fails with what it expected.
    fn read<T>(&self, parse: fn(&str) -> Result<T, &'static str>) -> Result<T, (usize, String)> {
        let text =
            self.text.ok_or_else(|| (self.index, format!("the line ends before its `{}`", self.name)))?;
        parse(text).map_err(|expected| {
            let shown: String = text.chars().take(40).collect();
            (self.index, format!("`{}` is {shown:?}, but must be {expected}", self.name))
        })
    }
}

fn number(text: &str) -> Result<f64, &'static str> {
    // Of a point and a comma, the first separates thousands.
    let plain = match (text.rfind('.'), text.rfind(',')) {
        (Some(point), Some(comma)) if point > comma => text.replace(',', ""),
        (_, Some(_)) => text.replace('.', "").replace(',', "."),
        (_, None) => text.to_owned(),
    };
    plain
        .replace('\u{2212}', "-")
        .parse()
        .ok()
        .filter(|number: &f64| number.abs() <= MAX_NUMBER)
        .ok_or("a number")
}

fn whole(text: &str) -> Result<i64, &'static str> {
    number(text)
        .ok()
        .filter(|number| number.fract() == 0.0)
        .map(|number| number as i64)
        .ok_or("a whole number")
}

fn flag(text: &str) -> Result<bool, &'static str> {
    // Spreadsheets write these in their own language.
    const TRUE: [&str; 8] = ["true", "t", "yes", "wahr", "vrai", "verdadero", "vero", "waar"];
    const FALSE: [&str; 7] = ["false", "f", "no", "falsch", "faux", "falso", "onwaar"];
    let word = text.to_lowercase();
    match whole(text) {
        Ok(value @ (0 | 1)) => Ok(value == 1),
        _ if TRUE.contains(&&*word) => Ok(true),
        _ if FALSE.contains(&&*word) => Ok(false),
        _ => Err("1 or 0, or true or false"),
    }
}

fn buttons(text: &str) -> Result<Input, &'static str> {
    const EXPECTED: &str = "letters of L R U D J X, or - for none, or the sum of their bits";
    if let Ok(bits) = whole(text) {
        return if (0..64).contains(&bits) { Ok(Input::from_bits(bits as u8)) } else { Err(EXPECTED) };
    }
    let mut input = Input::NONE;
    for letter in text.chars().filter(|&c| !matches!(c, '-' | ' ' | '+' | '|')) {
        let (button, ..) =
            Input::BUTTONS.iter().find(|button| button.1 == letter.to_ascii_uppercase()).ok_or(EXPECTED)?;
        input = input | *button;
    }
    Ok(input)
}

fn edge(text: &str) -> Result<Option<EdgeId>, &'static str> {
    const EXPECTED: &str = "an edge's id, or 0 or empty for none";
    match whole(text) {
        _ if text == "-" => Ok(None),
        Ok(0 | -1) => Ok(None),
        Ok(id) => u32::try_from(id).map(|id| Some(EdgeId(id))).map_err(|_| EXPECTED),
        Err(_) => Err(EXPECTED),
    }
}

fn purpose(text: &str) -> Result<Purpose, &'static str> {
    let named = [Purpose::Measuring, Purpose::Scouting].into_iter().find(|it| it.to_string() == text);
    let rehearsing = || whole(text).ok()?.try_into().ok().map(Purpose::Rehearsing);
    named.or_else(rehearsing).ok_or("`measure`, `scout` or a number, as a drill wrote it")
}
