//! The attacks that a server keeps, and what can be asked of them. It knows nothing of HTTP.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use super::{Attack, Refusal, Rules, action, request};

/// How much a store keeps. Past either limit it forgets its oldest attacks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    pub attacks: usize,
    pub megabytes: u32,
}

#[derive(Debug)]
pub(crate) struct AttackStore {
    rules: Rules,
    /// The attacks by number, so the first is the oldest.
    attacks: BTreeMap<u64, Attack>,
    /// The number of the newest attack.
    last_number: u64,
    /// The memory that `attacks` take.
    bytes: usize,
    capacity: Capacity,
    /// Gives each attack a seed of its own.
    seeds: Pcg64,
}

impl AttackStore {
    pub(crate) fn new(rules: Rules, seed: u64, capacity: Capacity) -> Self {
        Self { rules, attacks: BTreeMap::new(), last_number: 0, bytes: 0, capacity, seeds: Pcg64::seed_from_u64(seed) }
    }

    pub(super) fn create(&mut self, sent: Value) -> Result<Value, Refusal> {
        Ok(json!(self.create_all(&[sent])?.first()))
    }

    /// The action as it was sent, with each of its attacks filled out.
    pub(super) fn declare(&mut self, sent: &Value) -> Result<Value, Refusal> {
        let attacks = self.create_all(&action::attack_requests(sent, self.rules.ruleset())?)?;
        let mut reply = request::tidy(sent);
        let with_parry = |(index, attack): (usize, &Attack)| {
            let mut attack = json!(attack);
            attack["parry"] = reply["attacks"][index]["parry"].clone();
            attack
        };
        reply["attacks"] = attacks.iter().enumerate().map(with_parry).collect();
        Ok(reply)
    }

    /// Drafts all the attacks or none, so that a refused request changes nothing.
    fn create_all(&mut self, requests: &[Value]) -> Result<Vec<Attack>, Refusal> {
        let (first, mut seeds) = (self.last_number + 1, self.seeds.clone());
        let draft = |(number, request)| Attack::draft(number, request, seeds.random(), &self.rules);
        let attacks: Vec<_> = (first..).zip(requests).map(draft).collect::<Result<_, _>>()?;
        self.seeds = seeds;
        self.attacks.extend((first..).zip(attacks.clone()));
        self.last_number += attacks.len() as u64;
        self.bytes += attacks.iter().map(Attack::bytes).sum::<usize>();
        self.forget_oldest();
        Ok(attacks)
    }

    fn forget_oldest(&mut self) {
        let most_bytes = u64::from(self.capacity.megabytes) << 20;
        while (self.attacks.len() > self.capacity.attacks || self.bytes as u64 > most_bytes)
            && let Some((_, oldest)) = self.attacks.pop_first()
        {
            self.bytes -= oldest.bytes();
        }
    }

    pub(super) fn get(&mut self, id: &str) -> Result<Value, Refusal> {
        self.change(id, |_, _| Ok(()))
    }

    pub(super) fn roll(&mut self, id: &str, sent: &Value) -> Result<Value, Refusal> {
        self.change(id, |attack, rules| attack.roll(request::read(sent)?, rules))
    }

    pub(super) fn apply(&mut self, id: &str) -> Result<Value, Refusal> {
        self.change(id, |attack, _| attack.apply())
    }

    fn change(
        &mut self,
        id: &str,
        change: impl FnOnce(&mut Attack, &Rules) -> Result<(), Refusal>,
    ) -> Result<Value, Refusal> {
        let number = id.rsplit('_').next().and_then(|number| number.parse().ok());
        let attack = number.filter(|&number| Attack::id(number) == id).and_then(|number| self.attacks.get_mut(&number));
        let Some(attack) = attack else {
            let Capacity { attacks, megabytes } = self.capacity;
            let kept = format!("the newest {attacks} are kept, in memory, or as many as fit in {megabytes} MB");
            return Err(Refusal::NotFound(format!("there is no attack `{id}`; {kept}")));
        };
        let before = attack.bytes();
        change(attack, &self.rules)?;
        self.bytes = self.bytes - before + attack.bytes();
        let reply = json!(attack);
        self.forget_oldest();
        Ok(reply)
    }
}
