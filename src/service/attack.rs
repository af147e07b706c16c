//! One attack, from draft to rolled to applied. It serialises as the reply.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::Refusal;
use super::dice::CallersDice;
use super::request::{self, AttackMode, AttackRequest, Rolls};
use super::resolve::{Calculated, ResolvedRequest};
use crate::Scenario;
use crate::document::{Node, Value as Written};
use crate::rules::{Blow, Category, Harm, Ruleset, Strike};

/// The numbers and the table of criticals that attacks are resolved by: a scenario's.
#[derive(Clone, Debug)]
pub(crate) struct Rules(Scenario);

impl Rules {
    pub(crate) fn of(scenario: Scenario) -> Self {
        Self(scenario)
    }

    pub(super) fn ruleset(&self) -> &Ruleset {
        &self.0.compiled(0).rules
    }

    fn critical(&self, attack: &str, total: i32) -> Option<Critical> {
        fn items(list: Option<&Node>) -> &[Node] {
            if let Some(Written::List(items)) = list.map(|list| &list.value) { items } else { &[] }
        }
        let compiled = self.0.compiled(0);
        let row = &compiled.defs.criticals[compiled.defs.critical_row(total)?];
        let is_row = |written: &&Node| written.get("from").is_some_and(|from| from.to_string() == row.from.to_string());
        let written = items(compiled.tree.get("criticals")).iter().find(is_row)?;
        Some(Critical {
            id: attack.replacen("attack", "crit", 1),
            status: CriticalStatus::Pending,
            total,
            name: row.name.clone(),
            effects: items(written.get("effects")).iter().map(Node::to_string).collect(),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Draft,
    Rolled,
    #[cfg(feature = "serve")]
    Applied,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Attack {
    id: String,
    action_id: Option<String>,
    source_id: Option<String>,
    target_id: Option<String>,
    attack_mode: &'static str,
    status: Status,
    modifiers: Verbatim,
    calculated: Calculated,
    roll: Option<Rolled>,
    result: Option<Outcome>,
    #[serde(skip)]
    strike: Strike,
    #[serde(skip)]
    critical_bonus: i32,
    #[serde(skip)]
    seed: u64,
}

/// JSON that is given back as the caller sent it. It is kept as text, since a tree can take fifty times the room.
#[derive(Clone, Debug)]
struct Verbatim(Box<str>);

impl Serialize for Verbatim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json5::from_str::<Value>(&self.0).map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Rolled {
    roll: i32,
    /// What the dice had to show, once any fraction was settled.
    needed: i32,
    damage_roll: Option<i32>,
    damage_needed: Option<i32>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Outcome {
    label_result: String,
    hit_points: u32,
    criticals: Vec<Critical>,
    hit: bool,
    fumble: bool,
    category: Option<Category>,
    /// What a shield took in the target's place.
    shield_points: u32,
}

#[derive(Clone, Debug, Serialize)]
struct Critical {
    id: String,
    status: CriticalStatus,
    total: i32,
    name: String,
    /// The effects as a scenario writes them.
    effects: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
enum CriticalStatus {
    Pending,
    #[cfg(feature = "serve")]
    Applied,
}

impl Attack {
    pub(super) fn id(number: u64) -> String {
        format!("attack_{number:03}")
    }

    /// The attack of one request: a draft, or rolled if `rolls` is given.
    pub(crate) fn resolve(request: &[u8], rolls: Option<Rolls>, rules: &Rules) -> Result<Self, Refusal> {
        let mut attack = Self::draft(1, &request::parse(request)?, 1, rules)?;
        rolls.map_or(Ok(()), |rolls| attack.roll(rolls, rules))?;
        Ok(attack)
    }

    /// An attack that is not yet rolled. `seed` is for its dice, unless the request has one.
    pub(super) fn draft(number: u64, sent: &Value, seed: u64, rules: &Rules) -> Result<Self, Refusal> {
        let request: AttackRequest = request::read(sent)?;
        let ResolvedRequest { strike, critical_bonus, calculated } = ResolvedRequest::of(&request, rules.ruleset())?;
        Ok(Self {
            id: Self::id(number),
            action_id: request.action_id,
            source_id: request.source_id,
            target_id: request.target_id,
            attack_mode: if request.attack_mode == AttackMode::Off { "off_hand" } else { "main_hand" },
            status: Status::Draft,
            modifiers: Verbatim(sent["modifiers"].to_string().into()),
            roll: None,
            result: None,
            seed: request.seed.unwrap_or(seed),
            calculated,
            strike,
            critical_bonus,
        })
    }

    pub(super) fn roll(&mut self, given: Rolls, rules: &Rules) -> Result<(), Refusal> {
        if self.status != Status::Draft {
            return Err(Refusal::Conflict(format!("{} has been rolled already; only a draft can be", self.id)));
        }
        let dice = &mut CallersDice::new(given, self.seed);
        let blow = self.strike.resolve(dice);
        let mut on_wounds = Blow { harm: None, ..blow };
        if blow.harm.is_some() {
            Strike { pooled: false, ..self.strike }.deal(&mut on_wounds, dice);
        }
        let category = if let Some(Harm::Wound(category)) = on_wounds.harm { Some(category) } else { None };
        let points = if let Some(Harm::Points(points)) = blow.harm { points } else { 0 };
        let critical = self.strike.critical(&blow, self.critical_bonus, dice);
        self.roll = blow.attack.map(|attack| Rolled {
            roll: attack.roll.total(),
            needed: attack.needed,
            damage_roll: blow.damage.map(|damage| damage.roll.total()),
            damage_needed: blow.damage.map(|damage| damage.needed),
        });
        self.result = Some(Outcome {
            label_result: category.map_or("0".to_owned(), |category| format!("{points}{}", letter(category))),
            hit_points: if blow.blocked { 0 } else { points },
            criticals: critical.and_then(|total| rules.critical(&self.id, total)).into_iter().collect(),
            hit: blow.hit,
            fumble: blow.fumbled(),
            category,
            shield_points: if blow.blocked { points } else { 0 },
        });
        self.status = Status::Rolled;
        Ok(())
    }

    #[cfg(feature = "serve")]
    pub(super) fn apply(&mut self) -> Result<(), Refusal> {
        match self.status {
            Status::Draft => return Err(Refusal::Conflict(format!("{} is a draft; roll it first", self.id))),
            Status::Applied => return Err(Refusal::Conflict(format!("{} is applied, and cannot change", self.id))),
            Status::Rolled => self.status = Status::Applied,
        }
        let criticals = self.result.iter_mut().flat_map(|result| &mut result.criticals);
        criticals.for_each(|critical| critical.status = CriticalStatus::Applied);
        Ok(())
    }

    /// The memory that it takes in a store, erring high.
    #[cfg(feature = "serve")]
    pub(super) fn bytes(&self) -> usize {
        /// A string's own fields, and what the allocator adds to it.
        const FOR_EACH_TEXT: usize = 64;
        let ids = [&self.action_id, &self.source_id, &self.target_id].into_iter().flatten().chain([&self.id]);
        let criticals = self.result.iter().flat_map(|result| &result.criticals);
        let criticals = criticals.flat_map(|critical| critical.effects.iter().chain([&critical.id, &critical.name]));
        let texts = ids.chain(criticals).map(String::len).chain(self.calculated.name_lengths());
        // A tree's nodes are about half full.
        2 * size_of::<Self>() + texts.chain([self.modifiers.0.len()]).map(|text| text + FOR_EACH_TEXT).sum::<usize>()
    }
}

fn letter(category: Category) -> char {
    match category {
        Category::Light => 'L',
        Category::Medium => 'M',
        Category::Serious => 'S',
        Category::Lethal => 'X',
    }
}
