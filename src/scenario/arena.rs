//! Two species of a scenario, facing each other on open ground.

use std::sync::Arc;

use super::compiled::Origin;
use super::roster::{Entry, Place, fill_roster};
use super::{AllianceId, Arrival, CompiledScenario, PolicySpec, Scenario, Side, Zone};
use crate::document::{Fault, Faults, Report, suggestion};
use crate::effect::{SideId, SpeciesId};
use crate::map::{Board, Coord, Terrain, TerrainId};

impl Scenario {
    /// A scenario with this one's rules and definitions, in which so many of one species (the first
    /// side, and the first units) face so many of another, their first units `gap` hexes apart.
    /// Each side has the policy of this scenario's side with the same index.
    pub(crate) fn arena(&self, teams: [(&str, usize); 2], gap: u32) -> Result<Self, Faults> {
        let model = &self.compiled[0];
        let mut species = [SpeciesId(0); 2];
        for (id, (name, _)) in species.iter_mut().zip(teams) {
            let known = || model.names.names::<SpeciesId>().iter().map(String::as_str);
            let unknown = || Fault::new(format!("unknown species `{name}`")).hint(suggestion(name, known()));
            *id = model.names.find(name).ok_or_else(unknown)?;
        }
        let unit_defs = species.map(|id| &model.species[id.index()]);

        // Wide enough for any footprint, and for each crowd to gather behind its first unit.
        let crowd = (0..2).map(|team| teams[team].1 * unit_defs[team].footprint.hexes().len()).max().unwrap_or(1);
        let extent = |team: usize| unit_defs[team].footprint.hexes().iter().map(|hex| hex.ulength()).max().unwrap_or(0);
        let margin = (crowd.min(10_000).isqrt() as u32 + extent(0).max(extent(1)) + 1) as u16;
        let width = 2 * margin + (gap.min(500) + extent(0) + extent(1)) as u16 + 1;
        let open = Terrain::open();
        let board = Board::new(&vec![vec![TerrainId(0); width.into()]; usize::from(2 * margin + 1)], vec![open]);
        let anchor = |column| Coord::new(column, margin);
        let between = |column| {
            let hexes =
                |team: usize, at: Coord| unit_defs[team].footprint.hexes().iter().map(move |&hex| hex + at.axial());
            hexes(0, anchor(margin))
                .flat_map(|a| hexes(1, anchor(column)).map(move |b| a.unsigned_distance_to(b)))
                .min()
        };
        let far = (margin..width - margin).rev().find(|&column| between(column) <= Some(gap)).unwrap_or(margin);

        let entry = |team: usize, column| Entry {
            span: model.tree.span.clone(),
            side: Some(SideId(team as u16)),
            name: None,
            variants: vec![unit_defs[team].clone()],
            survivors: Vec::new(),
            count: teams[team].1,
            arrival: Arrival::AtStart,
            place: board.cell(anchor(column)).map(Place::At),
        };
        let entries = vec![entry(0, margin), entry(1, far)];
        // The other sides and the zones stay, empty, because conditions may name them.
        let side = |(index, side): (usize, &Side)| Side {
            alliance: AllianceId(index as u8),
            objective: None,
            objective_text: String::new(),
            draft: None,
            learned: None,
            policy: if let PolicySpec::Script(_) = side.policy { PolicySpec::Brute } else { side.policy.clone() },
            name: side.name.clone(),
        };
        let mut compiled = CompiledScenario {
            name: format!("{} against {}", teams[0].0, teams[1].0),
            setup: None,
            tree: crate::document::Node::table(&model.tree.span, false, Vec::new()),
            origin: Origin::Arena {
                model: Arc::clone(model),
                teams: teams.map(|(name, count)| (name.to_owned(), count)),
                gap,
            },
            names: model.names.clone(),
            rules: model.rules.clone(),
            defs: model.defs.clone(),
            labels: model.labels.clone(),
            species: model.species.clone(),
            factions: Vec::new(),
            zones: model
                .zones
                .iter()
                .map(|zone| Zone { name: zone.name.clone(), cells: Default::default(), disadvantages: Vec::new() })
                .collect(),
            sides: model.sides.iter().enumerate().map(side).collect(),
            alliances: model.sides.iter().map(|side| side.name.clone()).collect(),
            board,
            roster: Vec::new(),
            roster_index: Default::default(),
            rings: Vec::new(),
            expectations: Vec::new(),
            is_basic: false,
            all_single: false,
            features: Default::default(),
            last_arrival: 0,
            usage: Default::default(),
            plans_blind: false,
            plans_cautiously: false,
            reaction_radius: 0,
        };
        let report = Report::default();
        fill_roster(&mut compiled, entries, &mut Default::default(), &report);
        report.finish(Some(Self { compiled: [Arc::new(compiled)].into() }))
    }
}
