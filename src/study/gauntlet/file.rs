//! The gauntlet file: a party, and the battles and pauses that it goes through.

use std::path::Path;

use super::course::{Course, Fight, Member, Step};
use crate::document::{Fault, Faults, Files, Item, Loader, Node, Report, suggestion};
use crate::scenario::{Arrival, Blueprint, Scenario};

/// The newest format of this file.
const VERSION: u32 = 1;
const MAX_STEPS: usize = 200;

struct Reader<'a> {
    folder: &'a Path,
    loader: Loader,
    /// The files of the battles so far.
    files: Files,
    party: Item<'a>,
    /// The file's own overrides of every battle.
    common: Vec<Item<'a>>,
    /// The caller's overrides, each after its origin.
    settings: &'a [(&'a str, &'a str)],
    members: Vec<Member>,
}

/// Whether a file is meant as a gauntlet, valid or not. A pipe is left unread.
#[cfg(feature = "cli")]
pub(crate) fn is_gauntlet(path: &Path) -> bool {
    let source = path.is_file().then(|| Loader::disk().read(path).ok()).flatten();
    let root = source.filter(|source| source.text.contains("party")).and_then(|source| Node::parse(&source).ok());
    root.is_some_and(|root| root.get("party").is_some() && root.get("sides").is_none())
}

/// Reads a gauntlet and all its scenarios, each with `settings` laid over it.
pub(super) fn load(mut loader: Loader, path: &Path, settings: &[(&str, &str)]) -> Result<Course, Faults> {
    let (root, report) = (Node::parse(&loader.read(path)?)?, Report::default());
    if root.get("steps").is_none() && root.get("sides").is_some() {
        let fault = Fault::new(format!("{} is a scenario, and not a gauntlet", path.display()));
        return Err(fault
            .hint("write a file like Gauntlet(party: \"a side\", steps: [Battle(\"a.ron\"), Rest])")
            .into());
    }
    let gauntlet = read(Item::new(&root, &report), loader, path, settings);
    report.finish(gauntlet)
}

fn read(root: Item, loader: Loader, path: &Path, settings: &[(&str, &str)]) -> Option<Course> {
    if let Some(item) = root.node.get("version").map(|node| Item::new(node, root.report))
        && let Some(version) = item.whole(1..=u32::MAX).filter(|&version| version > VERSION)
    {
        let message = format!("this file has format {version}, and this hexfray reads up to {VERSION}");
        return item.refuse(message, "install a newer hexfray");
    }
    let mut fields = root.fields("gauntlet");
    fields.get("version");
    fields.read("description", Item::text);
    let stem = || path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, "?");
    let name = fields.read("name", Item::name).map_or_else(stem, str::to_owned);
    let (party, list, common) = (fields.require("party"), fields.require("steps"), fields.each("set", Some));
    let (party, list, side) = (party?, list?, party?.name()?);
    if list.list().count() > MAX_STEPS {
        return list.refuse("there are too many steps", format!("the limit is {MAX_STEPS}"));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut reader = Reader { folder, loader, files: Files::new(), party, common, settings, members: Vec::new() };
    let steps: Vec<Option<Step>> = list.list().map(|step| reader.step(step)).collect();
    let steps: Vec<Step> = steps.into_iter().collect::<Option<_>>()?;
    if !steps.iter().any(|step| matches!(step, Step::Battle(_))) {
        return list.refuse("this gauntlet has no battle", "add one, such as Battle(\"ford.ron\")");
    }
    Some(Course { name, party: side.to_owned(), members: reader.members, steps, files: reader.files })
}

impl Reader<'_> {
    fn step(&mut self, item: Item) -> Option<Step> {
        let variant = item.variant("step", &["Battle", "EndScene", "Rest"])?;
        match (variant.tag, variant.arity()) {
            ("EndScene", _) => variant.bare(Step::EndScene),
            ("Rest", 0) => variant.bare(Step::Rest(1)),
            ("Rest", _) => variant.value("2")?.whole(1..=100).map(Step::Rest),
            (_, 0) => {
                let mut fields = variant.fields();
                let (file, name, set) =
                    (fields.require("file"), fields.read("name", Item::name), fields.each("set", Some));
                self.battle(file?, name, &set)
            }
            _ => self.battle(variant.value("\"ford.ron\"")?, None, &[]),
        }
    }

    fn battle(&mut self, file: Item, name: Option<&str>, own: &[Item]) -> Option<Step> {
        let (path, report) = (self.folder.join(file.text()?), file.report);
        if !self.loader.is_file(&path) {
            return file
                .refuse(format!("there is no file {}", path.display()), "give its path from this file's folder");
        }
        let mut blueprint = report.keep(Blueprint::load_with(&mut self.loader, &path))?;
        for setting in self.common.iter().chain(own) {
            // It begins with this file's path, so that a map which it names is found from this file's folder.
            let origin = format!("{}:{} (`set`)", setting.span().source.name, setting.span().line());
            report.keep(blueprint.set_from(&origin, setting.text()?))?;
        }
        for (origin, setting) in self.settings {
            report.keep(blueprint.set_from(origin, setting))?;
        }
        let scenario = report.keep(blueprint.build())?;
        self.files.extend(blueprint.files_read().iter());
        let name = name.unwrap_or(scenario.name()).to_owned();
        self.find_party(scenario, name, file).map(Step::Battle)
    }

    /// Finds the party in a scenario. A unit is the same member wherever it has the same name.
    fn find_party(&mut self, scenario: Scenario, name: String, file: Item) -> Option<Fight> {
        let party = self.party.text()?;
        let side = scenario.side(party).or_else(|| {
            self.party.refuse(format!("{} has no side `{party}`", file.text()?), suggestion(party, scenario.sides()))
        })?;
        let mut rosters = Vec::new();
        for compiled in scenario.compiled_setups() {
            if compiled.sides[side.index()].draft.is_some() {
                return file
                    .refuse("the party is drafted here", "list its units, so that they are the same in each battle");
            }
            let mut roster = Vec::new();
            for (unit, entry) in compiled.unit_ids().zip(&compiled.roster) {
                if entry.side != Some(side) || !matches!(entry.arrival, Arrival::AtStart | Arrival::InRound(_)) {
                    continue;
                }
                let member = Member {
                    name: entry.name.clone(),
                    health: entry.variants[0].full_health(),
                    variants: entry.variants.iter().filter(|variant| variant.formation.is_some()).count(),
                };
                let index = self.members.iter().position(|known| known.name == member.name).unwrap_or_else(|| {
                    self.members.push(member.clone());
                    self.members.len() - 1
                });
                if self.members[index] != member {
                    let hint = "give it the same boxes, points or members throughout, or another name";
                    return file.refuse(format!("{} has other health here than earlier", member.name), hint);
                }
                roster.push((unit, index));
            }
            rosters.push(roster);
        }
        Some(Fight { name, alliance: scenario.compiled(0).sides[side.index()].alliance.0, scenario, rosters })
    }
}
