//! `extrak.yaml`: traits, put into the language of conditions and lasting effects.

use super::record::Record;
use super::sections::{Sections, define, keep_first};
use super::words::{choice, look_up, read_grip};
use crate::document::{Item, Node, Span, Value};
use crate::forge::constants::Handling;
use crate::forge::convert::Conversion;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Surface,
    Grip,
    /// Whether the wielder makes a manoeuvre, or resists one.
    Role,
    Manoeuvre,
    Tactic,
    Status,
    Round,
    FoesDamage,
    FoesArmour,
    FoesGear,
    /// Something that the generator's game has, and a battle here does not.
    Foreign,
}

const SUBJECTS: [(&str, Subject); 15] = [
    ("aktor", Subject::Surface),
    ("forgatás", Subject::Grip),
    ("manőver_állapot", Subject::Role),
    ("manőver", Subject::Manoeuvre),
    ("taktika", Subject::Tactic),
    ("státusz", Subject::Status),
    ("kör", Subject::Round),
    ("ellenfél_fegyver_sebzésjelleg", Subject::FoesDamage),
    ("cél_páncél", Subject::FoesArmour),
    ("cél_felszerelés", Subject::FoesGear),
    ("fortély", Subject::Foreign),
    ("képzettség", Subject::Foreign),
    ("harci_helyzet", Subject::Foreign),
    ("ellenfél_harci_helyzet", Subject::Foreign),
    ("narratív", Subject::Foreign),
];

const ROLES: [(&str, &str); 2] = [("aktív", "Attacking"), ("passzív", "Defending")];

const TACTICS: [(&str, &str); 4] =
    [("támadó", "Offensive"), ("védő", "Defensive"), ("roham", "Charge"), ("fárasztás", "Tiring")];

/// How an effect changes a value. The last six have no counterpart in a battle.
const WAYS: [(&str, Option<&str>); 10] = [
    ("flat", Some("Add")),
    ("szorzó", Some("Multiply")),
    ("override", Some("Set")),
    ("letilt", Some("Forbid")),
    ("szöveges", None),
    ("scaled", None),
    ("max_limit", None),
    ("előny", None),
    ("hátrány", None),
    ("enyhít", None),
];

/// The manoeuvres, each with its wielder's role where a trait names none.
const MANOEUVRES: [(&str, (&str, &str)); 5] = [
    ("precíz_támadás", ("Precise", "Attacking")),
    ("lefegyverzés", ("Disarm", "Defending")),
    ("fegyvertörés", ("Break", "Defending")),
    ("gáncsolás", ("Trip", "Attacking")),
    ("lefogás", ("Grapple", "Attacking")),
];

/// The stats, each with whether it is counted in d20 points.
const VALUES: [(&str, (&str, bool)); 7] = [
    ("TÉ", ("Attack", true)),
    ("VÉ", ("Defence", true)),
    ("SP", ("Damage", true)),
    ("KÉ", ("Initiative", true)),
    ("vé_veszteség", ("Wear", true)),
    ("átütés", ("Penetration", false)),
    ("manőver_ellenpróba", ("Opposed", false)),
];

/// No roll makes up for this lead.
const UNBEATABLE: i32 = 100;

impl Sections {
    pub(super) fn add_trait(&mut self, id: Item, record: &mut Record) -> Option<()> {
        let (name, at) = (id.name()?, record.item.span());
        let conditions = record.get("feltétel").into_iter().flat_map(Item::list);
        let conditions: Vec<_> = conditions.map(|condition| self.listed_condition(condition, name)).collect();
        // None where it can never apply here. It is still defined, so that its weapons load.
        let conditions: Option<Vec<_>> = conditions.into_iter().collect();
        let is_role = |word: &&str| ["Attacking", "Defending"].contains(word);
        let role = conditions.iter().flatten().filter_map(Node::as_text).find(is_role);
        let side = record.get("állapot").and_then(|side| choice(side, "role", &ROLES));
        let effects = record.get("hatás").into_iter().flat_map(Item::list);
        let effects: Vec<_> = effects.filter_map(|effect| self.effect(effect, name, role, side)).collect();
        let when = conditions.clone().filter(|all| !all.is_empty()).map(|all| at.call("All", [at.list(all)]));
        if let Some(title) = record.copy("név") {
            keep_first(&mut self.titles, title.under(name));
        }
        let effects = conditions.map(|_| at.list(effects));
        let node = at.fields([("description", record.copy("leírás")), ("when", when), ("effects", effects)]);
        self.set_aside_rest(record, "a trait");
        define(&mut self.traits, id, node)
    }

    /// `{típus: aktor, érték: pengehegy}`.
    fn listed_condition(&mut self, item: Item, of: &str) -> Option<Node> {
        let mut record = Record::new(item);
        let subject = record.require("típus")?;
        let value = record.get("név").or_else(|| record.get("id")).or_else(|| record.require("érték"))?;
        let condition = self.condition(subject, value, of)?;
        self.set_aside_rest(&record, &format!("a condition of `{of}`"));
        Some(condition)
    }

