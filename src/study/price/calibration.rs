//! How often a fit calls a fair cost unfair, or finds an interaction where armies are just the sum of their units.

use super::draft::DraftResult;
use super::model::Model;
use crate::stats::{Confidence, Estimate};
use crate::study::calibration::{Dice, assert_rare};

const COSTS: [u32; 3] = [10, 20, 30];

/// Random armies, of which the dearer wins by `steepness` in log odds for each point.
fn battles(steepness: f64, dice: &mut Dice) -> Vec<DraftResult> {
    let battle = |index| {
        let armies = [(); 2].map(|()| COSTS.map(|_| (dice.chance() * 4.0) as u16).to_vec());
        let [own, other] = armies
            .each_ref()
            .map(|army| army.iter().zip(COSTS).map(|(&count, cost)| f64::from(count) * f64::from(cost)).sum::<f64>());
        let is_won = dice.chance() < 1.0 / (1.0 + libm::exp(steepness * (other - own) / 10.0));
        DraftResult { index, setup: 0, armies, result: u8::from(is_won).into(), rematch: None }
    };
    (0..200).map(battle).collect()
}

fn offers() -> [(String, u32); 3] {
    COSTS.map(|cost| (cost.to_string(), cost))
}

#[test]
fn fair_costs_are_not_called_unfair_and_no_pair_stands_out() {
    assert_rare("an unfair cost", |dice| {
        let model = Model::new(&offers(), 1, &battles(0.4, dice)).unwrap();
        let joint = |price: &Estimate| price.widened(Confidence::DEFAULT, Confidence::joint(COSTS.len())).interval;
        model.prices.iter().zip(COSTS).any(|(price, cost)| !joint(price).contains(f64::from(cost) / 10.0))
    });
    assert_rare("an interaction", |dice| {
        let results = battles(0.4, dice);
        !Model::new(&offers(), 1, &results).unwrap().interactions(&offers(), &results).is_empty()
    });
}

#[test]
fn a_dearer_army_that_always_wins_gives_prices() {
    assert_rare("no prices", |dice| Model::new(&offers(), 1, &battles(50.0, dice)).is_none());
}
