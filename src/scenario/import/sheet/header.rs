//! A sheet's header: where it is, what its rows define, and which field each column holds.

use super::row::{Cell, MAX_COLUMNS, Merged, Row};
use crate::document::Report;
use crate::rules::Skill;
use crate::scenario::import::fields;

const MAX_TITLE_ROWS: usize = 50;
pub(super) const HINT: &str = "head one column `species` or `weapon`, for the names, and each other with a field";

/// The heading over the names, in order of preference: a sheet of species may have a `weapon` column too.
const NAME_HEADINGS: [(&str, Option<Section>); 7] = [
    ("species", Some(Section::Species)),
    ("name", None),
    ("unit", Some(Section::Species)),
    ("weapon", Some(Section::Weapons)),
    ("weapons", Some(Section::Weapons)),
    ("armour", Some(Section::Armours)),
    ("shield", Some(Section::Shields)),
];
/// The columns that tell what a sheet defines, where the heading over its names does not.
const TELLING_COLUMNS: [(Section, &[&str]); 4] = [
    (Section::Armours, &["hardness", "steps", "burden", "slows"]),
    (Section::Shields, &["bonus", "block", "bashes"]),
    (
        Section::Weapons,
        &[
            "damage",
            "reach",
            "range",
            "points",
            "penetration",
            "type",
            "grip",
            "attack",
            "defence",
            "might",
            "modes",
            "parts.length",
        ],
    ),
    (Section::Species, &["size", "health", "speed", "movement", "energy", "initiative", "cost", "skills"]),
];
const REMARK_HEADINGS: [&str; 5] = ["notes", "comment", "comments", "remark", "remarks"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Species,
    Weapons,
    Armours,
    Shields,
}

impl Section {
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Species => "species",
            Self::Weapons => "weapons",
            Self::Armours => "armours",
            Self::Shields => "shields",
        }
    }
}

/// A row that heads a table.
#[derive(Debug)]
pub(super) struct Header {
    pub row: Row,
    pub name_column: usize,
    /// What the heading over the names says that they are.
    stated: Option<Section>,
}

/// What a column with a heading holds.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Column {
    Names,
    Remarks,
    /// The keys that lead to a field.
    Field(Vec<String>),
}

impl Header {
    /// The header among a sheet's first rows. A title may look like one, so one that names a field is preferred.
    pub(super) fn find(rows: impl Iterator<Item = Row>) -> Option<Self> {
        let candidates: Vec<_> = rows.take(MAX_TITLE_ROWS).filter_map(Self::new).collect();
        candidates.into_iter().min_by_key(|header| (!header.is_certain(), header.could_label_groups()))
    }

    fn new(row: Row) -> Option<Self> {
        let headed = |(word, stated): &(&str, Option<Section>)| {
            row.cells.iter().find(|cell| cell.heading() == *word).map(|cell| (cell, *stated))
        };
        // Where the heading is merged down over two rows, the lower has the fields.
        let (names, stated) = NAME_HEADINGS.iter().find_map(headed).filter(|(cell, _)| cell.merged == Merged::No)?;
        let name_column = names.column;
        (row.cells.len() > 1).then_some(Self { row, name_column, stated })
    }

    /// Whether this might be a row of labels over groups of columns, such as "Unit" and "Armour".
    fn could_label_groups(&self) -> bool {
        self.row.cell(self.name_column).is_some_and(|cell| ["unit", "armour", "shield"].contains(&&*cell.heading()))
    }

    /// Whether this heads definitions, and not some other list of names.
    pub(super) fn is_certain(&self) -> bool {
        let is_field = |heading: String| {
            fields::holds_text(&heading)
                || is_skill(&heading)
                || TELLING_COLUMNS.iter().any(|(_, columns)| columns.contains(&heading.as_str()))
        };
        let is_certain = |cell: &Cell| match cell.heading() {
            heading if cell.column == self.name_column => heading == "species" || heading.starts_with("weapon"),
            heading => is_field(heading),
        };
        self.row.cells.iter().any(is_certain)
    }

    /// What the rows define. `title` is the name of the file or the sheet.
    pub(super) fn section(&self, title: &str) -> Section {
        let has = |columns: &[&str]| self.row.cells.iter().any(|cell| columns.contains(&cell.heading().as_str()));
        let told = TELLING_COLUMNS.iter().find(|(_, columns)| has(columns)).map(|(section, _)| *section);
        let titled = title.to_lowercase().contains("weapon").then_some(Section::Weapons);
        self.stated.or(titled).or(told).unwrap_or(Section::Species)
    }

    /// What is under each heading, in the order of the row's cells.
    pub(super) fn columns(&self, section: Section, report: &Report) -> Vec<Column> {
        let mut columns = Vec::new();
        for cell in &self.row.cells {
            if cell.column >= MAX_COLUMNS {
                report.add(cell.span.fault("there are too many columns").hint(format!("the limit is {MAX_COLUMNS}")));
                break;
            }
            let heading = cell.heading();
            let column = if cell.column == self.name_column {
                Column::Names
            } else if heading.starts_with('#') || REMARK_HEADINGS.contains(&heading.as_str()) {
                Column::Remarks
            } else if section == Section::Species && is_skill(&heading) {
                Column::Field(vec!["skills".to_owned(), heading])
            } else {
                Column::Field(heading.splitn(4, '.').map(str::to_owned).collect())
            };
            if column != Column::Remarks && columns.contains(&column) {
                report.add(cell.span.fault(format!("`{}` heads two columns", cell.text)).hint("keep one of them"));
            }
            columns.push(column);
        }
        columns
    }

    pub(super) fn is_repeated_by(&self, row: &Row) -> bool {
        let placed = |cell: &Cell| (cell.column, cell.heading());
        row.cells.iter().map(placed).eq(self.row.cells.iter().map(placed))
    }
}

fn is_skill(heading: &str) -> bool {
    Skill::ALL.iter().any(|(skill, _)| *skill == heading)
}