    fn condition(&mut self, subject: Item, value: Item, of: &str) -> Option<Node> {
        let at = value.span();
        let is = |who, what| at.call("Is", [at.word(who), what]);
        Some(match choice(subject, "condition", &SUBJECTS)? {
            Subject::Surface => at.call("Surface", [value.node.clone()]),
            Subject::Grip => match read_grip(value)? {
                (Handling::OneHand, _) | (_, true) => at.call("Grip", [at.word("OneHand")]),
                _ => at.call("Grip", [at.word("TwoHands")]),
            },
            Subject::Role => at.word(choice(value, "role", &ROLES)?),
            Subject::Manoeuvre => at.call("Manoeuvre", [at.word(self.played(value, &MANOEUVRES, of)?.0)]),
            Subject::Tactic => match self.played(value, &TACTICS, of)? {
                "Charge" => at.word("Charging"),
                tactic => at.call("Tactic", [at.word(tactic)]),
            },
            Subject::Status => {
                keep_first(&mut self.statuses, at.fields([]).under(value.name()?));
                is("Me", at.call("With", [value.node.clone()]))
            }
            Subject::Round => {
                let round =
                    value.node.as_text().and_then(|text| text.parse::<f64>().ok()).map(|round| at.number(round));
                at.call("AtLeast", [at.word("Round"), round.unwrap_or_else(|| value.node.clone())])
            }
            Subject::FoesDamage => is("Target", at.call("Wielding", [self.damage_type(value)?])),
            Subject::FoesArmour => match choice(value, "armour", &[("páncélos", true), ("vérttelen", false)])? {
                true => is("Target", at.word("Armoured")),
                false => at.call("Not", [is("Target", at.word("Armoured"))]),
            },
            Subject::FoesGear => is("Target", at.word(choice(value, "gear", &[("pajzs", "Shielded")])?)),
            Subject::Foreign => self.played(subject, &[], of)?,
        })
    }

    /// Our counterpart of a word in a condition of the trait `of`. The generator's game has more, which are set aside.
    fn played<T: Clone>(&mut self, word: Item, ours: &[(&str, T)], of: &str) -> Option<T> {
        let text = word.text()?;
        let found = look_up(text, ours);
        if found.is_none() {
            self.set_aside(&format!("what `{of}` does on `{text}`, which a battle here does not have"), word.span());
        }
        found
    }

    /// `{cél: SP, mód: flat, érték: 2, feltétel: "manőver:lefegyverzés"}`.
    ///
    /// `role` is the one that the trait's conditions demand.
    /// Without it, an effect on a manoeuvre is for the trait's `side`, or else for the usual one.
    fn effect<'a>(&mut self, item: Item, of: &str, mut role: Option<&'a str>, side: Option<&'a str>) -> Option<Node> {
        let (mut record, at) = (Record::new(item), item.span());
        let mut conditions = Vec::new();
        if let Some(condition) = record.get("feltétel") {
            let Some((subject, value)) = condition.text()?.split_once(':') else {
                return condition.refuse("this condition has no `:`", "write it like \"manőver:lefegyverzés\"");
            };
            let [subject, value] = [subject, value].map(|word| condition.span().quoted(word.trim()));
            conditions.push(self.condition(Item::new(&subject, item.report), Item::new(&value, item.report), of)?);
            let usual_role = value.as_text().and_then(|word| look_up(word, &MANOEUVRES)).map(|(_, role)| role);
            if role.is_none() {
                role = usual_role.map(|usual| side.unwrap_or(usual));
                conditions.extend(role.map(|role| at.word(role)));
            }
        }
        let target = record.require("cél")?.text()?;
        let way = choice(record.require("mód")?, "kind of effect", &WAYS)?;
        let amount = record.get("érték");
        // Setting TÉ or VÉ to 0 means the weapon's share of it, which a trait cannot tell from its wielder's.
        let is_zeroed =
            way == Some("Set") && amount.is_some_and(|amount| matches!(amount.node.value, Value::Number(0.0)));
        let value = look_up(target, &VALUES);
        let share = match record.get("alcél") {
            Some(share) => share.text(),
            None => (is_zeroed && matches!(value, Some(("Attack" | "Defence", _)))).then_some("fegyver"),
        };
        let (value, way) = (value.filter(|_| share.is_none()), way.unwrap_or_default());
        let change = match (value, way) {
            (Some(("Attack", _)), "Forbid") => at.call(way, [at.word("Attack")]),
            (Some(("Opposed", _)), "Forbid") => {
                let lead = if role == Some("Attacking") { -UNBEATABLE } else { UNBEATABLE };
                at.call("Add", [at.word("Opposed"), at.number(lead)])
            }
            (Some((stat, is_d20)), "Add" | "Set" | "Multiply") => {
                let amount = amount.or_else(|| record.require("érték"))?;
                at.call(way, [at.word(stat), scaled(amount, is_d20 && way != "Multiply")?])
            }
            _ => {
                let share = share.map(|share| format!(" of `{share}`")).unwrap_or_default();
                let what = format!("what `{of}` does to `{target}`{share}, which a battle here does not have");
                self.set_aside(&what, at);
                return None;
            }
        };
        self.set_aside_rest(&record, &format!("an effect of `{of}`"));
        Some(only_if(conditions, change, at))
    }
}

fn scaled(amount: Item, is_d20: bool) -> Option<Node> {
    let worth = if is_d20 { f64::from(Conversion::D20_POINT.0) / 10.0 } else { 1.0 };
    Some(amount.span().number(amount.number(-100.0..=100.0)? * worth))
}

fn only_if(conditions: Vec<Node>, change: Node, at: &Span) -> Node {
    if conditions.is_empty() {
        return change;
    }
    at.call("If", [at.call("All", [at.list(conditions)]), at.list([change])])
}
