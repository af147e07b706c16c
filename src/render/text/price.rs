//! Fitted prices, and how they stood up.

use std::cmp::Ordering;

use crate::render::text::figures::{Notation, cells, counted, percent};
use crate::render::text::{Section, ToText, headings, listed};
use crate::stats::{Estimate, Interval, Scale};
use crate::study::price::{Check, ChosenArmy, Interaction, Price, PriceList, PricedMatchup, PricingResult, Relation};

const MAX_INTERACTIONS: usize = 8;
/// A win rate within so much of a half is even enough.
const EVEN: f64 = 0.05;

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

    fn rematch_verdict(&self) -> String {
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

    /// A rematch says little of different lists: what counts is who wins.
    fn matchup_verdict(&self) -> String {
        let words = |(own, rate): (&PricedMatchup, Estimate)| {
            format!("{} wins {} against {}", own.side, percent(rate.value), own.against)
        };
        let (Some(before), Some(after)) = (self.least_even(|own| own.before), self.least_even(|own| own.after)) else {
            return "The fitted prices could not be checked on fresh armies.".to_owned();
        };
        match self.matchups.len() {
            1 => format!(
                "With random armies, {} at the fitted prices, and {} now.",
                words(after),
                percent(before.1.value)
            ),
            _ => format!(
                "In the least even matchup of random armies, {} at the fitted prices, and {} now.",
                words(after),
                words(before)
            ),
        }
    }

    fn least_even(&self, rate: fn(&PricedMatchup) -> Option<Estimate>) -> Option<(&PricedMatchup, Estimate)> {
        let rates = self.matchups.iter().filter_map(|own| Some((own, rate(own)?)));
        rates.max_by(|a, b| (a.1.value - 0.5).abs().total_cmp(&(b.1.value - 0.5).abs()))
    }

    fn warnings(&self) -> impl Iterator<Item = Section> {
        let uneven = self.least_even(|own| own.after);
        let uneven = uneven.filter(|(_, rate)| rate.interval.against(Interval::around(0.5, EVEN)).is_ne());
        let uneven = uneven.map(|(own, rate)| {
            format!(
                "{} still wins {} against {} at the fitted prices. Prices do not make up for ground, free units or a \
                 cycle of factions, and a small budget moves in steps.",
                own.side,
                percent(rate.value),
                own.against
            )
        });
        let dominant = self.best_armies.iter().any(|own| own.dominates).then(|| {
            "these prices are fair for random armies, but not for a player who chooses. Give the species of the army \
             that dominates a `limit` or a higher cost; `hexfray armies` shows what answers it."
                .to_owned()
        });
        let unsought = self.search_obstacle.iter().map(|reason| format!("no best armies were sought, since {reason}."));
        uneven.into_iter().chain(dominant).chain(unsought).map(Section::warning)
    }

    fn price_section(&self) -> Section {
        let is_levelled = self.lists.iter().any(|list| list.factor != 1.0);
        let row = |price: &Price| {
            let [value, interval] = Notation::Level(Scale::Mean).pair(price.estimate());
            let levelled = if is_levelled { price.rounded.to_string() } else { String::new() };
            [price.name.clone(), price.cost.to_string(), value, interval, price.remark().to_owned(), levelled]
        };
        let mut note = "\"It is\" allows for the number of species.".to_owned();
        if is_levelled {
            let factors = self.lists.iter().map(|list| format!("{} by {:.3}", list.name, list.factor));
            note += &format!(" To level whole armies, prices are then multiplied: {}.", listed(factors));
        }
        let last = if is_levelled { ">Levelled" } else { "" };
        Section::new("Prices", &["Species", ">Cost now", ">Price", ">Interval", "It is", last])
            .rows(self.species.iter().map(row))
            .note(note)
    }

    fn matchup_section(&self) -> Section {
        let row = |own: &PricedMatchup| {
            [own.side.clone(), own.against.clone(), Notation::RATE.brief(own.before), Notation::RATE.brief(own.after)]
        };
        Section::new("Matchups of random armies", &["Side", "Against", ">Wins now", ">At the fitted prices"])
            .rows(self.matchups.iter().map(row))
    }

    fn best_section(&self) -> Section {
        let row = |ChosenArmy { army: best, against, dominates }: &ChosenArmy| {
            let (rate, remark) = (Notation::RATE.brief(best.estimate()), if *dominates { "dominates" } else { "" });
            [best.side.clone(), against.clone(), best.army.to_string(), rate, remark.to_owned()]
        };
        Section::new(
            "The best armies against random ones, at the fitted prices",
            &["Side", "Against", "Army", ">Wins", ""],
        )
        .rows(self.best_armies.iter().map(row))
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
        let evenness = if self.lists.is_empty() { self.rematch_verdict() } else { self.matchup_verdict() };
        match self.best_armies.iter().find(|own| own.dominates) {
            Some(ChosenArmy { army: best, .. }) => format!(
                "{evenness} But a chosen army dominates at these prices: {} wins {} for {}.",
                best.army,
                Notation::RATE.value(best.estimate()),
                best.side
            ),
            None => evenness,
        }
    }

    fn sections(&self) -> Vec<Section> {
        let tables = [self.price_section(), self.matchup_section(), self.best_section(), self.check_section()];
        let include = Section::new("To include", &[""])
            .rows(self.to_ron().lines().map(|line| [line.to_owned()]))
            .note("A scenario's own costs win over those that it includes.");
        let tables = tables.into_iter().filter_map(Section::unless_empty);
        tables.chain([self.interaction_section(), include]).chain(self.warnings()).collect()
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
