//! What stands at a path once `like`, a unit's species and the defaults are counted.

use std::sync::LazyLock;

use super::read::INHERITING;
use crate::document::{Item, Node, Report, Source, Value};
use crate::effect::read_category;
use crate::rules::Skill;

static IMPLIED: LazyLock<Option<Node>> =
    LazyLock::new(|| Node::parse(&Source::new("@defaults", include_str!("implied.ron"))).ok());

/// The section, its field, and the rule that is the field's default.
const RULED: [(&str, &str, &str); 8] = [
    ("weapons", "energy", "attack_energy"),
    ("weapons", "reach", "reach"),
    ("weapons", "length", "length"),
    ("weapons", "bands", "bands"),
    ("armours", "hardness", "hardness"),
    ("armours", "steps", "armour_steps"),
    ("species", "energy", "energy"),
    ("species", "sight", "sight"),
];

/// The value at `keys`, whether or not `root` spells it out. Faults are left for the reader to find.
pub(crate) fn value_at(root: &Node, keys: &[&str]) -> Option<Node> {
    let (whole, rest) = match *keys {
        ["setups", name, ref rest @ ..] => {
            let mut tree = root.clone();
            let setups = tree.remove("setups")?;
            return value_at(&laid_over(tree, setups.get(name)?), rest);
        }
        ["rules", ref rest @ ..] => (rules(root)?, rest),
        ["sides", _, "units", _, "formation", _, ref rest @ ..] => (unit(root, keys[1], &keys[..6])?, rest),
        ["sides", side, "units", _, ref rest @ ..] => (unit(root, side, &keys[..4])?, rest),
        ["sides", side, "policy", ref rest @ ..] => (policy(root, side)?.clone(), rest),
        ["scenery", _, ref rest @ ..] => (instance(root, &keys[..2], "objects", "object")?, rest),
        ["weapons", name, "modes", mode, ref rest @ ..] => {
            let mut weapon = inherited(root, "weapons", name)?;
            let modes = weapon.remove("modes")?;
            (completed(root, "weapons", laid_over(weapon, modes.at(&[mode])?))?, rest)
        }
        [section, name, ref rest @ ..] if section == "weapons" || INHERITING.contains(&section) => {
            (completed(root, section, inherited(root, section, name)?)?, rest)
        }
        _ => return root.at(keys).cloned(),
    };
    whole.at(rest).cloned()
}

fn implied(section: &str) -> Option<&'static Node> {
    IMPLIED.as_ref()?.get(section)
}

fn laid_over(mut earlier: Node, later: &Node) -> Node {
    earlier.merge(later, &Report::default());
    earlier
}

/// Gives `node` each field of `defaults` that it lacks or has cleared.
fn fill(node: &mut Node, defaults: &Node) {
    for entry in defaults.entries() {
        match node.get_mut(&entry.key).filter(|own| !matches!(own.value, Value::None)) {
            Some(own) => fill(own, &entry.node),
            None => node.put(&entry.key, entry.node.clone()),
        }
    }
}

fn rules(root: &Node) -> Option<Node> {
    let mut rules = root.get("rules").or(implied("rules"))?.clone();
    fill(&mut rules, implied("rules")?);
    Some(rules)
}

fn policy<'a>(root: &'a Node, side: &str) -> Option<&'a Node> {
    root.at(&["sides", side])?.get("policy").or_else(|| implied("sides")?.get("policy"))
}

/// A definition, over all that it is `like`.
fn inherited(root: &Node, section: &str, name: &str) -> Option<Node> {
    let section = root.get(section)?;
    let line = std::iter::successors(section.get(name), |heir| section.get(heir.get("like")?.as_text()?));
    let mut line: Vec<_> = line.take(Node::LONGEST_LINE).collect();
    let eldest = line.pop()?.clone();
    Some(line.into_iter().rev().fold(eldest, laid_over))
}

/// The entry at `keys`, over the definition in `section` that its field `kind` names.
fn instance(root: &Node, keys: &[&str], section: &str, kind: &str) -> Option<Node> {
    let entry = root.at(keys)?;
    Some(laid_over(inherited(root, section, entry.get(kind)?.as_text()?)?, entry))
}

fn unit(root: &Node, side: &str, keys: &[&str]) -> Option<Node> {
    let mut unit = completed(root, "species", instance(root, keys, "species", "species")?)?;
    if unit.get("policy").is_none() {
        unit.put("policy", policy(root, side)?.clone());
    }
    Some(unit)
}

/// A definition with the defaults of its section.
fn completed(root: &Node, section: &str, mut node: Node) -> Option<Node> {
    let (rules, at) = (rules(root)?, node.span.clone());
    let points = |category: usize| rules.at(&["points", &category.to_string()]).cloned();
    let ruled = RULED.iter().filter(|(of, ..)| *of == section);
    let mut defaults: Vec<_> = ruled.map(|&(_, field, rule)| (field, rules.get(rule).cloned())).collect();
    match section {
        "weapons" => {
            let damage = node.get("damage").and_then(|damage| read_category(Item::new(damage, &Report::default())));
            defaults.push(("points", points(damage.map_or(0, |category| category as usize))));
            defaults.retain(|(field, _)| *field != "reach" || node.get("range").is_none());
        }
        "species" => {
            let is_swarm =
                |size: &Node| matches!(&size.value, Value::Tuple(Some(tag), _) if tag.eq_ignore_ascii_case("Swarm"));
            let health = node.get("size").is_some_and(is_swarm).then(|| at.call("Points", points(0)));
            let skills = at.fields(Skill::ALL.iter().map(|&(skill, _)| (skill, Some(at.number(0)))));
            defaults.extend([("health", health), ("skills", Some(skills))]);
        }
        _ => {}
    }
    fill(&mut node, &at.fields(defaults));
    if let Some(defaults) = implied(section) {
        fill(&mut node, defaults);
    }
    Some(node)
}
