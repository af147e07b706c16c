//! What a field holds, for the formats in which text has no quotes to tell it from other values.

/// The fields that hold the name of a definition, with the section that defines it.
const REFERENCES: [(&str, &str); 18] = [
    ("weapon", "weapons"),
    ("off_hand", "weapons"),
    ("spare", "weapons"),
    ("unarmed", "weapons"),
    ("bash", "weapons"),
    ("armour", "armours"),
    ("shield", "shields"),
    ("species", "species"),
    ("mount", "species"),
    ("traits", "traits"),
    ("abilities", "abilities"),
    ("belt", "items"),
    ("pack", "items"),
    ("statuses", "statuses"),
    ("type", "damage_types"),
    ("zone", "zones"),
    ("object", "objects"),
    ("parts", "forge"),
];

/// The section that defines the names in this field.
pub(super) fn section_named_by(field: &str) -> Option<&'static str> {
    REFERENCES.iter().find(|(known, _)| *known == field).map(|(_, section)| *section)
}

/// Whether a field holds the designer's own words, which mean nothing to the rules.
pub(super) fn is_prose(field: &str) -> bool {
    ["description", "note", "name"].contains(&field)
}

/// Whether text in this field is always just text, even if it looks like `Points(3)`.
pub(super) fn holds_text(field: &str) -> bool {
    let is_label = ["like", "glyph", "group", "surface", "alliance", "include"].contains(&field);
    is_label || is_prose(field) || (field != "parts" && section_named_by(field).is_some())
}

/// Whether text starts as a value in round brackets does: `(2, 3)` or `Points(3)`.
pub(super) fn opens_brackets(text: &str) -> bool {
    text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic()).starts_with('(')
}
