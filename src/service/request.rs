//! What callers send. Bonuses and penalties are tenths: `bo: 80` is +8.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::{MAX_BYTES, Refusal};
use crate::document::Source;
use crate::rules::{Category, Tenths};

/// The most objects and lists in a request, since the parser recurses for each one that is open.
const MAX_BRACKETS: usize = 500;

/// JSON, which may have comments and trailing commas. Nothing at all is an empty object.
pub(super) fn parse(bytes: &[u8]) -> Result<Value, Refusal> {
    if bytes.len() > MAX_BYTES {
        return Err(Refusal::TooLarge);
    }
    let source = Source::decode("the request".to_owned(), bytes).map_err(|fault| Refusal::invalid(fault.message()))?;
    if source.text.matches(['[', '{']).count() > MAX_BRACKETS {
        return Err(Refusal::invalid(format!("a request has at most {MAX_BRACKETS} objects and lists")));
    }
    let text = if source.text.trim().is_empty() { "{}" } else { &source.text };
    let value: Value = json5::from_str(text).map_err(|error| {
        let hint = if text.contains(['“', '”', '„']) { "; use plain quotes, not smart ones" } else { "" };
        Refusal::invalid(format!("this is not JSON: {error}{hint}"))
    })?;
    if json5::from_str(text).is_ok_and(|numbers: Numbers| !numbers.are_finite()) {
        return Err(Refusal::invalid("this request holds NaN or Infinity; every number must be a plain one"));
    }
    if value.is_object() { Ok(value) } else { Err(Refusal::invalid("a request is one JSON object, in braces")) }
}

/// The numbers of a request as they were written: a `Value` turns NaN into null, which would count as 0.
#[derive(Deserialize)]
#[serde(untagged)]
enum Numbers {
    One(f64),
    List(Vec<Self>),
    Object(BTreeMap<String, Self>),
    None(IgnoredAny),
}

impl Numbers {
    fn are_finite(&self) -> bool {
        match self {
            Self::One(number) => number.is_finite(),
            Self::List(items) => items.iter().all(Self::are_finite),
            Self::Object(fields) => fields.values().all(Self::are_finite),
            Self::None(_) => true,
        }
    }
}

/// Checks a request against its shape. A key may be in `camelCase` or `snake_case`, and null is as good as absent.
pub(super) fn read<T: DeserializeOwned>(request: &Value) -> Result<T, Refusal> {
    refuse_stray_lists(request, "")?;
    serde_path_to_error::deserialize(tidy(request)).map_err(|error| Refusal::Invalid {
        field: Some(error.path().to_string()).filter(|path| path != "."),
        message: error.inner().to_string().replace("unknown variant", "unknown value"),
    })
}

/// Serde would take a list for an object, and its items for the fields in order.
fn refuse_stray_lists(value: &Value, key: &str) -> Result<(), Refusal> {
    match value {
        Value::Object(object) => object.iter().try_for_each(|(key, value)| refuse_stray_lists(value, key)),
        Value::Array(items) if ["attacks", "skills", "features"].contains(&key) => {
            items.iter().try_for_each(|item| refuse_stray_lists(item, &format!("{key}[]")))
        }
        Value::Array(_) if key != "value" => {
            let message = "a list does not belong here; only `attacks`, `skills` and `features` are lists".to_owned();
            Err(Refusal::Invalid { field: Some(key.to_owned()), message })
        }
        _ => Ok(()),
    }
}

pub(super) fn tidy(value: &Value) -> Value {
    match value {
        Value::Object(object) => {
            let given = object.iter().filter(|(_, value)| !value.is_null());
            given.map(|(key, value)| (camel_case(key), tidy(value))).collect()
        }
        Value::Array(items) => items.iter().map(tidy).collect(),
        other => other.clone(),
    }
}

pub(super) fn camel_case(name: &str) -> String {
    let mut words = name.split(['_', '-']);
    let first = words.next().unwrap_or_default().chars();
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect::<String>()
    };
    first.collect::<String>() + &words.map(capitalised).collect::<String>()
}

/// A whole number from `LOW` to `HIGH`. `4.0` is one, and so is `"4"`.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Bounded<const LOW: i32, const HIGH: i32>(pub i32);

impl<const LOW: i32, const HIGH: i32> TryFrom<Value> for Bounded<LOW, HIGH> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        let number = number.filter(|number| number.fract() == 0.0 && (LOW.into()..=HIGH.into()).contains(number));
        let refusal = || format!("expected a whole number from {LOW} to {HIGH}, found {value}");
        number.map(|number| Self(number as i32)).ok_or_else(refusal)
    }
}

impl<const LOW: i32, const HIGH: i32> Bounded<LOW, HIGH> {
    pub(super) fn tenths(self) -> Tenths {
        Tenths(self.0)
    }
}

