//! Fitted prices, and how they stood up.

use std::cmp::Ordering;

use crate::render::text::figures::{Notation, cells, counted, percent};
use crate::render::text::{Section, ToText, headings};
use crate::stats::{Estimate, Scale};
use crate::study::price::{Check, Interaction, Price, PriceList, PricingResult, Relation};

const MAX_INTERACTIONS: usize = 8;

impl PricingResult {
    /// The rounded prices, as a RON file for a scenario to include.
    pub fn to_ron(&self) -> String {
        let quoted = |name: &str| name.replace('\\', "\\\\").replace('"', "\\\"");
        let line = |price: &Price| format!("    \"{}\": (cost: {}),\n", quoted(&price.name), price.rounded);
        format!("(species: {{\n{}}})\n", self.species.iter().map(line).collect::<String>())
    }
}

fn name(list: PriceList) -> &'static str {
    match list {
        PriceList::Flat => "Flat",
        PriceList::Current => "Current",
        PriceList::Fitted => "Fitted",
    }
}

impl Price {
    fn estimate(&self) -> Option<Estimate> {
        Some(Estimate { value: self.price, interval: self.interval })
    }

    fn remark(&self) -> &'static str {
        match self.cost {
            _ if self.joint_interval.low <= 0.0 => "not clearly worth anything",
            cost if cost < self.joint_interval.low => "too cheap",
            cost if cost > self.joint_interval.high => "too dear",
            _ => "",
        }
    }
}

impl Interaction {
    fn words(&self) -> String {
        let ([a, b], more) = (&self.species, if self.worth.value > 0.0 { "more" } else { "less" });
        match self.relation {
            Relation::Counters => format!("{a} counters {b}"),
            Relation::Together if a == b => format!("{a} is worth {more} in numbers"),
            Relation::Together => format!("{a} and {b} are worth {more} together"),
        }
    }
}

impl PricingResult {
    fn same_winner(&self, list: PriceList) -> Option<Estimate> {
        self.checks.iter().find(|check| check.prices == list)?.same_winner
    }

    fn check_section(&self) -> Section {
        let columns = self.checks.iter().map(|check| format!(">{} prices", name(check.prices)));
        let row = |label: String, figure: &dyn Fn(&Check) -> Option<Estimate>| -> Vec<String> {
            [label].into_iter().chain(self.checks.iter().map(|check| Notation::RATE.brief(figure(check)))).collect()
        };
        let species = self.species.iter().enumerate();
        let more =
            species.map(|(index, price)| row(format!("More of {} wins", price.name), &|check| check.more_wins[index]));
        let pairs = self.checks.iter().map(|check| check.pairs).max().unwrap_or(0);
        let mut note = format!("{} of armies for each list, each fought twice. 50% is even.", counted(pairs, "pair"));
        for Check { prices, obstacle, .. } in &self.checks {
            note.extend(obstacle.iter().map(|reason| format!(" {} prices cannot be tried: {reason}.", name(*prices))));
        }
        Section::new("On fresh armies", &[String::new()].into_iter().chain(columns).collect::<Vec<_>>())
            .rows([row("Same winner twice".to_owned(), &|check| check.same_winner)])
            .rows(more)
            .note(note)
    }

    fn interaction_section(&self) -> Section {
        let row = |found: &Interaction| [found.words(), Notation::Change(Scale::Mean).brief(Some(found.worth))];
        let more = match self.interactions.len().saturating_sub(MAX_INTERACTIONS) {
            0 => String::new(),
            more => format!(" {more} smaller are in the JSON."),
        };
        Section::new("What no single price can express", &["Finding", ">Cost, for each such pair"])
            .rows(self.interactions.iter().take(MAX_INTERACTIONS).map(row))
            .note(format!("These intervals allow for the number of pairs that were tried.{more}"))
            .unless_empty()
            .unwrap_or_else(|| Section::remark("No pair of species is clearly worth more or less than its prices."))
    }
}

impl ToText for PricingResult {
    fn title(&self) -> String {
        format!("{}: prices from {}, seed {}", self.name, counted(self.battles, "battle"), self.seed)
    }

    fn verdict(&self) -> String {
        let Some((flat, fitted)) = self.same_winner(PriceList::Flat).zip(self.same_winner(PriceList::Fitted)) else {
            return "The fitted prices could not be checked on fresh armies.".to_owned();
        };
        let judgement = match Estimate::weighted_sum([(1.0, fitted), (-1.0, flat)]).sign() {
            Ordering::Less => "closer to even",
            Ordering::Equal => "not clearly closer to even",
            Ordering::Greater => "further from even",
        };
        format!(
            "Fresh armies are {judgement} at the fitted prices: a rematch has the same winner {} of the time, \
             against {} at flat prices.",
            percent(fitted.value),
            percent(flat.value),
        )
    }

    fn sections(&self) -> Vec<Section> {
        let row = |price: &Price| {
            let [value, interval] = Notation::Level(Scale::Mean).pair(price.estimate());
            [price.name.clone(), price.cost.to_string(), value, interval, price.remark().to_owned()]
        };
        vec![
            Section::new("Prices", &["Species", ">Cost now", ">Price", ">Interval", "It is"])
                .rows(self.species.iter().map(row))
                .note("The last column allows for the number of species."),
            self.check_section(),
            self.interaction_section(),
            Section::new("To include", &[""])
                .rows(self.to_ron().lines().map(|line| [line.to_owned()]))
                .note("A scenario's own costs win over those that it includes."),
        ]
    }

    fn sheet(&self) -> Vec<Vec<String>> {
        let row = |price: &Price| {
            [&[price.name.clone(), price.cost.to_string()][..], &cells(price.estimate()), &[price.rounded.to_string()]]
                .concat()
        };
        [headings(&["species", "cost", "price", "low", "high", "rounded"])]
            .into_iter()
            .chain(self.species.iter().map(row))
            .collect()
    }
}
