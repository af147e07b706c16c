//! A batch's table of units, for a spreadsheet.

use super::headings;
use super::report::csv_table;
use crate::stats::share;
use crate::study::{GroupStats, Report, Summary};

impl Report<Summary> {
    /// The table of units as CSV: a row for each species of each side, and then for each named unit.
    ///
    /// A partial result has one more column, which says so.
    pub fn units_to_csv(&self) -> String {
        let names = "side species name fielded count survival fled broke_up damage_dealt damage_taken kills hit_rate \
                     turns idle_turns healing_given healing_received revivals";
        let mut sheet = vec![headings(&names.split(' ').collect::<Vec<_>>())];
        sheet.extend(self.species.iter().chain(&self.units).map(|stats| self.unit_row(stats)));
        csv_table(sheet, self.partial)
    }

    fn unit_row(&self, stats: &GroupStats) -> Vec<String> {
        let GroupStats { group, fielded, survival, fled, broke_up, damage_dealt, damage_taken, kills, .. } = stats;
        let count = share(*fielded, self.battles);
        // Shards of the first release did not count healing.
        let healing = self.why.as_ref().map(|why| {
            let healing = why.healing.iter().find(|healing| healing.group == *group);
            healing.map_or([0.0; 3], |healing| [healing.given, healing.received, healing.revivals])
        });
        let mut row = vec![group.side.clone(), group.species.clone(), group.name.clone().unwrap_or_default()];
        row.push(fielded.to_string());
        row.extend([&count, survival, fled, broke_up, damage_dealt, damage_taken, kills].map(f64::to_string));
        row.push(stats.hit_rate.map(|rate| rate.to_string()).unwrap_or_default());
        row.extend([stats.turns, stats.idle_turns].map(|turns| turns.to_string()));
        row.extend(healing.map(|means| means.map(|mean| mean.to_string())).unwrap_or_default());
        row
    }
}
