//! Lists the legal commands.

use crate::battle::command::{Command, Mark, Spot, Targets};
use crate::battle::world::BattleView;
use crate::map::{Coord, Direction, PathQuery, Pathfinder};
use crate::rules::{Manoeuvre, Order, Style, Tactic};
use crate::scenario::{AbilityDef, Aim, CompiledScenario, UnitId};

impl BattleView<'_> {
    /// Fills `commands` with what `unit` may do. Families too large to list are there in part: tactics
    /// that move points from one value to one other, parries against foes who could reach it, spreads
    /// over targets that follow one another, hexes within sight, and in a crowd advances on foes within a move.
    pub(crate) fn list_commands(&self, unit: UnitId, pathfinder: &mut Pathfinder, commands: &mut Vec<Command>) {
        commands.clear();
        self.offer_attacks(unit, commands);
        commands.extend([Command::Defend, Command::Dodge, Command::Rest, Command::EndTurn, Command::PartialDodge]);
        self.offer_gear(unit, commands);
        self.offer_declarations(unit, commands);
        commands.extend([
            Command::StandUp,
            Command::LetGo,
            Command::BreakFree,
            Command::Flee,
            Command::Overwatch,
            Command::Delay,
        ]);
        if !self.spatial.objects.is_empty() {
            commands.push(Command::Search);
        }
        commands.retain(|&command| self.check(unit, command, pathfinder).is_ok());

        if self.check_mobile(unit).is_ok() {
            let query = PathQuery { wary: 0, ..self.path_query(unit) };
            let first = commands.len();
            pathfinder.flood(&query, self.range_left(unit), |step| {
                commands.extend((step.cost > 0).then(|| Command::Move(self.board().coord(step.cell))));
            });
            if self.spatial.obstacles.has_hazards() || self.plans_cautiously(unit) {
                // The way round a known trap or a zone of control may cost too much.
                let mut index = 0;
                commands
                    .retain(|&command| (index += 1, index <= first || self.check(unit, command, pathfinder).is_ok()).1);
            }
        }
    }

    fn offer_attacks(&self, unit: UnitId, commands: &mut Vec<Command>) {
        let (mode, first) = (self.held(unit), commands.len());
        let reach = mode.weapon.reach.max(self.off_hand(unit).map_or(1, |hand| self.mode(hand).weapon.reach));
        let targets = self.foes(unit).chain(self.spatial.objects.iter().copied());
        for target in targets.clone().filter(|&target| self.gap(unit, target) <= reach) {
            commands.extend([
                Command::Attack(target, Style::Normal),
                Command::Attack(target, Style::Strong),
                Command::Bash(target),
            ]);
            commands.extend(Manoeuvre::NAMES.map(|(_, manoeuvre)| Command::Manoeuvre(target, manoeuvre)));
            let spots =
                (0..self.variant(target).parts.len() as u8).flat_map(|part| [Spot::Part(part), Spot::Armour(part)]);
            commands.extend(spots.chain([Spot::Shield]).map(|spot| Command::CalledShot(target, spot)));
        }
        if self.burst(unit) > 1 {
            let mut near = arrayvec::ArrayVec::<UnitId, 16>::new();
            let attacked = commands[first..]
                .iter()
                .filter_map(|command| if let Command::Bash(target) = command { Some(*target) } else { None });
            near.extend(attacked.take(near.capacity()));
            let spreads = (1..=self.burst(unit)).flat_map(|count| near.windows(count));
            commands.extend(spreads.filter_map(Targets::new).map(Command::Several));
        }
        if mode.blast.is_some() {
            commands.extend(self.hexes_within(unit, mode.weapon.reach).map(Command::Blast));
        }
        let is_out_of_reach = |&target: &UnitId| {
            self.check_reach(unit, self.cell(unit), self.body(target), mode.weapon.reach, mode.lobbed).is_err()
        };
        // Each takes a route to check, and in a crowd there are thousands.
        let farthest =
            if self.enemies(unit).len() > CompiledScenario::CROWD { reach + self.speed_left(unit) } else { u32::MAX };
        let near = targets.filter(|&target| self.gap(unit, target) <= farthest);
        commands.extend(near.filter(is_out_of_reach).map(Command::Advance));
    }

    fn offer_gear(&self, unit: UnitId, commands: &mut Vec<Command>) {
        let (defs, inventory) = (self.defs(), self.inventory(unit));
        for &ability in &self.variant(unit).abilities {
            self.marks(unit, &defs.abilities[ability.index()], |mark| commands.push(Command::Cast(ability, mark)));
        }
        for (_, &item) in
            inventory.belt.iter().enumerate().filter(|(index, item)| !inventory.belt[..*index].contains(item))
        {
            self.marks(unit, &defs.items[item.index()], |mark| commands.push(Command::Use(item, mark)));
        }
        let packed = inventory.pack.iter().enumerate().filter(|(index, item)| !inventory.pack[..*index].contains(item));
        commands.extend(packed.map(|(_, &item)| Command::Unpack(item)));
        let weapons =
            inventory.weapons.iter().enumerate().filter(|(index, carried)| {
                inventory.weapons[..*index].iter().all(|other| other.weapon != carried.weapon)
            });
        commands.extend(weapons.map(|(_, carried)| Command::Wield(carried.weapon)));
        commands.extend((0..defs.weapons[self.equipped(unit).weapon.index()].modes.len() as u8).map(Command::Mode));
        commands.push(Command::PickUp);
        commands.extend(self.spatial.objects.iter().map(|&object| Command::Operate(object)));
    }

    fn offer_declarations(&self, unit: UnitId, commands: &mut Vec<Command>) {
        let could_reach = |&foe: &UnitId| {
            !self.held(foe).weapon.is_ranged() && self.gap(unit, foe) <= self.held(foe).weapon.reach + self.speed(foe)
        };
        for foe in self.foes(unit).filter(could_reach) {
            commands.extend((1..=self.parry_allowance(unit)).map(|points| Command::Parry(foe, points)));
        }
        let ranged = self.held(unit).weapon.is_ranged();
        let none = Tactic { ranged, ..Tactic::default() };
        for points in 1..=Tactic::allowance(ranged, &self.variant(unit).skills) {
            let taken = -(points as i8);
            let moves = [
                Tactic { attack: taken, defence: -taken, ..none },
                Tactic { attack: taken, might: points, ..none },
                Tactic { attack: taken, initiative: points, ..none },
                Tactic { defence: taken, attack: -taken, ..none },
                Tactic { defence: taken, might: points, ..none },
                Tactic { defence: taken, initiative: points, ..none },
            ];
            commands.extend(moves.map(Command::Tactic));
        }
        commands.push(Command::Tactic(Tactic::default()));
        commands.extend(Order::NAMES.map(|(_, order)| Command::Order(order)));
        commands.extend(Direction::ALL.map(Command::Face));
    }

    /// Calls `offer` with whatever an ability might be aimed at.
    fn marks(&self, unit: UnitId, ability: &AbilityDef, mut offer: impl FnMut(Mark)) {
        match ability.aim {
            Aim::Me => offer(Mark::Unit(unit)),
            Aim::Ally => self
                .scenario
                .unit_ids()
                .filter(|&ally| self.alliance(ally) == self.alliance(unit))
                .map(Mark::Unit)
                .for_each(offer),
            Aim::Enemy => self.foes(unit).chain(self.spatial.objects.iter().copied()).map(Mark::Unit).for_each(offer),
            Aim::Hex => self.hexes_within(unit, ability.range.unwrap_or(u32::MAX)).map(Mark::Hex).for_each(offer),
        }
    }

    fn hexes_within(&self, unit: UnitId, range: u32) -> impl Iterator<Item = Coord> + '_ {
        let extent = self.body(unit).extent();
        self.board()
            .disc(self.cell(unit), range.min(self.variant(unit).sight) + extent)
            .map(|cell| self.board().coord(cell))
    }
}