type Figure = Bounded<-10_000, 10_000>;
pub(super) type Amount = Bounded<0, 10_000>;
pub(super) type Rank = Bounded<0, 100>;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
pub(super) struct AttackRequest {
    pub action_id: Option<String>,
    pub source_id: Option<String>,
    pub target_id: Option<String>,
    #[serde(default)]
    pub attack_mode: AttackMode,
    pub modifiers: Modifiers,
    #[serde(default)]
    pub weapon: Weapon,
    #[serde(default)]
    pub target: Target,
    pub seed: Option<u64>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
pub(super) struct Modifiers {
    pub attack_type: AttackType,
    pub roll_modifiers: RollModifiers,
    pub called_shot: CalledShot,
    pub situations: Situations,
    pub features: Vec<Named>,
    pub skills: Vec<Named>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
pub(super) struct RollModifiers {
    pub bo: Figure,
    pub bo_injury_penalty: Figure,
    pub bo_action_points_penalty: Figure,
    pub bo_pace_penalty: Figure,
    pub bo_fatigue_penalty: Figure,
    pub bd: Figure,
    pub range_penalty: Figure,
    /// The target's parry.
    pub parry: Amount,
    /// What the attacker has moved to a parry of its own.
    pub parrying: Amount,
    pub custom: Figure,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub(super) struct CalledShot {
    #[serde(rename = "calledShot")]
    pub part: Option<String>,
    #[serde(rename = "calledShotAT", alias = "calledShotAt")]
    pub hardness: Option<Rank>,
    pub vital: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
pub(super) struct Situations {
    #[serde(alias = "sizeDiference")]
    pub size_difference: Bounded<-10, 10>,
    pub disabled_db: bool,
    pub higher_ground: bool,
    pub surprised: bool,
    pub stunned: bool,
    pub prone_attacker: bool,
    pub prone_defender: bool,
    pub restricted_quarters: Quarters,
    pub positional_attacker: Toward,
    pub positional_defender: Position,
    pub ranged_attack_in_melee: bool,
    pub range: Amount,
    pub flying_defense_bonus: bool,
    pub cover: Cover,
    pub can_use_shield: Option<bool>,
    pub shield_block: bool,
    pub dodge: Dodge,
    pub dodging_attacker: bool,
    pub off_hand: bool,
    pub two_handed: bool,
    pub targets: Rank,
}

/// A skill or a feature. Its value is checked only if its name is known.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a name and a value")]
pub(super) struct Named {
    pub name: String,
    pub value: Option<Value>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
pub(super) struct Weapon {
    pub damage: Option<Category>,
    pub points: Option<Bounded<1, 10_000>>,
    pub might: Figure,
    pub penetration: Rank,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
pub(super) struct Target {
    pub resistance: Option<Figure>,
    pub evasion: Option<Amount>,
    /// The hardness of its armour.
    pub armour: Rank,
    pub shield: Shield,
}

/// Dice that the caller has rolled, as totals of two.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
pub(crate) struct Rolls {
    pub roll: Option<Bounded<2, 20>>,
    pub damage_roll: Option<Bounded<2, 20>>,
    pub critical_roll: Option<Bounded<2, 20>>,
    pub seed: Option<u64>,
}

/// A set of words, the first being the default. Any other value is refused with the list.
macro_rules! words {
    ($($name:ident { $first:ident $first_word:literal $(, $other:ident $($word:literal)|+)* })+) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
        #[serde(try_from = "Value")]
        pub(super) enum $name { #[default] $first $(, $other)* }

        impl TryFrom<Value> for $name {
            type Error = String;

            fn try_from(value: Value) -> Result<Self, String> {
                match value.as_str().map(|word| word.trim().to_lowercase().replace('-', "_")).as_deref() {
                    Some($first_word) => Ok(Self::$first),
                    $(Some($($word)|+) => Ok(Self::$other),)*
                    _ => {
                        let choices = [$first_word $(, [$($word),+][0])*].join("`, `");
                        Err(format!("unknown value {value}, expected one of `{choices}`"))
                    }
                }
            }
        }
    )+};
}

words! {
    AttackType { Melee "melee", Ranged "ranged", Either "ranged|melee" | "melee|ranged" }
    AttackMode { Main "main_hand", Off "off_hand" }
    Quarters { None "none", Close "close", Cramped "cramped", Tight "tight", Confined "confined" }
    Toward { None "none", Flank "to_flank", Rear "to_rear" }
    Position { None "none", Flank "flank", Rear "rear" }
    Cover { None "none", Partial "partial", Half "half", Full "full" }
    Dodge { None "none", Passive "passive" | "pasive", Partial "partial", Full "full" }
    Shield { None "none", Small "small", Normal "normal", Large "large", Wall "wall" }
}
