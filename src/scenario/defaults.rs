//! The value at a path, counting `like`, a unit's species and the defaults. The defaults come from the readers.

use super::TacticianParams;
use super::read::{
    INHERITING, armour_defaults, default_policy, rules_of, rules_to_node, species_defaults, weapon_defaults,
};
use crate::document::{Entry, Node, Report, Value};
use crate::rules::Ruleset;

/// The value at `keys`, whether or not `root` spells it out. Faults are left for the reader to find.
pub(crate) fn value_at(root: &Node, keys: &[&str]) -> Option<Node> {
    let (whole, rest) = match *keys {
        ["setups", name, ref rest @ ..] => {
            let mut tree = root.clone();
            let setups = tree.remove("setups")?;
            return value_at(&merged(tree, setups.get(name)?), rest);
        }
        ["rules", ref rest @ ..] => (rules(root), rest),
        ["factions", ref rest @ ..] => (factions(root), rest),
        ["sides", _, "units", _, "formation", _, ref rest @ ..] => (unit(root, keys[1], &keys[..6])?, rest),
        ["sides", side, "units", _, ref rest @ ..] => (unit(root, side, &keys[..4])?, rest),
        ["sides", side, "policy", ref rest @ ..] => (policy(root, side)?, rest),
        ["scenery", _, ref rest @ ..] => (instance(root, &keys[..2], "objects", "object")?, rest),
        ["weapons", name, "modes", mode, ref rest @ ..] => {
            let mut weapon = inherited(root, "weapons", name)?;
            let modes = weapon.remove("modes")?;
            (completed(root, "weapons", merged(weapon, modes.at(&[mode])?)), rest)
        }
        [section, name, ref rest @ ..] if section == "weapons" || INHERITING.contains(&section) => {
            (completed(root, section, inherited(root, section, name)?), rest)
        }
        _ => return within(root, keys, keys).cloned(),
    };
    within(&whole, keys, rest).cloned().or_else(|| unwritten(root, &whole, keys, rest))
}

/// The value at `rest`, which is the end of `keys`.
fn within<'a>(node: &'a Node, keys: &[&str], rest: &[&str]) -> Option<&'a Node> {
    let field = keys[..keys.len() - rest.len()].last().copied().unwrap_or_default();
    node.at(rest).or_else(|| node.reach(field, &rest.iter().copied().map(Some).collect::<Vec<_>>()))
}

/// A number of a species, a unit, a faction or a policy that is kept out of its defaults, since `*` must not write it.
fn unwritten(root: &Node, whole: &Node, keys: &[&str], rest: &[&str]) -> Option<Node> {
    let is_unit = matches!(keys, ["sides", _, "units", ..]);
    let is_fighter = is_unit || keys.first() == Some(&"species");
    let number = match (keys, rest) {
        ([.., "policy", dial], _) => {
            let policy = if let [_] = rest { whole } else { whole.get("policy")? };
            return policy_dial(policy, dial);
        }
        (["factions", ..], [name, "budget"]) => return whole.get(name).and_then(|_| budget_of_sides(root)),
        (_, ["count"]) if is_unit => 1,
        (_, ["speed"]) if is_fighter => {
            let rules = rules_of(root);
            match whole.get("movement").and_then(Node::as_text).map(str::to_ascii_lowercase).as_deref() {
                Some("fly") => rules.fly_speed,
                Some("teleport") => rules.teleport_speed,
                _ => rules.walk_speed,
            }
        }
        (_, ["drill"]) if is_fighter => rules_of(root).formation.default_drill.into(),
        (_, ["formation_points"]) if is_fighter => rules_of(root).formation.member_points,
        (_, ["offensive_perk" | "defensive_perk"]) if is_fighter => 0,
        _ => return None,
    };
    Some(whole.span.number(number))
}

/// The default of a number that the Tactician and Search both have.
fn policy_dial(policy: &Node, dial: &str) -> Option<Node> {
    let tag = if let Value::Table(table) = &policy.value { table.tag.as_deref() } else { policy.as_text() };
    tag.filter(|tag| ["Tactician", "Search"].iter().any(|own| own.eq_ignore_ascii_case(tag)))?;
    let TacticianParams { aggression, caution, flee_below, .. } = TacticianParams::default();
    let dials =
        [("aggression", f64::from(aggression)), ("caution", caution.into()), ("flee_below", flee_below.0.into())];
    dials.into_iter().find(|(name, _)| *name == dial).map(|(_, number)| policy.span.number(number))
}

fn merged(mut earlier: Node, later: &Node) -> Node {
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

/// The `rules` section, with every number that it leaves to a default.
fn rules(root: &Node) -> Node {
    let mut rules = root.get("rules").cloned().unwrap_or_else(|| root.span.fields([]));
    fill(&mut rules, &rules_to_node(Ruleset::default(), &root.span));
    rules
}

/// The `factions` section, with those that species name, and with the members' own limits.
fn factions(root: &Node) -> Node {
    let mut joined = root.span.named([]);
    for Entry { key: name, key_span: at, .. } in root.get("species").into_iter().flat_map(Node::entries) {
        let Some(species) = inherited(root, "species", name) else { continue };
        let named = species.get("faction").map(|field| match &field.value {
            Value::List(names) => names.as_slice(),
            _ => std::slice::from_ref(field),
        });
        for faction in named.unwrap_or_default().iter().filter_map(Node::as_text) {
            let mut members = match joined.at(&[faction, "from"]).map(|list| &list.value) {
                Some(Value::List(members)) => members.clone(),
                _ => Vec::new(),
            };
            members.push(at.quoted(name));
            let limits = at.named(species.get("limit").map(|limit| limit.clone().under(name)));
            let fields = at.fields([("from", Some(at.list(members))), ("limits", Some(limits))]);
            joined = merged(joined, &at.named([fields.under(faction)]));
        }
    }
    root.get("factions").into_iter().fold(joined, merged)
}

/// The budget of a faction that has none of its own, if all the sides that draft agree on it.
fn budget_of_sides(root: &Node) -> Option<Node> {
    let Value::List(sides) = &root.get("sides")?.value else { return None };
    let mut budgets = sides.iter().filter_map(|side| side.at(&["draft", "budget"]));
    budgets.next().filter(|first| budgets.all(|other| other.to_string() == first.to_string())).cloned()
}

fn policy(root: &Node, side: &str) -> Option<Node> {
    let side = root.at(&["sides", side])?;
    Some(side.get("policy").cloned().unwrap_or_else(|| default_policy(&side.span)))
}

/// A definition, merged over its chain of `like`.
fn inherited(root: &Node, section: &str, name: &str) -> Option<Node> {
    let section = root.get(section)?;
    let chain = std::iter::successors(section.get(name), |heir| section.get(heir.get("like")?.as_text()?));
    let mut chain: Vec<_> = chain.take(Node::MAX_LIKE_CHAIN).collect();
    let eldest = chain.pop()?.clone();
    Some(chain.into_iter().rev().fold(eldest, merged))
}

/// The entry at `keys`, over the definition in `section` that its field `kind` names.
fn instance(root: &Node, keys: &[&str], section: &str, kind: &str) -> Option<Node> {
    let entry = root.at(keys)?;
    Some(merged(inherited(root, section, entry.get(kind)?.as_text()?)?, entry))
}

fn unit(root: &Node, side: &str, keys: &[&str]) -> Option<Node> {
    let mut unit = completed(root, "species", instance(root, keys, "species", "species")?);
    if unit.get("policy").is_none() {
        unit.put("policy", policy(root, side)?);
    }
    Some(unit)
}

/// A definition with the defaults of its section.
fn completed(root: &Node, section: &str, mut node: Node) -> Node {
    let defaults = match section {
        "weapons" => weapon_defaults(&node, rules(root).get("bands"), &rules_of(root)),
        "armours" => armour_defaults(&node, &rules_of(root)),
        "species" => species_defaults(&node, &rules_of(root)),
        _ => return node,
    };
    fill(&mut node, &defaults);
    node
}
